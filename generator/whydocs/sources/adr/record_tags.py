"""Tags in a record. They count in its title, in its head, under Status, and in a paragraph of their own."""

from whydocs.markdown.inline import code_spans
from whydocs.markdown.tree import Block
from whydocs.model.records import Decision
from whydocs.sources.fields.outline import Outline, paragraphs
from whydocs.sources.fields.tags import BETWEEN_TAGS, TagSpan, attach_tags, misplaced_tags, tag_spans


def attach_record_tags(decision: Decision, outline: Outline) -> None:
    places = [outline.title] if outline.title else []
    places += paragraphs(outline.head)
    for section in outline.all_sections():
        for paragraph in paragraphs(section.blocks):
            if section.name == "status" or is_all_tags(paragraph):
                places.append(paragraph)
    for block in places:
        outline.tree.diagnostics += attach_tags(decision, _tags(block.text), (), block.line)
    outline.tree.diagnostics += misplaced_tags(outline.tree, [decision], has_link_fields=True)


def without_tags(markdown: str) -> str:
    for span in reversed(_tags(markdown)):
        markdown = markdown[: span.start] + markdown[span.end :]
    return markdown.strip()


def is_all_tags(paragraph: Block) -> bool:
    rest = without_tags(paragraph.text)
    return rest != paragraph.text.strip() and BETWEEN_TAGS.fullmatch(rest) is not None


def _tags(markdown: str) -> list[TagSpan]:
    return [span for span in tag_spans(markdown, code_spans(markdown)) if span.tag]
