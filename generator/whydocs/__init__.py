"""Publishes the decisions in OpenSpec session logs. The names here are the public API."""

__version__ = "0.2.0"

# Every command imports this package, so even `typing` is left out.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from whydocs.api.decision import Decision
    from whydocs.api.freshness import stale_decision_pages
    from whydocs.api.functions import (
        append_merge_entry,
        append_phase_entry,
        count_phase_iterations,
        generate_self_summary_prompt,
        parse_markdown,
        sanitize,
    )
    from whydocs.api.phase_record import PhaseRecord
    from whydocs.model.records import Alternative, CapabilityGap, FileRef, PhaseWriteResult, TradeOff

__all__ = [
    "Alternative",
    "CapabilityGap",
    "Decision",
    "FileRef",
    "PhaseRecord",
    "PhaseWriteResult",
    "TradeOff",
    "append_merge_entry",
    "append_phase_entry",
    "count_phase_iterations",
    "generate_self_summary_prompt",
    "parse_markdown",
    "sanitize",
    "stale_decision_pages",
]

_OWN_MODULES = {
    "Decision": "whydocs.api.decision",
    "PhaseRecord": "whydocs.api.phase_record",
    "stale_decision_pages": "whydocs.api.freshness",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'whydocs' has no attribute {name!r}")
    from importlib import import_module

    usual_module = "whydocs.model.records" if name[0].isupper() else "whydocs.api.functions"
    return getattr(import_module(_OWN_MODULES.get(name, usual_module)), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
