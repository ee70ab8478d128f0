import tomllib
from importlib.resources import files

import pytest

from whydocs.languages import codes, lists_of, meanings, words


@pytest.mark.parametrize("code", codes())
def test_a_language_has_only_lists_that_english_explains_and_words_in_lower_case(code):
    whole = tomllib.loads(files("whydocs.languages").joinpath(f"{code}.toml").read_text(encoding="utf-8"))
    for table, lists in whole.items():
        assert lists_of(code, table) == lists
        for name, listed in lists.items():
            assert name in lists_of("en", table)
            assert [word for word in listed if not word or word != word.lower().strip()] == []


def test_a_list_holds_the_words_of_every_language():
    assert {"decision", "entscheidung", "決定"} <= words("headings.decision")
    assert meanings("questions")["résolu"] == "answered"


def test_a_mistyped_list_is_an_error():
    with pytest.raises(KeyError, match="no list"):
        words("headings.decsion")
