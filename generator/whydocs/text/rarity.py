"""How much it says that a text has a word."""

from math import log


def rarity(users: int, texts: int) -> float:
    """For a word that `users` of all `texts` have. Always above 0, and highest for a word that none has."""
    return log(1 + texts / (users + 0.5))
