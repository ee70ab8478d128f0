"""The store gives back what was put in under the same key and by the same program, and otherwise nothing."""

import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from whydocs.store import Shelf, Table, disk, key_of, program, snapshot
from whydocs.store.snapshot import UNSETTLED, Snapshot, stamp

SECOND = 10**9


def test_a_value_is_built_once_for_its_key(tmp_path):
    shelf = Shelf(tmp_path)
    assert shelf.get("words", "a", list[str], lambda: ["first"]) == ["first"]
    assert shelf.get("words", "a", list[str], lambda: ["second"]) == ["first"]
    assert shelf.get("words", "b", list[str], lambda: ["third"]) == ["third"]
    assert Shelf(tmp_path / "other").read("words", list[str], "b") is None
    assert shelf.read("words", int, "b") is None


def test_a_file_name_that_is_not_utf_8(tmp_path):
    assert key_of("caf\udce9") != key_of("caf\udce8")
    assert Shelf(tmp_path).get("name", "", str, lambda: "caf\udce9") == "caf\udce9"


def test_one_new_entry_leaves_a_large_table_unwritten(tmp_path):
    shelf = Shelf(tmp_path)
    entries = {str(number): b"%d" % number for number in range(200)}
    Table(shelf, "some").keep(entries)
    first = (shelf.folder / "some").read_bytes()

    def replace_entry(number):
        del entries[str(number)]
        entries[f"new {number}"] = b"new"
        Table(shelf, "some").keep(entries)
        assert entries.items() <= Table(shelf, "some").known.items()

    replace_entry(0)
    replace_entry(1)
    assert (shelf.folder / "some").read_bytes() == first
    replace_entry(2)
    assert Table(shelf, "some").known == entries


def test_writers_side_by_side_never_mix_their_values(tmp_path):
    def work(number):
        builders = {str(key): lambda key=key: [key] * 500 for key in range(number, number + 60)}
        return Shelf(tmp_path).parts("shared", list[int], builders)

    with ThreadPoolExecutor(6) as pool:
        for number, values in enumerate(pool.map(work, range(30))):
            assert values == [[key] * 500 for key in range(number, number + 60)]


def test_old_files_go_and_downloads_stay(tmp_path):
    shelf = Shelf(tmp_path)
    model = disk.cache_folder() / "models/network.onnx"
    for file in (model, shelf.folder / "old"):
        file.parent.mkdir(parents=True)
        file.touch()
        os.utime(file, (0, 0))
    shelf.write("new", 1)
    assert model.exists()
    assert os.listdir(shelf.folder) == ["new"]


@pytest.mark.parametrize("file", ["sources/log/reader.py", "languages/en.toml", "languages/added.toml"])
def test_the_program_s_key_follows_its_files_but_not_their_place(tmp_path, monkeypatch, file):
    source = Path(program.__file__).parents[1]
    monkeypatch.setattr(snapshot, "_FINE_STEP", 0)
    disk.cache_folder().mkdir(parents=True)
    monkeypatch.setattr(program, "_PACKAGES", ("whydocs",))
    installed = program._hash_program().key
    shutil.copytree(source, tmp_path / "copied", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.setattr(program, "_PACKAGES", ("copied",))
    assert program.program_key.__wrapped__() == installed
    with (tmp_path / "copied" / file).open("a") as edited:
        edited.write("# edited\n")
    assert program.program_key.__wrapped__() != installed


def test_a_file_that_was_edited_as_it_was_read_is_never_current(tmp_path):
    file = tmp_path / "log.md"
    began = time.time_ns()
    file.write_text("one")
    os.utime(file, (0, 0))
    assert not Snapshot.take([file], began).is_current()
    assert Snapshot.take([file], began + SECOND).is_current()


def test_a_link_is_watched_until_its_target_comes(tmp_path):
    folder, target = tmp_path / "folder", tmp_path / "target"
    folder.mkdir()
    (folder / "link").symlink_to(target)
    taken = Snapshot.take([folder, folder / "link", folder / "link/inner"], None)
    assert taken.is_current()
    target.touch()
    assert not taken.is_current()


@pytest.mark.parametrize(
    ("source", "target", "is_current"),
    [
        ("draft.md", "folder/page.md", True),
        ("draft.md", "folder/new.md", False),
        ("draft.md", "file.md", False),
        ("folder/page.md", "gone.md", False),
        ("other", "folder/inner", False),
        ("folder", "gone", False),
    ],
)
def test_a_busy_folder_outlasts_only_the_saving_of_a_file(tmp_path, source, target, is_current):
    for folder in ("folder/inner", "other"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ("folder/page.md", "draft.md", "file.md"):
        (tmp_path / file).touch()
    os.utime(tmp_path / "folder", ns=(1, 1))  # so that the edit gives it another time
    taken = Snapshot.take([], None, busy_folders=[tmp_path / "folder", tmp_path / "file.md"])
    (tmp_path / source).replace(tmp_path / target)
    assert taken.is_current() == is_current


def test_a_disk_that_keeps_whole_seconds_gets_longer_to_settle(tmp_path):
    file = tmp_path / "log.md"
    file.touch()
    whole = time.time_ns() // SECOND * SECOND
    os.utime(file, ns=(whole, whole))
    assert stamp(str(file), whole + SECOND * 3 // 2) == UNSETTLED
    assert stamp(str(file), whole + SECOND * 3) != UNSETTLED
