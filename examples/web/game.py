"""A table as a value: who sits where, the game so far, and what each of them may be told."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import uno_engine as uno
from uno_engine import bots

LEVELS: dict[str, Callable[..., bots.Bot]] = {
    "easy": bots.RandomBot,
    "medium": bots.HeuristicBot,
    "hard": partial(bots.SearchBot, playouts=200),
}
BOT_NAMES = ("Ada", "Bix", "Cog", "Dot", "Eko", "Fig", "Gus", "Hex", "Ivy", "Jet")
HOST = "p0"
LOG_EVENTS = 80


class RefusedError(uno.UnoError):
    """The table's own refusal, with a `code` as the engine's have."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Seat:
    name: str
    key: str | None = None  # None for a bot


def key_of(token: str) -> str:
    """What is kept of a token. The database alone then opens no seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def whole_number(value: object, what: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise RefusedError("bad_message", f"{what} must be a whole number from {low} to {high}.")
    return value


@dataclass(frozen=True)
class Game:
    """All that is saved of a table. The engine's players are the seats' ids: `p0`, `p1`, ..."""

    rules: uno.Ruleset
    seats: Mapping[str, Seat]
    level: str
    seconds: int  # for a turn; 0 is no limit
    state: uno.State | None = None
    log: tuple[uno.Event, ...] = ()
    version: int = 0

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """A table of bots, from the settings page."""
        rules, level = settings.get("rules", {}), settings.get("level", "medium")
        if not isinstance(rules, dict):
            raise RefusedError("bad_message", "The rules must be an object.")
        if not isinstance(level, str) or level not in LEVELS:
            raise RefusedError("bad_message", f"The level must be one of {', '.join(LEVELS)}.")
        size = whole_number(settings.get("seats", 4), "The number of seats", 2, len(BOT_NAMES))
        seconds = whole_number(settings.get("seconds", 30), "The turn timer", 0, 600)
        seats = {f"p{i}": Seat(f"{BOT_NAMES[i]}bot") for i in range(size)}
        return cls(uno.rules_from_dict(rules), seats, level, seconds)

    @property
    def names(self) -> dict[str, str]:
        return {player: seat.name for player, seat in self.seats.items()}

    @property
    def bot_seats(self) -> list[str]:
        return [player for player, seat in self.seats.items() if seat.key is None]

    @property
    def under_way(self) -> bool:
        return self.state is not None and not self.state.is_over

    def player_with(self, token: object) -> str:
        for player, seat in self.seats.items():
            if isinstance(token, str) and seat.key == key_of(token):
                return player
        raise RefusedError("bad_token", "That token opens no seat at this table.")

    def sit(self, name: object, token: str, player: object = None) -> Self:
        """Give a bot's seat to a person: the one asked for, or else the first."""
        free = self.bot_seats
        if self.under_way or not free:
            raise RefusedError("no_seat", "There is no seat free just now, but you can watch.")
        if not isinstance(name, str):
            raise RefusedError("bad_message", "A name is needed.")
        if player is not None and player not in free:
            raise RefusedError("no_seat", "That seat is taken.")
        seat = Seat(name.strip(), key_of(token))
        game = replace(self, seats={**self.seats, str(player or free[0]): seat})
        # A trial deal has the engine judge the names, and whether the rules suit this many seats.
        uno.new_game(list(game.names.values()), rules=self.rules)
        return game

    def start(self, player: str) -> tuple[Self, tuple[uno.Event, ...]]:
        if self.under_way:
            raise RefusedError("started", "The game has already started.")
        if player != HOST:
            raise RefusedError("not_host", f"Only {self.names[HOST]} can start the game.")
        state, events = uno.start_game(list(self.seats), rules=self.rules)
        return replace(self, state=state, log=events, version=self.version + 1), events

    def move(self, action: uno.Action, version: object) -> tuple[Self, tuple[uno.Event, ...]]:
        """Make a move that was chosen while looking at this `version` of the game."""
        if self.state is None:
            raise RefusedError("not_started", "The game hasn't started.")
        if version != self.version:
            raise RefusedError("stale", "Too late: another move came first, so yours wasn't made.")
        if isinstance(action, uno.Join | uno.Leave):  # the engine would take these from anyone
            raise RefusedError("not_allowed", "The seats are fixed for the game.")
        state, events = uno.step(self.state, action)
        log = (self.log + events)[-LOG_EVENTS:]
        return replace(self, state=state, log=log, version=self.version + 1), events

    def seen_by(self, player: str | None, events: tuple[uno.Event, ...]) -> dict[str, Any]:
        """All that a player, or a spectator, is ever told of the cards."""
        told = (event for event in self.log if not isinstance(event, uno.TurnStarted))
        lines = (uno.describe_event(event, player, names=self.names) for event in told)
        return {
            "you": player,
            "version": self.version,
            "view": json.loads(uno.to_json(uno.view(self.state, player))) if self.state else None,
            "events": [json.loads(uno.to_json(e)) for e in uno.visible_events(events, player)],
            "log": [line for line in lines if line],
        }
