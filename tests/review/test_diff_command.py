import hashlib
import os

import pytest
from markdown_it import MarkdownIt

from scratch import Scratch, phase

MEMORY = "**Cache in memory** `architectural: caching` — one process serves all"
PATH = "**Key by path** — it is cheap to compute"
DISK = "**Cache on disk** `architectural: caching` `supersedes: add-cache#D1` — restarts lose too much"


@pytest.fixture
def planned(repository):
    plan(repository, MEMORY, PATH)
    repository.commit("Plan the cache")
    return repository


def plan(project, *decisions):
    project.log("add-cache", phase("Plan", "2026-01-05", *decisions))


def headings(project, *options):
    return [line[4:] for line in project.run("diff", "HEAD", *options).stdout.splitlines() if line.startswith("### ")]


def test_added_and_superseded(planned):
    planned.archive("add-cache", "2026-01-09")
    planned.log("use-disk", phase("Plan", "2026-02-01", DISK))
    assert planned.run("diff", "HEAD").stdout == (
        "## Decisions since `HEAD`\n\n"
        "### Added (1)\n\n"
        "- `use-disk#plan/D1` Cache on disk (`caching`)\n"
        "  > restarts lose too much\n\n"
        "### Superseded (1)\n\n"
        "- `add-cache#plan/D1` Cache in memory\n"
        "  - by `use-disk#plan/D1` Cache on disk\n"
    )


def test_archiving_rewrapping_and_line_endings_are_no_change(planned):
    text = phase("Plan", "2026-01-05", MEMORY.replace("process ", "process\n   "), PATH)
    planned.log("add-cache", "\ufeff" + text.replace("\n", "\r\n"))
    planned.archive("add-cache", "2026-01-09")
    (planned.root / "openspec/specs/caching").rename(planned.root / "openspec/specs/retired")
    assert planned.run("diff", "HEAD").stdout == "## Decisions since `HEAD`\n\nNo decision changed.\n"


def test_a_rewording_shows_both_wordings(planned):
    plan(planned, MEMORY.replace("in memory", "in RAM"), "**Key by path** — names are stable")
    report = planned.run("diff", "HEAD").stdout
    assert headings(planned) == ["Reworded (2)"]
    assert "Cache in RAM\n\n  Title was: Cache in memory\n" in report
    assert "Rationale was:\n  > it is cheap to compute\n\n  Rationale is now:\n  > names are stable\n" in report


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        ((MEMORY,), ["Removed (1)"]),
        ((MEMORY, PATH, PATH), ["Added (1)"]),
        ((MEMORY, "**Wholly other** — words"), ["Reworded (1)"]),
        ((MEMORY.replace("caching", "storage"), PATH), ["Retagged (1)"]),
        ((PATH,), ["Warning: renumbered (1)", "Removed (1)"]),
        ((PATH, MEMORY), ["Warning: renumbered (2)"]),
        (
            (MEMORY, "**New** — x", "**Key by the path** — it is very cheap to compute"),
            ["Warning: renumbered (1)", "Added (1)", "Reworded (1)"],
        ),
    ],
)
def test_edits_to_an_old_phase(planned, decisions, expected):
    plan(planned, *decisions)
    assert headings(planned) == expected


def test_renumbering_names_the_references_that_it_bends(planned):
    planned.log("use-disk", phase("Plan", "2026-02-01", DISK))
    planned.commit("Use the disk")
    plan(planned, "**Inserted** — later", MEMORY, PATH)
    result = planned.run("diff", "HEAD")
    assert (
        "- `add-cache#plan/D1` Cache in memory is now `add-cache#plan/D2`\n"
        "  - its old reference now means: Inserted\n"
        "  - `use-disk#plan/D1` no longer supersedes it\n"
    ) in result.stdout
    assert "### No longer superseded (1)" in result.stdout
    assert "session-log.md:7: warning: add-cache#plan/D1 is now add-cache#plan/D2" in result.stderr
    planned.run("diff", "HEAD", "--strict", code=1)


def test_a_renamed_phase_or_change_is_a_renumbering(planned):
    planned.log("add-cache", phase("Planning", "2026-01-05", MEMORY, PATH))
    assert headings(planned) == ["Warning: renumbered (2)"]
    (planned.root / "openspec/changes/add-cache").rename(planned.root / "openspec/changes/cache")
    assert headings(planned) == ["Warning: renumbered (2)"]


def test_a_decision_added_to_both_files_is_listed_once(planned):
    planned.log("evict", phase("Plan", "2026-02-01", "**Evict the oldest entry** — simple"))
    planned.write("openspec/changes/evict/design.md", "## Decisions\n### Evict the oldest entry\nSimple.\n")
    assert headings(planned) == ["Added (1)"]


def test_nothing_is_touched(planned):
    def state():
        # Git itself renews a shared index's time whenever it reads one.
        files = (file for file in planned.root.rglob("*") if file.is_file() and file.stem != "sharedindex")
        return {file: (file.stat().st_mtime_ns, hashlib.sha256(file.read_bytes()).digest()) for file in files}

    plan(planned, PATH)
    planned.git("add", "-A")
    planned.git("update-index", "--split-index")
    before = state()
    assert "Removed (1)" in headings(planned)
    assert state() == before


def test_a_sub_project_with_odd_names_links_and_export_ignore(tmp_path):
    top = Scratch(tmp_path / "mono repo")
    inner = Scratch(top.root / "café app")
    top.write(".gitattributes", "*.md export-ignore\n")
    inner.log("añadir", phase("Plan", "2026-01-05", PATH))
    inner.write("notes/linked/session-log.md", phase("Plan", "2026-01-05", MEMORY))
    if os.name != "nt":
        (inner.root / "openspec/changes/linked").symlink_to("../../notes/linked")
    top.init_git()
    top.commit("Start")
    assert headings(inner) == []
    inner.log("añadir", phase("Plan", "2026-01-05"))
    assert headings(inner) == ["Removed (1)"]


def test_a_revision_from_before_openspec(repository):
    repository.git("commit", "-q", "--allow-empty", "-m", "Nothing")
    plan(repository, MEMORY)
    assert headings(repository) == ["Added (1)"]


def test_merge_base_leaves_out_what_the_other_branch_gained(planned):
    planned.git("branch", "topic")
    plan(planned, MEMORY, PATH, "**Later** — on main")
    planned.commit("Go on")
    planned.git("switch", "-q", "topic")
    assert "Removed (1)" in planned.run("diff", "main").stdout
    assert "No decision changed" in planned.run("diff", "main", "--merge-base").stdout


@pytest.mark.parametrize(
    ("revision", "cause"),
    [
        ("mian", "no such branch, tag or commit; did you mean 'main'?"),
        ("HEAD~5", "the history does not reach that far"),
        ("main..HEAD", "not a range"),
        ("--output=x", "no such branch"),
        ("^HEAD", "no such branch"),
    ],
)
def test_an_unknown_revision(planned, revision, cause):
    result = planned.run("diff", "--", revision, code=1)
    assert f"unknown revision '{revision}'" in result.stderr and cause in result.stderr


def test_a_shallow_clone(planned, tmp_path):
    first = planned.git("rev-parse", "HEAD")
    planned.commit("Second")
    planned.git("clone", "-q", "--depth=1", planned.root.as_uri(), tmp_path / "shallow")
    clone = Scratch(tmp_path / "shallow")
    for revision in ("HEAD~1", first):
        assert "this clone is shallow; run 'git fetch --unshallow'" in clone.run("diff", revision, code=1).stderr
    assert headings(clone) == []


def test_no_repository_and_no_commit(project):
    assert "not a git repository" in project.run("diff", "HEAD", code=1).stderr
    project.init_git()
    assert "no commit yet" in project.run("diff", "HEAD", code=1).stderr


def test_openspec_as_a_submodule_is_refused(repository):
    repository.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},openspec")
    repository.git("commit", "-q", "-m", "Add the submodule")
    assert "openspec is a submodule" in repository.run("diff", "HEAD", code=1).stderr


def test_an_unreadable_file_is_never_taken_for_an_edit(planned):
    planned.write("openspec/changes/add-cache/session-log.md", b"caf\xe9")
    result = planned.run("diff", "HEAD", code=1)
    assert result.stdout == "" and "session-log.md:1: error unreadable-file" in result.stderr
    planned.commit("Break it")
    plan(planned, MEMORY)
    assert headings(planned) == ["Warning: not compared (1)", "Added (1)"]


def test_excluded_changes_and_secrets_stay_out(planned):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    planned.write("whydocs.toml", 'exclude = ["use-*"]\n')
    planned.log("use-disk", phase("Plan", "2026-02-01", DISK))
    plan(planned, MEMORY, PATH, f"**Sign in** — with {token}")
    report = planned.run("diff", "HEAD").stdout
    assert "### Superseded (1)" in report and "Sign in" in report
    assert "disk" not in report and token not in report


def test_text_stays_text(planned):
    nasty = (
        "**<img src=x> @team \x1b[2J** — <script>1</script> `@kept` ![i](javascript:x)\n\n   # Heading\n   ```\n   open"
    )
    plan(planned, MEMORY, PATH, nasty, "**Last** — z")
    report = planned.run("diff", "HEAD").stdout
    page = MarkdownIt().render(report)
    assert not [found for found in ("<img", "<script", "<h1", "href", "@team", "\x1b") if found in page]
    assert "<code>@kept</code>" in page and "<code>add-cache#plan/D4</code> Last" in page


def test_a_long_report_fits_a_comment_and_says_so(planned):
    plan(planned, MEMORY, PATH, *(f"**Choice number {number} of a great many** — because" for number in range(1500)))
    short, full = (planned.run("diff", "HEAD", *options).stdout for options in ((), ("--full",)))
    assert len(short) < 65_536 and "### Added (1500)" in short and "- and 750 more" in short and "--full" in short
    assert full.count("> because") == 1500
