"""The lab's invariants. Each check raises a `Fault`, and depends on its arguments alone."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TypeAlias

from uno_engine.core import Game, Hooks, Ruleset, first_fault, hooks_of, seating
from uno_engine.engine._play import actors, admit, apply, legal_actions, step
from uno_engine.engine._sampling import determinize, unsampled
from uno_engine.engine._state import State, game_of, seal
from uno_engine.engine._view import View, view
from uno_engine.lab._parts import own_parts
from uno_engine.lab._verify import _leaks, _prospects
from uno_engine.lab._verify._faults import CAUGHT, Fault, Hang, as_fault
from uno_engine.lab._verify._processes import OtherProcesses
from uno_engine.lab._verify._promises import check_promise, promising
from uno_engine.lab._verify._purity import guarded_hooks
from uno_engine.lab._verify._watchdog import watchdog
from uno_engine.model._actions import (
    BUILT_IN_ACTIONS,
    Action,
    CallUno,
    Catch,
    Challenge,
    Deal,
    Draw,
    Pass,
    Play,
)
from uno_engine.model._errors import RulesError, UnoError, quote
from uno_engine.model._events import BUILT_IN_EVENTS, Event
from uno_engine.model._illegal import IllegalActionError
from uno_engine.storage._json import from_json, unchecked_json
from uno_engine.storage._saves import load_memory, save_memory
from uno_engine.text._notation import format_action, format_move, read_action

Invariant: TypeAlias = Callable[[State], object]
"""Something that should hold after every move. It fails by returning `False` or by raising."""

Turn: TypeAlias = tuple[State, Action, State]

TWINS = 6  # for each viewer, in a thorough look
REPEATS = 200  # of each call of a hook, to be sure of catching one that is only sometimes impure
_MOST_TRIED = 12  # of the listed moves in one state


class Inspector:
    """Makes moves under one ruleset, and checks what comes of them.

    Attributes:
        has_own: Whether any of the rules is the user's own.
        thorough: Whether the checks that rest on chance are repeated enough to be dependable.
        hooks: What the states that it adopts are played with.
    """

    def __init__(
        self,
        rules: Ruleset,
        invariants: Iterable[Invariant] = (),
        *,
        thorough: bool = False,
        hooks: Hooks | None = None,
    ) -> None:
        self.rules = rules
        self.invariants = check_invariants(invariants)
        self.custom = tuple(type(rule) for rule in rules.custom)
        self.has_own = bool(own_parts(rules))
        self.thorough = thorough and self.has_own
        if hooks is None and self.has_own:
            hooks = guarded_hooks(rules, REPEATS if thorough and self.custom else 1)
        self.hooks = hooks or hooks_of(rules)
        self.processes = OtherProcesses(rules)
        self._promising = promising(rules)
        self._sound_seats: object = None
        self._sound_memories: set[str] = set()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Within this block, hooks that hang are stopped. Its end ends any other processes."""
        with closing(self.processes), watchdog(self.rules, self.invariants):
            yield

    def adopt(self, state: State) -> State:
        """The same state, with its rules under watch."""
        state = seal(state._game.altered(hooks=self.hooks))
        self.check_basics(state)
        if self.has_own and state._game.memory:
            self._check_memory(state)
        return state

    def move(self, state: State, action: Action) -> State:
        """The state after a move, with the checks that are quick enough for every move."""
        after = apply(state, action)
        self.check_step(state, after)
        return after

    def check_step(self, state: State, after: State, *, layout: bool = True) -> None:
        """The quick checks. `layout` is whether to see that the cards and the fields add up."""
        self.check_basics(after, layout=layout)
        for option in self._promising:
            check_promise(option, state._game, after._game)
        if self.has_own and after._game.memory is not state._game.memory:
            self._check_memory(after)

    def check_basics(self, state: State, *, layout: bool = True) -> None:
        if layout:
            self._check_layout(state._game)
        if not state._moves and not state.is_over:
            raise _prospects.no_move(state._game)
        for invariant in self.invariants:
            name = getattr(invariant, "__name__", "of yours")
            try:
                holds = invariant(state)
            except Hang:
                raise Fault("hangs", f"The invariant {name} never returns.") from None
            except CAUGHT as error:
                reason = f"{type(error).__name__}: {error}".rstrip(": ")
                raise Fault("invariant", f"The invariant {name} fails with {reason}") from None
            if holds is False:
                raise Fault("invariant", f"The invariant {name} does not hold.")

    def check_state(self, state: State, salt: int = 0, *, saves: bool = True) -> None:
        """The slow checks of a state. `salt` varies which viewers and moves are tried."""
        self._check_listing(state, salt)
        viewers = self._viewers(state, salt)
        for seed, viewer in viewers:
            _leaks.check_view(state._game, viewer, seed)
        if saves:
            self.check_saving(state, State)
            self.check_saving(view(state, viewers[0][1]), View)
        if self.has_own:
            self.check_offers(state)

    def check_views(self, state: State, salt: int | None = None) -> None:
        """Every view is of use: it loads, and bots can deal a game that fits it.

        With a `salt`, only one of them is loaded, since that is slow.
        """
        views = [view(state, viewer) for viewer in (*state.players, None)]
        for seen in views:
            _leaks.check_view(state._game, seen.player, 0)
        for seen in views if salt is None else [views[salt % len(views)]]:
            self.check_saving(seen, View)
        for seen in () if unsampled(self.rules) else views:
            try:
                determinize(seen, 0)
            except RulesError as error:
                who = seen.player or "a spectator"
                raise Fault("determinize", f"determinize fails for {who}. {error}") from None

    def check_offers(self, state: State) -> None:
        """What bots and buttons make of the moves on offer."""
        for label in self.hooks.label_action:
            for action in state._moves[:_MOST_TRIED]:
                label(game_of(state), action)
        for advise in self.hooks.adjust_worth:
            for action in state._moves[:_MOST_TRIED]:
                advise(game_of(state), action, 0.0)
        _prospects.check_no_stall(state._game.altered(hooks=hooks_of(self.rules)))

    def check_move(
        self, before: State, action: Action, after: State, salt: int = 0, *, saves: bool = True
    ) -> None:
        """The slow checks of a move. Without `saves`, only a rule's own values are saved."""
        again, events = step(before, action)
        if again != after or (self.has_own and step(before, action)[1] != events):
            raise _unrepeatable(before, action)
        if saves or type(action) not in BUILT_IN_ACTIONS:
            self.check_saving(action, Action)
        for event in events:
            if saves or type(event) not in BUILT_IN_EVENTS:
                self.check_saving(event, Event)
        for seed, viewer in self._viewers(before, salt):
            _leaks.check_move(before._game, action, viewer, seed)

    def check_for_leaks(
        self, before: State, action: Action, after: State, salt: int, *, everyone: bool
    ) -> None:
        """Look at a move and its result through the eyes of everyone, or of two viewers."""
        other = before.players[salt % len(before.players)]
        for viewer in (None, *(before.players if everyone else [other])):
            _leaks.check_move(before._game, action, viewer, salt)
        for viewer in after.players if everyone else dict.fromkeys([after.current_player, other]):
            if viewer in after.players:
                _leaks.check_view(after._game, viewer, salt)

    def check_replay(self, turns: Sequence[Turn]) -> None:
        """Old moves again, last first, which shows up anything that a rule keeps on the side."""
        for before, action, after in reversed(turns):
            fresh = seal(before._game.altered(hooks=hooks_of(before.rules)))
            if fresh._moves != before._moves or apply(fresh, action) != after:
                raise _unrepeatable(before, action)

    def _check_layout(self, game: Game) -> None:
        seats = seating(game)
        if fault := first_fault(game, seats=seats != self._sound_seats):
            if fault.startswith("cards: "):
                raise Fault("cards", f"Cards were made or lost: there is {fault[7:]}.")
            raise Fault("state", f"The game no longer makes sense, in {fault}.")
        self._sound_seats = seats

    def _viewers(self, state: State, salt: int) -> list[tuple[int, str | None]]:
        everyone = [*state.players, None]
        if self.thorough:
            return [(seed, viewer) for seed in range(TWINS) for viewer in everyone]
        return [(salt, state.current_player), (salt + 1, everyone[salt % len(everyone)])]

    def _check_listing(self, state: State, salt: int) -> None:
        listed = []
        for player in actors(state):
            for action in legal_actions(state, player):
                if not isinstance(action, Action) or action.player != player:
                    raise Fault(
                        "moves", f"{player} is offered {quote(action)}, which isn't theirs."
                    )
                listed.append(action)
        stride = 1 if self.thorough else len(listed) // _MOST_TRIED + 1
        for action in listed[salt % stride :: stride]:
            typed = read_action(state, action.player, format_action(action))
            if typed is None or typed != action:
                raise Fault(
                    "saving",
                    f"`{format_move(action)}` can't be typed or recorded. Is its class in the "
                    "rule's `actions`?",
                )
            try:
                self.move(state, typed)
            except CAUGHT as error:
                raise as_fault(error, typed) from None
        player = state.players[salt % len(state.players)]
        tried: list[Action] = [kind(player) for kind in (Draw, Pass, Challenge, CallUno, Deal)]
        tried += [Catch(player, state.dealer), Play(player, state.top)]
        tried += [Play(player, card) for card in state.hand(player)[:4]]
        for action in tried:
            if action not in listed and is_legal(state, action):
                raise Fault("moves", f"`{format_move(action)}` is accepted, and is not listed.")

    def _check_memory(self, state: State) -> None:
        memory = state._game.memory
        try:
            hash(memory)
            if (spelling := repr(memory)) in self._sound_memories:  # 1 equals 1.0, so go by text
                return
            same = load_memory(state.rules, save_memory(state.rules, memory), self.custom) == memory
            reason = "it comes back changed"
        except Exception as error:
            same, reason = False, str(error).rstrip(".")
        if not same:
            raise Fault("saving", f"The memory {quote(memory)} can't be saved: {reason}.")
        self._sound_memories.add(spelling)

    def check_saving(self, value: State | View | Action | Event, kind: type) -> None:
        try:
            copies = [from_json(unchecked_json(value), kind, custom=self.custom)]
            if kind is State and all("<locals>" not in c.__qualname__ for c in self.custom):
                copies.append(pickle.loads(pickle.dumps(value)))
            same = all(copy == value and hash(copy) == hash(value) for copy in copies)
            reason = "it comes back changed"
        except (UnoError, TypeError, AttributeError, pickle.PickleError) as error:
            same, reason = False, str(error).rstrip(".")
        if not same:
            raise Fault("saving", f"A {type(value).__name__} doesn't survive saving: {reason}.")


def check_invariants(invariants: Iterable[Invariant]) -> tuple[Invariant, ...]:
    if not isinstance(invariants, Iterable) or not all(map(callable, found := tuple(invariants))):
        raise UnoError(f"invariants is a list of functions of a State, not {quote(invariants)}.")
    return found


def is_legal(state: State, action: Action) -> bool:
    try:
        admit(state, action)
    except IllegalActionError:
        return False
    return True


def _unrepeatable(before: State, action: Action) -> Fault:
    fault = Fault(
        "impure",
        f"`{format_move(action)}` goes differently when it is made again from the same state. "
        "A rule keeps something outside the table.",
    )
    fault.before = before
    return fault
