"""A table in play: its connections, its bots and its clock.

Nothing is awaited between judging a move, saving it and queueing the news of it. So moves are made
one at a time, in order of arrival, without a lock, and nobody hears of a move that isn't on disk.
"""

import asyncio
import logging
import time
from typing import Any

import uno_engine as uno
from uno_engine import bots

from .game import LEVELS, Game, RefusedError
from .store import Store

Outbox = asyncio.Queue[dict[str, Any]]

MAX_CONNECTIONS = 16  # for each seat, and for the spectators together
MAX_BACKLOG = 64


def post(outbox: Outbox, message: dict[str, Any]) -> None:
    """Queue a message. Each holds the whole table, so a slow reader can do without the oldest."""
    if outbox.qsize() >= MAX_BACKLOG:
        outbox.get_nowait()
    outbox.put_nowait(message)


class Room:
    def __init__(self, table: str, store: Store, pace: float) -> None:
        self.table, self.store, self.pace = table, store, pace
        self.game = store.load(table)
        self.readers: dict[Outbox, str | None] = {}
        self.deadline = time.monotonic() + self.game.seconds
        self.last_player: str | None = None
        self.clock: asyncio.Task[None] | None = None

    def enter(self, player: str | None) -> Outbox:
        if list(self.readers.values()).count(player) >= MAX_CONNECTIONS:
            raise RefusedError("crowded", "This table has too many connections.")
        outbox = Outbox()
        self.readers[outbox] = player
        if len(self.readers) == 1:
            self.wind_clock()
        self.announce()
        return outbox

    def leave(self, outbox: Outbox) -> None:
        del self.readers[outbox]
        if not self.readers:
            self.wind_clock()
        self.announce()

    def sit(self, name: object, token: str, player: object) -> None:
        self.commit(self.game.sit(name, token, player))
        self.announce()

    def start(self, player: str) -> None:
        self.advance(*self.game.start(player))

    def move(self, action: uno.Action, version: object) -> None:
        self.advance(*self.game.move(action, version))
        self.last_player = action.player

    def commit(self, game: Game) -> None:
        self.store.save(self.table, game)
        self.game = game

    def advance(self, game: Game, events: tuple[uno.Event, ...]) -> None:
        self.commit(game)
        now = time.monotonic()
        if any(isinstance(e, uno.TurnStarted | uno.QuestionAsked | uno.RoundEnded) for e in events):
            self.deadline = now + game.seconds
        else:  # someone who draws at the last second still gets to look at the card
            self.deadline = max(self.deadline, now + 2 * self.pace)
        self.wind_clock()
        self.announce(events)

    def announce(self, events: tuple[uno.Event, ...] = ()) -> None:
        game, present = self.game, set(self.readers.values())
        public = {
            "type": "table",
            "seats": {
                player: {"name": seat.name, "bot": seat.key is None, "here": player in present}
                for player, seat in game.seats.items()
            },
            "rules": game.rules.describe().splitlines(),
            "seconds": game.seconds,
            "seconds_left": max(0, self.deadline - time.monotonic()),
        }
        messages = {player: public | game.seen_by(player, events) for player in present}
        for outbox, player in self.readers.items():
            post(outbox, messages[player])

    def wind_clock(self) -> None:
        """Drop whatever was about to happen, and think afresh. An empty room stands still."""
        if self.clock:
            self.clock.cancel()
        if self.readers and self.game.under_way:
            self.clock = asyncio.create_task(self.move_unless_someone_does(self.game))

    async def move_unless_someone_does(self, game: Game) -> None:
        state = game.state
        assert state is not None
        await asyncio.sleep(self.pace * beats_to_wait(state))
        players = {player: LEVELS[game.level]() for player in game.bot_seats}
        action = await asyncio.to_thread(bots.next_action, state, players, self.last_player)
        if action is None:
            if not game.seconds:
                return
            await asyncio.sleep(self.deadline - time.monotonic())
            action = uno.default_action(state)
        try:
            self.move(action, game.version)
        except RefusedError as error:
            logging.getLogger(__name__).error("%s Trying again.", error)
            await asyncio.sleep(1)
            self.wind_clock()


def beats_to_wait(state: uno.State) -> float:
    """How long bots hold back. It depends on public facts alone, so a pause gives nothing away."""
    if state.phase == uno.Phase.ROUND_OVER:
        return 6  # to read the scores
    if state.exposed:
        return 3  # for people to call or catch first
    if state.phase == uno.Phase.DRAWN:
        return 0.5
    return 1.5 if state.rules.options["jump_in"].value else 1
