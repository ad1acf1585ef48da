"""What the minesweeper solvers cannot see: the cells as they are painted, and the verdicts on unmarked cells."""

import numpy as np
import pytest
from samples import questions
from solvers.games__minesweeper import named, possibilities, signs, touching

from trace_tasks_core.draw import contrast
from trace_tasks_core.rows import look_of
from trace_tasks_generators.games.minesweeper.rules import COMBINED, Field, deduce
from trace_tasks_generators.games.minesweeper.scene import MINESWEEPER

TASK = "task_games__minesweeper__"


@pytest.mark.parametrize("theme", ["cream", "midnight"])
@pytest.mark.parametrize("skin", MINESWEEPER.axes["skin"])
def test_cells_look_alike_only_if_they_are_and_covered_ones_stand_out(skin, theme):
    for question in questions(TASK + "hidden_number", 3, level=5, params={"skin": skin, "theme": theme}):
        canvas = question.task.draw(question.state, look_of(question))
        image, looks, faces = canvas.image(), {}, {}
        for cell, sign in signs(vars(question.state)).items():
            box = canvas.places[named(cell)]
            looks.setdefault(np.asarray(image.crop(box)).tobytes(), set()).add(sign)
            faces[sign] = image.getpixel(tuple(map(round, box.point(0.18, 0.5))))
        assert sorted(map(sorted, looks.values())) == [[sign] for sign in sorted(faces)]
        assert contrast(faces["#"], faces["1"]) >= 1.9


@pytest.mark.parametrize("objective", ["certain_cell_count", "hidden_number"])
def test_every_verdict_agrees_with_all_layouts(objective):
    for question in questions(TASK + objective, 15):
        field = question.state
        certain = {name: values for name, values in possibilities(signs(vars(field))).items() if len(values) == 1}
        assert {field.name(cell): {verdict.mine} for cell, verdict in deduce(field.rows).items()} == certain


def test_the_one_two_one_pattern_needs_its_numbers_together():
    verdicts = deduce(Field(("###", "121")).rows)
    assert [verdicts[cell][:2] for cell in range(3)] == [(True, COMBINED), (False, COMBINED), (True, COMBINED)]
    assert deduce(("##", "11")) == {}


def test_a_blank_in_a_game_has_opened_its_neighbours():
    for question in questions(TASK + "certain_cell_count", 15):
        grid = signs(vars(question.state))
        assert not any(touching(grid, cell, "#") for cell, sign in grid.items() if sign == "0")


def test_the_solvers_refuse_numbers_that_no_layout_fits():
    with pytest.raises(AssertionError, match="no layout"):
        possibilities(signs({"rows": ("##", "12")}))
