"""A status means the same in every language, and wherever it stands."""

import pytest

from scratch import phase
from whydocs.sources.adr.reader import read_record
from whydocs.sources.design.reader import read_design
from whydocs.sources.log.reader import read_session_log
from whydocs.sources.prose import read_proposal

LABELS = {"fr": "Statut", "es": "Estado", "de": "Status", "zh": "状态"}
ENDINGS = {
    "fr": {
        "rejected": "Rejetée, Refusé, Abandonnée, Annulée, Retirée",
        "retired": "Obsolète, Dépréciée, Caduque",
        "superseded": "Remplacée, Remplacé par ADR-9",
    },
    "es": {
        "rejected": "Rechazada, Descartado, Retirada, Cancelada, Anulada",
        "retired": "Obsoleta, Revertida, En desuso",
        "superseded": "Reemplazada, Sustituida por ADR-9",
    },
    "de": {
        "rejected": "Abgelehnt, Verworfen, Zurückgezogen, Aufgegeben, Storniert",
        "retired": "Veraltet, Überholt, Aufgehoben",
        "superseded": "Abgelöst, Ersetzt durch ADR-9",
    },
    "zh": {
        "rejected": "已拒绝, 已否决, 已撤回, 已取消, 已放弃",
        "retired": "已废弃, 已弃用, 已过时",
        "superseded": "已取代, 已被 ADR-9 取代",
    },
}
CASES = [
    (LABELS[code], word, standing)
    for code, by_standing in ENDINGS.items()
    for standing, words in by_standing.items()
    for word in words.split(", ")
]
DECISIONS = "## Decisions\n\n### D1: Queue jobs"


def of_only_decision(document):
    (found,) = document.phases[0].decisions
    return found.stated_standing


def of_record(text):
    return of_only_decision(read_record(f"{text}\n\n## Decision\n\nCalm.\n", "docs/adr/0001-queue"))


def of_design(text):
    return of_only_decision(read_design(f"{text}\n\nCalm.\n", "c"))


def of_proposal(head):
    return read_proposal(f"# Queue\n\n{head}\n\n## Why\n\nBursts.\n", "tags").facts.get("standing")


def in_nine_places(label, word):
    log = phase("Plan", "2026-01-05", f"**Queue jobs** — calm. {label}: {word}")
    return {
        "record's line": of_record(f"# Queue jobs\n\n{label}: {word}"),
        "record's section": of_record(f"# Queue jobs\n\n## {label}\n\n{word}"),
        "record's front matter": of_record(f"---\n{label.lower()}: {word}\n---\n# Queue jobs"),
        "record's title": of_record(f"# Queue jobs ({word})"),
        "design's line": of_design(f"{DECISIONS}\n\n**{label}**: {word}"),
        "design's title": of_design(f"{DECISIONS} ({word})"),
        "design's banner": of_design(f"# Design\n\n> **{word}.**\n\n{DECISIONS}"),
        "log": of_only_decision(read_session_log(log, "c")),
        "proposal's banner": of_proposal(f"> **{word}.**"),
    }


@pytest.mark.parametrize(("label", "word", "standing"), CASES)
def test_an_end_in_nine_places(label, word, standing):
    found = in_nine_places(label, word)
    assert found == dict.fromkeys(found, standing)


@pytest.mark.parametrize(
    ("banner", "standing"),
    [
        ("> **Abandoned.**", "rejected"),
        ("> **Deprecated.**", "retired"),
        ("> **Withdrawn** — we will not do this.", "rejected"),
        ("> [!WARNING]\n> This change was rejected.", "rejected"),
        ("> **Cancelled**", "rejected"),
        ("> ⚠️ **Obsolete:** kept for its history.", "retired"),
        ("**SUPERSEDED** by use-disk.", "superseded"),
        ("> This proposal has been abandoned.", "rejected"),
        ("> **Note:** this change is no longer planned.", "rejected"),
        ("_Rejected in review on 2026-02-01._", "rejected"),
        ("> **Status:** Won't do", "rejected"),
        ("> **Replaced by** `use-disk`", "superseded"),
        ("> **Status:** Blorped", "unclear"),
        ("> **Partly superseded.**", "unclear"),
        ("**Status:** Draft", None),
        ("**Status:** Ready for implementation", None),
        ("> Deprecated endpoints get a warning.", None),
        ("Rejected uploads are retried.", None),
        ("**Deprecated:** the old endpoint", None),
        ("Cancelled in March, the old job still runs.", None),
        ("This change is deprecating the v1 API.", None),
        ("> The last proposal was rejected.", None),
        ("Superseded by newer rows, old ones are deleted.", None),
    ],
)
def test_a_banner_on_a_proposal(banner, standing):
    assert of_proposal(banner) == standing


@pytest.mark.parametrize(
    ("head", "standing"),
    [
        ("PAYMENTS TEAM - DRAFT - DO NOT SHARE", "proposed"),
        ("Zahlungen · ENTWURF · 2026", "proposed"),
        ("Payments team | WITHDRAWN | 2026", "unclear"),
        ("Status: Provisional (2026-02-01)", "proposed"),
        ("Status: Accepted\n\nPayments team - DRAFT", "in-force"),
        ("Invoices - DRAFT INVOICES - totals", None),
        ("An invoice is - DRAFT - ACCEPTED - REJECTED", None),
        ("**Provisional** invoices get no number.", None),
    ],
)
def test_a_status_within_a_line_at_the_head(head, standing):
    assert (of_record(f"# Queue jobs\n\n{head}") or None) == standing
