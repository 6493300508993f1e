"""Makes moves again in other processes, to see that they go the same way in each.

The order of a set of names or cards differs from one process to the next, and nothing within one
process can show that. Each child has its own `PYTHONHASHSEED`, and watches for reads of the clock.
"""

from __future__ import annotations

import io
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date, datetime
from types import FrameType
from typing import Any

import attrs

from uno_engine.core import Ruleset, moves, snapshot
from uno_engine.engine._play import step
from uno_engine.engine._state import State
from uno_engine.lab._parts import own_parts
from uno_engine.lab._verify._faults import CAUGHT, Fault
from uno_engine.lab._verify._user_code import CLOCK_NAMES, users_code
from uno_engine.lab._verify._watchdog import watchdog
from uno_engine.model._actions import Action
from uno_engine.text._notation import format_move

_CHILDREN = 4
_IS_CHILD = "UNO_ENGINE_LAB_CHILD"
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class OtherProcesses:
    """They start when they are first needed, and `close` ends them.

    Attributes:
        trouble: Why they couldn't be used, if they couldn't.
    """

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        codes = users_code(rules) if _IS_CHILD not in os.environ else ()
        self.needed = any(code.may_depend_on_process() for code in codes)
        self.trouble: str | None = None
        self._children: list[subprocess.Popen[bytes]] = []
        self._buffer = io.BytesIO()
        self._pickler: Any = None

    def check(self, start: State | Callable[[], State], action: Action | None = None) -> None:
        """Compare a move; or with no action, the deal or the state."""
        if not self.needed:
            return
        try:
            if not self._children:
                self._start()
            outcomes = self._ask((self.rules, start, action))
        except Exception as error:  # the rule can't be sent, or no process can be started
            self.needed, self.trouble = False, f"{type(error).__name__}: {error}"
            return
        if reading := outcomes[0][0].decode()[1:]:
            message = (
                f"{reading}, so a game would not replay. Read the clock outside the game, and "
                "pass what you need to the rule as a field."
            )
            raise Fault("impure", message, "process")
        for part, what in enumerate(("The game", "The list of events", "The list of moves"), 1):
            if len({outcome[part] for outcome in outcomes}) > 1:
                raise self._fault(action, what)

    def _fault(self, action: Action | None, what: str) -> Fault:
        pairs = zip(own_parts(self.rules), users_code(self.rules), strict=True)
        suspects = " or ".join(part.name for part, code in pairs if code.may_depend_on_process())
        when = f"after `{format_move(action)}`" if action else "at the start"
        return Fault(
            "impure",
            f"{what} {when} is different in another process, so a game would not replay. In "
            f"{suspects}, look for a use of hash, or of the order of a set, which "
            "changes with PYTHONHASHSEED. Sort the set, or use a list.",
            "process",
        )

    def _start(self) -> None:
        import cloudpickle  # unlike pickle, it can send a class from a script or a notebook

        self._pickler = cloudpickle.Pickler(self._buffer)  # one for all, so each class goes once
        path = [str(folder) for folder in sys.path]
        for rule in self.rules.custom:  # its file may have been loaded by its path
            if file := getattr(sys.modules.get(type(rule).__module__), "__file__", None):
                path.append(os.path.dirname(file))
        for number in range(_CHILDREN):
            settings = {"PYTHONHASHSEED": str(number + 1), _IS_CHILD: str(number)}
            child = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, **settings},
            )
            self._children.append(child)

    def _ask(self, question: object) -> list[list[bytes]]:
        self._pickler.dump(question)
        message = self._buffer.getvalue()
        self._buffer.seek(0)
        self._buffer.truncate()
        for child in self._children:
            assert child.stdin
            with suppress(OSError):  # it has ended, and its last line says why
                child.stdin.write(message)
                child.stdin.flush()
        lines = [child.stdout.readline() for child in self._children if child.stdout]
        for line in lines:
            if not line.startswith(b"="):
                raise RuntimeError(line.decode(errors="replace").strip() or "the process ended")
        return [line.split(b"\t") for line in lines]

    def close(self) -> None:
        for child in self._children:
            child.kill()
            with suppress(OSError), child:  # closes the pipes, and waits
                pass
        self._children = []


def serve() -> None:
    """A child's whole life: it answers each pickled question with a line."""
    questions = pickle.Unpickler(sys.stdin.buffer)
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # a rule may print
    try:
        while True:
            rules, start, action = questions.load()
            with watchdog(rules), _clock_readings(rules) as readings:
                outcome = _outcome(start, action)
            parts = [*(readings[:1] or [""]), *(ascii(_plain(part)) for part in outcome)]
            print("=" + "\t".join(parts), file=answers, flush=True)
    except CAUGHT as error:
        print(ascii(error), file=answers, flush=True)


@contextmanager
def _clock_readings(rules: Ruleset) -> Iterator[list[str]]:
    """Gives a list, which gets a few words for each time that the user's code reads the clock."""
    owners = {
        id(code): part.name
        for part, users in zip(own_parts(rules), users_code(rules), strict=True)
        for code in users.codes
    }
    readings: list[str] = []

    def watch(frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and called.__name__ in CLOCK_NAMES and id(frame.f_code) in owners:
            if called.__self__ in (time, date, datetime):
                where = f"{owners[id(frame.f_code)]}.{frame.f_code.co_name} (line {frame.f_lineno})"
                readings.append(f"{where} reads the clock with {called.__name__}()")

    sys.setprofile(watch)
    try:
        yield readings
    finally:
        sys.setprofile(None)


def _outcome(
    start: State | Callable[[], State], action: Action | None
) -> tuple[object, object, object]:
    try:
        state = start() if callable(start) else start
        state, events = step(state, action) if action else (state, ())
        game = state._game
        return snapshot(game), events, [moves(game.copy(), player) for player in game.players]
    except CAUGHT as error:
        return type(error).__name__, None, None


def _plain(value: Any) -> object:
    """A value that prints alike in every process, if it is equal in them."""
    if attrs.has(type(value)):
        return type(value).__name__, _plain(attrs.astuple(value, recurse=False))
    if isinstance(value, set | frozenset | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return sorted(ascii(_plain(item)) for item in items)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | None) else type(value).__name__
