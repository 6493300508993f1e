"""Wild Color Roulette."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from uno_engine.engine._api import Action, Card, ChooseColor, Play, Rule, Table


class Roulette(Rule):
    """After a Wild Color Roulette the next player names a colour, takes cards face up until it
    comes, and loses their turn.
    """

    priority = -50

    def applies_to(self, card: Card) -> bool:
        return card.kind == "wild-roulette"

    def vary_play(self, table: Table, plays: tuple[Play, ...]) -> tuple[Play, ...]:
        return tuple(dict.fromkeys(evolve(play, color=None) for play in plays))

    def on_play(self, table: Table, play: Play) -> None:
        if table.hand_size(play.player):
            table.ask(self, table.next_player, "Name a colour, and draw until it comes.")

    def offer_answers(self, table: Table, player: str) -> Iterable[Action]:
        return [ChooseColor(player, color) for color in table.colors]

    def on_action(self, table: Table, action: Action) -> None:
        if isinstance(action, ChooseColor):
            table.set_color(action.color, action.player)
            table.give_turn(action.player)  # so that the skip is theirs, whoever has joined since
            table.skip()
            table.take_until(action.player, action.color, "roulette", face_up=True)
