"""What each shortcut around markdown-it saves, on a project's logs and designs.

Usage: python benchmarks/parsing.py PROJECT
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt

from whydocs.markdown.parser import add_blocks, parse_tree, parser, plain_parser
from whydocs.markdown.tree import Tree

ROUNDS = 5


def blocks_by(markdown: MarkdownIt, text: str) -> None:
    tokens = []
    markdown.block.parse(text, markdown, {}, tokens)
    add_blocks(Tree(text.split("\n"), [], "", {}, []), tokens)


def least_seconds(parse: Callable[[str], object], texts: list[str]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        for text in texts:
            parse(text)
        times.append(time.process_time() - start)
    return min(times)


def main(project: Path) -> None:
    ways = {
        "markdown-it as it comes": partial(blocks_by, plain_parser()),
        "trying only the rules that can match": partial(blocks_by, parser()),
        "and reading plain sections without it": parse_tree,
    }
    files = [file for name in ("session-log.md", "design.md") for file in project.rglob(name)]
    if not files:
        sys.exit(f"{project} has no logs or designs")
    texts = [file.read_text(encoding="utf-8") for file in files]
    seconds = {name: least_seconds(parse, texts) for name, parse in ways.items()}
    stock = next(iter(seconds.values()))
    for name, taken in seconds.items():
        print(f"{name}: {taken:.3f} s of CPU, ratio {taken / stock:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
