"""The public PhaseRecord: the model's plain data, with the methods that scripts call.

The methods import late, so that a script which only builds records starts quickly.
"""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from whydocs.api.decision import Decision
from whydocs.model import records
from whydocs.write.handoff_payload import from_payload, to_payload
from whydocs.write.record_texts import field_values


@dataclass(slots=True)
class PhaseRecord(records.PhaseRecord):
    def render_markdown(self, date: str | datetime.date | None = None) -> str:
        """The phase as a log entry, not redacted. The date is today's in UTC unless one is given."""
        from whydocs.write.render import render_phase

        return render_phase(self, date)

    def to_handoff_payload(self) -> dict[str, Any]:
        return to_payload(self)

    @classmethod
    def from_handoff_payload(
        cls,
        payload: Mapping[str, Any],
        change_id: str,
        phase_name: str,
        *,
        alternatives: Iterable[records.Alternative] | None = None,
        trade_offs: Iterable[records.TradeOff] | None = None,
        capability_gaps: Iterable[records.CapabilityGap] | None = None,
        open_questions: Iterable[str] | None = None,
    ) -> Self:
        """The keywords give what a payload does not carry."""
        record = from_payload(payload, change_id, phase_name)
        record.alternatives = list(alternatives or ())
        record.trade_offs = list(trade_offs or ())
        record.capability_gaps = list(capability_gaps or ())
        record.open_questions = list(open_questions or ())
        return public_record(record, cls)

    def write_both(
        self,
        session_log_path: Path | str | None = None,
        handoffs_dir: Path | str | None = None,
        coordinator_writer: Callable[..., object] | None = None,
        date: str | datetime.date | None = None,
        *,
        sanitizer_script: Path | str | None = None,
    ) -> records.PhaseWriteResult:
        """Redacts the phase, appends it to its log and hands it off. A step that fails becomes a warning."""
        from whydocs.api.write_both import write_both

        return write_both(self, session_log_path, handoffs_dir, coordinator_writer, date, sanitizer_script)


Public = TypeVar("Public", bound=PhaseRecord)


def public_record(record: records.PhaseRecord, public_class: type[Public]) -> Public:
    values = field_values(record, records.PhaseRecord)
    values["decisions"] = [Decision(**field_values(each, records.Decision)) for each in record.decisions]
    return public_class(**values)
