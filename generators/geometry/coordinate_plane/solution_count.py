from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, pairwise, product
from math import sqrt
from statistics import multimode

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look, Point, bearing, cos

from .bundle import (
    FUNCTION_NAMES,
    Bundle,
    Curve,
    draw_bundle,
    family_of,
    followed,
    graphs_in_words,
    last_crossed,
    window_round,
    woven,
)
from .scene import COORDINATE_PLANE, Cell, Plane, Window, signed

_TALLEST = 5
_CROSSING_SIZE = 12
_NEEDING_A_TWIST = (2, 3, 4)  # fewer solutions cannot have one, and more are too rare to insist
_TWISTED_SHARE = 0.92  # of the setups; with all, a hasty count would be two short too often
_EASING = [(step / 16, (1 - cos(180 * step / 16)) / 2) for step in range(16)]


@dataclass(frozen=True)
class State:
    """The curve runs from each of its `turns` (ends, peaks and troughs) to the next as half a cosine wave.

    If there are `curves` instead, the equation is f(x) = g(x), and f and g are the first two.
    """

    window: Window
    turns: tuple[Cell, ...]
    value: int
    curves: Bundle = ()

    def crossings(self, value: float) -> list[Point]:
        found: list[Point] = []
        for (x0, y0), (x1, y1) in pairwise(self.turns):
            if min(y0, y1) < value < max(y0, y1):
                cosine = 1 - 2 * (value - y0) / (y1 - y0)
                found.append((x0 + (x1 - x0) * bearing((0, 0), (sqrt(1 - cosine * cosine), -cosine)) / 180, value))
        return found


@cache
def _patterns(pieces: int) -> dict[int, list[tuple[int, ...]]]:
    """By number of solutions: which turns get past the value. Two neighbors cannot both fall short of it."""
    patterns: dict[int, list[tuple[int, ...]]] = {}
    for passes in product((0, 1), repeat=pieces + 1):
        if all(a or b for a, b in pairwise(passes)):
            patterns.setdefault(sum(a * b for a, b in pairwise(passes)), []).append(passes)
    return patterns


def _one_curve(draws: Draws) -> State:
    pieces, reach, setup, rng = draws.level.pieces, draws.level.reach, draws.setup, draws.answer
    value, up = setup.pick((-3, -2, -1, 1, 2, 3)), setup.pick((1, -1))
    # Each piece is at least one square wide, and the spare squares are dealt out evenly.
    spare = 2 * reach - 2 - pieces
    require(spare >= 0 and draws.level.most_solutions <= pieces)
    widths = setup.shuffled(1 + (spare + piece) // pieces for piece in range(pieces))
    passes = rng.pick(_patterns(pieces)[draws.aim_count(range(draws.level.most_solutions + 1))])
    # Turns spread over the whole height whatever the value is, so that the curve's middle does not give it away.
    sides = [up if index % 2 else -up for index in range(pieces + 1)]
    misses = [min(rng.pick((1, 1, 2)), _TALLEST + side * value - 1) * (not passes[at]) for at, side in enumerate(sides)]
    turns = []
    for at, x in enumerate(accumulate(widths, initial=1 - reach)):
        nearest = 1 + max(misses[max(0, at - 1) : at + 2])
        past = rng.integer(nearest, _TALLEST - sides[at] * value) if passes[at] else -misses[at]
        turns.append((x, value + sides[at] * past))
    window = Window(-reach, -_TALLEST - 1, reach, _TALLEST + 1, numbered_every=draws.level.numbered_every)
    return State(window, tuple(turns), value)


def _apart(pair: tuple[Curve, Curve]) -> int:
    return sum(abs(first - second) for first, second in zip(pair[0].heights, pair[1].heights, strict=True))


def _has_twist(f: Curve, g: Curve) -> bool:
    """Whether they cross in two neighboring squares. If not, comparing them at a few places finds every crossing."""
    return any(right - left == 1 for left, right in pairwise(f.crossed_after(g)))


def _many_curves(draws: Draws) -> State:
    """The curves come first, and the answer decides which two of them are f and g."""
    sizes = draws.level
    tallest = max(_TALLEST - 1, 3 * sizes.curves // 4)
    curves = woven(draws, sizes.curves, sizes.reach - 1, tallest, twisted=True)
    counts = {(f, g): len(f.crossed_after(g)) for f, g in combinations(curves, 2)}
    wanted = draws.aim_count(range(sizes.most_solutions + 1))
    pairs = [pair for pair, count in counts.items() if count == wanted]
    if draws.setup.chance(_TWISTED_SHARE):
        twisted = [pair for pair in pairs if _has_twist(*pair)]
        pairs = twisted if twisted or wanted in _NEEDING_A_TWIST else pairs
    require(pairs and any(wanted != count <= sizes.most_solutions for count in counts.values()))
    pair = min(pairs, key=_apart)  # else few solutions would show in how far apart the two run
    named = (*draws.answer.shuffled(pair), *(curve for curve in curves if curve not in pair))
    return State(window_round(curves, tallest, sizes.numbered_every), (), 0, named)


def _solutions(state: State) -> list[Point]:
    return state.curves[0].crossings(state.curves[1]) if state.curves else state.crossings(state.value)


def _one_curve_working(state: State, near: str) -> list[str]:
    value, heights = state.value, [y for _, y in state.turns]
    steps = [f"From left to right, the curve's ends and turns are at the heights {listing(heights)}."]
    if not (count := len(_solutions(state))):
        return [*steps, f"All of these lie {'above' if heights[0] > value else 'below'} {value}, so it stays there."]
    steps.append(f"It passes the height {value} between two of them {counted(count, 'time')}, near x = {near}.")
    short = [x for (_, before), (x, y) in pairwise(state.turns) if (y - before) * (value - y) > 0]
    return [*steps, f"It stops short of that height at x = {listing(short)}."] if short else steps


def _two_curves_working(state: State, near: str) -> list[str]:
    f, g = state.curves[:2]
    steps = [f"{followed(name, curve, -curve.first_x)}." for name, curve in (("f", f), ("g", g))]
    if crossed := f.crossed_after(g):
        steps.append(f"They change order {counted(len(crossed), 'time')}, near x = {near}.")
    else:
        steps.append(f"So f stays {'above' if f.at(0) > g.at(0) else 'below'} g throughout.")
    close = [x for x in range(-f.reach, f.reach + 1) if abs(f.at(x) - g.at(x)) == 1 and not {x - 1, x} & {*crossed}]
    return [*steps, f"At x = {listing(close)} they are one square apart, but do not cross."] if close else steps


def _draw_one_curve(state: State, look: Look) -> Canvas:
    plane = Plane(look, state.window)
    curve = [
        plane.pixel((x0 + (x1 - x0) * across, y0 + (y1 - y0) * up))
        for (x0, y0), (x1, y1) in pairwise(state.turns)
        for across, up in _EASING
    ]
    curve.append(plane.pixel(state.turns[-1]))
    plane.canvas.polyline(curve, plane.colours[0], 4.5, needed=True)
    for end in (curve[0], curve[-1]):
        plane.canvas.disc(end, 7, plane.colours[0])
    crossings = _solutions(state)
    closest = min([1, *(abs(right[0] - left[0]) for left, right in pairwise(crossings))])
    for index, point in enumerate(crossings):
        plane.place(f"solution_{index}", point, closest)
    return plane.canvas


def _draw_many_curves(state: State, look: Look) -> Canvas:
    plane = draw_bundle(look, state.window, state.curves, FUNCTION_NAMES)
    crossings = [point for first, second in combinations(state.curves, 2) for point in first.crossings(second)]
    for index, point in enumerate(_solutions(state)):
        rivals = [plane.pixel(other) for other in crossings if other != point]
        plane.canvas.place(f"solution_{index}", plane.pixel(point), size=_CROSSING_SIZE, rivals=rivals)
    return plane.canvas


def _changes_seen(f: Curve, g: Curve, step: int) -> int:
    """How often the order changes, if it is read only on every so many grid lines and on the last."""
    above = [f.at(x) > g.at(x) for x in (*range(-f.reach, f.reach, step), f.reach)]
    return sum(before != after for before, after in pairwise(above))


def _bundle_shortcuts(curves: Bundle) -> Guesses:
    f, g, *_ = curves
    strayed = last_crossed(curves, f, 0)
    on_its_way = f.way_to(0)
    heights = [f.at(x) if x in on_its_way else strayed.at(x) for x in range(-f.reach, f.reach + 1)]
    counts = [len(first.crossed_after(second)) for first, second in combinations(curves, 2)]
    return {
        "the left half only": sum(x < 0 for x in f.crossed_after(g)),
        "the left half doubled": 2 * sum(x < 0 for x in f.crossed_after(g)),
        "a wrong turn halfway along f": len(f._replace(heights=tuple(heights)).crossed_after(g)),
        "only whether the order at the ends differs": len(f.crossed_after(g)) % 2,
        "compared on every third grid line": _changes_seen(f, g, 3),
        "compared on every third grid line, plus two": _changes_seen(f, g, 3) + 2,
        "compared on every fourth grid line": _changes_seen(f, g, 4),
        "f against any curve": [len(f.crossed_after(other)) for other in curves[1:]],
        "the commonest count of any two curves": multimode(counts),
        "the greatest count of any two curves": max(counts),
    }


class SolutionCountTask(Task[State]):
    """Count the solutions of f(x) = k on a wavy graph, or from level 6 of f(x) = g(x) among many graphs in one ink."""

    scene = COORDINATE_PLANE
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")
    levels = Levels(
        reach=(5, 7, 8, 9, 10, 9, 10, 11, 13, 13),
        curves=(1, 1, 1, 1, 1, 5, 6, 7, 8, 10),
        pieces=(3, 5, 7, 9, 12, 12, 12, 12, 12, 12),
        most_solutions=(3, 5, 6, 7, 9, 4, 5, 5, 6, 6),
        numbered_every=(1, 1, 1, 1, 1, 1, 2, 2, 4, 4),
    )
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        return _many_curves(draws) if draws.level.curves > 1 else _one_curve(draws)

    def solve(self, state: State, query: str) -> Solution:
        found = {f"solution_{index}": x for index, (x, _) in enumerate(_solutions(state))}
        near = listing(mention(f"{round(x * 2) / 2:g}", name) for name, x in found.items())
        steps = _two_curves_working(state, near) if state.curves else _one_curve_working(state, near)
        return Solution(len(found), list(found), [*map(signed, steps)])

    def draw(self, state: State, look: Look) -> Canvas:
        return _draw_many_curves(state, look) if state.curves else _draw_one_curve(state, look)

    def meaning(self, state: State) -> object:
        if state.curves:
            return family_of(state.curves), sorted(curve.heights for curve in state.curves[:2])
        return [y for _, y in state.turns], state.value

    def family(self, state: State) -> object:
        return family_of(state.curves) if state.curves else self.meaning(state)

    def slots(self, state: State) -> dict[str, str]:
        return {"value": "g(x)" if state.curves else signed(state.value)}

    def prompt_notes(self, state: State) -> list[str]:
        return [*state.window.notes, *(("bundle", "domain") if state.curves else ("end_dots",))]

    def in_words(self, state: State) -> str:
        if state.curves:
            return graphs_in_words([curve.heights for curve in state.curves])
        turns = signed(listing(state.turns))
        return f"The graph of f has its ends and turns at {turns}. From each to the next it only rises or only falls."

    def partial(self, state: State, query: str) -> Guesses:
        if state.curves:
            return _bundle_shortcuts(state.curves)
        heights = [y for _, y in state.turns]
        return {
            "roots counted": len(state.crossings(0)),
            "crossings of the average height": len(state.crossings(sum(heights) // len(heights) + 0.5)),
            "large swings counted": sum(abs(a - b) > 3 for a, b in pairwise(heights)),
            "the value's sign reversed": len(state.crossings(-state.value)),
            "read one row too high": len(state.crossings(state.value + 1)) + heights.count(state.value + 1),
            "read one row too low": len(state.crossings(state.value - 1)) + heights.count(state.value - 1),
            "every rise and fall counted": len(heights) - 1,
        }
