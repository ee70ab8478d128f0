"""Which questions and gaps are still open."""

import pytest

from whydocs.sources.design.reader import read_design
from whydocs.sources.log.reader import read_session_log
from whydocs.sources.prose import read_proposal


def are_open(text):
    return [question.is_open for question in read_design(f"## Open Questions\n\n{text}\n", "c").questions]


@pytest.mark.parametrize(
    "text",
    [
        "- **Q**: How large?\n  - **A**: 10 MB.",
        "- **Q**: How large?\n- **A**: 10 MB.",
        "**Q: How large?**\n**A:** 10 MB.",
        "**Q**: How large?\n\n**A**: What the disk holds.",
        "1. Q1: How large?\n   A1: 10 MB.",
        "- How large? (Decision: 10 MB)",
        "- Which cache? **Answer**: none.",
        "- Which cache? Decision: OpenSearch",
        "### How large?\nResolution: 10 MB.",
        "- 多大？答案：十兆",
    ],
)
def test_an_answered_question(text):
    assert are_open(text) == [False]


@pytest.mark.parametrize(
    "text",
    [
        "- How large? Decision: to be made after the load test.",
        "- How large? (Decision: deferred)",
        "- How large?\n  - **A**: TBD",
        "- How large?\n  - **A**:",
        "- Which store?\n  - A: Redis\n  - B: SQLite",
        "- How is the path resolved?",
    ],
)
def test_an_open_question(text):
    assert are_open(text) == [True]


def test_a_proposal_has_questions_however_long_it_is():
    text = "## Why\n\n" + "Bursts. " * 2000 + "\n\n## Open Questions\n\n- Who pays?\n"
    assert [question.text for question in read_proposal(text, "decisions").questions] == ["Who pays?"]


def test_a_design_closes_the_question_of_its_proposal(project):
    project.write("openspec/changes/a/proposal.md", "## Open Questions\n\n- Who pays the emu?\n- Who feeds the emu?\n")
    project.write("openspec/changes/a/design.md", "## Open Questions\n\n- Who pays the emu? **A**: We do.\n")
    found = project.run("search", "emu", "--kind", "question").stdout
    assert ("feeds" in found, "pays" in found) == (True, False)


def test_a_ticked_or_struck_gap_is_closed():
    gaps = "- [x] **a**: one\n- ~~**b**: two~~\n- **c**: ~~three~~\n- [ ] **d**: four\n\n~~Five.~~\n"
    (record,) = read_session_log(f"## Phase: Plan (2026-01-05)\n### Capability Gaps Observed\n{gaps}", "c").phases
    assert [gap.capability_gap for gap in record.capability_gaps] == ["four"]
    assert len(record.sections[0].entries) == 5
