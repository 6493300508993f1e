"""Where the measuring commands run their work, and how they show its progress."""

from __future__ import annotations

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from uno_engine import UnoError
from uno_engine.cli._console import console
from uno_engine.lab._measure._batches import call_packed, pack
from uno_engine.lab._measure._job import explained

_MOST_WORKERS = 61  # the most that a pool can have on Windows
_CONNECT_SECONDS = 5
_LOG_SECONDS = 5
_GRACE_SECONDS = 0.5


class _Terminated(BaseException):
    """SIGTERM arrived. Like Ctrl-C, this must not be caught as the fault of a bot or a rule."""


@contextmanager
def executor_for(
    workers: int | None, scheduler: str | None, references: Sequence[str]
) -> Iterator[Executor | None]:
    """A Dask cluster, local processes, or `None` for this process.

    `references` name the user's own rules and bots, whose files a cluster needs.
    """
    if scheduler is not None and workers is not None:
        raise UnoError("Give --workers or --scheduler, not both.")
    place = _processes(workers) if scheduler is None else _cluster(scheduler, references)
    with _stopping_on_sigterm(), place as executor:
        yield executor


@contextmanager
def _stopping_on_sigterm() -> Iterator[None]:
    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a second one doesn't wait for the clean-up
        raise _Terminated

    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    before = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    except _Terminated:
        raise UnoError("The run was stopped by SIGTERM before it ended.") from None
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _processes(workers: int | None) -> Iterator[Executor | None]:
    if workers is None:
        workers = min(_cores(), _MOST_WORKERS)
    if not 1 <= workers <= _MOST_WORKERS:
        raise UnoError(f"--workers is from 1 to {_MOST_WORKERS}, not {workers}.")
    if workers == 1:
        yield None
        return

    from concurrent.futures import ProcessPoolExecutor  # slow to import
    from multiprocessing import active_children, get_context

    others = set(active_children())

    def kill_workers() -> None:
        for worker in set(active_children()) - others:
            worker.kill()

    # Spawned, since the progress bar's thread makes a fork unsafe.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
    grace = threading.Timer(_GRACE_SECONDS, kill_workers)
    try:
        yield pool
    except BaseException:  # nobody wants the batches that are under way, and one may never end
        grace.start()
        raise
    finally:
        # This waits, since Python can print a traceback if it exits while a pool is closing.
        pool.shutdown(cancel_futures=True)
        grace.cancel()


def _start_worker() -> None:
    """Make this process end quietly on Ctrl-C, and when the command ends in any way."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()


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
    dask: Any = distributed
    with ExitStack() as cleanup:
        # Dask logs a traceback for each failure that is reported here in one line.
        logging.disable()
        cleanup.callback(logging.disable, logging.NOTSET)
        try:
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            cleanup.callback(_if_reachable, client.close)
            has_workers = bool(client.nthreads())
        except Exception as error:
            raise UnoError(
                f"Can't reach a Dask scheduler at {address}. {explained(error)}"
            ) from None
        if not has_workers:
            console(stderr=True).print("The cluster has no workers yet: waiting for one.")
        for place in dict.fromkeys(reference.rpartition(":")[0] for reference in references):
            if place.endswith(".py"):
                # A plugin also serves workers that join later. It stays until it is unregistered.
                name = f"uno-engine {client.id} {place}"
                cleanup.callback(_if_reachable, client.unregister_worker_plugin, name)
                try:
                    client.register_plugin(dask.UploadFile(place), name=name)
                except Exception as error:
                    raise UnoError(
                        f"The cluster can't load {place}. Only that file is uploaded, so install "
                        f"what it imports on the workers. {explained(error)}"
                    ) from None
        yield _Packing(client.get_executor(pure=False))


def _if_reachable(request: Callable[..., object], *arguments: object) -> None:
    """Clean up on the cluster. If the scheduler is lost, there is nothing to clean up."""
    with suppress(Exception):
        request(*arguments)


class _Packing(Executor):
    """Sends each call as bytes, so that the scheduler need not import the user's files."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(call_packed, pack(partial(fn, *args, **kwargs)))


@contextmanager
def progress_shown(what: str = "Played") -> Iterator[Callable[[int, int], None]]:
    """Progress on stderr: a bar on a terminal, and otherwise a line every few seconds."""
    errors = console(stderr=True)
    if errors.is_terminal:
        from rich.progress import Progress

        with Progress(console=errors, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(what, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return

    due = time.monotonic() + _LOG_SECONDS

    def log(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            errors.print(f"{what} {done:,} of {total:,} ({done / total:.0%}).")

    yield log
