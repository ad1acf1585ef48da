"""Convex solids, of any size and turned any way. A thing is a sequence of them, so it need not be convex itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from .colours import NAMED, Colour
from .geometry import Point, polar
from .space import ORIGIN, UNTURNED, Form, Rotation, Vector, cross, dot, length, minus, plus

MOST_FACES = 32
BOTTOM, TOP, FRONT, RIGHT_SIDE, BACK, LEFT_SIDE = range(6)
"""The faces of a box. Every shape but the sphere begins with the first two, and a curved face comes last."""


class Shape(NamedTuple):
    """A solid that reaches from -1 to 1 along each axis, or less.

    It is where every one of `planes` is negative and, if it has a curved face, where the first `round_axes`
    coordinates make a vector shorter than `radius`. It is also the convex hull of `balls`, each a centre and a radius
    along those axes: so they are a polyhedron's corners, a cone's two ends, or the sphere itself.
    """

    planes: tuple[Form, ...]
    balls: tuple[tuple[Vector, float], ...]
    round_axes: int = 0
    radius: Form = (0, 0, 0, 1)


_ENDS: tuple[Form, ...] = ((0, 0, -1, -1), (0, 0, 1, -1))
_SQUARE = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))


def extruded(outline: Sequence[Point], top: float = 1) -> Shape:
    """An upright prism on a convex outline that runs anticlockwise from above. Its top is scaled by `top`."""
    if not 3 <= len(outline) <= MOST_FACES - len(_ENDS):
        raise ValueError(f"An outline has 3 to {MOST_FACES - len(_ENDS)} corners, not {len(outline)}.")
    lower = [(x, y, -1.0) for x, y in outline]
    upper = [(x * top, y * top, 1.0) for x, y in outline]
    planes = list(_ENDS)
    for start, end, above in zip(lower, [*lower[1:], lower[0]], upper, strict=True):
        normal = cross(minus(end, start), minus(above, start))
        if any(dot(normal, minus(corner, start)) > 1e-6 for corner in lower):
            raise ValueError("An outline must be convex and run anticlockwise. Build other things of several solids.")
        planes.append((*normal, -dot(normal, start)))
    return Shape(tuple(planes), tuple((corner, 0) for corner in dict.fromkeys(lower + upper)))


@cache
def prism(sides: int, top: float = 1) -> Shape:
    """An upright prism on a regular polygon, with a side to the front."""
    return extruded([polar((0, 0), 1, 360 * (corner - 0.5) / sides) for corner in range(sides)], top)


def pyramid(sides: int) -> Shape:
    """A pyramid on a regular polygon."""
    return prism(sides, 0)


@cache
def tapered(top: float, bottom: float = 1) -> Shape:
    """A cone, whole or cut off, with these radii at its ends: a lampshade, or a flowerpot."""
    ends = (((0, 0, -1), bottom), ((0, 0, 1), top))
    return Shape(_ENDS, ends, 2, (0, 0, (top - bottom) / 2, (top + bottom) / 2))


BOX = extruded(_SQUARE)
PYRAMID = extruded(_SQUARE, 0)
CYLINDER = tapered(1)
CONE = tapered(0)
SPHERE = Shape((), ((ORIGIN, 1),), 3)


class Solid(NamedTuple):
    """A shape stretched to a width, depth and height, then turned about its `centre`.

    `painted` gives some faces, by number, a colour of their own. `gloss`, from 0 to 1, puts a highlight on a curve.
    """

    shape: Shape
    size: Vector
    centre: Vector = ORIGIN
    colour: Colour = NAMED["grey"]
    turn: Rotation = UNTURNED
    painted: tuple[tuple[int, Colour], ...] = ()
    gloss: float = 0.3

    def point(self, own: Vector) -> Vector:
        """Where a point of its shape is in the world: (0, 0, 1) is the middle of its top."""
        width, depth, height = self.size
        return plus(self.centre, self.turn.of((own[0] * width, own[1] * depth, own[2] * height)), 0.5)

    def corners(self) -> list[Vector]:
        """Its corners, or those of the box around it if it is curved."""
        return [self.point(corner) for corner, _ in (BOX if self.shape.round_axes else self.shape).balls]

    def own_form(self, form: Form) -> Form:
        """A linear function of the world's points, as one of its shape's."""
        way, (x, y, z), (width, depth, height) = form[:3], self.turn, self.size
        at_centre = dot(way, self.centre) + form[3]
        return dot(way, x) * width / 2, dot(way, y) * depth / 2, dot(way, z) * height / 2, at_centre

    def normal(self, own: Vector) -> Vector:
        """Where a normal of its shape points in the world. It does not have length 1."""
        width, depth, height = self.size
        return self.turn.of((own[0] / width, own[1] / depth, own[2] / height))

    @property
    def reach(self) -> float:
        """No part of it is farther than this from its centre."""
        return length(self.size) / 2


Bodies = Mapping[str, Sequence[Solid]]
"""The things of a view by name, each made of one solid or more."""


def standing(shape: Shape, size: Vector, foot: Vector, colour: Colour, turn: Rotation = UNTURNED) -> Solid:
    """A solid with the middle of its bottom at `foot`."""
    return Solid(shape, size, plus(foot, turn.z, size[2] / 2), colour, turn)


def rod(start: Vector, end: Vector, thickness: float, colour: Colour, shape: Shape = CYLINDER) -> Solid:
    """A solid with its bottom at one point and its top at another."""
    way = minus(end, start)
    return standing(shape, (thickness, thickness, length(way)), start, colour, Rotation.pointing(way))


def posed(solids: Iterable[Solid], turn: Rotation = UNTURNED, at: Vector = ORIGIN) -> list[Solid]:
    """A thing that was built around the origin: turned as a whole, and moved."""
    return [solid._replace(centre=plus(at, turn.of(solid.centre)), turn=solid.turn.then(turn)) for solid in solids]
