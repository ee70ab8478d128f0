"""Renders all that one change, episode or ADR gives to the site. It is most of a build's work."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from whydocs.markdown.html import blocks_html, join_blocks
from whydocs.model.catalog import CatalogDecision, Change, Phase
from whydocs.model.records import Alternative, CapabilityGap, Entry
from whydocs.model.references import phase_slug
from whydocs.publish.pages.cards import Cards
from whydocs.publish.pages.chains import find_chains
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.design_cards import lead_from_rationale, with_cards
from whydocs.publish.pages.documents import WholeDocument
from whydocs.publish.pages.pagination import Item, Pages
from whydocs.publish.pages.parts import Part, alternative_anchor, cut_to_size, entry_block
from whydocs.publish.pages.phases import PhaseView, decision_heading, with_standing
from whydocs.publish.pages.site import Heading, SitePage
from whydocs.publish.pages.targets import PROPOSAL_ANCHOR, Lookup, Targets, design_anchor
from whydocs.publish.pages.titles import change_summary, change_title, subtitle
from whydocs.resolve.questions import open_questions

_MOST_PARTS_ON_A_PAGE = 200


class Question(NamedTuple):
    html: str
    anchor: str
    place: str  # the name of its phase, "Proposal" or "Design"


@dataclass
class ChangeView:
    pages: list[SitePage] = field(default_factory=list)
    # The rest is what the other pages borrow.
    row: str = ""  # in the list of changes
    cards: dict[str, str] = field(default_factory=dict)  # by reference
    capability_rows: dict[str, str] = field(default_factory=dict)  # by reference
    markdown: dict[str, str] = field(default_factory=dict)  # for agents, by reference
    weighed: dict[str, str] = field(default_factory=dict)  # by phase
    questions: list[Question] = field(default_factory=list)
    gaps: list[tuple[CapabilityGap, str]] = field(default_factory=list)
    images: dict[str, str] = field(default_factory=dict)  # by their place on the site, the files to copy there
    # What `still_true` asks again.
    project: str | None = None
    looked_up: list[tuple[Lookup, str | None]] = field(default_factory=list)


def view_change(context: Context, change: Change) -> ChangeView:
    return _Renderer(context, change).view()


class _Renderer:
    def __init__(self, context: Context, change: Change) -> None:
        self._context, self._change = context, change
        self._address = context.to.change(change.id)
        self._targets = Targets(context, change.project)
        self._cards = Cards(context)
        self._view = ChangeView(project=change.project)
        self._surroundings = {
            path: self._targets.surroundings(path, document, self._address)
            for path, document in change.documents.items()
            if path not in change.task_files
        }
        self._line_anchors: dict[str, dict[int, str]] = {path: {} for path in change.documents}

    def view(self) -> ChangeView:
        context, change, view = self._context, self._change, self._view
        self._add_questions()
        self._anchor_alternatives()
        parts = list(self._parts())
        facts = self._facts()
        opening = self._opening()
        view.row = str(context.macros("session_row.html").row(summary=change_summary(change), **facts))
        view.pages = self._pages(parts, opening=opening, **facts)
        view.cards, view.capability_rows, view.markdown = self._cards.listed, self._cards.rows, self._cards.markdown
        view.images = self._targets.images
        view.looked_up = list(self._targets.answers.items())
        return view

    def _add_questions(self) -> None:
        for question in open_questions(self._change):
            phase = question.phase
            if phase:
                place, start = phase.record.phase_name, phase.anchor
            elif question.path == self._change.proposal:
                place, start = "Proposal", PROPOSAL_ANCHOR
            else:
                place, start = "Design", design_anchor(self._change)
            anchors = self._line_anchors[question.path]
            anchor = anchors.setdefault(question.line, f"{start}--q{question.line}")
            html = blocks_html(question.text, self._surroundings[question.path], tight=True)
            self._view.questions.append(Question(str(html), anchor, place))

    def _anchor_alternatives(self) -> None:
        for phase in self._change.phases:
            entries = (entry for section in phase.record.sections for entry in section.entries)
            for entry in entries:
                if isinstance(entry.value, Alternative):
                    self._line_anchors[phase.path].setdefault(entry.line, alternative_anchor(phase.anchor, entry.line))

    def _parts(self) -> Iterator[Part]:
        change = self._change
        if record := self._context.record_of(change):
            yield from self._record_parts(record)
            return
        if change.proposal and change.documents[change.proposal].text.strip():
            yield from self._file_parts(change.proposal, "Proposal", PROPOSAL_ANCHOR, None)
        if change.design:
            phase = next((phase for phase in change.phases if phase.path == change.design), None)
            yield from self._file_parts(change.design, "Design", design_anchor(change), phase)
        for phase in change.phases:
            if phase.path != change.design:
                yield from self._phase_parts(phase)

    def _whole(self, path: str, anchor: str) -> WholeDocument:
        text = self._change.documents[path].text
        return WholeDocument(text, self._surroundings[path], anchor, self._address, self._line_anchors[path])

    def _file_parts(self, path: str, name: str, anchor: str, phase: Phase | None) -> Iterator[Part]:
        document = self._whole(path, anchor)
        decisions = self._context.decisions_in(self._change, phase) if phase else []
        document.blocks = with_cards(document, decisions, self._cards)
        title = document.title if _says_more(document.title.striptags(), name, self._change) else ""
        macro = self._context.macros("document.html").document
        for position, blocks in enumerate(cut_to_size(document.finished(first_level=3))):
            continued = position > 0
            html = macro(name, anchor, path, phase, title, join_blocks(blocks), continued)
            lines = {block.line for block in blocks}
            children = tuple(decision_heading(decision) for decision in decisions if decision.line in lines)
            yield Part(str(html), Heading(name, anchor, children), continued)

    def _record_parts(self, decision: CatalogDecision) -> Iterator[Part]:
        phase = decision.phase
        document = self._whole(phase.path, phase.anchor)
        # The record itself has the title and the rationale.
        lead = lead_from_rationale(document, decision)
        card = Markup(self._cards.whole(decision, Markup(), Markup(), lead).html)
        for chain in find_chains(self._context.catalog, [decision]):
            card += self._context.macros("capability_row.html").chain(chain)
        heading = Heading("Record", phase.anchor, tuple(document.sections()))
        macro = self._context.macros("document.html").record
        for position, blocks in enumerate(cut_to_size(document.finished(first_level=2))):
            continued = position > 0
            yield Part(str(macro(phase, card, join_blocks(blocks), continued)), heading, continued)

    def _phase_parts(self, phase: Phase) -> Iterator[Part]:
        around, anchors = self._surroundings[phase.path], self._line_anchors[phase.path]
        rendered = PhaseView(self._change, phase, self._targets, around, self._cards, anchors)
        if weighed := rendered.weighed():
            self._view.weighed[phase.slug] = weighed
        self._view.gaps += rendered.gaps()
        return rendered.parts()

    def _facts(self) -> dict[str, Any]:
        context, change = self._context, self._change
        listed = context.decisions(self._cards.listed)
        tagged = {name for decision in listed if not context.inferred(decision) for name in context.pages_of(decision)}
        inferred = {name for decision in listed for name in context.inferred(decision)}
        agents = dict.fromkeys(phase.record.agent_type for phase in change.phases)
        return {
            "change": change,
            "title": subtitle(change) if change.kind == "change" else change_title(change),
            "decisions": len(listed),
            "capabilities": sorted(tagged),
            "inferred": sorted(inferred - tagged),
            "agents": [agent for agent in agents if agent],
        }

    def _opening(self) -> Markup:
        """An episode's facts, and whatever stands above a log's first phase."""
        change = self._change
        preamble = Markup()
        for path, document in change.documents.items():
            if document.text or path not in self._surroundings:
                continue
            entries = document.preamble
            if not change.episode and _says_more(document.title, "Session log", change):
                entries = [Entry(f"# {document.title}", 1), *entries]
            preamble += join_blocks(entry_block(entry, self._surroundings[path]) for entry in entries)
        for path in (change.episode or {}).get("changed_files", []):
            self._targets.file(path)  # the template links those that exist
        return Markup(self._context.macros("opening.html").opening(change, preamble))

    def _pages(self, parts: list[Part], /, **values: Any) -> list[SitePage]:
        context, change = self._context, self._change
        title = change_title(change)
        if record := context.record_of(change):
            title = with_standing(title, record)
        folder = context.to.change_folder(change.id)
        first = SitePage(folder, title, "", context.changes_heading, searchable=True)
        pages = Pages(context, first, (Item(part.html) for part in parts), _MOST_PARTS_ON_A_PAGE)
        remaining = iter(parts)
        parts_by_page = [[next(remaining) for _ in items] for items in pages.items]
        # Published addresses lead to the first page, so that one points on to whatever did not fit.
        later_pages = zip(pages.addresses[1:], parts_by_page[1:], strict=True)
        moved = [(address, part) for address, own in later_pages for part in own]
        headings = [_headings(change, own) for own in parts_by_page]
        rendered = pages.render("change.html", moved=moved, headings=headings, **values)
        return [page._replace(headings=own) for page, own in zip(rendered, headings, strict=True)]


def _headings(change: Change, parts: list[Part]) -> tuple[Heading, ...]:
    headings = tuple(part.heading for part in parts if not part.continued)
    if change.kind == "adr" and headings:
        return headings[0].children
    return headings


def _says_more(title: str, kind_of_file: str, change: Change) -> bool:
    """A title such as "Design: add-cache" repeats what the page already says."""
    known = phase_slug(f"{kind_of_file} change {change.id} {subtitle(change)}").split("-")
    return bool(title) and not set(phase_slug(title).split("-")) <= set(known)
