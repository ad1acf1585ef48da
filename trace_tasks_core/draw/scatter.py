"""Places that lie off any grid and keep apart: a turned window on one large patch of evenly scattered points."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any, TypeVar

import numpy as np

from ..seeding import Stream
from .geometry import Box, Point, cos, distance, polar, sin
from .textures import random_bytes

T = TypeVar("T")

DENSITY = 0.76
"""How many places a square holds, if its side is the least distance between them."""

_PATCH_RADIUS = 24
_WANDER = 5  # how far a window's middle may lie from the patch's
_FARTHEST_SEEDLING = 1.12
_TRIES = 14
_AROUND = tuple(product((-1, 0, 1), (-1, 0, 1)))


@cache
def _patch() -> Any:
    """Points at least 1 apart, each grown from an earlier one, as rows of x and y."""
    rng, origin = Stream("scatter", "patch"), (0.0, 0.0)
    points: list[Point] = [origin]
    near: dict[tuple[float, float], list[Point]] = {cell: [origin] for cell in _AROUND}
    for parent in points:
        first = rng.uniform(0, 360)
        for turn in range(_TRIES):
            x, y = point = polar(parent, rng.uniform(1, _FARTHEST_SEEDLING), first + 360 * turn / _TRIES)
            crowded = any(distance(point, other) < 1 for other in near.get((x // 1, y // 1), ()))
            if not crowded and distance(point, origin) < _PATCH_RADIUS:
                points.append(point)
                for across, down in _AROUND:
                    near.setdefault((x // 1 + across, y // 1 + down), []).append(point)
    return np.array(points).T


def scatter(rng: Stream, room: Box, count: int) -> tuple[Any, Any, int]:
    """The x and y of places that fill the room, in reading order, and the least distance between them."""
    angle = rng.uniform(0, 360)
    patch_x, patch_y = (axis + rng.uniform(-_WANDER, _WANDER) for axis in _patch())
    xs = patch_x * cos(angle) - patch_y * sin(angle)
    ys = patch_x * sin(angle) + patch_y * cos(angle)
    outwards = np.maximum(np.abs(xs) / (room.width / 2), np.abs(ys) / (room.height / 2))
    rim = np.partition(outwards, count - 1)[count - 1]
    inside = outwards <= rim
    xs = np.rint(xs[inside] / rim + room.center[0]).astype(np.int64)
    ys = np.rint(ys[inside] / rim + room.center[1]).astype(np.int64)
    spacing = int(1 / rim)
    order = reading_order(xs, ys, spacing)
    return xs[order], ys[order], spacing


def reading_order(xs: Any, ys: Any, spacing: int) -> Any:
    """The indices of places, from left to right in bands that are `spacing` high."""
    return np.lexsort((xs, ys // spacing))


def picks(rng: Stream, items: Sequence[T], count: int) -> list[T]:
    """Many uniform picks, for one word of the stream."""
    shares = random_bytes(str(rng.word()), 2 * count).view("<u2").astype(np.int64)
    return [items[at] for at in (shares * len(items) >> 16).tolist()]


def mixed(rng: Stream, items: Sequence[T]) -> list[T]:
    """Many items in random order, for one word of the stream."""
    keys = random_bytes(str(rng.word()), 4 * len(items)).view("<u4")
    return [items[at] for at in keys.argsort(kind="stable").tolist()]
