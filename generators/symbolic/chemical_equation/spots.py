"""Where a card's chips lie: spots around its middle, at least one unit apart."""

from functools import cache
from itertools import product
from math import isqrt, sqrt
from typing import Literal

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Point, polar, rotated

Arrangement = Literal["rows", "heaps", "symbols", "halves"]
"""Lettered chips in rows or in heaps; or heaps of small symbols, or of half-filled rings, that a key names."""

HEAPS = ("spiral", "honeycomb")
_GOLDEN_ANGLE = 137.507764
_SPIRAL_STEP = 0.61
_REACH = 7
# How far a spot may seem to lie from where it does, which frays a heap's edge.
_FRAYING = 0.9
_SLIMNESS = 1.25


@cache
def chip_rows(counts: tuple[int, ...], columns: int, rows: int) -> tuple[int, ...]:
    """The chips in each row of a card, which is wider than `columns` only if it must be."""
    total = sum(counts)
    if total <= min(3, columns):
        return (total,)
    by_element = tuple(length for count in counts for length in _even(count, columns))
    if len(by_element) <= rows:
        return by_element
    return _even(total, max(-(-total // rows), min(columns, isqrt(total - 1) + 1)))


def _even(count: int, width: int) -> tuple[int, ...]:
    rows = -(-count // width)
    return tuple(count // rows + (row < count % rows) for row in range(rows))


@cache
def in_rows(lengths: tuple[int, ...]) -> list[Point]:
    """Centred rows of these lengths, in reading order."""
    return [
        (column - (length - 1) / 2, row - (len(lengths) - 1) / 2)
        for row, length in enumerate(lengths)
        for column in range(length)
    ]


@cache
def _packing(kind: str) -> list[Point]:
    """More spots than any heap needs, from the middle outwards. A spiral is a sunflower's, and has no straight rows."""
    if kind == "spiral":
        return [polar((0, 0), _SPIRAL_STEP * sqrt(seed + 1), _GOLDEN_ANGLE * seed) for seed in range(4 * _REACH**2)]
    steps = range(-_REACH, _REACH + 1)
    spots = [(column + row % 2 / 2, row * sqrt(3) / 2) for row, column in product(steps, steps)]
    return sorted(spots, key=lambda spot: spot[0] * spot[0] + spot[1] * spot[1])


def heap(rng: Stream, kind: str, count: int) -> list[Point]:
    """A ragged clump of spots, turned at random, in random order."""

    def remoteness(spot: Point) -> float:
        across, down = _SLIMNESS * abs(spot[0]), abs(spot[1])
        return max(across, down) + min(across, down) / 4 + rng.uniform(0, _FRAYING)

    spots = sorted(rotated(_packing(kind)[: 2 * count], rng.uniform(0, 360)), key=remoteness)[:count]
    middle_x, middle_y = Box.around(spots).center
    return rng.shuffled((x - middle_x, y - middle_y) for x, y in spots)
