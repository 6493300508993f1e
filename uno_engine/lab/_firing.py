"""Counts when each rule has a say: it offers, refuses, decides or changes something."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any

from uno_engine.engine._book import Book, Watcher
from uno_engine.engine._live import LiveTable
from uno_engine.engine._rule import Rule
from uno_engine.engine._ruleset import Ruleset

REACTIONS = ("on_", "before_", "after_", "take_effect")
_MODIFIERS = ("adjust_", "vary_")
_POLICIES = ("judge_drawn", "plays_on", "score_round", "game_winners")
_UNWATCHED = ("form_teams", "veto_setup", "rank")


def watched_book(rules: Ruleset, fired: Counter[str]) -> Book:
    """A book to put on a table in place of the ruleset's own. It counts into `fired` by name."""
    return Book(rules.in_force, counting(fired))


def can_fire(rules: Ruleset) -> tuple[str, ...]:
    """The rules in force that have a say in play, unlike those that only set the game up."""
    names = set()

    def note(rule: Rule, hook: str, method: Callable[..., Any]) -> Callable[..., Any]:
        if hook not in (*_UNWATCHED, "veto_join"):
            names.add(rule.name)
        return method

    Book(rules.in_force, note)
    return tuple(rule.name for rule in rules.in_force if rule.name in names)


def counting(fired: Counter[str]) -> Watcher:
    def watch(rule: Rule, hook: str, method: Callable[..., Any]) -> Callable[..., Any]:
        name = rule.name

        def reaction(table: LiveTable, *args: Any) -> None:
            before = table.key(), len(table.events or ())
            method(table, *args)
            if (table.key(), len(table.events or ())) != before:
                fired[name] += 1

        def query(table: LiveTable, *args: Any) -> Any:
            result = method(table, *args)
            if hook.startswith("offer_"):
                result = tuple(result)
            if _has_a_say(hook, table, args, result):
                fired[name] += 1
            return result

        if hook in _UNWATCHED:
            return method
        return reaction if hook.startswith(REACTIONS) else query

    return watch


def _has_a_say(hook: str, table: LiveTable, args: tuple[Any, ...], result: Any) -> bool:
    if hook.startswith(_MODIFIERS):
        return bool(result != args[-1])
    if hook == "offer_cards":
        return bool(result) and any(card in result for card in table.hand(args[0]))
    return hook in _POLICIES or bool(result)
