"""What the reviews of decisions have in common."""

from collections.abc import Iterable

from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.errors import WhydocsError
from whydocs.model.marks import text_digest
from whydocs.resolve.relevance import is_tagged
from whydocs.review.judge.answers import V
from whydocs.review.judge.review import Packet, Review


class DecisionReview(Review[V, CatalogDecision]):
    noun = "decision"

    def capabilities_of(self, subject: CatalogDecision) -> set[str]:
        return {*subject.capabilities, *subject.inferred_capabilities}

    def place_of(self, subject: CatalogDecision) -> str:
        return f"{subject.phase.path}:{subject.line}"

    def topics_of(self, packet: Packet) -> Iterable[str]:
        return dict.fromkeys(self.catalog.decisions[ref].change for ref in packet.reviewed)

    def by_urgency(self, subjects: list[CatalogDecision]) -> list[CatalogDecision]:
        return sorted(subjects, key=is_tagged, reverse=True)

    def reloaded(self, packet: Packet) -> Catalog:
        """The whole catalog as it is now. Raises if a decision is no longer as the packet shows it."""
        catalog = kept_catalog(self.project)
        for ref in packet.refs:
            for version in self.catalog.with_twin(self.catalog.decisions[ref]):
                now = catalog.decisions.get(version.ref)
                if now is None or text_digest(now) != text_digest(version):
                    raise WhydocsError(f"{version.ref} was edited while it was being judged")
        return catalog
