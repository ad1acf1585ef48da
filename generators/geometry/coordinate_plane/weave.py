"""Smooth curves through grid points, woven so that the eye can follow each one through every crossing.

No two share a grid point. Between two grid lines a pair crosses once at a clear angle, or keeps its distance.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations, product
from math import sqrt
from typing import NamedTuple

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import Point, cos, distance

STEEPEST = 2
_TIGHTEST_BEND = 4  # the second derivative
_SHARPEST_CROSSING = cos(32)
_CURVE_GAP = 0.28  # in squares, like the next
_CROSSING_GAP = 0.4
_SAMPLES = 16


class Piece(NamedTuple):
    """A cubic from one upright grid line to the next: its slope at the start, its rise, and its slope at the end."""

    leaving: int
    rise: int
    arriving: int

    def height(self, across: float) -> float:
        rest = 1 - across
        return across * (self.leaving * rest * rest + across * (self.rise * (3 - 2 * across) - self.arriving * rest))

    def slope(self, across: float) -> float:
        rest = 1 - across
        ends = self.leaving * rest * (1 - 3 * across) + self.arriving * across * (3 * across - 2)
        return ends + 6 * self.rise * across * rest

    @property
    def is_gentle(self) -> bool:
        """Whether it bends gently, and does not run along a grid line."""
        first = 6 * self.rise - 4 * self.leaving - 2 * self.arriving
        last = 6 * self.rise - 2 * self.leaving - 4 * self.arriving
        hugs_grid = self.rise == 0 and 0 in (self.leaving, self.arriving)
        return max(abs(first), abs(last)) <= _TIGHTEST_BEND and not hugs_grid


Span = tuple[int, Piece]
"""A piece and the height at which it starts."""

_SLOPES = range(-STEEPEST, STEEPEST + 1)
_GENTLE = [piece for piece in map(Piece._make, product(_SLOPES, repeat=3)) if piece.is_gentle]


@cache
def _orders(slope: int) -> list[tuple[Piece, ...]]:
    """Every order in which to try the pieces that leave at a slope."""
    return list(permutations(piece for piece in _GENTLE if piece.leaving == slope))


@cache
def outline(piece: Piece) -> list[Point]:
    """Points along a piece, from its start."""
    return [(step / _SAMPLES, piece.height(step / _SAMPLES)) for step in range(_SAMPLES + 1)]


@cache
def meeting(own: Piece, other: Piece, above: int) -> tuple[Point, ...] | None:
    """Where a piece is crossed by one that starts `above` it, from its own start. None if the eye could be misled."""
    gaps = [(x, above + theirs - y) for (x, y), (_, theirs) in zip(outline(own), outline(other), strict=True)]
    changes = [(x0, before, after) for (x0, before), (_, after) in pairwise(gaps) if (before > 0) != (after > 0)]
    if gaps[0][1] == 0 or gaps[-1][1] == 0 or len(changes) > 1:
        return None
    if not changes:
        apart = all(abs(gap) >= _CURVE_GAP * max(_length(own.slope(x)), _length(other.slope(x))) for x, gap in gaps)
        return () if apart else None
    x0, before, after = changes[0]
    x = x0 + before / (before - after) / _SAMPLES
    first, second = own.slope(x), other.slope(x)
    is_clear = abs(1 + first * second) <= _SHARPEST_CROSSING * _length(first) * _length(second)
    return ((x, own.height(x)),) if is_clear else None


def _length(slope: float) -> float:
    return sqrt(1 + slope * slope)


class _Strip:
    """What lies between two upright grid lines."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.crossings: list[Point] = []

    def openings(self, start: int, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, list[Point]]]:
        """The pieces that fit, with the crossings that each adds. Those that add none come last."""
        near = [(other, height - start) for height, other in self.spans if abs(height - start) <= 2 * STEEPEST]
        plain = []
        for piece in pieces:
            added = self._crossings(start, piece, near)
            if added:
                yield piece, added
            elif added is not None:
                plain.append((piece, added))
        yield from plain

    def _crossings(self, start: int, piece: Piece, near: Sequence[tuple[Piece, int]]) -> list[Point] | None:
        added: list[Point] = []
        for other, above in near:
            met = meeting(piece, other, above)
            if met is None:
                return None
            if met:
                added.append((met[0][0], start + met[0][1]))
        for index, (x, y) in enumerate(added):
            for u, v in self.crossings + added[:index]:
                if -_CROSSING_GAP < v - y < _CROSSING_GAP and distance((x, y), (u, v)) < _CROSSING_GAP:
                    return None
        return added


@cache
def _twists(slope: int, above: int, other: Piece, ahead: Piece) -> list[Piece]:
    """The pieces that cross one that starts `above` them, and can cross back over the piece `ahead` of that."""
    return [
        piece
        for piece in _orders(slope)[0]
        for back in _orders(piece.arriving)[0]
        if meeting(piece, other, above) and meeting(back, ahead, above + other.rise - piece.rise)
    ]


def _twisting(strips: Sequence[_Strip], column: int, before: int, start: int, pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces in a new order: first any that cross straight back over a curve, then any that prepare to."""
    back: list[Piece] = []
    over: list[Piece] = []
    for index, (height, other) in enumerate(strips[column].spans):
        if abs(height - start) <= STEEPEST:
            if column and (before > strips[column - 1].spans[index][0]) != (start > height):
                back += [piece for piece in pieces if meeting(piece, other, height - start)]
            elif column + 1 < len(strips):
                over += _twists(pieces[0].leaving, height - start, other, strips[column + 1].spans[index][1])
    return list(dict.fromkeys([*back, *over, *pieces]))


def _thread(rng: Stream, strips: Sequence[_Strip], start: int, tallest: int, twisted: bool) -> list[Span]:
    """Lay one more curve, level at both ends, by a random search that backs out of dead ends."""
    dead_ends: set[tuple[int, int, int]] = set()

    def onward(column: int, before: int, height: int, slope: int) -> list[Span] | None:
        if abs(height) > tallest or (column, height, slope) in dead_ends:
            return None
        if column == len(strips):
            return None if slope else []
        pieces: Sequence[Piece] = rng.pick(_orders(slope))
        if twisted:
            pieces = _twisting(strips, column, before, height, pieces)
        for piece, added in strips[column].openings(height, pieces):
            if (rest := onward(column + 1, height, height + piece.rise, piece.arriving)) is not None:
                strips[column].spans.append((height, piece))
                strips[column].crossings += added
                return [(height, piece), *rest]
        dead_ends.add((column, height, slope))
        return None

    if spans := onward(0, start, start, 0):
        return spans
    raise Reject


def weave(rng: Stream, starts: Sequence[int], columns: int, tallest: int, twisted: bool) -> list[list[Span]]:
    """A curve from each of the heights, across so many squares and no more than `tallest` from the x-axis.

    A `twisted` curve that crosses another crosses straight back where it can.
    """
    strips = [_Strip() for _ in range(columns)]
    return [_thread(rng, strips, start, tallest, twisted) for start in starts]
