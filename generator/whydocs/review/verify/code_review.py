"""What the reviews that read the code have in common."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from whydocs.code.files import CodeFiles
from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.errors import UsageError
from whydocs.model.text import counted, one_line
from whydocs.model.verification import DRIFTING, VERDICT_WORDS
from whydocs.query.inquiry import Inquiry
from whydocs.review.judge.review import Question, Recorded, Review, S, Scope
from whydocs.review.verify.answers import F, Place
from whydocs.review.verify.likely_files import LikelyFiles
from whydocs.review.verify.records import Records
from whydocs.secrets.sanitize import sanitize

_FEWEST_CHARS = 12_000  # the instructions take up to two thirds of this


class CodeReview(Review[F, S]):
    reads_code = True
    remedy: str  # a sentence on what to do where the code differs

    def __init__(self, project: Project, scope: Scope, catalog: Catalog | None = None) -> None:
        if scope.max_chars < _FEWEST_CHARS:
            raise UsageError(f"a packet needs at least {_FEWEST_CHARS:,} characters")
        self._whole = catalog or kept_catalog(project)
        super().__init__(project, scope, self._whole)
        self._records = Records(project, self._whole)

    def is_doubtful(self, verdict: F) -> bool:
        return verdict.verdict in DRIFTING

    def confirmed(self, question: Question[F], verdicts: list[F]) -> list[F]:
        asked = {claim.ref for claim in question.claims}
        return [verdict for verdict in verdicts if verdict.ref in asked]

    def describe(self, verdict: F) -> str:
        return f"{verdict.ref}: {verdict.report}" if verdict.verdict in DRIFTING else ""

    def totals(self, recorded: Sequence[Recorded[F]]) -> str:
        counts = Counter(verdict.verdict for each in recorded for verdict in each.verdicts)
        if not counts:
            return "Recorded nothing."
        shares = ", ".join(f"{counts[word]} {word}" for word in VERDICT_WORDS if counts[word])
        text = f"Recorded {counted(counts.total(), 'verdict')}: {shares}."
        return f"{text} {self.remedy}" if any(counts[word] for word in DRIFTING) else text

    @cached_property
    def _likely_files(self) -> LikelyFiles:
        code = [path for path in CodeFiles(self.project.root).paths if not self._records.holds(path)]
        return LikelyFiles(Inquiry(self.project, self._whole).path_index, code)

    def _redacted(self, verdict: F) -> F:
        """To be printed. Its quotes are code."""
        places = [Place(place.path, place.first, place.last, quote="") for place in verdict.evidence]
        return type(verdict)(verdict.ref, verdict.verdict, self._without_secrets(verdict.why), places)

    def _without_secrets(self, text: str) -> str:
        return sanitize(one_line(text), self.project.config.accepted_secrets).text
