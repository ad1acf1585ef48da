from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, ordinal
from trace_tasks_core.draw import Canvas, Look, rotated

from .circuits import SIZES, Circuit, fair_circuit
from .scene import CircuitTask, Driven, canvas_for, draw_circuit
from .symbols import WIDTH, pin_offsets

_DIAMOND = ((0, -11), (11, 0), (0, 11), (-11, 0))
_DIAMOND_GAP = 12


@dataclass(frozen=True)
class Probed(Driven):
    """A circuit with a mark on the wire into one pin of a gate in its first column. Pin 0 is the upper one."""

    gate: int
    pin: int

    def source(self, circuit: Circuit) -> str:
        return circuit.input_names[circuit.gates[self.gate].sources[self.pin]]

    @property
    def wire(self) -> str:
        return ("upper wire", "lower wire")[self.pin] if self.circuit.gates[self.gate].sources[1:] else "wire"


class LogicGatesWireSourceTask(CircuitTask[Probed]):
    """Follow a marked wire back from a gate, and name the input that it comes from."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("reading", "path_finding")
    levels = SIZES | Levels(
        columns=("3-2", "4-2", "5-3", "4-2", "5-3", "5-3", "6-3", "6-3", "7-4", "7-4"),
        input_count=(4, 5, 6, 5, 5, 6, 6, 7, 7, 7),
        twists=(0, 0, 0, 4, 6, 9, 12, 16, 20, 26),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Probed:
        circuit = fair_circuit(draws, level)
        inputs = circuit.bits(draws.setup.pick(circuit.rows))
        source = circuit.input_names.index(draws.aim(list(circuit.input_names)))
        gate = draws.answer.pick([at for at, gate in enumerate(circuit.gates) if source in gate.sources])
        return Probed(circuit, inputs, gate, circuit.gates[gate].sources.index(source))

    def solve(self, state: Probed, query: str) -> Solution:
        name, gate = state.source(state.circuit), mention(f"{ordinal(state.gate + 1)} gate", f"gate_{state.gate}")
        steps = [
            f"The {mention('diamond', 'diamond')} is on the {state.wire} into the {gate} of the first column.",
            f"Followed back, straight on through any crossing, it starts at {mention(name, f'input_{name}')}.",
        ]
        return Solution(name, f"input_{name}", steps)

    def draw(self, state: Probed, look: Look) -> Canvas:
        canvas = canvas_for(state.circuit, look, roomy=True)
        layout = draw_circuit(canvas, look, look.margins(canvas.box, 8, 30), state.circuit, state.inputs)
        x, y = layout.gates[state.gate]
        down = pin_offsets(state.circuit.gates[state.gate], layout.scale)[state.pin]
        center = x - round(WIDTH * layout.scale / 2) - _DIAMOND_GAP, y + down
        canvas.polygon(rotated(_DIAMOND, 0, center), look.theme.series[1], look.theme.ink, needed=True)
        canvas.place("diamond", center)
        return canvas

    def meaning(self, state: Probed) -> object:
        return [tuple(gate) for gate in state.circuit.gates], state.gate, state.pin

    def in_words(self, state: Probed) -> str:
        marked = f"A gate's upper wire is named first. The diamond is on the {state.wire} into G{state.gate + 1}."
        return f"{state.circuit.in_words(state.inputs)}\n{marked}"

    def partial(self, state: Probed, query: str) -> Guesses:
        circuit = state.circuit
        return {
            "crossings ignored": state.source(circuit.without_crossings()),
            "either wire of the gate": [circuit.input_names[source] for source in circuit.gates[state.gate].sources],
        }
