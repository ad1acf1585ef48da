"""Confidence intervals and a paired test. All replies to a row and to its twin are one cluster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import exp, fsum, lgamma, log, sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Estimate = dict[str, float]
"""`mean`, `low`, `high`, and the count `n`."""


@dataclass
class Mean:
    """The running sums that a mean and its cluster-robust variance need."""

    clusters: float = 0
    count: float = 0
    total: float = 0
    count_squares: float = 0
    total_squares: float = 0
    products: float = 0
    rows: float = 0

    def add(self, values: Sequence[float], rows: int | None = None) -> None:
        """Add one cluster's values. They come from `rows` rows, by default one each."""
        if values:
            count, total = len(values), sum(values)
            self.clusters += 1
            self.count += count
            self.rows += min(rows or count, count)
            self.total += total
            self.count_squares += count * count
            self.total_squares += total * total
            self.products += count * total

    def _scatter(self, centre: float) -> float:
        return max(0.0, self.total_squares - 2 * centre * self.products + centre * centre * self.count_squares)

    def share(self) -> Estimate | None:
        """For values from 0 to 1: Wilson's interval, at the number of independent rows that the clusters are worth."""
        if not self.count:
            return None
        mean = min(1.0, self.total / self.count)
        variance = self._scatter(mean) / self.count**2
        worth = mean * (1 - mean) / variance if variance > 1e-15 else self.clusters
        worth = min(max(worth, self.clusters), self.count)
        if worth > self.rows:  # a few rows can look alike by luck, and their samples would then pass for more rows
            worth = max(self.rows, worth * _trust(self.clusters))
        spare = _Z * _Z / worth
        centre, half = mean + spare / 2, sqrt(spare * mean * (1 - mean) + spare * spare / 4)
        return self._estimate(mean, max(0.0, centre - half) / (1 + spare), min(1.0, (centre + half) / (1 + spare)))

    def difference(self) -> Estimate | None:
        """For paired differences from -1 to 1: Agresti and Min's interval, with clusters in the place of rows.

        It adds half a cluster for each of the four outcomes, so that runs which never differ still get a width.
        """
        if not self.count:
            return None
        size = self.count / self.clusters
        count = self.count + 2 * size
        centre = self.total / count
        half = _Z * sqrt(self._scatter(centre) + size * size * (1 + 2 * centre * centre)) / count
        return self._estimate(self.total / self.count, max(-1.0, centre - half), min(1.0, centre + half))

    def _estimate(self, mean: float, low: float, high: float) -> Estimate:
        return {"mean": round(mean, 6), "low": round(low, 6), "high": round(high, 6), "n": int(self.count)}


def _trust(clusters: float) -> float:
    """Korn and Graubard's discount for a variance that comes from so few clusters, with a series for Student's t."""
    if (freedom := clusters - 1) < 1:
        return 0.0
    t = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    return freedom / clusters * (_Z / t) ** 2


def sign_flip_p(gains: Mapping[int, int]) -> float:
    """The exact two-sided p-value of a net gain, if each cluster were as likely to have gone the other way.

    `gains` counts the clusters by how many more rows the second run got right, -2 to 2. Without twins, this is
    McNemar's exact test.
    """
    net = abs(sum(gain * count for gain, count in gains.items()))
    ones, twos = (gains.get(size, 0) + gains.get(-size, 0) for size in (1, 2))
    at_least = [*accumulate(_fair_coins(ones), initial=0.0)][::-1]
    tail = fsum(
        weight * at_least[min(ones + 1, max(0, (net - 2 * (2 * heads - twos) + ones) // 2))]
        for heads, weight in enumerate(_fair_coins(twos))
    )
    return min(1.0, 2 * tail)


def _fair_coins(count: int) -> list[float]:
    whole = lgamma(count + 1) - count * log(2)
    return [exp(whole - lgamma(heads + 1) - lgamma(count - heads + 1)) for heads in range(count + 1)]
