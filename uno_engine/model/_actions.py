"""What players do."""

from __future__ import annotations

from typing import Self

from attrs import field, frozen

from uno_engine.model._cards import Card, Color


@frozen
class Action:
    """Something that `player` does. A rule's own actions extend this."""

    player: str


def to_card(card: Card | str) -> Card:
    return Card.parse(card)  # mypy takes only a plain function as a converter


def _to_color(color: Color) -> Color:
    return color.lower() if isinstance(color, str) else color  # `apply` refuses what is not


def _to_any_color(color: Color | None) -> Color | None:
    return None if color is None else _to_color(color)


@frozen
class Play(Action):
    """Play a card.

    Attributes:
        card: The card, which may be given by name.
        color: The colour named with a wild.
        uno: Whether UNO is called with it.
        target: The player named by a card that names one, as a 7 does to swap hands.
    """

    card: Card = field(converter=to_card)
    color: Color | None = field(default=None, converter=_to_any_color)
    uno: bool = field(default=False, kw_only=True)
    target: str | None = field(default=None, kw_only=True)


@frozen
class PlayLike(Action):
    """The base of a rule's action that has the fields of a `Play`.

    It is written, typed and offered as a play is, after its own word: `slam red-5 uno`. The
    rule that offers it carries it out, usually with `table.play(action.play)`.
    """

    card: Card = field(converter=to_card)
    color: Color | None = field(default=None, converter=_to_any_color)
    uno: bool = field(default=False, kw_only=True)
    target: str | None = field(default=None, kw_only=True)

    @classmethod
    def of(cls, play: Play) -> Self:
        """The action with the same fields as this play, such as one of `table.ways_to_play`."""
        return cls(play.player, play.card, play.color, uno=play.uno, target=play.target)

    @property
    def play(self) -> Play:
        """The play with the same fields as this action."""
        return Play(self.player, self.card, self.color, uno=self.uno, target=self.target)


@frozen
class Draw(Action):
    """Draw a card, or take the pending penalty."""


@frozen
class Pass(Action):
    """Keep a drawn card, or decline what a rule offers."""


@frozen
class Challenge(Action):
    """Say that the wild draw card on top was a bluff, or that a face-down claim is a lie."""


@frozen
class CallUno(Action):
    """Call UNO late, before being caught."""


@frozen
class Catch(Action):
    """Catch `target` for not calling UNO."""

    target: str


@frozen
class ChooseColor(Action):
    """Name a colour when asked for one."""

    color: Color = field(converter=_to_color)


@frozen
class Deal(Action):
    """Deal the next round."""


@frozen
class Leave(Action):
    """Leave the game. This is the host's action: `legal_actions` never lists it."""


@frozen
class Join(Action):
    """Join the game. This is the host's action: `legal_actions` never lists it."""


BUILT_IN_ACTIONS = (Play, Draw, Pass, Challenge, CallUno, Catch, ChooseColor, Deal, Leave, Join)
