"""The words by which headings and labels are known. They stand in `languages/`."""

from whydocs.languages import any_of as any_of
from whydocs.languages import words

DECISION = words("headings.decision")
DECISIONS = words("headings.decisions")
DECISIONS_UNSPACED = words("headings.decisions-unspaced")
QUALIFIERS = words("headings.qualifiers")
NOT_TAKEN = words("headings.not-taken")
RECAP = words("headings.recap")
OTHER_PARTS = words("headings.other-parts")
TIERS = words("headings.tiers")
AREAS = words("headings.areas")
ILLUSTRATIONS = words("headings.illustrations")
RATIONALE = words("labels.rationale")
CHOICE = words("labels.choice")
ALTERNATIVES = words("labels.alternatives")
EXPLANATIONS = words("labels.explanations")
NOTHING = words("labels.nothing")
QUESTIONS = words("questions.headings")
ANSWERED = words("questions.answered")

# The other sections of a phase, by PhaseRecord's field.
SECTIONS = {
    "trade_offs": words("log-sections.trade-offs"),
    "completed_work": words("log-sections.completed-work"),
    "in_progress": words("log-sections.in-progress"),
    "next_steps": words("log-sections.next-steps"),
}
