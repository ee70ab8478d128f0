"""What goes into the site's search index."""

import json
import zlib
from base64 import b64decode

from built import NEW, OLD

from scratch import phase
from whydocs.load import load_catalog
from whydocs.model.marks import Mark
from whydocs.project.settings import open_project
from whydocs.publish.search import files as search_files
from whydocs.publish.search import segment
from whydocs.publish.search.passages import passages
from whydocs.system.parallel import in_shifts
from whydocs.write.marks import record_marks


def records(project):
    """The chunks are compressed, so a plain look through the site's files would not find their text."""
    found = []
    for chunk in sorted((project.root / "_site" / search_files.FOLDER).glob("*-*.js")):
        found += json.loads(zlib.decompress(b64decode(chunk.read_text(encoding="utf-8").split('"')[-2])))
    return found


def test_a_page_is_cut_at_the_headings_that_can_be_linked_to():
    html = (
        '<h1>Page</h1><p>Lead</p><h2 id="a">A &amp; B</h2><table><tr><td>one</td><td>two</td></tr></table>'
        '<h3 id="b">Below</h3><p>un<em>believ</em>able</p><h3>Plain</h3><h2 class="x" id="c">C</h2>'
    )
    found = [(one.anchor, one.title, one.text, [above.anchor for above in one.above]) for one in passages(html)]
    assert found == [
        ("", "", "Lead", []),
        ("a", "A & B", "one two", []),
        ("b", "Below", "unbelievable Plain", ["a"]),
        ("c", "C", "", []),
    ]


def test_an_excluded_element_is_left_out_whole_and_an_author_cannot_exclude():
    html = (
        '<div data-search-exclude><div>ours</div><h2 id="a">ours</h2></div><img data-search-exclude src="x">'
        "<p>write data-search-exclude there</p>"
    )
    assert [one.text for one in passages(html)] == ["write data-search-exclude there"]


def test_neither_an_excluded_change_nor_a_secret_is_in_the_index(project):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    project.log("add-cache", phase("Plan", "2026-01-05", f"{OLD} with {token}"))
    project.log("wombat", phase("Plan", "2026-02-01", NEW.replace("on disk", "with quokkas")))
    project.write("whydocs.toml", 'exclude = ["wombat"]\n')
    project.run("site")
    files = (project.root / "_site" / search_files.FOLDER).iterdir()
    everything = json.dumps(records(project)) + "".join(file.read_text(encoding="utf-8") for file in files)
    assert "Cache in memory" in everything
    for hidden in ("wombat", "quokka", token[4:].lower()):
        assert hidden not in everything.lower()
    keys = {term: f"!{segment._hashes(term)[1]}" in everything for term in ("memori", "wombat", "quokka")}
    assert keys == {"memori": True, "wombat": False, "quokka": False}
    assert [record["labels"] for record in records(project) if record["title"] == "Cache in memory"] == [["Superseded"]]


def test_text_from_a_plan_says_that_it_is_one(project):
    project.write("openspec/changes/add-queue/proposal.md", "# Queue\n\n## Why\nWombats wait.\n")
    project.write("openspec/changes/add-queue/tasks.md", "- [ ] 1.1 Start\n")
    project.run("site")
    labels = [record["labels"] for record in records(project) if "Wombats" in record.get("text", "")]
    assert labels == [["Proposal", "In a plan"], ["In a plan"]]


def test_an_adr_shows_its_reasons_and_whether_it_was_checked(project):
    project.write(
        "docs/adr/0001-queue.md",
        "---\nstatus: accepted\n---\n# Use a queue\n\nDate: 2026-01-01\n\n## Decision\n\nWombats wait in line.\n",
    )
    project.run("site")
    (record,) = [record for record in records(project) if record["address"].endswith("#adr-d1")]
    assert (record["text"], record["checked"]) == ("Wombats wait in line.", "never checked")
    opened = open_project(project.root)
    record_marks(opened, load_catalog(opened), [Mark("checked", "ADR-1")], by="x")
    project.run("site")
    checked_on = project.decisions()["docs/adr/0001-queue#adr/D1"]["checked_on"]
    assert {record.get("checked") for record in records(project)} == {None, f"checked {checked_on}"}


def test_struck_text_does_not_pass_for_current(project):
    struck = "**Allow ~~all~~ no origins** — ~~We allow all origins.~~ We allow none."
    project.log("cors", phase("Plan", "2026-01-05", struck))
    project.run("site")
    (record,) = [record for record in records(project) if record["address"].endswith("#plan-d1")]
    assert (record["title"], record["text"]) == ("Allow ~~all~~ no origins", "We allow none.")
    printed = project.run("search", "origins").stdout
    assert "Allow ~~all~~ no origins\n  ~~We allow all origins.~~ We allow none." in printed


def test_shifts_are_even_and_lose_nothing():
    assert in_shifts([], 3) == [[]]
    assert in_shifts([1, 2, 3], 3) == [[1, 2, 3]]
    assert in_shifts([1, 2, 3, 4], 3) == [[1, 2], [3, 4]]
