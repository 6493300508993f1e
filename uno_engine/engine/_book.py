"""A ruleset compiled into lookup tables, so that a hook which no rule uses costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from uno_engine.engine._card_hooks import CardHooks, Hooks, Laid, first_veto
from uno_engine.engine._deck import MAX_CODES, Deck
from uno_engine.engine._menu import Menu
from uno_engine.engine._rule import Rule, StatefulRule
from uno_engine.engine._setup import Setup
from uno_engine.model._cards import Color
from uno_engine.model._errors import RulesError

F = TypeVar("F", bound=Callable[..., Any])
Parts: TypeAlias = list[tuple[Rule, Rule]]  # each part, with the listed rule that it stands for
Watcher: TypeAlias = Callable[[Rule, str, Callable[..., Any]], Callable[..., Any]]
"""Given a listed rule, a hook's name and the hook, gives what to call in its place."""

_MAX_MENUS = 512


def overrides(rule: Rule, hook: str) -> bool:
    base = StatefulRule if hook in ("reveal", "resample") else Rule
    return getattr(type(rule), hook) is not getattr(base, hook)


class Book:
    """For each hook of `Rule`, an attribute of the same name with what to call."""

    __slots__ = (
        *("_watcher", "_parts", "setup", "deck", "parts", "in_force", "stateful"),
        *("menus", "laid", "ways", "by_match", "plain_draws", "cards"),
        *("first_vetoed", "first_bluff", "restless", "offer_cards", "offer_actions"),
        *("offer_answers", "on_action", "veto_draw", "veto_action", "veto_join", "veto_setup"),
        *("keeps_drawing", "holds_penalty", "shows_hand", "adjust_penalty", "adjust_draw"),
        *("adjust_hand_points", "adjust_scores", "after_action", "on_turn_start", "on_take"),
        *("on_penalty_end", "on_round_end", "judge_drawn", "form_teams", "plays_on", "score_round"),
        *("game_winners", "rank"),
    )

    def __init__(self, rules: Sequence[Rule], watcher: Watcher | None = None) -> None:
        self._watcher = watcher
        self._parts = sorted(
            ((part, rule) for rule in rules for part in rule.parts()),
            key=lambda pair: (pair[0].priority, pair[0].name),
        )
        self.setup = Setup()
        for part, _ in self._parts:
            part.set_up(self.setup)
        self.deck = deck = Deck(self.setup)
        self._parts = [pair for pair in self._parts if any(map(pair[0].applies_to, deck.faces))]

        self.parts = {part.name: part for part, _ in self._parts}
        self.in_force = tuple(rule for rule in rules if any(rule is r for _, r in self._parts))
        self.stateful: dict[str, StatefulRule[Any]] = {
            name: part for name, part in self.parts.items() if isinstance(part, StatefulRule)
        }
        self.menus: dict[str, Menu] = {}

        # Whether even a plain card or a draw can leave something to settle.
        self.restless = any(map(self._users, ("on_turn_start", "on_take")))
        self.cards = self._card_hooks()
        # Rules mostly veto wilds, which sort last, so one comparison clears most hands.
        self.first_vetoed = self._first(lambda hooks: hooks.vetoed)
        self.first_bluff = self._first(lambda hooks: bool(hooks.is_bluff))

        self.laid: list[dict[Color | None, Laid]] = [{} for _ in deck.faces]  # filled on demand
        self.ways = [self._ways(code) for code in range(len(deck.faces))]

        self.offer_cards = self.hooks("offer_cards")
        self.offer_actions = tuple(self._by_name("offer_actions").items())
        self.offer_answers = self._by_name("offer_answers")
        self.on_action = self._by_name("on_action")
        self.veto_draw = first_veto(self.hooks("veto_draw"))
        self.veto_action = self.hooks("veto_action")
        self.veto_join = self.hooks("veto_join")
        self.veto_setup = self.hooks("veto_setup")
        self.keeps_drawing = self.hooks("keeps_drawing")
        self.holds_penalty = self.hooks("holds_penalty")
        self.shows_hand = self.hooks("shows_hand")
        self.adjust_penalty = self.hooks("adjust_penalty")
        self.adjust_draw = self.hooks("adjust_draw")
        self.adjust_hand_points = self.hooks("adjust_hand_points")
        self.adjust_scores = self.hooks("adjust_scores")
        self.after_action = self.hooks("after_action")
        self.on_turn_start = self.hooks("on_turn_start")
        self.on_take = self.hooks("on_take")
        self.on_penalty_end = self.hooks("on_penalty_end")
        self.on_round_end = self.hooks("on_round_end")

        # Whether a hand's own codes and the `Match` are all that it takes to find a turn's cards.
        self.by_match = not (self.offer_cards or deck.two_sided)
        # Whether a draw is one card, and nothing comes of it but what `judge_drawn` says.
        self.plain_draws = not (self.restless or self.adjust_draw or self.keeps_drawing)

        nobody = Rule()
        self.judge_drawn = self._policy(nobody.judge_drawn)
        self.form_teams = self._policy(nobody.form_teams)
        self.plays_on = self._policy(nobody.plays_on)
        self.score_round = self._policy(nobody.score_round)
        self.game_winners = self._policy(nobody.game_winners)
        self.rank = self._policy(nobody.rank)

    def new_menu(self, player: str) -> Menu:
        if len(self.menus) >= _MAX_MENUS:  # a server meets new names for ever
            self.menus.clear()
        self.menus[player] = menu = Menu(self.deck, player)
        return menu

    def new_laid(self, code: int, named: Color | None) -> Laid:
        laid = Laid(self.deck, code, named, self.cards[code], self.restless)
        self.laid[code][named] = laid
        return laid

    def hooks(self, hook: str, among: Parts | None = None) -> Hooks:
        return tuple(self._method(part, rule, hook) for part, rule in self._users(hook, among))

    def _card_hooks(self) -> list[CardHooks]:
        """For each code, the hooks of the rules that apply to it. Like cards share theirs."""
        made: dict[tuple[int, ...], CardHooks] = {}
        by_face = {}
        for card in dict.fromkeys(self.deck.faces):
            applying = [pair for pair in self._parts if pair[0].applies_to(card)]
            passes_hand = any(part.passes_hand(card) for part, _ in applying)
            sort = (passes_hand, *(id(part) for part, _ in applying))
            if sort not in made:
                made[sort] = CardHooks(partial(self.hooks, among=applying), passes_hand)
            by_face[card] = made[sort]
        return [by_face[card] for card in self.deck.faces]

    def _ways(self, code: int) -> tuple[Laid, ...]:
        """For a card that can be played without a `Play`, a `Laid` for each that it would have."""
        if self.cards[code].needs_play or self.deck.two_sided:  # there, a face may have two codes
            return ()
        return tuple(self.new_laid(code, color) for color in self.deck.namable(code))

    def _first(self, used: Callable[[CardHooks], bool]) -> int:
        return next((code for code, hooks in enumerate(self.cards) if used(hooks)), MAX_CODES)

    def _users(self, hook: str, among: Parts | None = None) -> Parts:
        parts = self._parts if among is None else among
        return [(part, rule) for part, rule in parts if overrides(part, hook)]

    def _method(self, part: Rule, rule: Rule, hook: str) -> Any:
        method = getattr(part, hook)
        return self._watcher(rule, hook, method) if self._watcher else method

    def _by_name(self, hook: str) -> dict[str, Callable[..., Any]]:
        return {part.name: self._method(part, rule, hook) for part, rule in self._users(hook)}

    def _policy(self, default: F) -> F:
        hook = default.__name__
        users = self._users(hook)
        owners = [pair for pair in users if not pair[0].fallback] or users
        if len(owners) > 1:
            first, second = (rule.name for _, rule in owners[:2])
            raise RulesError(f"{first} and {second} can't be used together: both decide {hook}.")
        chosen: F = self._method(*owners[0], hook) if owners else default
        return chosen
