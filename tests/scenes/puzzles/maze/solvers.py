"""Mazes as networkx graphs on complex coordinates, in which a turn is a multiplication."""

import networkx as nx

HEADINGS = (-1j, 1, 1j, -1)


def spot(maze, cell):
    return complex(cell % maze["columns"], cell // maze["columns"])


def corridors(maze):
    ways = nx.DiGraph()
    for cell, openings in enumerate(maze["openings"]):
        ways.add_node(spot(maze, cell), name=f"cell_{cell}")
        ways.add_edges_from((spot(maze, cell), spot(maze, cell) + HEADINGS[k]) for k in range(4) if openings & 2**k)
    assert nx.reciprocity(ways) == 1
    return ways.to_undirected()


def names(graph, spots):
    return [graph.nodes[at]["name"] for at in spots]


def reachable_exit(trace, query):
    maze, graph = trace["maze"], corridors(trace["maze"])
    start, exits = spot(maze, trace["start"]), [spot(maze, gap["cell"]) for gap in trace["exits"]]
    assert len(set(exits)) == len(exits)
    assert all(at + HEADINGS[gap["side"]] not in graph for at, gap in zip(exits, trace["exits"], strict=True))
    (reached,) = [at for at in exits if nx.has_path(graph, start, at)]
    (path,) = nx.all_simple_paths(graph, start, reached)
    return "ABCDEF"[exits.index(reached)], names(graph, path)


def shortest_route(trace, query):
    maze, graph = trace["maze"], corridors(trace["maze"])
    (path,) = nx.all_shortest_paths(graph, spot(maze, trace["start"]), spot(maze, trace["goal"]))
    turns = sum(abs(after - before) < 2 for before, after in zip(path, path[2:], strict=False))
    return {"steps": len(path) - 1, "turns": turns}[query], names(graph, path)


def wall_follower(trace, query):
    """In a tree, following a wall is a depth-first search that takes the branches from one side to the other."""
    maze, graph = trace["maze"], corridors(trace["maze"])
    assert nx.is_tree(graph)
    hand = {"left_hand": -1j, "right_hand": 1j}[query]

    def leaves(at, heading):
        branches = [heading * turn for turn in (hand, 1, -hand) if graph.has_edge(at, at + heading * turn)]
        return [leaf for step in branches for leaf in leaves(at + step, step)] or [at]

    ends = leaves(spot(maze, trace["entrance"]["cell"]), -HEADINGS[trace["entrance"]["side"]])
    first, letter = min((ends.index(spot(maze, cell)), "ABCDEFG"[k]) for k, cell in enumerate(trace["lettered"]))
    return letter, names(graph, ends[: first + 1])
