"""Lines, touches, nesting and layers read back from the pixels, and the margins that keep them legible."""

from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from samples import questions, trace_of
from scenes.perception.overlapping_outlines import solvers
from scenes.read_back import assert_reads_back
from scipy import ndimage

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate, look_of
from trace_tasks_core.sampling import pose
from trace_tasks_generators.perception.overlapping_outlines.honeycomb import loop_paths, neighbours
from trace_tasks_generators.perception.overlapping_outlines.tangle import draw_tangle

SCENE = "task_perception__overlapping_outlines__"
FRAME = 30
LEAST_GAP = 4


def ink_of(image, least=70):
    """What stands out from the ground, inside the frame."""
    grey = np.asarray(image.convert("L"), np.int16)
    ink = np.zeros(grey.shape, bool)
    inner = np.s_[FRAME:-FRAME, FRAME:-FRAME]
    ink[inner] = np.abs(grey[inner] - np.median(grey[FRAME + 2, ::5])) > least
    return ink


def read_groups(picture):
    """The loops whose rims are one piece of ink."""
    pieces, _ = ndimage.label(ink_of(picture.image, 60))
    groups = {}
    for name, (x, y) in picture.places.items():
        rightwards = pieces[round(y), round(x) + 19 :]
        groups.setdefault(rightwards[rightwards > 0][0], []).append(int(name.removeprefix("loop_")))
    return sorted(map(sorted, groups.values()))


def published_groups(trace):
    return sorted(map(sorted, nx.connected_components(solvers.touches(trace))))


def read_depth(picture):
    """The lines on the best way in to the dot, and the diamonds that lie on the last of them."""
    x, y = map(int, picture.places["dot"])
    spaces, _ = ndimage.label(~ink_of(picture.image, 50))
    lines, _ = ndimage.label(spaces == 0, np.ones((3, 3)))
    beside = (lines[:, :-1] > 0) & (spaces[:, 1:] > 0)
    pairs = np.unique(lines[:, :-1][beside] * 10_000 + spaces[:, 1:][beside])
    graph = nx.Graph((-(pair // 10_000), pair % 10_000) for pair in pairs.tolist())
    crossed = nx.shortest_path(graph, spaces[0, 0], -lines[y, x])[1:-1:2]
    under = {name: -lines[round(at[1]), round(at[0])] for name, at in picture.places.items()}
    return len(crossed), [name for name, line in under.items() if line in crossed[-1:]]


def published_depth(trace):
    return solvers.nesting_depth(trace, "single")


@pytest.mark.parametrize(
    ("objective", "read", "published"),
    [("touching_group", read_groups, published_groups), ("nesting_depth", read_depth, published_depth)],
)
def test_the_state_reads_back_from_the_pixels(objective, read, published):
    assert_reads_back(SCENE + objective, read, published, (2, 9), ground=("wood", "print"), finish=("raised", "flat"))


@pytest.mark.parametrize(("objective", "level"), [("layer_order", 2), ("free_strips", 9)])
def test_the_upper_strip_shows_its_edges_wherever_two_meet(objective, level):
    row = generate(SCENE + objective, 0, level=level, params={"theme": "paper", "finish": "raised"})
    trace, ink = row["execution_trace"], ink_of(row["image"], 110)
    shapes = [solvers.strip_shape(strip) for strip in trace["strips"]]
    margin = np.round(len(ink) / 2 - shapely.total_bounds(shapes).reshape(2, 2).mean(axis=0))

    def shown(strip, within):
        edge = shapes[strip].exterior.intersection(shapes[within].buffer(-3))
        xs, ys = (shapely.get_coordinates(edge.segmentize(1)) + margin).astype(int).T
        return ink[ys, xs].mean() if len(xs) else 0.5

    pairs = [pair for pair in combinations(range(len(shapes)), 2) if shapes[pair[0]].intersects(shapes[pair[1]])]
    seen = {(a, b) if shown(a, b) > shown(b, a) else (b, a) for a, b in pairs}
    assert seen == set(solvers.lies_on(trace).edges)
    assert seen != set(solvers.lies_on(trace | {"stacking": trace["stacking"][::-1]}).edges)


def unexplained(ink, paths, marks):
    """How many pixels are ink far from every path, or bare on one."""
    near, on = (Image.new("1", ink.shape) for _ in range(2))
    for path in paths:
        ImageDraw.Draw(near).line([*path, *path[:2]], 1, 9, "curve")
        ImageDraw.Draw(on).line([*path, path[0]], 1)
    wrong = ink & ~np.asarray(near) | np.asarray(on) & ~ink
    for x0, y0, x1, y1 in marks:
        wrong[int(y0) : int(y1), int(x0) : int(x1)] = False
    return wrong.sum() / np.asarray(on).sum()


@pytest.mark.parametrize(("objective", "level"), [("corner_count", 1), ("kind_count", 4), ("holding_outlines", 8)])
def test_a_tangle_shows_its_published_outlines_and_nothing_else(objective, level):
    question = pose(get_task(SCENE + objective), 0, level=level, params={"finish": "flat", "theme": "midnight"})
    canvas, paths = draw_tangle(question.state, look_of(question))
    tangle = trace_of(question)
    pairs = [
        pair
        for of, path in zip(tangle["outlines"], paths, strict=True)
        for pair in zip(of["corners"], path, strict=False)
    ]
    pairs += [(tangle["dot"], canvas.places["dot"])] if tangle["dot"] else []
    pairs += [(tag["at"], canvas.places[f"tag_{tag['letter']}"].center) for tag in tangle["tags"]]
    published, drawn = (np.array(points) @ (1, 1j) for points in zip(*pairs, strict=True))
    assert np.abs(np.polyval(np.polyfit(published, drawn, 1), published) - drawn).max() < 1
    marks = [Box.around([coords[:2], coords[-2:]], 10) for _, coords in canvas.placed_coords()]
    ink = ink_of(canvas.image(), 25)
    assert unexplained(ink, paths, marks) < 0.02 < unexplained(ink, paths[1:], marks)


@pytest.mark.parametrize("objective", ["corner_count", "kind_count", "holding_outlines"])
def test_corners_and_the_dot_keep_clear_of_other_lines_and_no_lines_run_together(objective):
    for question in questions(SCENE + objective, 1, level=10):
        tangle = trace_of(question)
        lines = [solvers.shape_of(outline).exterior for outline in tangle["outlines"]]
        corners = [corner for outline in tangle["outlines"] for corner in outline["corners"]]
        points = shapely.points(corners + [tangle["dot"]] * bool(tangle["dot"]))
        assert (shapely.distance(points[:, None], lines) < 0.43).sum() == len(corners)
        edges = np.array([edge for line in lines for edge in pairwise(line.coords)])
        ways, segments = np.diff(edges @ (1, 1j))[:, 0], shapely.linestrings(edges)
        shallow = np.abs(np.sin(np.angle(ways[:, None] / ways))) < np.sin(np.radians(18))
        assert (shallow & (shapely.distance(segments[:, None], segments) < 0.43)).sum() == len(edges)


def test_no_three_strips_meet_and_no_corner_is_near_another_edge():
    for question in questions(SCENE + "free_strips", 1, level=10):
        shapes = np.array([solvers.strip_shape(strip) for strip in trace_of(question)["strips"]])
        shared = [a & b for a, b in combinations(shapes, 2) if a.intersects(b)]
        assert shapely.union_all(shared).area == pytest.approx(sum(part.area for part in shared))
        corners = shapely.points(shapely.get_coordinates(shapes))
        assert (shapely.distance(corners[:, None], shapely.boundary(shapes)) < 6).sum() == len(corners)


def test_loops_either_share_their_rims_or_leave_a_gap():
    columns, rows, rng = 13, 11, Stream("loops")
    pairs = [(a, b) for a, beside in enumerate(neighbours(columns, rows)) for b in beside if a < b]
    touching = set(rng.sample(pairs, len(pairs) // 3))
    outsides, _ = loop_paths(rng, columns, rows, touching, 5, Box(0, 0, 1180, 860))
    loops = shapely.polygons(outsides)
    for a, b in pairs:
        assert (loops[a] & loops[b]).area > 20 if (a, b) in touching else loops[a].distance(loops[b]) >= LEAST_GAP
