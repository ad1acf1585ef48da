"""How well predicted boxes, points and segments lie on the true ones, from 0 to 1."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import dist, hypot, isfinite
from typing import Any

from ..annotations import ANNOTATION_TYPES, split_type
from ..errors import unknown
from .alignment import aligned_total
from .ground_truth import GroundTruth
from .matching import best_total
from .tolerance import Tolerance, nearness

MAX_MARKS = 1000

Coords = Sequence[float]
Likeness = Callable[[Coords], float]
"""How well a guess lies on one true item."""


def point_radius(width: int, height: int) -> float:
    """The distance at which a point without rivals scores one half: 3.5% of the diagonal, kept within 20 to 80 px."""
    return min(max(0.035 * hypot(width, height), 20.0), 80.0)


def _iou(a: Coords, b: Coords) -> float:
    left, top, right, bottom = a
    if right <= b[0] or b[2] <= left or bottom <= b[1] or b[3] <= top:
        return float(a == b)  # a box without area still matches itself
    shared = (min(right, b[2]) - max(left, b[0])) * (min(bottom, b[3]) - max(top, b[1]))
    return shared and shared / ((right - left) * (bottom - top) + (b[2] - b[0]) * (b[3] - b[1]) - shared)


def _within_radius(shape: str, true: Coords, radius: float) -> Likeness:
    def point(guess: Coords) -> float:
        return halved(dist(guess, true))

    def segment(guess: Coords) -> float:
        # The worse end decides, or every edge that leaves the right node would earn half.
        along = max(dist(guess[:2], true[:2]), dist(guess[2:], true[2:]))
        against = max(dist(guess[:2], true[2:]), dist(guess[2:], true[:2]))
        return halved(min(along, against))

    def halved(distance: float) -> float:
        radii = distance / radius
        return float(0.5 ** (radii * radii))

    return point if shape == "point" else segment


def _within_tolerance(shape: str, true: Coords, tolerances: Sequence[Tolerance], position: int) -> Likeness:
    def point(guess: Coords) -> float:
        return nearness(guess, true, tolerances[position])

    def segment(guess: Coords) -> float:
        return max(ends(guess[:2], guess[2:]), ends(guess[2:], guess[:2]))

    def ends(start: Coords, end: Coords) -> float:
        at_start, at_end = tolerances[2 * position], tolerances[2 * position + 1]
        return min(nearness(start, true[:2], at_start), nearness(end, true[2:], at_end))

    return point if shape == "point" else segment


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
    """The score of `{role, coords}` items in pixels, by version 1's rules. Each extra or missing item lowers it."""
    if annotation_type not in ANNOTATION_TYPES:
        raise unknown("annotation type", annotation_type, ANNOTATION_TYPES)
    return _score(annotation_type, predicted_items, true_items, point_radius(width, height), None)


def truth_score(
    predicted_items: Iterable[Mapping[str, Any]], truth: GroundTruth, rounded: Sequence[Mapping[str, Any]] = ()
) -> float:
    """The score of `{role, coords}` items in pixels, by the rules of the ground truth's own version.

    `rounded` takes the place of the true items, where a reply's frame cannot reach them exactly.
    """
    tolerances = truth.tolerances if truth.version > 1 else None
    radius = point_radius(truth.width, truth.height)
    return _score(truth.annotation_type, predicted_items, rounded or truth.items, radius, tolerances)


def _score(
    annotation_type: str,
    predicted_items: Iterable[Mapping[str, Any]],
    true_items: Iterable[Mapping[str, Any]],
    radius: float,
    tolerances: Sequence[Tolerance] | None,
) -> float:
    """Without `tolerances`, the rules are version 1's: one radius for all points, and sequences paired by position."""
    shape, container = split_type(annotation_type)
    predicted, true = _shapes(predicted_items, shape), _shapes(true_items, shape)
    if predicted == true:
        return 1.0
    if len(predicted) > (MAX_MARKS if container else 1):
        return 0.0
    likenesses: list[Likeness]
    if shape == "bbox":
        likenesses = [partial(_iou, coords) for _, coords in true]
    elif tolerances is None:
        likenesses = [_within_radius(shape, coords, radius) for _, coords in true]
    else:
        likenesses = [_within_tolerance(shape, coords, tolerances, at) for at, (_, coords) in enumerate(true)]
    guesses, count = [guess for _, guess in predicted], max(len(predicted), len(true))
    if container == "set":
        total = best_total([[likeness(guess) for guess in guesses if guess] for likeness in likenesses])
    elif container == "map":
        times_named = Counter(role for role, _ in predicted)
        by_role = {role: likeness for (role, _), likeness in zip(true, likenesses, strict=True)}
        count = len(times_named.keys() | by_role.keys())
        once = [(role, guess) for role, guess in predicted if guess and times_named[role] == 1]
        total = sum(by_role[role](guess) for role, guess in once if role in by_role)
    elif container == "sequence" and tolerances is not None:
        total = aligned_total([[likeness(guess) if guess else 0.0 for guess in guesses] for likeness in likenesses])
    else:
        total = sum(likeness(guess) for guess, likeness in zip(guesses, likenesses, strict=False) if guess)
    return min(total / count, 1.0)
