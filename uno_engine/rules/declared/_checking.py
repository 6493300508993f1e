"""Refuses a filter that fits no card of the deck, and a step that can never do anything."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache

from uno_engine.model._message import with_hint
from uno_engine.rules._api import Card, Message, RulesError, joined
from uno_engine.rules.declared._book import SKIPS, Book, Declared, Filter, Step, printed_words
from uno_engine.rules.declared._reading import list_place, place_of, step_place, within
from uno_engine.rules.declared._running import is_left_out_when_last
from uno_engine.rules.declared._verbs import VERBS
from uno_engine.rules.declared._words import SORTS, is_fixed


class Checker:
    def __init__(self, book: Book, faces: Collection[Card]) -> None:
        self._book, self._faces = book, faces
        self._printed = {word for card in faces for word in printed_words(card)}
        self._fitting = cache(self._find)

    def check(self) -> None:
        for number, entry in enumerate(self._book.entries, 1):
            with within(place_of(number, entry.title)):
                self._check_entry(entry)

    def _find(self, word: str) -> set[Card]:
        """The cards that a word can fit at some time."""
        if word == "called_number":
            return {card for card in self._faces if card.number in range(10)}
        if not is_fixed(word):
            return {card for card in self._find(word.partition("-")[2] or "all") if card.color}
        return {card for card in self._faces if word in self._book[card].words}

    def _cards(self, cards: Filter) -> set[Card]:
        return set().union(*map(self._fitting, cards))

    def _check_words(self, key: str, words: Filter) -> None:
        for word in words:
            if word in self._printed if key == "card" else self._fitting(word):
                continue
            fault = Message("{word} fits no card of this deck.", word=word)
            if word == "wild-blank":
                advice = Message("Use base = modern, or give it a count.")
            else:
                fault = with_hint(fault, word, sorted({*SORTS, *self._printed} - {word}))
                advice = Message("To add it as a new card, give it a count.")
            with within(key):
                raise RulesError(joined([fault, advice]) if key == "card" else fault)

    def _check_entry(self, entry: Declared) -> None:
        for key in "card", "answers", "matches":
            self._check_words(key, getattr(entry, key))
        answerable = self._fitting("draws").union(*map(self._fitting, SKIPS))
        for word in entry.answers:
            if not self._fitting(word) & answerable:
                with within("answers"):
                    raise RulesError(Message("{word} is no draw card or Skip.", word=word))
        can_answer = any(self._book[card].answers for card in self._faces if entry.is_for(card))
        with within("do"):
            self._check_steps(entry.do, entry, can_answer)

    def _check_steps(self, steps: Iterable[Step], entry: Declared, can_answer: bool) -> None:
        for number, step in enumerate(steps, 1):
            with within(step_place(number)):
                self._check_words("of" if VERBS[step.verb].picks else step.verb, step.cards)
                self._check_words("holds", step.holds)
                self._check_words("lacks", step.lacks)
                if reason := self._why_idle(step, entry, can_answer):
                    raise RulesError(
                        Message(
                            "this {verb} can never do anything: {reason}",
                            verb=step.verb,
                            reason=reason,
                        )
                    )
                for place, inner in enumerate(step.lists, 1):
                    with within(step.verb, list_place(place)):
                        self._check_steps(inner, entry, can_answer)

    def _why_idle(self, step: Step, entry: Declared, can_answer: bool) -> str | None:
        verb, who, picks = step.verb, step.who, VERBS[step.verb].picks
        lacked = self._cards(tuple(filter(is_fixed, step.lacks)))

        def is_lacked(cards: Filter) -> bool:
            return bool(cards) and (self._cards(cards) <= lacked or {*cards} <= {*step.lacks})

        if verb == "block" and (entry.drawn or not can_answer):
            return Message("it needs a card that is played in answer, so add answers.")
        if verb == "swap" and who in ("self", "all", "others"):
            return Message("who is one other player, such as chosen.")
        if picks and who == step.to and who in ("self", "chosen", "slowest"):
            return Message("who and to are the same player, so change one of them.")
        if step.lists and not any(step.lists):
            return Message("its lists have no steps.")
        if step.until_size == "most" and (verb != "draw" or who == "most"):
            return Message("no hand is larger than the largest, so give until_size a number.")
        if step.until_size == 0 and verb == "draw":
            return Message("no hand is smaller than that, so raise until_size.")
        if verb == "only" and not step.or_draw and all(map(is_fixed, step.cards)):
            if len(self._cards(step.cards)) == len(self._faces):
                return Message("it allows every card, so name fewer.")
        if is_lacked(step.holds):
            return Message("nobody both holds and lacks such a card, so drop one of them.")
        if picks and not step.or_draw and is_lacked(step.cards):
            return Message("it is for those who lack the cards that it uses, so drop lacks.")
        if len(lacked) == len(self._faces):
            if who not in ("self", "all", "fewest") or entry.drawn:
                return Message("only the player of a last card has an empty hand, so change lacks.")
            if picks or is_left_out_when_last(step):
                return Message("a last card leaves that step out, so change lacks.")
        return None
