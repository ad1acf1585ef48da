"""Circuit diagrams. Each part is placed as `part_<position>`, at the middle of its symbol."""

from collections import Counter

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import Box, Canvas, Look, Point, along, polar, rotated

from .board import Circuit, Part

CIRCUITS = Scene(
    "physics",
    "circuits",
    axes={"resistor_symbol": ("zigzag", "box"), "paper": ("plain", "card", "squared"), "part_colors": ("ink", "color")},
)

_HALF_LENGTHS = {"battery": 18, "resistor": 36, "open_switch": 27, "closed_switch": 27}
_ROUND = 25
_RESISTOR_HALF_BREADTH = 13
_ZIGZAG = [(-36.0, 0.0), *[(-30.0 + 12 * turn, 13.0 if turn % 2 else -13.0) for turn in range(6)], (36.0, 0.0)]
_WIDTHS = {3: (672, 896), 4: (896, 1120), 5: (1120,)}
_HEIGHTS = {2: (448,), 3: (672,), 4: (896,)}


def _symbol(canvas: Canvas, look: Look, part: Part, center: Point, turn: int) -> None:
    theme = look.theme
    colour = theme.ink if look["part_colors"] == "ink" else theme.accent
    if part.kind == "battery":
        for x, reach, width in ((-18, 24, 3), (-6, 11, 4), (6, 24, 3), (18, 11, 4)):
            start, end = rotated([(x, -reach), (x, reach)], turn, center)
            canvas.line(start, end, theme.ink, width, needed=True)
    elif part.kind == "resistor" and look["resistor_symbol"] == "zigzag":
        canvas.polyline(rotated(_ZIGZAG, turn, center), colour, 3, needed=True)
    elif part.kind == "resistor":
        canvas.rect(
            Box.around(rotated([(-36, -13), (36, 13)], turn, center)), theme.tint(colour), colour, 3, needed=True
        )
    elif part.kind in ("open_switch", "closed_switch"):
        hinge, contact, lifted = rotated([(-23, 0), (23, 0), (15, -29)], turn, center)
        canvas.line(hinge, lifted if part.kind == "open_switch" else contact, colour, 5, needed=True)
        for terminal in (hinge, contact):
            canvas.disc(terminal, 7, theme.panel, theme.ink, 2.5)
    else:
        canvas.disc(center, _ROUND, theme.tint(colour), colour, 3, needed=True)
        if part.kind == "lamp":
            cross = [(polar((0, 0), 23, angle), polar((0, 0), -23, angle)) for angle in (45, 135)]
            canvas.lines(cross, colour, 2.5, origin=center, needed=True)
        else:
            canvas.text(part.kind[0].upper(), center, 28, bold=True)


def _paper(look: Look, circuit: Circuit) -> Canvas:
    theme, size = look.theme, (look.layout.pick(_WIDTHS[circuit.columns]), look.layout.pick(_HEIGHTS[circuit.rows]))
    canvas = look.canvas(*size, theme.page if look["paper"] == "card" else theme.panel)
    if look["paper"] == "card":
        canvas.card(canvas.box.inset(10))
    elif look["paper"] == "squared":
        for offset in range(14, max(size), 28):
            canvas.rect(Box(min(offset, size[0]), 0, min(offset + 1, size[0]), size[1]), theme.tint(theme.line))
            canvas.rect(Box(0, min(offset, size[1]), size[0], min(offset + 1, size[1])), theme.tint(theme.line))
    return canvas


def draw_circuit(circuit: Circuit, look: Look) -> Canvas:
    """The circuit, with a dot at each junction. Each grid point in use is placed as `point_<number>`."""
    canvas, ink, rng = _paper(look, circuit), look.theme.ink, look.layout
    room = look.margins(canvas.box.inset(112, 76), 0, 44)
    xs = [
        2 * round(room.point(i / (circuit.columns - 1), 0)[0] / 2 + rng.integer(-4, 4)) for i in range(circuit.columns)
    ]
    ys = [2 * round(room.point(0, i / (circuit.rows - 1))[1] / 2 + rng.integer(-4, 4)) for i in range(circuit.rows)]
    points, size = [(x, y) for y in ys for x in xs], rng.pick((20, 22))
    edges = (*circuit.wires, *(part.ends for part in circuit.parts))
    for point, degree in Counter(point for edge in edges for point in edge).items():
        canvas.place(f"point_{point}", points[point])
        if degree > 2:
            canvas.disc(points[point], 6, ink, needed=True)
    for start, stop in circuit.wires:
        canvas.line(points[start], points[stop], ink, 3, needed=True)
    for position, part in enumerate(circuit.parts):
        a, b = points[part.ends[0]], points[part.ends[1]]
        (x, y), upright, half = along(a, b), a[0] == b[0], _HALF_LENGTHS.get(part.kind, _ROUND - 1)
        for end, sign in ((a, -1), (b, 1)):
            canvas.line(end, (x, y + sign * half) if upright else (x + sign * half, y), ink, 3, needed=True)
        _symbol(canvas, look, part, (x, y), 90 if upright else 0)
        breadth = 2 * (_RESISTOR_HALF_BREADTH if part.kind == "resistor" else _ROUND)
        canvas.place(f"part_{position}", (x, y), size=(breadth, 2 * half) if upright else (2 * half, breadth))
        if part.value:
            gap, unit = (32, "V") if part.kind == "battery" else (23, "Ω")
            if upright:
                at, anchor = ((x - gap, y), "rm") if x == xs[0] else ((x + gap, y), "lm")
            else:
                at, anchor = ((x, y + gap + 2), "mt") if y == ys[-1] else ((x, y - gap - 2), "mb")
            canvas.text(f"{part.value:g} {unit}", at, size, anchor=anchor, bold=True)
    return canvas


def part_ids(positions: list[int]) -> list[str]:
    """The names under which these parts are placed."""
    return [f"part_{position}" for position in sorted(positions)]


class CircuitTask(Task[Circuit]):
    """A question about one circuit."""

    scene = CIRCUITS

    def draw(self, state: Circuit, look: Look) -> Canvas:
        return draw_circuit(state, look)
