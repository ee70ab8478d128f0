"""The label that opens a piece of plain text, such as "Decision:" or "Alternatives considered."."""

import re

from whydocs.languages import all_of

# These only announce the choice or its reason, so a short quotation loses nothing without them.
OWN_LABELS = ("fields.decision", "labels.choice", "labels.rationale")

_OPENING = re.compile(r"([^:：.]{1,40})(?:[:.]\s+|：\s*|[:.]?$)")


def after_label(text: str, *lists: str) -> str | None:
    """What follows the label, if the text opens with one from these lists."""
    opening = _OPENING.match(text)
    if opening and opening[1].strip().lower() in all_of(*lists):
        return text[opening.end() :]
    return None


def without_label(text: str, *lists: str) -> str:
    rest = after_label(text, *lists)
    return text if rest is None else rest
