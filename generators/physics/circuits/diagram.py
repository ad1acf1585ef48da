"""Circuit diagrams. Each part is placed as `part_<position>`, at the middle of its symbol."""

from collections import Counter
from math import ceil

from trace_tasks_core.draw import NAMED, Box, Canvas, Colour, Look, Point, along, distance
from trace_tasks_core.draw.surface import PATCH

from .board import Circuit, Part, is_tangled, part_id
from .symbols import draw_symbol, half_size

_WIDTHS = {3: (672, 896), 4: (896, 1120), 5: (1120,)}
_HEIGHTS = {2: (448,), 3: (672,), 4: (896,)}
_TANGLE_PITCH, _TANGLE_SCALE, _TANGLE_TEXT = 46, 0.75, 17
_HOP, _SHORT_WIRE = 9, 56
_SMALLEST_TEXT = 14
_FRAME = 13
"""How far in from the edge a card's or a sheet's border reaches. Labels keep inside it."""


def _paper(look: Look, circuit: Circuit) -> Canvas:
    theme = look.theme
    if is_tangled(circuit.columns):
        size = tuple(PATCH * ceil((count * _TANGLE_PITCH + 48) / PATCH) for count in (circuit.columns, circuit.rows))
    else:
        size = look.layout.pick(_WIDTHS[circuit.columns]), look.layout.pick(_HEIGHTS[circuit.rows])
    canvas = look.canvas(size[0], size[1], theme.page if look["paper"] == "card" else theme.panel)
    if look["paper"] == "card":
        canvas.card(canvas.box.inset(10))
    elif look["paper"] == "squared":
        for offset in range(14, max(size), 28):
            canvas.rect(Box(min(offset, size[0]), 0, min(offset + 1, size[0]), size[1]), theme.tint(theme.line))
            canvas.rect(Box(0, min(offset, size[1]), size[0], min(offset + 1, size[1])), theme.tint(theme.line))
    elif look["paper"] == "sheet":
        for zone in canvas.box.inset(4).grid(size[0] // PATCH, size[1] // PATCH):
            canvas.rect(zone, None, theme.line, 1)
        canvas.rect(canvas.box.inset(_FRAME - 1), theme.panel, theme.line, 1)
    return canvas


def _grid_points(canvas: Canvas, look: Look, circuit: Circuit) -> list[Point]:
    if is_tangled(circuit.columns):
        room, jitter = look.margins(canvas.box.inset(44, 40), 0, 14), 0
    else:
        room, jitter = look.margins(canvas.box.inset(112, 76), 0, 44), 4

    def lines(start: float, length: float, count: int) -> list[int]:
        evenly = (start + length * (line / (count - 1)) for line in range(count))
        return [2 * round(place / 2 + look.layout.integer(-jitter, jitter)) for place in evenly]

    xs, ys = lines(room.x0, room.width, circuit.columns), lines(room.y0, room.height, circuit.rows)
    return [(x, y) for y in ys for x in xs]


def _colours(look: Look) -> tuple[Colour, Colour]:
    """Those of the wires and of the parts."""
    theme = look.theme
    if look["part_colors"] == "editor" and not theme.textbook:
        return theme.readable(NAMED["green"]), theme.readable(NAMED["red"])
    return theme.ink, theme.ink if look["part_colors"] == "ink" else theme.accent


def _wire(canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
    """A short piece may lie largely on dots of its own colour, so only the longer ones have their contrast checked."""
    canvas.line(start, end, colour, 3, needed=distance(start, end) > _SHORT_WIRE)


def _wires(canvas: Canvas, look: Look, circuit: Circuit, points: list[Point], colour: Colour) -> None:
    """Where wires hop, it is the level one that does."""
    columns, hopped = circuit.columns, set[int]()
    if look["crossing"] == "hop":
        hopped = {point for first, last in circuit.wires for point in range(first + columns, last, columns)}
    for first, last in circuit.wires:
        start, passed = points[first], range(first + 1, last) if last - first < columns else ()
        for x, y in (points[point] for point in passed if point in hopped):
            _wire(canvas, start, (x - _HOP, y), colour)
            canvas.arc((x, y), _HOP, -90, 90, colour, 3)
            start = x + _HOP, y
        _wire(canvas, start, points[last], colour)


def _label(canvas: Canvas, part: Part, center: Point, outward: Point, size: int, scale: float) -> None:
    """Written on the side that `outward` points to, and made smaller where it would reach the frame."""
    (x, y), (right, down) = center, outward
    gap, unit = (32 * scale, "V") if part.kind == "battery" else (23 * scale, "Ω")
    at = x + right * gap, y + down * (gap + 2)
    anchor = {(1, 0): "lm", (-1, 0): "rm", (0, 1): "mt", (0, -1): "mb"}[int(right), int(down)]
    text, room = f"{part.value:g} {unit}", (at[0] if right < 0 else canvas.width - at[0]) - _FRAME
    while right and size > _SMALLEST_TEXT and canvas.measure(text, size, bold=True) > room:
        size -= 1
    canvas.text(text, at, size, anchor=anchor, bold=True)


def draw_circuit(circuit: Circuit, look: Look) -> Canvas:
    """The circuit, with a dot at each junction. On a small grid, each point in use is placed as `point_<number>`."""
    canvas, (ink, part_colour), tangled = _paper(look, circuit), _colours(look), is_tangled(circuit.columns)
    points = _grid_points(canvas, look, circuit)
    scale, size = (_TANGLE_SCALE, _TANGLE_TEXT) if tangled else (1, look.layout.pick((20, 22)))
    edges = (*circuit.wires, *(part.ends for part in circuit.parts))
    for point, degree in Counter(point for edge in edges for point in edge).items():
        if not tangled:
            canvas.place(f"point_{point}", points[point])
        if degree > 2:
            canvas.disc(points[point], 6, ink, needed=True)
    _wires(canvas, look, circuit, points, ink)
    for position, part in enumerate(circuit.parts):
        a, b = points[part.ends[0]], points[part.ends[1]]
        (x, y), upright = along(a, b), a[0] == b[0]
        half, breadth = (round(reach * scale) for reach in half_size(part.kind, look))
        for end, sign in ((a, -1), (b, 1)):
            _wire(canvas, end, (x, y + sign * half) if upright else (x + sign * half, y), ink)
        draw_symbol(canvas, look, part.kind, (x, y), 90 if upright else 0, scale, part_colour)
        canvas.place(part_id(position), (x, y), size=(2 * breadth, 2 * half) if upright else (2 * half, 2 * breadth))
        if part.value:
            on_left_or_bottom = not tangled and (x == points[0][0] if upright else y == points[-1][1])
            side = -1 if on_left_or_bottom else 1
            outward = (side, 0) if upright else (0, -side)
            _label(canvas, part, (x, y), outward, size, scale)
    return canvas
