"""Reads a card from the words that people type for it: `r5`, `blue +4`, `wild draw four`.

It knows no edition. A kind of card goes by its name, by its title, or by a part of its title.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import product

from attrs import frozen

from uno_engine.core import Ruleset
from uno_engine.model._cards import Card, Color, unmarked
from uno_engine.model._errors import NotationError, quote
from uno_engine.model._message import AnyOf, Message, Voice
from uno_engine.model._titles import PRINTED_COLORS, PRINTED_KINDS, printed_title
from uno_engine.typed._vocabulary import CHATTER, FILLER, Vocabulary, plain_words

NUMBERS = {
    word: n
    for n, word in enumerate("zero one two three four five six seven eight nine ten".split())
}
_SIGNS = {"+": "draw", "plus": "draw", "d": "draw", "w": "wild"}
_SIGNS |= {word: str(number) for word, number in NUMBERS.items()}
_EMPTY = {FILLER, "card", "cards", "hands", "please"}
_VAGUE = {"draw", "all", "color"}  # parts of a title that are not enough to name its card
_OWNS = re.compile(r"(?<=\w)'s$")
_PIECE = re.compile(r"[0-9]+|\+|[^\W0-9_]+|[^\s_,.!:()>-]")

NO_COLORS = Message("This deck has no colours.")
_ONE_AT_A_TIME = Message("Play one card at a time.")


def chatter() -> NotationError:
    text = Message("That is not a move. Try red 5, wild blue, draw or uno.")
    return NotationError(text, "not_a_move")


@frozen
class Clue:
    """The cards that some words fit.

    Attributes:
        readings: Each card, with the colour that the words name for it if it is a wild.
        question: What to ask if the words are half a card. If not, the cards differ only in marks.
    """

    readings: tuple[tuple[Card, Color | None], ...]
    question: Message | None = None

    @property
    def cards(self) -> list[Card]:
        return [card for card, _ in self.readings]


def which(cards: Iterable[object]) -> Message:
    return Message("That could be {choices}: say which.", choices=AnyOf(cards))


class CardWords:
    """The words for the cards of one deck, while these colours are in play."""

    def __init__(
        self, rules: Ruleset, in_play: Sequence[Color], voice: Voice, vocabulary: Vocabulary
    ) -> None:
        self._vocabulary = vocabulary
        self._faces = {face.name: face for face in rules.faces}
        self.in_play = AnyOf(in_play)
        self._colors = list(dict.fromkeys(face.color for face in rules.faces if face.color))
        self._spoken = {color: voice.word(color).lower() for color in self._colors}
        self._marks = {mark for face in rules.faces for mark in face.marks}.difference(self._colors)
        self._titles = {
            face.kind: self._title_words(voice.title(face.kind)) for face in rules.faces
        }
        self._stems = {kind: _stem(kind) for kind in self._titles}
        self._parts = {k: {*words, *_PIECE.findall(_stem(k))} for k, words in self._titles.items()}
        self._symbols = {*self._stems.values(), *self._marks}.union(*self._parts.values()) - {""}
        # A letter stands for the first printed kind that starts with it: `s` for Skip.
        kinds = [kind for kind in PRINTED_KINDS if kind in self._titles and kind.isalpha()]
        self._initials = {kind[0]: kind for kind in reversed(kinds) if kind[0] not in _SIGNS}
        self._known = {*PRINTED_COLORS, *self._colors, *self._symbols, *_VAGUE, "wild"}
        self._known.update(map(_stem, PRINTED_KINDS))

    def read(self, words: Sequence[str], meant: bool) -> Clue:
        """The cards that the words fit. If a card is `meant`, they are less often chatter."""
        said = [word for word in words if word not in _EMPTY or word in self._symbols]
        if not said or CHATTER in said:
            raise chatter()
        if said[0] in self._faces and "-" in said[0]:  # its exact name
            card, named = self._faces[said[0]], [self.color(word) for word in said[1:]]
            if not named or (card.is_wild and len(named) == 1 and named[0]):
                return Clue(((card, named[0] if named else None),))
        if words[0] == FILLER and said[1:] == ["one"]:  # as in `the red one`
            said = said[:1]
        if not meant and len(said) == 1 and len(said[0]) == 1 and said[0] not in "w0123456789":
            raise chatter()  # `y` is a yes more often than half of a yellow card
        if not meant and len(said) == 1 and (said[0].isdigit() or said[0] in NUMBERS):
            if {"card", "cards"} & {*words}:  # `two cards`
                raise chatter()
        pieces = self._pieces(said)
        choices = [self._starting(piece) or [piece] for piece in pieces]
        self._check_known([each[0] for each in choices], meant)
        unclear = [(piece, each) for piece, each in zip(pieces, choices, strict=True) if each[1:]]
        if not unclear:
            return self._clue([each[0] for each in choices], meant)
        if unclear[1:]:
            raise chatter()
        found = [self._clue(list(each), meant) for each in product(*choices)]
        letter, colors = unclear[0]
        question = Message(
            "Which colour is {letter}: {colors}?", letter=letter, colors=AnyOf(colors)
        )
        return Clue(tuple(reading for clue in found for reading in clue.readings), question)

    def color(self, word: str) -> Color | None:
        """The colour of this deck that the word names, if it names just one."""
        found = self._starting(word) or [word]
        return found[0] if len(found) == 1 and found[0] in self._colors else None

    def check_color(self, color: str) -> None:
        """Refuse a colour that other decks have."""
        if color in PRINTED_COLORS and color not in self._colors:
            fault = Message(
                "There is no {color} in this deck: use {colors}.", color=color, colors=self.in_play
            )
            raise NotationError(fault if self._colors else NO_COLORS)

    def close_color(self, word: str) -> str | None:
        return _close(word, [*self._spoken.values(), *self._colors])

    # From words to pieces, each of which is a colour, a number or a word of a title.

    def _title_words(self, title: str) -> list[str]:
        words = self._vocabulary.in_english(plain_words(title.replace("-", " ")))
        pieces = [
            p for word in words if word not in _EMPTY for p in _PIECE.findall(_OWNS.sub("", word))
        ]
        return sorted(_SIGNS.get(p, p) for p in pieces if p != "wild")

    def _pieces(self, words: Sequence[str]) -> list[str]:
        pieces: list[str] = []
        for word in words:
            for piece in [word] if word in self._known else _PIECE.findall(_OWNS.sub("", word)):
                pieces += self._unglued(piece)
        pieces = [p if p in self._symbols else _SIGNS.get(p, p) for p in pieces]
        pieces = [p for at, p in enumerate(pieces) if p != "draw" or "draw" not in pieces[:at]]
        if len(pieces) == 2:  # beside a colour, a letter is a symbol: the second r of `r r`
            for at in (1, 0):
                other = pieces[1 - at]
                is_color = other in self._colors or self._starting(other)
                if is_color and pieces[at] in self._initials:
                    pieces[at] = self._initials[pieces[at]]
                    break
        return [self._initials.get(p, p) if not self._starting(p) else p for p in pieces]

    def _unglued(self, piece: str) -> list[str]:
        """`rs`, `redskip` and `wb` as two pieces."""
        if piece in self._known or piece in _SIGNS:
            return [piece]
        initials = [*(color[0] for color in self._colors), *(s[0] for s in self._spoken.values())]
        for start in (*self._colors, "wild", *initials, "w"):
            if piece != start and piece.startswith(start):
                tail = piece.removeprefix(start)
                if len(tail) == 1 and len(start) == 1:
                    is_symbol = (
                        start != "w" and self._initials.get(tail, _SIGNS.get(tail)) in self._symbols
                    )
                    if is_symbol or (start == "w" and (tail == "d" or self._starting(tail))):
                        return [start, tail]
                for word in self._vocabulary.in_english([tail]) if len(tail) > 2 else ():
                    is_whole = word in self._stems.values() or word == "draw"
                    if is_whole or (start == "wild" and word in self._known):
                        return [start, word]
        return [piece]

    def _starting(self, letter: str) -> list[Color]:
        """The colours with this initial: in the player's language, or failing that in English."""
        starts = [color for color in self._colors if self._spoken[color][0] == letter]
        starts = starts or [color for color in self._colors if color[0] == letter]
        return [color for color in starts if color in self.in_play] or starts

    def _check_known(self, pieces: list[str], meant: bool) -> None:
        unknown = [p for p in pieces if p not in self._known and not (p.isascii() and p.isdigit())]
        if not unknown:
            return
        symbols = [word for word in self._symbols if word.isalpha()]
        close = _close(unknown[0], [*self._spoken.values(), *self._colors, *symbols])
        word = quote(unknown[0])
        if close and (meant or (len(unknown) == 1 and 2 <= len(pieces) <= 4)):
            fault = Message(
                "{word} is not a word here. Did you mean {close}?", word=word, close=close
            )
            raise NotationError(fault)
        if meant and len(unknown) == 1 < len(pieces):
            raise NotationError(
                Message("{word} is not a colour or a card of this deck.", word=word)
            )
        raise chatter()

    # From pieces to cards.

    def _clue(self, pieces: list[str], meant: bool) -> Clue:
        colors = [piece for piece in pieces if piece in PRINTED_COLORS or piece in self._colors]
        rest = [piece for piece in pieces if piece not in colors and piece != "wild"]
        says_wild = "wild" in pieces
        if colors and not (meant or self._colors or says_wild or self._exact(rest)):
            raise chatter()
        for color in colors:
            self.check_color(color)
        if pieces.count("wild") > 1:
            fault = Message("Wild is not a colour: name {colors}.", colors=self.in_play)
            raise NotationError(fault if self.in_play else _ONE_AT_A_TIME)
        marks = [] if self._exact(rest) else [piece for piece in rest if piece in self._marks]
        rest = [piece for piece in rest if piece not in marks]
        if says_wild:
            return self._wild(rest, colors, marks)
        if colors and rest[1:] and "color" in rest and not self._exact(rest):  # `5 colour red`
            rest.remove("color")
        if not rest:
            return self._only_a_color(colors, meant)
        return self._with_symbol(rest, colors, marks, meant)

    def _exact(self, symbol: list[str]) -> list[Card]:
        """The cards whose kind has this name or this title."""
        name, words = "".join(symbol), sorted(symbol)
        if sum(map(str.isdigit, symbol)) > 1:  # `5 6` is not 56
            name = "?"
        kinds = [k for k, title in self._titles.items() if name == self._stems[k] or words == title]
        return [face for face in self._faces.values() if face.kind in kinds]

    def _partial(self, symbol: list[str]) -> list[Card]:
        """The cards whose title has these words, as Skip Everyone has `skip`."""
        if all(piece in _VAGUE or piece.isdigit() for piece in symbol):
            return []
        return [face for face in self._faces.values() if self._parts[face.kind].issuperset(symbol)]

    def _wild(self, symbol: list[str], colors: list[str], marks: list[str]) -> Clue:
        tries = [self._exact(symbol), self._exact(["draw", *symbol]), self._partial(symbol)]
        if symbol == ["color"]:  # `wild colour red`
            tries = [self._exact([]) + self._exact(["draw", "color"])]
        for faces in tries:
            if wilds := [face for face in faces if face.is_wild]:
                return self._settled(wilds, colors, marks)
        wilds = [face for face in self._faces.values() if face.is_wild]
        if not wilds:
            raise NotationError(
                Message("There is no {kind} in this deck.", kind=printed_title("wild"))
            )
        kinds = AnyOf(dict.fromkeys(map(unmarked, wilds)))
        fault = Message("This deck has no such wild: it has {cards}.", cards=kinds)
        if symbol:
            raise NotationError(fault)
        return Clue(tuple((wild, colors[0] if colors else None) for wild in wilds), fault)

    def _only_a_color(self, colors: list[str], meant: bool) -> Clue:
        if len(colors) != 1 and not meant:
            raise chatter()
        faces = list(self._faces.values())
        alike = [face for face in faces if [face.color] == colors[:1]] or faces
        example = unmarked(next((face for face in alike if face.number == 5), alike[0]))
        question = Message("Which card? Give its number or symbol too, as in {card}.", card=example)
        naming = [(face, colors[0]) for face in faces if face.is_wild and colors]
        return Clue((*((face, None) for face in alike), *naming), question)

    def _with_symbol(
        self, symbol: list[str], colors: list[str], marks: list[str], meant: bool
    ) -> Clue:
        """The card, when the word `wild` was not said. It may still be a wild, as in `+4`."""
        exact = self._exact(symbol)
        partial = self._partial(symbol) if colors or meant else []
        tries = [exact, [f for f in partial if not f.is_wild], [f for f in partial if f.is_wild]]
        for faces in tries:
            if fitting := [f for f in faces if f.is_wild or colors[:1] in ([], [f.color])]:
                return self._settled(fitting, colors, marks)
        name = "".join(symbol)
        if exact:
            raise _no_such_card(Card.parse(f"{colors[0]}-{exact[0].kind}"))
        if not meant and not (colors and (any(map(str.isdigit, symbol)) or name in PRINTED_KINDS)):
            raise chatter()
        if sum(bool(self._exact([piece])) for piece in symbol) > 1 and "draw" not in symbol:
            raise NotationError(_ONE_AT_A_TIME)
        if name in PRINTED_KINDS or re.fullmatch("[0-9]{1,4}", name):
            raise NotationError(
                Message("There is no {kind} in this deck.", kind=printed_title(name))
            )
        raise NotationError(Message("There is no such card in this deck."))

    def _settled(self, faces: list[Card], colors: list[str], marks: list[str]) -> Clue:
        """Those of the cards that have the marks. A second colour is a mark too."""
        plain = list(dict.fromkeys(map(unmarked, faces)))
        if len(colors) > 1 and all(card.is_wild for card in plain):
            fault = Message(
                "Name one colour with the {card}, not {count}.", card=plain[0], count=len(colors)
            )
            raise NotationError(fault)
        wanted = [*marks, *colors[1:]]
        fitting = [face for face in faces if set(wanted) <= set(face.marks)]
        if not fitting and not marks and not any(face.marks for face in faces):
            fault = Message("A {card} takes no colour: only a wild names one.", card=plain[0])
            raise NotationError(fault)
        if not fitting:
            raise _no_such_card(
                Card.parse(f"{plain[0]}-{wanted[0]}") if "-" in plain[0].name else plain[0]
            )
        readings = tuple((f, colors[0] if f.is_wild and colors else None) for f in fitting)
        if not colors and not any(card.is_wild for card in plain):
            return Clue(readings, Message("Which colour? Say it too, as in {card}.", card=plain[0]))
        return Clue(readings, which(plain) if plain[1:] else None)


def _stem(kind: str) -> str:
    return kind.removeprefix("wild").removeprefix("-")


def _close(word: str, known: Iterable[str]) -> str | None:
    words = sorted(set(known))
    jumbled = [each for each in words if sorted(each) == sorted(word)]
    return next(iter(jumbled or get_close_matches(word, words, 1, 0.8)), None)


def _no_such_card(card: Card) -> NotationError:
    return NotationError(Message("There is no {card} in this deck.", card=card))
