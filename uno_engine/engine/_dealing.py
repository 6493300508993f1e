"""The table's ways to move cards. Each tells of the move, and who may see which cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve

from uno_engine.engine._deck import SINGLE, tidy
from uno_engine.engine._layout import Layout
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import RulesError
from uno_engine.model._events import (
    ASIDE,
    DISCARD_PILE,
    DRAW_PILE,
    CardsMoved,
    Event,
    ExposureChanged,
    NothingDrawn,
    Place,
)
from uno_engine.model._pending import AT_REST
from uno_engine.model._shuffle import sample

T = TypeVar("T")


class Dealing(Layout):
    """The half of `LiveTable` that moves cards. `Table` documents the public methods."""

    __slots__ = ()

    def emit(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)

    def pick(self, items: Sequence[T], count: int) -> list[T]:
        self.shuffles += 1
        return sample(self.seed, self.shuffles, items, count)

    def shuffled(self, cards: bytes) -> bytes:
        return bytes(self.pick(cards, len(cards)))

    def expose(self, player: str | None) -> None:
        if player != self.exposed:
            self.exposed = player
            self.emit(ExposureChanged(player))

    def sees_hand(self, owner: str, viewer: str | None) -> bool:
        """Whether a ruling shows this hand to the viewer."""
        if self.phase in AT_REST:
            return True
        return any(shows(self, owner, viewer) for shows in self.book.shows_hand)

    def audience(self, *owners: str) -> tuple[str, ...] | None:
        """Who may see a card that is in one of these hands; `None` for everyone."""
        if any(self.sees_hand(owner, None) for owner in owners):
            return None
        return tuple(
            viewer
            for viewer in self.players
            if viewer in owners or any(self.sees_hand(owner, viewer) for owner in owners)
        )

    def tell_move(
        self,
        source: Place | str,
        destination: Place | str,
        cards: bytes,
        reason: str,
        face_up: bool = False,
    ) -> None:
        """Emit a `CardsMoved`. A player's name stands for their hand."""
        if self.events is None or not cards:
            return
        ends = (source, destination)
        owners = [end for end in ends if isinstance(end, str)]
        shown_to = None if face_up or DISCARD_PILE in ends else self.audience(*owners)
        start, end = (Place("hand", end) if isinstance(end, str) else end for end in ends)
        faces = self.book.deck.cards(cards)
        event = CardsMoved(start, end, len(faces), reason, faces, shown_to=shown_to)
        last = self.events[-1] if self.events else None
        if isinstance(last, CardsMoved) and evolve(last, count=event.count, cards=faces) == event:
            self.events.pop()  # a draw that goes card by card is told as one
            event = evolve(event, count=last.count + event.count, cards=(last.cards or ()) + faces)
        self.events.append(event)

    def tell_hand(
        self, source: Place | str, destination: Place | str, hand: bytes, reason: str
    ) -> None:
        """As `tell_move`, for a whole hand, whose order must not show."""
        if self.events is not None:
            self.tell_move(source, destination, tidy(hand), reason)

    def deal(self, player: str, count: int, reason: str, face_up: bool = False) -> bytes:
        """Move cards from the draw pile to a hand, reshuffling when it runs out."""
        pile = self.draw
        cards = pile[:count]
        self.draw = pile[count:]
        self.hands[player] += cards
        if self.events is not None:
            self.tell_move(DRAW_PILE, player, cards, reason, face_up)
        if len(pile) < count and self._reshuffle():
            return cards + self.deal(player, count - len(pile), reason, face_up)
        return cards

    def _reshuffle(self) -> bool:
        under = self.discard[:-1]
        if not under and not self.aside:
            return False
        self.tell_move(DISCARD_PILE, DRAW_PILE, under[::-1], "reshuffle")
        self.tell_move(ASIDE, DRAW_PILE, self.aside, "reshuffle")
        self.draw = self.shuffled(under + self.aside)
        self.discard = self.discard[-1:]
        self.aside = b""
        return True

    def take_codes(self, player: str, count: int, reason: str, face_up: bool = False) -> bytes:
        """A draw as the rules see it, for a player who is in the round."""
        book = self.book
        if book.adjust_draw:
            for adjust in book.adjust_draw:
                count = max(0, adjust(self, player, count))
        cards = self.deal(player, count, reason, face_up)
        if not cards:
            self.emit(NothingDrawn(player))
            return cards
        if self.exposed is not None and self.exposed == player:
            self.expose(None)
        if book.on_take:
            for react in book.on_take:
                react(self, player, len(cards), reason)
        return cards

    def take(
        self, player: str, count: int, reason: str, *, face_up: bool = False
    ) -> tuple[Card, ...]:
        if count < 1 or player not in self.active:
            return ()
        return self.book.deck.cards(self.take_codes(player, count, reason, face_up))

    def take_until(self, player: str, color: Color, reason: str, *, face_up: bool = False) -> None:
        for _ in self.book.deck.full:  # bounded, in case a rule sheds each card as it comes
            cards = self.take(player, 1, reason, face_up=face_up)
            if not cards or any(card.color == color for card in cards):
                return

    def shed(self, player: str, cards: Iterable[Card], reason: str) -> None:
        codes = self._remove(player, cards)
        self.discard = self.discard[:-1] + codes[::-1] + self.discard[-1:]
        self.tell_move(player, DISCARD_PILE, codes, reason)

    def give(self, player: str, receiver: str, cards: Iterable[Card], reason: str) -> None:
        self.check_active(receiver)
        codes = self._remove(player, cards)
        self.replace_hand(receiver, self.hands[receiver] + codes)
        self.tell_move(player, receiver, codes, reason)

    def pass_hands(self, receivers: Mapping[str, str], reason: str) -> None:
        if sorted(receivers) != sorted(receivers.values()):
            raise RulesError("pass_hands needs everyone who gives a hand to receive exactly one.")
        self.check_active(*receivers)
        before = self.hands.copy()
        for player, receiver in receivers.items():
            self.replace_hand(receiver, before[player])
            self.tell_hand(player, receiver, before[player], reason)

    def redeal(self, first: str, reason: str) -> None:
        self.check_active(first)
        start = self.active.index(first)
        order = self.active[start:] + self.active[:start]
        for player in order:
            self.tell_hand(player, ASIDE, self.hands[player], reason)
        cards = self.shuffled(b"".join(map(self.held, order)))
        for seat, player in enumerate(order):
            self.replace_hand(player, cards[seat :: len(order)])
            self.tell_hand(ASIDE, player, self.hands[player], reason)

    def replace_hand(self, player: str, hand: bytes) -> None:
        """Change a hand other than by a play or a draw, ending what rested on the old one."""
        self.hands[player] = hand
        if not hand:
            self.thinned = True
        if self.exposed == player:
            self.expose(None)
        if player == self.turn and self.drawn is not None and self.drawn not in hand:
            self.drawn = None
            self.spent = True

    def check_active(self, *players: str) -> None:
        for player in players:
            if player not in self.active:
                raise RulesError(f"A rule named {player!r}, who is not in the round.")

    def _remove(self, player: str, cards: Iterable[Card]) -> bytes:
        self.check_active(player)
        hand, removed = self.hands[player], b""
        for card in cards:
            code = self.find(hand, Card.parse(card))
            if code is None:
                raise RulesError("A rule moved a card out of a hand that does not hold it.")
            hand = hand.replace(SINGLE[code], b"", 1)
            removed += SINGLE[code]
        if removed:
            self.replace_hand(player, hand)
        return removed
