"""Sudoku grids can be completed, and their heavy lines are where the prompt says."""

import numpy as np
import pytest
from samples import questions
from scenes.puzzles.sudoku.reader import published, read
from scenes.puzzles.sudoku.solvers import homes
from scenes.read_back import assert_reads_back
from scipy.optimize import LinearConstraint, milp

from trace_tasks_core.draw import contrast
from trace_tasks_core.rows import look_of
from trace_tasks_generators.puzzles.sudoku.scene import SUDOKU


@pytest.mark.parametrize("objective", ["forced_digit", "digit_place", "clash_count"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_puzzles__sudoku__{objective}", read, published, **SUDOKU.axes)


def completable(digits):
    """Whether an integer program finds a full grid that keeps these digits."""
    count, size = len(digits), round(len(digits) ** 0.5)
    units = [homes(count, cell).items() for cell in range(count)]
    members = [[unit in own for own in units] for unit in dict.fromkeys(unit for own in units for unit in own)]
    once = np.vstack([np.kron(members, np.eye(size)), np.kron(np.eye(count), np.ones(size))])
    given = np.eye(size + 1)[list(digits), 1:].ravel()
    return milp(0 * given, constraints=LinearConstraint(once, 1, 1), integrality=1, bounds=(given, 1)).success


@pytest.mark.parametrize("objective", ["forced_digit", "digit_place"])
def test_every_grid_can_be_completed(objective):
    for question in questions(f"task_puzzles__sudoku__{objective}", 10):
        assert completable(question.state.digits)


def test_a_grid_with_no_clash_and_no_completion_is_caught():
    assert not completable([1, 2, 0, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0])


@pytest.mark.parametrize("board", ["newspaper", "shaded", "tiles"])
def test_heavy_lines_lie_between_boxes_and_nowhere_else(board):
    for question in questions("task_puzzles__sudoku__clash_count", 5, params={"board": board}):
        canvas, count = question.task.draw(question.state, look_of(question)), len(question.state.digits)
        size = round(count**0.5)
        for first, second in [(k * step, (k + 1) * step) for step in (1, size) for k in range(size - 1)]:
            x, y = np.mean([canvas.places[f"cell_{cell}"] for cell in (first, second)], axis=0).astype(int)
            colour = tuple(int(canvas.pixels[y, x]).to_bytes(4, "little")[:3])
            between_boxes = homes(count, first)["box"] != homes(count, second)["box"]
            assert (contrast(colour, canvas.theme.panel) >= 4) == between_boxes
