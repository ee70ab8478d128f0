"""Marks of version 1 open whole. make_marks.py had the release write them."""

import json
import shutil

import pytest
from released_project import MARKS

from scratch import Scratch, phase

THEN = json.loads((MARKS / "decisions.json").read_text(encoding="utf-8"))
KEYS = ("standing", "superseded_by", "amended_by", "twin", "capabilities", "routine", "checked_on")
LOG = "openspec/changes/add-cache/session-log.md"
OLD = "add-cache#plan/D1"


@pytest.fixture
def shop(tmp_path):
    return Scratch(shutil.copytree(MARKS / "project", tmp_path / "shop"))


def test_every_mark_means_what_it_meant(shop):
    now = shop.decisions()
    for then in THEN:
        decision = now[then["ref"]]
        assert {key: decision[key] for key in KEYS} == {key: then[key] for key in KEYS}
        assert len(decision["marks"]) == len(then["marks"])
        assert all(old.items() <= new.items() for old, new in zip(then["marks"], decision["marks"], strict=True))
    assert not [code for code in shop.codes() if "mark" in code]
    shop.run("audit", "--check")


def test_old_checks_stay_beside_a_new_audit(shop):
    shop.log("use-tape", phase("Plan", "2099-01-01", "**Cache on tape** — it lasts"))
    (packet,) = json.loads(shop.run("audit", "--json").stdout)["packets"]
    assert packet["checks"] == ["use-tape#plan/D1"]
    shop.run("audit", "--answer", packet["id"], stdin="[]")
    shop.run("audit", "--check")


def test_a_renewed_check_notices_any_edit(shop):
    for file in (shop.root / ".whydocs/marks").iterdir():
        file.write_bytes(file.read_bytes().replace(THEN[0]["checked_on"].encode(), b"2020-01-01"))
    shop.log("use-tape", phase("Plan", "2099-01-01", "**Cache on tape** — it lasts"))
    shop.run("audit", "--judge", "echo []")
    shop.write(LOG, shop.read(LOG).replace("cold start", "warm start"))
    assert shop.decisions()[OLD]["checked_on"] is None
