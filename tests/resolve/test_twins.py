"""Which pairs of a design's and a log's decisions are one decision."""

import pytest

from scratch import phase

DESIGN = "openspec/changes/jobs/design.md"


def twin_of_design(project, designed, *phases):
    project.write(DESIGN, f"## Decisions\n### D1: {designed}\n")
    project.log("jobs", *phases)
    return project.decisions()["jobs#design/D1"]["twin"]


@pytest.mark.parametrize(
    ("designed", "logged"),
    [
        ("Retry failed jobs 3 times", "**Failed jobs are retried 3 times (D1)**"),
        ("Queue two kinds of jobs in Postgres\nOne table each.", "**Queue kinds of jobs in Postgres, one table each**"),
        ("Queue jobs in Postgres, not in Redis", "**Queue jobs in Postgres rather than a broker**"),
        ("Queue jobs in Postgres", "**Queue jobs in Postgres** `supersedes: older#design/D1`"),
    ],
)
def test_the_same_in_other_words(project, designed, logged):
    project.write("openspec/changes/older/design.md", "## Decisions\n### D1: Cron\n")
    assert twin_of_design(project, designed, phase("Plan", "2026-01-05", logged)) == "jobs#plan/D1"


@pytest.mark.parametrize(
    ("designed", "logged"),
    [
        ("Retry failed jobs 3 times", "**Retry failed jobs 5 times**"),
        ("Queue jobs in Postgres over Redis", "**Queue jobs in Redis over Postgres**"),
        ("Queue background jobs in Redis", "**Queue background jobs in managed Postgres instead of Redis**"),
        ("Queue jobs in Postgres", "**Queue jobs in Postgres** `amends: jobs#design/D1`"),
        ("Queue jobs in Postgres `supersedes: jobs#plan/D1`", "**Queue jobs in Postgres**"),
    ],
)
def test_alike_but_at_odds(project, designed, logged):
    assert twin_of_design(project, designed, phase("Plan", "2026-01-05", logged)) is None


def test_a_design_that_was_rewritten_is_no_twin_of_the_earlier_entry(project):
    designed = "Where the queue module lives\nThe queue module moves into the worker package."
    first = phase("Plan", "2026-01-05", "**Move the queue module into the worker package** — it lives there")
    assert twin_of_design(project, designed, first) == "jobs#plan/D1"
    second = phase("Review", "2026-01-06", "**Only one class goes** — updated D1")
    assert twin_of_design(project, designed, first, second) is None


def test_a_log_that_takes_another_option_is_no_twin(project):
    logged = phase("Plan", "2026-01-05", "**Worker image Option B** — the worker image holds a wheel")
    designed = "Packaging the code of the worker image\nOption B: it holds a wheel.\n\n**Decision: Option {}.**"
    assert twin_of_design(project, designed.format("B"), logged) == "jobs#plan/D1"
    assert twin_of_design(project, designed.format("A"), logged) is None


@pytest.mark.parametrize(
    ("designed", "logged"),
    [
        ("Store uploads in S3\nCheap and durable.", "**Store uploads on local disk** — S3 was not approved."),
        ("Store uploads on local disk\nSimple.", "**Store uploads in S3** — the disk filled up."),
        ("Write the import worker in Go", "**Write the import worker in C#**"),
        ("Job queue backend\nPostgres, so no Redis to run.", "**Redis as job queue backend** — locks were slow."),
        ("Session token storage\nA cookie.", "**Session token storage in the database** — can be revoked."),
        ("Send order emails at once\nUsers wait.", "**Send order emails in a nightly batch** — fewer calls."),
        (
            "Use Postgres for the job queue\nWorkers poll one table under row locks. Redis adds a server.",
            "**Run the job queue on Redis** — workers that poll one table under row locks starve.",
        ),
        (
            "Render reports on the server\nLarge tables load slowly on phones.\n\nAlternatives: a browser script.",
            "**Render reports in a browser script** — large tables load slowly on phones either way.",
        ),
    ],
)
def test_another_answer_to_the_same_question(project, designed, logged):
    assert twin_of_design(project, designed, phase("Implementation", "2026-01-05", logged)) is None


@pytest.mark.parametrize(
    "logged", ["**Use Redis for the job queue** — Postgres was slow.", "**Use Postgres streams for the job queue**"]
)
def test_what_was_chosen_does_not_fall_with_what_was_rejected(project, logged):
    designed = "Use Postgres for the job queue (rejected)\nOne less server, streams or not."
    assert twin_of_design(project, designed, phase("Implementation", "2026-01-05", logged)) is None
    assert project.decisions()["jobs#implementation/D1"]["standing"] == "in-force"


def test_the_same_choice_falls_with_its_rejected_twin(project):
    logged = phase("Plan", "2026-01-05", "**Use Postgres for the job queue**")
    assert twin_of_design(project, "Use Postgres for the job queue (rejected)", logged) == "jobs#plan/D1"
    assert project.decisions()["jobs#plan/D1"]["standing"] == "rejected"


def test_a_call_in_the_title_is_no_other_product(project):
    designed = (
        "Inline mailing path\nIf the queue or `Worker()` is missing, the request sends the mail and logs a warning."
    )
    logged = "**Inline mailing when the queue or Worker() is missing** — the request sends it and logs a warning"
    assert twin_of_design(project, designed, phase("Plan", "2026-01-05", logged)) == "jobs#plan/D1"
