"""Cuts jobs into batches, and runs them here or on an executor."""

from __future__ import annotations

import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, TypeAlias

from uno_engine.lab._measure._job import Job, explained
from uno_engine.lab._measure._playing import play_batch
from uno_engine.lab._measure._tally import Tally
from uno_engine.model._errors import UnoError, quote

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Progress: TypeAlias = Callable[[int, int], object]

_IN_FLIGHT = 128


def run(jobs: Sequence[Job], executor: Executor | None, progress: Progress | None) -> list[Tally]:
    """A tally for each job."""
    if progress is not None and not callable(progress):
        raise UnoError(f"progress is a function of two counts, not {quote(progress)}.")
    if executor is not None:
        _check_executor(executor, jobs)
    tallies = [Tally() for _ in jobs]
    done, total = 0, sum(job.units for job in jobs)
    with closing(_played(jobs, executor)) as results:
        for (index, units), tally in zip(_batches(jobs), results, strict=True):
            tallies[index].merge(tally)
            done += len(units)
            if progress is not None:
                progress(done, total)
    return tallies


def _batches(jobs: Sequence[Job]) -> Iterator[tuple[int, range]]:
    for index, job in enumerate(jobs):
        # Random play has a stream for each batch, so these sizes are part of what a seed means.
        size = 25 if job.whole_games else 500
        if job.entrants:  # seeded unit by unit, and maybe slow: share out even a short run
            size = max(1, min(size // 5, job.units // 50))
        for start in range(0, job.units, size):
            yield index, range(start, min(start + size, job.units))


def _played(jobs: Sequence[Job], executor: Executor | None) -> Generator[Tally, None, None]:
    if executor is None:
        yield from (play_batch(jobs[index], units) for index, units in _batches(jobs))
        return
    pending: deque[Future[Tally]] = deque()
    try:
        for index, units in _batches(jobs):
            pending.append(executor.submit(play_batch, jobs[index], units))
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _check_executor(executor: Executor, jobs: Sequence[Job]) -> None:
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise UnoError(f"executor is a concurrent.futures.Executor, not {quote(executor)}.")
    pools = sys.modules.get("concurrent.futures.process")  # slow to import, and loaded if in use
    if pools and isinstance(executor, pools.ProcessPoolExecutor):
        try:
            pickle.dumps(jobs)
        except Exception as error:
            raise UnoError(
                "Bots and rules go to other processes by name, so define them at the top level of "
                f"a module, and use functools.partial for a lambda. {explained(error)}"
            ) from error
