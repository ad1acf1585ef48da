from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, listing, only, require
from trace_tasks_core.draw import Canvas, Look, text_options

from .circuits import INPUT_NAMES, Circuit, assignment, fair_circuit, family_of
from .scene import LOGIC, canvas_for, draw_circuit

# For each level: the gates in each column, and the options.
_LEVELS = (((3, 2), 4), ((4, 3), 4), ((4, 3, 2), 4), ((5, 4, 3), 4), ((5, 4, 3), 6))


@dataclass(frozen=True)
class State:
    circuit: Circuit
    outputs: tuple[int, ...]
    options: tuple[tuple[int, ...], ...]

    def results(self, circuit: Circuit) -> dict[str, tuple[int, ...]]:
        return {letter: circuit.outputs(option) for letter, option in zip(LETTERS, self.options, strict=False)}


class LogicGatesInputRowLabelTask(Task[State]):
    """Pick the setting of a circuit's inputs that produces the values shown on its outputs."""

    scene = LOGIC
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("logic", "simulation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        columns, count = _LEVELS[level - 1]
        circuit = fair_circuit(draws, level, columns)
        tables = circuit.tables()[-columns[-1] :]
        rows = {tuple(table >> row & 1 for table in tables): row for row in draws.setup.shuffled(circuit.rows)}
        require(len(rows) >= count)
        results = draws.setup.sample(list(rows), count)
        return State(circuit, results[draws.aim_option(count)], tuple(circuit.bits(rows[each]) for each in results))

    def solve(self, state: State, query: str) -> Solution:
        results, names = state.results(state.circuit), state.circuit.output_names
        label = only(letter for letter, result in results.items() if result == state.outputs)
        tried = listing(f"{letter} gives {''.join(map(str, result))}" for letter, result in results.items())
        steps = [
            f"The outputs must be {assignment(names, state.outputs)}.",
            f"With the outputs read from the top down, option {tried}.",
            f"Option {label} sets {assignment(INPUT_NAMES, state.options[LETTERS.index(label)])}.",
            state.circuit.working(state.options[LETTERS.index(label)]),
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, rng = canvas_for(state.circuit, look, 224), look.layout
        room, rows = look.margins(canvas.box, 8, 30), len(state.options) // 2
        height = rows * rng.integer(66, 78)
        first, rest = room.cut_top(height if (above := rng.chance(0.3)) else room.height - height - 14, 14)
        tray, sheet = (first, rest) if above else (rest, first)
        draw_circuit(canvas, look, sheet, state.circuit, outputs=state.outputs)
        texts = ["  ".join(f"{n}={bit}" for n, bit in zip(INPUT_NAMES, row, strict=False)) for row in state.options]
        tray = look.somewhere(tray, min(tray.width, rng.integer(840, 1100)), height)
        text_options(canvas, tray.grid(2, rows, 10), texts, size=26)
        return canvas

    def meaning(self, state: State) -> object:
        asked = (sorted(zip(state.circuit.formulas(option), state.outputs, strict=True)) for option in state.options)
        return sorted(asked)

    def family(self, state: State) -> object:
        return family_of(state.circuit)

    def options(self, state: State) -> tuple[tuple[int, ...], ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        results, plain = state.results(state.circuit), state.results(state.circuit.without_bubbles())
        return {
            "one output only": [letter for letter, result in results.items() if result[0] == state.outputs[0]],
            "bubbles ignored": [letter for letter, result in plain.items() if result == state.outputs],
        }
