"""Modified nodal analysis of the drawn wires and parts, in exact fractions. It knows nothing of series or parallel."""

import networkx as nx
from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix


def analysed(trace):
    """By position: the fall in voltage along each part, the currents in the battery and any ammeter, and the nets."""
    parts, wiring = trace["parts"], nx.Graph(map(tuple, trace["wires"]))
    wiring.add_nodes_from(end for part in parts for end in part["ends"])
    wiring.add_edges_from(part["ends"] for part in parts if part["kind"] == "closed_switch")
    net = {point: min(points) for points in nx.connected_components(wiring) for point in points}
    ends = [[net[end] for end in part["ends"]] for part in parts]
    loads = [at for at, part in enumerate(parts) if part["kind"] in ("resistor", "lamp")]
    sources = [at for at, part in enumerate(parts) if part["kind"] in ("battery", "ammeter")]
    ground = ends[0][0]
    powered = nx.node_connected_component(nx.Graph(tuple(ends[at]) for at in loads + sources), ground)
    unknowns = [*sorted(powered - {ground}), *(f"current_{at}" for at in sources)]
    matrix = {row: dict.fromkeys([*unknowns, "given"], QQ(0)) for row in unknowns}

    def add(row, column, value):
        if row in matrix and column in matrix[row]:
            matrix[row][column] += value

    def printed(at):
        return QQ.from_sympy(Rational(str(parts[at]["value"] or 1)))

    for at in loads:
        for here, there in (ends[at], ends[at][::-1]):
            add(here, here, 1 / printed(at))
            add(here, there, -1 / printed(at))
    for at in sources:
        for end, sign in zip(ends[at], (-1, 1), strict=True):
            add(end, f"current_{at}", sign)
            add(f"current_{at}", end, sign)
    add("current_0", "given", printed(0))
    rows = [list(row.values()) for row in matrix.values()]
    solved, pivots = DomainMatrix(rows, (len(rows), len(rows) + 1), QQ).rref()
    assert list(pivots) == list(range(len(rows))), "the circuit has no single solution"
    found = {name: row[-1] for name, row in zip(unknowns, solved.to_list(), strict=True)}
    voltages = [found.get(a, 0) - found.get(b, 0) for a, b in ends]
    return voltages, {at: found[f"current_{at}"] for at in sources}, ends


def carrying(trace, voltages, kind):
    return [at for at, part in enumerate(trace["parts"]) if part["kind"] == kind and voltages[at]]


def names(positions):
    return [f"part_{at}" for at in positions]


def position_of(trace, kind):
    (position,) = [at for at, part in enumerate(trace["parts"]) if part["kind"] == kind]
    return position


def equivalent_resistance(trace, query):
    voltages, currents, _ = analysed(trace)
    return abs(voltages[0] / currents[0]), names(carrying(trace, voltages, "resistor"))


def meter_value(trace, query):
    """What the meter measures is found by following the current downhill, without the meter."""
    (voltages, currents, ends), meter = analysed(trace), position_of(trace, query)
    reading = abs(currents[meter] if query == "ammeter" else voltages[meter])
    assert (100 * reading).denominator == 1

    def downhill(at):
        return tuple(ends[at] if voltages[at] > 0 else ends[at][::-1])

    resistors = carrying(trace, voltages, "resistor")
    flow, (high, low) = nx.DiGraph(map(downhill, resistors)), downhill(0 if query == "ammeter" else meter)
    flow.add_nodes_from((high, low))
    passed = [
        at for at in resistors if nx.has_path(flow, high, downhill(at)[0]) and nx.has_path(flow, downhill(at)[1], low)
    ]
    return int(100 * reading) / 100, names(set(resistors) - set(passed) if query == "ammeter" else passed)


def lit_lamp_count(trace, query):
    lit = carrying(trace, analysed(trace)[0], "lamp")
    return len(lit), names(lit)


def measured_resistor(trace, query):
    wiring, meter = nx.Graph(map(tuple, trace["wires"])), position_of(trace, "voltmeter")
    wiring.add_nodes_from(end for part in trace["parts"] for end in part["ends"])
    first, second = (nx.node_connected_component(wiring, end) for end in trace["parts"][meter]["ends"])
    across = [at for at, part in enumerate(trace["parts"]) if first & {*part["ends"]} and second & {*part["ends"]}]
    (measured,) = set(across) - {meter}
    assert [part["value"] for part in trace["parts"]].count(trace["parts"][measured]["value"]) == 1
    return trace["parts"][measured]["value"], f"part_{measured}"
