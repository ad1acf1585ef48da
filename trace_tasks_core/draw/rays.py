"""Where rays pass through solids: one at a time for a sampler, or a whole array of them for a picture.

A ray is the points `start + s * source` in homogeneous coordinates, so that one routine serves the eye and the sun.
From an eye, `s` is nearness, which is one over depth. Towards the sun, it grows with the distance travelled.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from .bounds import window_of
from .camera import Camera
from .geometry import Box
from .solids import Bodies, Solid
from .space import Form, Vector, combined, dot, minus, scaled, weigh

Values = Any
"""A number, or an array with one for each ray."""

_EDGE_ON = 1e-9
_COORDINATES: tuple[Form, ...] = ((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0))


def positive(values: Values) -> Values:
    """The values, with 0 for each negative one. NumPy compares two arrays far faster than an array and a number."""
    return np.maximum(values, np.zeros_like(values)) if isinstance(values, np.ndarray) else max(values, 0.0)


class Rays(NamedTuple):
    """Rays with one source. Each starts at `base`, plus every term's vector times the ray's own value for it."""

    source: Form
    base: Form
    terms: tuple[tuple[Form, Values], ...] = ()

    @classmethod
    def through(cls, camera: Camera, xs: Values, ys: Values) -> "Rays":
        """From a camera through points of the canvas."""
        across, down = scaled(camera.right, 1 / camera.focal), scaled(camera.down, 1 / camera.focal)
        terms = ((*across, 0.0), xs - camera.centre[0]), ((*down, 0.0), ys - camera.centre[1])
        return cls((*camera.eye, 1.0), (*camera.forward, 0.0), terms)

    @classmethod
    def over(cls, camera: Camera, window: Box) -> "Rays":
        """From a camera through the middle of each pixel of a window."""
        xs, ys = np.arange(window.x0, window.x1, dtype=np.float32), np.arange(window.y0, window.y1, dtype=np.float32)
        return cls.through(camera, xs + 0.5, ys[:, None] + 0.5)

    def only(self, chosen: Any) -> "Rays":
        """Those of an array of rays that a mask chooses, in a row."""
        terms = tuple((vector, np.broadcast_to(values, chosen.shape)[chosen]) for vector, values in self.terms)
        return self._replace(terms=terms)

    def within(self, solid: Solid) -> "Rays":
        """The same rays in the coordinates of a solid's shape."""
        (x, y, z), (width, depth, height), centre = solid.turn, solid.size, solid.centre

        def own(point: Form) -> Form:
            weight = point[3]
            way = point[0] - centre[0] * weight, point[1] - centre[1] * weight, point[2] - centre[2] * weight
            return 2 * dot(way, x) / width, 2 * dot(way, y) / depth, 2 * dot(way, z) / height, weight

        return Rays(own(self.source), own(self.base), tuple((own(vector), values) for vector, values in self.terms))

    def measure(self, form: Form, times: float = 1) -> Values:
        """So many times a linear function, at the start of each ray."""
        total = weigh(form, self.base) * times
        for vector, values in self.terms:
            total = total + weigh(form, vector) * times * values
        return total


class Span(NamedTuple):
    """The `s` at which rays cross the faces that look towards their source, by number, and those that look away."""

    fronts: dict[int, Values]
    backs: list[Values]

    def ends(self) -> tuple[Values, Values]:
        """The least and greatest `s` in the solid, from 0 on. A ray misses unless the first is below the second."""
        return positive(reduce(np.maximum, self.backs or [0.0])), reduce(np.minimum, self.fronts.values())


def span(solid: Solid, rays: Rays) -> Span:
    """Where the rays cross a solid's faces. It has no fronts if their source is inside it."""
    rays, shape = rays.within(solid), solid.shape
    crossed = Span({}, [])
    for face, plane in enumerate(shape.planes):
        rate = weigh(plane, rays.source)
        if rate > _EDGE_ON:
            crossed.fronts[face] = rays.measure(plane, -1 / rate)
        else:
            crossed.backs.append(rays.measure(plane, -1 / min(rate, -_EDGE_ON)))
    if shape.round_axes:
        _cross_curve(crossed, len(shape.planes), _COORDINATES[: shape.round_axes], shape.radius, rays)
    return crossed


def _cross_curve(crossed: Span, face: int, axes: Sequence[Form], radius: Form, rays: Rays) -> None:
    """Solve the quadratic about its vertex, where single precision loses nothing to cancellation."""
    widening = weigh(radius, rays.source)
    leading, linear = -widening * widening, combined((0, 0, 0, 0), radius, -widening)
    for axis, rate in zip(axes, rays.source, strict=False):
        leading, linear = leading + rate * rate, combined(linear, axis, rate)
    leading = leading if abs(leading) > _EDGE_ON else -_EDGE_ON if widening else _EDGE_ON
    room = np.square(rays.measure(combined(radius, linear, -widening / leading)))
    for axis, rate in zip(axes, rays.source, strict=False):
        room = room - np.square(rays.measure(combined(axis, linear, -rate / leading)))
    middle, half = rays.measure(linear, -1 / leading), np.sqrt(positive(room / leading))
    if leading > 0:
        crossed.fronts[face] = middle + half
        crossed.backs.append(middle - half)
    elif widening > 0:  # The source is within the curved face, as when one looks along a cylinder.
        crossed.backs.append(middle + half)
    else:  # It is beyond the tip of a cone.
        crossed.fronts[face] = middle - half


def nearness(solid: Solid, rays: Rays) -> Values:
    """For rays from an eye, one over the depth at which each meets a solid, or 0 if it misses."""
    crossed = span(solid, rays)
    if not crossed.fronts:
        return 0.0
    far, near = crossed.ends()
    return np.where(near > far, near, 0)


def hit(start: Vector, way: Vector, solid: Solid) -> float | None:
    """After how many times `way` a ray enters a solid. None if it misses, or starts inside."""
    offset, reach = minus(solid.centre, start), solid.reach
    ahead = max(0.0, dot(offset, way))
    if dot(offset, offset) - ahead * ahead / dot(way, way) > reach * reach:
        return None
    near = float(nearness(solid, Rays((*start, 1.0), (*way, 0.0))))
    return 1 / near if near else None


def first_hit(start: Vector, way: Vector, bodies: Bodies) -> str | None:
    """The name of the first thing that a ray meets."""
    hits = [(far, name) for name, body in bodies.items() for solid in body if (far := hit(start, way, solid))]
    return min(hits)[1] if hits else None


def in_sight(eye: Vector, point: Vector, solids: Iterable[Solid]) -> bool:
    """Whether no solid stands between an eye and a point. The point may lie on one of them."""
    way = minus(point, eye)
    return all((hit(eye, way, solid) or 1) > 1 - 1e-6 for solid in solids)


def visible_share(camera: Camera, body: Sequence[Solid], others: Iterable[Solid], grid: int = 24) -> float:
    """About what share of a thing, as far as it is in the frame, the others leave visible. It casts a grid of rays."""
    windows = [window for solid in body if (window := window_of(camera, solid))]
    if not windows:
        return 0.0
    window = Box.union(*windows)
    steps = (np.arange(grid) + 0.5) / grid
    rays = Rays.through(camera, window.x0 + window.width * steps, window.y0 + window.height * steps[:, None])
    own = reduce(np.maximum, [nearness(solid, rays) for solid in body])
    seen = own > 0
    whole = np.count_nonzero(seen)
    for other in others:
        if _may_cover(camera, other, window):
            seen = seen & (own >= nearness(other, rays))
    return float(np.count_nonzero(seen) / whole) if whole else 0.0


def _may_cover(camera: Camera, solid: Solid, window: Box) -> bool:
    """A quick test by the ball around the solid."""
    depth, reach = camera.depth(solid.centre), solid.reach
    if depth <= reach:
        return depth > -reach
    x, y = camera.project(solid.centre)
    aside = max(abs(x - camera.centre[0]), abs(y - camera.centre[1]))
    return window.overlaps(Box.at((x, y), 2 * reach * (camera.focal + aside) / (depth - reach)))
