"""Levels 6 to 10: outlines traced in the pixels, room around every corner, and descriptions."""

import re
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from samples import questions, trace_of
from scenes.geometry.graph_paper.reader import from_its_corner, outline
from shapely import LinearRing, MultiPoint

from trace_tasks_core.rows import look_of
from trace_tasks_generators.geometry.graph_paper.tangle import Tangle

TANGLED = ("polygon_area", "rectilinear_perimeter", "side_length", "shape_class_count")
LOOKS = {
    6: {"theme": "textbook", "sheet": "worksheet", "ruling": "engineering", "shape_style": "pencil"},
    10: {"theme": "midnight", "sheet": "full_page", "ruling": "dots", "shape_style": "inked"},
}


def task_of(objective):
    return f"task_geometry__graph_paper__{objective}"


def shapes_of(trace):
    if "original" in trace:
        return [trace["original"], *trace["options"]]
    return trace.get("shapes") or [trace["corners"], *trace["others"]]


def grid_of(grey, ruling):
    """The pixels of the ruling's columns, from the spacing at which faint marks recur."""
    faint = np.convolve((grey == ruling).sum(axis=0), (1, 2, 1), "same")
    spacings = product(range(20, 50), range(50))
    cell, start = max(((c, s) for c, s in spacings if s < c), key=lambda at: faint[at[1] :: at[0]].sum() * at[0] ** 0.5)
    return np.arange(start, len(faint), cell)


def traced(canvas):
    """Each outline in the picture: dots on the grid, joined where ink runs straight from one to the other."""
    pixels = np.asarray(canvas.image()).astype(np.int16)
    ink = np.abs(pixels - canvas.theme.ink).max(axis=2) < 70
    grey = pixels[..., 1]
    margin = grey[100:-100, -60:-28]
    ruling = np.bincount(margin[margin != np.median(margin)]).argmax()
    xs, ys = grid_of(grey, ruling), grid_of(grey.T, ruling)
    grid = np.array([(x, y) for x in xs[1:-1] for y in ys[1:-1]])
    disc = [(dx, dy) for dx, dy in product(range(-4, 4), repeat=2) if (dx + 0.5) ** 2 + (dy + 0.5) ** 2 < 19]
    dots = grid[np.all([ink[grid[:, 1] + dy, grid[:, 0] + dx] for dx, dy in disc], axis=0)]
    pairs = np.array(list(combinations(dots, 2)))
    for share in np.arange(1, 256) * 0.618034 % 1:
        x, y = (pairs[:, 0] + (pairs[:, 1] - pairs[:, 0]) * share).astype(int).T
        pairs = pairs[ink[y, x]]
    squares = (pairs - (xs[0], ys[0])) // (xs[1] - xs[0]) * (1, -1)
    sides = nx.Graph((tuple(a), tuple(b)) for a, b in squares.tolist())
    return sorted(from_its_corner(sides.subgraph(part).edges) for part in nx.connected_components(sides))


@pytest.mark.parametrize("objective", [*TANGLED, "congruent_copy"])
@pytest.mark.parametrize("level", LOOKS)
def test_every_outline_can_be_traced_in_the_pixels(objective, level):
    (question,) = questions(task_of(objective), 1, level=level, params=LOOKS[level])
    seen, shapes = traced(question.task.draw(question.state, look_of(question))), shapes_of(trace_of(question))
    assert seen == sorted(map(outline, shapes))
    shapes[0][0][0] += 1
    assert seen != sorted(map(outline, shapes))


@pytest.mark.parametrize("objective", TANGLED)
@pytest.mark.parametrize("level", [7, 10])
def test_corners_keep_half_a_square_from_other_outlines(objective, level):
    for question in questions(task_of(objective), 2, level=level):
        shapes = [(MultiPoint(shape), LinearRing(shape)) for shape in shapes_of(trace_of(question))]
        for (corners, ring), (other_corners, other_ring) in combinations(shapes, 2):
            assert min(corners.distance(other_ring), other_corners.distance(ring)) >= 0.5


def test_a_side_may_cross_another_but_not_graze_its_corner_or_run_along_it():
    tangle = Tangle()
    tangle.add(((0, 0), (0, 9), (20, 0)))
    assert tangle.allows([(5, -3), (5, 2)])
    assert not tangle.allows([(-2, 8), (3, 10)])
    assert not tangle.allows([(2, -1), (16, 1)])


@pytest.mark.parametrize("objective", [*TANGLED, "congruent_copy"])
def test_the_description_gives_every_polygon(objective):
    for question in questions(task_of(objective), 7):
        lines = [line for line in question.task.in_words(question.state).splitlines() if "corners" in line]
        told = [[[int(x), int(y)] for x, y in re.findall(r"\((\d+), (\d+)\)", line)] for line in lines]
        assert sorted(told) == sorted(shapes_of(trace_of(question)))
