"""Routes wires along a square lattice, so that two keep a lane apart or cross at a right angle.

A set of lattice cells is the bits of one integer, row after row. A `step` is what moving one cell along a lane adds to
a cell's number: 1 on a level lane, and the length of a row on an upright one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..seeding import Stream
from .geometry import Box, Point

PITCH = 18
"""The pixels from one lane to the next."""

Port = tuple[int, int]
"""Where a wire leaves the square that is kept clear round a node, in lanes from the node's centre."""

LEFT, RIGHT, TOP = (-3, 0), (3, 0), (0, -3)
PORTS = (LEFT, RIGHT, TOP, (0, 3), (-3, -1), (-3, 1), (3, -1), (3, 1))

_KEPT_CLEAR = 2
_LEVEL = 1
_MOST_BENDS = 12


class Gate(NamedTuple):
    """A port of one node. Its wire ends at `inside`, under the node. `porch` holds any cell that is kept for a turn."""

    cell: int
    step: int
    inside: Point
    porch: int


class Wire(NamedTuple):
    """The ends and corners of a line, and where its label goes."""

    points: Sequence[Point]
    tag: Point | None = None


def heading(a: Point, b: Point) -> tuple[int, int]:
    """The unit step along a level or upright leg."""
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def _run(seeds: int, free: int, step: int) -> int:
    """The cells that can be reached from the seeds along free lanes, without a turn. Each round doubles the range."""
    reached = seeds & free
    jumps = free & free >> step
    while jumps:
        reached |= (reached & jumps) << step | reached >> step & jumps
        jumps &= jumps >> step
        step *= 2
    return reached


def _members(cells: int) -> Iterator[int]:
    while cells:
        last = cells.bit_length() - 1
        yield last
        cells ^= 1 << last


@cache
def _line(count: int, step: int) -> int:
    return sum(1 << step * cell for cell in range(count))


def _leg(a: int, b: int, step: int) -> int:
    return _line(abs(a - b) // step + 1, step) << min(a, b)


class Lanes:
    """The lanes of a room that are still free. Nodes stand on the lattice, at least three lanes inside the room."""

    def __init__(self, room: Box, nodes: Iterable[Point]) -> None:
        columns, rows = int(room.width // PITCH) + 1, int(room.height // PITCH) + 1
        self._room = room
        self._upright = columns + 1  # a spare column keeps a level lane from running on into the next row
        free = _line(columns, _LEVEL) * _line(rows, self._upright)
        for node in nodes:
            free &= ~self._square(self._cell(node), _KEPT_CLEAR)
        self._free = {_LEVEL: free, self._upright: free}

    def gate(self, node: Point, port: Port, *, sole: bool) -> Gate:
        """Keep a port for its node's own wires. One that is a wire's `sole` way in is also given room to turn."""
        across, down = port
        cell = self._cell(node) + across + down * self._upright
        step = _LEVEL if across else self._upright
        self._free[step] &= ~(1 << cell)
        beyond = cell + (step if (across or down) > 0 else -step)
        porch = self._turnable(self._free) & 1 << beyond if sole and beyond >= 0 else 0
        for way in self._free:
            self._free[way] &= ~porch
        return Gate(cell, step, (node[0], node[1] + PITCH * down) if across else node, porch)

    def join(self, rng: Stream, starts: list[Gate], ends: list[Gate], bends: int, *, tagged: bool) -> Wire | None:
        """Lay a wire with at least so many bends, and take its two gates off their lists. It may find no way."""
        start = rng.pick(starts)
        reach, arrivals = self._search(start, ends, bends)
        if not arrivals:
            return None
        end = rng.pick(arrivals)
        cells = self._trace_back(rng, start, end, reach)
        if not cells:
            return None
        tag = self._tag(rng, cells) if tagged else None
        if tagged and tag is None:
            return None
        self._take(cells)
        starts.remove(start)
        ends.remove(end)
        return Wire([start.inside, *map(self._point, cells[1:-1]), end.inside], tag)

    def _search(self, start: Gate, ends: Sequence[Gate], bends: int) -> tuple[list[int], list[Gate]]:
        """Where a wire can be after each number of bends, and the gates that it can then arrive at."""
        free, step = self._opened([start, *ends]), start.step
        turnable = self._turnable(free, [start, *ends])
        reach = [_run(1 << start.cell, free[step], step)]
        while len(reach) <= _MOST_BENDS:
            arrivals = [end for end in ends if end.step == step and reach[-1] >> end.cell & 1]
            if arrivals and len(reach) > bends:
                return reach, arrivals
            step = self._turned(step)
            reach.append(_run(reach[-1] & turnable, free[step], step))
        return reach, []

    def _trace_back(self, rng: Stream, start: Gate, end: Gate, reach: Sequence[int]) -> list[int]:
        """The gates and corners of one way from start to end, or none if it ran into itself."""
        free = self._opened([start, end])
        turnable = self._turnable(free, [start, end])
        cells, step, own = [end.cell], end.step, 0
        for earlier in reversed(reach[:-1]):
            here = cells[-1]
            corners = _run(1 << here, free[step] & ~own, step) & earlier & turnable & ~(1 << here)
            if not corners:
                return []
            options = list(_members(corners))
            # The better of two keeps most detours short, so that they leave room for later wires.
            corner = min(rng.pick(options), rng.pick(options), key=lambda cell: self._way(here, cell, start.cell))
            own |= _leg(here, corner, step) ^ 1 << corner
            cells.append(corner)
            step = self._turned(step)
        last = _leg(cells[-1], start.cell, step)
        return [] if last & own else [start.cell, *reversed(cells)]

    def _tag(self, rng: Stream, cells: Sequence[int]) -> Point | None:
        """Keep a square of nine cells on a level leg for a label, which no other wire may then enter."""
        level = sum(_leg(a, b, _LEVEL) for a, b in pairwise(cells) if self._step(a, b) == _LEVEL)
        own = sum(_leg(a, b, self._step(a, b)) ^ 1 << a for a, b in pairwise(cells))
        corners = sum(1 << cell for cell in cells)
        empty = self._turnable(self._free) & ~own
        bare = level & ~corners & self._turnable(self._free) & empty << self._upright & empty >> self._upright
        middles = list(_members(bare & bare << 1 & bare >> 1))
        if not middles:
            return None
        middle = rng.pick(middles)
        for step in self._free:
            self._free[step] &= ~self._square(middle, 1)
        return self._point(middle)

    def _take(self, cells: Sequence[int]) -> None:
        """A corner lies on both its legs, so nothing else can touch it."""
        for a, b in pairwise(cells):
            step = self._step(a, b)
            self._free[step] &= ~_leg(a, b, step)

    def _opened(self, gates: Iterable[Gate]) -> dict[int, int]:
        free = dict(self._free)
        for gate in gates:
            free[gate.step] |= 1 << gate.cell | gate.porch
            free[self._turned(gate.step)] |= gate.porch
        return free

    def _turnable(self, free: Mapping[int, int], gates: Iterable[Gate] = ()) -> int:
        """A turn in a gate would crowd its arrowhead."""
        return free[_LEVEL] & free[self._upright] & ~sum(1 << gate.cell for gate in gates)

    def _turned(self, step: int) -> int:
        return self._upright if step == _LEVEL else _LEVEL

    def _step(self, a: int, b: int) -> int:
        return _LEVEL if a // self._upright == b // self._upright else self._upright

    def _way(self, *cells: int) -> int:
        places = (divmod(cell, self._upright) for cell in cells)
        return sum(abs(y - v) + abs(x - u) for (y, x), (v, u) in pairwise(places))

    def _square(self, middle: int, half: int) -> int:
        square = _line(2 * half + 1, _LEVEL) * _line(2 * half + 1, self._upright)
        return square << middle >> half * (self._upright + 1)

    def _cell(self, point: Point) -> int:
        return int((point[0] - self._room.x0) // PITCH + (point[1] - self._room.y0) // PITCH * self._upright)

    def _point(self, cell: int) -> Point:
        row, column = divmod(cell, self._upright)
        return self._room.x0 + PITCH * column, self._room.y0 + PITCH * row
