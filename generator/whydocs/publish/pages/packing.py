"""Data for the site's scripts, compressed. Not every host compresses, and a folder on a disk never does."""

import zlib
from base64 import b64encode

_ZLIB_LEVEL = 4  # a tenth smaller than the fastest; higher ones add more time than they save bytes


def packed(json: bytes) -> bytes:
    """As a string of JSON, which `unpack` in search-files.js reads."""
    return b'"%b"' % b64encode(zlib.compress(json, _ZLIB_LEVEL))
