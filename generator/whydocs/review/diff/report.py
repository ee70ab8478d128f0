"""A review as Markdown for a pull-request comment or a job summary, and as JSON."""

import re
from collections.abc import Sequence, Sized

from whydocs.markdown.inline import mask_code
from whydocs.model.catalog import CatalogDecision
from whydocs.model.decision_json import decision_data, mark_data
from whydocs.model.text import counted, one_line, printable, shorten
from whydocs.publish.safe_markdown import code_span, escape_text, safe_blocks, safe_inline
from whydocs.query.related.suspects import Suspect, suspect_data
from whydocs.query.risk.answer import grounds, line_of, risk_data
from whydocs.query.risk.ranking import Risk
from whydocs.review.diff.bent_tags import BentTag
from whydocs.review.diff.compare import Edit, Renumbering, Retagging, Reversal
from whydocs.review.diff.review import Review
from whydocs.review.diff.risks import likenesses, touched
from whydocs.review.diff.suspects import worth_asking
from whydocs.system.templates import render
from whydocs.text.sentences import first_sentence

MAX_COMMENT = 60_000  # GitHub refuses a comment of over 65,536 characters
CARRIES = "This changes the lines that carry a decision"
MAY_CONCERN = "This may concern a decision"

_REASON_LENGTH = 240
_MENTION = re.compile(r"(?<![\w/])@(?=\w)")  # @team, but not me@example.com
_WORD_JOINER = "&#8288;"


def review_markdown(review: Review, *, full: bool) -> str:
    """Unless `full`, a long report loses its rationales, then the ends of its lists."""
    suspects = review.suspects if full else worth_asking(review.suspects, review.difference)
    lists: list[Sized] = [review.unread, review.not_compared, review.bent, suspects, review.at_risk]
    lists += vars(review.difference).values()
    limit = max(len(entries) for entries in lists)
    text = _rendered(review, suspects, limit, rationales=True)
    while not full and len(text) > MAX_COMMENT:
        text = _rendered(review, suspects, limit, rationales=False)
        limit //= 2
    return printable(text)


def review_data(review: Review) -> dict[str, object]:
    difference = review.difference
    return {
        "revision": review.revision,
        "commit": review.commit,
        "at_risk": [risk_data(review.catalog, risk) for risk in review.at_risk],
        "added": list(map(decision_data, difference.added)),
        "may_reverse": [suspect_data(found) | {"suspected_by": found.later.ref} for found in review.suspects],
        "superseded": list(map(_reversal_data, difference.superseded)),
        "amended": list(map(_reversal_data, difference.amended)),
        "changes_proposed": list(map(_reversal_data, difference.proposed_changes)),
        "no_longer_superseded": list(map(decision_data, difference.restored)),
        "standing_changed": list(map(_edit_data, difference.standing_changed)),
        "reworded": list(map(_edit_data, difference.reworded)),
        "retagged": list(map(_retagging_data, difference.retagged)),
        "removed": list(map(decision_data, difference.removed)),
        "renumbered": list(map(_renumbering_data, difference.renumbered)),
        "bent_references": list(map(_bent_data, review.bent)),
        "marks_added": list(map(mark_data, difference.marks_added)),
        "marks_removed": list(map(mark_data, difference.marks_removed)),
        "checked": [decision.ref for decision in difference.checked],
        "not_compared": [*(found.path for found in review.unread), *review.not_compared],
    }


def statement_of(decision: CatalogDecision) -> str:
    """The verification's sentence, or else the title and how the rationale begins."""
    if decision.verification and decision.verification.statement:
        return decision.verification.statement
    reason = shorten(first_sentence(one_line(decision.rationale)), _REASON_LENGTH)
    statement = f"{decision.title.rstrip('.')}: {reason}" if reason else decision.title
    return statement if statement.endswith((".", "…", "?", "!")) else f"{statement}."


def why_listed(risk: Risk, decision: CatalogDecision) -> str:
    return grounds(risk, f"{decision.title} {decision.rationale}")


def _reversal_data(reversal: Reversal) -> dict[str, object]:
    return decision_data(reversal.decision) | {"by": [successor.ref for successor in reversal.successors]}


def _edit_data(edit: Edit) -> dict[str, object]:
    return decision_data(edit.after) | {"before": decision_data(edit.before)}


def _retagging_data(retagging: Retagging) -> dict[str, object]:
    return decision_data(retagging.decision) | {"tags_before": retagging.before, "tags": retagging.after}


def _renumbering_data(moved: Renumbering) -> dict[str, object]:
    return _edit_data(Edit(moved.before, moved.after))


def _bent_data(bent: BentTag) -> dict[str, object]:
    return {
        "ref": bent.decision.ref,
        "path": bent.decision.phase.path,
        "line": bent.line,
        "tag": bent.written,
        "means": bent.means and bent.means.ref,
        "meant": bent.right and bent.right.ref,
        "message": bent.message,
    }


def _rendered(review: Review, suspects: Sequence[Suspect], limit: int, *, rationales: bool) -> str:
    return render(
        "diff/review.md",
        review=review,
        difference=review.difference,
        touched=touched(review.at_risk),
        likenesses=likenesses(review.at_risk),
        carries=CARRIES,
        may_concern=MAY_CONCERN,
        statement_of=statement_of,
        why_listed=why_listed,
        line_of=line_of,
        suspects=suspects,
        rationales=rationales,
        limit=limit,
        code=code_span,
        title=_inline,
        plain=_plain,
        quote=_quote,
        counted=counted,
    )


def _inline(text: str) -> str:
    return _quiet(safe_inline(text))


def _plain(text: str) -> str:
    return _quiet(escape_text(text))


def _quote(rationale: str) -> str:
    """A quotation inside a list item."""
    lines = _quiet(safe_blocks(rationale)).split("\n")
    return "\n".join(f"  > {line}".rstrip() for line in lines)


def _quiet(markdown: str) -> str:
    """A word joiner after each @ keeps a comment from notifying whoever has that name."""
    pieces = []
    position = 0
    for mention in _MENTION.finditer(mask_code(markdown)):
        pieces.append(markdown[position : mention.end()])
        position = mention.end()
    pieces.append(markdown[position:])
    return _WORD_JOINER.join(pieces)
