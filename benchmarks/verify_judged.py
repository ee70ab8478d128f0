"""Scores `whydocs verify` by a model that has not seen the labels, with the questions and answers kept as files.

    python benchmarks/verify_judged.py STEP PROJECT FOLDER [FILE]

Run the steps in order. After each of the first two, have a fresh model answer each new NAME.txt in NAME.json. It
works in PROJECT, and may read and search there.

    packets   writes FOLDER/1-packets/. FILE has one reference on each line, or is the labels, of which those
              with two verdicts are taken. Without FILE, all that is unverified is taken
    confirm   writes FOLDER/2-confirm/, which asks again about `differs` and `gone`
    score     checks the evidence, and compares the verdicts with the labels in FILE
    mark      records the verdicts in PROJECT, which should be a copy

The labels are {"verdicts": [{"ref": …, "verdict": …, "other_judge": …}]}, with null where there is no second verdict.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from audit_labels import share
from whydocs.code.files import CodeFiles
from whydocs.model.verification import CONFIRMING, DRIFTING
from whydocs.project.settings import open_project
from whydocs.review.judge.answers import BadAnswer
from whydocs.review.judge.review import Packet, Question, Scope
from whydocs.review.verify import MAX_CHARS
from whydocs.review.verify.answers import Verdict
from whydocs.review.verify.steps import Choice, Verify

PACKETS, CONFIRM = "1-packets", "2-confirm"
UNTRUE = ("detail", "partly", *DRIFTING)  # a label may say "partly" for `detail` or `differs`
NO_VERDICT = "nothing"


def write_packets(verify: Verify, folder: Path) -> None:
    _write(folder / PACKETS, verify.packets)


def write_questions(verify: Verify, folder: Path) -> None:
    packets = []
    for verdicts in _answers(verify, folder / PACKETS).values():
        for question in verify.questions(list(filter(verify.is_doubtful, verdicts))):
            refs = tuple(claim.ref for claim in question.claims)
            packets.append(Packet(refs, refs, question.text))
    _write(folder / CONFIRM, packets)


def score(verify: Verify, folder: Path, labels: Path) -> None:
    words = {}
    for packet, verdicts in _final_verdicts(verify, folder).items():
        passed, left_out = verify.checked(packet, verdicts, CodeFiles(verify.project.root))
        for ref, verification in passed.items():
            words[ref] = words[verify.catalog.decisions[ref].twin or ref] = verification.verdict
        for cause in left_out:
            print(f"left out: {cause}")
    rows = [(ref, both, words.get(ref, NO_VERDICT)) for ref, both in _read_labels(labels).items()]
    print(f"verdicts on the {len(rows)} with two labels: {dict(Counter(word for _, _, word in rows))}")

    agreed = [(ref, both, word) for ref, both, word in rows if (both[0] in UNTRUE) == (both[1] in UNTRUE)]
    wrong = [row for row in agreed if row[2] == NO_VERDICT or (row[2] in UNTRUE) != (row[1][0] in UNTRUE)]
    print(f"agreement on 'true as written', where both labels agree: {share([row not in wrong for row in agreed])}")
    for name, labelled in (("true as written", ("holds",)), ("true in their core", CONFIRMING), ("drifted", DRIFTING)):
        called = [word in DRIFTING for _, both, word in rows if set(both) <= set(labelled)]
        print(f"called drifted, of those that both label {name}: {share(called)}")
    for ref, both, word in wrong:
        print(f"  {ref}: {word}, labelled {' and '.join(both)}")


def mark(verify: Verify, folder: Path) -> None:
    for packet, verdicts in _final_verdicts(verify, folder).items():
        recorded = verify.record(packet, verdicts, by="judge")
        print(verify.totals([recorded]), *recorded.left_out, sep="\n  ")


def _final_verdicts(verify: Verify, folder: Path) -> dict[Packet, list[Verdict]]:
    second = [verdict for verdicts in _answers(verify, folder / CONFIRM).values() for verdict in verdicts]
    final = {}
    for packet, verdicts in _answers(verify, folder / PACKETS).items():
        doubtful = tuple(filter(verify.is_doubtful, verdicts))
        settled = [verdict for verdict in verdicts if verdict not in doubtful]
        final[packet] = settled + verify.confirmed(Question(doubtful, ""), second)
    return final


def _answers(verify: Verify, folder: Path) -> dict[Packet, list[Verdict]]:
    answers = {}
    index = json.loads(folder.with_suffix(".index").read_text(encoding="utf-8")) if folder.exists() else {}
    for name, refs in index.items():
        packet = Packet(tuple(refs), tuple(refs), "")
        try:
            answers[packet] = verify.read(packet, (folder / f"{name}.json").read_text(encoding="utf-8"))
        except (BadAnswer, FileNotFoundError) as error:
            print(f"{folder / name}: not counted: {error}", file=sys.stderr)
    return answers


def _write(folder: Path, packets: list[Packet]) -> None:
    folder.mkdir(parents=True)
    named = {f"{number:02}": packet for number, packet in enumerate(packets, start=1)}
    for name, packet in named.items():
        (folder / f"{name}.txt").write_text(packet.text, encoding="utf-8")
    folder.with_suffix(".index").write_text(json.dumps({name: packet.refs for name, packet in named.items()}))
    decisions, characters = sum(len(each.refs) for each in packets), sum(len(each.text) for each in packets)
    print(f"{folder}: {len(packets)} questions on {decisions} decisions, {characters:,} characters")


def _read_labels(file: Path) -> dict[str, tuple[str, str]]:
    rows = json.loads(file.read_text(encoding="utf-8"))["verdicts"]
    return {row["ref"]: (row["verdict"], row["other_judge"]) for row in rows if row["other_judge"]}


def _references(file: Path) -> tuple[str, ...]:
    return tuple(_read_labels(file) if file.suffix == ".json" else file.read_text(encoding="utf-8").split())


def _open(project: str, refs: tuple[str, ...] = ()) -> Verify:
    return Verify(open_project(Path(project)), Scope(MAX_CHARS), choice=Choice(refs, again=bool(refs)))


def main() -> None:
    steps = {"packets": write_packets, "confirm": write_questions, "mark": mark}
    match sys.argv[1:]:
        case ["packets", project, folder, file]:
            write_packets(_open(project, _references(Path(file))), Path(folder))
        case ["score", project, folder, labels]:
            score(_open(project), Path(folder), Path(labels))
        case [step, project, folder] if step in steps:
            steps[step](_open(project), Path(folder))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
