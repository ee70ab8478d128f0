"""What the system is, in its team's own words."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import takewhile
from pathlib import Path

from whydocs.markdown.excerpt import text_excerpt
from whydocs.markdown.html_text import without_comments
from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import blocks_under
from whydocs.model.errors import FileError
from whydocs.model.text import shorten
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.titles import with_stop
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.sources.redaction import without_secrets
from whydocs.system.files import read_text
from whydocs.text.sentences import sentences

_PROSE_FILES = ("README.md", "readme.md", "Readme.md", "openspec/project.md")
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml")
_DESCRIPTION = re.compile(r'^\s{0,4}"?description"?\s*[:=]\s*"([^"\\\n]+)"', re.M)
_TELLING_BYTES = 50
_HEAD_CHARACTERS = 12_000
_ENOUGH_CHARACTERS = 110
_MOST_CHARACTERS = 320
_SHORTEST_BYTES = 24  # bytes, since a sentence in Chinese has few characters
_MOST_IN_LINKS = 0.5  # of its length, or it is a menu
_ABOUT = Phrases("headings.about")

# A README's opening is often HTML, with badges and a menu.
_HTML_TITLE = re.compile(r"<h1\b.*?</h1>", re.S | re.I)
_HTML_LINK = re.compile(r"<a\b[^>]*>(.*?)</a>", re.S | re.I)
_BLOCK_TAG = re.compile(r"\s*</?(?:p|div|h\d|br|table|tr|td|details|summary|center)\b[^>]*>\s*", re.I)
_INLINE_TAG = re.compile(r"</?(?:b|i|em|strong|code|img|picture|source|span|sub|sup|samp|hr|video)\b[^>]*>", re.I)
_IMAGE = re.compile(r"!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])")
_LINK = re.compile(r"\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])")
_ASIDE = re.compile(r"\[|TBD|TODO")  # an alert, as in "[!NOTE]", or a template's "[Describe your project]"


def introduction(context: Context, project: str | None = None) -> str:
    """As plain text. If no source says much, the one that says most."""
    config = context.catalog.projects[project].project.config if project else context.project.config
    if config.site_description:
        return config.site_description
    short = ""
    for text in _candidates(context, context.project.root / context.root_of(project)):
        if len(text.encode()) >= _TELLING_BYTES:
            return text
        short = max(short, text, key=len)
    return short


def introduction_files(context: Context) -> list[Path]:
    """Each file that an introduction may come from, whether it exists or not."""
    roots = [context.project.root / context.root_of(project) for project in (None, *context.catalog.projects)]
    return [root / name for root in roots for name in (*_PROSE_FILES, *_MANIFESTS)]


def _candidates(context: Context, root: Path) -> Iterator[str]:
    for name in _PROSE_FILES:
        yield _opening(_redacted_head(context, root / name))
    for name in _MANIFESTS:
        if found := _DESCRIPTION.search(_redacted_head(context, root / name)):
            yield with_stop(found[1])


def _redacted_head(context: Context, file: Path) -> str:
    context.consulted.add(str(file))
    is_public = file.is_file() and file.resolve().is_relative_to(context.project.root)
    if not is_public or context.is_ignored(file.resolve(), context.project):
        return ""
    try:
        text = read_text(file)[:_HEAD_CHARACTERS]
    except FileError:
        return ""  # the page is whole without it
    return without_secrets(text, frozenset(context.project.config.accepted_secrets))[0]


def _opening(markdown: str) -> str:
    """Whole sentences, until there are enough."""
    text = ""
    for paragraph in _paragraphs(markdown):
        for sentence in sentences(paragraph):
            is_too_long = text and len(text) + len(sentence) > _MOST_CHARACTERS
            if is_too_long or sentence.endswith(":"):
                return text
            text = shorten(f"{text} {with_stop(sentence)}".strip(), _MOST_CHARACTERS)
        if len(text) >= _ENOUGH_CHARACTERS:
            break
    return text


def _paragraphs(markdown: str) -> Iterator[str]:
    """The prose above the first section, else that of a section such as "About"."""
    blocks = parse_tree(_without_html(markdown)).below_title()
    headings = [index for index, block in enumerate(blocks) if block.level]
    runs = [blocks[: headings[0]] if headings else blocks]
    runs += [blocks_under(blocks, index) for index in headings if _ABOUT.opening(without_signs(blocks[index].text))]
    for run in runs:
        unquoted = [inner for block in run for inner in (block.children if block.kind == "blockquote" else [block])]
        prose = [block.text for block in unquoted if block.kind == "paragraph" and _prose(block.text)]
        if prose:
            # After the first, one with a link is mostly a call to follow, join or read on.
            yield from map(_prose, [prose[0], *takewhile(lambda text: not _LINK.search(text), prose[1:])])
            return


def _without_html(markdown: str) -> str:
    text = _HTML_TITLE.sub("", without_comments(markdown))
    text = _HTML_LINK.sub(lambda link: f"[{' '.join(link[1].split())}]()", text)
    return _IMAGE.sub("", _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text)))


def _prose(paragraph: str) -> str:
    text = unescape(text_excerpt(_LINK.sub(r"\1", paragraph), 2 * _MOST_CHARACTERS))
    in_links = sum(map(len, _LINK.findall(paragraph)))
    if len(text.encode()) < _SHORTEST_BYTES or in_links > _MOST_IN_LINKS * len(text) or _ASIDE.match(text):
        return ""
    return text
