"""`tournament`: which bot is the stronger."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from uno_engine.bots import RandomBot
from uno_engine.core import Ruleset, check_ruleset
from uno_engine.lab._measure._batches import Progress, run
from uno_engine.lab._measure._estimates import RISK, Estimate
from uno_engine.lab._measure._figures import cuts, extent, variant_name
from uno_engine.lab._measure._job import MAX_ACTIONS, MAX_ROUNDS, BotFactory, entrant, plan
from uno_engine.lab._measure._report import Figure, Report
from uno_engine.lab._measure._result import Result
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._notebook import printable

if TYPE_CHECKING:
    from concurrent.futures import Executor


@frozen
class Tournament(Result):
    """What `tournament` found.

    Attributes:
        rules: The rules that were played.
        players: The number of seats.
        seed: The seed.
        rounds: The number of rounds played.
        games: The number of games played, or `None` if the rounds were independent.
        played: The number of rounds or games at which each bot had a seat.
        win_rates: The share of those that each won, best first.
        head_to_head: `[x][y]` is the share that x won, of those where both had a seat and just one
            of them won. If its interval holds 0.5, the gap between them is within the noise. The
            chance that any of these intervals misses its true value is at most 5%.
        warnings: Sentences about anything that makes the figures misleading.
    """

    rules: Ruleset
    players: int
    seed: int
    rounds: int
    games: int | None
    played: Mapping[str, int]
    win_rates: Mapping[str, Estimate]
    head_to_head: Mapping[str, Mapping[str, Estimate]] = field(repr=False)
    warnings: tuple[str, ...]

    def _report(self) -> Report:
        rows: dict[Figure, tuple[Estimate | None, ...]] = {
            Figure(f"wins.{name}", "Wins", name, share=True): (rate,)
            for name, rate in self.win_rates.items()
        }
        for x, y in combinations(self.win_rates, 2):
            pair = Figure(f"{x}.{y}", "Head to head", f"{x} against {y}", share=True, even=0.5)
            rows[pair] = (self.head_to_head[x][y],)
        notes = [f"{extent(self.rounds, self.games, self.players, self.seed)}, seats rotated."]
        if self.players > len(self.played):
            notes.append("RandomBot took the spare seats.")
        title = f"Tournament under {variant_name(self.rules)}"
        return Report(title, tuple(notes), self.warnings, ("Result",), rows)


def tournament(
    rules: Ruleset,
    bots: Mapping[str, BotFactory],
    *,
    players: int | None = None,
    rounds: int | None = None,
    games: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    max_actions: int = MAX_ACTIONS,
    max_rounds: int = MAX_ROUNDS,
    progress: Progress | None = None,
) -> Tournament:
    """Play bots against each other. Each deal is played from every seat, so luck cancels out.

    The other arguments are those of `simulate`.

    Args:
        rules: The rules to play.
        bots: For each name, a picklable factory from a seed to a bot.
        players: The number of seats; by default one for each bot, as far as the rules allow. With
            fewer, the bots for each table are drawn by lot. `RandomBot` takes any spare seats.
    """
    if not isinstance(bots, Mapping) or not bots or not all(isinstance(n, str) for n in bots):
        raise UnoError(f"bots maps one name or more to a factory, and can't be {quote(bots)}.")
    if players is None:
        players = min(max(len(bots), check_ruleset(rules).min_players), rules.max_players)
    job = plan(rules, players, rounds, games, seed, max_actions, max_rounds)
    entrants = [entrant(name, factory) for name, factory in bots.items()]
    entrants += [entrant("RandomBot", RandomBot)] * (players - len(bots))
    job = evolve(job, entrants=tuple(entrants), rotate=True, duplicate=True)
    (tally,) = run([[job]], executor, progress)

    place = {name: number for number, name in enumerate(bots, 1)}
    wins = {name: tally.samples[f"wins.{place[name]}"] for name in bots}
    played = {name: wins[name].size for name in bots}
    rates = {name: wins[name].share(balanced=True) for name in bots}
    ranked = sorted(bots, key=lambda name: -rates[name].value)

    def duel(x: str, y: str) -> Estimate:
        risk = RISK / comb(len(bots), 2)  # Bonferroni's correction, as in `compare`
        return tally.samples[f"beats.{place[x]}.{place[y]}"].share(risk, balanced=True)

    idle = (
        f"{printable(name)} never had a seat: play more." for name in ranked if not played[name]
    )
    return Tournament(
        rules=rules,
        players=players,
        seed=seed,
        rounds=tally.samples["round_length"].size,
        games=games,
        played=FrozenMap({name: played[name] for name in ranked}),
        win_rates=FrozenMap({name: rates[name] for name in ranked}),
        head_to_head=FrozenMap(
            {x: FrozenMap({y: duel(x, y) for y in ranked if y != x}) for x in ranked}
        ),
        warnings=(*cuts(job, tally), *idle),
    )
