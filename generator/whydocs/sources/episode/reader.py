"""Reads a `session/v1` episode record, as one phase."""

from whydocs.markdown.parser import parse_tree
from whydocs.model.diagnostics import diagnose
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.model.records import PhaseRecord
from whydocs.sources.fields.questions import find_questions
from whydocs.sources.fields.tags import misplaced_tags
from whydocs.sources.log.sections import Reading, read_sections
from whydocs.sources.metadata import Facts, read_yaml
from whydocs.text.dates import find_date

_REQUIRED = ("schema", "kind", "session_id", "started_at", "closed_at", "outcome")
_TEXTS = ("title", "worker", "branch", "start_head", "head")
_LISTS = ("commits", "changed_files")
_YAML_NULLS = ("", "~", "null")


def read_episode(text: str) -> Document:
    """A record that cannot be trusted has a diagnostic and no phase."""
    tree = parse_tree(text)
    tree.take_underlined_items_as_text()
    document = Document(diagnostics=tree.diagnostics, link_definitions=tree.link_definitions)
    try:
        facts = _read_front_matter(tree.front_matter)
    except FileError as error:
        document.diagnostics.append(diagnose("broken-front-matter", error.line or 1, f"{error.cause}; record skipped"))
        return document
    record = PhaseRecord(str(facts["session_id"]), "Episode", str(facts.get("worker", "")), "", line=1)
    record.date = find_date(str(facts["closed_at"]))
    # A record is composed by a program, whose own remarks under Decisions are none.
    read_sections(tree, tree.blocks, record, Reading(only_counted=True))
    document.facts = facts
    document.title = str(facts.get("title", ""))
    document.phases = [record]
    document.questions = find_questions(tree)
    # Notes and a summary may each have a list of decisions. An episode is one phase, so the second rightly counts on.
    document.diagnostics = [found for found in document.diagnostics if found.code != "misnumbered-decision"]
    if all(block.kind in ("heading", "hr", "html_block") for block in tree.blocks):
        document.diagnostics.append(diagnose("empty-episode", 1, "the record has an empty body"))
    document.diagnostics += misplaced_tags(tree, record.decisions)
    return document


def _read_front_matter(front_matter: str) -> Facts:
    if not front_matter:
        raise FileError("", "no front matter between two '---' lines at the top")
    facts = read_yaml(front_matter, first_line=2)
    if fault := _first_fault(facts):
        raise FileError("", fault)
    for key in _LISTS:
        value = facts.get(key)
        if isinstance(value, str):  # such as `commits: diverged`
            facts[key] = [] if value in _YAML_NULLS else [value]
    return facts


def _first_fault(facts: Facts) -> str | None:
    missing = [key for key in _REQUIRED if not facts.get(key) or not isinstance(facts[key], str)]
    if missing:
        return f"the front matter lacks {', '.join(missing)}"
    if facts["schema"] != "session/v1":
        return f"the schema is '{facts['schema']}', not 'session/v1'"
    for key in ("started_at", "closed_at"):
        if find_date(str(facts[key])) is None:
            return f"{key} is not a time such as 2026-01-31T09:00:00Z"
    if facts["outcome"] not in ("closed", "interrupted"):
        return "outcome is neither 'closed' nor 'interrupted'"
    for key in _TEXTS:
        if isinstance(facts.get(key), list):
            return f"{key} is a list, not text; put it in quotes"
    return None
