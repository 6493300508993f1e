"""How often each bot wins, and how far its advice can be trusted, with 95% intervals.

    python -m benchmarks.strength [--quick] [--only TEXT] [--rounds N] [--seed N]

One bot plays a table of another, for a round at a time. Each deal is played once from every seat,
so that its luck largely cancels, and the interval is taken over deals.

For calibration, `HeuristicBot`s play rounds. A few positions of each are picked at random, and a
new `SearchBot` gives the chance of the move that was made. The positions are grouped by that
chance, and the table says how many of each group were won. Intervals are taken over rounds.

For reviews, one seat of such a round is reviewed. Blunders are planted with at most three cards
in hand, and each is reviewed by itself.
"""

from __future__ import annotations

import argparse
import itertools
import math
import random
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from attrs import evolve
from rlcard.models.uno_rule_models import UNORuleAgentV1

import uno_engine as uno
from examples.cookbook.color_run import ColorRun
from uno_engine.bots import Bot, HeuristicBot, RandomBot, SearchBot, next_action, review

AS_RLCARD = uno.build_rules(
    must_play=True, wild_draw4="strict", uno_call="automatic", scoring="single_round"
)
MAX_ACTIONS = 20_000  # a round that lasts longer is counted as lost
CALIBRATED = (("classic", 2), ("classic", 4), ("flip", 2), ("no_mercy", 2))


class RlcardRuleAgent:
    """RLCard's own rule agent as a bot, for the rules `AS_RLCARD`. It picks every card itself."""

    TRAITS = {"draw2": "draw_2", "wild-draw4": "wild_draw_4"}

    def __init__(self, seed: int) -> None:
        self.agent = UNORuleAgentV1()
        self.random = random.Random(seed)

    def choose(self, view: uno.View) -> uno.Action:
        plays = {
            self.name(a.card, a.color): a for a in view.legal_actions if isinstance(a, uno.Play)
        }
        if not plays:  # a draw, or the colour of an opening wild, which RLCard picks at random
            return self.random.choice(view.legal_actions)
        # In RLCard a wild in the hand has a colour too, and each copy of a card is listed.
        hand = [self.name(card, self.random.choice(view.colors)) for card in view.hand]
        legal = [
            name
            for name, play in plays.items()
            for _ in range(1 if play.card.is_wild else view.hand.count(play.card))
        ]
        np.random.seed(self.random.getrandbits(32))  # the agent uses NumPy's global generator
        return plays[self.agent.step({"raw_legal_actions": legal, "raw_obs": {"hand": hand}})]

    def interject(self, view: uno.View) -> None:
        return None

    def name(self, card: uno.Card, color: str | None) -> str:
        return f"{str(card.color or color)[0]}-{self.TRAITS.get(card.kind, card.kind)}"


Factory = Callable[[int], Bot]
BOTS: dict[str, Factory] = {
    "random": RandomBot,
    "rlcard": RlcardRuleAgent,
    "heuristic": HeuristicBot,
    "search-40": partial(SearchBot, playouts=40),
    "search-400": SearchBot,
}


@dataclass(frozen=True)
class Match:
    bot: str
    opponent: str
    variant: str
    rules: uno.Ruleset
    seats: int
    rounds: int

    def __str__(self) -> str:
        return f"{self.bot} v {self.seats - 1} {self.opponent}, {self.variant}"


def matches() -> Iterator[Match]:
    presets = {name: uno.rules_from_dict({"base": name}) for name in uno.PRESETS}
    cookbook = {"color_run": uno.build_rules("classic", ColorRun())}
    for seats in (2, 4):
        yield Match("heuristic", "random", "as-rlcard", AS_RLCARD, seats, 20_000)
    yield Match("rlcard", "random", "as-rlcard", AS_RLCARD, 2, 4000)
    yield Match("heuristic", "rlcard", "as-rlcard", AS_RLCARD, 2, 4000)
    yield Match("search-400", "rlcard", "as-rlcard", AS_RLCARD, 2, 1600)
    for name, rules in (presets | cookbook).items():
        yield Match("search-40", "random", name, rules, 2, 200)
    yield Match("search-400", "heuristic", "classic", presets["classic"], 2, 1600)
    for name, rules in presets.items():
        yield Match("heuristic", "random", name, rules, 2, 1000)


def recorded_round(rules: uno.Ruleset, bots: dict[str, Bot], seed: int) -> uno.Record:
    record, last = uno.Record(uno.new_game(list(bots), rules=rules, seed=seed)), None
    for _ in range(MAX_ACTIONS):
        action = next_action(record.state, bots, last)
        if action is None or isinstance(action, uno.Deal):
            break
        record.play(action)
        last = action.player
    return record


def win_rate(
    rules: uno.Ruleset, bot: Factory, opponent: Factory, seats: int, deals: range
) -> tuple[float, float]:
    """The share of rounds that `bot` wins, and half the width of its 95% interval."""
    players = [f"p{seat}" for seat in range(seats)]
    shares = []
    for deal in deals:
        wins = 0
        for hero in players:
            bots = {
                player: (bot if player == hero else opponent)(deal * seats + seat)
                for seat, player in enumerate(players)
            }
            wins += hero in recorded_round(rules, bots, deal).state.round_winners
        shares.append(wins / seats)
    return statistics.fmean(shares), 1.96 * statistics.stdev(shares) / len(shares) ** 0.5


def forecasts(rules: uno.Ruleset, seats: int, deal: int) -> list[tuple[float, bool]]:
    """For about one move in eight of a round, its chance by `evaluate`, and whether it won."""
    bots: dict[str, Bot] = {f"p{n}": HeuristicBot(deal * seats + n) for n in range(seats)}
    record, dice, found = recorded_round(rules, bots, deal), random.Random(deal), []
    for state, action in zip(record.states, record.actions, strict=False):
        if dice.random() < 1 / 8:
            rated = SearchBot(dice.getrandbits(32)).evaluate(uno.view(state, action.player))
            chance = next(each.worth for each in rated if each.action == action)
            found.append((chance, action.player in record.state.round_winners))
    return found


def calibration(
    rounds: list[list[tuple[float, bool]]],
) -> Iterator[tuple[int, float, float, float]]:
    """For each fifth of the scale: the positions, the mean chance, the share won and its error."""
    for fifth in range(5):
        groups = [[f for f in found if min(4, int(f[0] * 5)) == fifth] for found in rounds]
        if every := [forecast for group in groups for forecast in group]:
            said, won = (statistics.fmean(column) for column in zip(*every, strict=True))
            misses = [sum(has_won - chance - (won - said) for chance, has_won in g) for g in groups]
            yield len(every), said, won, 1.96 * math.hypot(*misses) / len(every)


class Blunderer(HeuristicBot):
    """Makes one blunder of the kind that it is given, at its first chance."""

    KINDS = ("no call", "needless draw", "wrong colour")

    def __init__(self, seed: int, kind: str) -> None:
        super().__init__(seed)
        self.kind = kind
        self.blunder: uno.Action | None = None

    def choose(self, view: uno.View) -> uno.Action:
        good = super().choose(view)
        if self.blunder or not isinstance(good, uno.Play) or len(view.hand) > 3:
            return good
        lacking = [c for c in view.colors if all(card.color != c for card in view.hand)]
        if self.kind == "no call" and good.uno:
            self.blunder = evolve(good, uno=False)
        elif self.kind == "needless draw" and not good.card.is_wild and view.phase == "turn":
            self.blunder = uno.Draw(good.player)
        elif self.kind == "wrong colour" and good.color and good.color not in lacking:
            self.blunder = evolve(good, color=lacking[0])
        return self.blunder or good

    def interject(self, view: uno.View) -> None:
        return None


def found_blunder(kind: str, deal: int) -> bool | None:
    """Whether a review finds the planted blunder, or `None` if the round gave no chance of one."""
    hero = Blunderer(deal, kind)
    record = recorded_round(uno.CLASSIC, {"p0": hero, "p1": HeuristicBot(deal)}, deal)
    if hero.blunder is None:
        return None
    at = next(n for n, action in enumerate(record.actions) if action is hero.blunder)
    moment = uno.Record(record.states[at])
    moment.play(hero.blunder)
    return bool(review(moment, "p0").mistakes)


def print_advice(only: str, seed: int, rounds: Callable[[int], int]) -> None:
    for name, seats in CALIBRATED:
        if only in (row := f"calibration, {seats} players, {name}"):
            deals = range(seed, seed + rounds(500))
            rules = uno.rules_from_dict({"base": name})
            found = [forecasts(rules, seats, deal) for deal in deals]
            for count, said, won, error in calibration(found):
                print(
                    f"{row:38} {count:6} said {said:5.1%}, won {won:5.1%} ±{error:.1%}", flush=True
                )
    if only in (row := "review of heuristic"):
        deals, start = range(seed, seed + rounds(40)), time.process_time()
        tables = [{"p0": HeuristicBot(deal), "p1": HeuristicBot(deal)} for deal in deals]
        reviews = [
            review(recorded_round(uno.CLASSIC, dict(bots), deal), "p0")
            for bots, deal in zip(tables, deals, strict=True)
        ]
        seconds = (time.process_time() - start) / len(deals)
        share = _share([move.better is not None for each in reviews for move in each.moves])
        print(f"{row:38} mistakes in {share} moves, {seconds:.1f} seconds a round", flush=True)
    for kind in Blunderer.KINDS:
        if only in (row := f"review of blunder, {kind}"):
            tried = (found_blunder(kind, deal) for deal in itertools.count(seed))
            planted = itertools.islice((found for found in tried if found is not None), rounds(20))
            print(f"{row:38} found {_share(list(planted))}", flush=True)


def _share(results: list[bool]) -> str:
    """With Wilson's 95% interval."""
    hits, count, square = sum(results), len(results), 1.96**2
    middle = (hits + square / 2) / (count + square)
    error = 1.96 * math.sqrt(hits * (count - hits) / count + square / 4) / (count + square)
    return f"{hits} ({max(0, middle - error):.0%} to {middle + error:.0%}) of {count}"


def thinking_times(rules: uno.Ruleset, seats: int, seed: int, limit: int) -> list[float]:
    """The CPU seconds that default `SearchBot`s take over a game's first unforced moves."""
    bots = {f"p{seat}": SearchBot(seed + seat) for seat in range(seats)}
    state = uno.new_game(list(bots), rules=rules, seed=seed)
    times: list[float] = []
    while len(times) < limit and not state.is_over:
        view = uno.view(state, state.current_player)
        start = time.process_time()
        action = bots[state.current_player].choose(view)
        if len(view.legal_actions) > 1:
            times.append(time.process_time() - start)
        state = uno.apply(state, action)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="How often each bot wins, with 95% intervals.")
    parser.add_argument("--quick", action="store_true", help="a trial run, too short to measure")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the rows with this text")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first deal")
    parser.add_argument("--rounds", type=int, metavar="N", help="the rounds of every match")
    options = parser.parse_args()
    if options.seed < 0:
        parser.error("--seed is 0 or more")

    def rounds(usual: int) -> int:
        return int(options.rounds or max(1, usual // (200 if options.quick else 1)))

    print(f"{'match':38} {'rounds':>6} {'won':>6} {'95%':>6} {'even':>5}")
    for match in matches():
        if options.only in str(match):
            count = max(2, rounds(match.rounds) // match.seats)
            deals = range(options.seed, options.seed + count)
            bot, opponent = BOTS[match.bot], BOTS[match.opponent]
            rate, error = win_rate(match.rules, bot, opponent, match.seats, deals)
            figures = f"{count * match.seats:6} {rate:6.1%} {f'±{error:.1%}':>6}"
            print(f"{match!s:38} {figures} {1 / match.seats:5.0%}", flush=True)

    print_advice(options.only, options.seed, rounds)

    for name in uno.PRESETS:
        row = f"seconds a move, 4 search, {name}"
        if options.only in row:
            rules = uno.rules_from_dict({"base": name})
            times = thinking_times(rules, 4, options.seed, 1 if options.quick else 15)
            print(f"{row:38} median {statistics.median(times):.2f}, longest {max(times):.2f}")


if __name__ == "__main__":
    main()
