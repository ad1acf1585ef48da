from collections.abc import Sequence
from contextlib import suppress

from trace_tasks_core import Draws, Guesses, Reject, Solution, counted, require

from .board import Circuit, Edge, Groups, Kind, part_nets, random_board
from .reduction import leaves, reduce
from .scene import CircuitTask, part_ids

# For each level: the grids of points, the loops, the lamps, the switches, and the counts on offer.
_LEVELS = (
    (((3, 3), (4, 2)), 2, 4, 2, range(5)),
    (((3, 3), (4, 3)), 3, 5, 2, range(6)),
    (((4, 3), (3, 4)), 4, 6, 3, range(7)),
    (((5, 3), (4, 4)), 5, 7, 4, range(7)),
    (((5, 3), (4, 4)), 6, 9, 4, range(1, 9)),
)


def _lamps(circuit: Circuit) -> list[int]:
    return [position for position, part in enumerate(circuit.parts) if part.kind == "lamp"]


def _lit(circuit: Circuit, *bridging: Kind) -> list[int]:
    return leaves(reduce(part_nets(circuit, "closed_switch", *bridging), _lamps(circuit)))


def _shape(nets: Sequence[Edge], kinds: Sequence[str]) -> object:
    """Each part with the kinds of part at its two ends, which no way of drawing the circuit changes."""
    touching: dict[int, list[str]] = {}
    for ends, kind in zip(nets, kinds, strict=True):
        for net in ends:
            touching.setdefault(net, []).append(kind[0])
    names = {net: "".join(sorted(initials)) for net, initials in touching.items()}
    return sorted((kind[0], *sorted((names[a], names[b]))) for (a, b), kind in zip(nets, kinds, strict=True))


class LitLampCountTask(CircuitTask):
    """Count the lamps that carry current, when open switches cut some off and wires or closed switches short others."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("topology", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        sizes, loops, lamps, count, offered = _LEVELS[level - 1]
        rng, aim = draws.setup, draws.aim(offered)
        board = random_board(rng, *rng.pick(sizes), loops, lamps + count)
        require(sum(a == b for a, b in board.nets) <= 1)
        # Which sockets hold the switches is cheap to redraw, so the split is searched for here.
        for _ in range(12):
            switches = rng.sample(range(1, lamps + count + 1), count)
            kinds = board.kinds("lamp", dict.fromkeys(switches, "open_switch"))
            if draws.belongs(_shape(board.nets, kinds)):
                break
        require(all(board.nets[position][0] != board.nets[position][1] for position in switches))
        usual, settings = rng.below(1 << count), dict[int, list[int]]()
        for flips in sorted(range(1 << count), key=int.bit_count):
            closed = [position for bit, position in enumerate(switches) if (usual ^ flips) >> bit & 1]
            nets = Groups(board.columns * board.rows, [board.nets[position] for position in closed])
            with suppress(Reject):
                lit = reduce(
                    [(nets[a], nets[b]) for a, b in board.nets], (p for p, k in enumerate(kinds) if k == "lamp")
                )
                settings.setdefault(len(leaves(lit)), closed)
            if aim in settings and sum(answer in offered for answer in settings) > 1:
                return board.fitted(["closed_switch" if p in settings[aim] else kind for p, kind in enumerate(kinds)])
        raise Reject

    def solve(self, state: Circuit, query: str) -> Solution:
        lamps, lit = _lamps(state), _lit(state)
        opened = sum(part.kind == "open_switch" for part in state.parts)
        closed, dark = len(state.parts) - len(lamps) - opened - 1, len(lamps) - len(lit)
        steps = [
            f"There are {len(lamps)} lamps, {counted(opened, 'open switch', 'open switches')} and "
            f"{counted(closed, 'closed switch', 'closed switches')}.",
            f"From one end of the battery to the other, the current passes through {counted(len(lit), 'lamp')}.",
        ]
        if dark:
            nets = part_nets(state, "closed_switch")
            shorted = sum(nets[lamp][0] == nets[lamp][1] for lamp in lamps)
            reasons = ((shorted, "shorted directly"), (dark - shorted, "cut off or in a bypassed branch"))
            said = [f"{counted(number, 'lamp is', 'lamps are')} {reason}" for number, reason in reasons if number]
            steps.append(f"Of the rest, {' and '.join(said)}.")
        return Solution(len(lit), part_ids(lit), steps)

    def meaning(self, state: Circuit) -> object:
        return _shape(part_nets(state), [part.kind for part in state.parts])

    def family(self, state: Circuit) -> object:
        return _shape(part_nets(state), [part.kind.replace("closed", "open") for part in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        lamps, opened = _lamps(state), sum(part.kind == "open_switch" for part in state.parts)
        nets = part_nets(state, "closed_switch")
        guesses = {
            "one dark lamp for each open switch": len(lamps) - opened,
            "only the plainly shorted lamps left out": sum(nets[lamp][0] != nets[lamp][1] for lamp in lamps),
            "every switch taken as closed": 0,
        }
        with suppress(Reject):
            guesses["every switch taken as closed"] = len(_lit(state, "open_switch"))
        return guesses
