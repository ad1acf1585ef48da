from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, require
from trace_tasks_core.draw import Canvas, Look, Point, Segment, along, distance, to_segment

from .scene import COORDINATE_PLANE, Cell, Plane, Window, signed, window_of

# For each level: the reach of the grid, the lines, the largest number in a slope, and what a square may be worth.
_LEVELS = (
    (5, 1, 3, ((1, 1),)),
    (6, 2, 4, ((1, 1),)),
    (6, 3, 4, ((1, 1), (1, 2), (2, 1))),
    (7, 3, 6, ((1, 2), (2, 1), (1, 3), (3, 1))),
    (8, 4, 9, ((2, 3), (3, 2), (2, 5), (5, 2), (4, 3), (3, 4), (1, 2), (2, 1))),
)


@dataclass(frozen=True)
class Line:
    """Two dots, from left to right, the line's ends at the window's edge, and where its letter sits on it."""

    dots: tuple[Cell, Cell]
    ends: Segment
    tag: Point


@dataclass(frozen=True)
class State:
    window: Window
    lines: tuple[Line, ...]
    asked: int


@cache
def _ways(level: int) -> dict[Fraction, list[tuple[Cell, Cell]]]:
    """For each slope, the worth of a square and the step from dot to dot that can show it."""
    reach, _, largest, units = _LEVELS[level - 1]
    ways: dict[Fraction, list[tuple[Cell, Cell]]] = {}
    for unit, run, rise in product(units, range(1, reach + 2), range(-reach - 1, reach + 2)):
        slope = Fraction(rise * unit[1], run * unit[0])
        if max(abs(slope.numerator), slope.denominator) <= largest and run + abs(rise) > 2:
            ways.setdefault(slope, []).append((unit, (run, rise)))
    return dict(sorted(ways.items()))


@cache
def _slopes(level: int) -> list[Fraction]:
    return list(_ways(level))


def _line(rng: Stream, window: Window, step: Cell) -> Line:
    (run, rise), (left, bottom, right, top, *_) = step, window
    x, y = rng.integer(left + 1, right - 1 - run), rng.integer(bottom + 1 - min(rise, 0), top - 1 - max(rise, 0))
    dots = (x, y), (x + run, y + rise)
    low, high = sorted(((bottom - y) / rise, (top - y) / rise)) if rise else (-99, 99)
    ends = along(*dots, max(low, (left - x) / run)), along(*dots, min(high, (right - x) / run))
    near, far = ends[:: rng.pick((1, -1))]
    return Line(dots, ends, along(near, far, 0.9 / distance(near, far)))


def _clear(line: Line, others: list[Line]) -> bool:
    """Whether the line is off the x-axis, and every dot and letter can belong to only one line."""
    if line.dots[0][1] == line.dots[1][1] == 0 or min(distance(line.tag, dot) for dot in line.dots) < 0.8:
        return False
    return all(
        to_segment(a.tag, *b.ends) > 0.9 and all(to_segment(dot, *b.ends) > 0.55 for dot in a.dots)
        for other in others
        for a, b in ((line, other), (other, line))
    )


def _others(rng: Stream, level: int, window: Window, count: int) -> list[Line]:
    lines: list[Line] = []
    while len(lines) < count:
        line = _line(rng, window, rng.pick(_ways(level)[rng.pick(_slopes(level))])[1])
        lines += [line] * _clear(line, lines)
    return lines


def _slope(line: Line, window: Window) -> Fraction:
    (x0, y0), (x1, y1) = map(window.values, line.dots)
    return Fraction(y1 - y0, x1 - x0)


class LineSlopeTask(Task[State]):
    """Find the slope of one of several lines from its two dots, on axes that may have different scales."""

    scene = COORDINATE_PLANE
    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        reach, count, _, _ = _LEVELS[level - 1]
        window, asked = window_of(draws.setup, reach, reach), draws.setup.below(count)
        others = draws.once(_others, level, window, count - 1)
        (x_unit, y_unit), step = draws.answer.pick(_ways(level)[draws.aim(_slopes(level))])
        line = _line(draws.answer, window, step)
        require(_clear(line, others))
        return State(window._replace(x_unit=x_unit, y_unit=y_unit), (*others[:asked], line, *others[asked:]), asked)

    def solve(self, state: State, query: str) -> Solution:
        line = state.lines[state.asked]
        (x0, y0), (x1, y1) = map(state.window.values, line.dots)
        steps = [
            f"By the numbers on the axes, the dots on line {LETTERS[state.asked]} are at {(x0, y0)} and {(x1, y1)}.",
            f"From the first to the second, y changes by {y1 - y0} while x changes by {x1 - x0}.",
            f"The slope is the change in y divided by the change in x, which is {_slope(line, state.window)}.",
        ]
        return Solution(
            _slope(line, state.window), [f"dot_{state.asked}_{end}" for end in (0, 1)], [*map(signed, steps)]
        )

    def draw(self, state: State, look: Look) -> Canvas:
        plane = Plane(look, state.window)
        for index, (line, colour) in enumerate(zip(state.lines, plane.colours, strict=False)):
            plane.canvas.lines([(plane.pixel(line.ends[0]), plane.pixel(line.ends[1]))], colour, 4, needed=True)
            plane.tag(LETTERS[index], line.tag, colour)
            for end, dot in enumerate(line.dots):
                plane.canvas.disc(plane.pixel(dot), 8, colour)
                plane.place(f"dot_{index}_{end}", dot)
        return plane.canvas

    def meaning(self, state: State) -> object:
        return [state.window.values(dot) for dot in state.lines[state.asked].dots]

    def slots(self, state: State) -> dict[str, str]:
        return {"line": LETTERS[state.asked]}

    def partial(self, state: State, query: str) -> Guesses:
        slope = _slope(state.lines[state.asked], state.window)
        return {
            "sign ignored": [slope, -slope],
            "any line": [_slope(line, state.window) for line in state.lines],
            "scales ignored": slope * state.window.x_unit / state.window.y_unit,
        }
