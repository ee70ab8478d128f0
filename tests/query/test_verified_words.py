"""Every answer says what is known about the code, and no more."""

import json

import pytest

from verifying import CODE, REF, add_cache, answer, place, verdict

QUESTIONS = [("show", REF), ("search", "cache"), ("why", "src/cache.py"), ("brief", "cache in memory")]


@pytest.fixture
def cached(repository):
    add_cache(repository)
    return repository


def reminder(project):
    event = {"cwd": str(project.root), "hook_event_name": "PreToolUse", "tool_name": "Edit"}
    event["tool_input"] = {"file_path": str(project.root / "src/cache.py")}
    return project.run("hook", stdin=json.dumps(event)).stdout


def answers(project):
    return [project.run(*question).stdout for question in QUESTIONS]


def test_verified_is_said_only_while_the_evidence_stands(cached):
    def words():
        return {
            ("Verified" in text, "Recorded," in text or "Recorded ·" in text)
            for text in (*answers(cached), reminder(cached))
        }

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
