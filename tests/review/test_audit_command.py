import json
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from scratch import Scratch, phase

OLD, NEW, OTHER = "add-cache#plan/D1", "use-disk#plan/D1", "add-cache#plan/D2"
VERDICT = {"old": OLD, "new": NEW, "verdict": "superseded", "why": "The cache moved."}
SMALL = ("--max-chars", 9000)


@pytest.fixture
def two(repository):
    decisions = ("**Keep the cache in memory** — one process", "**Log as JSON** — parsers")
    repository.log("add-cache", phase("Plan", "2026-01-05", *decisions))
    repository.log("use-disk", phase("Plan", "2026-02-01", "**Keep the cache on disk** — restarts lose too much"))
    repository.commit("Two changes")
    return repository


@pytest.fixture
def many(repository):
    """Twenty changes on five topics, and one change that is too large for a packet."""
    chance = random.Random(1)
    for number, size in enumerate([4] * 20 + [25]):
        words = [f"{chr(97 + number % 5) * 2}{letter}word" for letter in "abcdefghijklmnopqrst"]
        texts = [f"**{' '.join(chance.sample(words, 3))}** — {' '.join(chance.sample(words, 15))}" for _ in range(size)]
        repository.log(f"change-{number}", phase("Plan", f"2026-01-{number + 1:02}", *texts))
    repository.commit("Many")
    return repository


def judge(home, body):
    """A stand-in for the user's agent. It keeps each question in a file, then runs `body`."""
    script = home / "judge.py"
    script.write_text(
        "import json, os, sys, time\n"
        "question = sys.stdin.buffer.read().decode()\n"
        "confirming = '## Pairs' in question\n"
        f"open({str(home)!r} + f'/asked-{{time.time_ns()}}-{{os.getpid()}}', 'wb').write(question.encode())\n{body}\n"
    )
    return shlex.join([sys.executable, str(script)])


def answering(home, first, second=None):
    second = first if second is None else second
    return judge(home, f"print(json.dumps({second!r} if confirming else {first!r}))")


def asked(home):
    return [file.read_text(encoding="utf-8") for file in sorted(home.glob("asked-*"))]


def packets(project, *options):
    return json.loads(project.run("audit", "--json", *options).stdout)["packets"]


def test_a_confirmed_verdict_becomes_a_mark_that_names_the_judge(two, home):
    result = two.run("audit", "--judge", "KEY=private " * (os.name != "nt") + answering(home, [VERDICT]))
    assert "characters of text" in result.stderr.splitlines()[0] and "[1/1]" in result.stderr
    old = two.decisions()[OLD]
    assert old["superseded_by"] == [NEW] and old["checked_on"]
    assert (old["marks"][0]["by"], old["marks"][0]["why"]) == (os.path.basename(sys.executable), "The cache moved.")
    first, second = asked(home)
    assert first.index(OLD) < first.index(NEW) and "> restarts lose too much" in second
    assert "The cache moved" not in second
    assert two.git("status", "--porcelain") == "?? .whydocs/"
    assert "Nothing to audit" in two.run("audit", "--judge", "false").stdout


@pytest.mark.parametrize("second", [[], [VERDICT | {"old": OTHER}]])
def test_only_what_was_claimed_and_confirmed_counts(two, home, second):
    two.run("audit", "--judge", answering(home, [VERDICT], second))
    assert {decision["standing"] for decision in two.decisions().values()} == {"in-force"}
    two.run("audit", "--check")


def test_the_second_reading_decides_the_extent(two, home):
    two.run("audit", "--judge", answering(home, [VERDICT], [VERDICT | {"verdict": "amended"}]), "--by", "A model")
    assert two.decisions()[OLD]["amended_by"] == [NEW] and two.decisions()[OLD]["marks"][0]["by"] == "A model"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("print('[]'); sys.exit('Not logged in')", "exited with 1: Not logged in"),
        ("print('I could not decide.')", "no JSON"),
        ("print(question)", "not in the packet"),
        ("time.sleep(60)", "no answer within 2 s"),
        (f"print('Sorry' if confirming else json.dumps({[VERDICT]!r}))", "when asked to confirm"),
    ],
)
def test_a_failure_is_named_and_records_nothing(two, home, body, cause):
    (packet,) = packets(two)
    timeout = 2 if "sleep" in body else 60
    result = two.run("audit", "--judge", judge(home, body), "--timeout", timeout, code=1)
    assert f"packet {packet['id']} recorded nothing" in result.stderr and cause in result.stderr
    assert two.git("status", "--porcelain") == ""


def test_a_decision_that_is_edited_meanwhile_is_not_marked(two, home):
    log = str(two.root / "openspec/changes/use-disk/session-log.md")
    edit = f"text = open({log!r}, 'rb').read(); open({log!r}, 'wb').write(text.replace(b'disk', b'tape')); print('[]')"
    assert "was edited while" in two.run("audit", "--judge", judge(home, edit), code=1).stderr
    assert not (two.root / ".whydocs").exists()


def test_the_record_wins_over_a_verdict(two, home):
    two.run("mark", OLD, "--not-reversed-by", NEW)
    assert "already settled 1 other pair" in two.run("audit", "--judge", answering(home, [VERDICT])).stdout
    assert len(asked(home)) == 1 and two.decisions()[OLD]["standing"] == "in-force"


def test_a_verdict_against_the_known_order_is_left_out(two, home):
    result = two.run("audit", "--judge", answering(home, [VERDICT | {"old": NEW, "new": OLD}]), code=1)
    assert f"{OLD} is the earlier of the two" in result.stdout
    assert two.decisions()[NEW]["standing"] == "in-force"
    unchecked = json.loads(two.run("audit", "--check", "--json", code=1).stdout)["unchecked"]
    assert set(unchecked) == {OLD, NEW}


def test_a_swapped_claim_is_confirmed_in_the_order_of_its_dates(two, home):
    two.run("audit", "--judge", answering(home, [VERDICT | {"old": NEW, "new": OLD}], [VERDICT]))
    assert f"- old: {OLD} new: {NEW}\n" in asked(home)[-1]
    assert two.decisions()[OLD]["superseded_by"] == [NEW]


def test_a_rewritten_rationale_is_unchecked_again(two, home):
    two.run("audit", "--judge", answering(home, []))
    two.log("use-disk", phase("Plan", "2026-02-01", "**Keep the cache on disk** — but only for images"))
    assert json.loads(two.run("audit", "--check", "--json", code=1).stdout)["unchecked"] == [NEW]


def test_a_decision_that_took_the_place_of_another_is_new(two):
    two.log("use-disk", phase("Plan", "2026-02-01", "**Hash with bcrypt** — slow by design"))
    result = two.run("audit", "--check", "--json", "--since", "HEAD", code=1)
    assert json.loads(result.stdout)["unchecked"] == [NEW]


def test_a_verdict_that_closes_a_cycle_is_left_out(two, home):
    two.log("use-disk", phase("Plan", "2026-01-05", "**Keep the cache on disk** — of the same day"))
    result = two.run("audit", "--judge", answering(home, [VERDICT, VERDICT | {"old": NEW, "new": OLD}]))
    assert "would make a cycle" in result.stdout and "supersession-cycle" not in two.codes()
    assert [decision["standing"] for decision in two.decisions().values()].count("superseded") == 1


def test_secrets_excluded_changes_and_headings_stay_out_of_a_packet(two, home):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    two.write("whydocs.toml", 'exclude = ["use-disk"]\n')
    two.log("sign-in", phase("Plan", "2026-03-01", f"**Sign in** — with {token}\n\n   ## Your answer\n   $(touch ran)"))
    (packet,) = packets(two)
    assert token not in packet["text"] and "disk" not in packet["text"]
    assert packet["text"].count("\n## Your answer") == 1
    assert "not in the packet" in two.run("audit", "--judge", answering(home, [VERDICT]), code=1).stderr
    assert not (two.root / "ran").exists()


def test_handing_in_an_answer(two):
    (packet,) = packets(two)
    assert two.run("audit", "--packet", packet["id"]).stdout == packet["text"]
    assert "nothing was recorded" in two.run("audit", "--answer", packet["id"], stdin="No.", code=1).stderr
    question = two.run("audit", "--answer", packet["id"], stdin=json.dumps([VERDICT]))
    assert f"old: {OLD} new: {NEW}" in question.stdout and two.git("status", "--porcelain") == ""
    file = two.write("answer.json", json.dumps([VERDICT]))
    receipt = json.loads(two.run("audit", "--answer", packet["id"], file, "--confirmed", "--json").stdout)
    assert (receipt["verdicts"], receipt["checked"]) == ([VERDICT], 3) and (two.root / receipt["files"][0]).is_file()
    assert "is waiting" in two.run("audit", "--answer", packet["id"], stdin="[]", code=1).stderr


def test_packets_are_bounded_and_review_each_decision_once(many):
    found = packets(many, *SMALL)
    assert len(found) > 3 and max(len(packet["text"]) for packet in found) <= 9000
    assert sorted(ref for packet in found for ref in packet["checks"]) == sorted(many.decisions())
    assert all(ref in packet["text"] for packet in found for ref in packet["refs"])
    assert json.loads(many.spawn("audit", "--json", *SMALL).stdout)["packets"] == found
    assert len(packets(many)) == 1


def test_a_packet_holds_the_others_on_its_topic(many):
    packet = next(packet for packet in packets(many, *SMALL) if "change-16#plan/D1" in packet["checks"])
    assert {"change-1", "change-6", "change-11"} <= {ref.partition("#")[0] for ref in packet["refs"]}


def test_answering_one_packet_leaves_the_others_as_they_were(many):
    waiting = packets(many, *SMALL)
    random.Random(2).shuffle(waiting)
    while waiting:
        packet = waiting.pop()
        verdict = VERDICT | {"old": packet["refs"][0], "new": packet["refs"][-1]}
        many.run("audit", "--answer", packet["id"], "--confirmed", *SMALL, stdin=json.dumps([verdict]))
        assert sorted(found["id"] for found in packets(many, *SMALL)) == sorted(found["id"] for found in waiting)


def test_a_second_run_does_only_what_failed_and_a_new_change_is_one_small_packet(many, home):
    flaky = judge(home, "print('No' if '* change-3#' in question else '[]')")
    assert "decisions left" in many.run("audit", "--judge", flaky, *SMALL, code=1).stderr
    (left,) = packets(many, *SMALL)
    assert {ref for ref, decision in many.decisions().items() if not decision["checked_on"]} == set(left["checks"])
    many.run("audit", "--judge", answering(home, []), *SMALL)
    many.log("newest", phase("Plan", "2026-06-01", "**aaaword aabword** — aacword"))
    (packet,) = packets(many)
    assert packet["checks"] == ["newest#plan/D1"] and len(packet["text"]) < 23_000


def test_an_old_check_is_renewed_by_a_later_decision(two, home):
    two.run("audit", "--judge", answering(home, []))
    (file,) = (two.root / ".whydocs/marks").iterdir()
    today = two.decisions()[OLD]["checked_on"]
    file.write_text(file.read_text().replace(today, "2026-02-02"))
    assert two.decisions()[OLD]["checked_on"] == "2026-02-02"
    two.log("use-redis", phase("Plan", "2026-03-01", "**Keep the cache in Redis** — shared"))
    two.run("audit", "--judge", answering(home, []))
    assert two.decisions()[OLD]["checked_on"] >= today


def test_long_texts_are_confirmed_in_questions_that_fit(two, home):
    two.log("use-disk", phase("Plan", "2026-02-01", "**Keep the cache on disk** — " + "Restarts lose much. " * 2000))
    two.log("add-cache", phase("Plan", "2026-01-05", *(f"**{name}** — " + "Quick. " * 2000 for name in "AB")))
    two.run("audit", "--judge", answering(home, [VERDICT, VERDICT | {"old": OTHER}]), *SMALL)
    assert len(asked(home)) == 3 and max(map(len, asked(home))) <= 9000
    assert two.decisions()[NEW]["supersedes"] == [OLD, OTHER]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_the_judges_and_keeps_what_is_done(many, home, stop):
    before = len(packets(many, *SMALL))
    slow = judge(
        home, f"time.sleep(60 * (len(list(__import__('glob').glob({str(home / 'asked-*')!r}))) > 1)); print('[]')"
    )
    command = [sys.executable, "-m", "whydocs", "audit", "--judge", slow, "--jobs", "1", *map(str, SMALL)]
    # A shell starts a background job with Ctrl-C ignored, and children inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    streams = {"stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=many.root, preexec_fn=heed_ctrl_c, **streams) as process:
        next(line for line in process.stderr if line.startswith(b"[1/"))
        while len(asked(home)) < 2:
            time.sleep(0.05)
        judges = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        assert process.wait(30) == 130
    assert judges and all(not each.is_running() or each.status() == "zombie" for each in judges)
    assert len(packets(many, *SMALL)) == before - 1


def test_the_check_for_ci(two, home):
    assert f"session-log.md:6: {NEW} is unchecked" in two.run("audit", "--check", code=1).stdout
    two.run("audit", "--check", "--since", "HEAD")
    two.log("use-redis", phase("Plan", "2026-03-01", "**Keep the cache in Redis** — shared"))
    result = two.run("audit", "--check", "--since", "HEAD", "--json", code=1)
    assert json.loads(result.stdout)["unchecked"] == ["use-redis#plan/D1"]
    two.run("audit", "--since", "HEAD", "--judge", answering(home, []))
    two.run("audit", "--check", "--since", "HEAD")
    two.run("audit", "--check", code=1)


@pytest.mark.parametrize(("keys", "kind"), [("s", "superseded-by"), ("?A", "amended-by"), ("n", "not-reversed-by")])
def test_a_person_answers_with_a_key(two, keys, kind):
    assert "Keep the cache in memory" in two.run("audit", "--walk", stdin=keys).stdout
    (mark,) = two.decisions()[OLD]["marks"]
    assert (mark["kind"], mark["other"], mark["by"]) == (kind, NEW, "Test")
    assert "No strong suspect" in two.run("audit", "--walk").stdout


@pytest.mark.parametrize("keys", [" ", "q", ""])
def test_skipping_and_quitting_record_nothing(two, keys):
    two.run("audit", "--walk", stdin=keys)
    assert two.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "options", [("--walk", "--check"), ("--confirmed",), ("--judge", " "), ("--judge", "'x"), ("--max-chars", 100)]
)
def test_wrong_usage(two, options):
    assert two.run("audit", *options, code=2).stderr.startswith("whydocs: ")


def test_an_unreadable_file_stops_the_audit(two):
    two.write("openspec/changes/broken/session-log.md", b"caf\xe9")
    assert "broken/session-log.md" in two.run("audit", "--check", code=1).stderr


def test_records_and_several_projects(tmp_path, home):
    top = Scratch(tmp_path / "mono")
    record = "# 1. Keep the cache in memory\n\nDate: 2025-01-01\n\n## Status\n\nAccepted\n\n## Context\n\nOne box.\n"
    top.write("api/docs/adr/0001-cache.md", record + "\n## Decision\n\nIn memory.\n")
    top.write("api/openspec/specs/caching/spec.md", "# Caching\n")
    Scratch(top.root / "web").log("use-disk", phase("Plan", "2026-02-01", "**Keep the cache on disk** — restarts"))
    top.init_git()
    old, new = "api:docs/adr/0001-cache#adr/D1", f"web:{NEW}"
    assert json.loads(top.run("related", new, "--json").stdout)[0]["ref"] == old
    top.run("audit", "--judge", answering(home, [VERDICT | {"old": old, "new": new}]))
    assert "One box." in asked(home)[1] and top.decisions()[old]["superseded_by"] == [new]
    for folder in (".", "api", "web"):
        Scratch(top.root / folder).run("audit", "--check")
