"""Every answer says what is known about the code, and no more."""

import json

import pytest

from scratch import phase
from verifying import CODE, REF, add_cache, answer, place, verdict

QUESTIONS = [("show", REF), ("search", "cache"), ("why", "src/cache.py"), ("brief", "cache in memory")]


@pytest.fixture
def cached(repository):
    add_cache(repository)
    return repository


def reminder(project):
    event = {"cwd": str(project.root), "hook_event_name": "PreToolUse", "tool_name": "Edit"}
    event["tool_input"] = {"file_path": str(project.root / "src/cache.py"), "content": CODE.replace("{}", "[]")}
    return project.run("hook", stdin=json.dumps(event)).stdout


def answers(project):
    return [project.run(*question).stdout for question in QUESTIONS]


def test_verified_is_said_only_while_the_evidence_stands(cached):
    def words():
        return {("Verified" in text, "Recorded," in text or "Recorded ·" in text) for text in answers(cached)}

    assert words() == {(False, True)}
    answer(cached, verdict(REF, "holds", place(cached)))
    assert words() == {(True, False)}
    cached.write("src/cache.py", CODE.replace("{}", "[]"))
    assert words() == {(False, True)}
    assert "That code has changed since." in cached.run("show", REF).stdout


def test_a_statement_is_shown_as_a_model_s_beside_the_author_s_words(cached):
    answer(cached, verdict(REF, "uncheckable"))
    shown = cached.run("show", REF).stdout
    assert "one process serves every request" in shown and "Verified" not in shown
    assert "In a model's words: Prices stay inside the process." in shown


def test_code_that_differs_is_never_handed_over_as_settled(cached):
    answer(cached, verdict(REF, "differs", place(cached), why="Entries are written to disk."))
    for text in answers(cached):
        assert "Code differs" in text and "Entries are written to disk." in text and "src/cache.py:4-6" in text
    brief = json.loads(cached.run("brief", "cache in memory", "--json").stdout)
    assert (brief["holds"], [each["ref"] for each in brief["drifted"]]) == ([], [REF])
    assert "Code differs" in reminder(cached) and "Not settled" in reminder(cached)


def test_a_detail_that_differs_goes_wherever_the_decision_does(cached):
    answer(cached, verdict(REF, "detail", place(cached), why="The limit is 500 entries."))
    for text in answers(cached):
        assert "Verified" in text and "The limit is 500 entries." in text
    assert "The limit is 500 entries." in reminder(cached)


def test_search_finds_the_statement_and_the_question(cached):
    assert REF not in cached.run("search", "wombat", code=None).stdout
    answer(cached, verdict(REF, "uncheckable", statement="Wombats stay inside.", question="Where are quokkas?"))
    assert REF in cached.run("search", "wombat").stdout and REF in cached.run("search", "quokka").stdout


def test_search_prefers_what_holds(project):
    project.log("one", phase("Plan", "2026-01-05", "**Sign receipts** — they are disputed"))
    project.log("two", phase("Plan", "2026-02-05", "**Sign invoices** — they are disputed"))

    def first():
        return json.loads(project.run("search", "sign", "--json").stdout)[0]["ref"]

    assert first() == "two#plan/D1"
    answer(project, verdict("two#plan/D1", "gone", statement=""))
    assert first() == "one#plan/D1"
