"""Means, shares and quantiles with 95% intervals, from integer sums that merge exactly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, floor, hypot, inf, sqrt
from statistics import NormalDist

from attrs import Factory, define, frozen

_Z = NormalDist().inv_cdf(0.975)


@frozen
class Estimate:
    """A figure and its 95% interval. `x in estimate` tells whether the interval holds `x`.

    Attributes:
        value: What the sample gave.
        low: The interval's lower end.
        high: Its upper end. An end is infinite where the sample is too small to set one.
    """

    value: float
    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high


def difference(before: Estimate, after: Estimate) -> Estimate:
    """`after - before`, by Newcombe's method, which keeps the lopsidedness of each interval."""
    change = after.value - before.value
    down = hypot(after.value - after.low, before.high - before.value)
    up = hypot(after.high - after.value, before.value - before.low)
    return Estimate(change, change - down, change + up)


def wilson(successes: float, trials: float) -> Estimate:
    """The share of independent trials. With none, it could be anything."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    share, pull = successes / trials, _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low = 0.0 if share == 0 else centre - reach
    return Estimate(share, low, 1.0 if share == 1 else centre + reach)


@define
class Sample:
    """Whole numbers, 0 or more, that come in independent groups, such as the rounds of a game.

    A figure is then a ratio of two sums over the groups, `y` and the size `n`, whose variance needs
    the sums of `y * y`, `y * n` and `n * n`. For a mean, `y` is the group's total. For a quantile
    it is the number of its values up to a bound that isn't known yet, so those two sums are kept
    by value: `_yy_steps` and `_yn_steps` hold how much each grows as the bound reaches the value.
    """

    counts: Counter[int] = Factory(Counter)
    groups: int = 0
    _yy: int = 0
    _yn: int = 0
    _nn: int = 0
    _yy_steps: Counter[int] = Factory(Counter)
    _yn_steps: Counter[int] = Factory(Counter)

    def add_group(self, values: Sequence[int]) -> None:
        total, size = sum(values), len(values)
        self.groups += 1
        self._yy += total * total
        self._yn += total * size
        self._nn += size * size
        for below, value in enumerate(sorted(map(int, values))):
            self.counts[value] += 1
            self._yy_steps[value] += 2 * below + 1
            self._yn_steps[value] += size

    def add_each(self, values: Iterable[int]) -> None:
        """Add each value as a group of its own."""
        counts = {int(value): times for value, times in Counter(values).items()}
        size = sum(counts.values())
        self.groups += size
        self._yy += sum([value * value * times for value, times in counts.items()])
        self._yn += sum([value * times for value, times in counts.items()])
        self._nn += size
        for steps in (self.counts, self._yy_steps, self._yn_steps):
            steps.update(counts)

    def merge(self, other: Sample) -> None:
        self.groups += other.groups
        self._yy += other._yy
        self._yn += other._yn
        self._nn += other._nn
        self.counts.update(other.counts)
        self._yy_steps.update(other._yy_steps)
        self._yn_steps.update(other._yn_steps)

    @property
    def size(self) -> int:
        return self.counts.total()

    @property
    def total(self) -> int:
        return sum(value * times for value, times in self.counts.items())

    def mean(self) -> Estimate:
        """A score interval for counts. It leans upwards, as they do, where evidence is thin."""
        mean = self.total / self.size
        if self.groups < 2:
            return Estimate(mean, 0.0, inf)
        variance = self._variance(self.total, self._yy, self._yn)
        if not variance:  # a few groups could still differ, unseen
            reach = _Z**2 / self.groups
            return Estimate(mean, max(0.0, mean - reach), mean + reach)
        spread = _student(self.groups - 1) ** 2 * variance
        lean = spread / (2 * mean)
        reach = sqrt(spread + lean**2)
        return Estimate(mean, mean + lean - reach, mean + lean + reach)

    def share(self) -> Estimate:
        """For zeros and ones: Wilson's interval, at the sample's effective size."""
        share = self.total / self.size
        worth = self._worth(self.total, self._yy, self._yn)
        interval = wilson(share * worth, worth)
        return Estimate(share, interval.low, interval.high)

    def quantile(self, percent: int) -> Estimate:
        """The least value with this much of the sample at or below it, and Woodruff's interval."""
        size, share = self.size, percent / 100
        value = self._ranked(ceil(size * percent / 100))
        y, yy, yn = (
            sum(step for at, step in steps.items() if at <= value)
            for steps in (self.counts, self._yy_steps, self._yn_steps)
        )
        reach = _Z * size * sqrt(share * (1 - share) / self._worth(y, yy, yn))
        middle = size * share + 0.5  # the half corrects for continuity
        low, high = floor(middle - reach), ceil(middle + reach)
        return Estimate(value, self._ranked(low), self._ranked(high))

    def _ranked(self, rank: int) -> float:
        """The value at this rank, counted from 1, or the bound on what lies outside the sample."""
        if rank < 1:
            return 0.0
        for value in sorted(self.counts):
            rank -= self.counts[value]
            if rank <= 0:
                return float(value)
        return inf

    def _variance(self, y: int, yy: int, yn: int) -> float:
        """Of the ratio `y / size`, by the delta method. It stays in integers until the division."""
        n, groups = self.size, self.groups
        residuals = yy * n * n - 2 * yn * y * n + self._nn * y * y
        return residuals * groups / (max(1, groups - 1) * n**4)

    def _worth(self, y: int, yy: int, yn: int) -> float:
        """How many independent trials would tell as much about the share `y / size`."""
        size, variance = self.size, self._variance(y, yy, yn)
        if size == self.groups or not variance:
            return self.groups
        worth = y * (size - y) / size**2 / variance * (_Z / _student(self.groups - 1)) ** 2
        return min(size, worth)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: by Fisher's series, which is within 1% from 3 degrees up."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom ** (power + 1) for power, term in enumerate(terms))
