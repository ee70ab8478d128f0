"""The workflows that `whydocs init` writes, with their commands run as CI would run them."""

import os
import sys
from pathlib import Path

import pytest
import yaml

from scratch import Scratch, phase

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")

INIT = ("init", "--github", "--gitlab", "--pages", "--source", "https://example.com/whydocs.git@v1")
GITHUB = ".github/workflows/whydocs.yml"
GITLAB = ".gitlab/whydocs.yml"
IN_MERGE_REQUESTS = {"if": '$CI_PIPELINE_SOURCE == "merge_request_event"'}


@pytest.fixture(autouse=True)
def runner(tmp_path, monkeypatch, installed_on_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path))


def load(project, path):
    return yaml.safe_load(project.read(path))


def github_commands(project, job):
    steps = load(project, GITHUB)["jobs"][job]["steps"]
    return [step["run"] for step in steps if step.get("run", "").startswith("whydocs")]


def run_gitlab_check(project, code=0, **variables):
    script = [f"export {name}={value}" for name, value in variables.items()]
    script += ["CI_DEFAULT_BRANCH=main", *load(project, GITLAB)["whydocs"]["script"]]
    return project.call("sh", "-ec", "\n".join(script), code=code)


@pytest.fixture
def bent(repository, on_path):
    """Two branches each added a phase named Review, and the second one's tag now means the first one's decision."""
    plan = phase("Plan", "2026-01-05", "**Cache it** — fast")
    ours = phase("Review", "2026-01-06", "**Bound the size** — memory")
    theirs = phase("Review", "2026-01-07", "**Expire daily** — stale")
    repository.log("cache", plan)
    repository.run(*INIT)
    repository.commit("Start")
    repository.git("checkout", "-qb", "side")
    repository.log("cache", plan, theirs)
    repository.log("hourly", phase("Plan", "2026-01-08", "**Expire hourly** `supersedes: cache#review/D1` — why"))
    repository.commit("Their review")
    repository.git("checkout", "-q", "main")
    repository.log("cache", plan, ours)
    repository.commit("Our review")
    repository.call("git", "merge", "side", code=1)
    repository.log("cache", plan, ours, theirs)
    repository.run("decisions")
    repository.commit("Merge")
    return repository


def test_github_fails_on_a_bent_reference_in_a_pull_request_and_in_a_push(bent, monkeypatch):
    monkeypatch.setenv("BEFORE", bent.git("rev-parse", "HEAD^1"))
    diffs = [command for command in github_commands(bent, "check") if " diff --strict " in command]
    assert len(diffs) == 2
    for command in diffs:
        assert "cache#review-2/D1" in bent.call("bash", "-o", "pipefail", "-c", command, code=1).stderr


def test_gitlab_fails_on_it_in_a_merge_request_and_on_the_default_branch(bent, tmp_path):
    before = bent.git("rev-parse", "HEAD^1")
    bent.git("branch", "release", before)
    bent.git("remote", "add", "origin", bent.root)
    in_request = run_gitlab_check(bent, code=1, CI_MERGE_REQUEST_TARGET_BRANCH_NAME="release")
    merged = run_gitlab_check(bent, code=1, CI_COMMIT_BRANCH="main", CI_COMMIT_BEFORE_SHA=before)
    assert "cache#review-2/D1" in in_request.stderr and "cache#review-2/D1" in merged.stderr
    run_gitlab_check(bent, CI_COMMIT_BRANCH="main", CI_COMMIT_BEFORE_SHA="0" * 40)


def test_gitlab_compares_a_fork_s_merge_request_with_its_real_base(bent):
    bent.git("remote", "add", "origin", bent.root)  # the fork, whose main already holds the request's commits
    base = bent.git("rev-parse", "HEAD^1")
    request = {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    assert "cache#review-2/D1" in run_gitlab_check(bent, code=1, **request).stderr


def test_nothing_is_deployed_unless_asked_for(project):
    project.run(*(word for word in INIT if word != "--pages"))
    assert list(load(project, GITHUB)["jobs"]) == ["check", "comment"] and "pages" not in load(project, GITLAB)
    assert "--pages needs --github or --gitlab" in project.run("init", "--pages", code=2).stderr


@pytest.mark.parametrize(
    "source",
    ["/srv/w", "git@example.com:a/w", "http://localhost:3000/w", "https://10.0.0.7/w", "https://git.corp.internal/w"],
)
def test_an_address_that_a_hosted_runner_cannot_reach_is_refused(project, source):
    assert "pass --source https://" in project.run("init", "--gitlab", "--source", source, code=2).stderr
    assert not (project.root / "Makefile").exists()
    project.run("init", "--pre-commit", "--source", source)


def test_the_actions_and_the_whole_history(project):
    project.run(*INIT)
    steps = [step for job in load(project, GITHUB)["jobs"].values() for step in job["steps"] if "uses" in step]
    pages = {step["uses"] for step in steps if "pages" in step["uses"]}
    assert pages == {"actions/configure-pages@v6", "actions/upload-pages-artifact@v5", "actions/deploy-pages@v5"}
    assert [step["with"]["fetch-depth"] for step in steps if "checkout" in step["uses"]] == [0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="the runners' cache folder is Linux's")
def test_the_folder_that_is_kept_is_the_one_that_whydocs_fills(project, home, monkeypatch):
    project.log("cache", phase("Plan", "2026-01-05", "**Cache it** — fast"))
    project.run(*INIT)
    project.run("lint")
    jobs = load(project, GITHUB)["jobs"]
    keys = set()
    for job in ("check", "build"):
        (kept,) = [step["with"] for step in jobs[job]["steps"] if step.get("uses", "").startswith("actions/cache")]
        assert any(Path(kept["path"]).expanduser().iterdir())
        assert kept["key"] == kept["restore-keys"] + "${{ github.sha }}"
        keys.add(kept["key"])
    assert len(keys) == 2

    base = load(project, GITLAB)[".whydocs"]
    monkeypatch.setenv(
        "XDG_CACHE_HOME", base["variables"]["XDG_CACHE_HOME"].replace("$CI_PROJECT_DIR", str(project.root))
    )
    project.run("lint")
    assert any((project.root / base["cache"]["paths"][0]).iterdir())


@pytest.mark.parametrize(
    ("pipeline", "joins", "skips_the_branch_pipeline"),
    [
        ("", True, True),
        ("unit:\n  rules:\n    - if: $CI_PIPELINE_SOURCE == 'merge_request_event'\n", True, True),
        ("unit:\n  only: [merge_requests]\n", True, True),
        ("include: ci/*.yml\n", True, True),
        ("workflow:\n  rules:\n    - if: $CI_MERGE_REQUEST_IID\nunit:\n  script: [make]\n", True, False),
        ("unit:\n  script: [make]\n", False, False),
        ("unit:\n  rules:\n    - if: $CI_MERGE_REQUEST_ID\n      when: never\n    - when: always\n", False, False),
        ("include:\n  - template: Auto-DevOps.gitlab-ci.yml\n", False, False),
    ],
)
def test_the_gitlab_job_runs_in_merge_request_pipelines_but_never_alone(
    project, pipeline, joins, skips_the_branch_pipeline
):
    project.write(".gitlab-ci.yml", pipeline)
    project.write("ci/unit.yml", "unit:\n  rules:\n    - if: $CI_MERGE_REQUEST_IID\n")
    said = project.run(*INIT).stdout
    rules = load(project, GITLAB)["whydocs"].get("rules", [])
    assert (rules[:1] == [IN_MERGE_REQUESTS]) == joins == ("starts none" not in said)
    assert any(rule.get("when") == "never" for rule in rules) == skips_the_branch_pipeline
    assert f"kept     {GITLAB}: up to date" in project.run(*INIT).stdout


def test_a_monorepo_gets_one_workflow_that_covers_every_project(tmp_path, monkeypatch, used_before):
    top = Scratch(tmp_path / "mono")
    for name in ("api", "web"):
        top.write(f"{name}/openspec/specs/caching/spec.md", "# caching\n")
    top.init_git()
    top.run(*INIT, "--pre-commit")
    top.commit("Start")
    for name in ("api", "web"):
        Scratch(top.root / name).log("a", phase("Plan", "2026-01-05", f"**Cache {name}** `architectural: caching` — x"))
    top.run("decisions", "--strict")
    top.commit("Decide")
    assert os.listdir(top.root / ".github/workflows") == ["whydocs.yml"]
    monkeypatch.setenv("SITE_URL", "https://example.com/mono")
    top.call("sh", "-ec", "\n".join(github_commands(top, "check") + github_commands(top, "build")))
    for name in ("api", "web"):
        assert f"Cache {name}" in (tmp_path / "summary").read_text(encoding="utf-8")
        assert (tmp_path / f"site/sessions/{name}/a/index.html").exists()
    assert "run init at the top instead" in Scratch(top.root / "api").run(*INIT).stdout
