"""A figure of named points, mirror lines and vectors, spread out so that each name can belong to only one of them."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core import LETTERS, Reject, Stream
from trace_tasks_core.draw import Point, Segment, along, distance, to_segment

from .motions import Motion
from .scene import Cell, Plane, Window

MIRROR_NAMES = "aehkmnrt"
ARROW_NAMES = "uvwzs"
_DIRECTIONS = ((1, 1), (1, -1), (0, 1), (1, 0), (1, 1), (1, -1))
_CORNERS = ((0.5, 0.5), (-0.5, 0.5), (0.5, -0.5), (-0.5, -0.5))
_LONGEST_ARROW = 7
_SHORTEST_ARROW = 3
_DOT_GAP = 2.8  # in squares, like the next three
_STROKE_GAP = 0.9
_LETTER_GAP = 0.7
_TAG_GAP = 1.3
_TRIES = 300


class Figure(NamedTuple):
    """Each thing takes its name from its place in its tuple."""

    points: tuple[Cell, ...]
    mirrors: tuple[Motion, ...] = ()
    arrows: tuple[Motion, ...] = ()


def _tag_of(mirror: Motion, window: Window) -> Point:
    """A mirror's letter is near the end that its step points to."""
    start, end = mirror.stroke(window)
    return along(end, start, 0.75 / distance(start, end))


def _clearance(point: Point, strokes: Sequence[Segment]) -> float:
    return min((to_segment(point, *stroke) for stroke in strokes), default=_TAG_GAP)


def _beside(cell: Cell, strokes: Sequence[Segment]) -> Point:
    """The middle of the clearest square at a grid point."""
    squares = [(cell[0] + dx, cell[1] + dy) for dx, dy in _CORNERS]
    return max(squares, key=lambda square: min(_LETTER_GAP, _clearance(square, strokes)))


class _Sketch:
    """A figure that grows: first its mirrors, then its arrows, then its points."""

    def __init__(self, rng: Stream, window: Window) -> None:
        self._rng, self._window = rng, window
        self._strokes: list[Segment] = []
        self._sites: list[Point] = []

    def mirror(self) -> Motion:
        """A line near enough to the origin to keep most images in view, and never on an axis."""
        rng, window = self._rng, self._window
        for _ in range(_TRIES):
            (dx, dy), way = rng.pick(_DIRECTIONS), rng.pick((1, -1))
            offset = rng.pick((1, -1)) * rng.integer(1, (window.top - window.bottom) // 4)
            mirror = Motion("reflect", (0, offset) if dx else (offset, 0), (way * dx, way * dy))
            stroke, tag = mirror.stroke(window), _tag_of(mirror, window)
            if _clearance(tag, self._strokes) >= _TAG_GAP and self._spares_sites(stroke):
                self._strokes.append(stroke)
                self._sites.append(tag)
                return mirror
        raise Reject

    def arrow(self) -> Motion:
        rng, window = self._rng, self._window
        for _ in range(_TRIES):
            tail = window.cell(rng)
            dx, dy = (rng.pick((1, -1)) * rng.integer(1, _LONGEST_ARROW) for _ in "xy")
            head = tail[0] + dx, tail[1] + dy
            if not window.holds(head) or distance(tail, head) < _SHORTEST_ARROW:
                continue
            if self._is_free(tail) and self._is_free(head) and self._spares_sites((tail, head)):
                self._strokes.append((tail, head))
                self._sites += [tail, head]
                return Motion("translate", tail, (dx, dy))
        raise Reject

    def point(self, margin: int) -> Cell:
        for _ in range(_TRIES):
            if self._is_free(cell := self._window.cell(self._rng, margin)):
                self._sites.append(cell)
                return cell
        raise Reject

    def _is_free(self, cell: Cell) -> bool:
        apart = all(distance(cell, site) >= _DOT_GAP for site in self._sites)
        return apart and all(to_segment(cell, *stroke) >= _STROKE_GAP for stroke in self._strokes)

    def _spares_sites(self, stroke: Segment) -> bool:
        return all(to_segment(site, *stroke) >= _TAG_GAP for site in self._sites)


def random_figure(rng: Stream, window: Window, points: int, mirrors: int = 0, arrows: int = 0) -> Figure:
    """Among mirrors, the points keep away from the edge, as they also serve as centers of rotation."""
    sketch, margin = _Sketch(rng, window), 3 if mirrors else 1
    lines = tuple(sketch.mirror() for _ in range(mirrors))
    vectors = tuple(sketch.arrow() for _ in range(arrows))
    return Figure(tuple(sketch.point(margin) for _ in range(points)), lines, vectors)


def draw_figure(plane: Plane, figure: Figure) -> None:
    canvas, window = plane.canvas, plane.window
    of_points, of_mirrors, of_arrows = plane.colours[:3]
    strokes = [motion.stroke(window) for motion in (*figure.mirrors, *figure.arrows)]
    for mirror in figure.mirrors:
        canvas.dashes([plane.pixel(end) for end in mirror.stroke(window)], of_mirrors, 4, dash=10)
    for name, mirror in zip(MIRROR_NAMES, figure.mirrors, strict=False):
        plane.tag(name, _tag_of(mirror, window), of_mirrors)
    for name, arrow in zip(ARROW_NAMES, figure.arrows, strict=False):
        tail, head = map(plane.pixel, arrow.stroke(window))
        canvas.arrow(tail, head, of_arrows, 3, head=17, needed=True)
        plane.named_dot(name, arrow.anchor, _beside(arrow.anchor, strokes), of_arrows)
    for letter, point in zip(LETTERS, figure.points, strict=False):
        plane.named_dot(letter, point, _beside(point, strokes), of_points)
