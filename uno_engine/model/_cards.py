"""Cards, their names, and the order in which they are listed."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TypeAlias

from attrs import field, frozen

from uno_engine.model._errors import NotationError, quote

Color: TypeAlias = str
"""A colour's name in lower case, such as `"red"`. Editions add their own."""

PRINTED_COLORS = ("red", "yellow", "green", "blue", "pink", "teal", "orange", "purple")

TITLES = {
    "skip": "Skip",
    "skipall": "Skip Everyone",
    "reverse": "Reverse",
    "draw1": "Draw One",
    "draw2": "Draw Two",
    "draw4": "Draw Four",
    "draw5": "Draw Five",
    "discardall": "Discard All",
    "flip": "Flip",
    "wild": "Wild",
    "wild-blank": "Wild Blank",
    "wild-shuffle": "Wild Shuffle Hands",
    "wild-swap": "Wild Swap Hands",
    "wild-draw2": "Wild Draw Two",
    "wild-draw4": "Wild Draw Four",
    "wild-reversedraw4": "Wild Reverse Draw Four",
    "wild-draw6": "Wild Draw Six",
    "wild-draw10": "Wild Draw Ten",
    "wild-drawcolor": "Wild Draw Color",
    "wild-roulette": "Wild Color Roulette",
}
_KIND_ORDER = {kind: index for index, kind in enumerate(TITLES)}
_COLOR_ORDER = {color: index for index, color in enumerate(PRINTED_COLORS)}
_NAME = re.compile(r"wild|[a-z]{1,20}-[a-z0-9]{1,20}")
_DRAWS = re.compile(r"draw([0-9]+|color)$")


@frozen(init=False, repr=False)
class Card:
    """One face of a card, such as `Card.parse("red-5")`.

    Attributes:
        name: The card in notation, as `str(card)` gives it.
        color: Its printed colour, or `None` for a wild.
        kind: What it matches by: `5`, `skip`, `draw2`. A wild's kind is its whole name.
        is_wild: Whether it has no colour.
        number: A number card's number, else `None`.
        draws: The least that it makes a victim draw: N for a name that ends in `drawN`.
    """

    name: str
    color: Color | None = field(eq=False)
    kind: str = field(eq=False)
    is_wild: bool = field(eq=False)
    number: int | None = field(eq=False)
    draws: int = field(eq=False)

    def __init__(self, name: str) -> None:
        tidy = name.strip().lower() if isinstance(name, str) else ""
        if not _NAME.fullmatch(tidy):
            raise NotationError(f"{quote(name)} is not a card: write red-5, blue-skip or wild.")
        color, _, kind = tidy.partition("-")
        wild = color == "wild"
        draws = _DRAWS.search(kind)
        self.__attrs_init__(
            tidy,
            None if wild else color,
            tidy if wild else kind,
            wild,
            int(kind) if kind.isdigit() and not wild else None,
            0 if not draws else 1 if draws[1] == "color" else int(draws[1]),
        )

    @staticmethod
    def parse(name: Card | str) -> Card:
        """The card with this name. Colours and kinds are open sets, so no deck is consulted."""
        if isinstance(name, Card):
            return name
        return _interned(name) if isinstance(name, str) else Card(name)

    @property
    def label(self) -> str:
        """The card as people say it: `red 5`, `blue Skip`, `Wild Draw Four`."""
        return title(self.kind) if self.is_wild else f"{self.color} {title(self.kind)}"

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Card({self.name!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Card.parse, (self.name,)


_interned = lru_cache(maxsize=4096)(Card)


def title(kind: str) -> str:
    return TITLES.get(kind) or kind.replace("-", " ").title()


def color_order(color: Color) -> tuple[int, str]:
    return _COLOR_ORDER.get(color, len(_COLOR_ORDER)), color


def card_order(card: Card) -> tuple[object, ...]:
    """By colour, then numbers before symbols, with wilds last. Seeded deals depend on this."""
    symbol = card.number is None
    rank = _KIND_ORDER.get(card.kind, len(_KIND_ORDER)) if symbol else card.number
    return card.is_wild, color_order(card.color or ""), symbol, rank, card.kind
