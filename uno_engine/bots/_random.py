"""The yardstick."""

from __future__ import annotations

import random as _random
from collections.abc import Callable, Sequence
from math import floor
from operator import attrgetter
from typing import TypeVar

from uno_engine.engine._view import View
from uno_engine.model._actions import Action, CallUno, Catch, Challenge, Deal, Draw, Pass, Play
from uno_engine.model._errors import UnoError
from uno_engine.model._shuffle import check_seed

T = TypeVar("T")
Random = Callable[[], float]


def seeded(seed: int | None) -> Random:
    """A stream of floats. `random()` is the one method that is the same on every Python."""
    return _random.Random(None if seed is None else check_seed(seed)).random


class RandomBot:
    """Plays a uniformly chosen playable card, names a random colour, and draws only when it must.

    It always calls UNO, stacks and jumps in, and never bluffs, challenges or catches.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = seeded(seed)

    def choose(self, view: View) -> Action:
        """Its action as the current player."""
        return random_action(view.legal_actions, view.bluffs, self._random)

    def interject(self, view: View) -> Action | None:
        """Its action out of turn, if any."""
        return late_call(view.legal_actions) or random_play(
            view.legal_actions, view.bluffs, self._random
        )


def late_call(legal: Sequence[Action]) -> Action | None:
    return next((action for action in legal if isinstance(action, CallUno)), None)


def random_action(legal: Sequence[Action], bluffs: Sequence[Action], random: Random) -> Action:
    if not legal:
        raise UnoError("This player has no move to choose.")
    if play := random_play(legal, bluffs, random):
        return play
    for action in legal:
        if isinstance(action, Draw | Pass | Deal):
            return action
    answers = [a for a in legal if not isinstance(a, Play | Challenge | Catch | CallUno)]
    return one_of(answers or legal, random)


def random_play(legal: Sequence[Action], bluffs: Sequence[Action], random: Random) -> Play | None:
    ways: dict[str, list[Play]] = {}
    for action in legal:
        if isinstance(action, Play) and action not in bluffs:
            ways.setdefault(action.card.name, []).append(action)
    return any_way(one_of(list(ways.values()), random), random) if ways else None


def any_way(ways: Sequence[Play], random: Random) -> Play:
    for way in ways:
        if way.uno:
            return one_of(list(filter(_calls_uno, ways)), random)
    return one_of(ways, random)


_calls_uno = attrgetter("uno")


def one_of(items: Sequence[T], random: Random) -> T:
    return items[floor(random() * len(items))] if len(items) > 1 else items[0]
