"""The frame: the one empty page that MkDocs Material builds, kept between builds."""

from functools import cache
from pathlib import Path

from whydocs.store import Shelf

ROOT_SLOT = "/SLOT_root/"


def is_frame_kept(root: Path) -> bool:
    return Shelf(root).read_bytes("frame") is not None


@cache
def frame(root: Path) -> str:
    """After the first build, MkDocs is not even loaded."""
    return Shelf(root).get("frame", "", str, _build)


def _build() -> str:
    from whydocs.publish.mkdocs.frame import build_frame

    return build_frame(ROOT_SLOT)
