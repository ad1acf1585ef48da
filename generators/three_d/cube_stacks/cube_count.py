from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Task, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CUBE_STACKS, draw_alone
from .stacks import Stack, in_plain_view, random_stack, rows_told, squares, top_name, with_height

# For each level: the board's width and depth, the tallest column, and the answers.
_LEVELS = (
    (3, 3, 2, range(5, 11)),
    (3, 3, 3, range(9, 17)),
    (4, 3, 4, range(16, 27)),
    (4, 4, 4, range(24, 37)),
    (5, 5, 5, range(44, 63)),
)


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int


class CubeCountTask(Task[State]):
    """Count the cubes in a stack, including the hidden ones that hold the others up."""

    scene = CUBE_STACKS
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        width, depth, tallest, answers = _LEVELS[level - 1]
        stack = random_stack(draws.setup, width, depth, tallest)
        lacking = draws.aim(answers) - sum(map(sum, stack))
        for x, y in draws.setup.shuffled(squares(width, depth)) * 2:
            step = (lacking > 0) - (lacking < 0)
            edited = with_height(stack, x, y, stack[y][x] + step)
            wanted = step and 0 <= edited[y][x] <= tallest and (lacking != step or draws.belongs(edited))
            if wanted and in_plain_view(edited):
                stack, lacking = edited, lacking - step
        require(not lacking)
        return State(stack, tallest)

    def solve(self, state: State, query: str) -> Solution:
        totals = [sum(row) for row in state.heights]
        tops = [top_name(x, y) for y, row in enumerate(state.heights) for x, height in enumerate(row) if height]
        steps = [
            f"From the back row to the front, left to right, the columns' heights are {rows_told(state.heights)}.",
            f"The rows hold {' + '.join(map(str, totals))} = {sum(totals)} cubes.",
        ]
        return Solution(sum(totals), tops, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_alone(state.heights, state.tallest, look)

    def meaning(self, state: State) -> object:
        return state.heights

    def partial(self, state: State, query: str) -> Guesses:
        rows = [(*row, 0) for row in state.heights] + [(0,) * (len(state.heights[0]) + 1)]
        cells = [(x, y, h) for y, row in enumerate(state.heights) for x, h in enumerate(row) if h]
        seen = sum(max(1, h - min(rows[y][x + 1], rows[y + 1][x])) for x, y, h in cells)
        return {"hidden cubes missed": seen, "one cube in five taken to be hidden": round(seen * 1.25)}
