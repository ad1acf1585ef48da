"""Reduction of a circuit by series, parallel and bridge steps."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import isclose
from typing import NamedTuple

from trace_tasks_core import Draws, Stream, listing, mention, only, require

from .board import Board, Circuit, Edge, Groups, part_id, part_nets, random_board
from .whole_ohms import bridge_arms, parallel_pairs, series_pairs


class Pair(NamedTuple):
    """Two networks in series or in parallel. A network is a pair, a bridge, or the position of one part."""

    series: bool
    first: "Network"
    second: "Network"


class Bridge(NamedTuple):
    """Two sides of two networks each, and a fifth between their middles."""

    upper_in: "Network"
    upper_out: "Network"
    lower_in: "Network"
    lower_out: "Network"
    middle: "Network"


Network = Pair | Bridge | int


def members(network: Pair | Bridge) -> Sequence[Network]:
    """The smaller networks that one is made of."""
    return (network.first, network.second) if isinstance(network, Pair) else network


def _bridge_middles(links: Mapping[int, Mapping[int, Network]], poles: Edge) -> Edge:
    """Two linked nets that both lead to the same two others, and nowhere else."""
    forks = [net for net, onward in links.items() if len(onward) == 3 and net not in poles]
    return only(
        (upper, lower)
        for upper, lower in combinations(forks, 2)
        if lower in links[upper] and links[upper].keys() - {lower} == links[lower].keys() - {upper}
    )


def reduce(nets: Sequence[Edge], conducting: Iterable[int], bridges: bool = False) -> Network | None:
    """The network across the battery, which is part 0, without what is shorted or leads nowhere.

    A shorted battery turns the draw down. So does a bridge, unless `bridges` are allowed.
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
        if net < 0:
            require(bridges)
            upper, lower = _bridge_middles(links, poles)
            above, below = links.pop(upper), links.pop(lower)
            a, b = (end for end in above if end != lower)
            del links[a][upper], links[a][lower], links[b][upper], links[b][lower]
            link(a, b, Bridge(above[a], above[b], below[a], below[b], above[lower]))
            continue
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
    if isinstance(network, Bridge):
        return [part for arm in network for part in leaves(arm)]
    return [] if network is None else [network]


_kept_reduction = lru_cache(maxsize=16)(reduce)


def network_of(circuit: Circuit) -> Network:
    """The reduction of a circuit of resistors, with its switches as they stand. A meter stays in it as a part."""
    conducting = tuple(circuit.positions("resistor", "ammeter", "voltmeter"))
    network = _kept_reduction(tuple(part_nets(circuit, "closed_switch")), conducting, True)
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


def share_out(draws: Draws, network: Network, ohms: int, meter: int = -1, close: bool = False) -> dict[int, int]:
    """A resistance for each part but the meter, such that the whole network has `ohms` and every step is whole.

    With `close`, no two that are joined differ more than fourfold, so that a part deep inside still matters.
    """
    if isinstance(network, int):
        return {network: ohms}
    if isinstance(network, Bridge):
        shares = bridge_arms(draws.answer, ohms)
    elif meter in members(network):
        return share_out(draws, network.second if network.first == meter else network.first, ohms, close=close)
    else:
        first_splits, second_splits = (isinstance(side, Pair) and not side.series for side in members(network))
        pairs = (
            series_pairs(ohms, first_splits, second_splits, close) if network.series else parallel_pairs(ohms, close)
        )
        require(pairs)
        shares = draws.answer.pick(pairs)
    values: dict[int, int] = {}
    for member, share in zip(members(network), shares, strict=True):
        values |= share_out(draws, member, share, meter, close)
    return values


def star(first: float, second: float, across: float) -> tuple[float, float, float]:
    """The star that acts like a triangle: its leg where the first two sides meet, then those at their other ends."""
    around = first + second + across
    return first * second / around, first * across / around, second * across / around


def bridged(arms: Sequence[float]) -> tuple[float, float, float]:
    """A bridge as one resistance in series with two parallel ones, once its first triangle is made a star."""
    upper_in, upper_out, lower_in, lower_out, middle = arms
    stem, upper, lower = star(upper_in, lower_in, middle)
    return stem, upper + upper_out, lower + lower_out


def is_balanced(arms: Sequence[float]) -> bool:
    """Whether both sides of a bridge divide the voltage alike, so that its middle carries no current."""
    upper_in, upper_out, lower_in, lower_out, _ = arms
    return isclose(upper_in * lower_out, lower_in * upper_out)


def _bridge_step(arms: Sequence[float], said: Sequence[str], ohms: float) -> str:
    if is_balanced(arms):
        return (
            f"{said[0]} is to {said[1]} as {said[2]} is to {said[3]}, so the {said[4]} that bridges them is idle, "
            f"and the four make {ohms:g} Ω"
        )
    stem, upper, lower = bridged(arms)
    legs = listing(f"{leg:g}" for leg in star(arms[0], arms[2], arms[4]))
    return (
        f"in the bridge, the triangle of {said[0]}, {said[2]} and {said[4]} acts as a star of {legs} Ω, which with "
        f"{said[1]} and {said[3]} puts {stem:g} Ω before {upper:g} Ω and {lower:g} Ω in parallel, making {ohms:g} Ω"
    )


def _said(network: Network, ohms: float) -> str:
    return mention(f"{ohms:g} Ω", part_id(network)) if isinstance(network, int) else f"{ohms:g} Ω"


def resistance(network: Network, circuit: Circuit, working: list[str] | None = None) -> float:
    """The network's resistance, or zero for a meter, which changes nothing. Each step is added to `working`."""
    if isinstance(network, int):
        return 1 if circuit.parts[network].kind == "lamp" else circuit.parts[network].value
    if isinstance(network, Bridge):
        arms = [resistance(arm, circuit, working) for arm in network]
        stem, upper, lower = bridged(arms)
        ohms = stem + upper * lower / (upper + lower)
        if working is not None:
            working.append(_bridge_step(arms, list(map(_said, network, arms)), ohms))
        return ohms
    a, b = resistance(network.first, circuit, working), resistance(network.second, circuit, working)
    ohms = a * b / (a + b) if a and b and not network.series else a + b
    if a and b and working is not None:
        joined = "series" if network.series else "parallel"
        working.append(f"{_said(network.first, a)} and {_said(network.second, b)} in {joined} make {ohms:g} Ω")
    return ohms


def carrying(network: Network | None, circuit: Circuit) -> list[int]:
    """The network's parts, but for those in the middle of a balanced bridge."""
    if network is None or isinstance(network, int):
        return leaves(network)
    live = members(network)
    if isinstance(network, Bridge) and is_balanced([resistance(arm, circuit) for arm in network]):
        live = live[:-1]
    return [part for member in live for part in carrying(member, circuit)]


def idle_steps(circuit: Circuit, network: Network | None, names: Mapping[int, str]) -> list[str]:
    """Why each of the named parts that is outside the network carries no current."""
    nets, inside = part_nets(circuit, "closed_switch"), leaves(network)
    loads = circuit.positions("resistor", "lamp", "ammeter")

    def reason(part: int) -> str:
        a, b = nets[part]
        if a == b:
            return "shorted by a route that has no resistance"
        others = Groups(circuit.columns * circuit.rows, (nets[other] for other in loads if other != part))
        return "on a side loop that has no voltage across it" if others[a] == others[b] else "cut off by an open switch"

    idle: dict[str, list[str]] = {}
    for part, name in names.items():
        if part not in inside:
            idle.setdefault(reason(part), []).append(mention(name, part_id(part)))
    return [
        f"No current reaches {listing(parts)}, which {'is' if len(parts) == 1 else 'are'} {why}."
        for why, parts in idle.items()
    ]


def resistor_names(circuit: Circuit) -> dict[int, str]:
    """What the working calls each resistor."""
    return {part: f"the {circuit.parts[part].value:g} Ω resistor" for part in circuit.positions("resistor")}


def formula(network: Network, names: Mapping[int, str] | Sequence[str]) -> str:
    """The network as text that is the same however its parts are ordered or drawn."""
    if isinstance(network, int):
        return names[network]
    if isinstance(network, Bridge):
        a, b, c, d, middle = (formula(arm, names) for arm in network)
        return "bridge({}, {}; {}, {}; {})".format(*min((a, b, c, d), (b, a, d, c), (c, d, a, b), (d, c, b, a)), middle)
    texts: list[str] = []
    pending: list[Network] = [network]
    for member in pending:
        if isinstance(member, Pair) and member.series == network.series:
            pending += members(member)
        else:
            texts.append(formula(member, names))
    return f"({('+' if network.series else '|').join(sorted(texts))})"
