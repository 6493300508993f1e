"""Walks every state of a variant on small decks, over every way that chance can fall."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, cast

from attrs import evolve

from uno_engine.core import Game, Ruleset, check_ruleset, first_deal, moves, perform
from uno_engine.engine._start import seat
from uno_engine.engine._state import State, seal
from uno_engine.lab._measure._figures import several
from uno_engine.lab._measure._job import check_count
from uno_engine.lab._scenarios._sketch import Sketch
from uno_engine.lab._verify._crowd import names
from uno_engine.lab._verify._faults import CAUGHT, Fault, Finding, as_fault
from uno_engine.lab._verify._inspector import Inspector, Invariant, check_invariants
from uno_engine.lab._verify._small_decks import small_variants
from uno_engine.lab._verify._verdict import Verdict
from uno_engine.model._actions import Action
from uno_engine.model._cards import Card
from uno_engine.model._pending import AT_REST
from uno_engine.model._shuffle import sample
from uno_engine.storage._scenario import NewGame

T = TypeVar("T")

_SEEDS_TRIED = 20_000
_STEPS_PER_STATE = 10  # a budget of states must bound the ways into them too


def explore(
    rules: Ruleset,
    *,
    players: int | None = None,
    deck: str | Iterable[Card | str] | None = None,
    invariants: Iterable[Invariant] = (),
    budget: int = 400_000,
) -> Verdict:
    """Try everything that can happen in one round with a small deck.

    This proves that the current player always has a move, and that the round can always still end.
    If that is false, the finding has a shortest list of moves that leads to the fault.

    Args:
        rules: The variant.
        players: The number of players; by default the fewest that the rules allow. Two players get
            two cards each, and more players get one each.
        deck: The cards to play with. By default several small decks are searched, one for each
            kind of special card.
        invariants: As for `verify`.
        budget: The most states to walk. If it runs out, the verdict is not `sound` or `proved`.
    """
    check_count("budget", budget)
    size = check_ruleset(rules).min_players if players is None else players
    check_count("players", size)
    invariants = check_invariants(invariants)
    variants = small_variants(rules, size, deck)
    lines = [
        f"Bounds: one round, {size} players, hands of {variants[0].hand_size}, nobody leaving or "
        "joining, penalties up to the size of the deck, and every order of each of these decks."
    ]
    left = budget
    for variant in variants:
        walk = _Walk(variant, names(size), invariants, left)
        cards = " ".join(map(str, variant.cards))
        with walk.inspector.running():
            finding = walk.run()
        left -= len(walk.games)
        if finding:
            return Verdict((finding,), (), "\n".join([*lines, f"  {cards}: a counterexample"]))
        if not walk.complete:
            lines.append(f"  {cards}: not finished")
            lines.append(f"Not proved: the budget of {budget:,} states ran out.")
            return Verdict((), (), "\n".join(lines), _ran_out=True)
        lines.append(f"  {cards}: {len(walk.games):,} states")
    lines.append("Proved within these bounds: no state is stuck, and the round can end from each.")
    return Verdict((), (), "\n".join(lines), proved=True)


class _Dice:
    """Like an odometer, runs through every sequence of choices that a move can ask for."""

    def __init__(self) -> None:
        self.wheels: list[list[int]] = []  # each is a choice, and how many there are
        self.used = 0

    def roll(self, sides: int) -> int:
        if self.used == len(self.wheels):
            self.wheels.append([0, sides])
        self.used += 1
        return self.wheels[self.used - 1][0]

    def advance(self) -> bool:
        self.used = 0
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)

    def pick(self, seed: int, counter: int, items: Sequence[T], count: int) -> list[T]:
        """Stands in for the shuffle."""
        if count == 1 and items and isinstance(cast(object, items), range):  # too long to list
            return [items[self.roll(len(items))]]
        pool = list(items)
        picked: list[T] = []
        while pool and len(picked) < count:
            different = _different(pool)
            picked.append(different[self.roll(len(different))])
            pool.remove(picked[-1])
        return picked


def _different(items: list[T]) -> list[T]:
    try:
        return list(dict.fromkeys(items))
    except TypeError:  # a rule may pick among lists
        return [item for at, item in enumerate(items) if item not in items[:at]]


class _Walk:
    """A breadth-first search. States are numbered as they are found, so the nearest come first."""

    def __init__(
        self, rules: Ruleset, players: list[str], invariants: Iterable[Invariant], budget: int
    ) -> None:
        self.rules = rules
        self.players = players
        self.inspector = Inspector(rules, invariants)
        self.budget = budget
        self.steps = budget * _STEPS_PER_STATE
        self.dice = _Dice()
        self.numbers: dict[object, int] = {}
        self.games: list[Game] = []
        self.came_by: list[tuple[int, Action | None]] = []
        self.sources: list[list[int]] = []  # for each state, those that lead to it
        self.circles: dict[int, set[int]] = {}  # the moves that leave `circles` counting
        self.complete = False

    def run(self) -> Finding | None:
        blank = seat(self.rules, self.players, 0).altered(chance=self.dice.pick)
        at, action = -1, None
        try:
            self._branch(blank, first_deal, -1, None)
            for at, game in enumerate(self.games):
                if self._is_spent():
                    return None
                action = None
                self.inspector.check_basics(seal(game.copy()))
                for action in self._moves(game):
                    self._branch(game, lambda copy: perform(copy, action), at, action)  # noqa: B023
        except CAUGHT as error:
            return self._finding(as_fault(error), at, action)
        self.complete = not self._is_spent()
        if self.complete and (trap := self._first_trap()) is not None:
            return self._finding(Fault("endless", "The round can no longer end."), trap, None)
        return None

    def _is_spent(self) -> bool:
        return len(self.games) > self.budget or self.steps < 0

    def _moves(self, game: Game) -> Iterator[Action]:
        for player in game.active if game.phase not in AT_REST else ():
            yield from moves(game.copy(), player)

    def _branch(
        self, game: Game, act: Callable[[Game], None], at: int, action: Action | None
    ) -> None:
        while not self._is_spent():
            # The count of circling turns would multiply the states, so only its resets are kept.
            copy = game.altered(circles=1)
            act(copy)
            counts_on, penalty = copy.circles > 0, copy.penalty
            # A stack can grow for ever as its cards come round again, but not what can be drawn.
            if penalty and penalty.count > (most := len(copy.deck.full)):
                penalty = evolve(penalty, count=most)
            copy = copy.altered(circles=0, shuffles=0, penalty=penalty)
            number = self.numbers.setdefault(copy.key(), len(self.games))
            if number == len(self.games):
                self.games.append(copy)
                self.came_by.append((at, action))
                self.sources.append([])
            if at >= 0:
                self.sources[number].append(at)
                if counts_on and (game.drawn is None) != (copy.drawn is None):
                    self.circles.setdefault(at, set()).add(number)
            self.steps -= 1
            if not self.dice.advance():
                return

    def _first_trap(self) -> int | None:
        """The nearest state that leads neither to an end nor to a circle, which blocks in time."""
        circling = set(self.circles)
        while stuck := {at for at in circling if not self.circles[at] & circling}:
            circling -= stuck
        ends = circling | {at for at, game in enumerate(self.games) if game.phase in AT_REST}
        frontier = list(ends)
        for at in frontier:
            frontier += (new := set(self.sources[at]) - ends)
            ends |= new
        return next((at for at in range(len(self.games)) if at not in ends), None)

    def _finding(self, fault: Fault, goal: int, last: Action | None) -> Finding:
        at, actions = goal, [last] if last else []
        while at >= 0 and self.came_by[at][0] >= 0:
            at, action = self.came_by[at]
            actions[:0] = [action] if action else []
        sketch = Sketch(NewGame(players=self.players))
        if goal >= 0:
            sketch = self._sketch(goal, actions, last)
        message = f"{fault.message.rstrip('.')}. It takes {several(len(actions), 'move')}."
        return Finding(fault.kind, message, sketch.scenario(message, self.rules))

    def _sketch(self, goal: int, actions: list[Action], last: Action | None) -> Sketch:
        """A seed whose shuffles follow the path; failing that, a save from its end."""
        wanted, path = self.games[goal], actions[:-1] if last else actions
        for seed in range(_SEEDS_TRIED):
            if _follows(self.rules, self.players, seed, path, wanted):
                return Sketch(NewGame(players=self.players, seed=seed), tuple(actions))
        return Sketch(State(wanted.altered(chance=sample), ()), (last,) if last else ())


def _follows(
    rules: Ruleset, players: list[str], seed: int, actions: list[Action], wanted: Game
) -> bool:
    game = seat(rules, players, seed)
    try:
        first_deal(game)
        for action in actions:
            if action not in moves(game, action.player):
                return False
            perform(game, action)
    except CAUGHT:  # the same broken rule, met on another path
        return False
    return game.altered(seed=0, shuffles=0, circles=0).key() == wanted.key()
