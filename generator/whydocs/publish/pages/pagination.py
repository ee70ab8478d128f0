"""Splits a long list into pages."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage

PAGE_BYTES = 300_000  # leaves room under 500 kB for the theme and the head of the page


class Item(NamedTuple):
    html: str
    group: str = ""  # a run of items with the same group stands under one heading


class Pager(NamedTuple):
    number: int
    addresses: list[str]


def split(items: Iterable[Item], most: int) -> list[list[Item]]:
    pages: list[list[Item]] = [[]]
    size = 0
    for item in items:
        # The encoded length, and what the way up to the root adds to each link.
        weight = len(item.html.encode()) + 12 * item.html.count("\0")
        if pages[-1] and (size + weight > PAGE_BYTES or len(pages[-1]) == most):
            pages.append([])
            size = 0
        pages[-1].append(item)
        size += weight
    return pages


def page_folders(folder: str, count: int) -> list[str]:
    # No capability has an underscore in its name, and no change lies this deep.
    return [folder, *(f"{folder}{'page/' if folder == 'sessions/' else 'page_'}{n}/" for n in range(2, count + 1))]


def paginate(
    context: Context,
    first: SitePage,
    template: str,
    items: Iterable[Item],
    most: int = 200,
    extras: Callable[[list[list[Item]], list[str]], dict[str, object]] = lambda *_: {},
    **values: object,
) -> list[SitePage]:
    """`first` gives the folder, title and section. `extras` adds values that depend on where items landed."""
    parts = split(items, most)
    folders = page_folders(first.folder, len(parts))
    addresses = [context.to.link(folder) for folder in folders]
    values |= extras(parts, addresses)
    pages = []
    for number, (folder, part) in enumerate(zip(folders, parts, strict=True), 1):
        runs = groupby(part, key=lambda item: item.group)
        groups = [(group, Markup("".join(item.html for item in run))) for group, run in runs]
        body = context.render(template, groups=groups, pager=Pager(number, addresses), **values)
        title = first.title if number == 1 else f"{first.title}, page {number}"
        pages.append(first._replace(folder=context.to.place(folder), title=title, body=str(body)))
    return pages
