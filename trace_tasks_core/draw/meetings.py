"""Where curves cross, and how close they come elsewhere."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .curves import Curve, counted_up, norms
from .geometry import Point
from .raster import Floats, Integers

_NUDGE = (1.37e-9, 0.61e-9)
_SLACK = 1e-3


class Pass(NamedTuple):
    """A curve, by its position in the list, and a place on it."""

    curve: int
    place: float


class Crossing(NamedTuple):
    """Where two curves cross, or one crosses itself. `sine` is that of the angle between them, so 1 is square on."""

    point: Point
    over: Pass
    under: Pass
    sine: float

    def flipped(self) -> "Crossing":
        """The same crossing with the other curve on top."""
        return Crossing(self.point, self.under, self.over, self.sine)


def _cross(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _close_pairs(points: Floats, reach: float) -> tuple[Integers, Integers]:
    """Each pair of points that are within reach along both axes, and some others: the lower index, and the higher."""
    cells = np.floor((points - points.min(axis=0)) / reach).astype(np.int64)
    stride = int(cells[:, 0].max()) + 2
    keys = cells[:, 1] * stride + cells[:, 0]
    order = keys.argsort(kind="stable")
    keys, own = keys.take(order), np.arange(len(keys))
    # A point meets the rest of its cell with the next one, and the three cells below.
    starts = np.concatenate((own + 1, keys.searchsorted(keys + stride - 1)))
    counts = keys.searchsorted(np.concatenate((keys + 2, keys + stride + 2))) - starts
    a, b = np.tile(order, 2).repeat(counts), order.take(starts.repeat(counts) + counted_up(counts))
    return np.minimum(a, b), np.maximum(a, b)


def crossings_of(curves: Sequence[Curve]) -> list[Crossing]:
    """Every crossing, in order along the curves. The earlier pass is `over`, until the crossing is `flipped`.

    Curves that only touch, or that end on one another, may or may not count: keep them apart, by `clearance`.
    """
    if not curves:
        return []
    owners = np.arange(len(curves)).repeat([len(curve.points) - 1 for curve in curves])
    places = np.concatenate([curve.distances[:-1] for curve in curves])
    # Each corner is nudged by its own amount, so that a crossing exactly at one is found on one leg and not on both.
    starts = np.concatenate([curve.points[:-1] for curve in curves]) + np.arange(len(owners))[:, None] * _NUDGE
    ends, last = np.roll(starts, -1, axis=0), -1
    for curve in curves:
        first_leg, last = last + 1, last + len(curve.points) - 1
        ends[last] = starts[first_leg] if curve.closed else curve.points[-1]
    legs = ends - starts
    lengths = norms(legs)
    a, b = _close_pairs(starts + legs / 2, float(lengths.max()) + _SLACK)
    apart = (b > a + 1) | (owners.take(a) != owners.take(b))
    a, b = a[apart], b[apart]
    first, second = legs.take(a, axis=0), legs.take(b, axis=0)
    between = starts.take(b, axis=0) - starts.take(a, axis=0)
    turn = _cross(first, second)
    divisor = np.where(turn == 0, np.inf, turn)
    s, t = _cross(between, second) / divisor, _cross(between, first) / divisor
    hits = np.flatnonzero((s > 0) & (s < 1) & (t > 0) & (t < 1))
    a, b, s, t, turn = a[hits], b[hits], s[hits], t[hits], turn[hits]
    over = map(Pass, owners[a].tolist(), (places[a] + s * lengths[a]).tolist())
    under = map(Pass, owners[b].tolist(), (places[b] + t * lengths[b]).tolist())
    points = [(x, y) for x, y in (starts[a] + legs[a] * s[:, None]).tolist()]
    found = map(Crossing, points, over, under, (np.abs(turn) / (lengths[a] * lengths[b])).tolist())
    real = [crossing for crossing in found if not _is_joint(curves, crossing)]
    return sorted(real, key=lambda crossing: crossing.over)


def _is_joint(curves: Sequence[Curve], crossing: Crossing) -> bool:
    """Whether this is only where a closed curve meets its own start."""
    over, under = crossing.over, crossing.under
    return over.curve == under.curve and under.place - over.place > curves[over.curve].length - _SLACK


def clearance(curves: Sequence[Curve], crossings: Sequence[Crossing], limit: float) -> float:
    """The narrowest gap between middle lines, to about a tenth of `limit`, or `limit` if none is narrower.

    Two stretches do not count within `1.5 * limit` of where they cross, nor one within `2 * limit` of itself.
    """
    spaced = [curve.spaced(limit / 5) for curve in curves]
    points = np.concatenate([curve.points_at(places) for curve, places in zip(curves, spaced, strict=True)])
    owners, places = np.arange(len(curves)).repeat([len(some) for some in spaced]), np.concatenate(spaced)
    laps = np.array([curve.length if curve.closed else np.inf for curve in curves])

    def within(samples: Integers, curve: Any, place: Any, reach: float) -> Any:
        way = np.abs(places[samples] - place)
        return (owners[samples] == curve) & (np.minimum(way, laps[curve] - way) < reach)

    a, b = _close_pairs(points, limit)
    gaps = norms(points[a] - points[b])
    counts = (gaps < limit) & ~within(a, owners[b], places[b], 2 * limit)
    a, b, gaps = a[counts], b[counts], gaps[counts]
    for crossing in crossings:
        for one, other in ((crossing.over, crossing.under), (crossing.under, crossing.over)):
            gaps[within(a, *one, 1.5 * limit) & within(b, *other, 1.5 * limit)] = limit
    return float(gaps.min(initial=limit))
