import shutil

import pytest

from scratch import phase
from whydocs.system.checkout import commits
from whydocs.system.git import git
from whydocs.system.notices import warn_once
from whydocs.system.repository_files import ignored_paths, repository_files

QUESTIONS = [
    ("log", "--format=%H %s", "--name-status", "--", "b/é.txt"),
    ("--literal-pathspecs", "log", "--format=%s", "--patch"),
    ("blame", "--porcelain", "--", "b/é.txt"),
    ("diff", "HEAD~2"),
]
SETTINGS = {
    "log.showSignature": "true",
    "log.follow": "true",
    "log.showRoot": "false",
    "i18n.logOutputEncoding": "UTF-16",
    "color.diff": "always",
    "diff.noprefix": "true",
    "diff.renames": "false",
    "diff.external": "false",
    "diff.orderFile": "missing",
    "blame.ignoreRevsFile": "missing",
}


def test_no_setting_changes_an_answer(repository, monkeypatch):
    repository.write("a/é.txt", "one\ntwo\nthree\n")
    repository.commit("Café")
    repository.git("mv", "a", "b")
    repository.commit("Move")
    repository.write("b/é.txt", "one\ntwo\nfour\n")
    repository.commit("Edit")
    plain = [git(repository.root, *question) for question in QUESTIONS]
    for name, value in SETTINGS.items():
        repository.git("config", name, value)
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    assert [git(repository.root, *question) for question in QUESTIONS] == plain
    assert [commit.subject for commit in commits(repository.root, ["HEAD"])] == ["Café", "Move", "Edit"]


def test_a_refusal_is_reported_as_one(repository, monkeypatch, caplog):
    repository.log("add-cache", phase("Plan", "2026-01-05", "**A** — b"))
    repository.commit("Start")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    warn_once.cache_clear()
    answer = repository.run("why", "src/cache.py", code=None)
    assert "text alone, since git refuses" in answer.stdout + answer.stderr
    assert caplog.text.count("another user owns; if you trust it, run: git config --global --add safe.directory") == 1
    assert "safe.directory" in repository.run("diff", "HEAD", code=1).stderr


@pytest.mark.parametrize("lacking", [None, "repository", "program"])
def test_the_files_are_the_same_without_git(repository, monkeypatch, lacking):
    repository.write(".gitignore", "*.log\nbuild/\n!\nodd\\\n")
    repository.write("src/.gitignore", "!kept.log\n/local.py\n")
    for path in ("src/a.py", "src/kept.log", "src/b.log", "src/local.py", "src/deep/local.py", "src/build/c.py"):
        repository.write(path, "")
    repository.git("add", "src/a.py")
    if lacking == "repository":
        shutil.rmtree(repository.root / ".git")
    if lacking == "program":
        monkeypatch.setenv("PATH", "")
    in_source = [path for path in repository_files(repository.root) if path.startswith("src/")]
    assert in_source == ["src/.gitignore", "src/a.py", "src/deep/local.py", "src/kept.log"]
    assert ignored_paths(repository.root) == {"src/b.log", "src/local.py", "src/build"}
