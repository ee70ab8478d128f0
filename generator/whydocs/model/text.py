"""Text for messages, kept from upsetting a terminal or SQLite."""

from whydocs.text.patterns import lazy_pattern

COLOUR_CODE = lazy_pattern(r"\x1b\[[0-9;]*m")  # a terminal's
_CONTROL = lazy_pattern("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CONTROL_OR_BREAK = lazy_pattern("[\0-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Control characters, and halves of characters, become spaces."""
    return _CONTROL.sub(" ", text.replace("\r\n", "\n"))


def escape_controls(text: str) -> str:
    """One line in which control characters are spelt out, for a message where one may be the very fault."""
    return _CONTROL_OR_BREAK.sub(lambda control: repr(control[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, cut between words where it has any."""
    line = one_line(text)
    if len(line) <= limit:
        return line
    end = line.rfind(" ", limit // 2, limit)
    return line[: end if end > 0 else limit - 1].rstrip(",;:") + "…"
