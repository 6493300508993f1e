"""Plays one batch of a job. What happens depends on the job and the batch's place in it alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

from uno_engine.bots._playout import play_round, random_jump
from uno_engine.bots._random import random_action, seeded
from uno_engine.bots._seating import Bot, next_on_table
from uno_engine.engine._moves import bluffs, moves
from uno_engine.engine._opening import deal_round
from uno_engine.engine._reducer import perform
from uno_engine.engine._rounds import standings
from uno_engine.engine._start import empty_table
from uno_engine.engine._turns import settle
from uno_engine.engine._view import View
from uno_engine.lab._firing import can_fire, watched_book
from uno_engine.lab._measure._job import Entrant, Job, broken_rule, explained
from uno_engine.lab._measure._tally import Entrants, MeteredTable, Round, Tally
from uno_engine.model._actions import Action, Deal
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._pending import AT_REST, GAME_OVER, ROUND_OVER
from uno_engine.model._shuffle import words


class _BotFault(UnoError):
    """The bot is to blame, not the rules."""


def play_batch(job: Job, units: range) -> Tally:
    try:
        batch = _Batch(job, units)
        return batch.play_games() if job.whole_games else batch.play_rounds()
    except _BotFault as error:
        raise UnoError(str(error)) from error.__cause__
    except Exception as error:
        raise broken_rule(error) from error


class _Batch:
    def __init__(self, job: Job, units: range) -> None:
        self.job = job
        self.units = units
        self.tally = Tally()
        self.first_seed = job.first_seed
        # One stream serves the batch, since seeding one costs as much as several moves.
        self.random = seeded(self.first_seed + units.start)
        self.bots: dict[str, Bot] = {}
        self.seating = job.seating(units.start)

        self.blank = MeteredTable.__new__(MeteredTable)
        self.blank.__setstate__(empty_table(job.rules, job.names, 0).key())
        self.says: Counter[str] = Counter()
        self.fired: dict[str, list[int]] = {}  # by rule, a count for each round not yet tallied
        if job.firing:
            self.blank.book = watched_book(job.rules, self.says)
            self.fired = {rule: [] for rule in can_fire(job.rules)}
        self.move_by_move = job.firing or bool(job.entrants)

    def play_rounds(self) -> Tally:
        tables: Iterable[MeteredTable] = map(self._sit_down, self.units)
        if not self.move_by_move:
            # Dealing them all first is quicker: its code and that of play evict each other from
            # the processor's caches.
            tables = list(tables)
        rounds = []
        for table in tables:
            rounds.append(self._play(table))
            if self.job.rotate:
                self._note_winners(table.round_winners)
        if not self.job.rotate:
            for winners, times in Counter([played[-1] for played in rounds]).items():
                self._note_winners(winners, times)
        self.tally.add_rounds(rounds, self.fired, one_game=False)
        return self.tally

    def play_games(self) -> Tally:
        for unit in self.units:
            table = self._sit_down(unit)
            rounds = [self._play(table)]
            leaders = []
            while table.phase is ROUND_OVER and len(rounds) < self.job.max_rounds:
                leaders.append(standings(table)[0])
                dealer = table.turn
                table.reset_meters()
                perform(table, Deal(dealer))
                rounds.append(self._play(table, dealer))
            self._note_winners(table.winners)
            self.tally.add_rounds(rounds, self.fired, one_game=True)
            self.fired = {rule: [] for rule in self.fired}

            halfway = leaders[len(rounds) // 2 - 1] if leaders else table.players
            counts = {
                "game_rounds": len(rounds),
                "game_length": sum(played[0] for played in rounds) + len(rounds) - 1,  # the deals
                "game_comebacks": any(winner not in halfway for winner in table.winners),
                "cut_games": table.phase is not GAME_OVER,
            }
            for name, count in counts.items():
                self.tally.samples[name].add_group([count])
        return self.tally

    def _sit_down(self, unit: int) -> MeteredTable:
        """The unit's table, with its first round dealt."""
        table = self.blank.copy()
        table.seed = self.first_seed + unit
        if self.job.entrants:
            self.seating = self.job.seating(unit)
            seeds = words(table.seed, 0, len(self.seating))  # the shuffles count from 1
            for player, index, seed in zip(table.players, self.seating, seeds, strict=True):
                self.bots[player] = _Refereed(self.job.entrants[index], seed)
        table.reset_meters()
        deal_round(table, table.dealer)
        settle(table)
        return table

    def _play(self, table: MeteredTable, last: str | None = None) -> Round:
        """Play the round that has been dealt, to its end or to the cap."""
        if self.move_by_move:
            actions = self._step_through(table, last)
        else:
            actions = play_round(table, self.random, self.job.max_actions, last)
        winners = table.round_winners
        return (
            actions,
            table.largest_hand,
            table.largest_penalty,
            table.laggard in winners,
            table.phase in AT_REST,
            winners,
        )

    def _step_through(self, table: MeteredTable, last: str | None) -> int:
        actions = 0
        fired: Counter[str] = Counter()
        while True:
            # A hook may be asked many times for one move, so each move counts once at most.
            if self.says:
                fired.update(self.says.keys())
                self.says.clear()
            if table.phase in AT_REST or actions == self.job.max_actions:
                break
            action = self._next_action(table, last)
            perform(table, action)
            last = action.player
            actions += 1
        for rule, counts in self.fired.items():
            counts.append(fired[rule])
        return actions

    def _next_action(self, table: MeteredTable, last: str | None) -> Action:
        if self.bots:
            action = next_on_table(table, self.bots, last)
        else:
            action = random_jump(table, self.random, last) if table.book.offer_cards else None
        if action is None:
            legal = moves(table, table.current)
            action = random_action(legal, bluffs(table, legal), self.random)
        return action

    def _note_winners(self, winners: tuple[str, ...], times: int = 1) -> None:
        seats = self.blank.players
        won: Entrants = tuple(sorted(self.seating[seats.index(winner)] for winner in winners))
        self.tally.outcomes[tuple(sorted(self.seating)), won] += times


class _Refereed:
    """A bot whose every answer is checked, since the table takes an action on trust."""

    def __init__(self, entrant: Entrant, seed: int) -> None:
        self._name = entrant.name
        try:
            self._bot = entrant.make(seed)
        except UnoError as error:
            raise _BotFault(str(error)) from error.__cause__

    def choose(self, view: View) -> Action:
        if not view.legal_actions:
            raise UnoError("The current player has no move.")
        return self._listed(self._ask(self._bot.choose, view), view)

    def interject(self, view: View) -> Action | None:
        action = self._ask(self._bot.interject, view)
        return None if action is None else self._listed(action, view)

    def _ask(self, method: Callable[[View], object], view: View) -> object:
        try:
            return method(view)
        except Exception as error:
            raise _BotFault(f"{self._name} failed in {view.player}. {explained(error)}") from error

    def _listed(self, action: object, view: View) -> Action:
        for listed in view.legal_actions:
            if listed is action or listed == action:
                return listed
        raise _BotFault(
            f"{self._name} in {view.player} chose {quote(action)}, "
            "which is not in view.legal_actions."
        )
