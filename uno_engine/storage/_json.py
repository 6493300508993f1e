"""States, views, actions, events and rulesets as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from uno_engine.core import Rule, Ruleset
from uno_engine.engine._state import State
from uno_engine.engine._view import View
from uno_engine.model._actions import Action
from uno_engine.model._errors import LoadError, UnoError, quote
from uno_engine.model._events import Event
from uno_engine.storage._converter import converter, structure, tagged, with_class
from uno_engine.storage._files import MEGABYTE, decode
from uno_engine.storage._json_text import (
    MAX_EXACT,
    MAX_SIZE,
    TOO_DEEP,
    join_numbers,
    parse_json,
    write_json,
    writing,
)
from uno_engine.storage._saved_views import SavedView, load_view, save_view
from uno_engine.storage._saves import (
    Custom,
    RulesWithCards,
    SavedState,
    classes_of,
    load_ruleset,
    load_state,
    save_rules_with_cards,
    save_state,
)
from uno_engine.storage._variants import by_name

Value: TypeAlias = State | View | Action | Event | Ruleset
T = TypeVar("T", bound=Value)

FORMAT = 1


def to_json(value: State | View | Action | Event | Ruleset) -> str:
    """The value as JSON text. A state's text holds every secret of the game.

    Raises:
        UnoError: If a value of your own rule can't be written as JSON, or if `from_json` would
            not give the same state or ruleset back.
    """
    text = unchecked_json(value)
    if len(text) > MAX_SIZE:
        raise UnoError(f"This is too large to read back: the limit is {MAX_SIZE // MEGABYTE} MB.")
    if isinstance(value, State | Ruleset):
        _check_saved(value, text)
    return text


def from_json(text: str | bytes, cls: type[T], *, custom: Iterable[type[Rule]] = ()) -> T:
    """Read what `to_json` wrote, of up to 1 MB and 80 levels of nesting.

    Args:
        text: The JSON.
        cls: What it should be: `State`, `View`, `Ruleset`, `Action`, `Event`, or a subclass.
        custom: Your own rule classes, if it uses any. Text never causes an import.

    Raises:
        LoadError: If it is damaged, inconsistent, or from a newer release.
    """
    if not isinstance(cls, type) or not issubclass(cls, Value):
        raise UnoError(
            f"from_json reads a State, View, Action, Event or Ruleset, not {quote(cls)}."
        )
    text = decode(text, MAX_SIZE, LoadError, "The JSON")
    data = parse_json(text)
    # A client may send back one of a view's actions, which has no format of its own.
    version = data.pop("format", FORMAT if issubclass(cls, Action | Event) else None)
    if type(version) is not int or version < 1:
        raise LoadError(f"In format: expected a format number, not {quote(version)}.")
    if version > FORMAT:
        raise LoadError(f"In format: version {quote(version)} needs a newer uno_engine.")
    if cls is State or cls is View:
        _check_counters(data)
    if "$int" in text:
        data = join_numbers(data)
    value = _from_data(data, cls, tuple(by_name(custom).values()))
    if not isinstance(value, cls):
        raise LoadError(f"In type: expected a {cls.__name__}, not a {type(value).__name__}.")
    return value


def to_dict(value: State | View | Action | Event | Ruleset) -> dict[str, Any]:
    """What `to_json` writes, as new dicts, lists and plain values.

    Use it to put a value inside a message or a document of your own.
    """
    data: dict[str, Any] = json.loads(to_json(value))
    return data


def from_dict(data: Mapping[str, Any], cls: type[T], *, custom: Iterable[type[Rule]] = ()) -> T:
    """Read what `to_dict` gave. The arguments, limits and checks are those of `from_json`.

    Raises:
        LoadError: If the data is damaged, inconsistent, or from a newer release.
    """
    try:
        text = json.dumps(data, default=_as_dict)
    except RecursionError:
        raise LoadError(TOO_DEEP) from None
    except (TypeError, ValueError) as problem:
        raise LoadError(f"The data is not JSON: {problem}.") from None
    return from_json(text, cls, custom=custom)


def unchecked_json(value: Value) -> str:
    """As `to_json`, for a caller that reads the text back itself."""
    with writing():
        return write_json({"format": FORMAT, **_to_data(value)})


def _check_saved(value: State | Ruleset, text: str) -> None:
    """A user's rule can hold anything, so the only way to know that it loads is to load it."""
    custom = classes_of(value.rules if isinstance(value, State) else value)
    if not custom:
        return
    try:
        loaded = from_json(text, type(value), custom=custom)
    except UnoError as error:
        raise UnoError(f"This can't be saved, because it would not load again. {error}") from None
    read = _own_values(loaded)
    for name, own in _own_values(value).items():
        again = read.get(name)
        if again != own and repr(again) != repr(own):  # a class with `eq=False` is never equal
            raise UnoError(
                f"This can't be saved, because {name} would load as {quote(again)}, and it is "
                f"{quote(own)}. Give it a type that says what it holds."
            )


def _own_values(value: State | Ruleset) -> dict[str, object]:
    if isinstance(value, Ruleset):
        return {f"the rule {rule.name}": rule for rule in value.custom}
    memories = {f"the memory of {name}": kept for name, kept in value._game.memory.items()}
    return _own_values(value.rules) | memories | {"the answers to a question": value._game.polls}


def _check_counters(data: dict[str, Any]) -> None:
    """No game counts this far. A game that starts below it has room to count on, for good."""
    progress = data.get("progress")
    counters = {**data, **progress} if isinstance(progress, dict) else data
    for name in ("round", "shuffles", "idle", "circling"):
        if type(count := counters.get(name)) is int and count > MAX_EXACT:
            raise LoadError(f"In {name}: that number is out of range.")


def _as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"it holds {quote(value)}")
    return dict(value)


def _to_data(value: object) -> dict[str, Any]:
    plain = converter().unstructure
    if isinstance(value, Action | Event):
        return tagged(value)
    if isinstance(value, State):
        return {"type": "state", **plain(save_state(value))}
    if isinstance(value, Ruleset):
        return {"type": "ruleset", **plain(save_rules_with_cards(value))}
    if isinstance(value, View):
        return {"type": "view", **plain(save_view(value))}
    raise UnoError(f"to_json takes a State, View, Action, Event or Ruleset, not {quote(value)}.")


def _from_data(data: dict[str, Any], cls: type, custom: Custom) -> object:
    if issubclass(cls, Action | Event):
        base = Action if issubclass(cls, Action) else Event
        return structure(data, base, LoadError, base.__name__.lower(), with_class(custom, cls))
    wanted = cls.__name__.lower()
    found = data.pop("type", None)
    if found != wanted:
        raise LoadError(f"In type: expected a {wanted}, not {quote(found)}.")
    if cls is Ruleset:
        return load_ruleset(structure(data, RulesWithCards, LoadError, "rules"), custom)
    if cls is State:
        return load_state(structure(data, SavedState, LoadError, "state", custom), custom)
    return load_view(structure(data, SavedView, LoadError, "view", custom), custom)
