"""Seeded property tests, and the inputs that once broke them."""

import contextlib
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import core_checks
from scratch import Scratch, phase
from whydocs.load import load_catalog
from whydocs.model.config import Project
from whydocs.publish.decisions.pages import DecisionPages


def seeded(examples):
    return settings(
        derandomize=True, database=None, deadline=None, max_examples=examples, suppress_health_check=list(HealthCheck)
    )


def texts(pieces):
    return st.lists(st.sampled_from(pieces), min_size=3, max_size=30).map("".join)


@seeded(400)
@given(texts(core_checks.SMUGGLING_PIECES))
@example("`\r<img src=x onerror=y>`")
@example("{.x}&#13;# WORD")
@example("\x02# WORD")
@example("- \n- ")
@example("- ~~~\n- <div>")
@example("&#13;~~~![~~~")
@example("- WORD\n  ```\n  WORD\n\n  <script>WORD</script>\n  ```")
def test_markdown_smuggles_nothing_in_and_loses_no_word(text):
    core_checks.check_safe_markdown(text)


@seeded(250)
@given(texts(core_checks.LOG_PIECES))
@example("\n### Decisions\n1. `capability: x`")
def test_readers_take_any_text_and_the_cache_keeps_all_of_it(text):
    core_checks.check_readers(text)


@seeded(500)
@given(texts(core_checks.LOG_PIECES))
@example("### Trade-offs\n- |WORD")
@example("## Phase: WORD\n   -->")
def test_reading_a_log_loses_no_word(text):
    core_checks.check_no_word_is_lost(text)


@seeded(200)
@given(st.text(), st.text(), st.integers(0, 99))
def test_a_reference_reads_back_as_it_is_written(change, name, number):
    core_checks.check_reference(f"{change}#{name}/D{number}")


TAGS = st.one_of(
    st.sampled_from(["`architectural: caching`", "`architectural: storage`", "`architectural: nope`"]),
    st.builds(
        "`supersedes: {}#{}D{}`".format,
        st.sampled_from("abc"),
        st.sampled_from(["", "plan/", "plan/"]),
        st.integers(1, 2),
    ),
)
DECISIONS = st.lists(st.lists(TAGS, max_size=3).map(" ".join), min_size=1, max_size=3)
PHASES = st.tuples(st.sampled_from(["Plan", "Plan", "plan 2", "Review"]), st.integers(1, 9), DECISIONS)
PROJECTS = st.fixed_dictionaries({change: st.lists(PHASES, min_size=1, max_size=3) for change in "abc"})


@contextlib.contextmanager
def built(changes):
    with TemporaryDirectory() as folder:
        project = Scratch(Path(folder).resolve())
        for name in ("caching", "storage"):
            project.write(f"openspec/specs/{name}/spec.md", "")
        for change, phases in changes.items():
            write(project, change, phases)
        yield project


def write(project, change, phases):
    written = (
        phase(name, f"2026-01-0{day}", *(f"**{change}{place}{n}** {tags} — why" for n, tags in enumerate(decisions)))
        for place, (name, day, decisions) in enumerate(phases)
    )
    project.log(change, *written)


def facts(project, *keys):
    return {ref: [found[key] for key in keys] for ref, found in project.decisions().items()}


@seeded(40)
@given(PROJECTS)
def test_links_are_symmetric_and_land_on_an_anchor(changes):
    with built(changes) as project:
        decisions = project.decisions().values()
        pages = render_decision_pages(Project(project.root), load_catalog(Project(project.root)))
    forward = {(found["ref"], old) for found in decisions for old in found["supersedes"]}
    assert forward == {(new, found["ref"]) for found in decisions for new in found["superseded_by"]}
    assert all((found["standing"] == "superseded") == bool(found["superseded_by"]) for found in decisions)
    for name, text in pages.items():
        for page, anchor in re.findall(r"\]\((\w+\.md)?#([^)]+)\)", text):
            assert pages[page or name].count(f'<a id="{anchor}">') == 1


@seeded(30)
@given(PROJECTS, PHASES, st.permutations("abc"))
def test_file_order_archiving_and_appending_change_no_reference(changes, added, order):
    scandir = os.scandir

    class Backwards(contextlib.AbstractContextManager):
        def __init__(self, folder):
            self._entries = reversed(list(scandir(folder)))

        def __iter__(self):
            return self

        def __next__(self):
            return next(self._entries)

        def __exit__(self, *_):
            pass

    with built(changes) as project:
        before = project.export()
        with mock.patch("os.scandir", Backwards):
            assert project.export() == before
        linked, named = facts(project, "title", "url", "supersedes", "superseded_by"), facts(project, "title", "url")
        for day, change in enumerate(order[1:], 1):
            project.archive(change, f"2026-02-0{day}")
        assert facts(project, "title", "url", "supersedes", "superseded_by") == linked
        write(project, order[0], [*changes[order[0]], added])
        assert named.items() <= facts(project, "title", "url").items()


@seeded(40)
@given(PROJECTS, st.sampled_from(["", "`architectural: caching`", "`supersedes: b#D1`"]))
def test_reading_tags_alone_gives_the_same_pages_and_warnings(changes, design_tag):
    with built(changes) as scratch:
        scratch.write("openspec/changes/a/design.md", f"## Decisions\n### D1: One {design_tag}\nwhy\n### D2: Two\n")
        scratch.log("d", phase("Plan", "2026-02-01", "**D** `architectural: caching` `supersedes: a#design/D2`"))
        project = Project(scratch.root)
        quick, full = (load_catalog(project, depth) for depth in ("tags", "full"))
    assert render_decision_pages(project, quick) == render_decision_pages(project, full)
    quick, full = ([found for found in each.diagnostics if found.severity != "note"] for each in (quick, full))
    assert quick == full


def render_decision_pages(project, catalog):
    pages = DecisionPages(project, catalog)
    return pages.render(pages.names)
