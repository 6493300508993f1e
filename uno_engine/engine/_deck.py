"""A deck as lookup tables.

Inside the engine a card is a *code*: a small integer for one design of card with one side showing.
Piles and hands are `bytes` of codes, which are compact, immutable and quick to slice and search.
Codes follow the order in which cards are listed, so a sorted hand is a tidy one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from uno_engine.engine._setup import Setup
from uno_engine.model._cards import Card, Color, card_order, color_order
from uno_engine.model._errors import RulesError
from uno_engine.model._pending import Penalty

MAX_CODES = 256
SINGLE = tuple(bytes([code]) for code in range(MAX_CODES))


def tidy(cards: Iterable[int]) -> bytes:
    codes = [*cards]
    codes.sort()  # twice as fast as `sorted`, for a hand
    return bytes(codes)


class Match:
    """What can be played on one kind of top card, with one colour in force.

    Attributes:
        codes: The lead codes that match, in order.
        lead_of: The lead code of every face on this side, by name.
    """

    __slots__ = ("codes", "lead_of")

    def __init__(self, codes: bytes, lead_of: Mapping[str, int]) -> None:
        self.codes = codes
        self.lead_of = lead_of


NO_TOP = Match(b"", {})


class Deck:
    """The tables are indexed by code; `leads` and `turned` also suit `bytes.translate`.

    Attributes:
        full: Every card of the deck, first side showing, in order.
        faces: The face that shows.
        backs: The face that does not; the same one in a one-sided deck.
        sides: Which side shows, 0 or 1.
        leads: The first code with the same face, which stands for that face in legal moves.
        turned: The code of the same card turned over.
        lead_of: For each side, the lead code of a face's name.
        colors: For each side, the colours that can be named.
        matches: With this code on top, the `Match` for each colour in force.
        penalties: The penalty that the face shows, which is quicker found than made.
    """

    __slots__ = (
        *("two_sided", "full", "faces", "backs", "sides", "leads", "turned", "lead_of", "colors"),
        *("of_color", "points", "matches", "penalties"),
    )

    def __init__(self, setup: Setup) -> None:
        self.two_sided = any(len(copy) == 2 for copy in setup._copies)
        copies = [self._both_faces(copy) for copy in setup._copies]
        designs = list(dict.fromkeys(copies))
        sides = (0, 1) if self.two_sided else (0,)
        # The sort is stable, so twins with different backs stay in the order they were added.
        shown = [(side, design) for side in sides for design in designs]
        shown.sort(key=lambda pair: (pair[0], card_order(pair[1][pair[0]])))
        if len(shown) > MAX_CODES:
            raise RulesError(f"A deck has at most {MAX_CODES // len(sides)} different cards.")
        codes = {pair: code for code, pair in enumerate(shown)}

        self.full = bytes(sorted(codes[0, copy] for copy in copies))
        self.faces = [design[side] for side, design in shown]
        self.backs = [design[1 - side] for side, design in shown]
        self.sides = [side for side, _ in shown]
        turned = bytes(
            codes.get((1 - side, design), code) for (side, design), code in codes.items()
        )
        self.turned = turned.ljust(MAX_CODES, b"\0")
        self.lead_of: list[dict[str, int]] = [{} for _ in sides]
        self.leads = bytes(
            self.lead_of[side].setdefault(design[side].name, code)
            for (side, design), code in codes.items()
        ).ljust(MAX_CODES, b"\0")
        self.colors = [self._colors(design[side] for design in designs) for side in sides]
        self.of_color: dict[Color | None, bytes] = {
            color: bytes(code for code, face in enumerate(self.faces) if face.color == color)
            for colors in self.colors
            for color in colors
        }
        self.points = [setup._points.get(face, _usual_points(face)) for face in self.faces]
        self.matches = self._matches()
        self.penalties = [Penalty(face, face.draws) for face in self.faces]

    def cards(self, codes: bytes) -> tuple[Card, ...]:
        return tuple(map(self.faces.__getitem__, codes))

    def namable(self, code: int) -> tuple[Color | None, ...]:
        """The colours that a play of this card can name: for a coloured card, only `None`."""
        return self.colors[self.sides[code]] if self.faces[code].is_wild else (None,)

    def showing(self, side: int) -> bytes:
        """The whole deck with this side up."""
        return self.full.translate(self.turned) if side else self.full

    def name(self, code: int) -> str:
        """A name that tells twins with different backs apart: `red-5/pink-2`."""
        face = self.faces[code].name
        return f"{face}/{self.backs[code]}" if self.two_sided else face

    def _matches(self) -> list[dict[Color | None, Match]]:
        tops = [(side, face.kind) for side, face in zip(self.sides, self.faces, strict=True)]
        made = {
            (side, kind): {
                color: self._match(side, kind, color) for color in (*self.colors[side], None)
            }
            for side, kind in set(tops)
        }
        return [made[top] for top in tops]

    def _match(self, side: int, kind: str, color: Color | None) -> Match:
        """A card matches if it is wild, or by the colour in force, or by its kind."""
        lead_of = self.lead_of[side]
        codes = [
            code
            for code in lead_of.values()
            if (face := self.faces[code]).is_wild or face.color == color or face.kind == kind
        ]
        return Match(bytes(codes), lead_of)

    def _both_faces(self, copy: tuple[Card, ...]) -> tuple[Card, Card]:
        if self.two_sided and len(copy) == 1 and not copy[0].is_wild:
            raise RulesError(f"{copy[0]} has no back, and this deck's cards are two-sided.")
        return copy[0], copy[-1]

    @staticmethod
    def _colors(faces: Iterable[Card]) -> tuple[Color, ...]:
        colors = {face.color for face in faces if face.color}
        if not colors:
            raise RulesError("The deck has no coloured cards.")
        return tuple(sorted(colors, key=color_order))


def _usual_points(card: Card) -> int:
    if card.number is not None:
        return card.number
    return 50 if card.is_wild else 20
