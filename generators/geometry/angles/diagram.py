"""An angle diagram, and the fitting that keeps every label inside its own angle and clear of all else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from typing import NamedTuple

from trace_tasks_core import require
from trace_tasks_core.draw import Box, Point, Segment, bearing, cos, distance, polar, rotated, sin, to_segment
from trace_tasks_core.keys import released_key

TEXT_SIZE = 23
"""Labels are fitted at this size. A drawing may enlarge the whole diagram, and never shrinks it."""

_ARC = 36


@released_key("angles.label")
class Label(NamedTuple):
    """An angle of `times * x + plus` degrees. `kind` and `link` say how it lies in the figure."""

    kind: str
    times: int
    plus: int
    link: str = ""

    @property
    def term(self) -> str:
        """`47`, `x`, `3x − 12`."""
        unknown = "x" if self.times == 1 else f"{self.times}x"
        if self.times and self.plus:
            return f"{unknown} {'+' if self.plus > 0 else '−'} {abs(self.plus)}"
        return unknown if self.times else str(self.plus)

    @property
    def text(self) -> str:
        return f"({self.term})°" if self.times and self.plus else f"{self.term}°"


def labelled(kind: str, size: int, asked: bool, link: str = "") -> Label:
    """The label `x°` if the angle is asked for, or else its size."""
    return Label(kind, int(asked), 0 if asked else size, link)


def looks_straight(sizes: Sequence[int]) -> bool:
    """Whether any two of the rays between these angles around a point could pass for one line."""
    return any(abs(b - a - 180) < 7 for a, b in combinations(accumulate(sizes), 2))


class Angle(NamedTuple):
    """An arc that runs clockwise from the bearing `start`, with its label just beyond it."""

    label: Label
    vertex: Point
    start: float
    sweep: float
    radius: float
    label_box: Box


@dataclass(frozen=True)
class Diagram:
    """A figure in pixels, no larger than `frame`. A circle, if there is one, is centered on the origin."""

    angles: tuple[Angle, ...]
    lines: tuple[Segment, ...]
    corners: tuple[Point, ...]
    faces: tuple[tuple[Point, ...], ...]
    circle_radius: float
    frame: tuple[int, int]

    @property
    def labels(self) -> list[Label]:
        return [angle.label for angle in self.angles]

    @property
    def proof(self) -> list[str]:
        return [f"label_{index}" for index in range(len(self.angles))]

    @property
    def bounds(self) -> Box:
        boxes = [angle.label_box for angle in self.angles] + [Box.at(a.vertex, 2 * _ARC) for a in self.angles]
        return _bounds(self.lines, self.circle_radius).union(*boxes)


def _bounds(lines: Sequence[Segment], circle_radius: float) -> Box:
    box = Box.around(end for line in lines for end in line)
    return box.union(Box.at((0, 0), 2 * circle_radius)) if circle_radius else box


@dataclass
class Sketch:
    """A figure being built, at any scale."""

    lines: list[Segment] = field(default_factory=list)
    corners: list[Point] = field(default_factory=list)
    faces: list[tuple[Point, ...]] = field(default_factory=list)
    arcs: list[tuple[Point, float, float]] = field(default_factory=list)
    circle_radius: float = 0

    def mark(self, vertex: Point, a: Point, b: Point) -> None:
        """Mark the smaller angle between the directions to two points."""
        start, end = bearing(vertex, a), bearing(vertex, b)
        sweep = (end - start) % 360
        self.arcs.append((vertex, start, sweep) if sweep < 180 else (vertex, end, 360 - sweep))

    def fitted(self, labels: Sequence[Label], frame: tuple[int, int], turn: float) -> Diagram:
        """Turn the figure, scale it to the frame and label its arcs. A crowded figure is turned down."""
        ends = rotated((end for line in self.lines for end in line), turn)
        box = _bounds(list(zip(ends[::2], ends[1::2], strict=True)), self.circle_radius)
        scale = min((frame[0] - 2 * _ARC) / box.width, (frame[1] - 2 * _ARC) / box.height)

        def moved(points: Sequence[Point]) -> tuple[Point, ...]:
            return tuple(rotated(points, turn, scale=scale))

        ends = [(x * scale, y * scale) for x, y in ends]
        angles = tuple(
            _angle(label, moved([vertex])[0], (start + turn) % 360, sweep)
            for label, (vertex, start, sweep) in zip(labels, self.arcs, strict=True)
        )
        lines, faces = tuple(zip(ends[::2], ends[1::2], strict=True)), tuple(map(moved, self.faces))
        diagram = Diagram(angles, lines, moved(self.corners), faces, self.circle_radius * scale, frame)
        require(all(_clear(angle, diagram) for angle in angles))
        bounds = diagram.bounds
        require(bounds.width <= frame[0] + 0.01 and bounds.height <= frame[1] + 0.01)
        return diagram


def _angle(label: Label, vertex: Point, start: float, sweep: float) -> Angle:
    width, height = 0.64 * TEXT_SIZE * len(label.text), TEXT_SIZE

    def reach(direction: float) -> float:
        return (width * abs(sin(direction)) + height * abs(cos(direction))) / 2

    middle = start + sweep / 2
    between_arms = (max(reach(start + 90), reach(start + sweep + 90)) + 7) / sin(min(sweep / 2, 90))
    away = max(between_arms, _ARC + 5 + reach(middle))
    box = Box.at(polar(vertex, away, middle), width, height)
    return Angle(label, vertex, start, sweep, away - reach(middle) - 5, box)


def _touches(box: Box, line: Segment) -> bool:
    (ax, ay), (bx, by) = line
    if max(ax, bx) < box.x0 or min(ax, bx) > box.x1 or max(ay, by) < box.y0 or min(ay, by) > box.y1:
        return False
    (x, y), dx, dy = box.center, bx - ax, by - ay
    return 2 * abs(dx * (y - ay) - dy * (x - ax)) < box.width * abs(dy) + box.height * abs(dx)


def _clear(angle: Angle, diagram: Diagram) -> bool:
    """Whether the label is nearest its own corner, and neither it nor its arc meets anything else."""
    box, vertex = angle.label_box.inset(-4), angle.vertex
    center, rim = box.center, diagram.circle_radius
    own = distance(center, vertex)
    if any(distance(center, corner) < 1.2 * own for corner in diagram.corners if distance(corner, vertex) > 1):
        return False
    if rim and len({distance((0, 0), (x, y)) < rim for x in box[::2] for y in box[1::2]}) > 1:
        return False
    tip = polar(vertex, angle.radius, angle.start + angle.sweep / 2)
    for other in diagram.angles:
        apart = distance(vertex, other.vertex)
        if other is not angle and (box.overlaps(other.label_box) or 1 < apart < angle.radius + other.radius + 8):
            return False
    return not any(_touches(box, line) or to_segment(tip, *line) < 6 for line in diagram.lines)
