"""The options and the output that `audit`, `verify` and `explain` share."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from whydocs.cli._ask import json_option, print_json, remark
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.text import counted, printable, shorten

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from whydocs.review.judge.asking import Outcome
    from whydocs.review.judge.review import Recorded, Review, Scope
    from whydocs.review.judge.walk import Step, Walk

Options = dict[str, Any]

_MODES = ("judge", "packet", "answer", "walk", "check")
_MOST_LISTED = 20


def judging_options(
    *,
    max_chars: int,
    check: str,
    walk: str = "",
    since: str = "",
    limit: str = "Judge at most this many decisions, tagged ones first.",
) -> Callable[[Any], Any]:
    """The texts are the help of those options. The command lacks an option that has none."""
    option = click.option
    count = click.IntRange(min=1)
    seconds = click.FloatRange(min=0, max=86_400, min_open=True)
    options = [
        click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True), required=False),
        option("--judge", metavar="AGENT", help="Have claude, codex, gemini or any command judge every packet."),
        option("--model", metavar="NAME", help="The model that claude, codex or gemini uses."),
        option("--packet", metavar="ID", help="Print one packet."),
        option("--part", type=count, metavar="N", help="Print this part of a long packet, or of long questions."),
        option("--answer", metavar="ID", help="Hand in this packet's answer, from FILE or standard input."),
        option("--confirmed", is_flag=True, help="With --answer: it has been read a second time, so record it."),
        option("--walk", is_flag=True, help=walk) if walk else None,
        option("--check", is_flag=True, help=check),
        option("--since", metavar="REV", help=since) if since else None,
        option("--capability", multiple=True, metavar="NAME", help="Only this capability. May be repeated."),
        option("--limit", type=count, metavar="N", help=limit),
        option("--by", metavar="NAME", help="Who judged, for the marks. Default: the judge; in a walk, git's user."),
        option("--max-chars", default=max_chars, show_default=True, metavar="N", help="The size of a packet."),
        option("--jobs", type=count, default=3, show_default=True, metavar="N", help="Packets judged at once."),
        option("--timeout", type=seconds, default=900, show_default=True, metavar="SECONDS", help="For one answer."),
        json_option,
    ]

    def decorate(function: Any) -> Any:
        for each in filter(None, reversed(options)):
            function = each(function)
        return function

    return decorate


def scope_of(options: Options) -> Scope:
    """Raises if the options do not go together."""
    from whydocs.review.judge.review import Scope

    given = [name for name in _MODES if options.get(name) not in (None, False)]
    if len(given) > 1:
        raise UsageError(f"--{given[0]} and --{given[1]} do not go together")
    if given != ["answer"] and (options["confirmed"] or options["file"]):
        raise UsageError("--confirmed and FILE belong to --answer ID; a judge's command with spaces needs quotes")
    if options["wants_json"] and given in (["judge"], ["walk"]):
        raise UsageError(f"--{given[0]} prints no JSON")
    if options["part"] and (options["wants_json"] or given not in (["packet"], ["answer"])):
        raise UsageError("--part belongs to --packet ID or --answer ID; --json prints the whole text")
    if options["model"] and given != ["judge"]:
        raise UsageError("--model belongs to --judge")
    return Scope(options["max_chars"], options.get("since"), options["limit"], options["capability"])


def run_review(review: Review[Any, Any], options: Options) -> int:
    """Does what any option but --walk asks for. Returns the exit code."""
    if options["judge"] is not None:
        return _judge(review, options)
    if options["check"]:
        return _check(review, options["wants_json"])
    if options["answer"] is not None:
        return _answer(review, options)
    if options["packet"] is not None:
        _packet(review, options)
    else:
        _list(review, options["wants_json"])
    return 0


def _list(review: Review[Any, Any], wants_json: bool) -> None:
    from whydocs.review.judge.handover import packets_data

    if wants_json:
        print_json(packets_data(review))
        return
    if not review.packets:
        click.echo(_nothing_to_do(review))
        return
    click.echo(f"{_summary(review)}\n")
    for packet in review.packets:
        topics = shorten(", ".join(review.topics_of(packet)), 80)
        click.echo(f"{packet.id}  {len(packet.reviewed):3} to check  {topics}")
    command = f"whydocs {review.name}"
    click.echo(f"\nHave your agent judge them:  {command} --judge claude   (or codex, or gemini)")
    click.echo(f"Answer one yourself:         {command} --packet ID, then {command} --answer ID FILE")


def _packet(review: Review[Any, Any], options: Options) -> None:
    from whydocs.review.judge.handover import packet_data

    packet = review.packet(options["packet"])
    if options["wants_json"]:
        print_json(packet_data(packet))
    else:
        _print_part(packet.text, options)


def _print_part(text: str, options: Options) -> None:
    from whydocs.review.judge.parts import part_of

    click.echo(part_of(text, options["part"] or 1, "--part"), nl=False)


def _check(review: Review[Any, Any], wants_json: bool) -> int:
    waiting, word = review.owed, review.waiting_word
    if wants_json:
        print_json({f"{review.noun}s": len(review.wanted), word: [subject.ref for subject in waiting]})
    elif not review.waiting:
        click.echo(_nothing_to_do(review))
    elif not waiting:
        click.echo(f"The changed code may concern {counted(len(review.waiting), review.noun)}, which fails nothing.")
    else:
        for subject in waiting[:_MOST_LISTED]:
            click.echo(printable(": ".join(filter(None, [review.place_of(subject), f"{subject.ref} is {word}"]))))
        if len(waiting) > _MOST_LISTED:
            click.echo(f"and {len(waiting) - _MOST_LISTED} more")
        click.echo(f"{counted(len(waiting), review.noun)} {word}. Run 'whydocs {review.name}', and commit the marks.")
    return 1 if waiting else 0


def _answer(review: Review[Any, Any], options: Options) -> int:
    from whydocs.cli._piped import piped_text
    from whydocs.review.judge.handover import hand_in, receipt_data
    from whydocs.system.files import read_text

    text = piped_text() if options["file"] in (None, "-") else read_text(Path(options["file"]))
    packet = review.packet(options["answer"])
    receipt = hand_in(review, packet, text, confirmed=options["confirmed"], by=options["by"])
    if options["wants_json"]:
        print_json(receipt_data(receipt))
    elif receipt.recorded:
        _print_recorded(review, receipt.recorded)
        click.echo(_totals(review, [receipt.recorded]))
    else:
        _print_part(receipt.questions_text, options)
        doubtful = counted(sum(len(question.claims) for question in receipt.questions), "verdict")
        remark(f"Nothing is recorded yet. The text above asks again about {doubtful}.")
        remark("Then hand in those with all your others on the packet, as they now stand, with --confirmed added.")
    return 1 if receipt.recorded and receipt.recorded.checked < len(packet.reviewed) else 0


def _judge(review: Review[Any, Any], options: Options) -> int:
    from contextlib import closing
    from tempfile import TemporaryDirectory

    from whydocs.review.judge.agents import Task
    from whydocs.review.judge.answers import answer_schema
    from whydocs.review.judge.asking import judge_packets
    from whydocs.review.judge.command import Judge

    if not review.packets:
        click.echo(_nothing_to_do(review))
        return 0
    recorded: list[Recorded[Any]] = []
    with TemporaryDirectory(prefix="whydocs-") as scratch:
        task = Task(answer_schema(review.verdict_type), review.reads_code, Path(scratch))
        judge = Judge(options["judge"], task, review.project.root, options["timeout"], options["model"])
        remark(_summary(review))
        remark(f"Sending them to {judge.name}. What it finds against a {review.noun} is asked a second time.")
        _interrupt_on_termination()
        try:
            with closing(judge_packets(review, judge, options["jobs"], options["by"] or judge.name)) as outcomes:
                for number, outcome in enumerate(outcomes, start=1):
                    if outcome.recorded:
                        recorded.append(outcome.recorded)
                    _print_progress(review, outcome, number)
        finally:
            left = _print_result(review, recorded)
    return 1 if left else 0


def _interrupt_on_termination() -> None:
    """The judges run in sessions of their own, so they would outlive a plain termination."""
    import signal

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` must keep working
            signal.signal(number, signal.default_int_handler)


def _print_progress(review: Review[Any, Any], outcome: Outcome, number: int) -> None:
    position = f"[{number}/{len(review.packets)}] packet {outcome.packet.id}"
    if outcome.recorded is None:
        remark(f"{position} recorded nothing: {outcome.failure}")
        return
    remark(f"{position}: {outcome.recorded.checked} of {counted(len(outcome.packet.reviewed), review.noun)} done")
    _print_recorded(review, outcome.recorded)


def _print_recorded(review: Review[Any, Any], recorded: Recorded[Any]) -> None:
    for line in filter(None, map(review.describe, recorded.verdicts)):
        click.echo(printable(line))
    for cause in recorded.left_out:
        click.echo(printable(f"Left out: {cause}"))


def _print_result(review: Review[Any, Any], recorded: Sequence[Recorded[Any]]) -> int:
    """Returns how many of the subjects that were to be judged still wait."""
    if recorded:
        click.echo(_totals(review, recorded))
    left = _reviewed_count(review) - sum(each.checked for each in recorded)
    if left:
        remark(f"{counted(left, review.noun)} left. Run the same command again to go on.")
    return left


def _reviewed_count(review: Review[Any, Any]) -> int:
    return sum(len(packet.reviewed) for packet in review.packets)


def _summary(review: Review[Any, Any]) -> str:
    text = f"{review.waiting_word.capitalize()}: {len(review.waiting):,} of {counted(len(review.wanted), review.noun)}"
    if _reviewed_count(review) < len(review.waiting):
        text += f", limited to {_reviewed_count(review):,}"
    characters = sum(len(packet.text) for packet in review.packets)
    return f"{text}, in {counted(len(review.packets), 'packet')} with {characters:,} characters of text."


def _nothing_to_do(review: Review[Any, Any]) -> str:
    return f"Nothing to {review.name}: {counted(len(review.wanted), review.noun)}, none {review.waiting_word}."


def _totals(review: Review[Any, Any], recorded: Sequence[Recorded[Any]]) -> str:
    folders = sorted({file.rpartition("/")[0] for each in recorded for file in each.files})
    if not folders:
        return review.totals(recorded)
    return f"{review.totals(recorded)} Review and commit the marks in {', '.join(folders)}."


def run_walk(walk: Walk, by: str | None) -> int:
    from whydocs.project.paths import relative

    has_steps = False
    try:
        for step in walk.steps():
            has_steps = True
            click.echo(printable(f"{step.text.rstrip()} Space skips, q quits."))
            key = _key(step)
            if key == "q":
                break
            try:
                walk.choose(step.choices.get(key, ()))
            except WhydocsError as error:
                remark(f"Not recorded: {error}")
    finally:
        for file in walk.save(by):
            click.echo(f"\nRecorded {counted(len(walk.marks), 'answer')} in {relative(walk.review.project, file)}")
    if not has_steps:
        click.echo(walk.nothing_left)
    return 0


def _key(step: Step) -> str:
    """One of the keys that the question offers. The end of the input quits."""
    while True:
        try:
            key = click.getchar() if sys.stdin.isatty() else sys.stdin.read(1)
        except EOFError:
            return "q"
        if not key:
            return "q"
        if key.lower() in (*step.choices, "q", " "):
            return key.lower()
