"""A rule that is one setting with one value, as a settings page shows it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from attrs import frozen

from uno_engine.engine._rule import Rule
from uno_engine.model._errors import RulesError, did_you_mean, either, quote
from uno_engine.model._frozen_map import EMPTY

V = TypeVar("V")


@frozen
class Option(Rule, Generic[V]):
    """A rule with one `value`: a word from `choices`, a number within `limits`, or a switch.

    Attributes:
        value: What it is set to.
        default: Its value in the classic game.
        off: The value, if any, at which it does nothing.
        meaning: What it is about, in a sentence.
        choices: The words that it can be set to, each with its meaning.
        limits: The numbers that it can be set to.
    """

    value: V

    default: ClassVar[Any] = False
    off: ClassVar[Any] = False
    meaning: ClassVar[str] = ""
    choices: ClassVar[Mapping[str, str]] = EMPTY
    limits: ClassVar[range | None] = None

    def __attrs_post_init__(self) -> None:
        value: object = self.value
        if self.choices:
            fits = isinstance(value, str) and value in self.choices
            allowed = either(self.choices)
        elif self.limits is not None:
            fits = type(value) is int and value in self.limits
            allowed = f"a whole number from {self.limits[0]:,} to {self.limits[-1]:,}"
        else:
            fits = isinstance(value, type(self.default))
            allowed = "true or false" if isinstance(self.default, bool) else "a table"
        if not fits:
            hint = did_you_mean(value, self.choices)
            raise RulesError(f"{self.name} can't be {quote(value)}: use {allowed}.{hint}")

    def parts(self) -> Iterable[Rule]:
        """The option itself, unless it is off."""
        return () if self.value == self.off else (self,)

    def describe(self) -> str:
        """The meaning of its present value."""
        if self.choices:
            return self.choices[str(self.value)]
        return self.meaning if self.limits is None else f"{self.meaning[:-1]}: {self.value}."
