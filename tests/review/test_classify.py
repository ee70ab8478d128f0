"""`whydocs classify`."""

import json

import pytest

from scratch import phase

DISK, EVICT, LONE = "add-cache#plan/D1", "add-cache#plan/D2", "tidy#plan/D1"


@pytest.fixture
def untagged(project):
    project.log(
        "add-cache",
        phase("Plan", "2026-01-05", "**Blobs go in buckets** — durable", "**Evict the oldest entry** — cheap"),
        phase("Cleanup", "2026-01-06", "**Squash-merge the branch** — short history"),
    )
    project.write("openspec/changes/add-cache/specs/caching/spec.md", "It SHALL evict an entry when it is full.\n")
    project.write("openspec/changes/add-cache/specs/storage/spec.md", "Blobs SHALL be kept in buckets.\n")
    project.log("tidy", phase("Plan", "2026-02-01", "**Name buckets by region** — billing"))
    return project


def capabilities(project):
    return {ref: found["capabilities"] for ref, found in project.decisions().items() if found["capabilities"]}


def test_listing_writes_nothing_and_leaves_housekeeping_out(untagged):
    assert untagged.run("classify").stdout.splitlines() == [
        f"{LONE}: Name buckets by region",
        "  → storage (weak). Only its wording points to this capability.",
        f"{DISK}: Blobs go in buckets",
        "  → storage. Of its change's delta specs, this one uses the same words.",
        f"{EVICT}: Evict the oldest entry",
        "  → caching. Of its change's delta specs, this one uses the same words.",
    ]
    assert not (untagged.root / ".whydocs").exists()


def test_a_weak_proposal_is_accepted_only_by_its_reference(untagged):
    assert "1 decision left out" in untagged.run("classify", "--accept", "--by", "codex").stderr
    assert capabilities(untagged) == {DISK: ["storage"], EVICT: ["caching"]}
    assert "Nothing to record" in untagged.run("classify", "tidy", "--accept").stderr
    untagged.run("classify", LONE, "--accept")
    untagged.run("decisions", "--strict")
    page = untagged.read("docs/decisions/storage.md")
    assert "### Name buckets by region" in page
    assert "**Marked**" not in page  # the page itself says where its decisions belong
    assert [mark["by"] for mark in untagged.decisions()[DISK]["marks"]] == ["codex"]
    assert untagged.run("classify").stderr == "No lasting decision lacks a capability.\n"


def test_an_agent_reads_json_and_hands_in_answers(untagged):
    listed = json.loads(untagged.run("classify", "add-cache", "--json").stdout)
    assert [found["name"] for found in listed["capabilities"]] == ["caching", "storage"]
    assert {found["ref"]: found["proposal"] for found in listed["decisions"]} == {DISK: ["storage"], EVICT: ["caching"]}
    answers = json.dumps([{"ref": DISK, "capabilities": ["caching", "storage"], "why": "Both"}])
    untagged.run("classify", "--answers", "-", stdin=answers)
    assert capabilities(untagged) == {DISK: ["caching", "storage"]}
    assert "Nothing to record" in untagged.run("classify", "--answers", "-", stdin=answers).stderr


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ({"ref": EVICT, "capabilities": ["cachng"]}, "did you mean 'caching'"),
        ({"ref": "add-cache#plan/D9", "capabilities": ["caching"]}, "has no such decision"),
        ({"ref": EVICT, "capability": "caching"}, "missing required field `capabilities` - at `$[1]`"),
    ],
)
def test_one_bad_answer_records_none(untagged, last, cause):
    untagged.write("answers.json", json.dumps([{"ref": DISK, "capabilities": ["storage"]}, last]))
    assert cause in untagged.run("classify", "--answers", "answers.json", code=1).stderr
    assert not (untagged.root / ".whydocs").exists()


def test_a_person_answers_with_keys_and_may_stop(untagged):
    asked = untagged.run("classify", "--interactive", stdin="r\nx\no\nnope\no\ncaching\nq\n").stderr
    assert "that is none of the keys" in asked and "'nope' is not a capability" in asked
    assert capabilities(untagged) == {DISK: ["caching"]}
    assert untagged.decisions()[LONE]["routine"]


def test_a_successor_is_proposed_the_capability_of_what_it_replaces(project):
    project.log("a", phase("Plan", "2026-01-05", "**In memory** `architectural: caching` — fast"))
    project.log("b", phase("Plan", "2026-02-05", "**In storage** `supersedes: a#D1` — durable"))
    project.run("classify", "--accept")
    assert capabilities(project)["b#plan/D1"] == ["caching"]


def test_an_unknown_change_and_an_excluded_one(untagged):
    assert "did you mean 'add-cache'" in untagged.run("classify", "add-cach", code=1).stderr
    untagged.write("whydocs.toml", 'exclude = ["tidy"]\n')
    assert "tidy" not in untagged.run("classify", "--json").stdout
