"""Deals strips on to a table so that, however they are then stacked, it can be seen which lies on which.

No three share a point, no corner lies near another strip's edge, and nothing meets the end that may carry a letter.
The table is a raster of coarse cells, and a set of cells is the bits of one integer.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import Box, Point, cos, rotated, sin
from trace_tasks_core.draw.bitboards import mask_of

from .grounds import TAG_RADIUS
from .lattice import packed

_CELL, _ROW = 8, 192
_SLACK = 6  # no point is further than this from the middle of its cell
_CLEARANCE = 6
_TURN_STEP = 6
_LENGTHS, _SHORT = (0.8, 1.0), 0.6
_NARROWEST, _WIDEST, _LONGEST = 12, 72, 1040
_TAG_INSET = TAG_RADIUS + 7
_COVER, _ELBOW_ROOM, _LEAST_SIDE = 0.45, 1.22, 560
_TRIES, _PATIENCE, _PLACES = 100, 2, 8


class Strip(NamedTuple):
    """In pixels. `turn` is the bearing of the end that may carry a letter."""

    x: int
    y: int
    turn: int
    width: int
    length: int

    def points(self, offsets: list[Point]) -> list[Point]:
        """Offsets from the middle of an upright strip, as points on the table."""
        return rotated(offsets, self.turn, (self.x, self.y))

    def corners(self) -> list[Point]:
        across, along = self.width / 2, self.length / 2
        return self.points([(-across, -along), (across, -along), (across, along), (-across, along)])

    def ends(self) -> list[Point]:
        return self.points([(0, -self.length / 2), (0, self.length / 2)])

    def tag(self) -> Point:
        return self.points([(0, _TAG_INSET + self.width // 12 - self.length / 2)])[0]


class _Print(NamedTuple):
    """The cells of a strip whose box starts at the table's corner. `core` is surely on it, and `body` may be."""

    strip: Strip
    core: int
    body: int
    edge: int
    tag: int
    corners: tuple[int, ...]
    tag_middle: int


def _sizes(count: int) -> tuple[int, int]:
    """The more strips there are, the narrower and the longer."""
    return min(max(_NARROWEST, 180 // count * 2), _WIDEST), min(_LONGEST, 180 + 40 * count)


def table_side(count: int) -> int:
    """The side of the square on which so many strips lie."""
    width, length = _sizes(count)
    covered = count * (width + 2 * _SLACK) * length
    return round(max(_ELBOW_ROOM * length, sqrt(covered / _COVER), _LEAST_SIDE))


def _cell(point: Point) -> int:
    return round(point[1] / _CELL) * _ROW + round(point[0] / _CELL)


@cache
def _print(turn: int, width: int, length: int) -> _Print:
    bounds = Box.around(Strip(0, 0, turn, width, length).corners(), _SLACK + _CLEARANCE + _CELL)
    columns, rows = int(bounds.x1 // _CELL), int(bounds.y1 // _CELL)
    strip = Strip(columns * _CELL, rows * _CELL, turn, width, length)
    ys, xs = np.ogrid[-rows : rows + 1, -columns : columns + 1]
    across, along = _CELL * (xs * cos(turn) + ys * sin(turn)), _CELL * (xs * sin(turn) - ys * cos(turn))
    outside = np.maximum(np.abs(across) - width / 2, np.abs(along) - length / 2)
    tag_x, tag_y = _CELL * xs + strip.x - strip.tag()[0], _CELL * ys + strip.y - strip.tag()[1]
    tag = np.sqrt(tag_x * tag_x + tag_y * tag_y) <= TAG_RADIUS + _SLACK
    edge = np.abs(outside) <= _SLACK + _CLEARANCE
    core, body, rim, letter = (packed(cells, _ROW) for cells in (outside < 0, outside <= _SLACK, edge, tag))
    return _Print(strip, core, body, rim, letter, tuple(map(_cell, strip.corners())), _cell(strip.tag()))


@dataclass
class _Table:
    """The cells that the strips so far take. `barred` has their overlaps and their tags."""

    side: int
    laid: list[tuple[int, int]] = field(default_factory=list)
    """The core and the body of each."""
    bodies: int = 0
    barred: int = 0
    edges: int = 0
    corners: int = 0

    def places(self, rng: Stream, shape: _Print) -> list[int]:
        """A few shifts at which a strip keeps its corners off all edges, and its letter off all strips."""
        free = _window((self.side - 2 * shape.strip.x) // _CELL, (self.side - 2 * shape.strip.y) // _CELL)
        for corner in shape.corners:
            free &= ~(self.edges >> corner)
        free &= ~(self.bodies >> shape.tag_middle)
        starts = [rng.below(free.bit_length()) for _ in range(_PLACES if free else 0)]
        return [start + ((later := free >> start) & -later).bit_length() - 1 for start in starts]

    def meetings(self, shape: _Print, shift: int) -> list[int]:
        """The strips that one more would overlap. None, if it may not lie there or would only graze one."""
        body = shape.body << shift
        if body & self.barred or shape.edge << shift & self.corners or shape.tag << shift & self.bodies:
            return []
        core, met = shape.core << shift, [number for number, (_, other) in enumerate(self.laid) if body & other]
        return met if all(core & self.laid[number][0] for number in met) else []

    def lay(self, shape: _Print, shift: int) -> Strip:
        self.barred |= shape.body << shift & self.bodies | shape.tag << shift
        self.laid.append((shape.core << shift, shape.body << shift))
        self.bodies |= shape.body << shift
        self.edges |= shape.edge << shift
        self.corners |= mask_of(shape.corners) << shift
        row, column = divmod(shift, _ROW)
        return shape.strip._replace(x=shape.strip.x + column * _CELL, y=shape.strip.y + row * _CELL)


@cache
def _window(columns: int, rows: int) -> int:
    return packed(np.ones((rows, columns)), _ROW)


def _next_strip(rng: Stream, table: _Table, width: int, longest: int) -> tuple[Strip, list[int]]:
    for attempt in range(_TRIES):
        # Where the table is crowded, a shorter strip soon finds room.
        share = rng.pick(_LENGTHS) if attempt < _PATIENCE else _SHORT
        shape = _print(rng.below(360 // _TURN_STEP) * _TURN_STEP, width, round(longest * share))
        for shift in table.places(rng, shape):
            if (met := table.meetings(shape, shift)) or not table.laid:
                return table.lay(shape, shift), met
    raise Reject


def dealt(rng: Stream, count: int) -> Iterator[tuple[Strip, list[int]]]:
    """So many strips, each with the earlier ones that it overlaps. All but the first have some."""
    table = _Table(table_side(count))
    return (_next_strip(rng, table, *_sizes(count)) for _ in range(count))
