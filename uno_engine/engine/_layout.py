"""Everything that there is to know about a game, and the plain ways to read it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, Self, TypeVar

from uno_engine.engine._book import Book
from uno_engine.engine._deck import NO_TOP, tidy
from uno_engine.engine._rule import StatefulRule
from uno_engine.engine._ruleset import Ruleset
from uno_engine.model._actions import Play
from uno_engine.model._cards import Card, Color
from uno_engine.model._events import Event
from uno_engine.model._frozen_map import EMPTY
from uno_engine.model._pending import TURN, Penalty, Phase, Question

T = TypeVar("T")

# The fields that make one game differ from another, apart from the hands.
FACTS = (
    *("rules", "seed", "shuffles", "players", "active", "teams", "dealer", "round", "scores"),
    *("eliminated", "finished", "stood", "round_winners", "winners", "draw", "discard", "aside"),
    *("boxed", "color", "direction", "turn", "upcoming", "spent", "phase", "drawn", "played"),
    *("penalty", "questions", "exposed", "idle", "circling", "memory"),
)
_facts = attrgetter(*FACTS)


class Layout:
    """A game's fields. All but `hands` and `events` hold immutable values, so a copy is shallow."""

    __slots__ = (*FACTS, "book", "hands", "ring", "ring_back", "match", "events", "thinned")

    def __init__(self, rules: Ruleset, players: tuple[str, ...], seed: int) -> None:
        self.rules = rules
        self.book: Book = rules._book
        self.events: list[Event] | None = None  # None while nobody is listening
        self.thinned = False  # whether a hand has emptied or a seat gone since `settle` looked
        self.seed = seed
        self.shuffles = 0

        self.players = self.active = players
        self.teams: tuple[tuple[str, ...], ...] = ()
        self.dealer = players[-1]
        self.round = 0
        self.scores: Mapping[str, int] = EMPTY  # leavers stay in it
        self.eliminated: Mapping[str, int] = EMPTY  # the round in which each went
        self.finished: tuple[str, ...] = ()
        self.stood: tuple[tuple[str, bytes], ...] = ()  # the hands of those put out, as they were
        self.round_winners: tuple[str, ...] = ()
        self.winners: tuple[str, ...] = ()

        self.hands = dict.fromkeys(players, b"")  # in any order: where it would show, use `held`
        self.draw = b""  # top card first
        self.discard = b""  # top card last
        self.aside = b""
        self.boxed = b""

        self.color: Color | None = None
        self.match = NO_TOP  # what goes with the top card and that colour
        self.direction = 1
        self.ring: Mapping[str, str] = EMPTY  # who comes after each seat
        self.ring_back: Mapping[str, str] = EMPTY  # and who would after a reverse
        self.turn = players[0]
        self.upcoming: str | None = None  # who is next, if not simply the next seat
        self.spent = False  # whether the turn ends once its questions are answered
        self.phase: Phase = TURN
        self.drawn: int | None = None
        self.played: Play | None = None  # the play that still awaits `after_play`
        self.penalty: Penalty | None = None
        self.questions: tuple[Question, ...] = ()
        self.exposed: str | None = None
        self.idle = 0  # ordinary draws in a row that yielded nothing
        self.circling = 0  # times the draw pile has run out, with each drawn card played
        self.memory: Mapping[str, Any] = EMPTY

    def copy(self) -> Self:
        # Spelt out because every `apply` runs it: a loop over FACTS takes five times as long.
        new = object.__new__(type(self))
        new.rules = self.rules
        new.book = self.book
        new.events = None
        new.thinned = self.thinned
        new.seed = self.seed
        new.shuffles = self.shuffles
        new.players = self.players
        new.active = self.active
        new.teams = self.teams
        new.dealer = self.dealer
        new.round = self.round
        new.scores = self.scores
        new.eliminated = self.eliminated
        new.finished = self.finished
        new.stood = self.stood
        new.round_winners = self.round_winners
        new.winners = self.winners
        new.hands = self.hands.copy()
        new.draw = self.draw
        new.discard = self.discard
        new.aside = self.aside
        new.boxed = self.boxed
        new.color = self.color
        new.match = self.match
        new.direction = self.direction
        new.ring = self.ring
        new.ring_back = self.ring_back
        new.turn = self.turn
        new.upcoming = self.upcoming
        new.spent = self.spent
        new.phase = self.phase
        new.drawn = self.drawn
        new.played = self.played
        new.penalty = self.penalty
        new.questions = self.questions
        new.exposed = self.exposed
        new.idle = self.idle
        new.circling = self.circling
        new.memory = self.memory
        return new

    def key(self) -> tuple[Any, ...]:
        """A hashable value that is equal for equal games: the hands, and then the `FACTS`."""
        return tuple(map(self.held, self.players)), *_facts(self)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.key()

    def __setstate__(self, key: tuple[Any, ...]) -> None:
        for name, value in zip(FACTS, key[1:], strict=True):
            setattr(self, name, value)
        self.hands = dict(zip(self.players, key[0], strict=True))
        self.book = self.rules._book
        self.events = None
        self.thinned = False
        self.reseat()
        self.rematch()

    def rematch(self) -> None:
        """Bring `match` up to date with the top card and the colour."""
        discard = self.discard
        self.match = self.book.deck.matches[discard[-1]][self.color] if discard else NO_TOP

    def reseat(self) -> None:
        """Bring the rings up to date with the seats and the direction."""
        self.ring_back = ring(self.players, self.active, -self.direction)
        self.ring = ring(self.players, self.active, self.direction)

    @property
    def current(self) -> str:
        return self.questions[0].player if self.questions else self.turn

    @property
    def next_player(self) -> str:
        return self.upcoming or self.ring[self.turn]

    @property
    def contenders(self) -> tuple[str, ...]:
        if not self.eliminated:
            return self.players
        return tuple(player for player in self.players if player not in self.eliminated)

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(player for player, _ in self.stood)

    @property
    def side(self) -> int:
        return self.book.deck.sides[self.discard[-1]]

    @property
    def top(self) -> Card:
        return self.book.deck.faces[self.discard[-1]]

    @property
    def colors(self) -> tuple[Color, ...]:
        return self.book.deck.colors[self.side]

    @property
    def discard_pile(self) -> tuple[Card, ...]:
        return self.book.deck.cards(self.discard[::-1])

    @property
    def draw_size(self) -> int:
        return len(self.draw)

    @property
    def question(self) -> Question | None:
        return self.questions[0] if self.questions else None

    def held(self, player: str) -> bytes:
        """The player's hand, sorted."""
        return tidy(self.hands[player])

    def hand(self, player: str) -> tuple[Card, ...]:
        return self.book.deck.cards(tidy(self.hands.get(player, b"")))

    def hand_size(self, player: str) -> int:
        return len(self.hands.get(player, b""))

    def holds_color(self, player: str, color: Color | None) -> bool:
        hand = self.hands.get(player, b"")
        return hand.translate(None, self.book.deck.of_color.get(color, b"")) != hand

    def team(self, player: str) -> tuple[str, ...]:
        for team in self.teams:
            if player in team:
                return team
        return (player,)

    def one_side(self, players: tuple[str, ...]) -> bool:
        """Whether these players have no opponent among them."""
        return len(players) < 2 or (bool(self.teams) and set(players) <= set(self.team(players[0])))

    def after(self, player: str) -> str:
        return self.ring[player]

    def others(self, player: str) -> list[str]:
        """The other active players, in the direction of play from this one."""
        found = []
        other = player
        for _ in range(len(self.active) - (player in self.active)):
            other = self.ring[other]
            found.append(other)
        return found

    def lead(self, card: Card) -> int | None:
        """The code that stands for this face, if the side showing has it."""
        return self.match.lead_of.get(card.name)

    def find(self, hand: bytes, card: Card) -> int | None:
        """The lowest code with this face in a hand."""
        faces = self.book.deck.faces
        for code in tidy(hand):
            if faces[code].name == card.name:
                return code
        return None

    def recall(self, rule: StatefulRule[T]) -> T | None:
        return self.memory.get(rule.name)


@lru_cache(maxsize=256)
def ring(players: tuple[str, ...], active: tuple[str, ...], direction: int) -> Mapping[str, str]:
    """For every seat, the next active one in that direction."""
    following: dict[str, str] = {}
    playing = set(active)
    nearest = players[0]
    for player in players[::-direction] * 2:  # twice round, so that the last seats see the first
        following[player] = nearest
        if player in playing:
            nearest = player
    return following
