"""The walls and the bridges that are drawn are those of the state, in every style."""

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.puzzles.maze import solvers
from scenes.puzzles.maze.reader import BRIDGE_BIT, published, read
from scenes.read_back import assert_reads_back

from trace_tasks_core.registry import get_task
from trace_tasks_core.sampling import pose, twin_of
from trace_tasks_generators.puzzles.maze.scene import MAZE

TASK = "task_puzzles__maze__"


@pytest.mark.parametrize("objective", ["open_side_count", "reachable_exit", "shortest_route", "wall_follower"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, (1, 3, 5), **MAZE.axes)


def test_every_wall_reads_back_on_every_floor():
    """Four walls and three floors, taken in turn, make every pair in twelve rows."""
    assert_reads_back(TASK + "reachable_exit", read, published, (2, 3, 4, 5, 1, 2) * 2, **MAZE.axes)


@pytest.mark.parametrize(
    ("objective", "levels", "walls", "theme"),
    [
        ("reachable_exit", (6, 10, 7), ("garden", "ribbon", "pen"), ("cream", "textbook", "textbook")),
        ("shortest_route", (7, 9), ("arcade", "wood"), ("midnight", "paper")),
        ("wall_follower", (1, 8, 10), ("ribbon", "stone", "garden"), ("plum", "sky", "chalkboard")),
    ],
)
def test_bridges_and_swaying_rows_read_back_in_the_higher_looks(objective, levels, walls, theme):
    floor = ("dots", "tiles", "checker")
    assert_reads_back(TASK + objective, read, published, levels, walls=walls, theme=theme, floor=floor)


def test_the_solver_notices_a_bridge_that_has_become_a_crossroads():
    (question,) = questions(TASK + "wall_follower", 1, level=10)
    trace = trace_of(question)
    trace["maze"]["openings"] = [sides & ~BRIDGE_BIT for sides in trace["maze"]["openings"]]
    with pytest.raises(AssertionError):
        solvers.wall_follower(trace, question.query)


def test_the_shortest_route_is_never_as_short_as_it_would_be_without_walls():
    for question in questions(TASK + "shortest_route", 30):
        state = question.state
        ends = np.array([divmod(cell, state.maze.columns) for cell in (state.start, state.goal)])
        assert len(question.solution.proof) - 1 > abs(ends[0] - ends[1]).sum()


def test_a_start_with_only_one_fair_answer_is_passed_over_as_it_has_no_twin():
    question = pose(get_task(TASK + "shortest_route"), 3623093332373444, "turns", 3)
    assert twin_of(question).state.start == question.state.start
