"""Tells housekeeping, such as how one pull request was merged, from decisions about the product.

No single sign settles it, since a product can be about tasks or merges too. The signs add up:
what the title speaks of, what the rationale speaks of, and the phase that it was written in.
"""

import re

from whydocs.model.catalog import Phase
from whydocs.model.records import Decision

_ENOUGH = 3
_RATIONALE_CHARACTERS = 300  # a long rationale mentions everything sooner or later
_MOST_FROM_RATIONALE = 2


def _any_of(*phrases: str) -> re.Pattern[str]:
    """Matches whole words in lower-case text."""
    return re.compile(rf"\b(?:{'|'.join(phrases)})(?!\w)")


# A title with one of these is about the work itself in nearly any project.
_PLAINLY_THE_WORK = _any_of(
    r"(?:squash|rebase)[- ]merged?",
    r"cherry-pick(?:ed)?",
    r"rebased? (?:on|onto|against) \w+",
    r"(?:sub)?tasks? t?\d+\.\d\w*",  # "Split task 3.4"
    r"(?:sequential|parallel|coordinated) tier",
    r"pre-?existing(?: \S+){0,2} (?:failures?|errors?|warnings?)",
    r"(?:plan|proposal) approved",
    r"typos?|docstrings?",
)

# Subjects that housekeeping dwells on.
_SUBJECTS = {
    "version control": _any_of(
        "merged?|merges|merging|squash(?:ed)?|rebased?|cherry-pick(?:ed)?|conflicts?",
        "commits?|committed|staged|staging|branch|prs?|pull requests?|worktrees?",
    ),
    "checks": _any_of(
        "ci|lint|smoke|e2e|flaky|pre-?existing|non-blocking|tests? (?:pass|fail)\\w*",
        "re-?(?:run|ran|validated?)|verified|assertions?|test(?:s|ability)?",
    ),
    "tasks": _any_of("(?:sub)?tasks?|checkbox(?:es)?|checklists?|work[- ]packages?"),
    "plans": _any_of(
        "proposals?|specs?|scenarios?|requirements?|acceptance criteria|assumptions",
        r"design\.md|(?:this|single|one|separate)(?: \w+)? change",
    ),
    "documents": _any_of(
        "readme|changelog|runbook|docs?|documentation|sections?|wording|comments",
        r"(?:claude|agents)\.md|session[- ]log|(?:validation|review)[- ]report",
    ),
    "working": _any_of(
        "this (?:session|run|turn)|sub-?agents?",
        "sequential(?:ly)?|parallel\\w*|inline|execution|implementation",
    ),
    "leftovers": _any_of(
        "defer(?:red|ring)?|follow-?ups?|skipped|scope|rescoped?|descoped?|unfixed",
        r"skip(?= .*\b(?:phases?|checks?|steps?|tests?|review|findings?)\b)",
        r"n/a|issues? #\d+|no \w+(?: \w+){0,3} (?:needed|required)",
    ),
    "sign-off": _any_of("approved|approval|signed|sign-off|authori[sz]ed|review(?:er|ers)?|findings?"),
}

# "Fixed the references" reports an edit, where a decision would say how things are.
_REPORTS_A_TOUCH_UP = _any_of(
    "fix(?:ed)?|correct(?:ed)?|clarify|clarified|updated?|expand(?:ed)?|improved?|strengthen(?:ed)?",
    "tighten(?:ed)?|removed?|reword(?:ed)?|rewrote|regenerated?|split|align(?:ed)?|replaced|changed",
)
_REPORTS_AN_ACTION = _any_of("add(?:ed)?|moved?|renamed?|mark(?:ed)?|treat(?:ed)?|left|did not|used|kept|ran")
# "Tasks are kept in Postgres"
_SAYS_HOW_THINGS_ARE = _any_of("is|are|lives?|uses|reuses|owns|stays?|becomes?")
_PAST_TENSE = re.compile(r"(?:only )?\w{3,}ed\b")  # "Reused the branch"
_ONE_OCCASION = _any_of(
    r"this (?:session|run|turn|pr|branch|proposal)|already|was|were|(?:is|are) (?:done|complete)",
    r"(?:user|operator)[- ](?:selected|confirmed|approved|chose)|(?:tasks?|phase) t?\d[\d.]*|issues? #\d+",
    r"(?:only|just) (?:\w+ed)|added|removed|skipped|deferred|needed",
)

# Words of the work that products use too, as in "Merge duplicate records" or "Defer emails to a queue".
_EVERYDAY_WORDS = _any_of(
    "merges?|merging|conflicts?|commits?|branch|staging|defer(?:ring)?|skip|scope",
    "sections?|comments|inline|parallel|sequential(?:ly)?|execution|approval|signed|authori[sz]ed",
)
_THIS_WORK = _any_of("gates?|phases?|checks|rollout|main|history|archiv\\w+")
# "Block merges when tests fail", "Squash-merge all PRs": a rule for every later occasion.
_STATES_A_RULE = _any_of(
    "when(?:ever)?|unless|if|always|never|must|from now on|going forward|in future|as a rule|by default",
    "(?:all|every|each) (?:prs?|pull requests?|merges?|releases?)|(?:release|feature) branches",
    r"enforce\w*|fails?[- ](?:closed|open)|d\d+",  # the last cites a design's decision
)
_NAMES_A_POLICY = _any_of("(?:(?:our|new|team|project) ){1,2}(?:policy|convention|rule)")

_CLOSING_PHASE = re.compile(r"clean-?up|merg|archiv|validat|verif|wrap-?up|close-?out")
_REVISING_PHASE = re.compile(r"iterat|review|refine|revis|\bfix")


def is_routine(decision: Decision, phase: Phase) -> bool:
    """Whether it reads as housekeeping. Tags and marks, which overrule this, are not looked at."""
    if phase.source in ("adr", "design"):
        return False  # people put there what they mean to last
    title = decision.title.lower()
    title_subjects = _subjects(title)
    score = _title_score(title, title_subjects) + _phase_score(phase, title)
    if score + _MOST_FROM_RATIONALE < _ENOUGH:
        return False
    opening = decision.rationale[:_RATIONALE_CHARACTERS].lower()
    if score + _rationale_score(opening, title_subjects) < _ENOUGH:
        return False
    return _is_about_one_occasion(title, opening, phase)


def _is_about_one_occasion(title: str, opening: str, phase: Phase) -> bool:
    """Housekeeping tells what was done once. A decision on the same subject says how things are."""
    if _is_standing_rule(title, opening):
        return False
    if _CLOSING_PHASE.search(phase.slug):
        return not _outlasts_the_closing(title, opening)
    if _SAYS_HOW_THINGS_ARE.search(title):
        return _ONE_OCCASION.search(title) is not None
    if _REVISING_PHASE.search(phase.slug):
        return True
    # While planning and building, most decisions are about the product, so the words have to show it.
    if _REPORTS_A_TOUCH_UP.match(title) or _PAST_TENSE.match(title) or _PAST_TENSE.match(opening):
        return True
    text = f"{title} {opening}"
    return bool(_PLAINLY_THE_WORK.search(text) or _ONE_OCCASION.search(text))


def _is_standing_rule(title: str, opening: str) -> bool:
    """How a team always merges or tests is a lasting decision, though it is about the work."""
    if _ONE_OCCASION.search(title) or _PAST_TENSE.match(title):
        return False
    return bool(_STATES_A_RULE.search(title) or _NAMES_A_POLICY.match(opening))


def _outlasts_the_closing(title: str, opening: str) -> bool:
    """Decisions about the product are made late too. One everyday word does not make them housekeeping."""
    if _PLAINLY_THE_WORK.search(title) or _ONE_OCCASION.search(title) or _PAST_TENSE.match(title):
        return False
    text = f"{title} {opening}"
    if _PLAINLY_THE_WORK.search(text) or _THIS_WORK.search(text):
        return False
    return not _subjects(_EVERYDAY_WORDS.sub("", text))


def _title_score(title: str, subjects: set[str]) -> int:
    score = 0
    if _PLAINLY_THE_WORK.search(title) or len(subjects) > 1:
        score = 3
    elif subjects:
        score = 2
    if _REPORTS_A_TOUCH_UP.match(title) or _REPORTS_AN_ACTION.match(title):
        score += 1
    return score


def _phase_score(phase: Phase, title: str) -> int:
    if _CLOSING_PHASE.search(phase.slug):
        return 2
    if _REVISING_PHASE.search(phase.slug) and _REPORTS_A_TOUCH_UP.match(title):
        return 1
    return 0


def _rationale_score(opening: str, title_subjects: set[str]) -> int:
    """The title's own subjects do not count again."""
    score = len(_subjects(opening) - title_subjects)
    if _REPORTS_A_TOUCH_UP.match(opening) or _PAST_TENSE.match(opening) or _PLAINLY_THE_WORK.search(opening):
        score += 1
    return min(score, _MOST_FROM_RATIONALE)


def _subjects(text: str) -> set[str]:
    return {name for name, words in _SUBJECTS.items() if words.search(text)}
