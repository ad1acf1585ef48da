"""An angle diagram, and the fitting that keeps every label inside its own angle and clear of all else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from typing import Literal, NamedTuple

from trace_tasks_core import require
from trace_tasks_core.draw import Box, Point, Segment, along, bearing, cos, distance, polar, rotated, sin, to_segment
from trace_tasks_core.keys import released_key

TEXT_SIZE = 23
"""Labels are fitted at this size. A drawing may enlarge the whole diagram, and never shrinks it."""

SPARE = "spare"
"""The kind of a label that was added to a finished figure, and has no bearing on x."""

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
        """`47`, `x`, `3x − 12`, `95 − 2x`."""
        unknown = "x" if abs(self.times) == 1 else f"{abs(self.times)}x"
        if self.times < 0:
            return f"{self.plus} − {unknown}"
        if self.times and self.plus:
            return f"{unknown} {'+' if self.plus > 0 else '−'} {abs(self.plus)}"
        return unknown if self.times else str(self.plus)

    @property
    def text(self) -> str:
        return f"({self.term})°" if self.times and self.plus else f"{self.term}°"


def labelled(kind: str, size: int, asked: bool, link: str = "") -> Label:
    """The label `x°` if the angle is asked for, or else its size."""
    return Label(kind, int(asked), 0 if asked else size, link)


def looks_straight(sizes: Sequence[float]) -> bool:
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


class Link(NamedTuple):
    """A label (by its index) or a mark that fixes the clockwise turn from one named line or point to another.

    `at` names the corner where it is found, if that needs saying.
    """

    kind: str
    first: str
    second: str
    label: int | None = None
    at: str = ""


class Mark(NamedTuple):
    """Ticks or arrowheads on a line with this bearing, or the right angle that runs clockwise from it."""

    kind: Literal["ticks", "arrows", "right"]
    at: Point
    heading: float
    number: int = 1


class Name(NamedTuple):
    """The letter of a point or of a line, and where it is written."""

    text: str
    at: Point


@dataclass(frozen=True)
class Diagram:
    """A figure in pixels, no larger than `frame`. A circle, if there is one, is centered on the origin.

    A figure with `links` has named parts. In a `fan`, all lines meet at one point. Each line may be a bundle of
    `strands`. `asked` holds the parts that the prompt names.
    """

    angles: tuple[Angle, ...]
    lines: tuple[Segment, ...]
    corners: tuple[Point, ...]
    faces: tuple[tuple[Point, ...], ...]
    circle_radius: float
    frame: tuple[int, int]
    to_scale: bool = True
    text_size: int = TEXT_SIZE
    links: tuple[Link, ...] = ()
    marks: tuple[Mark, ...] = ()
    names: tuple[Name, ...] = ()
    fan: bool = False
    strands: int = 1
    asked: tuple[str, ...] = ()

    @property
    def labels(self) -> list[Label]:
        """All but the spare ones, which come last."""
        return [angle.label for angle in self.angles if angle.label.kind != SPARE]

    @property
    def spanning(self) -> bool:
        """Whether arcs pass over other lines, with a dot at each end and their labels on them."""
        return self.fan or self.strands > 1

    @property
    def proof(self) -> list[str]:
        return [f"label_{index}" for index in range(len(self.labels))]

    @property
    def bounds(self) -> Box:
        boxes = [angle.label_box for angle in self.angles] + [Box.at(a.vertex, 2 * _ARC) for a in self.angles]
        boxes += [Box.at(name.at, self.text_size) for name in self.names]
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
            fitted_angle(label, moved([vertex])[0], (start + turn) % 360, sweep)
            for label, (vertex, start, sweep) in zip(labels, self.arcs, strict=True)
        )
        lines, faces = tuple(zip(ends[::2], ends[1::2], strict=True)), tuple(map(moved, self.faces))
        diagram = Diagram(angles, lines, moved(self.corners), faces, self.circle_radius * scale, frame)
        require(all(is_clear(angle, diagram) for angle in angles))
        bounds = diagram.bounds
        require(bounds.width <= frame[0] + 0.01 and bounds.height <= frame[1] + 0.01)
        return diagram


def extent_of(label: Label, size: int) -> Point:
    """The width and the height that a label takes in the widest font."""
    return 0.64 * size * len(label.text), size


def reach(extent: Point, direction: float) -> float:
    """How far a box of this width and height reaches from its center along a bearing."""
    return (extent[0] * abs(sin(direction)) + extent[1] * abs(cos(direction))) / 2


def fitted_angle(
    label: Label, vertex: Point, start: float, sweep: float, size: int = TEXT_SIZE, least_radius: float = _ARC
) -> Angle:
    """The angle with its label as near to the corner as its arms allow."""
    extent, middle = extent_of(label, size), start + sweep / 2
    between_arms = (max(reach(extent, start + 90), reach(extent, start + sweep + 90)) + 7) / sin(min(sweep / 2, 90))
    outwards = reach(extent, middle)
    away = max(between_arms, least_radius + 5 + outwards)
    return Angle(label, vertex, start, sweep, away - outwards - 5, Box.at(polar(vertex, away, middle), *extent))


def meeting(one: Segment, other: Segment) -> Point | None:
    """Where two segments cross or touch, unless they are parallel."""
    (ax, ay), (bx, by) = one
    (cx, cy), (dx, dy) = other
    skew = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if abs(skew) < 1:
        return None
    on_one = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / skew
    on_other = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / skew
    return along(*one, on_one) if -1e-6 < on_one < 1 + 1e-6 and -1e-6 < on_other < 1 + 1e-6 else None


def passing(point: Point, within: float, lines: Sequence[Segment]) -> list[Segment]:
    """The lines that come this near to a point. Most are ruled out without a square root."""
    (x, y), found = point, []
    for line in lines:
        (ax, ay), (bx, by) = line
        dx, dy = bx - ax, by - ay
        aside, square = dx * (y - ay) - dy * (x - ax), dx * dx + dy * dy
        if aside * aside < within * within * square:
            ahead = dx * (x - ax) + dy * (y - ay)
            if 0 < ahead < square or distance(point, line[ahead > 0]) < within:
                found.append(line)
    return found


def touches(box: Box, line: Segment) -> bool:
    """Whether a line passes through a box."""
    (ax, ay), (bx, by) = line
    if max(ax, bx) < box.x0 or min(ax, bx) > box.x1 or max(ay, by) < box.y0 or min(ay, by) > box.y1:
        return False
    (x, y), dx, dy = box.center, bx - ax, by - ay
    return 2 * abs(dx * (y - ay) - dy * (x - ax)) < box.width * abs(dy) + box.height * abs(dx)


def is_clear(angle: Angle, diagram: Diagram) -> bool:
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
    return not any(touches(box, line) or to_segment(tip, *line) < 6 for line in diagram.lines)
