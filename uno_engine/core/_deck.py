"""A deck as lookup tables.

Inside the core a card is a *code*: a small integer for one design of card with one side showing.
Piles and hands are `bytes` of codes, which are compact, immutable and quick to slice and search.
Codes follow the order in which cards are listed, so sorting a hand's codes sorts its cards.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, Final, TypeAlias

from uno_engine.core._setup import Setup
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import RulesError

MAX_CODES: Final = 256
SINGLE: Final = [bytes([code]) for code in range(MAX_CODES)]  # each code as a pile of one card

CardOrder: TypeAlias = Callable[[Card], Any]
AdjustMatch: TypeAlias = Callable[[Card, Card, Color | None, bool], object]


def in_order(cards: Iterable[int]) -> bytes:
    codes = list(cards)
    codes.sort()  # twice as fast as `sorted`, for a hand
    return bytes(codes)


def added(hand: bytes, cards: bytes) -> bytes:
    """A hand with more cards, still in order."""
    if len(cards) != 1:
        return in_order(hand + cards)
    at = bisect(hand, cards[0])
    return hand[:at] + cards + hand[at:]


class Deck:
    """The tables are indexed by code; `canonical` and `turned` also suit `bytes.translate`.

    Attributes:
        full: Every card of the deck, first side showing, in order.
        faces: The face that shows.
        backs: The face that does not; the same one in a one-sided deck.
        sides: Which side shows, 0 or 1.
        canonical: The first code with the same face. Two-sided twins may have different backs, and
            so different codes. The canonical one stands for them all when moves are listed.
        turned: The code of the same card turned over.
        code_of: For each side, the canonical code of a face's name.
        colors: For each side, the colours that can be named.
        of_color: The codes of each colour.
        namable: The colours that a play of the card can name, or just `None`.
    """

    def __init__(self, setup: Setup, order: CardOrder) -> None:
        self.two_sided = any(len(copy) == 2 for copy in setup._copies)
        copies = [_both_faces(copy, self.two_sided) for copy in setup._copies]
        designs = list(dict.fromkeys(copies))
        sides = [0, 1] if self.two_sided else [0]
        # The sort is stable, so twins with different backs stay in the order they were added.
        shown = [(side, design) for side in sides for design in designs]
        shown.sort(key=lambda pair: (pair[0], order(pair[1][pair[0]])))
        if len(shown) > MAX_CODES:
            raise RulesError(f"A deck has at most {MAX_CODES // len(sides)} different cards.")
        codes = {pair: code for code, pair in enumerate(shown)}

        self.full = in_order([codes[0, copy] for copy in copies])
        self.faces = [design[side] for side, design in shown]
        self.backs = [design[1 - side] for side, design in shown]
        self.sides = [side for side, _ in shown]
        turned = [codes.get((1 - side, design), codes[side, design]) for side, design in shown]
        self.turned = bytes(turned).ljust(MAX_CODES, b"\0")
        self.code_of: list[dict[str, int]] = [{} for _ in sides]
        canonical = [
            self.code_of[self.sides[code]].setdefault(face.name, code)
            for code, face in enumerate(self.faces)
        ]
        self.canonical = bytes(canonical).ljust(MAX_CODES, b"\0")
        self.colors = [_colors(self.cards(bytes(named.values()))) for named in self.code_of]
        self.of_color: dict[Color | None, bytes] = {
            color: bytes([code for code, face in enumerate(self.faces) if face.color == color])
            for colors in self.colors
            for color in colors
        }
        self.namable: list[tuple[Color | None, ...]] = [(None,)] * len(shown)
        for code, face in enumerate(self.faces):
            if face.is_wild and face not in setup._naming_no_color:
                self.namable[code] = self.colors[self.sides[code]] or (None,)
        self.points: list[Any] = [setup._points.get(f, _usual_points(f)) for f in self.faces]

    def cards(self, codes: bytes) -> tuple[Card, ...]:
        if len(codes) < 2:  # `itemgetter` gives no tuple for these
            return (self.faces[codes[0]],) if codes else ()
        found: tuple[Card, ...] = itemgetter(*codes)(self.faces)
        return found

    def showing(self, side: int) -> bytes:
        """The whole deck with this side up."""
        return self.full.translate(self.turned) if side else self.full

    def name(self, code: int) -> str:
        """A name that tells twins with different backs apart: `red-5/pink-2`."""
        face = self.faces[code].name
        return f"{face}/{self.backs[code]}" if self.two_sided else face

    def find(self, hand: bytes, card: Card) -> int | None:
        """The lowest code with this face in a hand."""
        if not self.two_sided:
            code = self.code_of[0].get(card.name)
            return code if code is not None and code in hand else None
        code = self.code_of[self.sides[hand[0]]].get(card.name) if hand else None
        at = -1 if code is None else hand.translate(self.canonical).find(code)
        return None if at < 0 else hand[at]

    def match_table(self, adjusters: Sequence[AdjustMatch]) -> list[dict[Color | None, bytes]]:
        """For each top card, and each colour in force, the canonical codes that go on it."""
        made: dict[tuple[int, str], dict[Color | None, bytes]] = {}
        table = []
        for side, top in zip(self.sides, self.faces, strict=True):
            key = side, top.name if adjusters else top.kind  # without them, a kind is enough
            if key not in made:
                codes = self.code_of[side].values()
                made[key] = {
                    color: bytes(
                        [c for c in codes if _goes_on(self.faces[c], top, color, adjusters)]
                    )
                    for color in [*self.of_color, None]
                }
            table.append(made[key])
        return table


def _goes_on(card: Card, top: Card, color: Color | None, adjusters: Sequence[AdjustMatch]) -> bool:
    matches = card.is_wild or card.color == color or card.kind == top.kind or color in card.marks
    for adjust in adjusters:
        matches = bool(adjust(card, top, color, matches))
    return matches


def _both_faces(copy: tuple[Card, ...], two_sided: bool) -> tuple[Card, ...]:
    if two_sided and len(copy) == 1 and not copy[0].is_wild:
        raise RulesError(f"{copy[0]} has no back, and this deck's cards are two-sided.")
    return copy[0], copy[-1]


def _colors(faces: Iterable[Card]) -> tuple[Color, ...]:
    return tuple(dict.fromkeys([face.color for face in faces if face.color]))


def _usual_points(card: Card) -> int:
    if card.number is not None:
        return card.number
    return 50 if card.is_wild else 20
