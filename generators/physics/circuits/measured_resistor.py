from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, mention, only, require, tied_best
from trace_tasks_core.draw import distance

from .board import Board, Circuit, is_tangled, part_id, part_nets, random_grid
from .reduction import formula, network_of, reducible_board
from .scene import TANGLED_GRIDS, CircuitTask
from .tangle import Tangle, tangled_board

_E24 = (10, 11, 12, 13, 15, 16, 18, 20, 22, 24, 27, 30, 33, 36, 39, 43, 47, 51, 56, 62, 68, 75, 82, 91)
_STOCK = (*_E24, *(10 * ohms for ohms in _E24))


def _apart(circuit: Circuit, first: int, second: int) -> float:
    return distance(circuit.middle(first), circuit.middle(second))


def _metered(rng: Stream, grids: str, loops: int, resistors: int, nearer: int) -> tuple[Board, int, int]:
    """A board, and the only two sockets between some two nets: the meter's, and one with `nearer` rivals as near."""
    grid = random_grid(rng, grids)
    if is_tangled(grid[0]):
        board = tangled_board(rng, Tangle(*grid, loops, resistors + 1))
    else:
        board, _ = reducible_board(rng, grid, loops, resistors + 1)
    blank, sockets = board.fitted(board.kinds("resistor", {})), range(1, resistors + 2)
    fitting = []
    for meter in sockets:
        others = [socket for socket in sockets if socket != meter]
        across = [other for other in (0, *others) if set(board.nets[other]) == set(board.nets[meter])]
        if len(across) == 1 and across != [0]:
            reach = _apart(blank, meter, across[0])
            if sum(_apart(blank, meter, other) <= reach for other in others) > nearer:
                fitting.append((meter, across[0]))
    require(fitting)
    return board, *rng.pick(fitting)


def _on_each_terminal(circuit: Circuit) -> list[list[int]]:
    """The resistors that wire alone joins to each of the voltmeter's terminals."""
    nets, (meter,) = part_nets(circuit), circuit.positions("voltmeter")
    return [[part for part in circuit.positions("resistor") if net in nets[part]] for net in nets[meter]]


class MeasuredResistorTask(CircuitTask):
    """Read the value of the one resistor that a voltmeter is connected across."""

    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading", "topology")
    levels = Levels(
        grids=("3x3 4x2", "3x3 4x3", "4x3 3x4", "5x3 4x4", "5x3 4x4", *TANGLED_GRIDS),
        loops=(2, 3, 4, 4, 5, 6, 8, 11, 14, 17),
        resistors=(4, 5, 6, 7, 9, 9, 13, 18, 23, 28),
        nearer=(0, 0, 1, 1, 2, 2, 3, 4, 6, 8),
    )
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        count = draws.level.resistors
        board, meter, measured = draws.once(_metered, draws.level.grids, draws.level.loops, count, draws.level.nearer)
        aimed = draws.aim(_STOCK)
        sockets = [socket for socket in range(1, count + 2) if socket != meter]
        ohms = dict(zip(sockets, draws.answer.sample(_STOCK, count), strict=True))
        # A rival that drew the aimed value takes the measured one's instead, so that no two are alike.
        ohms = {socket: ohms[measured] if value == aimed else value for socket, value in ohms.items()}
        ohms[measured] = aimed
        return board.with_resistors(draws.answer, ohms, {meter: "voltmeter"})

    def solve(self, state: Circuit, query: str) -> Solution:
        first, second = _on_each_terminal(state)
        measured, (meter,) = only(part for part in first if part in second), state.positions("voltmeter")

        def said(parts: list[int]) -> str:
            return listing(mention(f"{state.parts[part].value:g} Ω", part_id(part)) for part in parts)

        steps = [
            f"Wire from one terminal of the {mention('voltmeter', part_id(meter))} reaches {said(first)}.",
            f"Wire from the other reaches {said(second)}.",
            f"Only {said([measured])} is reached from both.",
        ]
        return Solution(round(state.parts[measured].value), part_id(measured), steps)

    def meaning(self, state: Circuit) -> object:
        return formula(network_of(state), [f"{part.kind}{part.value:g}" for part in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        resistors, (meter,) = state.positions("resistor"), state.positions("voltmeter")
        apart = {part: _apart(state, meter, part) for part in resistors}
        first, second = _on_each_terminal(state)
        ends = state.parts[meter].ends
        same_way = [
            part for part in resistors if state.parts[part].ends[1] - state.parts[part].ends[0] == ends[1] - ends[0]
        ]
        guesses = {
            "the nearest resistor": tied_best(apart, apart.values(), -1),
            "the farthest resistor": tied_best(apart, apart.values()),
            "the nearest that is drawn the same way": tied_best(same_way, map(apart.__getitem__, same_way), -1),
            "only the first terminal traced": first,
            "only the second terminal traced": second,
        }
        return {name: [round(state.parts[part].value) for part in parts] for name, parts in guesses.items()}
