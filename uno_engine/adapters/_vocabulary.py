"""What both halves of the encoding count over: faces, colours, seats and the user's rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, get_type_hints

from uno_engine import Card, Color, Rule, RulesError, Ruleset


class Vocabulary:
    """Faces and colours go in the order of their names, whatever order the deck lists them in."""

    def __init__(self, rules: Ruleset, players: Sequence[str]) -> None:
        self.rules = rules
        self.players = tuple(players)
        self.faces: tuple[Card, ...] = tuple(sorted(rules.faces, key=str))
        self.colors: tuple[Color, ...] = tuple(sorted({f.color for f in self.faces if f.color}))
        parts = (part for rule in rules.custom for part in (rule, *rule.parts()))
        self.custom = tuple({part.name: part for part in parts}.values())

    def seats(self, player: str) -> tuple[str, ...]:
        """Everyone clockwise from this player, so that one policy can sit anywhere."""
        seat = self.players.index(player)
        return self.players[seat:] + self.players[:seat]


def overrides(rule: Rule, hook: str, base: type[Rule] = Rule) -> bool:
    return getattr(type(rule), hook) is not getattr(base, hook)


def field_types(rule: Rule, kind: type) -> dict[str, Any]:
    try:
        return get_type_hints(kind)
    except NameError as error:
        raise refusal(rule, f"the fields of {kind.__name__} are unknown: {error}") from None


def refusal(rule: Rule, reason: str) -> RulesError:
    return RulesError(f"The rule {rule.name} can't be encoded: {reason}.")
