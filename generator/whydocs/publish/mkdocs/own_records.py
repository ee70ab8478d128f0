"""ADRs that a team publishes itself, from its docs. Their files may not say that they no longer hold."""

from html import escape
from pathlib import Path

from mkdocs.structure.files import Files

from whydocs.model.catalog import CatalogDecision
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import ROOT


class OwnRecords:
    def __init__(self, context: Context, files: Files) -> None:
        self._to = context.to
        at_path = {}
        for decision in context.catalog.decisions.values():
            # A file with many records has no one standing.
            documents = context.catalog.changes[decision.change].documents
            if decision.phase.source == "adr" and not documents[decision.phase.path].is_part:
                at_path[(context.project.root / decision.phase.path).resolve()] = decision
        self._records: dict[str, CatalogDecision] = {}  # by the name of the team's page
        for file in files.documentation_pages():
            if file.abs_src_path and (record := at_path.get(Path(file.abs_src_path).resolve())):
                self._records[file.src_uri] = record

    def with_standing(self, name: str, url: str, html: str) -> str:
        """The team's page, with a record's standing and a link to whydocs' page of it."""
        record = self._records.get(name)
        if record is None:
            return html
        address = self._to.decision(record).replace(ROOT, "../" * url.count("/"))
        badge = f'<b class="wd-standing wd-{badge_of(record)}">{record.standing_words}</b>'
        link = f'<a href="{escape(address)}">Its history, and what holds now</a>'
        notice = f'<div class="wd"><p>{badge} {escape(record.reason)} {link}</p></div>'
        title, end_of_title, rest = html.partition("</h1>")
        if not end_of_title:
            return notice + html
        if record.standing != "in-force":
            title += f" ({record.standing_words})"  # which the team's search shows
        return title + end_of_title + notice + rest
