import json
import re
from pathlib import Path

import pytest

from scratch import phase


def register(project, name, title, chosen, *more):
    project.run("register", "record", "--slug", "plan", "--id", name, "--title", title, "--chosen", chosen, *more)


def converse(project, text, name):
    record = {"type": "user", "uuid": name, "timestamp": "2026-01-05T10:00:00Z", "message": {"content": text}}
    project.write(f"{name}.jsonl", json.dumps(record) + "\n")
    project.run("transcripts", "ingest", f"{name}.jsonl", name)


def topics(project, task):
    data = json.loads(project.run("brief", task, "--json").stdout)
    return {key: [note["ref"] for note in notes] for key, notes in data.items() if notes and isinstance(notes, list)}


def test_the_twin_of_a_superseded_decision_is_not_said_to_hold(project):
    project.log("one", phase("Plan", "2026-01-05", "**Keep entries on disk** — cheap"))
    project.write(
        "openspec/changes/one/design.md", "## Decisions\n### D1: Keep entries on disk `architectural: caching`\n"
    )
    project.log("two", phase("Plan", "2026-02-05", "**Memory** `supersedes: one#plan/D1` — quick"))
    holding, superseded = project.run("brief", "disk").stdout.split("\n\n")
    assert "Memory" in holding and "disk" not in holding and "Keep entries on disk" in superseded


def test_a_brief_leads_with_what_holds_now(story, home):
    assert story.run("brief", "redis or memcached?").stdout == (
        "Decisions that hold:\n"
        "- Use SQLite [embed#plan/D1, Recorded, 2026-03-01]\n  it has transactions\n\n"
        "Already rejected:\n"
        "- Memcached [add-cache#plan, 2026-01-05, a decision of that phase was superseded since]\n"
        "  it needs a server\n\n"
        "Superseded:\n"
        "- Use Redis [add-cache#plan/D1, Superseded, 2026-01-05]\n  Now: Use SQLite [embed#plan/D1]\n"
        "  A later decision replaces it.\n"
    )
    assert not (home / ".claude").exists()


def test_every_budget_holds_and_never_parts_a_decision_from_its_successor(story):
    whole = story.run("brief", "redis or memcached?").stdout
    for budget in [*range(0, len(whole), 9), len(whole) - 1]:
        result = story.run("brief", "redis or memcached?", "--max-chars", budget)
        assert len(result.stdout) <= budget and set(result.stdout.splitlines()) <= set(whole.splitlines())
        assert ("Use Redis" in result.stdout) == ("Now: Use SQLite" in result.stdout)
        assert ("did not fit" in result.stderr) == (len(re.findall("(?m)^- ", result.stdout)) < 3)
        assert result.stdout.startswith("Decisions that hold") == (budget >= 72)
    assert story.run("brief", "redis or memcached?", "--max-chars", len(whole)).stdout == whole


def test_a_brief_ends_with_this_projects_register_and_conversation(story):
    register(story, "D1", "Where do backups go", "Tape")
    register(story, "D2", "Medium", "Disk", "--supersede", "D1", "--rationale", "cheap", "--alternatives", "cloud")
    register(story, "D3", "Backups with no successor", "Paper", "--status", "superseded")
    register(story, "D1", "Backups elsewhere", "Foreign", "--project", "other")
    converse(story, "we talked about backups here", "project")
    converse(story, "backups of another project", "other")
    assert story.run("brief", "backups").stdout.split("\n\n")[1:] == [
        "In the register:\n- Medium: Disk [plan/D2, accepted]\n"
        "  Supersedes D1: Where do backups go: Tape\n  cheap\n  Rejected: cloud",
        "In conversation:\n- [id:1] user, 2026-01-05: we talked about backups here\n",
    ]


def test_a_published_entry_is_briefed_once(project):
    register(project, "D1", "Backups", "Tape")
    project.run("register", "publish", "plan")
    assert project.run("brief", "backups").stdout.count("Tape") == 1


def test_a_corrupt_database_costs_only_its_part_of_the_brief(story, monkeypatch):
    monkeypatch.setenv("DB_PATH", str(story.write("bad.db", "plain text\n" * 50)))
    result = story.run("brief", "backups", code=1)
    assert "Compress backups" in result.stdout and "corrupt or not a database" in result.stderr


def test_json_has_the_same_notes(story):
    assert topics(story, "redis or memcached?") == {
        "holds": ["embed#plan/D1"],
        "rejected": ["add-cache#plan"],
        "superseded": ["add-cache#plan/D1"],
    }
    short = json.loads(story.run("brief", "redis or memcached?", "--json", "--max-chars", "80").stdout)
    assert (len(short["holds"]), short["rejected"], short["left_out"]) == (1, [], 2)


def test_a_plan_and_what_it_turns_down_are_not_settled(story):
    alternatives = "\n### Alternatives Considered\n- Zip the backups: rejected because it is slow\n"
    story.log("tape", phase("Plan", "2026-04-01", "**Backups on tape** `supersedes: add-cache#D2` — x") + alternatives)
    story.write("openspec/changes/tape/tasks.md", "- [ ] 1.1 Buy tapes\n")
    assert topics(story, "backups") == {"holds": ["add-cache#plan/D2"], "proposed": ["tape#plan/D1"]}
    assert "Proposed change: Backups on tape [tape#plan/D1]" in story.run("brief", "backups").stdout


@pytest.mark.parametrize("standing", ["rejected", "retired"])
def test_what_was_marked_is_not_settled(story, standing):
    story.run("mark", "add-cache#D2", f"--{standing}", "--why", "Disks are cheap")
    assert topics(story, "backups") == {standing: ["add-cache#plan/D2"]}
    assert "Disks are cheap" in story.run("brief", "backups").stdout


def test_an_amended_decision_comes_with_its_amendment(story):
    story.log("cap", phase("Plan", "2026-04-01", "**Leave images alone** `amends: add-cache#D2` — no gain"))
    assert (
        "Amended, 2026-01-05]\n  Amended by: Leave images alone [cap#plan/D1]" in story.run("brief", "backups").stdout
    )


def test_housekeeping_is_left_out_but_can_be_searched(project):
    project.log("one", phase("Plan", "2026-01-05", "**Quokka first** — order"))
    project.run("mark", "one#D1", "--routine")
    assert topics(project, "quokka") == {}
    assert "routine" in project.run("search", "quokka").stdout


def test_unchecked_decisions_come_with_a_caution_until_an_audit(story):
    assert "No audit has checked" in story.run("brief", "backups or sqlite").stdout
    packet = json.loads(story.run("audit", "--json").stdout)["packets"][0]
    story.run("audit", "--answer", packet["id"], stdin="[]")
    checked = story.run("brief", "backups or sqlite").stdout
    assert "No audit has checked" not in checked and ", checked 20" in checked


def test_a_reversal_that_nobody_recorded_is_pointed_out(project):
    example = Path(__file__).parents[2] / "examples/parcel-tracker"
    holding = json.loads(project.run("--root", example, "brief", "raw webhook bodies", "--json").stdout)["holds"]
    suspected = {found["ref"]: found["suspected_by"] for found in holding if found["suspected_by"]}
    assert suspected == {"receive-webhooks#design/D3": ["survive-carrier-outages#plan/D3"]}


def test_a_match_that_lacks_room_still_fits_and_needs_no_caution(project):
    project.log("one", phase("Plan", "2026-01-05", "**Keep entries on disk** — cheap"))

    def summary(task, room):
        data = json.loads(project.run("brief", task, "--json", "--max-chars", room).stdout)
        return data["fits"], bool(data["caution"]), data["left_out"]

    assert summary("entries on disk", 0) == (True, False, 1)
    assert summary("entries on disk", 999) == (True, True, 0)
    assert summary("zebra", 0) == (False, False, 0)
