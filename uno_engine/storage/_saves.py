"""A ruleset and a state as they are stored. These field names are format 1, and stay."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from attrs import asdict, evolve, frozen

from uno_engine.core import (
    Option,
    Rule,
    Ruleset,
    Snapshot,
    fault_ahead,
    first_fault,
    hooks_of,
    option_values,
    restore,
    snapshot,
    wording_of,
)
from uno_engine.engine._state import State, seal
from uno_engine.model._errors import LoadError, RulesError, quote
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._message import Voice
from uno_engine.model._shuffle import check_seed
from uno_engine.rules._build import assemble
from uno_engine.storage._converter import converter, is_built_in, memory_type, structure
from uno_engine.storage._json_text import writing
from uno_engine.storage._variants import by_name

Custom = tuple[type[Rule], ...]

CORE_VERSION = 1  # the behaviour version of what no rule owns: turns, dealing and the shuffle


@frozen
class SavedRules:
    """The rules of a game.

    Attributes:
        base: The preset that they were built on.
        custom: The parameters of each of the host's own rules, by the rule's name.
        versions: The behaviour version of each rule that is on.
    """

    base: str
    options: Mapping[str, Any]
    custom: Mapping[str, Any]
    versions: Mapping[str, int]


@frozen
class CardFacts:
    """What a client needs to show a card.

    Attributes:
        color: Its printed colour, or `None` for a wild.
        kind: What it matches by, such as `5`, `skip` or `wild-draw4`.
        points: What it scores.
        label: Its name in English, such as `Wild Draw Four`.
    """

    color: str | None
    kind: str
    points: int | float
    label: str


@frozen
class RulesWithCards(SavedRules):
    """A ruleset as a document of its own. Views and saves leave the cards out, to stay small.

    Attributes:
        cards: Every different face in the deck, by name. It is for clients: loading ignores it.
    """

    cards: Mapping[str, CardFacts] = EMPTY


@frozen(kw_only=True)
class SavedState(Snapshot):
    rules: SavedRules
    seed: str


def versions_of(rules: Ruleset) -> dict[str, int]:
    return {"core": CORE_VERSION, **{rule.name: rule.version for rule in rules.in_force}}


def classes_of(rules: Ruleset) -> Custom:
    return tuple(type(rule) for rule in rules.custom)


def save_rules(rules: Ruleset) -> SavedRules:
    with writing():
        custom = {rule.name: _parameters(rule) for rule in rules.custom}
    return SavedRules(rules.base, option_values(rules), custom, versions_of(rules))


def save_rules_with_cards(rules: Ruleset) -> RulesWithCards:
    label = Voice(wording=wording_of(rules)).card
    cards = {c.name: CardFacts(c.color, c.kind, rules.points(c), label(c)) for c in rules.faces}
    return RulesWithCards(**asdict(save_rules(rules), recurse=False), cards=cards)


def _parameters(rule: Rule) -> Any:
    return {"value": rule.value} if isinstance(rule, Option) else converter().unstructure(rule)


def load_ruleset(saved: SavedRules, custom: Custom) -> Ruleset:
    classes = by_name(custom)
    own: list[Rule] = []
    try:
        for name, parameters in saved.custom.items():
            if name not in classes:
                raise LoadError(
                    f"In rules: it needs the rule {quote(name)}. Pass its class in custom, "
                    "or to a command with --rule."
                )
            kind = classes[name]
            if issubclass(kind, Option) and isinstance(parameters, dict):
                own.append(kind(parameters.get("value")))
            else:
                where = f"rules.custom.{name}"
                own.append(structure(parameters, kind, LoadError, where, custom, own=True))
                if type(own[-1]) is not kind:
                    raise LoadError(f"In {where}: it names a class that is not in custom.")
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
    stateful = hooks_of(rules).stateful
    return {n: converter().unstructure(memory[n], memory_type(stateful[n])) for n in sorted(memory)}


def load_memory(rules: Ruleset, saved: Mapping[str, Any], custom: Custom) -> Mapping[str, Any]:
    memory = {}
    for name, value in saved.items():
        if name not in hooks_of(rules).stateful:
            raise LoadError(f"In memory: no rule named {quote(name)} has any.")
        rule = hooks_of(rules).stateful[name]
        own = not is_built_in(type(rule))
        memory[name] = structure(
            value, memory_type(rule), LoadError, f"memory.{name}", custom, own=own
        )
    return FrozenMap(memory)


def save_state(state: State) -> SavedState:
    fields = asdict(snapshot(state._game), recurse=False)
    fields["memory"] = save_memory(state.rules, fields["memory"])
    return SavedState(rules=save_rules(state.rules), seed=str(state.seed), **fields)


def load_state(saved: SavedState, custom: Custom) -> State:
    rules = load_ruleset(saved.rules, custom)
    memory = load_memory(rules, saved.memory, custom)
    game = restore(rules, load_seed(saved.seed), evolve(saved, memory=memory))
    if fault := first_fault(game) or (None if rules.custom else fault_ahead(game)):
        raise LoadError(f"In {fault.rstrip('.')}.")
    return seal(game)


def load_seed(text: str) -> int:
    try:
        return check_seed(int(text) if text.isascii() and text.isdigit() else text)
    except ValueError:
        raise LoadError(f"In seed: {quote(text)} is not a seed.") from None
