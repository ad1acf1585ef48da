"""How the three kinds of figure are drawn: shapes in a border, wheels, and lines between dots."""

from functools import cache
from string import ascii_lowercase

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, polar, rotated

from .rules import Cell, Figure, Wheel

# Each shape's right half, from top to bottom.
_HALVES: dict[str, list[Point]] = {
    "circle": [polar((0, 0), 0.95, degrees) for degrees in range(0, 181, 10)],
    "square": [(0, -0.82), (0.82, -0.82), (0.82, 0.82), (0, 0.82)],
    "triangle": [(0, -0.95), (1, 0.85), (0, 0.85)],
    "diamond": [(0, -1.05), (0.78, 0), (0, 1.05)],
    "star": [polar((0, 0.08), 0.52 if step % 2 else 1.1, 36 * step) for step in range(6)],
    "cross": [(0, -1), (0.38, -1), (0.38, -0.38), (1, -0.38), (1, 0.38), (0.38, 0.38), (0.38, 1), (0, 1)],
}
_SPOTS: tuple[tuple[Point, ...], ...] = (
    ((0, 0),),
    ((-0.7, 0), (0.7, 0)),
    ((0, -0.65), (-0.7, 0.65), (0.7, 0.65)),
    ((-0.7, -0.7), (0.7, -0.7), (-0.7, 0.7), (0.7, 0.7)),
    ((-0.9, -0.9), (0.9, -0.9), (0, 0), (-0.9, 0.9), (0.9, 0.9)),
    ((-1, -0.62), (0, -0.62), (1, -0.62), (-1, 0.62), (0, 0.62), (1, 0.62)),
)

# A tooth or a petal: each corner's turn from the middle, as a share of the pitch, and its distance from the hub.
TEETH: dict[str, tuple[Point, ...]] = {
    "square": ((-0.3, 0.87), (-0.17, 1), (0.17, 1), (0.3, 0.87)),
    "pointed": ((-0.28, 0.87), (0, 1), (0.28, 0.87)),
    "hooked": ((-0.42, 0.87), (0, 0.95), (0.42, 1), (0.5, 0.87)),
    "rounded": ((-0.4, 0.87), (-0.3, 0.95), (-0.16, 0.99), (0, 1), (0.16, 0.99), (0.3, 0.95), (0.4, 0.87)),
}
_PETAL_SIDE = ((0.14, 0.435), (0.22, 0.39), (0.2, 0.3), (0.25, 0.2))
_PETAL = (*((-turn, reach) for turn, reach in reversed(_PETAL_SIDE)), (0, 0.45), *_PETAL_SIDE)
_WIDEST_PITCH = 30  # degrees; a few teeth stay this narrow, or they would not look like teeth
_ARC_STEP = 8
_HUB = 0.09
_TURNS = 3
_DOT_RINGS = ((0.575, 19), (0.745, 27))
_DOT_PLACES = [polar((0, 0), reach, 360 * step / count) for reach, count in _DOT_RINGS for step in range(count)]
_DOT_RADIUS = 4.5

SMALL_LATTICE = 3
DOTS = ("top left", "top", "top right", "left", "center", "right", "bottom left", "bottom", "bottom right")
LINES = (
    *((4, dot) for dot in (1, 3, 5, 7, 0, 2, 6, 8)),
    *((0, 1), (1, 2), (2, 5), (5, 8), (7, 8), (6, 7), (3, 6), (0, 3)),
    *((1, 3), (1, 5), (3, 7), (5, 7)),
)
"""The pairs of dots that a line may join: the spokes, then the rim, then the diamond."""


def paint_figure(canvas: Canvas, figure: Figure, center: Point, side: int, colour: Colour) -> None:
    center = x, y = round(center[0]), round(center[1])
    _border(canvas, figure.border, Box.at(center, side))
    step, radius = side * 0.275, side * (0.105 if figure.number > 4 else 0.145)
    for across, down in _SPOTS[figure.number - 1]:
        spot = x + round(across * step), y + round(down * step)
        right = rotated(_HALVES[figure.shape], 0, spot, radius)
        outline = right + [(2 * spot[0] - u, v) for u, v in reversed(right[1:-1])]
        if figure.shading == "half-filled":
            canvas.polygon(right, colour)
        canvas.polygon(outline, colour if figure.shading == "solid" else None, colour, 2.25, needed=True)


def _border(canvas: Canvas, style: str, box: Box) -> None:
    colour = canvas.theme.muted
    if style == "dashed":
        dash = box.width / 11
        for start in range(0, 11, 2):
            near, far = start * dash, (start + 1) * dash
            for x, y in ((box.x0, box.y0), (box.x1 - 2, box.y1 - 2)):
                canvas.rect(Box(box.x0 + near, y, box.x0 + far, y + 2), colour)
                canvas.rect(Box(x, box.y0 + near, x + 2, box.y0 + far), colour)
    else:
        for inset in (0, 6) if style == "double" else (0,):
            canvas.rect(box.inset(inset), None, colour, needed=True)


def paint_cell(look: Look, canvas: Canvas, cell: Cell, center: Point, side: int, colour: Colour) -> None:
    if isinstance(cell, Wheel):
        _paint_wheel(look, canvas, cell, (round(center[0]), round(center[1])), side // 2, colour)
    else:
        paint_figure(canvas, cell, center, side, colour)


def _paint_wheel(look: Look, canvas: Canvas, wheel: Wheel, center: Point, radius: int, colour: Colour) -> None:
    """Each wheel is turned and dotted in its own way, so that equal counts do not make equal pictures."""
    rng, panel = look.layout.fork(str(center)), canvas.theme.panel
    rim = _ring(TEETH[look["rim"]], wheel.teeth, rng.below(_TURNS))
    flower = _ring(_PETAL, wheel.petals, rng.below(_TURNS))
    canvas.polygon(rotated(rim, 0, center, radius), None, colour, 2.25, needed=True)
    canvas.polygon(rotated(flower, 0, center, radius), colour, needed=True)
    canvas.disc(center, _HUB * radius, panel)
    fill = colour if look["dot_style"] == "solid" else None
    for x, y in rotated(rng.sample(_DOT_PLACES, wheel.dots), rng.below(360), center, radius):
        canvas.disc((round(x), round(y)), _DOT_RADIUS, fill, colour, needed=True)


@cache
def _ring(corners: tuple[Point, ...], count: int, turn: int) -> list[Point]:
    pitch, outline = 360 / count, []
    width, (foot, root) = min(pitch, _WIDEST_PITCH), corners[-1]
    for step in range(count):
        middle = (step + turn / _TURNS) * pitch
        outline += [polar((0, 0), reach, middle + aside * width) for aside, reach in corners]
        gap = range(round(middle + foot * width), round(middle + pitch - foot * width), _ARC_STEP)
        outline += [polar((0, 0), root, degrees) for degrees in gap[1:]]
    return outline


@cache
def lattice_lines(size: int) -> tuple[tuple[int, int], ...]:
    """The pairs of neighbouring dots in a square lattice. Dots are numbered in reading order."""
    if size == SMALL_LATTICE:
        return LINES
    pairs = ((a, b) for b in range(size * size) for a in range(b))
    return tuple((a, b) for a, b in pairs if b // size - a // size <= 1 and abs(b % size - a % size) <= 1)


def paint_lines(
    canvas: Canvas, lines: tuple[int, ...], center: Point, side: int, colour: Colour,
    size: int = SMALL_LATTICE, solid_dots: bool = False,
) -> None:  # fmt: skip
    step, width, radius = (side - 20) // (size - 1), *((5, 5) if size == SMALL_LATTICE else (3, 4))
    left, top = (round(middle) - step * (size - 1) // 2 for middle in center)
    dots = [(left + step * (dot % size), top + step * (dot // size)) for dot in range(size * size)]
    for line in lines:
        a, b = lattice_lines(size)[line]
        canvas.line(dots[a], dots[b], colour, width, needed=True)
    for dot in dots:
        canvas.disc(dot, radius, canvas.theme.muted if solid_dots else canvas.theme.panel, canvas.theme.muted)


def line_name(line: int, size: int = SMALL_LATTICE) -> str:
    """`center to top left`, or `b1-c2` in a larger lattice."""
    if size == SMALL_LATTICE:
        return " to ".join(DOTS[dot] for dot in LINES[line])
    return "-".join(f"{ascii_lowercase[dot % size]}{dot // size + 1}" for dot in lattice_lines(size)[line])
