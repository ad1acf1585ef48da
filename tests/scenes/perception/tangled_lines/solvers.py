"""Cords are cut into one piece for each cell, which networkx joins up again and shapely intersects."""

from itertools import combinations

import networkx as nx
from shapely import LineString


def _middle(cell):
    return complex(cell % 100 / 2, cell // 100 * 3**0.5 / 2)


def _side(cells, step):
    return frozenset((cells[step], cells[(step + 1) % len(cells)]))


def _pieces(cord):
    """Each step with its cell, and the two sides that it joins."""
    cells = cord["cells"]
    for step in range(1, len(cells) - 1) if cord["letter"] else range(len(cells)):
        yield step, cells[step], _side(cells, step - 1), _side(cells, step)


def _network(trace):
    graph = nx.Graph()
    for cord in trace["cords"]:
        graph.add_edges_from((first, second) for _, _, first, second in _pieces(cord))
        if cord["letter"]:
            graph.add_edge(cord["letter"], _side(cord["cells"], 0))
            graph.add_edge(cord["number"], _side(cord["cells"], -2))
    assert max(degree for _, degree in graph.degree) == 2
    return graph


def _labels(graph, node, kind):
    return [label for label in nx.node_connected_component(graph, node) if isinstance(label, str) and kind(label)]


def _side_of(trace, spot):
    return _side(trace["cords"][spot["cord"]]["cells"], spot["step"])


def _name(spot):
    return f"spot_{spot['cord']}_{spot['step']}"


def _chord(*sides):
    points = [sum(map(_middle, side)) / 2 for side in sides]
    return LineString([(point.real, point.imag) for point in points])


def crossings(trace, wanted):
    """The cord and step on top, then those beneath, wherever two wanted pieces cross."""
    by_cell = {}
    for number, cord in enumerate(trace["cords"]):
        for step, cell, *sides in _pieces(cord):
            if wanted(cell, sides[0]):
                by_cell.setdefault(cell, []).append((cord["heights"][step], number, step, sides))
    for pieces in by_cell.values():
        for over, under in combinations(sorted(pieces, reverse=True), 2):
            assert over[0] != under[0]
            if _chord(*over[3]).crosses(_chord(*under[3])):
                yield over[1:3], under[1:3]


def far_end(trace, query):
    (number,) = _labels(_network(trace), trace["asked"][0], str.isdigit)
    return number, f"end_{number}"


def beads_in_order(trace, query):
    way = nx.single_source_shortest_path_length(_network(trace), trace["asked"][0])
    beads = [bead for bead in trace["beads"] if _side_of(trace, bead) in way]
    beads.sort(key=lambda bead: way[_side_of(trace, bead)])
    return tuple(bead["label"] for bead in beads), [_name(bead) for bead in beads]


def crossing_count(trace, query):
    graph = _network(trace)
    sides = set().union(*(nx.node_connected_component(graph, letter) for letter in trace["asked"]))
    found = [(*over, *under) for over, under in crossings(trace, lambda _, side: side in sides) if over[0] != under[0]]
    return len(found), ["crossing_{}_{}_{}_{}".format(*crossing) for crossing in found]


def _circled(trace):
    """Each circled crossing's name, and the letters that are joined to its upper and lower piece."""
    graph, cords = _network(trace), trace["cords"]
    cells = [cords[ring["under"]["cord"]]["cells"][ring["under"]["step"]] for ring in trace["rings"]]
    found = list(crossings(trace, lambda cell, _: cell in cells))
    assert len(found) == len(cells)
    for over, under in found:
        sides = [_side(cords[cord]["cells"], step) for cord, step in (over, under)]
        letters = [letter for side in sides for letter in _labels(graph, side, str.isalpha)]
        yield "crossing_{}_{}_{}_{}".format(*over, *under), letters


def cord_at_crossing(trace, query):
    ((_, letters),) = _circled(trace)
    letter = letters[("over", "under").index(query)]
    return letter, f"end_{letter}"


def cord_met_in_circle(trace, query):
    ((name, letters),) = [(name, letters) for name, letters in _circled(trace) if trace["asked"][0] in letters]
    (letter,) = set(letters).difference(trace["asked"])
    return letter, name


def closed_loops(trace, query):
    graph = _network(trace)
    looped = [tag for tag in trace["tags"] if not _labels(graph, _side_of(trace, tag), bool)]
    return tuple(tag["label"] for tag in looped), [_name(tag) for tag in looped]


def broken_cords(trace, query):
    graph = _network(trace)
    graph.remove_nodes_from(_side_of(trace, gap) for gap in trace["breaks"])
    letters = [cord["letter"] for cord in trace["cords"] if not _labels(graph, cord["letter"], str.isdigit)]
    return tuple(sorted(letters)), [_name(gap) for gap in trace["breaks"]]
