from dataclasses import dataclass

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, counted, mention, require
from trace_tasks_core.draw import Canvas, Look

from .cameras import CameraName, camera_for
from .scene import StacksTask, draw_alone, stack_in_words
from .stacks import Square, Stack, height_at, level_stack, open_tops, top_name


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int
    marked: Square
    camera: CameraName


def _cover(state: State) -> tuple[int, str]:
    """The side on which the most of the marked column shows, after the height of its neighbor there."""
    x, y = state.marked
    return min((height_at(state.heights, x, y + 1), "front"), (height_at(state.heights, x + 1, y), "right"))


class ColumnHeightTask(StacksTask[State]):
    """Read how many cubes high the marked column is."""

    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading", "spatial_relations")
    levels = Levels(
        width=(3, 3, 4, 4, 5),
        depth=(2, 3, 3, 4, 5),
        tallest=(4, 4, 5, 5, 6),
        high_camera=(False, False, False, True, True),
    )
    foils = (Foil("hidden cubes missed", share=0.2, since=2),)
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> State:
        camera, tallest = camera_for(draws), draws.level.tallest
        stack, wanted = level_stack(draws, camera), draws.aim(range(1, tallest + 1))
        require(draws.belongs(stack))
        by_height = {stack[y][x]: (x, y) for x, y in draws.setup.shuffled(open_tops(stack, camera))}
        require(wanted in by_height and len(by_height) > 1)
        return State(stack, tallest, by_height[wanted], camera)

    def solve(self, state: State, query: str) -> Solution:
        (x, y), (covered, side) = state.marked, _cover(state)
        height, column = state.heights[y][x], mention("the marked column", top_name(x, y))
        neighbor = f"its {side} neighbor, which is {counted(covered, 'cube')} high"
        if not covered:
            step = f"The whole {side} side of {column} is bare, and is {counted(height, 'cube')} high."
        elif covered == height:
            step = f"The top of {column} is level with that of {neighbor}."
        else:
            step = f"The top of {column} is {counted(height - covered, 'cube')} above that of {neighbor}."
        return Solution(height, top_name(x, y), [step])

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_alone(state.heights, state.tallest, look, [state.marked], state.camera)

    def meaning(self, state: State) -> object:
        return state.heights, state.marked

    def family(self, state: State) -> object:
        return state.heights

    def in_words(self, state: State) -> str:
        return stack_in_words(state.heights, [state.marked])

    def partial(self, state: State, query: str) -> Guesses:
        (x, y), (covered, _) = state.marked, _cover(state)
        depth = len(state.heights)
        return {
            "hidden cubes missed": max(1, state.heights[y][x] - covered),
            "the tallest column": max(map(max, state.heights)),
            "higher towards the back": round(state.tallest - (state.tallest - 1) * y / (depth - 1)),
        }
