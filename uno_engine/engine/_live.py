"""The mutable table on which a move is worked out."""

from __future__ import annotations

from typing import TypeVar

from uno_engine.engine._dealing import Dealing
from uno_engine.engine._deck import MAX_CODES, tidy
from uno_engine.engine._rule import Rule, StatefulRule, Veto
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import RulesError
from uno_engine.model._events import (
    ASIDE,
    ColorChanged,
    DirectionChanged,
    HandTurned,
    PenaltyChanged,
    PilesTurned,
    PlayerOut,
    PlayerSkipped,
    QuestionAsked,
)
from uno_engine.model._frozen_map import FrozenMap, without
from uno_engine.model._pending import AT_REST, Penalty, Question

T = TypeVar("T")

COLOR_QUESTION = ""  # the engine's own question, under a name that no rule can have


class LiveTable(Dealing):
    """The one implementation of `Table`, which documents the public methods."""

    __slots__ = ()

    # What the rules say of a card or a hand.

    def offered(self, player: str) -> bytes:
        """The lead codes of the cards in the player's hand that a rule offers them, in order."""
        found: list[int] = []
        for offer in self.book.offer_cards:
            for card in offer(self, player):
                code = self.lead(card)
                if code is not None and code not in found:
                    if code in self.hands[player].translate(self.book.deck.leads):
                        found.append(code)
        return tidy(found) if found else b""

    def veto(self, player: str, code: int) -> Veto | None:
        return self.book.cards[code].veto_play(self, player, self.book.deck.faces[code])

    def can_play(self, player: str, card: Card) -> bool:
        code = self.match.lead_of.get(card.name)
        if code is None:
            return False
        if code not in self.match.codes:
            if not self.book.offer_cards or not self._is_offered(player, card):
                return False
        return code < self.book.first_vetoed or self.veto(player, code) is None

    def _is_offered(self, player: str, card: Card) -> bool:
        return any(card in offer(self, player) for offer in self.book.offer_cards)

    def is_bluff(self, player: str, card: Card) -> bool:
        if self.book.first_bluff < MAX_CODES and (code := self.lead(card)) is not None:
            for judge in self.book.cards[code].is_bluff:
                if judge(self, player, card):
                    return True
        return False

    def cards_left(self, player: str, card: Card) -> int:
        count: int = len(self.hands[player]) - 1
        code = self.lead(card)
        if code is not None:
            for adjust in self.book.cards[code].adjust_cards_left:
                count = adjust(self, player, card, count)
        return count

    def passes_hand(self, card: Card) -> bool:
        code = self.lead(card)
        return code is not None and self.book.cards[code].passes_hand

    def hand_points(self, player: str) -> int:
        hand = self.hands.get(player) or dict(self.stood).get(player, b"")
        values, points = self.book.deck.points, 0
        for code in hand:
            points += values[code]
        for adjust in self.book.adjust_hand_points:
            points = adjust(self, player, points)
        return points

    # Penalties.

    def fine(self, player: str, count: int, reason: str) -> None:
        self.take(player, self._penalty_size(count), reason)

    def penalize(self, count: int = 0, *, until: Color | None = None) -> None:
        count = self._penalty_size(count)
        colors = (until,) * self._penalty_size(1) if until else ()
        if self.penalty is not None:
            count, colors = self.penalty.count + count, self.penalty.until + colors
        if count or colors:
            penalty = self.book.deck.penalties[self.discard[-1]]
            if colors or count != penalty.count:
                penalty = Penalty(penalty.card, count, colors)
            self.penalty = penalty
            if self.events is not None:
                self.events.append(PenaltyChanged(penalty.least))

    def pay_penalty(self, player: str) -> None:
        penalty = self.penalty
        if penalty is not None:
            if penalty.until:
                for color in penalty.until:
                    self.take_until(player, color, "penalty")
            if penalty.count and player in self.active:
                self.take_codes(player, penalty.count, "penalty")
            self.drop_penalty()

    def drop_penalty(self) -> None:
        if self.penalty is not None:
            self.penalty = None
            if self.events is not None:
                self.events.append(PenaltyChanged(0))
            if self.book.on_penalty_end:
                for react in self.book.on_penalty_end:
                    react(self)

    def _penalty_size(self, count: int) -> int:
        if count > 0 and self.book.adjust_penalty:
            for adjust in self.book.adjust_penalty:
                count = adjust(self, count)
        return count if count > 0 else 0

    # The turn.

    def set_color(self, color: Color | None, player: str | None = None) -> None:
        if color is not None and color not in self.colors:
            raise RulesError(f"A rule named the colour {color!r}, which is not in play.")
        if self.events is not None and (player is not None or color != self.color):
            self.events.append(ColorChanged(color, player))
        self.color = color
        self.rematch()

    def reverse(self) -> None:
        self.direction = -self.direction
        self.ring, self.ring_back = self.ring_back, self.ring
        if self.events is not None:
            self.events.append(DirectionChanged(self.direction))

    def skip(self) -> None:
        skipped = self.upcoming or self.ring[self.turn]
        self.upcoming = self.ring[skipped]
        if self.events is not None:
            self.events.append(PlayerSkipped(skipped))

    def give_turn(self, player: str) -> None:
        self.check_active(player)
        self.upcoming = player

    def end_turn(self) -> None:
        self.spent = True
        self.expose(None)

    def ask(self, rule: Rule, player: str, prompt: str) -> None:
        if rule.name not in self.book.offer_answers:
            raise RulesError(f"{rule.name} asks a question, but has no offer_answers.")
        self._ask(Question(player, rule.name, prompt))

    def ask_color(self, player: str) -> None:
        self._ask(Question(player, COLOR_QUESTION, "Name a colour."))

    def _ask(self, question: Question) -> None:
        # Nobody is asked who is out, or has just played their last card.
        if question.player in self.active and self.hands[question.player]:
            self.questions += (question,)
            if self.events is not None:
                self.events.append(QuestionAsked(question.player, question.rule, question.prompt))

    # The seats.

    def put_out(self, player: str) -> None:
        if player in self.active and self.phase not in AT_REST:
            hand = self.held(player)
            self.tell_move(player, ASIDE, hand, "put_out")
            self.stood += ((player, hand),)
            self.aside = tidy(self.aside + hand)
            self.hands[player] = b""
            self.retire(player)
            self.emit(PlayerOut(player, "put_out"))

    def eliminate(self, player: str) -> None:
        if player in self.contenders:
            self.put_out(player)
            self.retire(player)
            self.eliminated = FrozenMap({**self.eliminated, player: self.round})
            self.emit(PlayerOut(player, "eliminated"))

    def retire(self, player: str) -> None:
        """Take a player out of the round, and drop whatever was waiting on them."""
        self.active = tuple(other for other in self.active if other != player)
        self.thinned = True
        self.reseat()
        self.questions = tuple(asked for asked in self.questions if asked.player != player)
        if self.exposed == player:
            self.expose(None)
        if self.upcoming == player:
            self.upcoming = self.ring[player]
        if self.turn == player:
            if not self.spent:
                self.drop_penalty()
            self.spent = True
            self.drawn = self.played = None

    # The rest.

    def remember(self, rule: StatefulRule[T], memory: T | None) -> None:
        if rule.name not in self.book.stateful:
            raise RulesError(f"{rule.name} needs to be a StatefulRule to have a memory.")
        if memory is not None:
            self.memory = FrozenMap({**self.memory, rule.name: memory})
        elif rule.name in self.memory:
            self.memory = without(self.memory, rule.name)

    def turn_over(self) -> None:
        deck = self.book.deck
        turned = deck.turned
        self.draw = self.draw[::-1].translate(turned)
        self.discard = self.discard[::-1].translate(turned)
        self.match = deck.matches[self.discard[-1]][None]  # the old colour is not on this side
        self.aside = tidy(self.aside.translate(turned))
        self.boxed = tidy(self.boxed.translate(turned))
        if self.drawn is not None:
            self.drawn = turned[self.drawn]
        if self.events is not None:
            self.events.append(PilesTurned(self.discard_pile))
        for player, hand in self.hands.items():
            self.hands[player] = hand.translate(turned)
            if self.events is not None and hand:
                pairs = tuple((deck.faces[code], deck.backs[code]) for code in tidy(hand))
                self.events.append(HandTurned(player, pairs, audience=self.audience(player)))
        self.set_color(self.top.color)
