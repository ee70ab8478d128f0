"""Publishes the decisions in OpenSpec session logs. The names here are the public API for writing and reading logs."""

__version__ = "0.1.0"

# Every command imports this package, so even `typing` is left out.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from whydocs.model.records import (
        Alternative,
        CapabilityGap,
        Decision,
        FileRef,
        PhaseRecord,
        PhaseWriteResult,
        TradeOff,
    )
    from whydocs.record.entries import (
        append_merge_entry,
        append_phase_entry,
        count_phase_iterations,
        generate_self_summary_prompt,
        parse_markdown,
    )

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
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'whydocs' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("whydocs.model.records" if name[0].isupper() else "whydocs.record.entries"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
