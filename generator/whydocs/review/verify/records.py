"""Tells the files that record decisions from those that can be evidence for one."""

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.project import paths


class Records:
    """`catalog` still has its excluded changes."""

    def __init__(self, top: Project, catalog: Catalog) -> None:
        self._paths = {change.folder for change in (*catalog.changes.values(), *catalog.changes_elsewhere.values())}
        for project in (top, *(member.project for member in catalog.projects.values())):
            folders = [
                paths.changes_folder(project),
                paths.capabilities_root(project),
                paths.merge_logs_folder(project),
                project.root / project.config.output_dir,
                *paths.episode_folders(project),
                *paths.marks_folders(project),
            ]
            self._paths.update(paths.relative(top, folder) for folder in folders)

    def holds(self, path: str) -> bool:
        while path:
            if path in self._paths:
                return True
            path = path.rpartition("/")[0]
        return False
