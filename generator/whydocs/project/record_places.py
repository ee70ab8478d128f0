"""Where a project keeps its decision records."""

from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.model.passed_over import PassedOver
from whydocs.project.adr_folders import adr_folders
from whydocs.project.survey import survey


class RecordPlaces(NamedTuple):
    """Folders and single files, relative to the root."""

    usual: list[str]  # or those that the settings name
    others: list[str]  # found by what they hold
    passed_over: list[PassedOver]

    @property
    def all(self) -> list[str]:
        return [*self.usual, *self.others]


def record_places(project: Project) -> RecordPlaces:
    usual = adr_folders(project.root, project.config)
    if project.config.adr_folders is not None or "." in usual:
        return RecordPlaces(usual, [], [])
    covered = tuple(f"{folder}/" for folder in usual)
    found = survey(project.root)
    others = [path for path in found.records if not f"{path}/".startswith(covered)]
    passed_over = [each for each in found.passed_over if not f"{each.folder}/".startswith(covered)]
    return RecordPlaces(usual, others, passed_over)
