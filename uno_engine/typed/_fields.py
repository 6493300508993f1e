"""Reads the fields of a rule's own action: `b3 b4` for two cards, `bob` for a player."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple, get_type_hints

import attrs

from uno_engine.model._actions import Action
from uno_engine.model._cards import Card
from uno_engine.model._errors import NotationError
from uno_engine.model._message import Voice
from uno_engine.model._steps import CALL, fields_of, items_of
from uno_engine.text._buttons import step_label
from uno_engine.text._notation import format_value, unquote
from uno_engine.typed._card_words import NUMBERS, CardWords, Clue
from uno_engine.typed._names import Names
from uno_engine.typed._vocabulary import FILLER, Vocabulary, bare, plain_words

_LONGEST_VALUE = 8  # tokens
_SWITCHES = {"yes": True, "no": False}

Tokens = tuple[str, ...]


class Slot(NamedTuple):
    """One value of an action. A field that holds several has a slot for each."""

    name: str
    value: object
    is_optional: bool


class Fit(NamedTuple):
    """An action that the words fit."""

    action: Action
    in_order: bool
    unsaid: str | None  # the first field that they leave open


def slots_of(action: Action) -> list[Slot]:
    defaults = {field.name: field.default for field in attrs.fields(type(action))}
    return [
        Slot(name, item, item is None or item is False or value == defaults[name])
        for name, value in fields_of(action).items()
        for item in items_of(value)
    ]


class Fields:
    """Reads values for one line. It remembers each, since many actions are tried on the line."""

    def __init__(
        self, vocabulary: Vocabulary, cards: CardWords, names: Names, voice: Voice
    ) -> None:
        self._vocabulary, self._cards, self._names, self._voice = vocabulary, cards, names, voice
        self._seen: dict[tuple[Tokens, str, str], bool | None] = {}
        self._clues: dict[Tokens, Clue | None] = {}

    def fitting(
        self, tokens: Tokens, actions: Sequence[Action], skip_common: bool = False
    ) -> list[Fit]:
        """The actions that have these values: in their fields' order if any has, or else in any.

        With `skip_common`, the values are for the fields in which the actions differ.
        """
        listed = [slots_of(action) for action in actions]
        common = 0
        while skip_common and all(
            s[common + 1 :] and s[common] == listed[0][common] for s in listed
        ):
            common += 1
        for in_order in (True, False):
            start = common if in_order else 0
            found = [self._left_open(tokens, slots[start:], in_order) for slots in listed]
            fits = [
                Fit(action, in_order, next((s.name for s in left if not s.is_optional), None))
                for action, left in zip(actions, found, strict=True)
                if left is not None
            ]
            if fits:
                return fits
        return []

    def _left_open(self, tokens: Tokens, slots: list[Slot], in_order: bool) -> list[Slot] | None:
        """The slots that the tokens leave open, or `None` if some token fits no slot."""
        if not tokens:
            return slots
        for size in range(min(len(tokens), _LONGEST_VALUE), 0, -1):
            for at, slot in enumerate(slots):
                is_whole = self._names_value(tokens[:size], slot)
                if is_whole is False and size == len(tokens):
                    return slots  # half a card narrows the choice, and leaves its slot open
                if is_whole:
                    rest = slots[at + 1 :] if in_order else slots[:at] + slots[at + 1 :]
                    if (left := self._left_open(tokens[size:], rest, in_order)) is not None:
                        return left
                    break
                if in_order and not slot.is_optional:
                    break
        if tokens[1:] and self._vocabulary.words(tokens[:1]) in ([FILLER], ["with"]):
            return self._left_open(tokens[1:], slots, in_order)
        return None

    def _names_value(self, tokens: Tokens, slot: Slot) -> bool | None:
        """True if the tokens name the slot's value, and false if they are half of its card."""
        key = tokens, slot.name, repr(slot.value)
        if key not in self._seen:
            self._seen[key] = self._compare(tokens, slot)
        return self._seen[key]

    def _compare(self, tokens: Tokens, slot: Slot) -> bool | None:
        value = slot.value.value if isinstance(slot.value, Enum) else slot.value
        if isinstance(value, Card):
            clue = self._clue(tokens)
            return clue.question is None if clue and (value, None) in clue.readings else None
        text, words = " ".join(tokens), self._vocabulary.words(tokens)
        shown = step_label(self._voice, (slot.name, value))
        is_written = plain_words(text) in map(plain_words, (shown, format_value(value), str(value)))
        if isinstance(value, bool):
            is_named = value and words == ([CALL] if slot.name == CALL else slot.name.split("_"))
            return is_written or is_named or self._switch(tokens) is value or None
        if isinstance(value, int):
            return self._number(tokens) == value or None
        if isinstance(value, str):
            is_color = len(words) == 1 and self._cards.color(words[0]) == value
            return is_written or is_color or self._names.find(tokens) == value or None
        return is_written or None

    def _clue(self, tokens: Tokens) -> Clue | None:
        if tokens not in self._clues:
            self._clues[tokens] = None
            with suppress(NotationError):
                self._clues[tokens] = self._cards.read(self._vocabulary.words(tokens), meant=True)
        return self._clues[tokens]

    def _switch(self, tokens: Tokens) -> bool | None:
        said = self._vocabulary.whole_line(tokens) or self._vocabulary.words(tokens)
        return _SWITCHES.get(" ".join(said))

    def _number(self, tokens: Tokens) -> int | None:
        if re.fullmatch(r"[-+]?[0-9]{1,18}", text := " ".join(tokens).lstrip("(#").rstrip("!.,)")):
            return int(text)
        return NUMBERS.get(" ".join(self._vocabulary.words(tokens)))

    def is_a_value(self, token: str) -> bool:
        found = self._clue((token,)), self._names.find([token]), self._number((token,))
        return any(each is not None for each in found)

    def build(
        self, kind: type[Action], player: str, tokens: Tokens, held: Sequence[Card]
    ) -> Action | None:
        """The action that the tokens spell by its fields' types, for one that is not on offer."""
        with suppress(ValueError, TypeError, NameError):
            hints = get_type_hints(kind)
            fields = [(f.alias, hints.get(f.name, str)) for f in attrs.fields(kind)[1:]]
            for values in self._spelt(tokens, fields, held):
                return kind(player, **values)
        return None

    def _spelt(
        self, tokens: Tokens, fields: list[tuple[str, Any]], held: Sequence[Card]
    ) -> Iterator[dict[str, object]]:
        if not tokens or not fields:
            if not tokens:
                yield {name: False for name, kind in fields if kind is bool}
            return
        name, kind = fields[0]
        for size in range(min(len(tokens), _LONGEST_VALUE), 0, -1):
            if (value := self._value(tokens[:size], name, kind, held)) is not None:
                for rest in self._spelt(tokens[size:], fields[1:], held):
                    yield {name: value, **rest}

    def _value(self, tokens: Tokens, name: str, kind: object, held: Sequence[Card]) -> object:
        if kind is Card:
            clue = self._clue(tokens)
            cards = (
                [c for c, color in clue.readings if not color] if clue and not clue.question else []
            )
            return min(cards, key=lambda card: (card not in held, len(card.marks)), default=None)
        if kind is bool:
            return bare(tokens[0]) == name or self._switch(tokens) if not tokens[1:] else None
        if kind is int:
            return self._number(tokens)
        if (player := self._names.find(tokens)) or tokens[1:] or name == "target":
            return player
        if tokens[0].startswith('"'):
            return unquote(tokens[0])
        return self._cards.color(" ".join(self._vocabulary.words(tokens))) or bare(tokens[0])
