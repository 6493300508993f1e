"""Checks a set-up, and makes the first table of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Real

from uno_engine.engine._live import LiveTable
from uno_engine.engine._opening import deal_round
from uno_engine.engine._ruleset import Ruleset
from uno_engine.engine._stock import read_cards, side_of, take_out
from uno_engine.engine._turns import settle
from uno_engine.model._errors import SetupError, did_you_mean, either, quote
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._names import name_fault
from uno_engine.model._shuffle import check_seed

MAX_SCORE = 10**12


def seat(rules: object, players: object, seed: object) -> LiveTable:
    """A table with its players seated and no cards yet."""
    if not isinstance(rules, Ruleset):
        raise SetupError(f"rules is a Ruleset, as from build_rules, not {quote(rules)}.")
    if not isinstance(players, Iterable) or isinstance(players, str | bytes | set | frozenset):
        raise SetupError(f"players is a list of names, in seating order, not {quote(players)}.")
    names = tuple(players)
    if not rules.min_players <= len(names) <= rules.max_players:
        raise SetupError(
            f"These rules are for {rules.min_players} to {rules.max_players} players, "
            f"not {len(names)}."
        )
    for name in names:
        if not isinstance(name, str):
            raise SetupError(str(name_fault(name)))
    check_names(names)
    return empty_table(rules, names, check_seed(seed))


def empty_table(rules: Ruleset, players: tuple[str, ...], seed: int) -> LiveTable:
    """As `seat`, for arguments that are known to be good."""
    table = LiveTable(rules, players, seed)
    table.scores = FrozenMap(dict.fromkeys(players, 0))
    table.teams = tuple(map(tuple, table.book.form_teams(players)))
    return table


@lru_cache(maxsize=64)
def check_names(names: tuple[str, ...]) -> None:
    for index, name in enumerate(names):
        if fault := name_fault(name, names[:index]):
            raise SetupError(fault)


def first_deal(
    table: LiveTable, first: object = None, ages: object = None, deck: object = None
) -> None:
    dealer = table.players[table.players.index(_starter(table.players, first, ages)) - 1]
    stacked = None
    if deck is not None:
        (listed,), rest = take_out(table.book.deck, 0, [read_cards(deck, "deck")])
        stacked = listed + table.shuffled(rest)
    deal_round(table, dealer, stacked)
    _ask_the_rules(table)
    settle(table)


def lay_out(
    rules: object,
    hands: object,
    top: object,
    *,
    color: object,
    draw: object,
    turn: object,
    direction: object,
    scores: object,
    rest: object,
    seed: object,
) -> LiveTable:
    """The table for `position`."""
    if not isinstance(hands, Mapping):
        raise SetupError(f"hands maps each player to their cards, and can't be {quote(hands)}.")
    table = seat(rules, hands, seed)
    if type(direction) is not int or direction not in (1, -1):
        raise SetupError(f"direction is 1 or -1, not {quote(direction)}.")
    table.round = 1
    table.direction = direction
    table.reseat()
    if turn is not None:
        table.turn = _player(table.players, turn, "turn")
    if scores is not None:
        table.scores = FrozenMap({**table.scores, **_scores(table.players, scores)})
    color = color.strip().lower() if isinstance(color, str) else color
    _place_cards(table, hands, top, draw, rest, color)
    table.color = _color_in_force(table, color)
    table.rematch()
    _ask_the_rules(table)
    return table


def _place_cards(
    table: LiveTable,
    hands: Mapping[str, object],
    top: object,
    draw: object,
    rest: object,
    color: object,
) -> None:
    held = [read_cards(hands[player], f"{player}'s hand") for player in table.players]
    piles = [read_cards(top, "top"), read_cards(draw, "draw")]
    if len(piles[0]) != 1:
        raise SetupError(f"top is one card, not {quote(top)}.")
    deck = table.book.deck
    side = side_of(deck, [*piles, *held], color)
    (*dealt, table.discard, table.draw), others = take_out(deck, side, [*held, *piles])
    for player, hand in zip(table.players, dealt, strict=True):
        if not hand:
            raise SetupError(f"{player} has no cards, so the round would be over.")
        table.hands[player] = hand
    if rest == "draw":
        table.draw += table.shuffled(others)
    elif rest == "discard":
        table.discard = table.shuffled(others) + table.discard
    elif rest == "out":
        table.boxed = others
    else:
        raise SetupError(f"rest is draw, discard or out, not {quote(rest)}.")


def _color_in_force(table: LiveTable, color: object) -> str:
    top = table.top
    if top.color is not None:
        if color not in (None, top.color):
            raise SetupError(f"With {top} on top the color is {top.color}, not {quote(color)}.")
        return top.color
    if color not in table.colors:
        given = "" if color is None else f", not {quote(color)}"
        raise SetupError(f"With {top} on top, give the color: {either(table.colors)}{given}.")
    return str(color)


def _ask_the_rules(table: LiveTable) -> None:
    for veto in table.book.veto_setup:
        if reason := veto(table):
            raise SetupError(reason)


def _player(players: tuple[str, ...], name: object, what: str) -> str:
    if name not in players:
        hint = did_you_mean(name, players)
        raise SetupError(f"{what} names {quote(name)}, who is not a player.{hint}")
    return players[players.index(name)]


def _starter(players: tuple[str, ...], first: object, ages: object) -> str:
    if ages is None:
        return players[0] if first is None else _player(players, first, "first")
    if first is not None:
        raise SetupError("Give first or ages, not both.")
    if not isinstance(ages, Mapping):
        raise SetupError(f"ages maps each player to their age, and can't be {quote(ages)}.")
    for name, age in ages.items():
        _player(players, name, "ages")
        if not isinstance(age, Real) or isinstance(age, bool) or age != age or age < 0:
            raise SetupError(f"{name}'s age is a number, 0 or more, not {quote(age)}.")
    if missing := [player for player in players if player not in ages]:
        raise SetupError(f"ages has no age for {', '.join(missing)}.")
    return min(players, key=ages.__getitem__)


def _scores(players: tuple[str, ...], scores: object) -> Mapping[str, int]:
    if not isinstance(scores, Mapping):
        raise SetupError(f"scores maps players to their points, and can't be {quote(scores)}.")
    for name, score in scores.items():
        _player(players, name, "scores")
        if type(score) is not int or abs(score) > MAX_SCORE:
            raise SetupError(f"{name}'s score is a whole number of points, not {quote(score)}.")
    return scores
