"""The one cache. Whatever is slow to work out is kept here, under a key that names all that it was made from."""

from whydocs.store.keys import key_of
from whydocs.store.shelf import Shelf, Table, common_shelf

__all__ = ["Shelf", "Table", "common_shelf", "key_of"]
