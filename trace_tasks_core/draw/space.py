"""Vectors and rotations in space. x runs to the right, y away from the viewer, and z up."""

from math import sqrt
from typing import NamedTuple

from .geometry import cos, sin

Vector = tuple[float, float, float]
Form = tuple[float, float, float, float]
"""The weights of x, y, z and 1 in a linear function of a point; or a point in homogeneous coordinates."""

ORIGIN: Vector = (0.0, 0.0, 0.0)
RIGHT: Vector = (1.0, 0.0, 0.0)
AWAY: Vector = (0.0, 1.0, 0.0)
UP: Vector = (0.0, 0.0, 1.0)


def plus(a: Vector, b: Vector, times: float = 1) -> Vector:
    """`a`, and so many times `b`."""
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def minus(a: Vector, b: Vector) -> Vector:
    """The way from `b` to `a`."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(a: Vector, times: float) -> Vector:
    """So many times the vector."""
    return a[0] * times, a[1] * times, a[2] * times


def dot(a: Vector, b: Vector) -> float:
    """The dot product."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    """The cross product."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length(a: Vector) -> float:
    """The length of a vector."""
    return sqrt(dot(a, a))


def unit(a: Vector) -> Vector:
    """The same direction, with length 1."""
    return scaled(a, 1 / length(a))


def weigh(form: Form, point: Form) -> float:
    """The value of a linear function at a homogeneous point."""
    return form[0] * point[0] + form[1] * point[1] + form[2] * point[2] + form[3] * point[3]


def combined(a: Form, b: Form, times: float) -> Form:
    """`a`, and so many times `b`."""
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times, a[3] + b[3] * times


def heading(azimuth: float, elevation: float = 0) -> Vector:
    """A direction, in degrees. Azimuth 0 is away, 90 to the right and 180 towards the viewer; elevation 90 is up."""
    return sin(azimuth) * cos(elevation), cos(azimuth) * cos(elevation), sin(elevation)


class Rotation(NamedTuple):
    """Where the three axes end up."""

    x: Vector = RIGHT
    y: Vector = AWAY
    z: Vector = UP

    @classmethod
    def about(cls, axis: Vector, degrees: float) -> "Rotation":
        """A turn about any axis: anticlockwise, for someone at whom the axis points."""
        axis, sine, cosine = unit(axis), sin(degrees), cos(degrees)

        def turned(start: Vector) -> Vector:
            across = plus(scaled(start, cosine), cross(axis, start), sine)
            return plus(across, axis, dot(axis, start) * (1 - cosine))

        return cls(turned(RIGHT), turned(AWAY), turned(UP))

    @classmethod
    def pointing(cls, direction: Vector) -> "Rotation":
        """A turn that takes straight up to a direction."""
        z = unit(direction)
        x = unit(cross(AWAY if abs(z[1]) < abs(z[0]) + abs(z[2]) else RIGHT, z))
        return cls(x, cross(z, x), z)

    def of(self, vector: Vector) -> Vector:
        """The vector, turned."""
        x, y, z = self
        a, b, c = vector
        return a * x[0] + b * y[0] + c * z[0], a * x[1] + b * y[1] + c * z[1], a * x[2] + b * y[2] + c * z[2]

    def then(self, other: "Rotation") -> "Rotation":
        """This turn, followed by another."""
        return Rotation(other.of(self.x), other.of(self.y), other.of(self.z))


UNTURNED = Rotation()
