"""Icons that anyone can name, in any color, solid or with stripes or dots, and turned or mirrored."""

from functools import cache
from math import sqrt
from typing import NamedTuple

from PIL import Image, ImageChops

from . import shapes
from .canvas import Canvas
from .colours import BLACK, MARK_CONTRAST, WHITE, Colour, contrast, mix
from .geometry import Box, Point, arc_points, cos, distance, polar, rotated, sin
from .raster import fill_contours
from .stamps import Stamp, cached

_ORIGIN = (0, 0)
_QUARTER = 90
_BODY = 0  # in place of a rim's width
_HALO = 8
_SHADOW_OFFSET = (2, 4)


class Pose(NamedTuple):
    """An icon is first mirrored from left to right, if at all, and then turned clockwise by some degrees."""

    turn: int = 0
    mirrored: bool = False


UPRIGHT = Pose()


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


def _swirl(petals: int) -> list[Point]:
    """A flower whose petals sweep clockwise. One petal is given as shares of its angle, each with its reach."""
    back = ((0, 48), (0.03, 64), (0.13, 78), (0.3, 89), (0.52, 96), (0.76, 99), (0.98, 100))
    petal = (*back, (0.82, 87), (0.72, 74), (0.68, 60), (0.72, 50), (0.86, 46))
    return [polar(_ORIGIN, reach, 360 * (at + share) / petals) for at in range(petals) for share, reach in petal]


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
_FACING_RIGHT: dict[str, list[Point]] = {
    "boot": [
        (-72, -112), (18, -112), (6, 4), *arc_points((48, 62), 38, 15, 90), (86, 88),
        (2, 88), (-20, 66), (-20, 92), (-62, 92),
    ],
    "mitten": [
        *arc_points((-14, -48), 52, 270, 450), (38, 2), *arc_points((76, -18), 22, 315, 495), (30, 64),
        (38, 64), (38, 100), (-64, 100), (-64, 64), (-56, 64), (-66, 30),
    ],
    "flag": [(-76, -96), (-48, -96), (-48, -86), (92, -86), (58, -32), (92, 22), (-48, 22), (-48, 100), (-76, 100)],
    "duck": [
        *arc_points((34, -52), 38, 215, 440), (104, -50), (100, -34), (66, -30), (58, -16),
        *arc_points((30, 28), 52, 50, 180), *arc_points((-34, 20), 60, 180, 270), (-102, -28), (-56, -4), (6, -6),
    ],
    "boat": [
        (-52, -112), (-8, -88), (30, -56), (58, -20), (76, 18), (-28, 18), (-28, 36),
        (98, 36), (64, 84), (-62, 84), (-92, 36), (-52, 36),
    ],
}  # fmt: skip
_SHRUNK = {"moon": 0.88, "flower": 0.9}  # round shapes look larger than others of their radius
SHAPES = tuple(_OUTLINES)
FACING_SHAPES = tuple(_FACING_RIGHT)
"""Shapes with a top and a front, so that all their turns and mirror images differ. Upright, they face right."""
HANDED_SHAPES = (*FACING_SHAPES, "bolt")
"""The shapes that no turn makes into their own mirror image."""
PETALS = {"aster": 5, "begonia": 6, "dahlia": 7, "gerbera": 8, "marigold": 9, "zinnia": 10}
"""More such shapes: flowers that differ only in their number of petals, and so need a legend."""
COLOURS = ("red", "blue", "green", "yellow", "purple")
"""The named colors that stay distinct under stripes and dots."""
PATTERNS = ("solid", "striped", "dotted")


@cache
def _outline(shape: str, radius: int) -> list[Point]:
    """The upright outline, centred on its box and within the radius."""
    if shape in PETALS:
        return rotated(_swirl(PETALS[shape]), 0, scale=radius / 100)
    drawn = _OUTLINES.get(shape) or _FACING_RIGHT[shape]
    x, y = Box.around(drawn).center
    centred = [(u - x, v - y) for u, v in drawn]
    reach = max(distance(_ORIGIN, point) for point in centred)
    return rotated(centred, 0, scale=radius * _SHRUNK.get(shape, 1) / reach)


@cache
def _box(shape: str, radius: int, pose: Pose) -> Box:
    points = [(-x if pose.mirrored else x, y) for x, y in _outline(shape, radius)]
    return Box.around(rotated(points, pose.turn))


@cached
def _layer(shape: str, radius: int, width: float, pose: Pose) -> Stamp:
    """An icon's rim of some width, or its body. Moving a stamp's pixels costs far less than filling it afresh."""
    if pose.mirrored:
        plain = _layer(shape, radius, width, Pose(-pose.turn % 360))
        mask = plain.dense().transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return Stamp(-plain.left - plain.width, plain.top, *mask.size, mask)
    if pose.turn >= _QUARTER:
        plain = _layer(shape, radius, width, Pose(pose.turn - _QUARTER))
        mask = plain.dense().transpose(Image.Transpose.ROTATE_270)
        return Stamp(-plain.top - plain.height, plain.left, *mask.size, mask)
    points = rotated(_outline(shape, radius), pose.turn)
    if width == _BODY:
        return fill_contours([points])
    return shapes.pattern(tuple(zip(points, points[1:] + points[:1], strict=True)), width, True)


@cached
def _texture(pattern: str, radius: int) -> Stamp:
    step = 6 + radius // 5
    offsets = [step * at for at in range(-(radius // step) - 1, radius // step + 2)]
    if pattern == "striped":
        ends = [rotated([(x, -radius), (x, radius)], 60) for x in offsets]
        return shapes.pattern(tuple((a, b) for a, b in ends), step * 0.32, False)
    if pattern == "hatched":
        ends = [rotated([(x, -radius), (x, radius)], slant) for x in offsets for slant in (45, -45)]
        return shapes.pattern(tuple((a, b) for a, b in ends), step * 0.15, False)
    dot = arc_points(_ORIGIN, 9, 0, 360)
    spots = rotated([(x, y) for x in offsets for y in offsets], 45)
    return fill_contours([[(x + u * step / 38, y + v * step / 38) for u, v in dot] for x, y in spots])


@cached
def _marking(shape: str, radius: int, pattern: str, width: float, pose: Pose) -> Stamp:
    """The part of the pattern that lies inside the rim. It ignores the pose, which it would otherwise give away."""
    masks = []
    for stamp in (_texture(pattern, radius), _layer(shape, radius, _BODY, pose), _layer(shape, radius, width, pose)):
        masks.append(Image.new("L", (2 * radius, 2 * radius)))
        masks[-1].paste(stamp.dense(), (radius + stamp.left, radius + stamp.top))
    inside = ImageChops.darker(masks[0], ImageChops.subtract(masks[1], masks[2]))
    return Stamp(-radius, -radius, 2 * radius, 2 * radius, inside)


def ink_on(fill: Colour) -> Colour:
    """White, or a deep shade of a fill that is too pale for white. Neither changes what the fill is called."""
    return WHITE if contrast(WHITE, fill) >= MARK_CONTRAST else mix(fill, BLACK, 0.6)


def draw_icon(
    canvas: Canvas, shape: str, center: Point, radius: int, fill: Colour, edge: Colour | None = None, *,
    pattern: str = "solid", halo: Colour | None = None, pose: Pose = UPRIGHT, shadow: Colour | None = None,
) -> Box:  # fmt: skip
    """Draw an icon as a needed mark, and return its box. A `halo` is a sticker's border around it."""
    x, y, width = round(center[0]), round(center[1]), 3 if radius > 30 else 2
    box = _box(shape, radius, pose).inset(-width / 2).moved(x, y)
    if not canvas.paints:
        return box
    if shadow:
        outermost = _layer(shape, radius, width + _HALO if halo else _BODY, pose)
        canvas.paint(outermost, x + _SHADOW_OFFSET[0], y + _SHADOW_OFFSET[1], shadow)
        canvas.mark(False)
    if halo:
        canvas.paint(_layer(shape, radius, width + _HALO, pose), x, y, halo)
        canvas.mark(False)
    canvas.paint(_layer(shape, radius, _BODY, pose), x, y, fill)
    if edge:
        canvas.paint(_layer(shape, radius, width, pose), x, y, edge)
    canvas.mark(True)
    if pattern != "solid":
        canvas.paint(_marking(shape, radius, pattern, width, pose), x, y, ink_on(fill))
        canvas.mark(True)
    return box
