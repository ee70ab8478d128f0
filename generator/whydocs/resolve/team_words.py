"""Applies the setting `statuses`, which says what a team's own words mean."""

from collections.abc import Mapping

from whydocs.model.standing import Standing, StatedStanding


def team_standing(status: str, statuses: Mapping[str, StatedStanding]) -> Standing | None:
    """By the longest of the team's phrases that opens the status, in any letter case."""
    words = _words(status)
    fitting = [phrase for phrase in statuses if _words(phrase) and words[: len(_words(phrase))] == _words(phrase)]
    return statuses[max(fitting, key=len)] if fitting else None


def _words(text: str) -> list[str]:
    return text.casefold().replace("-", " ").replace("_", " ").split()
