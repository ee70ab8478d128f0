"""Writes marks, in a new file for each run so that branches never conflict."""

import datetime
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast

from whydocs.model.catalog import Catalog, CatalogDecision, Change
from whydocs.model.config import Project
from whydocs.model.diagnostics import Problem
from whydocs.model.errors import UsageError, WhydocsError, did_you_mean
from whydocs.model.escapes import require_utf8
from whydocs.model.marks import PAIR_KINDS, Mark, MarkKind, opening_of, text_digest, title_of
from whydocs.model.text import one_line
from whydocs.model.verification import Verification
from whydocs.project import paths
from whydocs.project.settings import output_folder
from whydocs.resolve.capabilities import CapabilityIndex
from whydocs.resolve.references import ReferenceIndex
from whydocs.resolve.relevance import is_tagged
from whydocs.secrets.sanitize import sanitize
from whydocs.system.files import write_atomically
from whydocs.system.git import try_git
from whydocs.write.link_dates import backward_dates
from whydocs.write.marks_file import marks_lines

MAX_WHY_CHARACTERS = 2000

_LINK_KINDS = ("superseded-by", "amended-by")
_CONTRADICTIONS = (
    ("routine", "lasting"),
    ("routine", "capability"),
    ("retired", "rejected"),
    ("retired", "superseded-by"),
    ("rejected", "superseded-by"),
)


def stated_marks(reference: str, why: str, statements: Mapping[str, bool | tuple[str, ...]]) -> list[Mark]:
    """The marks that options such as `superseded_by` and `retired` make about one decision."""
    marks = []
    for option, value in statements.items():
        kind = cast(MarkKind, option.replace("_", "-"))
        if isinstance(value, tuple):
            marks += [Mark(kind, reference, other, why) for other in value]
        elif value:
            marks.append(Mark(kind, reference, why=why))
    if not marks:
        raise UsageError("say what to record, such as --superseded-by REF or --retired; --help lists all")
    _refuse_contradictions(marks)
    return marks


def refuse_shared_names(catalog: Catalog, marks: Sequence[Mark]) -> None:
    """For marks that someone typed, where a change's id may be meant as the name that several share."""
    references = ReferenceIndex.of(catalog)
    for mark in marks:
        for written in (mark.ref, mark.other) if mark.kind in PAIR_KINDS else (mark.ref,):
            name = written if mark.kind == "abandoned" else written.rpartition("#")[0]
            meant = [change for change in references.changes_meant(name.strip()) if change.sure_names]
            if len(meant) > 1:
                choices = " or ".join(f"'{change.sure_names[-1]}'" for change in meant)
                raise WhydocsError(f"'{name}' could mean {len(meant)} changes; write {choices} in its place")


def _refuse_contradictions(marks: Sequence[Mark]) -> None:
    kinds = [mark.kind for mark in marks]
    for one, other in _CONTRADICTIONS:
        if one in kinds and other in kinds:
            raise UsageError(f"--{one} and --{other} contradict each other")
    others = [mark.other for mark in marks if mark.other]
    if len(set(others)) < len(others):
        raise UsageError("two options name the same decision or capability; keep one")
    if kinds.count("twin") > 1:
        raise UsageError("a decision has one twin at most")


def record_marks(project: Project, catalog: Catalog, marks: Sequence[Mark], *, by: str | None = None) -> list[Path]:
    """Writes all of the marks, or raises an error having written none. Returns a file for each project."""
    require_utf8(by or "", "the author's name")
    author = sanitize(one_line(by or _user_of(project))).text
    now = datetime.datetime.now(datetime.UTC)
    # Within a day, the order of the names says which of two marks is the later one.
    name = f"{now:%Y-%m-%d-%H%M%S%f}-{os.urandom(2).hex()}.toml"
    by_home = defaultdict(list)
    for mark in check_marks(catalog, marks, project):
        by_home[_home_of(mark, project, catalog)].append(mark)

    texts = {}
    for home, own in by_home.items():
        keeper = catalog.projects[home].project if home else project
        file = output_folder(keeper, paths.MARKS) / name
        _refuse_private(catalog, own, keeper, file)
        local_marks = [_with_paths_from(keeper, project, _local(mark, home)) for mark in own]
        texts[file] = "".join(marks_lines(local_marks, author, now.date()))
    for file, text in texts.items():
        write_atomically(file, text)
    return list(texts)


def _refuse_private(catalog: Catalog, marks: Sequence[Mark], keeper: Project, file: Path) -> None:
    """A mark quotes what it names, so it would carry the words of an ignored file into a commit."""
    shared = catalog.shared
    if shared is None:
        return
    for name in (name for mark in marks for name in (mark.ref, mark.other)):
        is_private_decision = name in catalog.decisions and name not in shared.decisions
        is_private_change = name in catalog.changes and name not in shared.changes
        if not (is_private_decision or is_private_change):
            continue
        if try_git(keeper.root, "check-ignore", "--", str(file)):
            return
        raise WhydocsError(
            f"{name} is in a file that git ignores, and a mark would quote it in a file that git keeps; "
            "commit it first, or set publish-ignored = true in whydocs.toml"
        )


def check_marks(catalog: Catalog, marks: Sequence[Mark], project: Project | None = None) -> list[Mark]:
    """The marks as they would be stored, with full references and their decisions' texts. Raises on the first fault."""
    checker = _Checker(catalog, project)
    return [checker.check(mark) for mark in marks]


class _Checker:
    def __init__(self, catalog: Catalog, project: Project | None) -> None:
        self._catalog = catalog
        self._project = project or Project(Path())
        self._references = ReferenceIndex.of(catalog)
        self._new_targets: defaultdict[str, list[str]] = defaultdict(list)  # the links of this run so far

    def check(self, mark: Mark) -> Mark:
        if len(mark.why) > MAX_WHY_CHARACTERS:
            raise UsageError(f"the reason is longer than the limit of {MAX_WHY_CHARACTERS:,} characters")
        require_utf8(mark.why, "the reason")
        if mark.why:
            mark = mark._replace(why=self._redacted(mark.why))
        mark = mark.each(lambda verification: verification.reworded(self._redacted))
        if mark.kind == "explained":
            return mark
        if mark.kind == "abandoned":
            change = self._change(mark.ref)
            return mark._replace(ref=change.id, title=title_of(_first_title_in(change)))
        decision = self._decision(mark.ref)
        mark = mark._replace(ref=decision.ref, title=title_of(decision.title), opening=opening_of(decision.rationale))
        if mark.kind == "checked":
            return mark._replace(digest=text_digest(decision))
        if mark.verification:
            return self._verified(mark, mark.verification, decision)
        if mark.kind == "capability":
            return mark._replace(other=self._capability(mark.other, decision))
        if (
            mark.kind == "routine"
            and any(map(is_tagged, self._with_twin(decision)))
            and not _judged_capabilities(decision)
        ):
            raise WhydocsError(f"{decision.ref} has a capability or a link, so it is never routine")
        if mark.kind not in PAIR_KINDS:
            return mark
        other = self._decision(mark.other)
        self._check_pair(mark, decision, other)
        mark = mark._replace(other=other.ref, other_title=title_of(other.title))
        return mark._replace(other_opening=opening_of(other.rationale))

    def _redacted(self, text: str) -> str:
        return sanitize(one_line(text), self._project.config.accepted_secrets).text

    def _verified(self, mark: Mark, verification: Verification, decision: CatalogDecision) -> Mark:
        """An unknown capability is dropped. An earlier judge's stay, unless others are given."""
        given = verification.capabilities or _judged_capabilities(decision)
        names = filter(None, map(self._capabilities_of(decision).real_name, given))
        own_names = tuple(name.removeprefix(f"{decision.project}:") for name in dict.fromkeys(names))
        verification = verification._replace(capabilities=own_names, amendments=len(decision.amended_by))
        return mark._replace(verification=verification, digest=" ".join(map(text_digest, self._with_twin(decision))))

    def _check_pair(self, mark: Mark, old: CatalogDecision, new: CatalogDecision) -> None:
        if old.ref == new.ref:
            raise WhydocsError(f"{old.ref} is on both sides of the mark")
        are_twins = old.twin == new.ref
        if mark.kind in _LINK_KINDS:
            if not are_twins and self._reverses(old, new):
                cause = f"{old.ref} already replaces or amends {new.ref}"
                raise WhydocsError(f"{cause}, so this would make a cycle")
            self._new_targets[new.ref].append(old.ref)
        elif mark.kind == "twin" and not are_twins:
            if self._reverses(old, new) or self._reverses(new, old):
                cause = "one replaces or amends the other"
                raise WhydocsError(f"{old.ref} and {new.ref} are no twins, since {cause}")
        elif mark.kind == "not-reversed-by" and self._is_linked_in_text(old, new):
            where = f"{new.phase.path}:{new.line}"
            raise WhydocsError(f"{where}: this file links the two; a mark cannot undo that")

    def _reverses(self, later: CatalogDecision, earlier: CatalogDecision) -> bool:
        """Directly, or through others."""
        wanted = {earlier.ref, earlier.twin}
        seen = set()
        pending = [later]
        while pending:
            for version in self._with_twin(pending.pop()):
                for ref in (*version.supersedes, *version.amends, *self._new_targets[version.ref]):
                    if ref in wanted:
                        return True
                    if ref not in seen:
                        seen.add(ref)
                        pending.append(self._catalog.linked(ref))
        return False

    def _is_linked_in_text(self, old: CatalogDecision, new: CatalogDecision) -> bool:
        """Whether a link joins the two that no mark has made."""
        for mark in old.marks:
            if mark.kind in _LINK_KINDS and mark.other in (new.ref, new.twin):
                return False
        targets = (*new.supersedes, *new.amends)
        return old.ref in targets or old.twin in targets

    def _with_twin(self, decision: CatalogDecision) -> list[CatalogDecision]:
        if decision.twin:
            return [decision, self._catalog.linked(decision.twin)]
        return [decision]

    def _decision(self, written: str) -> CatalogDecision:
        found = self._references.find(written)
        if isinstance(found, Problem):
            # The message suggests tags, where a command takes bare references.
            raise WhydocsError(found.message.replace("`supersedes: ", "'").replace("`", "'"))
        return self._catalog.linked(found)

    def _change(self, written: str) -> Change:
        changes = self._references.changes_named(written.strip())
        if not changes and "#" in written:
            raise WhydocsError(f"there is no change '{written}'; name the change alone")
        if not changes:
            hint = did_you_mean(written, self._catalog.changes)
            raise WhydocsError(f"there is no change '{written}'{hint}")
        if len(changes) > 1:
            raise WhydocsError(f"'{written}' could mean {' or '.join(change.id for change in changes)}")
        return changes[0]

    def _capabilities_of(self, decision: CatalogDecision) -> CapabilityIndex:
        member = self._catalog.projects.get(decision.project or "")
        config = member.project.config if member else self._project.config
        return CapabilityIndex(self._catalog.capabilities, config, decision.project)

    def _capability(self, written: str, decision: CatalogDecision) -> str:
        found = self._capabilities_of(decision).find(written)
        if isinstance(found, Problem):
            raise WhydocsError(found.message)
        return found


def _judged_capabilities(decision: CatalogDecision) -> tuple[str, ...]:
    return decision.verification.capabilities if decision.verification else ()


def _first_title_in(change: Change) -> str:
    for phase in change.phases:
        for decision in phase.record.decisions:
            return decision.title
    return ""


def cautions(catalog: Catalog, checked: Sequence[Mark]) -> list[str]:
    found = []
    for mark in checked:
        if mark.kind not in _LINK_KINDS:
            continue
        if dates := backward_dates(catalog.linked(mark.ref), catalog.linked(mark.other)):
            found.append(f"caution: {dates}; if you meant it the other way round, delete that file")
    return found


def _user_of(project: Project) -> str:
    name = try_git(project.root, "config", "user.name") or os.environ.get("USER") or os.environ.get("USERNAME")
    return name or "unknown"


def _home_of(mark: Mark, top: Project, catalog: Catalog) -> str | None:
    """The project that keeps the mark: the decision's own, unless that lies in another repository."""
    member = catalog.projects.get(mark.ref.partition(":")[0])
    if member and member.project.root.is_relative_to(top.root) and not (member.project.root / ".git").exists():
        return member.name
    return next((name for name, each in catalog.projects.items() if each.project.root == top.root), None)


def _local(mark: Mark, home: str | None) -> Mark:
    """Inside a project, its own references have no prefix, so that they also work there alone."""
    if home is None:
        return mark
    return mark._replace(ref=mark.ref.removeprefix(f"{home}:"), other=mark.other.removeprefix(f"{home}:"))


def _with_paths_from(keeper: Project, top: Project, mark: Mark) -> Mark:
    return mark.each(lambda verification: verification.moved(lambda path: paths.relative(keeper, top.root / path)))
