"""Cuts a file into its title, its head and its sections, and knows what the sections are for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from whydocs import languages
from whydocs.markdown.tree import Block, Tree, walk
from whydocs.sources.fields.phrases import Phrases
from whydocs.sources.fields.wording import without_links, wording
from whydocs.text.patterns import lazy_pattern

Role = str  # the name of a list under [sections] in the language files

ABOUT_OPTIONS = ("options", "alternatives", "arguments")

_ROLES = Phrases(*(f"sections.{role}" for role in languages.lists_of("en", "sections")))
# A heading of these kinds has no other words, except after "and": "Decision drivers" is no decision.
_WHOLE_HEADINGS = ("head", "decision", "summary", "changelog")
_FIELDS = Phrases("fields.status", "fields.title")
_AND = Phrases("grammar.and")
_UNSPACED = "\u2e80"  # from here on, Unicode has the scripts that do not part their words
# The "2. " in "2. Decision", or an emoji.
_BEFORE_THE_WORDS = lazy_pattern(r"^[\W\d_]+")


@dataclass
class Section:
    heading: Block
    words: str  # of the heading
    blocks: list[Block] = field(default_factory=list)  # up to the next heading of any level
    children: list["Section"] = field(default_factory=list)

    @cached_property
    def name(self) -> str:
        """The heading in lower case, without what decorates it."""
        return _BEFORE_THE_WORDS.sub("", without_links(self.words)).rstrip(" :.").lower()

    @cached_property
    def role(self) -> Role | None:
        name = self.name.partition(":")[0].partition(" (")[0]
        found = _ROLES.opening(name)
        if found is None:
            return _ROLES.meaning(name.partition(" - ")[2])  # "Recommendation - Decision Outcome"
        rest = name[found.end :].strip()
        if found.meaning in _WHOLE_HEADINGS and rest and not _AND.opening(rest) and rest[0] < _UNSPACED:
            return None
        is_one_option = found.meaning == "options" and len(rest.partition(" ")[0].strip(".)")) == 1  # "Option B"
        return None if is_one_option else found.meaning

    @property
    def end(self) -> int:
        if self.children:
            return self.children[-1].end
        return (self.blocks or [self.heading])[-1].end


@dataclass
class Outline:
    tree: Tree
    title: Block | None
    head: list[Block]  # what stands above the first section
    sections: list[Section]

    def wording(self, markdown: str) -> str:
        return wording(markdown, self.tree.link_definitions)

    def all_sections(self) -> Iterator[Section]:
        """In the order written, at any depth."""
        waiting = self.sections[::-1]
        while waiting:
            section = waiting.pop()
            yield section
            waiting += section.children[::-1]

    def find(self, role: Role) -> Section | None:
        """The first of the highest sections that have this role."""
        fitting = [section for section in self.all_sections() if section.role == role]
        return min(fitting, key=lambda section: section.heading.level, default=None)


def outline_of(tree: Tree, stated_title: str = "") -> Outline:
    """`stated_title` is the front matter's."""
    outline = Outline(tree, None, [], [])
    open_sections: list[Section] = []
    for block in tree.blocks:
        if block.kind != "heading":
            (open_sections[-1].blocks if open_sections else outline.head).append(block)
            continue
        section = Section(block, outline.wording(block.text))
        if outline.title is None and not outline.sections and _may_be_title(section, stated_title, tree.blocks):
            outline.title = block
            continue
        while open_sections and open_sections[-1].heading.level >= block.level:
            open_sections.pop()
        (open_sections[-1].children if open_sections else outline.sections).append(section)
        open_sections.append(section)
    return outline


def _may_be_title(first: Section, stated_title: str, blocks: list[Block]) -> bool:
    """Where the front matter has the title, the first heading may open a section, as "Abstract" does."""
    if _ROLES.meaning(first.name) in ("context", "decision", "summary") or _FIELDS.meaning(first.name):
        return False
    if not stated_title or stated_title.lower() in first.words.lower() or first.name in stated_title.lower():
        return True
    return first.heading.level == 1 and sum(block.level == 1 for block in blocks) == 1


def paragraphs(blocks: list[Block]) -> Iterator[Block]:
    """Those in lists and quotations too."""
    return (block for block in walk(blocks) if block.kind == "paragraph")
