"""Excerpts and a judge's gists agree on what a label is."""

import pytest

from whydocs.markdown.excerpt import text_excerpt
from whydocs.review.audit.gists import _statements


@pytest.mark.parametrize(
    ("rationale", "excerpt"),
    [
        ("**Rationale**: It is small.", "It is small."),
        ("## Why\n\nIt is small.", "It is small."),
        ("**理由**：很小。", "很小。"),
        ("Rejected: a queue.", "Rejected: a queue."),
        ("Outcome.md lists them.", "Outcome.md lists them."),
    ],
)
def test_an_excerpt_drops_only_a_label_that_says_nothing(rationale, excerpt):
    assert text_excerpt(rationale, 100) == excerpt


def test_a_gist_flags_what_lost_until_the_next_label():
    rationale = "**Choice:** A disk.\n\n**Alternativas:** Redis.\n\n- Reason: it is a server.\n\n**Trade-off:** Slow."
    assert _statements(rationale) == [
        "A disk.",
        "(Rejected option) Redis.",
        "(Rejected option) it is a server.",
        "Trade-off: Slow.",
    ]
    assert _statements("Alternativas: Redis.\n\nJustificación: Es simple.") == [
        "(Rejected option) Redis.",
        "Es simple.",
    ]
