"""Plays as good players advise."""

from __future__ import annotations

from collections import Counter

from uno_engine.bots._random import late_call, one_of, seeded
from uno_engine.engine._view import View
from uno_engine.model._actions import Action, Catch, Challenge, ChooseColor, Play


class HeuristicBot:
    """Sheds its long colour, keeps wilds for the end, and aims at a player about to go out.

    It always calls UNO, and catches those who don't.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = seeded(seed)

    def choose(self, view: View) -> Action:
        """Its action as the current player."""
        held = Counter(card.color for card in view.hand)

        def worth(action: Action) -> float:
            if isinstance(action, Play) and action not in view.bluffs:
                return (
                    10
                    + held[action.color or action.card.color]
                    + action.uno
                    - 8 * action.card.is_wild
                )
            if isinstance(action, ChooseColor):
                return held[action.color]
            return -1 if isinstance(action, Play | Catch | Challenge) else 0

        best = max(map(worth, view.legal_actions))
        return self._catch(view) or one_of(
            [a for a in view.legal_actions if worth(a) == best], self._random
        )

    def interject(self, view: View) -> Action | None:
        """Its action out of turn, if any."""
        plays = [action for action in view.legal_actions if isinstance(action, Play)]
        return late_call(view.legal_actions) or self._catch(view) or (plays[-1] if plays else None)

    def _catch(self, view: View) -> Action | None:
        return next(
            (a for a in view.legal_actions if isinstance(a, Catch) and a.target == view.exposed),
            None,
        )
