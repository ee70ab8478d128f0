"""Takes one JSON answer out of what a judge printed. Whatever is unclear is refused."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from whydocs.model.errors import WhydocsError
from whydocs.model.text import shorten
from whydocs.secrets.sanitize import sanitize

V = TypeVar("V", bound=msgspec.Struct)

_LONGEST_QUOTE = 160
# What may be an answer: `{"verdicts"`, `[{` or `[]`. A check box, `[ ]`, or a link is none.
_ANSWER_START = re.compile(r'\{\s*"(?:verdicts|problem)"|\[(?:\]|\s*\{|\s*\n\s*\])')
_FENCE = re.compile(r"```\w*")


class BadAnswer(WhydocsError):
    """The judge failed, or said something that is no answer to its question."""


class _Answer(msgspec.Struct, forbid_unknown_fields=True):
    verdicts: list[Any]
    problem: str | None = None  # a judge that must keep to a schema has no other way to refuse


def verdicts_in(answer: object, verdict_type: type[V]) -> list[V]:
    """`answer` is a judge's output, or JSON that is already parsed: the object, or only its list of verdicts."""
    words = ""
    if isinstance(answer, str):
        answer = _final_message(answer.removeprefix("\ufeff"))
    if isinstance(answer, str):
        answer, words = _json_in(answer)
    if isinstance(answer, list):
        answer = {"verdicts": answer}
    try:
        stated = msgspec.convert(answer, _Answer)
        if stated.problem:
            raise _reported(stated.problem)
        verdicts = msgspec.convert(stated.verdicts, list[verdict_type])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        cause = shorten(str(error), _LONGEST_QUOTE)
        raise BadAnswer(f"the answer is not a list of verdicts ({cause}): {_quoted(answer)}") from error
    # The words may be a refusal, or name what the list lacks.
    if words and not verdicts:
        raise BadAnswer(f"an answer with no verdicts must stand alone, but the judge also says {_quoted(words)}")
    return verdicts


def answer_schema(verdict_type: type[msgspec.Struct]) -> dict[str, object]:
    """In the strict form that every agent's structured output accepts."""
    (verdict,), definitions = msgspec.json.schema_components([verdict_type], ref_template="#/$defs/{name}")
    problem = {"type": ["string", "null"], "description": "Null, unless you could not do the task. Then say why."}
    schema = {"type": "object", "properties": {"verdicts": {"type": "array", "items": verdict}, "problem": problem}}
    return _strict(schema) | {"$defs": {name: _strict(each) for name, each in definitions.items()}}


def _strict(schema: dict[str, Any]) -> dict[str, Any]:
    """Every key is required, no other is allowed, and every value has a type and no default."""
    strict = {key: value for key, value in schema.items() if key != "default"}
    if "enum" in schema:
        strict["type"] = "string"
    if "anyOf" in schema:
        strict["anyOf"] = [_strict(choice) for choice in schema["anyOf"]]
    if "items" in schema:
        strict["items"] = _strict(schema["items"])
    if "properties" in schema:
        strict["properties"] = {name: _strict(each) for name, each in schema["properties"].items()}
        strict["required"] = list(schema["properties"])
        strict["additionalProperties"] = False
    return strict


def _final_message(output: str) -> object:
    """Takes the agent's last words out of the JSON that its command wraps them in, if it does."""
    message: object = output
    for event in _events(output):
        match event:
            # claude -p --output-format json
            case {"type": "result", "is_error": True}:
                raise _reported(event.get("result") or event.get("subtype"))
            case {"type": "result", "structured_output": dict(structured)}:
                message = structured
            case {"type": "result", "result": str(text)}:
                message = text
            # codex exec --json
            case {"type": "item.completed", "item": {"type": "agent_message", "text": str(text)}}:
                message = text
            # codex, gemini and most other programs
            case {"error": error} if error:
                raise _reported(error)
            # gemini --output-format json
            case {"response": str(text)}:
                message = text
    return message


def _events(output: str) -> list[dict[str, object]]:
    """The JSON objects in an output that is one object, a list of them, or one on each line."""
    values: list[object] = []
    try:
        whole = json.loads(output)
        values = whole if isinstance(whole, list) else [whole]
    except (ValueError, RecursionError):
        for line in output.split("\n"):
            with suppress(ValueError, RecursionError):
                values.append(json.loads(line))
    return [value for value in values if isinstance(value, dict)]


def _json_in(message: str) -> tuple[object, str]:
    """The one answer in a message, and the words around it. Models like to put it in a code fence."""
    with suppress(ValueError, RecursionError):
        return json.loads(message), ""
    answers: list[object] = []
    around = ""
    has_own_lines = False
    end = 0
    for found in _ANSWER_START.finditer(message):
        start = found.start()
        if start < end:
            continue
        around += message[end:start]
        try:
            value, end = json.JSONDecoder().raw_decode(message, start)
        except (ValueError, RecursionError) as error:
            raise BadAnswer(f"the answer is not valid JSON: {error}") from error
        # JSON inside a sentence is not the answer, but it may be a correction of it.
        if _has_lines_to_itself(message, start, end):
            has_own_lines = True
        if value not in answers:
            answers.append(value)
        if len(answers) > 1:
            raise BadAnswer("the judge gives two different answers")
    if not has_own_lines:
        raise BadAnswer(f"the answer holds no JSON on lines of its own: {_quoted(message)}")
    return answers[0], _words_in(around + message[end:])


def _has_lines_to_itself(message: str, start: int, end: int) -> bool:
    before = message[:start].rpartition("\n")[2]
    after = message[end:].partition("\n")[0]
    return not _words_in(before) and not _words_in(after)


def _words_in(text: str) -> str:
    return _FENCE.sub("", text).strip()


def _reported(error: object) -> BadAnswer:
    return BadAnswer(f"the judge reports an error: {_quoted(error)}")


def _quoted(said: object) -> str:
    return f"'{shorten(sanitize(str(said)).text, _LONGEST_QUOTE)}'"
