"""Reads the questions under a heading such as Open Questions, and whether each is still open."""

import re

from whydocs.languages import pattern_of
from whydocs.markdown.inline import mask_code, plain_text, unwrap
from whydocs.markdown.tree import Block, Tree, blocks_under, run_after, split_check_box
from whydocs.model.escapes import unescape
from whydocs.model.records import Question
from whydocs.sources.fields.bare_words import (
    bare_words,
    is_one_of,
    main_words,
    opens_with,
    spaced_words,
)
from whydocs.sources.fields.headings import heading_parts, is_answered_heading, is_questions_heading
from whydocs.sources.fields.nothing import says_nothing_is_open
from whydocs.sources.fields.openings import COLONS
from whydocs.sources.fields.title import opens_in_bold
from whydocs.text.patterns import lazy_pattern

_LONGEST_LABEL = 40
_LONGEST_LEAD_IN = 150
# "Q1: ", "OQ-2. ", "Question 3 — "
_LABEL = lazy_pattern(r"^(?:O?Q-?|question )\d*\w?\** ?[.:)—–] *", re.I)
_ROW_LABEL = lazy_pattern(r"\W*[A-Z]{0,3}-?\d+\W*")
_QUESTION_MARK = lazy_pattern(r"[?？](?!\w*=)")
# The word as a verdict: "(resolved)", "— Resolved: yes", "? RESOLVED in v1". Not "how is the path resolved?".
_VERDICT = lazy_pattern(
    rf"""(?: ^ | [?？.。:：(（\[—–→] | \ --?>? | ~~ | \*\* ) [\s*_✅-]{{0,12}} {pattern_of("questions.answered")} [*_]*
    (?: \s*(?:$|[:：.。,，;)）\]—–(（→]) | \ (?:-|in|as|by|on|at|with|during|via|per|to|\d)\b | \ - )""",
    re.I | re.X | re.M,
)
# "Answer: yes", "(Decision: keep it)" or "**A**: yes". Before a "B:", an "A:" is an option.
_ANSWER = lazy_pattern(
    rf"""(?: ^ | [?？.。—→(（] | \*\* ) [\s*_>-]{{0,12}}
    (?: {pattern_of("asking.answer")} | (?-i: A\d* (?!(?s:.{{0,1000}}?)\bB[*_]*[:：]) ) ) [*_]* [:：]""",
    re.I | re.X | re.M,
)
# "… hold? No. It …"
_YES_OR_NO = lazy_pattern(r"\?[*_\s—–→-]*(?:Yes|No)[*_]*(?:[.,;]| [—–-] |$)")


def find_questions(tree: Tree) -> list[Question]:
    """From every section of questions in the file, the answered ones too."""
    found: list[Question] = []
    read_up_to = 0
    for index, title in enumerate(tree.blocks):
        if title.start < read_up_to or not _is_title(title):
            continue
        is_answered = _lists_answered_questions(title.text)
        if not is_answered and not is_questions_heading(title.text):
            continue
        if title.level:
            body = [block for block in blocks_under(tree.blocks, index) if not _is_footnote(block)]
        else:
            body = [block for block in tree.blocks[index + 1 : index + 2] if block.is_list]
        questions = _closed_if(is_answered, _in_section(tree, body))
        if any(is_one_of(part, "headings.other-parts", "headings.decisions") for part in heading_parts(title.text)):
            questions = [question for question in questions if _asks(question.text)]  # the others are risks
        found += questions
        read_up_to = body[-1].end if body else 0
    return found


def is_struck(text: str) -> bool:
    """Whether it opens struck through, or with a tick."""
    return _LABEL.sub("", text.lstrip("*_ ")).lstrip("*_ ").startswith(("~~", "✅"))


def _is_footnote(block: Block) -> bool:
    """Footnotes and link definitions end a file, whatever its last section is."""
    return block.kind == "definition" or block.text.startswith("[^")


def _is_title(block: Block) -> bool:
    """A heading, or a paragraph such as "**Open questions:**"."""
    return bool(block.level) or (len(block.text) < _LONGEST_LABEL and block.text.endswith(("**", *COLONS)))


def _lists_answered_questions(title: str) -> bool:
    names_questions = "question" in title.lower() or is_one_of(main_words(title), "questions.headings")
    return names_questions and is_answered_heading(title)


def _has_question_mark(text: str) -> bool:
    return _QUESTION_MARK.search(mask_code(text)) is not None


def _asks(text: str) -> bool:
    if _has_question_mark(text) or opens_with(bare_words(mask_code(text)), "asking.openings"):
        return True
    return "left open" in unwrap(text).lower()


def _in_section(tree: Tree, blocks: list[Block]) -> list[Question]:
    found: list[Question] = []
    is_all_prose = not any(block.is_list or block.kind == "table" or block.level for block in blocks)
    index = 0
    while index < len(blocks):
        block = blocks[index]
        below: list[Block] = []
        if block.level:
            below = blocks_under(blocks, index)
            found += _under_heading(tree, block, below)
        elif block.is_list:
            found += _closed_if(index > 0 and _announces_answers(blocks[index - 1]), _in_items(tree, block.children))
        elif block.kind == "table":
            found += _in_table(block)
        elif _is_question_in_prose(block, is_all_prose=is_all_prose):
            below = run_after(blocks, index, _discusses)
            found.append(_question(tree.source_of([block, *below]), block.line, block.text))
        index += 1 + len(below)
    return found


def _announces_answers(block: Block) -> bool:
    """True for "**Resolved**", and for "None. These were resolved in review:"."""
    return (_is_title(block) or block.text.endswith(COLONS)) and is_answered_heading(block.text[-_LONGEST_LEAD_IN:])


def _is_question_in_prose(block: Block, *, is_all_prose: bool) -> bool:
    """Beside a list, a paragraph that asks nothing only introduces it."""
    if block.kind != "paragraph":
        return False
    if _has_question_mark(block.text):
        return True
    return not says_nothing_is_open(block.text) and not _is_title(block) and (is_all_prose or _asks(block.text))


def _discusses(block: Block) -> bool:
    if block.is_list:
        return _ANSWER.match(block.children[0].opening) is not None or not _asks(block.children[0].opening)
    if block.kind == "paragraph" and _ANSWER.match(block.text):
        return True
    if block.kind in ("hr", "html_block") or _is_title(block) or _asks(block.text):
        return False
    return opens_in_bold(block.text) is None


def _under_heading(tree: Tree, heading: Block, body: list[Block]) -> list[Question]:
    """A sub-heading is a question, or it groups some."""
    if not _QUESTION_MARK.search(heading.text) and not _LABEL.match(heading.text):
        if is_one_of(main_words(heading.text), "headings.other-parts"):
            return []
        is_answered = is_answered_heading(heading.text)
        if is_answered or not body or body[0].kind != "paragraph" or says_nothing_is_open(body[0].text):
            return _closed_if(is_answered, _in_section(tree, body))
    return [_question(f"{heading.text}\n\n{tree.source_of(body)}".strip(), heading.line, heading.text)]


def _in_items(tree: Tree, items: list[Block]) -> list[Question]:
    found: list[Question] = []
    for item in items:
        opening, rest = tree.split_item(item)
        opening, is_ticked = split_check_box(opening)
        text = unwrap(opening) + rest
        if found and _ANSWER.match(opening) and not _has_question_mark(opening):
            asked = found.pop()
            found.append(
                asked._replace(text=f"{asked.text}\n\n{text}", is_open=asked.is_open and not _is_answered(text))
            )
        elif _groups_questions(opening, item):
            found += _closed_if(is_ticked or _is_answered(opening), _in_items(tree, item.sub_items))
        elif _QUESTION_MARK.search(opening) or not says_nothing_is_open(opening):
            found += _closed_if(is_ticked, [_question(text, item.line, opening)])
    return found


def _groups_questions(opening: str, item: Block) -> bool:
    """Whether the item is only a topic, such as "Storage:", with the questions nested under it."""
    nested = [sub_item.opening for sub_item in item.sub_items]
    are_questions = any(_has_question_mark(text) or split_check_box(text)[1] is not None for text in nested)
    return are_questions and not _asks(opening)


def _in_table(table: Block) -> list[Question]:
    header, *rows = table.children
    names = [main_words(cell.text) for cell in header.children]
    found = []
    for row in rows:
        cells = [(name, cell.text) for name, cell in zip(names, row.children, strict=True) if cell.text.strip("—–- ")]
        if cells and _ROW_LABEL.fullmatch(cells[0][1]):
            del cells[0]
        if not cells or says_nothing_is_open(cells[0][1]):
            continue
        (_, asked), *others = cells
        details = [f"{name.capitalize()}: {text}" for name, text in others]
        found.append(_question(" — ".join([asked, *details]), row.line, asked))
    return found


def _question(text: str, line: int, opening: str) -> Question:
    return Question(unescape(text), line, not _is_answered(text), _key(unescape(opening)))


def _is_answered(text: str) -> bool:
    masked = mask_code(text)
    if is_struck(masked) or _VERDICT.search(masked) or _YES_OR_NO.search(masked):
        return True
    answers = [bare_words(text[label.end() :]) for label in _ANSWER.finditer(masked)]
    return any(answer and not opens_with(answer, "asking.no-answer") for answer in answers)


def _closed_if(is_answered: bool | None, questions: list[Question]) -> list[Question]:
    return [question._replace(is_open=False) for question in questions] if is_answered else questions


def _key(opening: str) -> str:
    """The words up to the question mark or the verdict, since a later phase adds its answer after them."""
    words = _LABEL.sub("", plain_text(unwrap(opening)))
    if verdict := _VERDICT.search(words):
        words = words[: verdict.start()] if verdict.start() > 2 else words[verdict.end() :]
    asked = spaced_words(_QUESTION_MARK.split(words)[0])
    # A question that is asked again often gains a "still".
    return " ".join(word for word in asked.casefold().split() if word != "still")
