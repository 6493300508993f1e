"""Reverse."""

from __future__ import annotations

from uno_engine.engine._api import Card, Rule, Table


def reverses(card: Card) -> bool:
    return card.kind in ("reverse", "wild-reversedraw4")


class Reverse(Rule):
    """A Reverse changes the direction of play."""

    priority = -50

    def applies_to(self, card: Card) -> bool:
        return reverses(card)

    def take_effect(self, table: Table, player: str, card: Card) -> None:
        table.reverse()
