"""How often `diff`, the edit hook and `why` name the decision that an edit breaks.

    guard.py labels CHECKOUT LABELS.json    scores labelled edits, without verification and then with it
    guard.py replay CHECKOUT [COUNT]        prints what `diff` lists for each of the last commits

The checkout is cloned, and not changed. LABELS.json has `commit`, `verdicts` and `edits`. A verdict has `ref`,
`verdict`, `why` and `evidence` (`path`, `first`, `last`). An edit has `path`, `line`, `count`, `splices` (start, stop
and text, within those lines) and `breaks`, the references that it breaks; a harmless one has none.
"""

import json
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from whydocs.code.branch import changed_files, read_edits
from whydocs.code.evidence import with_copies
from whydocs.code.files import CodeFiles, lines_on_disk
from whydocs.code.fingerprints import fingerprint_of
from whydocs.code.hunks import Edit, hunks
from whydocs.model.marks import Mark
from whydocs.model.verification import Evidence, Verification
from whydocs.project.settings import open_project
from whydocs.query.hook.reminder import worth_telling
from whydocs.query.inquiry import Inquiry
from whydocs.query.risk.answer import grounds, line_of
from whydocs.query.why.path_keys import Place
from whydocs.system.git import git
from whydocs.write.marks import record_marks

ROWS = (
    "diff has it in its first three",
    "the hook names it",
    "the hook speaks on a harmless edit",
    "why PATH:LINE has it in its first three",
    "why PATH has it in its first five",
)
Label = dict[str, Any]


def edit_of(root: Path, label: Label) -> Edit:
    lines = lines_on_disk(root / label["path"]) or []
    first, end = label["line"] - 1, label["line"] - 1 + label["count"]
    text = "\n".join(lines[first:end])
    for start, stop, splice in reversed(label["splices"]):
        text = text[:start] + splice + text[stop:]
    return Edit(label["path"], lines, [*lines[:first], *(text.split("\n") if text else []), *lines[end:]])


def outcomes(inquiry: Inquiry, label: Label) -> dict[str, bool]:
    edit = edit_of(inquiry.project.root, label)
    risks = inquiry.at_risk([edit])
    told = [risk.ref for risk in worth_telling(risks)]
    if not label["breaks"]:
        return {ROWS[2]: bool(told)}

    def has_it(refs: Sequence[str]) -> bool:
        return any({ref, inquiry.catalog.decisions[ref].twin} & set(label["breaks"]) for ref in refs)

    line = max(next(hunks(edit.old, edit.new)).first, 1)
    reasons = inquiry.why([Place(edit.path, (line, line))]).reasons
    return {
        ROWS[0]: has_it([risk.ref for risk in risks[:3]]),
        ROWS[1]: has_it(told),
        ROWS[3]: has_it([reason.decision.ref for reason in reasons[:3]]),
        ROWS[4]: has_it([reason.decision.ref for reason in inquiry.why([Place(edit.path)]).reasons[:5]]),
    }


def print_scores(root: Path, labels: Sequence[Label], heading: str) -> None:
    inquiry = Inquiry(open_project(root))
    found = [outcomes(inquiry, label) for label in labels]
    print(heading)
    for row in ROWS:
        results = [each[row] for each in found if row in each]
        print(f"  {row:42}{sum(results)} of {len(results)}")


def verify(root: Path, verdicts: Sequence[Label]) -> None:
    project, files = open_project(root), CodeFiles(root)
    verifications = {}
    for verdict in verdicts:
        evidence = []
        for place in verdict["evidence"]:
            lines = (files.lines(place["path"]) or [])[place["first"] - 1 : place["last"]]
            evidence.append(Evidence(place["path"], place["first"], place["last"], fingerprint_of(lines)))
        verifications[verdict["ref"]] = Verification(verdict["verdict"], verdict["why"], tuple(evidence))
    marks = with_copies(files, [Mark("verified", ref, verification=each) for ref, each in verifications.items()])
    record_marks(project, Inquiry(project).catalog, marks, by="judge")


def score(root: Path, labels: Label) -> None:
    git(root, "checkout", "--quiet", labels["commit"])
    print_scores(root, labels["edits"], "With no verification")
    if labels.get("verdicts"):
        verify(root, labels["verdicts"])
        print_scores(root, labels["edits"], "Verified")


def replay(root: Path, count: int) -> None:
    """Each commit meets the decisions that were recorded before it."""
    commits = git(root, "rev-list", "--no-merges", "--min-parents=1", f"--max-count={count}", "HEAD").split()
    with_list = 0
    for commit in reversed(commits):
        git(root, "checkout", "--quiet", commit)
        edits = read_edits(root, f"{commit}^", changed_files(root, f"{commit}^"))
        git(root, "checkout", "--quiet", f"{commit}^")
        inquiry = Inquiry(open_project(root))
        risks = inquiry.at_risk(edits)
        with_list += bool(risks)
        print(git(root, "log", "-1", "--format=%h %s", commit), f"({len(edits)} files, {len(risks)} at risk)")
        for risk in risks[:3]:
            decision = inquiry.catalog.decisions[risk.ref]
            print(f"    {risk.score:.1f} {risk.path}:{line_of(risk)} {risk.ref}: {decision.title[:100]}")
            print(f"        {grounds(risk, f'{decision.title} {decision.rationale}')}")
    print(f"{with_list} of {len(commits)} commits get a list")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        root = Path(scratch).resolve() / "clone"
        git(Path.cwd(), "clone", "--quiet", "--shared", sys.argv[2], str(root))
        match sys.argv[1:]:
            case ["labels", _, labels]:
                score(root, json.loads(Path(labels).read_text(encoding="utf-8")))
            case ["replay", _, *count]:
                replay(root, int(count[0]) if count else 100)
            case _:
                sys.exit(__doc__)


if __name__ == "__main__":
    main()
