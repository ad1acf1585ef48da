"""The drawn objects, each within 30 units of its centre. Their parts are filled once and then only stamped."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from trace_tasks_core.draw import Canvas, Point, polar, rotated, shapes

from .palette import Palette


class Part(NamedTuple):
    """A filled outline, inked round its edge or not; or, with a `width`, a line through the points."""

    colour: str
    points: Sequence[Point]
    inked: bool = True
    width: float = 0


def _shape(colour: str, *xy: float, inked: bool = True) -> Part:
    return Part(colour, list(zip(xy[::2], xy[1::2], strict=True)), inked)


def _line(colour: str, width: float, *xy: float) -> Part:
    return Part(colour, list(zip(xy[::2], xy[1::2], strict=True)), False, width)


def _box(colour: str, x0: float, y0: float, x1: float, y1: float, *, inked: bool = True) -> Part:
    return _shape(colour, x0, y0, x1, y0, x1, y1, x0, y1, inked=inked)


def _blob(colour: str, x: float, y: float, across: float, down: float, *, lobes: int = 0, inked: bool = True) -> Part:
    """An ellipse, scalloped like a cloud if it has lobes."""
    count = 6 * lobes or 24
    rim = [
        polar((0, 0), (0.86, 0.95, 0.99, 1, 0.99, 0.95)[k % 6] if lobes else 1, 360 * k / count) for k in range(count)
    ]
    return Part(colour, [(x + u * across, y + v * down) for u, v in rim], inked)


def _door(colour: str, x: float, top: float, foot: float, half: float) -> Part:
    arch = [polar((x, top + half), half, angle) for angle in range(-90, 91, 30)]
    return Part(colour, [(x - half, foot), *arch, (x + half, foot)])


def _turret(x: float) -> list[Part]:
    return [
        _box("stone", x - 7, -10, x + 7, 25),
        _shape("blue", x - 9, -10, x, -27, x + 9, -10),
        _door("glass", x, -3, 7, 2.5),
    ]


def _stripe(place: int) -> Part:
    """One band of an awning, counted from the middle one."""
    top, foot, colour = 8 * place, 11 * place, "white" if place % 2 else "red"
    return _shape(colour, top - 4, -24, top + 4, -24, foot + 5.5, -9, foot + 3, -4, foot - 3, -4, foot - 5.5, -9)


def _sail(angle: int) -> Part:
    return Part("white", rotated([(0, -3), (0, -25), (8, -25), (7, -7)], angle, (0, -6)))


# "roof" stands for a colour that changes from one house to the next.
SPRITES: dict[str, list[Part]] = {
    "house": [
        _box("slate", 10, -22, 17, -6), _box("wall", -20, -3, 20, 24), _shape("roof", -27, 1, 0, -25, 27, 1),
        _door("bark", -8, 7, 24, 5.5), _box("glass", 4, 7, 14, 17), _blob("glass", 0, -9, 3.5, 3.5),
    ],
    "oak": [
        _shape("bark", -4, 8, 4, 8, 6, 26, -6, 26), _blob("crown", 0, -6, 25, 22, lobes=8),
        _blob("crown_light", -5, -12, 14, 11, lobes=6, inked=False),
        *(_blob("leaf", x, y, 2.6, 2.6, inked=False) for x, y in ((-12, 3), (11, -11), (8, 5))),
    ],
    "pine": [
        _box("bark", -4, 16, 4, 27),
        _shape("pine", 0, -29, 12, -11, 7, -11, 17, 4, 11, 4, 22, 19, -22, 19, -11, 4, -17, 4, -7, -11, -12, -11),
        _shape("pine_light", 0, -27, 0, 18, -20, 18, -9, 3, -15, 3, -5, -12, -10, -12, inked=False),
    ],
    "tent": [
        _line("ink", 1.8, -8, -15, -8, -27), _shape("red", -8, -27, 3, -23.5, -8, -20),
        _shape("orange", -8, -15, 14, -13, 28, 18, 10, 22), _shape("peach", -8, -15, 10, 22, -27, 22),
        _shape("dark", -8, -2, -1, 22, -16, 22, inked=False),
    ],
    "sheep": [
        _line("ink", 4, -8, 10, -8, 21), _line("ink", 4, 13, 10, 13, 21), _blob("white", 3, 0, 22, 16, lobes=9),
        _blob("dark", -18, -3, 7, 9), _blob("dark", -25, -8, 3.5, 2.2), _blob("white", -17, -12, 7, 4.5, lobes=5),
        _blob("white", -20, -3, 1.5, 1.5, inked=False), _blob("white", -15, -3, 1.5, 1.5, inked=False),
    ],
    "bench": [
        _box("dark", -19, -16, -16, 21), _box("dark", 16, -16, 19, 21), _box("wood", -23, -15, 23, -8),
        _box("wood", -23, -5, 23, 2), _shape("peach", -23, 5, 23, 5, 27, 12, -27, 12),
    ],
    "field": [
        _shape("soil", -24, -20, 24, -20, 29, 22, -29, 22, inked=False),
        *(_line("furrow", 3, -21 - row, 12 * row - 10, 21 + row, 12 * row - 10) for row in range(3)),
        *(
            _blob("crop", (11 + row) * (k - 1.5), 12 * row - 13, 4.6, 4.2, lobes=5, inked=False)
            for row in range(3) for k in range(4)
        ),
        _line("bark", 2, -28, 21, 28, 21), *(_line("wood", 3, x, 17, x, 26) for x in range(-27, 28, 9)),
    ],
    "barn": [
        _shape("red", -23, 25, -23, -3, -15, -18, 0, -25, 15, -18, 23, -3, 23, 25),
        _line("ink", 7, -26, -1, -16, -19, 0, -26, 16, -19, 26, -1),
        _line("white", 4, -26, -1, -16, -19, 0, -26, 16, -19, 26, -1),
        _line("white", 2.4, -11, 22, -11, 2, 11, 2, 11, 22, -11, 2, 11, 2, -11, 22, 11, 22),
        _box("glass", -4, -14, 4, -6),
    ],
    "castle": [
        _line("ink", 1.8, 0, -6, 0, -24), _shape("red", 0, -24, 10, -20.5, 0, -17),
        _shape("slate", -14, 25, -14, -7, -7, -7, -7, -2, -3, -2, -3, -7, 3, -7, 3, -2, 7, -2, 7, -7, 14, -7, 14, 25),
        *_turret(-20), *_turret(20), _door("bark", 0, 7, 25, 7),
    ],
    "fountain": [
        _blob("slate", 0, 16, 27, 11), _blob("stone", 0, 12, 27, 11), _blob("pool", 0, 12, 21, 7),
        _box("stone", -3, -6, 3, 13),
        *(
            _line(colour, width, 0, -8, 2 * side, -20, 7 * side, -25, 13 * side, -22, 17 * side, -12, 18 * side, 4)
            for colour, width in (("blue", 5), ("splash", 2.2)) for side in (-1, 1)
        ),
        _shape("stone", -11, -7, 11, -7, 6, 0, -6, 0),
    ],
    "lighthouse": [
        _shape("gold", -6, -16, -25, -23, -25, -9, inked=False), _shape("gold", 6, -16, 25, -23, 25, -9, inked=False),
        _shape("white", -7, -10, 7, -10, 13, 27, -13, 27), _shape("red", -8, -4, 8, -4, 9.3, 4, -9.3, 4),
        _shape("red", -10.4, 11, 10.4, 11, 11.7, 19, -11.7, 19), _box("gold", -5, -20, 5, -11),
        _shape("red", -9, -20, 0, -29, 9, -20), _line("ink", 3, -10, -10, 10, -10),
    ],
    "market": [
        _box("bark", -22, -10, -19, 10), _box("bark", 19, -10, 22, 10),
        *(_blob(colour, x, 7, 5, 5) for colour, x in (("orange", -11), ("reed", 0), ("gold", 11))),
        _box("wood", -24, 9, 24, 24), *map(_stripe, range(-2, 3)),
    ],
    "pond": [
        _blob("pool", 0, 5, 29, 20), _line("splash", 2, -14, 17, -4, 17), _line("splash", 2, 8, 15, 16, 15),
        _line("reed", 2.4, 15, -18, 18, -3, 23, -14), _blob("bark", 14.5, -20, 2.2, 5), _blob("bark", 24, -16, 2.2, 5),
        _shape("orange", -14, -6, -21, -3.5, -14, -2),
        _shape("gold", -13, 2, -9, -1, 2, 1, 7, -3, 6, 6, 1, 10, -9, 10, -13, 7),
        _blob("gold", -10, -5, 5, 5), _blob("ink", -11, -6, 1.1, 1.1, inked=False),
    ],
    "well": [
        _shape("stone", -18, 8, 18, 8, 18, 22, 10, 26, -10, 26, -18, 22), _blob("dark", 0, 8, 18, 5),
        _line("slate", 1.6, -17, 17, -9, 20, 9, 20, 17, 17),
        _box("wood", -17, -13, -13, 8), _box("wood", 13, -13, 17, 8),
        _line("ink", 1.6, 0, -12, 0, -3), _shape("peach", -5, -4, 5, -4, 4, 4, -4, 4),
        _shape("wood", -23, -12, -14, -26, 14, -26, 23, -12),
    ],
    "windmill": [
        _shape("peach", -8, -8, 8, -8, 14, 27, -14, 27), _door("red", 0, -19, -6, 10),
        _door("bark", 0, 15, 27, 4.5), *map(_sail, (45, 135, 225, 315)), _blob("bark", 0, -6, 3, 3),
    ],
}  # fmt: skip

_RING, _SQUARE = _blob("grass", 0, 10, 14, 14), _box("grass", -14, -4, 14, 24)
_STEM, _POLE = _line("ink", 3, 0, 4, 0, 26), _line("ink", 3, 0, -4, 0, -26)
_SAILS, _DOT = _line("ink", 3, -12, -26, 12, -6, 0, -16, 12, -26, -12, -6), _blob("ink", 0, 10, 4, 4)

# The survey's signs share their parts, so each has a look-alike that differs in one of them.
SIGNS: dict[str, list[Part]] = {
    "house": [_SQUARE, _line("ink", 3, -14, -4, 0, -20, 14, -4)],
    "oak": [_STEM, _blob("meadow", 0, -8, 16, 16)],
    "pine": [_STEM, _shape("meadow", 0, -25, 17, 10, -17, 10)],
    "tent": [_shape("grass", 0, -18, 20, 20, -20, 20), _line("ink", 3, 0, 2, 0, 20)],
    "sheep": [_line("ink", 3, -9, 20, -9, 0, 9, 0, 9, 20), _blob("grass", 0, -3, 18, 12), _blob("ink", -19, -11, 4, 4)],
    "bench": [_line("ink", 3, -13, 18, -13, 0, 13, 0, 13, 18), _box("grass", -20, -10, 20, 2)],
    "field": SPRITES["field"],
    "barn": [_box("grass", -15, -15, 15, 15), _line("ink", 3, -15, -15, 15, 15, 0, 0, 15, -15, -15, 15)],
    "castle": [_SQUARE, _POLE, _shape("ink", 0, -26, 16, -20, 0, -14)],
    "market": [_SQUARE, _POLE, _shape("ink", 0, -26, -16, -20, 0, -14)],
    "fountain": [_RING, _DOT, _line("ink", 3, -12, -22, 0, -4, 0, -26, 0, -4, 12, -22)],
    "lighthouse": [_RING, _DOT, _POLE, _line("ink", 3, -12, -17, 12, -17)],
    "windmill": [_RING, _DOT, _line("ink", 3, 0, -4, 0, -16), _SAILS],
    "well": [_blob("grass", 0, 0, 17, 17), _blob("ink", 0, 0, 4, 4)],
    "pond": [_blob("water", 0, 0, 24, 15), _line("ink", 3, -10, 0, 10, 0)],
}
_LIT = ("house", "barn", "castle", "lighthouse", "tent")


@cache
def _stamps(kind: str, scale: float, sign: bool) -> list[tuple[shapes.Placement, str]]:
    stamps, outline = [], 3 if sign else 1.75
    for colour, points, inked, width in (SIGNS if sign else SPRITES)[kind]:
        scaled = [(x * scale, y * scale) for x, y in points]
        stamps.append((shapes.strokes(scaled, width * scale, joined=True) if width else shapes.polygon(scaled), colour))
        if inked:
            stamps.append((shapes.strokes([*scaled, scaled[0]], outline * scale, joined=True), "ink"))
    return stamps


@cache
def sprite_size(kind: str) -> tuple[float, float]:
    """The width and height of the box around an object's centre that holds all of it."""
    xs, ys = zip(*(point for _, points, _, _ in SPRITES[kind] for point in points), strict=True)
    return 2 * max(map(abs, xs)), 2 * max(map(abs, ys))


def draw_footing(canvas: Canvas, kind: str, at: Point, colours: Palette) -> None:
    """The shadow under an object, or at night the light around it."""
    if canvas.theme.dark and kind in _LIT:
        canvas.disc((at[0], at[1] + 18), 36, colours["glow"], radius_y=18)
    elif kind != "pond":
        canvas.disc((at[0] + 2, at[1] + 23), 25, colours["shadow"], radius_y=7)


def draw_sprite(
    canvas: Canvas, kind: str, at: Point, colours: Palette, scale: float = 1, roof: str = "red", *, sign: bool = False
) -> None:
    """Draw an object, or the survey's `sign` for it, around its centre."""
    x, y = round(at[0]), round(at[1])
    for (stamp, left, top), colour in _stamps(kind, scale, sign):
        canvas.paint(stamp, x + left, y + top, colours[roof if colour == "roof" else colour])
    canvas.mark(needed=kind != "field")
