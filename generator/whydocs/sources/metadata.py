"""Reads YAML with every value as text, so that a hash or a time is never retyped."""

from whydocs.model.diagnostics import diagnose
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.text.patterns import lazy_pattern

Facts = dict[str, str | list[str]]

# YAML would read the sanitizer's markers as lists, so other characters stand in for their brackets meanwhile.
_MARKER = lazy_pattern(r"\[(REDACTED:[a-z-]+|HOST)\]")
_DISGUISED_MARKER = lazy_pattern("\ue000(REDACTED:[a-z-]+|HOST)\ue001")


def read_yaml(text: str, first_line: int = 1) -> Facts:
    import yaml

    try:
        loaded = yaml.load(_MARKER.sub("\ue000\\1\ue001", text), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "nested too deeply")
        raise FileError("", f"not valid YAML: {problem}", first_line + (mark.line if mark else 0)) from error
    if not isinstance(loaded, dict | None):
        raise FileError("", "not a YAML mapping of keys to values", first_line)
    facts: Facts = {}
    for key, value in (loaded or {}).items():
        if isinstance(value, str):
            facts[key] = _with_markers(value)
        elif isinstance(value, list):
            facts[key] = [_with_markers(item) for item in value if isinstance(item, str)]
    return facts


def _with_markers(value: str) -> str:
    return _DISGUISED_MARKER.sub(r"[\1]", value)


def read_change_metadata(text: str) -> Document:
    """A change's `.openspec.yaml`."""
    try:
        return Document(facts=read_yaml(text))
    except FileError as error:
        return Document(diagnostics=[diagnose("broken-front-matter", error.line or 1, error.cause)])
