"""A link as its author words it, before anyone has looked for the other record."""

from typing import NamedTuple

from whydocs.model.links import LinkKind
from whydocs.model.record_ids import RecordId


class StatedLink(NamedTuple):
    kind: LinkKind
    is_from_old: bool  # "superseded by …": the decision that states it is the one that is changed
    line: int
    written: str  # how it names the other record, with any title
    address: str = ""  # the file, name or web address that it links to
    id: RecordId | None = None
    is_reference: bool = False  # `address` is one of our own references, such as add-cache#plan/D1
    target_line: int = 0  # where the other decision stands, if that is in the same file

    @property
    def name(self) -> str:
        return self.address or str(self.id or self.written)
