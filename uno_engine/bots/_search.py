"""Tries its moves on deals that fit its view."""

from __future__ import annotations

from copy import deepcopy
from math import sqrt

from attrs import evolve

from uno_engine.bots._evaluation import Evaluation
from uno_engine.bots._heuristic import HeuristicBot
from uno_engine.bots._outlook import prospects
from uno_engine.bots._random import seeded
from uno_engine.bots._random_choice import URGENT
from uno_engine.bots._rule_advice import has_advice
from uno_engine.bots._tells import Tells, read_tells
from uno_engine.bots._trials import (
    Calibration,
    is_silent,
    leads,
    likely_deal,
    mean,
    played,
    standard_error,
    tempered,
    try_out,
)
from uno_engine.core import hooks_of
from uno_engine.engine._view import View
from uno_engine.model._actions import Action, CallUno, Catch, Challenge, Draw, Play
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._pending import TURN

# A move must lead the advised one by this many wins times the square root of the deals tried, which
# is how a lead that is mere luck grows.
_MARGIN = 0.15

# Calls and catches need no search, and the advice on a challenge already goes by the odds.
_NOT_SEARCHED = (CallUno, Catch, Challenge)


class SearchBot:
    """Tries each move on deals that fit its view, and takes the one that turns out best.

    The game's own rules run its playouts, so it plays any variant. It starts from `HeuristicBot`'s
    move, and follows that bot out of turn. Keep one for a whole round, and it also learns from the
    others' draws and wilds.

    Args:
        seed: With the views that it is shown, fixes its play. With none, it takes system entropy.
        playouts: The most playouts that it spends on one move.
    """

    def __init__(self, seed: int | None = None, playouts: int = 400) -> None:
        if not isinstance(playouts, int) or isinstance(playouts, bool) or playouts < 1:
            raise UnoError(f"playouts is a whole number, 1 or more, not {quote(playouts)}.")
        self._random = seeded(seed)
        self._adviser = HeuristicBot(seed)
        self._playouts = playouts
        self._tells: Tells = {}
        self._last: tuple[View, Action] | None = None

    def choose(self, view: View) -> Action:
        """Its action as the current player.

        Raises:
            RulesError: If a rule has a secret memory and does not say how to resample it.
        """
        action = self._adviser.choose(view)
        if self._last is not None:
            self._tells = read_tells(self._tells, *self._last, view)
        if not isinstance(action, _NOT_SEARCHED):
            action = self._search(view, action)
        self._last = view, action
        return action

    def interject(self, view: View) -> Action | None:
        """Its action out of turn, if any."""
        return self._adviser.interject(view)

    def evaluate(self, view: View) -> tuple[Evaluation, ...]:
        """Each of the player's moves with its chance of winning the round, best first.

        Actions that differ only by the call of UNO are one move, with the call. `HeuristicBot`'s
        move comes first unless another is clearly better: one that leads it only by what could be
        luck is given the same chance. The playouts are shared equally among the moves, and each
        gets at least one. This doesn't change the bot.

        Raises:
            RulesError: If a rule has a secret memory and does not say how to resample it.
        """
        advice = self._adviser.evaluate(view)
        advice = tuple(each for each in advice if not is_silent(each.action, view.legal_actions))
        if not advice:
            return ()
        tells = read_tells(self._tells, *self._last, view) if self._last else {}
        random = deepcopy(self._random.__self__).random  # type: ignore[attr-defined]
        actions, calibration = [each.action for each in advice], Calibration()
        deals = max(1, self._playouts // len(actions))
        results = try_out(view, tells, actions, deals, random, calibration)
        plain, even = actions[0], 1 / max(1, len(view.teams or view.players))
        rated = [_rated(each, results[each.action], calibration.error, even) for each in advice]
        rated = [
            each if leads(results, each.action, plain) else _at_most(each, rated[0].worth)
            for each in rated
        ]
        rated.sort(key=lambda each: -each.worth)
        if rated[0].action != plain:
            rated[0] = evolve(rated[0], reason="best_chance")
        return tuple(rated)

    def _search(self, view: View, advised: Action) -> Action:
        """Sequential halving: each equal share of the budget drops the worse half of the moves."""
        wins = dict.fromkeys([advised, *self._worth_trying(view, advised)][: self._playouts], 0.0)
        left, deals = self._playouts, 0
        while len(wins) > 1:
            stages = (len(wins) - 1).bit_length()
            share = max(left // stages // len(wins), left >= len(wins))
            for _ in range(share):
                deals += self._try(view, wins)
            left -= share * len(wins)
            lead = {advised: _MARGIN * sqrt(deals)}
            ranked = sorted(wins, key=lambda action: -wins[action] - lead.get(action, 0))
            wins = {action: wins[action] for action in ranked[: (len(ranked) + 1) // 2]}
        return next(iter(wins))

    def _try(self, view: View, wins: dict[Action, float]) -> bool:
        """Play every move out on one deal, so that its luck cancels. Say if the deal would do."""
        deal = likely_deal(view, self._tells, self._random)
        if deal is None:
            return False
        for action in wins:
            wins[action] += prospects(played(deal, action, self._random), action.player)
        return True

    def _worth_trying(self, view: View, advised: Action) -> list[Action]:
        legal = view.legal_actions
        if len(legal) > 1 and has_advice(hooks_of(view.rules)):
            advice = self._adviser.evaluate(view)
            if advice[0].worth >= URGENT:
                return []
            legal = tuple(e.action for e in advice if e.reason != "rule_advice" or e.worth >= 0)
        skipped: tuple[type[Action], ...] = _NOT_SEARCHED
        # Under the built-in rules a draw can pay by saving a wild, and seldom otherwise.
        if isinstance(advised, Play) and advised.card.color:
            if view.phase is TURN and not view.rules.custom:
                skipped += (Draw,)
        return [a for a in legal if not isinstance(a, skipped) and not is_silent(a, legal)]


def _rated(advice: Evaluation, results: list[float], error: float, even: float) -> Evaluation:
    """The chance that the results show, with an interval as Agresti and Coull make one.

    Two wins and two losses are added to the results, so that a few that agree prove little. `error`
    is that of the results which are estimates.
    """
    if not results:
        return evolve(advice, worth=0.5, interval=(0.0, 1.0))
    padded = [*results, 0.0, 0.0, 1.0, 1.0]
    luck, doubt = standard_error(padded), error * mean([0 < x < 1 for x in results])
    middle, margin = mean(padded), 1.96 * sqrt(luck * luck + doubt * doubt)
    worth = tempered(results, doubt, even)
    ends = max(0.0, min(worth, middle - margin)), min(1.0, max(worth, middle + margin))
    return evolve(advice, worth=worth, interval=ends)


def _at_most(rated: Evaluation, most: float) -> Evaluation:
    low, high = rated.interval or (0.0, 1.0)
    return evolve(rated, worth=min(most, rated.worth), interval=(min(most, low), high))
