"""The public functions of play: copy the state's table, work on it, and seal it."""

from __future__ import annotations

from collections import Counter
from enum import Enum

from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import bluffs, may_interject, moves
from uno_engine.engine._reducer import perform
from uno_engine.engine._refusals import GAME_IS_OVER, explain
from uno_engine.engine._rule import Veto
from uno_engine.engine._seats import join_fault
from uno_engine.engine._state import State, not_a_state, seal, table_of
from uno_engine.model._actions import (
    Action,
    CallUno,
    Catch,
    Challenge,
    ChooseColor,
    Deal,
    Draw,
    Join,
    Leave,
    Pass,
    Play,
)
from uno_engine.model._errors import IllegalActionError, quote
from uno_engine.model._events import Event, TurnStarted
from uno_engine.model._pending import AT_REST


class _Default(Enum):
    CURRENT_PLAYER = "the current player"


_CURRENT_PLAYER = _Default.CURRENT_PLAYER


def legal_actions(
    state: State, player: str | _Default | None = _CURRENT_PLAYER
) -> tuple[Action, ...]:
    """A player's actions, in a stable order; by default the current player's.

    A spectator (`None`) has none, and nor has anyone who is not in the game.
    """
    if type(state) is not State:
        raise not_a_state(state)
    if player is _CURRENT_PLAYER or player == state._table.current:
        return state._moves
    if not isinstance(player, str) or not may_interject(state._table):
        return ()
    return moves(table_of(state), player)


def actors(state: State) -> tuple[str, ...]:
    """Who has an action now: the current player, then the others in the direction of play.

    This is for the host only, since it can tell who holds a certain card.
    """
    table = table_of(state)
    others = table.others(table.current) if may_interject(table) else []
    first = [table.current] if state._moves else []
    return (*first, *(player for player in others if moves(table, player)))


def apply(state: State, action: Action) -> State:
    """The state after an action: one that `legal_actions` lists, or a `Leave` or a `Join`.

    Raises:
        IllegalActionError: For anything else.
    """
    if type(state) is not State:
        raise not_a_state(state)
    table = state._table.copy()
    for listed in state._moves:  # far quicker than comparing, for a caller who chose from the list
        if listed is action:
            break
    else:
        action = admit(state, action)
    perform(table, action)
    return seal(table)


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As `apply`, with what happened. Pass the events through `visible_events` for a player."""
    table = table_of(state)
    action = admit(state, action)
    table.events = []
    perform(table, action)
    return seal_with_events(table, state.current_player)


def seal_with_events(table: LiveTable, mover: str | None) -> tuple[State, tuple[Event, ...]]:
    events = table.events or []
    for event in events:
        if isinstance(event, TurnStarted):
            mover = event.player
    if table.current != mover and table.phase not in AT_REST:  # a question moved the spotlight
        events.append(TurnStarted(table.current))
    return seal(table), tuple(events)


def default_action(state: State) -> Action:
    """The quietest action for a current player who has run out of time.

    That is to pay, pass, draw or deal. Made to play or choose, it calls UNO, names the colour held
    most, and bluffs only if nothing else is legal.

    Raises:
        IllegalActionError: If the game is over.
    """
    table = table_of(state)
    if not state._moves:
        veto = GAME_IS_OVER if state.is_over else Veto("no_move", "The rules leave no move.")
        raise IllegalActionError(veto.message, veto.code)
    held = Counter(card.color for card in table.hand(table.current))
    dishonest = bluffs(table, state._moves)

    def loudness(action: Action) -> tuple[int, ...]:
        match action:
            case Draw() | Pass() | Deal():
                return (0,)
            case Play(color=color, uno=uno):
                return 1, action in dishonest, not uno, -held[color or action.card.color]
            case ChooseColor(color=color):
                return 2, -held[color]
            case CallUno() | Catch() | Challenge():
                return (4,)
        return (3,)

    return min(state._moves, key=loudness)


def admit(state: State, action: object) -> Action:
    """The action as the move generator lists it, or else the error that says why it doesn't."""
    if not isinstance(action, Action):
        hint = " Read text with parse_action." if isinstance(action, str) else ""
        raise IllegalActionError(f"{quote(action)} is not an action.{hint}", "not_an_action")
    if type(action) is Join:
        if state.is_over:
            raise IllegalActionError(GAME_IS_OVER.message, GAME_IS_OVER.code, action)
        if fault := join_fault(table_of(state), action.player):
            raise IllegalActionError(fault, "cannot_join", action)
        return action
    if type(action) is Leave and action.player in state.players and not state.is_over:
        return action
    for listed in legal_actions(state, action.player):
        if listed is action or listed == action:
            return listed
    veto = explain(table_of(state), action)
    raise IllegalActionError(veto.message, veto.code, action, veto.about)
