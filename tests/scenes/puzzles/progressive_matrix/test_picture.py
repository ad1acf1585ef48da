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

from trace_tasks_core import Stream
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_generators.puzzles.progressive_matrix.figures import TEETH, paint_cell, paint_figure
from trace_tasks_generators.puzzles.progressive_matrix.rules import VALUES, Figure, Wheel, following, possible, rule_of
from trace_tasks_generators.puzzles.progressive_matrix.scene import MATRIX

TASK = "task_puzzles__progressive_matrix__"


@pytest.mark.parametrize("objective", ["missing_figure", "rule_breaker", "line_overlay", "part_count"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, **MATRIX.axes)
    looks = {**MATRIX.axes, **MATRIX.higher_axes, "theme": ("paper", "textbook", "midnight")}
    assert_reads_back(TASK + objective, read, published, levels=(6, 8, 9, 10), **looks)


def ink_of(paint, figure):
    theme = get_theme("snow")
    canvas = Canvas(224, 224, theme, "open")
    paint(canvas, figure, (112, 112), 136, theme.ink)
    return canvas.pixels & 255 < 160


@pytest.mark.parametrize(("objective", "parts"), [("missing_figure", enumerate), ("line_overlay", iter)])
def test_each_part_is_in_all_the_options_or_in_half_of_them(objective, parts):
    for question in questions(TASK + objective, 50):
        options = question.task.options(question.state)
        assert len(set(options)) == len(options)
        assert set(Counter(part for o in options for part in parts(o)).values()) <= {len(options), len(options) // 2}


@pytest.mark.parametrize("shape", VALUES["shape"])
def test_shapes_touch_neither_each_other_nor_the_border_and_shadings_differ(shape):
    for number in VALUES["number"]:
        inks = [ink_of(paint_figure, Figure(shape, number, shading, "double")) for shading in VALUES["shading"]]
        assert [ndimage.label(ink, np.ones((3, 3)))[1] for ink in inks] == [number + 2] * 3
        assert (np.diff([ink.sum() for ink in inks]) > 50 * number).all()


def test_a_feature_that_varies_in_the_matrix_varies_among_the_options():
    for question in questions(TASK + "missing_figure", 50):
        shown, options = zip(*question.state.visible, strict=True), zip(*question.state.offered, strict=True)
        assert [len(set(values)) > 1 for values in shown] == [len(set(values)) > 1 for values in options]


def test_line_counts_never_tell_the_rule():
    for question in questions(TASK + "line_overlay", 30):
        assert len(question.task.partial(question.state, "single")["the rule guessed from line counts"]) >= 2


@pytest.mark.parametrize("rim", TEETH)
@pytest.mark.parametrize("count", [2, 5, 12, 23])
def test_a_wheels_dots_stay_clear_of_each_other_and_of_its_rim_and_petals(rim, count):
    look = Look(MATRIX, Stream(count), {"rim": rim, "theme": "snow"}, Canvas)
    canvas = look.canvas(224, 224)
    paint_cell(look, canvas, Wheel(teeth=count, dots=46, petals=count), (112, 112), 192, look.theme.ink)
    grown = ndimage.binary_dilation(canvas.pixels & 255 < 128, iterations=2)
    assert ndimage.label(grown)[1] == 46 + 2


@pytest.mark.parametrize("rule", ["same", "mix", "rise", "fall", "sum", "difference"])
def test_following_puts_a_possible_value_in_the_cell(rule):
    value, rival = possible(rule, "number", 1)[:2]
    values = following(Stream(rule), rule, "number", 4, value, rival)
    assert (values[4], rule_of(values, "number", [rule])) == (value, rule)


def test_the_solver_refuses_a_matrix_in_which_nothing_is_wrong():
    (question,) = questions(TASK + "rule_breaker", 1)
    regular = replace(question.state, cells=question.state.cells[:1] * 9)
    with pytest.raises(ValueError, match="not enough values"):
        rule_breaker(trace_of(replace(question, state=regular)), "single")
