import pytest

from whydocs.languages import codes, lists_of
from whydocs.text.dates import is_ambiguous, month_name, read_date
from whydocs.text.rarity import rarity
from whydocs.text.sentences import clauses, first_sentence, sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One. Two? three!", ["One.", "Two?", "three!"]),
        ("Use a store, e.g. Redis vs. Valkey. Done", ["Use a store, e.g. Redis vs. Valkey.", "Done"]),
        ("See setup.py in v1.2 and wait... Then go.", ["See setup.py in v1.2 and wait... Then go."]),
        ("A wrapped\nline\n\nNext\n- one\n1. two\n| row |", ["A wrapped line", "Next", "- one", "1. two", "| row |"]),
        ("使用缓存。速度更快", ["使用缓存。", "速度更快"]),
        (" \n", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_clauses_and_the_first_sentence():
    assert clauses("One; two. Three") == ["One", "two.", "Three"]
    assert first_sentence("Files, i.e. JSON. Not SQL.") == "Files, i.e. JSON"


@pytest.mark.parametrize(
    "text",
    [
        "2026/3/15",
        "15th of March, 2026",
        "Mar. 15, 2026",
        "2026 Mar 15",
        "15-Mar-2026",
        "15. März 2026",
        "15 de marzo de 2026",
        "15 марта 2026",
        "2026年3月15日",
        "15.03.2026",
        "3/15/2026",
        "Sprint 4, 2026 ended on March 15, 2026",
    ],
)
def test_forms_of_one_date(text):
    assert read_date(text) == "2026-03-15"


@pytest.mark.parametrize("text", ["Marketing 5, 2026", "5 jui 2026", "30 February 2026", "03/04/2026"])
def test_what_is_no_certain_date(text):
    assert read_date(text) is None
    assert is_ambiguous(text) == ("/" in text)


@pytest.mark.parametrize("code", codes())
def test_no_months_name_means_another_month_in_another_language(code):
    months = lists_of(code, "text").get("months", [])
    assert len(months) % 12 == 0
    for place, name in enumerate(months):
        assert read_date(f"5 {name} 2026") == f"2026-{place % 12 + 1:02}-05"


def test_a_month_is_named_in_english():
    assert month_name("2026-05-01") == "May 2026"


def test_a_word_that_every_text_has_still_counts():
    assert rarity(0, 3) == rarity(1, 3) > rarity(3, 3) > 0
