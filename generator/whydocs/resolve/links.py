"""Settles which twins and links count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.links import Link, LinkKind
from whydocs.model.marks import Mark
from whydocs.resolve.supersession import components

_LINK_KINDS: dict[str, LinkKind] = {"superseded-by": "supersedes", "amended-by": "amends"}


def marked_twins(likely: Mapping[str, str], marks: Iterable[Mark]) -> dict[str, str]:
    """Each twin with the other, both ways. A mark wins over likeness, and a later mark over an earlier one."""
    twins = dict(likely)
    for mark in marks:
        if mark.kind == "twin":
            _part(twins, mark.ref)
            _part(twins, mark.other)
            twins[mark.ref], twins[mark.other] = mark.other, mark.ref
        elif mark.kind == "not-twin" and twins.get(mark.ref) == mark.other:
            _part(twins, mark.ref)
    return twins


def links_of_marks(marks: Iterable[Mark], twins: Mapping[str, str]) -> list[Link]:
    """The last mark on a pair counts, whichever of their twins it names."""
    latest = {}
    for mark in marks:
        if mark.kind in _LINK_KINDS or mark.kind == "not-reversed-by":
            latest[_either(mark.ref, twins), _either(mark.other, twins)] = mark
    links = []
    for mark in latest.values():
        if mark.kind in _LINK_KINDS:
            links.append(Link(_LINK_KINDS[mark.kind], mark.other, mark.ref, "mark", mark.path, mark.line))
    return links


def without_cycles(links: Sequence[Link]) -> tuple[list[Link], list[Diagnostic]]:
    """Every link on a cycle is dropped, since nothing says which one is wrong."""
    on_cycles = _on_cycles(links, {})
    diagnostics = []
    for link in on_cycles:
        cause = "itself" if link.old == link.new else f"{link.old}, which leads back to it"
        message = f"{link.new} {link.kind} {cause}"
        diagnostics.append(diagnose("supersession-cycle", link.line, message, path=link.path, subject=link.old))
    return [link for link in links if link not in on_cycles], diagnostics


def without_contradicted(twins: Mapping[str, str], links: Sequence[Link]) -> dict[str, str]:
    """Two decisions are not one if one of them reverses the other, directly or through others."""
    twins = dict(twins)
    for link in links:
        if twins.get(link.old) == link.new:
            _part(twins, link.old)
    for link in _on_cycles(links, twins):
        _part(twins, link.old)
        _part(twins, link.new)
    return twins


def _on_cycles(links: Sequence[Link], twins: Mapping[str, str]) -> dict[Link, None]:
    graph = defaultdict(list)
    for link in links:
        graph[_either(link.new, twins)].append(_either(link.old, twins))
    component = components(graph)
    cyclic = (link for link in links if component[_either(link.new, twins)] == component[_either(link.old, twins)])
    return dict.fromkeys(cyclic)


def _either(ref: str, twins: Mapping[str, str]) -> str:
    """One name for a decision and its twin."""
    return min(ref, twins.get(ref, ref))


def _part(twins: dict[str, str], ref: str) -> None:
    if ref in twins:
        del twins[twins.pop(ref)]
