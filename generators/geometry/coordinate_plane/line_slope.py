from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Reject, Solution, Stream, Task, mention, require
from trace_tasks_core.draw import Canvas, Look, Point, Segment, along, distance, to_segment

from .bundle import Bundle, Curve, crossings_passed, draw_bundle, family_of, followed, misfollowed, window_round, woven
from .scene import COORDINATE_PLANE, Cell, Plane, Window, signed, window_of

_SCALES = {
    "equal": ((1, 1),),
    "equal or double": ((1, 1), (1, 2), (2, 1)),
    "double or triple": ((1, 2), (2, 1), (1, 3), (3, 1)),
    "mixed": ((2, 3), (3, 2), (2, 5), (5, 2), (4, 3), (3, 4), (1, 2), (2, 1)),
    "awkward": ((2, 3), (3, 2), (4, 3), (3, 4), (5, 3), (3, 5), (6, 4), (4, 6), (7, 2), (2, 7), (4, 5), (5, 4)),
}
"""What a square may be worth across and up."""

_LEAST_SECANT_RUN = 3
_MOST_SECANT_RISE = 7
_LEAST_TALLEST = 4
_INKS = 4
_TRIES = 2000


@dataclass(frozen=True)
class Line:
    """Two dots, from left to right, the line's ends at the window's edge, and where its letter sits on it.

    A line through two dots on a curve is not drawn. It ends at the dots, and its letter is the curve's.
    """

    dots: tuple[Cell, Cell]
    ends: Segment
    tag: Point


@dataclass(frozen=True)
class State:
    window: Window
    lines: tuple[Line, ...]
    asked: int
    curves: Bundle = ()
    one_ink: bool = False


class _Range(NamedTuple):
    """What decides the slopes that can be asked for."""

    reach: int
    largest_term: int
    scales: str
    curved: bool


@cache
def _ways(limits: _Range) -> dict[Fraction, list[tuple[Cell, Cell]]]:
    """For each slope, the worth of a square and the step from dot to dot that can show it."""
    longest = limits.reach + 1
    ways: dict[Fraction, list[tuple[Cell, Cell]]] = {}
    for unit, run, rise in product(_SCALES[limits.scales], range(1, longest + 1), range(-longest, longest + 1)):
        if limits.curved and (run < _LEAST_SECANT_RUN or abs(rise) > min(run + 1, _MOST_SECANT_RISE)):
            continue
        slope = Fraction(rise * unit[1], run * unit[0])
        if max(abs(slope.numerator), slope.denominator) <= limits.largest_term and run + abs(rise) > 2:
            ways.setdefault(slope, []).append((unit, (run, rise)))
    return dict(sorted(ways.items()))


@cache
def _steps(limits: _Range) -> list[list[Cell]]:
    return [[step for _, step in ways] for ways in _ways(limits).values()]


def _any_step(rng: Stream, limits: _Range) -> Cell:
    """A step that is as likely for a rival as for the line that is asked for."""
    return rng.pick(rng.pick(_steps(limits)))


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


def _others(rng: Stream, limits: _Range, window: Window, count: int) -> list[Line]:
    lines: list[Line] = []
    for _ in range(_TRIES):
        if len(lines) == count:
            return lines
        line = _line(rng, window, _any_step(rng, limits))
        if _clear(line, lines):
            lines.append(line)
    raise Reject


def _straight_lines(draws: Draws, limits: _Range) -> State:
    sizes = draws.level
    window, asked = window_of(draws.setup, sizes.reach, sizes.reach), draws.setup.below(sizes.lines)
    others = draws.once(_others, limits, window, sizes.lines - 1)
    (x_unit, y_unit), step = draws.answer.pick(_ways(limits)[draws.aim(list(_ways(limits)))])
    line = _line(draws.answer, window, step)
    require(_clear(line, others))
    window = window._replace(x_unit=x_unit, y_unit=y_unit, numbered_every=sizes.numbered_every)
    return State(window, (*others[:asked], line, *others[asked:]), asked, one_ink=sizes.lines > _INKS)


def _secants(curve: Curve, step: Cell) -> list[Line]:
    """The pairs of dots on a curve that are this step apart, with one in the third that is farthest from its letter."""
    (run, rise), reach = step, curve.reach
    pairs = (((x, curve.at(x)), (x + run, curve.at(x + run))) for x in range(1 - reach, reach - run))
    return [
        Line(dots, dots, curve.tag)
        for dots in pairs
        if dots[1][1] - dots[0][1] == rise and 3 * abs(_far_dot(curve, dots) - curve.first_x) >= 4 * reach
    ]


def _far_dot(curve: Curve, dots: tuple[Cell, Cell]) -> int:
    """The x of the dot that is farther from the curve's letter."""
    return dots[curve.lettered == "left"][0]


def _rival_secants(rng: Stream, limits: _Range, curves: Bundle) -> list[Line]:
    lines = []
    for curve in curves:
        tries = (_secants(curve, _any_step(rng, limits)) for _ in range(_TRIES))
        found = next(filter(None, tries), [])
        require(found)
        lines.append(rng.pick(found))
    return lines


def _curved_lines(draws: Draws, limits: _Range) -> State:
    """The curves come first, and the answer decides which of them is asked for and where its dots are."""
    sizes, rng = draws.level, draws.answer
    asked, tallest = draws.setup.below(sizes.lines), max(_LEAST_TALLEST, 3 * sizes.lines // 4)
    curves = list(woven(draws, sizes.lines, sizes.reach - 1, tallest))
    lines = list(draws.once(_rival_secants, limits, tuple(curves)))
    (x_unit, y_unit), step = rng.pick(_ways(limits)[draws.aim(list(_ways(limits)))])
    chosen = rng.below(sizes.lines)
    found = _secants(curves[chosen], step)
    require(found)
    lines[chosen] = rng.pick(found)
    passed = crossings_passed(tuple(curves), curves[chosen])
    require(passed[_far_dot(curves[chosen], lines[chosen].dots)] >= sizes.lines)
    curves[asked], curves[chosen] = curves[chosen], curves[asked]
    lines[asked], lines[chosen] = lines[chosen], lines[asked]
    window = window_round(tuple(curves), tallest, sizes.numbered_every)._replace(x_unit=x_unit, y_unit=y_unit)
    return State(window, tuple(lines), asked, tuple(curves), one_ink=True)


def _slope(line: Line, window: Window) -> Fraction:
    (x0, y0), (x1, y1) = map(window.values, line.dots)
    return Fraction(y1 - y0, x1 - x0)


class LineSlopeTask(Task[State]):
    """Find a line's slope from its two dots, on unequal scales. From level 8 the dots lie on one of many curves."""

    scene = COORDINATE_PLANE
    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("reading", "formula_evaluation")
    levels = Levels(
        reach=(5, 6, 6, 7, 8, 10, 11, 11, 12, 13),
        lines=(1, 2, 3, 3, 4, 5, 6, 6, 8, 10),
        largest_term=(3, 4, 4, 6, 9, 9, 12, 9, 12, 12),
        scales=("equal", "equal", "equal or double", "double or triple", "mixed", "mixed", *["awkward"] * 4),
        numbered_every=(1, 1, 1, 1, 1, 2, 3, 3, 4, 5),
        curved=(False, False, False, False, False, False, False, True, True, True),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sizes = draws.level
        limits = _Range(sizes.reach, sizes.largest_term, sizes.scales, sizes.curved)
        return _curved_lines(draws, limits) if sizes.curved else _straight_lines(draws, limits)

    def solve(self, state: State, query: str) -> Solution:
        line, letter, window = state.lines[state.asked], LETTERS[state.asked], state.window
        proof, slope = [f"dot_{state.asked}_{end}" for end in (0, 1)], _slope(line, window)
        (x0, y0), (x1, y1) = map(window.values, line.dots)
        dots = f"{mention((x0, y0), proof[0])} and {mention((x1, y1), proof[1])}"
        steps = [window.scales_told()]
        if state.curves:
            curve = state.curves[state.asked]
            steps.append(f"{followed(f'curve {letter}', curve, _far_dot(curve, line.dots), window.y_unit)}.")
            steps.append(f"The dots on that way are at {dots}, and all others lie on other curves.")
        else:
            steps.append(f"The dots on line {letter} are at {dots}.")
        steps.append(f"From the first to the second, y changes by {y1 - y0} while x changes by {x1 - x0}.")
        steps.append(f"The slope is the change in y divided by the change in x, which is {slope}.")
        return Solution(slope, proof, [*map(signed, steps)])

    def draw(self, state: State, look: Look) -> Canvas:
        if state.curves:
            plane = draw_bundle(look, state.window, state.curves, LETTERS)
        else:
            plane = Plane(look, state.window, crowded=state.one_ink)
        for index, line in enumerate(state.lines):
            colour = plane.colours[0 if state.one_ink else index]
            if not state.curves:
                plane.canvas.lines([(plane.pixel(line.ends[0]), plane.pixel(line.ends[1]))], colour, 4, needed=True)
                plane.tag(LETTERS[index], line.tag, colour)
            for end, dot in enumerate(line.dots):
                plane.canvas.disc(plane.pixel(dot), 7 if state.curves else 8, colour)
                plane.place(f"dot_{index}_{end}", dot)
        return plane.canvas

    def meaning(self, state: State) -> object:
        dots = [state.window.values(dot) for dot in state.lines[state.asked].dots]
        return (family_of(state.curves), state.curves[state.asked].heights, dots) if state.curves else dots

    def family(self, state: State) -> object:
        return family_of(state.curves) if state.curves else self.meaning(state)

    def slots(self, state: State) -> dict[str, str]:
        return {"line": LETTERS[state.asked]}

    def prompt_notes(self, state: State) -> list[str]:
        return [*state.window.notes, *(("bundle", "secant") if state.curves else ("straight",))]

    def in_words(self, state: State) -> str:
        lines = ["A coordinate plane."]
        for letter, line in zip(LETTERS, state.lines, strict=False):
            first, second = (signed(state.window.values(dot)) for dot in line.dots)
            lines.append(f"{'Curve' if state.curves else 'Line'} {letter} has its dots at {first} and {second}.")
        return "\n".join(lines)

    def partial(self, state: State, query: str) -> Guesses:
        window, line = state.window, state.lines[state.asked]
        slopes, slope = [_slope(other, window) for other in state.lines], _slope(line, window)
        guesses: dict[str, Fraction | list[Fraction]] = {
            "sign ignored": [slope, -slope],
            "any line": slopes,
            "scales ignored": slope * window.x_unit / window.y_unit,
            "run over rise": 1 / slope if slope else [],
        }
        if state.one_ink:
            nearest = min(state.lines, key=lambda other: min(distance(dot, line.tag) for dot in other.dots))
            guesses["the line of the dot nearest to the letter"] = _slope(nearest, window)
        if state.curves:
            curve = state.curves[state.asked]
            for slip, other in misfollowed(state.curves, curve, _far_dot(curve, line.dots)).items():
                guesses[slip] = slopes[state.curves.index(other)]
        return guesses
