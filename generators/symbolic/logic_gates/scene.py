"""A logic circuit: inputs at the left, columns of gates, and outputs at the right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from trace_tasks_core import Draws, Guesses, Scene, Task, require
from trace_tasks_core.draw import Canvas, Look

from .circuits import Circuit, family_of
from .drawing import canvas_for as canvas_for
from .drawing import draw_circuit as draw_circuit

LOGIC = Scene(
    "symbolic",
    "logic_gates",
    {
        "gate_names": ("on_gates", "in_key"),
        "gate_fill": ("plain", "accent", "by_kind"),
        "wire_style": ("ink", "coloured"),
        "crossings": ("straight", "hops"),
        "symbols": ("shapes",),
        "sheet": ("plain",),
        "bends": ("curved", "angled"),
    },
    higher_axes={
        "wire_style": ("ink", "accent"),  # a colour for each signal would spare the reader from following it
        "symbols": ("shapes", "shapes", "boxes"),
        "sheet": ("plain", "squared", "bordered"),
        "bends": ("curved", "curved", "angled"),
    },
    textbook=True,
)


def misread(circuit: Circuit) -> dict[str, Circuit]:
    """The circuits that careless readers see."""
    seen = {"bubbles ignored": circuit.without_bubbles()}
    if (inclusive := circuit.without_xors()) != circuit:
        seen["XOR read as OR"] = inclusive
    if circuit.braids:
        seen["crossings ignored"] = circuit.without_crossings()
    return seen


@dataclass(frozen=True)
class Wired:
    circuit: Circuit


State = TypeVar("State", bound=Wired)


class CircuitTask(Task[State]):
    scene = LOGIC

    def family(self, state: State) -> object:
        return family_of(state.circuit)

    def prompt_notes(self, state: State) -> list[str]:
        return ["braided"] if state.circuit.braids else []


@dataclass(frozen=True)
class Driven(Wired):
    """A circuit and the values on its inputs."""

    inputs: tuple[int, ...]


def driven_to(
    draws: Draws, circuit: Circuit, answers: Sequence[int], result: Callable[[int], int], *, counted: bool = False
) -> Driven:
    """The circuit with inputs whose row has the result aimed at. A twin then only sets the inputs otherwise."""
    results = {row: result(row) for row in circuit.asked_rows}
    aimed = draws.aim_count(answers) if counted else draws.aim(answers)
    reached = set(results.values()).intersection(answers)
    require(aimed in reached and len(reached) > 1)
    return Driven(circuit, circuit.bits(draws.answer.pick([row for row in results if results[row] == aimed])))


class DrivenTask(CircuitTask[Driven]):
    answer_type = "integer"
    annotation_type = "bbox_set"

    def draw(self, state: Driven, look: Look) -> Canvas:
        canvas = canvas_for(state.circuit, look)
        draw_circuit(canvas, look, look.margins(canvas.box, 8, 30), state.circuit, state.inputs)
        return canvas

    def meaning(self, state: Driven) -> object:
        return sorted(state.circuit.formulas(state.inputs))

    def in_words(self, state: Driven) -> str:
        return state.circuit.in_words(state.inputs)

    def partial(self, state: Driven, query: str) -> Guesses:
        seen = {slip: Driven(circuit, state.inputs) for slip, circuit in misread(state.circuit).items()}
        seen["inputs ignored"] = Driven(state.circuit, state.circuit.bits(0))
        return {slip: self.solve(driven, query).answer for slip, driven in seen.items()}
