"""The page of each project on a site that has several, and their index."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from whydocs.model.catalog import CatalogDecision, Change
from whydocs.publish.pages.addresses import project_folder
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.home import digest
from whydocs.publish.pages.introduction import introduction
from whydocs.publish.pages.lists import MOST_CHANGES_ON_A_PAGE, counts_by_kind, rows_by_month
from whydocs.publish.pages.pagination import Item, Pages
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.summaries import Summary


def project_pages(context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]) -> Iterator[SitePage]:
    if not context.catalog.projects:
        return
    decisions: dict[str | None, list[CatalogDecision]] = defaultdict(list)
    changes: dict[str | None, list[Change]] = defaultdict(list)
    capabilities: dict[str | None, list[Summary]] = defaultdict(list)
    for decision in context.listed:
        decisions[decision.project].append(decision)
    for change in context.changes:
        changes[change.project].append(change)
    for summary in summaries:
        capabilities[context.catalog.capabilities[summary.name].project].append(summary)

    tiles = []
    for name in context.catalog.projects:
        total, counts = len(decisions[name]), counts_by_kind(changes[name])
        values = digest(context, decisions[name], changes[name], capabilities[name])
        tiles.append(Item(context.macros("digest.html").project_tile(name, total, counts, values["standings"])))
        first = SitePage(project_folder(name), name, "", "Projects")
        pages = Pages(context, first, rows_by_month(context, views, changes[name]), MOST_CHANGES_ON_A_PAGE)
        purpose = introduction(context, name)
        opening, *later = pages.render(
            "project.html", name=name, total=total, counts=counts, digest=values, purpose=purpose
        )
        yield opening._replace(searchable=True)
        yield from later
    yield from Pages(context, SitePage("projects/", "Projects", "", "Projects"), tiles).render("projects.html")
