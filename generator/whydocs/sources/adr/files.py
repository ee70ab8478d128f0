"""Reads a file in a place for records, whatever its markup and however many records it holds."""

import posixpath
from dataclasses import replace

from whydocs.model.diagnostics import diagnose
from whydocs.model.document import Document
from whydocs.model.layout import SourceFile
from whydocs.model.record_ids import markup_of
from whydocs.project.record_names import is_front_page, is_index, is_named_for_records, is_template
from whydocs.sources.adr import mdx, pandoc
from whydocs.sources.adr.collection import read_collection
from whydocs.sources.adr.names import parse_name
from whydocs.sources.adr.reader import parse_record, read_record


def read_file(text: str, file: SourceFile) -> Document:
    """Raises FileError where the markup cannot be read."""
    markdown = _as_markdown(text, file.path)
    name = parse_name(file.page)
    stem = posixpath.basename(file.page)
    is_folders_page = is_index(stem) and not name.is_telling
    single = Document() if is_folders_page and not _may_be_all_of_a_record(file) else read_record(markdown, file.page)
    is_record = bool(single.phases) and (bool(name.number) or not is_template(single.title))
    is_named_for_many = is_named_for_records(stem)
    may_hold_many = not name.is_telling and not file.change and (is_named_for_many or not is_record)
    if may_hold_many and (
        many := read_collection(parse_record(markdown), file.page, is_named_as_one=is_named_for_many)
    ):
        return many
    if is_record:
        return replace(single, text=markdown, is_secondary=file.is_secondary)
    if file.change or is_folders_page:
        return Document()  # a change's adr.md is often an index too
    return Document(diagnostics=[diagnose("unread-record", 1, f"is not read: {_cause(markdown, single, stem)}")])


def _may_be_all_of_a_record(file: SourceFile) -> bool:
    """True for `adr/caching/index.md`, but not for `adr/README.md`, which may explain a record's sections."""
    folders = file.page.split("/")[:-1]
    return len(folders) > 1 and is_front_page(file.page) and not is_named_for_records(folders[-1]) and not file.change


def _as_markdown(text: str, path: str) -> str:
    markup = markup_of(path)
    if markup == "mdx":
        return mdx.to_markdown(text)
    if markup and markup in pandoc.PANDOC_MARKUPS:
        return pandoc.to_markdown(text, markup)
    return text


def _cause(markdown: str, document: Document, stem: str) -> str:
    if not markdown.strip():
        return "it is empty"
    if document.phases or parse_name(stem).is_telling:
        return "its title is that of a template"
    if is_named_for_records(stem):
        return "it has no list or table of decisions, and no heading with an id, a date, a decision or a status"
    return "it needs two of a number in its name, a status, a Context section and one Decision section"
