"""Reads the options that a record weighed and did not take."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whydocs.markdown.inline import plain_text, unwrap
from whydocs.markdown.tree import Block
from whydocs.model.records import Alternative
from whydocs.model.text import shorten
from whydocs.sources.fields.outline import Outline, Section, paragraphs, table_rows
from whydocs.text.words import subject_stems

_LONGEST_REASON = 600
_CLEAR_MATCH = 0.6  # the share of an option's words that the outcome has to repeat

# MADR's 'Chosen option: "Redis", because …'
_CHOSEN_OPTION = re.compile(r"chosen (?:option|alternative)s?\W+(.+?)(?:,? because|\. |$)", re.I)
_LABEL = re.compile(r"\b(?:option|alternative|approach) ([A-Z]|\d+)\b", re.I)  # "Option B"
_OWN_LABEL = re.compile(r"\W*(?:(?i:option|alternative|approach) ([A-Z]|\d+)\b|([A-Z]|\d+)[.):] )")  # also "B) "
# "Redis (chosen)", "Redis — selected"
_MARKED_CHOSEN = re.compile(
    r"[✅✔✓]|(?:[(\[←]|[—–:-] |^)(?:chosen|selected|accepted|adopted|preferred|recommended)\b", re.I
)
_MARKED_REJECTED = re.compile(r"❌|\b(?:rejected|not chosen|discarded|dismissed|ruled out)\b", re.I)
_BOLD_OPENING = re.compile(r"(\*\*|__)(.+?)\1[\s:.—–-]*(.*)", re.S)  # "**Redis** — fast"
_NAME_THEN_REASON = re.compile(r": | [—–-] |\. ")
_AGAINST = re.compile(r"\W*(?:bad\b|cons?\b|(?:why )?rejected|why not|reason for reject)", re.I)
_IN_FAVOUR = re.compile(r"\W*(?:good|pros?)\b", re.I)
_NO_OPTION = ("", "none", "n/a", "…")


class _Option(NamedTuple):
    name: str
    remarks: list[str]


def read_alternatives(outline: Outline, title: str, outcome: str) -> list[Alternative]:
    """Where a list holds the chosen option too and nothing tells which it is, none is called rejected."""
    section = outline.find("alternatives") or outline.find("options")
    if section is None:
        return []
    options = _options(outline, section)
    if section.role == "options":
        chosen = _chosen(options, title, plain_text(outcome))
        if not chosen and "alternati" not in section.name:
            chosen = _likeliest(options, f"{title} {outcome[:300]}") or _not_marked_rejected(options)
        options = [option for option in options if option not in chosen]
    arguments = outline.find("arguments")
    argued = _options(outline, arguments) if arguments else []
    return [Alternative(option.name, _reason(option, argued)) for option in options]


def _options(outline: Outline, section: Section) -> list[_Option]:
    """Sub-headings, else paragraphs that open in bold, else a list's items or a table's rows."""
    if section.children:
        return [_from_subsection(child) for child in section.children if child.role in (None, "options")]
    options: list[_Option] = []
    is_below_a_bold_name = False
    for block in section.blocks:
        if _opens_with_a_name(block):
            options.append(_from_paragraph(block.text))
            is_below_a_bold_name = True
        elif is_below_a_bold_name:
            options[-1].remarks.extend(_texts([block]))
        elif block.kind == "table":
            options += _from_table(outline, block)
        elif block.is_list:
            options += _from_list(block)
    return [option for option in options if option.name.lower() not in _NO_OPTION]


def _opens_with_a_name(block: Block) -> bool:
    bold = _BOLD_OPENING.match(unwrap(block.text))
    return bold is not None and not _AGAINST.match(bold[2]) and not _IN_FAVOUR.match(bold[2])


def _texts(blocks: list[Block]) -> list[str]:
    return [unwrap(paragraph.text) for paragraph in paragraphs(blocks)]


def _from_table(outline: Outline, table: Block) -> Iterator[_Option]:
    for _, (name, *remarks) in table_rows(outline.tree, table)[1:]:
        yield _Option(name, remarks[::-1])  # the verdict is mostly in the last column


def _from_list(block: Block) -> Iterator[_Option]:
    for item in block.children:
        if texts := _texts(item.children):
            option = _from_paragraph(texts[0])
            yield _Option(option.name, option.remarks + texts[1:])


def _from_subsection(section: Section) -> _Option:
    return _Option(section.heading.text, _texts(section.blocks))


def _from_paragraph(paragraph: str) -> _Option:
    text = unwrap(paragraph)
    if bold := _BOLD_OPENING.match(text):
        name, rest = bold[2].rstrip(":."), bold[3]
        if not _LABEL.fullmatch(name):
            return _Option(name, [rest] if rest else [])
        text = f"{name}: {rest}"
    label = _OWN_LABEL.match(text)
    cut = _NAME_THEN_REASON.search(text, label.end() + 2 if label else 0)
    if cut is None or text.count("[", 0, cut.start()) > text.count("]", 0, cut.start()):
        return _Option(text.rstrip("."), [])
    return _Option(text[: cut.start()], [text[cut.end() :]])


def _chosen(options: list[_Option], title: str, outcome: str) -> list[_Option]:
    """Those that the record names outright as taken."""
    marked = [option for option in options if _is_marked_chosen(option)]
    if marked:
        return marked
    stated = _CHOSEN_OPTION.search(outcome)
    if label := _LABEL.search(stated[0] if stated else outcome[:200]):
        for position, option in enumerate(options, 1):
            if _label_of(option, position) == label[1].upper():
                return [option]
    if stated:
        same = [option for option in options if _letters(option.name) == _letters(stated[1])]
        return same or _likeliest(options, stated[1])
    return [option for option in options if _letters(option.name) == _letters(title)]


def _label_of(option: _Option, position: int) -> str:
    own = _OWN_LABEL.match(option.name)
    if own is None:
        return str(position)
    return (own[1] or own[2]).upper()


def _is_marked_chosen(option: _Option) -> bool:
    if _MARKED_CHOSEN.search(plain_text(option.name)):
        return True
    # A tick before a remark only marks an advantage.
    remarks = [plain_text(remark).lstrip("✅✔✓") for remark in option.remarks]
    return any(map(_MARKED_CHOSEN.match, remarks))


def _likeliest(options: list[_Option], outcome: str) -> list[_Option]:
    """The one option whose words the outcome repeats, if there is just one."""
    outcome_words = set(subject_stems(outcome))
    matches = []
    for option in options:
        words = set(subject_stems(_LABEL.sub("", plain_text(option.name))))
        shared = len(words & outcome_words)
        matches.append((shared / (len(words) or 1), shared))
    best = max(matches, default=(0, 0))
    if best[0] < _CLEAR_MATCH or matches.count(best) > 1:
        return []
    return [options[matches.index(best)]]


def _not_marked_rejected(options: list[_Option]) -> list[_Option]:
    return [option for option in options if not _MARKED_REJECTED.search(" ".join([option.name, *option.remarks]))]


def _reason(option: _Option, argued: list[_Option]) -> str:
    """What speaks against the option or, failing that, the first thing said about it."""
    remarks = list(option.remarks)
    for other in argued:
        if _letters(other.name) == _letters(option.name):
            remarks += other.remarks
    # A bare "Cons:" only heads the list below it.
    against = [remark for remark in remarks if _AGAINST.match(remark) and len(remark.split()) > 2]
    return shorten(" ".join(against or option.remarks[:1]), _LONGEST_REASON)


def _letters(markdown: str) -> str:
    return re.sub(r"[\W_]+", "", plain_text(markdown)).lower()
