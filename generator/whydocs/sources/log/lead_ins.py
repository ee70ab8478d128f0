"""What a line under Decisions says about the items below it, and what an item says about the one above."""

import re

from whydocs.markdown.tree import Block, Tree
from whydocs.sources.design.candidates import lead_of, without_label
from whydocs.sources.design.openings import decision_label, explains, first_words, leads_in
from whydocs.sources.design.options import lists_options
from whydocs.sources.design.other_parts import is_other_part, is_recap
from whydocs.sources.fields.labelled import field_name
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.headings import main_words, opens_with_choice
from whydocs.sources.forms.labels import read_label
from whydocs.sources.forms.title import opens_in_bold
from whydocs.sources.log.section_names import wider_section_name

# These can only explain a decision. "Context" or "Notes" could be the topic of one.
_ONLY_EXPLAINS = re.compile(r"why\b.*|trade ?offs?(?: accepted)?|pros|cons|consequences?")
_REASONS_AND_OPTIONS = vocabulary.RATIONALE | vocabulary.ALTERNATIVES
# These explain a design's decision. In a log they may head the decisions themselves.
_MAY_HEAD_DECISIONS = vocabulary.CHOICE | {"implementation"}
_WORK_TO_DO = re.compile(r"next|to ?dos?|follow ?ups?|action items|blockers")
# "We chose SQLite", but not "We chose the following" or "We chose it because"
_STATES_CHOICE = re.compile(
    r"""(?:so,?\ )? (?:we\ |I\ )?
    (?:chose|picked|selected|went\ with|settled\ on|opted\ for|decided\ (?:on|to))
    \ (?!the\ following|(?:this|that|these|them|it)\b)""",
    re.I | re.X,
)


def heads_other_list(line: Block) -> bool:
    """True for "Alternatives considered:" and "**Next steps**"."""
    is_emphasised = bool(line.level) or is_bold_line(line)
    if not is_emphasised and not leads_in(line):
        return False
    if heading_status(line.text) and (is_emphasised or names_decisions(line.text)):
        return False  # the items are decisions, with that status
    words = main_words(line.text)
    if words in _MAY_HEAD_DECISIONS or is_recap(line.text):
        return False
    is_only_label = words == first_words(line)
    return (is_only_label and explains(line)) or names_other_part(line.text)


def may_be_topic(line: Block) -> bool:
    """True for "**Notes**" and "**Status**", under which decisions could stand too."""
    return explains(line) and not only_explains(line) and "option" not in first_words(line)


def names_other_part(text: str) -> bool:
    if wider_section_name(text, frozenset()) not in (None, "decisions"):
        return True
    return is_other_part(text) or _WORK_TO_DO.fullmatch(main_words(text)) is not None


def heads_options(line: Block, first_item: Block) -> bool:
    """True for "We considered three options:"."""
    options = Block("bullet_list", first_item.start, first_item.end, "")
    return lists_options(line, options)


def is_bold_line(block: Block) -> bool:
    return block.text.rstrip(":：") == f"**{opens_in_bold(block.text)}**"


def only_explains(block: Block) -> bool:
    """True for "Why: …" and "**Alternatives:** …"."""
    words = first_words(block)
    return explains(block) and (words in _REASONS_AND_OPTIONS or bool(_ONLY_EXPLAINS.fullmatch(words)))


def is_bookkeeping(block: Block) -> bool:
    """True for "Status: rejected", and for what may stand between a decision and that line."""
    words = "" if block.level else first_words(block)
    return words in ("date", "owner", "by", "decided by") or field_name(words) == "status"


def chooses(block: Block) -> bool:
    """True for "Use SQLite", but not for "Storage"."""
    return opens_with_choice(lead_of(block))


def calls_itself_decision(block: Block) -> bool:
    """True for "Decision: use ruff", but not for a lone "Decision:"."""
    return decision_label(block) is not None and bool(without_label(block.opening, read_label)[0])


def states_choice(block: Block) -> bool:
    return block.kind == "paragraph" and _STATES_CHOICE.match(block.text) is not None


def line_at_margin(tree: Tree, item: Block) -> Block | None:
    """An item's last line, if it is not indented. To its author, that line stands below the list."""
    if len(item.children) != 1 or "\n" not in item.opening:
        return None
    end = item.children[0].end
    line = Block("paragraph", end - 1, end, "", tree.lines[end - 1].strip())
    return line if tree.indent(line) <= tree.indent(item) else None
