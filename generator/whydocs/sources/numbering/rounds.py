"""Gives out the numbers of one phase."""

from collections.abc import Callable, Mapping

from whydocs.sources.decisions.candidates import Found


def give_numbers(found: list[Found], places: Mapping[int, int], wanted: Callable[[Found], int]) -> list[Found]:
    """`places` holds the first round's numbers by line. In the second, a decision has its `wanted` one if that is free.

    What may be only a remark, and has no place, is left out.
    """
    kept = [each for each in found if each.decision.line in places or not each.candidate.may_be_remark]
    used = set(places.values())
    waiting = []
    for each in kept:
        decision = each.decision
        decision.is_second_round = decision.line not in places
        if not decision.is_second_round:
            decision.number = places[decision.line]
        elif (number := wanted(each)) and number not in used:
            decision.number = number
            used.add(number)
        else:
            waiting.append(decision)
    for number, decision in enumerate(waiting, max(used, default=0) + 1):
        decision.number = number
    for each in kept:
        each.decision.label = each.label.shown_beside(each.decision.number)
    return kept


def unused_numbers(found: list[Found], places: Mapping[int, int]) -> list[int]:
    """Those of the places where no decision stands."""
    return sorted(set(places.values()).difference(each.decision.number for each in found))
