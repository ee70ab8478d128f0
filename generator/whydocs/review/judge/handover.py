"""The steps for an agent that is already at work, as the commands and the MCP tools print them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from whydocs.review.judge.answers import BadAnswer
from whydocs.review.judge.parts import parts_of
from whydocs.review.judge.review import Packet, Question, Recorded, Review


class Receipt(NamedTuple):
    """What came of an answer that was handed in: further questions, or else marks."""

    questions: Sequence[Question[Any]] = ()
    recorded: Recorded[Any] | None = None

    @property
    def questions_text(self) -> str:
        return "\n".join(question.text for question in self.questions)


def hand_in(review: Review[Any, Any], packet: Packet, answer: object, *, confirmed: bool, by: str | None) -> Receipt:
    """With `confirmed`, the answer has been through its confirming questions, and is recorded as it is."""
    try:
        verdicts = review.read(packet, answer)
    except BadAnswer as error:
        raise BadAnswer(f"packet {packet.id}: {error}; nothing was recorded") from error
    doubtful = [verdict for verdict in verdicts if review.is_doubtful(verdict)]
    if doubtful and not confirmed:
        return Receipt(questions=review.questions(doubtful))
    # Not git's user, who would be said to have read what an agent read.
    return Receipt(recorded=review.record(packet, verdicts, by or "judge"))


def packets_data(review: Review[Any, Any], *, texts: bool = True) -> dict[str, object]:
    """Without `texts`, it only says what is waiting."""
    packets = [packet_data(packet) if texts else _size_of(review, packet) for packet in review.packets]
    return {f"{review.noun}s": len(review.wanted), review.waiting_word: len(review.waiting), "packets": packets}


def packet_data(packet: Packet) -> dict[str, object]:
    return {"id": packet.id, "refs": packet.refs, "checks": packet.reviewed, "text": packet.text}


def _size_of(review: Review[Any, Any], packet: Packet) -> dict[str, object]:
    parts = len(parts_of(packet.text))
    return {"id": packet.id, review.waiting_word: len(packet.reviewed), "characters": len(packet.text), "parts": parts}


def receipt_data(receipt: Receipt) -> dict[str, object]:
    recorded = receipt.recorded or Recorded()
    return {
        "recorded": receipt.recorded is not None,
        "questions": [question.text for question in receipt.questions],
        "verdicts": msgspec.to_builtins(list(recorded.verdicts)),
        "already_recorded": recorded.settled,
        "left_out": recorded.left_out,
        "checked": recorded.checked,
        "files": recorded.files,
    }
