"""Where a page lies in the picture that shows it. One map moves the pixels and every coordinate."""

from dataclasses import dataclass
from functools import lru_cache

from .geometry import Box, Point, distance

SIDE_STEP = 32
"""The sides of a moved picture are multiples of this."""

MOST_STRETCH = 1.07
"""How much more one axis may shrink than the other. Questions of distance have margins of 11% or more."""

Sides = tuple[int, int]
Line = tuple[float, float, float]
"""The factors of x, y and 1."""


@dataclass(frozen=True)
class Perspective:
    """Takes a point to `(across / depth, down / depth)`. Straight lines stay straight."""

    across: Line = (1, 0, 0)
    down: Line = (0, 1, 0)
    depth: Line = (0, 0, 1)

    def point(self, at: Point) -> Point:
        """Where a point lands."""
        (a, b, c), (d, e, f), (g, h, i), (x, y) = self.across, self.down, self.depth, at
        depth = g * x + h * y + i
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth

    def box(self, box: Box) -> Box:
        """The upright box around where a box lands."""
        x0, y0, x1, y1 = box
        xs, ys = zip(*map(self.point, ((x0, y0), (x1, y0), (x0, y1), (x1, y1))), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def scales(self, at: Point) -> tuple[float, float]:
        """How long a step of one pixel along x, and one along y, become at a point."""
        x, y = at
        here = self.point(at)
        return distance(here, self.point((x + 1, y))), distance(here, self.point((x, y + 1)))

    def scaled(self, x: float, y: float) -> "Perspective":
        """This map, then a scaling."""
        (a, b, c), (d, e, f) = self.across, self.down
        return Perspective((a * x, b * x, c * x), (d * y, e * y, f * y), self.depth)

    def shifted(self, x: float, y: float) -> "Perspective":
        """This map, then a shift."""
        (a, b, c), (d, e, f), (g, h, i) = self.across, self.down, self.depth
        return Perspective((a + x * g, b + x * h, c + x * i), (d + y * g, e + y * h, f + y * i), self.depth)

    def inverse(self) -> "Perspective":
        """The way back."""
        (a, b, c), (d, e, f), (g, h, i) = self.across, self.down, self.depth
        return Perspective(
            (e * i - f * h, c * h - b * i, b * f - c * e),
            (f * g - d * i, a * i - c * g, c * d - a * f),
            (d * h - e * g, b * g - a * h, a * e - b * d),
        )


@dataclass(frozen=True)
class View:
    """A page's sides, the picture's sides, and the map from the one to the other."""

    page: Sides
    frame: Sides
    onto: Perspective

    @property
    def least_scale(self) -> float:
        """What becomes of a length where the page shrinks most, and along the axis that does."""
        return min(min(self.onto.scales((x, y))) for x in (0, self.page[0]) for y in (0, self.page[1]))


def _frames(sides: Sides, max_pixels: int) -> list[Sides]:
    """The frames within a budget that are no larger than the sides, and within a step of their shape."""
    columns, rows = (side // SIDE_STEP for side in sides)
    near = {(across, max(across * rows // columns + extra, 1)) for across in range(1, columns + 1) for extra in (0, 1)}
    near |= {(max(down * columns // rows + extra, 1), down) for down in range(1, rows + 1) for extra in (0, 1)}
    frames = [(across * SIDE_STEP, down * SIDE_STEP) for across, down in sorted(near)]
    return [(x, y) for x, y in frames if x * y <= max_pixels and x <= sides[0] and y <= sides[1]]


def _scales(sides: Sides, frame: Sides) -> list[float]:
    """The lesser and the greater scale that would fill the frame."""
    return sorted((frame[0] / sides[0], frame[1] / sides[1]))


@lru_cache(maxsize=4096)
def unstretched_frame(sides: Sides, max_pixels: int) -> tuple[Sides, float]:
    """The frame within a budget that shows the sides largest at one scale for both, and that scale."""
    frame = max(_frames(sides, max_pixels), key=lambda frame: (_scales(sides, frame)[0], -frame[0] * frame[1]))
    return frame, _scales(sides, frame)[0]


@lru_cache(maxsize=4096)
def shrunk_view(page: Sides, max_pixels: int) -> View:
    """The page within a budget. It fills its frame, unless the budget is so small that this would distort it."""
    merits = {}
    for frame in _frames(page, max_pixels):
        lesser, greater = _scales(page, frame)
        if greater <= MOST_STRETCH * lesser:
            merits[frame] = lesser * lesser / greater  # the scale, less the stretch
    if merits:
        frame = filled = max(merits, key=merits.__getitem__)
    else:
        frame, scale = unstretched_frame(page, max_pixels)
        filled = round(page[0] * scale), round(page[1] * scale)
    return View(page, frame, Perspective().scaled(filled[0] / page[0], filled[1] / page[1]))
