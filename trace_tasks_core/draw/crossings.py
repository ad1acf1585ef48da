"""Paints cords along curves, over and under one another and themselves.

Each curve is cut halfway between a crossing where it is on top and one where it is beneath. All the low stretches are
painted, then all the high ones, so the cost is that of painting each cord once, however many crossings there are.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from . import shapes
from .canvas import Canvas
from .colours import BLACK, WHITE, Colour, mix
from .curves import Curve, counted_up
from .geometry import Point
from .meetings import Crossing
from .raster import Floats, fill_edges

_LAP = 0.8  # each coat runs this much farther past a cut than the one below, which hides the seam
_LEAST_SINE = 0.3
_SHADE_REACH = 4.0


class Coat(NamedTuple):
    """One layer of a cord's paint. `shift` moves it, as for a highlight.

    With a `period` it is dashes of length `dash`, whose sides lie `slant` ahead of and behind their middles.
    """

    colour: Colour
    width: float
    shift: Point = (0, 0)
    period: float = 0
    dash: float = 0
    slant: float = 0


class Cord(NamedTuple):
    """How a strand looks: its coats, from the widest up.

    Where it goes under, it stops a `gap` short of the strand above, or else darkens to `shade` if that is given.
    """

    coats: tuple[Coat, ...]
    gap: float = 0
    shade: Colour | None = None
    round_ends: bool = True

    @property
    def width(self) -> float:
        return self.coats[0].width


def inked(colour: Colour, width: float, gap: float = 5) -> Cord:
    """A plain line that breaks where it goes under, as in a knot diagram. With no gap, lines simply cross."""
    return Cord((Coat(colour, width),), gap)


def cased(colour: Colour, width: float, casing: Colour, edge: float = 2) -> Cord:
    """A flat band with an edge on each side, which `width` includes."""
    return Cord((Coat(casing, width), Coat(colour, width - 2 * edge)))


def glossy(colour: Colour, width: float, casing: Colour | None = None) -> Cord:
    """A round cable, lit from the top left."""
    casing = casing or mix(colour, BLACK, 0.65)
    shine = Coat(mix(colour, WHITE, 0.5), width / 5, shift=(-width / 11, -width / 11))
    return Cord((Coat(casing, width), Coat(colour, width - 3.5), shine), shade=mix(colour, casing, 0.7))


def twisted(colour: Colour, width: float, casing: Colour | None = None) -> Cord:
    """A rope or a yarn, with slanting grooves."""
    casing = casing or mix(colour, BLACK, 0.65)
    grooves = Coat(mix(colour, casing, 0.45), width - 3.5, period=0.8 * width, dash=0.2 * width, slant=0.25 * width)
    return Cord((Coat(casing, width), Coat(colour, width - 3.5), grooves), shade=mix(colour, casing, 0.7))


class _Stretch(NamedTuple):
    """Part of a curve. It laps over the next part at an end that is a cut, and not at a gap or a real end."""

    start: float
    end: float
    laps_back: bool = False
    laps_on: bool = False


class _Passing(NamedTuple):
    """A crossing as one curve meets it. `reach` is how far to each side of it the other strand lies across this one."""

    place: float
    high: bool
    reach: float


class _Track:
    """Stretches of curves as one run of points, ready to be outlined at any width."""

    def __init__(self, parts: Sequence[tuple[Curve, Sequence[_Stretch]]]) -> None:
        self._parts = parts
        points, directions, counts = [], [], []
        for curve, stretches in parts:
            starts, ends = np.array([stretch[:2] for stretch in stretches]).T
            firsts: Any = curve.distances.searchsorted(starts, "right") - 1
            sizes = curve.distances.searchsorted(ends) - firsts + 1
            corners = curve.distances.take(firsts.repeat(sizes) + counted_up(sizes), mode="clip")
            places = np.minimum(np.maximum(corners, starts.repeat(sizes)), ends.repeat(sizes))
            points.append(curve.points_at(places))
            directions.append(curve.directions_at(places))
            counts.append(sizes)
        self._points, self._directions = np.concatenate(points), np.concatenate(directions)
        sizes = np.concatenate(counts)
        self._lasts = sizes.cumsum() - 1
        self._firsts = self._lasts - sizes + 1
        back, on = np.array([stretch[2:] for _, stretches in parts for stretch in stretches], np.float64).T
        self._laps = np.zeros((len(self._points), 1))
        self._laps[self._firsts, 0], self._laps[self._lasts, 0] = -back, on

    def band(self, coat: Coat, lap: float) -> tuple[Floats, Floats]:
        """Where each edge of a solid coat's outline starts and ends."""
        middle = self._points + self._directions * (self._laps * lap) + coat.shift
        aside = self._directions[:, ::-1] * (-coat.width / 2, coat.width / 2)
        right, left = middle + aside, middle - aside
        after_right, after_left = np.roll(right, -1, axis=0), np.roll(left, 1, axis=0)
        after_right[self._lasts], after_left[self._firsts] = left[self._lasts], right[self._firsts]
        return np.concatenate((right, left)), np.concatenate((after_right, after_left))

    def dashes(self, coat: Coat, lap: float) -> tuple[Floats, Floats]:
        """The same for a dashed coat. Dashes are counted from the curve's start, so they run on across a cut."""
        points, directions = [], []
        for curve, stretches in self._parts:
            period = curve.length / max(1, round(curve.length / coat.period))
            starts, ends, back, on = np.array(stretches, np.float64).T
            extent = coat.dash / 2 + abs(coat.slant)
            firsts = np.ceil((starts + np.where(back, -extent - lap, extent)) / period)
            lasts = np.floor((ends + np.where(on, extent + lap, -extent)) / period)
            counts = np.maximum(lasts - firsts + 1, 0).astype(np.intp)
            places = (firsts.repeat(counts) + counted_up(counts)) * period
            points.append(curve.points_at(places))
            directions.append(curve.directions_at(places))
        middle, ahead = np.concatenate(points) + coat.shift, np.concatenate(directions)
        aside = ahead[:, ::-1] * (-coat.width / 2, coat.width / 2) + ahead * coat.slant
        half = ahead * (coat.dash / 2)
        corners = [middle - half + aside, middle + half + aside, middle + half - aside, middle - half - aside]
        return np.concatenate(corners), np.concatenate(corners[1:] + corners[:1])

    def paint(self, canvas: Canvas, coat: Coat, lap: float) -> None:
        """One coat, as a single shape."""
        starts, ends = self.dashes(coat, lap) if coat.period else self.band(coat, lap)
        if len(starts):
            canvas.paint(
                fill_edges(starts[:, 0], starts[:, 1], ends[:, 0], ends[:, 1], nonzero=True), 0, 0, coat.colour
            )


def _passings(curves: Sequence[Curve], cords: Sequence[Cord], crossings: Sequence[Crossing]) -> list[list[_Passing]]:
    """Each curve's crossings in order. A closed curve also has those of the laps before and after."""
    found: list[list[_Passing]] = [[] for _ in curves]
    widths = [cord.width for cord in cords]
    laps = [(-curve.length, 0, curve.length) if curve.closed else (0,) for curve in curves]
    for _, over, under, sine in crossings:
        sine = max(sine, _LEAST_SINE)
        slant = sqrt(max(0, 1 - sine * sine))
        for (own, place), (other, _), high in ((over, under, True), (under, over, False)):
            reach = (widths[other] + widths[own] * slant) / 2 / sine
            for lap in laps[own]:
                found[own].append(_Passing(place + lap, high, reach))
    return [sorted(passings) for passings in found]


def _stretches(curve: Curve, cord: Cord, passings: Sequence[_Passing], high: bool) -> Iterator[_Stretch]:
    """A curve's high or low stretches. A cord with gaps needs no cuts: all that is left of it is low."""
    if cord.gap:
        gaps = [(place - reach - cord.gap, place + reach + cord.gap) for place, on_top, reach in passings if not on_top]
        bounds = [-np.inf, *(side for gap in gaps for side in gap), np.inf]
        spans = [] if high else list(zip(bounds[::2], bounds[1::2], strict=True))
    else:
        cuts = [(a.place + a.reach + b.place - b.reach) / 2 for a, b in pairwise(passings) if a.high != b.high]
        starts_high = bool(passings) and passings[0].high
        spans = list(pairwise([-np.inf, *cuts, np.inf]))[starts_high != high :: 2]
    for start, end in spans:
        back = curve.closed if start <= 0 else not cord.gap
        on = curve.closed if end >= curve.length else not cord.gap
        if min(end, curve.length) > max(start, 0):
            yield _Stretch(max(start, 0), min(end, curve.length), back, on)


def _shaded(curve: Curve, passings: Sequence[_Passing]) -> Iterator[_Stretch]:
    for place, high, reach in passings:
        if high:
            continue
        start, end = max(place - reach - _SHADE_REACH, 0), min(place + reach + _SHADE_REACH, curve.length)
        if start < end:
            yield _Stretch(start, end)


def _paint_coats(canvas: Canvas, cord: Cord, parts: Sequence[tuple[Curve, Sequence[_Stretch]]]) -> None:
    track, tips = _Track(parts), list[Point]()
    for curve, stretches in parts:
        if cord.round_ends and not curve.closed:
            tips += [curve.at(tip) for tip in (0, curve.length) if tip in (stretches[0].start, stretches[-1].end)]
    for number, coat in enumerate(cord.coats, 1):
        track.paint(canvas, coat, number * _LAP)
        for x, y in () if coat.period else tips:
            canvas.paint(
                *shapes.oval((x + coat.shift[0], y + coat.shift[1]), coat.width / 2, coat.width / 2), coat.colour
            )


def paint_cords(
    canvas: Canvas, curves: Sequence[Curve], cords: Sequence[Cord] | Cord, crossings: Sequence[Crossing] = (), *,
    needed: bool = False,
) -> None:  # fmt: skip
    """Paint each curve as its cord, or all as one, with each crossing's `over` on top.

    Curves must bend no tighter than their width, and crossings lie far enough apart that no three strands overlap.
    """
    if not canvas.paints:
        return
    cords = [cords] * len(curves) if isinstance(cords, Cord) else cords
    passings = _passings(curves, cords, crossings)
    alike: dict[Cord, list[tuple[Curve, list[_Passing]]]] = {}
    for curve, cord, met in zip(curves, cords, passings, strict=True):
        alike.setdefault(cord, []).append((curve, met))
    unchecked = set(alike) if needed else set()  # a cord's contrast is read where it is first painted
    for high in (False, True):
        for cord, strands in alike.items():
            parts = [(curve, some) for curve, met in strands if (some := list(_stretches(curve, cord, met, high)))]
            if parts:
                _paint_coats(canvas, cord, parts)
                canvas.mark(cord in unchecked)
                unchecked.discard(cord)
            if cord.shade and not cord.gap and not high:
                shaded = [(curve, some) for curve, met in strands if (some := list(_shaded(curve, met)))]
                if shaded:
                    _Track(shaded).paint(canvas, Coat(cord.shade, cord.coats[:2][-1].width), 0)
                    canvas.mark(False)


def paint_shadows(canvas: Canvas, curves: Sequence[Curve], colour: Colour, width: float, shift: Point = (2, 3)) -> None:
    """The shadow that cords cast on a plain ground. Paint it before them."""
    if canvas.paints and curves:
        track = _Track([(curve, [_Stretch(0, curve.length)]) for curve in curves])
        track.paint(canvas, Coat(colour, width, shift), 0)
        canvas.mark(False)
