"""Turns a fault, met in the middle of a long game, into a small scenario."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from random import Random

from attrs import evolve

from uno_engine.core import EventLog, Ruleset, hooks_of, perform
from uno_engine.engine._play import apply, legal_actions
from uno_engine.engine._state import State, seal
from uno_engine.lab._scenarios._sketch import Sketch, shrink
from uno_engine.lab._verify import _leaks, _prospects
from uno_engine.lab._verify._coverage import Coverage
from uno_engine.lab._verify._crowd import Crowd
from uno_engine.lab._verify._elsewhere import (
    ELSEWHERE,
    OTHER_GAMES,
    Recorder,
    check_after_other_games,
)
from uno_engine.lab._verify._faults import CAUGHT, Fault, Finding, Hang, as_fault
from uno_engine.lab._verify._inspector import REPEATS, TWINS, Inspector, Turn, is_legal
from uno_engine.lab._verify._purity import guarded_hooks
from uno_engine.lab._verify._starts import Starts
from uno_engine.lab._verify._trail import Trail
from uno_engine.model._actions import Action, Deal, Join, Leave
from uno_engine.model._errors import SetupError, quote
from uno_engine.model._events import CardsMoved
from uno_engine.model._steps import cards_of
from uno_engine.storage._scenario import NewGame, Position
from uno_engine.text._notation import format_move

_FEW = 8  # moves that are still easy to read
_LOOK_BACK = 24
_SHORT_GAMES = 600
_SMALL_TABLES = 2  # sizes that are tried for a fault met at a larger one
_HASTE = 30
_STEPS_OF_A_HANG = 30_000


def to_finding(fault: Fault, trail: Trail, inspector: Inspector, starts: Starts) -> Finding:
    """The trail ends in the fault, or in the state from which a check made further moves."""
    rules = inspector.rules
    fault, trail = _traced_to_a_hook(fault, trail, rules)
    trail = _extended(trail, fault.further, rules)
    sketch, found = trail.sketch(), fault
    if fault.kind not in ("no_winner", "endless_game"):  # those are about the deal alone
        replay = _Replay(fault, inspector)
        with replay.coverage.running():
            sketch, found = replay.smallest(trail, starts)
    circumstances = _circumstances(found, sketch, starts, is_shrunk=found is not fault)
    message = " ".join(filter(None, [found.message, *circumstances]))
    return Finding(fault.kind, message, sketch.scenario(message, rules))


def _traced_to_a_hook(fault: Fault, trail: Trail, rules: Ruleset) -> tuple[Fault, Trail]:
    """If a move went differently when it was made again, a closer look may find the hook."""
    if fault.before is None:
        return fault, trail
    at = next(at for at, state in enumerate(trail.states) if state is fault.before)
    action = trail.actions[at]
    try:
        perform(fault.before._game.altered(hooks=guarded_hooks(rules, REPEATS)), action)
        check_after_other_games(rules, Recorder(rules).move(fault.before, action))
    except CAUGHT as error:
        if (traced := as_fault(error)).kind == "impure":
            return traced, trail.until(at + 1)
    return fault, trail


def _extended(trail: Trail, further: tuple[Action, ...], rules: Ruleset) -> Trail:
    trail = Trail(trail.start, list(trail.states), [*trail.actions, *further])
    if further:
        with suppress(*CAUGHT):  # the last move is the one that fails
            trail.states = trail.states or [trail.start.state(rules)]
            for action in trail.actions[len(trail.states) - 1 : -1]:
                trail.states.append(apply(trail.states[-1], action))
    return trail


def _last_positions(trail: Trail) -> list[Sketch]:
    return list(islice(trail.positions(len(trail.actions)), _FEW))


class _Replay:
    """Tries sketches for one fault, with only the checks that can show it."""

    def __init__(self, fault: Fault, original: Inspector) -> None:
        self.fault = fault
        self.rules = rules = original.rules
        self.processes = original.processes
        # Counting steps tells of a hang sooner than the watchdog, and always alike.
        self.coverage = Coverage(rules, _STEPS_OF_A_HANG)
        follow = self.coverage if fault.kind == "hangs" else None
        is_steady = fault.kind != "impure" or fault.cause in ("process", ELSEWHERE)
        repeats = 1 if is_steady else REPEATS
        hooks = guarded_hooks(rules, repeats, follow)
        self.inspector = Inspector(rules, original.invariants, hooks=hooks)
        self.twins_needed = TWINS - 2  # so that the case shows the rare thing, not the usual one
        self.haste = _HASTE
        self.has_waited = False
        self.is_quick = True  # whether listing and making moves is enough to show it

    def smallest(self, trail: Trail, starts: Starts) -> tuple[Sketch, Fault]:
        sketch = self._first(trail)
        if sketch is None and self.fault.kind not in ("endless", "stalls"):
            self.twins_needed, self.is_quick = 1, False
            sketch = self._first(trail)
        if sketch is None:
            return trail.sketch(), self.fault
        if isinstance(sketch.start, State) or len(sketch.actions) > _FEW:
            sketch = self._short_game(trail, starts) or sketch
        shrunk = self._shrunk(sketch)
        if plainer := self._at_a_smaller_table(shrunk, trail, starts):
            shrunk = self._shrunk(plainer)
        self.haste = 1  # a hasty try can take a long round for an endless one
        for candidate in (shrunk, sketch):
            if found := self._run(candidate):
                return candidate, found
        return trail.sketch(), self.fault

    def _shrunk(self, sketch: Sketch) -> Sketch:
        is_slow = self.fault.kind == "endless" or self.fault.cause == ELSEWHERE
        tries = 60 if is_slow or len(sketch.actions) > _LOOK_BACK else 400
        return shrink(sketch, lambda smaller: bool(self._run(smaller)), tries)

    def _at_a_smaller_table(self, sketch: Sketch, trail: Trail, starts: Starts) -> Sketch | None:
        """Shrinking keeps the moves, and other moves may show the fault with fewer players.

        Nobody comes or goes in these games, so a finding says that it needs that only if it does.
        """
        seated = len(sketch.start.players)
        churns = any(isinstance(action, Leave | Join) for action in sketch.actions)
        if isinstance(sketch.start, State):
            churns |= len(sketch.start.scores) > seated
        for size in starts.sizes[:_SMALL_TABLES]:
            if size < seated or churns:
                if found := self._short_game(trail, starts, size):
                    return found
        return None

    def _first(self, trail: Trail) -> Sketch | None:
        """The latest place to start from: a position, which reads best, or else a save."""
        trails = [trail]
        if self.fault.twin is not None:
            actions = trail.actions[-1:] if self.fault.on_move else []
            with suppress(Exception):
                trails.append(Trail(trail.start, [seal(self.fault.twin.copy())], actions))
        readable = [sketch for each in trails for sketch in _last_positions(each)]
        whole = [trail.sketch()]
        short = whole if len(trail.actions) <= _FEW else []
        saves = (sketch for each in trails for sketch in self._saves(each))
        return next(filter(self._run, chain(readable, short, saves, whole)), None)

    def _saves(self, trail: Trail) -> Iterator[Sketch]:
        # After a leave that was tried on purpose, the case should show that leave.
        for at in list(reversed(range(len(trail.states) - self.fault.in_views)))[:_LOOK_BACK]:
            with suppress(Exception):
                self.inspector.check_saving(trail.states[at], State)
                yield Sketch(trail.states[at], tuple(trail.actions[at:]))

    def _short_game(self, trail: Trail, starts: Starts, size: int | None = None) -> Sketch | None:
        """Look for the same fault a few moves into a small position, with cards of like kinds.

        With a `size`, that many players sit down, and they all stay.
        """
        if self.fault.cause == ELSEWHERE:  # each look plays many other games
            return None
        random = starts.random
        kinds = [card.kind for action in trail.actions[-200:] for card in cards_of(action)]
        special = [kind for kind in kinds if not kind.isdigit()]
        near = _last_positions(trail)
        slow = self.fault.kind in ("endless", "leak", "determinize", "impure", "saving")
        slow |= self.fault.in_views or not self.is_quick
        games = _SHORT_GAMES // (6 if slow else 1) // (3 if size else 1)
        for _ in range(games):
            if self.has_waited:
                break
            if near and random.random() < (0.6 if size else 0.3):
                sketch = starts.vary(random.choice(near), size)
            else:
                favored = {*kinds[-1:], *random.sample(special, min(2, len(special)))}
                sketch = starts.crowded(size or random.choice(starts.sizes[:3]), favored)
            if shorter := self._play_on(sketch, random, stay=bool(size)):
                whole = _extended(Trail(evolve(shorter, actions=())), shorter.actions, self.rules)
                return next(filter(self._run, _last_positions(whole)), shorter)
        return None

    def _play_on(self, sketch: Sketch, random: Random, stay: bool) -> Sketch | None:
        actions: list[Action] = []
        try:
            state = self.inspector.adopt(sketch.state(self.rules))
            crowd = Crowd(state.players, random, eager=True)
            crowd.churn = 0 if stay else crowd.churn
            while len(actions) < _FEW and not state.is_over:
                actions.append(crowd.choose(state))
                before, state = state, self.inspector.move(state, actions[-1])
                if self.fault.kind != "endless" or len(actions) == _FEW:
                    self._probe([(before, actions[-1], state)], state)
        except CAUGHT as error:
            fault = self._as_fault(error)
            sketch = evolve(sketch, actions=(*actions, *fault.further))
            if self._is_same(fault) and len(sketch.actions) <= _FEW + 1 and self._run(sketch):
                return sketch
        return None

    def _run(self, sketch: Sketch) -> Fault | None:
        """The fault, if the sketch shows it at its end."""
        if self.has_waited:  # each try would take the watchdog's whole patience
            return None
        turns = []
        try:
            try:
                state = sketch.state(self.rules, self.inspector.hooks)
            except SetupError:
                return None
            if self.fault.cause == "process" and not sketch.actions:
                self.processes.check(partial(sketch.state, self.rules))
            state = self.inspector.adopt(state)
            for action in sketch.actions:
                if not is_legal(state, action):
                    return None
                turns.append((state, action, state := self.inspector.move(state, action)))
            if self.fault.cause == ELSEWHERE:
                self._probe_other_games(sketch, turns)
            else:
                self._probe(turns, state)
        except CAUGHT as error:
            fault = self._as_fault(error)
            is_last = len(turns) >= len(sketch.actions) - 1
            # A move that only a check made would be missing from the scenario.
            return fault if self._is_same(fault) and is_last and not fault.further else None
        return None

    def _probe(self, turns: list[Turn], state: State) -> None:
        kind, inspector = self.fault.kind, self.inspector
        if kind == "endless":
            _prospects.check_round_ends(state._game, self.haste)
        elif kind == "stalls":
            _prospects.check_no_stall(state._game.altered(hooks=hooks_of(self.rules)))
        elif self.fault.in_views and kind != "leak":
            inspector.check_views(state, None if kind == "saving" else 0)
        elif kind in ("leak", "determinize"):
            self._probe_twins(turns, state)
        elif self.fault.cause == "process":
            for before, action, _ in turns[-1:]:
                self.processes.check(before, action)
        elif self.is_quick:
            for player in state.players:
                legal_actions(state, player)
        else:
            for turn in turns[-1:]:
                inspector.check_move(*turn)
            inspector.check_state(state)
            inspector.check_replay(turns)

    def _probe_other_games(self, sketch: Sketch, turns: list[Turn]) -> None:
        recorder = Recorder(self.rules)
        calls = recorder.move(*turns[-1][:2]) if turns else recorder.deal(sketch)
        is_hasty = self.haste > 1 and self.is_quick
        check_after_other_games(self.rules, calls, OTHER_GAMES // (8 if is_hasty else 1))

    def _probe_twins(self, turns: list[Turn], state: State) -> None:
        viewer, shown = self.fault.viewer, 0
        needed = self.twins_needed if self.fault.kind == "leak" else 1
        if self.fault.on_move and not turns:
            return
        looked_at = turns[-1][0] if self.fault.on_move else state
        for seed in range(TWINS) if viewer in (None, *looked_at.players) else ():
            if shown + TWINS - seed < needed:
                return
            try:
                if self.fault.on_move:
                    _leaks.check_move(looked_at._game, turns[-1][1], viewer, seed)
                else:
                    _leaks.check_view(looked_at._game, viewer, seed)
            except Fault as fault:
                shown += self._is_same(fault)
                if shown == needed:
                    raise

    def _as_fault(self, error: BaseException) -> Fault:
        self.has_waited |= isinstance(error, Hang) and not error.args
        return as_fault(error)

    def _is_same(self, fault: Fault) -> bool:
        return (fault.kind, fault.cause) == (self.fault.kind, self.fault.cause)


def _circumstances(fault: Fault, sketch: Sketch, starts: Starts, is_shrunk: bool) -> Iterator[str]:
    """A fault that could not be met again was not shrunk, so nobody knows what it needs."""
    if fault.kind in ("no_winner", "endless_game"):
        size = len(sketch.start.players)
        yield f"This is with {size} players." if size > starts.sizes[0] else ""
        return
    if fault.kind in ("raises", "hangs", "cards", "state") and sketch.actions:
        yield f"It happens on `{format_move(sketch.actions[-1])}`."
    if is_shrunk and (needs := list(_needs(sketch, starts))):
        listed = f"{', '.join(needs[:-1])} and {needs[-1]}" if needs[1:] else needs[0]
        yield f"{'The saved game has' if isinstance(sketch.start, State) else 'It needs'} {listed}."


def _needs(sketch: Sketch, starts: Starts) -> Iterator[str]:
    """What is unusual in a sketch. Shrinking has taken away what it could, so the rest matters."""
    start, kinds = sketch.actual_start, [type(action) for action in sketch.actions]
    game = start._game if isinstance(start, State) else None
    size = len(start.players)
    if size > starts.sizes[0] + kinds.count(Leave):
        yield f"{size} players"
    if (number := (1 if isinstance(start, NewGame) else start.round) + kinds.count(Deal)) > 1:
        yield f"round {number}"
    if Leave in kinds or (game and len(game.scores) > size):
        yield "a player who leaves"
    if Join in kinds:
        yield "a player who joins"
    if isinstance(start, Position) and start.rest != "draw":
        yield "a reshuffle" if _reshuffles(sketch, starts.rules) else "a draw pile that runs low"
    if not game and start.scores:
        yield "these scores"
    for name, memory in game.memory.items() if game else ():
        yield f"{quote(memory)} in the memory of {name}"


def _reshuffles(sketch: Sketch, rules: Ruleset) -> bool:
    log = EventLog()
    with suppress(*CAUGHT):
        game = sketch.state(rules)._game.copy(log)
        for action in sketch.actions:
            perform(game, action)
    return any(
        isinstance(event, CardsMoved) and event.reason == "reshuffle" for event in log.events
    )
