"""Who is in a room, where they sit, and which of them is the host. It knows nothing of cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Any, Literal

from attrs import Factory, define, evolve, frozen

from uno_engine.host._errors import check_user, refusal
from uno_engine.host._handicaps import Handicap
from uno_engine.host._naming import look
from uno_engine.model._errors import SetupError, UnoError, quote
from uno_engine.model._frozen_map import EMPTY, FrozenMap, without
from uno_engine.model._names import fold, name_fault
from uno_engine.model._pickled import Pickled

MAX_PEOPLE = 200
MAX_USER = 256

_BOT_NAMES = ("Ada", "Bix", "Cog", "Dot", "Eko", "Fig", "Gus", "Hex", "Ivy", "Jet")


@frozen
class Seat:
    """A place at the table, with a person or a bot in it.

    Attributes:
        player: The seat's name in views, events and actions. It stays when the occupant changes.
        name: The occupant's display name.
        user: The person's id, or `None` for a bot.
        level: The bot's level, or `None` for a person.
    """

    player: str
    name: str
    user: str | None = None
    level: str | None = None


@frozen(getstate_setstate=False)
class Person(Pickled):
    """Somebody in the room, with a seat or without.

    Attributes:
        user: Your id for them.
        name: Their display name.
        language: Their own language, or `None` for the room's.
        waits_for: `round` while they wait for the first seat that can be had, or `game` while they
            wait for the next game.
        away: Whether they count as away. If they have a seat, a bot stands in for them.
        away_at: When they will count as away, unless they come back first.
        time_outs: How many of their turns in a row have timed out.
        heard_at: When they last did something in the room.
        last_seat: The player whose seat they last gave up, or have asked for and wait for.
    """

    user: str
    name: str
    language: str | None = None
    waits_for: Literal["round", "game"] | None = None
    away: bool = False
    away_at: float | None = None
    time_outs: int = 0
    heard_at: float | None = None
    last_seat: str | None = None

    @property
    def present(self) -> bool:
        """Whether they are here now."""
        return not self.away and self.away_at is None


@define
class Seating:
    seats: list[Seat] = Factory(list)
    people: dict[str, Person] = Factory(dict)
    host: str | None = None
    acting_host: str | None = None
    queue: list[str] = Factory(list)  # those who wait for a seat, in order
    handicaps: Mapping[str, Handicap] = EMPTY  # by `_owner`. A person's outlasts their leaving.

    @classmethod
    def of(cls, seats: Iterable[Seat]) -> Seating:
        listed = list(seats) if isinstance(seats, Iterable) else [seats]
        if not all(isinstance(s, Seat) and isinstance(s.user, str | None) for s in listed):
            raise SetupError(f"seats is a list of Seat, with text for ids, not {quote(listed)}.")
        people = {s.user: Person(s.user, s.name) for s in listed if s.user is not None}
        host = next(iter(people), None)
        seating = cls(listed, people, host, host)
        if fault := seating.fault():
            raise SetupError(fault)
        return seating

    def copy(self) -> Seating:
        return evolve(self, seats=[*self.seats], people={**self.people}, queue=[*self.queue])

    def find(self, user: object) -> Person | None:
        check_user(user)
        return self.people.get(user) if isinstance(user, str) else None

    def person(self, user: object) -> Person:
        if (person := self.find(user)) is None:
            raise refusal("unknown_user")
        return person

    def seat_of(self, user: str | None) -> Seat | None:
        return next((seat for seat in self.seats if user is not None and seat.user == user), None)

    @property
    def bot_seats(self) -> dict[str, Seat]:
        return {seat.player: seat for seat in self.seats if seat.user is None}

    @property
    def players(self) -> dict[str, str]:
        """Each seated user's player."""
        return {seat.user: seat.player for seat in self.seats if seat.user is not None}

    @property
    def names(self) -> Mapping[str, str]:
        return FrozenMap({seat.player: seat.name for seat in self.seats})

    @property
    def paused(self) -> bool:
        return not any(person.present for person in self.people.values())

    @property
    def seat_handicaps(self) -> dict[str, Handicap]:
        """Every player's, clockwise."""
        return {seat.player: self.handicaps.get(_owner(seat), Handicap()) for seat in self.seats}

    def keep(self, handicaps: Mapping[str, Handicap]) -> None:
        """Give each seat's occupant a handicap, by player."""
        given = {_owner(seat): handicaps[seat.player] for seat in self.seats}
        if len(self.handicaps) < MAX_PEOPLE:
            given = {**self.handicaps, **given}
        self.handicaps = {owner: each for owner, each in given.items() if each != Handicap()}

    def bot_levels(self, stand_in: str) -> dict[str, str]:
        """The level of each seat that a bot has to play, for itself or for someone who is away."""
        seats = [seat for seat in self.seats if seat.user is None or self.people[seat.user].away]
        return {seat.player: seat.level or stand_in for seat in seats}

    def arrange(self, order: Sequence[str]) -> None:
        seats = {seat.player: seat for seat in self.seats}
        if not isinstance(order, list | tuple) or sorted(order, key=str) != sorted(seats):
            raise SetupError(f"The seats' players are {list(seats)}, not {quote(order)}.")
        self.seats = [seats[player] for player in order]

    def put(self, seat: Seat) -> None:
        """Change who is in a seat, or else add it as the last."""
        if seat.user is None and _owner(seat) not in map(_owner, self.seats):
            self.handicaps = without(self.handicaps, _owner(seat))  # an earlier bot had its name
        if any(old.player == seat.player for old in self.seats):
            self.seats = [seat if old.player == seat.player else old for old in self.seats]
        else:
            self.seats.append(seat)

    def drop(self, player: str) -> None:
        self.seats = [seat for seat in self.seats if seat.player != player]

    def change(self, user: str, **changes: Any) -> None:
        self.people[user] = evolve(self.people[user], **changes)

    def set_waiting(self, user: str, waits_for: Literal["round", "game"] | None) -> None:
        self.change(user, waits_for=waits_for)
        if waits_for is None:
            self.queue = [other for other in self.queue if other != user]
        elif user not in self.queue:
            self.queue.append(user)

    def make_room_for(self, user: object, silent_since: float) -> None:
        """In a full room, somebody who has no seat and is not there gives way."""
        if not isinstance(user, str) or not 1 <= len(user) <= MAX_USER:
            raise UnoError(f"A user's id is text of 1 to {MAX_USER} characters, not {quote(user)}.")
        if len(self.people) >= MAX_PEOPLE:
            stay = {self.host, *self.players, *self._heard(silent_since)}
            if (gone := next((each for each in self.people if each not in stay), None)) is None:
                raise refusal("room_full")
            self.dismiss(gone)

    def admit(self, user: str, name: str) -> None:
        self.people[user] = Person(user, name)

    def dismiss(self, user: str) -> None:
        self.set_waiting(user, None)
        del self.people[user]

    def bot_name(self) -> str:
        taken = self.names_taken()
        names = chain((f"{name}bot" for name in _BOT_NAMES), (f"Bot {n}" for n in count(11)))
        return next(name for name in names if look(name) not in taken)

    def new_player(self, reserved: Iterable[str] = ()) -> str:
        taken = set(map(fold, [*reserved, *(seat.player for seat in self.seats)]))
        return next(f"p{n}" for n in count() if f"p{n}" not in taken)

    def names_taken(self, but: str | None = None) -> set[str]:
        people = [person.name for person in self.people.values() if person.user != but]
        return set(map(look, [*people, *(seat.name for seat in self.seats if seat.user is None)]))

    def best_host(self, silent_since: float) -> str | None:
        """The host if they are there. Else the longest here, with seated people first."""
        here, seated = self._heard(silent_since), self.players
        if here:
            return min(here, key=lambda user: (user != self.host, user not in seated))
        return self.host if self.host in self.people else next(iter(self.people), None)

    def _heard(self, since: float) -> list[str]:
        here = (person for person in self.people.values() if not person.away)
        return [each.user for each in here if each.heard_at is None or each.heard_at > since]

    def fault(self) -> str | None:
        """What is wrong with a seating that came from outside, if anything."""
        users = [seat.user for seat in self.seats if seat.user is not None]
        if len(self.people) > MAX_PEOPLE or len(self.seats) > MAX_PEOPLE:
            return f"A room holds {MAX_PEOPLE} people at most."
        if len(set(users)) < len(users) or not set(users) <= set(self.people):
            return "Each seated user must be in the room, and have one seat."
        if sorted(self.queue) != sorted(p.user for p in self.people.values() if p.waits_for):
            return "The queue must have those who wait."
        if not set(self.queue).isdisjoint(users):
            return "Nobody who has a seat can wait for one."
        if not {self.host, self.acting_host} <= set(self.people or [None]):
            return "The host must be in the room."
        for place, seat in enumerate(self.seats):
            if (seat.user is None) == (seat.level is None):
                return f"The seat {quote(seat.player)} needs either a user or a bot's level."
            if fault := name_fault(seat.player, [other.player for other in self.seats[:place]]):
                return fault
        names = [each.name for each in self.seats] + [each.name for each in self.people.values()]
        return next(filter(None, map(name_fault, names)), None)


def _owner(seat: Seat) -> str:
    return f"bot {seat.name}" if seat.user is None else f"user {seat.user}"
