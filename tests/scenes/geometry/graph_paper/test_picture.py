"""Areas read back from the pixels, and corners that lie on the ruling."""

import numpy as np
import pytest
from samples import questions
from scenes.geometry.graph_paper.reader import published, read
from scenes.read_back import assert_reads_back
from shapely import Polygon

from trace_tasks_core.rows import look_of
from trace_tasks_generators.geometry.graph_paper.scene import GRAPH_PAPER

PLAIN = {"theme": "paper", "sheet": "full_page", "ruling": "gray_lines", "shape_style": "inked"}


@pytest.mark.parametrize("objective", ["polygon_area", "rectilinear_perimeter", "shape_class_count", "congruent_copy"])
def test_the_state_reads_back_from_the_pixels(objective):
    looks = GRAPH_PAPER.axes | {"ruling": ("pegs", "blue_lines", "gray_lines")}
    assert_reads_back(f"task_geometry__graph_paper__{objective}", read, published, **looks)


@pytest.mark.parametrize("objective", ["polygon_area", "rectilinear_perimeter"])
def test_the_drawn_polygon_has_the_answer_when_measured_in_grid_squares(objective):
    for question in questions(f"task_geometry__graph_paper__{objective}", 3, params=PLAIN):
        canvas = question.task.draw(question.state, look_of(question))
        marked = np.asarray(canvas.image()).min(2) < 255
        xs, ys = np.flatnonzero(marked.mean(0) > 0.98), np.flatnonzero(marked.mean(1) > 0.98)
        (cell,) = {*np.diff(xs), *np.diff(ys)}
        corners = [canvas.places[name] for name in question.solution.proof]
        assert all(x in xs and y in ys for x, y in corners)
        shape = Polygon(np.array(corners) / cell)
        assert (shape.area if objective == "polygon_area" else shape.length) == pytest.approx(question.solution.answer)
        both = shape.area + Polygon(*question.state.others).area
        assert (marked.sum() - (~marked).sum() * (2 / cell)) / cell**2 == pytest.approx(both, rel=0.2)


@pytest.mark.parametrize("objective", ["polygon_area", "rectilinear_perimeter"])
def test_the_proof_is_not_every_dot(objective):
    for question in questions(f"task_geometry__graph_paper__{objective}", 5):
        (other,) = question.state.others
        assert Polygon(other).distance(Polygon(question.state.corners)) >= 2


@pytest.mark.parametrize("objective", ["shape_class_count", "congruent_copy"])
def test_shapes_stay_a_square_apart(objective):
    for question in questions(f"task_geometry__graph_paper__{objective}", 5):
        boxes = list(question.task.draw(question.state, look_of(question)).places.values())
        assert not any(box.inset(-30).overlaps(other) for at, box in enumerate(boxes) for other in boxes[:at])
