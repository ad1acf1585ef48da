"""Levers by trying every weight. Gears by finding from their sizes and positions which ones touch."""

import math
from fractions import Fraction
from itertools import combinations

import networkx as nx


def balancing(beam, first_mark, hanging):
    """The unknown weight of one beam, and its other forces by mark."""
    known = {load["mark"]: load["newtons"] for load in beam["loads"]} | ({beam["hook"]: hanging} if hanging else {})
    marks = [beam["unknown_mark"], *known]
    assert len({0, *marks}) == len(beam["loads"]) + bool(hanging) + 2
    # The lever balances when its loads' center of gravity is over the pivot, here measured from the beam's left end.
    arms = [mark - first_mark for mark in marks]

    def balances(weight):
        forces = [weight, *known.values()]
        return sum(arm * force for arm, force in zip(arms, forces, strict=True)) == -first_mark * sum(forces)

    (weight,) = filter(balances, range(1, 200))
    return weight, known


def balancing_weight(trace, query):
    hanging = 0
    for beam in reversed([trace, *trace["lower"]]):
        weight, known = balancing(beam, trace["first_mark"], hanging)
        hanging = weight + sum(known.values())
    # A weight across the pivot works against the unknown one, and so does a balloon on its own side.
    right = trace["unknown_mark"] > 0
    return weight, [f"load_{mark}" for mark, force in known.items() if ((mark > 0) == right) == (force < 0)]


def tooth_count(trace, query):
    couplings(trace["gears"])
    return trace["gears"][trace["starred"]]["teeth"], f"gear_{trace['starred']}"


def couplings(gears):
    """A graph whose edges hold the ratio of the two gears' speeds, which is negative if they turn opposite ways."""
    graph = nx.DiGraph()
    graph.add_nodes_from(range(len(gears)))
    for (i, a), (j, b) in combinations(enumerate(gears), 2):
        apart = math.dist((a["x"], a["y"]), (b["x"], b["y"]))
        slack = apart - (a["teeth"] + b["teeth"]) / 2
        if apart == 0:
            ratio = Fraction(1)
        elif b["parent"] == i and b["link"].endswith("belt"):
            ratio = Fraction(-1 if b["link"] == "crossed_belt" else 1)
        elif a["layer"] == b["layer"] and abs(slack) < 0.01:
            ratio = Fraction(-a["teeth"], b["teeth"])
        else:
            assert a["layer"] != b["layer"] or slack > 3.08, "two gears collide, or nearly touch"
            continue
        graph.add_edge(i, j, ratio=ratio)
        graph.add_edge(j, i, ratio=1 / ratio)
    assert nx.is_forest(graph.to_undirected()), "a ring of gears could jam"
    return graph


def speeds(gears, first):
    graph, found = couplings(gears), {0: first}
    for a, b in nx.bfs_edges(graph, 0):
        found[b] = found[a] * graph.edges[a, b]["ratio"]
    return found


def turning_gear_count(trace, query):
    turns = speeds(trace["gears"], 1 if trace["driver_clockwise"] else -1)
    found = [f"gear_{at}" for at, speed in turns.items() if (speed > 0) == (query == "clockwise")]
    return len(found), found


def output_speed(trace, query):
    gears, last = trace["gears"], len(trace["gears"]) - 1 - trace["side_gears"]
    path = nx.shortest_path(couplings(gears), 0, last)
    speed = abs(speeds(gears, trace["input_rpm"])[last])
    assert abs(speed - round(speed)) <= (Fraction(3, 10) if trace["unnumbered"] else 0)
    return round(speed), [f"teeth_{at}" for at in path]


def drive_path(trace, query):
    path = nx.shortest_path(couplings(trace["gears"]), 0, trace["starred"])
    return len(path), [f"gear_{at}" for at in path]
