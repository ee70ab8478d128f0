"""Where the links and images in a file lead on the site."""

import os
import posixpath
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from whydocs.markdown.html import Footnote, Surroundings, footnote_labels
from whydocs.model.catalog import Change
from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.errors import UsageError
from whydocs.model.references import phase_slug
from whydocs.publish.links import fragment, is_relative, linked_paths, outside_address
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.documents import WholeDocument

PROPOSAL_ANCHOR = "proposal--text"  # a phase's anchor never has two hyphens before a word

_IMAGE_FOLDER = "assets/whydocs/images/"
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
_DIAGRAM_SCRIPT = "assets/whydocs/mermaid.js"


class Lookup(NamedTuple):
    """What a page asked of the disk or of the other changes."""

    kind: Literal["link", "image", "file"]
    source: str  # the file that names the target
    target: str


@dataclass
class Targets:
    """Answers for files of one project, and remembers them, so that a build can tell when a page is stale."""

    context: Context
    project: str | None = None
    answers: dict[Lookup, str | None] = field(default_factory=dict)
    images: dict[str, str] = field(default_factory=dict)  # by their place on the site, the files to copy there

    def surroundings(self, path: str, document: Document, page: str = "") -> Surroundings:
        """`page` is the address of the page that shows the whole file, with its footnotes."""
        host = self.context.hosts.of(path)
        return Surroundings(
            link=partial(self._link, path),
            image=partial(self._image, path),
            issue=lambda number: host.issue(number) if host else None,
            link_definitions=document.link_definitions,
            footnotes=_footnotes(path, document, page) if page else {},
            diagram_script=diagram_script(self.context),
        )

    def file(self, path: str) -> str | None:
        """A file that the change lists by its path from the project's root."""
        return self.answer(Lookup("file", "", path))

    def answer(self, lookup: Lookup) -> str | None:
        if lookup not in self.answers:
            self.answers[lookup] = self._look_up(lookup)
        return self.answers[lookup]

    def _link(self, source: str, href: str) -> str | None:
        if not is_relative(href):
            return outside_address(href)
        return self.answer(Lookup("link", source, href))

    def _image(self, source: str, href: str) -> str | None:
        return self.answer(Lookup("image", source, href)) if is_relative(href) else None

    def _look_up(self, lookup: Lookup) -> str | None:
        if lookup.kind == "file":
            return self.context.file_address(lookup.target, self.context.root_of(self.project))
        root = self.context.hosts.folder_of(lookup.source)
        # Paths are taken within the file's own project, which may lie outside the top one.
        for path in linked_paths(lookup.target, lookup.source.removeprefix(root)):
            if lookup.kind == "image":
                address = self._image_address(root, path)
            else:
                address = self._link_address(root, path, fragment(lookup.target))
            if address:
                return address
        return None

    def _link_address(self, root: str, path: str, place: str) -> str | None:
        context = self.context
        name = posixpath.basename(path)
        change = context.change_holding(f"{root}{path}/", self.project)
        if change and (page := self._page_showing(change, name, place)):
            return page
        if address := context.file_address(path, root):
            return address + place
        if change:  # archiving may have moved the file
            address = context.file_address(f"{change.folder.removeprefix(root)}/{name}", root)
        return address and address + place

    def _page_showing(self, change: Change, name: str, place: str) -> str | None:
        to = self.context.to
        if change.kind == "adr" and place and name == posixpath.basename(change.folder):
            return self._place_in(change, change.folder, change.phases[0].anchor, place)
        if name in ("session-log.md", posixpath.basename(change.folder), change.id.rpartition(":")[2]):
            return to.change(change.id)
        if change.design and name == posixpath.basename(change.design):
            return self._place_in(change, change.design, design_anchor(change), place)
        if change.proposal and name == posixpath.basename(change.proposal):
            return self._place_in(change, change.proposal, PROPOSAL_ANCHOR, place)
        return None

    def _place_in(self, change: Change, path: str, anchor: str, place: str) -> str | None:
        """`place` is empty, or such as "#risks". It leads where the same link within that file would."""
        if not place:
            return self.context.to.change(change.id, anchor)
        page = self.context.to.change(change.id)
        document = WholeDocument(change.documents[path].text, Surroundings(), anchor, page, {})
        return document.around.link(place)

    def _image_address(self, root: str, path: str) -> str | None:
        suffix = posixpath.splitext(path)[1].lower()
        file = self._publishable(root, path) if suffix in _IMAGE_SUFFIXES else None
        if file is None:
            return None
        if suffix == ".svg":
            return self._svg_address(file, root + path)
        name = sha256((root + path).encode(errors="replace")).hexdigest()[:16]
        place = f"{_IMAGE_FOLDER}{name}{suffix}"
        self.images[place] = str(file)
        return self.context.to.file(place)

    def _svg_address(self, file: Path, path: str) -> str | None:
        from whydocs.publish.pages.svg import embedded_svg  # few sites need it

        svg = embedded_svg(file, self._own_project().config.accepted_secrets)
        if svg is None:
            return None
        self.context.findings.update(found._replace(path=path) for found in svg.findings)
        return svg.address

    def _own_project(self) -> Project:
        member = self.context.catalog.projects.get(self.project or "")
        return member.project if member else self.context.project

    def _publishable(self, root: str, path: str) -> Path | None:
        """A link may not publish a file that is ignored, or lies outside the project or in an excluded change."""
        if not path.isprintable():
            return None
        folder = (self.context.project.root / root).resolve()
        self.context.consulted.add(str(folder / path))
        if not os.path.isfile(folder / path):
            return None
        file = (folder / path).resolve()
        if not file.is_relative_to(folder) or file.suffix.lower() not in _IMAGE_SUFFIXES:
            return None
        if any(self.context.is_ignored(place, self._own_project()) for place in (folder / path, file)):
            return None
        real_path = root + file.relative_to(folder).as_posix()
        return None if real_path.startswith(self.context.hidden_folders) else file


def design_anchor(change: Change) -> str:
    """Also for a design that yields no decision, and so is no phase."""
    for phase in change.phases:
        if phase.path == change.design:
            return phase.anchor
    is_taken = any(phase.anchor == "design" for phase in change.phases)
    return "design--text" if is_taken else "design"


def diagram_script(context: Context) -> str | None:
    setting = context.project.config.mermaid_script
    if setting is None or outside_address(setting):
        return setting
    return context.to.file(_DIAGRAM_SCRIPT)


def diagram_script_copies(context: Context) -> dict[str, str]:
    """The file to copy onto the site, where the setting names one."""
    setting = context.project.config.mermaid_script
    if setting is None or outside_address(setting):
        return {}
    file = context.project.root / setting
    context.consulted.add(str(file))
    if not file.is_file():
        raise UsageError(f"{file}: the 'mermaid-script' setting names neither a file nor a web address")
    if file.suffix == ".mjs":  # it would load further files from beside itself
        raise UsageError(f"{file}: the 'mermaid-script' setting needs Mermaid as one file, such as mermaid.min.js")
    return {context.to.place(_DIAGRAM_SCRIPT): str(file)}


def _footnotes(path: str, document: Document, page: str) -> dict[str, Footnote]:
    texts = [document.text] if document.text else _entry_texts(document)
    labels = dict.fromkeys(footnote_labels("\n".join(texts)))
    file_name = phase_slug(posixpath.basename(path).removesuffix(".md"))
    footnotes = {}
    for number, label in enumerate(labels, 1):
        anchor = f"{file_name}--note-{number}"
        footnotes[label] = Footnote(number, anchor, f"{page}#{anchor}")
    return footnotes


def _entry_texts(document: Document) -> list[str]:
    texts = [entry.text for entry in document.preamble]
    for record in document.phases:
        for section in record.sections:
            texts += [entry.text for entry in section.entries]
    return texts
