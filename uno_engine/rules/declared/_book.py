"""A ruleset's `[[rule]]` tables once they are read, and what follows from them for each card."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from attrs import frozen

from uno_engine.rules._api import Card

Filter: TypeAlias = tuple[str, ...]

FILTER_KEYS = ("card", "answers", "matches", "draw_until", "only", "forbid", "of", "holds", "lacks")
SKIPS = ("skip", "wild-skip")


@frozen
class Step:
    """A verb and its modifiers, with the defaults filled in.

    Attributes:
        number: Its place in `Book.steps`. Saved games hold these, so the order must not change.
        value: What the verb is set to, unless that is `cards` or `lists`.
        cards: The verb's own filter, or else that of `of`.
    """

    number: int
    verb: str
    value: Any
    who: str
    to: str | None
    cards: Filter = ()
    lists: tuple[tuple[Step, ...], ...] = ()
    may: bool = False
    blind: bool = False
    until_size: int | str | None = None
    or_draw: int = 0
    holds: Filter = ()
    lacks: Filter = ()

    @property
    def words(self) -> set[str | None]:
        """The players and the filters that it names."""
        return {self.who, self.to, *self.cards, *self.holds, *self.lacks}


@frozen
class Declared:
    """One `[[rule]]`."""

    card: Filter
    do: tuple[Step, ...]
    title: str = ""
    count: int = 0
    points: int | None = None
    drawn: bool = False
    answers: Filter = ()
    matches: Filter = ()
    replaces: bool = False

    def is_for(self, card: Card) -> bool:
        return not printed_words(card).isdisjoint(self.card)


def nested(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps, each followed by those of its lists."""
    for step in steps:
        yield step
        for steps in step.lists:
            yield from steps


@lru_cache(maxsize=4096)
def printed_words(card: Card) -> frozenset[str]:
    """The filters that a card fits by what is printed on it."""
    sort = "wilds" if card.is_wild else "actions" if card.number is None else "numbers"
    words = {"all", sort, card.name, card.kind}
    if card.color:  # the last is how the name is read if its colour is a user's own
        words |= {card.color, f"{card.color}-{card.kind}", card.color + card.kind}
    return frozenset(words | ({"draws"} if card.draws or card.kind == "hit2" else set()))


@frozen
class CardRules:
    """What all the rules together say of one card."""

    played: tuple[Step, ...]
    drawn: tuple[Step, ...] | None
    answers: Filter
    matches: Filter
    replaces: bool
    words: frozenset[str]


class Book:
    """Every entry, in the file's order. Equal tables share one book, so it compares by identity."""

    def __init__(self, tables: Iterable[Mapping[str, Any]], defaults: Mapping[str, Any]) -> None:
        self._defaults = defaults  # of each verb's modifiers
        self._cards: dict[str, CardRules] = {}
        self.steps: list[Step] = []
        self.entries: list[Declared] = []
        for table in map(_with_filters, tables):
            table["do"] = self._read(table.get("do", ()))
            self.entries.append(Declared(**table))

    def _read(self, tables: Iterable[Mapping[str, Any]]) -> tuple[Step, ...]:
        steps = []
        for table in tables:
            given = _with_filters(table)
            name = next(key for key in given if key in self._defaults)
            value = given.pop(name)
            given = {"who": "self", "to": None, **self._defaults[name], **given}
            given["cards"] = value if name in FILTER_KEYS else given.pop("of", ())
            if name in ("choose", "by_lot"):
                given["lists"], value = tuple(map(self._read, value)), None
            steps.append(Step(len(self.steps), name, value, **given))
            self.steps.append(steps[-1])
        return tuple(steps)

    def __getitem__(self, card: Card) -> CardRules:
        if card.name not in self._cards:
            self._cards[card.name] = self._gather(card)
        return self._cards[card.name]

    def _gather(self, card: Card) -> CardRules:
        entries = [entry for entry in self.entries if entry.is_for(card)]
        played = tuple(step for entry in entries if not entry.drawn for step in entry.do)
        drawn = [entry for entry in entries if entry.drawn]
        replaces = any(entry.replaces for entry in entries)
        words = printed_words(card) - ({"draws"} if replaces else set())
        return CardRules(
            played,
            tuple(step for entry in drawn for step in entry.do) if drawn else None,
            tuple(word for entry in entries for word in entry.answers),
            tuple(word for entry in entries for word in entry.matches),
            replaces,
            words | {"draws" for step in nested(played) if step.verb == "penalty"},
        )

    def fits(self, card: Card, cards: Filter) -> bool:
        return not self[card].words.isdisjoint(cards)

    def answers(self, card: Card, faced: Card) -> bool:
        return self.fits(faced, self[card].answers)

    def is_answered(self, faced: Card) -> bool:
        return any(self.fits(faced, entry.answers) for entry in self.entries)


def _with_filters(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: (value,) if key in FILTER_KEYS and isinstance(value, str) else value
        for key, value in table.items()
    }
