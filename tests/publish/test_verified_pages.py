"""What the committed pages and the site say of a verification."""

import time

import pytest

from verifying import CODE, REF, add_cache, answer, place, verdict

PAGE = "_site/decisions/caching/index.html"
MARKUP = "<script>alert(1)</script> [a link](https://example.com)"


@pytest.fixture
def cached(repository):
    add_cache(repository)
    repository.write("whydocs.toml", 'repo-url = "https://github.com/example/shop"\n')
    return repository


def test_committed_pages_give_the_verdict_and_stay_fresh_when_code_changes(cached):
    cached.write("whydocs.toml", 'design-decisions = "all"\n')  # so that evidence is looked for
    answer(cached, verdict(REF, "holds", place(cached)))
    cached.run("decisions")
    page = cached.read("docs/decisions/caching.md")
    assert "a judge found that the code does this." in page
    assert "**In a model's words:** Prices stay" in page
    assert "Verified" not in page
    cached.write("src/cache.py", "")
    cached.run("decisions", "--check")


def test_the_site_follows_the_code_from_one_build_to_the_next(cached):
    answer(cached, verdict(REF, "holds", place(cached)))
    time.sleep(0.06)  # until the store trusts the files' stamps, so that only the code tells of the edit
    cached.run("site")
    assert ">1 verified<" in cached.read(PAGE) and "/blob/HEAD/src/cache.py?plain=1#L4" in cached.read(PAGE)
    cached.write("src/cache.py", f"\n{CODE}")
    cached.run("site")
    assert "src/cache.py?plain=1#L5" in cached.read(PAGE)
    cached.write("src/cache.py", CODE.replace("{}", "[]"))
    cached.run("site")
    assert ">1 recorded<" in cached.read(PAGE) and ">Verified<" not in cached.read(PAGE)
    assert "That code has changed since." in cached.read(PAGE)


def test_a_judge_s_words_stay_text(cached):
    answer(cached, verdict(REF, "differs", place(cached), why=MARKUP, statement=MARKUP))
    cached.run("decisions")
    cached.run("site")
    assert "<b>Code differs.</b> &lt;script&gt;" in cached.read(PAGE)
    for file in (
        *cached.root.glob("_site/**/*.html"),
        *cached.root.glob("_site/**/*.md"),
        *cached.root.glob("docs/**/*.md"),
    ):
        text = file.read_text(encoding="utf-8")
        assert "<script>alert" not in text and "MemoryCache" not in text
        assert file.suffix == ".html" or " [a link](" not in text


@pytest.mark.parametrize(("by", "who"), [("judge", "a judge"), ("python3.12", "a judge"), ("claude", "claude")])
def test_a_judge_without_a_name_is_a_judge(cached, by, who):
    answer(cached, verdict(REF, "holds", place(cached)), options=("--confirmed", "--by", by))
    assert f", {who} found that the code does this." in cached.run("show", REF).stdout
