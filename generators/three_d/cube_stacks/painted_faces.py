from dataclasses import dataclass
from itertools import combinations

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CUBE_STACKS, draw_alone
from .stacks import Stack, horizons, random_stack, squares, top_name

# For each level: the board's width and depth, the tallest column, the painted columns, and the answers.
_LEVELS = (
    (3, 3, 3, 1, range(2, 8)),
    (3, 3, 3, 2, range(5, 14)),
    (4, 3, 4, 2, range(6, 17)),
    (4, 4, 4, 3, range(9, 22)),
    (5, 5, 5, 4, range(13, 29)),
)


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int
    painted: tuple[tuple[int, int], ...]


def _bare_sides(stack: Stack, x: int, y: int) -> list[int]:
    """The uncovered faces on a column's left, right, back and front."""
    beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    heights = (stack[v][u] if 0 <= v < len(stack) and 0 <= u < len(stack[0]) else 0 for u, v in beside)
    return [max(0, stack[y][x] - height) for height in heights]


class PaintedFacesTask(Task[State]):
    """Count the faces of the marked columns that touch neither another cube nor the board, on every side."""

    scene = CUBE_STACKS
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "counting", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        width, depth, tallest, count, answers = _LEVELS[level - 1]
        stack, wanted = random_stack(draws.setup, width, depth, tallest), draws.aim(answers)
        require(draws.belongs(stack))
        # A column is marked by a dot on its top, so all of that top must show.
        faces = {
            (x, y): 1 + sum(_bare_sides(stack, x, y))
            for x, y in draws.setup.shuffled(squares(width, depth))
            if stack[y][x] >= max(1, *horizons(stack, x, y))
        }
        ways = {sum(map(faces.__getitem__, chosen)): chosen for chosen in combinations(faces, count)}
        require(wanted in ways and sum(total in answers for total in ways) > 1)
        return State(stack, tallest, tuple(sorted(ways[wanted])))

    def solve(self, state: State, query: str) -> Solution:
        sides = [_bare_sides(state.heights, x, y) for x, y in state.painted]
        told = "; ".join(
            f"the one {counted(state.heights[y][x], 'cube')} high in row {y + 1} from the back, place {x + 1} from the "
            f"left, has {' + '.join(map(str, bare))} + 1 = {sum(bare) + 1}"
            for (x, y), bare in zip(state.painted, sides, strict=True)
        )
        steps = [
            "On each side, a column has one uncovered face for every cube by which it tops its neighbor there.",
            f"Adding left, right, back, front and top for each marked column: {told}.",
        ]
        return Solution(sum(sum(bare) + 1 for bare in sides), [top_name(*column) for column in state.painted], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_alone(state.heights, state.tallest, look, state.painted)

    def meaning(self, state: State) -> object:
        return state.heights, state.painted

    def family(self, state: State) -> object:
        return state.heights

    def partial(self, state: State, query: str) -> Guesses:
        facing = sum(1 + sum(_bare_sides(state.heights, x, y)[1::2]) for x, y in state.painted)
        rim = sum(state.heights[y][x] * (x, y).count(0) for x, y in state.painted)
        return {"faces towards the camera only": facing, "far sides counted only at the board's rim": facing + rim}
