"""The site tells a verified decision from a recorded one, in its badges, counts and filters."""

from whydocs.model.catalog import CatalogDecision
from whydocs.model.standing import STANDING_WORDS, VERIFIED_WORD

BADGE_WORDS: dict[str, str] = {"verified": VERIFIED_WORD} | {str(name): words for name, words in STANDING_WORDS.items()}


def badge_of(decision: CatalogDecision) -> str:
    return "verified" if decision.is_verified else decision.standing
