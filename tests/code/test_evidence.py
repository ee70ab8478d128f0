"""Evidence is found again after its lines move, and never after they are edited."""

import time

import pytest

from verifying import CODE, REF, add_cache, answer, place, verdict
from whydocs.code.fingerprints import fingerprint_of

CLASS = "class MemoryCache:\n    def __init__(self):\n        self.slots = {}\n"


@pytest.fixture
def cached(repository):
    add_cache(repository)
    return repository


def verify(project, *evidence):
    answer(project, verdict(REF, "holds", *(evidence or [place(project)])))


def places(project):
    verification = project.decisions()[REF]["verification"]
    found = [tuple(each.values()) for each in verification["evidence"]]
    assert verification["current"] == bool(found)
    return found


def test_a_fingerprint_keeps_its_stored_value():
    assert fingerprint_of(CLASS.splitlines()) == "48-214ad2fb-8af3078997c4"


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (f"# A heading\n\n{CODE}", (6, 8)),
        (CODE.replace("\n", "\r\n").replace("    ", "\t"), (4, 6)),
        (CODE.replace("(self)", "(\n        self\n    )"), (4, 8)),
        ("\ufeff" + CLASS, (1, 3)),
        (CODE.replace("time.time", "time.monotonic"), (4, 6)),
        (CODE.replace("{}", "[]"), None),
        (CODE.replace("{}", "{} or disk()"), None),
        (CODE.replace("class Mem", "# class Mem"), None),
        (CODE.replace("(self):\n", "(self):\n        return\n"), None),
    ],
)
def test_only_an_edit_to_the_lines_ends_it(cached, edited, expected):
    verify(cached)
    assert places(cached) == [("src/cache.py", 4, 6)]
    cached.write("src/cache.py", edited)
    assert places(cached) == ([("src/cache.py", *expected)] if expected else [])


@pytest.mark.parametrize("path", ["lib/store.py", "src/cache.pyi"])
def test_a_renamed_file_is_followed(cached, path):
    verify(cached)
    (cached.root / "src/cache.py").unlink()
    time.sleep(0.1)  # files that were only just saved are checked again anyway
    assert places(cached) == []
    cached.write(path, CODE)
    assert places(cached) == [(path, 4, 6)]


def test_lines_are_followed_into_another_file_but_not_into_prose_a_test_or_an_ignored_file(cached):
    verify(cached)
    cached.write(".gitignore", "build/\n")
    for path in ("NOTES.md", "build/cache.py", "tests/old.py"):
        cached.write(path, CODE)
    cached.write("src/cache.py", CODE.replace(CLASS, ""))
    assert places(cached) == []
    cached.write("src/memory.py", CLASS)
    assert places(cached) == [("src/memory.py", 1, 3)]


@pytest.mark.parametrize("copy", ["src/cache.py", "mirror/cache.py"])
def test_a_copy_does_not_pass_for_the_edited_original(cached, copy):
    cached.write(copy, CODE + CLASS if copy == "src/cache.py" else CODE)
    verify(cached)
    assert places(cached) == [("src/cache.py", 4, 6)]
    cached.write("src/cache.py", cached.read("src/cache.py").replace("{}", "[]", 1))
    assert places(cached) == []


def test_it_works_without_git(project):
    add_cache(project)
    verify(project)
    project.write("src/cache.py", f"\n{CODE}")
    assert places(project) == [("src/cache.py", 5, 7)]


def test_a_project_of_a_monorepo_cites_code_beside_it(repository):
    top = repository
    top.write("whydocs.toml", '[projects]\napi = "api"\nweb = "web"\n')
    top.write("web/openspec/specs/pages/spec.md", "# pages\n")
    api = type(top)(top.root / "api")
    api.write("openspec/specs/caching/spec.md", "# caching\n")
    add_cache(api)
    top.write("shared/cache.py", "LIMIT = 1000\n")
    answer(
        top, verdict(f"api:{REF}", "holds", place(top, path="api/src/cache.py"), place(top, 1, 1, "shared/cache.py"))
    )
    assert places(api) == [("src/cache.py", 4, 6), ("../shared/cache.py", 1, 1)]
    assert top.decisions()[f"api:{REF}"]["verification"]["current"]


def test_an_answer_is_not_credited_to_the_user_of_git(cached):
    verify(cached)
    assert cached.decisions()[REF]["verification"]["by"] == "judge"
