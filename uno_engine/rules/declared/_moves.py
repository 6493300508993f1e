"""The answers that steps ask for, and the events that tell of them."""

from __future__ import annotations

from typing import Literal

from attrs import field, frozen

from uno_engine.rules._api import Action, Card, Event, Message, to_card


@frozen
class Select(Action):
    """Pick a card for a step of a `[[rule]]`. Don't show this action to the other players."""

    card: Card = field(converter=to_card)


@frozen
class Done(Action):
    """Do a step of a `[[rule]]` that could be declined, or say that a dare is done."""


@frozen
class Prefer(Action):
    """Pick one of the lists of a `choose` step, counting from 1."""

    option: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]


@frozen
class Number(Action):
    """Call the number for a step with `called_number`."""

    number: Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]


@frozen
class Aim(Action):
    """Name the `chosen` player of a card that acts when it is drawn."""

    target: str


@frozen
class Slap(Action):
    """Answer the race that finds the `slowest` player."""


@frozen
class StepBegan(Event):
    """A step of `player`'s `card` begins. `sentence` says what it does."""

    phrase = Message("{card}: {sentence}")

    player: str
    card: Card
    sentence: Message


@frozen
class CardsShown(Event):
    """`player` shows some of their cards, and keeps them."""

    phrase = Message("{player} shows {cards}")
    reveals_secrets = True

    player: str
    cards: tuple[Card, ...]


@frozen
class CardsFound(Event):
    """A step looked for cards for `player`, and found `count`.

    For `holds`, `lacks` and `draw_until` it stops at 1. `sentence` is empty if the next event
    tells as much.
    """

    phrase = Message("{sentence}")
    reveals_secrets = True

    player: str
    count: int
    sentence: Message
