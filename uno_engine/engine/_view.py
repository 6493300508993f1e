"""What one player may know, and the way back from that to a game that fits it.

A view is built up from what is allowed, never cut down to it.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import field, frozen

from uno_engine.core import (
    Badge,
    Game,
    Progress,
    Ruleset,
    StatefulRule,
    hooks_of,
    in_order,
    seat_players,
)
from uno_engine.engine._clues import NOT_ITS_CARDS, Clue, fill
from uno_engine.engine._in_sight import in_sight
from uno_engine.engine._refusals import explain
from uno_engine.engine._state import State, game_of, memory_name
from uno_engine.model._actions import Action, Play
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._pending import GAME_OVER, Phase, Question
from uno_engine.model._pickled import Pickled
from uno_engine.model._quick import quick

M = TypeVar("M")

_IN_PLAIN_SIGHT = (
    *("active", "teams", "dealer", "round", "scores", "round_winners", "winners", "color"),
    *("direction", "phase", "exposed"),
)


@frozen
class HeldCard:
    """A card in a player's hand, and whether they can play it now.

    Attributes:
        card: The card.
        playable: Whether one of the player's legal actions plays it.
        bluff: Whether to play it would be a bluff.
        refusal: If it is not playable, the code that says why, such as `no_match`.
    """

    card: Card
    playable: bool
    bluff: bool
    refusal: str | None


@frozen(getstate_setstate=False)
class Unseen(Pickled):
    """How many cards lie where a view can't see them, outside the hands and the draw pile.

    The field names are stored in users' files. `stood` has the sizes of the hands of players who
    were put out, and `face_down` the places of the face-down discards, from the bottom.
    """

    aside: int
    stood: tuple[tuple[str, int], ...]
    drawn: bool
    face_down: tuple[int, ...] = ()


@frozen(match_args=False)
class View:
    """A game as one player, or a spectator, may know it. Get one from `view`.

    It has the attributes of `State`, except `hand()`, `draw_pile` and `seed`. It also has these.

    Attributes:
        player: Whose view it is, or `None` for a spectator's.
        hand: Their cards, sorted.
        hand_sizes: The number of cards that each player holds.
        draw_size: The number of cards in the draw pile.
        drawn_card: The card that they have just drawn and must decide on.
        known_hands: The hands that a rule shows to this player.
        backs: With two-sided cards, the backs of the other players' hands: sorted, or for a known
            hand in the order of its cards. A spectator gets none.
        draw_back: With two-sided cards, the back of the top card of the draw pile.
        legal_actions: Their actions.
        bluffs: Which of those are bluffs.
        discard_pile: The discards, top card first, with face-down cards as they were claimed.
        question: The question that they can answer now, or else the current player's.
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

    @property
    def is_asked(self) -> bool:
        """Whether this player has a `question` to answer."""
        return self.question is not None and self.question.player == self.player

    @property
    def penalty_from(self) -> str | None:
        """Who last added to the pending penalty; `None` if there is none, or they have left."""
        return self._progress.penalty_from

    @property
    def cards(self) -> tuple[HeldCard, ...]:
        """Each card of `hand`, in order, with whether it can be played now and, if not, why.

        This is worked out from the view each time that you read it, so it tells no secret.
        """
        playable = {action.card.name for action in self.legal_actions if isinstance(action, Play)}
        dishonest = {action.card.name for action in self.bluffs if isinstance(action, Play)}
        refusals = _refusals(self, [card for card in self.hand if card.name not in playable])
        return tuple(
            HeldCard(card, card.name in playable, card.name in dishonest, refusals.get(card.name))
            for card in self.hand
        )

    @property
    def badges(self) -> tuple[Badge, ...]:
        """What the rules show of their memories, as far as this player may know them."""
        return tuple(
            badge
            for name, rule in hooks_of(self.rules).stateful.items()
            for badge in rule.show_memory(self._memory.get(name), self.active)
        )

    def memory(self, rule: type[StatefulRule[M]]) -> M | None:
        """What a rule of this class reveals to this player."""
        return self._memory.get(memory_name(rule))


_new_view = quick(View)
_NONE_UNSEEN = {drawn: Unseen(0, (), drawn) for drawn in (False, True)}


def view(state: State, player: str | None = None) -> View:
    """The game as `player` may know it; with no player, or one who has left, as a spectator may.

    A spectator's view is safe to show to everyone. So it has no `backs`, or a player could see
    their own there.
    """
    # Only a user's hook might change the game that it is handed.
    game = state._game if type(state) is State and not state._game.rules.custom else game_of(state)
    if player is not None and not (isinstance(player, str) and player in game.scores):
        raise UnoError(f"{quote(player)} is not in this game. A spectator is None.")
    if player in game.players:
        player = game.players[game.players.index(player)]
    return view_of(game, player, state._moves if player == game.current else None)


def view_of(game: Game, player: str | None, legal: tuple[Action, ...] | None = None) -> View:
    """The player's view. `legal` saves listing their actions again."""
    seen = in_sight(game, player, legal)
    return _new_view(*seen, _unseen(game), revealed(game, player) if game.memory else EMPTY)


def _unseen(game: Game) -> Unseen:
    if not (game.aside or game.knocked_out or game.disguised):
        return _NONE_UNSEEN[game.drawn is not None]
    stood = tuple([(name, len(hand)) for name, hand in game.knocked_out])
    face_down = tuple([place for place, _ in game.disguised])
    return Unseen(len(game.aside), stood, game.drawn is not None, face_down)


def revealed(game: Game, viewer: str | None) -> Mapping[str, Any]:
    rules = game.hooks.stateful
    seen = {name: rules[name].reveal(game, viewer, kept) for name, kept in game.memory.items()}
    return FrozenMap({name: seen[name] for name in sorted(seen) if seen[name] is not None})


def _refusals(view: View, cards: list[Card]) -> dict[str, str]:
    if view.player is None or not cards:
        return {}
    # The library's own rules refuse a card for nothing that is hidden, as a test shows.
    game = sample_cards(view, 0) if view.rules.custom or view.known_hands else sketch(view)
    return {card.name: _refusal(game, view.player, card) for card in cards}


def _refusal(game: Game, player: str, card: Card) -> str:
    """The card is tried in a proper way, so that the reason is never just a missing colour."""
    try:
        ways = game.ways_to_play(player, card)
        return explain(game, ways[0] if ways else Play(player, card), advises=False).code
    except Exception:  # a user's rule may count on a secret memory, which this game lacks
        return "not_allowed"


def sketch(view: View) -> Game:
    """A game with what the view shows in its place, and no regard for the deck elsewhere.

    It is fit to be read, and not to be played on. Hands that a rule shows are not filled in.
    """
    game = seat_players(view.rules, view.players, 0)
    deck, side = game.deck, view.side
    codes = deck.code_of[side]
    hands = {player: bytes(size) for player, size in view.hand_sizes.items()}
    for player, backs in view.backs.items():
        hands[player] = bytes([deck.turned[deck.code_of[1 - side][back.name]] for back in backs])
    if view.player in hands:
        hands[view.player] = bytes([codes[card.name] for card in view.hand])
    return game.altered(
        **view._progress.game_fields(),
        **{name: getattr(view, name) for name in _IN_PLAIN_SIGHT},
        hands=hands,
        draw=bytes(view.draw_size),
        aside=bytes(view._unseen.aside),
        discard=bytes([codes[card.name] for card in reversed(view.discard_pile)]),
        disguised=tuple([(place, 0) for place in view._unseen.face_down]),
        drawn=codes[view.drawn_card.name] if view.drawn_card else None,
        memory=view._memory,
    )


def sample_cards(view: View, seed: int, attempt: int = 0) -> Game:
    """A game that fits the view. Its rules remember only what they reveal."""
    dice = seat_players(view.rules, view.players, seed).altered(shuffles=attempt << 32)
    return dice.altered(
        **{name: getattr(view, name) for name in _IN_PLAIN_SIGHT},
        **view._progress.game_fields(),
        **_deal_hidden(dice, view),
        memory=view._memory,
    )


def _deal_hidden(game: Game, view: View) -> dict[str, object]:
    """The fields that hold cards. `game` supplies the deck and the chance."""
    deck, unseen = game.deck, view._unseen
    discards = list(reversed(view.discard_pile))
    piles: list[list[Clue]] = [_hand_clues(view, player) for player in view.players]
    piles.append([(card, None) for at, card in enumerate(discards) if at not in unseen.face_down])
    piles.append([(None, view.draw_back)] if view.draw_back else [])
    cards = deck.showing(view.side)
    (*known, discard, draw_top), rest = fill(game, cards, piles)

    def take(count: int) -> bytes:
        nonlocal rest
        taken, rest = rest[:count], rest[count:]
        return taken

    hands = {
        player: hand + take(view.hand_sizes[player] - len(hand))
        for player, hand in zip(view.players, known, strict=True)
    }
    draw = draw_top + take(view.draw_size - len(draw_top))
    disguised = tuple(zip(unseen.face_down, take(len(unseen.face_down)), strict=False))
    for at in unseen.face_down:
        claim = deck.code_of[view.side].get(discards[at].name) if at < len(discards) else None
        if claim is None:
            raise UnoError(NOT_ITS_CARDS)
        discard = discard[:at] + bytes([claim]) + discard[at:]
    aside = pool = take(unseen.aside)

    # Those put out last still have their cards aside; earlier hands may be anywhere by now.
    knocked_out: tuple[tuple[str, bytes], ...] = ()
    for player, size in reversed(unseen.stood):
        hand = pool[:size] if len(pool) >= size else bytes(game.pick(cards, size))
        knocked_out, pool = ((player, in_order(hand)), *knocked_out), pool[size:]
    drawn = None
    if unseen.drawn:
        hand = in_order(hands[view._progress.turn])
        fits = [code for code in hand if view.drawn_card in (None, deck.faces[code])]
        drawn = next(iter(game.pick(fits, 1)), None)
    return {
        "hands": hands,
        "draw": draw,
        "discard": discard,
        "disguised": disguised,
        "aside": aside,
        "boxed": rest,
        "knocked_out": knocked_out,
        "drawn": drawn,
    }


def _hand_clues(view: View, player: str) -> list[Clue]:
    faces = view.hand if player == view.player else view.known_hands.get(player, ())
    backs = view.backs.get(player, ())
    return [
        (faces[n] if n < len(faces) else None, backs[n] if n < len(backs) else None)
        for n in range(max(len(faces), len(backs)))
    ]
