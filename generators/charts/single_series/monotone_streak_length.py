from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Stream, counted, listing, only, require
from trace_tasks_core.draw import Box, Canvas, Point

from .runs import ShapeTask, shape_axes, shaped, signs_of, stretches
from .scene import Series, marks

# For each level: the shortest and the longest answer, and the chance that a step that may be level is.
_LEVELS = ((2, 5, 0.0), (3, 6, 0.4), (3, 6, 0.5), (3, 7, 0.5), (4, 8, 0.5))
_SIGNS = {"longest_increasing_streak_length": 1, "longest_decreasing_streak_length": -1}
_DIRECTIONS = {1: "increasing", -1: "decreasing"}


@dataclass(frozen=True)
class Trace:
    labels: tuple[str, ...]
    values: tuple[int, ...]
    direction: str
    run_indices: tuple[int, ...]
    label_pool: str
    mark_count: int


@dataclass(frozen=True)
class RenderMap:
    mark_points_px: tuple[Point, ...]
    plot_bbox_px: Box


def _pattern(rng: Stream, count: int, rises: int, plateau: float) -> list[int]:
    """Step signs whose one longest climb has this many rises.

    Where there is room, another climb competes with it, and a descent is often longer.
    """
    signs = [0 if rng.chance(plateau / 2) else -1 for _ in range(count)]
    signs = [1 if rng.chance(0.75) else sign for sign in signs]
    breaks = [0 if rng.chance(plateau) else -1 for _ in range(count)]
    falls = min(rises + rng.integer(1, 3), count - rises) * rng.chance(0.75)
    falls *= falls > rises
    spare = count - rises - falls
    early, late = sorted(min(max(rng.integer(-2, spare + 2), 0), spare) for _ in range(2))
    start, descent = (early, late + rises) if rng.chance() else (late + falls, early)
    signs[descent : descent + falls] = [-1] * falls
    climbed = 0
    for step in range(count):
        if start <= step < start + rises:
            signs[step] = 1
        elif step in (start - 1, start + rises) or (signs[step] > 0 and climbed == rises - 1):
            signs[step] = breaks[step]
        climbed = climbed + 1 if signs[step] > 0 else 0
    require(signs.count(1) > rises or not 1 < rises < count - 1)
    return signs


def _runs(signs: list[int], sign: int) -> list[range]:
    return [run for way, run in stretches(signs) if way == sign]


def _longest(state: Series, query: str) -> range:
    runs = _runs(signs_of(state.values), _SIGNS[query])
    most = max(map(len, runs), default=0)
    return only(run for run in runs if len(run) == most)


class ChartsTrendMonotoneStreakLengthTask(ShapeTask):
    """Count the marks in the one longest run of strictly increasing, or strictly decreasing, neighbouring values."""

    queries = tuple(_SIGNS)
    reasoning = ("filtering", "counting", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        shortest, longest, plateau = _LEVELS[level - 1]
        axes = shape_axes(draws, level)
        steps = len(axes.labels) - 1
        longest = min(longest, steps)
        length = draws.aim(range(min(shortest, longest - 3), longest + 1))
        signs = _pattern(draws.answer, steps, length - 1, plateau)
        return shaped(draws.answer, axes, [sign * _SIGNS[query] for sign in signs])

    def solve(self, state: Series, query: str) -> Solution:
        run, labels, direction = _longest(state, query), state.axes.labels, _DIRECTIONS[_SIGNS[query]]
        spans = [
            f"{labels[other[0]]} to {labels[other[-1]]} ({counted(len(other), 'mark')})"
            for other in _runs(signs_of(state.values), _SIGNS[query])
        ]
        steps = [
            f"In reading order, the values are strictly {direction} from {listing(spans)}.",
            f"The longest such run goes from {labels[run[0]]} to {labels[run[-1]]} and holds {len(run)} marks.",
        ]
        return Solution(len(run), marks(run), steps)

    def partial(self, state: Series, query: str) -> Guesses:
        signs, sign = signs_of(state.values), _SIGNS[query]
        moves = {run: abs(state.values[run[-1]] - state.values[run[0]]) for run in _runs(signs, sign)}
        return {
            "distinct heights counted": len(set(state.values)),
            "either direction": max(len(run) for way, run in stretches(signs) if way),
            "plateaus continue a run": max(map(len, _runs([way or sign for way in signs], sign))),
            "every step that way counted": signs.count(sign) + 1,
            "run with the largest change": len(max(moves, key=moves.__getitem__)),
            "gentlest run": len(min(moves, key=lambda run: moves[run] / (len(run) - 1))),
            "run nearest the middle": len(min(moves, key=lambda run: abs(run[0] + run[-1] - len(signs)))),
        }

    def trace(self, state: Series, query: str, solution: Solution) -> Trace:
        (pool, labels, *_), run = state.axes, tuple(_longest(state, query))
        return Trace(labels, state.values, _DIRECTIONS[_SIGNS[query]], run, pool, len(labels))

    def render_map(self, state: Series, solution: Solution, canvas: Canvas) -> RenderMap:
        return RenderMap(tuple(canvas.places[name] for name in marks(range(len(state.values)))), canvas.places["plot"])
