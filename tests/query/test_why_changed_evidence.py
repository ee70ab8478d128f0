"""What is said of a decision after its evidence was edited."""

import pytest

from verifying import CODE, REF, add_cache, answer, place, verdict


@pytest.fixture
def edited(repository):
    add_cache(repository)
    answer(repository, verdict(REF, "holds", place(repository)))
    repository.write("src/cache.py", CODE.replace("{}", "[]"))
    return repository


@pytest.mark.parametrize("asked", ["src/cache.py", "src/cache.py:5", "src/cache.py:1"])
def test_why_names_the_decision_whose_evidence_was_edited(edited, asked):
    result = edited.run("why", asked)
    assert REF in result.stdout and "its evidence was at src/cache.py:4-6" in result.stdout
    assert result.stdout.startswith("Current" if asked.endswith(":1") else "Evidence is here")


def test_why_names_it_for_a_deleted_file(edited):
    (edited.root / "src/cache.py").unlink()
    assert "its evidence was at src/cache.py:4-6" in edited.run("why", "src/cache.py").stdout


def test_show_says_where_to_look(edited):
    assert "The changed evidence was at: src/cache.py:4-6" in edited.run("show", REF).stdout
