import random
import re
import string
from base64 import b64encode
from urllib.parse import quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whydocs.secrets import vendors
from whydocs.secrets.finder import find_secrets
from whydocs.secrets.sanitize import sanitize
from whydocs.secrets.secret import Secret
from whydocs.secrets.vendor_formats import PREFIXED

ALNUM = string.ascii_letters + string.digits


def noise(length, alphabet=ALNUM):
    return "".join(random.Random(length).choices(alphabet, k=length))


def pem(edge):
    return f"-----{edge} RSA " + "PRIVATE KEY-----"


HEX = noise(32, "0123456789abcdef")
COMMIT = noise(40, "0123456789abcdef")
UUID = f"{HEX[:8]}-{HEX[8:12]}-{HEX[12:16]}-{HEX[16:20]}-{HEX[20:]}"
KEY_BODY = [noise(64), noise(65)[:64], "Qw=="]
SECRETS = [
    ("aws-access-key", "id {} was used", "AKIA" + noise(16, string.ascii_uppercase)),
    ("aws-secret-key", "aws_secret_access_key = {}", noise(40)),
    ("github-token", "it's {}, isn't it", "ghp_" + noise(36)),
    ("github-token", "https://git.io/a/{}", "ghs_" + "a" * 36),
    ("github-token", "GITHUB_TOKEN={}", f"github_pat_{noise(22)}_{noise(59)}"),
    ("anthropic-key", "clé «{}»", "sk-ant-api03-" + noise(40)),
    ("openai-key", "密钥{}。", "sk-" + noise(24)),
    ("openai-key", "`{}`", f"sk-proj-{noise(20)}_{noise(30)}"),
    ("slack-token", "_{}", f"xoxb-{noise(12, string.digits)}-{noise(24)}"),
    ("slack-token", "https://hooks.slack.com/services/{}", f"T0{'A' * 7}/B0{'C' * 7}/{noise(24)}"),
    ("stripe-key", "({})", "sk_live_" + noise(24)),
    ("google-key", "{}.", "AIza" + "sufafu7Q1s-qfw-J4ADMRupXoetv_KWjD59"),
    ("jwt", "Authorization: Bearer {}", f"eyJ{noise(17)}.eyJ{noise(30)}.{noise(43)}"),
    ("private-key", "Before\n{}\nAfter", "\n".join([pem("BEGIN"), *KEY_BODY, pem("END")])),
    ("private-key", "{}\r\nAfter", "\r\n  ".join([pem("BEGIN"), "Proc-Type: 4,ENCRYPTED", *KEY_BODY, pem("END")])),
    ("private-key", '{{"private_key": "{}\\n"}}', "\\n".join([pem("BEGIN"), *KEY_BODY, pem("END")])),
    ("private-key", "{}\n\n## Phase: Next\n" + pem("END"), "\n".join([pem("BEGIN"), noise(64)])),
    ("connection-string", "postgresql://app:{}@db:5432/main", "hunter2"),
    ("connection-string", "redis://:{}@cache/0", "p@ssw0rd"),
    ("connection-string", "amqps://app:{}@queue", "ab/c+d9"),
    ("connection-string", "mysql://admin:{}@db.shop.io", "admin"),
    ("password", "https://me:{}@example.com/a and me@example.com", "hunter2"),
    ("password", "Login: admin / {}", noise(16)),
    ("password", "**Credentials:** `ada` / `{}`.", noise(14)),
    ("api-key", '{{"apiKey": "{}"}}', noise(32, "0123456789abcdef")),
    ("api-key", "https://example.com/?api_key={}&page=2", noise(20)),
    ("api-key", "api_key={}", noise(22, string.ascii_lowercase)),
    ("bearer-token", "Authorization: Bearer {}", "abcd" * 8),
    ("bearer-token", "curl -H 'authorization: Basic {}' -v", "dXNlcjpodW50ZXIy"),
    ("bearer-token", "sent Bearer {}.", noise(32, "0123456789abcdef")),
    ("password", "**Password**: {}, then retry", "hunter2hunter2"),
    ("password", "password={}", "correcthorse"),
    ("password", "db:\n  password: {}\n", "correcthorsebattery"),
    ("password", "password = '{}'", "correct horse battery"),
    ("password", "PASSWORD={}", "Müller-größe9"),
    ("password", "DB_PASS={}", noise(16)),
    ("password", "smtp_pass: {}", noise(16)),
    ("password", "curl -s -u admin:{} https://example.com", noise(16)),
    ("password", "curl -X POST \\\r\n  --user 'admin:{}'", "correcthorse"),
    ("password", "Ran `login --db-password {}`.", noise(16)),
    ("password", "mysqldump -u root -p{} shop", noise(16)),
    ("password", "<db:Password>{}</db:Password>", noise(16)),
    ("password", "| **Password** | `{}` |", noise(16)),
    ("password", "password:\r\n  {}\r\nuser: app", noise(16)),
    ("password", "password: >-\n  {}", "hunter2hunter2"),
    ("bearer-token", "https://{}@github.com/a/b", noise(40, "0123456789abcdef")),
    ("github-token", "https://{}@github.com/a/b", "ghp_" + noise(36)),
    ("generic-secret", "SECRET_KEY_BASE={}", noise(64, "0123456789abcdef")),
    ("generic-secret", "client_secret: {}", noise(12)),
    ("env-var-value", "export DEPLOY_KEY={} && make", "k7Qx2mPv9z"),
    ("env-var-value", "deploy_key={}", noise(16)),
    ("api-key", 'os.environ["API_KEY"] = "{}"', HEX),
    ("api-key", "The API key for staging is `{}`.", HEX),
    ("api-key", "The API key that we use is {}", HEX),
    ("api-key", 'api_key: str | None = SecretStr("{}")', HEX),
    ("api-key", "API_KEY_PROD={}", HEX),
    ("api-key", "- name: API_KEY\n  value: {}\n", HEX),
    ("password", "- name: DB_PASSWORD\r\n  value: '{}'", "correcthorse"),
    ("api-key", 'os.getenv("API_KEY", "{}")', HEX),
    ("api-key", "“api_key”\xa0:\xa0“{}”", HEX),
    ("password", "Sign in with the password `{}`", "hunter2!"),
    ("env-var-value", "DD_APP_KEY: {}", HEX),
    ("password", "CREATE USER shop WITH PASSWORD '{}';", "correcthorse"),
    ("password", "create user shop identified by '{}';", HEX),
    ("password", "redis-cli -h cache -a {} ping", noise(16)),
    ("bearer-token", "${{SHOP_TOKEN:-{}}}", HEX),
    ("generic-secret", "ENV SHOP_SECRET {}", HEX),
    ("bearer-token", "deploy --token \\\n  {} --yes", HEX),
    ("password", "https://admin:{}@example.com/", "secret"),
    ("password", "Server=db;Password={};Pooling=true", noise(16)),
    ("password", "**Use password={}**—it works", noise(16)),
    ("password", "|password={}|next|", noise(16)),
    ("shopify-token", "({})", "shpat_" + HEX),
    ("langfuse-key", "{}.", f"sk-lf-{HEX[:8]}-{HEX[8:12]}-{HEX[12:16]}-{HEX[16:20]}-{HEX[20:]}"),
    ("telegram-token", "/bot{}/getMe", f"{noise(10, string.digits)}:AA{noise(33)}"),
    ("azure-secret", "'{}'", f"abc8Q~{noise(34)}"),
    ("high-entropy", "'one\n## Phase: X\n{} two'", noise(44)),
    ("high-entropy", "https://example.com/files/{}/download", noise(44)),
]

PROSE = [
    'PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]',
    'PASSWORD_ENCODERS = "bcrypt12,legacy!"',
    'PASSWORD_CHECK = "shop.auth.Pbkdf2Check"',
    "token = str(uuid4())",
    "password = b64encode(urandom(32))",
    "Edit settings.local.json, .env.local or CLAUDE.local.md when namespace_key == 'main'.",
    "Use threading.local() or self.private; containers reach host.docker.internal.",
    "Send `Authorization: Bearer <token>` or Authorization: Bearer $API_TOKEN, with bearer authentication.",
    "API_KEY=${API_KEY} SIGNING_KEY: ${SIGNING_KEY:-dev-only-1} GH_TOKEN=$(gh auth token) DB_PASSWORD=...",
    "GH_TOKEN: ${{ secrets.GITHUB_TOKEN }} and API_KEY=your-api-key and GH_TOKEN=ghp_" + "x" * 36,
    "postgres://postgres:postgres@localhost:5432/app and mysql://user:password@host/db and redis://cache:6379/0",
    "https://example.com:8443/@scope/name and http://localhost:${PORT}/@vite and ssh://git@example.com:22/a",
    "Password: required. The secret: everything is cached. Stale token: `IndexLeaseConflictError`.",
    "password = os.environ['DB_PASSWORD']; api_key = settings.provider_api_key; password=db_password",
    "secret: /run/secrets/database and sort_key=name and cache_key=user_profile_v2 and MAX_TOKEN=4096",
    "credentials: 'include' and password: Optional[str] and secret = get_secret()",
    f"A key file starts with {pem('BEGIN')} and ends with {pem('END')}.",
    "Commit 4e1243bd22c66e76c2ba9eddc1f91394e57f9f83, run 550e8400-e29b-41d4-a716-446655440000.",
    "See src/components/QuickBrownFoxJumpsOverLazyDog2/index-v3.tsx and task-management-with-risk-assessment.",
    f"Branch claude/fix-the-flaky-job-01{noise(22)}, image data:image/png;base64,{noise(80)}",
    f"Notes are in https://docs.google.com/document/d/{noise(44)}/edit and PWD='/Users/ada'",
    "Bearer ...................... page 3, and Bearer x1...................... page 4",
    "FIRST_PASS=validation, LAST_PASS=2026-01-05T10:00:00Z, second_pass: 12.5ms/file and DB_PASS=$DB_PASS",
    "The --password argument, --password <password>, --password $DB_PASSWORD, --password-file secrets2.txt",
    "curl -u user:password, curl -u admin:admin, curl -u me:$TOKEN; docker run -u 1000:2000 --name mysql -p3306:3306",
    "mysql -u root -p shop_2026, find /var/lib/mysql -printf, <password>${env.DB_PASSWORD}</password>",
    "| password | VARCHAR(255) |\n| password | Argon2id |\n| password | SecretStr |\n| Password | [docs](a1.md) |",
    "password:\n  secretKeyRef:\n    name: db1\nAsk for the password:\n```python3\npassword:\n----------\n",
    "ssh://continuous-integration-runner@example.com/a and GET /home/feed/items or `DELETE /Users/42/groups`",
    "Skip it when repo.private or job.company is set, and keep terraform.tfvars.local out of git.",
    "The route /Users/123/groups is paged, /Users/me/keys is not, and CI runs in /home/runner/work.",
    "## Phase: Password OAuth2-flow (2026-01-05)\n## Phase: Token v2_rollout3 and secret Step2b!",
    'Output tokens: $191,625 and curl -d "$(date -u +%Y-%m-%dT%H:%M:%SZ)" example.com',
    "Hashing for the password: argon2id. Pre-authorization: requires-manager-approval-first.",
    'DB_PASSWORD: "local-pass", password=secret123, SHOP_API_KEY=dev-key-001, API_SECRET = "sk-abc123def456"',
    "JWT_SECRET=your-secret-change-in-production and sk-ant-your-own-key-goes-here and password: 'WrongPassword'",
    f"Bearer eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9... and api_key={noise(12)}… and {pem('BEGIN')}\nMIIEvQ...",
    "postgresql://shop:shop_dev@localhost:5432/shop and postgresql://myuser:mypassword@db.shop.io/shop",
    r"API_KEY=sk-[a-zA-Z0-9]{48} and token: /^\w{32,64}$/ and password = '(one|two)'",
    f"Spreadsheet `1{noise(43)}`, playlist PL{noise(32)}, folder_id={noise(33)} and KEY=pk_live_{noise(24)}",
    f"cache_key: {HEX}, Idempotency-Key: {HEX}, token_hash={HEX} and the token's md5 {HEX}",
    "Use AmazonLinux2023ImageSsmParameter, apiKey = apigwv2.ApiKey.fromApiKeyId(this) and password `4e1243bd22`",
    f"-----BEGIN CERTIFICATE-----\n{noise(64)}\n{noise(63)}\n-----END CERTIFICATE-----",
    "https://example.com/home/start/ and src/home/page/ and /home/<name>/ stay.",
    "Import `@/home/components/Hero`, open #/home/news/today, and tag with @company.internal.",
    "Secrets: 1Password\nPasswords: NIST-800-63B\nSecret: 1Password-CLI\nPassword: FIPS-140-3",
    'Kubernetes secret: "postgres-credentials"\nsecret: prod/db/master-v2\nThe secret: prod/db-v2',
    '"password": "Enter password", "password": "At least 8 characters.", "password": "Forgot password?"',
    "`api.internal` is a module, as are `oauth2.internal` and the package db.internal.",
    f"The token refresh broke in {COMMIT}.\nThe commit for the token bug is {COMMIT}.",
    f"The token comes from createShortLivedAccessTokenV2 in run {UUID}.\nThe secret scan saw msg_{noise(24)}.",
    "Cookie: theme=dark; sessionid=<id>; csrftoken=xxxxxxxxxxxxxxxxxxxx and ?sig=${SIGNATURE}",
    'auth=("user", "password") and auth=(user, password) and requireAuth("admin", "read-only")',
    "The API key is Base64URL-encoded. The token is HS256-signed.",
    "password: min-12-chars\npassword: max_64_characters",
    "Login: username / password\nLogin: SAML / OAuth2-PKCE\nCredentials: env / 1Password",
]

DOUBTFUL = [
    'password: "Summer2024!"',
    "password=MyS3cur3P@ss!",
    "password=monkey123",
    'enter a new password "NewSecure123!"',
    "password='new-york-greatest'",
    "SECRET=acme-prod-secret-2024",
    "Authorization: Basic dXNlcjpwYXNzd29yZA==",
    "https://admin:secret@db.shop.io",
    "AKIA" + "IOSFODNN7EXAMPLE",
    "ghp_" + string.ascii_lowercase + string.digits,
    f"sk-ant-api03-{noise(40)}...",
    f"key: {HEX}",
    f"cache-key-{HEX}",
    f"NEXT_PUBLIC_API_KEY={HEX}",
    f"fixed the token ({noise(40, '0123456789abcdef')})",
    f"password: '$2b$10${noise(53)}'",
    f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0.{noise(43)}",
    noise(40),
]


@pytest.mark.parametrize(("kind", "holder", "secret"), SECRETS, ids=[case[0] for case in SECRETS])
def test_only_the_secret_is_replaced(kind, holder, secret):
    clean = holder.format(f"[REDACTED:{kind}]")
    assert sanitize(holder.format(secret)) == (clean, {kind: 1})
    assert find_secrets(clean) == []


@pytest.mark.parametrize("text", PROSE, ids=range(len(PROSE)))
def test_prose_is_left_alone(text):
    assert sanitize(text) == (text, {})


@pytest.mark.parametrize("text", DOUBTFUL, ids=range(len(DOUBTFUL)))
def test_what_nobody_would_revoke_on_sight_is_doubtful(text):
    assert [secret.sure for secret in find_secrets(text)] == [False]


@pytest.mark.parametrize(
    "form", ["api_key={}", "the token is {}", "--token {}", "ghp_{}0000", "https://a:{}@localhost"]
)
def test_a_generated_value_under_a_label_is_sure(form):
    assert [secret.sure for secret in find_secrets(form.format(HEX))] == [True]


@pytest.mark.parametrize(("kind", "prefixes", "characters", "shortest"), PREFIXED, ids=[row[1] for row in PREFIXED])
def test_every_vendors_form_is_sure_without_a_label(kind, prefixes, characters, shortest):
    alphabet = "".join(re.findall(characters, ALNUM))
    for prefix in prefixes.split():
        key = prefix + noise(max(shortest, 20), alphabet)
        assert find_secrets(f"Used {key}.") == [Secret(kind, 5, 5 + len(key), sure=True)]


def test_home_folders_and_internal_hosts_are_normalised():
    text = r"/home/zoë/a, `/Users/j.doe/b`, C:\Users\jd\c on db-1.eu.internal. Or nas.local:445."
    clean = r"~/a, `~/b`, ~\c on [HOST]. Or [HOST]:445."
    assert sanitize(text) == (clean, {"home-path": 3, "internal-host": 2})
    assert find_secrets(text) == []


PIECES = [piece for _, holder, secret in SECRETS for piece in (secret, *holder.split("{}"))]
PIECES += [*" \n'\"`=:/-.@", "/home/a", "a.local", "token"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_findings_never_overlap_and_a_second_run_changes_nothing(text):
    edges = [edge for secret in find_secrets(text) for edge in (secret.start, secret.end)]
    assert edges == sorted(edges)
    once = sanitize(text).text
    assert sanitize(once) == (once, {})


@pytest.mark.parametrize("quote", "'\"")
@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n"])
def test_an_open_quote_does_not_take_the_next_line(quote, newline):
    assert sanitize(f"password={quote}{noise(12)}{newline}Next{quote}").text.endswith(f"]{newline}Next{quote}")


@pytest.mark.parametrize("secret", [noise(20), HEX, COMMIT, noise(64, "0123456789abcdef"), UUID])
@pytest.mark.parametrize(
    "form",
    [
        "the API key that we use is {}",
        "I rotated the token, new value: {}",
        "`gh secret set DEPLOY_TOKEN --body {}`",
        'requests.get(u, auth=("admin", "{}"))',
        "HTTPBasicAuth(user, '{}')",
        "Cookie: theme=dark; sessionid={}; lang=en",
        "Set-Cookie: sid={}; HttpOnly",
        'curl --cookie "sid={}" localhost',
    ],
)
def test_a_generated_value_near_a_label_is_hidden(form, secret):
    text = form.format(secret)
    assert [text[found.start : found.end] for found in find_secrets(text)] == [secret]


@pytest.mark.parametrize("field", ["sig", "Signature", "X-Amz-Signature"])
def test_the_signature_of_an_address_is_hidden_whole(field):
    address = f"https://files.example.com/c/b?sp=rw&{field}={{}}&se=2027-01-01"
    for seed in range(200):
        signature = quote_plus(b64encode(random.Random(seed).randbytes(32)))
        assert sanitize(address.format(signature)).text == address.format("[REDACTED:bearer-token]")


def test_a_long_run_of_prefixes_is_not_judged_again_for_each(monkeypatch):
    judged, judge = [], vendors._judge_key
    monkeypatch.setattr(vendors, "_judge_key", lambda body, *rest: judged.append(body) or judge(body, *rest))
    run = "a" * 18 + "-" + "sk-ant-" * 1000
    assert sanitize(f"{run} sk-ant-{noise(40)}").text == f"{run} [REDACTED:anthropic-key]"
    assert sum(map(len, judged)) < 5 * len(run)


def test_an_uploaded_file_and_a_login_still_name_a_machine():
    text = "curl -d @/home/ada/a.json, see @/Users/ada/b, as ada@company.internal or on api.internal"
    assert sanitize(text).text == "curl -d @~/a.json, see @~/b, as ada@[HOST] or on [HOST]"


@pytest.mark.parametrize("body", [COMMIT, f"{COMMIT}…", "0123456789abcdef" * 2 + "01234567"])
def test_a_hexadecimal_key_of_its_whole_length_is_sure(body):
    assert find_secrets(f"Used sbp_{body}") == [Secret("supabase-key", 5, 49, sure=True)]


@pytest.mark.parametrize("head", ["", "Xk9!"])
def test_a_key_inside_a_password_does_not_cut_the_password_short(head):
    password = f"{head}ghp_{noise(36)}!{noise(9)}"
    assert sanitize(f'password = "{password}"').text == 'password = "[REDACTED:github-token]"'
