import time

import pytest

from scratch import Scratch, phase


def record(title="1. Use Postgres", status="Accepted"):
    return f"# {title}\n\n## Status\n\n{status}\n\n## Context\n\nWe need one.\n\n## Decision\n\nOne database.\n"


def standings(project):
    return {ref.removesuffix("#adr/D1"): found["standing"] for ref, found in project.decisions().items()}


def findings(project):
    return [f"{found['path']}:{found['line']} {found['code']}" for found in project.export()["diagnostics"]]


@pytest.fixture
def bare(tmp_path):
    """A repository with no openspec/."""
    scratch = Scratch(tmp_path / "bare")
    scratch.write("README.md", "# Shop\n")
    scratch.init_git()
    return scratch


@pytest.mark.parametrize(
    "paths",
    [
        [".decisions/0001-postgres"],
        [".archgate/adrs/ARCH-001-postgres"],
        ["handbook/engineering/decisions/postgres"],
        ["wiki/Entscheidungen/1-postgres"],
        ["0001-postgres"],
        ["product/001-record-product-decisions", "product/002-files"],
        ["storage/DR_001-postgres", "storage/DR_002-files"],
        ["storage/0001-postgres/README"],
        ["choices-we-made/postgres", "choices-we-made/files"],
        ["docs/adr/a/b/c/d/0001-postgres"],
    ],
)
def test_records_are_found_wherever_they_lie(bare, paths):
    for path in paths:
        bare.write(f"{path}.md", record())
    assert set(standings(bare)) == {path.lstrip(".") for path in paths}
    assert findings(bare) == []


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("integration-tests/docs/adr/0001-postgres.md", "integration-tests"),
        ("third_party/lib/docs/adr/0001-postgres.md", "third_party"),
        ("plantillas/adr/0001-postgres.md", "plantillas"),
        ("docs/rfcs/0001-postgres.md", "docs/rfcs"),
        ("other/docs/adr/0001-postgres.md", "other"),
        ("docs/adr/Vorlage.md", None),
        ("docs/adr/NNNN-titre.md", None),
        ("docs/adr/0000-plantilla-de-decisión.md", None),
        ("docs/notes/2026-01-05-meeting.md", None),
        ("ignored/adr/0001-postgres.md", None),
    ],
)
def test_what_only_looks_like_a_record_is_kept_out(repository, path, named):
    repository.write(".gitignore", "ignored/\n")
    repository.write("other/openspec/specs/a/spec.md", "# a\n")
    repository.write(path, record())
    assert standings(repository) == {}
    assert findings(repository) == ([f"{named}:1 other-records"] if named else [])


def test_a_first_record_needs_no_context(bare):
    bare.write("storage/0001-postgres.md", "# 1. Use Postgres\n\nStatus: Accepted\n\n## Decision\n\nOne database.\n")
    assert standings(bare) == {"storage/0001-postgres": "in-force"}


@pytest.mark.parametrize("heading", ["Decision <!-- required -->", "Advice - Decision Outcome", "결정 (Decision)"])
def test_a_heading_may_carry_a_remark(bare, heading):
    bare.write("0001-postgres.md", record(status="drafted").replace("Decision", heading))
    assert standings(bare) == {"0001-postgres": "proposed"}
    assert bare.decisions()["0001-postgres#adr/D1"]["rationale"] == "One database."


@pytest.mark.parametrize("folder", ["doc", "docs/adr"])
def test_a_record_may_be_a_folder_without_a_number(bare, folder):
    bare.write("README.md", "# Our decision records\n")
    bare.write(f"{folder}/README.md", record("How to write one"))
    for name in ("index", "README"):
        bare.write(f"{folder}/storage/{name}.md", record("Use Postgres"))
    assert list(standings(bare)) == [f"{folder}/storage/index"]


def test_a_series_that_may_be_records_is_named(repository):
    for number in (1, 2):
        repository.write(f"notes/000{number}-store.md", record().replace("Decision", "What we do"))
    assert findings(repository) == ["notes:1 other-records"]


def test_a_name_and_a_title_together_need_no_sections(bare):
    bare.write("docs/uses/adr101-meters/README.md", "---\ntitle: ADR 101 – Read meters\n---\n\nEvery hour.\n")
    assert standings(bare) == {"docs/uses/adr101-meters/README": "in-force"}


def test_a_title_may_say_that_a_file_is_a_record(bare):
    for number in (1, 2):
        title = f"Shop Architecture Decision Record #{number}: Store {number}"
        bare.write(f"000{number}-store.md", f"# {title}\n\n# Context\n\nWe need one.\n")
    assert {found["title"] for found in bare.decisions().values()} == {"Store 1", "Store 2"}


@pytest.mark.parametrize(("title", "found"), [("Decision records of the shop", {"now/scopes"}), ("Shop", set())])
def test_a_readme_may_say_that_the_repository_holds_records(bare, title, found):
    bare.write("README.md", f"# {title}\n")
    bare.write("now/scopes.md", "# Scopes\n\n## Context\n\nMany.\n\n## Decision\n\nVerbs first.\n")
    bare.write("docs/adr/0001-postgres.md", record())
    assert set(standings(bare)) - {"docs/adr/0001-postgres"} == found


def test_a_page_among_records_is_read_or_named(bare):
    bare.write("storage/a.md", record("Use Postgres"))
    bare.write("storage/b.md", record("Use files"))
    bare.write("storage/c.md", "# Queues\n\nOne is enough.\n")
    bare.write("storage/d.md", record("{제목}"))
    assert findings(bare) == ["storage/c.md:1 unread-record", "storage/d.md:1 unread-record"]


@pytest.mark.parametrize(
    ("status", "standing"),
    [
        ("This decision is currently in effect.", "in-force"),
        ("This ADR has been withdrawn.", "rejected"),
        ("This ADR replaced the old queue.", "unclear"),
        ("This decision is not in effect.", "unclear"),
        ("In trial", "proposed"),
        ("[![Generic badge](https://example.org/badge/ADR/approved/green/)](README.md)", "in-force"),
        ("Vedtatt", "in-force"),
        ("Accepte", "in-force"),
        ("Remplace le cache", "unclear"),
        ("Delvis erstatta av ADR-9", "amended"),
    ],
)
def test_a_status_as_a_sentence_a_badge_or_in_norwegian(project, status, standing):
    project.write("docs/adr/0001-postgres.md", record(status=status))
    assert standings(project) == {"docs/adr/0001-postgres": standing}


def test_a_version_supersedes_the_design_of_an_earlier_record(project):
    project.write("docs/adr/0001-postgres.md", record())
    project.write(
        "docs/adr/0002-files.md", record("2. Files") + "\nThis version supersedes the design presented in ADR 1.\n"
    )
    assert standings(project)["docs/adr/0001-postgres"] == "superseded"


def test_a_copy_of_a_folder_is_named_and_not_read(bare):
    for folder in ("docs/adr", "i18n/de/docs/adr"):
        bare.write(f"{folder}/0001-postgres.md", record())
        bare.write(f"{folder}/0002-modelo.md", record("2. Modelo"))
    assert set(standings(bare)) == {"docs/adr/0001-postgres", "docs/adr/0002-modelo"}
    assert findings(bare) == ["i18n/de/docs/adr:1 unread-record"]


def test_an_older_version_of_records_that_are_folders_is_a_copy(bare):
    for folder in ("docs/network", "versioned_docs/v1/network"):
        for name in ("adr001-postgres", "adr002-files"):
            bare.write(f"{folder}/{name}/README.md", record())
    assert len(standings(bare)) == 2
    assert findings(bare) == ["versioned_docs/v1/network:1 unread-record"]


def test_every_unread_document_is_named(bare):
    bare.write("docs/adr/0001-postgres.md", record())
    bare.write("docs/adr/new.md", record("NNNN - Titel"))
    unread = ["0002-files.docx", "0003-queue", "0004-empty.md", "_0005-draft.md", "notes.md"]
    for name in (*unread, "README.md", "template.md", "0001-diagram.pdf", "flow.png", ".gitkeep"):
        bare.write(f"docs/adr/{name}", "" if "empty" in name else "Words.\n")
    assert findings(bare) == [f"docs/adr/{name}:1 unread-record" for name in sorted([*unread, "new.md"])]


def test_a_reference_keeps_its_meaning_when_more_records_are_found(repository):
    repository.write("decisions/0001-postgres.md", record())
    repository.write("decisions/a/0002-files.md", record("2. Files", "Accepted. Amends ADR-1"))
    repository.write("openspec/changes/a/adrs/0003-queue.md", record("3. Queue"))
    repository.log("b", phase("Plan", "2026-01-05", "**Disk** `supersedes: ADR-2` — far"))
    before = repository.decisions()
    repository.write(".decisions/0001-postgres.md", record())
    repository.write("decisions/a/0001-other.mdx", record("1. Other"))
    repository.write("web/docs/adr/0003-queue.md", record("3. Queue"))
    repository.write("DECISIONS.md", "# Decisions\n\n## ADR-2: Tabs\n\nStatus: Accepted\n")
    after = repository.decisions()
    assert len(after) == len(before) + 4
    assert {ref: after[ref] for ref in before} == before
    assert before["decisions/a/0002-files#adr/D1"]["standing"] == "superseded"


def test_a_warm_command_sees_a_record_in_a_new_folder(repository):
    repository.log("a", phase("Plan", "2026-01-05", "**Disk** — far"))
    (repository.root / "handbook/platform/decisions").mkdir(parents=True)
    time.sleep(0.1)  # files that were only just saved are checked again anyway
    for _ in range(2):
        assert "Postgres" not in repository.run("search", "postgres").stdout
    repository.write("handbook/platform/decisions/0001-postgres.md", record())
    assert "Use Postgres" in repository.run("search", "postgres").stdout


def test_diff_compares_records_in_any_place(bare):
    bare.write("storage/0001-postgres.md", record())
    bare.write("DECISIONS.md", "# Decisions\n\n## D-1: Tabs\n\nWide.\n")
    bare.commit("Start")
    bare.write("storage/0002-files.md", record("2. Use files"))
    bare.write("DECISIONS.md", "# Decisions\n\n## D-2: Dark mode\n\nCalm.\n\n## D-1: Tabs\n\nWide.\n")
    sections = bare.run("diff", "HEAD").stdout.split("### ")
    report = "".join(section for section in sections if not section.startswith("May reverse"))
    assert [word for word in ("Use files", "Dark mode", "Postgres", "Tabs") if word in report] == [
        "Use files",
        "Dark mode",
    ]


MANY = """# Decisions

## Format

Decision: what we chose.

## ADR-002: Bake in rounds (2026-02-01)

**Status:** Accepted
**Supersedes:** [ADR-001](#adr-001-bake-at-night)

Three a day.

## ADR-001: Bake at night

### Context

Power is cheap.

### Decision

Ovens start at two.

## 2026-03-01

### Sell by weight

It is fair.

## Rejected decisions

### 1. Deliver by drone

Too loud.
"""


def test_one_file_of_many_records(bare):
    bare.write("DECISIONS.md", MANY)
    assert standings(bare) == {
        "DECISIONS/adr-1": "superseded",
        "DECISIONS/adr-2": "in-force",
        "DECISIONS/sell-by-weight": "in-force",
        "DECISIONS/deliver-by-drone": "rejected",
    }
    rounds = bare.decisions()["DECISIONS/adr-2#adr/D1"]
    assert [rounds[key] for key in ("title", "date", "rationale", "line")] == [
        "Bake in rounds",
        "2026-02-01",
        "Three a day.",
        7,
    ]
    assert findings(bare) == []
    assert "Ovens start at two" in bare.run("show", "ADR-1").stdout
    bare.run("site", "--strict")
    page = bare.read("_site/sessions/DECISIONS/adr-1/index.html")
    assert "Power is cheap" in page and "It is fair" not in page


def test_a_new_record_above_moves_no_reference(bare):
    bare.write("DECISIONS.md", MANY)
    before = {ref: found["title"] for ref, found in bare.decisions().items()}
    newer = MANY.replace("## ADR-002", "## 2026-04-01: Close on Sunday\n\nRest.\n\n## ADR-002")
    bare.write("DECISIONS.md", newer.replace("### 1. Deliver", "### 1. Sell online\n\nNo.\n\n### 2. Deliver"))
    after = {ref: found["title"] for ref, found in bare.decisions().items()}
    assert len(after) == 6 and before.items() < after.items()


def test_a_heading_that_is_passed_over_is_named(bare):
    bare.write("DECISIONS.md", "# Decisions\n\n## D-1: Tabs\n\nWide.\n\n## S3 for files\n\nCheap.\n")
    assert findings(bare) == ["DECISIONS.md:7 unread-record"]


def test_plain_headings_are_records_where_most_are_plain(bare):
    topics = "".join(
        f"## {topic}\n\n- It is simple.\n\n" for topic in ("No backend", "Tabs", "Dark mode", "Why write?")
    )
    bare.write("DECISIONS.md", f"# Decisions\n\n## Overview\n\nOurs.\n\n## 2026-01-05: Use files\n\nCheap.\n\n{topics}")
    assert {key.removeprefix("DECISIONS/") for key in standings(bare)} == {
        "use-files",
        "no-backend",
        "tabs",
        "dark-mode",
    }
    assert bare.decisions()["DECISIONS/tabs#adr/D1"]["rationale"] == "- It is simple."


@pytest.mark.parametrize(
    "text",
    [
        "## 2026-01-05\n\n1. **Use files** — cheap.\n2. **Dark mode** (superseded) — calm.\n",
        "## 2026-01-05 — Kick-off\n\n1. **Use files** — cheap.\n2. ~~**Dark mode**~~ (superseded) — calm.\n",
        "- 2026-01-05: Use files — cheap.\n- 2026-01-05: Dark mode — calm.\n  - Status: superseded\n",
        "| Date | Decision | Why | Status |\n|-|-|-|-|\n| 2026-01-05 | Use files | cheap. | Accepted |\n"
        "| 2026-01-05 | Dark mode | calm. | Superseded |\n",
    ],
)
def test_records_in_a_list_or_a_table(bare, text):
    bare.write("DECISIONS.md", f"# Decisions\n\n{text}")
    assert standings(bare) == {"DECISIONS/use-files": "in-force", "DECISIONS/dark-mode": "superseded"}
    files = bare.decisions()["DECISIONS/use-files#adr/D1"]
    assert files["date"] == "2026-01-05" and "cheap." in files["rationale"]


def test_a_topic_groups_statements_but_a_record_keeps_its_reasons(bare):
    storage = "## Storage\n\n- Files hold the orders — cheap.\n- Prices stay in memory — fast.\n"
    tabs = "## Tabs\n\n- **Cost** — none.\n- **Risk** — low.\n"
    redis = "## Use Redis\n\n- It is very fast — we measured.\n- We run it already — since May.\n"
    bare.write("DECISIONS.md", f"# Decisions\n\n{storage}\n{tabs}\n{redis}")
    titles = {found["title"] for found in bare.decisions().values()}
    assert titles == {"Files hold the orders", "Prices stay in memory", "Tabs", "Use Redis"}


def test_a_list_of_links_to_records_holds_none(bare):
    bare.write("docs/adr/0001-postgres.md", record())
    bare.write("DECISIONS.md", "# Decisions\n\n1. [Use Postgres](docs/adr/0001-postgres.md)\n2. [Files](files.md)\n")
    assert list(standings(bare)) == ["docs/adr/0001-postgres"]


def test_prose_may_name_a_record_by_its_own_id(bare):
    bare.write("docs/adr/OPS-001-postgres.md", record("OPS-001: Use Postgres"))
    bare.commit("Record it")
    bare.write("src/store.py", "connect()\n")
    bare.commit("Connect, as OPS-001 says")
    assert "Use Postgres" in bare.run("why", "src/store.py").stdout


MDX = """---
title: "ADR-1: Use Postgres"
---
import { Note } from '@site/note'

{/* Status: accepted */}
STATUS

## Decision

<Note
  kind="tip">
    Keep `<Table />` as it is.
</Note>
"""


@pytest.mark.parametrize("status", ["<Note>\n    **Status**: Deprecated\n</Note>", '<Status value="deprecated" />'])
def test_mdx(bare, status):
    bare.write("docs/adr/0001-postgres.mdx", MDX.replace("STATUS", status))
    (found,) = bare.decisions().values()
    assert (found["title"], found["standing"]) == ("Use Postgres", "retired")
    assert found["rationale"] == "Keep `<Table />` as it is."


RST = """Use Postgres
############

:Status: Superseded by `the next <0002-files.md>`_
:Date: 2026-01-05

Decision
********

One *database*.

.. include:: FILE

.. raw:: html
   :file: FILE

``architectural: cachign``
"""
ASCIIDOC = """= Use Postgres
:revdate: 2026-01-05

Status:: Superseded by xref:0002-files.adoc[the next]

== Decision

One _database_.

include::FILE[]







`architectural: cachign`
"""


@pytest.mark.parametrize(("ending", "text"), [("rst", RST), ("adoc", ASCIIDOC)], ids=["rst", "adoc"])
def test_other_markup_is_read_in_a_sandbox(project, ending, text):
    private = project.write("private.txt", "quokka\n")
    path = f"docs/adr/0001-postgres.{ending}"
    project.write(path, text.replace("FILE", str(private)))
    project.write("docs/adr/0002-files.md", record("2. Use files"))
    found = project.decisions()["docs/adr/0001-postgres#adr/D1"]
    assert (found["title"], found["date"]) == ("Use Postgres", "2026-01-05")
    assert found["superseded_by"] == ["docs/adr/0002-files#adr/D1"]
    assert found["rationale"].startswith("One *database*.") and "quokka" not in found["rationale"]
    assert findings(project) == [f"{path}:{text.count(chr(10))} unknown-capability"]


def test_without_the_extra_strict_mode_fails(bare, monkeypatch):
    monkeypatch.setattr("whydocs.sources.adr.source.find_pandoc", lambda: None)
    bare.write("docs/adr/0001-postgres.rst", RST)
    assert "0001-postgres.rst:1: warning missing-extra" in bare.run("lint", "--strict", code=1).stdout


def test_ci_installs_the_extra_where_records_need_it(bare):
    bare.write("docs/adr/0001-postgres.rst", RST)
    bare.run("init", "--github", "--pre-commit", "--source", "https://example.com/whydocs.git")
    assert "whydocs[formats] @ git+https://example.com/whydocs.git" in bare.read(".github/workflows/whydocs.yml")
    assert "additional_dependencies: [pypandoc-binary]" in bare.read(".pre-commit-config.yaml")


def test_an_example_is_no_record(bare):
    for name in ("0000Example", "adr-sample", "0001-example", "adr-sample-rate"):
        bare.write(f"docs/adr/{name}.md", record(title=f"Keep {name}"))
    assert set(standings(bare)) == {"docs/adr/0001-example", "docs/adr/adr-sample-rate"}


def test_numbered_questions_are_no_record(bare):
    bare.write(
        "DECISIONS.md",
        "# Decisions\n\n## 1. Use Postgres\n\nWe know it.\n\n## 2. Questions are kept for a year\n\nThe law.\n\n"
        "## 3. Questions for the client\n\n- Which currency?\n- Who approves?\n",
    )
    assert set(standings(bare)) == {"DECISIONS/use-postgres", "DECISIONS/questions-are-kept-for-a-year"}


def test_an_announced_page_with_a_decision_is_read_or_named(bare):
    bare.write("README.md", "# Architecture decision records\n")
    bare.write("doc/caching/index.md", record("Caching"))
    bare.write("doc/instances/index.md", "# Instances\n\n## Decision\n\nOne each.\n\n## Rationale\n\nIt is so.\n")
    bare.write("notes/queue.md", "# Queue\n\n## Decision\n\nOne queue.\n")
    assert set(standings(bare)) == {"doc/caching/index", "doc/instances/index"}
    assert findings(bare) == ["notes/queue.md:1 unread-record"]
