from scratch import phase


def test_what_changed_lately_is_in_the_order_of_the_dates_that_it_shows(project):
    project.log("archive/2026-03-01-slow", phase("Plan", "2026-01-05", "**Wait** — it is safe"))
    project.log("archive/2026-02-02-quick", phase("Plan", "2026-02-01", "**Hurry** — it is late"))
    project.run("site")
    lately = project.read("_site/index.html").partition("What changed lately")[2]
    assert lately.index("Archived 2026-03-01") < lately.index("Archived 2026-02-02")
