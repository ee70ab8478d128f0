"""Finds the decisions that are plain paragraphs, quotations, or folds in HTML."""

import re

from whydocs.markdown.inline import mask_code, unwrap
from whydocs.markdown.tree import Block, Tree
from whydocs.sources.decisions.candidates import Candidate, Row
from whydocs.sources.fields.bare_words import bare_words, opens_with
from whydocs.sources.fields.headings import opens_with_choice
from whydocs.sources.fields.nothing import says_nothing
from whydocs.sources.fields.openings import decision_label, explains, is_labelled_as, is_marked, leads_in
from whydocs.sources.fields.title import opens_in_bold
from whydocs.text.patterns import lazy_pattern

# An opening that weighs an option: "Sorting in the view would …", "A queue was rejected", "One alternative …".
_WEIGHS_OPTION = lazy_pattern(
    r"""[*_]*(?:an|the|one|another)\ (?:\w+\ )?(?:alternatives?|rationale|reason|trade-?offs?|downside)\b
      | [^.;:,]{0,120}?\ (?:would|(?:was|were)\ (?:also\ )?(?:rejected|considered))\b""",
    re.I | re.X,
)
# A paragraph that only announces decisions.
_ANNOUNCES = lazy_pattern(
    r"""  .{0,120}\b(?:decisions|choices)\b.{0,80}\b(?:below|follow|were|lives?|logged|recorded)\b
      | .{0,120}\b(?:decisions|choices)\b.{0,80}\bare\b(?!\ made\ (?:on|in|by|at)\b)
      | .{0,80}\b(?:following|below|these)\b.{0,40}\b(?:decisions|choices)\b
      | D\d+\ ?(?:to|[–-])\ ?D\d""",
    re.I | re.X,
)
_ALERT = lazy_pattern(r"\A\[![A-Z]+\]\s*")  # "[!NOTE]"
_FOLD_TAG = lazy_pattern(
    r"</details>|(?P<opens><details\b[^<>]*>)(?:\s*<summary\b[^<>]*>(?P<title>.{0,500}?)</summary>)?", re.I | re.S
)
_TITLE_MARKUP = lazy_pattern(r"</?(?:b|strong|i|em|h\d)>|\*\*", re.I)


def paragraph_candidates(blocks: list[Block]) -> list[Candidate]:
    """Decisions as plain paragraphs, each with the paragraphs and lists that go on with it."""
    found: list[Candidate] = []
    for block in blocks:
        if block.kind == "paragraph" and not _continues(block, found[-1] if found else None):
            if not says_nothing(block.text) and not _ANNOUNCES.match(block.text):
                found.append(Candidate(block))
        elif found and block.kind != "hr":
            found[-1].body.append(block)
    return found


def _continues(paragraph: Block, owner: Candidate | None) -> bool:
    if _is_fold_markup(paragraph):
        return True
    if owner is None:
        return explains(paragraph) and not is_labelled_as(paragraph, "labels.choice")
    words = bare_words(paragraph.text)
    goes_on = opens_with(words, "wording.going-on") and not words.startswith(("this change ", "this design "))
    if goes_on or explains(paragraph) or leads_in(owner.last_block):
        return True
    # After a full stop, a small letter opens a name such as "npm".
    if paragraph.text[0].islower() and not owner.last_block.text.endswith("."):
        return True
    return not opens_with_choice(paragraph.text) and bool(_WEIGHS_OPTION.match(paragraph.text))


def lists_only_give_details(blocks: list[Block]) -> bool:
    """Whether the decisions are the plain paragraphs, and each list spells out the paragraph above it."""
    for above, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "paragraph" and (opens_in_bold(block.text) or decision_label(block)):
            return False
        if block.is_list and not (above and leads_in(above) and all(map(_is_plain, block.children))):
            return False
    whole_paragraphs = [found for found in paragraph_candidates(blocks) if not leads_in(found.opening)]
    return len(whole_paragraphs) > 1 or any(opens_with_choice(found.lead) for found in whole_paragraphs)


def _is_plain(item: Block) -> bool:
    return not opens_in_bold(item.opening) and not is_marked(item)


def quoted_candidates(blocks: list[Block]) -> list[Candidate]:
    """Decisions as quotations or alerts that each open in bold."""
    found = []
    for block in blocks:
        if block.kind != "blockquote" or not all(child.kind == "paragraph" for child in block.children):
            continue
        text = _ALERT.sub("", "\n".join(child.text for child in block.children))
        paragraph = Block("paragraph", block.start, block.end, "", text)
        if opens_in_bold(text) and not explains(paragraph):
            found.append(Candidate(paragraph))
    return found


def _is_fold_markup(block: Block) -> bool:
    return block.text.startswith(("<details", "</details", "<summary"))


def folds_in(tree: Tree, blocks: list[Block]) -> list[Candidate]:
    """The outermost folds: `<details><summary>Title</summary> why </details>`."""
    if not any(map(_is_fold_markup, blocks)):
        return []
    first = blocks[0].start
    text = "\n".join(tree.lines[first : blocks[-1].end])
    folds: list[Candidate] = []
    open_tags = []
    for tag in _FOLD_TAG.finditer(mask_code(text)):
        if tag["opens"]:
            open_tags.append(tag)
        elif open_tags and (summary := open_tags.pop())["title"] and not open_tags:
            start, last = (first + text.count("\n", 0, each.start()) for each in (summary, tag))
            title = _TITLE_MARKUP.sub("", text[slice(*summary.span("title"))])
            title = unwrap(title).replace("<code>", "`").replace("</code>", "`")
            paragraphs = text[summary.end() : tag.start()].strip().split("\n\n")
            folds.append(Row(Block("paragraph", start, last + 1, ""), title=title, paragraphs=paragraphs))
    return folds
