"""The state reads back from the pixels, and the proof's points agree with the numbers on the axes."""

import numpy as np
import pytest
from samples import questions
from scenes.geometry.coordinate_plane.reader import READERS, published, read
from scenes.read_back import assert_reads_back
from scipy import ndimage

from trace_tasks_core.draw import Canvas
from trace_tasks_core.levels import LEVELS
from trace_tasks_core.rows import look_of, make_row
from trace_tasks_core.scoring import score
from trace_tasks_generators.geometry.coordinate_plane.scene import COORDINATE_PLANE

TASK = "task_geometry__coordinate_plane__"
PLAIN = {"theme": "paper", "surface": "plain", "grid_color": "gray", "numbers": "left_and_below"}


class Reader(Canvas):
    """Notes where the numbers of the axes are written, and turns pixels into coordinates by them."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.numbers = {"mm": [], "rm": []}

    def text(self, text, at, *arguments, anchor="mm", **options):
        if text.lstrip("−").isdigit():
            self.numbers[anchor].append((at[anchor == "rm"], int(text.replace("−", "-"))))
        return super().text(text, at, *arguments, anchor=anchor, **options)

    def value(self, name):
        scales = [np.array(sorted(self.numbers[anchor])).T for anchor in ("mm", "rm")]
        return [np.interp(pixel, *scale) for pixel, scale in zip(self.places[name], scales, strict=True)]

    def coloured(self, row):
        return np.ptp(np.asarray(self.image().crop((0, row, self.width, row + 1)))[0], axis=1) > 60


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, **COORDINATE_PLANE.axes)


def drawn(objective, count=10):
    for level in LEVELS:
        for question in questions(TASK + objective, count // len(LEVELS), level=level, params=PLAIN):
            yield question, question.task.draw(question.state, look_of(question, Reader))


def on_colour(canvas, name):
    x, y = map(int, canvas.places[name])
    return np.ptp(canvas.image().getpixel((x, y))) > 60


def test_the_slope_follows_from_the_dots_and_the_axis_numbers():
    for question, canvas in drawn("line_slope"):
        (x0, y0), (x1, y1) = map(canvas.value, question.solution.proof)
        assert (y1 - y0) / (x1 - x0) == pytest.approx(float(question.solution.answer))


def test_each_marker_that_is_read_leads_to_the_next():
    for question, canvas in drawn("function_composition", 5):
        value = question.state.start
        for name in question.solution.proof:
            assert canvas.value(name)[0] == value and on_colour(canvas, name)
            value = canvas.value(name)[1]
        assert value == question.solution.answer


def test_the_curve_crosses_the_pixel_row_of_the_value_once_for_each_solution():
    for question, canvas in drawn("solution_count"):
        (row,) = [y for y, number in canvas.numbers["rm"] if number == question.state.value]
        labels, count = ndimage.label(canvas.coloured(int(row)))
        assert count == question.solution.answer
        assert [labels[int(canvas.places[name][0])] for name in question.solution.proof] == list(range(1, count + 1))


def test_the_last_position_has_the_coordinates_of_the_answer():
    for question, canvas in drawn("transformed_point"):
        assert canvas.value(question.solution.proof[-1]) == [int(part) for part in question.solution.answer]


@pytest.mark.parametrize("form", ["[{x}, {y}]", '"({x}, {y})"', '["{x}", "{y}"]'])
def test_coordinates_score_in_their_usual_forms_and_signs_matter(form):
    question = next(q for q, _ in drawn("transformed_point") if int(q.solution.answer[0]) < 0)
    row, (x, y) = make_row(question, "answer_only"), map(int, question.solution.answer)
    assert score(f'{{"answer": {form.format(x=x, y=y)}}}', row).answer_correct
    assert not score(f'{{"answer": {form.format(x=-x, y=y)}}}', row).answer_correct
