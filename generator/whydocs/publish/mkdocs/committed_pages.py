"""The pages that `whydocs decisions` writes, in a team's docs. The site's richer pages stand in for them."""

from pathlib import Path

from mkdocs.structure.files import Files

from whydocs.model.config import Project
from whydocs.model.generated import is_generated
from whydocs.model.requirements import capability_folder
from whydocs.publish.decisions.addresses import INDEX, page_name
from whydocs.publish.pages.context import Context


def remove_committed_pages(files: Files, project: Project) -> None:
    """Their links to the sources lead out of the docs, where MkDocs cannot follow."""
    for file in files.documentation_pages():
        if file.abs_src_path is None:
            continue
        if Path(file.abs_src_path).resolve().is_relative_to(_folder(project)) and is_generated(file.content_bytes):
            files.remove(file)


def committed_names(context: Context, docs: Path) -> dict[str, str]:
    """For a page's folder, what its committed page is called in the docs, whether or not it has been written."""
    folder = _folder(context.project)
    if not folder.is_relative_to(docs.resolve()):
        return {}
    within_docs = folder.relative_to(docs.resolve())
    names = {context.to.place("decisions/"): (within_docs / INDEX).as_posix()}
    for capability in context.catalog.capabilities:
        names[context.to.place(capability_folder(capability))] = (within_docs / page_name(capability)).as_posix()
    return names


def _folder(project: Project) -> Path:
    return (project.root / project.config.output_dir).resolve()
