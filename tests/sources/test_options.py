"""Options read alike in a log, a design and an ADR."""

import pytest

from whydocs import Alternative
from whydocs.sources.adr.reader import read_record
from whydocs.sources.design.reader import read_design
from whydocs.sources.log.reader import read_session_log


def in_design(text):
    return list(read_design(f"## Decisions\n### D1: Use SQLite\n{text}\n", "c").phases[0].decisions[0].alternatives)


def in_record(text):
    return read_record(f"# 1. Use SQLite\n## Decision\nSo.\n{text}\n", "docs/adr/0001-x").phases[0].alternatives


@pytest.mark.parametrize(
    "item",
    [
        "Redis: rejected because it needs a server",
        "Redis was rejected because it needs a server",
        "**Redis** — it needs a server",
        "Redis: it needs a server",
    ],
)
def test_an_alternative_is_the_same_in_every_source(item):
    log = read_session_log(f"## Phase: Plan (2026-01-05)\n### Alternatives\n- {item}\n", "c")
    found = [
        log.phases[0].alternatives,
        in_design(f"#### Alternatives\n- {item}"),
        in_record(f"## Alternatives\n- {item}"),
    ]
    assert found == [[Alternative("Redis", "it needs a server")]] * 3


@pytest.mark.parametrize("row", ["| SQLite | ✓ | small |", "| SQLite | | ✅ chosen: small |"])
def test_the_chosen_row_is_no_alternative(row):
    table = f"| Alternative | Chosen? | Why |\n|-|-|-|\n{row}\n| Redis | | ✓ fast, but a server |"
    for found in (in_design(table), in_record(f"## Considered Options\n{table}")):
        assert [each.alternative for each in found] == ["Redis"]


def test_a_rejected_option_is_not_taken_for_the_chosen_one():
    options = "## Considered Options\n- SQLite files were rejected because they lock\n- Redis was rejected as large"
    assert [each.alternative for each in in_record(options)] == ["SQLite files", "Redis"]
