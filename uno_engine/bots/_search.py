"""Tries its moves on deals that fit its view."""

from __future__ import annotations

from uno_engine.bots._heuristic import HeuristicBot
from uno_engine.bots._playout import play_round
from uno_engine.bots._random import seeded
from uno_engine.engine._reducer import perform
from uno_engine.engine._sampling import sample_table
from uno_engine.engine._view import View
from uno_engine.model._actions import Action
from uno_engine.model._errors import UnoError, quote


class SearchBot:
    """Plays its moves out on deals that fit its view, and takes the one that wins most."""

    def __init__(self, seed: int | None = None, playouts: int = 200) -> None:
        if not isinstance(playouts, int) or isinstance(playouts, bool) or playouts < 1:
            raise UnoError(f"playouts is a whole number, 1 or more, not {quote(playouts)}.")
        self._random = seeded(seed)
        self._prior = HeuristicBot(seed)
        self._playouts = playouts

    def choose(self, view: View) -> Action:
        """Its action as the current player."""
        prior = self._prior.choose(view)
        if len(view.legal_actions) == 1:
            return prior
        deals = self._playouts // len(view.legal_actions)
        wins = dict.fromkeys(view.legal_actions, 0.0)
        wins[prior] = deals**0.5 + 1
        for _ in range(deals):
            deal = sample_table(view, int(self._random() * 2**53))
            for action in wins:
                table = deal.copy()
                perform(table, action)
                play_round(table, self._random, 1000)
                wins[action] += view.player in table.round_winners
        return max(wins, key=wins.__getitem__)

    def interject(self, view: View) -> Action | None:
        """Its action out of turn, if any."""
        return self._prior.interject(view)
