"""Takes turns by weight, evenly and for ever, with any turn reachable without counting up to it."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, lcm

from .errors import OptionError

FINEST_RATIO = 10_000

_GOLDEN = 0.6180339887498949
_TURNS_PER_MEMBER_IN_A_STRETCH = 4


class Rota:
    """A member with n turns in a lap takes them at the times (0 + phase) / n, (1 + phase) / n and so on.

    Every phase is one half, unless they are `staggered`. Then neighbours in the list lie far apart in time, so that
    a run of many members, such as a domain's tasks, is spread through the lap even if their weights are equal.
    """

    def __init__(self, weights: Sequence[float], *, staggered: bool = False) -> None:
        self.turns = _whole_weights(weights)
        self.lap = sum(self.turns)
        self._phases = [(0.5 + member * _GOLDEN * staggered) % 1 for member in range(len(weights))]
        self._stretch: tuple[int, list[tuple[float, int, int]]] = (0, [])

    def locate(self, index: int) -> tuple[int, int]:
        """The member who takes a turn, and how many turns that member took before."""
        laps, position = divmod(index, self.lap)
        first, stretch = self._stretch
        if not 0 <= position - first < len(stretch):
            first, stretch = self._stretch = self._around(position)
        _, member, turn = stretch[position - first]
        return member, laps * self.turns[member] + turn

    def _around(self, position: int) -> tuple[int, list[tuple[float, int, int]]]:
        """A stretch of the lap that holds the position, and where it starts. No member is a turn off its share."""
        slack = len(self.turns) + 1
        early, late = (position - slack) / self.lap, (position + _TURNS_PER_MEMBER_IN_A_STRETCH * slack) / self.lap
        first, stretch = 0, []
        for member, (turns, phase) in enumerate(zip(self.turns, self._phases, strict=True)):
            taken = min(max(ceil(early * turns - phase) - 1, 0), turns)
            while taken < turns and (taken + phase) / turns < early:
                taken += 1
            first += taken
            while taken < turns and (time := (taken + phase) / turns) < late:
                stretch.append((time, member, taken))
                taken += 1
        return first, sorted(stretch)


def _whole_weights(weights: Sequence[float]) -> list[int]:
    least = min(weights)
    ratios = [weight / least for weight in weights]
    if max(ratios) > FINEST_RATIO:
        raise OptionError(f"Weights may differ by a factor of {FINEST_RATIO:,} at most; raise the smallest.")
    simple = [Fraction(ratio).limit_denominator(100) for ratio in ratios]
    scale = min(lcm(*(ratio.denominator for ratio in simple)), 100, int(10 * FINEST_RATIO / max(ratios)))
    return [round(ratio * scale) for ratio in simple]
