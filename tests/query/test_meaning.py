"""These fetch the real model once, into pytest's cache."""

import json
import shutil
import sys

import pytest

from scratch import phase
from whydocs.model.config import Project
from whydocs.query.search import meaning_model
from whydocs.store.disk import cache_folder

QUESTION = "How can we tell that a worker crashed?"


@pytest.fixture(scope="session")
def model(pytestconfig, tmp_path_factory):
    cache = getattr(pytestconfig, "cache", None)
    folder = cache.mkdir("meaning-model") if cache else tmp_path_factory.mktemp("model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(meaning_model, "user_cache_path", lambda *_, **__: folder)
        return meaning_model.model_files(Project(folder)).tokenizer.parent


@pytest.fixture
def decided(project):
    decisions = (
        "**Processes send a heartbeat** — after a minute of silence one counts as dead",
        "**Invoices are PDF files** — accountants print them",
        "**Dark blue buttons** — the brand's colour",
    )
    project.log("one", phase("Plan", "2026-01-05", *decisions))
    return project


@pytest.fixture
def with_model(decided, model):
    decided.write("whydocs.toml", f"meaning-model = '{model}'\n")
    return decided


@pytest.fixture
def embedded(monkeypatch):
    """The texts that go through the model."""
    from whydocs.query.search.embedder import Embedder

    texts = []
    embed = Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, text: texts.append(text) or embed(self, text))
    return texts


def titles(project, *arguments):
    return [hit["title"] for hit in json.loads(project.run("search", "--json", *arguments).stdout)]


def test_meaning_finds_what_shares_no_word(with_model):
    assert titles(with_model, QUESTION) == []
    assert titles(with_model, QUESTION, "--meaning") == ["Processes send a heartbeat"]
    assert "heartbeat" in with_model.run("brief", QUESTION, "--meaning").stdout
    assert titles(with_model, "volcanoes of Iceland", "--meaning") == titles(with_model, "", "--meaning") == []


def test_meaning_keeps_the_warning_that_nothing_fits(with_model):
    question = "Do Kafka or RabbitMQ send a heartbeat?"
    for flag in ("--no-meaning", "--meaning"):
        assert "nothing recorded mentions 'Kafka' or 'RabbitMQ'" in with_model.run("search", question, flag).stderr


def test_the_setting_switches_it_on_and_the_flag_off(with_model):
    with_model.write("whydocs.toml", with_model.read("whydocs.toml") + "meaning = true\n")
    assert titles(with_model, QUESTION) == ["Processes send a heartbeat"]
    assert titles(with_model, QUESTION, "--no-meaning") == []


def test_only_new_texts_go_through_the_model(with_model, embedded):
    titles(with_model, QUESTION, "--meaning")
    assert any("Invoices" in text for text in embedded)
    embedded.clear()
    with_model.log("two", phase("Plan", "2026-02-05", "**Bills go out by email** — stamps cost"))
    assert titles(with_model, "postage", "--meaning")[0] == "Bills go out by email"
    assert [text for text in embedded if text.startswith(("one", "two"))] == ["two: Bills go out by email. stamps cost"]


def test_an_upgrade_keeps_the_vectors(with_model, embedded, monkeypatch):
    before = titles(with_model, QUESTION, "--meaning")
    embedded.clear()
    for module in ("store.shelf", "query.search.meaning"):
        monkeypatch.setattr(f"whydocs.{module}.program_key", lambda: "a later release")
    assert titles(with_model, QUESTION, "--meaning") == before
    assert QUESTION in embedded
    assert not any("Invoices" in text for text in embedded)


def test_the_converted_network_gives_the_same_vectors_and_is_made_again_if_damaged(model):
    from whydocs.query.search.embedder import Embedder
    from whydocs.query.search.tokenizer import start_loading

    files = meaning_model.ModelFiles(model / "tokenizer.json", model / "onnx/model_quantized.onnx")

    def vector():
        return Embedder(files, start_loading(files.tokenizer)).embed(QUESTION).tolist()

    first = vector()
    (converted,) = cache_folder().glob("network-*")
    made = converted.stat()
    assert vector() == first
    assert converted.stat().st_mtime_ns == made.st_mtime_ns
    converted.write_bytes(converted.read_bytes()[: made.st_size // 2])
    assert vector() == first
    assert converted.stat().st_size > made.st_size // 2


def test_a_long_run_shows_its_progress(with_model):
    with_model.log("many", phase("Plan", "2026-02-05", *(f"**Rule {number}** — x" for number in range(60))))
    assert "Reading 63 new texts" in with_model.run("search", "--meaning", "rule").stderr
    assert "Reading" not in with_model.run("search", "--meaning", "rule").stderr


def test_without_the_extra(decided, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "whydocs[meaning]" in decided.run("search", "--meaning", "invoices", code=1).stderr
    decided.write("whydocs.toml", "meaning = true\n")
    result = decided.run("search", "invoices")
    assert "PDF" in result.stdout and "by words alone" in result.stderr and "whydocs[meaning]" in result.stderr


def test_without_the_model(decided, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "name that in the setting 'meaning-model'" in decided.spawn("search", "--meaning", "x", code=1).stderr


def test_a_folder_that_holds_no_model(decided, model):
    decided.write("whydocs.toml", 'meaning-model = "model"\n')
    assert "does not name a folder" in decided.run("search", "--meaning", "x", code=1).stderr
    decided.write("model/model.onnx", "junk")
    assert "needs tokenizer.json" in decided.run("search", "--meaning", "x", code=1).stderr
    shutil.copy(model / "tokenizer.json", decided.root / "model")
    assert "not a usable embedding model" in decided.run("search", "--meaning", "x", code=1).stderr


def test_the_runtimes_telemetry_is_off_before_it_loads(with_model, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    script = """
import os, sys
def check(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
        print("checked")
    assert not event.startswith("socket.")
sys.addaudithook(check)
from whydocs.cli.main import exit_code
sys.exit(exit_code(["search", "--meaning", "invoices"]))
"""
    assert "checked" in with_model.call(sys.executable, "-c", script).stdout
