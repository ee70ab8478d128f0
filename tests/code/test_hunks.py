"""What an edit changed."""

import pytest

from verifying import CODE
from whydocs.code.hunks import hunks


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("{}", "[]", [(6, 6, True)]),
        ("time.time", "time.monotonic", [(10, 10, False)]),
        ("(self):\n", "(self):\n        pass\n", [(6, 5, True)]),
        ("{}\n", "{}\n        pass\n", [(7, 6, False)]),
        ("class ", "@final\nclass ", [(4, 3, False)]),
        ("(self)", "(\n\tself\n)", []),
    ],
)
def test_a_hunk_touches_the_lines_whose_evidence_it_would_end(old, new, expected):
    found = hunks(CODE.splitlines(), CODE.replace(old, new).splitlines())
    assert [(hunk.first, hunk.last, hunk.touches(4, 6)) for hunk in found] == expected
