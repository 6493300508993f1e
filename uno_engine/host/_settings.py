"""How a room is run, apart from the rules of its game."""

from __future__ import annotations

from typing import Any

from attrs import Attribute, field, frozen

from uno_engine.model._errors import SetupError, quote
from uno_engine.model._pickled import Pickled

FOREVER = 1e15  # more seconds than any clock shows


def _seconds(_: object, setting: Attribute[Any], value: Any) -> None:
    if value is None and setting.name == "turn_seconds":
        return
    if type(value) not in (int, float) or not 0 <= value < FOREVER:
        raise SetupError(f"{setting.name} is a number of seconds, 0 or more, not {quote(value)}.")


def _limit(seconds: float | None) -> float | None:
    return None if seconds == float("inf") else seconds


def _exactly(kind: type, what: str) -> Any:
    def check(_: object, setting: Attribute[Any], value: object) -> None:
        if type(value) is not kind or (isinstance(value, int) and value < 0):
            raise SetupError(f"{setting.name} is {what}, not {quote(value)}.")

    return check


@frozen(kw_only=True, getstate_setstate=False)
class Settings(Pickled):
    """How a room is run. Use `attrs.evolve` for a copy with one setting changed.

    Attributes:
        language: The language of the public messages, and of readers who have chosen none.
        turn_seconds: How long a person has for a turn, or `None` for no limit.
        bot_seconds: How long bots wait after a move, so that people can follow the game.
        catch_seconds: How long bots and time-outs wait when a player can be caught.
        round_seconds: How long bots and time-outs wait before they deal the next round.
        away_seconds: How long after `Room.away` a bot starts to stand in.
        away_after: After this many time-outs in a row a person counts as away. 0 is never.
        stand_in: The level of the bots that stand in for people, or that inherit their seats.
        fixed_seats: If true, a newcomer takes a bot's seat and a leaver's seat goes to a bot.
            If false, a seat is added for each newcomer and removed with each leaver.
        hints: Whether players may ask for hints.
        locked: If true, newcomers wait. Somebody who has played in this game can still come back.
        join_mid_round: If false, a newcomer waits until the round ends. Turn it off if one person
            can come in under two ids, or they could take a bot's seat just to see its hand.
        undo: Whether the host may undo among several people. Alone against bots, one always may.
        call_seconds: How long a player has to call UNO before a person can catch them.
    """

    language: str = field(default="en", validator=_exactly(str, "a code such as es"))
    turn_seconds: float | None = field(default=60, converter=_limit, validator=_seconds)
    bot_seconds: float = field(default=1, validator=_seconds)
    catch_seconds: float = field(default=3, validator=_seconds)
    round_seconds: float = field(default=10, validator=_seconds)
    away_seconds: float = field(default=10, validator=_seconds)
    away_after: int = field(default=2, validator=_exactly(int, "a whole number, 0 or more"))
    stand_in: str = field(default="medium", validator=_exactly(str, "the name of a level"))
    fixed_seats: bool = field(default=False, validator=_exactly(bool, "True or False"))
    hints: bool = field(default=True, validator=_exactly(bool, "True or False"))
    locked: bool = field(default=False, validator=_exactly(bool, "True or False"))
    join_mid_round: bool = field(default=True, validator=_exactly(bool, "True or False"))
    undo: bool = field(default=False, validator=_exactly(bool, "True or False"))
    call_seconds: float = field(default=0, validator=_seconds)
