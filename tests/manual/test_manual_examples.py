"""Runs the manual's examples, page by page, in a copy of the example project.

A console block after `<!-- tested -->` is run. Each line that it shows must be in the output.
In such a line, `…` stands for any text.
"""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scratch import Scratch

ROOT = Path(__file__).parents[2]
TESTED_BLOCK = re.compile(r"(?ms)^<!-- tested -->\n+```console\n(.*?)^```$")
HERE_DOCUMENT = re.compile(r"<<-? ?['\"]?(\w+)")
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = [page for page in MANUAL if "<!-- tested -->" in page.read_text("utf-8")]


def steps(block):
    """Each command with the lines that it is shown to print."""
    found = []
    lines = iter(block.splitlines())
    for line in lines:
        if not line.startswith("$ "):
            found[-1][1].append(line)
            continue
        command = line[2:]
        while command.endswith("\\"):
            command += "\n" + next(lines)
        if end := HERE_DOCUMENT.search(command):
            while not command.endswith(f"\n{end[1]}"):
                command += "\n" + next(lines)
        found.append((command, []))
    return found


def is_shown(line, output):
    pieces = (re.escape(" ".join(piece.split())) for piece in line.split("…"))
    return re.search(".*".join(pieces), " ".join(output.split())) is not None


def test_the_tutorial_and_the_guides_are_among_them():
    assert ROOT / "docs/index.md" in PAGES and len(PAGES) > 10
    assert is_shown("a …  c", "x a b\nc") and not is_shown("a … d", "a b c")


@pytest.mark.parametrize("page", PAGES, ids=[page.relative_to(ROOT).as_posix() for page in PAGES])
def test_the_examples_print_what_the_page_shows(page, tmp_path, used_before, request):
    # The tutorial gets the command as it is installed, and the other pages one that starts sooner.
    request.getfixturevalue("installed_on_path" if page == ROOT / "docs/index.md" else "on_path")
    skipped = shutil.ignore_patterns("_site")
    project = Scratch(shutil.copytree(ROOT / "examples/parcel-tracker", tmp_path / "parcel-tracker", ignore=skipped))
    project.init_git()
    project.commit("Start")
    text = page.read_text(encoding="utf-8")
    blocks = TESTED_BLOCK.findall(text)
    assert len(blocks) == text.count("<!-- tested -->\n")
    page_steps = [step for block in blocks for step in steps(block)]
    # One shell runs them all, so that variables and the current folder last.
    script = "".join(f"{command}\nprintf '\\0%s\\0' $?\n" for command, _ in page_steps)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["bash", "-c", script], cwd=project.root, encoding="utf-8", **streams)
    printed = done.stdout.split("\0")
    for (command, shown), output, code in zip(page_steps, printed[:-1:2], printed[1::2], strict=True):
        assert "Traceback" not in output, f"$ {command}\n{output}"
        assert shown or code == "0", f"$ {command}\n{output}"
        for line in shown:
            assert is_shown(line, output), f"$ {command}\nlacks: {line}\n{output}"
