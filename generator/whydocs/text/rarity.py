"""How much it says that a text has a word."""

from math import log


def rarity(users: int, texts: int) -> float:
    """For a word that `users` of all `texts` have. Always above 0."""
    return log(1 + texts / max(users, 1))
