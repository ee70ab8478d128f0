import pytest

from scratch import phase
from whydocs.project.settings import open_project
from whydocs.query.inquiry import Inquiry

PROPOSAL = "# Faster pages\n\n## Why\n\nReaders wait for the quokka.\n\n## Impact\n\nWe delete nothing.\n"
BESIDE = (
    "\n### Alternatives Considered\n- Purge the quokka: rejected because it is slow\n"
    "\n### Open Questions\n- Is a quokka enough?\n"
)


def scores(project, question):
    hits = Inquiry(open_project(project.root)).search(question).hits
    return [(hit.finding.title, round(hit.score, 2), hit.fits) for hit in hits]


def titles(project, question):
    return [title for title, _, _ in scores(project, question)]


def test_every_weight_shows_in_the_scores(project):
    """If you change a weight on purpose, run benchmarks/retrieval.py, and then renew these figures."""
    long_reason = "the quokka " + "and a wombat or an emu " * 40
    decisions = (
        "**Delete the quokka** — it is old",
        f"**Keep entries small, few, fresh, sorted, signed, packed and named** — {long_reason}",
        "**Quokka entries stay small, few, fresh, sorted, signed, packed and named** — speed",
        "**Tidy up** — remove a quokka",
    )
    project.log("pages", phase("Plan", "2026-01-05", *decisions) + BESIDE)
    project.write("openspec/changes/pages/proposal.md", PROPOSAL + "Other words follow. " * 200)
    project.log("quokka-store", phase("Plan", "2026-02-05", "**One table** — simple", "**Delete quokka rows** — tidy"))
    project.run("mark", "quokka-store#D2", "--routine")
    assert scores(project, "How do we delete a quokka?") == [
        ("Delete the quokka", 1.5, True),
        ("Delete quokka rows", 1.18, True),
        ("Tidy up", 0.97, True),
        ("Purge the quokka", 0.83, True),
        ("Faster pages", 0.72, True),
        ("Quokka entries stay small, few, fresh, sorted, signed, packed and named", 0.55, False),
        ("Is a quokka enough?", 0.47, False),
        ("One table", 0.46, False),
        ("Keep entries small, few, fresh, sorted, signed, packed and named", 0.39, False),
    ]


@pytest.mark.parametrize(("question", "title"), [("erase", "Delete"), ("memo", "Caching")])
def test_a_question_finds_the_projects_word_for_it(project, question, title):
    project.write("whydocs.toml", '[aliases]\nmemo = "caching"\n')
    project.log("one", phase("Plan", "2026-01-05", f"**{title}** — x", "**Other** — y"))
    assert titles(project, question) == [title]


@pytest.mark.parametrize("typed", ["pos", "postg", "postgress", "postgers", "posgres", "Postgras"])
def test_a_partial_word_or_a_typo_is_read_as_the_projects_word_and_says_so(project, typed):
    project.log("one", phase("Plan", "2026-01-05", "**Keep it in Postgres** — x", "**Other** — y"))
    results = Inquiry(open_project(project.root)).search(typed)
    assert [(hit.finding.title, hit.fits) for hit in results.hits] == [("Keep it in Postgres", True)]
    assert results.limit == f"Nothing recorded mentions '{typed}', so it was read as 'postgres'."


@pytest.mark.parametrize("typed", ["po", "sha255", "cast", "hostgres", "pastgras", "123"])
def test_what_is_not_guessed_at(project, typed):
    project.log("one", phase("Plan", "2026-01-05", "**Postgres** — its cart holds 12345 sha256 sums"))
    assert titles(project, typed) == []


def test_a_word_that_the_project_has_is_taken_as_it_is(project):
    project.log("one", phase("Plan", "2026-01-05", "**Redis** — x", "**Redispatch** — y"))
    assert titles(project, "redis") == ["Redis"]


@pytest.mark.parametrize("name", ["max_size", "MAX_SIZE", "--max-size", "size.max", "lib/max/size.py", "get_all"])
def test_an_exact_identifier_comes_before_its_words(project, name):
    loud = [f"**Max size of lib {number}** — the size has a max in py" for number in range(3)]
    project.log("max-lib-size", phase("Plan", "2026-02-05", *loud))
    project.log("old", phase("Plan", "2026-01-05", f"**Quiet** — {'much else, ' * 80}and `{name.lower()}`"))
    assert titles(project, name)[0] == "Quiet"


def test_a_title_outranks_the_other_decisions_of_its_feature(project):
    project.log("add-vault", phase("Plan", "2026-01-05", "**Rotate keys** — safety", "**Vault over files** — audits"))
    assert titles(project, "Why did we choose Vault?") == ["Vault over files", "Rotate keys"]


def propose(project, change, title, why):
    project.write(f"openspec/changes/{change}/proposal.md", f"# {title}\n\n## Why\n\n{why}\n")


def test_a_short_question_finds_the_proposal_about_it_before_a_passing_mention(project):
    propose(project, "hosting", "Go online", "Railway is the cheapest. Railway has a private network.")
    project.log("images", phase("Plan", "2026-02-05", "**Slim images** — Railway builds them, and Railway is slow"))
    assert titles(project, "Why Railway?") == ["Go online", "Slim images"]
    assert titles(project, "Railway apples pears plums figs") == ["Slim images", "Go online"]


def test_a_proposal_with_a_small_part_of_the_question_stays_down(project):
    propose(project, "hosting", "Go online", "Railway is the cheapest. Railway has a private network.")
    project.log("images", phase("Plan", "2026-02-05", "**Slim images** — Railway builds them, and Railway is slow"))
    assert titles(project, "Railway timetables") == ["Slim images", "Go online"]


def test_proposals_leave_room_for_decisions(project):
    for number in range(6):
        propose(project, f"hosting-{number}", "Go online", "Railway is the cheapest. Railway has a private network.")
    project.log("images", phase("Plan", "2026-02-05", "**Slim images** — Railway builds them, and Railway is slow"))
    assert titles(project, "Why Railway?").index("Slim images") == 3
