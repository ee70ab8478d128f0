import json

import pytest

from whydocs.review.audit.answers import Verdict, about_known
from whydocs.review.judge.answers import BadAnswer, verdicts_in

KNOWN = {"a#plan/D1": "a#plan/D1", "a#design/D1": "a#plan/D1", "b#plan/D1": "b#plan/D1"}
ENTRY = {"old": "a#plan/D1", "new": "b#plan/D1", "verdict": "amended", "why": "It moved."}
PLAIN = json.dumps([ENTRY], indent=1)
RESULT = {"type": "result", "subtype": "success", "is_error": False, "result": f"```json\n{PLAIN}\n```"}


def read_answer(output, known):
    return about_known(verdicts_in(output, Verdict), known)


def lines(*events):
    return "".join(json.dumps(event) + "\n" for event in events)


def said(text):
    return {"type": "item.completed", "item": {"id": "item_1", "type": "agent_message", "text": text}}


@pytest.mark.parametrize(
    "output",
    [
        PLAIN,
        [ENTRY],
        "\ufeff" + PLAIN.replace("\n", "\r\n") + "\r\n",
        f"I found one [see below]:\n\n```json\n{PLAIN}\n```\n\n- [ ] Review it",
        json.dumps([ENTRY | {"old": "a#design/D1", "confidence": 1}, ENTRY]),
        json.dumps(RESULT),
        json.dumps({"verdicts": [ENTRY], "problem": None}),
        f'Here it is.\n```json\n{{"verdicts": {PLAIN}}}\n```',
        json.dumps(RESULT | {"result": "", "structured_output": {"verdicts": [ENTRY], "problem": None}}),
        json.dumps([{"type": "system"}, RESULT]),
        lines({"type": "system"}, RESULT),
        lines({"type": "thread.started"}, said("Reading."), said(PLAIN), {"type": "turn.completed"}),
        json.dumps({"response": PLAIN, "stats": {}}, indent=2),
    ],
)
def test_the_ways_that_agents_wrap_an_answer(output):
    assert read_answer(output, KNOWN) == [Verdict(**ENTRY)]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "no JSON"),
        ("I cannot answer [] here.", "no JSON"),
        ("[ ] Read the packet first", "no JSON"),
        ("[" * 100_000, "no JSON"),
        (PLAIN[:-20] + "\n[]", "not valid JSON"),
        (f"[]\nOr rather:\n{PLAIN}", "two different answers"),
        (f"[]\nWait, correction: {json.dumps([ENTRY])}", "two different answers"),
        (f"{PLAIN}\nOn reflection it is [] after all.", "two different answers"),
        (json.dumps([ENTRY, ENTRY | {"verdict": "superseded"}]), "both amended and superseded"),
        (json.dumps([ENTRY | {"verdict": "retired"}]), "verdict"),
        (json.dumps([{"old": "a#plan/D1"}]), "missing required field"),
        (json.dumps([ENTRY | {"new": "c#plan/D1"}]), "'c#plan/D1', which is not in the packet"),
        (json.dumps([ENTRY | {"new": "a#plan/D1"}]), "reverses itself"),
        (json.dumps(RESULT | {"is_error": True, "result": "Out of credit"}), "Out of credit"),
        (lines(said("[]"), {"type": "turn.failed", "error": {"message": "Quota"}}), "Quota"),
        (json.dumps({"response": "[]", "error": {"message": "Quota"}}), "Quota"),
        ("I could not read them.\n\n[]", "must stand alone"),
        ('a#plan/D1 is reversed by b#plan/D1.\n```json\n{"verdicts": []}\n```', "must stand alone"),
        ('{\n"error": "Rate limit",\n"results":\n[]\n}', "Rate limit"),
        ('{\n"status": "failed",\n"verdicts":\n[]\n}', "unknown field"),
        ('Failed:\n{\n"status": 500,\n"results":\n[]\n}', "must stand alone"),
        (json.dumps(RESULT | {"structured_output": {"verdicts": [], "problem": "Too long"}}), "Too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_answer(output, cause):
    with pytest.raises(BadAnswer, match=cause):
        read_answer(output, KNOWN)


@pytest.mark.parametrize("output", ["[]", "```json\n[]\n```\n", '{"verdicts": []}'])
def test_an_empty_answer_that_stands_alone_counts(output):
    assert read_answer(output, KNOWN) == []
