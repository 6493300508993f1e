"""What a room announces by itself."""

from __future__ import annotations

from attrs import frozen

from uno_engine.model._events import Event
from uno_engine.model._message import Message

NOTICES = {
    "sat_down": Message("{name} sits down"),
    "took_over": Message("{name} takes over from {other}"),
    "waiting": Message("{name} is waiting for a seat"),
    "watching": Message("{name} is watching"),
    "got_up": Message("{name} gets up"),
    "kicked": Message("The host removes {name}"),
    "renamed": Message("{other} is now called {name}"),
    "away": Message("{name} is away"),
    "stand_in": Message("{name} is away, and a bot stands in"),
    "back": Message("{name} is back"),
    "new_host": Message("{name} is now the host"),
    "timed_out": Message("{name} is out of time"),
    "rules_changed": Message("{name} changes the rules"),
    "settings_changed": Message("{name} changes the settings"),
    "seats_changed": Message("{name} changes the seating"),
    "acting_host": Message("{name} acts for the host"),
    "ended": Message("{name} ends the game"),
    "no_winner": Message("The game ends with no winner"),
    "undone": Message("Back to before {name}'s last move."),
    "starting_points": Message("Starting points for {name}: {other}"),
    "starting_cards": Message("Starting cards for {name}: {other}"),
}


@frozen
class Notice(Event):
    """Something that happened in the room, and not in the game. It comes among the game's events.

    The schemas leave it out. `to_json` writes one, and `from_json(text, Notice)` reads it back.

    Attributes:
        kind: `sat_down`, `took_over`, `waiting`, `watching`, `got_up`, `kicked`, `renamed`,
            `away`, `stand_in`, `back`, `new_host`, `timed_out`, `rules_changed`,
            `settings_changed`, `seats_changed`, `acting_host`, `ended`, `no_winner`, `undone`,
            `starting_points` or `starting_cards`.
        name: The display name of the person or bot that it is about.
        other: A second display name: of the seat's last occupant, or from before a renaming. For
            a handicap, it is the number.
        player: Their player, if they have a seat.
    """

    kind: str
    name: str
    other: str = ""
    player: str | None = None
