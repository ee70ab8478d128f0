"""The places that a design counts: English sub-headings, items and bold paragraphs, and headings such as "D3:"."""

import re
from collections import Counter
from dataclasses import dataclass

from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.sources.decisions.candidates import Candidate, Found, before_headings, split_at_headings, without_bold
from whydocs.sources.decisions.items import is_nested_in
from whydocs.sources.fields.bare_words import LONGEST_HEADING
from whydocs.sources.fields.decision import split_heading, split_opening, split_paragraph
from whydocs.sources.fields.labels import Label, without_label
from whydocs.sources.fields.nothing import is_placeholder
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.fields.title import opens_in_bold
from whydocs.sources.numbering.rounds import give_numbers, unused_numbers
from whydocs.text.patterns import lazy_pattern

# "3. Key design decisions", "Decisions and rationale"
_DECISIONS_HEADING = lazy_pattern(
    r"[\W\d]*(?:(?:key|design|architecture|architectural|technical|major|core) )*(?:decisions|decision log)"
    r"(?: made| (?:and|&|/) [\w -]+| ?\(.*\))?\W*",
    re.I,
)
_END_OF_LABEL = r"(?:[.:)]? ?[—–]|[.:)]| --?)"
# "D3: ", "Decision 3 — "
_D_LABEL = lazy_pattern(rf"(?:Decision[ #]*D?|D-?)(\d{{1,6}})(?:[a-z]|\.\d+)?(?:{_END_OF_LABEL}(?: +|$)| +|$)", re.I)
# "Decision: "
_WORD_LABEL = lazy_pattern(rf"(?i:decision){_END_OF_LABEL} +")
# "3. ", "ADR-004: "
_NUMBER_LABEL = lazy_pattern(rf"(?:(?:ADR|DEC|[ADKT]D|DR)[ -]?)?(\d{{1,3}}|0\d{{3}}){_END_OF_LABEL} +")
# "G1 — "
_LETTERS_LABEL = lazy_pattern(rf"([A-Z]{{1,3}})-?(\d{{1,3}}){_END_OF_LABEL} +")
# What explains the decision above it.
_SUB_POINT = lazy_pattern(
    r"""(?:
        rationale | reasons? | reasoning | why(?:\ (?:not|this|it)\b.*)? | rejected | trade.?offs?(?:\ accepted)?
      | (?:rejected\ |considered\ |other\ )? (?:alternative|option)s? (?:\ considered|\ rejected|\ \w)?
        (?:(?:[:,]|\ [(—–-]).*)?
      | consequences? | implications? | risks? | mitigations? | context | notes? | examples? | choice | chosen
      | pros | cons | status | impact | implementation | problem | approach
    )\W*""",
    re.I | re.X,
)


@dataclass(slots=True)
class _Place:
    line: int
    number: int  # its author's, or 0
    title: str
    is_tagged: bool
    is_blank: bool


def number_design(tree: Tree, found: list[Found]) -> tuple[list[Found], list[int]]:
    """The decisions, and the numbers that stay unused."""
    places, clashes = _final_numbers(_places(tree.as_typed or tree))

    def wanted(each: Found) -> int:
        """A second list that starts at 1 again counts on from the first."""
        return each.label.number if each.label.names_decision or not places else 0

    found = give_numbers(found, places, wanted)
    lines = {each.decision.line for each in found}
    tree.diagnostics += [clash for clash in clashes if clash.line in lines]
    return found, unused_numbers(found, places)


def _places(tree: Tree) -> list[_Place]:
    listed: list[_Place] = []
    loose: list[_Place] = []
    for section in split_at_headings(tree.below_title(), _opens):
        if _DECISIONS_HEADING.fullmatch(section.opening.text[:LONGEST_HEADING]):
            listed += _places_under(tree, section.body)
        else:
            loose.append(_place(section))
    # Elsewhere, as under "Risks", a heading with a listed decision's number only cites it.
    numbers = {place.number for place in listed} - {0}
    loose = [place for place in loose if place.is_tagged or place.number not in numbers]
    places = sorted((place for place in listed + loose if not place.is_blank), key=lambda place: place.line)
    _number_by_letters(places)
    return places


def _opens(heading: Block) -> bool:
    text = heading.text[:LONGEST_HEADING]
    return bool(_DECISIONS_HEADING.fullmatch(text) or _D_LABEL.match(text) or _WORD_LABEL.match(text))


def _places_under(tree: Tree, blocks: list[Block]) -> list[_Place]:
    places = list(map(_place, _items(tree, before_headings(blocks))))
    headed = _headings(blocks)
    if headed:
        # What stands above the headings introduces them, unless it is labelled or tagged as a decision.
        places = [place for place in places if place.is_tagged or _D_LABEL.search(tree.lines[place.line - 1][:12])]
    for part in headed:
        has_labelled_headings = any(block.level and _D_LABEL.match(block.text) for block in part.body)
        if has_labelled_headings and not _number_in(part.opening.text):
            places += _places_under(tree, part.body)
        else:
            places.append(_place(part))
    return places


def _headings(blocks: list[Block]) -> list[Candidate]:
    groups: list[Candidate] = []
    for found in split_at_headings(blocks):
        text = found.opening.text
        explains = groups and text.lower().startswith("why ") and _number_in(groups[-1].opening.text)
        if not explains and not _SUB_POINT.fullmatch(text):
            groups.append(found)
        elif groups:
            groups[-1].body += [found.opening, *found.body]
    return groups


def _items(tree: Tree, blocks: list[Block]) -> list[Candidate]:
    """Decisions as list items, or as paragraphs that open in bold. Whatever follows one belongs to it."""
    groups: list[Candidate] = []
    for block in blocks:
        owner = groups[-1].opening if groups else None
        if block.is_list and not (owner and _is_detail_list(tree, block, owner)):
            for item in block.children:
                if groups and _SUB_POINT.fullmatch(opens_in_bold(item.opening) or item.opening.partition(":")[0]):
                    groups[-1].body.append(item)
                else:
                    groups.append(Candidate(item))
        elif block.kind == "paragraph" and _opens_decision(block.text, owner):
            groups.append(Candidate(block))
        elif groups and block.kind != "hr":
            groups[-1].body.append(block)
    return groups


def _is_detail_list(tree: Tree, block: Block, owner: Block) -> bool:
    if owner.kind == "paragraph":
        return not _D_LABEL.match(block.children[0].opening.lstrip("*"))
    is_bullets_under_number = block.kind == "bullet_list" and owner.number is not None
    return is_bullets_under_number or is_nested_in(tree, block, owner)


def _opens_decision(paragraph: str, owner: Block | None) -> bool:
    bold = opens_in_bold(paragraph)
    if bold is None or _SUB_POINT.fullmatch(bold):
        return False
    if owner is None or mentions_tag(paragraph):
        return True
    above = opens_in_bold(owner.text) or ""
    # "**Decision**: …" under a titled paragraph spells that decision out.
    if bold.strip(":.").lower() == "decision":
        return above.strip(":.").lower() == "decision"
    # Where the author labels decisions, a bold opening with no label is a sub-point.
    if _label(above) and not _label(bold):
        return False
    return not bold.lower().startswith("why ") or above.lower().startswith("why ")


def _place(candidate: Candidate) -> _Place:
    opening = candidate.opening
    if opening.level:
        text = without_bold(opening.text)
        label = _label(text) or Label(text)
        wording = split_heading(label.rest)
        is_tagged = wording.is_tagged or any(split_opening(block.text).is_tagged for block in candidate.body[:1])
    else:
        text, label = without_label(opening.opening, _label)
        wording = split_paragraph(text)
        is_tagged = wording.is_tagged
    below = [block for block in (*opening.children, *candidate.body) if block.kind != "hr"]
    has_text = bool(wording.rationale or wording.loose_tags) or len(below) > bool(opening.children and opening.opening)
    is_untitled_heading = bool(opening.level) and not wording.title
    is_blank = not has_text and not is_untitled_heading and is_placeholder(wording.title)
    # Lists may repeat "1." throughout; that is no number.
    listed_as = opening.number if opening.number and opening.number > 1 else 0
    return _Place(candidate.line, label.number or listed_as, wording.title, is_tagged, is_blank)


def _label(text: str) -> Label | None:
    if numbered := _D_LABEL.match(text) or _NUMBER_LABEL.match(text):
        return Label(text[numbered.end() :], number=int(numbered[1]))
    if word := _WORD_LABEL.match(text):
        return Label(text[word.end() :])
    return None


def _number_in(text: str) -> int:
    label = _label(text)
    return label.number if label else 0


def _number_by_letters(places: list[_Place]) -> None:
    """Letters that several titles count with, as in `G1 —` and `G2 —`, give numbers. A lone `S3:` does not."""
    labelled = [(place, label) for place in places if not place.number and (label := _LETTERS_LABEL.match(place.title))]
    uses = Counter(label[1] for _, label in labelled)
    for place, label in labelled:
        if uses[label[1]] > 1:
            place.number = int(label[2])


def _final_numbers(places: list[_Place]) -> tuple[dict[int, int], list[Diagnostic]]:
    """By line: the author's number, else the position. Where that is taken, the first past all the others."""
    owners: dict[int, int] = {}
    for place in places:
        if place.number:
            owners.setdefault(place.number, place.line)
    spare = max(len(places), *owners, 0)
    numbers, clashes = {}, []
    for position, place in enumerate(places, 1):
        number = place.number or position
        if owners.setdefault(number, place.line) != place.line:
            spare += 1
            message = f"D{number} is the decision on line {owners[number]}, so this one is D{spare}; number it"
            clashes.append(diagnose("misnumbered-decision", place.line, message))
            number = spare
        numbers[place.line] = number
    return numbers, clashes
