"""The standard shapes of logic gates."""

from functools import cache

from trace_tasks_core.draw import Box, Canvas, Colour, Point, arc_points

from .circuits import UNINVERTED

# At scale 1, a symbol is this wide with its bubble, and its two input pins lie this far from its middle.
WIDTH, PIN = 94, 15


def _curve(start: Point, pull: Point, end: Point) -> list[Point]:
    weights = (((8 - step) * (8 - step), 2 * step * (8 - step), step * step) for step in range(9))
    return [
        ((a * start[0] + b * pull[0] + c * end[0]) / 64, (a * start[1] + b * pull[1] + c * end[1]) / 64)
        for a, b, c in weights
    ]


@cache
def _outline(body: str) -> list[Point]:
    """A body around the middle of the symbol. Its tip is at x = 30."""
    if body == "BUFFER":
        return [(-36, -26), (30, 0), (-36, 26)]
    if body == "AND":
        return [(-36, 28), (-36, -28), *arc_points((2, 0), 28, 0, 180)]
    back = _curve((-38, 28), (-20, 0), (-38, -28))
    return back + _curve((-38, -28), (14, -31), (30, 0))[1:] + _curve((30, 0), (14, 31), (-38, 28))[1:-1]


def draw_gate(canvas: Canvas, kind: str, center: Point, scale: float, fill: Colour, *, named: bool) -> Box:
    """Draw a gate over the ends of its wires, and return its box."""
    ink, body, width = canvas.theme.ink, UNINVERTED.get(kind, kind), 3 if scale >= 1 else 2

    def placed(points: list[Point]) -> list[Point]:
        return [(center[0] + x * scale, center[1] + y * scale) for x, y in points]

    canvas.polygon(placed(_outline(body)), fill, ink, width, needed=True)
    if body == "XOR":
        canvas.polyline(placed(_curve((-47, 28), (-29, 0), (-47, -28))), ink, width, needed=True)
    if body != kind:
        canvas.disc((center[0] + 37 * scale, center[1]), 7.5 * scale, canvas.theme.panel, ink, width, needed=True)
    if named:
        canvas.text(kind, (center[0] - (15 if kind == "NOT" else 3) * scale, center[1]), 14 * scale, bold=True)
    left, right = -48 if body == "XOR" else -39, 45 if body != kind else 32
    return Box.around(placed([(left, -30), (right, 30)]))
