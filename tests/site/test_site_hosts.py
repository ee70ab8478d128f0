"""Links to the repository's host, and dates from its history."""

import os
import shutil

import pytest
from built import OLD, page

from scratch import Scratch, phase
from whydocs.publish.pages.host import Host
from whydocs.publish.pages.remotes import web_address

AZURE = "https://dev.azure.com/org/My%20Project/_git/repo"


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://me:p@ss/word@git.example/team/repo.git", "https://git.example/team/repo"),
        ("https://token@git.example:8443/team/repo/", "https://git.example:8443/team/repo"),
        ("https://git.example/team/repo?private_token=abc", "https://git.example/team/repo"),
        ('https://git.example/team/"><b>', "https://git.example/team/%22%3E%3Cb%3E"),
        ("git@git.example:team/sub/repo.git", "https://git.example/team/sub/repo"),
        ("ssh://git@ssh.git.example:443/team/repo.git", "https://git.example/team/repo"),
        ("https://org@dev.azure.com/org/My%20Project/_git/repo", AZURE),
        ("git@ssh.dev.azure.com:v3/org/My%20Project/repo", AZURE),
        ("org@vs-ssh.visualstudio.com:v3/org/My Project/repo", AZURE),
        ("git@github.com-work:team/repo.git", "https://github.com/team/repo"),
        ("git@gitlab_home:team/repo.git", "https://gitlab.com/team/repo"),
        ("git@github.company.example:team/repo.git", "https://github.company.example/team/repo"),
        ("/srv/repo.git", None),
        ("file:///srv/repo.git", None),
        ("C:\\repos\\repo", None),
    ],
)
def test_a_remote_becomes_a_web_address_without_credentials(remote, address):
    assert web_address(remote) == address


@pytest.mark.skipif(shutil.which("ssh") is None, reason="no ssh on the PATH")
def test_an_ssh_alias_is_looked_up_in_the_users_settings(home):
    settings = {"work": "git.company.example", "github-work": "github.company.example", "git.example": "192.0.2.1"}
    settings["azure"] = "ssh.dev.azure.com"
    Scratch(home).write(".ssh/config", "".join(f"Host {name}\n  HostName {real}\n" for name, real in settings.items()))
    assert web_address("work:team/repo.git") == "https://git.company.example/team/repo"
    assert web_address("git@github-work:team/repo") == "https://github.company.example/team/repo"
    assert web_address("git@git.example:team/repo") == "https://git.example/team/repo"
    assert web_address("azure:v3/org/My Project/repo") == AZURE


@pytest.mark.parametrize(
    ("url", "line", "commit", "issue"),
    [
        ("https://github.com/t/r", "/blob/main/app/a%20b.md?plain=1#L7", "/commit/abc", "/t/r/issues/9"),
        ("https://gitlab.example/t/r", "/-/blob/main/app/a%20b.md?plain=1#L7", "/-/commit/abc", "/t/r/-/issues/9"),
        ("https://bitbucket.org/t/r", "/src/main/app/a%20b.md#lines-7", "/commits/abc", "/t/r/issues/9"),
        (
            AZURE,
            "?path=/app/a%20b.md&version=GBmain&line=7&lineEnd=8&lineStartColumn=1&lineEndColumn=1&_a=contents",
            "/commit/abc",
            "/org/My%20Project/_workitems/edit/9",
        ),
    ],
)
def test_each_host_has_its_form_of_link(url, line, commit, issue):
    host = Host(url, "main", "app/")
    assert (host.file("a b.md", 7), host.commit("abc")) == (url + line, url + commit)
    assert host.issue("9").endswith(issue)


def test_azure_is_not_asked_for_a_branch_named_head():
    assert Host(AZURE, "HEAD", "").file("a.md") == f"{AZURE}?path=/a.md"


def source_links(project, folder):
    return [link for link in page(project, folder).links if "git.example" in link and "/issues/new" not in link]


def test_each_project_links_to_its_own_repository(tmp_path):
    hub, other = Scratch(tmp_path / "hub"), Scratch(tmp_path / "other")
    for project, name in ((hub, "hub"), (other, "other")):
        project.write("README.md", "")
        project.init_git()
        project.git("remote", "add", "origin", f"https://git.example/team/{name}")
    log = phase("Plan", "2026-01-05", "**Cache** — see [this](../../../src/a.py) and issue #4")
    for project in (other, Scratch(hub.root / "api")):
        project.log("add-cache", log)
        project.write("src/a.py", "")
    hub.write("whydocs.toml", '[projects]\napi = "api"\nother = "../other"\n')
    hub.run("site")
    for name, repository, folder in (("api", "hub", "api/"), ("other", "other", "")):
        files = f"https://git.example/team/{repository}/blob/HEAD/{folder}"
        assert source_links(hub, f"sessions/{name}/add-cache") == [
            f"{files}openspec/changes/add-cache/session-log.md?plain=1#L1",
            f"{files}src/a.py",
            f"https://git.example/team/{repository}/issues/4",
            f"{files}openspec/changes/add-cache/session-log.md?plain=1#L6",
        ]


def test_a_store_s_files_link_to_the_store(repository, tmp_path, home):
    repository.git("remote", "add", "origin", "https://git.example/team/code")
    shutil.rmtree(repository.root / "openspec")
    repository.write("openspec/config.yaml", "store: team-plans\n")
    store = Scratch(tmp_path / "plans")
    store.write(".openspec-store/store.yaml", "version: 1\nid: team-plans\n")
    store.log("add-cache", phase("Plan", "2026-01-05", "**A** — b"))
    store.init_git()
    store.git("remote", "add", "origin", "https://git.example/team/plans")
    registry = f"version: 1\nstores:\n  team-plans:\n    backend: {{type: git, local_path: '{store.root}'}}\n"
    Scratch(home).write(".local/share/openspec/stores/registry.yaml", registry)
    repository.run("site")
    log = "https://git.example/team/plans/blob/HEAD/openspec/changes/add-cache/session-log.md?plain=1"
    assert source_links(repository, "sessions/add-cache") == [f"{log}#L1", f"{log}#L6"]


def commit_on(repository, day, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_DATE", f"{day}T23:30:00-0800")
    repository.commit(f"Work of {day}")


@pytest.mark.parametrize("others", [["a", "b", "c", "d"], ["archive/2026-01-01-a"]])
def test_an_import_dates_nothing(repository, monkeypatch, others):
    for folder in ("imported", *others):
        repository.write(f"openspec/changes/{folder}/design.md", f"## Decisions\n- {OLD}\n")
    repository.log("imported", phase("Plan", "2026-01-05", "**A** — b"), "## Review\n### Decisions\n1. **C** — d\n")
    commit_on(repository, "2026-02-03", monkeypatch)
    repository.write("openspec/changes/new/design.md", f"## Decisions\n- {OLD}\n")
    commit_on(repository, "2026-03-04", monkeypatch)
    repository.run("site")
    for folder in ("", "decisions", "sessions", "decisions/caching"):
        text = page(repository, folder).text
        assert "2026-03-04, from git" in text and "2026-02-03" not in text, folder


def test_what_has_no_date_gets_one_from_git_on_the_site_only(repository, monkeypatch, tmp_path):
    repository.write("openspec/changes/first-name/design.md", f"## Decisions\n- {OLD}\n")
    repository.log("add-cache", phase("Plan", "2026-01-05", "**A** — b"))
    commit_on(repository, "2026-02-03", monkeypatch)
    os.rename(repository.root / "openspec/changes/first-name", repository.root / "openspec/changes/renamed")
    repository.log("add-cache", phase("Plan", "2026-01-05", "**A** — b"), "## Review\n### Decisions\n1. **C** — d\n")
    commit_on(repository, "2026-03-04", monkeypatch)
    repository.write("openspec/changes/new/design.md", "## Decisions\n- **Not committed** — yet\n")
    repository.run("site")
    repository.run("decisions")
    assert "2026-02-03, from git" in page(repository, "sessions/renamed").text
    assert "2026-03-04, from git" in page(repository, "sessions/add-cache").text
    assert "Undated" in page(repository, "sessions/new").text
    assert "2026-02-03" not in repository.read("docs/decisions/caching.md")
    exported = {(each["date"], each["date_from_git"]) for each in repository.decisions().values()}
    assert {("2026-02-03", True), (None, False)} <= exported

    repository.git("clone", "-q", "--depth=1", repository.root.as_uri(), tmp_path / "shallow")
    shallow = Scratch(tmp_path / "shallow")
    shallow.run("site")
    assert "Undated" in page(shallow, "sessions/renamed").text
