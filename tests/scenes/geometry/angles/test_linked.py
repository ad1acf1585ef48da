"""Figures with named parts: their pixels, their descriptions, and what keeps them fair."""

import math
import re
from itertools import combinations

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.geometry.angles.reader import SIGNS, written
from scenes.geometry.angles.solvers import by_linear_algebra
from scenes.ocr import read_characters
from scenes.read_back import runs
from shapely import LineString, MultiLineString, Point, box

from trace_tasks_core.draw import Box, bearing, polar
from trace_tasks_core.rows import look_of

NAMES = ("triangle_chase", "parallel_lines", "algebraic_angles", "circle_angles", "labeled_angle")
TASKS = [f"task_geometry__angles__{name}" for name in NAMES]
LOOKS = {
    6: {"theme": "textbook", "backdrop": "exam", "angle_marks": "ink", "figure_style": "fine"},
    8: {"theme": "midnight", "backdrop": "notebook", "angle_marks": "arcs", "figure_style": "named_dots"},
    10: {"theme": "paper", "backdrop": "program", "angle_marks": "ink", "figure_style": "hairline"},
}


class Ink:
    """Where a drawn question differs strongly from its paper."""

    def __init__(self, question):
        self.canvas = question.task.draw(question.state, look_of(question))
        self.image = self.canvas.image()
        grey = np.asarray(self.image.convert("L")).astype(int)
        self.mask = abs(grey - np.median(grey[::16, ::16])) > 70

    def at(self, center, radius, degrees):
        turn = np.radians(degrees)
        return self.mask[
            (center[1] - radius * np.cos(turn)).astype(int), (center[0] + radius * np.sin(turn)).astype(int)
        ]

    def text(self, name):
        around = Box.at(self.canvas.places[name], *self.canvas.sizes[name]).inset(-1.5)
        return read_characters(self.image, around, self.canvas.font, SIGNS)

    def arm(self, index, way, spanning):
        """Turn from a label to the first dot on its arc, or to the first line from its corner."""
        vertex, label = self.canvas.places[f"vertex_{index}"], self.canvas.places[f"label_{index}"]
        radius, degrees = math.dist(vertex, label), bearing(vertex, label) + way * np.arange(0, 150, 0.06)
        if spanning:
            xs = np.clip(vertex[0] + radius * np.sin(np.radians(degrees)), 5, self.image.width - 5)
            ys = np.clip(vertex[1] - radius * np.cos(np.radians(degrees)), 5, self.image.height - 5)
            found = np.all([self.at((xs, ys), reach, turn) for reach in (1.5, 3) for turn in range(0, 360, 30)], axis=0)
            width, height = self.canvas.sizes[f"label_{index}"]
            found &= (abs(xs - label[0]) > width / 2) | (abs(ys - label[1]) > height / 2)
        else:
            found = self.at(vertex, np.arange(9, 50)[:, None], degrees).mean(axis=0) > 0.9
        start, end = runs(found)[0]
        return degrees[start:end].mean()

    def strokes(self, center, heading):
        beside = polar(center, 3.4, heading + 90)
        inked = np.flatnonzero(self.at(beside, np.arange(-22, 22, 0.5), heading))
        return 1 + (np.diff(inked) > 5).sum()


@pytest.mark.parametrize("task_id", TASKS)
@pytest.mark.parametrize("level", LOOKS)
def test_labels_arcs_and_marks_read_back_from_the_pixels(task_id, level):
    (question,) = questions(task_id, 1, level=level, params=LOOKS[level] | {"font": "open"})
    ink, trace = Ink(question), trace_of(question)
    for index, angle in enumerate(trace["angles"]):
        assert ink.text(f"label_{index}") == written(angle["label"])
        vertex, label = ink.canvas.places[f"vertex_{index}"], ink.canvas.places[f"label_{index}"]
        pixels = math.dist(vertex, label) if question.state.spanning else 30
        for way, expected in ((-1, angle["start"]), (1, angle["start"] + angle["sweep"])):
            seen = ink.arm(index, way, question.state.spanning)
            assert abs((seen - expected + 180) % 360 - 180) < math.degrees(3 / pixels)
    for index, mark in enumerate(trace["marks"]):
        at = ink.canvas.places[f"mark_{index}"]
        if mark["kind"] == "right":
            assert ink.at(at, np.arange(22, 26), mark["heading"] + 45).any()
        else:
            assert ink.strokes(at, mark["heading"]) == mark["number"]


@pytest.mark.parametrize("task_id", TASKS)
@pytest.mark.parametrize("level", [7, 10])
def test_labels_and_dots_are_clear_and_the_drawing_misleads(task_id, level):
    for question in questions(task_id, 3, level=level):
        diagram = question.state
        lines = [LineString(line) for line in diagram.lines]
        for angle in diagram.angles:
            assert box(*angle.label_box).distance(MultiLineString(lines)) >= 3.9
            for arm in (angle.start, angle.start + angle.sweep) if diagram.spanning else ():
                own, rival = sorted(map(Point(polar(angle.vertex, angle.radius, arm)).distance, lines))[:2]
                assert own < 0.01 < 9.9 < rival
            if angle.label[1:3] == (1, 0) and "algebraic" not in task_id:
                assert abs(angle.sweep - question.solution.answer) > 3
        assert not any(a.label_box.overlaps(b.label_box) for a, b in combinations(diagram.angles, 2))


@pytest.mark.parametrize("task_id", TASKS[:4])
def test_every_figure_has_a_label_that_is_not_needed_and_a_description_with_all_labels(task_id):
    for question in questions(task_id, 10):
        texts = [angle.label.text for angle in question.state.angles]
        assert len(question.solution.proof) < len(texts)
        assert sorted(re.findall(r"\([^()]+\)°|\w+°", question.task.in_words(question.state))) == sorted(texts)


def test_the_solver_notices_a_missing_label_and_one_too_many():
    (question,) = questions(TASKS[1], 1, level=8)
    trace = trace_of(question)
    needed = trace["angles"][int(question.solution.proof[1].removeprefix("label_"))]
    with pytest.raises(AssertionError, match="not determined"):
        by_linear_algebra(trace | {"angles": [angle for angle in trace["angles"] if angle is not needed]}, "single")
    with pytest.raises(AssertionError, match="not unique"):
        by_linear_algebra(trace | {"angles": [*trace["angles"], needed]}, "single")
