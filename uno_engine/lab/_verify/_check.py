"""Runs scenario files, with the lab's invariants on after every move."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from attrs import frozen

from uno_engine.core import Rule
from uno_engine.engine._play import admit
from uno_engine.engine._state import State
from uno_engine.lab._scenarios._expect import mismatches
from uno_engine.lab._scenarios._sketch import Sketch
from uno_engine.lab._verify import _prospects
from uno_engine.lab._verify._elsewhere import Call, Recorder, check_after_other_games
from uno_engine.lab._verify._faults import CAUGHT, Fault, as_fault
from uno_engine.lab._verify._inspector import Inspector, Invariant, Turn, check_invariants
from uno_engine.model._actions import Action, Leave
from uno_engine.model._errors import NotationError
from uno_engine.model._illegal import IllegalActionError
from uno_engine.model._notebook import printable
from uno_engine.storage._files import FilePath
from uno_engine.storage._record import read_move
from uno_engine.storage._scenario import Case, Move, first_state, load_cases

_LAST = 8  # moves of a case, that are made again after other games


@frozen
class Failure:
    """One way in which a case went wrong.

    Attributes:
        where: The move, the key of `expect`, or for a broken invariant its `Finding.kind`.
    """

    where: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return printable(f"{self.where}: expected {self.expected}, got {self.actual}")


@frozen
class CaseResult:
    """How one case of a scenario file went."""

    name: str
    failures: tuple[Failure, ...]

    @property
    def passed(self) -> bool:
        """Whether nothing went wrong."""
        return not self.failures


def check(
    path: FilePath, *, custom: Iterable[type[Rule]] = (), invariants: Iterable[Invariant] = ()
) -> tuple[CaseResult, ...]:
    """Run every case of a scenario file.

    Args:
        path: The file.
        custom: The rule classes that it may name.
        invariants: Your own checks, as for `verify`.

    Raises:
        LoadError: If the file can't be read.
    """
    invariants = check_invariants(invariants)
    return tuple(run_case(case, invariants) for case in load_cases(path, custom))


def run_case(case: Case, invariants: Iterable[Invariant] = ()) -> CaseResult:
    inspector = Inspector(case.rules, invariants, thorough=True)
    # Only Python can reach outside the table, and looking for that takes seconds for each case.
    inspector.processes.needed &= bool(case.rules.custom)
    with inspector.running():
        try:
            return CaseResult(case.name, tuple(_failures(case, inspector)))
        except _prospects.DealFault as dealt:
            fault = dealt.fault
        except CAUGHT as error:
            fault = as_fault(error)
    return CaseResult(case.name, (Failure(fault.kind, "a sound game", fault.message),))


def _failures(case: Case, inspector: Inspector) -> list[Failure]:
    turns: list[Turn] = []
    start = partial(first_state, case.start, case.rules)
    first = state = inspector.adopt(start())
    for move in case.moves:
        action, outcome = _attempt(state, move)
        if failure := _judge(move, outcome):
            return [failure]
        if action is not None:
            turns.append((state, action, state := inspector.move(state, action)))
    # The case's own moves come first: its finding is not to be hidden by another on the way.
    for before, action, after in reversed(turns):
        inspector.processes.check(before, action)
        inspector.check_move(before, action, after)
        inspector.check_state(after)
    inspector.check_state(first)
    inspector.processes.check(start)
    inspector.check_replay(turns)
    # These come before any other game, which may set a global for good.
    calls = _last_calls(case, turns) if case.rules.custom else []
    _prospects.check_round_ends(state._game)
    # Whole games are slow, and a finding about them has no moves.
    if case.rules.custom or not (inspector.has_own and turns):
        _prospects.check_winnable(case.rules, first.players)
    if case.rules.custom:
        if start() != first:
            raise Fault("impure", "The game starts differently when it is set up again.")
        check_after_other_games(case.rules, calls)
    if inspector.has_own or any(isinstance(action, Leave) for _, action, _ in turns):
        inspector.check_views(state)
    return [Failure(key, _show(a), _show(b)) for key, a, b in mismatches(state, case.expect)]


def _last_calls(case: Case, turns: list[Turn]) -> list[Call]:
    recorder = Recorder(case.rules)
    calls = recorder.deal(Sketch(case.start))
    for before, action, _ in turns[-_LAST:]:
        calls += recorder.move(before, action)
    return calls


def _attempt(
    state: State, move: Move
) -> tuple[Action | None, IllegalActionError | NotationError | None]:
    """The move's action if it is legal, and otherwise its refusal."""
    try:
        return admit(state, read_move(state, move.player, move.text)), None
    except (IllegalActionError, NotationError) as refusal:
        return None, refusal


def _judge(move: Move, refusal: IllegalActionError | NotationError | None) -> Failure | None:
    expected = move.refusal or "it to be accepted"
    if refusal is None:
        return Failure(move.line, expected, "it accepted") if move.refusal else None
    if move.refusal in ("illegal", refusal.code):
        return None
    return Failure(move.line, expected, f"{refusal.code} ({refusal})")


def _show(value: object) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, list) else str(value)
