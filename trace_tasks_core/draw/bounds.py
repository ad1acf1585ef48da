"""The box around a solid in a picture, which is exact for curved solids too. Rays are cast only inside it."""

from math import sqrt

from .camera import NEAR, Camera
from .geometry import Box
from .solids import Solid
from .space import Form, Vector, dot, plus, scaled, weigh

Projection = tuple[Form, Form, Form]
"""A point's x and y in a picture are the first two functions of it, each divided by the third."""


def projection(camera: Camera) -> Projection:
    """A camera as a projection, whose third function is depth."""

    def from_eye(way: Vector) -> Form:
        return (*way, -dot(way, camera.eye))

    across = plus(scaled(camera.right, camera.focal), camera.forward, camera.centre[0])
    down = plus(scaled(camera.down, camera.focal), camera.forward, camera.centre[1])
    return from_eye(across), from_eye(down), from_eye(camera.forward)


def bounds(solid: Solid, seen: Projection) -> Box | None:
    """The box around a solid's picture. None unless all of the solid is before the camera."""
    across, down, depth = (solid.own_form(form) for form in seen)
    points = []
    for centre, radius in solid.shape.balls:
        point = (*centre, 1.0)
        x, y, w = weigh(across, point), weigh(down, point), weigh(depth, point)
        if not radius:
            if w < NEAR:
                return None
            points.append((x / w, y / w))
            continue
        # The tangents to a conic that are parallel to an axis are the roots of a quadratic.
        ax, ay, aw = (_spread(form, radius, solid.shape.round_axes) for form in (across, down, depth))
        if w - sqrt(dot(aw, aw)) < NEAR:
            return None
        leading, ends = w * w - dot(aw, aw), []
        for value, spread in ((x, ax), (y, ay)):
            middle = (value * w - dot(spread, aw)) / leading
            half = sqrt(max(0.0, middle * middle - (value * value - dot(spread, spread)) / leading))
            ends.append((middle - half, middle + half))
        points += zip(*ends, strict=True)
    return Box.around(points)


def _spread(form: Form, radius: float, axes: int) -> Vector:
    return form[0] * radius, form[1] * radius, form[2] * radius if axes == 3 else 0.0


def window_of(camera: Camera, solid: Solid) -> Box | None:
    """Whole pixels of the frame that hold all that is seen of a solid, if any do."""
    box = bounds(solid, projection(camera))
    return camera.pixels_of(box) if box else camera.window(solid.corners())
