"""A large mapping of which a question needs only a few entries. It is packed in groups, and each value again."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import msgpack

Groups = dict[str, memoryview]

_GROUP = msgpack.Decoder(dict[str, memoryview])


def in_groups(values: Mapping[str, object], group_of: Callable[[str], str]) -> Groups:
    groups: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for key, value in values.items():
        groups[group_of(key)][key] = msgpack.encode(value)
    return {name: memoryview(msgpack.encode(group)) for name, group in groups.items()}


def opened(groups: Groups, name: str) -> dict[str, memoryview]:
    """One group, with its values still packed."""
    return _GROUP.decode(groups[name]) if name in groups else {}
