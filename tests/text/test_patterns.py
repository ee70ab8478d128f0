"""A pattern waits until it is used, so a broken one must be found here."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import whydocs
from whydocs.text.patterns import _LazyPattern, lazy_pattern


def test_a_pattern_is_compiled_on_first_use_with_its_flags():
    broken = lazy_pattern("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.match("")
    assert lazy_pattern(r"d\d", re.I).findall("D1 and d2") == ["D1", "d2"]


def test_every_pattern_compiles():
    top = Path(whydocs.__file__).parent
    patterns = []
    for file in top.rglob("*.py"):
        if "lazy_pattern(" in file.read_text(encoding="utf-8"):
            module = import_module(".".join(("whydocs", *file.relative_to(top).with_suffix("").parts)))
            patterns += [value for value in vars(module).values() if isinstance(value, _LazyPattern)]
    assert len(patterns) > 100
    for pattern in patterns:
        pattern.match("")
