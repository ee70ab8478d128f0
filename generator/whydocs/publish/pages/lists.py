"""The pages that list across changes: the changes themselves, questions, gaps and health."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from whydocs.model.catalog import Change
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.text import counted
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.pagination import Item, Pages
from whydocs.publish.pages.site import SitePage
from whydocs.publish.report import bad_names
from whydocs.text.dates import month_name

Views = Mapping[str, ChangeView]

MOST_CHANGES_ON_A_PAGE = 150

_NOUNS = {"change": "change", "episode": "episode", "adr": "record"}
_SEVERITIES = ("critical", "high", "medium", "low")
_MOST_QUESTIONS_TOGETHER = 100
_MOST_TABLE_ROWS = 50
_MOST_TABLE_COLUMNS = 10


def session_pages(context: Context, views: Views) -> Iterator[SitePage]:
    first = SitePage("sessions/", context.changes_heading, "", context.changes_heading)
    pages = Pages(context, first, rows_by_month(context, views, context.changes), MOST_CHANGES_ON_A_PAGE)
    return pages.render("sessions.html", counts=counts_by_kind(context.changes))


def rows_by_month(context: Context, views: Views, changes: Iterable[Change]) -> Iterator[Item]:
    for change in changes:
        date = context.last_date(change)
        yield Item(views[change.id].row, month_name(date) if date else "Undated")


def counts_by_kind(changes: Iterable[Change]) -> str:
    """Such as "7 changes and 1 episode"."""
    kinds: Counter[str] = Counter(change.kind for change in changes)
    return _in_a_row([counted(kinds[kind], noun) for kind, noun in _NOUNS.items() if kinds[kind]]) or "No changes"


def name_for_all(changes: list[Change]) -> str:
    """Such as "changes and episodes", to follow their number."""
    kinds = {change.kind for change in changes}
    ending = "" if len(changes) == 1 else "s"
    return _in_a_row([noun + ending for kind, noun in _NOUNS.items() if kind in kinds]) or "changes"


def _in_a_row(words: list[str]) -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def question_pages(context: Context, views: Views) -> Iterator[SitePage]:
    total = sum(len(views[change.id].questions) for change in context.changes)
    first = SitePage("questions/", "Open questions", "", "Questions")
    return Pages(context, first, _questions(context, views), 100).render("questions.html", total=total)


def question_groups(context: Context) -> dict[str, list[Change]]:
    """The changes under each heading of the list of questions, the most pressing first."""
    groups: dict[str, list[Change]] = {
        "Work in progress": [],
        "Left open when archived": [],
        "In abandoned changes": [],
    }
    for change in context.changes:
        if change.stage == "abandoned":
            groups["In abandoned changes"].append(change)
        elif change.archived:
            groups["Left open when archived"].append(change)
        else:
            groups["Work in progress"].append(change)
    return groups


def _questions(context: Context, views: Views) -> Iterator[Item]:
    block = context.macros("question_list.html").questions
    for group, changes in question_groups(context).items():
        for change in changes:
            questions = views[change.id].questions
            for start in range(0, len(questions), _MOST_QUESTIONS_TOGETHER):
                yield Item(block(change, questions[start : start + _MOST_QUESTIONS_TOGETHER]), group)


def gap_pages(context: Context, views: Views) -> Iterator[SitePage]:
    rows: dict[tuple[str, str], list[str]] = {}
    for view in views.values():
        for gap, row in view.gaps:
            rows.setdefault((gap.affected_skill, gap.severity.lower()), []).append(row)
    items = []
    skills: Counter[str] = Counter()
    for skill, severity in sorted(rows, key=_most_severe_first):
        items += [Item(row, severity) for row in rows[skill, severity]]
        skills[skill] += len(rows[skill, severity])
    severities = list(dict.fromkeys(item.group for item in items))
    return Pages(context, SitePage("gaps/", "Capability gaps", "", "Gaps"), items).render(
        "gaps.html",
        counts=Counter({cell: len(own) for cell, own in rows.items()}),
        severities=severities[:_MOST_TABLE_COLUMNS],
        skills=[skill for skill, _ in skills.most_common(_MOST_TABLE_ROWS)],
    )


def _most_severe_first(cell: tuple[str, str]) -> tuple[int, bool, str, str]:
    skill, severity = cell
    rank = _SEVERITIES.index(severity) if severity in _SEVERITIES else len(_SEVERITIES)
    return rank, not severity, severity, skill


def health_pages(context: Context) -> Iterator[SitePage]:
    """They come last, since the other pages find what is wrong in linked files."""
    diagnostics = [*context.catalog.diagnostics, *sorted(context.findings)]
    pages = Pages(context, SitePage("health/", "Health", "", "Health"), _findings(context, diagnostics), 500)
    return pages.render(
        "health.html",
        counts=Counter(found.severity for found in diagnostics),
        names=bad_names(diagnostics)[:_MOST_TABLE_ROWS],
        tagged=sum(bool(decision.capabilities) for decision in context.listed),
        starts=pages.starts(),
    )


def _findings(context: Context, diagnostics: Sequence[Diagnostic]) -> Iterator[Item]:
    row = context.macros("list_parts.html").diagnostic
    for level in ("error", "warning", "note"):
        for found in diagnostics:
            if found.severity == level:
                yield Item(row(found), level)
