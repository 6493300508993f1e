"""Plays a variant in every awkward way, and reports what breaks."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from uno_engine.core import HOOKS, Game, Ruleset, check_ruleset, overrides
from uno_engine.engine._play import actors, apply
from uno_engine.engine._state import State
from uno_engine.engine._view import view
from uno_engine.lab._measure._figures import several
from uno_engine.lab._measure._firing import may_change
from uno_engine.lab._measure._job import check_count
from uno_engine.lab._parts import named_rules, own_parts
from uno_engine.lab._scenarios._sketch import Sketch
from uno_engine.lab._verify import _prospects
from uno_engine.lab._verify._coverage import Coverage
from uno_engine.lab._verify._crowd import Crowd, names
from uno_engine.lab._verify._elsewhere import Call, Recorder, check_calls
from uno_engine.lab._verify._examples import Examples
from uno_engine.lab._verify._faults import CAUGHT, Fault, Finding, as_fault
from uno_engine.lab._verify._inspector import Inspector, Invariant, is_legal
from uno_engine.lab._verify._leavers import Leavers
from uno_engine.lab._verify._novelty import Novelty
from uno_engine.lab._verify._purity import Say, guarded_hooks
from uno_engine.lab._verify._reproduce import to_finding
from uno_engine.lab._verify._starts import Starts
from uno_engine.lab._verify._trail import Trail
from uno_engine.lab._verify._verdict import Verdict
from uno_engine.lab._verify._warnings import Signs, long_rounds
from uno_engine.lab._verify._watchdog import watchdog
from uno_engine.model._actions import Action, Deal, Draw, Pass, Play
from uno_engine.model._errors import SetupError, check_progress
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._pending import AT_REST, DRAWN, TURN
from uno_engine.model._shuffle import check_seed
from uno_engine.storage._scenario import NewGame

_SHORT_ROUND = 100
_LONG_ROUND = 400
_LONG_GAME = 600
_EARLY = 1500  # moves, after which whole games are first tried
_ENOUGH_FAULTS = 4
_ASKED_FOR_VIEWS = ("shows_hand", "is_bluff", "rank")
_ASKED_FOR_MOVES = [name for name, hook in HOOKS.items() if hook.kind in ("offer", "veto")]
_ASKED_FOR_MOVES += ["vary_play", "adjust_cards_left"]
_SLOW_TO_MEET = ("hangs", "endless", "no_winner", "endless_game")
_AFTER_A_FINDING = 500  # moves spent on finding other kinds, before the user hears of the first
_CLOSE_LOOK = 100  # moves from one close look to the next, on average
_SHORT_LOOK = 60  # the same, for looks at a move in which a user's rule took a rare path
_NEW = 3  # a branch always gets a close look, until it has been taken more often than this
_ROUTINE = 8  # of so many routine moves, one has its cards counted and its fields checked
_AFTER_A_LEAVE = 6  # moves, to see the question out
_BETWEEN_RECALLS = 100  # moves from one look at old calls to the next, on average
_MOVES_FOR_A_TABLE = 5000  # of the budget, for each size of table that whole games are played at


def verify(
    rules: Ruleset,
    *,
    invariants: Iterable[Invariant] = (),
    budget: int = 50_000,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Verdict:
    """Look for faults in a variant by playing it. This takes a sample, so it proves nothing.

    ```python
    lab.verify(build_rules("party"), budget=500).assert_sound()
    ```

    Args:
        rules: The variant.
        invariants: Functions of a `State` that fail by returning `False` or by raising.
        budget: The moves to play. For a preset, the default takes five to ten seconds.
        seed: Fixes the games that are played.
        progress: Called now and then with the moves played, and the moves to play.
    """
    check_progress(progress)
    check_count("budget", budget)
    search = Search(check_ruleset(rules), invariants, check_seed(seed), Signs(rules))
    with search.inspector.running():
        warnings = search.run(budget, progress)
        examples = search.examples.told()
    found = tuple(search.findings.values())
    summary = (
        f"{several(len(found), 'finding') if found else 'No finding'} in {search.moves:,} moves, "
        f"which finished {several(search.rounds, 'round')}. This is a sample, not a proof."
    )
    titles = FrozenMap({named.name: named.title for named in named_rules(rules)})
    return Verdict(found, tuple(warnings), summary, False, examples, titles)


class Search:
    """Plays games from new starts, and from variations on the moves that did something rare.

    The quick checks follow every move. The slow ones go to moves that take a rare branch of a
    user's hook, and to sorts of move that have been seen least. At each step of a question
    that is new, every player in turn leaves.
    """

    def __init__(
        self,
        rules: Ruleset,
        invariants: Iterable[Invariant],
        seed: int,
        signs: Signs | None,
        close_look: int = _CLOSE_LOOK,
    ) -> None:
        self.rules = rules
        self.signs = signs
        self.coverage = Coverage(rules)
        listener, fired = (self._hear, signs.fired) if signs else (None, None)
        hooks = guarded_hooks(rules, 1, self.coverage, listener, fired)
        self.inspector = Inspector(rules, invariants, hooks=hooks)
        self.random = Random(seed)
        with watchdog(rules):
            self.starts = Starts(rules, self.random)
        self.novelty = Novelty()
        self.leavers = Leavers(rules)
        self.examples = Examples(rules)
        self.close_look = close_look
        self.findings: dict[str, Finding] = {}
        self.moves = self.rounds = self.faults = self.refused = 0
        self._looks = self._short_looks = self._recalls = 0
        self._finishing = 0  # moves spent on seeing that rounds can end
        self._sorts: Counter[object] = Counter()
        self._paths: Counter[object] = Counter()
        self._reached: set[int] = set()
        self._shapes: Counter[object] = Counter()
        self._says: list[Say] = []  # of the move that is being made
        self._recorder = Recorder(rules)
        self._recorded: deque[tuple[list[Call], Trail]] = deque()
        own = own_parts(rules)
        self._shapes_views = any(overrides(part, hook) for part in own for hook in _ASKED_FOR_VIEWS)
        self._shapes_moves = any(overrides(part, hook) for part in own for hook in _ASKED_FOR_MOVES)
        self._memories = [part.name for part in own if part.name in hooks.stateful]
        self._secrets = {name for name in self._memories if not hooks.stateful[name].public}

    def run(self, budget: int, progress: Callable[[int, int], object] | None = None) -> list[str]:
        """Spend the budget, and give the warnings."""
        assert self.signs
        sizes = self.starts.sizes
        sizes = [*sizes[:3], *sizes[3:][-1:], *sizes[3:-1]][: 1 + budget // _MOVES_FOR_A_TABLE]
        varied = left_early = 0
        with self.coverage.running():
            while self.moves < budget and self.faults < _ENOUGH_FAULTS:
                left, before = budget - self.moves, self.moves
                if self.leavers.due and left_early < self.moves / 4:
                    self._try_leaver(left)
                    left_early += self.moves - before + 1
                elif varied < self.moves * (0.6 if self.inspector.has_own else 0.2):
                    self._vary_game(left)
                    varied += self.moves - before + 1
                else:
                    self.play_game(min(self.random.choice((20, 100, _LONG_GAME)), left))
                self._recall()
                if before < _EARLY <= self.moves:
                    self._check_winnable(sizes[:2])
                if self.findings:
                    budget = min(budget, self.moves + _AFTER_A_FINDING)
                if progress is not None:
                    progress(min(self.moves, budget), budget)
        self._check_winnable(sizes)
        warnings = list(self.signs.mistakes)
        if not self.findings:
            warnings += self.signs.warnings(self.coverage.lines_missed(self._reached))
            warnings += long_rounds(self.rules, sizes[:4], budget)
        if trouble := self.inspector.processes.trouble:
            warnings.append(f"The rules could not be tried in other processes ({trouble}).")
        return warnings

    def play_game(self, limit: int) -> None:
        """Play from a new start, for up to this many moves."""
        try:
            self._play(Trail(self.starts.any()), (), limit)
        except SetupError:  # a rule may bar some table sizes or positions, but not all
            self.refused += 1
            if self.refused > 200 and not self.moves:
                raise

    def _hear(self, say: Say, game: Game) -> None:
        assert self.signs
        self.signs.hook_had_a_say(say, game)
        self._says.append(say)

    def _record(self, calls: list[Call], trail: Trail) -> None:
        if calls:
            self._recorded.append((calls, trail.until(len(trail.actions))))

    def _recall(self) -> None:
        """Make the calls of some old moves again, each in its turn."""
        while self._recorded and self._recalls < self.moves // _BETWEEN_RECALLS:
            self._recalls += 1
            calls, trail = self._recorded[0]
            self._recorded.rotate(-1)
            try:
                check_calls(calls)
            except CAUGHT as error:
                self._recorded.clear()
                self._report(as_fault(error), trail)

    def _try_leaver(self, limit: int) -> None:
        trail, leave = self.leavers.due.popleft()
        trail = trail.until(len(trail.actions))
        if self._play(trail, [leave], 1):
            try:
                self.inspector.check_views(trail.states[-1], self.moves)
            except CAUGHT as error:
                fault = as_fault(error)
                fault.in_views = True
                self._report(fault, trail)
            else:
                self._play(trail, (), min(limit - 1, _AFTER_A_LEAVE))

    def _vary_game(self, limit: int) -> None:
        random = self.random
        if not (chosen := self.novelty.choose(random)):
            return
        trail, moves = chosen
        limit = min(limit, random.choice((3, 6, 12, 24)))
        back = max(0, moves - random.choice((0, 1, 1, 1, 2, 4)))
        near = next(trail.positions(back), None) if random.random() < 0.65 else None
        if near is None:
            self._play(trail.until(back), (), limit)
        else:
            script = near.actions[: len(near.actions) - (len(trail.actions) - moves)]
            varied = self.starts.vary(near)
            with suppress(SetupError):
                self._play(Trail(varied), script if random.random() < 0.8 else (), limit)

    def _play(self, trail: Trail, script: Sequence[Action], limit: int) -> bool:
        """Carry the trail on, first with those moves of the script that are still legal.

        Tells whether all went well.
        """
        try:
            if not trail.states:
                self._begin(trail)
            self._carry_on(trail, list(script), limit)
        except CAUGHT as error:
            if isinstance(error, SetupError) and not trail.states:
                raise
            self._report(as_fault(error), trail)
            return False
        return True

    def _begin(self, trail: Trail) -> None:
        self.coverage.marks.clear()
        self._says.clear()
        first = trail.start.state(self.rules, self.inspector.hooks)
        trail.states.append(first)
        trail.states[0] = state = self.inspector.adopt(first)
        if 0 < self._note_marks(trail) <= _NEW:
            self.inspector.processes.check(partial(trail.start.state, self.rules))
            self.inspector.check_state(state, self.moves)
            self._record(self._recorder.deal(trail.start), trail)

    def _carry_on(self, trail: Trail, script: list[Action], limit: int) -> None:
        inspector, state, first = self.inspector, trail.states[-1], len(trail.actions)
        crowd = Crowd(state.players, self.random, eager=limit < 30 and self.random.random() < 0.5)
        in_round, was_rare = 0, False
        while not state.is_over and in_round < _LONG_ROUND and len(trail.actions) < first + limit:
            action = script.pop(0) if script else None
            if action is None or not is_legal(state, action):
                action = crowd.choose(state)
            trail.actions.append(action)
            self.moves += 1
            self._reached |= self.coverage.marks
            self.coverage.marks.clear()
            self._says.clear()
            before, state = state, apply(state, action)
            inspector.check_step(before, state, layout=not self._is_routine(before, action, state))
            trail.states.append(state)
            was_rare |= self._inspect(trail, before, action, state)
            in_round = 0 if isinstance(action, Deal) else in_round + 1
            self.rounds += state.phase in AT_REST and before.phase not in AT_REST
        if inspector.has_own and (was_rare or self.random.random() < 0.2):
            inspector.check_replay(trail.turns(max(first, len(trail.actions) - 30)))
        is_stuck = in_round >= _SHORT_ROUND and self._finishing < 4 * self.moves
        if is_stuck or (was_rare and self._finishing < self.moves):
            self._finishing += _prospects.check_round_ends(state._game)

    def _is_routine(self, before: State, action: Action, after: State) -> bool:
        """A draw or a number card, with nothing pending, in which no rule of the user's acted."""
        if self.signs is None or self.moves % _ROUTINE == 0:
            return False
        old, new, kind = before._game, after._game, type(action)
        return (
            (kind is Draw or kind is Pass or (kind is Play and new.top.number is not None))
            and (old.phase is TURN or old.phase is DRAWN)
            and (new.phase is TURN or new.phase is DRAWN)
            and action.player == old.turn
            and (old.active, old.shuffles, old.exposed) == (new.active, new.shuffles, new.exposed)
            and not any(may_change(say.hook) for say in self._says)
        )

    def _note_marks(self, trail: Trail) -> int:
        if self.inspector.has_own:
            state = trail.states[-1]
            if self._shapes_moves:
                actors(state)  # so that the offers to every player are asked for
            if self._shapes_views:
                view(state, self.random.choice([state.current_player, *state.players, None]))
            self.examples.note(self._says, trail)
        if self.signs:
            self.leavers.note(trail)
        # The `[[rule]]` tables share their code, so that alone would not tell a rare one.
        fired = {named.name for say in self._says for named in say.fired if named.entry}
        features = [*self.coverage.marks, *map(self.novelty.fact, sorted(fired))]
        return self.novelty.note(features, trail, is_mark=True)

    def _inspect(self, trail: Trail, before: State, action: Action, after: State) -> bool:
        """Make the slow checks that this move is worth, and tell whether it was a rare one."""
        inspector, salt = self.inspector, self.moves
        if self.signs:
            self.signs.moved(action, after)
            self.novelty.note(self.novelty.facts_of(after._game, self._memories), trail, False)
        rarest = self._note_marks(trail)
        is_new = 0 < rarest <= _NEW or (rarest < 100 and rarest.bit_count() == 1)
        is_unusual = bool(rarest) and self._is_rare_path(rarest)
        if is_new or self._is_rare_sort(before, action, after):
            saves = is_new or self._is_rare_shape(after)
            inspector.check_move(before, action, after, salt, saves=saves)
            inspector.check_state(after, salt, saves=saves)
            inspector.processes.check(before, action)
            if rarest and saves:
                self._record(self._recorder.move(before, action), trail)
        elif is_unusual:
            inspector.check_offers(after)
        if is_new or is_unusual:
            inspector.check_for_leaks(before, action, after, salt, everyone=is_new)
        return is_new

    def _is_rare_path(self, rarest: int) -> bool:
        path = hash(frozenset(self.coverage.marks))
        self._paths[path] += 1
        if self._short_looks > 20 + self.moves // _SHORT_LOOK:
            return False
        worth = self.random.random() * max(self._paths[path], rarest / 20) < 6
        self._short_looks += worth
        return worth

    def _is_rare_sort(self, before: State, action: Action, after: State) -> bool:
        if self._looks > 10 + self.moves // self.close_look:
            return False
        game = after._game
        sort = (
            *(type(action), before.phase, game.phase),
            isinstance(action, Play) and (action.card.number is None and action.card.kind),
            *(not game.draw, len(game.active) == 2, game.memory is before._game.memory),
        )
        self._sorts[sort] += 1
        worth = self.random.random() * self._sorts[sort] < 4
        self._looks += worth
        return worth

    def _is_rare_shape(self, state: State) -> bool:
        """Saving is the slowest check, and goes alike for games that use the same fields."""
        game = state._game
        filled = (
            *(game.polls, game.penalty, game.exposed, game.disguised, game.finished),
            *(game.knocked_out, game.eliminated, len(game.scores) - len(game.players)),
        )
        kinds = frozenset(map(type, (*state._moves, *game.scores.values())))
        shape = game.phase, game.side, frozenset(game.memory), kinds, *map(bool, filled)
        self._shapes[shape] += 1
        return self._shapes[shape].bit_count() == 1 or not self._secrets.isdisjoint(game.memory)

    def _check_winnable(self, sizes: list[int]) -> None:
        for size in sizes:
            try:
                if not self.findings:
                    _prospects.check_winnable(self.rules, tuple(names(size)))
            except _prospects.DealFault as dealt:
                deal = NewGame(players=names(size), seed=dealt.seed)
                self._report(dealt.fault, Trail(Sketch(deal)))

    def _report(self, fault: Fault, trail: Trail) -> None:
        self.faults += _ENOUGH_FAULTS if fault.kind in _SLOW_TO_MEET else 1
        if fault.kind not in self.findings:
            self.findings[fault.kind] = to_finding(fault, trail, self.inspector, self.starts)
