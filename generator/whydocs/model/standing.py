"""Whether a decision holds. Every page and command takes its words from here."""

from typing import Literal, get_args

Standing = Literal["in-force", "amended", "drifted", "proposed", "unclear", "superseded", "retired", "rejected"]

# Those that an author's word can mean.
StatedStanding = Literal["in-force", "amended", "proposed", "superseded", "retired", "rejected"]

STANDINGS: tuple[Standing, ...] = get_args(Standing)
ENDED: tuple[Standing, ...] = ("superseded", "retired", "rejected")

STANDING_WORDS: dict[Standing, str] = {
    "in-force": "Recorded",
    "amended": "Amended",
    "drifted": "Code differs",
    "proposed": "Proposed",
    "unclear": "Unclear",
    "superseded": "Superseded",
    "retired": "Retired",
    "rejected": "Rejected",
}

# What is in force, and has current evidence.
VERIFIED_WORD = "Verified"

# Most decisions were never confirmed. This is all that is known of them.
NOTHING_RECORDED = "No later decision is recorded against it."


def holds(standing: Standing) -> bool:
    """Whether all or a part of the decision applies today."""
    return standing in ("in-force", "amended")
