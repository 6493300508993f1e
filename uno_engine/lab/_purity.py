"""Runs each hook of a user's rule more than once, to see that it always does the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from uno_engine.engine._book import Book
from uno_engine.engine._live import LiveTable
from uno_engine.engine._rule import Rule
from uno_engine.engine._ruleset import Ruleset
from uno_engine.lab._faults import Fault
from uno_engine.lab._firing import REACTIONS, counting


def guarded_book(rules: Ruleset, repeats: int, fired: Counter[str] | None = None) -> Book:
    """A book whose users' hooks raise a `Fault` if impure. It can count into `fired` too."""
    count = None if fired is None else counting(fired)

    def guard(rule: Rule, hook: str, method: Callable[..., Any]) -> Callable[..., Any]:
        if rule in rules.custom and hook != "form_teams":
            check = _reaction if hook.startswith(REACTIONS) else _query
            method = check(f"{rule.name}.{hook}", method, repeats)
        return count(rule, hook, method) if count else method

    return Book(rules.in_force, guard)


def _unsteady(name: str) -> Fault:
    return Fault(
        "impure",
        f"{name} does different things with the same table. Take chance from table.pick, and "
        "keep what it has to remember with table.remember.",
    )


def _query(name: str, method: Callable[..., Any], repeats: int) -> Callable[..., Any]:
    def ask(table: LiveTable, args: tuple[Any, ...]) -> Any:
        answer = method(table, *args)
        return tuple(answer) if isinstance(answer, Iterator) else answer

    def checked(table: LiveTable, *args: Any) -> Any:
        before = table.key(), len(table.events or ())
        answer = ask(table, args)
        if (table.key(), len(table.events or ())) != before:
            raise Fault("impure", f"{name} changes the table, which only a reaction may do.")
        for _ in range(repeats):
            if ask(table, args) != answer:
                raise _unsteady(name)
        return answer

    return checked


def _reaction(name: str, method: Callable[..., Any], repeats: int) -> Callable[..., Any]:
    def rehearse(table: LiveTable, args: tuple[Any, ...]) -> object:
        copy = table.copy()
        copy.book = table.rules._book  # or hooks that it sets off would be repeated in their turn
        copy.events = []
        method(copy, *args)
        return copy.key(), copy.events

    def checked(table: LiveTable, *args: Any) -> None:
        first = rehearse(table, args)
        for _ in range(repeats):
            if rehearse(table, args) != first:
                raise _unsteady(name)
        method(table, *args)

    return checked
