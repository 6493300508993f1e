"""What happens when people and bots come, go and change seats, in a game or between games."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from math import inf

from attrs import evolve, frozen

from uno_engine.core import Ruleset, join_fault
from uno_engine.engine._play import apply
from uno_engine.engine._state import game_of
from uno_engine.host._errors import refusal
from uno_engine.host._handicaps import Handicap, changed
from uno_engine.host._naming import look, numbered, tidied, words_for_you
from uno_engine.host._news import Entry
from uno_engine.host._notices import Notice
from uno_engine.host._referee import Referee
from uno_engine.host._seating import MAX_PEOPLE, Seat, Seating
from uno_engine.host._settings import Settings
from uno_engine.model._actions import Join, Leave
from uno_engine.model._pending import ROUND_OVER
from uno_engine.text._language import Language

SILENT_SECONDS = 600
MAX_ENTRANTS = 400  # a game remembers everyone who has had a seat, and must stay fit to save


@frozen
class Usher:
    """Changes the seating, announces it, and has the referee add or remove the player."""

    seating: Seating
    referee: Referee
    settings: Settings
    rules: Ruleset
    languages: Collection[Language]

    def announce(self, kind: str, user: str, other: str = "") -> None:
        name, player = self.seating.people[user].name, self.seating.players.get(user)
        self._tell(Notice(kind, name, other, player))

    # People.

    def enter(self, user: str, name: str | None) -> None:
        """Let a user in. One who is in already is back, and takes the name if it is new."""
        if (old := self.seating.find(user)) is None:
            self.seating.make_room_for(user, self._silent_since())
            name = numbered(tidied(user if name is None else name), self._taken(user), None)
            self.seating.admit(user, name)
        elif name is not None:
            self.welcome_back(user)
            self._call(user, numbered(tidied(name), self._taken(user), old.name))
        self.welcome_back(user)

    def rename(self, user: str, name: str) -> None:
        self.welcome_back(user)
        self._call(user, self._free_name(name, user))

    def join(self, user: str, name: str | None, seat: str | None, wait: bool) -> None:
        self.enter(user, name)
        own = self.seating.seat_of(user)
        if seat is not None and (own is None or own.player != seat):
            self._check_free(user, seat)
            if not self._waits_for_the_round(user):
                self._take_bot_seat(user, seat)
                return
            self.seating.change(user, last_seat=seat)
            wait = False
        if own is None:
            was_waiting = user in self.seating.queue
            self.seating.set_waiting(user, "game" if wait else "round")
            self.seat_the_waiting()
            if user in self.seating.queue and not was_waiting:
                self.announce("waiting", user)

    def watch(self, user: str, name: str | None) -> None:
        old = self.seating.find(user)
        self.enter(user, name)
        if old is None or old.waits_for or self.seating.seat_of(user):
            self.announce("watching", user)
        self.seating.set_waiting(user, None)
        self._give_up_seat(user)

    def remove(self, user: str, kicked: bool = False) -> None:
        self.announce("kicked" if kicked else "got_up", user)
        self._give_up_seat(user, kicked)
        self.seating.dismiss(user)

    def welcome_back(self, user: str) -> None:
        if self.seating.person(user).away:
            self.seating.change(user, time_outs=0)
            self.announce("back", user)
        self.seating.change(user, away=False, away_at=None, heard_at=self.referee.now)

    def mark_away(self, user: str) -> None:
        self.seating.change(user, away=True, away_at=None)
        in_game = self.referee.under_way and self.seating.seat_of(user)
        self.announce("stand_in" if in_game else "away", user)

    def _call(self, user: str, name: str) -> None:
        if name != (old := self.seating.people[user].name):
            self.seating.change(user, name=name)
            if seat := self.seating.seat_of(user):
                self.seating.put(evolve(seat, name=name))
            self.announce("renamed", user, old)

    def _taken(self, but: str | None) -> set[str]:
        return self.seating.names_taken(but) | words_for_you(self.languages)

    def _free_name(self, name: object, user: str | None = None) -> str:
        if look(name := tidied(name)) in self._taken(user):
            raise refusal("name_taken")
        return name

    # The host.

    def acting_host(self) -> str | None:
        return self.seating.best_host(self._silent_since())

    def choose_host(self) -> None:
        seating, acting = self.seating, self.acting_host()
        if seating.host not in seating.people:
            if seating.host is not None and acting is not None:
                self.announce("new_host", acting)
            seating.host = acting
        elif acting is not None and acting not in (seating.host, seating.acting_host):
            self.announce("acting_host", acting)
        seating.acting_host = acting

    def _silent_since(self) -> float:
        """Who was last heard by this time is silent. Nobody is while people go on playing."""
        match, since = self.referee.match, self.referee.now - SILENT_SECONDS
        if self.referee.under_way:
            since -= self.settings.turn_seconds or 0
        return since if match is None or match.acted_at <= since else -inf

    # Bots and handicaps.

    def add_bot(self, level: str, name: str | None) -> None:
        name = self.seating.bot_name() if name is None else self._free_name(name)
        if self._is_full or not self._can_remember_more:
            raise refusal("table_full")
        self._add_seat(Seat(self._new_player(), name, level=level))

    def remove_bot(self, player: str) -> None:
        if not isinstance(player, str) or player not in self.seating.bot_seats:
            raise refusal("no_such_bot")
        self._tell(Notice("kicked", self.seating.bot_seats[player].name, player=player))
        self._drop_seat(player, kicked=True)

    def set_handicaps(self, scores: object, hand_sizes: object) -> None:
        self.seating.keep(changed(self.seating.seat_handicaps, self.rules, scores, hand_sizes))

    def announce_handicaps(self, before: Mapping[str, Handicap]) -> None:
        """Tell of those that differ from `before`."""
        for player, new in self.seating.seat_handicaps.items():
            old, name = before.get(player, Handicap()), self.seating.names[player]
            if new.score != old.score:
                self._tell(Notice("starting_points", name, str(new.score), player))
            if new.hand_size != old.hand_size:
                size = new.hand_size or self.rules.hand_size
                self._tell(Notice("starting_cards", name, str(size), player))

    # Seats.

    def unseat_the_away(self) -> None:
        for user in self.seating.players:
            if self.seating.people[user].away:
                self._give_up_seat(user)
                self.seating.set_waiting(user, "game")

    def seat_the_waiting(self) -> None:
        for person in [self.seating.people[user] for user in self.seating.queue]:
            if not person.away and (person.waits_for == "round" or not self.referee.under_way):
                self._find_seat(person.user)

    def free_seats(self, user: str) -> tuple[str, ...]:
        """The bots' seats that this user may take, with the one that was theirs first."""
        person, match = self.seating.find(user), self.referee.match
        entrant = match.entrant(user) if match else None
        own = (person and person.last_seat) or (entrant and entrant.player)
        if entrant and self.referee.under_way:
            return (entrant.player,) if entrant.player in self.seating.bot_seats else ()
        if not self._takes_newcomers and not self.seating.seat_of(user):
            return ()
        return tuple(sorted(self.seating.bot_seats, key=lambda player: player != own))

    @property
    def _is_full(self) -> bool:
        return len(self.seating.seats) >= min(self.rules.max_players, MAX_PEOPLE)

    @property
    def _can_remember_more(self) -> bool:
        match = self.referee.under_way
        return match is None or max(len(match.entrants), len(match.state.scores)) < MAX_ENTRANTS

    @property
    def _takes_newcomers(self) -> bool:
        return not self.settings.locked and self._can_remember_more

    def _waits_for_the_round(self, user: str) -> bool:
        match = self.referee.under_way
        if match is None or self.settings.join_mid_round or match.entrant(user):
            return False
        return match.state.phase is not ROUND_OVER

    def _find_seat(self, user: str) -> None:
        """Seat a user who waits, if that can be done now."""
        if self._waits_for_the_round(user):
            return
        match = self.referee.under_way
        entrant = match.entrant(user) if match else None
        own = entrant.player if entrant else None
        if not entrant and not self.settings.join_mid_round:
            own = self.seating.people[user].last_seat
        if self.settings.fixed_seats or own in self.seating.bot_seats:
            if free := self.free_seats(user):
                self._take_bot_seat(user, free[0])
        elif not self._is_full and (entrant or self._takes_newcomers):
            player = entrant.player if entrant else self._new_player()
            if match is None or not join_fault(game_of(match.state), player):
                self.seating.set_waiting(user, None)
                self._add_seat(Seat(player, self.seating.people[user].name, user))

    def _check_free(self, user: str, player: str) -> None:
        match = self.referee.under_way
        if not isinstance(player, str) or player not in self.seating.bot_seats:
            raise refusal("no_seat")
        if player not in self.free_seats(user):
            if match and match.entrant(user):
                raise refusal("seen_a_hand")
            raise refusal("locked" if self.settings.locked else "table_full")

    def _take_bot_seat(self, user: str, player: str) -> None:
        seating, match = self.seating, self.referee.under_way
        bot = seating.bot_seats[player]
        if own := seating.seat_of(user):
            seating.put(evolve(bot, player=own.player))
        seating.put(Seat(player, seating.people[user].name, user))
        seating.set_waiting(user, None)
        self.referee.note_seats()
        self.announce("took_over" if match else "sat_down", user, bot.name)

    def _give_up_seat(self, user: str, kicked: bool = False) -> None:
        if (seat := self.seating.seat_of(user)) is None:
            return
        self.seating.change(user, last_seat=seat.player)
        if self.settings.fixed_seats:
            name = self.seating.bot_name()
            self.seating.put(Seat(seat.player, name, level=self.settings.stand_in))
            self._tell(Notice("took_over", name, seat.name, seat.player))
        else:
            self._drop_seat(seat.player, kicked)

    def _new_player(self) -> str:
        match = self.referee.match
        return self.seating.new_player(match.state.scores if match else ())

    def _add_seat(self, seat: Seat) -> None:
        self.seating.put(seat)
        if self.referee.under_way:
            self.referee.play(Join(seat.player))
        else:
            self._tell(Notice("sat_down", seat.name, player=seat.player))

    def _drop_seat(self, player: str, kicked: bool) -> None:
        match = self.referee.under_way
        leaver = next(seat for seat in self.seating.seats if seat.player == player)
        self.seating.drop(player)
        if match and kicked and apply(match.state, Leave(player)).is_over:
            self.referee.stop()  # a host must not win by removing the others
            self._tell(Notice("no_winner", ""))
        elif match:
            self.referee.leave(leaver)

    def _tell(self, notice: Notice) -> None:
        self.referee.news.append(Entry(notice))
