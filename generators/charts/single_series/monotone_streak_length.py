from dataclasses import dataclass

from trace_tasks_core import (
    Draws,
    Foil,
    Guesses,
    Levels,
    Measure,
    Solution,
    Stream,
    Thing,
    Things,
    counted,
    direction,
    listing,
    require,
)
from trace_tasks_core.draw import Box, Canvas, Point

from .runs import SHAPES, ShapeTask, aim_between, clear_signs, series_along, shape_axes, signs_of, stretches
from .scene import Series, marks

_LENGTH = Measure[range]("run", len, text=lambda length: counted(length, "mark"), preposition="from")
_LONGER_DESCENT, _MOST_LEEWAY, _CLOSE_CLIMBS = 0.58, 5, 2
_FEWEST_RIVALLED_MARKS = 12
_AT_EXTREMES = "runs that touch the highest or the lowest value"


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


def _rivalled(rng: Stream, count: int, rises: int, plateau: float) -> list[int]:
    """The same for a longer series, which is filled with climbs that are nearly as long, and one step apart."""
    climbs, room = [rises], count - rises
    # Where the rivals still fit, the descent is longer by any amount, or its length would give the answer away.
    leeway = min(max(room - (1 + _CLOSE_CLIMBS) * rises, 0), _MOST_LEEWAY)
    more_falls = rises + rng.integer(0, leeway) if room > rises and rng.chance(_LONGER_DESCENT) else 0
    room -= more_falls
    while room:
        nearly = rises - len(climbs) if len(climbs) <= _CLOSE_CLIMBS else max(rng.below(rises), rng.below(rises))
        climbs.append(min(max(nearly, 0), room - 1))
        room -= 1 + climbs[-1]
    first, *others = rng.shuffled(climbs)
    signs, descent = [1] * first, rng.below(len(others))
    for place, climb in enumerate(others):
        if more_falls and place == descent:
            signs += [-1] * (1 + more_falls)
        else:
            signs.append(0 if rng.chance(plateau) else -1)
        signs += [1] * climb
    return signs


def _runs(signs: list[int], sign: int) -> list[range]:
    return [run for way, run in stretches(signs) if way == sign]


def _longest(state: Series, query: str) -> Things[range]:
    way = direction(query)
    runs = Things("run", (_spanning(state, run) for run in _runs(signs_of(state.values), way.sign)))
    spans = listing(f"from {_LENGTH.aside(run)}" for run in runs)
    return runs.say(f"In reading order, the values are strictly {way} {spans}.").best(_LENGTH, direction("longest"))


def _spanning(state: Series, run: range) -> Thing[range]:
    """A run, which the working calls `W3 to W6`, mentioning both ends."""
    first, last = state.mark(run[0]), state.mark(run[-1])
    return Thing(last.id, f"{first} to {last.name}", run)


def _ending(state: Series, run: range) -> str:
    """Why the run goes no further."""
    last, following = run[-1], run[-1] + 1
    if following == len(state.values):
        return "where the series ends"
    (sign,) = signs_of(state.values[last : following + 1])
    move = {1: "rises", 0: "stays level", -1: "falls"}[sign]
    return f"and then the value {move} at {state.mark(following)}"


class ChartsTrendMonotoneStreakLengthTask(ShapeTask):
    """Count the marks in the one longest run of strictly increasing, or strictly decreasing, neighbouring values."""

    queries = ("longest_increasing_streak_length", "longest_decreasing_streak_length")
    reasoning = ("filtering", "counting", "ranking")
    levels = SHAPES | Levels(
        shortest_streak=(2, 2, 3, 3, 3, 4, 4, 5, 7, 7),
        longest_streak=(5, 6, 6, 7, 8, 8, 10, 12, 15, 15),
        plateau_chance=(0.0, 0.4, 0.5, 0.5, 0.5, 0.4, 0.4, 0.4, 0.4, 0.4),
    )
    foils = (Foil(_AT_EXTREMES, share=0.3),)
    reads_order = True
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        axes = shape_axes(draws, level)
        steps = len(axes.labels) - 1
        length = aim_between(draws, "shortest_streak", "longest_streak", room=steps, spread=3)
        pattern = _rivalled if len(axes.labels) >= _FEWEST_RIVALLED_MARKS else _pattern
        signs = pattern(draws.answer, steps, length - 1, draws.level.plateau_chance)
        return series_along(draws, axes, [sign * direction(query).sign for sign in signs])

    def solve(self, state: Series, query: str) -> Solution:
        longest = _longest(state, query)
        run = longest.one.value
        members = listing(map(state.mark, run))
        return longest.say(f"The longest run holds {members}, {_ending(state, run)}.").prove(len(run), marks(run))

    def partial(self, state: Series, query: str) -> Guesses:
        signs, sign = signs_of(state.values), direction(query).sign
        moves = {run: abs(state.values[run[-1]] - state.values[run[0]]) for run in _runs(signs, sign)}
        clear, half = clear_signs(state), len(signs) // 2
        extremes = {min(state.values), max(state.values)}
        touching = [run for run in moves if extremes & {state.values[run[0]], state.values[run[-1]]}]
        return {
            _AT_EXTREMES: max(map(len, touching), default=1),
            "any run of a plausible length": [len(run) for run in moves],
            "first half only": max(map(len, _runs(signs[:half], sign)), default=1),
            "slight steps break a run": max(map(len, _runs(clear, sign)), default=1),
            "slight steps continue a run": max(map(len, _runs([way or sign for way in clear], sign))),
            "distinct heights counted": len(set(state.values)),
            "steps of the longest run the other way": max(map(len, _runs(signs, -sign)), default=1) - 1,
            "either direction": max(len(run) for way, run in stretches(signs) if way),
            "plateaus continue a run": max(map(len, _runs([way or sign for way in signs], sign))),
            "every step that way counted": signs.count(sign) + 1,
            "run with the largest change": len(max(moves, key=moves.__getitem__)),
            "gentlest run": len(min(moves, key=lambda run: moves[run] / (len(run) - 1))),
            "run nearest the middle": len(min(moves, key=lambda run: abs(run[0] + run[-1] - len(signs)))),
        }

    def trace(self, state: Series, query: str, solution: Solution) -> Trace:
        (pool, labels, *_), run = state.axes, tuple(_longest(state, query).one.value)
        return Trace(labels, state.values, direction(query).word, run, pool, len(labels))

    def render_map(self, state: Series, solution: Solution, canvas: Canvas) -> RenderMap:
        return RenderMap(tuple(canvas.places[name] for name in marks(range(len(state.values)))), canvas.places["plot"])
