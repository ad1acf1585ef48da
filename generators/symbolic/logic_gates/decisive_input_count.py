from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, listing, mention

from .circuits import INPUT_NAMES, SIZES, Circuit, Gate, fair_circuit
from .scene import Driven, DrivenTask, driven_to


def _decisive(table: int, row: int, input_count: int) -> list[str]:
    return [INPUT_NAMES[at] for at in range(input_count) if (table >> row ^ table >> (row ^ 1 << at)) & 1]


def _traced_back(state: Driven) -> int:
    """How many inputs reach Z along pins that each decide their own gate. It errs where two paths meet again."""
    circuit = state.circuit
    values = (*state.inputs, *circuit.values(state.inputs))
    reached = {len(values) - 1}
    for signal, (kind, sources) in reversed(list(enumerate(circuit.gates, circuit.input_count))):
        if signal in reached:
            alone = Circuit(len(sources), (1,), (Gate(kind, tuple(range(len(sources)))),))
            for source in sources:
                if alone.values([values[other] ^ (other == source) for other in sources]) != (values[signal],):
                    reached.add(source)
    return sum(signal < circuit.input_count for signal in reached)


class LogicGatesDecisiveInputCountTask(DrivenTask):
    """Count the inputs of a circuit that would each change its output if flipped alone."""

    reasoning = ("logic", "simulation", "filtering")
    levels = SIZES | Levels(
        columns=(
            "3-2-1",
            "3-2-1",
            "4-2-1",
            "4-3-2-1",
            "5-4-2-1",
            "6-4-2-1",
            "5-4-2-1",
            "6-4-2-1",
            "7-4-2-1",
            "7-4-2-1",
        ),
        greatest_count=(3, 3, 4, 4, 5, 5, 5, 5, 6, 6),
    )
    foils = (Foil("each path on its own", share=0.5, since=2),)
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Driven:
        circuit = fair_circuit(draws, level)
        counts = range(draws.level.greatest_count + 1)
        table = circuit.tables()[-1]
        return driven_to(
            draws, circuit, counts, lambda row: len(_decisive(table, row, circuit.input_count)), counted=True
        )

    def solve(self, state: Driven, query: str) -> Solution:
        circuit, inputs = state.circuit, state.inputs
        before, found = circuit.values(inputs), []
        steps = [circuit.working(inputs), f"So Z is {before[-1]} now."]
        for flipped, name in enumerate(circuit.input_names):
            after = circuit.values([bit ^ (at == flipped) for at, bit in enumerate(inputs)])
            changed = [circuit.gate_mention(at) for at, value in enumerate(after) if value != before[at]]
            decisive = after[-1] != before[-1]
            outcome = f"Z {'becomes' if decisive else 'stays'} {after[-1]}"
            steps.append(f"Flipping {mention(name, f'input_{name}')} changes {listing(changed, 'no gate')}: {outcome}.")
            if decisive:
                found.append(name)
        steps.append(f"Z changes for {listing(found, 'none of them')}.")
        return Solution(len(found), [f"input_{name}" for name in found], steps)

    def partial(self, state: Driven, query: str) -> Guesses:
        return {**super().partial(state, query), "each path on its own": _traced_back(state)}
