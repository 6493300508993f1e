"""Tries moves on the same likely deals, and turns the results into chances of winning the round."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt

from uno_engine.bots._honesty import is_believable, with_likely_claim
from uno_engine.bots._outlook import play_on, play_out, round_chance
from uno_engine.bots._random_choice import Random
from uno_engine.bots._tells import Tells, sample_with_tells
from uno_engine.core import Game, moves, perform
from uno_engine.engine._sampling import is_plausible
from uno_engine.engine._view import View
from uno_engine.model._actions import Action, Catch
from uno_engine.model._steps import with_call

Results = dict[Action, list[float]]
"""For each move, its chance on each deal."""

_MOST_REDEALS = 200
_CLEAR = 2.5  # standard errors. It is more than the usual 2, since several moves get their chance
_PLAYED_OUT = 3  # at first, one playout in this many goes on to the end of the round
_AMPLE = 200  # when so many have, it is half as often
_SPREAD = 0.03  # the variance of true chances, over the positions of a round

# How much evidence it takes to move the estimates halfway: playouts, and their squared deviations.
_DOUBT_OF_LEVEL, _DOUBT_OF_SLOPE = 6, 0.3


class Calibration:
    """Corrects the estimates that playouts end in, by how such rounds really ended.

    An estimate goes by the hands, and under some rules a good hand counts for little. The
    correction is a straight line, fitted to the playouts that were played out.
    """

    def __init__(self) -> None:
        self._pairs: list[tuple[float, float]] = []
        self._unchecked = 0

    def check(self, estimate: float, game: Game, player: str, random: Random) -> None:
        """Now and then, play the game out and note how it ended."""
        self._unchecked += 1
        if self._unchecked >= _PLAYED_OUT + _PLAYED_OUT * len(self._pairs) // _AMPLE:
            self._unchecked = 0
            play_out(game, random)
            self._pairs.append((estimate, round_chance(game, player)))

    def corrected(self, results: Results) -> Results:
        pairs = self._pairs
        mean = fsum([x for x, _ in pairs]) / max(1, len(pairs))
        shift = fsum([y - x for x, y in pairs]) / (len(pairs) + _DOUBT_OF_LEVEL)
        spread = fsum([(x - mean) * (x - mean) for x, _ in pairs]) + _DOUBT_OF_SLOPE
        tilt = min(0.0, max(-1.0, fsum([(x - mean) * (y - x) for x, y in pairs]) / spread))

        def correct(x: float) -> float:
            return min(1.0, max(0.0, x + shift + tilt * (x - mean))) if 0 < x < 1 else x

        return {action: list(map(correct, found)) for action, found in results.items()}

    @property
    def error(self) -> float:
        """The standard error of a corrected estimate."""
        squares = fsum([(y - x) * (y - x) for x, y in self._pairs])
        return sqrt(squares + _DOUBT_OF_LEVEL / 4) / (len(self._pairs) + _DOUBT_OF_LEVEL)


def try_out(
    view: View,
    tells: Tells,
    actions: Sequence[Action],
    deals: int,
    random: Random,
    calibration: Calibration,
) -> Results:
    """Each move's results on the same deals. There are fewer than `deals` if some don't fit."""
    results: Results = {action: [] for action in actions}
    for _ in range(deals):
        if deal := likely_deal(view, tells, random):
            for action, found in results.items():
                game = played(deal, action, random)
                found.append(estimate := round_chance(game, action.player))
                if 0 < estimate < 1:
                    calibration.check(estimate, game, action.player, random)
    return calibration.corrected(results)


def likely_deal(view: View, tells: Tells, random: Random) -> Game | None:
    """A deal that fits the view and the others' play, or `None` if this one turned out not to."""
    player = view.player or view.current_player
    for _ in range(_MOST_REDEALS):
        deal = with_likely_claim(sample_with_tells(view, tells, random), player, random)
        if is_believable(deal, random):
            break
    # A rule may offer moves that depend on a secret.
    return deal if moves(deal, player) == view.legal_actions and is_plausible(deal) else None


def played(deal: Game, action: Action, random: Random) -> Game:
    """The game a few turns after the move. A player who leaves out the call is caught."""
    game, player = deal.copy(), action.player
    perform(game, action)
    if game.exposed == player and with_call(action) != action:
        for other in game.others(player):
            if other not in game.team(player) and Catch(other, player) in moves(game, other):
                perform(game, Catch(other, player))
                break
    play_on(game, player, random)
    return game


def is_silent(action: Action, legal: Sequence[Action]) -> bool:
    """Whether it leaves out a call of UNO that it could make."""
    called = with_call(action)
    return called != action and called in legal


def mean(results: Sequence[float]) -> float:
    """With nothing to go by, it is evens."""
    return fsum(results) / len(results) if results else 0.5


def standard_error(results: Sequence[float]) -> float:
    middle = mean(results)
    return sqrt(fsum([(x - middle) * (x - middle) for x in results])) / len(results)


def tempered(results: Sequence[float], doubt: float, even: float) -> float:
    """The mean, moved towards an even chance as far as it may be luck. `doubt` is a further error.

    Among many noisy means, the high ones are mostly too high and the low ones too low.
    """
    luck = standard_error(results)
    noise = luck * luck + doubt * doubt
    return mean(results) + (even - mean(results)) * noise / (noise + _SPREAD)


def leads(results: Results, action: Action, other: Action, errors: float = _CLEAR) -> bool:
    """Whether the action did better than the other by more than luck would explain."""
    gains = [a - b for a, b in zip(results[action], results[other], strict=True)]
    gains += [1.0, -1.0]  # so that a few deals that agree prove little
    return mean(gains) > errors * standard_error(gains)
