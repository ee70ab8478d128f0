"""Where a project keeps its decision records."""

from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.project.adr_folders import adr_folders
from whydocs.project.survey import survey


class RecordPlaces(NamedTuple):
    """Folders and single files, relative to the root."""

    usual: list[str]  # or those that the settings name
    others: list[str]  # found by what they hold

    @property
    def all(self) -> list[str]:
        return [*self.usual, *self.others]


def record_places(project: Project) -> RecordPlaces:
    usual = adr_folders(project.root, project.config)
    if project.config.adr_folders is not None or "." in usual:
        return RecordPlaces(usual, [])
    covered = tuple(f"{folder}/" for folder in usual)
    return RecordPlaces(usual, [path for path in survey(project.root).records if not f"{path}/".startswith(covered)])
