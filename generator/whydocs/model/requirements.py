"""What a spec requires, and what changes did to it."""

import re
from typing import Literal, NamedTuple
from urllib.parse import quote

from whydocs.model.verification import DRIFTING, Verification, verification_data

Operation = Literal["added", "modified", "removed", "renamed"]

# Below decisions/, these names are a list's own files and its later pages.
_RESERVED_NAME = re.compile(r"index\.html|filters\.js|page_\d+", re.I)


class WrittenRequirement(NamedTuple):
    """In a main spec. Its texts are Markdown."""

    name: str
    line: int
    statement: str
    scenarios: str  # all from the first heading in its block
    digest: str  # of both texts, whatever their white space


class RequirementEdit(NamedTuple):
    """In a change's delta spec."""

    operation: Operation
    name: str
    former_name: str = ""  # of one that is renamed
    digest: str = ""  # of the text that it adds, or puts in place of the old one


class Requirement(NamedTuple):
    capability: str
    anchor: str  # on its capability's page
    path: str
    written: WrittenRequirement
    changes: tuple[str, ...] = ()  # those that added, renamed or modified it, oldest first
    worded_by: str | None = None  # the one of them that its text is from
    open_changes: tuple[str, ...] = ()  # not archived, and their deltas say something else
    verification: Verification | None = None  # of this very text

    @property
    def has_current_verdict(self) -> bool:
        return self.verification is not None and self.verification.current

    @property
    def is_drifted(self) -> bool:
        return self.verification is not None and self.verification.verdict in DRIFTING

    @property
    def differs_in_a_detail(self) -> bool:
        return self.verification is not None and bool(self.verification.caveat)

    @property
    def is_verified(self) -> bool:
        return self.verification is not None and self.verification.confirms

    @property
    def warning(self) -> str:
        """What whoever relies on its text must know, or nothing."""
        found = self.verification
        if found is None or not (self.is_drifted or self.differs_in_a_detail):
            return ""
        difference = f"The code differs: {found.why}" if self.is_drifted else found.caveat
        return f"{difference} {found.lapse}".strip()

    @property
    def name(self) -> str:
        return self.written.name

    @property
    def ref(self) -> str:
        return f"{capability_ref(self.capability)}#{self.anchor}"

    @property
    def url(self) -> str:
        return f"{quote(capability_folder(self.capability))}#{self.anchor}"


def capability_ref(name: str) -> str:
    """A change may bear the name of a capability."""
    return f"specs/{name}"


def subject_of(ref: str) -> str:
    """The capability, or the system, in the reference of a requirement or an answer."""
    return ref.removeprefix("specs/").rpartition("#")[0]


def project_of(subject: str) -> str | None:
    return subject.rpartition(":")[0] or None


def capability_path(name: str) -> str:
    """A project's prefix becomes a folder. A capability's own name has no colon."""
    parts = name.replace(":", "/").split("/")
    return "/".join(f"{part}_" if _RESERVED_NAME.fullmatch(part) else part for part in parts)


def capability_folder(name: str) -> str:
    """Of its page."""
    return f"decisions/{capability_path(name)}/"


def requirement_data(requirement: Requirement) -> dict[str, object]:
    """Its one JSON shape. A command may add keys."""
    return {
        "ref": requirement.ref,
        "capability": requirement.capability,
        "name": requirement.name,
        "changes": requirement.changes,
        "open_changes": requirement.open_changes,
        "verification": requirement.verification and verification_data(requirement.verification),
        "path": requirement.path,
        "line": requirement.written.line,
        "url": requirement.url,
    }
