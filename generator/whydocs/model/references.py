"""How changes, phases, decisions and capabilities are named."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# "2026-01-09-", once or more. What is left becomes a folder on the site, so it may not be "..".
_DATE_PREFIXES = re.compile(r"(?:\d{4}-\d\d-\d\d-(?=[^.]))*")
_TARGET = re.compile(r"(?:([^/]+)/)?\s*[Dd]([0-9]{1,9})")  # plan/D1, or D1
_CAPABILITY_PART = re.compile(r"(?=.{2,52}$)[a-z0-9]+(?:-[a-z0-9]+)*")  # user-auth


class Reference(NamedTuple):
    change: str
    phase: str | None
    number: int


def format_reference(change: str, phase: str, number: int) -> str:
    return f"{change}#{phase}/D{number}"


def parse_reference(text: str) -> Reference | None:
    change, _, target = unicodedata.normalize("NFC", text).rpartition("#")
    match = _TARGET.fullmatch(target.strip())
    if not match or not change.strip():
        return None
    return Reference(change.strip(), phase_slug(match[1]) if match[1] else None, int(match[2]))


def change_name(folder_name: str) -> str:
    # macOS may hand out accents as two characters.
    return _DATE_PREFIXES.sub("", unicodedata.normalize("NFC", folder_name), count=1)


@lru_cache(maxsize=1024)  # a few names recur in every log
def phase_slug(name: str) -> str:
    """The name in lower case, with a hyphen for each run of other than letters, their vowel signs and digits."""
    words = [""]
    for character in unicodedata.normalize("NFC", name).lower():
        if character.isalnum() or (words[-1] and _is_vowel_sign(character)):
            words[-1] += character
        elif words[-1]:
            words.append("")
    return "-".join(words).strip("-") or "phase"


@lru_cache(maxsize=1024)
def slug_without_vowel_signs(name: str) -> str:
    """Like `phase_slug`, but a vowel sign parts words. References written that way must still resolve."""
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name).lower()).strip("-") or "phase"


def _is_vowel_sign(character: str) -> bool:
    """A combining mark, such as Hindi's and Thai's vowels. Those that only make an emoji do not count."""
    return unicodedata.category(character) in ("Mn", "Mc") and not "\ufe00" <= character <= "\ufe0f"


def is_capability_name(name: str) -> bool:
    return all(_CAPABILITY_PART.fullmatch(part) for part in name.split("/"))


class UniqueNames:
    """Hands out each name once. A repeat gets a number, and what was handed out before never changes."""

    def __init__(self, joiner: str) -> None:
        self._joiner = joiner
        self._uses: dict[str, int] = {}

    def claim(self, name: str) -> str:
        # Names become folders, and many file systems ignore letter case.
        key, claimed = name.casefold(), name
        while claimed.casefold() in self._uses:
            self._uses[key] += 1
            claimed = f"{name}{self._joiner}{self._uses[key]}"
        self._uses[claimed.casefold()] = 1
        return claimed
