"""Stops a user's hook that doesn't return, in whichever thread the lab was called from."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from uno_engine.core import Ruleset
from uno_engine.lab._verify._faults import Hang
from uno_engine.lab._verify._user_code import users_code

PATIENCE = 4.0  # seconds for one call
_LOOKS = 20  # counted rather than timed, so that a machine that sleeps costs a hook only one
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydev", "debugpy")


@contextmanager
def watchdog(rules: Ruleset, invariants: Iterable[Callable[..., object]] = ()) -> Iterator[None]:
    """Within this block, a call of the user's code that takes too long raises `Hang`."""
    codes = [code for rule in users_code(rules) for code in rule.codes]
    codes += [check.__code__ for check in invariants if hasattr(check, "__code__")]
    if not codes:
        yield
        return
    done = threading.Event()
    with _waker() as wake:
        arguments = (threading.get_ident(), sys._getframe(2), set(map(id, codes)), done, wake)
        thread = threading.Thread(target=_watch, args=arguments, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def _watch(
    thread: int, top: FrameType, codes: set[int], done: threading.Event, wake: Callable[[], None]
) -> None:
    import ctypes  # slow to import

    stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
    watched, looks = None, 0
    while not done.wait(PATIENCE / _LOOKS):
        if call := _outermost(sys._current_frames().get(thread), top, codes):
            looks = looks + 1 if call is watched else 0
            watched = call
            if looks >= _LOOKS:
                stop(ctypes.c_ulong(thread), ctypes.py_object(Hang))
                wake()


def _outermost(frame: FrameType | None, top: FrameType, codes: set[int]) -> FrameType | None:
    """The call of the user's code that is running, unless a debugger has stopped it."""
    found = None
    while frame is not None and frame is not top:
        if str(frame.f_globals.get("__name__")).startswith(_DEBUGGERS):
            return None
        found = frame if id(frame.f_code) in codes else found
        frame = frame.f_back
    return found


@contextmanager
def _waker() -> Iterator[Callable[[], None]]:
    """Gives a way to end a wait such as `sleep` or `input`, where a spare signal allows it."""
    thread = threading.get_ident()
    is_main = thread == threading.main_thread().ident
    if sys.platform == "win32" or not is_main or signal.getsignal(signal.SIGURG) != signal.SIG_DFL:
        yield lambda: None
    else:
        with suppress(ValueError):  # a subinterpreter can't set one
            signal.signal(signal.SIGURG, lambda *_: None)  # running this lets `Hang` be raised
        try:
            yield lambda: signal.pthread_kill(thread, signal.SIGURG)
        finally:
            with suppress(ValueError):
                signal.signal(signal.SIGURG, signal.SIG_DFL)
