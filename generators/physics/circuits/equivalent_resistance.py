from trace_tasks_core import Draws, Guesses, Solution

from .board import Circuit
from .reduction import Network, formula, leaves, network_of, reducible_board, resistance, share_out
from .scene import CircuitTask, part_ids

# For each level: the grids of points, the loops, the resistors, and how many of them may be shorted.
_LEVELS = (
    (((3, 2), (4, 2), (3, 3)), 2, 3, (0,)),
    (((4, 2), (3, 3)), 3, 4, (0,)),
    (((4, 3), (3, 4)), 3, 6, (0,)),
    (((4, 3), (3, 4), (5, 3)), 4, 7, (0, 1)),
    (((5, 3), (4, 4)), 5, 9, (0, 1)),
)


def _as_if_equal(network: Network, circuit: Circuit) -> float:
    """The resistance if each parallel pair came to half of its mean, as an equal pair does."""
    if isinstance(network, int):
        return circuit.parts[network].value
    total = _as_if_equal(network.first, circuit) + _as_if_equal(network.second, circuit)
    return total if network.series else total / 4


class EquivalentResistanceTask(CircuitTask):
    """Reduce a network of resistors in series and in parallel, one of which may be shorted, to a single resistance."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("topology", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        sizes, loops, count, shorts = _LEVELS[level - 1]
        board, network = draws.once(reducible_board, draws.setup.pick(sizes), loops, count, draws.setup.pick(shorts))
        spare = draws.setup.integer(2, 30)
        ohms = share_out(draws, network, draws.aim(range(2 + level, 31)))
        return board.fitted(board.kinds("resistor", {}), [0, *(ohms.get(part, spare) for part in range(1, count + 1))])

    def solve(self, state: Circuit, query: str) -> Solution:
        network, working = network_of(state), list[str]()
        ohms, live = resistance(network, state, working), leaves(network)
        steps = [
            f"A wire shorts the {part.value:g} Ω resistor that is across it, so that one carries no current."
            for position, part in enumerate(state.parts)
            if position and position not in live
        ]
        steps += [f"Working from the inside out, {'; '.join(working[:-1])}.", f"Finally, {working[-1]}."]
        return Solution(round(ohms), part_ids(live), steps)

    def meaning(self, state: Circuit) -> object:
        return formula(network_of(state), [f"{part.value:g}" for part in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        network, values = network_of(state), [round(part.value) for part in state.parts[1:]]
        return {
            "half of the largest value": max(values) // 2,
            "parallel branches taken as equal": round(_as_if_equal(network, state)),
        }
