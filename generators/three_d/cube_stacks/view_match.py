from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, permutations, product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, listing, require, tied_best
from trace_tasks_core.draw import Canvas, Look

from .scene import CUBE_STACKS
from .stacks import Stack, lowest, rows_told, squares, turns
from .views import View, draw_with_views

# For each level: the lanes of the view, the columns in a lane, and the tallest column.
_LEVELS = ((4, 2, 3), (4, 3, 3), (4, 4, 4), (5, 4, 4), (5, 5, 5))
_SIDES = ("front", "right", "back", "left")


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int
    options: tuple[View, ...]


def _lanes(stack: Stack, side: str) -> list[tuple[int, ...]]:
    """The columns behind each place of a view, from the viewer's left to right and from far to near."""
    return list(zip(*turns(stack)[_SIDES.index(side)], strict=True))


def _view(stack: Stack, side: str) -> View:
    return tuple(map(max, _lanes(stack, side)))


@cache
def _option_sets(lanes: int, tallest: int) -> list[list[View]]:
    """Every ordered pair of three halves, so that each view is offered with its mirror image and no half decides.

    Neighboring lanes differ by one cube at most, as a greater step could hide a column from the camera.
    """
    heights, found = range(1, tallest + 1), []
    halves = [half for half in product(heights, repeat=2) if abs(half[0] - half[1]) < 2]
    for middle, three in product(product(heights, repeat=lanes % 2), combinations(halves, 3)):
        if all(len(set(lane)) == 2 for lane in zip(*three, strict=True)):
            views = [(*left, *middle, *right[::-1]) for left, right in permutations(three, 2)]
            if max(map(max, views)) >= tallest - 1 and all(abs(a - b) < 2 for view in views for a, b in pairwise(view)):
                found.append(views)
    return found


class ViewMatchTask(Task[State]):
    """Pick the flat view of a stack of cubes from its front, right, back or left."""

    scene = CUBE_STACKS
    queries = _SIDES
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("spatial_relations", "transformation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (lanes, length, tallest), rng = _LEVELS[level - 1], draws.answer
        options = draws.setup.shuffled(draws.setup.pick(_option_sets(lanes, tallest)))
        view = options[draws.aim_option(len(options))][:: -1 if query in ("right", "back") else 1]
        sideways, peaks = query in ("right", "left"), [rng.below(length) for _ in view]
        width, depth = (length, lanes) if sideways else (lanes, length)
        rows = [[0] * width for _ in range(depth)]
        for x, y in squares(width, depth):
            lane, place = (y, x) if sideways else (x, y)
            rows[y][x] = max(lowest(rows, x, y), view[lane] - rng.pick((1, 1, 2, 3)) * (place != peaks[lane]))
            require(rows[y][x] <= view[lane])
        return State(tuple(map(tuple, rows)), tallest, tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        view = _view(state.heights, query)
        label = LETTERS[state.options.index(view)]
        steps = [
            f"From the back row to the front, left to right, the columns' heights are {rows_told(state.heights)}.",
            f"From the {query}, each line of columns is as high as its tallest: {listing(view)}, from left to right.",
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_with_views(state.heights, state.tallest, state.options, look)

    def meaning(self, state: State) -> object:
        return state.heights

    def options(self, state: State) -> tuple[View, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        lanes = _lanes(state.heights, query)

        def closest(seen: list[int]) -> list[str]:
            gaps = [sum(abs(a - b) for a, b in zip(seen, option, strict=False)) for option in state.options]
            return tied_best(LETTERS, gaps, -1)

        view = _view(state.heights, query)
        return {
            "left and right confused": [LETTERS[state.options.index(seen)] for seen in (view, view[::-1])],
            "nearest columns only": closest([lane[-1] for lane in lanes]),
            "farthest columns only": closest([lane[0] for lane in lanes]),
            "left half only": closest(list(view[: len(view) // 2])),
        }
