"""Every command and page gives each decision of a generated project the standing that its story calls for."""

import json
import random
import re
from xml.etree import ElementTree

import pytest

from scratch import phase
from verifying import answer, verdict
from whydocs.model.standing import STANDING_WORDS

ATOM = "{http://www.w3.org/2005/Atom}"
WORDS = STANDING_WORDS | {"unclear": "“Blorped”"}  # its author's word
ANY_WORDS = re.compile("|".join(WORDS.values()))
CHANGES = 18


class Story:
    """Writes a random history, and works out beside it what must be said of each decision."""

    def __init__(self, project, seed):
        self.project, self.random = project, random.Random(seed)
        self.expected, self.words, self.facts = {}, {}, {}
        self.marks = []
        for number in range(CHANGES):
            self.add_change(number)
        for arguments in self.marks:
            project.run("mark", *arguments)
        untouched = next(ref for ref, facts in self.facts.items() if not facts)
        answer(project, verdict(untouched, "gone"))
        self.facts[untouched].add("drifted")
        for ref, facts in self.facts.items():
            order = ("rejected", "superseded", "retired", "unclear", "drifted", "amended", "proposed")
            self.expected[ref] = next((standing for standing in order if standing in facts), "in-force")

    def add_change(self, number):
        name, word = f"change-{number}", "".join(self.random.choices("bcdfgklmnprtvz", k=9))
        ref = f"{name}#plan/D1"
        facts, tags = set(), "`architectural: caching`"
        if number % 5 == 1:
            facts.add("proposed")
            self.project.write(f"openspec/changes/{name}/tasks.md", "- [ ] Start\n")
        if fate := {2: "rejected", 5: "retired"}.get(number % 7):
            facts.add(fate)
            self.marks.append((ref, f"--{fate}"))
        if number % 2 == 0 and number:
            old = self.random.choice(list(self.facts))
            tag, standing = ("supersedes", "superseded") if number % 4 else ("amends", "amended")
            if self.random.random() < 0.5:
                tags += f" `{tag}: {old}`"
            else:
                self.marks.append((old, f"--{standing}-by", ref))
            if not facts & {"proposed", "rejected"}:
                self.facts[old].add(standing)
        title = f"Cache {word} entries"
        rationale = f"{word} is read often"
        if number == CHANGES - 1:
            facts.add("unclear")
            rationale += "\n   - **Status**: Blorped"
        log = phase("Plan", f"2026-01-{number + 1:02}", f"**{title}** {tags} — {rationale}")
        self.project.log(name, f"{log}\n### Relevant Files\n- `src/cache.py` — the cache\n")
        self.facts[ref], self.words[ref] = facts, word
        if number % 3 == 0:
            design = f"## Decisions\n\n### D1: {title}\n{word} is read often.\n"
            self.project.write(f"openspec/changes/{name}/design.md", design)
            twin = f"{name}#design/D1"
            self.facts[twin], self.words[twin] = facts, word  # twins share what is recorded

    def json(self, *arguments):
        return json.loads(self.project.run(*arguments, "--json").stdout)


@pytest.fixture(params=[1, 3])
def story(repository, request):
    repository.write("src/cache.py", "SIZE = 1\n")
    repository.commit("Start")
    story = Story(repository, request.param)
    assert set(story.expected.values()) == set(STANDING_WORDS)
    return story


def standings_in(data):
    """Each decision anywhere in some JSON, with its standing."""
    if isinstance(data, dict):
        if data.get("standing") and "/D" in data.get("ref", ""):
            yield data["ref"], data["standing"]
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            yield from standings_in(part)


def first_words(text):
    return ANY_WORDS.search(text)[0]


def test_all_json_agrees(story):
    expected = set(story.expected.items())
    assert set(standings_in(story.project.export())) == expected
    answers = [
        story.json("search", "cache", "--limit", "100"),
        story.json("why", "src/cache.py"),
        story.json("brief", "cache entries"),
        story.json("diff", "HEAD"),
        story.json("related", f"change-{CHANGES - 1}#plan/D1", "--limit", "100"),
    ]
    for each in answers:
        assert set() < set(standings_in(each)) <= expected
    for ref, standing in expected:
        shown = story.json("show", ref)
        assert shown["standing"] == standing and set(standings_in(shown)) <= expected
    assert {found["standing"] for found in answers[2]["holds"]} <= {"in-force", "amended"}
    for standing in STANDING_WORDS:
        hits = story.json("search", "cache", "--limit", "100", "--standing", standing)
        wanted = {ref for ref, each in expected if each == standing and "#plan" in ref}
        assert {hit["ref"] for hit in hits} == wanted


def test_all_text_agrees(story):
    project = story.project
    project.run("decisions", "--strict")
    project.run("site", "--strict")
    page = project.read("docs/decisions/caching.md")
    why = project.run("why", "src/cache.py", "--limit", "100").stdout
    for ref, standing in story.expected.items():
        words = WORDS[standing]
        change, anchor = ref.replace("/D", "-d").split("#")
        assert first_words(project.run("show", ref).stdout) == words
        card = project.read(f"_site/sessions/{change}/index.html").partition(f'id="{anchor}"')[2]
        assert re.search(r'class="wd-standing[^>]*>([^<]*)', card)[1] == words
        if "#plan" in ref:
            assert first_words(page.partition(f'<a id="{change}--{anchor}">')[2]) == words
            assert first_words(project.run("search", story.words[ref]).stdout) == words
            assert first_words(re.search(rf"(?m)^\W*{re.escape(ref)}(?s:.*)", why)[0]) == words

    entries = ElementTree.parse(project.root / "_site/feed.xml").findall(f"{ATOM}entry")
    assert len(entries) == CHANGES
    for entry in entries:
        change = re.search(r"change-\d+", entry.find(f"{ATOM}link").get("href"))[0]
        assert first_words(entry.find(f"{ATOM}summary").text) == WORDS[story.expected[f"{change}#plan/D1"]]
    assert set(standings_in(json.loads(project.read("_site/decisions.json")))) == set(story.expected.items())


def test_the_pages_are_the_same_at_every_depth_of_reading(story):
    story.project.run("decisions")
    story.project.run("decisions", "--verbose", "--check")
