"""Puts claimed reversals to the judge again, with both texts in full. A false reversal is worse than a missed one."""

from collections.abc import Sequence

from whydocs.model.text import one_line, printable
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.wording import record_text
from whydocs.review.audit.answers import Verdict
from whydocs.review.audit.packets import flag, remarks
from whydocs.review.judge.review import Question
from whydocs.system.templates import render

_CUT = "\n> … (the rest is too long to show)"
_MOST_REMARKS = 3


def confirming_questions(pairs: Pairs, claims: Sequence[Verdict], max_chars: int) -> list[Question[Verdict]]:
    """As few as fit. They leave out the first verdict and its reason, so that the judge reads afresh."""
    half_of_the_room = (max_chars - len(_text([], {}))) // 2
    questions: list[Question[Verdict]] = []
    for claim in sorted(claims, key=lambda claim: (claim.new, claim.old)):
        if questions:
            longer = _question(pairs, (*questions[-1].claims, claim), half_of_the_room)
            if len(longer.text) <= max_chars:
                questions[-1] = longer
                continue
        questions.append(_question(pairs, (claim,), half_of_the_room))
    return questions


def _question(pairs: Pairs, claims: tuple[Verdict, ...], room: int) -> Question[Verdict]:
    refs = set()
    for claim in claims:
        refs |= {claim.old, claim.new}
    in_order = sorted(refs, key=lambda ref: pairs.timeline.sort_key(pairs.decisions[ref]))
    return Question(claims, _text(claims, {ref: _in_full(pairs, ref, room) for ref in in_order}))


def _text(claims: Sequence[Verdict], texts: dict[str, str]) -> str:
    return render("audit/confirm.md", claims=claims, texts=texts.values())


def _in_full(pairs: Pairs, ref: str, room: int) -> str:
    listed = pairs.decisions[ref]
    lines = [f"### {ref} {flag(pairs, ref)}".rstrip(), f"Its change: {pairs.timeline.dates_in_words(listed.change)}."]
    if listed.phase.date and listed.phase.source != "design":
        lines.append(f"Its phase: {listed.phase.date}.")
    lines += [f"Its change says: {remark}" for remark in remarks(pairs, listed.change)[:_MOST_REMARKS]]
    for decision in pairs.catalog.with_twin(listed):
        if decision is not listed:
            lines.append(f"The same decision, as its {decision.phase.source} words it:")
        lines.append(f"> {one_line(decision.title)}")
        body = record_text(pairs.catalog, decision) or decision.rationale
        lines += [f"> {line}" for line in printable(body).splitlines() if line.strip()]
    if listed.phase.source != "adr":
        for option in pairs.wordings[ref].rejected:
            lines.append(f"An option that its phase turned down: {one_line(option)}")
    text = "\n".join(lines)
    room -= len(ref) + len("- old:  new: \n\n")  # its place in the list of pairs
    if len(text) <= room:
        return text
    return text[: room - len(_CUT)] + _CUT
