from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream

from .board import Board, Circuit, is_tangled, random_grid
from .reduction import (
    Bridge,
    Network,
    Pair,
    carrying,
    formula,
    idle_steps,
    members,
    network_of,
    reducible_board,
    resistance,
    resistor_names,
    share_out,
)  # fmt: skip
from .scene import SNARES, TANGLED_GRIDS, CircuitTask, part_ids, tangle_of
from .tangle import Tangle, tangled_board

_TANGLED_TOTALS = range(50, 150)


def _planar(draws: Draws, grid: tuple[int, int]) -> Circuit:
    level, count = draws.level, draws.level.resistors
    shorted = draws.setup.below(min(level.shorts, 1) + 1)  # a small grid has room for one at most
    board, network = draws.once(reducible_board, grid, level.loops, count, shorted)
    spare = draws.setup.integer(2, 30)
    ohms = share_out(draws, network, draws.aim(range(level.least_total, 31)))
    return board.fitted(board.kinds("resistor", {}), [0, *(ohms.get(part, spare) for part in range(1, count + 1))])


def _reduced(rng: Stream, tangle: Tangle) -> tuple[Board, Network]:
    board = tangled_board(rng, tangle)
    return board, network_of(board.fitted(board.kinds("resistor", {})))


def _tangled(draws: Draws, grid: tuple[int, int]) -> Circuit:
    board, network = draws.once(_reduced, tangle_of(draws, grid, draws.level.resistors))
    ohms = share_out(draws, network, draws.aim(_TANGLED_TOTALS), close=True)
    return board.with_resistors(draws.answer, ohms, {})


def _as_if_equal(network: Network, circuit: Circuit) -> float:
    """The resistance if each parallel pair came to half of its mean, as an equal pair does."""
    if not isinstance(network, Pair):
        return resistance(network, circuit)
    total = _as_if_equal(network.first, circuit) + _as_if_equal(network.second, circuit)
    return total if network.series else total / 4


def _unbridged(network: Network) -> Network:
    """The network without the middle of any bridge."""
    if isinstance(network, Bridge):
        return Pair(False, Pair(True, *network[:2]), Pair(True, *network[2:4]))
    return network if isinstance(network, int) else Pair(network.series, *map(_unbridged, members(network)))


class EquivalentResistanceTask(CircuitTask):
    """Reduce a network of resistors to a single resistance, leaving out those that are shorted or cut off."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("topology", "formula_evaluation")
    levels = SNARES | Levels(
        grids=("3x2 4x2 3x3", "4x2 3x3", "4x3 3x4", "4x3 3x4 5x3", "5x3 4x4", *TANGLED_GRIDS),
        loops=(2, 3, 3, 4, 5, 5, 6, 8, 9, 11),
        resistors=(3, 4, 6, 7, 9, 9, 11, 14, 16, 19),
        shorts=(0, 0, 0, 1, 1, 1, 1, 1, 2, 2),
        least_total=(3, 4, 5, 6, 7, 7, 7, 7, 7, 7),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        grid = random_grid(draws.setup, draws.level.grids)
        return _tangled(draws, grid) if is_tangled(grid[0]) else _planar(draws, grid)

    def solve(self, state: Circuit, query: str) -> Solution:
        network, working = network_of(state), list[str]()
        ohms = resistance(network, state, working)
        steps = [
            *idle_steps(state, network, resistor_names(state)),
            f"Working from the inside out, {'; '.join(working[:-1])}.",
            f"Finally, {working[-1]}.",
        ]
        return Solution(round(ohms), part_ids(carrying(network, state)), steps)

    def meaning(self, state: Circuit) -> object:
        return formula(network_of(state), [f"{part.value:g}" for part in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        network, values = network_of(state), [round(part.value) for part in state.parts[1:]]
        guesses = {
            "half of the largest value": max(values) // 2,
            "parallel branches taken as equal": round(_as_if_equal(network, state)),
        }
        if (simpler := _unbridged(network)) != network:
            guesses["the middle of the bridge left out"] = round(resistance(simpler, state))
        return guesses
