import shutil
import time

import pytest

from scratch import Scratch, phase
from whydocs.load import load_catalog
from whydocs.project.settings import open_project
from whydocs.resolve.exclusion import published
from whydocs.system.notices import warn_once

PUBLIC = phase("Plan", "2026-01-05", "**Cache in memory** `architectural: caching` — near")
PRIVATE = phase("Plan", "2026-02-01", "**Buy the quokka** `architectural: caching` — quietly")
RECORD = "# 1. Buy the quokka\n\nStatus: Accepted\n\n## Decision\n\nQuietly.\n"


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("rules_file", [".gitignore", ".git/info/exclude", "../home/.config/git/ignore"])
@pytest.mark.parametrize(
    ("rule", "path", "text"),
    [
        ("buy/", "openspec/changes/buy/session-log.md", PRIVATE),
        ("design.md", "openspec/changes/add-cache/design.md", "## Decisions\n\n### D1: Buy the quokka\n\nQuietly.\n"),
        ("*.local.md", "docs/adr/0001-buy.local.md", RECORD),
        ("/docs", "docs/adr/0001-buy.md", RECORD),
    ],
    ids=["a change", "one file", "a record", "a folder above"],
)
def test_what_git_ignores_is_found_but_not_published(repository, rules_file, rule, path, text):
    repository.log("add-cache", PUBLIC)
    repository.write(path, text)
    assert len(repository.decisions()) == 2
    repository.write(rules_file, rule)
    assert "Buy the quokka" in repository.run("search", "quokka").stdout
    assert "quokka" not in repository.run("export").stdout + repository.run("audit", "--json").stdout
    assert list(repository.decisions()) == ["add-cache#plan/D1"]


def test_committed_pages_are_those_of_a_clone(repository, tmp_path):
    repository.write(".gitignore", "private-*\n")
    repository.log("add-cache", PUBLIC)
    repository.log("private-disk", phase("Plan", "2026-02-01", "**Disk** `supersedes: add-cache#plan/D1` — far"))
    repository.write("openspec/specs/private-deals/spec.md", "# deals\n")
    repository.log("private-but-added", phase("Plan", "2026-03-01", "**Wombat** `architectural: storage` — round"))
    repository.git("add", "--force", "openspec/changes/private-but-added")
    repository.run("decisions")
    repository.commit("Start")
    assert "Wombat" in repository.read("docs/decisions/storage.md")
    repository.git("clone", "-q", ".", tmp_path / "clone")
    Scratch(tmp_path / "clone").run("decisions", "--check")


def test_where_all_is_ignored_the_setting_is_named(repository, caplog):
    repository.write(".gitignore", "openspec/\n")
    repository.log("add-cache", PUBLIC)
    warn_once.cache_clear()
    assert repository.decisions() == {}
    assert "publish-ignored = true" in caplog.text
    repository.write("whydocs.toml", "publish-ignored = true\n")
    assert list(repository.decisions()) == ["add-cache#plan/D1"]


def test_an_ignored_image_stays_off_the_site(repository):
    repository.write(".gitignore", "*.private.png\n")
    repository.write("openspec/changes/a/design.md", "# Design\n\n![](a.private.png) ![](b.png) ![](c.png)\n")
    secret = repository.write("openspec/changes/a/a.private.png", "quokka")
    repository.write("openspec/changes/a/b.png", "wombat")
    secret.with_name("c.png").symlink_to(secret)
    repository.run("site")
    assert list(files_in(repository.root / "_site/assets/whydocs/images").values()) == [b"wombat"]


@pytest.mark.parametrize(("file", "text"), [("whydocs.toml", 'exclude = ["buy"]'), (".gitignore", "buy/")])
@pytest.mark.parametrize("link", ["openspec/changes/open/session-log.md", "docs/adr/0001-buy.md", "docs/adr"])
def test_a_link_does_not_publish_a_hidden_change(repository, file, text, link):
    repository.write(file, text)
    log = repository.log("buy", PRIVATE)
    record = repository.write("openspec/changes/buy/notes/0001-buy.md", RECORD)
    target = {"session-log.md": log, "0001-buy.md": record, "adr": record.parent}[link.rpartition("/")[2]]
    (repository.root / link).parent.mkdir(parents=True)
    (repository.root / link).symlink_to(target)
    assert "quokka" not in repository.run("export").stdout


@pytest.fixture
def top(tmp_path):
    top = Scratch(tmp_path / "top")
    for name in ("api", "web"):
        top.write(f"{name}/openspec/specs/caching/spec.md", "# caching\n")
    top.write("api/openspec/changes/buy/session-log.md", PRIVATE)
    top.write("api/openspec/changes/add-cache/session-log.md", PUBLIC)
    top.init_git()
    return top


@pytest.mark.parametrize("pattern", ["buy", "api:buy", "api/openspec/changes/buy"])
@pytest.mark.parametrize("reader", ["the member, without git", "a hub", "a project that names the folder"])
def test_the_settings_above_a_change_hide_it_from_every_reader(top, tmp_path, pattern, reader):
    top.write("whydocs.toml", f'exclude = ["{pattern}"]\n')
    other = Scratch(tmp_path / "other")
    if reader == "a hub":
        other.write("whydocs.toml", '[projects]\nbackend = "../top/api"\n')
    elif reader == "a project that names the folder":
        other.write("whydocs.toml", 'archive-root = "../top/api/openspec"\n')
    else:
        shutil.rmtree(top.root / ".git")
        other = Scratch(top.root / "api")
    assert [decision["title"] for decision in other.decisions().values()] == ["Cache in memory"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"whydocs.toml": 'exclude = ["buy"]\nsite_name = "x"'}, "whydocs.toml:2: 'site_name' is not a setting"),
        (
            {"whydocs.toml": "", "pyproject.toml": '[tool.whydocs]\nexclude = ["buy"]'},
            "pyproject.toml:1: [tool.whydocs]",
        ),
        ({"pyproject.toml": '[whydocs]\nexclude = ["buy"]'}, "the table is [tool.whydocs]"),
        ({"whydocs.toml": '[aliases]\nexclude = "buy"'}, "whydocs.toml:2: 'aliases.exclude' is a setting"),
        ({"whydocs.toml": '[projects]\napi = "api"\nexclude = ["buy"]'}, "'projects.exclude' is a setting"),
        ({"whydocs.toml": 'exclude = ["buyy"]'}, "whydocs.toml:1: 'buyy' matches no change"),
    ],
)
def test_nothing_is_published_under_settings_that_cannot_be_honoured(top, files, message):
    for path, text in files.items():
        top.write(path, text)
    refused = top.run("--root", "api", "export", code=2)
    assert message in refused.stderr and refused.stdout == ""


@pytest.mark.parametrize("pattern", ["deals", "deals/*", "openspec/changes/deals/**", "deals/b*", "deals/buy"])
@pytest.mark.parametrize("area_stays", [True, False])
def test_archiving_out_of_an_excluded_area_publishes_nothing(project, pattern, area_stays):
    project.write("whydocs.toml", f'exclude = ["{pattern}"]\n')
    log = project.log("deals/buy", PRIVATE)
    assert project.decisions() == {}
    project.log("archive/2026-03-01-buy", PRIVATE)
    shutil.rmtree(log.parent if area_stays else log.parent.parent)
    assert "Nothing is published" in project.run("export", code=2).stderr
    project.write("whydocs.toml", 'exclude = ["buy"]\n')
    assert project.decisions() == {}


def test_a_doubt_does_not_name_an_excluded_decision(project):
    project.log("add-cache", PUBLIC)
    project.log("buy", phase("Plan", "2026-02-01", "**Cache on disk** — this supersedes add-cache#plan/D1"))
    catalog = load_catalog(open_project(project.root))
    assert catalog.decisions["add-cache#plan/D1"].doubted_by == ("buy#plan/D1",)
    assert published(catalog, ["buy"]).decisions["add-cache#plan/D1"].doubted_by == ()


def test_a_warm_audit_notices_that_git_now_ignores_a_change(repository):
    repository.write(".gitignore", "buy/\n")
    repository.log("add-cache", PUBLIC)
    repository.log("buy", PRIVATE)
    repository.git("add", "--force", "openspec")
    time.sleep(0.1)  # files that were only just saved are checked again anyway
    assert "quokka" in repository.run("audit", "--json").stdout
    repository.git("rm", "-rqf", "--cached", "openspec/changes/buy")
    assert "quokka" not in repository.run("audit", "--json").stdout


def test_a_second_build_drops_an_image_that_is_now_ignored(repository):
    repository.write("openspec/changes/a/design.md", "# Design\n\n![](/art/a.png)\n")
    repository.write("art/a.png", "quokka")
    repository.commit("Start")
    time.sleep(0.1)
    for _ in range(2):
        repository.run("site")
    assert b"quokka" in files_in(repository.root / "_site").values()
    repository.write("art/.gitignore", "*.png\n")
    repository.git("rm", "-q", "--cached", "art/a.png")
    repository.run("site")
    assert b"quokka" not in files_in(repository.root / "_site").values()


@pytest.mark.parametrize(
    "words",
    [("cache#plan/D1", "--superseded-by", "buy#plan/D1"), ("buy#plan/D1", "--retired"), ("buy", "--abandoned")],
)
def test_a_mark_carries_nothing_ignored_into_a_commit(repository, words):
    repository.log("cache", PUBLIC)
    repository.log("buy", PRIVATE)
    repository.write(".gitignore", "buy/\n")
    assert "git ignores" in repository.run("mark", *words, code=1).stderr
    assert not (repository.root / ".whydocs").exists()
    repository.write(".gitignore", "buy/\n.whydocs/\n")
    repository.run("mark", *words)
