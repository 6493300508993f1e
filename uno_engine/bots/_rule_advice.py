"""What the bots learn from the rules: their advice, and whether an action of their own would win.

Both are judged on a game that is made from the player's view, so that no secret steers a bot.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import floor, isfinite

from uno_engine.bots._random_choice import URGENT, Random, plain_worth
from uno_engine.bots._sketch import keeps_secrets, sketch
from uno_engine.core import Game, Hooks, hooks_of, overrides, perform
from uno_engine.engine._sampling import sample_cards, sample_game, unsampled
from uno_engine.engine._view import View
from uno_engine.model._actions import BUILT_IN_ACTIONS, Action, PlayLike
from uno_engine.model._cards import Card
from uno_engine.model._errors import RulesError, UnoError, quote

_DEALS_TO_BE_SURE = 12  # a bet that wins half the time passes for a sure win once in 4,096 times


@lru_cache(maxsize=64)
def has_advice(hooks: Hooks) -> bool:
    """Whether any rule gives advice, or could offer an action that the bots don't know."""
    return bool(hooks.adjust_worth) or any(
        any(kind not in BUILT_IN_ACTIONS for kind in part.actions)
        or (
            # Users need not list their actions.
            type(part).__module__.partition(".")[0] != "uno_engine"
            and (overrides(part, "offer_actions") or overrides(part, "offer_answers"))
        )
        for part, _ in hooks.parts
    )


@lru_cache(maxsize=64)
def advised_cards(hooks: Hooks) -> frozenset[str] | None:
    """The cards that the library's own rules give advice about; `None` if there is no such list.

    Besides their own actions and answers, they advise only on plays of the cards that they apply
    to, as a test shows.
    """
    advisers = [part for part, _ in hooks.parts if overrides(part, "adjust_worth")]
    if not all(overrides(part, "applies_to") for part in advisers):
        return None
    return frozenset(f.name for f in hooks.deck.faces if any(p.applies_to(f) for p in advisers))


def is_own(action: Action) -> bool:
    """Whether it is an action of a rule's own."""
    return type(action) not in BUILT_IN_ACTIONS


def check_view(view: object) -> None:
    if not isinstance(view, View):
        raise UnoError(
            f"A bot takes a View, and got {type(view).__name__}. Make one with view(state, player)."
        )


def imagine(view: View, random: Random | None = None) -> Game:
    """A game to judge moves on. Only a rule's advice can tell one such game from another."""
    if keeps_secrets(view.rules):
        return sample_cards(view, 0) if view.known_hands else sketch(view)
    if not hooks_of(view.rules).adjust_worth:
        return sample_cards(view, 0)
    return _sample(view, floor(random() * 2**53) if random else 0)


def _sample(view: View, seed: int) -> Game:
    return sample_cards(view, seed) if unsampled(view.rules) else sample_game(view, seed)


def advised(game: Game, action: Action, worth: float) -> float:
    """The worth once every rule has given its advice."""
    for adjust in game.hooks.adjust_worth:
        given = adjust(game, action, worth)
        if not isinstance(given, (int, float)) or not isfinite(given):
            raise RulesError(f"A rule's adjust_worth must give a number, not {quote(given)}.")
        worth = float(given)
    return worth


def wins_at_once(game: Game, action: Action) -> bool:
    """Whether the action makes its player win the round, or go out."""
    after = game.copy()
    perform(after, action)
    return action.player in after.round_winners or action.player in after.finished


@lru_cache(maxsize=64)
def _never_early(hooks: Hooks) -> tuple[type[Action], ...]:
    return tuple(kind for part, _ in hooks.parts if not part.wins_early for kind in part.actions)


def might_win(hooks: Hooks, legal: Sequence[Action], hand: Sequence[Card]) -> list[Action]:
    """The rules' own actions that are worth trying for a win."""
    late = _never_early(hooks)
    return [a for a in legal if (_uses_up(a, hand) if type(a) in late else is_own(a))]


def _uses_up(action: Action, hand: Sequence[Card]) -> bool:
    """Whether it may get rid of a last card. To claim another card is no sure way to."""
    return len(hand) < 2 and (not isinstance(action, PlayLike) or action.card in hand)


def sure_wins(view: View) -> list[Action]:
    """The rules' own actions that win on each of several deals that fit the view."""
    found = might_win(hooks_of(view.rules), view.legal_actions, view.hand)
    for seed in range(_DEALS_TO_BE_SURE):
        if not found:
            break
        try:
            game = _sample(view, seed)
            found = [action for action in found if wins_at_once(game, action)]
        except Exception:  # a rule may fail without its secrets; a real fault shows in real play
            return []
    return found


def opinions(view: View, random: Random) -> list[float]:
    """For the bots that play at random: `rate`, from a view."""
    hooks = hooks_of(view.rules)
    if not has_advice(hooks) or not view.legal_actions:
        return []
    wins = sure_wins(view)
    game = imagine(view, random) if hooks.adjust_worth else None
    return rate(game, view.legal_actions, view.bluffs, wins)


def rate(
    game: Game | None, legal: Sequence[Action], bluffs: Sequence[Action], wins: Sequence[Action]
) -> list[float]:
    """The worth of each action, or an empty list if all have their `plain_worth`.

    `game` is where to ask for advice, if any rule gives it.
    """
    worths = plain = [plain_worth(action, bluffs) for action in legal]
    if wins:
        worths = [URGENT if a in wins else worth for a, worth in zip(legal, worths, strict=True)]
    if game is not None:
        worths = [advised(game, a, worth) for a, worth in zip(legal, worths, strict=True)]
    return [] if worths == plain else worths
