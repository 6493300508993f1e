"""An effect for the blank wilds of `modern`. In a deck without them, the rule is left out."""

from attrs import frozen

from uno_engine import Card, Play, Rule, Table


@frozen
class BlankHitsAll(Rule):
    """A blank wild makes every other player draw a card."""

    def applies_to(self, card: Card) -> bool:
        return card.kind == "wild-blank"

    def on_play(self, table: Table, play: Play) -> None:
        for player in table.active:
            if player != play.player:
                table.fine(player, 1, "blank")
