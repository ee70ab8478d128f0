"""Keeps the site's templates compiled between commands. Compiling them takes longer than making a small site."""

from jinja2.bccache import Bucket, BytecodeCache

from whydocs.store import common_shelf
from whydocs.system.templates import COMPILED_TEMPLATES


class KeptTemplates(BytecodeCache):
    """The store is asked only for what this process has not compiled or read yet."""

    def __init__(self) -> None:
        self._shelf = common_shelf().section("templates")

    def load_bytecode(self, bucket: Bucket) -> None:
        COMPILED_TEMPLATES.load_bytecode(bucket)
        if bucket.code is None and (compiled := self._shelf.read_bytes(bucket.key)):
            bucket.bytecode_from_string(bytes(compiled))
            COMPILED_TEMPLATES.dump_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        COMPILED_TEMPLATES.dump_bytecode(bucket)
        self._shelf.write_bytes(bucket.key, bucket.bytecode_to_string())
