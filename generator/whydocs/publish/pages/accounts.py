"""How things work today: a judge's answers, on a capability's page or on that of the whole system."""

from collections import defaultdict
from collections.abc import Iterator

from whydocs.model.accounts import Account, Answer, account_folder, is_system
from whydocs.model.catalog import CatalogDecision
from whydocs.model.requirements import project_of
from whydocs.model.verification import Evidence
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage

SECTION = "How it works"
_MOST_DECISIONS = 3
_SHARE_OF_LINES = 0.75


class Answers:
    """Ties each answer to its reasons: the decisions that were verified on the same lines."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._cited: defaultdict[str, list[tuple[Evidence, CatalogDecision]]] = defaultdict(list)  # by path
        for decision in context.listed if context.catalog.accounts else ():
            if decision.is_verified and decision.verification:
                for place in decision.verification.places:
                    self._cited[place.path].append((place, decision))

    def html(self, account: Account) -> list[str]:
        macro = self._context.macros("account.html").answer
        return [macro(answer, self._decided_in(answer)) for answer in account.answers]

    def _decided_in(self, answer: Answer) -> list[str]:
        refs = []
        for own in answer.found.places:
            for place, decision in self._cited[own.path]:
                if _are_much_the_same(place, own):
                    refs.append(decision.ref)
        return list(dict.fromkeys(refs))[:_MOST_DECISIONS]


def _are_much_the_same(one: Evidence, other: Evidence) -> bool:
    """Places that only touch are often about two things."""
    shared = min(one.last, other.last) - max(one.first, other.first) + 1
    shorter = min(one.last - one.first, other.last - other.first) + 1
    return shared >= _SHARE_OF_LINES * shorter


def system_pages(context: Context, answers: Answers) -> Iterator[SitePage]:
    for subject, account in context.catalog.accounts.items():
        if is_system(subject):
            project = project_of(subject)
            title = f"How {project or context.name} works"
            body = context.render("system.html", title=title, account=account, answers=answers.html(account))
            folder = context.to.place(account_folder(subject))
            yield SitePage(folder, title, str(body), "Projects" if project else SECTION, searchable=True)
