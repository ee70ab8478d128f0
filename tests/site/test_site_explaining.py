"""What the home page and a capability's page explain."""

import pytest
from built import faults, in_order, page

from scratch import phase
from verifying import REF, add_cache, answer, place, verdict

CHANGE = "openspec/changes/archive/2026-01-09-add-cache"
REQUIREMENT = "### Requirement: Cache expiry\nA price SHALL expire after an hour.\n\n#### Scenario: Old\n- it is gone\n"
PROPOSAL = """## Why

Lookups are slow.

## What Changes

- Keep each price for an hour

### New Capabilities

- `caching`: Keeps prices near the shop
"""
DESIGN = """## Decisions

### D1: Cache expiry after one hour

**Decision**: Let a price expire
**Rationale**: Suppliers change them hourly
**Alternatives**: Keep them for ever
"""


@pytest.fixture
def shop(project):
    purpose = "## Purpose\nTBD - created by archiving change add-cache.\n"
    project.write("openspec/specs/caching/spec.md", f"# caching\n\n{purpose}\n## Requirements\n{REQUIREMENT}")
    project.write(f"{CHANGE}/specs/caching/spec.md", f"## ADDED Requirements\n{REQUIREMENT}")
    project.write(f"{CHANGE}/proposal.md", PROPOSAL)
    project.write(f"{CHANGE}/design.md", DESIGN)
    return project


def test_the_pages_explain_a_project_that_has_no_tags(shop):
    shop.write("README.md", "# Shop\n\nShop sells bicycles to people who live far from any town.\n")
    shop.run("site", "--strict")
    reason = "Let a price expire. Suppliers change them hourly. Recorded"
    home, capability = page(shop).text, page(shop, "decisions/caching").text
    assert in_order(home, "sells bicycles", "near the shop", reason, "Keep each price", "Needs attention", "In numbers")
    history = "Written by add-cache Related decisions: Cache expiry after one hour"
    assert in_order(capability, "near the shop", reason, "SHALL expire", "it is gone", history, "What holds")
    assert "SHALL expire" in shop.read("_site/llms/caching.md") and "sells bicycles" in shop.read("_site/llms.txt")
    assert "TBD" not in home + capability + shop.read("_site/llms.txt")
    assert 'href="../../report/">Report as wrong' in page(shop, "sessions/add-cache").source
    assert faults(shop.root / "_site") == []


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                "README.md": '<h1>Shop</h1>\n<a href="x"><img src="b"></a>\n\n[The whole long story of it](b)\n\n'
                "<p>A shop for <b>bicycles</b> &amp; their parts</p>\n\nFollow [us](c) to hear what is new.\n"
            },
            "A shop for bicycles & their parts.",
        ),
        (
            {
                "README.md": "# Shop\n\n## Setup\n\nRun it, and then wait for a while.\n",
                "package.json": '{\n  "description": "Sells bicycles"\n}',
            },
            "Sells bicycles.",
        ),
        ({"README.md": "A shop that sells bicycles.\n", "whydocs.toml": 'site-description = "Ours <b>"'}, "Ours <b>"),
        ({"README.md": "A shop that sells bicycles.\n", ".gitignore": "README.md\n"}, "Its main parts"),
    ],
)
def test_what_the_system_is(shop, files, expected):
    shop.init_git()
    for path, text in files.items():
        shop.write(path, text)
    shop.run("site")
    assert f"is the way it is {expected} " in page(shop).text


def test_a_report_opens_an_issue_on_the_host(shop):
    shop.write("whydocs.toml", 'repo-url = "https://github.com/acme/shop"\n')
    shop.run("site")
    assert (
        "/shop/issues/new?title=Wrong%20decision%3A%20add-cache%23design/D1" in page(shop, "sessions/add-cache").source
    )


def test_init_gives_a_project_with_no_tags_its_pages(shop):
    shop.log("archive/2026-01-09-add-cache", phase("Plan", "2026-01-08", "**Warm it at dawn** — mornings are busy"))
    shop.write("whydocs.toml", '[aliases]\ncache = "caching"\n')
    shop.run("init")
    settings = shop.read("whydocs.toml")
    shop.run("init")
    assert shop.read("whydocs.toml") == settings
    shop.run("mark", "add-cache#design/D1", "--capability", "caching")
    shop.run("decisions", "--strict")
    written = shop.read("docs/decisions/caching.md")
    assert "Warm it at dawn" in written and "Cache expiry after one hour" in written and "Marked" not in written


def test_a_detail_that_differs_is_not_hidden_behind_verified(repository):
    add_cache(repository)
    repository.write("openspec/specs/caching/spec.md", "## Requirements\n\n### Requirement: Limit\nIt SHALL evict.\n")
    repository.run("site")
    assert "may be out of date" not in page(repository, "decisions/caching").text
    answer(repository, verdict(REF, "detail", place(repository), why="Entries are never dropped."))
    repository.run("site")
    text = page(repository, "decisions/caching").text
    assert in_order(text, "Where the code differs", "Entries are never dropped.", "src/cache.py:4-6", "What holds")
    assert in_order(text, "These may be out of date.", "It SHALL evict.")
    assert "A detail differs in 1 decision." in page(repository).text
    assert "Key decisions" not in text + page(repository).text
