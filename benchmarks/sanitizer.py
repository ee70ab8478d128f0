"""Measures the sanitizer: planted secrets hidden, false findings, speed and growth.

    python benchmarks/sanitizer.py FOLDER... [--rival] [--seed N] [--rounds N]

Each FOLDER holds Markdown files with no secret in them.
Exits 1 if the sanitizer misses a target.
"""

import argparse
import math
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sanitizer_cases import planted
from whydocs.secrets.finder import find_secrets
from whydocs.secrets.sanitize import sanitize

# Text that makes a careless pattern take quadratic time, when it is repeated.
HARD_UNITS = (
    *("a", "aB3", "aB3-", "eyJaaaaaaaaaaaaaaaaaa-", "token=", "token=$", "key: '", "a://b:", "a://b:c@", "'"),
    *("Bearer ", "curl -u ", "mysql -p", "--password ", "|password", "sk-", "a.", "a.local.", "/home/a", "= "),
    *("-----BEGIN " + "PRIVATE KEY-----\n", "password=a.b(", "sk-ant-", "token is ", "Ba", "key"),
    *("ghp_", "glpat-", "AIza-", "re_"),
    *("cookie: a=", "&sig=", "-sig=", "auth=(", "token that is aB3xK9mQ2vL8pR4zT7wA"),
)
# A vendor's prefix is looked for only in a word that seems generated, so each text starts like one.
GENERATED_START = "a" * 18 + "-"
SPEED_RUNS = 7
SHORTEST_SAMPLE_SECONDS = 0.03


def rival_findings(texts):
    from detect_secrets.core.scan import scan_file
    from detect_secrets.settings import default_settings

    with tempfile.TemporaryDirectory() as folder, default_settings():
        file = Path(folder, "session-log.md")
        for text in texts:
            file.write_text(text, encoding="utf-8")
            yield len({finding.line_number for finding in scan_file(str(file))})


def count_caught(cases):
    """Only a secret that is covered from its first character to its last counts."""
    hidden, warned = Counter(), Counter()
    for family, secret, text in cases:
        first = text.index(secret)
        last = first + len(secret)
        covering = [found.sure for found in find_secrets(text) if found.start <= first and last <= found.end]
        hidden[family] += bool(covering)
        warned[family] += any(covering)
    return hidden, warned


def measure_recall(options):
    rng = random.Random(options.seed)
    cases = [case for _ in range(options.rounds) for case in planted(rng)]
    columns = dict(zip(("hidden", "warned of"), count_caught(cases), strict=True))
    if options.rival:
        counts = rival_findings(text for _, _, text in cases)  # any finding counts for detect-secrets
        columns["detect-secrets"] = Counter(case[0] for case, count in zip(cases, counts, strict=True) if count)

    print(f"{'':24}" + "".join(f"{name:>16}" for name in columns))
    for family in columns["hidden"]:
        print(f"{family:24}" + "".join(f"{column[family] / options.rounds:16.1%}" for column in columns.values()))
    print(
        f"{f'all {len(cases):,}':24}" + "".join(f"{column.total() / len(cases):16.2%}" for column in columns.values())
    )
    return columns["hidden"].total() / len(cases) >= 0.99


def measure_clean_files(folder, options):
    texts = [
        file.read_text(encoding="utf-8", errors="replace") for file in sorted(folder.rglob("*.md")) if file.is_file()
    ]
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    print(f"\n{folder}: {len(texts):,} files, {megabytes:.1f} MB")
    fastest = float("inf")
    for _ in range(SPEED_RUNS):
        start = time.process_time()
        sure = Counter(found.sure for text in texts for found in find_secrets(text))
        fastest = min(fastest, time.process_time() - start)
    print(f"  {'whydocs':16}{sure[True]:5} warnings{sure[False]:5} notes{megabytes / fastest:8.1f} MB/s")
    if options.rival:
        start = time.process_time()
        count = sum(rival_findings(texts))
        print(f"  {'detect-secrets':16}{count:5} findings{megabytes / (time.process_time() - start):19.2f} MB/s")
    return sure[True] == 0


def cost_of(text, times):
    start = time.process_time()
    for _ in range(times):
        sanitize(text)
    return (time.process_time() - start) / times


def growth_of(unit):
    """The short text is run ten times as often, so that both samples meet as much noise."""
    short, long = (GENERATED_START + unit * (size // len(unit)) for size in (5_000, 50_000))
    sanitize(short)  # loads the detectors
    repeats = math.ceil(SHORTEST_SAMPLE_SECONDS / cost_of(long, 1))
    return statistics.median(cost_of(long, repeats) / cost_of(short, 10 * repeats) for _ in range(5))


def measure_growth():
    ratios = {unit: growth_of(unit) for unit in HARD_UNITS}
    worst = max(ratios, key=ratios.get)
    print(f"\nten times the input costs at most {ratios[worst]:.1f} times as much ({worst!r} repeated)")
    return ratios[worst] <= 12


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    parser.add_argument("--rival", action="store_true", help="compare with detect-secrets, which takes minutes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=200, help="secrets of each family")
    options = parser.parse_args()
    for folder in options.folders:
        if not any(folder.rglob("*.md")):
            parser.error(f"no Markdown file under {folder}")

    met = [measure_recall(options)]
    met += [measure_clean_files(folder, options) for folder in options.folders]
    met.append(measure_growth())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
