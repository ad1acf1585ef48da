"""Modified nodal analysis of the drawn wires and parts, in exact fractions. It knows nothing of series or parallel."""

import networkx as nx
from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix


def analysed(trace):
    """The voltage across each part, and the currents in the battery and any ammeter, by position."""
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
    voltages = [abs(found.get(a, 0) - found.get(b, 0)) for a, b in ends]
    return voltages, {at: abs(found[f"current_{at}"]) for at in sources}


def carrying(trace, voltages, kind):
    return [f"part_{at}" for at, part in enumerate(trace["parts"]) if part["kind"] == kind and voltages[at]]


def equivalent_resistance(trace, query):
    voltages, currents = analysed(trace)
    return voltages[0] / currents[0], carrying(trace, voltages, "resistor")


def meter_value(trace, query):
    voltages, currents = analysed(trace)
    (meter,) = [at for at, part in enumerate(trace["parts"]) if part["kind"] == query]
    reading = currents[meter] if query == "ammeter" else voltages[meter]
    assert (100 * reading).denominator == 1
    return int(100 * reading) / 100, ["part_0", f"part_{meter}", *carrying(trace, voltages, "resistor")]


def lit_lamp_count(trace, query):
    lit = carrying(trace, analysed(trace)[0], "lamp")
    return len(lit), lit
