"""ADRs as other teams write them: their ids, links, twins and own fields."""

import json

import pytest

from scratch import phase

BODY = "\n## Context\n\nSlow.\n\n## Decision\n\nGo.\n"


def write(project, name, head):
    project.write(f"docs/adr/{name}.md", f"{head}\n{BODY}")


def read(project):
    """By title: its standing, and the titles of what changed it."""
    found = project.decisions()
    return {
        each["title"]: (each["standing"], [found[ref]["title"] for ref in each["superseded_by"] + each["amended_by"]])
        for each in found.values()
    }


@pytest.mark.parametrize(
    ("old", "new", "standing"),
    [
        ("---\nsuperseded_by: use-disk\n---", "", "superseded"),
        ("---\nsuperseded_by: ['0002']\n---", "", "superseded"),
        ("Status: superseded by use-disk (in May).", "", "superseded"),
        ("Superseded by: Keep it on disk", "", "superseded"),
        ("Status: Superseded by v2 (`0002-use-disk.md`)", "", "superseded"),
        ("Status: Superseded by [ADR 3](0003-use-disk.html)", "", "superseded"),
        ("Status: superseded-in-part by [2](0002-use-disk.md)", "", "amended"),
        ("Status: Durch ADR-2 abgelöst", "", "superseded"),
        ("ステータス: ADR-2 により置き換え", "", "superseded"),
        ("", "Status: Angenommen. Ersetzt ADR-1.", "superseded"),
        ("", "> Ersetzt ADR-1", "superseded"),
        ("", "> **Replaced** ADR-1 in May.", "in-force"),
        ("", "Löst ab: ADR-1", "superseded"),
        ("", "Diese Entscheidung löst ADR-1 ab.", "superseded"),
        ("", "Cette décision remplace l'ADR 1.", "superseded"),
        ("", "ADR-1 is superseded by this ADR.", "superseded"),
        ("", "Supersedes decision (B) of ADR-1.", "amended"),
        ("", "Supersedes ADR-1 D2", "amended"),
        ("", "ADR-1 の上限を次の表で置き換える。", "amended"),
        ("", "取代：ADR-1 中关于上限的部分", "amended"),
        ("", "本 ADR 只取代 ADR-1 的上限。", "amended"),
        ("", "ADR-1 を ADR-3 で置き換える。", "in-force"),
        ("", "ADR-1 は以下により置き換えられた。", "in-force"),
        ("", "Diese Entscheidung ersetzt nicht ADR-1.", "in-force"),
        ("", "Related: ADR-1 (superseded by ADR-3)", "in-force"),
    ],
)
def test_a_link_reaches_the_right_record(project, old, new, standing):
    write(project, "0001-use-memory", f"{old}\n\n# Memory")
    write(project, "0002-use-disk", f"# Keep it on disk\n\n{new}")
    write(project, "0003-paint", "# Paint")
    by_new = [] if standing == "in-force" else ["Keep it on disk"]
    assert read(project) == {
        "Memory": (standing, by_new),
        "Keep it on disk": ("in-force", []),
        "Paint": ("in-force", []),
    }


@pytest.mark.parametrize("link", ["[ADR 2](0002-buy-disks.md)", "JIRA-2", "the new gateway", "no-such-record"])
def test_a_link_that_leads_nowhere_is_named(project, link):
    write(project, "0001-use-memory", f"# Memory\n\nSuperseded by: {link}")
    write(project, "0002-paint", "# Paint")
    assert (read(project)["Memory"][1], project.codes()) == ([], ["unknown-record-link"])


def test_ids_with_a_prefix_or_a_letter_work_in_tags_and_commands(project):
    write(project, "HR-001-shifts", "# HR-001: Shifts")
    write(project, "OPS-001-counts", "# Counts")
    write(project, "OPS-12-scans", "# OPS-12: Scans")
    write(project, "SHOP-ADR-Web-0007-carts", "# SHOP-ADR-Web-0007: Carts")
    write(project, "0009-baskets", "# Baskets\n\nThis ADR supersedes SHOP-ADR-Web-0007.")
    write(project, "0004-pellets", "# Pellets")
    write(project, "0004a-cellar", "# 0004a — Cellar")
    project.log("c", phase("Plan", "2026-01-05", "**Weigh** `supersedes: OPS-001` `amends: ADR-4a` — exact"))
    found = read(project)
    assert (found["Counts"], found["Cellar"]) == (("superseded", ["Weigh"]), ("amended", ["Weigh"]))
    assert found["Carts"] == ("superseded", ["Baskets"])
    for written, title in (("hr-1", "Shifts"), ("ADR-4", "Pellets"), ("OPS-12", "Scans"), ("shop-adr-web-7", "Carts")):
        assert title in project.run("show", written).stdout.partition("\n")[0]


def test_a_record_and_its_designs_decision_are_twins(project):
    folder = "openspec/changes/archive/2026-01-09-a"
    project.write(f"{folder}/design.md", "## Decisions\n### D1: Queue jobs\nCalm.\n### D2: Retry\nOften.\n")
    project.write(f"{folder}/adr/0001-queue.md", f"# 1. Queue jobs\n\nStatus: Accepted\n{BODY}")
    write(project, "0002-limit", "# Limit\n\nAmends ADR-1")
    found = project.decisions()
    assert (found["a#design/D1"]["twin"], found["a#design/D1"]["standing"]) == ("a/adr/0001-queue#adr/D1", "amended")
    assert (found["a#design/D2"]["twin"], found["a#design/D2"]["standing"]) == (None, "in-force")


def test_a_records_own_fields_are_shown_exported_and_filtered_by(project):
    write(project, "0001-a", "---\ntags: [Cache, speed]\ncategory: data\ndeciders: ops and dev (api, web)\n---\n# A")
    write(project, "0002-b", "# B\n\n- Tags: #speed #ui\n- Deciders: {list everyone involved}\n- Category: none")
    found = {
        each["title"]: [each[key] for key in ("tags", "category", "deciders")] for each in project.decisions().values()
    }
    assert found == {"A": [["Cache", "speed"], ["data"], ["ops", "dev (api, web)"]], "B": [["speed", "ui"], [], []]}
    assert "\nTags: Cache, speed\nCategory: data\n" in project.run("show", "ADR-1").stdout

    def titles(*filters):
        return sorted(hit["title"] for hit in json.loads(project.run("search", "--json", *filters).stdout))

    assert (titles("--tag", "SPEED"), titles("--tag", "speed", "--decider", "ops")) == (["A", "B"], ["A"])
    assert "did you mean 'speed'" in project.run("search", "--tag", "sped", code=2).stderr
