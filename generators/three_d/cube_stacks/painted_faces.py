from dataclasses import dataclass
from itertools import combinations

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, counted, mention, require
from trace_tasks_core.draw import Canvas, Look

from .cameras import CameraName, camera_for
from .scene import BOARDS, StacksTask, draw_alone, stack_in_words
from .stacks import Square, Stack, copy_in_split, height_at, level_stack, open_tops, square_told, top_name

_SIDES = {"left": (-1, 0), "right": (1, 0), "back": (0, -1), "front": (0, 1)}
_SPARE_COLUMNS = 4
"""How many more columns than are marked the sampler chooses among."""
_INWARD_SHARE = 0.6


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int
    painted: tuple[Square, ...]
    camera: CameraName = "low"


def _bare_sides(stack: Stack, x: int, y: int) -> dict[str, int]:
    """The uncovered faces on each side of a column."""
    return {side: max(0, stack[y][x] - height_at(stack, x + dx, y + dy)) for side, (dx, dy) in _SIDES.items()}


def _exposed(stack: Stack, x: int, y: int) -> int:
    return sum(_bare_sides(stack, x, y).values()) + 1


def _tops_the_one_behind(stack: Stack, x: int, y: int) -> bool:
    return y > 0 and stack[y][x] > stack[y - 1][x]


class PaintedFacesTask(StacksTask[State]):
    """Count the faces of the marked columns that touch neither another cube nor the board, on every side."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "counting", "aggregation")
    levels = BOARDS | Levels(
        tallest=(3, 3, 4, 4, 5, 5, 6, 6, 7, 7),
        marked=(1, 2, 2, 3, 4, 4, 5, 6, 7, 9),
        least_mean_faces=(2, 2.5, 3, 3, 3.25, 3.5, 3.8, 3.7, 3.9, 3.8),
        most_mean_faces=(7, 6.5, 8, 7, 7, 7.25, 7.2, 6.8, 6.9, 6.3),
    )
    foils = tuple(Foil(f"{side} counted only at the board's rim", share=0.15) for side in ("left", "back"))
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, camera, count = draws.setup, camera_for(draws), draws.level.marked
        answers = range(round(count * draws.level.least_mean_faces), round(count * draws.level.most_mean_faces) + 1)
        wanted = draws.aim(answers)
        stack = copy_in_split(draws, level_stack(draws, camera), camera)
        columns = rng.shuffled(open_tops(stack, camera))
        # A stack mostly rises to the back, so left to chance few marked columns would be exposed there.
        if rng.chance(_INWARD_SHARE):
            columns.sort(key=lambda column: not _tops_the_one_behind(stack, *column))
        faces = {column: _exposed(stack, *column) for column in columns[: count + _SPARE_COLUMNS]}
        ways: dict[int, tuple[Square, ...]] = {}
        for chosen in combinations(faces, count):
            ways.setdefault(sum(map(faces.__getitem__, chosen)), chosen)
        require(wanted in ways and sum(total in answers for total in ways) > 1)
        return State(stack, draws.level.tallest, tuple(sorted(ways[wanted])), camera)

    def solve(self, state: State, query: str) -> Solution:
        steps = [
            "On each side, a column has one exposed face for every cube by which it tops its neighbor there.",
            "The sums below take left, right, back, front and top, in that order.",
        ]
        totals = [_exposed(state.heights, x, y) for x, y in state.painted]
        for (x, y), total in zip(state.painted, totals, strict=True):
            sides = " + ".join(map(str, _bare_sides(state.heights, x, y).values()))
            steps.append(
                f"{mention('The marked column', top_name(x, y))} in {square_told(x, y)}, is "
                f"{counted(state.heights[y][x], 'cube')} high and has {sides} + 1 = {total}."
            )
        if len(totals) > 1:
            steps.append(f"Together they have {' + '.join(map(str, totals))} = {sum(totals)}.")
        return Solution(sum(totals), [top_name(*column) for column in state.painted], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_alone(state.heights, state.tallest, look, state.painted, state.camera)

    def meaning(self, state: State) -> object:
        return state.heights, state.painted

    def family(self, state: State) -> object:
        return state.heights

    def in_words(self, state: State) -> str:
        return stack_in_words(state.heights, state.painted)

    def partial(self, state: State, query: str) -> Guesses:
        bare = {(x, y): _bare_sides(state.heights, x, y) for x, y in state.painted}
        total = sum(_exposed(state.heights, x, y) for x, y in bare)
        by_side = {side: sum(sides[side] for sides in bare.values()) for side in _SIDES}
        inner_left = sum(sides["left"] for (x, _), sides in bare.items() if x)
        inner_back = sum(sides["back"] for (_, y), sides in bare.items() if y)
        return {
            **{f"{side} faces missed": total - faces for side, faces in by_side.items()},
            "faces towards the camera only": total - by_side["left"] - by_side["back"],
            "far sides counted only at the board's rim": total - inner_left - inner_back,
            "left counted only at the board's rim": total - inner_left,
            "back counted only at the board's rim": total - inner_back,
        }
