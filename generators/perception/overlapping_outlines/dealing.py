"""Deals cards on to a table so that, however they are then stacked, it can be seen which lies on which.

No three share a point, no corner lies near another card's edge, and nothing meets the end that may carry a letter.
The table is a raster of coarse cells, and a set of cells is the bits of one integer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import Box, Point, cos, rotated, sin

from .grounds import TAG_RADIUS

_CELL, _ROW = 8, 160
_SLACK = 6  # no point is further than this from the middle of its cell
_CLEARANCE = 6
_TURN_STEP = 6
_LENGTHS, _SHORT = (0.8, 1.0), 0.6
_NARROWEST, _LONGEST = 20, 840
_TAG_INSET = TAG_RADIUS + 7
_COVER, _ELBOW_ROOM, _LEAST_SIDE = 0.47, 1.22, 560
_TRIES, _PATIENCE, _PLACES = 100, 5, 3


class Card(NamedTuple):
    """In pixels. `turn` is the bearing of the end that may carry a letter."""

    x: int
    y: int
    turn: int
    width: int
    length: int

    def points(self, offsets: list[Point]) -> list[Point]:
        """Offsets from the middle of an upright card, as points on the table."""
        return rotated(offsets, self.turn, (self.x, self.y))

    def corners(self) -> list[Point]:
        across, along = self.width / 2, self.length / 2
        return self.points([(-across, -along), (across, -along), (across, along), (-across, along)])

    def ends(self) -> list[Point]:
        return self.points([(0, -self.length / 2), (0, self.length / 2)])

    def tag(self) -> Point:
        return self.points([(0, _TAG_INSET + self.width // 12 - self.length / 2)])[0]


class _Print(NamedTuple):
    """The cells of a card whose box starts at the table's corner. `core` is surely on it, and `body` may be."""

    card: Card
    core: int
    body: int
    edge: int
    tag: int
    corners: tuple[int, ...]
    tag_middle: int


def _sizes(count: int) -> tuple[int, int]:
    """The more cards there are, the more they are like sticks."""
    return max(_NARROWEST, (460 // count - count) // 4 * 4), min(_LONGEST, 130 + 48 * count)


def table_side(count: int) -> int:
    """The side of the square on which so many cards lie."""
    width, length = _sizes(count)
    covered = count * (width + 2 * _SLACK) * length
    return round(max(_ELBOW_ROOM * length, sqrt(covered / _COVER), _LEAST_SIDE))


def _bits(cells: Any) -> int:
    rows = np.zeros((len(cells), _ROW), np.uint8)
    rows[:, : cells.shape[1]] = cells
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")


def _cell(point: Point) -> int:
    return round(point[1] / _CELL) * _ROW + round(point[0] / _CELL)


@cache
def _print(turn: int, width: int, length: int) -> _Print:
    bounds = Box.around(Card(0, 0, turn, width, length).corners(), _SLACK + _CLEARANCE + _CELL)
    columns, rows = int(bounds.x1 // _CELL), int(bounds.y1 // _CELL)
    card = Card(columns * _CELL, rows * _CELL, turn, width, length)
    ys, xs = np.ogrid[-rows : rows + 1, -columns : columns + 1]
    across, along = _CELL * (xs * cos(turn) + ys * sin(turn)), _CELL * (xs * sin(turn) - ys * cos(turn))
    outside = np.maximum(np.abs(across) - width / 2, np.abs(along) - length / 2)
    tag_x, tag_y = _CELL * xs + card.x - card.tag()[0], _CELL * ys + card.y - card.tag()[1]
    tag = np.sqrt(tag_x * tag_x + tag_y * tag_y) <= TAG_RADIUS + _SLACK
    edge = np.abs(outside) <= _SLACK + _CLEARANCE
    core, body, rim, letter = map(_bits, (outside < 0, outside <= _SLACK, edge, tag))
    return _Print(card, core, body, rim, letter, tuple(map(_cell, card.corners())), _cell(card.tag()))


@dataclass
class _Table:
    """The cells that the cards so far take. `barred` has their overlaps and their tags."""

    side: int
    cores: int = 0
    bodies: int = 0
    barred: int = 0
    edges: int = 0
    corners: int = 0

    def places(self, rng: Stream, shape: _Print) -> list[int]:
        """A few shifts at which a card keeps its corners off all edges, and its letter off all cards."""
        free = _window((self.side - 2 * shape.card.x) // _CELL, (self.side - 2 * shape.card.y) // _CELL)
        for corner in shape.corners:
            free &= ~(self.edges >> corner)
        free &= ~(self.bodies >> shape.tag_middle)
        starts = [rng.below(free.bit_length()) for _ in range(_PLACES if free else 0)]
        return [start + ((later := free >> start) & -later).bit_length() - 1 for start in starts]

    def takes(self, shape: _Print, shift: int) -> bool:
        if shape.body << shift & self.barred or shape.edge << shift & self.corners or shape.tag << shift & self.bodies:
            return False
        return not self.cores or bool(shape.core << shift & self.cores)

    def lay(self, shape: _Print, shift: int) -> Card:
        self.barred |= shape.body << shift & self.bodies | shape.tag << shift
        self.cores |= shape.core << shift
        self.bodies |= shape.body << shift
        self.edges |= shape.edge << shift
        self.corners |= sum(1 << corner + shift for corner in shape.corners)
        row, column = divmod(shift, _ROW)
        return shape.card._replace(x=shape.card.x + column * _CELL, y=shape.card.y + row * _CELL)


@cache
def _window(columns: int, rows: int) -> int:
    return _bits(np.ones((rows, columns)))


def dealt(rng: Stream, count: int) -> Iterator[Card]:
    """So many cards, each of which overlaps an earlier one."""
    (width, longest), table = _sizes(count), _Table(table_side(count))
    for _ in range(count):
        for attempt in range(_TRIES):
            # Where the table is crowded, a shorter card soon finds room.
            share = rng.pick(_LENGTHS) if attempt < _PATIENCE else _SHORT
            shape = _print(rng.below(360 // _TURN_STEP) * _TURN_STEP, width, round(longest * share))
            if shifts := [shift for shift in table.places(rng, shape) if table.takes(shape, shift)]:
                yield table.lay(shape, shifts[0])
                break
        else:
            raise Reject


def overlaps(cards: tuple[Card, ...]) -> tuple[tuple[int, int], ...]:
    """The pairs of cards that no line along an edge of either can part."""
    frames = [(card.x, card.y, sin(card.turn), cos(card.turn), card.width / 2, card.length / 2) for card in cards]
    pairs = []
    for first, second in combinations(range(len(cards)), 2):
        (x, y, s, c, across, along), (x2, y2, s2, c2, across2, along2) = frames[first], frames[second]
        dx, dy, aligned, crossed = x2 - x, y2 - y, abs(s * s2 + c * c2), abs(s * c2 - c * s2)
        if (
            abs(dx * c + dy * s) < across + across2 * aligned + along2 * crossed
            and abs(dx * c2 + dy * s2) < across2 + across * aligned + along * crossed
            and abs(dx * s - dy * c) < along + along2 * aligned + across2 * crossed
            and abs(dx * s2 - dy * c2) < along2 + along * aligned + across * crossed
        ):
            pairs.append((first, second))
    return tuple(pairs)
