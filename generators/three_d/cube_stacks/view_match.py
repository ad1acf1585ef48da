from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, listing, mention, ordinal, require, tied_best
from trace_tasks_core.draw import Canvas, Look

from .cameras import CameraName, camera_for
from .scene import StacksTask, stack_in_words
from .stacks import Stack, copy_in_split, lowest, made_readable, rows_told, squares, turns
from .views import View, draw_with_views

_SIDES = ("front", "right", "back", "left")
_SHORTFALLS = (0, 1, 1, 2)
"""By how many cubes a column may be lower than its lane's floor: the least height that any option gives that lane."""


@dataclass(frozen=True)
class State:
    heights: Stack
    tallest: int
    options: tuple[View, ...]
    camera: CameraName = "low"


def _lanes(stack: Stack, side: str) -> list[tuple[int, ...]]:
    """The columns behind each place of a view, from the viewer's left to right and from far to near."""
    return list(zip(*turns(stack)[_SIDES.index(side)], strict=True))


def _view(stack: Stack, side: str) -> View:
    return tuple(map(max, _lanes(stack, side)))


def _paired(halves: Sequence[View], middle: View) -> list[View]:
    """Every ordered pair of the halves, so that each view is offered with its mirror image and no half decides."""
    return [(*left, *middle, *right[::-1]) for left, right in permutations(halves, 2)]


def _options(draws: Draws, lanes: int, tallest: int) -> list[View]:
    """The halves differ in the end lane and in one other, so neither the ends nor the rest settle it.

    One of the two may rise over the middle height and the other sink under it, so neither peaks nor dips settle it. A
    lane of that height parts them, as a step of two cubes could hide a column from the camera.
    """
    rng, half, middle = draws.setup, lanes // 2, tallest - 1
    outer, inner = rng.shuffled([(tallest, middle), (middle - 1, middle)])
    parting = rng.integer(1, half - 2)
    other = rng.integer(parting + 1, half - 1)
    shared = [middle if at == parting else rng.pick(outer if at < parting else inner) for at in range(lanes - half)]
    # The last kind has no peak or dip of its own, so it is the one to leave out.
    kinds = [(end, *shared[1:other], height, *shared[other + 1 : half]) for end, height in product(outer, inner)]
    return _paired(kinds[: draws.level.halves], tuple(shared[half:]))


def _peaks(draws: Draws, lanes: int, length: int) -> list[int]:
    """Where each lane is tallest. Inner lanes lean to the middle and end lanes to the ends, so both matter."""
    anywhere, inside, ends = range(length), range(1, length - 1), (0, length - 1)
    leanings = [ends, *[inside or anywhere] * (lanes - 2), ends]
    return [draws.answer.pick(places if draws.answer.chance(draws.level.leaning) else anywhere) for places in leanings]


def _stack_behind(draws: Draws, view: View, floors: View, side: str, camera: CameraName) -> Stack:
    """A stack in plain view, in which only the peaks tell which view is right."""
    rng, length = draws.answer, draws.level.lane_length
    order = -1 if side in ("right", "back") else 1
    tops, floors, peaks = view[::order], floors[::order], _peaks(draws, len(view), length)
    sideways = side in ("right", "left")
    width, depth = (length, len(tops)) if sideways else (len(tops), length)
    rows = [[0] * width for _ in range(depth)]
    for x, y in squares(width, depth):
        lane, place = (y, x) if sideways else (x, y)
        # The last column is never short, or the height that it needs to show behind a peak would give the peak away.
        usual = floors[lane] - rng.pick(_SHORTFALLS) * (place > 0)
        rows[y][x] = max(lowest(rows, x, y, camera), tops[lane] if place == peaks[lane] else usual)
        require(rows[y][x] <= tops[lane])
    return tuple(map(tuple, rows))


def _misses(first: View, second: View) -> list[int]:
    return [lane for lane, (a, b) in enumerate(zip(first, second, strict=True)) if a != b]


class ViewMatchTask(StacksTask[State]):
    """Pick the flat view of a stack of cubes from its front, right, back or left."""

    queries = _SIDES
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("spatial_relations", "transformation", "matching")
    levels = Levels(
        lanes=(6, 6, 6, 6, 6, 6, 6, 7, 8, 8),
        lane_length=(2, 3, 3, 4, 4, 5, 6, 6, 7, 8),
        tallest=(3, 3, 4, 4, 5, 4, 5, 5, 6, 6),
        halves=(3,) * 7 + (4,) * 3,
        leaning=(0.95,) * 5 + (0.4,) * 5,
        high_camera=(False,) + (True,) * 9,
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, camera, lanes, tallest = draws.setup, camera_for(draws), draws.level.lanes, draws.level.tallest
        options = rng.shuffled(_options(draws, lanes, tallest))
        view = options[draws.aim_option(len(options))]
        floors = tuple(map(min, zip(*options, strict=True)))
        stack = made_readable(_stack_behind(draws, view, floors, query, camera), camera)
        require(_view(stack, query) == view)
        stack = copy_in_split(draws, stack, camera, suits=lambda copy: _view(copy, query) == view)
        return State(stack, tallest, tuple(options), camera)

    def solve(self, state: State, query: str) -> Solution:
        view = _view(state.heights, query)
        rivals = dict(zip(LETTERS, state.options, strict=False))
        label, mirror = (LETTERS[state.options.index(seen)] for seen in (view, view[::-1]))
        del rivals[label], rivals[mirror]
        rival = min(rivals, key=lambda letter: len(_misses(rivals[letter], view)))
        lane = _misses(rivals[rival], view)[0]
        steps = [
            f"From the back row to the front, left to right, the columns' heights are {rows_told(state.heights)}.",
            f"From the {query}, each line of columns is as high as its tallest: {listing(view)}, from left to right.",
            f"View {mention(label, f'option_{label}')} has these heights, and {mirror} has them in reverse.",
            f"The closest of the others, {mention(rival, f'option_{rival}')}, has {rivals[rival][lane]} in the "
            f"{ordinal(lane + 1)} place, where {view[lane]} belongs.",
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_with_views(state.heights, state.tallest, state.options, look, state.camera)

    def meaning(self, state: State) -> object:
        return state.heights

    def options(self, state: State) -> tuple[View, ...]:
        return state.options

    def in_words(self, state: State) -> str:
        views = [f"View {LETTERS[at]}: {listing(view)}." for at, view in enumerate(state.options)]
        return "\n".join([stack_in_words(state.heights), "The flat views have these heights, from the left.", *views])

    def partial(self, state: State, query: str) -> Guesses:
        lanes, view = _lanes(state.heights, query), _view(state.heights, query)
        half, last = len(lanes[0]) // 2, len(view) - 1

        def closest(seen: Sequence[int], places: Sequence[int] = range(len(view))) -> list[str]:
            gaps = [sum(abs(seen[at] - option[at]) for at in places) for option in state.options]
            return tied_best(LETTERS, gaps, -1)

        def alike(extreme: Callable[[View], int]) -> list[str]:
            marks = [[height == extreme(seen) for height in seen] for seen in (view, *state.options)]
            return [letter for letter, marked in zip(LETTERS, marks[1:], strict=False) if marked == marks[0]]

        guesses = {
            "left and right confused": [LETTERS[state.options.index(seen)] for seen in (view, view[::-1])],
            "nearest columns only": closest([lane[-1] for lane in lanes]),
            "farthest columns only": closest([lane[0] for lane in lanes]),
            "nearer half only": closest([max(lane[-half:]) for lane in lanes]),
            "farther half only": closest([max(lane[:half]) for lane in lanes]),
            "left half only": closest(view, range(len(view) // 2)),
            "three leftmost lanes only": closest(view, range(3)),
            "tallest lanes only": alike(max),
            "lowest lanes only": alike(min),
            "end lanes only": closest(view, (0, last)),
            "end lanes skipped": closest(view, range(1, last)),
        }
        if len(lanes[0]) > 2:
            inner = [max(lane[0], lane[-1]) for lane in lanes[1:-1]]
            guesses["both ends of each lane skipped"] = closest([max(lane[1:-1]) for lane in lanes])
            guesses["outer ring only"] = closest([view[0], *inner, view[-1]])
        return guesses
