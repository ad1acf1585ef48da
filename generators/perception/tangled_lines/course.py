"""Turns cords on the honeycomb into curves in the picture: arcs through the cells, eased, and then gently warped."""

from bisect import bisect_left
from functools import cache, cached_property
from math import tau

import numpy as np

from trace_tasks_core.draw import Point, sin
from trace_tasks_core.draw.curves import Curve, bezier, norms
from trace_tasks_core.draw.meetings import Crossing, crossings_of
from trace_tasks_core.draw.raster import Floats
from trace_tasks_core.seeding import Stream

from .field import MARGIN, ROW, ROW_HEIGHT, STEPS, middle
from .tangle import Cord, Mark, Overpass, Spot, Tangle

_LEGS = 8  # to a cell
_HANDLES = (0, 0.222, 0.309, 1 / 3)  # that make a circular arc, or a line, between sides so far apart
_SLIDE = 3  # legs
_EASINGS = 24
_GIVE = 0.045  # the farthest that easing moves a cord, in cell widths
_WAVELENGTHS = (6.0, 9.0)
_SHEAR, _EDGE_SWAY = 0.2, 0.3
_SINE_STEPS = 4096
_USUAL_CELL, _WIDEST_CELL = 76, 90  # pixels


@cache
def _arcs() -> Floats:
    """By the side in and the side out, the points across a cell, but for the last."""
    sides = [np.subtract(middle(ROW + 2 + step), middle(ROW + 2)) for step in STEPS]
    arcs = np.zeros((6, 6, _LEGS, 2))
    for first, a in enumerate(sides):
        for second, b in enumerate(sides):
            if first != second:
                inner = 0.5 - _HANDLES[min((first - second) % 6, (second - first) % 6)]
                arc = bezier(np.array((a / 2, a * inner, b * inner, b / 2)), step=0.01)
                arcs[first, second] = arc.points_at(arc.spaced(arc.length / _LEGS)[:-1])
    return arcs


@cache
def _sines() -> Floats:
    return np.array([sin(360 * step / _SINE_STEPS) for step in range(_SINE_STEPS)])


def _through_cells(cord: Cord) -> Floats:
    """`_LEGS` points for each cell. An end's cell has them too, between its middle and its side."""
    cells = np.array(cord.cells)
    middles = np.stack((cells % ROW / 2, cells // ROW * ROW_HEIGHT), axis=1)
    entries, exits = np.array(cord.chords()).T
    points: Floats = (middles[cord.steps(), None] + _arcs()[entries, exits]).reshape(-1, 2)
    if not cord.letter:
        return points
    shares = np.arange(_LEGS + 1)[:, None] / (2 * _LEGS)
    lead = middles[0] + (middles[1] - middles[0]) * shares[:-1]
    tail = middles[-1] + (middles[-2] - middles[-1]) * shares[::-1]
    return np.concatenate((lead, points, tail))


def _eased(cords: tuple[Cord, ...], routes: list[Floats]) -> Floats:
    """All the points, with the jolt from one arc to the next smoothed away. Ends stay where they are."""
    points = np.concatenate(routes)
    before, after, first = np.arange(len(points)) - 1, np.arange(len(points)) + 1, 0
    for cord, route in zip(cords, routes, strict=True):
        last = first + len(route) - 1
        if cord.letter:
            before[first] = after[first] = first
            before[last] = after[last] = last
        else:
            before[first], after[last] = last, first
        first = last + 1

    def blurred(values: Floats) -> Floats:
        for _ in range(_EASINGS):
            values = (values.take(before, axis=0) + values + values.take(after, axis=0)) / 3
        return values

    moves = blurred(points) - points
    moves -= blurred(moves)  # which gives a curl back the size that blurring took
    sizes = norms(moves)[:, None] / _GIVE
    eased: Floats = points + moves / np.sqrt(1 + sizes * sizes)
    return eased


def _warped(points: Floats, rng: Stream, extent: Point) -> Floats:
    """Shears along each axis in turn, which die away towards the edges."""
    for axis in (0, 1):
        wavelength, phase = rng.uniform(*_WAVELENGTHS), rng.uniform()
        turns = (points[:, 1 - axis] / wavelength + phase) * _SINE_STEPS
        share = points[:, axis] / extent[axis]
        sway = _sines().take(turns.astype(np.intp), mode="wrap") * (_SHEAR * wavelength / tau)
        points[:, axis] += sway * (_EDGE_SWAY + (1 - _EDGE_SWAY) * 4 * share * (1 - share))
    return points


class Course:
    """The cords as curves, in pixels."""

    def __init__(self, tangle: Tangle, rng: Stream) -> None:
        field, self._cords = tangle.field, tangle.cords
        routes = [_through_cells(cord) for cord in tangle.cords]
        extent = field.last_half / 2, field.last_row * ROW_HEIGHT
        scale = (field.width - 2 * MARGIN) / extent[0], (field.height - 2 * MARGIN) / extent[1]
        points = _warped(_eased(tangle.cords, routes), rng, extent) * scale + MARGIN
        parts = np.split(points, np.cumsum([len(route) for route in routes])[:-1])
        self.curves = [Curve(part, closed=not cord.letter) for part, cord in zip(parts, tangle.cords, strict=True)]
        self.scale = min(*scale, _WIDEST_CELL) / _USUAL_CELL
        """How large the things on the cords are to be drawn."""

    def point(self, at: Spot | Mark) -> Point:
        """Where a cord leaves a cell."""
        x, y = self.curves[at.cord].points[(at.step + 1) * _LEGS].tolist()
        return x, y

    def roomiest(self, mark: Mark) -> float:
        """The place along its cord, close to where a mark belongs, that is farthest from every other stretch."""
        curve = self.curves[mark.cord]
        count, gate = len(curve.points) - 1, (mark.step + 1) * _LEGS
        own = (gate + np.arange(-_LEGS, _LEGS + 1)) % count
        others = [np.delete(curve.points[:-1], own, axis=0), *(c.points for c in self.curves if c is not curve)]
        points = np.concatenate(others)
        points = points[norms(points - curve.points[gate]) < 2 * _USUAL_CELL * self.scale]
        corners = own[_LEGS - _SLIDE : _LEGS + _SLIDE + 1].tolist()
        return float(curve.distances[max(corners, key=lambda corner: norms(points - curve.points[corner]).min())])

    @cached_property
    def crossings(self) -> dict[Overpass, Crossing]:
        """Every crossing, with the higher cord on top."""
        gates, found = [curve.distances[::_LEGS].tolist() for curve in self.curves], {}
        for crossing in crossings_of(self.curves):
            passes = crossing.over, crossing.under
            first, second = [Spot(cord, bisect_left(gates[cord], place) - 1) for cord, place in passes]
            if self._cords[first.cord].heights[first.step] > self._cords[second.cord].heights[second.step]:
                found[Overpass(first, second)] = crossing
            else:
                found[Overpass(second, first)] = crossing.flipped()
        return found
