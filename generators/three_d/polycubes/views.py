"""Views in which a shape is certain: each cube shows a whole face, and no two cubes only seem to be joined."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import cos, sin
from trace_tasks_core.draw.space import Vector, cross, heading, plus, scaled

from .lattice import AXES, STEPS, TURNS, UNTURNED, Cell, Cells, Turn, moved, numbered, opposite

Hidden = dict[int, int]
"""For each numbered cube, a bit for each of its three front faces that another cube covers, if only in part."""

CLEAR_SHARE = 0.84
"""Of a face's side. A face is whole if nothing covers a square of this size in its middle."""

_ALL_FACES = 0b111
_DEEPEST = 13
_IN_LINE = 0.25  # in edges: cubes that are drawn closer than this seem to lie in one place
# Azimuths and elevations from which no face is very thin, and near cubes seldom line up.
_ANGLES = ((36, 22), (54, 22), (26, 33), (64, 33), (30, 27), (60, 27), (33, 47), (57, 47))
_HOME_QUARTER = 180  # from there, the ends of all three axes point towards the viewer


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
        return tuple(axis if part > 0 else opposite(axis) for axis, part in zip(AXES, self.towards, strict=True))


def _views(quarters: Iterable[int], signs: Iterable[int] = (1,)) -> tuple[View, ...]:
    return tuple(View(quarter + at, sign * rise) for (at, rise), quarter, sign in product(_ANGLES, quarters, signs))


VIEWS = {
    "slightly": _views([_HOME_QUARTER]),
    "upright": _views(range(0, 360, 90)),
    "freely": _views(range(0, 360, 90), (1, -1)),
}
"""By how far the figures of a picture are turned against each other."""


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


def random_turn(rng: Stream, turning: str) -> Turn:
    return rng.pick(TURNS) if turning == "freely" else UNTURNED


def rolled(rng: Stream, view: View, turning: str) -> View:
    return view._replace(roll=rng.below(360)) if turning == "freely" else view


def clear_views(rng: Stream, cubes: Cells, turning: str) -> Iterable[Figure]:
    """The cubes in each clear view, in random order."""
    return (Figure(cubes, rolled(rng, view, turning)) for view in rng.deal(VIEWS[turning]) if is_clear(cubes, view))


def in_clear_view(rng: Stream, cubes: Cells, turning: str) -> Figure:
    for figure in clear_views(rng, cubes, turning):
        return figure
    raise Reject


def posed(rng: Stream, cubes: Cells, turning: str) -> Figure:
    """The cubes, turned at random into a clear view."""
    return in_clear_view(rng, random_turn(rng, turning).of_all(cubes), turning)
