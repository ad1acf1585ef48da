from trace_tasks_core import Draws, Solution, listing

from .circuits import INPUT_NAMES, fair_circuit
from .scene import Driven, DrivenTask, driven_to

# For each level: the gates in each column, and the counts.
_LEVELS = (
    ((3, 2, 1), range(4)),
    ((3, 2, 1), range(4)),
    ((4, 2, 1), range(5)),
    ((4, 3, 2, 1), range(5)),
    ((5, 4, 2, 1), range(6)),
)


def _decisive(table: int, row: int, input_count: int) -> list[str]:
    return [INPUT_NAMES[at] for at in range(input_count) if (table >> row ^ table >> (row ^ 1 << at)) & 1]


class LogicGatesDecisiveInputCountTask(DrivenTask):
    """Count the inputs of a circuit that would each change its output if flipped alone."""

    reasoning = ("logic", "simulation", "filtering")
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Driven:
        columns, counts = _LEVELS[level - 1]
        circuit = fair_circuit(draws, level, columns)
        table = circuit.tables()[-1]
        return driven_to(
            draws, circuit, counts, lambda row: len(_decisive(table, row, circuit.input_count)), counted=True
        )

    def solve(self, state: Driven, query: str) -> Solution:
        circuit, inputs = state.circuit, state.inputs
        names, (now,) = INPUT_NAMES[: len(inputs)], circuit.outputs(inputs)
        flipped = {n: circuit.outputs([bit ^ (n == m) for m, bit in zip(names, inputs, strict=True)])[0] for n in names}
        found = [name for name in names if flipped[name] != now]
        steps = [
            circuit.working(inputs),
            f"So Z is {now} now, and flipping {listing(f'{name} alone gives {bit}' for name, bit in flipped.items())}.",
            f"Z changes for {listing(found, 'none of them')}.",
        ]
        return Solution(len(found), [f"input_{name}" for name in found], steps)
