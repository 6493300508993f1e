"""Rules that depend on something outside the table."""

import random
import time
from collections import Counter
from datetime import date

from attrs import frozen

from planted import broken
from uno_engine import (
    Card,
    Event,
    Play,
    Rule,
    StatefulRule,
    Table,
    Veto,
)


@frozen
class EveryFifthCard(Rule):
    """Every fifth card played makes the next player draw."""

    played = []  # Shared by every game, and by every branch of one.

    def on_play(self, table, play):
        self.played.append(play.card)
        if len(self.played) % 5 == 0:
            table.fine(table.after(play.player), 1, "fifth")


@frozen
class FineForTrying(Rule):
    """Trying to go out on a wild costs a card."""

    def veto_play(self, table, player, card):
        if card.is_wild and table.cards_left(player, card) == 0:
            table.fine(player, 1, "wild_finish")  # A veto is asked whenever moves are listed.
            return Veto("wild_finish", "You can't go out on a wild.")
        return None


@frozen
class DiceDraw(Rule):
    """A Draw Two's victim also draws a roll of a die."""

    def on_play(self, table, play):
        if play.card.kind == "draw2":
            table.fine(table.after(play.player), random.randint(1, 6), "die")  # Not `pick`.


@frozen
class Stopwatch(StatefulRule[int]):
    """The time of the last play is kept, for a speed bonus."""

    public = True

    def on_play(self, table, play):
        table.remember(self, time.perf_counter_ns())  # No replay has the same clock.


@frozen
class EveryoneDraws(Rule):
    def on_play(self, table, play):
        if play.card.is_wild:
            for player in set(table.active):  # The order decides who gets which card.
                table.take(player, 1, "all")


@frozen
class CommonestColor(Rule):
    def on_play(self, table, play):
        if play.card.kind == "skip":
            counts = Counter(card.color for card in table.discard_pile if card.color)
            table.set_color(max({*counts}, key=counts.get))  # A tie goes by the set's order.


@frozen
class LeaderPays(Rule):
    """A Wild makes the opponent with fewest cards draw one; a set's order breaks the ties."""

    def applies_to(self, card: Card) -> bool:
        return card.kind == "wild"

    def on_play(self, table: Table, play: Play) -> None:
        others = set(table.active) - {play.player}
        table.fine(min(others, key=table.hand_size), 1, "leader")


_SKIPS: Counter[str] = Counter()


@frozen
class TenthSkip(Rule):
    """Every tenth Skip that you play costs you a card; the tally is global to all games."""

    def applies_to(self, card: Card) -> bool:
        return card.kind == "skip"

    def before_play(self, table: Table, play: Play) -> None:
        _SKIPS[play.player] += 1
        if _SKIPS[play.player] % 10 == 0:
            table.fine(play.player, 1, "tenth_skip")


@frozen
class SundayDouble(Rule):
    """Penalties are doubled on Sundays; it reads the calendar, so a replay can differ."""

    def adjust_penalty(self, table: Table, count: int) -> int:
        return count * 2 if date.today().weekday() == 6 else count


@frozen
class CaughtCoinToss(Rule):
    """Whoever is caught tosses a coin for one more card; it uses `random`, not `table.pick`."""

    def on_take(self, table: Table, player: str, count: int, reason: str) -> None:
        if reason == "caught" and random.random() < 0.5:
            table.take(player, 1, "coin")


_LAST_WINNERS = []


@frozen
class WinnersHandicap(Rule):
    """Whoever won the last round is dealt one card more."""

    def on_round_end(self, table):
        _LAST_WINNERS[:] = table.round_winners  # Of whichever game last ended a round.

    def adjust_hand_size(self, table, player, count):
        return count + (player in _LAST_WINNERS)


@frozen
class NoColorTwice(Rule):
    """A wild can't name the colour that the last wild named."""

    named = {}  # Shared by every game.

    def applies_to(self, card):
        return card.is_wild

    def after_play(self, table, play):
        self.named["last"] = play.color

    def vary_play(self, table, plays):
        return tuple(play for play in plays if play.color != self.named.get("last"))


@frozen
class Recap(Event):
    last: str


_last_out = ""


@frozen
class RecapOnZero(Rule):
    """A 0 reminds the table who last went out."""

    events = (Recap,)

    def on_round_end(self, table):
        global _last_out
        _last_out = "".join(table.finished[:1])

    def on_play(self, table, play):
        if play.card.number == 0:
            table.emit(Recap(_last_out))  # Only an event differs, and never the state.


class _Pot:
    points = 0


@frozen
class Jackpot(Rule):
    """The last Wild Draw Four sets a jackpot, which the round's winner gets."""

    def on_play(self, table, play):
        if play.card.kind == "wild-draw4":
            _Pot.points = 10 * table.hand_size(play.player)  # Of whichever game had the last one.

    def adjust_scores(self, table, points):
        return {p: gain + _Pot.points * (p in table.round_winners) for p, gain in points.items()}


BROKEN = [
    broken(Jackpot, "impure"),
    broken(WinnersHandicap, "impure"),
    broken(NoColorTwice, "impure"),
    broken(RecapOnZero, "impure"),
    broken(EveryFifthCard, "impure"),
    broken(FineForTrying, "impure"),
    broken(DiceDraw, "impure"),
    broken(Stopwatch, "impure"),
    broken(EveryoneDraws, "impure"),
    broken(CommonestColor, "impure"),
    broken(LeaderPays, "impure"),
    broken(TenthSkip, "impure"),
    broken(SundayDouble, "impure"),
    broken(CaughtCoinToss, "impure"),
]
