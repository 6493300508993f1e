"""Whether a turn, a round and a game can end, judged by trying hard to get there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from uno_engine.bots._playout import random_move
from uno_engine.bots._random import seeded
from uno_engine.bots._random_choice import Random, one_of
from uno_engine.core import (
    Game,
    Ruleset,
    draw_veto,
    first_deal,
    hooks_of,
    moves,
    option_values,
    perform,
    seat_players,
)
from uno_engine.lab._parts import own_parts
from uno_engine.lab._verify._faults import CAUGHT, Fault, as_fault
from uno_engine.model._actions import Action, Deal, Draw, Pass, Play
from uno_engine.model._errors import SetupError
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._pending import AT_REST, CHOOSE, GAME_OVER
from uno_engine.text._notation import format_move

_DEALS = 16
_LONG_STALL = 1500  # moves
_LONG_GAME = 300  # rounds
_LONG_STANDSTILL = 110  # rounds in which no score changes
_BOOSTS = 40


def patience(rules: Ruleset) -> int:
    """How many moves each attempt to end a round gets."""
    return 2000 + 20 * len(rules.cards)


def target_score(rules: Ruleset) -> int:
    return int(option_values(rules).get("target_score", 500))


class _Attempt:
    """A game that is played on with the plain hooks. A fault on the way tells of the moves."""

    def __init__(self, game: Game, random: Random) -> None:
        self.game = game.altered(hooks=hooks_of(game.rules))
        self.random = random
        self.actions: list[Action] = []

    @contextmanager
    def playing(self) -> Iterator[Game]:
        try:
            yield self.game
        except CAUGHT as error:
            raise as_fault(error, *self.actions) from None

    def make(self, action: Action) -> None:
        self.actions.append(action)
        perform(self.game, action)

    def finish_round(self, stride: int | None, limit: int) -> bool:
        """Play sensibly, with any move at all after each `stride`; or with `None`, try to block."""
        game, last = self.game, None
        for count in range(limit):
            if game.phase in AT_REST:
                break
            if stride and count % (stride + 1):
                try:
                    action = random_move(game, self.random, last)
                except ValueError:
                    self._check_not_stuck()
                    raise
            else:
                legal = [move for player in game.active for move in moves(game, player)]
                if not legal:
                    self._check_not_stuck()
                if stride is None:
                    legal = [move for move in legal if isinstance(move, Draw | Pass)] or legal
                action = one_of(legal, self.random)
            self.make(action)
            last = action.player
        return game.phase in AT_REST

    def _check_not_stuck(self) -> None:
        if not moves(self.game, self.game.current):
            raise no_move(self.game)


def no_move(game: Game) -> Fault:
    cause = ""
    if game.question is not None:
        cause = f" The question of {game.question.rule} has no answer that is allowed."
    elif veto := draw_veto(game.copy(), game.current, False):
        cause = f" A veto_draw refuses the draw with the code {veto.code}."
    return Fault("no_move", f"{game.current} must move, and has no legal move.{cause}")


def check_round_ends(game: Game, haste: int = 1) -> int:
    """Gives the number of moves that it took to see that the round can end."""
    # With cards left in the box, a position can be hopeless through no fault of the rules.
    if game.boxed:
        return 0
    random, limit = seeded(0), patience(game.rules)
    for failed, stride in enumerate((50, 4, 0, None)):
        attempt = _Attempt(game, random)
        with attempt.playing():
            if attempt.finish_round(stride, limit // haste):
                return failed * limit + len(attempt.actions)
    raise Fault("endless", f"The round can't end: four tries of {limit:,} moves found no way.")


def check_no_stall(game: Game) -> None:
    """No action that a rule offers may be there to be made for ever, with play at a standstill."""
    if game.phase in AT_REST:
        return
    for first in {(type(a), a.player == game.turn): a for a in _extras(game)}.values():
        attempt = _Attempt(game, seeded(0))
        with attempt.playing():
            stalls = _stalls(attempt, first)
        if stalls:
            raise Fault(
                "stalls",
                f"`{format_move(first)}` can be made again and again, so an eager bot would hang "
                "the game. Offer it only until it is used: remember who has made it, "
                "and don't forget that before play has moved on.",
                type(first).__name__,
            )


def _extras(game: Game) -> list[Action]:
    """The legal actions that rules offer, besides cards and answers."""
    found = []
    for player in game.active:
        offered = [a for offer in game.offers(player).actions for a in offer(game.copy(), player)]
        if offered := [action for action in offered if not isinstance(action, Play)]:
            found += [action for action in moves(game.copy(), player) if action in offered]
    return found


def _stalls(attempt: _Attempt, action: Action) -> bool:
    game, kind = attempt.game, type(action)
    turn, in_turn, was_asking = game.turn, action.player == game.turn, game.phase is CHOOSE
    seen = set()
    for _ in range(_LONG_STALL):
        if game.phase is CHOOSE and not was_asking:  # the action has opened a question
            choices = list(moves(game, game.current))
        else:
            choices = [a for a in _extras(game) if (a.player == game.turn) == in_turn]
            choices = [a for a in choices if type(a) is kind] or choices
            if choices and game.key() in seen:
                return True
            seen.add(game.key())
        if not choices:
            return False
        attempt.make(one_of(choices, attempt.random) if attempt.actions else action)
        if game.phase in AT_REST or (in_turn and game.turn != turn):
            return False
    return game.phase is not CHOOSE or was_asking or len(seen) > 10


class DealFault(Exception):
    """A fault in a game that a check dealt for itself, from this seed."""

    def __init__(self, fault: Fault, seed: int) -> None:
        self.fault = fault
        self.seed = seed


def check_winnable(rules: Ruleset, players: tuple[str, ...]) -> None:
    """Some round must get a winner, and the game must end.

    Raises:
        DealFault: If not, or if anything else goes wrong on the way.
    """
    if found := _unwinnable(rules, players):
        raise DealFault(found.fault, found.seed)


@lru_cache(maxsize=64)
def _unwinnable(rules: Ruleset, players: tuple[str, ...]) -> DealFault | None:
    seed, limit = 0, patience(rules)
    try:
        for seed in range(_DEALS):
            attempt = _dealt(rules, players, seed)
            with attempt.playing() as game:
                attempt.finish_round(50 if seed % 2 else 4, limit)
            if game.round_winners or game.winners:
                break
        else:
            seed = 0
            raise Fault(
                "no_winner",
                f"No round gets a winner, in {_DEALS} deals played out. Look for a veto that "
                "refuses every last card, or a hook that never lets a hand stay empty.",
            )
        for seed, stride in enumerate((50, 4) if own_parts(rules) else ()):
            attempt = _dealt(rules, players, seed)
            with attempt.playing() as game:
                if not _never_ends(attempt, stride, limit):
                    return None
            if seed:
                raise _endless_game(game)
    except SetupError:  # a rule bars this table
        return None
    except CAUGHT as error:
        return DealFault(as_fault(error), seed)
    return None


def _dealt(rules: Ruleset, players: tuple[str, ...], seed: int) -> _Attempt:
    game = seat_players(rules, players, seed)
    first_deal(game)
    return _Attempt(game, seeded(seed))


def _never_ends(attempt: _Attempt, stride: int, limit: int) -> bool:
    game, last_change, record, last_record = attempt.game, 0, 0, 0
    while game.round <= _LONG_GAME and game.round - last_change <= _LONG_STANDSTILL:
        before = game.scores
        if not attempt.finish_round(stride, limit) or game.phase is GAME_OVER:
            return False
        last_change = game.round if game.scores != before else last_change
        if (best := max(map(abs, game.scores.values()))) > record:
            record, last_record = best, game.round
        attempt.make(Deal(game.turn))
    return game.round - last_record > 30 or not _ends_later(game, attempt.random, limit)


def _ends_later(game: Game, random: Random, limit: int) -> bool:
    """The scores are still growing, so skip ahead to see whether the game is merely long."""
    for _ in range(_BOOSTS):
        scores = FrozenMap({player: 2 * score for player, score in game.scores.items()})
        attempt = _Attempt(game.altered(scores=scores, round=min(2 * game.round, 10**6)), random)
        game = attempt.game
        try:
            if not attempt.finish_round(50, limit) or game.phase is GAME_OVER:
                return True
            attempt.make(Deal(game.turn))
        except Exception:  # no real game need ever have these scores
            return True
    return False


def _endless_game(game: Game) -> Fault:
    scores = ", ".join(f"{player} {score:,}" for player, score in game.scores.items())
    return Fault(
        "endless_game",
        f"The game can't end: two games were played from the first deal, and neither got a winner. "
        f"After {game.round - 1} rounds of the second, the scores were {scores}, and the target is "
        f"{target_score(game.rules):,}.",
    )


def capped_rounds(rules: Ruleset, players: tuple[str, ...], cap: int, most: int) -> tuple[int, int]:
    """How many rounds between ordinary bots ran to the cap, and how many were played."""
    capped = 0
    for seed in range(most):
        try:
            capped += not _dealt(rules, players, seed).finish_round(cap, cap)
        except Exception:  # it is for the search to find and explain
            break
        if capped == 2:
            break
    return capped, seed + 1
