"""What a bot is, and how bots take their turns."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from uno_engine.bots._playout import chances
from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import may_interject, moves
from uno_engine.engine._state import State, table_of
from uno_engine.engine._view import View, view_of
from uno_engine.model._actions import Action
from uno_engine.model._pending import GAME_OVER


class Bot(Protocol):
    """A player who sees views only. Any object with these two methods will do."""

    def choose(self, view: View) -> Action:
        """Its action as the current player: one of `view.legal_actions`."""

    def interject(self, view: View) -> Action | None:
        """One of `view.legal_actions` out of turn, or `None` to let the chance go."""


def next_action(state: State, bots: Mapping[str, Bot], last: str | None = None) -> Action | None:
    """What the bots do next, or `None` if the game is over or waits for a person.

    Bots get their out-of-turn chances before the current player moves, in the direction of play.

    Args:
        state: The game.
        bots: The players who are bots.
        last: Who acted last. The chances start with the player after them.
    """
    return next_on_table(table_of(state), bots, last)


def next_on_table(table: LiveTable, bots: Mapping[str, Bot], last: str | None) -> Action | None:
    if table.phase is GAME_OVER:
        return None
    if may_interject(table):
        for player in chances(table, last):
            if player in bots and moves(table, player):
                action = bots[player].interject(view_of(table, player))
                if action is not None:
                    return action
    player = table.current
    return bots[player].choose(view_of(table, player)) if player in bots else None
