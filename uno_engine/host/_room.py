"""The room: the public calls. Each change goes through `Room._change`, and is all or nothing.

The `Usher` seats people, the `Referee` runs the game, the `Clock` keeps time and `Bots` think.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Self

from attrs import evolve

from uno_engine.core import Rule, Ruleset, seat_players
from uno_engine.engine._state import State, not_a_state
from uno_engine.engine._view import View, view
from uno_engine.host import _format_1, _saved
from uno_engine.host._choices import choices
from uno_engine.host._clock import Clock, checked_time
from uno_engine.host._errors import check_user, refusal, translated
from uno_engine.host._handicaps import Handicap, deal
from uno_engine.host._hints import Hint, hint
from uno_engine.host._history import History
from uno_engine.host._kept import Kept
from uno_engine.host._news import MAX_LOG, Entry, Outgoing, Update, read_entry
from uno_engine.host._reading import Move, read, refuse_chatter, with_players
from uno_engine.host._referee import Referee
from uno_engine.host._results import Result
from uno_engine.host._seating import Person, Seat, Seating
from uno_engine.host._settings import FOREVER, Settings
from uno_engine.host._status import status
from uno_engine.host._thinking import Bots, Levels, Plan
from uno_engine.host._usher import Usher
from uno_engine.model._errors import LoadError, RulesError, SetupError, UnoError, quote
from uno_engine.model._events import Event
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._names import name_fault
from uno_engine.rules._build import CLASSIC
from uno_engine.storage._json_text import MAX_EXACT
from uno_engine.storage._record import Record
from uno_engine.storage._variants import by_name
from uno_engine.text._language import Language
from uno_engine.text._menu import Choice
from uno_engine.text._tags import nearest, read_tags

_USUAL = Settings()


class Room:
    """A table of people and bots, from the lobby to the rematch.

    A room does no I/O and reads no clock. You tell it what happened and what the time is, in
    seconds on any clock, and it gives you an `Update`: what to send, and when to call `tick`.
    A refusal is a `RoomError`, and changes nothing. Use a room from one thread at a time.

    A `user` is your id for a person, as text. A `player` is the name of a seat in views and events.

    ```python
    room = Room()
    room.join("u1", "Ann", now=0)
    room.add_bot("u1", now=0)
    for message in room.start("u1", now=0).messages:
        print(message.to or "everyone", message.text)
    ```

    Args:
        rules: The rules of the first game.
        settings: The timers, the language, and the like.
        seats: Any people and bots who are seated from the start. The first person is the host.
        levels: Your own bots, beside `easy`, `medium` and `hard`. Each is made from a seed.
        languages: Your own languages, beside those that come with the library.

    Raises:
        SetupError: If any of these is wrong.
    """

    def __init__(
        self,
        rules: Ruleset = CLASSIC,
        settings: Settings = _USUAL,
        *,
        seats: Iterable[Seat] = (),
        levels: Levels = EMPTY,
        languages: Iterable[Language] = (),
    ) -> None:
        self._rules, self._settings = rules, settings
        self._languages = _by_code(languages)
        self._seating = Seating.of(seats)
        self._bots = Bots.of(levels)
        self._referee = Referee(self._seating)
        self._log: tuple[Kept[Entry], ...] = ()
        self._given: Record | None = None  # to `take_over`
        self._check()

    # What there is to know.

    @property
    def rules(self) -> Ruleset:
        """The rules of the game that is being played, or else of the next."""
        return self._rules

    @property
    def settings(self) -> Settings:
        """How the room is run."""
        return self._settings

    @property
    def host(self) -> str | None:
        """The user who may start games and change things, or `None` in an empty room."""
        return self._seating.host

    @property
    def acting_host(self) -> str | None:
        """The host, or who acts for them while they are away or silent.

        That is the longest in the room of those who are neither, with seated people first. Somebody
        is silent once they have done nothing for ten minutes, and no person has moved in that time.
        During a game, `turn_seconds` is added to that.
        """
        return self._seating.acting_host

    @property
    def people(self) -> Mapping[str, Person]:
        """Everyone in the room by user, in the order in which they came."""
        return FrozenMap(self._seating.people)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats as they are now, clockwise."""
        return tuple(self._seating.seats)

    @property
    def waiting(self) -> tuple[str, ...]:
        """The users who wait for a seat, in the order in which they will get one."""
        return tuple(self._seating.queue)

    @property
    def handicaps(self) -> Mapping[str, Handicap]:
        """By player, those of the seated people and bots who have one. They are no secret."""
        handicaps = self._seating.seat_handicaps
        return FrozenMap({player: each for player, each in handicaps.items() if each != Handicap()})

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The players who are partners, or who would be if a game began now."""
        if match := self._referee.under_way:
            return match.state.teams
        players = tuple(seat.player for seat in self.seats)
        with suppress(UnoError):
            return seat_players(self._rules, players, 0).teams if players else ()
        return ()

    @property
    def playing(self) -> bool:
        """Whether a game has started and is not over."""
        return self._referee.under_way is not None

    @property
    def paused(self) -> bool:
        """Whether nobody is present. Then no bot moves and no turn times out."""
        return self._seating.paused

    @property
    def state(self) -> State | None:
        """The latest game, with all its secrets, or `None` before the first."""
        return self._referee.match.state if self._referee.match else None

    @property
    def names(self) -> Mapping[str, str]:
        """The display names of the latest game's players. Once it is over they never change."""
        return self._referee.match.names if self._referee.match else self._seating.names

    @property
    def history(self) -> History:
        """The latest game's last play, calls, rounds and totals."""
        return self._referee.match.whole_history if self._referee.match else History()

    @property
    def record(self) -> Record | None:
        """The latest game's record, with all its secrets. Each reading replays it as a new one.

        Its file names the bots and gives the display names, for the `uno-engine` command.

        It begins later than the game did if a rule has been changed so that the old moves lead
        elsewhere. So that a save stays quick, it also starts again after about 30,000 moves.
        """
        return self._referee.record(self._settings.stand_in)

    @property
    def results(self) -> Mapping[str, Result]:
        """By user, best first: how the latest finished game ended for everyone who played in it."""
        return FrozenMap({result.user: result for result in self._referee.results})

    @property
    def version(self) -> int:
        """A number that rises with each move. Send it with a view, and pass it back to `move`."""
        return self._referee.version

    @property
    def awaited(self) -> tuple[str, ...]:
        """The users who have to move now. Several may have the same question to answer."""
        return tuple(self._clock.awaited)

    @property
    def deadline(self) -> float | None:
        """When those who are `awaited` run out of time, or `None` if no clock is running."""
        return self._clock.deadline()

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`, or `None` if nothing happens until somebody acts."""
        return self._clock.wake_at()

    # What each reader gets. With `None`, or a user who has no seat, that is a spectator's part.

    def language(self, user: str | None = None) -> Language:
        """The language in which this user reads and types, with this room's rules and names."""
        person = self._seating.find(user)
        return self._spoken(person.language if person else None)

    def view(self, user: str | None = None) -> View | None:
        """The latest game as this user may know it, or `None` before the first."""
        check_user(user)
        if (match := self._referee.match) is None:
            return None
        entrant = match.entrant(user)
        if entrant is None or entrant.left_with is not None:
            return view(match.state)
        seen = view(match.state, entrant.player)
        return evolve(seen, legal_actions=(), bluffs=()) if match.stopped else seen

    def log(self, user: str | None = None) -> tuple[str, ...]:
        """The sentences for the last 60 moves and notices, without those that announce a turn."""
        language, rules = self.language(user), (self.state or self).rules
        entries = [kept.value(partial(read_entry, rules=rules)) for kept in self._log]
        return tuple(line for entry in entries for line in entry.logged(user, language, rules))

    def free_seats(self, user: str) -> tuple[str, ...]:
        """The bots' seats that this user may name in `join`. One that was theirs comes first."""
        return self._usher.free_seats(user)

    def status(self, user: str) -> str:
        """For a chat: the top card, the user's hand, the rules' badges, any question, the moves."""
        with self._refusing(user):
            match, player = self._referee.seat_in_game(user)
            return status(view(match.state, player), self.language(user))

    def choices(self, user: str, id: str = "") -> Choice:
        """The user's buttons, as the function `choices` gives them. A spectator has none."""
        with self._refusing(user):
            if (seen := self.view(user)) is None:
                raise refusal("not_started")
        return choices(seen, id, language=self.language(user))

    def hint(self, user: str) -> Hint:
        """A good move for the user, with a short reason. The host can turn hints off."""
        with self._refusing(user):
            match, player = self._referee.seat_in_game(user)
            if not self._settings.hints:
                raise refusal("no_hints")
            return hint(view(match.state, player), self.language(user))

    # People come and go.

    def join(
        self,
        user: str,
        name: str | None = None,
        *,
        now: float,
        seat: str | None = None,
        wait: bool = False,
    ) -> Update:
        """Give a user a seat, before or during a game. If there is none, they wait for one.

        To join twice does no harm. Between games, a seated user can name a bot's seat to swap.

        Args:
            user: Who joins.
            name: Their display name. By default it is the one that they have, or else their id.
                If it reads like another's, or like "You", it gets a number, as in `Alex 2`.
            now: The time.
            seat: The player of a bot whose seat, cards and score they take over. Without
                `Settings.join_mid_round`, a newcomer gets it when the round ends.
            wait: If a game is being played, whether to wait for the next one.
        """
        with self._change(user, now):
            self._usher.join(user, name, seat, wait)
        return self._update()

    def watch(self, user: str, name: str | None = None, *, now: float) -> Update:
        """Let a user in without a seat. If they have one, they give it up and stay."""
        with self._change(user, now):
            self._usher.watch(user, name)
        return self._update()

    def leave(self, user: str, *, now: float) -> Update:
        """Take a user out of the room. `Settings.fixed_seats` says what becomes of their seat."""
        with self._change(user, now):
            self._usher.remove(self._seating.person(user).user)
        return self._update()

    def away(self, user: str, *, now: float) -> Update:
        """Say that a user's connection is lost. After `away_seconds` a bot stands in for them."""
        with self._change(user, now):
            if self._seating.person(user).present:
                self._seating.change(user, away_at=now + self._settings.away_seconds)
        return self._update()

    def back(self, user: str, *, now: float) -> Update:
        """Say that a user is here again. A move of theirs, or `join`, says so too."""
        with self._change(user, now):
            self._usher.welcome_back(user)
        return self._update()

    def rename(self, user: str, name: str, *, now: float) -> Update:
        """Change a user's display name. One that is taken is refused."""
        with self._change(user, now):
            self._usher.rename(user, name)
        return self._update()

    def set_language(self, user: str, code: str | None) -> Update:
        """Choose the language in which a user reads and types. `None` is the room's own.

        The reply is the language's name.
        """
        with self._refusing(user):
            self._seating.person(user)
            code = None if code is None else _language(code, self._languages).code
        self._detach(self._referee.now)
        self._seating.change(user, language=code)
        return self._update(Outgoing(user, self.language(user).name))

    # What only the host, or who acts for them, may do. `by` is the user who asks.

    def start(
        self,
        by: str,
        *,
        now: float,
        rules: Ruleset | None = None,
        seed: int | None = None,
        scores: Mapping[str, int] | None = None,
        hand_sizes: Mapping[str, int] | None = None,
    ) -> Update:
        """Deal a game, or a rematch. Those who are away lose their seats, and wait for the next.

        Args:
            by: The host.
            now: The time.
            rules: New rules to play by.
            seed: Fixes every shuffle. Leave it out in real play, since it can be guessed.
            scores: New handicaps, as for `configure`.
            hand_sizes: New handicaps, as for `configure`.
        """
        with self._change(by, now):
            self._only_host(by, between_games=True)
            self._rules = self._rules if rules is None else rules
            self._check()
            self._usher.unseat_the_away()
            self._usher.seat_the_waiting()
            self._usher.set_handicaps(scores, hand_sizes)
            self._usher.announce_handicaps({})
            self._referee.begin(*deal(self._seating.seat_handicaps, self._rules, seed))
            self._bots, self._log, self._given = Bots(self._bots.makers), (), None
        return self._update()

    def end(self, by: str, *, now: float) -> Update:
        """Stop the game with no winner. Its `state` stays as it was, and so is not over."""
        with self._change(by, now):
            self._only_host(by)
            if not self.playing:
                raise refusal("not_started")
            self._usher.announce("ended", by)
            self._referee.stop()
        return self._update()

    def undo(self, by: str, *, now: float) -> Update:
        """Go back to before the last move that a person made, in a game that is not over.

        Somebody who plays alone against bots always may. Among several people only the host may,
        and only with `Settings.undo`. What bots and time-outs did since is undone too. The log
        stays, and so does who came or went.
        """
        with self._change(by, now):
            self._usher.welcome_back(by)
            if [*self._seating.players] != [by]:
                self._only_host(by)
                if self.playing and not self._settings.undo:
                    raise refusal("no_undo")
            self._referee.undo()
            self._bots = Bots(self._bots.makers)
        return self._update()

    def make_host(self, by: str, user: str, *, now: float) -> Update:
        """Hand the host's role over. Somebody who only acts for the host can't."""
        with self._change(by, now):
            self._usher.welcome_back(by)
            if by != self.host:
                raise refusal("not_host")
            if self._seating.find(user) is None:
                raise refusal("no_such_person")
            if user != by:
                self._seating.host = user
                self._usher.announce("new_host", user)
        return self._update()

    def add_bot(
        self, by: str, level: str = "medium", name: str | None = None, *, now: float
    ) -> Update:
        """Add a seat with a bot of this level in it, before or during a game."""
        with self._change(by, now):
            self._only_host(by)
            self._usher.add_bot(self._bots.check_level(level), name)
        return self._update()

    def remove_bot(self, by: str, player: str, *, now: float) -> Update:
        """Take a bot and its seat away, before or during a game. See `kick` for the last one."""
        with self._change(by, now):
            self._only_host(by)
            self._usher.remove_bot(player)
        return self._update()

    def kick(self, by: str, user: str, *, now: float) -> Update:
        """Make a user leave, which frees their seat. To keep them out, lock the table.

        If no opponent is left, the game ends with no winner.
        """
        with self._change(by, now):
            self._only_host(by)
            if self._seating.find(user) is None:
                raise refusal("no_such_person")
            self._usher.remove(user, kicked=True)
        return self._update()

    def configure(
        self,
        by: str,
        *,
        now: float,
        rules: Ruleset | None = None,
        order: Sequence[str] | None = None,
        settings: Settings | None = None,
        level: str | None = None,
        scores: Mapping[str, int] | None = None,
        hand_sizes: Mapping[str, int] | None = None,
    ) -> Update:
        """Change any of these. Only `settings` and `level` can change during a game.

        Args:
            by: The host.
            now: The time.
            rules: The rules of the next game.
            order: All the seats' players in a new order, clockwise. This also decides the partners.
            settings: New settings. The clock of the present turn starts again.
            level: A new level for every bot.
            scores: By player, the points that they start with; the other seats get none. A handicap
                stays with that person or bot, for every game. Partners share the largest. A
                start at or past the target is refused. `{}` clears them.
            hand_sizes: By player, how many cards they are dealt. It is kept as `scores` is.
        """
        with self._change(by, now):
            given = [rules, order, scores, hand_sizes]
            self._only_host(by, between_games=any(each is not None for each in given))
            if rules is not None:
                self._rules = rules
                self._usher.announce("rules_changed", by)
            if order is not None:
                self._seating.arrange(order)
                self._usher.announce("seats_changed", by)
            if level is not None:
                self._bots.check_level(level)
                for seat in self._seating.bot_seats.values():
                    self._seating.put(evolve(seat, level=level))
            if settings is not None:
                self._settings = settings
                self._clock.restart()
            if settings is not None or level is not None:
                self._usher.announce("settings_changed", by)
            self._check()
            before = self.handicaps
            self._usher.set_handicaps(scores, hand_sizes)
            self._usher.announce_handicaps(before)
        return self._update()

    # Play.

    def move(
        self,
        user: str,
        move: Move,
        *,
        now: float,
        version: int | None = None,
        id: str | int | None = None,
    ) -> Update:
        """Make a move for the user's own seat, whichever player the move itself names.

        A line or a choice that only begins a move gets a question as `Update.reply`, and the user's
        next line can answer it. A call of UNO just before the play counts for that play.

        Args:
            user: Who moves.
            move: An action, a typed line, a `Choice`, or an action's JSON object from a client.
            now: The time.
            version: The room's `version` when the user chose the move. If the game has moved on
                since, or if they press twice, the move is refused as `stale`.
            id: Your id for the message. If it is among the last 100 ids, the move is refused as
                `repeated`. The room keeps the id even if it refuses the move.

        Raises:
            RoomError: With the code `not_a_move` for plain chatter, which a chat bot ignores.
        """
        checked_time(now)
        if id is not None:
            with self._refusing(user):
                self._detach(self._referee.now)
                self._referee.note_id(user, id)
        with self._change(user, now):
            language, players = self.language(user), self._seating.players
            if isinstance(move, str):
                move = with_players(move, players)
                if self._seating.person(user).user not in players:
                    refuse_chatter(self._referee.game, move, language)
            match, player = self._referee.seat_in_game(user)
            found = read(match, player, move, language)
            if version is not None and not match.is_fresh(player, found, version, self.version):
                raise refusal("stale")
            if self._clock.is_too_soon(found):
                raise refusal("too_soon")
            self._usher.welcome_back(user)
            self._seating.change(user, time_outs=0)
            reply = self._referee.take(user, found, language)
        return self._update(reply)

    def tick(self, now: float, plan: Plan | None = None) -> Update:
        """Do what is due: one move of a bot, or a time-out. To call it early does no harm.

        Args:
            now: The time.
            plan: What the job from `bot_job` gave. With none, the bots think during this call.
                If the game has moved on since the job was made, the plan is dropped.
        """
        with self._change(None, now, refusing=False):
            if job := self.bot_job(now):
                self._follow(plan or job())
            due, moved = self._clock.time_out_at(), self._referee.played
            if due is not None and due <= now and not moved and not self.bot_job(now):
                self._clock.time_out(self._usher)
        return self._update()

    def bot_job(self, now: float) -> Callable[[], Plan] | None:
        """The bots' thinking, if it is due. Run it on a thread or a process, and then `tick`.

        The job changes nothing in the room, so people can go on moving while it runs.
        """
        match, due = self._referee.match, self._clock.bots_at()
        if checked_time(now) < (FOREVER if due is None else due) or match is None:
            return None
        return self._bots.job(match.state, match.last, self.version)

    def take_over(
        self,
        game: State | Record,
        *,
        now: float,
        names: Mapping[str, str] = EMPTY,
        log: Iterable[Event] = (),
        version: int | None = None,
    ) -> Update:
        """Go on with a game that began elsewhere, in place of any that the room has.

        Args:
            game: The game. Each of its players needs one of the room's seats. A record gives the
                room its history, and gets every further move. The room's copies don't write to it.
            now: The time.
            names: The display names of players who have left it.
            log: The events that came before, to begin the log with.
            version: The `version` to count on from, if the game already had such a number.

        Raises:
            SetupError: If the players are not those of the seats.
        """
        with self._change(None, now, refusing=False):
            if not isinstance(game, State | Record):
                raise not_a_state(game)
            record = game if isinstance(game, Record) else Record(game)
            if version is not None:
                if type(version) is not int or not 0 <= version < MAX_EXACT:
                    raise SetupError(f"version is a whole number, 0 or more, not {quote(version)}.")
                self._referee.version = version - 1
            if not isinstance(names, Mapping) or any(n and name_fault(n) for n in names.values()):
                raise SetupError(f"names maps players to display names, not {quote(names)}.")
            events = tuple(log) if isinstance(log, Iterable) else (log,)
            if not all(isinstance(event, Event) for event in events):
                raise SetupError(f"log is a list of events, not {quote(log)}.")
            self._rules = record.state.rules
            self._seating.arrange(record.state.players)
            self._referee.resume(record, events, names)
            self._bots, self._given = Bots(self._bots.makers), record if record is game else None
            self._log, self._referee.news = tuple(map(Kept, self._referee.news)), []
        return self._update()

    # Saving.

    def to_json(self) -> str:
        """The whole room as JSON text. It holds every hand, so keep it from the players.

        A database may put its keys in any order. If an event of your own rule can't be saved, the
        log keeps its English sentences.
        """
        bots = self._bots.memories()
        return _saved.write(
            _saved.Contents(self._rules, self._settings, self._referee, self._log, bots)
        )

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        now: float | None = None,
        settings: Settings | None = None,
        custom: Iterable[type[Rule]] = (),
        levels: Levels = EMPTY,
        languages: Iterable[Language] = (),
    ) -> Self:
        """Read what `to_json` wrote, of up to 8 MB.

        Args:
            text: The JSON.
            now: After a restart, the time: the present turn then gets its whole time again.
                Without it the saved times stand, so your clock must be the same one.
            settings: Settings to use in place of the saved ones.
            custom: Your own rule classes, if it uses any. Text never causes an import.
            levels: As for a new room.
            languages: As for a new room.

        Raises:
            LoadError: If it is damaged, inconsistent, or from a newer release.
        """
        version, data = _saved.parse(text)
        saved = (_format_1 if version == 1 else _saved).read(data, tuple(by_name(custom).values()))
        try:
            settings = saved.settings if settings is None else settings
            room = cls(saved.rules, settings, levels=levels, languages=languages)
            room._referee, room._seating = saved.referee, saved.referee.seating
            room._log = saved.log
            room._check()
            if match := room._referee.under_way:
                wanted = room._seating.bot_levels(settings.stand_in)
                room._bots = room._bots.seated(wanted, match.state, room.version)
                room._bots = room._bots.recalling(saved.bots, match.state.rules)
        except UnoError as error:
            raise LoadError(f"In room: {error}") from None
        if now is not None:
            room._referee.now = checked_time(now)
            room._clock.resume()
        return room

    def __copy__(self) -> Self:
        """A copy may be dropped, so it must not write to a record that the caller holds."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _given=None)
        return twin

    def __repr__(self) -> str:
        names = ", ".join(seat.name for seat in self.seats)
        return f"<Room {'playing' if self.playing else 'lobby'} seats=[{names}]>"

    # The usher and the clock keep nothing, so they are made from the room as it is at each use.

    @property
    def _usher(self) -> Usher:
        languages = self._languages.values()
        return Usher(self._seating, self._referee, self._settings, self._rules, languages)

    @property
    def _clock(self) -> Clock:
        return Clock(self._seating, self._referee, self._settings, self._bots.levels)

    # One change.

    @contextmanager
    def _refusing(self, user: str | None) -> Iterator[None]:
        check_user(user)
        try:
            yield
        except RulesError:  # a rule is faulty, which is for the programmer and not for the player
            raise
        except UnoError as error:
            raise translated(error, self.language(user)) from error

    @contextmanager
    def _change(self, user: str | None, now: float, refusing: bool = True) -> Iterator[None]:
        before, was_paused = dict(vars(self)), self.paused
        self._detach(checked_time(now))
        with self._refusing(user) if refusing else nullcontext():
            try:
                yield
                self._settle(was_paused)
            except BaseException:
                vars(self).update(before)
                raise
        referee = self._referee
        if self._given and (referee.undone or referee.played):
            # A record can't be rolled back, so this waits until the whole change has succeeded.
            if self._given.state == before["_referee"].match.state:
                self._given._rewrite(referee.undone, [(s.action, s.after) for s in referee.played])

    def _detach(self, now: float) -> None:
        """Copy the two parts that change in place. A rollback or a copied room has the old ones."""
        self._seating = self._seating.copy()
        self._referee = evolve(
            self._referee, seating=self._seating, now=now, news=[], undone=0, played=()
        )

    def _settle(self, was_paused: bool) -> None:
        """Do all that follows from a change."""
        usher, referee = self._usher, self._referee
        for user, person in self.people.items():
            if person.away_at is not None and person.away_at <= referee.now:
                usher.mark_away(user)
            if person.heard_at is None:
                self._seating.change(user, heard_at=referee.now)
        referee.note_seats()
        usher.seat_the_waiting()
        usher.choose_host()

        old = self._bots.levels
        levels = self._seating.bot_levels(self._settings.stand_in) if self.playing else {}
        if referee.match is not None and levels != old:
            self._bots = self._bots.seated(levels, referee.match.state, referee.version)
            referee.amend(bots_passed=False)
        # Someone who takes a seat back from a bot gets a whole turn.
        if was_paused or any(player in old for player in self._clock.awaited.values()):
            self._clock.restart()
        self._log = (*self._log, *map(Kept, referee.news))[-MAX_LOG:]

    def _update(self, reply: Outgoing | None = None) -> Update:
        codes: dict[str | None, str | None] = {None: None}
        codes |= {user: person.language for user, person in self._seating.people.items()}
        spoken = {code: self._spoken(code) for code in set(codes.values())}
        languages = {user: spoken[code] for user, code in codes.items()}
        rules, news = (self.state or self).rules, tuple(self._referee.news)
        has_moved = self._referee.undone or any(entry.events for entry in news)
        prompted = self._clock.awaited if has_moved else {}
        return Update(self.wake_at, reply, news, languages, rules, self._referee.match, prompted)

    def _spoken(self, code: str | None) -> Language:
        found = _language(code or self._settings.language, self._languages)
        return found.for_game((self.state or self).rules, self.names)

    def _check(self) -> None:
        if not isinstance(self._rules, Ruleset):
            raise SetupError(f"rules is a Ruleset, as from build_rules, not {quote(self._rules)}.")
        if not isinstance(self._settings, Settings):
            raise SetupError(f"settings is a Settings, not {quote(self._settings)}.")
        for level in [self._settings.stand_in, *(s.level for s in self.seats if s.user is None)]:
            self._bots.check_level(level)
        for code in {None, *(person.language for person in self._seating.people.values())}:
            self._spoken(code)

    def _only_host(self, by: str, between_games: bool = False) -> None:
        self._usher.welcome_back(by)
        if by != self._usher.acting_host():
            raise refusal("not_host")
        if between_games and self.playing:
            raise refusal("started")

    def _follow(self, plan: Plan) -> None:
        if bots := self._bots.after(plan, self.version):
            self._bots = bots
            if plan.action is None:
                self._referee.amend(bots_passed=True)
            else:
                self._referee.play(plan.action)


def _by_code(languages: Iterable[Language]) -> dict[str, Language]:
    listed = list(languages) if isinstance(languages, Iterable) else [None]
    if not all(isinstance(language, Language) for language in listed):
        raise SetupError(f"languages is a list of Language objects, not {quote(languages)}.")
    return {language.code: language for language in listed if language}


def _language(code: str, own: Mapping[str, Language]) -> Language:
    if own and (near := nearest(read_tags(code), Language.available(), own)) and near in own:
        return own[near]
    try:
        return Language.load(code)
    except LoadError as error:
        raise SetupError(*error.args) from None
