"""The register as one repository sees it.

Rows are filed under a folder's name, as the shell scripts file them, and two repositories can have the same name.
So each row that we write names its repository as the owner, and others do not see it. A row without an owner is
seen by all repositories of that name, until one of them carries its plan on.
"""

import sqlite3
from pathlib import Path

from whydocs.memory.database import transaction
from whydocs.memory.project_names import project_folder, project_names
from whydocs.memory.register import store
from whydocs.memory.register.repositories import folders_of, repositories_named, repository_of
from whydocs.memory.register.store import RegisterEntry
from whydocs.model.errors import WhydocsError, did_you_mean
from whydocs.system.checkout import main_checkout


def open_register(
    database: sqlite3.Connection, start: Path, project: str | None = None, *, recording: bool = False
) -> "Register":
    """`project` is the name that the user gave, if any."""
    own_names = project_names(start)
    names = project_names(start, project)
    if names[0] not in own_names:
        return Register(database, names)
    repository = repository_of(database, main_checkout(project_folder(start)), recording=recording)
    if project is None:
        # A worktree may be named like another repository, whose rows are not its own.
        main_name, *worktree_names = names
        unclaimed = [name for name in worktree_names if not repositories_named(database, name)]
        names = [main_name, *unclaimed]
    return RepositoryRegister(database, names, repository, vouched=project is not None)


class Register:
    """Every row under a name that the user gave, and that is not this repository's."""

    def __init__(self, database: sqlite3.Connection, names: list[str]) -> None:
        self.name = names[0]
        self._database = database
        self._names = names

    def entries(self, slug: str | None = None) -> list[RegisterEntry]:
        found = []
        for name in self._names:
            found += store.entries(self._database, name, slug)
        return found

    def plan(self, slug: str) -> list[RegisterEntry]:
        """A plan is never split between two names. If it is under several, the last one counts."""
        found = self.entries(slug)
        return [entry for entry in found if entry.project == found[-1].project]

    def search(self, text: str, limit: int) -> list[RegisterEntry]:
        """The entries that hold any of the words, best first."""
        visible = set(self.entries())
        found = store.search(self._database, self._names, text)
        return [entry for entry in found if entry in visible][:limit]

    def record(self, entry: RegisterEntry, supersede: str | None = None) -> RegisterEntry:
        """Stores the entry and marks the one that it supersedes, or does neither. Returns it with its project."""
        if supersede == entry.decision_id:
            raise WhydocsError(f"{supersede} cannot supersede itself; nothing was recorded")
        with transaction(self._database):
            entry = entry._replace(project=self._name_for(entry.slug))
            if supersede is not None:
                store.supersede(self._database, supersede, entry)
            store.take_effect(self._database, entry)
            self._write(entry)
        return entry

    def plan_to_publish(self, slug: str) -> list[RegisterEntry]:
        plan = self.plan(slug)
        if not plan:
            raise WhydocsError(self.describe_absence(slug))
        return plan

    def describe_absence(self, slug: str) -> str:
        hint = did_you_mean(slug, {entry.slug for entry in self.entries()})
        return f"the register has no plan '{slug}' in the project '{self.name}'{hint}"

    def _name_for(self, slug: str) -> str:
        return self.name

    def _write(self, entry: RegisterEntry) -> None:
        store.write_entry(self._database, entry)


class RepositoryRegister(Register):
    """The rows of the repository that the command runs in.

    `vouched` means that the user gave its name with --project, and so claims the ownerless rows.
    """

    def __init__(self, database: sqlite3.Connection, names: list[str], repository: int, *, vouched: bool) -> None:
        # A plan is filed under this name if another repository of the same name has its slug.
        self._spare_name = f"{names[0]}~{repository}"
        super().__init__(database, [*names, self._spare_name])
        self._repository = repository
        self._vouched = vouched

    def entries(self, slug: str | None = None) -> list[RegisterEntry]:
        rows = super().entries(slug)
        ours = self._our_owners(rows)
        if self._vouched:
            return [row for row in rows if row.owner in ours or row.owner is None]
        foreign_plans = self._foreign_plans(rows, ours)
        return [row for row in rows if row.owner in ours or (row.project, row.slug) not in foreign_plans]

    def _foreign_plans(self, rows: list[RegisterEntry], ours: set[int]) -> set[tuple[str, str]]:
        """The project and slug of each plan whose ownerless rows are another repository's."""
        plans = set()
        for row in rows:
            if row.owner is not None and row.owner not in ours:
                plans.add((row.project, row.slug))
            # Our plan is under the spare name only because the usual one was taken.
            if row.project == self._spare_name:
                plans.add((self.name, row.slug))
        return plans

    def plan_to_publish(self, slug: str) -> list[RegisterEntry]:
        """Publishing makes private text public, so a doubt about whose it is stops it."""
        plan = super().plan_to_publish(slug)
        uncertain = [entry.decision_id for entry in plan if self._is_uncertain(entry)]
        if uncertain:
            name = self.name if plan[0].project == self._spare_name else plan[0].project
            raise WhydocsError(
                f"nothing was published: any repository called '{name}' may have recorded {', '.join(uncertain)}."
                f" Read them with 'whydocs register show'; if they are this one's, publish with --project {name}"
            )
        if self._vouched:
            self._adopt(plan)
        return plan

    def _is_uncertain(self, entry: RegisterEntry) -> bool:
        """Whether another repository of the same name may have recorded the entry."""
        return entry.owner is None and not self._vouched

    def describe_absence(self, slug: str) -> str:
        message = super().describe_absence(slug)
        for row in store.entries(self._database, self.name, slug):
            if row.owner is not None and not folders_of(self._database, row.owner):
                advice = f"a repository of this name that has moved has one: add --project {self.name}"
                return f"{message} ({advice})"
        return message

    def _our_owners(self, rows: list[RegisterEntry]) -> set[int]:
        """This repository and, if the user vouches, those that are no longer where they were."""
        owners = {self._repository}
        if self._vouched:
            for owner in {row.owner for row in rows}:
                if owner is not None and not folders_of(self._database, owner):
                    owners.add(owner)
        return owners

    def _name_for(self, slug: str) -> str:
        """The project name under which a new entry of this plan is filed."""
        plan = self.plan(slug)
        if plan and plan[0].project != self.name:
            return plan[0].project
        has_foreign_rows = plan != store.entries(self._database, self.name, slug)
        if has_foreign_rows:
            return self._spare_name
        is_contested = bool(plan) and all(self._is_uncertain(entry) for entry in plan)
        # Of several namesakes, only the first to use the register may overwrite rows that have no owner.
        if is_contested and any(other < self._repository for other in self._namesakes()):
            return self._spare_name
        return self.name

    def _write(self, entry: RegisterEntry) -> None:
        super()._write(entry)
        for row in self.plan(entry.slug):
            if self._vouched or row.decision_id == entry.decision_id:
                store.set_owner(self._database, row, self._repository)

    def _adopt(self, plan: list[RegisterEntry]) -> None:
        for entry in plan:
            if entry.owner != self._repository:
                store.set_owner(self._database, entry, self._repository)

    def _namesakes(self) -> list[int]:
        named = repositories_named(self._database, self.name)
        return [other for other in named if other != self._repository]
