"""A ruleset's hooks, resolved into lists to call. A hook that no rule overrides costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, TypeAlias

from uno_engine.core._deck import Deck
from uno_engine.core._rule import EFFECTS, Rule, StatefulRule, Veto
from uno_engine.core._ruleset import Ruleset
from uno_engine.core._setup import Setup
from uno_engine.core._table import Table
from uno_engine.model._actions import Action, Draw, Pass, Play
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import RulesError, either

Parts: TypeAlias = list[tuple[Rule, Rule]]
"""Each rule that has hooks, in running order, with the listed rule that it is a part of."""

Matching: TypeAlias = list[dict[Color | None, bytes]]

Watcher: TypeAlias = Callable[[Rule, str, Callable[..., Any]], Callable[..., Any]]
"""Given a part, a hook's name and the hook, gives what to call in its place."""

# Hooks are users' code, so their results are typed loosely. The compiled build would otherwise
# refuse a `None` for a `False`, which plain Python takes.
Result: TypeAlias = Any

_MOST_PLAYERS_CACHED: Final = 512


def overrides(rule: Rule, hook: str) -> bool:
    base = StatefulRule if hook in ("reveal", "resample") else Rule
    return getattr(type(rule), hook) is not getattr(base, hook)


def hooks_of(rules: Ruleset) -> Hooks:
    hooks: Hooks = rules._hooks
    return hooks


def effects_of(rules: Ruleset, card: Card) -> frozenset[str]:
    """All that the rules declare of a card of their deck."""
    found: frozenset[str] = frozenset()
    for declare in hooks_of(rules).of_face[card.name].declare_effects:
        words = declare(card, rules)
        found = found.union(words or ())
        if not found.issubset(EFFECTS):
            raise RulesError(f"declare_effects gives a set of {either(EFFECTS)}, not {words!r}.")
    return found


class _Finder:
    """Finds the methods that override a hook."""

    def __init__(self, parts: Parts, watcher: Watcher | None) -> None:
        self.parts = parts
        self.watcher = watcher

    def named(self, hook: str, *moments: str) -> dict[str, Any]:
        """By their rules' names. One marked `only_when` is left out except at that moment."""
        found = {}
        for part, _ in self.parts:
            if not overrides(part, hook):
                continue
            method, moment = getattr(part, hook), _moment_of(part, hook)
            if moment is None or moment in moments:
                found[part.name] = self.watcher(part, hook, method) if self.watcher else method
        return found

    def all(self, hook: str, *moments: str) -> list[Any]:
        return list(self.named(hook, *moments).values())

    def owner(self, hook: str) -> Any:
        """The one method that decides a policy."""
        users = [pair for pair in self.parts if overrides(pair[0], hook)]
        owners = [pair for pair in users if not pair[0].fallback] or users
        if len(owners) > 1:
            first, second = owners[0][1].name, owners[1][1].name
            raise RulesError(f"{first} and {second} can't be used together: both decide {hook}.")
        return self.named(hook)[owners[0][0].name] if owners else getattr(Rule(), hook)


_OFFER_MOMENTS: Final = ("turn", "penalty", "exposed")
_MOMENTS: Final[dict[str, tuple[str, ...]]] = {
    "offer_cards": _OFFER_MOMENTS,
    "offer_actions": _OFFER_MOMENTS,
    "vary_play": ("one_left",),
    "after_play": ("passes_hand",),
}


def _moment_of(part: Rule, hook: str) -> object:
    moment = getattr(getattr(part, hook), "only_when", None)
    allowed = _MOMENTS.get(hook, ())
    if moment is not None and moment not in allowed:
        advice = f"use {either(allowed)}" if allowed else f"it is for {either(_MOMENTS)}"
        raise RulesError(f"{part.name}.{hook} can't be only_when({moment!r}): {advice}.")
    return moment


class Offers:
    """The offer hooks to ask at one kind of moment."""

    def __init__(self, find: _Finder, *moments: str) -> None:
        self.cards: list[Callable[[Table, str], Iterable[Card]]] = find.all("offer_cards", *moments)
        by_rule = find.named("offer_actions", *moments)
        self.actions: list[Callable[[Table, str], Iterable[Action]]] = list(by_rule.values())
        self.rules = list(by_rule)  # the name of the rule behind each of `actions`
        self.any = len(self.cards) + len(self.actions) > 0


class CardHooks:
    """The hooks of the rules that apply to one card."""

    def __init__(self, find: _Finder, passes_hand: bool) -> None:
        self.passes_hand = passes_hand
        self.declare_effects: list[Callable[[Card, Ruleset], Result]]
        self.declare_effects = _Finder(find.parts, None).all("declare_effects")
        self.veto_play: list[Callable[[Table, str, Card], Veto | None]] = find.all("veto_play")
        self.is_bluff: list[Callable[[Table, str, Card], Result]] = find.all("is_bluff")
        self.buries_opening: list[Callable[[Table, Card], Result]] = find.all("buries_opening")
        self.vary_play: list[Callable[[Table, tuple[Play, ...]], Result]] = find.all("vary_play")
        self.vary_play_to_one: list[Callable[[Table, tuple[Play, ...]], Result]]
        self.vary_play_to_one = find.all("vary_play", "one_left")
        self.adjust_cards_left: list[Callable[[Table, str, Card, Any], Result]]
        self.adjust_cards_left = find.all("adjust_cards_left")
        self.before_play: list[Callable[[Table, Play], Result]] = find.all("before_play")
        self.take_effect: list[Callable[[Table, str, Card], Result]] = find.all("take_effect")
        self.on_opening: list[Callable[[Table, Card], Result]] = find.all("on_opening")
        self.on_play: list[Callable[[Table, Play], Result]] = find.all("on_play")
        self.after_play: list[Callable[[Table, Play], Result]]
        self.after_play = find.all("after_play", "passes_hand" if passes_hand else "")
        # Whether its plays can differ from the usual ones, other than with two cards in hand.
        self.varies = len(self.vary_play) + len(self.adjust_cards_left) > 0


class ActionCache:
    """One player's usual actions. Making an action costs more than finding it here."""

    def __init__(self, deck: Deck, player: str) -> None:
        self.player = player
        self.draw = Draw(player)
        self.pass_ = Pass(player)
        self._deck = deck
        self.plays: list[tuple[Play, ...]] = [()] * len(deck.faces)  # by code, made when needed

    def make_plays(self, code: int) -> tuple[Play, ...]:
        """The card's plays before any rule varies them: one for each colour that it can name."""
        card, colors = self._deck.faces[code], self._deck.namable[code]
        self.plays[code] = tuple([Play(self.player, card, color) for color in colors])
        return self.plays[code]


class Hooks:
    """For each hook of `Rule`, an attribute of the same name with what to call.

    Attributes:
        of_card: The card hooks, by code. `of_face` has them by name.
        matching: By the top card's code and the colour in force, the canonical codes that match.
        vetoable: The codes that a rule may veto. `bluffable` has the names that may be bluffs.
        in_turn: The offers for a player in their own turn: when nobody is exposed, and when
            somebody is. `facing_penalty` and `otherwise` are for the other moments.
    """

    def __init__(
        self,
        parts: Parts,
        setup: Setup,
        deck: Deck,
        watcher: Watcher | None,
        matching: Matching | None = None,
    ) -> None:
        self.parts = parts
        self.setup = setup
        self.deck = deck
        self.stateful: dict[str, StatefulRule[Any]] = {
            part.name: part for part, _ in parts if isinstance(part, StatefulRule)
        }
        self._caches: dict[str, ActionCache] = {}
        self.matching: Matching = matching or deck.match_table(
            _Finder(parts, None).all("adjust_match")
        )
        self.of_card = _card_hooks(parts, deck, watcher)
        self.of_face = {face.name: self.of_card[code] for code, face in enumerate(deck.faces)}
        self.vetoable = bytes([code for code, each in enumerate(self.of_card) if each.veto_play])
        self.bluffable = {name for name, each in self.of_face.items() if each.is_bluff}

        find = _Finder(parts, watcher)
        self.in_turn = [Offers(find, "turn"), Offers(find, "turn", "exposed")]
        self.facing_penalty = [Offers(find, "penalty"), Offers(find, "penalty", "exposed")]
        self.otherwise = [Offers(find), Offers(find, "exposed")]
        self.offer_answers: dict[str, Callable[[Table, str], Iterable[Action]]]
        self.offer_answers = find.named("offer_answers")

        self.veto_draw: list[Callable[[Table, str, bool], Veto | None]] = find.all("veto_draw")
        self.veto_action: list[Callable[[Table, Action], Veto | None]] = find.all("veto_action")
        self.veto_join: list[Callable[[Table, str], Result]] = find.all("veto_join")
        self.veto_setup: list[Callable[[Table], Result]] = find.all("veto_setup")

        self.keeps_drawing: list[Callable[[Table, str, Card], Result]] = find.all("keeps_drawing")
        self.holds_penalty: list[Callable[[Table, str], Result]] = find.all("holds_penalty")
        self.label_action: list[Callable[[Table, Action], Result]] = find.all("label_action")
        self.shows_hand: list[Callable[[Table, str, str | None], Result]] = find.all("shows_hand")

        self.adjust_penalty: list[Callable[[Table, int], Result]] = find.all("adjust_penalty")
        self.adjust_draw: list[Callable[[Table, str, int], Result]] = find.all("adjust_draw")
        self.adjust_hand_size: list[Callable[[Table, str, int], Result]]
        self.adjust_hand_size = find.all("adjust_hand_size")
        self.adjust_hand_points: list[Callable[[Table, str, Any], Result]]
        self.adjust_hand_points = find.all("adjust_hand_points")
        self.adjust_scores: list[Callable[[Table, Mapping[str, Any]], Result]]
        self.adjust_scores = find.all("adjust_scores")
        self.adjust_winners: list[Callable[[Table, tuple[str, ...]], Result]]
        self.adjust_winners = find.all("adjust_winners")
        self.adjust_dealer: list[Callable[[Table, str], Result]] = find.all("adjust_dealer")
        self.adjust_worth: list[Callable[[Table, Action, float], Result]] = find.all("adjust_worth")

        self.judge_drawn: Callable[[Table, str, Card], Result] = find.owner("judge_drawn")
        self.form_teams: Callable[[tuple[str, ...]], Result] = find.owner("form_teams")
        self.plays_on: Callable[[Table, str], Result] = find.owner("plays_on")
        self.score_round: Callable[[Table], Result] = find.owner("score_round")
        self.game_winners: Callable[[Table], Result] = find.owner("game_winners")
        self.rank: Callable[[Table, str], Result] = find.owner("rank")

        self.on_action: dict[str, Callable[[Table, Action], Result]] = find.named("on_action")
        self.on_answers: dict[str, Callable[[Table, tuple[Action, ...]], Result]]
        self.on_answers = find.named("on_answers")
        self.before_opening: list[Callable[[Table], Result]] = find.all("before_opening")
        self.after_action: list[Callable[[Table, Action], Result]] = find.all("after_action")
        self.on_turn_start: list[Callable[[Table, str], Result]] = find.all("on_turn_start")
        self.on_turn_end: list[Callable[[Table, str], Result]] = find.all("on_turn_end")
        self.react_to_turns = len(self.on_turn_start) + len(self.on_turn_end) > 0
        self.on_skip: list[Callable[[Table, str], Result]] = find.all("on_skip")
        self.on_player_out: list[Callable[[Table, str], Result]] = find.all("on_player_out")
        self.on_take: list[Callable[[Table, str, int, str], Result]] = find.all("on_take")
        self.on_penalty_end: list[Callable[[Table], Result]] = find.all("on_penalty_end")
        self.on_round_end: list[Callable[[Table], Result]] = find.all("on_round_end")

    def watched(self, watcher: Watcher) -> Hooks:
        """The same hooks, each replaced by what the watcher gives for it."""
        return Hooks(self.parts, self.setup, self.deck, watcher, self.matching)

    def actions_of(self, player: str) -> ActionCache:
        """The cache for this player, which every game under these rules shares."""
        cache = self._caches.get(player)
        # An enum's member equals its plain name, and must not turn up in another game's actions.
        if cache is None or not (
            cache.player is player or (type(player) is str and type(cache.player) is str)
        ):
            if len(self._caches) >= _MOST_PLAYERS_CACHED:  # a server meets new names for ever
                self._caches.clear()
            cache = ActionCache(self.deck, player)
            self._caches[player] = cache
        return cache


def _card_hooks(parts: Parts, deck: Deck, watcher: Watcher | None) -> list[CardHooks]:
    """The hooks for each code. Cards to which the same rules apply share theirs."""
    made: dict[tuple[object, ...], CardHooks] = {}
    by_code = []
    for card in deck.faces:
        applying = [pair for pair in parts if pair[0].applies_to(card)]
        superseded = [name for part, _ in applying for name in part.supersedes]
        applying = [
            (part, rule)
            for part, rule in applying
            if part.name not in superseded and rule.name not in superseded
        ]
        passes_hand = any(part.passes_hand(card) for part, _ in applying)
        key = (passes_hand, *[part.name for part, _ in applying])
        if key not in made:
            made[key] = CardHooks(_Finder(applying, watcher), passes_hand)
        by_code.append(made[key])
    return by_code
