"""Reading one ADR, in the layouts and wordings that teams use."""

import pytest

from whydocs.markdown.parser import without_front_matter
from whydocs.sources.adr.reader import read_record

BODY = "\n\n## Context\n\nReads are slow.\n\n## Decision\n\nKeep a cache.\n\n## Consequences\n\nStale reads.\n"


def read(text, name="0007-cache"):
    return read_record(text, f"docs/adr/{name}")


def decision(text, name="0007-cache"):
    (found,) = read(text, name).phases[0].decisions
    return found


def links(text):
    """Such as {"supersedes 3", "amends by 9"}."""
    stated = decision(text).stated_links
    return {f"{link.kind}{' by' * link.is_from_old} {link.id.number if link.id else link.name}" for link in stated}


@pytest.mark.parametrize(
    "head",
    [
        "# 7. Use a cache\n\nDate: 2025-05-01\n\n## Status\n\nProposed",
        "# Use a cache\n\n* Status: proposed\n* Deciders: ops\n* Date: 2025-05-01 <!-- optional -->",
        '---\n# a comment\nstatus: "proposed"\ndate: 2025-05-01\n---\n# Use a cache',
        "---\ntitle: 'ADR-7: Use a cache'\nStatus: Proposed\ndate: '2025-05-01'\n---",
        "# ADR-007: Use a cache\n\n**Status**: Proposed\n**Date**: 1 May 2025",
        "# ADR 0007 — Use a cache\n\n**Date:** 2025‑05‑01 · **Status:** 🟡 Draft",
        "# 0007 - Use a cache\n\n| | |\n|---|---|\n| **Status** | Pending (for now) |\n| Date | May 1st, 2025 |",
        "# [ADR-7] Use a cache\n\n| Status | Date |\n|---|---|\n| on hold | 2025/05/01 |",
        "# Use a cache\n\n| Status | Proposed |\n|---|---|\n| Date | 01.05.2025 |",
        "Use a cache\n===========\n\n## 📅 Date\n\n2025-05-01\n\n## ✅ Status <!-- optional -->\n\n**PROPOSAL**",
        "# Architecture Decision Record\n\n## Title\n\nUse a cache\n\n## Status: Proposed (2025-05-01)",
        "# Use a cache\n\n## Author: ops\n\nDate: 2025-05-01\n\n## Status: Proposed",
        "# Use a cache\n\n## Metadata\n\n- Status: in review\n- Created: 2025-05-01",
        "# Use a cache\n\n> **Status:** Proposed<br>**Date:** 2025-05-01",
        "# Use a cache\n\n### Status\n\n- 2025-05-01: Proposed",
        "# Use a cache\n\n**Status** Proposed\n\n**Date** 2025-05-01",
        "# Use a cache\n\n**Status**\n\nProposed\n\nDate: 2025-05-01",
        "# [ADR] Use a cache\n\n## Changelog\n\n* 2025 June 3: Shorter\n* 2025 May 1: Draft\n\n## Status\n\nDRAFT",
        "#Use a cache\n\n##Status\nProposed\n##\xa0Date\n2025-05-01",
        "#\xa07. Use a cache\n\nStatus:\xa0Proposed\nDate: 2025-05-01",
        "# Use a cache\n\n## 状态\n\n提议 (Proposed) - 2025-05-01",
    ],
)
def test_every_layout_gives_the_same_record(head):
    document = read(head + BODY)
    (record,) = document.phases
    (found,) = record.decisions
    assert (found.title, found.stated_standing, record.date) == ("Use a cache", "proposed", "2025-05-01")
    assert (found.rationale, record.summary, document.facts["number"]) == ("Keep a cache.", "Reads are slow.", "7")
    assert document.diagnostics == []


@pytest.mark.parametrize(
    ("status", "standing"),
    [
        ("Approved", "in-force"),
        ("ACCEPTED — and not superseded by ADR-9", "in-force"),
        ("Accepted. Will be superseded by ADR-9 once it ships.", "in-force"),
        ("Accepted\n\nSuperseded by: none", "in-force"),
        ("Accepted\n\nSuperseded by [9. Disk](0009-disk.md)", "superseded"),
        ("Accepted (superseded by ADR-9)", "superseded"),
        ("~~Accepted~~ Deprecated", "retired"),
        ("Proposed → Accepted", "in-force"),
        ("Rejected → Accepted", "in-force"),
        ("Accepted\n\n**Implementation status:** abandoned", "in-force"),
        ("Accepted\n\nUpdate 2024-05-01: deprecated", "retired"),
        ("Accepted\n\nSuperseded ADR-3 last year", "in-force"),
        ("Accepted\n\nSuperseded by: TBD", "in-force"),
        ("Superseded by ADR-9 on the basis of cost", "superseded"),
        ("{proposed | rejected | accepted | superseded by ADR-0123}", "unclear"),
        ("Superceded", "superseded"),
        ("Partly superseded", "amended"),
        ("Superseded by ADR-9 for writes; reads stay as they are.", "amended"),
        ("Accepted (amended 2024-03-01)", "amended"),
        ("Accepted; partly superseded by the new gateway", "amended"),
        ("Accepted; superseded by none", "in-force"),
        ("Accepted — it maps v1 → deprecated calls", "in-force"),
        ("Accepted\n\n- Deprecated: the old endpoint", "in-force"),
        ("- 2024-01-31: Accepted\n- 2024-06-01: Deprecated after the outage", "retired"),
        ("Superseded (partially)", "amended"),
        ("Obsolete", "retired"),
        ("Withdrawn", "rejected"),
        ("Not accepted", "rejected"),
        ("- [ ] Proposed\n- [x] Rejected\n- [ ] Superseded", "rejected"),
        ("- 2024-01-02: Proposed\n- 2024-01-31: Accepted\n- 2024-03-01: Updated", "in-force"),
        ("- 2024-06-01: Deprecated\n- 2024-01-31: Accepted", "retired"),
        ("- 2024-01-31: Accepted\n- 2024-03-01: Amended: a longer timeout", "amended"),
        ("Accepted\n\nReplaced the draft that was on the wiki.", "in-force"),
        ("Proposed\n\nDone when the load test passes.", "proposed"),
        ("Accepted\nDeprecated on 2024-05-01", "retired"),
    ],
)
def test_statuses(status, standing):
    assert decision(f"# Cache\n\n## Status\n\n{status}{BODY}").stated_standing == standing


@pytest.mark.parametrize("status", ["Experimental", "proposed | accepted | rejected"])
def test_an_unknown_status_is_a_note_and_no_guess(status):
    document = read(f"# Cache\n\nStatus: {status}{BODY}")
    (found,) = document.phases[0].decisions
    assert (found.stated_status, found.stated_standing) == (status, "unclear")
    assert [(note.code, note.line) for note in document.diagnostics] == [("unknown-status", 3)]


def test_a_status_in_an_example_or_under_an_option_is_not_the_records():
    text = f"# Cache{BODY}\n```\nstatus: rejected\n```\n\n## Options\n\n### Disk\n\n**Status**: Rejected\n"
    assert (decision(text).stated_status, read(text).diagnostics) == ("", [])


@pytest.mark.parametrize(
    ("status", "stated"),
    [
        ("Supercedes [3. Memory](0003-memory.md)", {"supersedes 3"}),
        ("Superseded by\n[ADR\n9](./0009-disk.md)", {"supersedes by 9"}),
        ("[Superseded by ADR-9](0009-disk.md)", {"supersedes by 9"}),
        ("Superseded on 2024-05-01 by ADR-0009", {"supersedes by 9"}),
        ("⌛️ Superseded [0009](0009-disk.md)", {"supersedes by 9"}),
        ("Accepted\n\nSuperseded ADR-3 last year", set()),
        ("Superseded by ADR-9 (the window changed; the other rules remain in force)", {"amends by 9"}),
        ("Superseded — see ADR-9", {"supersedes by 9"}),
        ("Deprecated in favour of [Disk](disk.md)", {"supersedes by disk.md"}),
        ("Accepted. Supersedes ADR-3 (memory, see ADR-2) and ADR-4.", {"supersedes 3", "supersedes 4"}),
        ("Accepted. Supersedes ADRs 3 and 4.", {"supersedes 3", "supersedes 4"}),
        ("Accepted. Implements ADR-2 and amends ADR-3 §5.", {"amends 3"}),
        ("Accepted (amends ADR-3)", {"amends 3"}),
        ("Accepted; the retry rule superseded by ADR-9", {"amends by 9"}),
        ("Partially superseded by [ADR-8](0008-a.md) · [ADR-9](0009-b.md)", {"amends by 8", "amends by 9"}),
        ("Superseded by ADR-9, which also replaces ADR-3", {"supersedes by 9"}),
        ("Accepted\n\nAmends [3](0003-a.md)\nAmended by [9](0009-b.md)", {"amends 3", "amends by 9"}),
        ("Accepted\n\nSupersedes:\n\n- ADR-3\n- ADR-4", {"supersedes 3", "supersedes 4"}),
        ("Accepted. Extends ADR-3. Refined by ADR-9. Supersedes nothing; see ADR-2.", set()),
    ],
)
def test_links_in_a_status(status, stated):
    assert links(f"# Cache\n\n## Status\n\n{status}{BODY}") == stated


@pytest.mark.parametrize(
    ("field", "stated"),
    [
        ("**Supersedes:** ADR 0003 (memory only caches)", {"supersedes 3"}),
        ("**Supersedes**: ADR-003 (flags) for the agent commands.", {"amends 3"}),
        ("- **Supersedes:** ADR-3 §1, the signatures only", {"amends 3"}),
        ("- **Supersedes:** ADR 3's limit; the rest stays", {"amends 3"}),
        ("- **Supersedes:** ADR-3 (the status clause only; the rest stays)", {"amends 3"}),
        ("- **Supersedes:** ADR-3 Phase 2 (routing)", {"amends 3"}),
        ("- **Supersedes (in part):** ADR-3", {"amends 3"}),
        ("Supersedes: ADR-3, partially supersedes ADR-4", {"supersedes 3", "amends 4"}),
        ("- Supersedes: the ADR-3 limit on size", {"amends 3"}),
        ("- Supersedes: ADR-3の上限、ADR-4の期限", {"amends 3", "amends 4"}),
        ("- Retry rule amended by: ADR-9", {"amends by 9"}),
        ("- Supersedes:\n  - ADR-3\n- Related:\n  - ADR-4", {"supersedes 3"}),
        ("Superseded-by: [[ADR-0009]]", {"supersedes by 9"}),
        ("Supersedes: `0003-memory.md`", {"supersedes 3"}),
        ("Supersedes: add-cache#plan/D1", {"supersedes add-cache#plan/D1"}),
        ("Supersedes: api:ADR-3", {"supersedes api:ADR-3"}),
        ("Supersedes: none (extends ADR-3)", set()),
        ("Supersedes: —\nRelated: ADR-3", set()),
        ("Updated by: ops", set()),
        ("Superseded by: not superseded yet", set()),
        ("Updated by: the platform team, 2024-05-01", set()),
    ],
)
def test_links_in_the_head(field, stated):
    assert links(f"# Cache\n\n{field}{BODY}") == stated


@pytest.mark.parametrize(
    ("front_matter", "stated"),
    [
        ("supersedes: [3, 4]\nsuperseded_by: null", {"supersedes 3", "supersedes 4"}),
        ("superseded-by: 20250601-disk", {"supersedes by 20250601-disk"}),
        ("status: superseded by ADR-0009", {"supersedes by 9"}),
        ("status: superseded by [ADR-0009](0009-disk.md)", {"supersedes by 9"}),
        ("title: Cache: a layer\nsupersededBy: 0009-disk", {"supersedes by 9"}),
    ],
)
def test_links_in_front_matter(front_matter, stated):
    assert links(f"---\n{front_matter}\n---\n# Cache{BODY}") == stated


@pytest.mark.parametrize(
    ("sentence", "stated"),
    [
        ("This ADR in part supersedes [0003](0003-memory.md).", {"amends 3"}),
        ("It was slow. This decision therefore reverses ADR 3.", {"supersedes 3"}),
        ("This record partially reverts ADR-3.", {"amends 3"}),
        ("This ADR supersedes the single-user framing of [0003](0003-memory.md).", {"amends 3"}),
        ("This ADR supersedes ADR-3 only for the writable case.", {"amends 3"}),
        ("This decision has been superseded by ADR-9.", {"supersedes by 9"}),
        ("**These ranges have been superseded by [ADR #0009](0009-ranges.md).**", {"amends by 9"}),
        ("Limits are per host. *(Superseded by ADR-9.)*", {"amends by 9"}),
        ("This ADR may be superseded by ADR-9.", set()),
        ("If that fails, this ADR is superseded by ADR-9.", set()),
        ("This ADR does not replace ADR-3, and this ADR supersedes no other.", set()),
        ("ADR-3 is superseded by ADR-4, and ADR-5 amends ADR-4.", set()),
        ("Redis replaces the store of ADR-3.", set()),
        ("```\nSupersedes ADR-3\n```", set()),
        ("Write `Superseded by ADR-9` in the old record.", set()),
    ],
)
def test_links_in_prose(sentence, stated):
    assert links(f"# Cache{BODY}\n{sentence}\n") == stated


@pytest.mark.parametrize(
    ("sections", "rejected"),
    [
        (
            '## Considered Options\n* Redis\n* Memcached\n## Decision Outcome\nChosen option: "Redis", because lists.\n'
            "## Pros and Cons of the Options\n### Memcached\n* Good, because small\n* Bad, because no lists\n",
            [("Memcached", "Bad, because no lists")],
        ),
        (
            "## Options Considered\n### Option A: Redis\nFast.\n### Option B: Disk\nSlow.\n## Decision\nOption A.\n",
            [("Option B: Disk", "Slow.")],
        ),
        ("## Options\n- **Redis (chosen)** — fast\n- **Disk** — slow\n## Decision\nGo.\n", [("Disk", "slow")]),
        ("## Decision\nGo.\n## Alternatives Considered\n- Disk: too slow\n", [("Disk", "too slow")]),
        ("## Decision\nGo.\n## Alternatives\n| Option | Why not |\n|-|-|\n| Disk | slow |\n", [("Disk", "slow")]),
        ("## Options\n- Redis\n- Disk\n## Decision\nWe will use Redis.\n", [("Disk", "")]),
        ("## Options\n- Redis\n- Disk\n## Decision\nWe take the quicker one.\n", []),
    ],
)
def test_the_chosen_option_is_never_called_rejected(sections, rejected):
    options = decision(f"# Cache\n{sections}").alternatives
    assert [(option.alternative, option.reason) for option in options] == rejected


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("3. Cache", "Cache"),
        ("12-factor settings", "12-factor settings"),
        ("3.5 GHz is enough", "3.5 GHz is enough"),
        ("ADRs live in git", "ADRs live in git"),
        ("ADR-007", "Cache"),
        ("Cache `architectural: caching`", "Cache"),
    ],
)
def test_a_title_loses_only_its_number_and_the_file_name_gives_the_number(heading, title):
    document = read(f"# {heading}{BODY}")
    assert (document.title, document.facts["number"]) == (title, "7")


def test_deciders_and_a_date_from_the_name():
    document = read(f"---\ndecision-makers: [ops, 'dev (api, web)']\n---\n# Cache{BODY}", "20250501-cache")
    assert (document.phases[0].decisions[0].details, document.facts["number"]) == (
        {"deciders": ("ops", "dev (api, web)")},
        "",
    )
    assert document.phases[0].date == "2025-05-01"


def test_prose_is_no_tag_or_category():
    found = decision(f"# Cache\n\nTags: a,\nb\nIt was slow, so\n\n## Domain\n\nOrders have lines, and prices.{BODY}")
    assert found.details == {"tags": ("a", "b")}


def test_an_ambiguous_date_is_not_guessed():
    assert read(f"# Cache\n\nDate: 25/03/2016{BODY}").phases[0].date == "2016-03-25"
    document = read(f"# Cache\n\nDate: 02/03/2016{BODY}")
    assert (document.phases[0].date, [note.code for note in document.diagnostics]) == (None, ["undated-phase"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("0000-start", "# {short title of the problem}" + BODY),
        ("0000-start", "# NUMBER. TITLE" + BODY),
        ("how-we-work", "# How we work\n\nWrite one record for each decision.\n"),
        ("2025-roadmap", "# Roadmap\n\nShip it.\n"),
        ("log", f"# Log\n\n## One{BODY}\n## Two{BODY}"),
        ("0008-empty", ""),
    ],
)
def test_what_is_no_record(name, text):
    assert read(text, name).phases == []


def test_a_tag_counts_in_the_head_and_not_in_a_sentence():
    found = decision(f"# Cache\n\n`architectural: caching`, `amends: a#D1`{BODY}\nWrite `architectural: x` there.\n")
    assert (found.tags, found.tag_lines) == ([("architectural", "caching"), ("amends", "a#D1")], (3, 3))


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        (f"# [DEPRECATED] Cache{BODY}", "retired"),
        (f"# ADR-7: [Superseded] Cache\n\nStatus: Accepted{BODY}", "superseded"),
        (f"# [Draft] ADR-7: Cache{BODY}", "proposed"),
        (f"# [Draft] Cache\n\nStatus: Accepted{BODY}", "in-force"),
        (f"# 7. Cache (rejected){BODY}", "rejected"),
        (f"# WITHDRAWN: Cache{BODY}", "rejected"),
        (f"# Cache (partly superseded by ADR-9){BODY}", "amended"),
        (f'+++\ntitle = "Cache"\nstatus = "rejected"\n+++{BODY}', "rejected"),
        (f'+++\ntitle = "Cache"\n[extra]\nstatus = "rejected"\n+++{BODY}', "rejected"),
        (f"+++\ntitle = Cache\nstatus = rejected\n+++{BODY}", "rejected"),
        (f"# Cache{BODY}\n**Status**: Rejected\n", "rejected"),
        (f"# Cache{BODY}\n---\n\n- Date: 2024-01-31\n- Status: Rejected\n", "rejected"),
        (f"# Cache\n\n![status](https://img.shields.io/badge/status-rejected-red){BODY}", "rejected"),
        (f"# Cache ![](https://img.shields.io/badge/Status-On%20hold-grey){BODY}", "proposed"),
        (f"# Cache\n\n## Status\n\n![Rejected](https://badgen.net/badge/ADR/rejected/red){BODY}", "rejected"),
        (f"# Cache\n\n> **Deprecated.** Kept for its history.\n\nStatus: Accepted{BODY}", "retired"),
        (f"# Cache\n\n> [!WARNING]\n> This ADR was withdrawn.{BODY}", "rejected"),
        (f"# Cache\n\n> Deprecated endpoints are cached too.{BODY}", None),
        (f"# Cache\n\n## Status\n\nProposed: 2024-01-01\nAccepted: 2024-02-01{BODY}", "in-force"),
        (f"# Cache\n\n## Status\n\n**Accepted**: 2024-01-01\n**Deprecated**: 2024-02-01{BODY}", "retired"),
        (f"# Cache\n\nStatus: Accepted\nDeprecated: 2024-02-01{BODY}", "retired"),
        (f"# Cache\n\n## Status\n\n| Stage | Status |\n|-|-|\n| Proposed | ✅ |\n| Adopted | |{BODY}", "proposed"),
    ],
)
def test_a_status_in_an_unusual_place(text, standing):
    found = decision(text)
    assert (found.title, found.stated_standing) == ("Cache", standing)


@pytest.mark.parametrize(
    "title", ["Deprecated calls are logged", "Licence (open-source)", "Packets (dropped ones too)", "RFC: Caching"]
)
def test_a_title_about_such_things_has_no_status(title):
    found = decision(f"# {title}{BODY}")
    assert (found.title, found.stated_status) == (title, "")


@pytest.mark.parametrize(
    ("folder", "head", "standing"),
    [
        ("rejected", "", "rejected"),
        ("superseded/2024", "Status: Accepted", "superseded"),
        ("proposed", "Status: Accepted", "in-force"),
        ("rejected", "Status: Deprecated", "retired"),
        ("open-banking", "", None),
    ],
)
def test_a_folder_named_for_a_status(folder, head, standing):
    assert decision(f"# Cache\n\n{head}{BODY}", f"{folder}/0007-cache").stated_standing == standing


@pytest.mark.parametrize(
    "records",
    ["ADR-21 through ADR-24", "ADRs 21–24", "0021 to 0024", "ADR-0021..0024", "[21](0021-a.md) to [24](0024-b.md)"],
)
def test_a_range_of_records(records):
    stated = links(f"# Cache\n\n## Status\n\nAccepted\nSupersedes {records}{BODY}")
    assert stated == {f"supersedes {number}" for number in (21, 22, 23, 24)}


@pytest.mark.parametrize(
    ("sentence", "stated"),
    [
        ("Updates to the schema follow ADR-3.", set()),
        ("Overrides are listed in ADR-3.", set()),
        ("This ADR replaces the old queue, as required by ADR-3.", set()),
        ("Updates ADR-3.", {"amends 3"}),
        ("Updates the retry rule of ADR-3.", {"amends 3"}),
        ("This ADR updates ADR-3 to 5 retries.", {"amends 3"}),
        ("> **Note**\n> This ADR supersedes ADR-3.", {"supersedes 3"}),
    ],
)
def test_a_link_needs_a_verb_with_the_record_as_its_object(sentence, stated):
    assert links(f"# Cache\n\n## Decision\n\n{sentence}\n") == stated


def test_a_banner_above_the_title():
    assert links(f"> **Outdated — partly superseded by ADR-9.**\n\n# Cache{BODY}") == {"amends by 9"}


def test_a_projects_own_prefix_is_no_part_of_the_title():
    document = read(f"# SHOP_DECISION_12: Cache{BODY}", "SHOP_DECISION_12")
    assert (document.title, document.facts["number"]) == ("Cache", "12")


@pytest.mark.parametrize(
    ("status", "stated"),
    [
        ("Reemplazado por ADR-9", {"supersedes by 9"}),
        ("Ersetzt durch [Platte](0009-disk.md)", {"supersedes by 9"}),
        ("Acceptée. Remplace ADR-3.", {"supersedes 3"}),
        ("已接受\n\n取代 ADR-3", {"supersedes 3"}),
        ("Aceptado. No reemplaza a ADR-3.", set()),
    ],
)
def test_links_in_other_languages(status, stated):
    assert links(f"# Cache\n\n## Status\n\n{status}{BODY}") == stated


@pytest.mark.parametrize(
    ("status", "stated"),
    [
        ("Reemplazado parcialmente por el ADR-9", {"amends by 9"}),
        ("Remplacé par l'ADR 9", {"supersedes by 9"}),
        ("Заменён ADR-9", {"supersedes by 9"}),
        ("已被 ADR-9 取代", {"supersedes by 9"}),
        ("採用（ADR-9 により一部置き換え）", {"amends by 9"}),
        ("已被 ADR-9 部分取代", {"amends by 9"}),
        ("置き換え済み（[ADR-9](0009-disk.md) により置き換え）", {"supersedes by 9"}),
        ("대체됨(→ 009)", {"supersedes by 9"}),
        ("Supersedes ADR-3, the keys of ADR-4, and the limit in ADR-5", {"supersedes 3", "amends 4", "amends 5"}),
        ("Amends ADR-3, whose keys it shortens, and ADR-4", {"amends 3", "amends 4"}),
        ("Amends the spec (its keys), ADR-3", {"amends 3"}),
        ("Supersedes the no-cache rule of ADR-3", {"amends 3"}),
        ("Supersedes ADR-3, and ADR-4 still holds", {"supersedes 3"}),
        ("Supersedes ADR-3, and the rest is in ADR-4", {"supersedes 3"}),
        ("Replaces the old pipeline, building on ADR-1", set()),
        ("Supersedes RFC 0003", set()),
        ("Accepted (amends the keys), ADR-4 has the rest", set()),
        ("Amended by ADR-8 (a disk replaces memory) and ADR-9", {"amends by 8", "amends by 9"}),
        ("Accepted. Superseded the key rule in ADR-3.", {"amends 3"}),
        ("Accepted, superseding ADR-3", {"supersedes 3"}),
        ("Accepted\n\n## Notes\n\nReplacing ADR-3 takes a year.", set()),
        ("Supersedes ADR-3 on how keys are made", {"amends 3"}),
        ("Superseded by D0009", {"supersedes by 9"}),
        ("Supersedes ADR-3 in the payments repository", set()),
    ],
)
def test_which_records_a_verb_means(status, stated):
    assert links(f"# Cache\n\n## Status\n\n{status}{BODY}") == stated


@pytest.mark.parametrize(
    ("status", "standing"),
    [
        ("Accepted, then reverted in March", "retired"),
        ("Accepted, later deprecated", "retired"),
        ("Accepted (no longer in effect)", "retired"),
        ("Accepted, but deprecated calls stay", "in-force"),
        ("Final review", "proposed"),
        ("Active discussion", "proposed"),
    ],
)
def test_what_follows_a_word_of_approval(status, standing):
    assert decision(f"# Cache\n\nStatus: {status}{BODY}").stated_standing == standing


@pytest.mark.parametrize("date", ["1 de mayo de 2025", "1. Mai 2025", "1 мая 2025 года", "2025年5月1日"])
def test_a_date_in_another_language(date):
    assert read(f"# Cache\n\nDate: {date}{BODY}").phases[0].date == "2025-05-01"


def test_a_first_section_is_not_the_title_that_the_front_matter_has():
    found = decision('+++\ntitle = "ADR-7: Cache"\n+++\n**Status.** Rejected\n\n## Evidence\n\nSlow.\n')
    assert (found.title, found.stated_standing) == ("Cache", "rejected")


def test_toml_front_matter_is_not_shown():
    assert without_front_matter('+++\ntitle = "Cache"\n+++\nText\n') == "\n\n\nText\n"


@pytest.mark.parametrize(
    ("path", "status", "standing"),
    [
        ("doc/archive/client/0007-cache", "Accepted", "unclear"),
        ("docs/adr/archived/0007-cache", "Superseded", "superseded"),
        ("openspec/changes/archive/2026-01-09-cache/adr/0007-cache", "Accepted", "in-force"),
    ],
)
def test_a_record_that_was_put_away_is_not_said_to_hold(path, status, standing):
    document = read_record(f"# 7. Use a cache\n\nStatus: {status}{BODY}", path)
    assert document.phases[0].decisions[0].stated_standing == standing


def test_a_title_of_template_variables_is_no_record():
    assert read("# {{id}}. {{name}}\n\nStatus: {{status}}" + BODY).phases == []
    assert decision("# 7. Escape {{name}} in mails" + BODY).title == "Escape {{name}} in mails"
