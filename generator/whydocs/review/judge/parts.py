"""Cuts a long text into parts that fit an agent's tool output. Codex silently drops the middle of more."""

from whydocs.model.errors import UsageError

_PART_BYTES = 28_000  # Claude Code shows 30,000 characters, and Codex about 10,000 tokens
_LONGEST_LINE = _PART_BYTES // 4  # in characters, each of up to four bytes


def parts_of(text: str) -> list[str]:
    """Cut between lines, where those are short enough."""
    parts = [""]
    used = 0
    for line in text.splitlines(keepends=True):
        for start in range(0, len(line), _LONGEST_LINE):
            piece = line[start : start + _LONGEST_LINE]
            size = len(piece.encode(errors="replace"))
            if used + size > _PART_BYTES:
                parts.append("")
                used = 0
            parts[-1] += piece
            used += size
    return parts


def part_of(text: str, number: int, how_to_ask: str) -> str:
    """With a line that says how to go on, unless it is all. `how_to_ask` is put before the next part's number."""
    parts = parts_of(text)
    if number > len(parts):
        raise UsageError(f"there is no part {number}; the last is part {len(parts)}")
    if len(parts) == 1:
        return text
    if number == len(parts):
        advice = "Answer once you have read every part."
    else:
        advice = f"Do not answer yet. Ask again with {how_to_ask} {number + 1}. If you cannot, say so in plain words."
    return f"{parts[number - 1]}\n[Part {number} of {len(parts)}. {advice}]\n"
