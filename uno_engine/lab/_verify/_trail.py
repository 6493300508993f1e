"""A game that the search has played, with every state on the way."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import define, evolve, field

from uno_engine.engine._state import State
from uno_engine.lab._scenarios._sketch import Sketch, as_position
from uno_engine.lab._verify._inspector import Turn
from uno_engine.model._actions import Action


@define
class Trail:
    """`states` has the state before each action, and the last one's result if it had one."""

    start: Sketch
    states: list[State] = field(factory=list)
    actions: list[Action] = field(factory=list)

    def sketch(self) -> Sketch:
        return evolve(self.start, actions=tuple(self.actions))

    def until(self, moves: int) -> Trail:
        return Trail(self.start, self.states[: moves + 1], self.actions[:moves])

    def turns(self, first: int) -> list[Turn]:
        states = self.states[first:]
        return list(zip(states, self.actions[first:], states[1:], strict=False))

    def positions(self, last: int) -> Iterator[Sketch]:
        """Ever earlier positions from this state back, each with the moves that followed it."""
        for at in range(min(last, len(self.states) - 1), -1, -1):
            if position := as_position(self.states[at]):
                yield Sketch(position, tuple(self.actions[at:]), self.start.dealt)
