"""Progress, cancelling and the use of all cores, without passing a callback to every function.

A front wraps a job in `watching`. The job calls `report` or `checkpoint`, or spreads its work with
`each`. The watcher cancels the job by raising `Cancelled`.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class _Watcher:
    report: Callable[[str, float], None]
    checkpoint: Callable[[], None]


_watcher: ContextVar[_Watcher | None] = ContextVar("watcher", default=None)
_in_pool: ContextVar[bool] = ContextVar("in_pool", default=False)


@contextmanager
def watching(
    report: Callable[[str, float], None], checkpoint: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Send (what is being done, fraction done) to `report`. Either callback may raise Cancelled."""
    token = _watcher.set(_Watcher(report, checkpoint))
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(name: str, done: int, count: int) -> Iterator[None]:
    """One of `count` like jobs, which then share one bar."""
    outer = _watcher.get() or _Watcher(lambda *_: None, lambda: None)
    reached = 0.0

    def within(doing: str, fraction: float) -> None:
        nonlocal reached
        reached = max(reached, fraction)
        outer.report(f"{name}: {doing.lower()}", (done + reached) / count)

    with watching(within, outer.checkpoint):
        yield


def checkpoint() -> None:
    """Give the watcher a chance to cancel. Long loops call this a few times a second."""
    if watcher := _watcher.get():
        watcher.checkpoint()


def report(doing: str, fraction: float) -> None:
    """Say how far the job is. Inside `each` the outer loop speaks, so the bar never jumps."""
    checkpoint()
    if (watcher := _watcher.get()) and not _in_pool.get():
        watcher.report(doing, fraction)


def each(work: Callable[[T], R], items: Sequence[T], doing: str = "") -> Iterator[R]:
    """`map` on all cores, in order, holding only a few results at a time.

    The work should release the GIL. Nested calls run in their caller's thread.
    """
    if doing:
        report(doing, 0.0)
    serial = _in_pool.get() or len(items) < 2
    results = _one_by_one(work, items) if serial else _in_threads(work, items)
    for done, result in enumerate(results, 1):
        if doing:
            report(doing, done / len(items))
        yield result


def _one_by_one(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    for item in items:
        checkpoint()
        yield work(item)


def _in_threads(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    def task(item: T) -> R:
        _in_pool.set(True)
        checkpoint()
        return work(item)

    pool = ThreadPoolExecutor(CORES)
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, task, item))
            if len(pending) > 2 * CORES:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
