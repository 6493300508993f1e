"""One player's usual actions. Making an action costs more than finding it here."""

from __future__ import annotations

from uno_engine.engine._deck import Deck
from uno_engine.model._actions import Draw, Pass, Play


class Menu:
    __slots__ = ("draw", "fixed", "pass_", "player", "plays")

    def __init__(self, deck: Deck, player: str) -> None:
        self.player = player
        self.draw = Draw(player)
        self.pass_ = Pass(player)
        self.plays: list[tuple[Play, ...]] = [()] * len(deck.faces)  # by code, filled on demand
        self.fixed = self.plays.copy()  # the same, for cards that no rule varies

    def add(self, deck: Deck, code: int, varied: bool) -> tuple[Play, ...]:
        card, colors = deck.faces[code], deck.namable(code)
        self.plays[code] = plays = tuple(Play(self.player, card, color) for color in colors)
        if not varied:
            self.fixed[code] = plays
        return plays
