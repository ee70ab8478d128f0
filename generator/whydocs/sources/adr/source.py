"""ADRs as a source. Finding gives the files that may be records; only reading one settles it."""

from pathlib import Path

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.generated import NOTICE_WITHIN, is_generated
from whydocs.model.layout import ChangeFolder, Layout, SourceFile
from whydocs.project.adr_folders import adr_folders
from whydocs.project.folders import FolderLister
from whydocs.sources.adr.names import may_be_record, without_ending
from whydocs.sources.source import Request, Source

_IN_A_CHANGE = ("adr.md", "adr/", "adrs/", "decisions/")
_SKIPPED_FOLDERS = frozenset({"template", "templates", "node_modules", "fixtures"})
_MOST_SUBFOLDERS = 3


def _find(project: Project, layout: Layout) -> list[SourceFile]:
    lister = FolderLister(project, layout)
    paths = []
    for folder in adr_folders(project.root, project.config):
        paths += _files_below(lister, folder, _MOST_SUBFOLDERS)
    layout.consulted += filter(may_be_record, paths)  # its first line says whether it is one of our pages
    files = [_source_file(path) for path in _own_records(project.root, paths)]
    if project.config.adr_folders != ():
        for change in layout.changes:
            files += _files_of_change(change)
    return files


def _files_below(lister: FolderLister, folder: str, depth_left: int) -> list[str]:
    listing = lister.list(folder)
    prefix = "" if folder == "." else f"{folder}/"
    paths = [prefix + name for name in listing.files]
    for name in listing.folders:
        if depth_left and name.lower() not in _SKIPPED_FOLDERS:
            paths += _files_below(lister, prefix + name, depth_left - 1)
    return paths


def _own_records(root: Path, paths: list[str]) -> list[str]:
    """Without our own pages, and with a file that links lead to only once."""
    by_target: dict[Path, str] = {}
    for path in sorted(filter(may_be_record, paths)):
        target = (root / path).resolve()
        is_the_file_itself = target == root / path
        if (is_the_file_itself or target not in by_target) and not _is_our_page(target):
            by_target[target] = path
    return sorted(by_target.values())


def _is_our_page(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with file.open("rb") as opened:
            return is_generated(opened.read(NOTICE_WITHIN))
    except OSError:
        return False  # reading it says what is wrong


def _files_of_change(change: ChangeFolder) -> list[SourceFile]:
    paths = [f"{change.path}/{name}" for name in change.contents if name.lower().startswith(_IN_A_CHANGE)]
    files = []
    for path in filter(may_be_record, paths):
        # The id names the change and not its folder, so that archiving leaves references alone.
        inner_path = without_ending(path.removeprefix(change.path))
        files.append(SourceFile("adr", path, change.id, page=f"{change.id}{inner_path}"))
    return files


def _source_file(path: str) -> SourceFile:
    # Web servers and site builders hide a folder whose name starts with a dot.
    page = "/".join(part.lstrip(".") for part in without_ending(path).split("/"))
    return SourceFile("adr", path, page=page)


def _read(text: str, request: Request) -> Document:
    from whydocs.sources.adr.reader import read_record

    return read_record(text, request.file.page)


ADR = Source(_find, _read, keeps_text=True)
