"""Plain text as HTML, with links where GitHub would make them."""

import re
from collections.abc import Callable

# Unicode keeps these for a program's own use. They hide from the parser what it would misread.
PLAIN_LINE = "\ufdd0"  # put before a line, it makes a paragraph of it
PLAIN_UNDERSCORE = "\ufdd1"  # stands for one that is no emphasis

# What follows the host in "https://example.com/__init__.py", up to where Markdown around it may go on.
_PATH_OF_AN_ADDRESS = re.compile(r"(?:https?://|www\.)[\w.:-]++(/[^\s<>\[\]()`|\\*]*+)", re.A)

# "https://example.com/a?b", "www.example.com". Full-width punctuation ends one, as white space does.
_WEB_ADDRESS = r"(?<![\w/.@-])(?:https?://|www\.)[\w-]++(?:\.[\w-]++)++[^\s<>，。；：、！？（）]*+"
# "team@example.com", but not the remote "git@example.com:team/repo".
_MAIL_ADDRESS = r"(?<![\w/:.+-])[\w.+-]++@[\w-]++(?:\.[a-z][\w-]*+)++(?![:/]\w)"
# "#123" or "PR#123", but not "notes#123" or the colour "#1a2b3c".
_ISSUE_NUMBER = r"(?:(?<![\w&/#-])|(?<=\bPR))#[1-9]\d{0,5}(?![\w-])"
_LINKABLE = re.compile(f"(?P<web>{_WEB_ADDRESS})|(?P<mail>{_MAIL_ADDRESS})|(?P<issue>{_ISSUE_NUMBER})", re.A)

# Authors count all sorts of things, as in "Defect #5". So a small number is an issue only where the words say so.
_SMALLEST_SURE_ISSUE = 100
_BEFORE_AN_ISSUE = re.compile(
    r"""\b(?:issues?|[PM]Rs?|pull\ requests?|GH|see|fixe[sd]|close[sd]|resolve[sd]):?\ ?
        (?:\#\d+,?\ (?:and\ |or\ )?)*$  # the earlier ones of a list""",
    re.I | re.X,
)
# One that is never closed runs to the end, and is no comment.
_COMMENT = re.compile(r"<!(?=--).*?(?:(?P<end>-->)|\Z)", re.S)
_SENTENCE_MARKS = "?!.,:;*_~'\"’”"


def escape_text(text: str) -> str:
    """For the content of an element. Quotes are harmless there, and shorter as they are."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_attribute(text: str) -> str:
    """For a value between double quotes."""
    return escape_text(text).replace('"', "&quot;")


def without_comments(html: str) -> str:
    return _COMMENT.sub(lambda comment: "" if comment["end"] else comment[0], html)


def link_opening(address: str, title: str = "") -> str:
    tooltip = f' title="{escape_attribute(title)}"' if title else ""
    return f'<a href="{escape_attribute(address)}"{tooltip}>'


def with_plain_addresses(markdown: str) -> str:
    """The parser knows no bare addresses, and would take the underscores in one for emphasis."""
    if "://" not in markdown and "www." not in markdown:
        return markdown
    return _PATH_OF_AN_ADDRESS.sub(_hide_underscores, markdown)


def _hide_underscores(address: re.Match[str]) -> str:
    """Those at its end may close an emphasis around it."""
    host = address[0].removesuffix(address[1])
    path = address[1].rstrip(_SENTENCE_MARKS)
    return host + path.replace("_", PLAIN_UNDERSCORE) + address[1].removeprefix(path)


def linked_text(text: str, issue_address: Callable[[str], str | None]) -> str:
    """Bare addresses and issue numbers become links."""
    if not ("#" in text or "@" in text or "://" in text or "www." in text):
        return escape_text(text)
    parts = []
    position = 0
    for found in _LINKABLE.finditer(text):
        words, address = _link_of(found, issue_address)
        if address:
            parts.append(escape_text(text[position : found.start()]))
            parts.append(f"{link_opening(address)}{escape_text(words)}</a>")
            position = found.start() + len(words)
    parts.append(escape_text(text[position:]))
    return "".join(parts)


def _link_of(found: re.Match[str], issue_address: Callable[[str], str | None]) -> tuple[str, str | None]:
    """The words to link, and where they lead."""
    words = found[0]
    if found["mail"]:
        return words, f"mailto:{words}"
    if found["issue"]:
        number = words.removeprefix("#")
        before = found.string[max(0, found.start() - 80) : found.start()]
        is_issue = int(number) >= _SMALLEST_SURE_ISSUE or _BEFORE_AN_ISSUE.search(before)
        return words, issue_address(number) if is_issue else None
    words = _without_closing_marks(words)
    if words.startswith("www."):
        return words, f"http://{words}"
    return words, words


def _without_closing_marks(address: str) -> str:
    """The full stop and the bracket in "(see https://example.com/a)." belong to the sentence."""
    unopened = {closer: address.count(closer) - address.count(opener) for opener, closer in ("()", "[]")}
    end = len(address)
    while True:
        last = address[end - 1]
        if unopened.get(last, 0) > 0:
            unopened[last] -= 1
        elif last not in _SENTENCE_MARKS:
            return address[:end]
        end -= 1
