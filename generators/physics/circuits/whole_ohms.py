"""Whole numbers of ohms that combine into a given whole number."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import gcd

from trace_tasks_core import Stream, require

_MOST_OHMS, _MOST_CLOSE_OHMS = 90, 480
_CLOSE_RATIO = 4
_LONGEST_LEG = 20
_BALANCED_SHARE = 0.2
_LEAST_IMBALANCE = 3
"""How unlike the two sides' ratios are in a bridge that is not balanced. With less, its middle hardly matters."""


def _is_close(pair: tuple[int, int]) -> bool:
    return max(pair) <= min(_CLOSE_RATIO * min(pair), _MOST_CLOSE_OHMS)


@cache
def parallel_pairs(ohms: int, close: bool) -> list[tuple[int, int]]:
    """With `close`, two equal halves are offered only where there is nothing else."""
    square = ohms * ohms
    pairs = [(ohms + d, ohms + square // d) for d in range(1, _MOST_CLOSE_OHMS) if square % d == 0]
    if not close:
        return [pair for pair in pairs if max(pair) <= _MOST_OHMS]
    pairs = list(filter(_is_close, pairs))
    return [(a, b) for a, b in pairs if a != b] or pairs


@cache
def series_pairs(ohms: int, first_splits: bool, second_splits: bool, close: bool) -> list[tuple[int, int]]:
    """Where it can, a side that splits in parallel gets a value that has more to offer than two equal halves."""
    pairs = [(first, ohms - first) for first in range(1, ohms) if not close or _is_close((first, ohms - first))]

    def is_varied(side: int, splits: bool) -> bool:
        return not splits or len(parallel_pairs(side, close)) > 1

    return [(a, b) for a, b in pairs if is_varied(a, first_splits) and is_varied(b, second_splits)] or pairs


@cache
def _stars() -> list[tuple[int, int, int, int]]:
    """The legs of each star whose triangle is whole, and the sum of their products two at a time."""
    stars = ((a, b, c, a * b + b * c + c * a) for a, b, c in product(range(2, _LONGEST_LEG + 1), repeat=3))
    return [star for star in stars if not any(star[3] % leg for leg in star[:3])]


@cache
def _unbalanced(ohms: int) -> list[tuple[int, ...]]:
    bridges: list[tuple[int, ...]] = []
    for stem, upper_leg, lower_leg, products in _stars():
        for upper, lower in parallel_pairs(ohms - stem, True) if 2 * stem <= ohms else ():
            upper_in, lower_in, middle = products // lower_leg, products // upper_leg, products // stem
            upper_out, lower_out = upper - upper_leg, lower - lower_leg
            less, more = sorted((upper_in * lower_out, lower_in * upper_out))
            if min(upper_out, lower_out) > 3 and more >= _LEAST_IMBALANCE * less:
                bridges.append((upper_in, upper_out, lower_in, lower_out, middle))
    return bridges


def bridge_arms(rng: Stream, ohms: int) -> Sequence[int]:
    """The five arms of a bridge. It is balanced, or its first triangle has a whole star."""
    if not rng.chance(_BALANCED_SHARE):
        require(_unbalanced(ohms))
        return rng.pick(_unbalanced(ohms))
    require(parallel_pairs(ohms, True))
    upper, lower = rng.pick(parallel_pairs(ohms, True))
    common = gcd(upper, lower)
    share = rng.integer(max(1, common // 3), max(1, 2 * common // 3))
    upper_in, lower_in = upper * share // common, lower * share // common
    return upper_in, upper - upper_in, lower_in, lower - lower_in, rng.integer(ohms, 2 * ohms)
