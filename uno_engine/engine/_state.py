"""A whole game at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from attrs import field, frozen

from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import moves
from uno_engine.engine._rounds import standings
from uno_engine.engine._rule import StatefulRule
from uno_engine.engine._ruleset import Ruleset
from uno_engine.model._actions import Action
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._pending import GAME_OVER, Phase, Question

M = TypeVar("M")


@frozen(repr=False, match_args=False, weakref_slot=False)
class State:
    """A game, secrets included: it is for the host. Players get a `View`.

    Get one from `new_game`, `position` or `from_json`, and the next from `apply`.
    """

    # Nothing changes the table once it is here: whatever calls a rule works on a copy.
    _table: LiveTable = field(eq=LiveTable.key)
    # The current player's, found while the table was at hand; `apply` checks against them.
    _moves: tuple[Action, ...] = field(eq=False)

    @property
    def rules(self) -> Ruleset:
        """The rules of this game."""
        return self._table.rules

    @property
    def seed(self) -> int:
        """The key to every shuffle. It is a secret until the game ends."""
        return self._table.seed

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone seated, clockwise, those put out included."""
        return self._table.players

    @property
    def active(self) -> tuple[str, ...]:
        """Those who are still in the round."""
        return self._table.active

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The teams, or nothing if everyone plays alone."""
        return self._table.teams

    @property
    def current_player(self) -> str:
        """Who must move: between rounds the next dealer, and at the end the first winner."""
        return self._table.current

    @property
    def dealer(self) -> str:
        """Who dealt this round; if they have left, the player seated before them."""
        return self._table.dealer

    @property
    def top(self) -> Card:
        """The top discard."""
        return self._table.top

    @property
    def color(self) -> Color | None:
        """The colour in force, or `None` while one is still to be named."""
        return self._table.color

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colours that can be named now."""
        return self._table.colors

    @property
    def side(self) -> int:
        """0, or 1 while a two-sided deck shows its second side."""
        return self._table.side

    @property
    def direction(self) -> int:
        """1 for clockwise, -1 for anticlockwise."""
        return self._table.direction

    @property
    def discard_pile(self) -> tuple[Card, ...]:
        """The discards, top card first."""
        return self._table.discard_pile

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """The draw pile, top card first."""
        return self._table.book.deck.cards(self._table.draw)

    @property
    def pending_draw(self) -> int:
        """The cards that the pending penalty comes to, at the least."""
        return self._table.penalty.least if self._table.penalty else 0

    @property
    def exposed(self) -> str | None:
        """Who can be caught for not calling UNO."""
        return self._table.exposed

    @property
    def phase(self) -> Phase:
        """What the current player has to decide."""
        return self._table.phase

    @property
    def question(self) -> Question | None:
        """What the current player is asked, in the `choose` phase."""
        return self._table.question

    @property
    def round(self) -> int:
        """The round's number, from 1."""
        return self._table.round

    @property
    def scores(self) -> Mapping[str, int]:
        """Everyone's total, leavers included."""
        return self._table.scores

    @property
    def standings(self) -> tuple[tuple[str, ...], ...]:
        """Names by place, best first, with ties and teams together and leavers last."""
        return standings(self._table.copy())

    @property
    def round_winners(self) -> tuple[str, ...]:
        """Who won the round that has just ended; nobody if it was blocked or is still going."""
        return self._table.round_winners

    @property
    def winners(self) -> tuple[str, ...]:
        """Who won the game, once it is over."""
        return self._table.winners

    @property
    def is_over(self) -> bool:
        """Whether the game is over."""
        return self._table.phase is GAME_OVER

    def hand(self, player: str) -> tuple[Card, ...]:
        """The player's cards, sorted."""
        if player not in self.players:
            raise UnoError(f"{quote(player)} is not in this game.")
        return self._table.hand(player)

    def memory(self, rule: type[StatefulRule[M]]) -> M | None:
        """What a rule of this class has stored."""
        return self._table.memory.get(rule.name)

    def __repr__(self) -> str:
        hands = {player: " ".join(map(str, self.hand(player))) for player in self.players}
        return (
            f"<State round={self.round} phase={self.phase} current_player={self.current_player!r} "
            f"top={self.top} color={self.color} direction={self.direction} "
            f"pending_draw={self.pending_draw} hands={hands} scores={self.scores}>"
        )


# Setting the slots directly takes half as long as a frozen class's `__init__`.
_new = object.__new__
_set_table, _set_moves = vars(State)["_table"].__set__, vars(State)["_moves"].__set__


def seal(table: LiveTable) -> State:
    """Make a state of a table, which the caller must not touch again."""
    table.events = None
    state = _new(State)
    _set_table(state, table)
    _set_moves(state, moves(table, table.questions[0].player if table.questions else table.turn))
    return state


def table_of(state: State) -> LiveTable:
    """A table to work on."""
    try:
        return state._table.copy()
    except AttributeError:
        raise not_a_state(state) from None


def not_a_state(value: object) -> UnoError:
    return UnoError(f"Expected a State, as from new_game, and got {type(value).__name__}.")
