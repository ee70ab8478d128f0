"""Picks decision records out of a repository's files by what they are, wherever they lie.

It only glances at their headings and labels, which look much the same in every markup. Reading them comes later.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from whydocs.languages import words
from whydocs.model.errors import FileError
from whydocs.model.generated import is_generated
from whydocs.model.passed_over import PassedOver
from whydocs.model.record_ids import markup_of, without_ending
from whydocs.project.record_names import (
    is_front_page,
    is_index,
    is_named_for_records,
    is_template,
    speaks_of_records,
    words_in,
)
from whydocs.system.files import read_bytes

# A folder with one of these in its name holds test data, samples, other people's work or a build.
_NOT_OUR_RECORDS = {
    *("test", "tests", "testdata", "fixture", "fixtures", "e2e", "mocks", "snapshots", "evals"),
    *("example", "examples", "sample", "samples", "skills", "assets", "scaffold", "scaffolds", "cookiecutter"),
    *("vendor", "vendored", "third", "thirdparty", "3rdparty", "deps", "venv", "dist"),
}
_NOT_OUR_FOLDERS = {"node_modules", "site-packages", "_site", "_build"}
_PLANNING = re.compile(r"(?:^|/)openspec/(?:changes|archive|specs|schemas)/")
# Numbered documents of these kinds often have a decision in them.
_OTHER_KINDS = {
    *("rfc", "rfcs", "plan", "plans", "planning", "specs", "issues", "tasks"),
    *("meetings", "minutes", "sessions", "posts", "blog"),
}
_NUMBERED = re.compile(r"(?:[a-z]+[-_ ]){0,3}(?:\d{3}|\d{4}-\d\d|adr[-_ ]?\d|[a-z]+0\d)", re.I)  # 0007-cache, ARCH-007
_SURELY_NUMBERED = re.compile(r"^0\d{3}|adr", re.I)
_CODE = re.compile(r"^ *(`{3,}|~{3,}(?=[a-z]))(?s:.*?)^ *\1", re.M)
# What parts a heading into labels: "Outcome - Decision", "Status (required)", "Context <!-- optional -->".
_BETWEEN_LABELS = re.compile(r" [-–—/] |[(（]|<!--")
_HEADING = re.compile(r"[#=]+ ")
# A heading, or the label before a colon or in a table's first cell.
_LABEL = re.compile(r"^(?:[^\w\n]|[\d_]){0,12}([^\W\d_][^\n:：|*#=]{0,30})(?:[:：|*#=]|$)", re.M)
_HEADING_WITH_ID = re.compile(r"^[#=]+ \W*(?:[A-Za-z]+-\d|(?:ADR ?|D|Decision )\d|\d{4}-\d\d)", re.M)
# "ADR 7: Cache" or "Shop Decision Record #7", as the title
_CALLED_A_RECORD = re.compile(r"(?:[#=]+|title:) \W?(?:\w+ ){0,2}(?:ADR|Decision Record)[-\s#]*\d", re.I)
_TITLE = re.compile(r"^(?:[#=]+ |title:).*", re.M)
_SIGNS = ("sections.decision", "fields.status", "sections.context", "sections.consequences")
_SAMPLE = 8  # files that speak for a folder


class RecordSearch:
    def __init__(self, root: Path, files: Iterable[str], other_projects: Sequence[str]) -> None:
        self._root = root
        self._other_projects = other_projects
        self._documents: defaultdict[str, list[str]] = defaultdict(list)  # by folder
        self._other_numbered: defaultdict[str, list[str]] = defaultdict(list)
        for path in files:
            folder, _, name = path.rpartition("/")
            if markup_of(name):
                self._documents[posixpath.dirname(folder) if _is_a_folders_text(path) else folder].append(path)
            elif _NUMBERED.match(name):
                self._other_numbered[folder].append(path)
        self._signs: dict[str, Counter[str]] = {}
        self.folders: list[str] = []  # given over to records
        self.files: list[str] = []  # records in any other folder, and files that hold many
        self.passed_over: list[PassedOver] = []

    @property
    def opened(self) -> list[str]:
        return list(self._signs)

    def run(self) -> None:
        for folder, paths in sorted(self._documents.items()):
            if _PLANNING.search(f"{folder}/") or any(_is_within(folder, found) for found in self.folders):
                continue
            paths = [path for path in paths if not is_template(_stem(path))]
            named = _folder_named_for_records(folder)
            if foreign := self._foreign(folder):
                # Only names are looked at, since there may be thousands of such files.
                if named and any(_NUMBERED.match(_stem(path)) for path in paths):
                    self._pass_over(foreign)
            elif named and self._holds_a_record(paths):
                self.folders.append(named)
            else:
                self._search_folder(folder, paths)

    def _search_folder(self, folder: str, paths: Sequence[str]) -> None:
        self.files += filter(self._is_a_log, paths)
        pages = [path for path in paths if _may_be_one_record(_stem(path))]
        records = self._records_among(pages)
        if not records and self._is_announced(folder):
            # As in `doc/caching/index.md`, a record may be all of its folder.
            own_pages = [path for path in paths if "/" in folder and is_front_page(path)]
            records = [path for path in pages or own_pages if self._is_like_a_record(path)]
            pages = pages or records
        if not records:
            if self._may_be_a_series(pages):
                self._pass_over(PassedOver(folder or ".", "few of its numbered files have a Decision section"))
            return
        if kinds := _OTHER_KINDS.intersection(words_in(folder)):
            self._pass_over(PassedOver(folder, f"'{min(kinds)}' in its name speaks of another kind of document"))
            return
        # Among records, every other page and every numbered file is read or named. The top has pages of its own.
        is_mostly_records = bool(folder) and 2 * len(records) > len(pages)
        self.files += [*(pages if is_mostly_records else records), *self._other_numbered[folder]]

    def _foreign(self, folder: str) -> PassedOver | None:
        for project in self._other_projects:
            if _is_within(folder, project):
                return PassedOver(project, "it is a project of its own")
        names = folder.split("/")
        for depth, name in enumerate(names, 1):
            if _is_not_ours(name):
                return PassedOver("/".join(names[:depth]), "its name speaks of tests, samples or other people's work")
        return None

    def _pass_over(self, passed: PassedOver) -> None:
        if passed not in self.passed_over:
            self.passed_over.append(passed)

    def _is_announced(self, folder: str) -> bool:
        """Whether the title of the README at the top, or in the first folder on the way, speaks of records."""
        pages = (path for above in {"", folder.partition("/")[0]} for path in self._documents.get(above, ()))
        return any(self._signs_in(path)["title about records"] for path in pages if is_front_page(path))

    def _holds_a_record(self, paths: Sequence[str]) -> bool:
        """The folder's name says much already."""
        return any(self._has_two_signs(path) or self._is_a_log(path) for path in _sample(paths))

    def _is_a_log(self, path: str) -> bool:
        if not is_named_for_records(_stem(path)):
            return False
        signs = self._signs_in(path)
        is_in_plain_sight = posixpath.dirname(path).lower() in ("", "doc", "docs")
        return is_in_plain_sight or max(signs["heading with an id"], signs["the decision"]) >= 2

    def _records_among(self, paths: Sequence[str]) -> list[str]:
        """In a folder whose name says nothing, one page that looks like a record is not enough."""
        by_prefix = defaultdict(list)
        for path in paths:
            if numbered := _NUMBERED.match(_stem(path)):
                by_prefix[tuple(words_in(numbered[0]))].append(path)
        in_series = {path for series in by_prefix.values() if self._is_a_series(series) for path in series}
        if in_series or (len(paths) > 1 and all(self._is_record(path, 2) for path in paths[:2])):
            return [path for path in paths if path in in_series or self._is_record(path, 2)]
        return []

    def _is_a_series(self, paths: Sequence[str]) -> bool:
        if len(paths) == 1:
            return bool(_SURELY_NUMBERED.search(_stem(paths[0]))) and self._is_record(paths[0], 1)
        sample = _sample(paths)
        return 2 * sum(self._is_record(path, 1) for path in sample) >= len(sample)

    def _may_be_a_series(self, paths: Sequence[str]) -> bool:
        """Numbered as records are, and with some of their parts. A glance may have missed the rest."""
        sample = _sample([path for path in paths if _SURELY_NUMBERED.search(_stem(path))])
        return sum(map(self._has_two_signs, sample)) > 1

    def _has_two_signs(self, path: str) -> bool:
        return len(self._signs_in(path).keys() & _SIGNS) >= 2

    def _is_like_a_record(self, path: str) -> bool:
        """Enough where records are announced. If reading finds too little, it names the file."""
        return self._has_two_signs(path) or self._signs_in(path)["the decision"] == 1

    def _is_record(self, path: str, other_signs: int) -> bool:
        signs = self._signs_in(path)
        has_adr_in_name = "adr" in words_in(_stem(path))
        if signs["called a record"]:
            return has_adr_in_name or bool(signs.keys() & _SIGNS)
        states_a_decision = signs["the decision"] == 1 or (signs["the decision"] and signs["fields.status"] == 1)
        return bool(states_a_decision or has_adr_in_name) and len(signs.keys() & _SIGNS[1:]) >= other_signs

    def _signs_in(self, path: str) -> Counter[str]:
        if path not in self._signs:
            self._signs[path] = _count_signs(self._root / path)
        return self._signs[path]


def _count_signs(file: Path) -> Counter[str]:
    try:
        content = b"" if file.is_symlink() else read_bytes(file)
    except FileError:
        content = b""
    # Our own pages are no records, and can be megabytes long.
    text = "" if is_generated(content) else content.decode(errors="replace")
    text = _CODE.sub("", text)  # a guide to records quotes them
    signs: Counter[str] = Counter()
    for line in text.split("\n"):
        pieces = _BETWEEN_LABELS.split(line) if _HEADING.match(line) else [line]
        labels = (found[1].strip(" \t\r_.)）").lower() for found in map(_LABEL.match, pieces) if found)
        signs.update({sign for label in labels for sign in _meanings().get(label, ())})
    signs["heading with an id"] = len(_HEADING_WITH_ID.findall(text))
    title = next(iter(_TITLE.findall(text)), "")
    signs["called a record"] = bool(_CALLED_A_RECORD.match(title))
    signs["title about records"] = speaks_of_records(title)
    return signs


@cache
def _meanings() -> dict[str, list[str]]:
    meanings = defaultdict(list)
    for sign in _SIGNS:
        for word in words(sign):
            meanings[word].append(sign)
    # A design has "Decisions" and an RFC a "Proposal". Only a record has the one decision.
    for word in (*words("headings.decision"), *words("records.outcome")):
        meanings[word].append("the decision")
    return dict(meanings)


def _may_be_one_record(stem: str) -> bool:
    """True for `001-record-decisions`, but not for `decisions`."""
    return bool(_NUMBERED.match(stem)) or not (is_index(stem) or is_named_for_records(stem))


def _is_not_ours(name: str) -> bool:
    return name in _NOT_OUR_FOLDERS or not (_NOT_OUR_RECORDS | words("records.templates")).isdisjoint(words_in(name))


def _is_within(folder: str, above: str) -> bool:
    return f"{folder}/".startswith(f"{above}/")


def _folder_named_for_records(folder: str) -> str | None:
    names = folder.split("/")
    for depth, name in enumerate(names, 1):
        if is_named_for_records(name):
            return "/".join(names[:depth])
    return None


def _sample(paths: Sequence[str]) -> Sequence[str]:
    return paths[:: len(paths) // _SAMPLE + 1]


def _is_a_folders_text(path: str) -> bool:
    """As in `0007-cache/README.md`."""
    folders = path.split("/")[:-1]
    return bool(folders and _NUMBERED.match(folders[-1])) and is_front_page(path)


def _stem(path: str) -> str:
    return path.split("/")[-2] if _is_a_folders_text(path) else without_ending(posixpath.basename(path))
