"""The merge logs and their index."""

import posixpath
from collections.abc import Iterator

from whydocs.markdown.html import plain_title
from whydocs.model.document import Document
from whydocs.model.records import Entry
from whydocs.model.references import UniqueNames, phase_slug
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.pagination import Item, Pages
from whydocs.publish.pages.parts import entry_block
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.targets import Targets
from whydocs.text.dates import find_date, month_name

_MOST_BLOCKS_ON_A_PAGE = 5000
_HEADINGS_IN_A_ROW = 6


def merge_log_pages(context: Context) -> Iterator[SitePage]:
    merge_row = context.macros("list_parts.html").merge_row
    names = UniqueNames("--")
    rows: list[Item] = []
    # The oldest claims its folder first, so that a new log never moves an old one.
    for path, document in reversed(list(context.catalog.merge_logs.items())):
        stem = posixpath.splitext(posixpath.basename(path))[0]
        folder = f"merges/{names.claim(phase_slug(stem))}/"
        title = plain_title(document.title) or f"Merge log {stem}"
        first = SitePage(folder, title, "", "Merges", searchable=True)
        yield from _log_pages(context, first, path, document)
        headings = [text for text in map(_heading, document.preamble) if text]
        date = find_date(stem)
        month = month_name(date) if date else "Undated"
        rows.append(Item(merge_row(folder, title, headings[:_HEADINGS_IN_A_ROW]), month))
    index = SitePage("merges/", "Merge logs", "", "Merges")
    yield from Pages(context, index, reversed(rows)).render("merges.html")


def _log_pages(context: Context, first: SitePage, path: str, document: Document) -> Iterator[SitePage]:
    targets = Targets(context, images=context.images)
    around = targets.surroundings(path, document, context.to.link(first.folder))
    items = []
    for entry in document.preamble:
        if heading := _heading(entry):
            items.append(Item(context.macros("list_parts.html").merge_heading(heading, entry.line)))
        else:
            items.append(Item(entry_block(entry, around).html))
    return Pages(context, first, items, _MOST_BLOCKS_ON_A_PAGE).render("merge_log.html", title=first.title, path=path)


def _heading(entry: Entry) -> str:
    """The text of a heading that opens a merge session. What these say varies, so only the level counts."""
    marks, _, text = entry.text.partition(" ")
    return plain_title(text.strip()) if marks in ("#", "##") else ""
