"""Tables in SQLite, a row for each."""

import json
import sqlite3

import uno_engine as uno

from .game import Game, RefusedError, Seat

KEEP_DAYS = 30


class Store:
    def __init__(self, path: str) -> None:
        # Each statement commits by itself, so a save has reached the disk when it returns.
        self.db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, saved, game)")
        self.db.execute("DELETE FROM tables WHERE saved < julianday() - ?", (KEEP_DAYS,))

    def save(self, table: str, game: Game) -> None:
        row = {
            "rules": uno.to_json(game.rules),
            "seats": {player: [seat.name, seat.key] for player, seat in game.seats.items()},
            "level": game.level,
            "seconds": game.seconds,
            "state": uno.to_json(game.state) if game.state else None,
            "log": [uno.to_json(event) for event in game.log],
            "version": game.version,
        }
        try:
            self.db.execute(
                "REPLACE INTO tables VALUES (?, julianday(), ?)", (table, json.dumps(row))
            )
        except sqlite3.Error as error:
            raise RefusedError("not_saved", f"The server couldn't save that: {error}.") from error

    def load(self, table: str) -> Game:
        found = self.db.execute("SELECT game FROM tables WHERE id = ?", (table,)).fetchone()
        if found is None:
            raise RefusedError("no_table", "There is no table at this link.")
        row = json.loads(found[0])
        return Game(
            rules=uno.from_json(row["rules"], uno.Ruleset),
            seats={player: Seat(*seat) for player, seat in row["seats"].items()},
            level=row["level"],
            seconds=row["seconds"],
            state=uno.from_json(row["state"], uno.State) if row["state"] else None,
            log=tuple(uno.from_json(event, uno.Event) for event in row["log"]),
            version=row["version"],
        )

    def close(self) -> None:
        self.db.close()
