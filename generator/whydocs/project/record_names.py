"""What the name of a file or a folder says about decision records, in any language. Names come without endings."""

import re
from unicodedata import normalize

from whydocs.languages import all_of, words
from whydocs.model.record_ids import without_ending

_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z])|[^\W\d_]+")  # also those of "DecisionLog"
_INDEXES = {"readme", "index", "backlog", "toc", "summary", "changelog", "contributing", "agents", "claude"}
_RECORD_WORDS = ("records.names", "headings.decision", "headings.decisions")
_FILLERS = ("records.fillers", "records.layouts")
_NO_NUMBER = re.compile(r"[nx]{3,}|yyyy(?:mmdd)?")  # where a template's number or date goes


def words_in(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(normalize("NFC", name))]


def is_index(name: str) -> bool:
    """A page about the folder, also a translated one such as `README.de`."""
    return name.lower().lstrip("_").partition(".")[0] in _INDEXES


def is_front_page(path: str) -> bool:
    """The page that stands for its folder."""
    return without_ending(path.rpartition("/")[2]).lower() in ("readme", "index")


def is_named_for_records(name: str) -> bool:
    """Such as `adrs`, `DECISIONS` or `09-architecture-decision-log`, but not `decision-engine` or `adr-7`."""
    its_words = set(words_in(name))
    if name[-1:].isdigit() or its_words.isdisjoint(all_of(*_RECORD_WORDS)):
        return False
    return its_words <= all_of(*_RECORD_WORDS, *_FILLERS)


def speaks_of_records(title: str) -> bool:
    """Such as "Decision records of the shop" or "Our ADRs"."""
    spaced = f" {' '.join(words_in(title))} "
    return any(f" {name} " in spaced for name in words("headings.decisions"))


def is_template(name: str) -> bool:
    """Such as `adr-template`, `0000-plantilla`, `0000Example` or `NNNN-title`, but not `0012-template-engine`."""
    its_words = words_in(name)
    usual = all_of(*_RECORD_WORDS, "records.layouts")
    if re.search("[1-9]", name):
        # In several languages, "0007-model" would read as a template.
        return "template" in its_words and set(its_words) <= {"template", *usual}
    if (own_words := set(its_words) - all_of(*_RECORD_WORDS)) and own_words <= words("records.examples"):
        return True
    others = set(its_words) - words("records.templates")
    is_called_one = len(others) < len(set(its_words)) and ("adr" in others or others <= usual | all_of(*_FILLERS))
    return is_called_one or any(map(_NO_NUMBER.fullmatch, its_words[:2]))
