"""Options are impartial, and figures and line patterns are drawn as the state has them."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.puzzles.progressive_matrix.reader import published, read
from scenes.puzzles.progressive_matrix.solvers import rule_breaker
from scenes.read_back import assert_reads_back
from scipy import ndimage

from trace_tasks_core.draw import Canvas
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_generators.puzzles.progressive_matrix.figures import paint_figure
from trace_tasks_generators.puzzles.progressive_matrix.rules import VALUES, Figure
from trace_tasks_generators.puzzles.progressive_matrix.scene import MATRIX

TASK = "task_puzzles__progressive_matrix__"


@pytest.mark.parametrize("objective", ["missing_figure", "rule_breaker", "line_overlay"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, **MATRIX.axes)


def ink_of(paint, figure):
    theme = get_theme("snow")
    canvas = Canvas(224, 224, theme, "open")
    paint(canvas, figure, (112, 112), 136, theme.ink)
    return canvas.pixels & 255 < 160


@pytest.mark.parametrize(("objective", "parts"), [("missing_figure", enumerate), ("line_overlay", iter)])
def test_each_part_is_in_all_the_options_or_in_half_of_them(objective, parts):
    for question in questions(TASK + objective, 50):
        options = question.state.options
        assert len(set(options)) == len(options)
        assert set(Counter(part for o in options for part in parts(o)).values()) <= {len(options), len(options) // 2}


@pytest.mark.parametrize("shape", VALUES["shape"])
def test_shapes_touch_neither_each_other_nor_the_border_and_shadings_differ(shape):
    for number in VALUES["number"]:
        inks = [ink_of(paint_figure, Figure(shape, number, shading, "double")) for shading in VALUES["shading"]]
        assert [ndimage.label(ink, np.ones((3, 3)))[1] for ink in inks] == [number + 2] * 3
        assert (np.diff([ink.sum() for ink in inks]) > 50 * number).all()


def test_the_solver_refuses_a_matrix_in_which_nothing_is_wrong():
    (question,) = questions(TASK + "rule_breaker", 1)
    regular = replace(question.state, cells=question.state.cells[:1] * 9)
    with pytest.raises(ValueError, match="not enough values"):
        rule_breaker(trace_of(replace(question, state=regular)), "single")
