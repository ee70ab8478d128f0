"""Reads a table that has a decision in each row."""

import re
from typing import NamedTuple

from whydocs.markdown.inline import mask_code
from whydocs.markdown.tree import Block
from whydocs.sources.decisions.candidates import Row
from whydocs.sources.fields.bare_words import holds, is_one_of, main_words, opens_with, spaced_words
from whydocs.sources.fields.options import is_turned_down
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.fields.title import opens_in_bold
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import FULL_STOP

_LONGEST_CHOICE_IN_TITLE = 100
# "3", "D1", "ADR-004", "2a"
_LABEL = lazy_pattern(r"[A-Z]{0,4}-?\d{1,4}[a-z]?(?:\.\d+)*")
# Where the rows are known to be options, this turns one down too.
_SAYS_NO = lazy_pattern(r"\W*(?:no\s*(?:$|[^\w\s-]|- )|(?:not|maybe|later|deferred)\b)", re.I)


class _Columns(NamedTuple):
    headers: list[str]
    label: int | None
    topic: int  # the first column with words
    choice: int | None  # what was decided, if the topic does not say it
    reason: int | None


def table_rows(table: Block) -> list[Row]:
    """Nothing if no column is headed as a decision, a choice or a reason."""
    if table.kind != "table":
        return []
    header, *rows = table.children
    cells = [[cell.text for cell in row.children] for row in rows]
    columns = _sort_columns([cell.text for cell in header.children], cells)
    if columns is None:
        return []
    if columns.choice is not None:
        rejections = _rejections([texts[columns.choice] for texts in cells], columns)
        if any(rejections):
            return _chosen_options(rows, cells, columns, rejections)
    found: list[Row] = []
    for row, texts in zip(rows, cells, strict=True):
        if texts[columns.topic]:
            found.append(_row(row, texts, columns))
        elif found and any(texts):  # it goes on with the row above
            found[-1].paragraphs.append(" — ".join(filter(None, texts)))
    return found


def _sort_columns(headers: list[str], cells: list[list[str]]) -> _Columns | None:
    names = [main_words(header) for header in headers]
    has_labels = bool(cells) and all(_LABEL.fullmatch(_bare_label(row[0])) for row in cells if row[0])
    label = 0 if has_labels and len(names) > 1 else None
    places = [place for place, name in enumerate(names) if place != label and not is_one_of(name, "wording.no-topics")]
    if not places:
        return None
    topic, *others = places
    reasons = [place for place in others if holds(names[place], "labels.rationale")]
    choices = [place for place in others if place not in reasons and _is_choice(names[place])]
    # "Choice | Reason" lists decisions, but "Option | Why not" only weighs options.
    weighs_options = holds(names[topic], "options.names", "labels.alternatives")
    if not (choices or _is_choice(names[topic]) or (reasons and not weighs_options)):
        return None
    # Beside "Approach" or "Solution", a column headed "Decision" has the last word.
    choices.sort(key=lambda place: not is_one_of(names[place], "headings.decision"))
    return _Columns(headers, label, topic, choices[0] if choices else None, reasons[0] if reasons else None)


def _is_choice(name: str) -> bool:
    if holds(name, "labels.alternatives") or not {"by", "not"}.isdisjoint(name.split()):
        return False
    return holds(name, "headings.decision", "labels.choice", "wording.choice-columns")


def _bare_label(cell: str) -> str:
    return cell.strip("*`#. ")


def _row(row: Block, texts: list[str], columns: _Columns) -> Row:
    title = _without_bold(texts[columns.topic])
    if columns.choice is None:
        title, lead = _first_sentence(texts[columns.topic])
    else:
        choice, lead = _first_sentence(texts[columns.choice])
        if choice and len(choice) <= _LONGEST_CHOICE_IN_TITLE and not mentions_tag(title):
            title = f"{title} {choice}" if title.endswith(("?", "？")) else f"{title}: {choice}"
        else:
            lead = texts[columns.choice]
    label = "" if columns.label is None else _bare_label(texts[columns.label])
    return Row(row, label=label, title=title, paragraphs=_rationale(lead, texts, columns))


def _rationale(lead: str, texts: list[str], columns: _Columns) -> list[str]:
    paragraphs = [lead]
    if columns.reason is not None:
        paragraphs.append(texts[columns.reason])
    for place, text in enumerate(texts):
        if place not in (columns.label, columns.topic, columns.choice, columns.reason) and text.strip("—–- "):
            header = columns.headers[place].strip("*")
            paragraphs.append(f"**{header}**: {text}" if header else text)
    return paragraphs


def _first_sentence(cell: str) -> tuple[str, str]:
    """The cell's bold opening or first sentence, and the rest."""
    bold = opens_in_bold(cell)
    if bold and (bold.endswith(".") or len(bold) + 4 == len(cell)):
        return bold.removesuffix("."), cell[len(bold) + 4 :].strip()
    stop = FULL_STOP.search(mask_code(cell))
    if stop is None:
        return cell, ""
    return cell[: stop.start()], cell[stop.end() :].strip()


def _without_bold(cell: str) -> str:
    bold = opens_in_bold(cell)
    return bold + cell[len(bold) + 4 :] if bold else cell


def _rejections(choices: list[str], columns: _Columns) -> list[bool]:
    """For each row, whether it is an option that was turned down. Nothing unless another was taken."""
    header = main_words(columns.headers[columns.topic])
    answers = list(map(spaced_words, choices))
    # Under "Question" or "Feature", each row stands for itself.
    are_rivals = holds(header, "options.names", "options.rivals")
    if not are_rivals and not any(opens_with(answer, "options.picked") for answer in answers):
        return []
    lists_options = holds(header, "options.names")
    rejections = [is_turned_down(choice) or (lists_options and bool(_SAYS_NO.match(choice))) for choice in choices]
    others = [choice for choice, is_rejected in zip(choices, rejections, strict=True) if not is_rejected]
    return rejections if any(map(_takes_option, others)) else []


def _takes_option(cell: str) -> bool:
    """True for "**Chosen**" and "✅ Accept — it is enough"."""
    return any(tick in cell for tick in "✅✔✓") or opens_with(spaced_words(cell), "options.chosen", "options.taking")


def _chosen_options(rows: list[Block], cells: list[list[str]], columns: _Columns, rejections: list[bool]) -> list[Row]:
    """A rejected option joins the chosen one above it. If the table opens with one, they join the one below."""
    columns = columns._replace(choice=None)
    found: list[Row] = []
    waiting: list[str] = []
    for row, texts, is_rejected in zip(rows, cells, rejections, strict=True):
        if is_rejected:
            paragraphs = waiting if rejections[0] else found[-1].paragraphs
            paragraphs.append(f"**Rejected**: {' — '.join(filter(None, texts))}")
        else:
            found.append(_row(row, texts, columns))
            found[-1].paragraphs += waiting
            waiting = []
    found[-1].paragraphs += waiting
    return found
