"""Runs a room's games. Every move, whoever makes it, goes through `Referee.play`."""

from __future__ import annotations

import json
from collections import Counter, deque
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from attrs import Factory, define, evolve

from uno_engine.engine._play import legal_actions, step
from uno_engine.engine._state import State
from uno_engine.engine._view import view
from uno_engine.host._errors import refusal
from uno_engine.host._history import MAX_ROUNDS, History, extended
from uno_engine.host._journal import MadeMove
from uno_engine.host._kept import Kept
from uno_engine.host._match import Match, is_a_choice
from uno_engine.host._news import MAX_LOG, Entry, Outgoing
from uno_engine.host._notices import Notice
from uno_engine.host._reading import draft_of, is_early_call
from uno_engine.host._results import Entrant, Result, results_of
from uno_engine.host._seating import Seat, Seating
from uno_engine.host._undo import wound_back
from uno_engine.model._actions import Action, Join, Leave
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._events import Event
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._illegal import IllegalActionError
from uno_engine.model._steps import calls_uno
from uno_engine.storage._record import Record
from uno_engine.text._language import Language
from uno_engine.text._menu import Menu
from uno_engine.typed._reader import Unfinished, question_for, without_calls

MAX_MOVE_IDS = 100


@define
class Referee:
    """Keeps the latest game, with its version and its results. It only reads the seating."""

    seating: Seating
    match: Match | None = None
    version: int = 0
    move_ids: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    # These belong to the change that is being made.
    now: float = 0.0
    news: list[Entry] = Factory(list)
    undone: int = 0
    played: tuple[MadeMove, ...] = ()

    @property
    def under_way(self) -> Match | None:
        return self.match if self.match and not self.match.is_over else None

    @property
    def game(self) -> Match:
        if (match := self.under_way) is None:
            raise refusal("not_started")
        return match

    def seat_in_game(self, user: str) -> tuple[Match, str]:
        seat, match = self.seating.seat_of(self.seating.person(user).user), self.game
        if seat is None:
            raise refusal("not_seated")
        return match, seat.player

    def record(self, stand_in: str) -> Record | None:
        """`stand_in` is the level to give for a bot that has gone."""
        if self.match is None:
            return None
        steps = self.match.journal.steps(self.match.state)
        record = Record(steps[0].before if steps else self.match.state)
        record._rewrite(0, [(each.action, each.after) for each in steps])
        levels = {player: seat.level for player, seat in self.seating.bot_seats.items()}
        people = {each.player for each in self.match.entrants}
        bots = {p: levels.get(p, stand_in) for p in self.match.names if p not in people}
        notes = {"bots": bots, "names": dict(self.match.names)}
        record._notes = tuple(f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in notes.items())
        return record

    # A game begins and ends.

    def begin(self, state: State, events: tuple[Event, ...]) -> None:
        """Start from a deal."""
        self._open(state, events, {})
        self.amend(history=extended(History(), events, state, EMPTY))

    def resume(self, record: Record, log: tuple[Event, ...], leavers: Mapping[str, str]) -> None:
        """Catch up with a game from elsewhere. Those who have its seats now made its moves."""
        states = record.states
        match = self._open(states[0], log, {p: leavers.get(p) or p for p in states[-1].scores})
        numbers = {each.player: number for number, each in enumerate(match.entrants)}
        history, told = match.history, deque[tuple[Event, ...]](maxlen=MAX_LOG)
        steps = [
            MadeMove(before, action, after, numbers.get(action.player))
            for before, action, after in zip(states, record.actions, states[1:], strict=False)
        ]
        for each in steps:
            told.append(step(each.before, each.action)[1])
            history = extended(history, told[-1], each.after, match.names)
        made = Counter(action.player for action in record.actions if is_a_choice(action))
        self.version += len(steps)
        self.amend(
            state=record.state,
            fresh_from=FrozenMap(dict.fromkeys(record.state.players, self.version)),
            entrants=tuple(evolve(each, moves=made[each.player]) for each in match.entrants),
            seat_moves=FrozenMap(made),
            history=evolve(history, rounds=()),
            rounds=tuple(map(Kept, history.rounds[-MAX_ROUNDS:])),
            journal=match.journal.after("".join(each.line() for each in steps), record.state),
            last=steps[-1].action.player if steps else None,
        )
        self.news += [self._entry(events) for events in told]
        self._note_results()

    def stop(self) -> None:
        """End the game with no winner."""
        self.note_seats()
        self.version += 1
        self.amend(stopped=True, moved_at=self.now)
        self._note_results()

    def _open(self, state: State, events: tuple[Event, ...], names: Mapping[str, str]) -> Match:
        seats = self.seating.seats
        self.version += 1
        self.match = Match(
            state=state,
            names=FrozenMap({**names, **self.seating.names}),
            fresh_from=FrozenMap(dict.fromkeys(state.players, self.version)),
            turn_began=self.now,
            moved_at=self.now,
            acted_at=self.now,
            exposed_at=self.now,
            entrants=tuple(Entrant(s.user, s.name, s.player) for s in seats if s.user is not None),
            history=extended(History(), (), state, EMPTY),
        )
        self.news.append(self._entry(events))
        return self.match

    def _note_results(self) -> None:
        if (match := self.match) and match.is_over:
            self.results = results_of(match.state, match.entrants, match.seat_moves)

    # Moves.

    def note_id(self, user: str, id: object) -> None:
        if not isinstance(id, str | int):
            raise UnoError(f"A message's id is text or a whole number, not {quote(id)}.")
        key = blake2b(ascii((user, id)).encode(), digest_size=8).hexdigest()
        if key in self.move_ids:
            raise refusal("repeated")
        self.move_ids = (*self.move_ids, key)[-MAX_MOVE_IDS:]

    def take(self, user: str, found: Action | Unfinished, language: Language) -> Outgoing | None:
        """Make the move, or remember what the player has begun and give the reply to it."""
        match, player = self.seat_in_game(user)
        legal = legal_actions(match.state, player)
        if isinstance(found, Unfinished):
            self.amend(drafts=FrozenMap({**match.drafts, player: draft_of(found)}))
            if found.calls and player not in match.early_calls and any(map(calls_uno, legal)):
                self.amend(early_calls=(*match.early_calls, player))
            if found.calls or player in match.early_calls:  # so the call is not asked for again
                found = evolve(found, candidates=without_calls(found.candidates))
            question, step = question_for(found, Menu(view(match.state, player), language._voice))
            return Outgoing(user, language.say(question), step)
        if is_early_call(found, legal):
            if player in match.early_calls:
                raise refusal("repeated")
            self.amend(early_calls=(*match.early_calls, player))
            return Outgoing(user, language.say("Your UNO counts for the card that you play now."))
        self.play(found, user)
        return None

    def play(self, action: Action, user: str | None = None) -> tuple[Event, ...]:
        """`user` is the person who chose the move, if one did."""
        self.note_seats()
        match = self.game
        state, events = step(match.state, action)
        made = MadeMove(match.state, action, state, match.number_of(user))
        self.version += 1
        match = match.after(made, events, self.version, self.now)
        self.match = evolve(match, journal=match.journal.after(made.line(), state))
        self.played += (made,)
        self.news.append(self._entry(events))
        self._note_results()
        return events

    def leave(self, seat: Seat) -> None:
        """Take out the player of a seat that has just gone. They are told of it as a player."""
        self.play(Leave(seat.player))
        entry, own = self.news[-1], {} if seat.user is None else {seat.user: seat.player}
        names = {**entry.names, seat.player: seat.name}
        self.news[-1] = evolve(entry, names=names, players={**entry.players, **own})

    def undo(self) -> None:
        """Take back a person's last move and all that followed. Who came or went stays so."""
        match, undone = wound_back(self.game)
        self.version += 1
        self.undone = len(undone)
        now, fresh = self.now, FrozenMap(dict.fromkeys(match.state.players, self.version))
        self.match = evolve(match, fresh_from=fresh, turn_began=now, moved_at=now, exposed_at=now)
        mover = match.entrants[undone[0].by or 0]
        self.news.append(Entry(Notice("undone", mover.name, player=mover.player)))
        try:
            for each in undone:
                if isinstance(each.action, Join | Leave):
                    self.play(each.action)
        except IllegalActionError:
            raise refusal("nothing_to_undo") from None
        if self.under_way is None:
            raise refusal("nothing_to_undo")

    def amend(self, **changes: Any) -> None:
        """Change the match, if there is one, without a move."""
        self.match = self.match and evolve(self.match, **changes)

    def note_seats(self) -> None:
        """Copy the seats into the match. A finished one keeps the people who finished it."""
        if (match := self.under_way) is None:
            return
        seated = {seat.user: seat for seat in self.seating.seats if seat.user is not None}
        entrants = []
        for old in match.entrants:
            if (seat := seated.pop(old.user, None)) and old.left_with is not None:
                old = evolve(old, left_with=None)
            elif seat is None and old.left_with is None:
                old = evolve(old, left_with=match.state.scores[old.player])
            entrants.append(evolve(old, name=seat.name) if seat and seat.name != old.name else old)
        entrants += [Entrant(user, seat.name, seat.player) for user, seat in seated.items()]
        names = {**match.names, **self.seating.names}
        if (names, tuple(entrants)) != (match.names, match.entrants):
            self.amend(names=FrozenMap(names), entrants=tuple(entrants))

    def _entry(self, events: tuple[Event, ...]) -> Entry:
        return Entry(None, events, self.seating.names, FrozenMap(self.seating.players))
