"""Which names announce a secret: `DB_PASSWORD` and `apiKeyProd` do, `cache_key` and `token_url` do not."""

import re
from functools import lru_cache
from typing import NamedTuple

from whydocs.secrets.secret import word_set


class Label(NamedTuple):
    kind: str
    # A password or secret may be any text. A key or token is always generated.
    is_password: bool = False
    # A vague label, such as `key`, as often names something harmless.
    is_vague: bool = False


_NAME_WORD = r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])|\d++"  # "DB_apiKey2" gives DB, api, Key and 2
_LABEL_WORDS = word_set("password passwd passphrase pwd secret token credential key")
# What is written as one word, such as PGPASSWORD or apikey, is split before its ending.
_LABEL_WORD = re.compile(rf"(.*?)({'|'.join(sorted(_LABEL_WORDS))})s?")
_WHOLE_WORD_LABELS = word_set("pass auth authorization bearer")

# The word before `key` or `token`.
_SECRET_KEYS = word_set(
    """api app application secret private access signing encryption account master license licence
    auth deploy client service subscription admin shared hmac jwt server write consumer role"""
)
_HARMLESS_KEYS = word_set(
    """cache sort primary foreign partition idempotency public pub publishable site routing object
    row lock dedup dedupe unique group query storage translation message index hash lookup map hot
    page next cursor continuation pagination sync resume cancel cancellation design color max host
    project issue item file s3 blob search fencing change request correlation spreadsheet sheet
    doc document gpg kms bucket"""
)
# The word before `pass`, which is as often a pass over data, or of a test.
_PASS_OWNERS = word_set("db database sql mysql pg postgres redis smtp mail ftp ssh admin root user auth")
# After the label, these say that the value is something about the secret.
_ABOUT_A_SECRET = word_set(
    """id name file path dir url uri endpoint arn ref hash hashed sha digest checksum
    fingerprint thumbprint prefix suffix type kind format length len size count limit ttl expiry
    expires expiration timeout at env var header field param pattern regex policy address mint
    contract version provider method mode source store error label usage algorithm alg issuer
    audience domain host user username email enabled required rotation manager helper hasher
    validator encoder generator handler backend class"""
)


@lru_cache(maxsize=4096)
def read_label(name: str, word_before: str = "") -> Label | None:
    """`word_before` is for a label in a sentence, as in "the API key"."""
    words = _split(name)
    position = _last_label_word(words)
    if position is None or any(map(_is_about_a_secret, words[position + 1 :])):
        return None
    qualifier = words[position - 1] if position else word_before.lower()
    is_variable = name.isupper() and position > 0
    label = _label(words[position], qualifier, is_variable)
    if label is None:
        return None
    if "secret" in words and label.kind == "generic-secret" and {"aws", "access"} & set(words):
        label = label._replace(kind="aws-secret-key")
    if "public" in words or "anon" in words:
        label = label._replace(is_vague=True)
    return label


def _is_about_a_secret(word: str) -> bool:
    return word in _ABOUT_A_SECRET or word.removesuffix("s") in _ABOUT_A_SECRET


def _split(name: str) -> list[str]:
    words: list[str] = []
    for word in re.findall(_NAME_WORD, name):
        match = _LABEL_WORD.fullmatch(word.lower())
        if match:
            words += filter(None, match.groups())
        else:
            words.append(word.lower())
    return words


def _last_label_word(words: list[str]) -> int | None:
    for position in reversed(range(len(words))):
        is_last = position == len(words) - 1
        if words[position] in _LABEL_WORDS:
            return position
        if is_last and words[position] in _WHOLE_WORD_LABELS:
            return position
    return None


def _label(word: str, qualifier: str, is_variable: bool) -> Label | None:
    if word in ("password", "passwd", "passphrase", "pwd"):
        return Label("password", is_password=True)
    if word == "pass":
        is_password = qualifier in _PASS_OWNERS
        return Label("password", is_password, is_vague=not (is_password or is_variable))
    if word in ("secret", "credential"):
        return Label("generic-secret", is_password=True)
    if word == "auth":
        return Label("generic-secret", is_vague=not is_variable)
    if word in ("authorization", "bearer"):
        return Label("bearer-token")
    if qualifier in _HARMLESS_KEYS:
        return None
    if word == "token":
        return Label("generic-secret" if qualifier == "auth" else "bearer-token")
    if qualifier == "api":
        return Label("api-key")
    if qualifier in ("secret", "private", "access", "signing", "encryption", "account"):
        return Label("generic-secret", is_password=qualifier == "secret")
    return Label("env-var-value", is_vague=not (is_variable or qualifier in _SECRET_KEYS))
