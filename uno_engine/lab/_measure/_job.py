"""A checked description of what is to be played, which is all that a worker is sent."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from attrs import frozen

from uno_engine.bots._seating import Bot
from uno_engine.core import Ruleset, check_ruleset
from uno_engine.engine._start import begin, seat
from uno_engine.model._errors import SetupError, UnoError, quote
from uno_engine.model._notebook import printable
from uno_engine.model._shuffle import check_seed, sample, words

BotFactory: TypeAlias = Callable[[int], Bot]

DEFAULT_ROUNDS = 1_000
MAX_ACTIONS = 10_000
MAX_ROUNDS = 1_000
_MOST = 10**12


@frozen
class Entrant:
    name: str  # for messages
    factory: BotFactory

    def make(self, seed: int) -> Bot:
        try:
            bot = self.factory(seed)
        except Exception as error:
            raise UnoError(f"Can't make {self.name} from a seed: {explained(error)}") from error
        for method in ("choose", "interject"):
            if not callable(getattr(bot, method, None)):
                raise UnoError(f"{self.name} is not a bot: it has no {method} method.")
        return bot


@frozen
class Job:
    """Independent units of play, each a round or a whole game, numbered from 0.

    Attributes:
        entrants: The bots, or none for random play on the table itself.
        rotate: Whether they change seats from unit to unit.
        duplicate: Whether they keep the same deal until each has played it from every seat.
        firing: Whether to count when each rule has a say.
    """

    rules: Ruleset
    players: int
    units: int
    whole_games: bool
    seed: int
    max_actions: int
    max_rounds: int
    entrants: tuple[Entrant, ...] = ()
    rotate: bool = False
    duplicate: bool = False
    firing: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"seat {number + 1}" for number in range(self.players))

    @property
    def units_per_deal(self) -> int:
        return self.players if self.duplicate else 1

    @property
    def first_seed(self) -> int:
        """The first deal's seed; the rest count up. It is hashed so that two runs share none."""
        high, low = words(self.seed, 0, 2)
        return high << 32 | low

    def seating(self, unit: int) -> tuple[int, ...]:
        """Which entrant has each seat. A line-up is drawn, and then goes once round the table.

        Rotation alone would keep neighbours together, and it matters whom one sits after.
        """
        if not self.rotate:
            return tuple(range(self.players))
        lap, shift = divmod(unit, self.players)
        order = sample(self.seed, lap + 1, range(len(self.entrants)), self.players)
        return (*order[shift:], *order[:shift])


def plan(
    rules: Ruleset,
    players: int,
    rounds: int | None,
    games: int | None,
    seed: int,
    max_actions: int,
    max_rounds: int,
) -> Job:
    """The job for these arguments, or the error that names the bad one."""
    check_ruleset(rules)
    if type(players) is not int or not rules.min_players <= players <= rules.max_players:
        raise SetupError(
            f"These rules are for {rules.min_players} to {rules.max_players} players, "
            f"not {quote(players)}."
        )
    if rounds is not None and games is not None:
        raise UnoError("Give rounds or games, not both.")
    if games is not None:
        units = check_count("games", games)
    else:
        units = DEFAULT_ROUNDS if rounds is None else check_count("rounds", rounds)
    caps = check_count("max_actions", max_actions), check_count("max_rounds", max_rounds)
    job = Job(rules, players, units, games is not None, check_seed(seed), *caps)
    try:
        begin(seat(rules, job.names, seed))  # a rule may refuse this table
    except UnoError:
        raise
    except Exception as error:
        raise broken_rule(error) from error
    return job


def one_per_seat(bots: Sequence[BotFactory], players: int) -> tuple[Entrant, ...]:
    if not isinstance(bots, Sequence) or isinstance(bots, str):
        raise UnoError(f"bots is a list with a factory for each seat, not {quote(bots)}.")
    if len(bots) != players:
        raise UnoError(f"{players} players need {players} bots, not {len(bots)}.")
    return tuple(entrant(name_of(factory), factory) for factory in bots)


def entrant(name: str, factory: BotFactory) -> Entrant:
    if not callable(factory):
        raise UnoError(
            f"Give a factory from a seed to a bot, such as its class, not {quote(factory)}."
        )
    return Entrant(printable(name), factory)


def name_of(factory: object) -> str:
    if isinstance(factory, partial):
        settings = ", ".join(f"{key}={quote(value)}" for key, value in factory.keywords.items())
        return name_of(factory.func) + (f"({settings})" if settings else "")
    return str(getattr(factory, "__name__", type(factory).__name__))


def explained(error: BaseException) -> str:
    """The error in one line."""
    text = str(error) if isinstance(error, UnoError) else f"{type(error).__name__}: {error}"
    return printable(" ".join(text.split()))


def broken_rule(error: BaseException) -> UnoError:
    return UnoError(f"These rules can't be played out, and verify can show why. {explained(error)}")


def check_count(name: str, value: object) -> int:
    if type(value) is not int or not 1 <= value <= _MOST:
        raise UnoError(f"{name} is a whole number from 1 to {_MOST:,}, not {quote(value)}.")
    return value
