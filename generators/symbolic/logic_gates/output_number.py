from collections.abc import Iterable

from trace_tasks_core import Draws, Levels, Solution, listing, mention

from .circuits import INPUT_NAMES, SIZES, assignment, fair_circuit
from .scene import Driven, DrivenTask, driven_to


def _binary(bits: Iterable[int]) -> int:
    return int("".join(map(str, bits)), 2)


class LogicGatesOutputNumberTask(DrivenTask):
    """Work out every output of a circuit, and read them from the top down as a binary number."""

    reasoning = ("logic", "simulation", "formula_evaluation")
    levels = SIZES | Levels(
        columns=("3-2", "4-3", "5-4-3", "5-4-3", "6-5-4", "6-6-5-4", "6-5-4", "6-6-4", "7-6-4", "7-7-4"),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Driven:
        circuit = fair_circuit(draws, level)
        tables = circuit.tables()[-circuit.columns[-1] :]
        return driven_to(draws, circuit, range(1 << len(tables)), lambda row: _binary(t >> row & 1 for t in tables))

    def solve(self, state: Driven, query: str) -> Solution:
        names, bits = state.circuit.output_names, state.circuit.outputs(state.inputs)
        shown = listing(f"{mention(name, f'output_{name}')} = {bit}" for name, bit in zip(names, bits, strict=True))
        steps = [
            f"The inputs are {assignment(INPUT_NAMES, state.inputs)}.",
            state.circuit.working(state.inputs),
            f"The last column gives {shown}, and binary {''.join(map(str, bits))} is {_binary(bits)}.",
        ]
        return Solution(_binary(bits), [f"output_{name}" for name, bit in zip(names, bits, strict=True) if bit], steps)

    def meaning(self, state: Driven) -> object:
        return state.circuit.formulas(state.inputs)
