"""The decisions behind the changed code: in the report, on the lines, and for `verify --since`."""

import json

import pytest
from markdown_it import MarkdownIt

from scratch import Scratch, phase
from verifying import answer, packets, place, verdict

REF = "limit-fetches#plan/D2"
CODE = "page_size = 50\n\n\nallow_private_hosts = False\n"
REFUSE = "**Refuse private hosts** — `allow_private_hosts` stays off. Nobody needs them."
SETTINGS = "src/settings.py"
TOKEN = "ghp_" + "q7Zt2LmX9vKp4RsW8yBn3HdF6gJc1AeU5oTi"


def record(project, decision=REFUSE, path=SETTINGS):
    project.log("archive/2026-01-09-limit-fetches", phase("Plan", "2026-01-05", "**Read once** — at start", decision))
    project.write(path, CODE)


@pytest.fixture
def fetcher(repository):
    record(repository)
    repository.commit("Limit fetches")
    return repository


@pytest.fixture
def verified(fetcher):
    answer(fetcher, verdict(REF, "holds", place(fetcher, 4, 4, SETTINGS), statement="No private host is fetched."))
    fetcher.commit("Verify")
    return fetcher


def allow(project, value="True", path=SETTINGS):
    project.write(path, CODE.replace("False", value))


def report(project, *options):
    return project.run("diff", "HEAD", "--strict", *options).stdout


def test_a_likeness_opens_the_report_with_its_statement_line_and_grounds(fetcher):
    allow(fetcher)
    fetcher.log("ledger", phase("Plan", "2026-02-01", "**Keep a ledger** — for audits"))
    first = report(fetcher).split("### ")[1]
    assert first.startswith("This may concern a decision (1)")
    assert f"- `{REF}` Refuse private hosts: `allow_private_hosts` stays off.\n" in first
    assert "`src/settings.py:4`: it also speaks of allow" in first
    assert "  - allow_private_hosts = False\n  + allow_private_hosts = True\n" in first


def test_evidence_is_told_apart(verified):
    allow(verified)
    text = report(verified)
    assert "### This changes the lines that carry a decision (1)" in text and "may concern" not in text
    assert f"`{REF}` No private host is fetched." in text
    assert report(verified, "--annotate", "github").startswith("::warning file=src/settings.py,line=4,title=This ch")


def test_a_harmless_edit_is_met_with_silence_also_after_a_risky_one(fetcher):
    allow(fetcher)
    assert REF in report(fetcher)
    allow(fetcher, "False  # on purpose")
    assert report(fetcher) == "## Decisions since `HEAD`\n\nNo decision changed.\n"
    assert report(fetcher, "--annotate", "github") == ""
    assert json.loads(report(fetcher, "--annotate", "gitlab")) == []


def test_the_line_shown_is_the_one_that_shares_the_words(fetcher):
    fetcher.write("src/boot.py", "import sys\nstart(sys.argv)\nsettings.allow_private_hosts = True\nrun()\n")
    (found,) = json.loads(report(fetcher, "--annotate", "gitlab"))
    assert found["location"] == {"path": "src/boot.py", "lines": {"begin": 3}}
    assert found["severity"] == "info" and REF in found["description"]


def test_a_secret_is_neither_shown_nor_kept(fetcher, home):
    allow(fetcher, f'check("{TOKEN}")')
    text = report(fetcher)
    assert REF in text and TOKEN not in text + report(fetcher, "--json")
    assert not any(TOKEN.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_users_text_stays_text(tmp_path):
    top = Scratch(tmp_path / "top")
    inner = Scratch(top.root / "a,b")
    path = "src/<b>%0A`.py"
    record(inner, "**Refuse <img src=x> private hosts** — `allow_private_hosts` stays off, says @team", path)
    top.init_git()
    top.commit("Start")
    allow(inner, 'f("``` <script>")', path)
    html = MarkdownIt("commonmark").render(report(inner))
    assert "&lt;script&gt;" in html
    assert not any(markup in html for markup in ("<script", "<img", "<b>", "@team"))
    (line,) = report(inner, "--annotate", "github").splitlines()
    assert line.startswith("::notice file=a%2Cb/src/<b>%250A`.py,line=4,")


def test_what_the_branch_amends_or_hides_is_not_listed(fetcher):
    allow(fetcher)
    fetcher.write("whydocs.toml", 'exclude = ["limit-fetches"]\n')
    assert "private" not in report(fetcher)
    fetcher.write("whydocs.toml", "")
    fetcher.log("intranet", phase("Plan", "2026-02-01", f"**Reach the intranet** `amends: {REF}` — it has the data"))
    assert "may concern" not in report(fetcher)


def test_verify_judges_a_likeness_but_its_check_passes(verified):
    verified.write("src/boot.py", "settings.allow_private_hosts = True\n")
    assert [packet["refs"] for packet in packets(verified, "--since", "HEAD")] == [[REF]]
    verified.run("verify", "--check", "--since", "HEAD")
    (packet,) = packets(verified, "--since", "HEAD")
    assert "src/boot.py" in packet["text"]
    text = json.dumps([verdict(REF, "holds", place(verified, 4, 4, SETTINGS), why="Only a test does that.")])
    verified.run("verify", "--since", "HEAD", "--answer", packet["id"], stdin=text)
    assert packets(verified, "--since", "HEAD") == []


def test_a_plan_that_comes_into_force_is_asked_what_it_reverses(repository):
    old = "**Delete raw webhook bodies after 14 days** — two weeks of `raw_webhooks` cover any outage"
    new = "**Delete raw webhook bodies after 7 days** — two weeks of `raw_webhooks` fill the disk"
    repository.log("archive/2026-01-09-keep", phase("Plan", "2026-01-05", old, "**Sign receipts** — disputes"))
    repository.log("shorten", phase("Plan", "2026-02-01", new))
    repository.write("openspec/changes/shorten/tasks.md", "- [ ] 1.1 Do it\n")
    repository.commit("Plan")
    repository.write("openspec/changes/shorten/tasks.md", "- [x] 1.1 Do it\n")
    repository.write("src/purge.py", "delete(raw_webhooks, days=7)\n")
    data = json.loads(report(repository, "--json"))
    assert [(each["suspected_by"], each["ref"]) for each in data["may_reverse"]] == [
        ("shorten#plan/D1", "keep#plan/D1")
    ]
    assert "shorten#plan/D1" not in [each["ref"] for each in data["at_risk"]]


def test_a_long_plan_is_folded_and_asks_few_questions(repository):
    things = ["invoices", "receipts", "avatars", "sessions", "exports", "drafts", "traces"]

    def plan(day, days, why):
        rules = [f"**Delete {name} after {days} days** — `{name}_table` {why}" for name in things]
        return phase("Plan", day, *rules)

    repository.log("archive/2026-01-09-keep", plan("2026-01-05", 30, "covers any outage"))
    repository.commit("Keep")
    repository.log("shorten", plan("2026-02-01", 7, "fills the disk"))
    suspects = json.loads(report(repository, "--json"))["may_reverse"]
    text = report(repository)
    assert len(suspects) > 3 >= text.count("  - may reverse")
    assert report(repository, "--full").count("  - may reverse") == len(suspects)
    assert "### Added (7)\n\n<details>" in text


def test_only_the_files_that_differ_are_parsed_for_the_old_side(fetcher, monkeypatch):
    from whydocs.load import load_catalog
    from whydocs.project.settings import open_project
    from whydocs.review.revision import open_past
    from whydocs.sources import cached_reader

    fetcher.log("ledger", phase("Plan", "2026-02-01", "**Keep a ledger** — for audits"))
    fetcher.commit("Ledger")
    fetcher.log("ledger", phase("Plan", "2026-02-01", "**Keep two ledgers** — for audits"))
    project = open_project(fetcher.root)
    load_catalog(project)
    parsed = []
    parse = cached_reader._parse
    monkeypatch.setattr(cached_reader, "_parse", lambda job: parsed.append(job.request.file.path) or parse(job))
    for _ in range(2):
        with open_past(project) as past:
            catalog = past.catalog_at(past.commits("HEAD", merge_base=False))
        assert catalog.decisions["ledger#plan/D1"].title == "Keep a ledger"
    assert parsed == ["openspec/changes/ledger/session-log.md"]
