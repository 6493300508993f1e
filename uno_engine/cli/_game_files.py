"""Opens saved games, and saves them without ever replacing somebody else's file.

A save is a record with comments, as a room writes them. One says who the bots are, and another
gives any display names: `# bots: {"p1": "hard"}`, `# names: {"p0": "Ann", "p1": "Ada"}`.
"""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from uno_engine import Language, LoadError, Message, Record, Rule, UnoError
from uno_engine.cli._console import complain
from uno_engine.cli._lineup import Levels, Names, levels_in_names, short_names

_DEFAULT = Path("game.uno")


def open_game(path: Path, custom: Sequence[type[Rule]]) -> tuple[Record, Levels, Names]:
    """The game in a record or in a JSON state, its bots, and its players' display names."""
    record = Record.load(path, custom=custom)

    def noted(key: str, default: Mapping[str, str]) -> Mapping[str, str]:
        notes = [line for line in record.comments if line.startswith(key + ": {")]
        try:
            found = json.loads(notes[-1].partition(" ")[2]) if notes else default
        except (ValueError, RecursionError):
            raise LoadError(f"{path}: the comment that lists the {key} is damaged.") from None
        return {player: str(value) for player, value in found.items()}

    names = noted("names", short_names(record.state))
    levels = noted("bots", levels_in_names(record.state))
    return record, levels, {player: names.get(player, player) for player in record.state.scores}


class SaveFile:
    """Where one game is saved. A file is replaced only while it holds what this game put there."""

    def __init__(
        self,
        record: Record,
        levels: Levels,
        names: Names,
        path: Path | None = None,
        source: Path | None = None,
    ) -> None:
        self._record = record
        self._comment = f"bots: {json.dumps(levels, ensure_ascii=False)}"
        if any(player != name for player, name in names.items()):
            self._comment += f"\nnames: {json.dumps(names, ensure_ascii=False)}"
        self._written: dict[str, bytes] = {}
        self.path = path
        if source is not None and not record.stopped and (data := _plain_record(source)):
            self._written[os.path.realpath(source)] = data
            self.path = path or source
        if path is not None:
            self._check(path)

    def save(self, path: Path | None = None) -> Path:
        """Save to `path` from now on. With none, an unused name is found if one is needed."""
        if path is None:
            path = self._free_name(self.path or _DEFAULT)
        self._check(path)
        try:
            self._record.save(path, comment=self._comment)
            self._written[os.path.realpath(path)] = path.read_bytes()
        except OSError as error:
            fault = Message("Can't save to {path}: {cause}.", path=path, cause=error.strerror)
            raise UnoError(fault) from None
        self.path = path
        return path

    def save_somewhere(self, language: Language) -> Path:
        """Save when there is no chance to ask for another place."""
        try:
            return self.save()
        except UnoError as error:
            complain(language.error(error))
            return self.save(Path(tempfile.mkdtemp(prefix="uno-")) / _DEFAULT)

    def _is_free(self, path: Path) -> bool:
        if not os.path.lexists(path):
            return True
        ours = self._written.get(os.path.realpath(path))
        try:
            return ours is not None and path.is_file() and path.read_bytes() == ours
        except OSError:
            return False

    def _free_name(self, path: Path) -> Path:
        names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
        return next(filter(self._is_free, names))

    def _check(self, path: Path) -> None:
        if not self._is_free(path):
            raise UnoError(
                Message(
                    "{path} exists and is not this game's save: choose another name.", path=path
                )
            )
        if not os.path.isdir(path.parent):
            raise UnoError(
                Message(
                    "Can't save to {path}: there is no folder {folder}.",
                    path=path,
                    folder=path.parent,
                )
            )


def _plain_record(path: Path) -> bytes | None:
    """The file's bytes, if it is a record with no other comments, which a save would lose."""
    data = path.read_bytes() if path.is_file() else b""
    has_comments = re.search(rb"^[ \t]*#(?! (?:bots|names): \{)", data, re.MULTILINE)
    return data if data.startswith(b"uno_engine record") and not has_comments else None
