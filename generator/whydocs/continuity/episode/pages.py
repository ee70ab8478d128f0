"""Renews committed decision pages after a record's commit, from committed files alone."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from whydocs.continuity.episode.commit import (
    ATTEMPTS,
    ScratchIndex,
    advance,
    check_can_commit,
    git_without_hooks,
    index_of,
)
from whydocs.continuity.episode.state import Episode
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.generated import is_generated
from whydocs.project import paths
from whydocs.project.config_file import read_config
from whydocs.project.members import find_members, siblings_of
from whydocs.project.settings import output_folder
from whydocs.publish.decisions.folder import Edit, apply_edits, plan_edits
from whydocs.system.checkout import uncommitted_files, work_tree
from whydocs.system.git import GitError, git
from whydocs.system.locks import locked


class Page(NamedTuple):
    path: str  # from the top of the work tree
    old: bytes | None
    new: bytes | None
    folder: Path  # the output folder that it belongs to


def renew_pages(top: Path, project: Project, episode: Episode) -> tuple[str | None, str]:
    """The commit, if any page had to change, and a remark for the user, if one is due."""
    subject = f"Renew the decision pages for episode {episode.id}"
    roots = _roots_that_show(episode, project, top)
    for _ in range(ATTEMPTS):
        parent = git(top, "rev-parse", "HEAD")
        with index_of(top, parent) as index:
            pages = []
            for root in roots:
                pages += _stale_pages(top, root, parent, index)
            if not pages:
                return None, ""
            check_can_commit(top)
            entries = {page.path: _index_entry(top, page, len(parent)) for page in pages}
            index.git("update-index", "-z", "--index-info", stdin=b"".join(entries.values()))
            commit = index.commit(parent, subject)
        # The checkout goes first. If it lagged behind HEAD, the next commit would undo this one.
        edited = _update_checkout(top, pages, entries)
        if advance(top, parent, commit, subject):
            if not edited:
                return commit, ""
            names = ", ".join(edited)
            return commit, f"your uncommitted {names} stays as it is; run 'whydocs decisions'"
    raise GitError("other commits kept arriving")


def _roots_that_show(episode: Episode, project: Project, top: Path) -> list[Path]:
    """The episode's project, and the others in this repository that its tags point into."""
    prefixes: set[str] = set()
    for note in episode.notes:
        prefixes.update(value.partition(":")[0] for _, value in note.tags)
    roots = [project.root]
    for member in (*siblings_of(project).members, *find_members(project)):
        if member.name in prefixes and work_tree(member.project.root) == top:
            roots.append(member.project.root)
    return list(dict.fromkeys(roots))


def _stale_pages(top: Path, root: Path, commit: str, index: ScratchIndex) -> list[Page]:
    """Nothing, where the commit holds no generated page."""
    with TemporaryDirectory(prefix="whydocs-") as scratch:
        copy = Path(scratch).resolve()
        _check_out(index, [(root / name).relative_to(top) for name in paths.SETTINGS_FILES], copy)
        project = Project(root, read_config(copy / root.relative_to(top)))
        folder = output_folder(project, project.config.output_dir).resolve()
        if not folder.is_relative_to(top):
            return []
        _check_out(index, [folder.relative_to(top)], copy)
        committed_folder = copy / folder.relative_to(top)
        if not any(map(_is_generated_page, committed_folder.rglob("*.md"))):
            return []
        edits = plan_edits(committed_folder, _pages_at(top, project, commit))
        return [Page(edit.path.relative_to(copy).as_posix(), edit.old, edit.new, folder) for edit in edits]


def _is_generated_page(file: Path) -> bool:
    return file.is_file() and is_generated(file.read_bytes())


def _pages_at(top: Path, project: Project, commit: str) -> dict[str, str]:
    # Imported late: the end hook has little time, and needs these only where pages are committed.
    from whydocs.load import depth_for
    from whydocs.publish.decisions.pages import DecisionPages
    from whydocs.query.inquiry import unread_files
    from whydocs.resolve.exclusion import published
    from whydocs.review.revision import open_past

    if project.config.templates:
        templates = (project.root / project.config.templates).resolve()
        if any((top / path).is_relative_to(templates) for path in uncommitted_files(top)):
            raise WhydocsError("the project's templates have uncommitted changes")
    if store := paths.store_of(project):
        raise WhydocsError(f"the logs are in the store '{store.id}', which this commit does not hold")
    with open_past(project) as past:
        catalog = past.catalog_at({past.top: commit}, depth_for([project]))
    if unread := unread_files(catalog):
        raise WhydocsError(str(unread[0]))
    # A project can list itself beside others under [projects].
    own = None
    for member in catalog.projects.values():
        if member.folder == ".":
            own = member._replace(project=project)
    pages = DecisionPages(project, published(catalog, project.config.exclude), own)
    return pages.render(pages.names)


def _check_out(index: ScratchIndex, wanted: list[Path], copy: Path) -> None:
    files = index.git("--literal-pathspecs", "ls-files", "-z", "--", *(path.as_posix() for path in wanted))
    index.git("checkout-index", "--stdin", "-z", f"--prefix={copy.as_posix()}/", stdin=files.encode())


def _index_entry(top: Path, page: Page, id_length: int) -> bytes:
    """A line for `git update-index --index-info`, in which mode 0 removes the file."""
    if page.new is None:
        return f"0 {'0' * id_length}\t{page.path}\0".encode()
    blob = git(top, "hash-object", "-w", "--stdin", stdin=page.new)
    return f"100644 {blob}\t{page.path}\0".encode()


def _update_checkout(top: Path, pages: list[Page], entries: dict[str, bytes]) -> list[str]:
    """Brings the user's index and files along. Returns the pages that it left, because the user has changed them."""
    staged = git(top, "diff-index", "--cached", "--name-only", "-z", "HEAD").split("\0")
    unstaged_entries = [entry for path, entry in entries.items() if path not in staged]
    git_without_hooks(top, "update-index", "-z", "--index-info", stdin=b"".join(unstaged_entries))
    edited = []
    for page in pages:
        file = top / page.path
        content = file.read_bytes().replace(b"\r\n", b"\n") if file.exists() else None
        if content not in (None, page.old, page.new):
            edited.append(page.path)
            continue
        with locked(page.folder):
            apply_edits(page.folder, [Edit(file, content, page.new)])
    return edited
