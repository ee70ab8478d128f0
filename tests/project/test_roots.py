import pytest

from scratch import Scratch, phase

RECORD = "# 1. Use Postgres\n\nStatus: Accepted\n\n## Decision\n\nOne database.\n"
PLAN = phase("Plan", "2026-01-05", "**Cache in memory** — near")


@pytest.mark.parametrize("has_git", [True, False])
def test_a_neighbours_openspec_is_left_alone(tmp_path, has_git):
    around, shop = Scratch(tmp_path / "code"), Scratch(tmp_path / "code/shop")
    log = around.log("add-cache", PLAN)
    shop.write("docs/adr/0001-postgres.md", RECORD)
    if has_git:
        shop.init_git()
    assert list(shop.decisions()) == ["docs/adr/0001-postgres#adr/D1"]
    shop.run("init")
    shop.run("log", "add-cache", "--phase", "Implementation", "--summary", "Done", code=None)
    assert log.read_text() == PLAN
    assert {path.name for path in around.root.iterdir()} == {"openspec", "shop"}


def test_an_empty_repository_has_no_project_above_it(project):
    inner = Scratch(project.root / "other")
    inner.write("README.md", "")
    inner.init_git()
    assert "adr-folders" in inner.run("export", code=2).stderr


@pytest.mark.parametrize("file", ["client.go", "specs/loader.go", "changes/list.ts"])
def test_source_code_named_openspec_is_no_project(repository, file):
    repository.log("add-cache", PLAN)
    repository.write(f"internal/openspec/{file}", "")
    repository.write("internal/openspec/README.md", "")
    repository.write("internal/openspec/testdata/changes/a/proposal.md", "")
    assert list(Scratch(repository.root / "internal/openspec").decisions()) == ["add-cache#plan/D1"]


def test_a_submodule_is_a_project_only_with_decisions_of_its_own(repository):
    repository.log("add-cache", PLAN)
    repository.write(".gitmodules", '[submodule "lib"]\n\tpath = lib\n')
    library = Scratch(repository.root / "lib")
    library.write("README.md", "")
    library.init_git()
    assert list(library.decisions()) == ["add-cache#plan/D1"]
    library.write("docs/adr/0001-postgres.md", RECORD)
    assert list(library.decisions()) == ["docs/adr/0001-postgres#adr/D1"]
