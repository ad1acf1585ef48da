"""Rounded loops packed like pebbles, one in each cell of an uneven honeycomb, so that any two may touch or not.

Loops are numbered row by row, and every second row lies half a loop to the right.
"""

from collections.abc import Container
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from trace_tasks_core import Stream
from trace_tasks_core.draw import WHITE, Box, Canvas, Colour, Look, Point, mix, polar
from trace_tasks_core.draw.raster import fill_edges

from .grounds import BORDER, ground, ground_colour, inks

Pair = tuple[int, int]
Cell = tuple[int, int]

_ROW_STEP = 0.866
_LEAST_PITCH, _GREATEST_PITCH = 76, 170
_JITTER = 0.21
_RIM = 4
_ROUNDNESS = 0.62  # the handle of a Bézier curve, as a share of the way to the cell's corner, that makes a circle
_CURVE_STEPS = 6
_WIDE_GAP, _WIDE_SHARE = 5, 0.25
_COLOURS = 4
_GLINT = slice(21, 29)
_CORE = 0.7  # the share of a loop's width that counts as its center


def _around(column: int, row: int) -> list[Cell]:
    """The six neighbouring cells, clockwise from the right."""
    right = column + row % 2
    left = right - 1
    return [(column + 1, row), (right, row + 1), (left, row + 1), (column - 1, row), (left, row - 1), (right, row - 1)]


@cache
def neighbours(columns: int, rows: int) -> tuple[tuple[int, ...], ...]:
    """The loops beside each loop."""
    return tuple(
        tuple(y * columns + x for x, y in _around(column, row) if 0 <= x < columns and 0 <= y < rows)
        for row in range(rows)
        for column in range(columns)
    )


def _middles(rng: Stream, columns: int, rows: int, room: Box) -> dict[Cell, Point]:
    """The middle of each cell, and of a ring of empty cells round them."""
    across, down = columns + 0.5 + _JITTER, (rows - 1) * _ROW_STEP + 1 + _JITTER
    pitch = min(room.width / across, room.height / down, _GREATEST_PITCH)
    left, top = room.center[0] - pitch * (columns - 0.5) / 2, room.center[1] - pitch * _ROW_STEP * (rows - 1) / 2
    middles = {}
    for row in range(-1, rows + 1):
        for column in range(-1, columns + 1):
            even = left + pitch * (column + row % 2 / 2), top + pitch * _ROW_STEP * row
            middles[column, row] = polar(even, pitch * _JITTER * rng.uniform(0.5, 1), rng.uniform(0, 360))
    return middles


def _curves(corners: Any, insets: Any) -> Any:
    """In each cell, a smooth loop that passes the middle of each wall at that wall's inset."""
    walls = corners - np.roll(corners, 1, axis=1)
    lengths = np.sqrt(walls[..., :1] * walls[..., :1] + walls[..., 1:] * walls[..., 1:])
    inwards = walls[..., ::-1] * (-1, 1) / lengths
    starts, handles = corners - walls / 2 + inwards * insets[..., None], walls * (_ROUNDNESS / 2)
    controls = [starts, starts + handles, np.roll(starts - handles, -1, axis=1), np.roll(starts, -1, axis=1)]
    share = (np.arange(_CURVE_STEPS) / _CURVE_STEPS)[:, None]
    points = [control[:, :, None] for control in controls]
    while len(points) > 1:
        points = [first + (second - first) * share for first, second in pairwise(points)]
    return points[0].reshape(len(corners), -1, 2)


def loop_paths(rng: Stream, columns: int, rows: int, touching: Container[Pair], gap: int, room: Box) -> tuple[Any, Any]:
    """The outer and the inner edge of each loop's rim. Loops that touch share their rim there."""
    middles = _middles(rng, columns, rows, room)
    cells = [(column, row) for row in range(rows) for column in range(columns)]
    numbers = {cell: number for number, cell in enumerate(cells)}
    beside = np.array([[middles[other] for other in _around(*cell)] for cell in cells])
    corners = (np.array([middles[cell] for cell in cells])[:, None] + beside + np.roll(beside, -1, axis=1)) / 3
    insets = np.empty((len(cells), 6))
    for number, cell in enumerate(cells):
        for wall, other in enumerate(_around(*cell)):
            apart = gap / 2 + rng.chance(_WIDE_SHARE) * rng.uniform(0, _WIDE_GAP)
            first, second = sorted((number, numbers.get(other, -1)))
            insets[number, wall] = -_RIM / 2 if (first, second) in touching else apart
    return _curves(corners, insets), _curves(corners, insets + _RIM)


def _fill(canvas: Canvas, loops: Any, colour: Colour) -> None:
    """Many loops as one shape, which is several times faster than a polygon for each."""
    starts, ends = loops.reshape(-1, 2).T, np.roll(loops, -1, axis=1).reshape(-1, 2).T
    canvas.paint(fill_edges(starts[0], starts[1], ends[0], ends[1], nonzero=True), 0, 0, colour)
    canvas.mark(False)


def _glaze(canvas: Canvas, look: Look, insides: Any, colour: Colour) -> None:
    """Leave loops as open rings, or fill them as pebbles or glass beads."""
    fill = ground_colour(look) if look["finish"] == "flat" else mix(look.theme.panel, colour, 0.3)
    _fill(canvas, insides, fill)
    if look["finish"] == "glossy":
        middles = (insides.min(axis=1, keepdims=True) + insides.max(axis=1, keepdims=True)) / 2
        upper_left = insides[:, _GLINT] - middles
        glints = middles + np.concatenate((0.78 * upper_left, 0.64 * upper_left[:, ::-1]), axis=1)
        _fill(canvas, glints, mix(fill, WHITE, 0.3 if look.theme.dark else 0.8))


def draw_loops(look: Look, columns: int, rows: int, touching: Container[Pair], gap: int) -> Canvas:
    """The picture, with the loops placed as `loop_0` and so on."""
    pitch = _LEAST_PITCH + 2 * gap
    canvas = ground(look, (columns + 0.75) * pitch, (rows * _ROW_STEP + 0.4) * pitch)
    room = look.margins(canvas.box.inset(BORDER), 0, 12)
    outsides, insides = loop_paths(look.layout, columns, rows, touching, gap, room)
    palette = inks(look, look.layout.integer(1, _COLOURS))
    shades = np.array([look.layout.below(len(palette)) for _ in outsides])
    for number, (low, high) in enumerate(zip(outsides.min(axis=1), outsides.max(axis=1), strict=True)):
        box = Box(*low.tolist(), *high.tolist())
        canvas.place(f"loop_{number}", box.center, size=_CORE * min(box.width, box.height))
    for shade, colour in enumerate(palette):
        if canvas.paints and (chosen := shades == shade).any():
            _fill(canvas, outsides[chosen], colour)
            _glaze(canvas, look, insides[chosen], colour)
    return canvas
