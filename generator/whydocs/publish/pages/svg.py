"""An author's SVG image, fit to be published."""

import re
from base64 import b64encode
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from whydocs.model.diagnostics import Diagnostic
from whydocs.sources.redaction import without_secrets
from whydocs.system.files import read_bytes

_LARGEST = 2_000_000  # bytes

# A picture or a font inside the image, such as "data:image/png;base64,iVBO…". It looks like a key.
_EMBEDDED_BINARY = re.compile(
    r"(data:(?:image/(?!svg)|font/|application/)[\w.+-]+;base64,(?:[\w+/=\s]|&#\w+;)*+)", re.A
)


class EmbeddedSvg(NamedTuple):
    address: str
    findings: list[Diagnostic]  # of the secrets that were taken out, without a path


def embedded_svg(file: Path, accepted_secrets: Collection[str]) -> EmbeddedSvg | None:
    """As a file of its own, an SVG could run its scripts in the site's name. In <img> it runs none."""
    if file.stat().st_size > _LARGEST:
        return None
    content = read_bytes(file)
    if b"\0" in content:  # UTF-16, in which no secret would be found
        return None
    parts = _EMBEDDED_BINARY.split(content.decode(errors="surrogateescape"))
    findings = []
    lines_above = 0
    for position, part in enumerate(parts):
        is_text = position % 2 == 0
        if is_text:
            parts[position], secrets = without_secrets(part, frozenset(accepted_secrets))
            findings += [found._replace(line=lines_above + found.line) for found in secrets]
        lines_above += part.count("\n")
    redacted = "".join(parts).encode(errors="surrogateescape")
    return EmbeddedSvg(f"data:image/svg+xml;base64,{b64encode(redacted).decode()}", findings)
