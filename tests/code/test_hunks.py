"""What an edit changed, and which evidence lies there."""

import pytest

from verifying import CODE, REF, add_cache, answer, place, verdict
from whydocs.code.hunks import hunks
from whydocs.load.evidence import Citation, citations_in
from whydocs.load.kept_catalog import kept_catalog
from whydocs.project.settings import open_project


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


def test_a_file_is_cited_where_its_evidence_is_today(project):
    add_cache(project)
    answer(project, verdict(REF, "holds", place(project)))
    (project.root / "src/cache.py").unlink()
    project.write("src/store.py", f"\n{CODE}")
    catalog = kept_catalog(open_project(project.root))
    assert citations_in(catalog, "src/store.py") == [Citation(REF, 5, 7)]
    assert citations_in(catalog, "src/cache.py") == []
