"""The one comment that each workflow keeps, run against stand-ins for `gh` and for GitLab."""

import json
import os
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pytest
import yaml

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")

MARK = "<!-- whydocs -->"
QUIET = "## Decisions since `HEAD`\n\nNo decision changed.\n"
REPORT = "## Decisions since `HEAD`\n\n### Added (1)\n\n- $(touch run) `touch run` & é\n"
# What is there already, the report, and what is then sent: to which comment, or to a new one.
CASES = [
    ([], QUIET, None),
    ([], REPORT, "new"),
    ([("visitor", MARK)], REPORT, "new"),
    ([("bot", "Coverage"), ("bot", f"{MARK}\nold")], QUIET, 1),
    ([("bot", f"{MARK}\nold")], "", None),
]
GH = """#!/bin/sh
if [ "$2" = --paginate ]; then jq -r "$5" comments.json; else echo "$*" >> sent; fi
"""


@pytest.fixture
def workflows(project, monkeypatch):
    monkeypatch.setenv(
        "PATH", os.pathsep.join([str(project.root), str(Path(sys.executable).parent), os.environ["PATH"]])
    )
    project.run("init", "--github", "--gitlab", "--source", "https://example.com/whydocs.git@v1")
    return [yaml.safe_load(project.read(path)) for path in (".github/workflows/whydocs.yml", ".gitlab/whydocs.yml")]


def test_the_job_that_may_write_runs_nothing_of_the_pull_request(workflows):
    github = workflows[0]
    job = github["jobs"]["comment"]
    assert github["permissions"] == {"contents": "read"} and job["permissions"] == {"pull-requests": "write"}
    assert [step["uses"].split("@")[0] for step in job["steps"] if "uses" in step] == ["actions/download-artifact"]
    assert not any("${{" in step.get("run", "") for each in github["jobs"].values() for step in each["steps"])


@pytest.mark.skipif(not shutil.which("jq"), reason="jq stands in for the filter of gh")
@pytest.mark.parametrize(("comments", "report", "target"), CASES)
def test_github(project, workflows, monkeypatch, comments, report, target):
    step = workflows[0]["jobs"]["comment"]["steps"][-1]
    for name, value in {"MARK": step["env"]["MARK"], "NUMBER": "7", "GITHUB_REPOSITORY": "a/b"}.items():
        monkeypatch.setenv(name, value)
    logins = {"bot": "github-actions[bot]", "visitor": "visitor"}
    listed = [{"id": place, "user": {"login": logins[who]}, "body": body} for place, (who, body) in enumerate(comments)]
    project.write("comments.json", json.dumps(listed))
    project.write("gh", GH).chmod(0o755)
    project.write("report.md", report)
    project.write("sent", "")
    project.call("bash", "-ec", step["run"])
    addresses = {"new": "repos/a/b/issues/7/comments", 1: "--method PATCH repos/a/b/issues/comments/1"}
    if target is None:
        assert project.read("sent") == ""
    else:
        assert project.read("sent") == f"api --silent {addresses[target]} --field body=@comment.md\n"
        assert project.read("comment.md") == f"{MARK}\n{report}"


@pytest.mark.parametrize(
    ("comments", "report", "target", "token"), [*((*case, "secret") for case in CASES), ([], REPORT, None, "")]
)
def test_gitlab(project, workflows, monkeypatch, comments, report, target, token):
    sent = []

    class GitLab(BaseHTTPRequestHandler):
        def do_GET(self):
            notes = [{"id": place, "author": {"id": who}, "body": body} for place, (who, body) in enumerate(comments)]
            page = int(parse_qs(self.path).get("page", [1])[0])
            self.answer({"id": "bot"} if self.path == "/user" else notes[page - 1 : page])

        def do_POST(self):
            (body,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["body"]
            sent.append((self.command, self.path, body))
            self.answer({})

        def do_PUT(self):
            self.do_POST()

        def answer(self, value):
            self.send_response(200 if self.headers["PRIVATE-TOKEN"] == "secret" else 401)
            self.end_headers()
            self.wfile.write(json.dumps(value).encode())

    project.write(".whydocs-report/report.md", report)
    with HTTPServer(("127.0.0.1", 0), GitLab) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("CI_API_V4_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CI_OPEN_MERGE_REQUESTS", "a/b!7,c/d!8")
        monkeypatch.setenv("CI_DEFAULT_BRANCH", "main")
        monkeypatch.setenv("WHYDOCS_COMMENT_TOKEN", token)
        project.call("sh", "-ec", *workflows[1]["whydocs"]["after_script"])
        server.shutdown()
    notes = "/projects/a%2Fb/merge_requests/7/notes"
    requests = {"new": ("POST", notes), 1: ("PUT", f"{notes}/1")}
    assert sent == ([] if target is None else [(*requests[target], f"{MARK}\n{report}")])
