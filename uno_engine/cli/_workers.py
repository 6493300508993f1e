"""Where the measuring commands run their work, and how they show its progress."""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from typing import Any

from uno_engine import UnoError
from uno_engine.cli._console import console

_MOST_WORKERS = 61  # the most that a pool can have on Windows
_CONNECT_SECONDS = 5
_LOG_SECONDS = 5


@contextmanager
def executor_for(
    workers: int | None, scheduler: str | None, references: Sequence[str]
) -> Iterator[Executor | None]:
    """A Dask cluster, local processes, or `None` for this process.

    `references` name the user's own rules and bots, whose files a cluster needs.
    """
    if scheduler is not None:
        if workers is not None:
            raise UnoError("Give --workers or --scheduler, not both.")
        with _cluster(scheduler, references) as executor:
            yield executor
        return
    if workers is None:
        workers = min(_cores(), _MOST_WORKERS)
    if not 1 <= workers <= _MOST_WORKERS:
        raise UnoError(f"--workers is from 1 to {_MOST_WORKERS}, not {workers}.")
    if workers == 1:
        yield None
        return

    from concurrent.futures import ProcessPoolExecutor  # slow to import
    from multiprocessing import get_context

    # Spawned, since the progress bar's thread makes a fork unsafe. Ctrl-C ends a worker quietly.
    quiet: Any = signal.SIGINT, signal.SIG_DFL
    with ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, quiet) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise UnoError("A worker process died. Use --workers 1 to see why.") from None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _cluster(address: str, references: Sequence[str]) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise UnoError(
            "--scheduler needs the dask extra. In the project's folder, run:\n"
            '    python -m pip install ".[dask]"'
        ) from None
    if not address.strip():  # Dask would take that as a wish for a new cluster
        raise UnoError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnoError(f"Can't reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            console(stderr=True).print("The cluster has no workers yet: waiting for one.")
        for place in dict.fromkeys(reference.rpartition(":")[0] for reference in references):
            if place.endswith(".py"):
                client.upload_file(place)
        yield client.get_executor(pure=False)


@contextmanager
def progress_shown() -> Iterator[Callable[[int, int], None]]:
    """Progress on stderr: a bar on a terminal, and otherwise a line every few seconds."""
    errors = console(stderr=True)
    if errors.is_terminal:
        from rich.progress import Progress

        with Progress(console=errors, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("Playing", total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return

    due = time.monotonic() + _LOG_SECONDS

    def log(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            errors.print(f"Played {done:,} of {total:,} ({done / total:.0%}).")

    yield log
