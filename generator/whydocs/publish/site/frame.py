"""The frame: the one empty page that MkDocs Material builds, kept between builds."""

from functools import cache

from whydocs.store import common_shelf

ROOT_SLOT = "/SLOT_root/"


def is_frame_kept() -> bool:
    return common_shelf().read_bytes("frame") is not None


@cache
def frame() -> str:
    """After the first build, MkDocs is not even loaded."""
    return common_shelf().get("frame", "", str, _build)


def _build() -> str:
    from whydocs.publish.mkdocs.frame import build_frame

    return build_frame(ROOT_SLOT)
