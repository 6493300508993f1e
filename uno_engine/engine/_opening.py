"""The start of a round: the shuffle, the deal and the opening card."""

from __future__ import annotations

from uno_engine.engine._live import LiveTable
from uno_engine.engine._turns import strike
from uno_engine.model._events import ASIDE, BOX, DISCARD_PILE, DRAW_PILE, RoundStarted
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._pending import TURN


def deal_round(table: LiveTable, dealer: str, stacked: bytes | None = None) -> None:
    """Deal the next round, from a stacked deck if there is one. The caller then settles it."""
    table.round += 1
    table.dealer = table.turn = dealer
    if table.events is not None:
        _tell_gathering(table)
        table.events.append(RoundStarted(table.round, dealer))
    _clear(table)

    cards = stacked or table.shuffled(table.book.deck.full)
    seats = len(table.active)
    dealt = seats * table.book.setup.hand_size
    table.discard = cards[dealt : dealt + 1]  # early, so that a hook can always read `top`
    table.rematch()
    player = dealer
    for seat in range(seats):
        player = table.ring[player]
        table.hands[player] = hand = cards[seat:dealt:seats]
        if table.events is not None:
            table.tell_hand(DRAW_PILE, player, hand, "deal")
    table.draw = cards[dealt:]
    _open(table)


def _tell_gathering(table: LiveTable) -> None:
    for player in table.players:
        table.tell_hand(player, DRAW_PILE, table.hands[player], "gather")
    table.tell_move(DISCARD_PILE, DRAW_PILE, table.discard[::-1], "gather")
    table.tell_move(ASIDE, DRAW_PILE, table.aside, "gather")
    table.tell_move(BOX, DRAW_PILE, table.boxed, "gather")


def _clear(table: LiveTable) -> None:
    table.phase = TURN
    table.active = table.contenders
    table.finished = table.round_winners = table.stood = ()
    table.hands = dict.fromkeys(table.players, b"")
    table.discard = table.aside = table.boxed = b""
    table.color = None
    table.direction = 1
    table.reseat()
    if table.memory:
        rules = table.book.stateful
        kept = {name: value for name, value in table.memory.items() if rules[name].lasts == "game"}
        table.memory = FrozenMap(kept)


def _open(table: LiveTable) -> None:
    table.spent = True  # as if the dealer had just played
    for _ in range(len(table.draw)):
        card = _turn_up(table)
        hooks, face = table.book.cards[card[0]], table.top
        if not any(buries(table, face) for buries in hooks.buries_opening):
            break
        table.tell_move(DISCARD_PILE, DRAW_PILE, card, "bury")
        table.draw += card
    else:  # no card is fit to open, so the first one does, without effect
        _turn_up(table)
        table.set_color(table.top.color)
        return

    table.set_color(face.color)
    for take_effect in hooks.take_effect:
        take_effect(table, table.dealer, face)
    for react in hooks.on_opening:
        react(table, face)
    if table.penalty is not None:
        strike(table)


def _turn_up(table: LiveTable) -> bytes:
    table.discard, table.draw = table.draw[:1], table.draw[1:]
    table.rematch()
    table.tell_move(DRAW_PILE, DISCARD_PILE, table.discard, "opening")
    return table.discard
