from collections.abc import Iterator
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Reject, Solution, Task, listing
from trace_tasks_core.draw import Canvas, Look

from .scene import CUBE_STACKS
from .stacks import Stack, in_plain_view, random_stack, rows_told, squares, turns, with_height
from .views import View, draw_with_views

# For each level: the board's width and depth, the tallest column, and the ways in which one lane of the view varies.
_LEVELS = ((3, 3, 3, 2), (4, 3, 3, 2), (4, 4, 4, 2), (4, 4, 4, 3), (5, 5, 5, 3))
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


def _variants(draws: Draws, stack: Stack, side: str, tallest: int, ways: int) -> Iterator[list[Stack]]:
    """Sets of stacks in which two columns vary independently, each changing its own lane of the view."""
    view = _view(stack, side)
    columns: list[tuple[int, int, list[int]]] = []
    for x, y in draws.setup.deal(list(squares(len(stack[0]), len(stack)))):
        heights = {view: stack[y][x]}
        for height in draws.setup.deal(range(max(0, stack[y][x] - 2), min(tallest, stack[y][x] + 2) + 1)):
            edited = with_height(stack, x, y, height)
            if (seen := _view(edited, side)) not in heights and all(seen) and in_plain_view(edited):
                heights[seen] = height
        for u, v, others in columns if len(heights) > 1 else ():
            for count, own in ((ways, 2), (2, ways))[: ways - 1]:
                pairs = [(a, b) for a in others[:count] for b in [*heights.values()][:own]]
                if len(pairs) == 2 * ways:
                    yield [with_height(with_height(stack, u, v, a), x, y, b) for a, b in pairs]
        columns += [(x, y, list(heights.values()))] * (len(heights) > 1)


class ViewMatchTask(Task[State]):
    """Pick the flat view of a stack of cubes from its front, right, back or left."""

    scene = CUBE_STACKS
    queries = _SIDES
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("spatial_relations", "transformation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        width, depth, tallest, ways = _LEVELS[level - 1]
        base = random_stack(draws.setup, width, depth, tallest)
        for stacks in _variants(draws, base, query, tallest, ways):
            views = {_view(stack, query): stack for stack in stacks}
            fair = len(views) == len(stacks) and all(map(all, views)) and draws.belongs(sorted(views))
            if fair and all(map(in_plain_view, stacks)):
                options = draws.setup.shuffled(views)
                return State(views[options[draws.aim_option(len(options))]], tallest, tuple(options))
        raise Reject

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
        return state.heights, self.family(state)

    def family(self, state: State) -> object:
        return sorted(state.options)

    def options(self, state: State) -> tuple[View, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        lanes = _lanes(state.heights, query)

        def closest(seen: list[int]) -> list[str]:
            gaps = [sum(abs(a - b) for a, b in zip(seen, option, strict=False)) for option in state.options]
            return [LETTERS[index] for index, gap in enumerate(gaps) if gap == min(gaps)]

        return {
            "nearest columns only": closest([lane[-1] for lane in lanes]),
            "farthest columns only": closest([lane[0] for lane in lanes]),
            "left half only": closest([max(lane) for lane in lanes[: len(lanes) // 2]]),
        }
