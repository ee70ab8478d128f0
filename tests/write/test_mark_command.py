"""`whydocs mark`, and the files that it writes."""

import tomllib

import pytest

from scratch import phase
from whydocs.load import load_catalog
from whydocs.model.errors import WhydocsError
from whydocs.model.marks import Mark
from whydocs.project.settings import open_project
from whydocs.write.marks import record_marks

OLD, NEW = "add-cache#plan/D1", "use-disk#plan/D1"
IN_MEMORY = "**Cache in memory** — one process"
HEAD = 'version = 1\nby = "Reviewer"\ndate = 2026-03-01\n'
BY_HAND = ".whydocs/marks/by-hand.toml"


@pytest.fixture
def two(repository):
    repository.log("add-cache", phase("Plan", "2026-01-05", IN_MEMORY))
    repository.log("use-disk", phase("Plan", "2026-02-01", "**Cache on disk** — restarts lose too much"))
    return repository


def files(project):
    return sorted(project.root.glob(".whydocs/marks/*"))


def retired(project):
    return [ref for ref, found in project.decisions().items() if found["standing"] == "retired"]


def test_a_mark_says_who_when_and_why(two):
    why = 'A "quoted" \\ reason,\nin two lines 🙂'
    assert "Superseded" in two.run("mark", "add-cache#D1", "--superseded-by", "use-disk#D1", "--why", why).stdout
    (file,) = files(two)
    stored = tomllib.loads(file.read_text(encoding="utf-8"))
    assert (stored["version"], stored["by"]) == (2, "Test")
    (mark,) = two.decisions()[OLD]["marks"]
    assert (mark["other"], mark["why"], mark["line"]) == (NEW, why.replace("\n", " "), 5)
    assert mark["date"] == stored["date"].isoformat()


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ((OLD,), 2, "say what to record"),
        ((OLD, "--retired", "--rejected"), 2, "contradict"),
        ((OLD, "--superseded-by", NEW, "--amended-by", NEW), 2, "the same decision"),
        ((OLD, "--retired", "--why", "x" * 2001), 2, "longer than the limit"),
        (("add-cach#D1", "--retired"), 1, "did you mean 'add-cache#D1'?"),
        ((OLD, "--amended-by", "add-cache#D1"), 1, "both sides"),
        ((OLD, "--superseded-by", NEW, "--capability", "cachng"), 1, "did you mean 'caching'?"),
        ((OLD, "--abandoned"), 1, "name the change alone"),
    ],
)
def test_a_bad_mark_writes_nothing(two, arguments, code, cause):
    assert cause in two.run("mark", *arguments, code=code).stderr
    assert not (two.root / ".whydocs").exists()


def test_a_cycle_is_refused_also_within_one_run(two):
    project = open_project(two.root)
    both_ways = [Mark("superseded-by", OLD, NEW), Mark("amended-by", NEW, OLD)]
    with pytest.raises(WhydocsError, match="cycle"):
        record_marks(project, load_catalog(project), both_ways)
    two.run("mark", OLD, "--superseded-by", NEW)
    assert "cycle" in two.run("mark", NEW, "--superseded-by", OLD, code=1).stderr
    assert "no twins" in two.run("mark", NEW, "--twin", OLD, code=1).stderr
    assert len(files(two)) == 1


def test_the_last_mark_on_a_pair_counts(two):
    seen = []
    for flag in ("--superseded-by", "--amended-by", "--not-reversed-by"):
        two.run("mark", OLD, flag, NEW)
        seen.append(two.decisions()[OLD]["standing"])
    assert seen == ["superseded", "amended", "in-force"]


def test_a_mark_cannot_undo_a_tag(two):
    two.log("use-disk", phase("Plan", "2026-02-01", f"**Cache on disk** `supersedes: {OLD}` — restarts"))
    assert "session-log.md:6" in two.run("mark", OLD, "--not-reversed-by", NEW, code=1).stderr


@pytest.mark.parametrize(
    ("decisions", "expected", "codes"),
    [
        (["**Name it store** — short", IN_MEMORY], ["add-cache#plan/D2"], ["moved-mark"]),
        (["**Cache in memory** — for tests only", IN_MEMORY], ["add-cache#plan/D2"], ["moved-mark"]),
        (["**Cache in `memory`.** — there is one process"], [OLD], []),
        (["**Cache in Redis** — one process"], [], ["stale-mark"]),
        (["**Name it store** — short", "**Cache in memory** — for tests only"], [], ["stale-mark"]),
        (["**Name it store** — short", IN_MEMORY, IN_MEMORY], [], ["stale-mark"]),
        ([], [], ["stale-mark"]),
    ],
)
def test_a_mark_follows_its_decision_or_lapses(two, decisions, expected, codes):
    two.run("mark", OLD, "--retired")
    two.log("add-cache", phase("Plan", "2026-01-05", *decisions))
    two.log("other", phase("Plan", "2026-01-05", IN_MEMORY))
    assert (retired(two), two.codes()) == (expected, codes)


def test_a_mark_survives_archiving_and_follows_a_renamed_phase(two):
    two.run("mark", OLD, "--retired")
    two.log("add-cache", phase("Planning", "2026-01-05", IN_MEMORY))
    two.archive("add-cache", "2026-01-09")
    assert retired(two) == ["add-cache#planning/D1"]


@pytest.mark.parametrize(
    ("text", "finding", "others_count"),
    [
        ('[[mark]]\nkind = "retird"\nref = "a"', ":4: warning broken-mark: 'retird' is no kind of mark; did you", True),
        ('[[mark]]\nkind = "retired"', ":4: warning broken-mark: it lacks the key 'ref'", True),
        (f'[[mark]]\nkind = "twin"\nref = "{OLD}"', ":4: warning broken-mark: a 'twin' mark needs 'other'", True),
        ('[[mark]]\nkind = "retired"\nref = "gone#D1"', ":4: warning unknown-reference: 'gone#D1'", True),
        ('[[mark]]\nkind = "abandoned"\nref = "gone"', ":4: warning stale-mark: there is no change 'gone'", True),
        ("<<<<<<< HEAD", ":4: warning broken-mark: not valid TOML", False),
        ("colour = 1", ":1: warning broken-mark: it has the unknown key 'colour'", False),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_line(two, text, finding, others_count):
    two.write(BY_HAND, f'{HEAD}{text}\n[[mark]]\nkind = "retired"\nref = "{NEW}"\n')
    assert f"{BY_HAND}{finding}" in two.run("decisions", "--strict", code=1).stderr
    assert retired(two) == [NEW] * others_count


def test_a_file_of_a_later_release_is_not_guessed_at(two):
    two.write(BY_HAND, f'{HEAD.replace("= 1", "= 99")}[[mark]]\nkind = "retired"\nref = "{NEW}"\n')
    assert "upgrade" in two.run("lint").stdout
    assert retired(two) == []


def test_a_file_as_windows_saves_it_with_a_quoted_date(two):
    text = f'\ufeff{HEAD}[[mark]]\nkind = "retired"\nref = "add-cache#d1"\n'.replace("2026-03-01", '"2026-03-01"')
    two.write(BY_HAND, text.replace("\n", "\r\n"))
    assert (retired(two), two.codes()) == ([OLD], [])


def test_a_secret_in_a_reason_is_neither_written_nor_published(two):
    secret = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1Ac"
    assert "redacted" in two.run("mark", OLD, "--retired", "--why", f"leaked {secret}").stderr
    assert secret not in files(two)[0].read_text(encoding="utf-8")
    two.write(BY_HAND, f'{HEAD}[[mark]]\nkind = "retired"\nref = "{NEW}"\nwhy = "leaked {secret}"\n')
    assert secret not in two.run("export").stdout
    assert f"{BY_HAND}:4: warning secret" in two.run("lint").stdout


def test_exclude_covers_marks(two):
    two.write("whydocs.toml", 'exclude = ["use-disk"]')
    two.run("mark", OLD, "--superseded-by", NEW, "--why", "the quokka deal")
    two.run("mark", OLD, "--capability", "caching", "--why", "as use-disk showed")
    two.write(BY_HAND, f'{HEAD}[[mark]]\nkind = "retired"\nref = "use-disk#D7"\n')
    exported = two.run("export").stdout
    assert "use-disk" not in exported and "quokka" not in exported
    assert two.decisions()[OLD]["standing"] == "superseded"


def test_an_edited_decision_is_unchecked_again(two):
    project = open_project(two.root)
    record_marks(project, load_catalog(project), [Mark("checked", OLD), Mark("checked", NEW)], by="judge")
    two.log("use-disk", phase("Plan", "2026-02-01", "**Cache in Redis** — shared"))
    found = two.decisions()
    assert found[OLD]["checked_on"] and found[OLD]["marks"] == []
    assert (found[NEW]["checked_on"], two.codes()) == (None, [])


def test_a_successor_that_is_older_gets_a_caution(two):
    assert "caution" not in two.run("mark", OLD, "--amended-by", NEW).stderr
    files(two)[0].unlink()
    assert f"caution: {OLD} (2026-01-05) is older" in two.run("mark", NEW, "--superseded-by", OLD).stderr


def test_an_abandoned_name_may_be_used_again(two):
    two.run("mark", "add-cache", "--abandoned")
    two.log("add-cache", phase("Plan", "2027-01-05", "**Cache in Redis** — shared"))
    assert (two.decisions()[OLD]["standing"], two.codes()) == ("in-force", ["stale-mark"])


def test_marks_may_be_sorted_into_folders(two):
    two.write(".whydocs/marks/2026/old.toml", f'{HEAD}[[mark]]\nkind = "retired"\nref = "{NEW}"\n')
    assert retired(two) == [NEW]
