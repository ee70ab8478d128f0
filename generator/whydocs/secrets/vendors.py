"""Finds keys by their vendor's form, and private keys."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from whydocs.secrets import stand_ins
from whydocs.secrets.made_up import is_dummy
from whydocs.secrets.randomness import generated_length, share_of_words
from whydocs.secrets.secret import Secret
from whydocs.secrets.vendor_formats import HEX, OTHERS, PREFIXED
from whydocs.secrets.verdicts import Verdict

_START_OF_KEY = re.compile(r"(?<![A-Za-z0-9])[A-Za-z1].")
_CUT_SIGNS = ("...", "…")
_FILLER = r"(?i)x{8}|0{12}"  # ghp_xxxxxxxx
_SAMPLE_CLAIM = rb"John Doe|1234567890|supabase-demo|example"
_USUAL_CLAIM = rb'"(?:sub|iss|aud|exp|iat|jti|u?id|user\w*|role|scope)"'
_SHORTEST_SIGNATURE = 20
_LONGEST_JUDGED_AGAIN = 200

_BREAK = r"(?:[\s>]|\\{1,2}[nr])*+"  # a line end, also in a quotation or a JSON string
_KEY_TYPE = r"[A-Z0-9 ]{0,30}PRIVATE[ ]KEY(?:[ ]BLOCK)?"
_PRIVATE_KEY = rf"""(?x)
    -----BEGIN[ ]{_KEY_TYPE}-----
    (?: {_BREAK} (?:Proc-Type|DEK-Info|Version|Comment):[ ][^\r\n\\]{{1,100}}+ ){{0,4}}+
    {_BREAK} (?P<body> (?=MI|[\w+/]{{16}}) [\w+/=]++ (?: {_BREAK} [\w+/=]{{16,}}+ )*+ )
    (?: (?: {_BREAK} [\w+/=]{{1,15}}+ ){{0,2}} {_BREAK} -----END[ ]{_KEY_TYPE}----- )?
"""
_SHORTEST_PRIVATE_KEY = 60


def _by_first_two_characters() -> dict[str, list[tuple[str, str, str, int | None]]]:
    """A look-up costs less than one pattern for all vendors, which is slow to compile."""
    formats = defaultdict(list)
    for kind, prefixes, characters, shortest in PREFIXED:
        # A hexadecimal key has one length. One that long is not cut, and its digits are no proof of a dummy.
        whole_length = shortest if characters == HEX else None
        for prefix in prefixes.split():
            formats[prefix[:2]].append((kind, prefix, f"{characters}{{{shortest},}}+", whole_length))
    return dict(formats)


_FORMATS = _by_first_two_characters()


def vendor_keys(text: str, start: int, end: int) -> Iterator[Secret]:
    """The keys in one unusual word."""
    yield from _prefixed_keys(text, start, end)
    yield from _other_keys(text, start, end)


def _other_keys(text: str, start: int, end: int) -> Iterator[Secret]:
    start = max(0, start - 20)  # a Telegram token's number stands before the word
    surroundings = text[start:end]
    for kind, sign, pattern in OTHERS:
        if sign not in surroundings:
            continue
        for match in re.compile(pattern, re.ASCII).finditer(text, start, end):
            if kind == "jwt":
                verdict = _judge_jwt(match[0])
            else:
                verdict = _judge_key(match[0], text, match.end())
            if verdict is not Verdict.HARMLESS:
                yield Secret(kind, *match.span(), verdict is Verdict.SURE)


def _prefixed_keys(text: str, word_start: int, word_end: int) -> Iterator[Secret]:
    position = word_start
    while opening := _START_OF_KEY.search(text, position, word_end):
        start = opening.start()
        position = start + 1
        for kind, prefix, body_pattern, whole_length in _FORMATS.get(opening[0], ()):
            body = _body_after(prefix, body_pattern, text, start)
            if body is None:
                continue
            end = start + len(prefix) + len(body)
            is_by_chance = prefix.isalnum() and _is_inside_base64(text, start, end)
            verdict = Verdict.HARMLESS if is_by_chance else _judge_key(body, text, end)
            if verdict is Verdict.DOUBTFUL and len(body) == whole_length:
                verdict = Verdict.SURE
            if verdict is not Verdict.HARMLESS:
                is_sure = verdict is Verdict.SURE and not _ends_a_name(text, start, prefix)
                yield Secret(kind, start, end, is_sure)
                position = end
                break
            # Judging one long run again for each prefix in it would take quadratic time.
            position = max(position, end - _LONGEST_JUDGED_AGAIN)


def _body_after(prefix: str, body_pattern: str, text: str, start: int) -> str | None:
    if not text.startswith(prefix, start):
        return None
    match = re.compile(body_pattern).match(text, start + len(prefix))
    return match[0].rstrip(".") if match else None


def _ends_a_name(text: str, start: int, prefix: str) -> bool:
    """A short prefix may be the last word of a name, as in `cache-key-` before a hash."""
    return len(prefix) <= 4 and re.fullmatch(r"[a-z][-_]", text[max(0, start - 2) : start]) is not None


def _is_inside_base64(text: str, start: int, end: int) -> bool:
    """A prefix of bare letters, such as `EAAA`, turns up in any encoded file."""
    before, after = text[start - 1 : start], text[end : end + 1]
    return before == "+" or after == "+" or after.islower() or "AAAAAA" in text[start:end]


def _judge_key(body: str, text: str, end: int) -> Verdict:
    if re.search(_FILLER, body) and generated_length(re.sub(_FILLER, "-", body)) < 16:
        return Verdict.HARMLESS
    is_in_capitals = body.isalnum() and body.isupper()  # 16 random capitals can pass for a word
    if generated_length(body) < 8 and not is_in_capitals:
        return _judge_typed_key(body)
    if text.startswith(_CUT_SIGNS, end) or is_dummy(body):
        return Verdict.DOUBTFUL
    return Verdict.SURE


def _judge_typed_key(body: str) -> Verdict:
    """`sk-ant-your-key-goes-here` is an example, and `re_compile_all_the_patterns` a name."""
    is_words = body.islower() or body.isupper() or share_of_words(body) >= 0.6
    if stand_ins.is_fixture(body) or (is_words and not body.isalnum()):
        return Verdict.HARMLESS
    return Verdict.DOUBTFUL


def _judge_jwt(token: str) -> Verdict:
    _, claims, signature = token.split(".")
    if len(signature) < _SHORTEST_SIGNATURE:
        return Verdict.HARMLESS  # no server accepts it
    whole_groups = claims[: len(claims) // 4 * 4]
    decoded = base64.urlsafe_b64decode(whole_groups)
    is_sample = re.search(_SAMPLE_CLAIM, decoded) or not re.search(_USUAL_CLAIM, decoded)
    is_for_web_pages = b'"role":"anon"' in decoded
    if is_sample or is_for_web_pages or is_dummy(signature):
        return Verdict.DOUBTFUL
    return Verdict.SURE


def private_keys(text: str, block_starts: Iterable[int]) -> Iterator[Secret]:
    """Whole blocks, also cut-off ones. An opening line with no key after it is only a mention."""
    for start in block_starts:
        match = re.compile(_PRIVATE_KEY).match(text, start)
        if match is None:
            continue
        is_long_enough = len(match["body"]) >= _SHORTEST_PRIVATE_KEY
        is_cut = text[match.end() : match.end() + 8].lstrip().startswith(_CUT_SIGNS)
        if is_long_enough or not is_cut:
            yield Secret("private-key", *match.span(), is_long_enough and not is_cut)
