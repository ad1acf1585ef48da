"""Large boards whose wires cross. A netlist grows a branch at a time, between nets that keep it reducible."""

from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core import Stream, require

from .board import Board, Edge, Kind, wired_nets
from .routing import routed

_LONGEST_BRANCH = 3
_RECENT_LINKS = 4
"""Half of all branches go across one of the latest links, which nests them deeply."""


class Tangle(NamedTuple):
    """`loops` and `parts` count what can carry current. Each short and each open branch holds one part more."""

    columns: int
    rows: int
    loops: int
    parts: int
    bridge: bool = False
    shorts: int = 0
    open_branches: int = 0
    closed_switches: int = 0


class _Netlist:
    """The nets at the two ends of each part. The battery comes first, between the nets 0 and 1."""

    def __init__(self) -> None:
        self.parts: list[Edge] = [(0, 1)]
        self.nets = 2

    def branch(self, start: int, end: int, size: int) -> list[int]:
        """Join two nets by so many parts in series, and return the nets along them."""
        chain = [start, *range(self.nets, self.nets + size - 1), end]
        self.nets += size - 1
        self.parts += pairwise(chain)
        return chain

    def close_before(self, part: int) -> None:
        """Put a closed switch in series with a part. Later parts move up one place."""
        start, end = self.parts[part]
        self.parts[part : part + 1] = (start, self.nets), (self.nets, end)
        self.nets += 1


def _branch_sizes(rng: Stream, branches: int, parts: int) -> list[int]:
    require(0 <= branches <= parts <= _LONGEST_BRANCH * branches)
    further = rng.sample([*range(branches)] * (_LONGEST_BRANCH - 1), parts - branches)
    return [1 + further.count(branch) for branch in range(branches)]


def _live_netlist(rng: Stream, tangle: Tangle) -> _Netlist:
    """A link is a pair of nets that one more branch may join, and it is then used up."""
    netlist, loops = _Netlist(), 1
    loop = netlist.branch(0, 1, 3 if tangle.bridge else 2)
    links = list(pairwise(loop))
    if tangle.bridge:
        side = netlist.branch(loop[0], loop[2], 2)
        links += [*pairwise(side), *pairwise(netlist.branch(loop[1], side[1], 1))]
        loops += 2
    for size in _branch_sizes(rng, tangle.loops - loops, tangle.parts + 1 - len(netlist.parts)):
        link = rng.pick(links[-_RECENT_LINKS:] if rng.chance() else links)
        links.remove(link)
        chain = netlist.branch(*link, size)
        links += pairwise(chain)
        if size == _LONGEST_BRANCH:
            links.append((chain[0], chain[2]))
    return netlist


def tangled_board(rng: Stream, tangle: Tangle) -> Board:
    """The battery's socket is followed by those of the `parts` and closed switches, and then by the idle ones."""
    netlist, switches = _live_netlist(rng, tangle), list[tuple[int, Kind]]()
    live_nets = range(netlist.nets)
    for earlier, part in enumerate(sorted(rng.sample(range(1, tangle.parts + 1), tangle.closed_switches))):
        netlist.close_before(part + earlier)
        switches.append((part + earlier, "closed_switch"))
    for _ in range(tangle.open_branches):
        start, end = rng.sample(live_nets, 2)
        netlist.branch(start, end, 2)
        switches.append((len(netlist.parts) - 1, "open_switch"))
    for net in rng.sample(live_nets, tangle.shorts):
        netlist.branch(net, net, 1)
    wires, sockets = routed(rng, tangle.columns, tangle.rows, netlist.parts)
    nets = wired_nets(tangle.columns * tangle.rows, wires, sockets)
    return Board(tangle.columns, tangle.rows, wires, sockets, nets, tuple(switches))
