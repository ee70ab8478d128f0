"""Reads a file of marks. docs/reference/marks.md describes the format."""

import datetime
import re
import tomllib
from typing import Annotated, Any, TypeVar, get_args

import msgspec

from whydocs.model.diagnostics import diagnose
from whydocs.model.document import Document
from whydocs.model.errors import did_you_mean
from whydocs.model.marks import FORMAT_VERSION, PAIR_KINDS, Mark, MarkKind
from whydocs.model.verification import NEED_EVIDENCE, CodeVerdict, Evidence, Importance, Verification

_CHECKED_HEADER = re.compile(r"(?m)^[ \t]*\[[ \t]*checked[ \t]*\]")
_LINE_IN_ERROR = re.compile(r" \(at line (\d+), column \d+\)")

# A title, an opening and a digest. Version 1 had no digest.
_CheckedTexts = Annotated[list[str], msgspec.Meta(min_length=2, max_length=3)]


class _File(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    by: str
    date: datetime.date
    mark: list[dict[str, Any]] = []  # checked one by one, so that a bad mark costs no other
    verified: list[dict[str, Any]] = []
    explained: list[dict[str, Any]] = []
    checked: dict[str, str | _CheckedTexts] = {}
    follows: str = ""


class _Entry(msgspec.Struct, forbid_unknown_fields=True, rename="kebab"):
    kind: str
    ref: str
    other: str = ""
    why: str = ""
    title: str = ""
    opening: str = ""
    other_title: str = ""
    other_opening: str = ""


_Count = Annotated[int, msgspec.Meta(ge=1, le=10**9)]


class _Evidence(msgspec.Struct, forbid_unknown_fields=True):
    path: Annotated[str, msgspec.Meta(pattern=r"^[^/\x00][^\x00]*$")]
    lines: tuple[_Count, _Count]
    fingerprint: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,9}-[0-9a-f]{8}-[0-9a-f]+$")]
    copies: tuple[_Count, _Count] = (1, 1)


_Text = Annotated[str, msgspec.Meta(min_length=1)]
_Number = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class _Verified(msgspec.Struct, forbid_unknown_fields=True):
    ref: str
    title: str
    digest: str
    verdict: CodeVerdict
    why: _Text
    opening: str = ""
    statement: str = ""
    question: str = ""
    importance: Importance | None = None
    capabilities: tuple[str, ...] = ()
    amendments: _Number = 0
    evidence: list[_Evidence] = []


class _Answer(msgspec.Struct, forbid_unknown_fields=True):
    question: _Text
    answer: _Text
    evidence: Annotated[list[_Evidence], msgspec.Meta(min_length=1)]


class _Explained(msgspec.Struct, forbid_unknown_fields=True):
    capability: str
    verdict: CodeVerdict
    why: _Text
    requirement: str = ""
    digest: str = ""
    importance: Importance | None = None
    amendments: _Number = 0
    evidence: list[_Evidence] = []
    answers: list[_Answer] = []


_Table = TypeVar("_Table", bound=msgspec.Struct)


class _Fault(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def read_marks(text: str) -> Document:
    document = Document()
    try:
        file = _parse(text)
    except _Fault as fault:
        document.diagnostics.append(diagnose("broken-mark", fault.line, f"{fault}; no mark in this file counts"))
        return document

    by, date = file.by, file.date.isoformat()
    for name, read in (("mark", _mark), ("verified", _verified), ("explained", _explained)):
        lines = _lines_of(re.compile(rf"(?m)^[ \t]*\[\[[ \t]*{name}[ \t]*\]\]"), text)
        for position, table in enumerate(getattr(file, name)):
            line = lines[position] if position < len(lines) else 1  # an inline table has no header
            try:
                document.marks.append(read(table)._replace(by=by, date=date, line=line))
            except _Fault as fault:
                document.diagnostics.append(diagnose("broken-mark", line, f"{fault}; this mark does not count"))
    checked_line = next(iter(_lines_of(_CHECKED_HEADER, text)), 1)
    for ref, texts in file.checked.items():
        stated = [texts] if isinstance(texts, str) else texts
        title, opening, digest, *_ = [*stated, "", ""]
        mark = Mark("checked", ref, by=by, date=date, line=checked_line, follows=file.follows)
        document.marks.append(mark._replace(title=title, opening=opening, digest=digest))
    return document


def _parse(text: str) -> _File:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _LINE_IN_ERROR.search(str(error))
        line = int(place[1]) if place else text.rstrip("\n").count("\n") + 1
        raise _Fault(f"not valid TOML: {_LINE_IN_ERROR.sub('', str(error))}", line) from error
    except RecursionError as error:
        raise _Fault("not valid TOML: nested too deeply") from error
    version = table.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise _Fault(f"version {version} is from a later release of whydocs; upgrade to read it")
    return _converted(table, _File)


def _converted(table: dict[str, Any], shape: type[_Table]) -> _Table:
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        raise _Fault(_plain(error)) from error


def _mark(table: dict[str, Any]) -> Mark:
    entry = _converted(table, _Entry)
    kinds = [kind for kind in get_args(MarkKind) if kind not in ("verified", "explained")]
    if entry.kind not in kinds:
        raise _Fault(f"'{entry.kind}' is no kind of mark{did_you_mean(entry.kind, kinds, cutoff=0)}")
    needs_other = entry.kind in (*PAIR_KINDS, "capability")
    if needs_other and not entry.other:
        raise _Fault(f"a '{entry.kind}' mark needs 'other'")
    if entry.other and not needs_other:
        raise _Fault(f"a '{entry.kind}' mark takes no 'other'")
    return Mark(**msgspec.structs.asdict(entry))


def _verified(table: dict[str, Any]) -> Mark:
    entry = _converted(table, _Verified)
    verification = _verification(entry)._replace(
        statement=entry.statement, question=entry.question, capabilities=entry.capabilities
    )
    mark = Mark("verified", entry.ref, title=entry.title, opening=entry.opening, digest=entry.digest)
    return mark._replace(verification=verification)


def _explained(table: dict[str, Any]) -> Mark:
    entry = _converted(table, _Explained)
    replies = []
    for each in entry.answers:
        replies.append(Verification("holds", each.answer, _evidence(each.evidence), question=each.question))
    mark = Mark("explained", entry.capability, entry.requirement, digest=entry.digest)
    return mark._replace(verification=_verification(entry), replies=tuple(replies))


def _verification(entry: _Verified | _Explained) -> Verification:
    if entry.verdict in NEED_EVIDENCE and not entry.evidence:
        raise _Fault(f"the verdict '{entry.verdict}' needs 'evidence'")
    evidence = _evidence(entry.evidence)
    return Verification(entry.verdict, entry.why, evidence, importance=entry.importance, amendments=entry.amendments)


def _evidence(places: list[_Evidence]) -> tuple[Evidence, ...]:
    return tuple(Evidence(each.path, *each.lines, each.fingerprint, each.copies) for each in places)


def _plain(error: msgspec.ValidationError) -> str:
    """msgspec's message in TOML's terms."""
    message = str(error).replace("Object missing required", "it lacks the").replace("Object contains", "it has the")
    message = message.replace(" - at `$.", " at `")
    return message.replace("`", "'").replace("field", "key")


def _lines_of(header: re.Pattern[str], text: str) -> list[int]:
    lines = []
    line, position = 1, 0
    for match in header.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        lines.append(line)
    return lines
