"""A game as its set-up and one readable line for each move."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any, Self

from uno_engine.core import Game, Rule
from uno_engine.engine._play import apply, step
from uno_engine.engine._start import begin, seat
from uno_engine.engine._state import State, not_a_state, seal
from uno_engine.model._actions import Action
from uno_engine.model._errors import LoadError, UnoError, quote
from uno_engine.model._events import Event
from uno_engine.model._names import plain
from uno_engine.storage._converter import converter, is_built_in, structure
from uno_engine.storage._files import MEGABYTE, FilePath, decode, read_text, write_text
from uno_engine.storage._json import from_json, to_json
from uno_engine.storage._json_text import join_numbers, parse_json, write_json
from uno_engine.storage._saves import (
    Custom,
    SavedRules,
    classes_of,
    load_ruleset,
    load_seed,
    save_rules,
    versions_of,
)
from uno_engine.storage._variants import by_name
from uno_engine.text._notation import format_move, read_action, split_move
from uno_engine.typed._reader import parse_action

FORMAT = 1
MAX_SIZE = 8 * MEGABYTE
MAX_LINES = 200_000

_TITLE = re.compile(r"uno_engine +record +([0-9]{1,9})", re.IGNORECASE)
_CHECK = re.compile(r"\[([0-9a-f]{8})\]$", re.IGNORECASE)
_COMMENT = re.compile(r"^[ \t]*#(.*)", re.MULTILINE)
_HEADINGS = ("players", "dealer", "scores", "hand_sizes", "seed", "rules", "save", "check")

Line = tuple[int, str]


class Record:
    """A game and how it came about. Unlike a `State`, a record changes as you add to it.

    Start one from any state: `Record(new_game(players))`. Like a save, it holds the game's secrets.
    """

    _comments: tuple[str, ...] = ()
    _notes: tuple[str, ...] = ()  # comments that a room has it write, to say who played

    def __init__(self, start: State) -> None:
        if not isinstance(start, State):
            raise not_a_state(start)
        self._start = start
        self._moves: list[tuple[Action, State]] = []  # one list, so that Ctrl-C can't split a move
        self._stopped: str | None = None
        self._original = ""  # the whole text, when only some of it could be replayed

    @property
    def state(self) -> State:
        """The game after the last move."""
        return self._moves[-1][1] if self._moves else self._start

    @property
    def states(self) -> tuple[State, ...]:
        """The game at the start, and after each move."""
        return self._start, *(state for _, state in self._moves)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The moves."""
        return tuple(action for action, _ in self._moves)

    @property
    def stopped(self) -> str | None:
        """Why loading stopped early, if a rule was corrected after the recording; else `None`."""
        return self._stopped

    @property
    def comments(self) -> tuple[str, ...]:
        """The lines that started with `#` in the text that it was read from, without that mark."""
        return self._comments

    def play(self, action: Action) -> tuple[Event, ...]:
        """Make a move, and give its events. If it is refused, the record stays as it was."""
        state, events = step(self.state, action)
        self._moves.append((action, state))
        self._stopped = None
        return events

    def undo(self) -> Action:
        """Take back the last move, and give it."""
        if not self._moves:
            raise UnoError("There is no move to take back.")
        self._stopped = None
        return self._moves.pop()[0]

    def replay(self) -> Iterator[tuple[Action, State, tuple[Event, ...]]]:
        """Each move with the state after it and its events.

        Raises:
            LoadError: After the last move that still holds, if the record has `stopped`.
        """
        for before, action in zip(self.states, self.actions, strict=False):
            yield action, *step(before, action)
        if self._stopped:
            raise LoadError(self._stopped)

    def to_text(self) -> str:
        """The record as text. One that has `stopped` gives back all that it was read from.

        Raises:
            UnoError: If `from_text` could not read it back, as when it is too long.
        """
        if self._stopped:
            return self._original
        for number, (before, action) in enumerate(zip(self.states, self.actions, strict=False), 1):
            if not is_built_in(type(action)) and not reads_back(before, action):
                raise UnoError(f"Move {number} would not be read back as {quote(action)}.")
        set_up = [f"uno_engine record {FORMAT}", *_set_up(self._start), "", "moves:"]
        moves = [(format_move(action, state.rules), digest(state)) for action, state in self._moves]
        notes = [f"# {note}" for note in self._notes]
        for width in (36, 0):  # the digests stand in a column, if there is room for that
            lines = [*set_up, *(f"{move:<{width}} [{check}]" for move, check in moves), *notes]
            text = "\n".join(lines) + "\n"
            if len(lines) <= MAX_LINES and len(text.encode()) <= MAX_SIZE:
                return text
        raise UnoError(
            f"The record is too long to be read back: the limits are {MAX_SIZE // MEGABYTE} MB "
            f"and {MAX_LINES:,} lines. Go on with a new one, Record(record.state)."
        )

    def save(self, path: FilePath, *, comment: str = "") -> None:
        """Write the record to a file, replacing any old one in a single step.

        A `comment` goes at its end, and comes back among the `comments`.

        Raises:
            OSError: If it can't be written. The old file is then as it was.
            UnoError: If `load` could not read it back. The old file stays then, too.
        """
        notes = [f"# {line}" for line in re.split("[\r\n]", comment) if line]
        text = "\n".join([self.to_text().rstrip("\n"), *notes, ""])
        if len(text.encode()) > MAX_SIZE or text.count("\n") > MAX_LINES:
            raise UnoError(f"The record is too large: the limit is {MAX_SIZE // MEGABYTE} MB.")
        write_text(path, text)

    @classmethod
    def load(cls, path: FilePath, *, custom: Iterable[type[Rule]] = ()) -> Self:
        """As `from_text`, from a file. A state's JSON opens too, as a record with no moves."""
        text = read_text(path, MAX_SIZE, LoadError)
        try:
            if text.lstrip().startswith("{"):
                return cls(from_json(text, State, custom=custom))
            return cls.from_text(text, custom=custom)
        except LoadError as error:
            raise LoadError(f"{path}: {error}") from None

    @classmethod
    def from_text(cls, text: str, *, custom: Iterable[type[Rule]] = ()) -> Self:
        """Read and replay a record of up to 8 MB and 200,000 lines.

        Raises:
            LoadError: If it is damaged. The message names the line.
        """
        text = decode(text, MAX_SIZE, LoadError, "The record")
        headings, moves = _split(text)
        start, versions = _start(headings, tuple(by_name(custom).values()))
        today = versions_of(start.rules)
        corrected = [name for name, version in versions.items() if version < today.get(name, 0)]
        record = cls(start)
        record._comments = tuple(line.strip() for line in _COMMENT.findall(text))
        number, check = headings.get("check", (0, ""))
        try:
            _compare(start, check)
            for number, line in moves:  # noqa: B007 - the handler reads it
                record._replay_line(line)
        except UnoError as error:
            if not corrected:
                raise LoadError(f"Line {number}: {error}") from None
            record._original = text
            record._stopped = (
                f"Line {number} no longer holds, since {' and '.join(corrected)} changed after "
                f"this was recorded: {error}"
            )
        return record

    def _repr_html_(self) -> str:
        from uno_engine.pictures._notebook import record_html  # few programs need the pictures

        moves = [format_move(action, self.state.rules) for action in self.actions]
        return record_html(moves, self.state, self._stopped)

    def _rewrite(self, undone: int, moves: list[tuple[Action, State]]) -> None:
        """Take back so many moves, and add some that a room has already made."""
        self._moves[len(self._moves) - undone :] = moves
        self._stopped = None

    def _replay_line(self, line: str) -> None:
        check = _CHECK.search(line)
        player, text = split_move(line[: check.start()] if check else line)
        action = read_move(self.state, player, text)
        state = apply(self.state, action)
        _compare(state, check[1] if check else "")
        self._moves.append((action, state))


def read_move(state: State, player: str, text: str) -> Action:
    """A move of a file. Only a line that a person has edited is read as a chat's would be."""
    return read_action(state, player, text) or parse_action(state, player, text, host=True)


def digest(state: State) -> str:
    """A digest of the game. It is part of format 1, so what goes into it must not change."""
    facts: list[object] = [state.phase, plain(state.current_player), state.color]
    facts += [state.direction, state.pending_draw]
    facts += [f"{plain(name)}={state.scores[name]}" for name in sorted(state.scores)]
    piles = [*map(state.hand, state.players), state.discard_pile, state.draw_pile]
    facts += [" ".join([card.name for card in pile]) for pile in piles]
    facts.append(state.exposed and plain(state.exposed))
    return sha256("\n".join(map(str, facts)).encode()).hexdigest()[:8]


def _compare(state: State, check: str) -> None:
    if check and check.lower() != digest(state):
        raise LoadError("The game here differs from the one that was recorded.")


def reads_back(state: State, action: Action) -> bool:
    line = format_move(action, state.rules)
    try:
        return "\n" not in line and read_action(state, *split_move(line)) == action
    except UnoError:
        return False


def _deal(game: Game, dealer: object) -> State:
    """With no dealer, the rules choose one."""
    if dealer is not None and dealer not in game.players:
        raise LoadError(f"The dealer, {quote(dealer)}, is not a player.")
    return seal(begin(game, first=None if dealer is None else game.after(dealer)))


def _set_up(start: State) -> list[str]:
    """The lines that deal this game again, or else the whole of it as a save."""
    handicaps = {
        "scores": {player: score for player, score in start.scores.items() if score},
        "hand_sizes": start._game.handicaps,
    }
    for dealer in (start.dealer, None):
        headings = {
            "players": json.dumps(start.players, ensure_ascii=False),
            "dealer": json.dumps(dealer, ensure_ascii=False),
            **{key: json.dumps(v, ensure_ascii=False) for key, v in handicaps.items() if v},
            "seed": str(start.seed),
            "rules": write_json(converter().unstructure(save_rules(start.rules)), allow_nan=True),
            "check": digest(start),
        }
        with suppress(LoadError):  # as when too few are left for a new game
            lines = {key: (0, text) for key, text in headings.items()}
            if _start(lines, classes_of(start.rules))[0] == start:
                return [f"{key}: {text}" for key, text in headings.items()]
    return [f"save: {to_json(start)}"]


def _split(text: str) -> tuple[dict[str, Line], list[Line]]:
    if text.count("\n") > MAX_LINES:
        raise LoadError(f"The record is too long: the limit is {MAX_LINES:,} lines.")
    stripped = enumerate(map(str.strip, text.split("\n")), 1)
    lines = iter([(n, line) for n, line in stripped if line and not line.startswith("#")])
    number, line = next(lines, (1, ""))
    title = _TITLE.fullmatch(line)
    if not title or int(title[1]) < 1:
        raise LoadError(f"Line {number}: a record starts with `uno_engine record {FORMAT}`.")
    if int(title[1]) > FORMAT:
        raise LoadError(f"Line {number}: format {title[1]} needs a newer uno_engine.")
    headings: dict[str, Line] = {}
    for number, line in lines:
        key, _, value = line.partition(":")
        key, value = key.strip().lower(), value.strip()
        if key == "moves" and not value:
            return headings, list(lines)
        if key not in _HEADINGS or key in headings:
            raise LoadError(f"Line {number}: {quote(key)} is unknown here, or given twice.")
        headings[key] = number, value
    raise LoadError(f"Line {number}: the record is cut short before `moves:`.")


def _start(headings: dict[str, Line], custom: Custom) -> tuple[State, dict[str, Any]]:
    """The first state, and the behaviour versions under which it was recorded."""
    number = 1

    def read(key: str) -> str:
        nonlocal number
        if key not in headings:
            raise LoadError(f"The set-up has no `{key}:` line.")
        number, value = headings[key]
        return value

    def read_json(key: str) -> Any:
        return parse_json(f'{{"value": {read(key)}}}', allow_nan=True).get("value")

    try:
        if "save" in headings:
            state = from_json(read("save"), State, custom=custom)
            return state, read_json("save")["rules"]["versions"]
        saved = structure(join_numbers(read_json("rules")), SavedRules, LoadError, "rules")
        rules = load_ruleset(saved, custom)
        seed = load_seed(read("seed"))
        scores, sizes = (read_json(k) if k in headings else None for k in ("scores", "hand_sizes"))
        game = seat(rules, read_json("players"), seed, scores, sizes)
        return _deal(game, read_json("dealer")), dict(saved.versions)
    except UnoError as error:
        raise LoadError(f"Line {number}: {error}") from None
