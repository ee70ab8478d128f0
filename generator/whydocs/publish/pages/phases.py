"""Renders one phase of a log or an episode: its sections, and the pieces that lists borrow."""

from collections.abc import Iterator, Mapping

from markupsafe import Markup

from whydocs.markdown.html import (
    Block,
    Surroundings,
    blocks_html,
    inline_html,
    join_blocks,
    plain_title,
    render_blocks,
    title_html,
)
from whydocs.model.catalog import CatalogDecision, Change, Phase
from whydocs.model.records import CapabilityGap, Decision, Entry, FileRef, Section
from whydocs.publish.pages.cards import Cards, lead_of
from whydocs.publish.pages.parts import PART_CHARACTERS, Part, entry_block, is_footnote, without_anchors
from whydocs.publish.pages.site import Heading
from whydocs.publish.pages.targets import Targets

_Sections = list[tuple[Section, list[Block]]]


def decision_heading(decision: CatalogDecision) -> Heading:
    return Heading(with_standing(plain_title(decision.title) or decision.ref, decision), decision.anchor)


def with_standing(title: str, decision: CatalogDecision) -> str:
    """A team's own search and contents show titles alone, so the title must warn."""
    if decision.standing == "in-force":
        return title
    return f"{title} ({decision.standing_words})"


class PhaseView:
    def __init__(
        self,
        change: Change,
        phase: Phase,
        targets: Targets,
        around: Surroundings,
        cards: Cards,
        anchors: Mapping[int, str],
    ) -> None:
        """`anchors` gives an id for each of some lines of the phase's file."""
        self._context, self._change, self._phase = targets.context, change, phase
        self._targets, self._around, self._cards, self._anchors = targets, around, cards, anchors
        self._macros = self._context.macros("phase.html")
        self._decisions = {found.number: found for found in self._context.decisions_in(change, phase)}
        self._sections = [(section, self._blocks(section)) for section in phase.record.sections]

    def parts(self) -> Iterator[Part]:
        name = plain_title(self._phase.record.phase_name)
        for position, sections in enumerate(self._split()):
            continued = position > 0
            shown = [(section, join_blocks(blocks)) for section, blocks in sections]
            html = str(self._macros.phase(self._phase, shown, continued))
            lines = {block.line for _, blocks in sections for block in blocks}
            children = tuple(decision_heading(found) for found in self._decisions.values() if found.line in lines)
            yield Part(html, Heading(name, self._phase.anchor, children), continued)

    def weighed(self) -> str:
        """The alternatives and trade-offs, to stand beside the phase's tagged decisions."""
        if not any(decision.capabilities for decision in self._decisions.values()):
            return ""
        alternatives, trade_offs = self._section_html("alternatives"), self._section_html("trade_offs")
        if not (alternatives or trade_offs):
            return ""
        return str(self._context.macros("capability_row.html").weighed(self._phase, alternatives, trade_offs))

    def gaps(self) -> Iterator[tuple[CapabilityGap, str]]:
        """Each with its row in the list of gaps."""
        for section, _ in self._sections:
            for entry in section.entries:
                if isinstance(entry.value, CapabilityGap):
                    text = blocks_html(entry.value.capability_gap, self._around, tight=True)
                    yield entry.value, str(self._macros.gap(self._change, self._phase, entry.value, text))

    def _section_html(self, name: str) -> Markup:
        """For another page, where nothing may bring an id along."""
        blocks = [block for section, blocks in self._sections if section.name == name for block in blocks]
        return Markup(without_anchors(join_blocks(block for block in blocks if not is_footnote(block))))

    def _blocks(self, section: Section) -> list[Block]:
        blocks: list[Block] = []
        for entry in section.entries:
            if isinstance(entry.value, Decision):
                blocks.append(self._card(self._decisions[entry.value.number]))
                continue
            block = entry_block(entry, self._around, self._anchors_within(entry))
            if isinstance(entry.value, FileRef):
                block = self._with_file_linked(block, entry.value.path)
            blocks.append(block)
        return blocks

    def _anchors_within(self, entry: Entry) -> dict[int, str]:
        """By the line of the entry's own text."""
        if not self._anchors:
            return {}
        lines = range(entry.line, entry.line + entry.text.count("\n") + 1)
        return {line - entry.line + 1: self._anchors[line] for line in lines if line in self._anchors}

    def _with_file_linked(self, block: Block, path: str) -> Block:
        address = self._targets.file(path)
        if address is None:
            return block
        for shown in (Markup("<code>{}</code>").format(path), title_html(path)):
            before, found, after = block.html.partition(shown)
            if found and before in ("", "<strong>", "<p>"):
                link = Markup('<a href="{}">{}</a>').format(address, shown)
                return block._replace(html=f"{before}{link}{after}")
        return block

    def _card(self, decision: CatalogDecision) -> Block:
        rationale = render_blocks(decision.rationale, self._around)
        title = inline_html(decision.title, self._around) or Markup.escape(decision.ref)
        if decision.label:
            title = self._context.macros("standing.html").own_label(decision) + title
        return self._cards.whole(decision, title, join_blocks(rationale), lead_of(rationale))

    def _split(self) -> list[_Sections]:
        parts: list[_Sections] = [[]]
        size = 0
        for section, blocks in self._sections:
            parts[-1].append((section, []))
            for block in blocks:
                if size > PART_CHARACTERS:
                    # Without a line, the section's heading is repeated but its anchor is not.
                    parts.append([(section._replace(line=0), [])])
                    size = 0
                _, open_section = parts[-1][-1]
                open_section.append(block)
                size += len(block.html)
        return parts
