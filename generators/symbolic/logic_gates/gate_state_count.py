from trace_tasks_core import Draws, Guesses, Levels, Solution, listing

from .circuits import INPUT_NAMES, SIZES, assignment, fair_circuit
from .scene import Driven, DrivenTask, driven_to

_BITS = {"gates_at_one": 1, "gates_at_zero": 0}


class LogicGatesGateStateCountTask(DrivenTask):
    """Follow the inputs through a circuit, and count the gates whose output is 1, or 0."""

    queries = tuple(_BITS)
    reasoning = ("logic", "simulation", "counting")
    levels = SIZES | Levels(
        columns=("3-2", "3-2-1", "4-3-2", "5-4-2", "5-4-3-2", "6-5-4-3", "6-5-4", "6-6-4", "7-6-4", "7-7-4"),
        least_count=(0, 1, 2, 3, 4, 6, 4, 5, 5, 5),
        greatest_count=(5, 5, 7, 8, 10, 12, 11, 11, 12, 13),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Driven:
        circuit = fair_circuit(draws, level)
        counts = range(draws.level.least_count, draws.level.greatest_count + 1)
        tables, bit = circuit.tables(), _BITS[query]
        return driven_to(draws, circuit, counts, lambda row: [table >> row & 1 for table in tables].count(bit))

    def solve(self, state: Driven, query: str) -> Solution:
        values, bit = state.circuit.values(state.inputs), _BITS[query]
        found = [at for at, value in enumerate(values) if value == bit]
        steps = [
            f"The inputs are {assignment(INPUT_NAMES, state.inputs)}.",
            state.circuit.working(state.inputs),
            f"The output is {bit} at {listing(map(state.circuit.gate_mention, found), 'no gate')}.",
            f"That is {len(found)} of the {len(values)} gates.",
        ]
        return Solution(len(found), [f"gate_{at}" for at in found], steps)

    def partial(self, state: Driven, query: str) -> Guesses:
        values, first = state.circuit.values(state.inputs), state.circuit.columns[0]
        guess = values[:first].count(_BITS[query]) + (len(values) - first) // 2
        return {**super().partial(state, query), "first column, and half of the rest": guess}
