"""Gives each decision of a design or a log the status and the links that its author states.

They stand in its title, in its own text, or in a heading above it. That text also describes data and options, which
have statuses of their own.
"""

from collections.abc import Iterator, Sequence

from whydocs.markdown.tree import Block, blocks_under, items_and_blocks
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.record_ids import parse_id, split_id
from whydocs.model.records import Decision
from whydocs.model.standing import ENDED
from whydocs.model.stated_links import StatedLink
from whydocs.model.text import shorten
from whydocs.sources.fields.file_status import (
    distinct,
    labelled_status,
    links_in_fields,
    links_in_title,
    without_quoted_verbs,
)
from whydocs.sources.fields.labelled import Field, field_name, fields_in, heading_field
from whydocs.sources.fields.limits import CLAUSE_END, SENTENCE_VERBS
from whydocs.sources.fields.links import VERB_LISTS, links_in, may_name_successor
from whydocs.sources.fields.mentions import Masked
from whydocs.sources.fields.notices import answers_title, not_decided, notice, split_title
from whydocs.sources.fields.outline import paragraphs
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.sources.fields.status import LONGEST_STATUS, Status, deciding, opening_statement, unclear_note
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.fields.wording import wording
from whydocs.text.patterns import lazy_pattern

_STATUS_LABELS = Phrases("fields.status")
_LABELS = Phrases("fields.status", "fields.decision", *VERB_LISTS)
_ENDS = Phrases(*(f"status.{standing}" for standing in (*ENDED, "amended")))
_END_OF_LABEL = lazy_pattern(r"(?: \([^()]*\))?\.?[*_`]* ?(?:[:：|\n]|(?<=\*)|(?<=\* ))")
_OF_DATA = Phrases("status-doubts.data-labels")
_OTHER_SUBJECTS = Phrases("status-doubts.other-subjects", "labels.alternatives")
_BEFORE_A_PLACE = Phrases("links.before-a-record")
_OWN_LABELS = Phrases("status-doubts.own-labels", "labels.rationale", "labels.choice", "labels.alternatives")
_OR = Phrases("grammar.or")
_OPENING_BRACKETS = lazy_pattern(r"[*_]*[(\[][^()\[\]]+[)\]]")  # "**Use Redis** (rejected) — a server"
_VERSION = lazy_pattern(r"\bv\d|\d\.[\dx]")
_MOST_WORDS = 4  # more are a sentence
_MOST_WORDS_IN_LABEL = 2


def add_stated_statuses(
    with_texts: list[tuple[Decision, list[Block]]],
    blocks: list[Block],
    diagnostics: list[Diagnostic],
    of_all: Status | None = None,
) -> None:
    """Each decision comes with its rationale's blocks, and stands among `blocks`. `of_all` is the file's status."""
    decisions = [decision for decision, _ in with_texts]
    sections = list(_sections_with_status(blocks)) if decisions else []
    for decision, text in with_texts:
        own, links = own_status(decision, text)
        decision.stated_links = tuple(_within_file(link, decision, decisions, blocks) for link in links)
        above = [status for lines, status in sections if decision.line in lines]
        status = deciding(own, [*above[-1:], *filter(None, [of_all])])
        if status and status.standing != "in-force":
            set_status(decision, status._replace(line=decision.line), diagnostics)


def _within_file(link: StatedLink, own: Decision, decisions: list[Decision], blocks: list[Block]) -> StatedLink:
    """In "Superseded by D3", that is the decision that is labelled so beside it, unless it goes on "of add-cache"."""
    if link.id is None or link.address or _BEFORE_A_PLACE.opening(split_id(link.written)[1].lstrip(" (")):
        return link
    lines = {decision.line for decision in decisions if decision is not own}
    labelled = []
    for block in items_and_blocks(blocks):
        label = parse_id(block.opening) if block.line in lines else None
        is_only_a_number = without_signs(block.opening)[:1].isdigit()  # "### 3. Cache" is D3, and not ADR-3
        if label and label._replace(prefix="D" if is_only_a_number else label.prefix) == link.id:
            labelled.append(block.line)
    return link._replace(target_line=labelled[0]) if len(labelled) == 1 else link


def set_status(decision: Decision, status: Status, diagnostics: list[Diagnostic]) -> None:
    decision.stated_status, decision.stated_standing = shorten(status.word, LONGEST_STATUS), status.standing
    if status.word:
        diagnostics += unclear_note(status)
    elif status.standing == "unclear":
        diagnostics.append(diagnose("unknown-status", status.line, decision.doubt))


def own_status(decision: Decision, text: list[Block]) -> tuple[Status | None, tuple[StatedLink, ...]]:
    if decision.stated_standing:  # its reader knew from its form
        return Status(decision.stated_status, decision.stated_standing), ()
    beside_title = _OPENING_BRACKETS.match(decision.rationale)
    title = f"{decision.title} {beside_title[0]}" if beside_title else decision.title
    notices = list(filter(None, [split_title(title)[1] or _if_struck_whole(decision)]))
    links = [link for link in links_in_title(title, decision.line) if link.is_from_old]
    fields: list[Field] = []
    has_fields = _may_have_fields(decision.rationale)
    if has_fields or _may_tell_end(decision.rationale):
        own, others = _by_subject(text)
        if has_fields:
            fields = list(_own_fields(own, decision.title))
            # An option is chosen or rejected, but only a decision is superseded.
            after_options = [block for block in others if block.kind != "list_item" or _opens_with_status(block)]
            fields += [field for field in _own_fields(after_options, decision.title) if _says_superseded(field)]
        notices += [status for status in _notices(own) if not answers_title(status, decision.title)]
        links += [*links_in_fields(fields), *_links_in_text(own)]
    if not (fields or notices or links):
        return None, ()
    links = distinct(link._replace(line=decision.line) for link in links)
    return deciding(labelled_status(fields), notices, links), tuple(links)


def _may_have_fields(text: str) -> bool:
    """A quick test for a label that could state a status or a link."""
    for found in _LABELS.all_in(text):
        end = _END_OF_LABEL.match(text, found.end)
        if end and (found.meaning != "decision" or opening_statement(text[end.end() : end.end() + LONGEST_STATUS])):
            return True
    return False


def _may_tell_end(text: str) -> bool:
    """A quick test for a notice or a successor."""
    return _ENDS.are_in(text) or may_name_successor(text)


def _if_struck_whole(decision: Decision) -> Status | None:
    """For "~~**Use Redis** — fast~~"."""
    if decision.title.count("~~") != 1:
        return None
    return split_title(f"{decision.title} {decision.rationale.rstrip('. ')}")[1]


def _by_subject(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks that speak of the decision, and those that speak of its options or steps.

    A footer is in neither, nor is what follows a sentence such as "Each ticket starts with:".
    """
    own: list[Block] = []
    others: list[Block] = []
    current = own
    for above, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "hr":
            break
        is_introduced = above and above.text.endswith(":") and len(above.text.split()) > _MOST_WORDS_IN_LABEL
        if is_introduced and not block.level:
            continue
        for part in items_and_blocks([block]):
            if part.level and field_name(part.text) == "status" and not (others and 0 < others[0].level < part.level):
                current = own
            elif _OTHER_SUBJECTS.opening(without_signs(part.opening)) and not _is_a_value(part, current):
                current = others
            current.append(part)
    return own, others


def _is_a_value(block: Block, above: list[Block]) -> bool:
    """A "Rejected" that opens the text, or stands below "Status", opens no alternatives."""
    is_in_place = not above or field_name(above[-1].opening) == "status"
    return is_in_place and not block.level and opening_statement(block.opening) is not None


def _own_fields(blocks: list[Block], title: str) -> Iterator[Field]:
    found: list[tuple[Field, Block]] = []
    label = None  # one that stands alone above the block
    for block in blocks:
        if block.level:
            fields = [heading_field(wording(block.text, {}), block.line)]
        else:  # what is nested in an item is about that item
            fields = list(fields_in(block.children[:1] if block.kind == "list_item" else [block], {}, label))
        found += [(field, block) for field in fields if field.value]
        label = fields[-1] if fields and fields[-1].name == "status" and not fields[-1].value else None
    for field, block in found:
        beside = [other for other, _ in found if abs(other.line - field.line) == 1]
        if field.name == "decision" and block.kind != "table" and _is_a_verdict(field.value, title):
            yield field._replace(name="status")
        elif field.name == "link" or (field.name == "status" and not _describes_data(field, block, beside, title)):
            yield field


def _is_a_verdict(value: str, title: str) -> bool:
    """True for "Decision: TBD" or "Decision: rejected". "Pending, until it is paid" may be the state decided on."""
    statement = opening_statement(value)
    if statement is None or _STATUS_LABELS.are_in(title) or answers_title(statement.status, title):
        return False
    if statement.stands_alone and statement.status.standing == "rejected":
        return statement.doubt is None
    return not_decided(value) is not None and (statement.stands_alone or statement.doubt is None)


def _describes_data(field: Field, block: Block, beside: list[Field], title: str) -> bool:
    """Whether the status is that of an order, a job or an API. The more everyday its word, the less that takes."""
    text = Masked(field.value).text
    statement = opening_statement(text)
    if statement and statement.points:
        return False
    clause = CLAUSE_END.split(without_signs(text))[0].partition("\n")[0].strip()
    lists_values = "|" in text or (len(text.split()) <= 2 * _MOST_WORDS and _OR.are_in(text))
    if lists_values or (SENTENCE_VERBS.are_in(clause) and not (statement and statement.is_bare)):
        return True
    if statement and statement.doubt == "of-code":  # "Deprecated in 2.0"
        return answers_title(statement.status, title) or _VERSION.search(statement.rest) is not None
    if statement and statement.doubt is None:
        # A table of the decision's own facts has two columns or one row.
        return block.kind == "table" and 2 not in (len(block.children), len(block.children[0].children))

    source = "\n".join(paragraph.text for paragraph in paragraphs([block]))
    has_own_label = _STATUS_LABELS.are_in(source)
    signs_of_data = (
        block.kind == "table",
        block.kind == "list_item" and not has_own_label,  # one of several values
        "→" in text and statement is not None,  # "Pending → Paid"
        field.label.islower() and f"{field.label}:" in source,
        f"`{clause}" in source,
        clause[:1].isdigit() and statement is None,
        has_own_label and "**" not in source and len(clause.split()) > _MOST_WORDS,
        _OF_DATA.meaning(field.label),
        _STATUS_LABELS.are_in(title),
        any(other.name == "other" and not _OWN_LABELS.are_in(other.label) for other in beside),
    )
    return any(signs_of_data)


def _opens_with_status(item: Block) -> bool:
    return _STATUS_LABELS.opening(without_signs(item.opening)) is not None


def _says_superseded(field: Field) -> bool:
    status = labelled_status([field])
    return status is not None and status.standing in ("superseded", "amended")


def _notices(blocks: list[Block]) -> Iterator[Status]:
    for place, block in enumerate(blocks):
        for paragraph in list(paragraphs([block]))[:1]:
            if not _ENDS.are_in(paragraph.text):
                continue
            stands_out = block.kind == "blockquote" or paragraph.text.startswith("**")
            words = wording(without_quoted_verbs(paragraph.text), {})
            if status := notice(words, 1, is_first=place == 0, stands_out=stands_out):
                yield status


def _links_in_text(blocks: Sequence[Block]) -> Iterator[StatedLink]:
    """Only what became of the decision itself. What it says of others is for a tag to settle."""
    for block in blocks:
        for paragraph in list(paragraphs([block]))[:1]:
            if may_name_successor(paragraph.text):
                links = links_in(wording(without_quoted_verbs(paragraph.text), {}), 1, "head")
                yield from (link for link in links if link.is_from_old and link.kind == "supersedes")


def _sections_with_status(blocks: list[Block]) -> Iterator[tuple[range, Status]]:
    """The lines of each section whose heading states a status, outer ones first."""
    for index, block in enumerate(blocks):
        below = blocks[index + 1 : index + 2]
        if block.level and (status := heading_status(block.text)):
            last = [block, *blocks_under(blocks, index)][-1]
            yield range(block.line, last.end + 1), status
        elif below and below[0].is_list and _is_a_label(block) and (status := heading_status(block.text)):
            yield range(block.line, below[0].end + 1), status


def _is_a_label(block: Block) -> bool:
    """A line such as "**Reverted decisions:**" heads the list below it."""
    return block.text.endswith(("**", ":")) and (block.text.startswith("**") or names_decisions(block.text))
