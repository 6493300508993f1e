"""`simulate`: what a game is like under one ruleset."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from uno_engine.bots import HeuristicBot, RandomBot
from uno_engine.core import Ruleset
from uno_engine.lab._measure._batches import Progress, run
from uno_engine.lab._measure._estimates import Estimate
from uno_engine.lab._measure._figures import (
    COUNTS,
    cuts,
    describe,
    extent,
    figures_of,
    several,
    variant_name,
)
from uno_engine.lab._measure._job import (
    MAX_ACTIONS,
    MAX_ROUNDS,
    BotFactory,
    Job,
    one_per_seat,
    plan,
)
from uno_engine.lab._measure._report import Report
from uno_engine.lab._measure._result import Result
from uno_engine.lab._measure._tally import Tally
from uno_engine.model._frozen_map import FrozenMap

if TYPE_CHECKING:
    from concurrent.futures import Executor

MIXED_BOTS = (
    "The bots differ and keep their seats, so a seat's wins show its bot's strength as well as "
    "the rules. To compare bots, play a tournament."
)


@frozen
class Simulation(Result):
    """What `simulate` found.

    Attributes:
        rules: The rules that were played.
        players: The number of seats.
        bots: The name of each seat's bot.
        seed: The seed.
        rounds: The number of rounds played, blocked and cut ones included.
        games: The number of games played, or `None` if the rounds were independent.
        actions: The number of actions applied.
        figures: Every figure by its key, such as `round_length.mean` or `wins.1`.
        histograms: For `round_length`, `largest_hand` and the like, how often each value came up.
        warnings: Sentences about anything that makes the figures misleading.
    """

    rules: Ruleset
    players: int
    bots: tuple[str, ...]
    seed: int
    rounds: int
    games: int | None
    actions: int
    figures: Mapping[str, Estimate] = field(repr=False)
    histograms: Mapping[str, Mapping[int, int]] = field(repr=False)
    warnings: tuple[str, ...]

    def _report(self) -> Report:
        name = variant_name(self.rules)
        return Report(
            title=f"Simulation of {name}",
            notes=(self._method(), self._records(), self._fair_share()),
            warnings=self.warnings,
            columns=("Result",),
            rows={describe(key, self.rules): (figure,) for key, figure in self.figures.items()},
            histograms={COUNTS[key][0]: (counts,) for key, counts in self.histograms.items()},
        )

    def _method(self) -> str:
        bots = self.bots if len(set(self.bots)) > 1 else self.bots[:1]
        played = extent(self.rounds, self.games, self.players, self.seed)
        return f"{played}, played by {', '.join(bots)}."

    def _chance(self) -> float:
        """The share that a seat wins on average. Teams raise it, and unfinished play lowers it."""
        wins = [figure.value for key, figure in self.figures.items() if key.startswith("wins.")]
        return sum(wins) / len(wins)

    def _fair_share(self) -> str:
        return f"By chance alone, a seat or a bot would win {self._chance():.1%}."

    def _records(self) -> str:
        most = {key: max(counts) for key, counts in self.histograms.items()}
        return (
            f"The most seen: a round of {several(most['round_length'], 'action')}, "
            f"a hand of {most['largest_hand']}, a penalty of {most['largest_penalty']}."
        )


def simulate(
    rules: Ruleset,
    *,
    players: int = 4,
    rounds: int | None = None,
    games: int | None = None,
    seed: int = 0,
    bots: Sequence[BotFactory] | None = None,
    executor: Executor | None = None,
    firing: bool = False,
    skill: bool = False,
    max_actions: int = MAX_ACTIONS,
    max_rounds: int = MAX_ROUNDS,
    progress: Progress | None = None,
) -> Simulation:
    """Play many rounds or games, and measure them.

    Args:
        rules: The rules to play.
        players: The number of seats. Seat 1 starts.
        rounds: How many independent rounds to play; 1,000 if `games` is not given either.
        games: How many whole games to play instead.
        seed: Fixes the result, whatever the executor.
        bots: For each seat, a picklable factory from a seed to a bot, which is called anew for
            each round or game. The default is `RandomBot`'s policy, played much faster.
        executor: Where to run the work, such as a `ProcessPoolExecutor`. The default is this
            process.
        firing: Also count how often each rule acts. This is slower, and the games are the same.
        skill: Also play as many again with one `HeuristicBot` among `RandomBot`s.
        max_actions: A round is cut, and counted as cut, after this many actions.
        max_rounds: A game is cut, and counted as cut, after this many rounds.
        progress: Called now and then with the rounds or games done, and the total to do.

    Raises:
        UnoError: For a bad argument, a bot that fails, rules that can't be played to the end, or
            workers that fail.
    """
    job = plan(rules, players, rounds, games, seed, max_actions, max_rounds)
    entrants = () if bots is None else one_per_seat(bots, players)
    job = evolve(job, entrants=entrants, firing=bool(firing))
    work = [[job], [skill_job(job)]] if skill else [[job]]
    return summarise(job, *run(work, executor, progress))


def skill_job(job: Job) -> Job:
    entrants = one_per_seat([HeuristicBot, *[RandomBot] * (job.players - 1)], job.players)
    return evolve(job, entrants=entrants, rotate=True, firing=False)


def summarise(job: Job, tally: Tally, skill: Tally | None = None) -> Simulation:
    histograms = {
        name: FrozenMap(sorted(tally.samples[name].counts.items()))
        for name in COUNTS
        if name in tally.samples
    }
    warnings = cuts(job, tally)
    if len({entrant.name for entrant in job.entrants}) > 1:
        warnings += (MIXED_BOTS,)
    if skill is not None:
        warnings += tuple(f"In measuring skill, {warning}" for warning in cuts(job, skill))
    return Simulation(
        rules=job.rules,
        players=job.players,
        bots=tuple(entrant.name for entrant in job.entrants) or ("RandomBot",) * job.players,
        seed=job.seed,
        rounds=tally.samples["round_length"].size,
        games=job.units if job.whole_games else None,
        actions=tally.samples["game_length" if job.whole_games else "round_length"].total,
        figures=figures_of(job, tally, skill),
        histograms=FrozenMap(histograms),
        warnings=warnings,
    )
