"""A checked set of rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from attrs import field, fields_dict, frozen

from uno_engine.engine._book import Book
from uno_engine.engine._option import Option
from uno_engine.engine._rule import Rule
from uno_engine.model._actions import BUILT_IN_ACTIONS
from uno_engine.model._cards import Card
from uno_engine.model._errors import RulesError, did_you_mean, quote
from uno_engine.model._events import BUILT_IN_EVENTS
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._names import snake_case

_NAME = re.compile(r"[a-z][a-z0-9_]*")
_HOOK_LIKE = re.compile(r"(on|veto|offer|adjust|before|after)_")


@frozen(repr=False, match_args=False, cache_hash=True)
class Ruleset:
    """The rules of a game. Get one from `build_rules`, `rules_from_dict` or `load_rules`.

    Attributes:
        base: The preset that it was built on. Rulesets with the same rules are equal regardless.
        options: Every option by name, with its value and meaning, on or off.
        custom: The user's own rules.
    """

    base: str = field(eq=False)
    options: Mapping[str, Option[Any]] = field(eq=False)
    custom: tuple[Rule, ...]
    _built_in: tuple[Rule, ...]
    _book: Book = field(eq=False)

    @property
    def in_force(self) -> tuple[Rule, ...]:
        """The rules that are on: the deck, its cards' effects, the options and the user's own."""
        return self._book.in_force

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card of the deck, copies included; for two-sided cards, the first side."""
        return self._book.deck.cards(self._book.deck.full)

    @property
    def faces(self) -> tuple[Card, ...]:
        """Every different face in the deck, of either side."""
        return tuple(dict.fromkeys(self._book.deck.faces))

    @property
    def hand_size(self) -> int:
        """The cards dealt to each player."""
        return self._book.setup.hand_size

    @property
    def min_players(self) -> int:
        """The fewest players who can start a game."""
        return self._book.setup.min_players

    @property
    def max_players(self) -> int:
        """The most players that there are seats and cards for."""
        setup = self._book.setup
        return min(setup.max_players, (len(self._book.deck.full) - 1) // setup.hand_size)

    def points(self, card: Card | str) -> int:
        """What a card scores."""
        deck, name = self._book.deck, Card.parse(card).name
        for codes in deck.lead_of:
            if name in codes:
                return deck.points[codes[name]]
        raise RulesError(f"This deck has no {name}.")

    def describe(self) -> str:
        """The rules as short prose for players, a line for each."""
        seats = f"{len(self.cards)} cards, for {self.min_players} to {self.max_players} players."
        return "\n".join([seats, *filter(None, (rule.describe() for rule in self.in_force))])

    def with_rules(self, *rules: Rule) -> Ruleset:
        """This ruleset with more rules of your own."""
        return make_ruleset(self.base, self._built_in, (*self.custom, *rules))

    def __repr__(self) -> str:
        changed = [
            f"{rule.name}={rule.value!r}"
            for rule in self._built_in
            if isinstance(rule, Option) and rule.value != rule.default
        ]
        return f"<Ruleset {', '.join([self.base, *changed, *map(repr, self.custom)])}>"

    def __reduce__(self) -> tuple[object, ...]:
        return make_ruleset, (self.base, self._built_in, self.custom)


def make_ruleset(base: str, built_in: Iterable[Rule], custom: Iterable[Rule]) -> Ruleset:
    """Check and compile rules. The order in which users list theirs never matters."""
    return _compile(base, tuple(built_in), tuple(sorted(map(_checked, custom), key=_run_order)))


def check_ruleset(rules: object) -> Ruleset:
    if not isinstance(rules, Ruleset):
        raise RulesError(f"{quote(rules)} is not a Ruleset: make one with build_rules.")
    return rules


@lru_cache(maxsize=64)  # every load and unpickling asks again for the same few
def _compile(base: str, built_in: tuple[Rule, ...], custom: tuple[Rule, ...]) -> Ruleset:
    rules = built_in + custom
    names = [rule.name for rule in rules]
    for rule in rules:
        _check_hook_names(rule)
        names += (part.name for part in rule.parts() if part.name != rule.name)
    for name in names:
        if names.count(name) > 1 or name in ("base", "format", "core"):
            raise RulesError(f"The name {name} is taken: give your rule another `name`.")
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise RulesError(f"A rule's name is a word in snake_case, not {quote(name)}.")
    _check_classes(BUILT_IN_ACTIONS, (kind for rule in custom for kind in rule.actions))
    _check_classes(BUILT_IN_EVENTS, (kind for rule in custom for kind in rule.events))

    options = FrozenMap({rule.name: rule for rule in rules if isinstance(rule, Option)})
    ruleset = Ruleset(base, options, custom, built_in, Book(rules))
    on = {rule.name for rule in ruleset.in_force}
    for rule in ruleset.in_force:
        for other, reason in rule.conflicts(ruleset).items():
            if other in on:
                raise RulesError(f"{rule.name} and {other} can't be used together: {reason}")
    if ruleset.hand_size < 1 or ruleset.min_players < 2:
        raise RulesError("A game needs two players or more, with a card or more each.")
    if ruleset.max_players < ruleset.min_players:
        raise RulesError(
            f"{len(ruleset.cards)} cards are too few to deal {ruleset.min_players} players a "
            f"hand_size of {ruleset.hand_size} and turn one up."
        )
    return ruleset


def _run_order(rule: Rule) -> tuple[int, str]:
    return rule.priority, rule.name


def _checked(rule: object) -> Rule:
    if isinstance(rule, type) and issubclass(rule, Rule):
        raise RulesError(f"{rule.__name__} is a class: pass a rule, such as {rule.__name__}().")
    if not isinstance(rule, Rule):
        raise RulesError(f"{quote(rule)} is not a Rule.")
    try:
        hash(rule)
    except TypeError:
        raise RulesError(
            f"{rule.name} can't be hashed: make it @attrs.frozen, with tuples for lists."
        ) from None
    return rule


def _check_classes(built_in: Iterable[type], declared: Iterable[type]) -> None:
    """A rule's actions or events, which text and JSON know by the names of their classes."""
    kinds = {snake_case(kind.__name__): kind for kind in built_in}
    for kind in declared:
        if kinds.setdefault(snake_case(kind.__name__), kind) is not kind:
            raise RulesError(f"Two classes are named {kind.__name__}: rename yours.")
        if hasattr(kind, "__dataclass_fields__"):
            raise RulesError(f"{kind.__name__} is a dataclass: decorate it with attrs.frozen.")
        for name in re.findall(r"\{(\w+)\}", getattr(kind, "phrase", "")):
            if name not in fields_dict(kind):
                raise RulesError(f"The phrase of {kind.__name__} names {name}, which is no field.")


def _check_hook_names(rule: Rule) -> None:
    """A misspelt hook would never be called, and nothing else would say so."""
    for name, value in vars(type(rule)).items():
        if callable(value) and _HOOK_LIKE.match(name) and not hasattr(Rule, name):
            hint = did_you_mean(name, filter(_HOOK_LIKE.match, vars(Rule)))
            raise RulesError(f"{rule.name} has a method {name}, which is not a hook.{hint}")
