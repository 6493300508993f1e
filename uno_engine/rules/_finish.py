"""The `finish` option."""

from __future__ import annotations

from uno_engine.rules._api import Card, Message, Option, Ruleset, Table, Veto


class Finish(Option[str]):
    default = off = "any"
    title = Message("The last card")
    group = Message("Ending a round")
    meaning = Message("Which cards you can go out on.")
    choices = {
        "any": Message("You can go out on any card."),
        "no_wild": Message("You can't go out on a wild."),
        "number": Message("You can go out only on a number card."),
    }

    def applies_to(self, card: Card) -> bool:
        return {"any": False, "no_wild": card.is_wild, "number": card.number is None}[self.value]

    def declare_effects(self, card: Card, rules: Ruleset) -> set[str]:
        return {"never_last"}

    def veto_play(self, table: Table, player: str, card: Card) -> Veto | None:
        if table.cards_left(player, card) == 0:
            return Veto("barred_finish", self.describe())
        return None
