"""The site's search, in Chromium and in Firefox."""

import json
import os
import pydoc_data.topics
import re
import shutil
from pathlib import Path
from unittest import mock

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import serving
from built import HOSTILE, copy_example, with_small_pages
from two_browsers import ChromiumTab

from scratch import Scratch, phase
from whydocs.publish.search import files as search_files
from whydocs.publish.search import index as search_index
from whydocs.query.search.ranking import query_terms
from whydocs.text.words import names, stem

FINDINGS = ".wd-search [data-group=findings] li"
PASSAGES = ".wd-search [data-group=passages] li"
STATUS = ".wd-search [role=status]"

CHINESE = (
    "**使用内存缓存保存会话** — 重启后数据会丢失，但是速度更快",
    "**数据库连接池限制为二十个连接** — 避免高峰期耗尽资源",
    "**日志写入对象存储** — 成本更低",
)
OTHER_TEXT = """
### Context
The wombat_service.py module times out under load. 部署使用蓝绿发布策略。
"""
ALTERNATIVE = "\n### Alternatives Considered\n- Hire a platypus: rejected because it bites\n"
LONG_SECTION = """# Burrows

## Why
Numbats dig un*believ*able tunnels & keep `<b>` in them, far ~~above~~ below the roots of the oldest trees.

| Depth | Soil |
|---|---|
| deep | clay |

## Impact
Echidnas move out of the tunnels, and have to look for another place in which to spend the long winter.
"""
LONG_EXCERPT = (
    "Numbats dig unbelievable tunnels & keep <b> in them, far below the roots of the oldest trees. Depth Soil deep clay"
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("searched")
    project = Scratch(copy_example(folder / "project"))
    project.log("hostile", HOSTILE.replace("caching", "notifications"))
    project.log("zhongwen", phase("Plan", "2026-01-06", *CHINESE) + OTHER_TEXT)
    project.log("queue", phase("Plan", "2026-01-07", "**Keep jobs in Redis** — b", "**Redispatch lost jobs** — c"))
    named = ("**Retry limit** — a limit for each retry", "**Give up** — see `jobs.retry_limit` and `get_all`")
    project.log("naming", phase("Plan", "2026-01-04", *named))
    project.write("openspec/changes/burrows/proposal.md", LONG_SECTION)
    filler = (f"**Filler {number}** — café padding" for number in range(300, 450))
    project.log("long", phase("Plan", "2025-12-01", *filler) + ALTERNATIVE)
    with (
        mock.patch.object(search_index, "_CHANGES_IN_A_SEGMENT", 3),
        with_small_pages(folder),
    ):
        project.run("site", "--out", folder / "www/team/why")
    return project


@pytest.fixture(scope="module")
def site(project):
    return project.root.parent / "www/team/why"


@pytest.fixture(scope="module")
def base(site):
    with serving(site.parents[1]) as host:
        yield f"{host}team/why/"


@pytest.fixture
def tab(either_browser, base):
    either_browser.goto(base)
    return either_browser


@pytest.fixture
def used_tab(either_browser, base):
    """The home page as the last question left it, which spares loading it again."""
    if either_browser.url != base:
        either_browser.goto(base)
    return either_browser


def addresses(tab, results, base):
    links = tab.run(f"[...document.querySelectorAll('{results} > a')].map((link) => link.href)")
    return [link.removeprefix(base) for link in links]


def test_a_question_finds_its_decision_with_its_standing_and_what_holds_now(tab, base):
    tab.press("/")
    tab.type("Why did we choose to poll each carrier every five minutes?")
    tab.until("!document.querySelector('.wd-search [aria-busy]')")
    first = tab.texts(FINDINGS)[0]
    assert first.startswith("Poll each carrier every five minutes Superseded track-parcels#plan/D1")
    assert "Holds now: Keep webhooks" in first
    tab.press("ArrowDown")
    tab.press("Enter")
    tab.until_at(f"{base}sessions/track-parcels/#plan-d1")


@pytest.mark.parametrize(
    "question",
    [
        "Why do we get scans by webhook?",
        "how do we stop duplicate notifications to customers",
        "what happens when a carrier is down",
        "web hook signatures",
        "database storage",
        "Why webhooks?",
        "parcels",
        "webhoks",
        "redisp",
        "carier notif",
        "track-parcels",
        "retry_limit",
        "get_all",
        "filler padding",
        "数据库连接",
    ],
)
def test_the_order_is_that_of_the_command_line(project, used_tab, question):
    tab = used_tab
    hits = json.loads(project.run("search", question, "--json", "--limit", 1000).stdout)
    expected = [hit["ref"] for hit in hits if hit["kind"] == "decision"]
    assert expected
    ranked = f"""whydocsSearch.ask({json.dumps(question)}, async (question) => {{
        const refAt = new Map((await question.index.decisions()).map(({{ place, ref }}) => [place, ref]));
        return (await question.findings()).map(({{ place }}) => refAt.get(place)).filter(Boolean);
    }})"""
    assert tab.run(ranked) == expected
    filtered = tab.run(f"whydocsSearch.matching({json.dumps(question)})")
    assert filtered == [ref for ref in expected if ref in filtered]
    tab.search(question)
    shown = tab.texts(f"{FINDINGS} small")
    hits = [hit for hit in hits if hit["kind"] != "answer"]  # those have a group of their own
    assert [hit["ref"].partition("#")[0] in facts for hit, facts in zip(hits, shown, strict=False)] == [True] * len(
        shown
    )
    assert len(shown) == min(len(hits), 5)


def test_an_answer_from_the_code_comes_first_and_once(tab):
    tab.search("What if a courier sends us the very same scan twice?")
    first = tab.texts(".wd-search li")[0]
    assert "reports a scan twice?" in first and "A model's answer" in first
    assert not any("reports a scan twice?" in text for text in tab.texts(PASSAGES))


def test_the_browser_makes_the_same_terms_as_python(project, tab):
    texts = [file.read_text(encoding="utf-8") for file in project.root.glob("openspec/**/*.md")]
    lines = sorted({line for text in texts for line in text.splitlines()})
    lines += ["C++ or c#, F# and g++11", "Größe STRASSE ΟΔΟΣ ﬁle Ｆｕｌｌ", "PRs IDs naïve İstanbul", "हिन्दी निर्णय"]
    lines += ["キャッシュを使う 캐시를 사용 การตัดสินใจ", "constructor __proto__ toString", "𠮷野家 " + "x" * 99]
    script = f"""whydocsSearch.openIndex().then((index) => {{
        const words = new whydocsSearch.Words(index.head.words);
        return {json.dumps(lines)}.map((line) => [words.queryTerms(line), words.names(line)]);
    }})"""
    assert tab.run(script) == [[query_terms(line), list(dict.fromkeys(names(line)))] for line in lines]


def test_the_browser_stems_a_large_vocabulary_as_python_does(tab):
    """The words are those of Python's own library, with its comments."""
    text = " ".join(file.read_text("utf-8").lower() for file in Path(os.__file__).parent.glob("*.py"))
    text += " ".join(pydoc_data.topics.topics.values()).lower()
    vocabulary = sorted({*re.findall(r"\b[a-z]{1,30}\b", text), "skis", "skies", "proceeding", "evenings"})
    assert len(vocabulary) > 10_000
    script = f"""(() => {{
        const stemmer = new whydocsSearch.EnglishStemmer();
        return {json.dumps(vocabulary)}.map((word) => stemmer.stemWord(word)).join(" ");
    }})()"""
    assert tab.run(script).split() == list(map(stem, vocabulary))


def test_a_guess_at_a_typo_is_told_and_marked(tab):
    tab.search("redispach")
    assert tab.texts(f"{FINDINGS} mark") == ["Redispatch"]
    assert "No decision has the word “redispach”, so it was read as “redispatch”." in tab.texts(STATUS)[0]


@pytest.mark.parametrize(
    ("words", "results", "address"),
    [
        ("缓存", FINDINGS, "sessions/zhongwen/#plan-d1"),
        ("为什么要限制数据库连接？", FINDINGS, "sessions/zhongwen/#plan-d2"),
        ("池", FINDINGS, "sessions/zhongwen/#plan-d2"),
        ("蓝绿发布", PASSAGES, "sessions/zhongwen/#plan--2"),
        ("wombat_service.py", PASSAGES, "sessions/zhongwen/#plan--2"),
        ("percentiles replayed", PASSAGES, "sessions/s-20260618140500-3f2a/#episode--1"),
        (
            "`supersedes: 2026-02-01-track-parcels#implementation/D2`",
            FINDINGS,
            "sessions/track-parcels/#implementation-d2",
        ),
        ("zhongwen#d3", FINDINGS, "sessions/zhongwen/#plan-d3"),
        ("cafe 449", FINDINGS, "#plan-d150"),
        ('"lost jobs"', FINDINGS, "sessions/queue/#plan-d2"),
    ],
)
def test_all_text_is_found(tab, base, words, results, address):
    tab.search(words)
    assert addresses(tab, results, base)[0].endswith(address)
    assert tab.texts(f"{results} mark") or "#" in words


def test_an_adr_is_found_by_its_number_and_its_text_has_its_standing(tab, base):
    tab.search("ADR-2")
    (record,) = tab.texts(FINDINGS)
    assert "Rejected" in record
    title = tab.text(f"{FINDINGS} strong")
    page = addresses(tab, FINDINGS, base)[0].partition("#")[0]
    tab.search(title)
    passages = dict(zip(addresses(tab, PASSAGES, base), tab.texts(f"{PASSAGES} small"), strict=True))
    own = [facts for address, facts in passages.items() if address.startswith(page)]
    assert own and all(facts.startswith("Rejected") for facts in own)


def test_quoted_words_must_stand_together(tab):
    tab.search("jobs lost")
    assert "Redispatch lost jobs" in tab.text(FINDINGS)
    tab.search('"jobs lost"')
    assert tab.text(STATUS) == "Nothing found."


def test_a_long_section_is_quoted_from_its_page(tab):
    tab.search('"unbelievable tunnels"')
    assert tab.texts(f"{PASSAGES} > a > span") == [LONG_EXCERPT]
    tab.search("echidnas")
    assert tab.text(f"{PASSAGES} > a > span").endswith("the long winter.")
    tab.search('"tunnels unbelievable"')
    assert tab.texts(PASSAGES) == []


def test_on_a_disk_a_long_section_is_quoted_only_by_an_offline_build(either_browser, site, tmp_path):
    either_browser.goto(f"{site.as_uri()}/index.html")
    either_browser.search('"unbelievable tunnels"')
    assert "--offline" in either_browser.text(PASSAGES)
    project = Scratch(tmp_path / "project")
    project.write("openspec/changes/burrows/proposal.md", LONG_SECTION)
    project.run("site", "--offline")
    either_browser.goto((project.root / "_site/index.html").as_uri())
    either_browser.search('"unbelievable tunnels"')
    assert either_browser.texts(f"{PASSAGES} > a > span") == [LONG_EXCERPT]


@pytest.mark.parametrize("word", ["MongoDB", "zzzqqq", "constructor"])
def test_a_word_that_occurs_nowhere_finds_nothing(tab, word):
    tab.search(word)
    assert tab.text(STATUS) == f"Nothing found. No record has the word “{word}”."
    assert tab.texts(".wd-search li") == []


def test_a_question_that_nothing_fits_is_not_passed_off_as_answered(tab):
    tab.search("why mongodb sharding for jobs")
    assert tab.text(STATUS).startswith("Nothing fits the whole question. No record has the word “mongodb”")
    assert tab.text(".wd-search section:not([hidden]) h2").lower() == "nearest decisions"


def test_the_filter_matches_whole_words_whatever_signs_are_around_them(tab):
    for typed in ("redis", '"redis"', "`redis`", "redis,", "queue#D1"):
        assert tab.run(f"whydocsSearch.matching({json.dumps(typed)})") == ["queue#plan/D1"]
    assert tab.run("whydocsSearch.matching('inferred')") == []  # one of our own labels


def test_each_word_and_quote_narrows_the_filter(tab):
    def matching(typed):
        return sorted(tab.run(f"whydocsSearch.matching({json.dumps(typed)})"))

    assert matching("jobs") == ["naming#plan/D2", "queue#plan/D1", "queue#plan/D2"]
    assert matching("jobs lost") == matching('"lost jobs"') == matching("jobs redisp") == ["queue#plan/D2"]
    assert matching('"jobs lost"') == matching("jobs lost webhook") == []


def test_a_rejected_alternative_s_result_lands_on_its_text(tab):
    tab.search("platypus")
    tab.press("Enter")
    tab.until("document.querySelector('li:has(:target)')?.innerText.includes('Hire a platypus')")
    assert 0 < tab.run("document.querySelector(':target').getBoundingClientRect().top") < tab.run("innerHeight")


def test_enter_at_once_opens_the_new_question_s_result(tab, base):
    tab.search("redis")
    # In one turn of the browser, so that no answer can arrive in between.
    tab.run("""(() => {
        const input = document.querySelector('.wd-search input');
        input.value = '对象存储';
        input.dispatchEvent(new Event('input'));
        input.form.requestSubmit();
    })()""")
    tab.until_at(f"{base}sessions/zhongwen/#plan-d3")


def test_back_returns_to_the_question_and_the_place_in_its_results(tab, base):
    tab.search("filler")
    assert len(tab.texts(FINDINGS)) == 5
    tab.click(".wd-search [data-group=findings] .wd-more")
    tab.until(f"document.querySelectorAll('{FINDINGS}').length === 20")
    address = addresses(tab, FINDINGS, base)[17]
    tab.click(f"{FINDINGS}:nth-child(18) > a")
    tab.until_at(base + address)
    tab.back()
    tab.until(f"document.activeElement.href === {json.dumps(base + address)}")
    assert tab.run("document.querySelector('.wd-search input').value") == "filler"
    assert len(tab.texts(FINDINGS)) == 20
    assert 0 < tab.run("document.activeElement.getBoundingClientRect().top") < tab.run("innerHeight")
    tab.press("Escape")
    assert not tab.run("document.querySelector('.wd-search').open || history.state.whydocsSearch")


def test_back_returns_to_the_search_from_a_result_on_the_same_page(tab, base):
    tab.goto(f"{base}sessions/queue/")
    tab.search("redis")
    tab.press("Enter")
    tab.until_at(f"{base}sessions/queue/#plan-d1")
    assert not tab.run("document.querySelector('.wd-search').open")
    tab.back()
    tab.until("document.querySelector('.wd-search').open")
    assert "Keep jobs in Redis" in tab.text(FINDINGS)


def test_a_failed_request_is_told_apart_from_nothing_found(tab, site, base):
    index = site / search_files.FOLDER
    tab.search("redis")
    index.rename(site / "away")
    try:
        tab.type(" wombat café")
        tab.until_text(STATUS, "could not be loaded")
        assert tab.texts(".wd-search li") == []
    finally:
        (site / "away").rename(index)
    tab.press("Enter")
    tab.until(f"location.href.startsWith('{base}sessions/')")


def test_a_page_that_stays_open_over_a_new_build_searches_the_new_one(either_browser, tmp_path):
    project = Scratch(tmp_path / "project")
    project.log("queue", phase("Plan", "2026-01-07", "**Keep jobs in Redis** — b"))
    project.run("site")
    with serving(project.root / "_site") as base:
        either_browser.goto(base)
        either_browser.search("redis")
        project.log("queue", phase("Plan", "2026-01-07", "**Use wombats** — a", "**Keep jobs in Redis** — b"))
        project.run("site")
        either_browser.search("wombats")
        assert either_browser.texts(f"{FINDINGS} strong") == ["Use wombats"]


def test_markup_in_a_log_is_shown_as_text(tab):
    tab.search("zebra alert")
    assert "Zebra Vec<Item> <script>alert(2)</script>" in tab.text(FINDINGS)
    assert tab.run("document.querySelectorAll('.wd-search :is(script, img, svg, iframe)').length") == 0


def test_the_dialog_is_accessible(tab):
    if not isinstance(tab, ChromiumTab):
        pytest.skip("axe is driven through Playwright")
    tab.search("why do we poll carriers")
    assert tab.texts(".wd-search .wd-notice")
    assert [found["id"] for found in Axe().run(tab.page).response["violations"]] == []


def test_a_site_that_is_opened_from_disk_can_be_browsed_and_searched(either_browser, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "an artifact").as_uri()
    either_browser.goto(f"{folder}/index.html")
    either_browser.click(".wd-header nav a[href$='sessions/']")
    either_browser.until_at(f"{folder}/sessions/index.html")
    either_browser.click(".wd a[href$='sessions/queue/']")
    either_browser.until_at(f"{folder}/sessions/queue/index.html")
    either_browser.search("wombat")
    either_browser.press("Enter")
    either_browser.until_at(f"{folder}/sessions/zhongwen/index.html#plan--2")


def test_a_result_from_another_project_says_so(either_browser, tmp_path):
    top = Scratch(tmp_path / "top")
    Scratch(top.root / "api").log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — b"))
    successor = "**Store on disk** `supersedes: api:add-cache#plan/D1` — c"
    Scratch(top.root / "web").log("use-disk", phase("Plan", "2026-02-05", successor))
    top.init_git()
    top.run("site")
    with serving(top.root / "_site") as base:
        either_browser.goto(base)
        either_browser.search("add-cache#D1")
        assert "Superseded api:add-cache#plan/D1" in either_browser.text(FINDINGS)
        either_browser.click(".wd-search .wd-notice a")
        either_browser.until_at(f"{base}sessions/web/use-disk/#plan-d1")
