"""What one player may know. A view is built up from what is allowed, never cut down to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import field, frozen

from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import bluffs, moves
from uno_engine.engine._rounds import standings
from uno_engine.engine._rule import StatefulRule
from uno_engine.engine._ruleset import Ruleset
from uno_engine.engine._state import State, table_of
from uno_engine.model._actions import Action, Play
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._pending import AT_REST, GAME_OVER, Penalty, Phase, Question

M = TypeVar("M")


@frozen
class Progress:
    """The public book-keeping that it takes to resume a game, under `Layout`'s names."""

    turn: str
    upcoming: str | None
    spent: bool
    played: Play | None
    penalty: Penalty | None
    questions: tuple[Question, ...]
    idle: int
    circling: int
    finished: tuple[str, ...]
    eliminated: Mapping[str, int]

    @classmethod
    def of(cls, table: LiveTable) -> Progress:
        return cls(
            table.turn,
            table.upcoming,
            table.spent,
            table.played,
            table.penalty,
            table.questions,
            table.idle,
            table.circling,
            table.finished,
            table.eliminated,
        )

    def restore(self, table: LiveTable) -> None:
        for name in self.__match_args__:
            setattr(table, name, getattr(self, name))


@frozen
class Unseen:
    """How many cards lie where a view can't see them, outside the hands and the draw pile."""

    aside: int
    stood: tuple[tuple[str, int], ...]
    drawn: bool


@frozen(match_args=False)
class View:
    """A game as one player, or a spectator, may know it. Get one from `view`.

    It has the attributes of `State` but for `hand()`, `draw_pile` and `seed`, and these.

    Attributes:
        player: Whose view it is, or `None` for a spectator's.
        hand: Their cards, sorted.
        hand_sizes: The number of cards that each player holds.
        draw_size: The number of cards in the draw pile.
        drawn_card: The card that they have just drawn and must decide on.
        known_hands: The hands that a ruling reveals.
        backs: With two-sided cards, the backs of the other players' hands: sorted, or for a known
            hand in the order of its cards.
        draw_back: With two-sided cards, the back of the top card of the draw pile.
        legal_actions: Their actions.
        bluffs: Which of those are bluffs.
    """

    player: str | None
    hand: tuple[Card, ...]
    phase: Phase
    current_player: str
    top: Card
    color: Color | None
    direction: int
    pending_draw: int
    exposed: str | None
    hand_sizes: Mapping[str, int]
    draw_size: int
    drawn_card: Card | None
    round: int
    scores: Mapping[str, int]
    rules: Ruleset = field(repr=False)
    players: tuple[str, ...] = field(repr=False)
    active: tuple[str, ...] = field(repr=False)
    teams: tuple[tuple[str, ...], ...] = field(repr=False)
    dealer: str = field(repr=False)
    colors: tuple[Color, ...] = field(repr=False)
    discard_pile: tuple[Card, ...] = field(repr=False)
    question: Question | None = field(repr=False)
    standings: tuple[tuple[str, ...], ...] = field(repr=False)
    round_winners: tuple[str, ...] = field(repr=False)
    winners: tuple[str, ...] = field(repr=False)
    known_hands: Mapping[str, tuple[Card, ...]] = field(repr=False)
    backs: Mapping[str, tuple[Card, ...]] = field(repr=False)
    draw_back: Card | None = field(repr=False)
    legal_actions: tuple[Action, ...] = field(repr=False)
    bluffs: tuple[Action, ...] = field(repr=False)
    side: int = field(repr=False)
    _progress: Progress = field(repr=False)
    _unseen: Unseen = field(repr=False)
    _memory: Mapping[str, Any] = field(repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the game is over."""
        return self.phase is GAME_OVER

    def memory(self, rule: type[StatefulRule[M]]) -> M | None:
        """What a rule of this class reveals to this player."""
        return self._memory.get(rule.name)


def view(state: State, player: str | None = None) -> View:
    """The game as `player` may know it; with no player, or one who has left, as a spectator may.

    A spectator sees the backs of every two-sided hand, so don't show that view to a player.
    """
    table = table_of(state)
    if player is not None and not (isinstance(player, str) and player in table.scores):
        raise UnoError(f"{quote(player)} is not in this game. A spectator is None.")
    return view_of(table, player)


def view_of(table: LiveTable, player: str | None) -> View:
    book, deck = table.book, table.book.deck
    legal = () if player is None else moves(table, player)
    known: Mapping[str, tuple[Card, ...]] = EMPTY
    if book.shows_hand or table.phase in AT_REST:
        known = FrozenMap({p: table.hand(p) for p in table.players if table.sees_hand(p, player)})
    drawn = table.drawn if player == table.turn else None
    return View(
        player=player,
        hand=() if player is None else table.hand(player),
        phase=table.phase,
        current_player=table.current,
        top=table.top,
        color=table.color,
        direction=table.direction,
        pending_draw=table.penalty.least if table.penalty else 0,
        exposed=table.exposed,
        hand_sizes=FrozenMap({p: len(table.hands[p]) for p in table.players}),
        draw_size=len(table.draw),
        drawn_card=None if drawn is None else deck.faces[drawn],
        round=table.round,
        scores=table.scores,
        rules=table.rules,
        players=table.players,
        active=table.active,
        teams=table.teams,
        dealer=table.dealer,
        colors=table.colors,
        discard_pile=table.discard_pile,
        question=table.question,
        standings=standings(table),
        round_winners=table.round_winners,
        winners=table.winners,
        known_hands=known,
        backs=_backs(table, player, known) if deck.two_sided else EMPTY,
        draw_back=deck.backs[table.draw[0]] if deck.two_sided and table.draw else None,
        legal_actions=legal,
        bluffs=bluffs(table, legal),
        side=table.side,
        progress=Progress.of(table),
        unseen=Unseen(
            len(table.aside),
            tuple((name, len(hand)) for name, hand in table.stood),
            table.drawn is not None,
        ),
        memory=revealed(table, player) if table.memory else EMPTY,
    )


def _backs(
    table: LiveTable, viewer: str | None, known: Mapping[str, object]
) -> Mapping[str, tuple[Card, ...]]:
    deck = table.book.deck
    backs = {}
    for player in table.players:
        if player != viewer:
            turned = table.held(player).translate(deck.turned)
            # They are in the order of their fronts, which only a known hand may show.
            backs[player] = deck.cards(turned if player in known else bytes(sorted(turned)))
    return FrozenMap(backs)


def revealed(table: LiveTable, viewer: str | None) -> Mapping[str, Any]:
    rules = table.book.stateful
    seen = {name: rules[name].reveal(table, viewer, kept) for name, kept in table.memory.items()}
    return FrozenMap({name: seen[name] for name in sorted(seen) if seen[name] is not None})
