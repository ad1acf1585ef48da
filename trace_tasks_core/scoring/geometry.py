"""How well predicted boxes, points and segments lie on the true ones, from 0 to 1."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import dist, hypot, isfinite
from typing import Any

from ..annotations import ANNOTATION_TYPES, split_type
from ..errors import unknown
from .matching import best_total

MAX_MARKS = 1000

Coords = Sequence[float]


def point_radius(width: int, height: int) -> float:
    """The distance at which a point scores one half: 3.5% of the diagonal, kept within 20 to 80 px."""
    return min(max(0.035 * hypot(width, height), 20.0), 80.0)


def _iou(a: Coords, b: Coords) -> float:
    left, top, right, bottom = a
    if right <= b[0] or b[2] <= left or bottom <= b[1] or b[3] <= top:
        return float(a == b)  # a box without area still matches itself
    shared = (min(right, b[2]) - max(left, b[0])) * (min(bottom, b[3]) - max(top, b[1]))
    return shared and shared / ((right - left) * (bottom - top) + (b[2] - b[0]) * (b[3] - b[1]) - shared)


def _likeness(shape: str, radius: float) -> Callable[[Coords, Coords], float]:
    def point(a: Coords, b: Coords) -> float:
        radii = dist(a, b) / radius
        return float(0.5 ** (radii * radii))

    def segment(a: Coords, b: Coords) -> float:
        # The worse end decides, or every edge that leaves the right node would earn half.
        along = max(dist(a[:2], b[:2]), dist(a[2:], b[2:]))
        against = max(dist(a[:2], b[2:]), dist(a[2:], b[:2]))
        return point([min(along, against)], [0])

    return _iou if shape == "bbox" else point if shape == "point" else segment


def _shapes(items: Iterable[Mapping[str, Any]], shape: str) -> list[tuple[str, Coords]]:
    """Each item's role and coords. A box gets its corners in order; what is no shape gets no coords."""
    shapes: list[tuple[str, Coords]] = []
    for item in items:
        coords = list(map(float, item["coords"]))
        if len(coords) != (2 if shape == "point" else 4) or not isfinite(sum(coords)):
            coords = []
        elif shape == "bbox" and (coords[0] > coords[2] or coords[1] > coords[3]):
            (left, right), (top, bottom) = sorted(coords[::2]), sorted(coords[1::2])
            coords = [left, top, right, bottom]
        shapes.append((item["role"].casefold(), coords))
    return shapes


def annotation_score(
    annotation_type: str,
    predicted_items: Iterable[Mapping[str, Any]],
    true_items: Iterable[Mapping[str, Any]],
    width: int,
    height: int,
) -> float:
    """The score of `{role, coords}` items in pixels. Each extra or missing item lowers it."""
    if annotation_type not in ANNOTATION_TYPES:
        raise unknown("annotation type", annotation_type, ANNOTATION_TYPES)
    shape, container = split_type(annotation_type)
    predicted, true = _shapes(predicted_items, shape), _shapes(true_items, shape)
    if predicted == true:
        return 1.0
    if len(predicted) > (MAX_MARKS if container else 1):
        return 0.0
    likeness, count = _likeness(shape, point_radius(width, height)), max(len(predicted), len(true))
    if container == "set":
        total = best_total([[likeness(guess, coords) for _, guess in predicted if guess] for _, coords in true])
    elif container == "map":
        times_named, true_by_role = Counter(role for role, _ in predicted), dict(true)
        count = len(times_named.keys() | true_by_role.keys())
        once = [(role, guess) for role, guess in predicted if guess and times_named[role] == 1]
        total = sum(likeness(guess, true_by_role[role]) for role, guess in once if role in true_by_role)
    else:
        total = sum(likeness(guess, coords) for (_, guess), (_, coords) in zip(predicted, true, strict=False) if guess)
    return min(total / count, 1.0)
