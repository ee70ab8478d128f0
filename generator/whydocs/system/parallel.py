"""Spreads a large job over the machine's cores."""

import math
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CAN_FORK = sys.platform == "linux"  # elsewhere a worker starts afresh, and its job must be picklable

_MOST_WORKERS = 8
_LARGEST_BATCH = 32
_BATCHES_FOR_A_WORKER = 16  # enough that no worker waits long for the last one

_job: Callable[[Any], Any]  # in a worker


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def map_on_all_cores(job: Callable[[Item], Result], items: Sequence[Item], worthwhile: bool) -> Iterator[Result]:
    """Like `map`, and exactly that unless the job is worth starting processes for."""
    if not (items and worthwhile and _can_use_more_cores()):
        yield from map(job, items)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    workers = usable_cores()
    batch = len(items) // (_BATCHES_FOR_A_WORKER * workers)
    _return_freed_memory()
    context = get_context("fork" if CAN_FORK else "spawn")
    pool = ProcessPoolExecutor(min(workers, len(items)), context, _start_worker, (job,))
    try:
        yield from pool.map(_do, items, chunksize=max(1, min(_LARGEST_BATCH, batch)))
    finally:
        pool.shutdown(cancel_futures=True)


def in_shifts(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Even parts, each for a pool of its own. There is always one.

    A forked worker ends up with its own copy of all memory that it has read. Fresh workers keep that small.
    """
    count = max(1, math.ceil(len(items) / most))
    return [items[len(items) * shift // count : len(items) * (shift + 1) // count] for shift in range(count)]


@contextmanager
def alongside(job: Callable[[], object], worthwhile: bool) -> Iterator[None]:
    """The job is done when the block ends, on another core if that pays. It may only write files, and may be repeated.

    Unlike a pool, this starts no thread, so the block can still start a pool of its own.
    """
    if not (worthwhile and CAN_FORK and _can_use_more_cores()):
        yield
        job()
        return
    helper = _start_helper(job)
    try:
        yield
    finally:
        _, status = os.waitpid(helper, 0)
    if status != 0:
        job()  # here its error reaches the user


def _can_use_more_cores() -> bool:
    would_copy_held_locks = CAN_FORK and threading.active_count() > 1
    return usable_cores() > 1 and not would_copy_held_locks


def _start_helper(job: Callable[[], object]) -> int:
    _return_freed_memory()
    helper = os.fork()
    if helper:
        return helper
    try:
        job()
        os._exit(0)
    finally:
        os._exit(1)


def _return_freed_memory() -> None:
    """glibc keeps what was freed. Each forked worker would fill those gaps with copies of its own."""
    if CAN_FORK:
        import ctypes

        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def _start_worker(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(item: Any) -> Any:
    return _job(item)
