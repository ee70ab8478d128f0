"""What the site's search can find, and what it shows of each result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from whydocs.markdown.html import Surroundings, blocks_html, plain_title, title_html
from whydocs.model.catalog import CatalogDecision, Change
from whydocs.model.standing import NOTHING_RECORDED
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.parts import alternative_anchor
from whydocs.publish.pages.site import ROOT, SitePage
from whydocs.publish.search.passages import Passage, answer_anchors, passages, text_in
from whydocs.query.search.findings import Finding, change_findings
from whydocs.query.search.weights import FULL_WEIGHT, HALF_WEIGHT_COUNT, searched_text, term_weights, word_count
from whydocs.query.wording import later_decisions
from whydocs.text.words import terms

_KIND_LABELS = {"alternative": "Rejected alternative", "question": "Open question", "proposal": "Proposal"}
_STAGE_LABELS = {"planned": "In a plan", "abandoned": "In an abandoned change"}
_LINK_LABELS = {"Now": "Holds now"}  # where the site has more words than the command line
_MOST_LINKS = 5
_SUMMARY_CHARACTERS = 400
_RATIONALE_CHARACTERS = 2000

# The browser can read a passage from its page, which spares the index a second copy of all text.
# That is not worth a request for a short text, and too slow from a long page.
_SHORTEST_TEXT_LEFT_ON_PAGE = 100  # characters
_LONGEST_PAGE_TO_READ = 100_000

# Every answer holds this term, which no question can. So the browser knows them without loading their records.
ANSWER_TERM = "?answer"

# A passage is weighed as in BM25.
_TYPICAL_PASSAGE_TERMS = 60
_LENGTH_EFFECT = 0.75
_COUNT_OF_A_TITLE_TERM = 2


class Link(NamedTuple):
    label: str  # such as "Holds now"
    title: str
    address: str  # empty where the decision has no page on this site


class Record(msgspec.Struct, omit_defaults=True):
    """One result, as plain text. search-result.js reads these fields."""

    address: str  # from the site's root
    title: str
    text: str = ""
    place: list[str] = []  # the page, then the headings that enclose it
    standing: str = ""
    labels: list[str] = []  # the standing's words first, or what it is if it is no decision
    reason: str = ""
    links: list[Link] = []
    date: str | None = None
    checked: str = ""  # against later decisions
    statement: str = ""  # written by a model
    text_is_on_page: bool = False  # and left out here


_NOT_SHOWN = Record("", "")


class Entry(NamedTuple):
    """A record, and how much each term says about it. Without terms it is found by its reference only."""

    record: Record
    weights: dict[str, int]
    ref: str = ""  # of a decision
    listed_as: str = ""  # its twin, if lists show that in its place


class ChangeEntries(NamedTuple):
    hidden: list[Entry]  # findings that only count for how rare a term is, as in `whydocs search`
    findings: list[Entry]  # in the order of `whydocs search`; a proposal is the last
    has_proposal: bool
    others: list[Entry]  # repeated decisions, then the full text
    texts: Sequence[str] = ()  # all that the findings are found by


def change_entries(
    context: Context, change: Change, decisions: list[CatalogDecision], pages: Sequence[SitePage]
) -> ChangeEntries:
    maker = _ChangeRecords(context, change, decisions, pages)
    hidden = []
    findings = []
    texts = []
    has_proposal = False
    for finding in change_findings(context.catalog, change, decisions):
        weights = term_weights(context.catalog, finding)
        texts.append(searched_text(context.catalog, finding))
        if finding.decision:  # an alternative that stands in its decision's own text
            hidden.append(Entry(_NOT_SHOWN, weights))
            continue
        ref = finding.ref if finding.kind == "decision" else ""
        findings.append(Entry(maker.of_finding(finding), weights, ref))
        has_proposal = finding.kind == "proposal"
    others = []
    for decision in decisions:
        if context.catalog.is_repeat(decision):
            others.append(Entry(maker.of_decision(decision), {}, decision.ref, decision.twin or ""))
    return ChangeEntries(hidden, findings, has_proposal, [*others, *maker.full_text()], texts)


def page_entries(context: Context, page: SitePage) -> ChangeEntries:
    """The full text of a page that is not a change's own."""
    entries = []
    answers = answer_anchors(page.body)
    for passage in passages(page.body):
        if passage.text or not passage.anchor:
            record = _passage_record(context, page, passage)
            weights = _passage_weights(record)
            if passage.anchor in answers:
                record.labels = ["A model's answer"]
                weights[ANSWER_TERM] = 1
            entries.append(Entry(record, weights))
    return ChangeEntries([], [], False, entries)


class _ChangeRecords:
    def __init__(
        self, context: Context, change: Change, decisions: list[CatalogDecision], pages: Sequence[SitePage]
    ) -> None:
        self._context = context
        self._change = change
        self._decision_at = {decision.anchor: decision for decision in decisions}
        self._passages: list[tuple[SitePage, Passage]] = []
        for page in pages:
            self._passages += [(page, passage) for passage in passages(page.body)]
        self._passage_at = {passage.anchor: (page, passage) for page, passage in self._passages if passage.anchor}
        self._is_shown = bool(pages)  # else only references and weights are used

    def of_finding(self, finding: Finding) -> Record:
        if not self._is_shown:
            return _NOT_SHOWN
        if finding.kind == "decision":
            return self.of_decision(self._context.catalog.decisions[finding.ref])
        anchor = finding.url.partition("#")[2]
        if finding.kind == "alternative":
            anchor = alternative_anchor(anchor, finding.line)
        first_paragraph = finding.rationale[:_SUMMARY_CHARACTERS].partition("\n\n")[0]
        return Record(
            address=self._context.to.change(finding.change, anchor).removeprefix(ROOT),
            title=plain_title(finding.title),
            text=text_in(str(title_html(first_paragraph))),
            place=[finding.change],
            labels=[_KIND_LABELS[finding.kind], *self._stage_labels()],
            date=finding.date,
        )

    def of_decision(self, decision: CatalogDecision) -> Record:
        if not self._is_shown:
            return _NOT_SHOWN
        record = Record(
            address=self._context.to.decision(decision).removeprefix(ROOT),
            title=plain_title(decision.title) or decision.ref,
            statement=decision.verification.statement if decision.verification else "",
            place=[decision.ref],
            date=decision.phase.date,
        )
        # An ADR's page opens with its front matter and its chain, and has the reasons further down.
        if self._change.kind != "adr" and decision.anchor in self._passage_at:
            page, passage = self._passage_at[decision.anchor]
            record.address = _address(self._context, page, passage)
            record.text = passage.text
        if not record.text:
            record.text = text_in(blocks_html(decision.rationale[:_RATIONALE_CHARACTERS], Surroundings()))
        return self._with_standing(record, decision)

    def full_text(self) -> Iterator[Entry]:
        for page, passage in self._passages:
            own = self._decision_at.get(passage.anchor)
            if own is not None and (self._change.kind == "adr" or len(passage.text) <= len(own.rationale)):
                continue  # the decision's own entry finds all of this text
            finds_a_change_by_name = not passage.anchor and self._change.kind != "adr"
            if not passage.text and not finds_a_change_by_name:
                continue
            record = _passage_record(self._context, page, passage)
            decision = own or self._enclosing_decision(passage)
            record.labels = self._stage_labels()
            if decision:
                self._with_standing(record, decision)
            weights = _passage_weights(record)
            if self._can_leave_on_page(page, passage):
                record.text = ""
                record.text_is_on_page = True
            yield Entry(record, weights)

    def _can_leave_on_page(self, page: SitePage, passage: Passage) -> bool:
        is_offline = bool(self._context.to.index_name)  # on a disk, one page may not read another
        if is_offline or not passage.anchor or len(page.body) > _LONGEST_PAGE_TO_READ:
            return False
        return len(passage.text) >= _SHORTEST_TEXT_LEFT_ON_PAGE

    def _stage_labels(self) -> list[str]:
        """What was only planned must not pass for what was done."""
        label = _STAGE_LABELS.get(self._change.stage)
        return [label] if label else []

    def _enclosing_decision(self, passage: Passage) -> CatalogDecision | None:
        """A part of a superseded decision must not pass for today's truth."""
        if self._change.kind == "adr":
            return next(iter(self._decision_at.values()), None)
        for heading in passage.above:
            if heading.anchor in self._decision_at:
                return self._decision_at[heading.anchor]
        return None

    def _with_standing(self, record: Record, decision: CatalogDecision) -> Record:
        record.standing = badge_of(decision)
        record.labels = [decision.standing_words]
        if decision.routine:
            record.labels.append("Routine")
        if decision.holds:
            record.checked = f"checked {decision.checked_on}" if decision.checked_on else "never checked"
        record.reason = "" if decision.reason == NOTHING_RECORDED else decision.reason
        if decision.holds and decision.verification:
            record.reason = f"{record.reason} {decision.verification.caveat}".strip()
        record.links = _links(self._context, decision)
        return record


def _links(context: Context, decision: CatalogDecision) -> list[Link]:
    links = []
    for words, later in later_decisions(context.catalog, decision):
        has_page = later.ref in context.catalog.decisions
        address = context.to.decision(later).removeprefix(ROOT) if has_page else ""
        links.append(Link(_LINK_LABELS.get(words, words), plain_title(later.title) or later.ref, address))
        if len(links) == _MOST_LINKS:
            break
    return links


def _address(context: Context, page: SitePage, passage: Passage) -> str:
    return context.to.link(page.folder, passage.anchor).removeprefix(ROOT)


def _passage_record(context: Context, page: SitePage, passage: Passage) -> Record:
    address = _address(context, page, passage)
    if not passage.anchor:
        return Record(address, page.title, passage.text, [page.section])
    return Record(address, passage.title, passage.text, [page.title, *(above.title for above in passage.above)])


def _passage_weights(record: Record) -> dict[str, int]:
    found = terms(record.text)
    counts = Counter(found)
    counts.update(terms(record.title) * _COUNT_OF_A_TITLE_TERM)
    length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * word_count(found) / _TYPICAL_PASSAGE_TERMS
    half_count = HALF_WEIGHT_COUNT * length
    # Most terms occur once or twice, so each count is worked out once.
    weight_of = {count: round(FULL_WEIGHT * count / (count + half_count)) or 1 for count in set(counts.values())}
    return {term: weight_of[count] for term, count in counts.items()}
