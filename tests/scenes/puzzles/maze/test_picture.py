"""The walls that are drawn are the walls of the state, in every style."""

from itertools import product

import numpy as np
import pytest
from samples import questions
from scenes.puzzles.maze.reader import published, read
from scenes.read_back import assert_reads_back

from trace_tasks_core.draw import contrast
from trace_tasks_core.rows import look_of
from trace_tasks_generators.puzzles.maze.scene import MAZE

STYLES = list(product(("pen", "hedge", "stone", "neon"), ("checker", "dots", "tiles")))


@pytest.mark.parametrize("objective", ["reachable_exit", "shortest_route", "wall_follower"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_puzzles__maze__{objective}", read, published, (1, 2, 3, 4, 5), **MAZE.axes)


def read_openings(canvas, maze):
    """For each cell, the sides at whose middle no wall stands out from the floor."""
    centres = np.array([canvas.places[f"cell_{cell}"] for cell in range(len(maze.openings))], dtype=int)
    half = (centres[1, 0] - centres[0, 0]) // 2

    def is_wall(x, y):
        return contrast(tuple(int(canvas.pixels[y, x]).to_bytes(4, "little")[:3]), canvas.theme.panel) > 2

    sides = ((0, -half), (half, 0), (0, half), (-half, 0))
    return [sum(2**k for k, (dx, dy) in enumerate(sides) if not is_wall(x + dx, y + dy)) for x, y in centres]


@pytest.mark.parametrize(("walls", "floor"), STYLES)
def test_the_pixels_give_back_every_wall_and_exit(walls, floor):
    for question in questions(
        "task_puzzles__maze__reachable_exit", 1, level=5, params={"walls": walls, "floor": floor}
    ):
        state = question.state
        expected = list(state.maze.openings)
        for cell, side in state.exits:
            expected[cell] += 2**side
        assert read_openings(question.task.draw(state, look_of(question)), state.maze) == expected


def test_the_shortest_route_is_never_as_short_as_it_would_be_without_walls():
    for question in questions("task_puzzles__maze__shortest_route", 60):
        state = question.state
        ends = np.array([divmod(cell, state.maze.columns) for cell in (state.start, state.goal)])
        assert len(question.solution.proof) - 1 > abs(ends[0] - ends[1]).sum()
