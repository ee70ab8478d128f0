"""A proposal replaces nothing, unless the older record says so itself."""

import pytest


@pytest.mark.parametrize(
    ("old_status", "standing", "proposals"), [("Accepted", "in-force", 1), ("Superseded by ADR-2", "superseded", 0)]
)
def test_a_proposed_record(project, old_status, standing, proposals):
    project.write("docs/adr/0001-a.md", f"# A\n\nStatus: {old_status}\n")
    project.write("docs/adr/0002-b.md", "# B\n\nStatus: Proposed\n\nSupersedes ADR-1\n")
    old = project.decisions()["docs/adr/0001-a#adr/D1"]
    assert (old["standing"], len(old["proposed_changes"])) == (standing, proposals)
    assert len(old["superseded_by"]) == 1 - proposals
