"""Who is a person and who is a bot.

A bot's level is part of its player name, as in `Ada_medium_bot`, so a plain record is a whole save.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from itertools import chain, count, islice

from attrs import frozen

from uno_engine import SetupError, State
from uno_engine.bots import Bot, HeuristicBot, RandomBot, SearchBot


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


_BOTS: Mapping[Level, Callable[[int], Bot]] = {
    Level.EASY: RandomBot,
    Level.MEDIUM: HeuristicBot,
    Level.HARD: SearchBot,
}
_BOT_NAME = re.compile(rf"(\w+)_({'|'.join(Level)})_bot")
_FIRST_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo")


@frozen
class Lineup:
    people: tuple[str, ...]
    bots: Mapping[str, Bot]
    levels: Mapping[str, Level]
    names: Mapping[str, str]


def bot_players(number: int, level: Level, people: Sequence[str] = ()) -> list[str]:
    taken = {person.casefold() for person in people}
    names = chain(_FIRST_NAMES, (f"Bot{n}" for n in count(len(_FIRST_NAMES) + 1)))
    free = (name for name in names if name.casefold() not in taken)
    return [f"{name}_{level}_bot" for name in islice(free, number)]


def people_in(state: State) -> tuple[str, ...]:
    """The players whose names don't mark them as bots."""
    return tuple(player for player in state.players if not _BOT_NAME.fullmatch(player))


def display_names(state: State) -> dict[str, str]:
    """Bots go by their first names, unless that would make two players alike."""
    short = {p: found[1] if (found := _BOT_NAME.fullmatch(p)) else p for p in state.scores}
    distinct = len({name.casefold() for name in short.values()}) == len(short)
    return short if distinct else {player: player for player in short}


def line_up(state: State, people: Sequence[str], level: Level | None = None) -> Lineup:
    """Everyone but `people` is a bot: of this level, or else of the one in its name."""
    for person in people:
        if person not in state.players:
            raise SetupError(f"{person} is not in this game, which has {', '.join(state.players)}.")
    levels, bots = {}, {}
    for seat, player in enumerate(state.players):
        if player not in people:
            found = _BOT_NAME.fullmatch(player)
            levels[player] = level or (Level(found[2]) if found else Level.MEDIUM)
            bots[player] = _BOTS[levels[player]]((state.seed + seat) % 2**64)
    return Lineup(tuple(dict.fromkeys(people)), bots, levels, display_names(state))
