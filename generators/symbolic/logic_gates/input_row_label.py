from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, listing, mention, only, require
from trace_tasks_core.draw import Canvas, Look, text_options

from .circuits import INPUT_NAMES, SIZES, Circuit, assignment, fair_circuit
from .scene import CircuitTask, Wired, canvas_for, draw_circuit, misread

# The least and the greatest height of a row of option cards, by the number of rows.
_CARD_HEIGHTS = {2: (66, 78), 4: (52, 54)}


@dataclass(frozen=True)
class State(Wired):
    outputs: tuple[int, ...]
    options: tuple[tuple[int, ...], ...]

    def results(self, circuit: Circuit) -> dict[str, tuple[int, ...]]:
        return {letter: circuit.outputs(option) for letter, option in zip(LETTERS, self.options, strict=False)}


class LogicGatesInputRowLabelTask(CircuitTask[State]):
    """Pick the setting of a circuit's inputs that produces the values shown on its outputs."""

    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("logic", "simulation", "matching")
    levels = SIZES | Levels(
        columns=("3-2", "5-3", "5-3", "5-4-3", "6-5-3", "6-6-5-3", "6-5-3", "6-6-3", "7-6-3", "7-6-3"),
        input_count=(3, 5, 5, 5, 5, 6, 6, 6, 7, 7),
    )
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        circuit = fair_circuit(draws, level)
        tables = circuit.tables()[-circuit.columns[-1] :]
        rows = {tuple(table >> row & 1 for table in tables): row for row in draws.setup.shuffled(circuit.asked_rows)}
        # Every pattern of the outputs is on offer, so each output that is skipped leaves twice as many options.
        count = 1 << len(tables)
        require(len(rows) == count)
        results = draws.setup.sample(list(rows), count)
        return State(circuit, results[draws.aim_option(count)], tuple(circuit.bits(rows[each]) for each in results))

    def solve(self, state: State, query: str) -> Solution:
        results, names = state.results(state.circuit), state.circuit.output_names
        label = only(letter for letter, result in results.items() if result == state.outputs)
        digits = {mention(letter, f"option_{letter}"): "".join(map(str, bits)) for letter, bits in results.items()}
        tried = listing(f"{option} gives {result}" for option, result in digits.items())
        steps = [
            f"The outputs must be {assignment(names, state.outputs)}.",
            f"With the outputs read from the top down, option {tried}.",
            f"Option {label} sets {assignment(INPUT_NAMES, state.options[LETTERS.index(label)])}.",
            state.circuit.working(state.options[LETTERS.index(label)]),
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, rng = canvas_for(state.circuit, look, 224, roomy=True), look.layout
        room, rows = look.margins(canvas.box, 8, 30), len(state.options) // 2
        height = rows * rng.integer(*_CARD_HEIGHTS[rows])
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

    def in_words(self, state: State) -> str:
        lettered = zip(LETTERS, state.options, strict=False)
        options = [f"Option {letter}: {assignment(INPUT_NAMES, option)}." for letter, option in lettered]
        return "\n".join([state.circuit.in_words(outputs=state.outputs), *options])

    def options(self, state: State) -> tuple[tuple[int, ...], ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        def matching(circuit: Circuit, read: slice = slice(None)) -> list[str]:
            return [letter for letter, bits in state.results(circuit).items() if bits[read] == state.outputs[read]]

        guesses = {slip: matching(circuit) for slip, circuit in misread(state.circuit).items()}
        guesses["one output only"] = matching(state.circuit, slice(1))
        if state.outputs[2:]:
            guesses["top two outputs only"] = matching(state.circuit, slice(2))
            guesses["bottom two outputs only"] = matching(state.circuit, slice(-2, None))
        return guesses
