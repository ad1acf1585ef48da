"""Paints a circuit: inputs at the left, columns of gates, and outputs at the right."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, Segment, mix, on
from trace_tasks_core.draw.frames import canvas_side

from .cables import braided_width, lay_out_braids, rounded
from .circuits import KINDS, Circuit
from .symbols import draw_gate
from .wires import Layout, lay_out, schematic_width

_HOP = 7
_DOT = 6.5
_CABLE_WIDTH = 2.5
_KEY_HEIGHT = 76
_MARGINS, _SLACK = 84, 84
_SQUARE = 28
_RULING_STRENGTH = 0.07
_BORDER, _ZONES = 9, 8


def canvas_for(circuit: Circuit, look: Look, extra_height: int = 0, *, roomy: bool = False) -> Canvas:
    """An empty canvas that suits the circuit's size. A small schematic may be squeezed, unless it must be `roomy`."""
    if circuit.braids:
        return look.canvas(canvas_side(braided_width(circuit) + _MARGINS), 672 + extra_height)
    if roomy or circuit.large:
        width = canvas_side(schematic_width(circuit) + _MARGINS + _SLACK)
    else:
        width = look.layout.pick({2: (672, 896), 3: (896, 1120), 4: (1120,)}[len(circuit.columns)])
    return look.canvas(width, (672 if max(circuit.columns) < 5 else 896) + extra_height)


def draw_circuit(
    canvas: Canvas, look: Look, room: Box, circuit: Circuit, inputs: Sequence[int] = (), outputs: Sequence[int] = ()
) -> Layout:
    """Draw a circuit with the values that are known. Places `input_P`, `gate_0`, `output_Z` and so on."""
    _draw_sheet(canvas, look, room)
    room, named = room.inset(12), look["gate_names"] == "on_gates"
    if not named:
        room, key = room.cut_top(room.height - _KEY_HEIGHT)
        _draw_key(canvas, look, key)
    phase = look.layout.fork("sway").below(360) if look["bends"] == "curved" else None
    layout = lay_out_braids(circuit, room, phase) if circuit.braids else lay_out(circuit, room)
    _draw_cables(canvas, look, layout)
    _draw_wires(canvas, look, layout)
    for at, (gate, center) in enumerate(zip(circuit.gates, layout.gates, strict=True)):
        canvas.place(f"gate_{at}", _gate(canvas, look, gate.kind, center, layout.scale, named=named))
    for at, (name, (x, y)) in enumerate(zip(circuit.input_names, layout.inputs, strict=True)):
        canvas.text(name, (x - 38, y) if circuit.braids else (x, y - 38), 24, bold=True)
        canvas.place(f"input_{name}", _terminal(canvas, (x, y), inputs[at] if inputs else None))
    for at, (name, (_, (x, y))) in enumerate(zip(circuit.output_names, layout.outputs, strict=True)):
        canvas.text(name, (x + 38, y), 24, bold=True)
        canvas.place(f"output_{name}", _terminal(canvas, (x, y), outputs[at] if outputs else None))
    return layout


def _draw_sheet(canvas: Canvas, look: Look, room: Box) -> None:
    """A plain card, squared paper, or a drawing sheet with a zoned border."""
    theme, inner = look.theme, room.inset(_BORDER)
    if look["sheet"] == "bordered":
        canvas.rect(room, theme.panel, theme.line, 2)
        for zone in range(1, _ZONES):
            x, y = room.point(zone / _ZONES, zone / _ZONES)
            canvas.line((x, room.y0 + 1), (x, room.y1 - 1), theme.line, 1)
            canvas.line((room.x0 + 1, y), (room.x1 - 1, y), theme.line, 1)
        canvas.rect(inner, theme.panel, theme.line, 1)
        return
    canvas.card(room)
    if look["sheet"] == "squared":
        faint = mix(theme.panel, theme.ink, _RULING_STRENGTH)
        for x in range(round(inner.x0) + _SQUARE // 2, round(inner.x1), _SQUARE):
            canvas.line((x, inner.y0), (x, inner.y1), faint, 1)
        for y in range(round(inner.y0) + _SQUARE // 2, round(inner.y1), _SQUARE):
            canvas.line((inner.x0, y), (inner.x1, y), faint, 1)


def _gate(canvas: Canvas, look: Look, kind: str, center: Point, scale: float, *, named: bool) -> Box:
    theme = look.theme
    colours = {"plain": theme.panel, "accent": theme.accent, "by_kind": theme.series[KINDS.index(kind)]}
    fill = theme.tint(colours[look["gate_fill"]])
    return draw_gate(canvas, kind, center, scale, fill, named=named, boxed=look["symbols"] == "boxes")


def _terminal(canvas: Canvas, center: Point, bit: int | None) -> Box:
    theme, box = canvas.theme, Box.at(center, 40)
    canvas.rect(box, theme.accent if bit else theme.panel, theme.ink, 2, radius=9, needed=True)
    canvas.text("?" if bit is None else str(bit), center, 26, on(theme.accent) if bit else theme.ink, bold=True)
    return box


def _draw_key(canvas: Canvas, look: Look, room: Box) -> None:
    canvas.line((room.x0, room.y0 + 4), (room.x1, room.y0 + 4), look.theme.grid)
    for kind, cell in zip(KINDS, room.inset(max(0, room.width - 760) / 2, 0).grid(len(KINDS)), strict=True):
        x = round(cell.center[0])
        _gate(canvas, look, kind, (x, cell.y0 + 34), 0.6, named=False)
        canvas.text(kind, (x, cell.y1 - 8), 16, look.theme.muted, bold=True)


def _draw_wires(canvas: Canvas, look: Look, layout: Layout) -> None:
    theme = look.theme
    hopped = [net.track for net in layout.nets] if look["crossings"] == "hops" else []
    for signal, (track, branches) in enumerate(layout.nets):
        colour = _wire_colour(look, signal)
        for (x, y), _ in branches:
            if track[0][1] < y < track[1][1]:
                canvas.disc((x + 0.5, y + 0.5), _DOT, colour, needed=True)
        canvas.line(*track, colour, 3, needed=True)
        for junction, end in branches:
            (start, stop), y = sorted((junction[0], end[0])), end[1]
            for x in sorted(x for (x, top), (_, foot) in hopped if start < x < stop and top < y < foot):
                canvas.line((start, y), (x - _HOP, y), colour, 3)
                canvas.arc((x + 0.5, y + 0.5), _HOP, -90, 90, colour, 3)
                start = x + _HOP
            canvas.line((start, y), (stop, y), colour, 3)
    for wire in layout.outputs:
        canvas.line(*wire, theme.ink, 3, needed=True)


def _draw_cables(canvas: Canvas, look: Look, layout: Layout) -> None:
    if not canvas.paints:
        return
    pieces: dict[Colour, list[Segment]] = {}
    for (signal, fork), count in Counter((signal, points[1]) for signal, points in layout.cables).items():
        if count > 1:
            canvas.disc(fork, _DOT, _wire_colour(look, signal), needed=True)
    for signal, (source, *way) in layout.cables:
        points = rounded(way) if look["bends"] == "curved" else way
        pieces.setdefault(_wire_colour(look, signal), []).extend(pairwise([source, *points]))
    for colour, segments in pieces.items():
        canvas.lines(segments, colour, _CABLE_WIDTH, needed=True)


def _wire_colour(look: Look, signal: int) -> Colour:
    theme = look.theme
    return {"ink": theme.ink, "accent": theme.accent, "coloured": theme.series[signal % 7]}[look["wire_style"]]
