"""Angles measured in the pixels, and labels that can belong to only one angle."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from samples import questions
from shapely import LineString, MultiLineString, Point, Polygon, box

from trace_tasks_core import Reject
from trace_tasks_core.draw import polar
from trace_tasks_core.rows import look_of
from trace_tasks_generators.geometry.angles.diagram import Label, Sketch, looks_straight

NAMES = ("triangle_chase", "parallel_lines", "algebraic_angles", "circle_angles")
TASKS = [f"task_geometry__angles__{name}" for name in NAMES]


def angle_in_pixels(ink, vertex, label):
    """Sweep a short radius both ways from the label until it lies along an inked line."""
    degrees = np.arange(0, 360, 0.25)
    turns = math.atan2(label[1] - vertex[1], label[0] - vertex[0]) + np.radians(degrees)[:, None]
    radii = np.arange(14, 58)
    xs, ys = (vertex[0] + radii * np.cos(turns)).astype(int), (vertex[1] + radii * np.sin(turns)).astype(int)
    inked = degrees[ink[ys.clip(0, len(ink) - 1), xs.clip(0, ink.shape[1] - 1)].mean(1) > 0.7]
    return inked[inked < inked[0] + 6].mean() + 360 - inked[inked > inked[-1] - 6].mean()


@pytest.mark.parametrize("task_id", TASKS)
def test_the_drawn_angles_are_as_large_as_their_labels_say(task_id):
    for question in questions(task_id, 10, params={"theme": "paper", "figure_style": "shaded"}):
        look, angles = look_of(question), question.state.angles
        canvas = question.task.draw(question.state, look)
        ink = np.abs(np.asarray(canvas.image()).astype(np.int16) - look.theme.ink).max(2) < 50
        for index, angle in enumerate(angles):
            size = angle_in_pixels(ink, canvas.places[f"vertex_{index}"], canvas.places[f"label_{index}"])
            assert size == pytest.approx(angle.label.times * question.solution.answer + angle.label.plus, abs=1.5)


@pytest.mark.parametrize("task_id", TASKS)
def test_nothing_comes_between_a_label_and_its_corner(task_id):
    for question in questions(task_id, 50):
        diagram = question.state
        lines = MultiLineString(diagram.lines)
        for angle in diagram.angles:
            label, vertex = box(*angle.label_box), Point(angle.vertex)
            assert label.distance(lines) >= 3.9
            assert not LineString([label.centroid, vertex]).difference(vertex.buffer(1)).intersects(lines)
            assert min(map(Point, diagram.corners), key=label.centroid.distance).distance(vertex) < 0.01


def test_chased_triangles_never_overlap():
    for question in questions(TASKS[0], 100, level=5):
        assert all((a & b).area < 1 for a, b in combinations(map(Polygon, question.state.faces), 2))


def test_the_lines_with_arrows_are_parallel():
    for question in questions(TASKS[1], 20):
        longest = sorted(question.state.lines, key=lambda line: math.dist(*line))[-3:]
        headings = sorted(math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in longest)
        assert min(b - a for a, b in pairwise(headings)) < 1e-6


def test_a_label_that_another_line_runs_through_is_turned_down():
    def fitted(*extra):
        sketch = Sketch([((0, 0), (1, 0)), ((0, 0), (0, 1)), *extra])
        sketch.mark((0, 0), (1, 0), (0, 1))
        return sketch.fitted([Label("interior", 0, 90)], (600, 600), 0)

    assert fitted().angles[0].sweep == 90
    with pytest.raises(Reject):
        fitted(((0.16, 0), (0, 0.16)))


def test_rays_that_could_pass_for_one_line_are_noticed():
    assert looks_straight([100, 77, 90, 93])
    assert not looks_straight([100, 60, 100, 100])


def test_a_zigzag_means_what_its_picture_shows():
    for question in questions(TASKS[1], 200):
        diagram, marks = question.state, []
        band, path = Polygon(diagram.faces[0]), diagram.corners
        spurs = [line[1] for line in diagram.lines[len(path) :: 4]]
        left = LineString([spurs[0], *path, spurs[1]]).buffer(8, single_sided=True)
        for angle in diagram.angles:
            spot = Point(polar(angle.vertex, 5, angle.start + angle.sweep / 2))
            marks.append((angle.label.plus, left.contains(spot), band.contains(spot)))
        readings = [[(size, side != way[0][1], between) for size, side, between in way] for way in (marks, marks[::-1])]
        assert question.task.meaning(diagram) == min(readings)


def test_a_triangle_means_the_same_with_its_given_angles_swapped():
    for question in questions(TASKS[0], 20, level=2):
        task, diagram = question.task, question.state
        swapped = replace(diagram, angles=(*diagram.angles[1::-1], diagram.angles[2]))
        assert (task.meaning(swapped), task.family(swapped)) == (task.meaning(diagram), task.family(diagram))
