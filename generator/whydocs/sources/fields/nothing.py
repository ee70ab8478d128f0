"""Knows the ways of saying that a section has nothing in it."""

import re

from whydocs.languages import any_of, pattern_of, words
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.text.patterns import lazy_pattern

# A whole item that says so. A log's decisions are numbered without such items, so this pattern is fixed.
_EMPTY_ITEM = lazy_pattern(
    r"""[(_*]* (?:
        (?:none|n/a) (?:\ (?:new|yet|so\ far|identified|observed|remaining|at\ \w+\ time|(?:for\ |in\ )?this\ phase))?
      | no\ (?:(?:significant|new|major|architectural|further|additional|open)\ )* (?:decisions?|questions)
        (?: (?:\ were|\ was)?\ (?:required|made|needed|taken|recorded)\b(?!\ by\ ).*+ | \ (?:in\ |for\ )?this\ phase )?
      | \.\.\. | … | <decision\ title> | <routine\ decision\ title>
    ) [.)_*]* (?:\ (?:[—–]|--?)\ .*)?""",
    re.I | re.X,
)
# A whole title that says so in other words: "None needed", "No new decisions this session".
_WHEN = r"(?:(?:for|in|during)\ )?this\ \w+ | today | yet | so\ far | for\ now | here"
_ONLY_NOTHING = lazy_pattern(
    rf"""[(（_*]* (?:
        {any_of(words("labels.nothing") - {"nil"})}
      | no\ (?:(?:significant|new|major|architectural|design|further|additional)\ )* decisions?
    )
    (?:\ (?:new|significant|notable|of\ note|to\ (?:record|report|decide)))?
    (?:(?:\ were|\ was)?\ (?:needed|required|necessary|made|taken|recorded|decided))?
    (?:\ (?:{_WHEN}))? (?:\ \([^()]*\))? [.。)）_*]*""",
    re.I | re.X,
)
# An opening that says so, whatever follows: "None at this time. The skill is one file."
_EMPTY_OPENING = lazy_pattern(
    rf"""[(（_*\s]* (?:
        {pattern_of("labels.nothing")}
        (?: \s*(?:$|[.,;:。，（(—–)*_]) | \ (?:-\ |at\ this|so\ far|yet|for\ (?:now|this)) )
      | (?:there\ (?:are|is|were)\ )? (?:currently\ )? no\ (?:[\w-]+,?\ ){{0,4}} decisions\b
      | (?:\w+\ ){{1,3}} (?:recorded|made|took|needed|required)\ no\ (?:[\w-]+\ ){{0,3}} decisions?\s*(?:$|[.,;])
      | nothing\ (?:new\ )? (?:was\ decided|to\ decide)\b
      | {pattern_of("wording.see")} \ ?[^\n]{{0,40}} (?:\.md|proposal|above|below)
      | [^\n]{{0,60}} \.md \W{{0,2}} {pattern_of("wording.see-at-the-end")}
      | (?: tbd | todo | \.\.\. | … | <[^<>]*> | \[[^\[\]]*\] ) \W*$
    )""",
    re.I | re.X,
)
_ENDS_CLAUSE = lazy_pattern(r"$|[;:]| [—–-]")
# Among questions or gaps, these say so too. A decision may well open with them: "No open sockets at rest".
_NOTHING_OPEN = lazy_pattern(
    rf"""[(（_*\s]* (?:
        {pattern_of("labels.nothing")} \ (?!of\b|but\b)
      | (?:there\ (?:are|is|were)\ )? (?:currently\ )? no\ (?:[\w-]+,?\ ){{0,4}}
        (?:questions?|gaps|blockers|unknowns|open\ \w+)\b
      | all\ (?:[\w-]+\ ){{0,4}} (?:resolved|answered|settled)\b
    )""",
    re.I | re.X,
)
_NONE_LEFT = Phrases("questions.none-left")
# "...", "[what and why]", "TBD"
_PLACEHOLDER = lazy_pattern(r"[.…]*|\[[^\]]*\]|<!--.*-->|(?i:none|n/a|tbd|todo)\.?")


def is_placeholder(title: str) -> bool:
    """Numbering skips these in a design, so this pattern is fixed too."""
    return _PLACEHOLDER.fullmatch(title) is not None


def is_empty_item(text: str) -> bool:
    return _EMPTY_ITEM.fullmatch(text) is not None


def says_only_nothing(title: str) -> bool:
    """Narrower than `says_nothing`, for an item that the format counts."""
    return _ONLY_NOTHING.fullmatch(title) is not None


def says_nothing(text: str) -> bool:
    """Wider than `is_empty_item`: other languages, words after the "None", a blank, or a pointer elsewhere."""
    if not text or is_empty_item(text) or _EMPTY_OPENING.match(text):
        return True
    opening = _ONLY_NOTHING.match(text)
    return opening is not None and (opening[0].endswith(".") or _ENDS_CLAUSE.match(text, opening.end()) is not None)


def says_nothing_is_open(text: str) -> bool:
    """Wider still, for questions and gaps."""
    return says_nothing(text) or bool(_NOTHING_OPEN.match(text) or _NONE_LEFT.opening(without_signs(text)))
