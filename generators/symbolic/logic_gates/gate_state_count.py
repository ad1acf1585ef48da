from trace_tasks_core import Draws, Guesses, Solution, counted

from .circuits import INPUT_NAMES, assignment, fair_circuit
from .scene import Driven, DrivenTask, driven_to

# For each level: the gates in each column, and the counts.
_LEVELS = (
    ((3, 2), range(6)),
    ((3, 2, 1), range(1, 6)),
    ((4, 3, 2), range(2, 8)),
    ((5, 4, 2), range(3, 9)),
    ((5, 4, 3, 2), range(4, 11)),
)
_BITS = {"gates_at_one": 1, "gates_at_zero": 0}


class LogicGatesGateStateCountTask(DrivenTask):
    """Follow the inputs through a circuit, and count the gates whose output is 1, or 0."""

    queries = tuple(_BITS)
    reasoning = ("logic", "simulation", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Driven:
        columns, counts = _LEVELS[level - 1]
        circuit = fair_circuit(draws, level, columns)
        tables, bit = circuit.tables(), _BITS[query]
        return driven_to(draws, circuit, counts, lambda row: [table >> row & 1 for table in tables].count(bit))

    def solve(self, state: Driven, query: str) -> Solution:
        values, bit = state.circuit.values(state.inputs), _BITS[query]
        found = [f"gate_{at}" for at, value in enumerate(values) if value == bit]
        steps = [
            f"The inputs are {assignment(INPUT_NAMES, state.inputs)}.",
            state.circuit.working(state.inputs),
            f"That leaves {counted(len(found), 'gate')} of the {len(values)} at {bit}.",
        ]
        return Solution(len(found), found, steps)

    def partial(self, state: Driven, query: str) -> Guesses:
        values, first = state.circuit.values(state.inputs), state.circuit.columns[0]
        guess = values[:first].count(_BITS[query]) + (len(values) - first) // 2
        return {**super().partial(state, query), "first column, and half of the rest": guess}
