"""A ruleset and a state as they are stored. These field names are format 1, and stay."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from uno_engine.engine._audit import first_fault
from uno_engine.engine._deck import tidy
from uno_engine.engine._live import LiveTable
from uno_engine.engine._option import Option
from uno_engine.engine._rule import Rule
from uno_engine.engine._ruleset import Ruleset
from uno_engine.engine._state import State, seal, table_of
from uno_engine.engine._view import Progress
from uno_engine.formats._converter import converter, memory_type, structure
from uno_engine.formats._variants import by_name
from uno_engine.model._errors import LoadError, RulesError, quote
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._pending import Phase
from uno_engine.model._shuffle import check_seed
from uno_engine.rules._presets import OPTIONS, assemble

Custom = tuple[type[Rule], ...]

CORE_VERSION = 1  # the behaviour version of what no rule owns: turns, dealing and the shuffle

_SAME_NAMES = (
    *("shuffles", "players", "active", "teams", "dealer", "round", "scores", "round_winners"),
    *("winners", "color", "direction", "phase", "exposed"),
)


@frozen
class SavedRules:
    base: str
    options: Mapping[str, Any]
    custom: Mapping[str, Any]
    versions: Mapping[str, int]


@frozen
class SavedState:
    """Piles are names with spaces between, top card first."""

    rules: SavedRules
    seed: str
    shuffles: int
    players: tuple[str, ...]
    active: tuple[str, ...]
    teams: tuple[tuple[str, ...], ...]
    dealer: str
    round: int
    scores: Mapping[str, int]
    round_winners: tuple[str, ...]
    winners: tuple[str, ...]
    phase: Phase
    color: str | None
    direction: int
    exposed: str | None
    side: int
    hands: Mapping[str, str]
    drawn: str | None
    discard_pile: str
    draw_pile: str
    aside: str
    boxed: str
    stood: tuple[tuple[str, str], ...]
    progress: Progress
    memory: Mapping[str, Any]


def versions_of(rules: Ruleset) -> dict[str, int]:
    return {"core": CORE_VERSION, **{rule.name: rule.version for rule in rules.in_force}}


def save_rules(rules: Ruleset) -> SavedRules:
    options = {name: rules.options[name].value for name in OPTIONS}
    custom = {rule.name: _parameters(rule) for rule in rules.custom}
    return SavedRules(rules.base, options, custom, versions_of(rules))


def _parameters(rule: Rule) -> Any:
    return {"value": rule.value} if isinstance(rule, Option) else converter().unstructure(rule)


def load_ruleset(saved: SavedRules, custom: Custom) -> Ruleset:
    classes = by_name(custom)
    own: list[Rule] = []
    try:
        for name, parameters in saved.custom.items():
            if name not in classes:
                raise LoadError(
                    f"In rules: it needs the rule {quote(name)}. Pass its class in custom."
                )
            kind = classes[name]
            if issubclass(kind, Option) and isinstance(parameters, dict):
                own.append(kind(parameters.get("value")))
            else:
                own.append(structure(parameters, kind, LoadError, f"rules.custom.{name}"))
        rules = assemble(saved.base, saved.options, own)
    except RulesError as error:
        raise LoadError(f"In rules: {error}") from None
    for name, version in versions_of(rules).items():
        if saved.versions.get(name, 0) > version:
            raise LoadError(
                f"In rules.versions: it was saved under a newer version of {name} than this "
                f"one, {version}. Upgrade to open it."
            )
    return rules


def save_memory(rules: Ruleset, memory: Mapping[str, Any]) -> dict[str, Any]:
    stateful = rules._book.stateful
    return {n: converter().unstructure(memory[n], memory_type(stateful[n])) for n in sorted(memory)}


def load_memory(rules: Ruleset, saved: Mapping[str, Any], custom: Custom) -> Mapping[str, Any]:
    memory = {}
    for name, value in saved.items():
        if name not in rules._book.stateful:
            raise LoadError(f"In memory: no rule named {quote(name)} has any.")
        kind = memory_type(rules._book.stateful[name])
        memory[name] = structure(value, kind, LoadError, f"memory.{name}", custom)
    return FrozenMap(memory)


def save_state(state: State) -> SavedState:
    table = table_of(state)
    deck = table.book.deck

    def names(codes: bytes) -> str:
        return " ".join(map(deck.name, codes))

    return SavedState(
        rules=save_rules(table.rules),
        seed=str(table.seed),
        side=table.side,
        hands={player: names(table.held(player)) for player in table.players},
        drawn=None if table.drawn is None else deck.name(table.drawn),
        discard_pile=names(table.discard[::-1]),
        draw_pile=names(table.draw),
        aside=names(table.aside),
        boxed=names(table.boxed),
        stood=tuple((player, names(hand)) for player, hand in table.stood),
        progress=Progress.of(table),
        memory=save_memory(table.rules, table.memory),
        **{name: getattr(table, name) for name in _SAME_NAMES},
    )


def load_state(saved: SavedState, custom: Custom) -> State:
    rules = load_ruleset(saved.rules, custom)
    if not saved.players:
        raise LoadError("In players: there are none.")
    table = LiveTable(rules, saved.players, load_seed(saved.seed))
    for name in _SAME_NAMES:
        setattr(table, name, getattr(saved, name))
    saved.progress.restore(table)
    _load_cards(table, saved)
    table.memory = load_memory(rules, saved.memory, custom)
    if fault := first_fault(table):
        raise LoadError(f"In {fault.rstrip('.')}.")
    table.reseat()
    table.rematch()
    return seal(table)


def load_seed(text: str) -> int:
    try:
        return check_seed(int(text) if text.isascii() and text.isdigit() else text)
    except ValueError:
        raise LoadError(f"In seed: {quote(text)} is not a seed.") from None


def _load_cards(table: LiveTable, saved: SavedState) -> None:
    deck = table.book.deck
    if saved.side not in range(len(deck.colors)):
        raise LoadError("In side: this deck has no such side.")
    if len(saved.stood) > len(saved.players):
        raise LoadError("In stood: it has more hands than there are players.")
    by_side = [
        {deck.name(code): code for code, its in enumerate(deck.sides) if its == side}
        for side in range(len(deck.colors))
    ]
    showing = by_side[saved.side]

    def codes(names: str, where: str, known: Mapping[str, int] = showing) -> bytes:
        try:
            return bytes(known[name] for name in names.split())
        except KeyError as error:
            raise LoadError(f"In {where}: this deck has no {quote(error.args[0])}.") from None

    table.hands = {p: codes(hand, f"hands[{quote(p)}]") for p, hand in saved.hands.items()}
    table.discard = codes(saved.discard_pile, "discard_pile")[::-1]
    table.draw = codes(saved.draw_pile, "draw_pile")
    table.aside = tidy(codes(saved.aside, "aside"))
    table.boxed = tidy(codes(saved.boxed, "boxed"))
    table.drawn = next(iter(codes(saved.drawn or "", "drawn")), None)
    for player, hand in saved.stood:  # as it was when they were put out, so of either side
        known = next((side for side in by_side if set(hand.split()) <= side.keys()), showing)
        table.stood += ((player, tidy(codes(hand, "stood", known))),)
