"""Scores an audit by a model that has not seen the labels, with the questions and answers kept as files.

    python benchmarks/audit_judged.py STEP PROJECT FOLDER [LABELS]

Run the steps in order. After each of the first three, have a fresh model answer each new NAME.txt in NAME.json.

    packets   writes FOLDER/1-packets/
    confirm   writes FOLDER/2-confirm/, from the packets' answers
    reread    writes FOLDER/3-reread/, a second reading of the confirmed verdicts
    score     prints the figures so far; LABELS is a folder with reversals.tsv and not-reversals.tsv
    mark      records the confirmed verdicts in PROJECT, which should be a copy
"""

import json
import sys
from pathlib import Path

from audit_labels import by_half, read_labels, share
from whydocs.project.settings import open_project
from whydocs.review.audit import MAX_CHARS
from whydocs.review.audit.answers import Verdict, about_known
from whydocs.review.audit.steps import Audit
from whydocs.review.judge.answers import BadAnswer, verdicts_in
from whydocs.review.judge.review import Packet, Scope

PACKETS, CONFIRM, REREAD = "1-packets", "2-confirm", "3-reread"
REREAD_CHARS = 55_000
REREAD_TASK = """\
Each case below gives two decisions from one software project, and a claim that the new one makes the old one untrue,
wholly or in part. Some claims are wrong. Read both texts, and decide for each case whether something that the old
decision states stops being true because of the new one. Repeating, implementing or merely adding to it does not count.

Answer with one JSON object and nothing else, with true or false for every case: {"1": true, "2": false}
"""


def write_packets(audit: Audit, folder: Path) -> None:
    _write(folder / PACKETS, [packet.text for packet in audit.packets])
    (folder / "packets.index").write_text(json.dumps([packet._replace(text="") for packet in audit.packets]))


def write_questions(audit: Audit, folder: Path) -> None:
    claims = _verdicts(audit, folder / PACKETS)
    _write(folder / CONFIRM, [question.text for question in audit.questions(list(claims.values()))])


def write_second_reading(audit: Audit, folder: Path) -> None:
    texts = [REREAD_TASK]
    for number, verdict in enumerate(_confirmed(audit, folder), start=1):
        case = f"\n# Case {number}\nClaim: {verdict.why}\n"
        for side, ref in (("OLD", verdict.old), ("NEW", verdict.new)):
            for decision in audit.catalog.with_twin(audit.catalog.decisions[ref]):
                case += f"\n{side} {decision.ref}: {decision.title}\n{decision.rationale}\n"
        if len(texts[-1]) + len(case) > REREAD_CHARS:
            texts.append(REREAD_TASK)
        texts[-1] += case
    _write(folder / REREAD, texts)


def score(audit: Audit, folder: Path, labels: Path) -> None:
    reversals = read_labels(labels / "reversals.tsv", audit.pairs)
    lookalikes = read_labels(labels / "not-reversals.tsv", audit.pairs)
    stages = {"claimed": list(_verdicts(audit, folder / PACKETS).values()), "confirmed": _confirmed(audit, folder)}
    for stage, verdicts in stages.items():
        found = [(verdict.old, verdict.new) for verdict in verdicts]
        print(f"{len(found)} pairs {stage}")
        print(f"  labelled reversals among them: {by_half([row.is_among(found) for row in reversals])}")
        print(f"  labelled look-alikes among them: {share([row.is_among(found) for row in lookalikes])}")
    readings: dict[str, bool] = {}
    for file in (folder / REREAD).glob("*.json"):
        readings |= json.loads(file.read_text(encoding="utf-8"))
    print(f"right on a second reading: {share(list(readings.values()))}")


def mark(audit: Audit, folder: Path) -> None:
    verdicts = _confirmed(audit, folder)
    for number, (refs, reviewed, _) in enumerate(json.loads((folder / "packets.index").read_text()), start=1):
        packet = Packet(_listed(audit, refs), _listed(audit, reviewed), "")
        own = [verdict for verdict in verdicts if verdict.old in packet.refs and verdict.new in packet.refs]
        recorded = audit.record(packet, own, by="judge")
        print(f"{number:02}: {len(recorded.verdicts)} verdicts", *recorded.left_out, sep="\n  ")


def _listed(audit: Audit, refs: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(audit.pairs.listed(ref) for ref in refs if ref in audit.catalog.decisions))


def _confirmed(audit: Audit, folder: Path) -> list[Verdict]:
    claims = _verdicts(audit, folder / PACKETS)
    return [verdict for pair, verdict in _verdicts(audit, folder / CONFIRM).items() if pair in claims]


def _verdicts(audit: Audit, folder: Path) -> dict[tuple[str, str], Verdict]:
    verdicts: dict[tuple[str, str], Verdict] = {}
    for question in sorted(folder.glob("*.txt")):
        text = question.read_text(encoding="utf-8")
        known = {ref: audit.pairs.listed(ref) for ref in audit.catalog.decisions if ref in text}
        try:
            answer = about_known(verdicts_in(question.with_suffix(".json").read_text(encoding="utf-8"), Verdict), known)
        except (BadAnswer, FileNotFoundError) as error:
            print(f"{question}: not counted: {error}", file=sys.stderr)
            continue
        for verdict in answer:
            verdicts.setdefault((verdict.old, verdict.new), verdict)
    return verdicts


def _write(folder: Path, texts: list[str]) -> None:
    folder.mkdir(parents=True)
    for number, text in enumerate(texts, start=1):
        (folder / f"{number:02}.txt").write_text(text, encoding="utf-8")
    print(f"{folder}: {len(texts)} questions, {sum(map(len, texts)):,} characters")


def main() -> None:
    steps = {"packets": write_packets, "confirm": write_questions, "reread": write_second_reading, "mark": mark}
    match sys.argv[1:]:
        case ["score", project, folder, labels]:
            score(Audit(open_project(Path(project)), Scope(MAX_CHARS)), Path(folder), Path(labels))
        case [step, project, folder] if step in steps:
            steps[step](Audit(open_project(Path(project)), Scope(MAX_CHARS)), Path(folder))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
