"""The pure parts of page making."""

import re
import string
import tempfile
from datetime import date
from pathlib import Path

from built import Page
from hypothesis import given, settings
from hypothesis import strategies as st

from scratch import Scratch
from whydocs.load import load_catalog
from whydocs.project.settings import open_project
from whydocs.publish.pages.activity import activity
from whydocs.publish.pages.changes import view_change
from whydocs.publish.pages.context import site_context


def test_activity_goes_by_week_then_by_month_and_keeps_gaps():
    weeks = activity([date(2026, 1, 5), date(2026, 1, 11), date(2026, 1, 20)])
    assert [(bar.first_day.day, bar.decisions) for bar in weeks] == [(5, 2), (12, 0), (19, 1)]
    months = activity([date(2025, 1, 31), date(2026, 2, 1)])
    assert (len(months), months[0].name, months[-1].first_day) == (14, "Jan 2025", date(2026, 2, 1))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.dates() | st.dates(date(2024, 1, 1), date(2026, 1, 1)), min_size=1))
def test_every_day_is_in_the_one_bar_that_counts_it(days):
    bars = activity(days)
    assert len(bars) <= 24 and sum(bar.decisions for bar in bars) == len(days)
    for bar in bars:
        assert bar.decisions == sum(bar.first_day <= day <= bar.last_day for day in days)


SHAPES = [
    "## Phase: {} (2026-01-05) — {}",
    "## {} {}",
    "### Decisions\n1. **{}** `architectural: caching` — {}",
    "### Alternatives Considered\n- {}: rejected because {}",
    "### Trade-offs\n- Accepted {} over {}",
    "### Open Questions\n- [x] {}\n- [ ] {}",
    "### Relevant Files\n- `{}` — {}",
    "### Capability Gaps Observed\n- **{}**: gap (skill: {}, severity: low)",
    "### Context\n{} {}",
    "### {}\n{}",
    "#### {}\n> {}",
    "**Agent**: {} | **Reviewer**: {}",
    "- {}\n  - {}",
    "1. {}\n\n   {}",
    "| a | b |\n|---|---|\n| {} | c | {} |",
    "```\n{}\n{}\n```",
    "<!-- a note --> {} {}",
    "[{}]: https://example.com/{}",
    "{}\n---\n{}",
    "# {}\n{}",
]


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(st.sampled_from(SHAPES), min_size=1, max_size=12))
def test_every_word_of_a_log_reaches_its_page(shapes):
    words = [f"zq{first}{second}" for first in string.ascii_lowercase[:12] for second in "xy"][: 2 * len(shapes)]
    with tempfile.TemporaryDirectory() as folder:
        project = Scratch(folder)
        project.log("change", "\n\n".join(shapes).format(*words) + "\n")
        opened = open_project(project.root)
        context = site_context(opened, load_catalog(opened, remember=False))
        view = view_change(context, context.catalog.changes["change"])
        shown = Page(project.write("page.html", view.pages[0].html)).text
        assert set(re.findall(r"zq\w\w", shown)) == set(words), Path(folder, "page.html").read_text()
