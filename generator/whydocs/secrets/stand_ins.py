"""What people write in the place of a secret: placeholders, references, prose and examples."""

import re

from whydocs.secrets.randomness import is_counted_off
from whydocs.secrets.secret import word_set

_PLACEHOLDER = r"""(?x)
      \$\{[\w.{ ].* | \$\([a-z].* | \{\{.*                   # ${NAME}  $(command)  {{ name }}
    | \$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d|env:\w+)               # $NAME  $1  $env:NAME
    | %\w+% | %(?:\(\w+\))?s                                 # %NAME%  %(name)s
    | \$[A-Z]+_[A-Z_]+\W.* | .*\]\(.*                        # $HOST_NAME.example  [a link](to.md)
    | <[\w ':|/-]+>? | \{[\w.]*\}? | \[[\w -]+\]               # <name>  {name}  [name]
    | .*(?:\[REDACTED:|\*\*\*|•••|<[\w -]+>|\$\{[\w.]+).*    # sk-***  key-<id>
    | (?i: .*(?:x{6}|0{16}|\.xxx).* | (?:[a-z]+[_.-]){0,3}x{3,} | [*•]+ )    # sk-xxx
    | [A-Za-z\d-]{2,16}-(?:encoded|encrypted|hashed|signed|wrapped|derived|generated)    # Base64URL-encoded
    | (?i: redacted | pass | passw(?:or)?d | pwd? | token | key | credentials? | value | string
         | true | false | none | null | nil | undefined | required | optional | unset | empty
         | include | same-origin )
"""
_REGULAR_EXPRESSION = r"""(?x)
      \[\^ | \[[^\]]*(?:a-[fz]|A-[FZ]|0-9)                   # [^x]  [a-z]
    | \\[dswS][+*{] | \{\d+,\d*\} | \.[*+]\??\)?$            # \w+  {8,}  .*
    | \(\?[:i<P] | ^\([a-z]+\|                               # (?:  (one|two)
"""
_CUT = r"\.\.\.|…"

_WORD = r"(?:[a-z]{1,20}+(?:[A-Z][a-z]{2,20}+)*+|(?:[A-Z][a-z]{2,20}+)++|[A-Z]{1,20}+)"
_PLACE = r"""(?x)
      (?:~|\.{1,2})?/(?:[a-z._-]{3,}+|Users)(?:/[\w.-]*+)*+  # /run/secrets/db
    | [a-z]{2,12}://.* | arn:aws.* | [A-Z]:\\.*              # op://vault/item
    | [\w./-]++(?<=\.pem|\.key|\.txt|\.crt|\.p12|json|yaml)  # certs/server.key
    | (?:[a-z_-]{3,}+[:/])++[\da-f]{8}-[\da-f-]{27}[\w.]*+    # uploads/<a UUID>.png
    | [a-z]{2,15}+(?:/[a-z][a-z_-]{1,30}+\d{0,2}+){2,}+      # prod/db/master-v2
    | (?:[a-z]{1,15}+\d?-)++(?:credentials|creds|tls|certs?|config)    # postgres-credentials
    | 0x[\da-fA-F]{40}                                       # an Ethereum address
    | (?:[a-z][a-z\d_]*+\.){2,}+[A-Z][A-Za-z\d]*[a-z]{3}      # django.contrib.auth.hashers.MD5PasswordHasher
    | \#[a-z]++(?:-[a-z]++)++                                # #api-keys
    | [A-Z][A-Z\d]{0,11}+(?:_[A-Z\d]{1,16}+)++               # S3_API_KEY
"""
_DOTTED_NAME = rf"_?{_WORD}\d?(?:\??[._]++{_WORD}\d?)++!?"  # settings.api_key
_CALL = (  # os.getenv(name)
    rf"(?:{_WORD}\d?[._]++)*+(?=[A-Za-z]{{3}}){_WORD}(?:\d{{1,3}}(?:[A-Z][a-z]++)++)*+\d{{0,3}}"
    rf"[(\[](?:{_WORD}(?:[._,=()\]].*)?|\d*[)\]].*|\{{.*)?"
)

_METHOD_CALL = r"\[?[A-Za-z][a-z]{2}\w*+(?:\.\w++)++[(!].*"  # apigwv2.ApiKey.fromId(this
_NESTED_CALLS = r"[a-z_][a-z\d_.]*+\([a-z\d_.,=+*/()-]*[()]"  # str(uuid4())

_WORDING_PART = rf"(?:{_WORD}\d{{0,3}}+(?=[-/])|v\d{{1,4}}|{_WORD}|[A-Z]{{2,6}}\d{{1,3}}|\d{{1,4}})"
_WORDING = rf"[(\[*_]{{0,2}}{_WORDING_PART}(?:[-/_.+]{_WORDING_PART})*+[!?*_]{{0,2}}"
_TECHNICAL_TERM = r"""(?x)
      [\d\W_TZ]*[^\w][\d\W_TZ]*                              # 2026-01-05T10:00:00Z
    | [A-Za-z]{3,}+[(\[<].*[)\]>]                            # VARCHAR(255)
    | \W*(?i:argon2|pbkdf2|[bs]crypt|sha-?\d|base\d\d|aes-?\d|hmac|ed25519|rsa-?\d|utf-?\d|oauth2).*
    | (?i:\d+-?(?:bit|byte|char)\w*.*)                       # 256-bit
    | (?i:(?:min|max|at-?least)\w{0,4}[-_]?\d+[-_]?(?:bit|byte|char|digit)[a-z]*)    # min-12-chars
    | (?:NIST|FIPS|RFC|ISO|OWASP|ASVS|PCI|PKCS|CVE|CWE)(?:-[A-Z]{2,4})?[-\#]?\d[\dA-Z.:-]*    # NIST-800-63B
    | (?i:(?:1password|auth0|keepass2|fido2|x\.?509|k8s)(?:[-/+][a-z]+)*)                    # 1Password-CLI
"""

# An author who writes one of these is showing an example.
_EXAMPLE_WORD = r"(?i)example|sample|dummy|fake|placeholder|change[_-]?(?:me|this|it)|replace|your|(?<![a-z])here$"
_FIXTURE_WORD = r"(?<![a-z])(?:test|mock|local|invalid|wrong|(?:dev|demo|foo)(?![a-z]))"
_SECRET_WORD = r"passw|pass(?![a-z])|pwd|secret|token|apikey|(?<![a-z])key"  # not in "monkey" or "passion"
# What a form says about its field: "Enter password", "At least 8 characters".
_FORM_TEXT = r"(?i)(?=.*\b(?:password|passphrase|characters|required)\b)[a-z]++(?:,? (?:[a-z']++|\d{1,2}))++[.?!:]?"
_SIGN_OF_REAL_USE = r"prod|live|(?:19|20)\d\d"
_LOWER_CASE_WORDS = r"[a-z]++\d{0,6}+(?:[-_. ]++(?:[a-z]++\d{0,6}+|\d{1,6}+))*+"
_DEFAULT_PASSWORDS = word_set("postgres mysql root admin guest minioadmin redis rabbitmq mongo neo4j")


def is_placeholder(value: str) -> bool:
    """Whether it only marks the place, or describes the form as a regular expression does."""
    start = value[:300]
    return bool(re.fullmatch(_PLACEHOLDER, start) or re.search(_REGULAR_EXPRESSION, start))


def before_cut(value: str) -> str:
    """`eyJhbGci` for `eyJhbGci...`. A value that was not cut comes back whole."""
    return re.split(_CUT, value, maxsplit=1)[0]


def is_reference(value: str, *, quoted: bool = False) -> bool:
    """Whether it says where a secret is kept. In quotes, `db.password` is a value and no variable."""
    if re.fullmatch(_PLACE, value):
        return True
    if quoted:
        return False
    return any(re.fullmatch(code, value) for code in (_DOTTED_NAME, _CALL, _METHOD_CALL, _NESTED_CALLS))


def is_wording(value: str) -> bool:
    """Whether it is only words, as in `short-lived`, `LeaseConflictError` or `32-byte`."""
    if value.isalpha() and not value.isascii():
        return True
    return re.fullmatch(_WORDING, value) is not None


def is_technical_term(value: str) -> bool:
    return re.fullmatch(_TECHNICAL_TERM, value) is not None


def is_fixture(value: str) -> bool:
    """Whether typed words say that they are an example: `dev-key-001`, `mypassword`, `YourKeyHere`."""
    if re.search(_EXAMPLE_WORD, value) or value in _DEFAULT_PASSWORDS:
        return True
    if re.fullmatch(_FORM_TEXT, value):
        return True
    if len(value) < 20 and is_counted_off(value):
        return True
    if value.isalpha() and re.search(_SECRET_WORD, value.lower()):  # WrongPassword
        return True
    if not re.fullmatch(_LOWER_CASE_WORDS, value):
        return False  # `Password2024!` is what people really choose
    if re.search(_FIXTURE_WORD, value):
        return True
    return bool(re.search(_SECRET_WORD, value)) and not re.search(_SIGN_OF_REAL_USE, value)
