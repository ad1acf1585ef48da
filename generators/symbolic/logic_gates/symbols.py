"""The two standard ways to draw logic gates: by their shapes, or as boxes with a sign."""

from functools import cache

from trace_tasks_core.draw import Box, Canvas, Colour, Point, arc_points

from .circuits import UNINVERTED, Gate

# At scale 1, a symbol is this wide with its bubble, and its two input pins lie this far from its middle.
WIDTH, PIN = 94, 15

_BOX: list[Point] = [(-36, -28), (30, -28), (30, 28), (-36, 28)]
_SIGNS = {"BUFFER": "1", "AND": "&", "OR": "≥1", "XOR": "=1"}


def pin_offsets(gate: Gate, scale: float = 1) -> tuple[int, ...]:
    """How far below the gate's middle each of its wires arrives."""
    return (-round(PIN * scale), round(PIN * scale)) if gate.sources[1:] else (0,)


def curve(start: Point, pull: Point, end: Point, steps: int = 8) -> list[Point]:
    """Points along a quadratic Bézier curve."""
    weights = (((steps - at) * (steps - at), 2 * at * (steps - at), at * at) for at in range(steps + 1))
    whole = steps * steps
    return [
        ((a * start[0] + b * pull[0] + c * end[0]) / whole, (a * start[1] + b * pull[1] + c * end[1]) / whole)
        for a, b, c in weights
    ]


@cache
def _outline(body: str) -> list[Point]:
    """A body around the middle of the symbol. Its tip is at x = 30."""
    if body == "BUFFER":
        return [(-36, -26), (30, 0), (-36, 26)]
    if body == "AND":
        return [(-36, 28), (-36, -28), *arc_points((2, 0), 28, 0, 180)]
    back = curve((-38, 28), (-20, 0), (-38, -28))
    return back + curve((-38, -28), (14, -31), (30, 0))[1:] + curve((30, 0), (14, 31), (-38, 28))[1:-1]


def draw_gate(
    canvas: Canvas, kind: str, center: Point, scale: float, fill: Colour, *, named: bool, boxed: bool = False
) -> Box:
    """Draw a gate over the ends of its wires, and return its box."""
    ink, body, width = canvas.theme.ink, UNINVERTED.get(kind, kind), 3 if scale >= 1 else 2

    def placed(points: list[Point]) -> list[Point]:
        return [(center[0] + x * scale, center[1] + y * scale) for x, y in points]

    canvas.polygon(placed(_BOX if boxed else _outline(body)), fill, ink, width, needed=True)
    double_backed = body == "XOR" and not boxed
    if double_backed:
        canvas.polyline(placed(curve((-47, 28), (-29, 0), (-47, -28))), ink, width, needed=True)
    if body != kind:
        canvas.disc((center[0] + 37 * scale, center[1]), 7.5 * scale, canvas.theme.panel, ink, width, needed=True)
    middle = center[0] - (15 if kind == "NOT" and not boxed else 3) * scale, center[1]
    if named:
        canvas.text(kind, middle, 14 * scale, bold=True)
    elif boxed:
        canvas.text(_SIGNS[body], middle, 24 * scale)
    left, right = -48 if double_backed else -39, 45 if body != kind else 32
    return Box.around(placed([(left, -30), (right, 30)]))
