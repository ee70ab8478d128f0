"""The cache and the process pool never change a result."""

import os
import random
import shutil
import sys
from pathlib import Path

import pytest

from core_checks import every_field
from scratch import Scratch
from whydocs import load
from whydocs.model.config import Config, Project
from whydocs.sources import cached_reader
from whydocs.store import Shelf
from whydocs.store.disk import cache_folder

EXAMPLE = Path(__file__).parents[2] / "examples/parcel-tracker"


@pytest.fixture
def example(tmp_path):
    return Scratch(shutil.copytree(EXAMPLE, tmp_path / "example", ignore=shutil.ignore_patterns("_site")))


def loaded(example, depth="full"):
    catalog = load.load_catalog(Project(example.root), depth)
    documents = [document for change in catalog.changes.values() for document in change.documents.values()]
    return catalog, every_field(documents)


@pytest.mark.parametrize("depth", ["tags", "decisions", "full"])
def test_cold_warm_damaged_and_truncated(example, depth, monkeypatch):
    cold = loaded(example, depth)
    file = Shelf(example.root).folder / f"{depth}-documents"
    whole = file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(cached_reader, "read_document", None)  # a warm run parses nothing
        assert loaded(example, depth) == cold
    for place in [0, *random.Random(1).sample(range(len(whole)), 4)]:
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            file.write_bytes(damaged)
            assert loaded(example, depth) == cold
            assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written(example):
    before = example.run("export")
    folder = cache_folder()
    shutil.rmtree(folder)
    folder.write_text("a file in the folder's place")
    assert example.run("export") == before


def test_an_edit_that_keeps_size_and_time_is_seen(project):
    log = project.log("a", "## Phase: Plan (2026-01-05)\n### Decisions\n1. Old\n")
    assert project.decisions()["a#plan/D1"]["title"] == "Old"
    status = log.stat()
    log.write_bytes(log.read_bytes().replace(b"Old", b"New"))
    os.utime(log, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert project.decisions()["a#plan/D1"]["title"] == "New"


POOLED = """
import os, sys
from whydocs.sources import cached_reader
from whydocs.system import parallel
from whydocs.cli.main import exit_code
from whydocs.publish.decisions import pages as decision_pages
cached_reader._WORTH_A_POOL = decision_pages._WORTH_A_POOL = 0
parallel.CAN_FORK = decision_pages.CAN_FORK = sys.argv[1] == "fork" and parallel.CAN_FORK
os.sched_getaffinity = lambda _: {0, 1}
assert exit_code(["export"]) == exit_code(["decisions", "--strict", "--check"]) == 0
assert "concurrent.futures.process" in sys.modules
"""


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_through_the_process_pool(example, start):
    pooled = example.call(sys.executable, "-c", POOLED, start).stdout
    shutil.rmtree(cache_folder())
    assert pooled == example.run("export").stdout


def test_a_setting_that_shapes_a_document_is_in_its_key(project):
    project.write("openspec/changes/a/design.md", "## Rulings\n\n### Key by path\nCheap.\n")
    assert project.decisions() == {}
    project.write("whydocs.toml", 'decision-headings = ["Rulings"]')
    assert list(project.decisions()) == ["a#design/D1"]


def test_twins_are_worked_out_again_after_an_edit(project):
    project.log("a", "## Phase: Plan (2026-01-05)\n### Decisions\n1. **Key the cache by path** — cheap\n")
    for title, twin in (("Key the cache by path", "a#design/D1"), ("Expire hourly", None)):
        project.write("openspec/changes/a/design.md", f"## Decisions\n\n### {title}\nCheap.\n")
        assert project.decisions()["a#plan/D1"]["twin"] == twin


def test_the_digest_follows_files_and_settings(example):
    def digest(**settings):
        return load.load_catalog(Project(example.root, Config(**settings))).digest

    first = digest()
    assert first == digest() != digest(design_decisions="all")
    example.write("openspec/changes/estimate-arrival/tasks.md", "- [x] Another task\n")
    assert digest() != first
