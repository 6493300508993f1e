"""What the lab's checks raise, and what a user gets of it."""

from __future__ import annotations

import traceback
from typing import Literal, TypeAlias

from attrs import frozen

from uno_engine.core import HOOKS, Game, Rule
from uno_engine.engine._state import State
from uno_engine.model._actions import Action
from uno_engine.model._illegal import IllegalActionError
from uno_engine.storage._converter import is_built_in

Kind: TypeAlias = Literal[
    "cards",
    "state",
    "no_move",
    "stalls",
    "endless",
    "no_winner",
    "endless_game",
    "moves",
    "raises",
    "hangs",
    "impure",
    "leak",
    "saving",
    "determinize",
    "promise",
    "invariant",
]

HOOK_NAMES = (*HOOKS, "reveal", "resample")


class Fault(Exception):
    """A check failed.

    Attributes:
        cause: Tells this fault from others of its kind, and stays the same as a case is shrunk.
        further: The moves that the check itself made, from the state that it was given.
        viewer: For a leak, who can tell.
        twin: For a leak, the game that the viewer can tell from the real one.
        on_move: For a leak, whether it is in a move, and not in a view.
        before: For a move that went differently when it was made again, the state before it.
        in_views: Whether it took a look at every player's view to find it.
    """

    def __init__(self, kind: Kind, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.kind: Kind = kind
        self.message = message
        self.cause = cause
        self.further: tuple[Action, ...] = ()
        self.viewer: str | None = None
        self.twin: Game | None = None
        self.on_move = False
        self.before: State | None = None
        self.in_views = False


class Hang(BaseException):
    """Stops a hook that doesn't return. It is no `Exception`, so that the hook won't catch it."""


CAUGHT = (Exception, SystemExit, Hang)
"""All that a user's code may end in, and that is its fault."""


@frozen
class Finding:
    """Something wrong with a variant.

    Attributes:
        kind: A stable word for what sort of fault it is, such as `no_move` or `leak`.
        message: What is wrong, and what must happen for the fault to appear.
        scenario: The text of a scenario file on which `check` fails for this reason.
    """

    kind: str
    message: str
    scenario: str


def as_fault(error: BaseException, *further: Action) -> Fault:
    """Any exception as a fault. `further` are moves that came before those that it knows of."""
    fault = error if isinstance(error, Fault) else _blame(error)
    fault.further = (*further, *fault.further)
    return fault


def _blame(error: BaseException) -> Fault:
    hooks = _running_hooks(error) or [("The engine, under these rules,", "")]
    if isinstance(error, Hang):
        hook = hooks[0][0]  # the outermost, since an endless loop may be calling others
        advice = "Look for a loop that can't end, or a call that waits."
        return Fault("hangs", f"{hook} never returns. {advice}", hook)
    culprit = "".join(hooks[-1])
    if isinstance(error, IllegalActionError):
        return Fault("moves", f"{culprit} refuses a move that is listed as legal: {error}", culprit)
    if isinstance(error, SystemExit):
        return Fault("raises", f"{culprit} calls exit, which would end the whole program.", culprit)
    what = f"{culprit} raises {type(error).__name__}"
    return Fault("raises", f"{what}: {error}".rstrip(": .") + ".", what)


def _running_hooks(error: BaseException) -> list[tuple[str, str]]:
    """The hooks in the traceback, each with its line: the user's own, if there are any."""
    users: list[tuple[str, str]] = []
    built_in: list[tuple[str, str]] = []
    found, file = users, None
    for frame, line in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        rule = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
        if isinstance(rule, Rule) and code.co_name in HOOK_NAMES:
            found = built_in if is_built_in(type(rule)) else users
            found.append((f"{rule.name}.{code.co_name}", ""))
            file = code.co_filename
        if code.co_filename == file:  # the hook, or a function beside it that it calls
            found[-1] = found[-1][0], f" (line {line})"
    return users or built_in
