"""Graduated vessels and their scales."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import cos

Shape = Literal["cylinder", "cone", "flask", "bulb", "pear", "hourglass"]

# Each as (capacity in mL, divisions, numbered every).
_COARSE = ((10, 10, 2), (20, 10, 2), (15, 15, 5), (30, 15, 5), (50, 10, 2), (100, 10, 2), (20, 20, 5), (200, 20, 5))
_MEDIUM = ((10, 20, 4), (25, 25, 5), (50, 25, 5), (100, 20, 4), (60, 30, 5), (150, 30, 10), (250, 25, 5))
_FINE = ((10, 50, 10), (25, 50, 10), (50, 50, 10), (100, 50, 10), (80, 40, 10), (100, 40, 8), (200, 40, 10))
_FINER = ((30, 60, 10), (120, 60, 10), (15, 60, 12), (150, 60, 12), (60, 60, 15), (300, 60, 10), (160, 64, 16))
_SPARSE = ((15, 75, 25), (30, 75, 25), (150, 75, 25), (300, 75, 25), (18, 72, 24), (180, 72, 24), (120, 60, 20))
# Several capacities come with two numbers of divisions, so a reader must count them.
_BARE = (
    (36, 72, 36), (36, 90, 45), (120, 80, 40), (120, 96, 48), (180, 72, 36), (180, 90, 45), (240, 80, 40), (240, 96, 48)
)  # fmt: skip
SCALES = {
    "coarse": _COARSE,
    "medium": _MEDIUM,
    "mixed": _MEDIUM + _FINE,
    "fine": _FINE,
    "finer": _FINER,
    "sparse": _SPARSE,
    "bare": _BARE,
}
_SHAPES: dict[str, tuple[Shape, ...]] = {
    "straight": ("cylinder", "cone", "flask"),
    "tapered": ("cone", "flask", "bulb"),
    "curved": ("bulb", "pear", "hourglass"),
}
_NARROWEST = 0.66
# From 0 where a shape is narrowest to 1 where it is widest, by height.
_SWELLS: dict[Shape, Callable[[float], float]] = {
    "cylinder": lambda height: 1,
    "cone": lambda height: height,
    "flask": lambda height: 1 - height,
    "bulb": lambda height: (1 - cos(360 * height)) / 2,
    "pear": lambda height: (1 + cos(270 * (height - 0.25))) / 2,
    "hourglass": lambda height: (1 + cos(420 * (height - 0.05))) / 2,
}
_SLICES = 2400


class Cylinder(NamedTuple):
    """`filled` is the number of divisions below the bottom of the meniscus. `guides` are longer fifth ticks."""

    label: str
    capacity_ml: int
    divisions: int
    numbered_every: int
    filled: int
    shape: Shape = "cylinder"
    guides: bool = True

    def ml(self, divisions: int) -> float:
        """The volume of so many divisions."""
        return round(self.capacity_ml * divisions / self.divisions, 2)

    @property
    def volume(self) -> float:
        return self.ml(self.filled)

    @property
    def numeral_below(self) -> int:
        """The highest numbered tick that the liquid reaches, or 0 for the bottom."""
        return self.filled - self.filled % self.numbered_every

    def height(self, divisions: int) -> float:
        """How far up the scale so many divisions reach, from 0 to 1."""
        return _tick_heights(self.shape, self.divisions)[divisions]


def width(shape: Shape, height: float) -> float:
    """How wide a vessel is at a height up its scale, from 0 to 1, as a share of its greatest width."""
    return _NARROWEST + (1 - _NARROWEST) * _SWELLS[shape](height)


@cache
def _tick_heights(shape: Shape, divisions: int) -> list[float]:
    """Fills the vessel a thin slice at a time, and notes where each division is complete."""
    widths = (width(shape, (slice_ + 0.5) / _SLICES) for slice_ in range(_SLICES))
    held = list(accumulate((across * across for across in widths), initial=0.0))
    return [bisect_left(held, held[-1] * (tick / divisions)) / _SLICES for tick in range(divisions + 1)]


def random_shape(rng: Stream, shapes: str) -> Shape:
    """One of the shapes that a level's `shapes` allows."""
    return rng.pick(_SHAPES[shapes]) if shapes in _SHAPES else "cylinder"
