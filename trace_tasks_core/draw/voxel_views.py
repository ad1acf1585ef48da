"""Cubes in a parallel projection, and the views in which their shape is certain.

In a clear view each cube shows a whole face, and no two cubes only seem to be joined.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from .geometry import Box, Point, cos, sin
from .space import Vector, cross, dot, heading, plus, scaled
from .voxels import AXES, STEPS, Cell, Cells, Face, moved, numbered, opposite

Hidden = dict[int, int]
"""For each numbered cube, a bit for each of its three front faces that another cube covers, if only in part."""

CLEAR_SHARE = 0.84
"""Of a face's side. A face is whole if nothing covers a square of this size in its middle."""

_ALL_FACES = 0b111
_DEEPEST = 13
_IN_LINE = 0.25  # in edges: cubes that are drawn closer than this seem to lie in one place
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_RIM_CORNERS = ((1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, 1, 1), (-1, -1, 1), (1, -1, 1))


class View(NamedTuple):
    """A parallel projection. The camera faces `azimuth`, looks down by `elevation`, and leans by `roll` degrees."""

    azimuth: int
    elevation: int
    roll: int = 0

    @property
    def towards(self) -> Vector:
        """The way to the viewer."""
        return scaled(heading(self.azimuth, -self.elevation), -1)

    @property
    def page(self) -> tuple[Vector, Vector]:
        """The directions in space of the picture's right and down."""
        right = heading(self.azimuth + 90)
        down, sine, cosine = cross(right, self.towards), sin(self.roll), cos(self.roll)
        return plus(scaled(right, cosine), down, sine), plus(scaled(down, cosine), right, -sine)

    @property
    def fronts(self) -> Cells:
        """The ways that a cube's three front faces look."""
        return _fronts(self.azimuth, self.elevation)


@cache
def _fronts(azimuth: int, elevation: int) -> Cells:
    towards = View(azimuth, elevation).towards
    return tuple(axis if part > 0 else opposite(axis) for axis, part in zip(AXES, towards, strict=True))


@cache
def _covers(azimuth: int, elevation: int) -> dict[int, tuple[int, int]]:
    """For each numbered way between two cubes that overlap in the picture, the faces of each that are covered."""
    view = View(azimuth, elevation)
    eye, signs = [abs(part) for part in view.towards], [sum(front) for front in view.fronts]
    ways = np.indices((_DEEPEST,) * 3).reshape(3, -1)
    # Three pairs of parallel lines bound a cube's outline and each of its faces, so they tell whether the two meet.
    normals = [cross((eye[0], eye[1], eye[2]), axis) for axis in AXES]
    offsets = [ways[0] * x + ways[1] * y + ways[2] * z for x, y, z in normals]
    bits = np.zeros(ways.shape[1], int)
    for face in range(3):
        meets = ways[face] > 0
        for normal, offset in zip(normals, offsets, strict=True):
            outline = sum(map(abs, normal)) / 2
            middle = CLEAR_SHARE * (outline - abs(normal[face]) / 2)
            meets &= np.abs(offset - normal[face] / 2) < outline + middle
        bits |= meets.astype(int) << face
    cells: list[Cell] = list(map(tuple, (ways.T * signs)[bits > 0].tolist()))
    covers = dict(zip(map(numbered, cells), bits[bits > 0].tolist(), strict=True))
    in_line = sum(offset * offset for offset in offsets) < _IN_LINE * _IN_LINE
    for x, y, z in (ways.T * signs)[in_line][1:].tolist():
        covers |= {numbered(moved((x, y, z), step)): _ALL_FACES for step in STEPS}
    return {-way: (0, bits) for way, bits in covers.items()} | {way: (bits, 0) for way, bits in covers.items()}


def with_cubes(hidden: Hidden, cubes: Iterable[Cell], view: View) -> Hidden | None:
    """What is covered once these cubes are added, or None if the shape is then in doubt."""
    covers, after = _covers(view.azimuth, view.elevation), dict(hidden)
    for cube in map(numbered, cubes):
        own = 0
        for other in after:
            if other - cube in covers:
                of_own, of_other = covers[other - cube]
                own |= of_own
                after[other] |= of_other
        after[cube] = own
        if _ALL_FACES in after.values():
            return None
    return after


def is_clear(cubes: Iterable[Cell], view: View) -> bool:
    return with_cubes({}, cubes, view) is not None


@dataclass(frozen=True)
class Figure:
    """Cubes, and how they are seen. An arm's are listed from end to end."""

    cubes: Cells
    view: View

    def whole_faces(self) -> dict[Cell, list[Cell]]:
        """For each cube, the ways that its whole faces look. The view must be clear."""
        hidden, fronts = with_cubes({}, self.cubes, self.view) or {}, list(enumerate(self.view.fronts))
        return {cube: [way for bit, way in fronts if not hidden[numbered(cube)] >> bit & 1] for cube in self.cubes}


def extent(figure: Figure) -> Box:
    """The box around a figure whose cubes have an edge of 1."""
    right, down = figure.view.page
    middles = Box.around([(dot(cube, right), dot(cube, down)) for cube in figure.cubes])
    return middles.inset(-sum(map(abs, right)) / 2, -sum(map(abs, down)) / 2)


class Shown:
    """A figure at its place and size on the canvas."""

    def __init__(self, figure: Figure, room: Box, edge: float) -> None:
        outline = extent(figure)
        self.figure, self.edge, self._page = figure, edge, figure.view.page
        self.box = Box.at(room.center, outline.width * edge, outline.height * edge)
        self.origin = round(self.box.x0 - outline.x0 * edge), round(self.box.y0 - outline.y0 * edge)

    def pixel(self, point: Vector) -> Point:
        right, down = self._page
        return self.origin[0] + dot(point, right) * self.edge, self.origin[1] + dot(point, down) * self.edge

    def middle(self, face: Face) -> Point:
        return self.pixel(plus(face.cube, face.outwards, 0.5))

    def square(self, face: Face, side: float = CLEAR_SHARE) -> list[Point]:
        """The corners of a square in the middle of a face."""
        middle = plus(face.cube, face.outwards, 0.5)
        a, b = (axis for axis in AXES if any(cross(axis, face.outwards)))
        return [self.pixel(plus(plus(middle, a, u * side / 2), b, v * side / 2)) for u, v in _CORNERS]

    @cached_property
    def _whole_faces(self) -> dict[Cell, list[Cell]]:
        return self.figure.whole_faces()

    def spot(self, cube: Cell) -> Point:
        """The middle of a cube's whole faces."""
        xs, ys = zip(*(self.middle(Face(cube, way)) for way in self._whole_faces[cube]), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def region(self, cube: Cell) -> list[Point]:
        """The outline of a cube, with any part that is covered."""
        a, b, c = self.figure.view.fronts
        corners = [plus(plus(plus(cube, a, u / 2), b, v / 2), c, w / 2) for u, v, w in _RIM_CORNERS]
        return list(map(self.pixel, corners))
