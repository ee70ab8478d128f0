"""All of the site that is not a change's own page. It is made anew in every build, from the changes' views."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from whydocs.model.accounts import account_folder, system_name
from whydocs.publish.pages import accounts, lists
from whydocs.publish.pages.capabilities import capability_pages
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.decision_list import decision_pages, filter_data
from whydocs.publish.pages.feed import FEED, feed
from whydocs.publish.pages.home import home_page
from whydocs.publish.pages.llms import files_for_agents
from whydocs.publish.pages.merges import merge_log_pages
from whydocs.publish.pages.projects import project_pages
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.summaries import Summary
from whydocs.publish.pages.targets import diagram_script_copies


def navigation(context: Context, views: Mapping[str, ChangeView]) -> dict[str, str]:
    """Each entry's title, with its page's folder."""
    folders = {"Overview": ""}
    if system_name(None) in context.catalog.accounts:
        folders[accounts.SECTION] = account_folder(system_name(None))
    folders["Decisions"] = "decisions/"
    if context.catalog.projects:
        folders["Projects"] = "projects/"
    if context.catalog.capabilities or not context.has_only_records:
        folders["Capabilities"] = "capabilities/"
    folders[context.changes_heading] = "sessions/"
    if not context.has_only_records:
        folders["Questions"] = "questions/"
    if any(view.gaps for view in views.values()):
        folders["Gaps"] = "gaps/"
    if context.catalog.merge_logs:
        folders["Merges"] = "merges/"
    folders["Health"] = "health/"
    return {title: context.to.place(folder) for title, folder in folders.items()}


def list_pages(context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]) -> Iterator[SitePage]:
    yield home_page(context, views, summaries)
    yield from decision_pages(context, views)
    yield from project_pages(context, views, summaries)
    answers = accounts.Answers(context)
    yield from accounts.system_pages(context, answers)
    yield from capability_pages(context, views, summaries, answers)
    yield from lists.session_pages(context, views)
    yield from lists.question_pages(context, views)
    yield from lists.gap_pages(context, views)
    yield from merge_log_pages(context)
    yield from lists.health_pages(context)
    yield SitePage(
        context.to.place("report/"), "Report a wrong decision", str(context.render("report.html")), "Decisions"
    )


def site_files(
    context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]
) -> Iterator[tuple[str, str | Path]]:
    """Each path with its text, or with the file to copy there. Only after `list_pages` are all images known."""
    yield context.to.place(FEED), feed(context)
    yield filter_data(context, views)
    yield from files_for_agents(context, views, summaries)
    copies = diagram_script_copies(context) | context.images
    for view in views.values():
        copies |= view.images
    for path, file in sorted(copies.items()):
        yield path, Path(file)
