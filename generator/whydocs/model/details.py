"""A record's own fields that are shown, exported and can be filtered by. A new one is a row here."""

from collections.abc import Mapping
from typing import NamedTuple


class Detail(NamedTuple):
    key: str  # in JSON, and of its labels under [fields] in the language files
    heading: str
    option: str  # of `whydocs search`


DETAILS = (
    Detail("tags", "Tags", "tag"),
    Detail("category", "Category", "category"),
    Detail("deciders", "Deciders", "decider"),
)

Details = Mapping[str, tuple[str, ...]]  # the values, by key


def shown_details(details: Details) -> list[tuple[Detail, tuple[str, ...]]]:
    return [(detail, details[detail.key]) for detail in DETAILS if detail.key in details]
