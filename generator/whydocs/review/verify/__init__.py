"""`whydocs verify`: has a judge say whether the code still does what was decided."""

MAX_CHARS = 25_000
