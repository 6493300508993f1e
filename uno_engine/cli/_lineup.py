"""Who is a person and who is a bot, and the room that seats them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import chain, count, islice
from uuid import uuid4

from uno_engine import Language, Record, SetupError, State
from uno_engine.bots import SearchBot
from uno_engine.cli._arguments import read_bot
from uno_engine.host import Room, Seat, Settings


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


Levels = Mapping[str, str]
"""For each player who is a bot, its `Level` or the text of its `--bot`."""

Names = Mapping[str, str]
"""Display names by player. A player who is left out goes by their own name."""

_FIRST_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo")
_OLD_BOT_NAME = re.compile(rf"(\w+)_({'|'.join(Level)})_bot")  # as 1.0.0 saved its bots


def bot_names(number: int, people: Sequence[str] = ()) -> list[str]:
    taken = {person.casefold() for person in people}
    names = chain(_FIRST_NAMES, (f"Bot{n}" for n in count(len(_FIRST_NAMES) + 1)))
    return list(islice((name for name in names if name.casefold() not in taken), number))


def levels_in_names(state: State) -> Levels:
    return {p: found[2] for p in state.players if (found := _OLD_BOT_NAME.fullmatch(p))}


def players_called(given: Sequence[str] | None, names: Names) -> list[str]:
    """The players whom `--player` names, by their display names or their own."""
    players = {name: player for player, name in names.items() if name not in names}
    return [players.get(name, name) for name in given or ()]


def choose_levels(
    state: State, people: Sequence[str], saved: Levels, level: Level | None, bots: Sequence[str]
) -> Levels:
    """Everyone but `people` is a bot: of the kind that the flags give, or else as it was saved."""
    for person in people:
        if person not in state.players:
            raise SetupError(f"{person} is not in this game, which has {', '.join(state.players)}.")
    seats = [player for player in state.players if player not in people]
    if bots and level:
        raise SetupError("Give --level or --bot, not both.")
    if bots:
        if not seats or len(bots) not in (1, len(seats)):
            raise SetupError(f"Give --bot once, or once for each bot: the game has {len(seats)}.")
        return dict(zip(seats, [*bots] * len(seats), strict=False))
    levels = {seat: str(level or saved.get(seat, Level.MEDIUM)) for seat in seats}
    for seat, kind in levels.items():
        if kind not in [*Level]:  # a file must never cause an import
            raise SetupError(f"{seat} was played by {kind}: give --bot again, or give --level.")
    return levels


def open_room(
    record: Record, levels: Levels, names: Names, language: Language, hints: bool = True
) -> Room:
    """A room in which nothing is timed. A person's user id is their player's name."""
    names = {player: names.get(player, player) for player in record.state.scores}
    seats = [
        Seat(player, names[player], None if player in levels else player, levels.get(player))
        for player in record.state.players
    ]
    settings = Settings(
        language=language.code,
        turn_seconds=None,
        bot_seconds=0,
        catch_seconds=0,
        round_seconds=0,
        hints=hints,
        undo=True,
    )
    # A room's own hard bot searches less, since a server has other tables to serve.
    own = {kind: read_bot(kind) for kind in {*levels.values()} - {*Level}} | {"hard": SearchBot}
    room = Room(record.state.rules, settings, seats=seats, levels=own, languages=[language])
    if room.paused:  # bots play only while somebody is in the room
        room.watch(uuid4().hex, now=0)
    room.take_over(record, now=0, names=names)
    return room


def short_names(state: State) -> Names:
    """The bots of 1.0.0 go by their first names, unless that would make two players alike."""
    short = {p: found[1] if (found := _OLD_BOT_NAME.fullmatch(p)) else p for p in state.scores}
    distinct = len({name.casefold() for name in short.values()}) == len(short)
    return short if distinct else {player: player for player in short}
