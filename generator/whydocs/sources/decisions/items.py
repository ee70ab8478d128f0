"""Finds the decisions that are list items, or paragraphs that are bold or labelled."""

from collections import Counter

from whydocs.markdown.tree import Block, Tree, cut_paragraph, items_and_blocks
from whydocs.sources.decisions.candidates import Candidate
from whydocs.sources.fields.headings import opens_with_choice
from whydocs.sources.fields.labels import read_label
from whydocs.sources.fields.openings import (
    COLONS,
    decision_label,
    explains,
    first_words,
    is_labelled_as,
    is_marked,
    lead_of,
    leads_in,
    names_options,
)
from whydocs.sources.fields.options import is_option
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.fields.title import opens_in_bold

_MOST_WORDS_IN_FIELD_NAME = 3


def item_candidates(tree: Tree, blocks: list[Block]) -> list[Candidate]:
    """Whatever follows a decision belongs to it."""
    blocks = [part for block in blocks for part in _one_label_each(block)]
    fields = _field_lines(list(items_and_blocks(blocks)))
    is_series = sum(1 for block in blocks if block.kind == "paragraph" and decision_label(block)) > 1
    found: list[Candidate] = []
    for block in blocks:
        if block.is_list and found and _is_part_of(tree, block, found[-1].opening):
            found[-1].body.append(block)
            continue
        if block.is_list and found and _lists_details(block, found[-1], is_series=is_series):
            fields.update(item.line for item in block.children if not is_marked(item))
        for part in items_and_blocks([block]):
            if part.line not in fields and _opens_decision(part, found[-1].opening if found else None):
                found.append(Candidate(part))
            elif found and part.kind != "hr":
                found[-1].body.append(part)
    return found


def _one_label_each(block: Block) -> list[Block]:
    """A labelled paragraph is cut wherever another of its lines opens as its first one does: "D2. …"."""
    first = decision_label(block) if block.kind == "paragraph" else None
    if first is None:
        return [block]

    def opens_alike(line: Block) -> bool:
        label = decision_label(line)
        return label is not None and bool(label.written) == bool(first.written)

    return cut_paragraph(block, opens_alike)


def _field_lines(parts: list[Block]) -> set[int]:
    """The lines of the parts whose label names a field of the decisions, though it is no word that we know."""
    unmarked = [part for part in parts if first_words(part) and not is_marked(part)]
    if sum(is_labelled_as(part, "headings.decision") for part in parts) > 1:
        # Between several "Decision: …" items, it recurs: "Evidence: …".
        uses = Counter(map(first_words, unmarked))
        return {part.line for part in unmarked if uses[first_words(part)] > 1}
    openings = [part for part in parts if (part.kind == "list_item" or opens_in_bold(part.text)) and not explains(part)]
    titles = list(filter(_is_title_line, openings))
    if len(titles) > 1 and titles[0] is openings[0]:
        # Where bold lines title the decisions, it is short and has a colon: "**Schema:** …".
        return {part.line for part in unmarked if _is_field(part)}
    return set()


def _is_title_line(block: Block) -> bool:
    return block.text.partition("\n")[0].rstrip() == f"**{lead_of(block)}**" and not _is_field(block)


def _is_field(block: Block) -> bool:
    bold = opens_in_bold(block.text)
    if bold is None or read_label(bold) or len(bold.split()) > _MOST_WORDS_IN_FIELD_NAME or opens_with_choice(bold):
        return False
    return bold.endswith(COLONS) or block.text.startswith(COLONS, len(f"**{bold}**"))


def _is_part_of(tree: Tree, listed: Block, opening: Block) -> bool:
    if opening.kind == "paragraph":
        label = read_label(listed.children[0].opening.lstrip("*"))
        return bool(opens_in_bold(opening.text)) and not (label and label.names_decision and label.written)
    return is_nested_in(tree, listed, opening) or (listed.kind == "bullet_list" and opening.number is not None)


def _lists_details(listed: Block, owner: Candidate, *, is_series: bool) -> bool:
    """In such a list, only an item with a label or a tag is a decision."""
    if owner.opening.kind == "paragraph":
        # After a lone, plain "Decision: …", bold items may well be further decisions.
        is_plain = not any(opens_in_bold(item.opening) for item in listed.children)
        return decision_label(owner.opening) is not None and (is_series or is_plain)
    # A list after a lone "Alternatives considered:" holds those, unless it counts on from the owner's.
    above = owner.last_block
    counts_on = (listed.children[0].number or 0) > 1
    return above.kind == "paragraph" and explains(above) and leads_in(above) and not counts_on


def is_nested_in(tree: Tree, block: Block, item: Block) -> bool:
    """Sub-points indented by two under "1." are siblings to CommonMark, but not to their author."""
    return tree.indent(block) > tree.indent(item)


def _has_numbered_label(block: Block) -> bool:
    label = decision_label(block)
    return label is not None and bool(label.written)


def _opens_decision(block: Block, owner: Block | None) -> bool:
    is_item = block.kind == "list_item"
    if not is_item and not (block.kind == "paragraph" and (opens_in_bold(block.text) or decision_label(block))):
        return False
    is_detail = explains(block) or names_options(block)
    if _has_numbered_label(block) or (mentions_tag(block.opening) and not is_detail):
        return True
    if owner is None:
        return is_item or not is_detail
    if owner.kind == block.kind and is_option(owner) and is_option(block):
        return True  # the first option must not pass for the decision
    if is_detail:
        # In a numbered list, "3. **Benefits**: …" is a decision like the others.
        return block.number is not None and is_labelled_as(block, "labels.explanations")
    if is_labelled_as(block, "headings.decision", "labels.choice"):
        return not _spells_out(block, owner)
    return is_item or decision_label(block) is not None or not _is_sub_point(block, owner)


def _spells_out(block: Block, owner: Block) -> bool:
    """Under a title, "Decision: …" says what was decided. After another such line, it is the next decision."""
    if first_words(owner) == first_words(block):
        return False
    return block.kind == "paragraph" or not is_labelled_as(block, "headings.decision")


def _is_sub_point(paragraph: Block, owner: Block) -> bool:
    """Where the author labels decisions, a bold opening with no label is one. So is a "Why …" among other titles."""
    lead, above = lead_of(paragraph), opens_in_bold(owner.text) or ""
    if owner.kind == "paragraph" and not above:
        return False
    if read_label(above) and not read_label(lead):
        return True
    return lead.lower().startswith("why ") and not above.lower().startswith("why ")
