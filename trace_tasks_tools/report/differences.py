"""The one test behind every difference between runs. Its interval excludes zero exactly when p is under 0.05.

It is a score test on the clusters' gains, with a continuity correction. The variance under a supposed difference is
that of the likeliest gains with that mean, which may include gains at the far bound that no row has shown. For one
reply a row this is Tango's test. Where all gains are whole, the exact sign-flip test decides about zero.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import erfc, fsum, sqrt
from statistics import NormalDist

from .intervals import CONFIDENCE, Estimate, sign_flip_p

ALPHA = round(1 - CONFIDENCE, 6)

_HALVINGS = 32
_DIGITS = 6
_GAIN_DIGITS = 9
_LEAST_P = 1e-300


class Gains:
    """How much better one run did than another, cluster by cluster."""

    def __init__(self) -> None:
        self._totals = Counter[float]()
        self._largest = 0
        self.count = 0

    def add(self, before: Sequence[float], after: Sequence[float]) -> None:
        """Add a row, or a row and its twin, as each run's values from 0 to 1. Both runs must have them."""
        if before and after:
            self._totals[round(sum(after) - sum(before), _GAIN_DIGITS)] += 1
            self._largest = max(self._largest, len(before))
            self.count += len(before)

    def difference(self, comparisons: int = 1) -> Estimate | None:
        """The mean gain, its interval and its `p_value`, both with Bonferroni's correction for `comparisons`."""
        if not self.count:
            return None
        critical = _z_of(ALPHA / comparisons)
        net = fsum(total * clusters for total, clusters in self._totals.items())
        # The work is done on a net gain, and a net loss is its mirror image.
        sign = -1 if net < 0 else 1
        towards, away = (self._descent(side) for side in (sign, -sign))
        mean, near, far = abs(net) / self.count, towards.limit(critical), -away.limit(critical)
        if all(total == round(total) for total in self._totals):
            p_value = sign_flip_p({round(total): clusters for total, clusters in self._totals.items()})
        else:
            p_value = erfc(max(0.0, towards.z_at_zero()) / sqrt(2))
        corrected = min(1.0, p_value * comparisons)
        if (near > 0) != (corrected < ALPHA):
            # The score test only approximates the exact one. Where they part, the limit is taken from the p-value.
            near = mean * (1 - critical / _z_of(p_value))
        low, high = sorted(sign * max(-1.0, min(1.0, limit)) for limit in (near, far))
        return {
            "mean": round(net / self.count, _DIGITS) + 0.0,
            "low": round(low, _DIGITS) or low,
            "high": round(high, _DIGITS) or high,
            "n": self.count,
            "p_value": corrected,
        }

    def _descent(self, sign: int) -> "_Descent":
        size = self.count / self._totals.total()
        return _Descent({sign * total / size: times for total, times in self._totals.items()}, self._largest / size)


def significant(difference: Estimate) -> bool:
    """Whether the interval excludes zero."""
    return difference["p_value"] < ALPHA


def _z_of(p_value: float) -> float:
    return -NormalDist().inv_cdf(max(p_value, _LEAST_P) / 2)


class _Descent:
    """The test of each supposed mean below the observed one, for gains that cannot be under `-bound`.

    The likeliest gains with a lower mean weigh each observed gain by 1 / (gain + pole). A `step` from 0 to 1 brings the
    pole in from infinity to the bound, and one from 1 to 2 moves weight on to the bound itself.
    """

    def __init__(self, gains: Mapping[float, int], bound: float) -> None:
        self._gains, self._bound = list(gains.items()), bound
        self._clusters = sum(gains.values())
        self._mean = fsum(gain * times for gain, times in self._gains) / self._clusters
        moved = fsum(abs(gain) * times for gain, times in self._gains)
        # The size of a typical flip, which is the usual correction of 1 where rows are right or wrong.
        self._correction = fsum(gain * gain * times for gain, times in self._gains) / moved if moved else 0.0

    def limit(self, critical: float) -> float:
        """The lowest mean that the test does not reject."""
        return self._first(lambda _, z: z > critical)[0]

    def z_at_zero(self) -> float:
        """The test statistic of a mean of zero."""
        return self._first(lambda supposed, _: supposed <= 0)[1]

    def _first(self, reached: Callable[[float, float], bool]) -> tuple[float, float]:
        before, after = 0.0, 2.0
        for _ in range(_HALVINGS):
            step = (before + after) / 2
            before, after = (before, step) if reached(*self._test(step)) else (step, after)
        return self._test((before + after) / 2)

    def _test(self, step: float) -> tuple[float, float]:
        """The supposed mean at a step, and its z."""
        pole = self._bound / min(step, 1 - 1e-12)
        harmonic = self._clusters / sum(times / (gain + pole) for gain, times in self._gains)
        harmonic *= min(1.0, 2 - step)
        supposed = harmonic - pole
        shortfall = self._clusters * (self._mean - supposed)
        if shortfall <= self._correction:
            return supposed, 0.0
        return supposed, (shortfall - self._correction) / sqrt(shortfall * harmonic)
