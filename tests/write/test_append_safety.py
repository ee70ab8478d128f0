import contextlib
import errno
import os
import random
import subprocess
import sys
import time

import pytest

from fallback_schema import read_fallback
from forked import PROCESSES
from whydocs import Decision, PhaseRecord
from whydocs.model.errors import FileError
from whydocs.sources.log.reader import read_session_log
from whydocs.system.files import write_atomically

FOLDER = "openspec/changes/add-cache"
RECORD = PhaseRecord("add-cache", "Plan", "codex", "End.", None, [Decision("last", "why")])


def write_phases(root, name, count, warnings):
    os.chdir(root)
    for n in range(count):
        record = PhaseRecord("add-cache", "Plan", "codex", "End.", None, [Decision(f"{name}-{n}", "why " * 300)])
        warnings.send(record.write_both().warnings)


def start_writer(project, name, count):
    """The process, and a pipe that gives the warnings of each phase."""
    receiving, sending = PROCESSES.Pipe(duplex=False)
    writer = PROCESSES.Process(target=write_phases, args=(project.root, name, count, sending), daemon=True)
    writer.start()
    sending.close()
    return writer, receiving


def whole_titles(project):
    phases = read_session_log(project.read(f"{FOLDER}/session-log.md"), "add-cache").phases
    assert {phase.summary for phase in phases} == {"End."}
    return [phase.decisions[0].title for phase in phases]


def test_parallel_writers_lose_nothing(project):
    for writer, warnings in [start_writer(project, name, 10) for name in "abcd"]:
        assert [warnings.recv() for _ in range(10)] == [[]] * 10
        writer.join()
    assert sorted(whole_titles(project)) == [f"{name}-{n}" for name in "abcd" for n in range(10)]
    assert len(list((project.root / FOLDER / "handoffs").iterdir())) == 40


def test_parallel_commands_take_different_iteration_numbers(project):
    arguments = ("log", "add-cache", "--phase", "Plan Iteration", "--decision", "A", "b")
    printed = [run.stdout for run in project.run_at_once([arguments] * 4)]
    assert sorted(printed) == [f"add-cache#plan-iteration-{n}/D1\n" for n in range(1, 5)]


def test_a_killed_writer_tears_nothing_and_the_next_one_tidies_up(project, monkeypatch):
    pauses = random.Random(1)
    for name in "abcd":
        writer, warnings = start_writer(project, name, 10_000)
        warnings.recv()
        time.sleep(pauses.uniform(0, 0.05))
        writer.kill()
        writer.join()
        assert f"{name}-0" in whole_titles(project)
    for folder in (FOLDER, f"{FOLDER}/handoffs"):
        project.write(f"{folder}/.whydocs-0123456789ab.tmp", "half an ent")
    monkeypatch.chdir(project.root)
    assert RECORD.write_both().warnings == []
    assert sorted(os.listdir(FOLDER)) == ["handoffs", "session-log.md"]
    assert all(read_fallback(file) for file in (project.root / FOLDER / "handoffs").iterdir())


@pytest.mark.parametrize("command", [("log", "add-cache", "--phase", "Next", "--summary", "s"), ("sanitize",)])
def test_a_full_disk_leaves_the_log_as_it_was(project, monkeypatch, command):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    log = project.log("add-cache", "Seen in /home/ada/x\n")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in project.run(*command, *([log, log] if command == ("sanitize",) else []), code=1).stderr
    assert (log.read_text(), os.listdir(log.parent)) == ("Seen in /home/ada/x\n", ["session-log.md"])


DEEP = "".join(f"{'  ' * level}- item\n" for level in range(30))


def test_deep_lists_in_a_phase_are_written_so_that_they_can_be_read(project):
    project.run("log", "add-cache", "--phase", "Plan", "--summary", DEEP.strip(), "--decision", "A", DEEP.strip())
    assert project.codes() == []
    assert project.decisions()["add-cache#plan/D1"]["rationale"] == DEEP.strip()


def test_a_merge_entry_that_is_too_deep_is_refused(project):
    assert "nested deeper than the limit" in project.run("log", "--merge", stdin=DEEP, code=1).stderr
    assert not (project.root / "docs").exists()


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [(DEEP, "nested deeper than the limit"), ("\n" * 199_995, "over the limit of 200,000 lines")],
    ids=["deep", "long"],
)
def test_a_log_that_would_not_be_read_is_left_alone(project, earlier, cause):
    log = project.log("add-cache", earlier)
    assert cause in project.run("log", "add-cache", "--phase", "Plan", "--summary", "s", code=1).stderr
    assert log.read_text() == earlier


@pytest.mark.parametrize("closed", [["stdout"], ["stdout", "stderr"]])
def test_a_reader_that_has_gone_does_not_make_a_written_phase_a_failure(project, closed):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [sys.executable, "-m", "whydocs", "log", "add-cache", "--phase", "Plan", "--decision", "A", "a"]
    done = subprocess.run(command, cwd=project.root, **dict.fromkeys(closed, writing_end))
    os.close(writing_end)
    assert (done.returncode, list(project.decisions())) == (0, ["add-cache#plan/D1"])


def test_nor_any_other_command_that_has_written(repository):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    record = "register record --slug a --id D1 --title T --chosen C"
    for words in ("episode start", "episode close", "handshake close", record, "register publish a"):
        command = [sys.executable, "-m", "whydocs", *words.split()]
        streams = {"input": b"## Goal\nShip.\n", "stdout": writing_end, "stderr": writing_end}
        assert subprocess.run(command, cwd=repository.root, **streams).returncode == 0, words
    os.close(writing_end)


@pytest.mark.parametrize(
    ("platform", "refusals", "content"), [("win32", 3, "new"), ("win32", 99, "old"), ("linux", 1, "old")]
)
def test_windows_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch, platform, refusals, content):
    file, attempts, real_replace = tmp_path / "file", [], os.replace
    file.write_text("old")

    def replace(source, target):
        attempts.append(target)
        if len(attempts) <= refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        real_replace(source, target)

    with monkeypatch.context() as patch, contextlib.suppress(FileError):
        patch.setattr(sys, "platform", platform)
        patch.setattr(os, "replace", replace)
        patch.setattr(time, "sleep", lambda _: None)
        write_atomically(file, "new")
    assert file.read_text() == content
    assert not list(tmp_path.glob("*.tmp"))
