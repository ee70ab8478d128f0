import pytest

from whydocs.languages import codes, language, meanings, words


@pytest.mark.parametrize("code", codes())
def test_a_language_has_only_lists_that_english_explains_and_words_in_lower_case(code):
    for table, lists in language(code).items():
        for name, listed in lists.items():
            assert name in language("en")[table]
            assert [word for word in listed if not word or word != word.lower().strip()] == []


def test_a_list_holds_the_words_of_every_language():
    assert {"decision", "entscheidung", "決定"} <= words("headings.decision")
    assert meanings("questions")["résolu"] == "answered"


def test_a_mistyped_list_is_an_error():
    with pytest.raises(KeyError, match="no list"):
        words("headings.decsion")
