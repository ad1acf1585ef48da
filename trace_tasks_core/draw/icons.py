"""Icons that anyone can name, in any color, solid or with stripes or dots."""

from functools import cache
from math import sqrt

from PIL import Image, ImageChops

from . import shapes
from .canvas import Canvas
from .colours import BLACK, MARK_CONTRAST, WHITE, Colour, contrast, mix
from .geometry import Box, Point, arc_points, cos, distance, polar, rotated, sin
from .raster import fill_contours
from .stamps import Stamp, cached

_ORIGIN = (0, 0)


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half) if x]


def _puffy(circles: list[tuple[Point, float]]) -> list[Point]:
    """The outline of overlapping circles, as seen from the origin."""
    outline = []
    for degrees in range(0, 360, 4):
        (u, v), reach = polar(_ORIGIN, 1, degrees), 0.0
        for (x, y), radius in circles:
            ahead, aside = x * u + y * v, x * v - y * u
            if abs(aside) < radius:
                reach = max(reach, ahead + sqrt(radius * radius - aside * aside))
        outline.append((u * reach, v * reach))
    return outline


def _heart(t: float) -> Point:
    return 16 * sin(t) * sin(t) * sin(t), 5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t) - 13 * cos(t)


_CLOUD: list[tuple[Point, float]] = [((-64, 14), 36), ((-20, -20), 50), ((36, -8), 36), ((68, 18), 32), ((0, 50), 66)]
_OUTLINES: dict[str, list[Point]] = {
    "star": [polar(_ORIGIN, 52 if step % 2 else 100, 36 * step) for step in range(10)],
    "heart": [_heart(t) for t in range(0, 360, 6)],
    "moon": rotated(arc_points(_ORIGIN, 100, 135, 405) + arc_points((56, 0), 72, 365, 175), -30),
    "drop": [(0, -155), *arc_points(_ORIGIN, 84, 57, 303)],
    "cloud": [(x, min(y, 50)) for x, y in _puffy(_CLOUD)],
    "flower": _puffy([(polar(_ORIGIN, 66, 60 * petal + 30), 34) for petal in range(6)]),
    "bolt": [(-22, -100), (58, -100), (26, -30), (74, -30), (-36, 108), (-12, 22), (-66, 22)],
    "crown": _mirrored([(0, -82), (46, -8), (100, -54), (80, 68)]),
    "house": _mirrored([(0, -98), (104, 0), (72, 0), (72, 84), (19, 84), (19, 36)]),
    "fish": [
        *arc_points((22, 34), 90, -54, 66),
        *arc_points((22, -34), 90, 114, 234),
        (-100, 54),
        (-86, 0),
        (-100, -54),
    ],
}
_SHRUNK = {"moon": 0.88, "flower": 0.9}  # round shapes look larger than others of their radius
SHAPES = tuple(_OUTLINES)
COLOURS = ("red", "blue", "green", "yellow", "purple")
"""The named colors that stay distinct under stripes and dots."""
PATTERNS = ("solid", "striped", "dotted")


@cache
def _outline(shape: str, radius: int) -> tuple[list[Point], Box]:
    """The outline, centred on its box and within the radius, and that box."""
    x, y = Box.around(_OUTLINES[shape]).center
    centred = [(u - x, v - y) for u, v in _OUTLINES[shape]]
    reach = max(distance(_ORIGIN, point) for point in centred)
    points = rotated(centred, 0, scale=radius * _SHRUNK.get(shape, 1) / reach)
    return points, Box.around(points)


@cached
def _body(shape: str, radius: int) -> Stamp:
    return fill_contours([_outline(shape, radius)[0]])


@cached
def _rim(shape: str, radius: int, width: float) -> Stamp:
    points = _outline(shape, radius)[0]
    return shapes.pattern(tuple(zip(points, points[1:] + points[:1], strict=True)), width, True)


@cached
def _texture(pattern: str, radius: int) -> Stamp:
    step = 6 + radius // 5
    offsets = [step * at for at in range(-(radius // step) - 1, radius // step + 2)]
    if pattern == "striped":
        ends = [rotated([(x, -radius), (x, radius)], 60) for x in offsets]
        return shapes.pattern(tuple((a, b) for a, b in ends), step * 0.32, False)
    dot = arc_points(_ORIGIN, 9, 0, 360)
    spots = rotated([(x, y) for x in offsets for y in offsets], 45)
    return fill_contours([[(x + u * step / 38, y + v * step / 38) for u, v in dot] for x, y in spots])


@cached
def _marking(shape: str, radius: int, pattern: str, width: float) -> Stamp:
    """The part of the pattern that lies inside the rim."""
    masks = []
    for stamp in (_texture(pattern, radius), _body(shape, radius), _rim(shape, radius, width)):
        masks.append(Image.new("L", (2 * radius, 2 * radius)))
        masks[-1].paste(stamp.dense(), (radius + stamp.left, radius + stamp.top))
    inside = ImageChops.darker(masks[0], ImageChops.subtract(masks[1], masks[2]))
    return Stamp(-radius, -radius, 2 * radius, 2 * radius, inside)


def ink_on(fill: Colour) -> Colour:
    """White, or a deep shade of a fill that is too pale for white. Neither changes what the fill is called."""
    return WHITE if contrast(WHITE, fill) >= MARK_CONTRAST else mix(fill, BLACK, 0.6)


def draw_icon(
    canvas: Canvas, shape: str, center: Point, radius: int, fill: Colour, edge: Colour | None = None, *,
    pattern: str = "solid", halo: Colour | None = None,
) -> Box:  # fmt: skip
    """Draw an icon as a needed mark, and return its box. A `halo` is a sticker's border around it."""
    x, y, width = round(center[0]), round(center[1]), 3 if radius > 30 else 2
    box = _outline(shape, radius)[1].inset(-width / 2).moved(x, y)
    if not canvas.paints:
        return box
    if halo:
        canvas.paint(_rim(shape, radius, width + 8), x, y, halo)
        canvas.mark(False)
    canvas.paint(_body(shape, radius), x, y, fill)
    if edge:
        canvas.paint(_rim(shape, radius, width), x, y, edge)
    canvas.mark(True)
    if pattern != "solid":
        canvas.paint(_marking(shape, radius, pattern, width), x, y, ink_on(fill))
        canvas.mark(True)
    return box
