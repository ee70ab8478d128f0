"""ADRs as a source. Finding gives the files that may be records; only reading one settles it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.generated import NOTICE_WITHIN, is_generated
from whydocs.model.layout import ChangeFolder, Layout, SourceFile
from whydocs.model.passed_over import PassedOver
from whydocs.model.record_ids import markup_of, without_ending
from whydocs.project import paths as places
from whydocs.project.folders import FolderLister
from whydocs.project.members import member_names
from whydocs.project.record_names import is_front_page, is_index, is_template
from whydocs.project.record_places import record_places
from whydocs.sources.adr.names import parse_name
from whydocs.sources.adr.pandoc import PANDOC_MARKUPS, find_pandoc
from whydocs.sources.source import Request, Source

_IN_A_CHANGE = ("adr.md", "adr/", "adrs/", "decisions/")
_SKIPPED_FOLDERS = frozenset({"node_modules", "fixtures"})
_USUAL_DEPTH = 3  # of sub-folders
_OTHER_DOCUMENTS = (".txt", ".org", ".tex", ".html", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".qmd", ".ipynb")
_DATA = (".yaml", ".yml", ".json", ".toml", ".xml")


def _find(project: Project, layout: Layout) -> list[SourceFile]:
    lister = FolderLister(project, layout)
    usual_places, other_places, passed_over = record_places(project)
    _name_passed_over(project, passed_over, lister)
    usual = [path for place in usual_places for path in _files_at(project, lister, place)]
    taken = _folders_of_other_sources(project, layout)
    free_places = [place for place in other_places if not f"{place}/".startswith(taken)]
    others = [path for place in free_places for path in _files_at(project, lister, place)]
    others = _without_copies(others, usual, lister)

    near = {path for path in usual if _is_near(path, usual_places)}
    candidates = list(_candidates([*usual, *others], lister))
    layout.consulted += candidates  # its first line says whether it is one of our pages
    files = [_source_file(path, path in near) for path in _own_records(project.root, candidates)]
    if project.config.adr_folders != ():
        files += [file for change in layout.changes for file in _files_of_change(change)]
    # Where two files would have one id, the first gets it.
    return sorted(_readable(files, lister), key=lambda file: file.is_secondary)


def needs_pandoc(project: Project) -> bool:
    layout = Layout()
    has_other_markup = any(markup_of(file.path) in PANDOC_MARKUPS for file in _find(project, layout))
    return has_other_markup or any(found.code == "missing-extra" for found in layout.diagnostics)


def _name_passed_over(project: Project, passed_over: list[PassedOver], lister: FolderLister) -> None:
    members = member_names(project) if passed_over else {}
    for folder, cause in passed_over:
        if project.root / folder not in members:
            lister.report("other-records", folder, f"seems to hold records, which are not read: {cause}")


def _files_at(project: Project, lister: FolderLister, place: str) -> list[str]:
    if not (project.root / place).is_file():
        return _files_below(lister, place)
    return [place] if lister.may_read(place) else []


def _files_below(lister: FolderLister, folder: str) -> list[str]:
    listing = lister.list(folder)
    prefix = "" if folder == "." else f"{folder}/"
    paths = [prefix + name for name in listing.files]
    for name in listing.folders:
        if name.lower() not in _SKIPPED_FOLDERS and not is_template(name):
            paths += _files_below(lister, prefix + name)
    return paths


def _folders_of_other_sources(project: Project, layout: Layout) -> tuple[str, ...]:
    named = (places.capabilities_root(project), places.merge_logs_folder(project), *places.episode_folders(project))
    folders = [*(places.relative(project, folder) for folder in named), *(change.path for change in layout.changes)]
    return tuple(f"{folder}/" for folder in folders)


def _is_near(path: str, usual_places: list[str]) -> bool:
    inner_paths = (posixpath.relpath(path, place) for place in usual_places)
    return any(not inner.startswith("../") and inner.count("/") <= _USUAL_DEPTH for inner in inner_paths)


def _without_copies(others: list[str], usual: list[str], lister: FolderLister) -> list[str]:
    """A translation, an older version of the docs or a vendored copy repeats the names of a folder's records."""
    names = defaultdict(set)
    for path in (*usual, *sorted(others, key=lambda path: (path.count("/"), len(path), path))):
        if _may_be_record(path):
            folder, name = _folder_and_name(path)
            names[folder].add(name)
    originals = list(dict.fromkeys(_folder_and_name(path)[0] for path in usual))
    copies = set()
    for folder in [folder for folder in names if folder not in originals]:
        original = next((each for each in originals if len(names[folder]) > 1 and names[folder] <= names[each]), None)
        if original is None:
            originals.append(folder)
        else:
            copies.add(folder)
            lister.report("unread-record", folder, f"is not read: it seems to be a copy of {original or 'the top'}")
    return [path for path in others if _folder_and_name(path)[0] not in copies]


def _folder_and_name(path: str) -> tuple[str, str]:
    """In `adr/0007-cache/README.md`, the record is `0007-cache`."""
    is_a_folder = is_front_page(path) and parse_name(path).is_telling
    return posixpath.split(posixpath.dirname(path) if is_a_folder else without_ending(path))


def _candidates(paths: list[str], lister: FolderLister) -> Iterator[str]:
    """Names each document that it passes over, other than indexes, templates and what belongs to a record."""
    records = [path for path in paths if _may_be_record(path)]
    yield from records
    folders = {path[:end] for path in records for end, letter in enumerate(path) if letter == "/"}
    numbers = {parse_name(path).number for path in records}
    for path in sorted(set(paths) - set(records)):
        stem, ending = posixpath.splitext(posixpath.basename(path))
        name = parse_name(stem)
        if stem.startswith(".") or is_template(stem):
            continue
        is_document = ending.lower() in _OTHER_DOCUMENTS or (ending.lower() in (*_DATA, "") and name.is_telling)
        is_attachment = name.number is not None and name.number in numbers
        if is_index(name.slug):
            # With no record beside it, it may be one or hold them all. A README often repeats the index.
            is_repeated = stem.lower() == "readme" and f"{posixpath.dirname(path)}/index{ending}" in paths
            if markup_of(path) and posixpath.dirname(path) not in folders and not is_repeated:
                yield path
        elif markup_of(path):
            lister.report("unread-record", path, "is not read: its name starts with '_'")
        elif is_document and not is_attachment:
            lister.report("unread-record", path, "is not read: it is not Markdown, MDX, reStructuredText or AsciiDoc")


def _may_be_record(path: str) -> bool:
    if markup_of(path) is None or _stem(path).startswith((".", "_")):
        return False
    return not is_index(parse_name(path).slug) and not is_template(_stem(path))


def _own_records(root: Path, paths: list[str]) -> list[str]:
    """Without our own pages, and with a file that links lead to only once."""
    by_target: dict[Path, str] = {}
    for path in sorted(paths):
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


def _readable(files: list[SourceFile], lister: FolderLister) -> Iterator[SourceFile]:
    for file in files:
        if markup_of(file.path) not in PANDOC_MARKUPS or find_pandoc():
            yield file
        elif _may_be_record(file.path):
            lister.report("missing-extra", file.path, "is not read: its format needs whydocs' extra 'formats'")


def _files_of_change(change: ChangeFolder) -> list[SourceFile]:
    paths = [f"{change.path}/{name}" for name in change.contents if name.lower().startswith(_IN_A_CHANGE)]
    files = []
    for path in filter(_may_be_record, paths):
        # The id names the change and not its folder, so that archiving leaves references alone.
        page = change.id + without_ending(path.removeprefix(change.path))
        files.append(SourceFile("adr", path, change.id, page, is_secondary=markup_of(path) != "markdown"))
    return files


def _source_file(path: str, is_in_usual_place: bool) -> SourceFile:
    # Web servers and site builders hide a folder whose name starts with a dot.
    page = "/".join(part.lstrip(".") for part in without_ending(path).split("/"))
    return SourceFile("adr", path, page=page, is_secondary=not is_in_usual_place or markup_of(path) != "markdown")


def _stem(path: str) -> str:
    return without_ending(posixpath.basename(path))


def _read(text: str, request: Request) -> Document:
    from whydocs.sources.adr.files import read_file

    return read_file(text, request.file)


ADR = Source(_find, _read, keeps_text=True)
