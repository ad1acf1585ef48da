from collections.abc import Sequence
from contextlib import suppress

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, counted, listing, mention, require

from .board import Board, Circuit, Edge, Groups, Kind, is_tangled, part_id, part_nets, random_board, random_grid
from .reduction import Network, carrying, formula, idle_steps, leaves, reduce
from .scene import SNARES, TANGLED_GRIDS, CircuitTask, part_ids, tangle_of
from .tangle import tangled_board

_PLACINGS_TRIED, _FLIPS_TRIED = 12, 16


def _network(circuit: Circuit, *bridging: Kind) -> Network | None:
    return reduce(part_nets(circuit, "closed_switch", *bridging), circuit.positions("lamp"), bridges=True)


def _shape(nets: Sequence[Edge], kinds: Sequence[str]) -> object:
    """Each part with the kinds of part at its two ends, which no way of drawing the circuit changes."""
    touching: dict[int, list[str]] = {}
    for ends, kind in zip(nets, kinds, strict=True):
        for net in ends:
            touching.setdefault(net, []).append(kind[0])
    names = {net: "".join(sorted(initials)) for net, initials in touching.items()}
    return sorted((kind[0], *sorted((names[a], names[b]))) for (a, b), kind in zip(nets, kinds, strict=True))


def _switched(board: Board, kinds: Sequence[Kind], closed: Sequence[int]) -> Circuit:
    return board.fitted(["closed_switch" if socket in closed else kind for socket, kind in enumerate(kinds)])


def _reached(board: Board, kinds: Sequence[Kind], closed: Sequence[int], bridges: bool = False) -> int | None:
    """How many lamps are in the network when these switches are closed, if it can be reduced."""
    nets = Groups(board.columns * board.rows, [board.nets[socket] for socket in closed])
    lamps = (socket for socket, kind in enumerate(kinds) if kind == "lamp")
    with suppress(Reject):
        return len(leaves(reduce([(nets[a], nets[b]) for a, b in board.nets], lamps, bridges)))
    return None


def _planar(draws: Draws, grid: tuple[int, int], aim: int) -> Circuit:
    rng, lamps, count = draws.setup, draws.level.lamps, draws.level.switches
    board = random_board(rng, *grid, draws.level.loops, lamps + count)
    require(sum(a == b for a, b in board.nets) <= 1)
    # Which sockets hold the switches is cheap to redraw, so the split is searched for here.
    for _ in range(_PLACINGS_TRIED):
        switches = rng.sample(range(1, lamps + count + 1), count)
        kinds = board.kinds("lamp", dict.fromkeys(switches, "open_switch"))
        if draws.belongs(_shape(board.nets, kinds)):
            break
    require(all(board.nets[socket][0] != board.nets[socket][1] for socket in switches))
    usual, settings = rng.below(1 << count), dict[int | None, list[int]]()
    for flips in sorted(range(1 << count), key=int.bit_count):
        closed = [socket for bit, socket in enumerate(switches) if (usual ^ flips) >> bit & 1]
        settings.setdefault(_reached(board, kinds, closed), closed)
        if aim in settings and sum(answer in draws.offered for answer in settings) > 1:  # a twin needs a second
            return _switched(board, kinds, settings[aim])
    raise Reject


def _tangled(draws: Draws, grid: tuple[int, int], aim: int) -> Circuit:
    """Flips one switch at a time, and keeps each flip that leads no further from the aim."""
    rng, level = draws.answer, draws.level
    live = level.lamps + level.switches - level.shorts - level.open_branches
    board = draws.once(tangled_board, tangle_of(draws, grid, live)._replace(closed_switches=0))
    switches = rng.sample(range(1, live + 1), level.switches)
    kinds = board.kinds("lamp", dict.fromkeys(switches, "open_switch"))
    require(draws.belongs(_shape(board.nets, kinds)))
    closed, least_miss = [socket for socket in switches if rng.chance(0.7)], level.lamps
    for _ in range(_FLIPS_TRIED):
        tried = sorted({*closed} ^ {rng.pick(switches)})
        reached = _reached(board, kinds, tried, bridges=True)
        if reached == aim:
            return _switched(board, kinds, tried)
        if reached is not None and abs(reached - aim) <= least_miss:
            closed, least_miss = tried, abs(reached - aim)
    raise Reject


class LitLampCountTask(CircuitTask):
    """Count the lamps that carry current, when open switches cut some off and wires or closed switches short others."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("topology", "counting")
    levels = SNARES | Levels(
        grids=("3x3 4x2", "3x3 4x3", "4x3 3x4", "5x3 4x4", "5x3 4x4", *TANGLED_GRIDS),
        loops=(2, 3, 4, 5, 6, 6, 7, 9, 10, 12),
        lamps=(4, 5, 6, 7, 9, 10, 12, 15, 18, 21),
        switches=(2, 2, 3, 4, 4, 3, 4, 5, 5, 6),
        fewest_lit=(0, 0, 0, 0, 1, 2, 3, 4, 5, 6),
        most_lit=(4, 5, 6, 6, 8, 7, 9, 11, 13, 14),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        aim = draws.aim_count(range(draws.level.fewest_lit, draws.level.most_lit + 1))
        grid = random_grid(draws.setup, draws.level.grids)
        return _tangled(draws, grid, aim) if is_tangled(grid[0]) else _planar(draws, grid, aim)

    def solve(self, state: Circuit, query: str) -> Solution:
        network, lamps = _network(state), sorted(state.positions("lamp"), key=state.middle)
        numbers = {lamp: number for number, lamp in enumerate(lamps, 1)}
        names, lit = {lamp: f"lamp {number}" for lamp, number in numbers.items()}, carrying(network, state)
        steps = [f"Number the {len(lamps)} lamps row by row, from the top left.", *idle_steps(state, network, names)]
        if network is None:
            return Solution(0, [], [*steps, "No closed route leads from one end of the battery to the other."])
        wiring = formula(network, {lamp: mention(number, part_id(lamp)) for lamp, number in numbers.items()})
        steps.append(f"With + for series and | for parallel, the lamps across the battery are: {wiring}.")
        if balanced := [names[lamp] for lamp in leaves(network) if lamp not in lit]:
            steps.append(f"The bridge is balanced, so no current reaches {listing(balanced)} in its middle.")
        return Solution(len(lit), part_ids(lit), [*steps, f"That leaves {counted(len(lit), 'lamp')} lit."])

    def meaning(self, state: Circuit) -> object:
        return _shape(part_nets(state), [part.kind for part in state.parts])

    def family(self, state: Circuit) -> object:
        return _shape(part_nets(state), [part.kind.replace("closed", "open") for part in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        lamps, nets = state.positions("lamp"), part_nets(state, "closed_switch")
        guesses = {
            "one dark lamp for each open switch": len(lamps) - len(state.positions("open_switch")),
            "only the plainly shorted lamps left out": sum(nets[lamp][0] != nets[lamp][1] for lamp in lamps),
            "every switch taken as closed": 0,
        }
        with suppress(Reject):
            guesses["every switch taken as closed"] = len(leaves(_network(state, "open_switch")))
        return guesses
