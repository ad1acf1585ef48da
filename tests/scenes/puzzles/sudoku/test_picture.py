"""Sudoku grids can be completed, and their digits and heavy lines are those of the state, in every style."""

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.puzzles.sudoku import solvers
from scenes.puzzles.sudoku.reader import published, read
from scenes.read_back import assert_reads_back
from scipy.optimize import LinearConstraint, milp

from trace_tasks_generators.puzzles.sudoku.scene import SUDOKU

TASK = "task_puzzles__sudoku__"


@pytest.mark.parametrize("objective", ["cell_digit", "forced_digit", "digit_place", "clash_count"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, **SUDOKU.axes)


@pytest.mark.parametrize(
    ("objective", "levels", "board", "digits", "theme"),
    [
        ("forced_digit", (6, 10), ("book", "clipping"), ("pencilled", "ballpoint"), ("textbook", "midnight")),
        ("digit_place", (1, 8), ("clipping", "app"), ("ballpoint", "light"), ("cream", "plum")),
        ("clash_count", (7, 9), ("tiles", "book"), ("rainbow", "pencilled"), ("sky", "paper")),
    ],
)
def test_jigsaws_handwriting_rings_and_dots_read_back(objective, levels, board, digits, theme):
    assert_reads_back(TASK + objective, read, published, levels, board=board, digits=digits, theme=theme)


def completable(trace):
    """Whether an integer program finds a full grid that keeps these digits."""
    count, size = len(trace["grid"]), round(len(trace["grid"]) ** 0.5)
    members = [np.isin(range(count), cells) for cells in solvers.units(trace)]
    once = np.vstack([np.kron(members, np.eye(size)), np.kron(np.eye(count), np.ones(size))])
    given = np.eye(size + 1)[list(trace["grid"]), 1:].ravel()
    return milp(0 * given, constraints=LinearConstraint(once, 1, 1), integrality=1, bounds=(given, 1)).success


@pytest.mark.parametrize("objective", ["forced_digit", "digit_place"])
def test_every_grid_can_be_completed(objective):
    for question in [*questions(TASK + objective, 5), *questions(TASK + objective, 1, level=8)]:
        assert completable(trace_of(question))


def test_a_grid_with_no_clash_and_no_completion_is_caught():
    assert not completable({"grid": [1, 2, 0, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0], "boxes": []})


def test_without_its_rings_the_marked_cell_is_not_forced():
    for question in questions(TASK + "forced_digit", 3, level=6):
        with pytest.raises(ValueError, match="too many values"):
            solvers.forced_digit(trace_of(question) | {"rings": []}, question.query)
