"""Shapely's geometry, NetworkX's graphs and SciPy's filling of holes."""

from itertools import combinations, pairwise

import networkx as nx
import numpy as np
from scipy import ndimage
from shapely import Point, Polygon, affinity, box

CORNERS = {"triangles": 3, "quadrilaterals": 4, "pentagons": 5}


def shape_of(outline):
    return Polygon(outline["corners"])


def true_corners(outline):
    """Points that lie in a straight line with their neighbours are no corners."""
    return len(shape_of(outline).simplify(0.01).exterior.coords) - 1


def under_tag(tangle, tag):
    """The number of the one outline that runs through a tag."""
    gaps = [shape_of(outline).exterior.distance(Point(tag["at"])) for outline in tangle["outlines"]]
    (number,) = np.flatnonzero(np.array(gaps) < 0.7)
    return number


def corner_count(trace, query):
    count = true_corners(trace["outlines"][under_tag(trace, trace["tags"][0])])
    return count, [f"corner_{number + 1}" for number in range(count)]


def kind_count(trace, query):
    outlines = trace["outlines"]
    found = [f"outline_{number}" for number, outline in enumerate(outlines) if true_corners(outline) == CORNERS[query]]
    return len(found), found


def holding_outlines(trace, query):
    named = {tag["letter"]: under_tag(trace, tag) for tag in trace["tags"]}
    holding = [letter for letter, at in named.items() if shape_of(trace["outlines"][at]).contains(Point(trace["dot"]))]
    return tuple(holding), [f"outline_{named[letter]}" for letter in holding]


def touches(trace):
    graph = nx.empty_graph(trace["columns"] * trace["rows"])
    graph.add_edges_from(trace["touching"])
    return graph


def touching_group(trace, query):
    group = nx.descendants(touches(trace), trace["starred"])
    return len(group), [f"loop_{loop}" for loop in group]


def nesting_depth(trace, query):
    grid, (x, y) = np.array([list(map(int, row)) for row in trace["depths"]]), trace["dot"]
    count = 0
    for depth in range(grid.max()):
        parts, _ = ndimage.label(grid > depth)
        filled = ndimage.binary_fill_holes(parts, np.ones((3, 3)))
        assert (filled == (parts > 0)).all(), "a hole would be one more outline"
        count += int(filled[y, x])
    return count, ["innermost"] if count else []


def strip_shape(strip):
    upright = box(-strip["width"] / 2, -strip["length"] / 2, strip["width"] / 2, strip["length"] / 2)
    return affinity.translate(affinity.rotate(upright, strip["turn"]), strip["x"], strip["y"])


def lies_on(trace):
    """An arrow from each strip to each that it lies directly on."""
    shapes, graph = [strip_shape(strip) for strip in trace["strips"]], nx.empty_graph(trace["stacking"], nx.DiGraph)
    graph.add_edges_from((a, b) for a, b in combinations(trace["stacking"], 2) if shapes[a].intersects(shapes[b]))
    return graph


def layer_order(trace, query):
    graph, letters = lies_on(trace), {named["strip"]: named["letter"] for named in trace["lettered"]}
    strips = sorted(letters, key=lambda strip: len(nx.ancestors(graph, strip)))
    assert all(nx.has_path(graph, *pair) for pair in pairwise(strips)), "the picture allows another order"
    return tuple(letters[strip] for strip in strips), [f"tag_{letters[strip]}" for strip in strips]


def free_strips(trace, query):
    graph = lies_on(trace)
    free = [named["letter"] for named in trace["lettered"] if not graph.in_degree(named["strip"])]
    return tuple(free), [f"tag_{letter}" for letter in free]
