"""The pages that list across changes: sessions, decisions, questions, gaps and health."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from markupsafe import Markup

from whydocs.model.dates import month_name
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.pagination import Item, paginate
from whydocs.publish.pages.site import SitePage
from whydocs.publish.report import bad_names

Views = Mapping[str, ChangeView]

_SEVERITIES = ("critical", "high", "medium", "low")
_MOST_CHOICES = 300
_MOST_QUESTIONS_TOGETHER = 100


def session_pages(context: Context, views: Views) -> list[SitePage]:
    changes = context.catalog.changes.values()
    items = (Item(views[change.id].row, month_name(change.date) if change.date else "Undated") for change in changes)
    episodes = sum(change.episode is not None for change in changes)
    first = SitePage("sessions/", "Sessions", "", "Sessions")
    return paginate(context, first, "sessions.html", items, 150, changes=len(changes) - episodes, episodes=episodes)


def decision_pages(context: Context, views: Views) -> list[SitePage]:
    items = (Item(views[decision.change].cards[decision.ref]) for decision in context.listed)
    agents = Counter(_agent_family(decision.phase.record.agent_type) for decision in context.listed)
    choices = sorted((agent for agent, _ in agents.most_common(_MOST_CHOICES) if agent))
    return paginate(
        context, SitePage("decisions/", "Decisions", "", "Decisions"), "decisions.html", items, agents=choices
    )


def question_pages(context: Context, views: Views) -> list[SitePage]:
    total = sum(len(view.questions) for view in views.values())
    first = SitePage("questions/", "Open questions", "", "Questions")
    return paginate(context, first, "questions.html", _questions(context, views), 100, total=total)


def gap_pages(context: Context, views: Views) -> list[SitePage]:
    gaps = [(gap.severity.lower(), gap.affected_skill, row) for view in views.values() for gap, row in view.gaps]
    rank = {severity: position for position, severity in enumerate(_SEVERITIES)}
    gaps.sort(key=lambda gap: (rank.get(gap[0], len(rank)), gap[0], gap[1]))
    values: dict[str, Any] = {
        "counts": Counter((skill, severity) for severity, skill, _ in gaps),
        "severities": list(islice(dict.fromkeys(severity for severity, _, _ in gaps), 10)),
        "skills": [skill for skill, _ in Counter(skill for _, skill, _ in gaps).most_common(50)],
    }
    items = (Item(row, severity) for severity, _, row in gaps)
    return paginate(context, SitePage("gaps/", "Capability gaps", "", "Gaps"), "gaps.html", items, **values)


def health_pages(context: Context) -> list[SitePage]:
    diagnostics = context.catalog.diagnostics
    row = context.macros("list_parts.html").diagnostic
    items = (
        Item(row(found), level) for level in ("warning", "note") for found in diagnostics if found.severity == level
    )
    values: dict[str, Any] = {
        "counts": Counter(found.severity for found in diagnostics),
        "names": bad_names(diagnostics)[:50],
        "tagged": sum(bool(decision.capabilities) for decision in context.listed),
    }
    return paginate(context, SitePage("health/", "Health", "", "Health"), "health.html", items, 500, **values)


def _agent_family(agent: str) -> str:
    """`claude_code (Opus)` and `Claude Code` are one choice in the filter. pages.js has the same rule."""
    return re.sub(r"[\s_]+", "-", agent.partition("(")[0].strip().lower())


def _questions(context: Context, views: Views) -> Iterator[Item]:
    block = context.macros("list_parts.html").questions
    for archived, group in ((False, "Work in progress"), (True, "Left open when archived")):
        for change in context.catalog.changes.values():
            questions = views[change.id].questions if change.archived == archived else []
            for start in range(0, len(questions), _MOST_QUESTIONS_TOGETHER):
                some = questions[start : start + _MOST_QUESTIONS_TOGETHER]
                yield Item(block(change, [(Markup(html), anchor) for html, anchor in some]), group)
