"""Mazes as networkx graphs on complex coordinates, in which a turn is a multiplication.

A bridge is no node: each of its corridors is one edge of length 2.
"""

from itertools import pairwise

import networkx as nx

HEADINGS = (-1j, 1, 1j, -1)
LETTERS = "ABCDEFGH"


def spot(maze, cell):
    return complex(cell % maze["columns"], cell // maze["columns"])


def corridors(maze):
    bridges = {spot(maze, cell) for cell, openings in enumerate(maze["openings"]) if openings & 16}
    ways = nx.DiGraph()
    for cell, openings in enumerate(maze["openings"]):
        if (at := spot(maze, cell)) not in bridges:
            for heading in (HEADINGS[k] for k in range(4) if openings & 2**k):
                length = 2 if at + heading in bridges else 1
                ways.add_edge(at, at + heading * length, length=length)
    assert nx.reciprocity(ways) == 1
    return nx.Graph(ways)


def walked(path):
    """The path with its bridges."""
    return [path[0], *(at for a, b in pairwise(path) for at in ([(a + b) / 2, b] if abs(b - a) == 2 else [b]))]


def names(maze, spots):
    return [f"cell_{int(at.imag * maze['columns'] + at.real)}" for at in spots]


def open_side_count(trace, query):
    maze = trace["maze"]
    beside = list(corridors(maze)[spot(maze, trace["start"])])
    return len(beside), names(maze, beside)


def reachable_exit(trace, query):
    maze, graph = trace["maze"], corridors(trace["maze"])
    start, exits = spot(maze, trace["start"]), [spot(maze, gap["cell"]) for gap in trace["exits"]]
    assert len(set(exits)) == len(exits)
    assert all(at + HEADINGS[gap["side"]] not in graph for at, gap in zip(exits, trace["exits"], strict=True))
    (reached,) = nx.node_connected_component(graph, start) & set(exits)
    (path,) = nx.all_simple_paths(graph, start, reached)
    return LETTERS[exits.index(reached)], names(maze, walked(path))


def shortest_route(trace, query):
    maze, graph = trace["maze"], corridors(trace["maze"])
    (path,) = map(walked, nx.all_shortest_paths(graph, spot(maze, trace["start"]), spot(maze, trace["goal"]), "length"))
    turns = sum(abs(after - before) < 2 for before, after in zip(path, path[2:], strict=False))
    return {"steps": len(path) - 1, "turns": turns}[query], names(maze, path)


def wall_follower(trace, query):
    """In a tree, following a wall is a depth-first search that takes the branches from one side to the other."""
    maze, graph = trace["maze"], corridors(trace["maze"])
    assert nx.is_tree(graph)
    hand = {"left_hand": -1j, "right_hand": 1j}[query]
    ends, waiting = [], [(spot(maze, trace["entrance"]["cell"]), -HEADINGS[trace["entrance"]["side"]])]
    while waiting:
        at, heading = waiting.pop()
        beyond = {(other - at) / abs(other - at): other for other in graph[at]}
        branches = [(beyond[heading * turn], heading * turn) for turn in (-hand, 1, hand) if heading * turn in beyond]
        waiting += branches
        if not branches:
            ends.append(at)
    first, letter = min((ends.index(spot(maze, cell)), LETTERS[k]) for k, cell in enumerate(trace["lettered"]))
    return letter, names(maze, ends[: first + 1])
