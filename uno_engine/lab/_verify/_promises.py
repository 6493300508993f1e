"""What the built-in options tell the players, which another rule can make untrue."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from uno_engine.core import Game, Option, Ruleset
from uno_engine.lab._verify._faults import Fault
from uno_engine.model._pending import AT_REST

Promise: TypeAlias = Callable[[Any, Game, Game], Iterator[tuple[str, str]]]
"""From an option and the games around a move, to each breach and its remedy."""


def _partners_share(option: Option[bool], before: Game, after: Game) -> Iterator[tuple[str, str]]:
    for team in after.teams if after.phase in AT_REST else ():
        team = tuple(player for player in team if player in before.contenders)
        gains = {player: after.scores[player] - before.scores[player] for player in team}
        if len(set(gains.values())) > 1:
            told = " and ".join(f"{player} scores {gain}" for player, gain in gains.items())
            yield told, "Give the same points to everyone in table.team(player)."
        # A made-up position may start partners on different scores, and then one can win alone.
        is_level = len({before.scores[player] for player in team}) == 1
        winners = [player for player in team if player in after.winners]
        others = [player for player in team if player in after.contenders and player not in winners]
        if is_level and winners and others:
            told = f"{winners[0]} wins the game without {others[0]}"
            yield told, "Name everyone in table.team(player) as a winner."


def _large_hands_go(option: Option[int], before: Game, after: Game) -> Iterator[tuple[str, str]]:
    for player in () if after.phase in AT_REST else after.active:
        if (size := len(after.hands[player])) >= option.value:
            yield (
                f"{player} plays on with {size} cards",
                "It notices only cards that are drawn. When you give or deal more, call put_out.",
            )


def _last_card_fits(option: Option[str], before: Game, after: Game) -> Iterator[tuple[str, str]]:
    has_grown = len(after.discard) > len(before.discard)
    player = _player_of_top(before, after) if after.finished and has_grown else None
    if player in after.finished and all(map(option.applies_to, before.hand(player))):
        tables = after.rules.changes().get("rule", ())
        if before.hand_size(player) > 1 and any(table.get("drawn") for table in tables):
            return  # a card that their victim drew may have taken the rest, which is allowed
        yield (
            f"{player} goes out on {after.top}",
            "Ask table.can_play before you offer a card, and count any that go with it "
            "in adjust_cards_left.",
        )


def _player_of_top(before: Game, after: Game) -> str | None:
    """Who played the top card in this move, if that is clear. A rule may move its copies too."""
    top = after.top
    if top == before.top or after.side != before.side or after.face_down is not None:
        return None
    holders = [player for player in before.players if top in before.hand(player)]
    if before.turn in holders:
        return before.turn
    return holders[0] if len(holders) == 1 else None


_PROMISES: dict[str, Promise] = {
    "teams": _partners_share,
    "mercy": _large_hands_go,
    "finish": _last_card_fits,
}


def promising(rules: Ruleset) -> list[Option[Any]]:
    """The built-in options in force that have a promise to check."""
    options = [rule for rule in rules.in_force if isinstance(rule, Option)]
    return [option for option in options if option.name in _PROMISES and option not in rules.custom]


def check_promise(option: Option[Any], before: Game, after: Game) -> None:
    for breach, remedy in _PROMISES[option.name](option, before, after):
        message = f'The option {option.name} says "{option.describe()}" Yet {breach}. {remedy}'
        raise Fault("promise", message, option.name)
