"""Finds state that a rule keeps outside the table, and that shows only after another game.

One hook writes a global, and another reads it. Each is steady when it is called twice in a row. So
calls are recorded, and made again when other games have been played.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from uno_engine.core import EventLog, Game, Rule, Ruleset, hooks_of, moves, perform
from uno_engine.engine._play import apply
from uno_engine.engine._state import State
from uno_engine.engine._view import view_of
from uno_engine.lab._measure._firing import UNWATCHED
from uno_engine.lab._parts import own_parts
from uno_engine.lab._scenarios._sketch import Sketch
from uno_engine.lab._verify._crowd import Crowd
from uno_engine.lab._verify._faults import Fault
from uno_engine.lab._verify._starts import Starts
from uno_engine.model._actions import Action

ELSEWHERE = "elsewhere"  # the cause of such a fault
OTHER_GAMES = 40

_MOST_CALLS = 12  # of one hook in one move
_MOST_ITEMS = 1000
_MOVES_OF_EACH = 30


class Call(NamedTuple):
    name: str
    method: Callable[..., Any]
    game: Game
    args: tuple[Any, ...]
    outcome: object


class Recorder:
    """Gives the calls of the user's hooks that a deal or a move leads to."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._own = {part.name for part in own_parts(rules)}
        self._calls: list[Call] = []
        self._hooks = hooks_of(rules).watched(self._watch)

    def deal(self, start: Sketch) -> list[Call]:
        self._calls = []
        return self._look_round(start.state(self.rules, self._hooks)._game)

    def move(self, before: State, action: Action) -> list[Call]:
        self._calls = []
        game = before._game.altered(hooks=self._hooks)
        perform(game, action)
        return self._look_round(game)

    def _look_round(self, game: Game) -> list[Call]:
        """Ask what players, buttons and bots would ask next."""
        game = game.altered(hooks=self._hooks)
        for player in game.active:
            moves(game, player)
        for action in view_of(game.copy(), game.current).legal_actions[:_MOST_CALLS]:
            for label in game.hooks.label_action:
                label(game, action)
            for advise in game.hooks.adjust_worth:
                advise(game, action, 0.0)
        return self._calls

    def _watch(self, part: Rule, hook: str, method: Callable[..., Any]) -> Callable[..., Any]:
        name = f"{part.name}.{hook}"

        def recorded(game: Game, *args: Any) -> Any:
            if sum(call.name == name for call in self._calls) < _MOST_CALLS:
                kept, given = game.altered(hooks=hooks_of(self.rules)), _copies(args)
                self._calls.append(Call(name, method, kept, given, _outcome(method, kept, given)))
            return method(game, *args)

        return recorded if part.name in self._own and hook not in UNWATCHED else method


def _copies(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """A modifier may change the dict that it is given, and return it."""
    return tuple(dict(arg) if type(arg) is dict else arg for arg in args)


def _outcome(method: Callable[..., Any], game: Game, args: tuple[Any, ...]) -> object:
    log = EventLog()
    copy = game.altered(observer=log)
    try:
        result = method(copy, *_copies(args))
        if isinstance(result, Iterator):
            result = tuple(islice(result, _MOST_ITEMS))
    except Exception as error:
        return type(error)
    return _copies((result,)), copy.key(), log.events


def check_calls(calls: Sequence[Call]) -> None:
    # The last comes first, or an earlier call could put back what a later one reads.
    for call in reversed(calls):
        if _outcome(call.method, call.game, call.args) != call.outcome:
            raise Fault(
                "impure",
                f"{call.name} does something else with the same table once another game has been "
                "played. Look for a global, or an attribute of the class, that a hook changes. "
                'Keep it with table.remember, and set lasts = "game" if later rounds need it.',
                ELSEWHERE,
            )


def check_after_other_games(
    rules: Ruleset, calls: Sequence[Call], games: int = OTHER_GAMES
) -> None:
    """Play games that have nothing to do with these calls, and make them again on the way."""
    for _ in _other_games(rules, games) if calls else ():
        check_calls(calls)


def _other_games(rules: Ruleset, games: int) -> Iterator[None]:
    """Pauses after every tenth move, and at the end of each game."""
    random = Random(0)
    starts = Starts(rules, random)
    for _ in range(games):
        with suppress(Exception, SystemExit):  # it is for other checks to find and explain
            state = starts.any().state(rules)
            crowd = Crowd(state.players, random, eager=True)
            for count in range(1, _MOVES_OF_EACH):
                state = apply(state, crowd.choose(state))
                if state.is_over:
                    break
                if count % 10 == 0:
                    yield
        yield
