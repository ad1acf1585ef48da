"""Series and parallel reduction, and resistances for which every step of it is a whole number."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from trace_tasks_core import Draws, Stream, require

from .board import Board, Circuit, Edge, part_nets, random_board

_MAX_OHMS = 90


class Pair(NamedTuple):
    """Two networks in series or in parallel. A network is a pair, or the position of one part."""

    series: bool
    first: "Network"
    second: "Network"


Network = Pair | int


def reduce(nets: Sequence[Edge], conducting: Iterable[int]) -> Network | None:
    """The network across the battery, which is part 0, without what is shorted or leads nowhere.

    A shorted battery, or a bridge that series and parallel steps cannot simplify, turns the draw down.
    """
    poles = nets[0]
    require(poles[0] != poles[1])
    links: dict[int, dict[int, Network]] = {poles[0]: {}, poles[1]: {}}

    def link(a: int, b: int, network: Network) -> None:
        if a != b:
            beside = links.setdefault(a, {}).get(b)
            links[a][b] = links.setdefault(b, {})[a] = network if beside is None else Pair(False, beside, network)

    for part in conducting:
        link(*nets[part], part)
    while len(links) > 2:
        net = next((net for net, onward in links.items() if len(onward) < 3 and net not in poles), -1)
        require(net >= 0)
        onward = links.pop(net)
        for other in onward:
            del links[other][net]
        if len(onward) == 2:
            (a, first), (b, second) = onward.items()
            link(a, b, Pair(True, first, second))
    return links[poles[0]].get(poles[1])


def leaves(network: Network | None) -> list[int]:
    """The positions of a network's parts."""
    if isinstance(network, Pair):
        return leaves(network.first) + leaves(network.second)
    return [] if network is None else [network]


def network_of(circuit: Circuit) -> Network:
    """The reduction of a circuit without switches. A meter stays in it as a part."""
    network = reduce(part_nets(circuit), range(1, len(circuit.parts)))
    assert network is not None
    return network


def reducible_board(rng: Stream, size: tuple[int, int], loops: int, parts: int, shorted: int = 0) -> tuple[Board, Pair]:
    """A board that reduces by series and parallel steps. All but `shorted` of its parts are in the network."""
    board = random_board(rng, *size, loops, parts)
    require(sum(a == b for a, b in board.nets) == shorted)
    network = reduce(board.nets, range(1, parts + 1))
    require(len(leaves(network)) == parts - shorted)
    assert isinstance(network, Pair)
    return board, network


@cache
def _parallel_pairs(ohms: int) -> list[tuple[int, int]]:
    pairs = [(ohms + d, ohms + ohms * ohms // d) for d in range(1, ohms * ohms + 1) if ohms * ohms % d == 0]
    return [pair for pair in pairs if max(pair) <= _MAX_OHMS]


@cache
def _series_pairs(ohms: int, first_splits: bool, second_splits: bool) -> list[tuple[int, int]]:
    """Where it can, a side that splits in parallel gets a value that has more to offer than two equal halves."""
    pairs = [(first, ohms - first) for first in range(1, ohms)]
    splits = (first_splits, second_splits)
    varied = [p for p in pairs if all(len(_parallel_pairs(r)) > 1 for r, s in zip(p, splits, strict=True) if s)]
    return varied or pairs


def share_out(draws: Draws, network: Network, ohms: int, meter: int = -1) -> dict[int, int]:
    """A resistance for each part but the meter, such that the whole network has `ohms`."""
    if isinstance(network, int):
        return {network: ohms}
    series, first, second = network
    if meter in (first, second):
        return share_out(draws, second if first == meter else first, ohms)
    splits = (isinstance(side, Pair) and not side.series for side in (first, second))
    pairs = _series_pairs(ohms, *splits) if series else _parallel_pairs(ohms)
    require(pairs)
    a, b = draws.answer.pick(pairs)
    return share_out(draws, first, a, meter) | share_out(draws, second, b, meter)


def resistance(network: Network, circuit: Circuit, working: list[str] | None = None) -> float:
    """The network's resistance, or zero for a meter, which changes nothing. Each step is added to `working`."""
    if isinstance(network, int):
        return circuit.parts[network].value
    a, b = resistance(network.first, circuit, working), resistance(network.second, circuit, working)
    ohms = a * b / (a + b) if a and b and not network.series else a + b
    if a and b and working is not None:
        working.append(f"{a:g} Ω and {b:g} Ω in {'series' if network.series else 'parallel'} make {ohms:g} Ω")
    return ohms


def formula(network: Network, names: Mapping[int, str] | Sequence[str]) -> str:
    """The network as text that is the same however its parts are ordered or drawn."""
    if isinstance(network, int):
        return names[network]
    members: list[Network] = [network]
    for member in members:
        if isinstance(member, Pair) and member.series == network.series:
            members += [member.first, member.second]
    texts = [formula(m, names) for m in members if isinstance(m, int) or m.series != network.series]
    return f"({('+' if network.series else '|').join(sorted(texts))})"
