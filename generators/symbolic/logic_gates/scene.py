"""A logic circuit: input rails at the left, columns of gates, and outputs at the right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Scene, Task, require
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, on

from .circuits import INPUT_NAMES, KINDS, Circuit, family_of
from .symbols import draw_gate
from .wires import Layout, lay_out

LOGIC = Scene(
    "symbolic",
    "logic_gates",
    {
        "gate_names": ("on_gates", "in_key"),
        "gate_fill": ("plain", "accent", "by_kind"),
        "wire_style": ("ink", "coloured"),
        "crossings": ("straight", "hops"),
    },
)

_HOP = 7
_KEY_HEIGHT = 76


def canvas_for(circuit: Circuit, look: Look, extra_height: int = 0) -> Canvas:
    """An empty canvas that suits the circuit's size."""
    width = look.layout.pick({2: (672, 896), 3: (896, 1120), 4: (1120,)}[len(circuit.columns)])
    return look.canvas(width, (672 if max(circuit.columns) < 5 else 896) + extra_height)


def draw_circuit(
    canvas: Canvas, look: Look, room: Box, circuit: Circuit, inputs: Sequence[int] = (), outputs: Sequence[int] = ()
) -> None:
    """Draw a circuit with the values that are known. Places `input_P`, `gate_0`, `output_Z` and so on."""
    canvas.card(room)
    room, named = room.inset(12), look["gate_names"] == "on_gates"
    if not named:
        room, key = room.cut_top(room.height - _KEY_HEIGHT)
        _draw_key(canvas, look, key)
    layout = lay_out(circuit, room)
    _draw_wires(canvas, look, layout)
    for at, (gate, center) in enumerate(zip(circuit.gates, layout.gates, strict=True)):
        canvas.place(
            f"gate_{at}", draw_gate(canvas, gate.kind, center, layout.scale, _fill(look, gate.kind), named=named)
        )
    for at, name in enumerate(INPUT_NAMES[: circuit.input_count]):
        x, y = layout.nets[at].track[0]
        canvas.text(name, (x, y - 38), 24, bold=True)
        canvas.place(f"input_{name}", _terminal(canvas, (x, y), inputs[at] if inputs else None))
    for at, (name, (_, (x, y))) in enumerate(zip(circuit.output_names, layout.outputs, strict=True)):
        canvas.text(name, (x + 38, y), 24, bold=True)
        canvas.place(f"output_{name}", _terminal(canvas, (x, y), outputs[at] if outputs else None))


def _fill(look: Look, kind: str) -> Colour:
    theme = look.theme
    colours = {"plain": theme.panel, "accent": theme.accent, "by_kind": theme.series[KINDS.index(kind)]}
    return theme.tint(colours[look["gate_fill"]])


def _terminal(canvas: Canvas, center: Point, bit: int | None) -> Box:
    theme, box = canvas.theme, Box.at(center, 40)
    canvas.rect(box, theme.accent if bit else theme.panel, theme.ink, 2, radius=9, needed=True)
    canvas.text("?" if bit is None else str(bit), center, 26, on(theme.accent) if bit else theme.ink, bold=True)
    return box


def _draw_key(canvas: Canvas, look: Look, room: Box) -> None:
    canvas.line((room.x0, room.y0 + 4), (room.x1, room.y0 + 4), look.theme.grid)
    for kind, cell in zip(KINDS, room.inset(max(0, room.width - 760) / 2, 0).grid(len(KINDS)), strict=True):
        x = round(cell.center[0])
        draw_gate(canvas, kind, (x, cell.y0 + 34), 0.6, _fill(look, kind), named=False)
        canvas.text(kind, (x, cell.y1 - 8), 16, look.theme.muted, bold=True)


def _draw_wires(canvas: Canvas, look: Look, layout: Layout) -> None:
    theme = look.theme
    hopped = [net.track for net in layout.nets] if look["crossings"] == "hops" else []
    for signal, (track, branches) in enumerate(layout.nets):
        colour = theme.series[signal % 7] if look["wire_style"] == "coloured" else theme.ink
        for (x, y), _ in branches:
            if track[0][1] < y < track[1][1]:
                canvas.disc((x + 0.5, y + 0.5), 6.5, colour, needed=True)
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


@dataclass(frozen=True)
class Driven:
    """A circuit and the values on its inputs."""

    circuit: Circuit
    inputs: tuple[int, ...]


def driven_to(
    draws: Draws, circuit: Circuit, answers: Sequence[int], result: Callable[[int], int], *, counted: bool = False
) -> Driven:
    """The circuit with inputs whose row has the result aimed at. A twin then only sets the inputs otherwise."""
    results = [result(row) for row in circuit.rows]
    aimed = draws.aim_count(answers) if counted else draws.aim(answers)
    require(aimed in results and any(answer in results for answer in answers if answer != aimed))
    return Driven(circuit, circuit.bits(draws.answer.pick([row for row in circuit.rows if results[row] == aimed])))


class DrivenTask(Task[Driven]):
    scene = LOGIC
    answer_type = "integer"
    annotation_type = "bbox_set"

    def draw(self, state: Driven, look: Look) -> Canvas:
        canvas = canvas_for(state.circuit, look)
        draw_circuit(canvas, look, look.margins(canvas.box, 8, 30), state.circuit, state.inputs)
        return canvas

    def meaning(self, state: Driven) -> object:
        return sorted(state.circuit.formulas(state.inputs))

    def family(self, state: Driven) -> object:
        return family_of(state.circuit)

    def partial(self, state: Driven, query: str) -> Guesses:
        circuit = state.circuit
        return {
            "bubbles ignored": self.solve(Driven(circuit.without_bubbles(), state.inputs), query).answer,
            "inputs ignored": self.solve(Driven(circuit, circuit.bits(0)), query).answer,
        }
