"""What a decision's words choose, and whether two that look alike choose different things."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from whydocs.languages import pattern_of
from whydocs.model.catalog import Phase
from whydocs.model.records import Decision
from whydocs.text.patterns import lazy_pattern
from whydocs.text.quantities import differ_in_quantity
from whydocs.text.sentences import ASIDE, clauses
from whydocs.text.words import stems, subject_stems, tells_subject

_CITATION = lazy_pattern(r"\bD-?(\d{1,6}[a-z]?)\b")  # "as D3 says"
# "Keep it on disk, not in memory"
_CONTRAST = lazy_pattern(rf"(?i)[,;(—] ?(?:not|never|don['’]t) | {pattern_of('reversals.contrasts')} ")
# "Do not retry failed jobs"
_DENIAL = lazy_pattern(rf"(?i)(?:\b{pattern_of('reversals.denials')}|n['’]t) ")
# "Redis" or "gRPC", past a title's first word
_NAME = lazy_pattern(r"(?<=\s)[a-z]?[A-Z]\w+")
_CALL = lazy_pattern(r"\b\w+\(\)")  # "Agent()" is a piece of code, and no product
_LOWER_CASE_WORD = lazy_pattern(r"\s[a-z]{4}")
# From here on, a design lists what it did not choose.
_ALTERNATIVES = lazy_pattern(rf"(?im)(?:^|(?<=\. ))\W*{pattern_of('reversals.rivals')}\b")
# "Redis was ruled out", "Redis would need a server"
_DISMISSAL = lazy_pattern(rf"(?i)\b{pattern_of('reversals.dismissals')}\b")
# Words that both texts use, beyond those of the titles.
_FEWEST_SHARED_REASONS = 3
_MANY_SHARED_REASONS = 12
_FALLEN = ("rejected", "superseded", "retired")


@dataclass
class Statement:
    """A decision as one of the two files words it."""

    ref: str
    phase: Phase
    decision: Decision

    @cached_property
    def title_words(self) -> set[str]:
        return _longer_words(self.decision.title)

    @cached_property
    def text(self) -> str:
        return f"{self.decision.title} {self.decision.rationale}"

    @cached_property
    def words(self) -> set[str]:
        return _longer_words(self.text)

    @cached_property
    def cited_numbers(self) -> set[str]:
        return set(_CITATION.findall(self.text))

    @cached_property
    def chosen(self) -> list[str]:
        """The words and numbers of the title, less what it turns down."""
        title = _CONTRAST.split(self.decision.title, maxsplit=1)[0]
        return stems(_CITATION.sub("", title))

    @cached_property
    def turned_down(self) -> set[str]:
        _, *rest = _CONTRAST.split(self.decision.title, maxsplit=1)
        return set(subject_stems("".join(rest))).difference(self.chosen)

    @cached_property
    def choice(self) -> list[str]:
        """What the title chooses, without its author's status."""
        title = _CONTRAST.split(self.decision.title, maxsplit=1)[0]
        status = subject_stems(self.decision.stated_status)
        return [term for term in subject_stems(title) if term not in status]

    @cached_property
    def names(self) -> set[str]:
        """The products and the like that the title chooses. Title Case shows none."""
        title = ASIDE.sub("", _CALL.sub("", self.decision.title))
        if not _LOWER_CASE_WORD.search(title):
            return set()
        return set(self.choice).intersection(subject_stems(" ".join(_NAME.findall(title))))

    @cached_property
    def upheld(self) -> set[str]:
        """The words of the title and of the rationale, less those of what it turns down."""
        words = set(self.choice)
        reasons = _ALTERNATIVES.split(self.decision.rationale, maxsplit=1)[0]
        for clause in clauses(reasons):
            if not _DISMISSAL.search(clause):
                before_contrast = _CONTRAST.split(clause, maxsplit=1)[0]
                words.update(subject_stems(_DENIAL.split(before_contrast, maxsplit=1)[0]))
        return words

    def cites(self, designed: "Statement") -> bool:
        label = designed.decision.label or str(designed.decision.number)
        return label in self.cited_numbers


def are_at_odds(logged: Statement, designed: Statement) -> bool:
    return _disagree(logged, designed) or _chooses_otherwise(logged, designed)


def _disagree(one: Statement, other: Statement) -> bool:
    """Whether two titles that look alike say different things."""
    if _outlives(one, other) or _outlives(other, one):
        return True
    if _denies(one, other) or _denies(other, one):
        return True
    if _turns_down(one, other) or _turns_down(other, one):
        return True
    if _swaps_one_word(one, other):
        return True
    # In a rewording, "one" and "two" mostly count different things.
    return differ_in_quantity(one.decision.title, other.decision.title, words_count=False)


def _chooses_otherwise(logged: Statement, designed: Statement) -> bool:
    """As "Store uploads on local disk" does after "Store uploads in S3".

    A log that only rewords the design takes its new words from the design's own reasons.
    """
    added = set(logged.choice).difference(designed.choice)
    dropped = set(designed.choice).difference(logged.choice)
    unfounded = added - designed.upheld if added else set()
    is_mostly_unfounded = bool(unfounded) and 2 * len(unfounded) >= len(added)
    adds_a_name = not added.isdisjoint(logged.names)
    drops_a_name = not dropped.isdisjoint(designed.names)
    swaps_a_name = adds_a_name and drops_a_name
    swaps_a_phrase = _swaps_a_phrase(logged.choice, designed.choice)
    shared_reasons = _shared_reasons(logged, designed)

    if swaps_a_phrase and (swaps_a_name or unfounded == added):
        return True
    # The signs below are weaker. A log that repeats the design's reasons at length outweighs them.
    if len(shared_reasons) >= _MANY_SHARED_REASONS and not (dropped and is_mostly_unfounded):
        return False
    if swaps_a_name or (swaps_a_phrase and (adds_a_name or drops_a_name)):
        return True
    if not is_mostly_unfounded:
        return False
    if drops_a_name or not unfounded.isdisjoint(logged.names):
        return True
    # Without reasons on both sides, a title that only adds words is the same choice in more detail.
    can_be_compared = bool(dropped or (logged.decision.rationale and designed.decision.rationale))
    # A design with a short reason has few words to share.
    design_reasons = designed.words.difference(logged.choice, designed.choice)
    repeats_all = bool(design_reasons) and shared_reasons == design_reasons
    return can_be_compared and len(shared_reasons) < _FEWEST_SHARED_REASONS and not repeats_all


def _longer_words(text: str) -> set[str]:
    """Two letters, as in "S3" or "py", can be a whole choice, but say little about how alike two texts are."""
    return {word for word in set(stems(text)) if (len(word) > 2 or not word.isascii()) and tells_subject(word)}


def _shared_reasons(one: Statement, other: Statement) -> set[str]:
    return (one.words & other.words).difference(one.choice, other.choice)


def _swaps_a_phrase(ours: list[str], theirs: list[str]) -> bool:
    """Whether two titles are one sentence with other words in one place."""
    changes = [change for change, *_ in SequenceMatcher(None, ours, theirs).get_opcodes() if change != "equal"]
    return changes == ["replace"]


def _outlives(one: Statement, fallen: Statement) -> bool:
    """Whether only the other's author has given it up, and this one may be what took its place."""
    if fallen.decision.stated_standing not in _FALLEN or one.decision.stated_standing in _FALLEN:
        return False
    if fallen.decision.stated_standing == "rejected" and one.decision.stated_standing == "in-force":
        return True
    return not set(one.choice).issubset(fallen.choice)


def _denies(one: Statement, other: Statement) -> bool:
    """As "Do not retry failed jobs" does to "Retry failed jobs"."""
    title = one.decision.title
    denial = _DENIAL.search(title)
    if denial is None or _DENIAL.search(other.decision.title):
        return False
    if title[: denial.start()].endswith(", "):  # "this, not that" still states "this"
        return False
    denied = subject_stems(title[denial.end() :])
    return bool(denied) and denied[0] in other.title_words


def _turns_down(one: Statement, other: Statement) -> bool:
    """As "Store in Postgres, not SQLite" does to "Store in SQLite"."""
    if not one.turned_down or _DENIAL.search(_CONTRAST.split(other.decision.title)[0]):
        return False
    return one.turned_down.issubset(other.chosen)


def _swaps_one_word(one: Statement, other: Statement) -> bool:
    """As "Cache on disk" does to "Cache in memory"."""
    if len(one.chosen) != len(other.chosen) or len(_shared_reasons(one, other)) >= _MANY_SHARED_REASONS:
        return False
    differences = sum(ours != theirs for ours, theirs in zip(one.chosen, other.chosen, strict=True))
    return differences == 1
