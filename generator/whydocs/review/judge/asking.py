"""Has a judge's command answer every packet, and then every doubtful verdict a second time."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any, NamedTuple

from whydocs.model.errors import WhydocsError
from whydocs.review.judge.answers import BadAnswer, V
from whydocs.review.judge.command import Judge
from whydocs.review.judge.review import Packet, Recorded, Review


class Outcome(NamedTuple):
    packet: Packet
    recorded: Recorded[Any] | None
    failure: str = ""


def judge_packets(review: Review[V, Any], judge: Judge, jobs: int, by: str) -> Generator[Outcome]:
    """Records each packet as soon as it is judged, so that an interrupted run loses only those under way."""
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {pool.submit(_final_verdicts, review, judge, packet): packet for packet in review.packets}
        for future in as_completed(futures):
            packet = futures[future]
            try:
                outcome = Outcome(packet, review.record(packet, future.result(), by))
            except WhydocsError as error:
                outcome = Outcome(packet, None, str(error))
            yield outcome
    finally:
        judge.stop()
        pool.shutdown(cancel_futures=True)


def _final_verdicts(review: Review[V, Any], judge: Judge, packet: Packet) -> list[V]:
    first = review.read(packet, judge.ask(packet.text))
    doubtful = [verdict for verdict in first if review.is_doubtful(verdict)]
    final = [verdict for verdict in first if verdict not in doubtful]
    for question in review.questions(doubtful):
        try:
            final += review.confirmed(question, review.read(packet, judge.ask(question.text)))
        except BadAnswer as error:
            raise BadAnswer(f"when asked to confirm, {error}") from error
    return final
