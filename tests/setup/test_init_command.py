import errno
import json
import os
import re
import shlex
import shutil
from functools import partial
from importlib import metadata
from pathlib import Path
from unittest import mock

import pytest
import yaml

from scratch import Scratch, phase

SOURCE = ("--source", "https://example.com/tools/whydocs.git@v1")
EVERYTHING = (
    "init",
    "--github",
    "--gitlab",
    "--pages",
    "--pre-commit",
    "--agents",
    "--handshakes",
    "--episodes",
    *SOURCE,
)
HOOK = {"repo": "https://example.com/tools/whydocs.git", "rev": "v1", "hooks": [{"id": "whydocs-decisions"}]}
WORKFLOW = ".github/workflows/whydocs.yml"
PRE_COMMIT = ".pre-commit-config.yaml"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell and links")


def files(project):
    found = (file for file in project.root.rglob("*") if file.is_file() and ".git" not in file.parts)
    return {file.relative_to(project.root).as_posix(): file.read_bytes() for file in found if file.suffix != ".tmp"}


def load(project, path):
    return yaml.safe_load(project.read(path))


def installed_from(record):
    return mock.patch.object(metadata, "distribution", return_value=mock.Mock(read_text=lambda _: json.dumps(record)))


def test_plain_init_adds_two_files_and_says_so(project):
    before = files(project)
    said = project.run("init").stdout
    assert files(project).keys() - before.keys() == {"Makefile", ".gitignore"}
    assert said.startswith("created  Makefile: the 'decisions' target\ncreated  .gitignore: ignores /_site/")


def test_a_second_run_changes_nothing(repository):
    arguments = (*EVERYTHING, "--claude-hook", "episodes", "--claude-hook", "transcripts")
    repository.run(*arguments)
    once = files(repository)
    said = repository.run(*arguments).stdout
    assert files(repository) == once and not re.search("(?m)^(created|updated|to do)", said)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Makefile", "all:\n\techo mine"),
        ("Makefile", "all:\r\n\techo mine\r\n"),
        ("Makefile", ".RECIPEPREFIX = >\nall:\n>echo mine\n"),
        ("Makefile", "decisions := a\n# decisions: later\nall:\n\techo mine decisions: b\nold-decisions:\n"),
        ("GNUmakefile", "all:\n\techo mine\n"),
    ],
)
def test_the_make_target_joins_any_makefile(project, name, text):
    file = project.write(name, text)
    project.run("init")
    assert file.read_bytes().startswith(text.encode())
    assert project.call("make", "-sn", "decisions").stdout == "whydocs decisions --strict\n"
    assert "echo mine" in project.call("make", "-n").stdout


@pytest.mark.parametrize("holder", ["Makefile", "docs.mk"])
def test_a_target_of_that_name_is_left_alone(project, holder):
    project.write("Makefile", "include docs.mk\n")
    project.write(holder, "docs decisions: deps\n\tpython index.py\n")
    before = project.read("Makefile")
    assert f"to do    {holder}: has a 'decisions' target of its own" in project.run("init").stdout
    assert project.read("Makefile") == before


def test_ignore_rules_keep_the_mark_and_the_line_endings(project):
    file = project.write(".gitignore", "\ufeff_site\r\n*.log")
    project.run("init")
    assert file.read_bytes() == "\ufeff_site\r\n*.log\r\n\r\n# whydocs\r\n.whydocs-*.tmp\r\n".encode()


@pytest.mark.parametrize(
    ("given", "requirement"),
    [
        ("https://example.com/a/w.git", "https://example.com/a/w.git"),
        ("git+https://example.com:8443/a/w/@release/1.0", "https://example.com:8443/a/w@release/1.0"),
    ],
)
def test_a_given_source(project, given, requirement):
    project.run("init", "--github", "--source", given)
    assert load(project, WORKFLOW)["env"]["WHYDOCS_SOURCE"] == f"git+{requirement}"


@pytest.mark.parametrize(
    "given", ["whydocs", "https://me:hunter2@example.com/w", "https://example.com/w;id", "https://example.com/${{x}}"]
)
def test_a_bad_source_is_refused_before_anything_is_written(project, given):
    before = files(project)
    said = project.run("init", "--github", "--source", given, code=2).stderr
    assert "--source" in said and "hunter2" not in said and files(project) == before


def test_pre_commit_may_use_ssh(project):
    project.run("init", "--pre-commit", "--source", "git@example.com:a/w.git@v1")
    assert load(project, PRE_COMMIT)["repos"] == [HOOK | {"repo": "ssh://git@example.com/a/w.git", "rev": "v1"}]


def test_a_new_claude_md_keeps_agents_md_read(project):
    project.write("AGENTS.md", "# Our rules\n")
    for _ in range(2):
        project.run("init", "--agents")
        assert project.read("CLAUDE.md") == "@AGENTS.md\n"


def test_the_source_defaults_to_the_installed_commit(project):
    with installed_from({"url": "https://example.com/w.git", "vcs_info": {"vcs": "git", "commit_id": "1234567"}}):
        project.run("init", "--pre-commit")
    assert load(project, PRE_COMMIT)["repos"] == [HOOK | {"repo": "https://example.com/w.git", "rev": "1234567"}]


def test_a_clone_gives_its_origin_without_credentials(repository):
    repository.commit("Start")
    with installed_from({"url": repository.root.as_uri(), "dir_info": {}}):
        assert "--source" in repository.run("init", "--gitlab", code=2).stderr
        repository.git("remote", "add", "origin", "https://me:hunter2@example.com/w.git")
        repository.run("init", "--gitlab")
    source = load(repository, ".gitlab/whydocs.yml")[".whydocs"]["variables"]["WHYDOCS_SOURCE"]
    assert source == f"git+https://example.com/w.git@{repository.git('rev-parse', 'HEAD')}"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "repos: []  # none yet\n",
        "repos:\n",
        "fail_fast: true",
        "# mine\nrepos:\n-   repo: local\n    hooks: []\n\n# about ci\nci:\n  skip: [a]\n",
        "\ufeff---\r\nrepos:\r\n    # first\r\n    - repo: local\r\n      hooks: []",
    ],
)
def test_the_pre_commit_entry_joins_any_layout(project, text):
    project.write(PRE_COMMIT, text)
    before = yaml.safe_load(text) or {}
    project.run("init", "--pre-commit", *SOURCE)
    assert load(project, PRE_COMMIT) == before | {"repos": [*(before.get("repos") or []), HOOK]}
    assert all(comment.strip() in project.read(PRE_COMMIT) for comment in re.findall("#.*", text))


def test_a_list_that_cannot_be_edited_safely_is_left_to_the_user(project):
    project.write(PRE_COMMIT, text := "repos: [{repo: local, hooks: []}]\n")
    said = project.run("init", "--pre-commit", *SOURCE).stdout
    assert project.read(PRE_COMMIT) == text and "to do" in said and "- id: whydocs-decisions" in said


def test_broken_yaml_stops_everything(project):
    project.write(PRE_COMMIT, "repos:\n  - a: b\n c: d\n")
    before = files(project)
    assert f"{PRE_COMMIT}:3: not valid YAML" in project.run(*EVERYTHING, code=1).stderr
    assert files(project) == before


def test_gitlab_jobs_fit_the_pipeline_that_is_there(project):
    project.write(
        ".gitlab-ci.yml", "include: base.yml\nstages: [lint, ship]\njob:\n  script: !reference [.a, script]\n"
    )
    project.run("init", "--gitlab", "--pages", *SOURCE)
    assert project.read(".gitlab-ci.yml").startswith("include:\n  - base.yml\n  - local: /.gitlab/whydocs.yml\nstages")
    jobs = load(project, ".gitlab/whydocs.yml")
    assert (jobs["whydocs"]["stage"], jobs["pages"]["stage"]) == ("lint", "ship")


def test_an_existing_pages_site_is_not_replaced(project):
    project.write(".github/workflows/docs.yaml", "jobs: {a: {steps: [{uses: actions/deploy-pages@v4}]}}\n")
    project.write(".gitlab-ci.yml", "pages:\n  script: [make]\n")
    assert project.run(*EVERYTHING).stdout.count("checked but not published") == 2
    assert list(load(project, WORKFLOW)["jobs"]) == ["check", "comment"] and "pages" not in load(
        project, ".gitlab/whydocs.yml"
    )


def test_an_edited_workflow_is_kept(project):
    project.write(WORKFLOW, "mine\n")
    assert "differs from what init writes" in project.run(*EVERYTHING).stdout
    assert project.read(WORKFLOW) == "mine\n"


@posix_only
def test_the_checks_of_a_monorepo_run_from_its_top(tmp_path, on_path, monkeypatch):
    top = Scratch(tmp_path / "mono")
    apps = [Scratch(top.root / name) for name in ("apps/it's: one", "two")]
    for app in apps:
        app.write("openspec/specs/caching/spec.md", "# caching\n")
    top.init_git()
    top.git("symbolic-ref", "HEAD", "refs/heads/trunk")
    top.commit("Start")
    for app in apps * 2:
        app.run(*EVERYTHING)
    apps[0].log("a", phase("Plan", "2026-01-05", "**Cache it** `architectural: caching` — fast"))
    apps[0].run("decisions")
    top.commit("Adopt")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    workflow = load(top, ".github/workflows/whydocs-apps-it-s-one.yml")
    commands = [step["run"] for step in workflow["jobs"]["check"]["steps"] if step.get("run", "").startswith("whydocs")]
    top.call("sh", "-ec", "\n".join(commands))
    assert "Cache it" in (tmp_path / "summary").read_text() and workflow[True]["push"] == {"branches": ["trunk"]}
    first, second = (shlex.split(repo["hooks"][0]["entry"]) for repo in load(top, PRE_COMMIT)["repos"])
    top.call(*first)
    assert "out of date" in top.call(*second, code=1).stderr
    assert list(load(top, ".github/workflows/whydocs-two.yml")["jobs"]) == ["check", "comment"]


def test_the_shipped_hooks_pass_and_fail(project):
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    assert [hook["id"] for hook in hooks] == ["whydocs-decisions", "whydocs-lint"]
    for capability, code in (("caching", 0), ("nope", 1)):
        project.log("a", phase("Plan", "2026-01-05", f"**A** `architectural: {capability}` — b"))
        project.run("decisions")
        for hook in hooks:
            project.run(*hook["entry"].split()[1:], code=code)


def test_the_commands_in_the_agent_instructions_work(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — simple"))
    project.run("init", "--agents")
    blocks = re.findall(r"(?s)```sh\n(.*?)```", project.read("openspec/whydocs/decisions.md"))
    for line in "".join(blocks).replace("\\\n", "").splitlines():
        project.run(*shlex.split(line, comments=True)[1:])
    assert project.decisions()["add-cache#plan/D1"]["superseded_by"] == ["use-disk#plan/D1"]
    assert project.codes() == []


@posix_only
def test_links_stay_links_and_may_not_lead_outside(project, tmp_path):
    project.write("AGENTS.md", "# Mine\n")
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    project.run("init", "--agents")
    assert (project.root / "CLAUDE.md").is_symlink()
    assert (
        project.read("AGENTS.md") == "# Mine\n\nBefore you start work, read and follow @openspec/whydocs/decisions.md\n"
    )
    shutil.rmtree(project.root / ".github")
    (project.root / ".github").symlink_to(tmp_path / "home")
    assert "outside the work tree" in project.run(*EVERYTHING, code=1).stderr
    assert not list((tmp_path / "home").iterdir())


def test_claude_hooks_come_only_on_request(project):
    project.run(*(word for word in EVERYTHING if word != "--agents"))
    assert not (project.root / ".claude").exists()
    said = project.run("init", "--claude-hook", "episodes", "--claude-hook", "handshakes").stdout
    hooks = json.loads(project.read(".claude/settings.json"))["hooks"]
    assert {event: [group["hooks"][0]["command"] for group in groups] for event, groups in hooks.items()} == {
        "SessionStart": ["whydocs handshake open", "whydocs episode start --hook"],
        "SessionEnd": ["whydocs episode close --hook"],
    }
    assert "commits an episode record" in said


@pytest.fixture
def finished(project, tmp_path):
    """The files after an undisturbed run on a copy."""
    project.write("Makefile", "all:\n\techo mine\n")
    copy = Scratch(shutil.copytree(project.root, tmp_path / "copy"))
    copy.run(*EVERYTHING)
    return files(copy)


def die_after_writes(count):
    writes = iter(range(count))
    os.fsync = lambda _: next(writes, None) is None and os._exit(9)


@pytest.mark.parametrize("survivors", [0, 3])
def test_after_a_kill_each_file_is_old_or_new_and_the_next_run_finishes(project, finished, survivors):
    before = files(project)
    project.fork(*EVERYTHING, code=9, prepare=partial(die_after_writes, survivors))
    assert all(content in (before.get(name), finished[name]) for name, content in files(project).items())
    project.run(*EVERYTHING)
    assert files(project) == finished


def test_a_full_disk_leaves_the_files_as_they_were(project, finished):
    before = files(project)
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        assert "Makefile: cannot be written: No space left" in project.run(*EVERYTHING, code=1).stderr
    assert files(project) == before


def test_runs_at_once_add_everything_once(project, finished):
    project.run_at_once([EVERYTHING] * 3)
    assert files(project) == finished
