"""From a view back to a whole game, with everything hidden dealt at random."""

from __future__ import annotations

from attrs import evolve

from uno_engine.core import Game, Ruleset, hooks_of, keeps_drawing, overrides
from uno_engine.engine._state import State, seal
from uno_engine.engine._view import View, view_of
from uno_engine.engine._view import sample_cards as sample_cards
from uno_engine.model._actions import Action
from uno_engine.model._errors import RulesError, UnoError
from uno_engine.model._frozen_map import EMPTY
from uno_engine.model._pending import Poll
from uno_engine.model._shuffle import check_seed

_TRIES = 2000
_HOPELESS = 20  # deals in a row with no card that could be the drawn one


def determinize(view: View, seed: int) -> State:
    """A whole game that gives this view, with the hidden cards dealt at random.

    Every deal that fits the view is equally likely, or nearly so if the cards are two-sided. The
    same view and `seed` give the same game.

    Raises:
        RulesError: If a rule has a secret memory and does not say how to resample it.
    """
    if not isinstance(view, View):
        raise UnoError(f"Expected a View, as from view, and got {type(view).__name__}.")
    check_seed(seed)
    if view.backs and view.player not in view.players:  # as a stored one from release 1 may have
        view = evolve(view, backs=EMPTY)
    fitting, hopeless = None, 0
    for attempt in range(_TRIES):
        game = sample_game(view, seed, attempt)
        # A player's own drawn card is given, so another deal would make it no more plausible.
        is_good = view.drawn_card is not None or is_plausible(game)
        # Rules may offer moves that depend on a secret, and then only some deals fit.
        if (fitting is None or is_good) and view_of(game.copy(), view.player) == view:
            fitting = game
            if is_good:
                break
        # A fine since the draw can leave a hand in which no card would have caused the pause.
        if not is_good:
            hand = set(game.hands[game.turn])
            could_be = any(is_plausible(game.altered(drawn=code)) for code in hand)
            hopeless = 0 if could_be else hopeless + 1
        if fitting is not None and hopeless >= _HOPELESS:
            break
    if fitting is None:
        names = ", ".join(hooks_of(view.rules).stateful) or "none here"
        raise RulesError(
            f"No game gives this view: it is damaged, or a rule's resample ({names}) does not "
            "keep to what the rule reveals."
        )
    return seal(fitting)


def sample_game(view: View, seed: int, attempt: int = 0) -> Game:
    """One try at `determinize`, unchecked."""
    for name in unsampled(view.rules):
        raise RulesError(
            f"{name} has a secret memory, so determinize needs it to override resample or to "
            "set public = True."
        )
    game = sample_cards(view, seed, attempt).altered(memory=EMPTY)
    for name, rule in game.hooks.stateful.items():
        game.remember(rule, rule.resample(game, view.player, view._memory.get(name)))
    if game.polls:
        return game.altered(polls=tuple(_resampled(game, p, view.player) for p in game.polls))
    return game


def unsampled(rules: Ruleset) -> list[str]:
    """The rules that keep a secret and don't say how to make one up."""
    stateful = hooks_of(rules).stateful.items()
    return [name for name, rule in stateful if not rule.public and not overrides(rule, "resample")]


def _resampled(game: Game, poll: Poll, viewer: str | None) -> Poll:
    """The poll with the others' secret answers made up."""

    def guess(answer: Action) -> Action:
        choices = list(game.hooks.offer_answers[poll.rule](game, answer.player))
        return answer if answer.player == viewer or not choices else game.pick(choices, 1)[0]

    return evolve(poll, answers=tuple(map(guess, poll.answers))) if poll.secret else poll


def is_plausible(game: Game) -> bool:
    """Whether the game would have paused for the card that was dealt as the drawn one."""
    if game.drawn is None:
        return True
    could_go_on = game.cards_to_draw() and game.hooks.setup.longest_draw is None
    if could_go_on and keeps_drawing(game, game.turn, game.drawn):
        return False
    return bool(game.hooks.judge_drawn(game, game.turn, game.deck.faces[game.drawn]) != "keep")
