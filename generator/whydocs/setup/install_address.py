"""The git address that generated files install whydocs from. It is on no package index, so a bare name will not do."""

import ipaddress
import json
import re
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from whydocs.model.errors import UsageError
from whydocs.system.git import try_git

# Nothing that these let through means anything to a shell, to YAML in quotes or to a workflow expression.
_ADDRESS = re.compile(
    r"""(?P<scheme>https?|ssh|git|file)://      # https://
        (?:(?P<user>[^/]*)@)?                   # git@
        (?P<host>[\w.:-]*)                      # example.com:8443
        (?P<path>/[\w./~%+:-]+?)/?              # /tools/whydocs.git
        (?:@(?P<revision>\w[\w./+-]*))?         # @v1
    """,
    re.ASCII | re.X,
)
_SCP_FORM = re.compile(r"([\w.-]+@[\w.-]+):/?(?=.)")  # the start of git@example.com:tools/whydocs.git
_LOCAL_DOMAINS = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")


class Source(NamedTuple):
    url: str
    revision: str | None
    with_formats: bool = False  # the extra

    @property
    def requirement(self) -> str:
        address = f"git+{self.url}@{self.revision}" if self.revision else f"git+{self.url}"
        return f"whydocs[formats] @ {address}" if self.with_formats else address


def given_source(text: str) -> Source:
    match = _match(text.removeprefix("git+"))
    if match is None:
        raise UsageError("--source must be a git address: https://HOST/PATH or git@HOST:PATH, then @TAG or @COMMIT")
    if match["user"] not in (None, _login(match)):
        raise UsageError("--source holds a user name or token, which would be committed; give the address without it")
    return _source(match, match["revision"])


def installed_source() -> Source:
    url, commit = _installed_from()
    if url is None or (match := _match(url)) is None:
        raise UsageError(
            "whydocs is on no package index, and this copy was not installed from a git address; "
            "say where to install it from with --source https://HOST/PATH@TAG"
        )
    return _source(match, commit)


def require_reachable(source: Source) -> None:
    """A hosted runner has none of the user's files, SSH keys or network."""
    address = urlsplit(source.url)
    if address.scheme == "ssh":
        cause = "it has no SSH key"
    elif _is_local(address.hostname or ""):
        cause = "that address works only on your machine or network"
    else:
        return
    raise UsageError(
        f"a hosted runner cannot install whydocs from {source.url}, since {cause}; "
        "pass --source https://HOST/PATH@TAG. With runners of your own, then edit WHYDOCS_SOURCE in the workflow"
    )


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_DOMAINS)


def _installed_from() -> tuple[str | None, str | None]:
    """The address and commit that the installer recorded (PEP 610). For a clone, its origin and HEAD."""
    try:
        record = json.loads(metadata.distribution("whydocs").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None, None
    if record.get("vcs_info", {}).get("vcs") == "git":
        return record["url"], record["vcs_info"]["commit_id"]
    if "dir_info" in record:
        clone = Path(url2pathname(urlsplit(record["url"]).path))
        if (clone / ".git").exists():
            return try_git(clone, "config", "remote.origin.url"), try_git(clone, "rev-parse", "HEAD")
    return None, None


def _match(address: str) -> re.Match[str] | None:
    if scp := _SCP_FORM.match(address):
        address = f"ssh://{scp[1]}/{address[scp.end() :]}"
    elif Path(address).is_absolute():
        address = Path(address).as_uri().replace("%40", "@")
    return _ADDRESS.fullmatch(address)


def _login(match: re.Match[str]) -> str | None:
    """SSH needs its user name. Anywhere else, what stands before the host is a credential."""
    if match["scheme"] == "ssh" and re.fullmatch(r"[\w.-]+", match["user"] or ""):
        return match["user"]
    return None


def _source(match: re.Match[str], revision: str | None) -> Source:
    login = f"{_login(match)}@" if _login(match) else ""
    return Source(f"{match['scheme']}://{login}{match['host']}{match['path']}", revision)
