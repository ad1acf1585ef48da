"""Where a click on a placed thing counts, and the point of it that a row gives as its answer."""

from collections.abc import Sequence
from itertools import pairwise
from math import floor

from .draw import Box, Canvas, Look, Point
from .draw.geometry import to_segment
from .draw.moved import MovedCanvas
from .draw.outline import Outline
from .errors import DefinitionError
from .question import Question
from .scoring.polygons import holds, spans

_DECIMALS = 2
_SCAN_LINES = 16
_TOUCHING = 0.05
"""In pixels: regions that overlap by less than this only share an edge."""


def laid_out(question: Question) -> Canvas:
    """The question's page, for its places alone."""
    task = question.task
    canvas_type = Outline if task.built_in else Canvas  # another package's drawing may read its own pixels
    look = Look(task.scene, question.stream("look"), question.params, canvas_type, question.level)
    return task.draw(question.state, look)


def region_of(canvas: Canvas, name: str) -> list[Point]:
    """The thing's `region`, or else its `size` about its middle, or else its box. It slants as the page does."""
    if isinstance(canvas, MovedCanvas):
        corners: Sequence[Point] = [canvas.view.onto.point(corner) for corner in region_of(canvas.page, name)]
    elif name in canvas.regions:
        corners = canvas.regions[name]
    else:
        x0, y0, x1, y1 = _extent(canvas, name)
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    return [(round(float(x), _DECIMALS), round(float(y), _DECIMALS)) for x, y in corners]


def _extent(canvas: Canvas, name: str) -> Box:
    where = canvas.places.get(name)
    if where is None:
        raise DefinitionError(f"The answer is {name!r}, which the drawing did not place; call canvas.place.")
    if name in canvas.sizes:
        return Box.at(_middle(canvas, name), *canvas.sizes[name])
    if not isinstance(where, Box):
        raise DefinitionError(f"{name!r} is to be clicked, and has no area. Place it as a box, or give size or region.")
    return where


def _middle(canvas: Canvas, name: str) -> Point:
    where = canvas.places[name]
    if isinstance(where, Box):
        return where.center
    return Box.around(where if isinstance(where[0], tuple) else [where]).center


def depth(region: Sequence[Point], point: Point) -> float:
    """How far inside a region a point lies, or 0."""
    edges = pairwise([*region, region[0]])
    return min(to_segment(point, start, end) for start, end in edges) if holds(region, point) else 0.0


def spot_of(canvas: Canvas, name: str) -> Point:
    """A point well inside the thing's region: its middle, unless the region bends away from that."""
    if isinstance(canvas, MovedCanvas):
        return canvas.view.onto.point(spot_of(canvas.page, name))
    region = region_of(canvas, name)
    around, middle = Box.around(region), _middle(canvas, name)
    levels = [around.y0 + around.height * line / _SCAN_LINES for line in range(1, _SCAN_LINES)]
    inner = [((left + right) / 2, y) for y in levels for left, right in spans(region, y)]
    deepest = max(inner, key=lambda point: depth(region, point), default=middle)
    if not depth(region, deepest):
        raise DefinitionError(f"{name!r} is to be clicked, and its region {region!r:.60} has no area.")
    return middle if 2 * depth(region, middle) >= depth(region, deepest) else deepest


def overlap(first: Sequence[Point], second: Sequence[Point]) -> bool:
    """Whether one click could lie in both regions."""
    one, other = Box.around(first), Box.around(second)
    top, bottom = max(one.y0, other.y0), min(one.y1, other.y1)
    levels = [(top + bottom) / 2, *range(floor(top) + 1, floor(bottom))] if bottom - top > _TOUCHING else []
    return any(
        min(right, other_right) - max(left, other_left) > _TOUCHING
        for y in levels
        for left, right in spans(first, y)
        for other_left, other_right in spans(second, y)
    )
