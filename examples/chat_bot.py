"""A chat bot that runs a game in each room, over standard input and output.

    python examples/chat_bot.py games.json [--timeout SECONDS]

A line in is `ROOM USER TEXT`, where ROOM and USER are your chat service's ids, one word each.
TEXT is a move, such as `r5`, `wild blue uno` or `catch Bob`, or chatter, which is ignored, or:

    /join [NAME]      sit down, before or during a game
    /leave            get up
    /start [PRESET]   deal
    /hand             see your cards and moves

A line out is `ROOM * TEXT` for the whole room, or `ROOM @USER TEXT` for that user alone. Try:

    den u1 /join Ann
    den u2 /join Bob
    den u1 /start party

Each change is saved before it is announced, so a restart loses nothing, and gives the current
players their full time again. The file holds every hand: keep it from the players.
"""

import argparse
import json
import queue
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import uno_engine as uno


@dataclass
class Room:
    """The people in one room, and their game."""

    names: dict[str, str] = field(default_factory=dict)  # by user id, leavers included
    seated: list[str] = field(default_factory=list)
    state: uno.State | None = None  # None between games
    turn_began: float = field(default_factory=time.monotonic)
    outbox: list[str] = field(default_factory=list)

    def say(self, text: str, to: str | None = None) -> None:
        """Queue a message for one user, or for the room."""
        self.outbox += [f"{f'@{to}' if to else '*'} {line}" for line in text.splitlines()]

    def hear(self, user: str, text: str) -> None:
        """Act on a message. A refusal can name the sender's cards, so it goes to them alone."""
        try:
            match text.split():
                case ["/join", *name] if user not in self.seated:
                    self.join(user, " ".join(name) or user)
                case _ if user not in self.seated:
                    pass
                case ["/leave"]:
                    self.leave(user)
                case ["/start", *preset] if not self.state:
                    rules = uno.rules_from_dict({"base": " ".join(preset) or "classic"})
                    self.advance(*uno.start_game(self.seated, rules=rules))
                case ["/hand"] if self.state:
                    self.show_hand(uno.view(self.state, user))
                case _ if self.state:
                    action = uno.parse_action(self.state, user, text, names=self.names)
                    self.advance(*uno.step(self.state, action))
        except uno.IllegalActionError as error:
            self.say(error.describe(self.names), user)
        except uno.NotationError as error:
            if error.code != "not_a_move":
                self.say(str(error), user)
        except uno.UnoError as error:
            self.say(str(error), user)

    def join(self, user: str, name: str) -> None:
        """Seat a user, if the game has room for them."""
        taken = [other.casefold() for key, other in self.names.items() if key != user]
        if name.casefold() in taken or len(name) > 64 or not name.isprintable():
            self.say("Choose another name.", user)
            return
        joined = uno.step(self.state, uno.Join(user)) if self.state else None
        self.names[user] = name
        self.seated.append(user)
        if joined:
            self.advance(*joined)
        else:
            self.say(f"{name} sits down")

    def leave(self, user: str) -> None:
        """Free a user's seat."""
        if self.state:
            self.advance(*uno.step(self.state, uno.Leave(user)))
        else:
            self.say(f"{self.names[user]} gets up")
        self.seated.remove(user)

    def time_out(self, state: uno.State) -> None:
        """Move for a player who has not."""
        self.say(f"{self.names[state.current_player]} is out of time")
        self.advance(*uno.step(state, uno.default_action(state)))

    def advance(self, state: uno.State, events: Sequence[uno.Event]) -> None:
        """Keep a new state, and tell the room and each player what they may know of it."""
        self.state = None if state.is_over else state
        for event in events:
            self.say(uno.describe_event(event, names=self.names))
            for player in state.players:
                if uno.visible_events([event], player) != uno.visible_events([event], None):
                    self.say(uno.describe_event(event, player, names=self.names), player)
            if isinstance(event, uno.TurnStarted | uno.RoundEnded):
                self.turn_began = time.monotonic()
        if self.state:
            self.show_hand(uno.view(state, state.current_player))

    def show_hand(self, view: uno.View) -> None:
        """Tell a player where they stand."""
        moves = ", ".join(uno.format_action(move, names=self.names) for move in view.legal_actions)
        self.say(f"Top: {view.top} ({view.color or 'no colour yet'})", view.player)
        self.say(f"Hand: {' '.join(map(str, view.hand))}", view.player)
        self.say(f"Moves: {moves or 'none'}", view.player)


def load(path: Path) -> defaultdict[str, Room]:
    """The rooms as they were last saved."""
    rooms = defaultdict[str, Room](Room)
    try:
        saved = json.loads(path.read_bytes()) if path.exists() else {}
        for key, (names, seated, state) in saved.items():
            rooms[key] = Room(names, seated, state and uno.from_json(state, uno.State))
    except (OSError, ValueError, TypeError, AttributeError, uno.UnoError) as error:
        sys.exit(f"{path} can't be read as this bot's games, and is left as it is: {error}")
    return rooms


def save(path: Path, rooms: dict[str, Room]) -> None:
    """Replace the file in one step, so that a kill can't leave half of it."""
    data = {key: (r.names, r.seated, r.state and uno.to_json(r.state)) for key, r in rooms.items()}
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(json.dumps(data))
    draft.replace(path)


def serve(path: Path, timeout: float) -> None:
    """Run until the input ends."""
    rooms = load(path)
    lines = queue.Queue[str | None]()

    def read() -> None:
        for line in sys.stdin.buffer:
            lines.put(line.decode(errors="replace"))
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            if (line := lines.get(timeout=0.1)) is None:
                return
            if len(words := line.split(maxsplit=2)) == 3:
                rooms[words[0]].hear(words[1], words[2])
        except queue.Empty:
            pass
        for key, room in rooms.items():
            if room.state and time.monotonic() - room.turn_began > timeout:
                room.time_out(room.state)
            if room.outbox:
                save(path, rooms)
                print(*(f"{key} {message}" for message in room.outbox), sep="\n", flush=True)
                room.outbox.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run games of UNO in chat rooms.")
    parser.add_argument("file", type=Path, help="where the games are kept")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for a turn")
    arguments = parser.parse_args()
    serve(arguments.file, arguments.timeout)
