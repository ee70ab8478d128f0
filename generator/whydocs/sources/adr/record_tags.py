"""Tags in a record. They count in its title and head, under Status, after the decision, and on their own."""

from collections.abc import Iterator, Sequence

from whydocs.markdown.inline import code_spans
from whydocs.markdown.tree import Block
from whydocs.model.records import Decision
from whydocs.sources.fields.decision import split_ending
from whydocs.sources.fields.outline import Outline, paragraphs
from whydocs.sources.fields.tags import BETWEEN_TAGS, TagSpan, attach_tags, misplaced_tags, tag_spans, without_spans


def attach_record_tags(decision: Decision, outline: Outline) -> None:
    diagnostics = outline.tree.diagnostics
    if outline.title:
        diagnostics += attach_tags(decision, _spans(outline.title.text), (), outline.title.line)
    for paragraph, spans in _places(outline):
        diagnostics += attach_tags(decision, (), spans, paragraph.line)
    diagnostics += misplaced_tags(outline.tree, [decision], has_link_fields=True)


def _places(outline: Outline) -> Iterator[tuple[Block, Sequence[TagSpan]]]:
    for paragraph in paragraphs(outline.head):
        yield paragraph, _spans(paragraph.text)
    for section in outline.all_sections():
        for paragraph in paragraphs(section.blocks):
            if section.name == "status" or is_all_tags(paragraph):
                yield paragraph, _spans(paragraph.text)
            elif section.role == "decision":
                yield paragraph, split_ending(paragraph.text).loose_tags


def without_tags(markdown: str) -> str:
    return without_spans(markdown, [span for span in _spans(markdown) if span.tag]).strip()


def is_all_tags(paragraph: Block) -> bool:
    spans = _spans(paragraph.text)
    return bool(spans) and BETWEEN_TAGS.fullmatch(without_spans(paragraph.text, spans)) is not None


def _spans(markdown: str) -> list[TagSpan]:
    return tag_spans(markdown, code_spans(markdown))
