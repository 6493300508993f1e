"""Opens saved games, and saves them without ever replacing somebody else's file."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from uno_engine import LoadError, Record, Rule, State, UnoError, from_json
from uno_engine.cli._console import complain

_DEFAULT = Path("game.uno")
_MORE_THAN_ANY_STATE = 2_000_000


def open_game(path: Path, custom: Sequence[type[Rule]]) -> Record:
    """The game in a record or in a JSON state."""
    try:
        with path.open("rb") as file:
            data = file.read(_MORE_THAN_ANY_STATE)
    except OSError as error:
        raise LoadError(f"Can't read {path}: {error.strerror}.") from None
    # What may come before the brace: any byte order mark, UTF-16's padding, and space.
    if not data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return Record.load(path, custom=custom)
    try:
        return Record(from_json(data, State, custom=custom))
    except LoadError as error:
        raise LoadError(f"{path}: {error}") from None


class SaveFile:
    """Where one game is saved. A file is replaced only while it holds what this game put there."""

    def __init__(self, record: Record, path: Path | None = None, source: Path | None = None):
        self._record = record
        self._written: dict[str, bytes] = {}
        self.path = path
        if source is not None and not record.stopped:
            self._note(source)
            if path is None and self._is_free(source):
                self.path = source
        if path is not None:
            self._check(path)

    def save(self, path: Path | None = None) -> Path:
        """Save to `path` from now on. With none, an unused name is found if one is needed."""
        if path is None:
            path = self._free_name(self.path or _DEFAULT)
        self._check(path)
        try:
            self._record.save(path)
        except OSError as error:
            raise UnoError(f"Can't save to {path}: {error.strerror}.") from None
        self._note(path)
        self.path = path
        return path

    def save_somewhere(self) -> Path:
        """Save when there is no chance to ask for another place."""
        try:
            return self.save()
        except UnoError as error:
            complain(str(error))
            return self.save(Path(tempfile.mkdtemp(prefix="uno-")) / _DEFAULT)

    def _note(self, path: Path) -> None:
        self._written[os.path.realpath(path)] = self._record.to_text().encode()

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
            raise UnoError(f"{path} exists and is not this game's save: choose another name.")
        if not os.path.isdir(path.parent):
            raise UnoError(f"Can't save to {path}: there is no folder {path.parent}.")
