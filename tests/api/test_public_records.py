"""The public classes build on the model's, and must behave like plain dataclasses all the same."""

import copy
import pickle
from dataclasses import asdict, dataclass, fields, replace

from whydocs import Decision, PhaseRecord, parse_markdown

LINKED = Decision("A", "why", "caching", ["a#plan/D1", "a#plan/D2"], amends="b#plan/D1")
RECORD = PhaseRecord("add-cache", "Plan", "codex", "s", decisions=[Decision("A", "b"), LINKED])


def test_a_record_prints_as_it_was_written():
    assert repr(RECORD).startswith("PhaseRecord(change_id='add-cache', phase_name='Plan', ")
    assert repr(RECORD.decisions[0]) == (
        "Decision(title='A', rationale='b', capability=None, supersedes=None, further_tags=())"
    )


def test_every_copy_is_equal_and_has_the_methods():
    copies = [pickle.loads(pickle.dumps(RECORD)), copy.deepcopy(RECORD), replace(RECORD)]
    copies += [parse_markdown(RECORD.render_markdown(), "add-cache")]
    copies += [PhaseRecord.from_handoff_payload(RECORD.to_handoff_payload(), "add-cache", "Plan")]
    for each in copies:
        assert each == RECORD
        assert (type(each), each.decisions[1].amends) == (PhaseRecord, ("b#plan/D1",))
    assert replace(RECORD, summary="t") != RECORD


def test_the_fields_keep_their_order():
    assert [field.name for field in fields(Decision)][:4] == ["title", "rationale", "capability", "supersedes"]
    assert list(asdict(RECORD))[:6] == ["change_id", "phase_name", "agent_type", "summary", "session_id", "decisions"]
    assert replace(RECORD, session_id="N/A").session_id is None


def test_a_decision_takes_several_links():
    tags = "`architectural: caching` `supersedes: a#plan/D1` `supersedes: a#plan/D2` `amends: b#plan/D1`"
    assert f"2. **A** {tags} — why\n" in RECORD.render_markdown()
    assert replace(LINKED, title="B").tags == LINKED.tags
    assert replace(LINKED, amends=["c#D1", "c#D2"]).amends == ("c#D1", "c#D2")


def test_subclasses_with_fields_of_their_own_are_written(project, monkeypatch):
    @dataclass
    class Weighed(Decision):
        weight: int = 0

    @dataclass
    class Ticketed(PhaseRecord):
        ticket: int = 0

    monkeypatch.chdir(project.root)
    record = Ticketed("add-cache", "Plan", "codex", "s", decisions=[Weighed("A", "b", weight=2)], ticket=7)
    assert record.write_both().warnings == []
    assert "1. **A** — b\n" in project.read("openspec/changes/add-cache/session-log.md")
    assert type(Ticketed.from_handoff_payload({}, "c", "Plan")) is Ticketed
