"""What a ruleset says of each card, looked up once and not on every play."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from uno_engine.engine._deck import SINGLE, Deck
from uno_engine.engine._rule import Veto
from uno_engine.engine._table import Table
from uno_engine.model._cards import Color
from uno_engine.model._errors import RulesError

Hooks: TypeAlias = tuple[Callable[..., Any], ...]
Judge: TypeAlias = Callable[[Table, str, Any], Veto | None]


def first_veto(judges: Hooks) -> Judge:
    """These vetoes as one."""

    def first(table: Table, player: str, subject: Any) -> Veto | None:
        for judge in judges:
            veto: Veto | None = judge(table, player, subject)
            if veto is not None:
                return veto
        return None

    return judges[0] if len(judges) == 1 else first


class CardHooks:
    """The card hooks for one sort of card."""

    def __init__(self, hooks: Callable[[str], Hooks], passes_hand: bool) -> None:
        self.passes_hand = passes_hand
        vetoes = hooks("veto_play")
        self.vetoed = bool(vetoes)
        self.veto_play = first_veto(vetoes)
        self.is_bluff = hooks("is_bluff")
        self.buries_opening = hooks("buries_opening")
        self.vary_play = hooks("vary_play")
        self.adjust_cards_left = hooks("adjust_cards_left")
        self.before_play = hooks("before_play")
        self.take_effect = hooks("take_effect")
        self.on_opening = hooks("on_opening")
        self.on_play = hooks("on_play")
        self.after_play = hooks("after_play")
        reads_play = self.before_play + self.on_play + self.after_play
        self.reacts = bool(reads_play or self.take_effect)
        self.needs_play = bool(reads_play or self.vary_play)  # and not just a `Laid`


class Laid:
    """A card as it is laid on the pile, a wild with its colour: all that playing it looks up."""

    __slots__ = ("color", "face", "hooks", "match", "plain", "single")

    def __init__(
        self, deck: Deck, code: int, named: Color | None, hooks: CardHooks, restless: bool
    ) -> None:
        self.single = SINGLE[code]
        self.face = deck.faces[code]
        self.hooks = hooks
        self.color = named or self.face.color
        if self.color not in deck.matches[code]:
            raise RulesError(f"A rule named the colour {named!r}, which is not in play.")
        self.match = deck.matches[code][self.color]
        self.plain = not (hooks.reacts or restless or self.color is None)  # it only ends the turn
