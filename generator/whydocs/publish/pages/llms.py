"""What the site offers to agents: llms.txt, and each capability's decisions and requirements as Markdown."""

from collections.abc import Iterator, Mapping, Sequence

from whydocs.model.accounts import account_folder, is_system
from whydocs.model.catalog import CatalogDecision
from whydocs.model.requirements import Requirement, capability_path
from whydocs.publish.pages.addresses import root_from
from whydocs.publish.pages.badges import BADGE_WORDS, badge_of
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.introduction import introduction
from whydocs.publish.pages.site import ROOT
from whydocs.publish.pages.summaries import Summary
from whydocs.publish.safe_markdown import safe_blocks
from whydocs.store import Shelf, key_of

_INDEX = "llms.txt"


def files_for_agents(
    context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]
) -> Iterator[tuple[str, str]]:
    """Each with its path on the site."""
    suffix = context.to.markdown_suffix
    with_content = [summary for summary in summaries if summary.total or summary.requirements or summary.account]
    copies = [(each, f"llms/{capability_path(each.name)}{suffix}") for each in with_content]
    for summary, path in copies:
        entries = _entries(views, context.by_capability.get(summary.name, []))
        requirements = _with_statements(context, summary.name)
        yield _file(context, path, "capability.md", summary=summary, entries=entries, requirements=requirements)
    others = [decision for decision in context.listed if not context.pages_of(decision) and not decision.routine]
    others_path = f"llms-other{suffix}"
    if others:
        entries = _entries(views, others)
        yield _file(context, others_path, "capability.md", summary=None, entries=entries, requirements=())
    systems = {}
    for subject, account in context.catalog.accounts.items():
        if is_system(subject):
            systems[subject] = f"{account_folder(subject)}llms{suffix}"
            yield _file(context, systems[subject], "system.md", account=account)
    purpose = introduction(context)
    yield _file(
        context,
        _INDEX,
        "llms.txt",
        purpose=purpose,
        systems=systems,
        copies=copies,
        others=len(others),
        others_path=others_path,
    )


def _entries(views: Mapping[str, ChangeView], decisions: Sequence[CatalogDecision]) -> dict[str, list[str]]:
    """By standing, so that an agent which stops reading early has seen what holds."""
    entries: dict[str, list[str]] = {badge: [] for badge in BADGE_WORDS}
    for decision in decisions:
        entries[badge_of(decision)].append(views[decision.change].markdown[decision.ref])
    return entries


def _with_statements(context: Context, capability: str) -> list[tuple[Requirement, str]]:
    """Each requirement with its statement as safe Markdown, which is slow to make and so kept between builds."""
    requirements = context.catalog.requirements.get(capability, ())
    written = [each.written.statement for each in requirements]
    shelf = Shelf(context.project.root).section("statements")
    statements = shelf.get(key_of(capability), key_of(written), list[str], lambda: list(map(safe_blocks, written)))
    return list(zip(requirements, statements, strict=True))


def _file(context: Context, path: str, template: str, /, **values: object) -> tuple[str, str]:
    place = context.to.place(path)
    text = str(context.render(f"agents/{template}", **values))
    return place, text.replace(ROOT, root_from(place, context.site_url))
