from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, require
from trace_tasks_core.draw import Canvas, Look

from .cameras import CameraName, camera_for
from .scene import BOARDS, StacksTask, draw_alone, stack_in_words
from .stacks import Stack, height_at, in_plain_view, level_stack, rows_told, squares, top_name, unreadable, with_height


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int
    camera: CameraName = "low"


def _shows_well(stack: Stack, camera: CameraName) -> bool:
    return in_plain_view(stack) if camera == "low" else not unreadable(stack, camera)


def _hidden_cubes(stack: Stack, x: int, y: int) -> int:
    """The cubes of a column that are covered on top, in front and on the right."""
    return max(0, min(stack[y][x] - 1, height_at(stack, x + 1, y), height_at(stack, x, y + 1)))


class CubeCountTask(StacksTask[State]):
    """Count the cubes in a stack, including the hidden ones that hold the others up."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting", "spatial_relations")
    levels = BOARDS | Levels(
        tallest=(2, 3, 4, 4, 5, 5, 6, 6, 7, 7),
        least_fill=(0.28, 0.33, 0.33, 0.38, 0.35, 0.4, 0.42, 0.42, 0.45, 0.46),
        most_fill=(0.56, 0.59, 0.54, 0.56, 0.496, 0.53, 0.52, 0.52, 0.53, 0.53),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        width, depth, tallest = draws.level.width, draws.level.depth, draws.level.tallest
        camera = camera_for(draws)
        stack = level_stack(draws, camera, readable=camera != "low")
        capacity = width * depth * tallest
        fewest, most = round(draws.level.least_fill * capacity), round(draws.level.most_fill * capacity)
        lacking = draws.aim(range(fewest, most + 1)) - sum(map(sum, stack))
        for x, y in draws.setup.shuffled(squares(width, depth)) * 2:
            if not lacking:
                break
            step = 1 if lacking > 0 else -1
            edited = with_height(stack, x, y, stack[y][x] + step)
            wanted = 0 <= edited[y][x] <= tallest and (lacking != step or draws.belongs(edited))
            if wanted and _shows_well(edited, camera):
                stack, lacking = edited, lacking - step
        require(not lacking)
        return State(stack, tallest, camera)

    def solve(self, state: State, query: str) -> Solution:
        totals = [sum(row) for row in state.heights]
        tops = [top_name(x, y) for y, row in enumerate(state.heights) for x, height in enumerate(row) if height]
        steps = [
            "Each column is solid, so it holds as many cubes as it is high, whether they can be seen or not.",
            f"From the back row to the front, left to right, the columns' heights are {rows_told(state.heights)}.",
            f"The rows hold {' + '.join(map(str, totals))} = {sum(totals)} cubes.",
        ]
        return Solution(sum(totals), tops, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_alone(state.heights, state.tallest, look, camera=state.camera)

    def meaning(self, state: State) -> object:
        return state.heights

    def in_words(self, state: State) -> str:
        return stack_in_words(state.heights)

    def partial(self, state: State, query: str) -> Guesses:
        stack = state.heights
        width, depth = len(stack[0]), len(stack)
        seen = sum(stack[y][x] - _hidden_cubes(stack, x, y) for x, y in squares(width, depth))
        near_edges = sum(stack[-1]) + sum(row[-1] for row in stack[:-1])
        return {
            "hidden cubes missed": seen,
            "one cube in five taken to be hidden": round(seen * 1.25),
            "middle row times the rows": sum(stack[depth // 2]) * depth,
            "scaled up from the two near edges": round(near_edges * width * depth / (width + depth - 1)),
        }
