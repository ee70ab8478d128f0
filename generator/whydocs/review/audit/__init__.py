"""Has a judge find the reversals that nobody tagged."""

MAX_CHARS = 60_000  # of a packet
