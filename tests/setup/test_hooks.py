import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from whydocs.setup.hooks import SETTINGS, Hook, register_hook
from whydocs.setup.json_files import without_comments

SWEEP = {"type": "command", "command": "whydocs transcripts hook", "timeout": 10}


def test_the_hook_is_registered_on_request_and_once(project):
    project.run("transcripts", "init")
    assert not (project.root / ".claude").exists()
    assert "hook registered in" in project.run("transcripts", "init", "--hook").stdout
    assert "hook already in" in project.run("transcripts", "init", "--hook").stdout
    assert json.loads(project.read(SETTINGS)) == {"hooks": {"SessionStart": [{"hooks": [SWEEP]}]}}


def test_other_settings_and_their_layout_stay(project):
    def saved(settings):
        return (json.dumps(settings, indent="\t", ensure_ascii=False) + "\n").replace("\n", "\r\n").encode()

    theirs = [{"matcher": "resume", "hooks": [{"type": "prompt", "prompt": "café"}]}]
    file = project.write(SETTINGS, b"\xef\xbb\xbf" + saved({"model": "x", "hooks": {"Stop": theirs}}))
    assert register_hook(project.root, Hook("Stop", "true"))
    ours = {"hooks": [{"type": "command", "command": "true"}]}
    assert file.read_bytes() == b"\xef\xbb\xbf" + saved({"model": "x", "hooks": {"Stop": [ours, *theirs]}})


@pytest.mark.parametrize(
    "text",
    [
        '{"allow": ["a", "b"], "n": 1.50, "e": "\\u00e9"}',
        '{\n    "x": {"hooks": {"Stop": []}},\n\n    "hooks": {"Stop": [ ]}\n}\n',
        '{\n  "hooks": {\n    "Stop": [{"hooks": []}],  // mine\n  },\n}',
    ],
)
def test_a_hook_takes_no_character_away(project, text):
    project.write(SETTINGS, text)
    register_hook(project.root, Hook("Stop", "true"))
    after = project.read(SETTINGS)
    assert json.loads(without_comments(after))["hooks"]["Stop"][0]["hooks"][0]["command"] == "true"
    characters = iter(after)
    assert all(character in characters for character in text)


def test_a_hook_that_its_owner_adjusted_is_not_doubled(project):
    register_hook(project.root, Hook("SessionStart", "uv run whydocs transcripts hook", 99))
    assert not register_hook(project.root, Hook("SessionStart", "whydocs transcripts hook", 10))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n"a": 1\n"b": 2}', "settings.json:3: not valid JSON"),
        ('{"hooks": {}, "hooks": {}}', 'has "hooks" twice'),
        ("[]", "not shaped like"),
        ('{"hooks": {"SessionStart": {}}}', "not shaped like"),
        ('{"hooks": {"SessionStart": ["ls"]}}', "not shaped like"),
    ],
)
def test_broken_settings_are_left_as_they_were(project, content, cause):
    project.write(SETTINGS, content)
    assert cause in project.run("transcripts", "init", "--hook", code=1).stderr
    assert project.read(SETTINGS) == content


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_linked_settings_stay_linked(project):
    project.write(".claude/shared.json", "")
    (project.root / SETTINGS).symlink_to("shared.json")
    register_hook(project.root, Hook("Stop", "true"))
    assert "Stop" in project.read(".claude/shared.json")


def test_hooks_registered_at_once_are_all_kept(project):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: register_hook(project.root, Hook("Stop", f"echo {number}")), range(8)))
    assert len(json.loads(project.read(SETTINGS))["hooks"]["Stop"]) == 8
