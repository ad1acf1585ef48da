"""Winding outlines that nest and never cross, as the edges of ever smaller regions of a grid.

Each region is the one before, less its rim and some inlets that are dug from outside. So none has a hole, and the
number of regions that hold a cell is the number of outlines round it. A region is the bits of one integer.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from trace_tasks_core import Stream
from trace_tasks_core.draw.bitboards import mask_of
from trace_tasks_core.draw.curves import Curve, near
from trace_tasks_core.draw.textures import eased

from .lattice import ROW, Spot, bit, some_bit, spot_at, square

_WAYS = (1, ROW, -1, -ROW)
_SIDES = {(1, 0): (0, 0), (0, 1): (1, 0), (-1, 0): (1, 1), (0, -1): (0, 1)}
"""The direction of each side of a cell, and the corner at which it starts."""
_INLETS, _NARROW = 2, 4
_CHAMFER = 8
_SMOOTH_STEP, _STRAIGHT_STEP, _STRAIGHT = 0.34, 3, 0.001
_SWAY = 0.045  # of the wavelength


def _shrunk(cells: int, times: int = 1) -> int:
    for _ in range(times):
        narrow = cells & cells << 1 & cells >> 1
        cells = narrow & narrow << ROW & narrow >> ROW
    return cells


@cache
def _octagon(side: int) -> int:
    inland = [min(at, side - 1 - at) for at in range(side)]
    spots = product(range(1, side - 1), repeat=2)
    return mask_of(bit((x, y)) for x, y in spots if inland[x] + inland[y] > side // _CHAMFER)


def _run(start: int, way: int, length: int) -> int:
    """A cell, and so many more in a straight line."""
    step = abs(way)
    return ((1 << step * (length + 1)) - 1) // ((1 << step) - 1) << min(start, start + way * length)


def _inlet(rng: Stream, region: int, kept: int, length: int, stride: int) -> int:
    """A branching path that is dug in from a region's rim, with `stride` cells from one of its arms to the next."""
    inner = _shrunk(region, stride - 1)
    free = inner & ~kept
    mouths = [(free & ~(region >> way * stride if way > 0 else region << -way * stride), way) for way in _WAYS]
    if not (mouths := [mouth for mouth in mouths if mouth[0]]):
        return 0
    starts, way = rng.pick(mouths)
    trail = [some_bit(rng, starts)]
    path = _run(trail[0], way, stride)
    if path & kept:
        return 0
    left = length // stride
    while trail and left:
        ends = [(trail[-1] + way * stride, way) for way in _WAYS]
        ends = [(end, way) for end, way in ends if free >> end & 1 and not path >> end & 1]
        end, way = rng.pick(ends) if ends else (0, 0)
        if ends and not (run := _run(trail[-1], way, stride)) & ~free:
            path, left = path | run, left - 1
            trail.append(end)
        else:
            trail.pop()
    return path


def regions(rng: Stream, side: int, count: int, inlet: int) -> Iterator[int]:
    """So many regions, from the outside in. All keep one cell, the summit."""
    region = _octagon(side)
    summit = spot_at(some_bit(rng, _shrunk(region, count - 1)))
    for left in reversed(range(count)):
        kept = square(0, 2 * left) << bit((summit[0] - left, summit[1] - left))
        # A wide inlet leaves no room for others, so there is only one, and folds start at many depths.
        for _ in range(_INLETS if left < _NARROW else 1):
            region &= ~_inlet(rng, region, kept, inlet, rng.integer(left + 2, 2 * left + 2))
        yield region
        region = _shrunk(region)


def depths(nested: Sequence[int], side: int) -> Any:
    """For each row and column, how many of the regions hold that cell."""
    packed = b"".join(region.to_bytes(side * ROW // 8, "little") for region in nested)
    held = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(len(nested), side, ROW)
    return held.sum(axis=0, dtype=np.int8)[:, :side]


def edges(region: Any) -> list[list[Spot]]:
    """The grid corners along each outline of a region, clockwise. Cells that meet at a corner only are kept apart."""
    onward: dict[Spot, list[Spot]] = {}
    for (dx, dy), (across, down) in _SIDES.items():
        rows, columns = np.nonzero(region & ~np.roll(region, (dx, -dy), axis=(0, 1)))
        for start in zip((columns + across).tolist(), (rows + down).tolist(), strict=True):
            onward.setdefault(start, []).append((dx, dy))
    outlines = []
    for start in sorted(onward):
        (x, y), (dx, dy), outline = start, (0, -1), list[Spot]()
        while ways := onward[x, y] if (x, y) != start or not outline else []:
            outline.append((x, y))
            dx, dy = (-dy, dx) if (-dy, dx) in ways else ways[0]
            ways.remove((dx, dy))
            x, y = x + dx, y + dy
        outlines += [outline] * bool(outline)
    return outlines


def smoothed(corners: Sequence[Spot]) -> Curve:
    """An outline with its steps and corners rounded off, and few points where it runs straight."""
    points = near((np.array(corners) + np.roll(corners, 1, axis=0)) / 2, closed=True, step=_SMOOTH_STEP).points[:-1]
    bends = (np.abs(np.roll(points, 1, axis=0) - np.roll(points, -1, axis=0)) > _STRAIGHT).all(axis=1)
    return Curve(points[bends | (np.arange(len(points)) % _STRAIGHT_STEP == 0)], closed=True)


def swayed(points: Any, wavelength: float, phases: Sequence[float]) -> Any:
    """Points after a gentle wave along each axis, which hides the grid and keeps lines apart."""
    moved = np.array(points, np.float64)
    for axis, phase in enumerate(phases):
        share = np.abs(2 * ((moved[:, 1 - axis] / wavelength + phase) % 1) - 1)
        moved[:, axis] += _SWAY * wavelength * (2 * eased(share) - 1)
    return moved
