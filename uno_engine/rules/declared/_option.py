"""The `rule` option, which turns its tables into rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache

from uno_engine.rules._api import (
    PRINTED_COLORS,
    Card,
    Message,
    Option,
    Rule,
    RulesError,
    Ruleset,
    Setup,
    joined,
)
from uno_engine.rules._cards import Cards
from uno_engine.rules._other_rules import setting
from uno_engine.rules.declared._answers import PenaltyAnswers, SkipAnswers
from uno_engine.rules.declared._book import Book, Declared
from uno_engine.rules.declared._checking import Checker
from uno_engine.rules.declared._plays import Aimed, Matches, NoCall, Replaced
from uno_engine.rules.declared._reading import PRINTED, Tables, place_of, read_tables, within
from uno_engine.rules.declared._runner import DrawnCards, OtherCards, Steps
from uno_engine.rules.declared._turns import LATER_VERBS, Demands, LaterTurns
from uno_engine.rules.declared._verbs import VERBS, say
from uno_engine.rules.declared._words import SORTS, title, which

_EFFECTS = {"penalty": "hurts", "reverse": "reverses", "again": "goes_again"}
_EFFECTS_ON_NEXT = {"draw": "hurts", "draw_until": "hurts", "skip": "skips"}


class DeclaredRules(Option[Tables]):
    name = "rule"
    default = off = ()
    priority = 80  # after users' rules, whose cards it can name, and before `cards`
    title = Message("Your own cards and rules")
    group = Message("The deck")
    meaning = Message("Rules that give a card steps to carry out, or add a new card.")

    @classmethod
    def read(cls, tables: object) -> DeclaredRules:
        return cls(read_tables(tables))

    @property
    def _book(self) -> Book:
        return _book_of(self.value)

    @property
    def card_titles(self) -> Mapping[str, str]:  # type: ignore[override]
        titled = [entry for entry in reversed(self._book.entries) if _is_titled(entry)]
        return {_kind(entry): entry.title for entry in titled}

    def parts(self) -> Iterator[Rule]:
        if not self.value:
            return
        book = self._book
        steps = Steps(book)
        yield from (self, steps, OtherCards(steps), Replaced(book), Aimed(book), NoCall(book))
        if any(entry.drawn for entry in book.entries):
            yield DrawnCards(steps)
        if any(step.verb in LATER_VERBS for step in book.steps):
            yield LaterTurns(book)
        if any(step.verb in ("only", "forbid") for step in book.steps):
            yield Demands(book)
        if any(entry.matches for entry in book.entries):
            yield Matches(book)
        if any(entry.answers for entry in book.entries):
            yield from (PenaltyAnswers(book), SkipAnswers(book))

    def describe(self) -> str:
        return joined(map(_described, self._book.entries), "\n") if self.value else self.meaning

    def set_up(self, setup: Setup) -> None:
        for number, entry in enumerate(self._book.entries, 1):
            with within(place_of(number, entry.title), "card"):
                for name in _new_cards(entry, setup) if entry.count else ():
                    setup.add(name, entry.count)
        for entry in self._book.entries:
            named = [word for word in entry.card if word.startswith("wild-")]  # `cards` may add it
            for card in (*filter(entry.is_for, setup.cards), *map(Card.parse, named)):
                if entry.points is not None:
                    setup.set_points(card, entry.points)

    def conflicts(self, rules: Ruleset) -> Mapping[str, str]:
        names = [name.casefold() for name in self.card_titles.values()]
        for name in (name for name in names if names.count(name) > 1):
            raise RulesError(
                Message("Two cards have the title {title}. Give each its own.", title=repr(name))
            )
        # A deck that is spelt out card by card has been cut down, as the lab does to search it.
        if not setting(rules, Cards).keys() >= {card.name for card in rules.cards}:
            Checker(self._book, rules.faces).check()
        return {}

    def declare_effects(self, card: Card, rules: Ruleset) -> Iterator[str]:
        for step in self._book[card].played:
            effects = _EFFECTS_ON_NEXT if step.who in ("next", "others") else _EFFECTS
            if step.verb in effects and not (step.holds or step.lacks):
                yield effects[step.verb]


@lru_cache(maxsize=64)
def _book_of(tables: Tables) -> Book:
    return Book(tables, {name: verb.word.defaults for name, verb in VERBS.items()})


def _kind(entry: Declared) -> str:
    name = entry.card[0]
    return Card.parse(name).kind if "-" in name else name


def _is_titled(entry: Declared) -> bool:
    """Whether its title is that of its card: a new one, or the blank wild."""
    is_new = entry.count and _kind(entry) not in PRINTED and not _kind(entry).isdigit()
    return bool(entry.title and (is_new or entry.card == ("wild-blank",)))


def _new_cards(entry: Declared, setup: Setup) -> list[str]:
    name = entry.card[0]
    if name.partition("-")[0] == "wild":
        return [name]
    colors = list(dict.fromkeys(card.color for card in setup.cards if card.color))
    if not colors or any(card.kind == "flip" for card in setup.cards):
        fault = Message(
            "a new coloured card needs a deck with colours and no backs. Make it a wild: {name}.",
            name=f"wild-{_kind(entry)}",
        )
        raise RulesError(fault)
    if "-" in name and name.partition("-")[0] not in colors:
        raise RulesError(Message("this deck's colours are {colors}.", colors=colors))
    return [name] if "-" in name else [f"{color}-{name}" for color in colors]


def _described(entry: Declared) -> Message:
    cards, said = which(entry.card), list[Message]()
    if entry.count and "-" not in entry.card[0] and entry.card != ("wild",):
        said.append(
            Message(
                "The deck has {count} more such card in each colour.",
                "The deck has {count} more such cards in each colour.",
                count=entry.count,
            )
        )
    elif entry.count:
        said.append(
            Message(
                "The deck has {count} more such card.",
                "The deck has {count} more such cards.",
                count=entry.count,
            )
        )
    if entry.points is not None:
        said.append(Message("It scores {count}.", count=entry.points))
    if entry.matches:
        said.append(Message("It also goes on a card {which}.", which=which(entry.matches)))
    if entry.answers:
        answers = which(entry.answers)
        said.append(Message("It may be played in answer to a card {which}.", which=answers))
    if entry.replaces:
        said.append(Message("Its usual effect is off."))
    if entry.drawn:
        said.append(Message("It acts when it is drawn, and is shown and kept."))
    text = joined([*said, *map(say, entry.do)] or [Message("It is a Wild.")])
    word, *more = entry.card
    is_named = not more and word not in (*SORTS, *PRINTED_COLORS) and not word.isdigit()
    if is_named and (_is_titled(entry) or not entry.title):
        return Message("{title}: {text}", title=title(word), text=text)
    if entry.title:
        return Message(
            "{title} (any card {which}): {text}", title=entry.title, which=cards, text=text
        )
    return Message("A card {which}: {text}", which=cards, text=text)
