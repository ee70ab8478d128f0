"""What a line among a log's decisions says about the items below it, and what an item says about the one above."""

from whydocs.markdown.tree import Block
from whydocs.sources.decisions.groups import is_topic
from whydocs.sources.fields.bare_words import bare_words, holds, is_one_of, main_words, opens_with
from whydocs.sources.fields.file_status import labelled_status
from whydocs.sources.fields.headings import is_other_part, is_recap
from whydocs.sources.fields.labelled import field_name, fields_in
from whydocs.sources.fields.labels import read_label, without_label
from whydocs.sources.fields.nothing import says_nothing
from whydocs.sources.fields.openings import (
    decision_label,
    explains,
    first_words,
    is_bold_line,
    is_labelled_as,
    lead_of,
    leads_in,
)
from whydocs.sources.fields.phrases import Phrases
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.fields.title import opens_in_bold
from whydocs.sources.log.section_names import wider_section_name

_CHOSE = Phrases("wording.chose")


def heads_other_list(line: Block) -> bool:
    """True for "Alternatives considered:" and "**Next steps**"."""
    is_emphasised = bool(line.level) or is_bold_line(line)
    if not is_emphasised and not leads_in(line):
        return False
    if heading_status(line.text) and (is_emphasised or names_decisions(line.text)):
        return False  # the items are decisions, with that status
    words = main_words(line.text)
    if is_one_of(words, "labels.choice") or words == "implementation" or is_recap(line.text):
        return False
    return (words == first_words(line) and explains(line)) or names_other_part(line.text)


def is_never_topic(line: Block) -> bool:
    """False for "**Notes**" and "**Status**", under which decisions could stand too."""
    return not explains(line) or only_explains(line) or "option" in first_words(line)


def names_other_part(text: str) -> bool:
    if wider_section_name(text, frozenset()) not in (None, "decisions"):
        return True
    return is_other_part(text) or is_one_of(main_words(text), "wording.work-to-do")


def may_be_title(line: Block) -> bool:
    if calls_itself_decision(line):
        return True
    if states_choice(line):
        return line.text.endswith(("because:", "reason:", "reasons:"))
    if not line.level and not opens_in_bold(line.text):
        return False
    if explains(line) or is_labelled_as(line, "headings.decision", "labels.choice"):
        return False
    lead = lead_of(line)
    return not _is_about_decisions(lead) and not names_other_part(lead) and not says_nothing(lead)


def is_unknown(line: Block) -> bool:
    """Whether it heads a list, and neither names a topic nor says that decisions follow."""
    if line.level or is_bold_line(line):
        is_known = is_topic(line.text) and not explains(line)
        return not is_known and not _is_about_decisions(line.text)
    return leads_in(line) and not _is_about_decisions(line.text)


def _is_about_decisions(text: str) -> bool:
    return names_decisions(text) or bool(heading_status(text)) or holds(bare_words(text), "options.outcome")


def only_explains(block: Block) -> bool:
    """True for "Why: …" and "**Alternatives:** …". "Context" or "Notes" could be a decision's topic."""
    if is_labelled_as(block, "labels.rationale", "labels.alternatives", "wording.weighing"):
        return True
    return opens_with(first_words(block), "wording.why-so")


def states_status(block: Block) -> bool:
    status = labelled_status(fields_in([block], {})) if first_words(block) == "status" else None
    return status is not None and status.standing != "unclear"


def is_bookkeeping(block: Block) -> bool:
    """True for "Status: rejected", and for what may stand between a decision and that line."""
    words = "" if block.level else first_words(block)
    return is_one_of(words, "wording.bookkeeping") or field_name(words) == "status"


def calls_itself_decision(block: Block) -> bool:
    """True for "Decision: use ruff", but not for a lone "Decision:"."""
    return decision_label(block) is not None and bool(without_label(block.opening, read_label)[0])


def states_choice(block: Block) -> bool:
    """True for "We chose SQLite" and "Decision: SQLite", but not for "We chose the following" or "We chose it"."""
    if block.kind != "paragraph":
        return False
    words = bare_words(block.text.partition(":")[0]).removeprefix("so ").removeprefix("we ").removeprefix("i ")
    verb = _CHOSE.opening(words)
    chosen = words[verb.end :].strip() if verb else ""
    return (bool(chosen) and not opens_with(chosen, "wording.pointing")) or calls_itself_decision(block)
