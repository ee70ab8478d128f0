"""Has MkDocs build one empty page in Material, as the frame for all pages of `whydocs site`."""

import io
import logging
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

from whydocs.system.files import read_text
from whydocs.system.templates import shipped

# Only Material's script needs these, and our pages do not load it. They stand outside a theme's blocks.
_FOR_MATERIALS_SCRIPT = re.compile(
    r"""<input\ class="md-toggle"[^>]*>
      | <label\ class="md-overlay"[^>]*></label>
      | <div\ data-md-component="\w+"></div>
      | <div\ class="md-dialog".*?</div></div>
      | \ data-md-component="\w+"
    """,
    re.X,
)


def build_frame(root: str) -> str:
    """The page, in which every link starts with `root`."""
    with TemporaryDirectory(prefix="whydocs-") as scratch:
        docs = Path(scratch, "docs")
        site = Path(scratch, "site")
        docs.mkdir()
        settings = yaml.safe_load(read_text(shipped("site") / "mkdocs.yml"))
        settings["theme"]["custom_dir"] = str(shipped("site") / "overrides")
        settings |= {
            "site_name": "Frame",
            "site_url": f"https://frame.invalid{root}",
            "docs_dir": str(docs),
            "site_dir": str(site),
            "plugins": [],
        }
        _build_quietly(yaml.safe_dump(settings))
        html = read_text(site / "404.html")
    # Material leaves more white space than markup.
    compact = " ".join(html.split()).replace("> <", "><")
    return _FOR_MATERIALS_SCRIPT.sub("", compact)


def _build_quietly(settings: str) -> None:
    logger = logging.getLogger("mkdocs")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        build(load_config(io.StringIO(settings)))
    finally:
        logger.setLevel(level)
