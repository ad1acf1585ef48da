"""Angles measured in the pixels, and labels that can belong to only one angle."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from samples import questions
from scenes.geometry.angles.reader import published, read
from scenes.read_back import assert_reads_back
from shapely import LineString, MultiLineString, Point, Polygon, box

from trace_tasks_core import Reject
from trace_tasks_core.draw import polar
from trace_tasks_generators.geometry.angles.diagram import Label, Sketch, looks_straight
from trace_tasks_generators.geometry.angles.scene import ANGLES

NAMES = ("triangle_chase", "parallel_lines", "algebraic_angles", "circle_angles")
TASKS = [f"task_geometry__angles__{name}" for name in NAMES]


@pytest.mark.parametrize("task_id", TASKS)
def test_the_state_reads_back_from_the_pixels(task_id):
    assert_reads_back(task_id, read, published, **ANGLES.axes | {"figure_style": ("dotted_corners", "shaded", "fine")})


def plain_questions(task_id, each):
    return [question for level in range(1, 6) for question in questions(task_id, each, level=level)]


@pytest.mark.parametrize("task_id", TASKS)
def test_angles_are_as_large_as_their_labels_say_unless_the_prompt_warns(task_id):
    for question in plain_questions(task_id, 2):
        warned = "not_to_scale" in question.task.prompt_notes(question.state)
        for angle in question.state.angles[: len(question.state.labels)]:
            error = abs(angle.label.times * question.solution.answer + angle.label.plus - angle.sweep)
            assert error > 3.9 if warned else error < 0.01


@pytest.mark.parametrize("task_id", TASKS)
def test_nothing_comes_between_a_label_and_its_corner(task_id):
    for question in plain_questions(task_id, 4):
        diagram = question.state
        lines = MultiLineString(diagram.lines)
        for angle in diagram.angles:
            label, vertex = box(*angle.label_box), Point(angle.vertex)
            assert label.distance(lines) >= 3.9
            assert not LineString([label.centroid, vertex]).difference(vertex.buffer(1)).intersects(lines)
            nearest = min(map(Point, diagram.corners), key=label.centroid.distance)
            assert nearest.distance(vertex) < 0.01 or nearest.distance(label.centroid) >= 80


def test_chased_triangles_never_overlap():
    for question in questions(TASKS[0], 15, level=5):
        assert all((a & b).area < 1 for a, b in combinations(map(Polygon, question.state.faces), 2))


def test_the_lines_with_arrows_are_parallel():
    for question in plain_questions(TASKS[1], 4):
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
    for question in plain_questions(TASKS[1], 12):
        diagram, marks = question.state, []
        band, path = Polygon(diagram.faces[0]), diagram.corners[: len(diagram.labels)]
        spurs = [line[1] for line in diagram.lines[len(path) :: 4][:2]]
        left = LineString([spurs[0], *path, spurs[1]]).buffer(8, single_sided=True)
        for angle in diagram.angles[: len(path)]:
            spot = Point(polar(angle.vertex, 5, angle.start + angle.sweep / 2))
            marks.append((angle.label.plus, left.contains(spot), band.contains(spot)))
        readings = [[(size, side != way[0][1], between) for size, side, between in way] for way in (marks, marks[::-1])]
        assert question.task.meaning(diagram) == min(readings)


def test_a_triangle_means_the_same_with_its_given_angles_swapped():
    for question in questions(TASKS[0], 20, level=2):
        task, diagram = question.task, question.state
        swapped = replace(diagram, angles=(*diagram.angles[1::-1], *diagram.angles[2:]))
        assert (task.meaning(swapped), task.family(swapped)) == (task.meaning(diagram), task.family(diagram))
