"""Apart from the layout, which a warm command need not import."""

from typing import NamedTuple


class PassedOver(NamedTuple):
    """A folder that seems to hold records, but not this project's."""

    folder: str
    cause: str
