import pytest


@pytest.fixture
def work(repository):
    """A repository with one commit, which holds three source files."""
    for name in ("a.py", "b.py", "src/c.py"):
        repository.write(name, f"# {name}\n")
    repository.commit("Before the episode")
    return repository


@pytest.fixture
def episode(work):
    """The same, with an episode open."""
    work.id = work.run("episode", "start").stdout.split()[1]
    return work
