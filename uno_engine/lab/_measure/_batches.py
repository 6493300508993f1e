"""Cuts jobs into batches, and runs them here or on an executor."""

from __future__ import annotations

import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from uno_engine.lab._measure._job import Job, explained
from uno_engine.lab._measure._playing import play_batch
from uno_engine.lab._measure._tally import Tally
from uno_engine.model._errors import UnoError, check_progress, quote

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Progress: TypeAlias = Callable[[int, int], object]
Jobs: TypeAlias = Sequence[Job]
"""One job, or two that differ only in their rules and are played side by side."""

_IN_FLIGHT = 128


def run(work: Sequence[Jobs], executor: Executor | None, progress: Progress | None) -> list[Tally]:
    """A tally for each job, in the order given."""
    check_progress(progress)
    if executor is not None and (
        isinstance(executor, type) or not callable(getattr(executor, "submit", None))
    ):
        raise UnoError(f"executor is a concurrent.futures.Executor, not {quote(executor)}.")
    totals = [[Tally() for _ in jobs] for jobs in work]
    done, to_do = 0, sum(job.units for jobs in work for job in jobs)
    batches = ((work[index], units) for index, units in _batches(work))
    with closing(_played(batches, executor)) as results:
        for (index, units), tallies in zip(_batches(work), results, strict=True):
            for total, tally in zip(totals[index], tallies, strict=True):
                total.merge(tally)
                done += len(units)
            if progress is not None:
                progress(done, to_do)
    return [total for group in totals for total in group]


def pack(call: Callable[[], object]) -> bytes:
    """A call as bytes for `call_packed`.

    A worker that unpickles a call by itself dies if an import fails, and can't tell why.
    """
    try:
        return pickle.dumps(call)
    except Exception as error:
        raise UnoError(
            "Bots and rules go to other processes by name, so define them at the top level of "
            f"a module, and use functools.partial for a lambda. {explained(error)}"
        ) from error


def call_packed(packed: bytes) -> Any:
    try:
        call = pickle.loads(packed)
    except Exception as error:
        raise UnoError(
            "A worker can't import one of your rules or bots. Define it in a module that the "
            f"workers can import, not in a notebook or a script's main block. {explained(error)}"
        ) from error
    return call()


def _batches(work: Sequence[Jobs]) -> Iterator[tuple[int, range]]:
    for index, (job, *_) in enumerate(work):
        # Random play has a stream for each batch, so these sizes are part of what a seed means.
        size = 25 if job.whole_games else 500
        if job.entrants:  # seeded unit by unit, and maybe slow: share out even a short run
            size = max(1, min(size // 5, job.units // 50))
        size += -size % job.units_per_deal
        for start in range(0, job.units, size):
            yield index, range(start, min(start + size, job.units))


def _played(
    batches: Iterable[tuple[Jobs, range]], executor: Executor | None
) -> Generator[list[Tally], None, None]:
    if executor is None:
        yield from (play_batch(*batch) for batch in batches)
        return
    pending: deque[Future[list[Tally]]] = deque()
    try:
        for batch in batches:
            pending.append(_submit(executor, *batch))
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except UnoError:
        raise
    except Exception as error:  # a batch raises only UnoError, so this is the executor's
        raise _workers_lost(error) from error
    finally:
        for future in pending:
            future.cancel()


def _submit(executor: Executor, jobs: Jobs, units: range) -> Future[list[Tally]]:
    pools = sys.modules.get("concurrent.futures.process")  # slow to import, and loaded if in use
    is_process_pool = pools is not None and isinstance(executor, pools.ProcessPoolExecutor)
    if is_process_pool:
        return executor.submit(call_packed, pack(partial(play_batch, jobs, units)))
    return executor.submit(play_batch, jobs, units)


def _workers_lost(error: Exception) -> UnoError:
    from concurrent.futures import BrokenExecutor  # slow to import

    if isinstance(error, BrokenExecutor):
        return UnoError(
            "A worker process died. Run without workers (--workers 1) to see why. A script that "
            'starts workers must do so under if __name__ == "__main__".'
        )
    cause = explained(error).rstrip(":")
    return UnoError(f"The workers or their scheduler stopped before the run ended ({cause}).")
