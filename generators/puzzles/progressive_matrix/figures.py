"""How the two kinds of figure are drawn: shapes in a border, and lines between dots."""

from trace_tasks_core.draw import Box, Canvas, Colour, Point, polar, rotated

from .rules import Figure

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


def paint_lines(canvas: Canvas, lines: tuple[int, ...], center: Point, side: int, colour: Colour) -> None:
    step, x, y = side // 2 - 10, round(center[0]), round(center[1])
    dots = [(x + step * (dot % 3 - 1), y + step * (dot // 3 - 1)) for dot in range(9)]
    for line in lines:
        canvas.line(dots[LINES[line][0]], dots[LINES[line][1]], colour, 5, needed=True)
    for dot in dots:
        canvas.disc(dot, 5, canvas.theme.panel, canvas.theme.muted)


def line_name(line: int) -> str:
    """`center to top left`."""
    return " to ".join(DOTS[dot] for dot in LINES[line])
