"""A whole game at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import asdict, field, frozen

from uno_engine.core import (
    Game,
    Progress,
    Ruleset,
    Snapshot,
    StatefulRule,
    moves,
    restore,
    snapshot,
    standings,
)
from uno_engine.model._actions import Action
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._pending import GAME_OVER, Phase, Question

M = TypeVar("M")


@frozen(repr=False, match_args=False, weakref_slot=False, getstate_setstate=False)
class State:
    """A game, secrets included: it is for the host. Players get a `View`.

    Get one from `new_game`, `position` or `from_json`, and the next from `apply`.
    """

    # Nothing changes the game once it is here: whatever calls a rule works on a copy.
    _game: Game = field(eq=Game.key)
    # The current player's legal actions.
    _moves: tuple[Action, ...] = field(eq=False)

    @property
    def rules(self) -> Ruleset:
        """The rules of this game."""
        return self._game.rules

    @property
    def seed(self) -> int:
        """The key to every shuffle. It is a secret until the game ends."""
        return self._game.seed

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone seated, clockwise, those put out included."""
        return self._game.players

    @property
    def active(self) -> tuple[str, ...]:
        """Those who are still in the round."""
        return self._game.active

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The teams, or nothing if everyone plays alone."""
        return self._game.teams

    @property
    def current_player(self) -> str:
        """Who must move: between rounds the next dealer, and at the end the first winner."""
        return self._game.current

    @property
    def dealer(self) -> str:
        """Who dealt this round; if they have left, the player seated before them."""
        return self._game.dealer

    @property
    def top(self) -> Card:
        """The top discard; if it lies face down, the card that it is claimed to be."""
        return self._game.top

    @property
    def color(self) -> Color | None:
        """The colour in force, or `None` while one is still to be named."""
        return self._game.color

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colours that can be named now."""
        return self._game.colors

    @property
    def side(self) -> int:
        """0, or 1 while a two-sided deck shows its second side."""
        return self._game.side

    @property
    def direction(self) -> int:
        """1 for clockwise, -1 for anticlockwise."""
        return self._game.direction

    @property
    def discard_pile(self) -> tuple[Card, ...]:
        """The discards, top card first. Face-down cards are given as what they are."""
        return self._game.deck.cards(self._game.real_discards()[::-1])

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """The draw pile, top card first."""
        return self._game.draw_pile

    @property
    def pending_draw(self) -> int:
        """The cards that the pending penalty comes to, at the least."""
        return self._game.penalty.least if self._game.penalty else 0

    @property
    def exposed(self) -> str | None:
        """Who can be caught for not calling UNO."""
        return self._game.exposed

    @property
    def phase(self) -> Phase:
        """What the current player has to decide."""
        return self._game.phase

    @property
    def question(self) -> Question | None:
        """What the current player is asked, in the `choose` phase."""
        return self._game.question

    @property
    def round(self) -> int:
        """The round's number, from 1."""
        return self._game.round

    @property
    def scores(self) -> Mapping[str, int]:
        """Everyone's total, leavers included."""
        return self._game.scores

    @property
    def standings(self) -> tuple[tuple[str, ...], ...]:
        """Names by place, best first, with ties and teams together and leavers last."""
        return standings(self._game.copy())

    @property
    def round_winners(self) -> tuple[str, ...]:
        """Who won the round that has just ended; nobody if it was blocked or is still going."""
        return self._game.round_winners

    @property
    def winners(self) -> tuple[str, ...]:
        """Who won the game, once it is over."""
        return self._game.winners

    @property
    def is_over(self) -> bool:
        """Whether the game is over."""
        return self._game.phase is GAME_OVER

    def hand(self, player: str) -> tuple[Card, ...]:
        """The player's cards, sorted."""
        if player not in self.players:
            raise UnoError(f"{quote(player)} is not in this game.")
        return self._game.hand(player)

    def memory(self, rule: type[StatefulRule[M]]) -> M | None:
        """What a rule of this class has stored."""
        return self._game.memory.get(memory_name(rule))

    def __reduce__(self) -> tuple[object, ...]:
        saved = snapshot(self._game)
        fields = asdict(saved, recurse=False) | {"progress": asdict(saved.progress, recurse=False)}
        return unpickle, (self.rules, self.seed, fields)

    def __repr__(self) -> str:
        hands = {player: " ".join(map(str, self.hand(player))) for player in self.players}
        return (
            f"<State round={self.round} phase={self.phase} current_player={self.current_player!r} "
            f"top={self.top} color={self.color} direction={self.direction} "
            f"pending_draw={self.pending_draw} hands={hands} scores={self.scores}>"
        )


# Setting the slots directly takes half as long as a frozen class's `__init__`.
_new = object.__new__
_set_game, _set_moves = vars(State)["_game"].__set__, vars(State)["_moves"].__set__


def seal(game: Game) -> State:
    """The game as a state. The caller must not use the game again."""
    state = _new(State)
    # A user's hook may be faulty, so the state keeps a copy that none has ever been handed.
    _set_game(state, game.copy() if game.rules.custom else game)
    _set_moves(state, moves(game, game.current))
    return state


def unpickle(rules: Ruleset, seed: int, fields: dict[str, Any]) -> State:
    """Users' pickles name this function, so it keeps its name, its place and its arguments."""
    saved = Snapshot(**{**fields, "progress": Progress(**fields["progress"])})
    return seal(restore(rules, seed, saved))


def game_of(state: State) -> Game:
    """A copy of the state's game, to work on or to hand to a hook."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return state._game.copy()


def memory_name(rule: object) -> str:
    name = getattr(rule, "name", None)
    if not isinstance(name, str):
        raise UnoError(f"memory takes the class of a StatefulRule, not {quote(rule)}.")
    return name


def not_a_state(value: object) -> UnoError:
    return UnoError(f"Expected a State, as from new_game, and got {type(value).__name__}.")
