from dataclasses import dataclass, replace
from functools import cache
from statistics import multimode

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, Task, mention, require
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point

from .bundle import FUNCTION_NAMES as _NAMES
from .bundle import (
    Bundle,
    Curve,
    crossings_passed,
    draw_bundle,
    family_of,
    followed,
    graphs_in_words,
    last_crossed,
    misfollowed,
    woven,
)
from .scene import COORDINATE_PLANE, Plane, Window, signed

_STEEPEST = 3
_SEARCH_STEPS = 300


@dataclass(frozen=True)
class State:
    """`graphs` holds each function at each whole x from `-reach` to `reach`; `applied` names them from the inside out.

    Two graphs are straight between their markers. More are `curves` in one ink.
    """

    reach: int
    graphs: tuple[tuple[int, ...], ...]
    applied: str
    start: int
    curves: Bundle = ()
    numbered_every: int = 1

    @property
    def window(self) -> Window:
        edge = self.reach + 1
        return Window(-edge, -edge, edge, edge, numbered_every=self.numbered_every)

    def visited(self, applied: str) -> list[int]:
        values = [self.start]
        for name in applied:
            values.append(self.graphs[_NAMES.index(name)][values[-1] + self.reach])
        return values


def _wander(rng: Stream, reach: int) -> list[int]:
    heights, heading = [rng.integer(-reach, reach)], rng.pick((-1, 1))
    for _ in range(2 * reach):
        step = rng.integer(1, _STEEPEST)
        heading *= -1 if rng.chance(0.25) or abs(heights[-1] + heading * step) > reach else 1
        heights.append(max(-reach, min(reach, heights[-1] + heading * step)))
    return heights


def _graph(wishes: list[int], pins: dict[int, int], taken: dict[int, int]) -> dict[int, int]:
    """The heights nearest to the wishes that pass through the pins, are never too steep, and miss the other graph."""
    reach, graph = len(wishes) // 2, dict[int, int]()
    for x, wish in enumerate(wishes, -reach):
        fixed = [*pins.items(), *list(graph.items())[-1:]]
        low = max([-reach, *(y - _STEEPEST * abs(x - at) for at, y in fixed)])
        high = min([reach, *(y + _STEEPEST * abs(x - at) for at, y in fixed)])
        free = [(abs(y - wish), y) for y in range(low, high + 1) if y != taken.get(x)]
        require(free)
        graph[x] = min(free)[1]
    return graph


def _two_graphs(draws: Draws) -> State:
    reach, depth, setup, rng = draws.level.reach, draws.level.depth, draws.setup, draws.answer
    applied = "".join(setup.shuffled(("fg" * depth)[setup.below(2) :][:depth]))
    values = [setup.integer(-reach, reach), *(rng.integer(-reach, reach) for _ in applied[1:])]
    values.append(draws.aim(range(-reach, reach + 1)))
    pins = [{values[at]: values[at + 1] for at in range(depth) if applied[at] == name} for name in "fg"]
    require(len(pins[0]) + len(pins[1]) == depth)
    f = _graph(_wander(rng, reach), pins[0], pins[1])
    g = _graph(_wander(rng, reach), pins[1], f)
    graphs = tuple(f.values()), tuple(g.values())
    return State(reach, graphs, applied, values[0], numbered_every=draws.level.numbered_every)


def _chains(rng: Stream, curves: Bundle, start: int, depth: int, least_crossings: int) -> dict[int, list[Curve]]:
    """For each value that is found, different curves that lead to it, each read far enough from its letter.

    A graph takes most values more than once, so a slip can heal further on. In these chains no skipped step does,
    nor a wrong turn at the last crossing.
    """
    passed = [crossings_passed(curves, curve) for curve in curves]

    @cache
    def readings(x: int) -> list[tuple[Curve, int]]:
        """The curves that may be read here, each with what the wrong turn gives."""
        far = [curve for curve, counts in zip(curves, passed, strict=True) if counts[x] >= max(1, least_crossings)]
        return [(curve, last_crossed(curves, curve, x).at(x)) for curve in rng.shuffled(far)]

    chains: dict[int, list[Curve]] = {}
    unfinished: list[tuple[list[Curve], int, set[int]]] = [([], start, set())]
    for _ in range(_SEARCH_STEPS):
        if not unfinished:
            break
        chain, value, slips = unfinished.pop()
        if len(chain) == depth:
            chains.setdefault(value, chain)
            continue
        for curve, strayed in readings(value):
            if curve not in chain and curve.at(value) not in (wrong := {value, strayed, *map(curve.at, slips)}):
                unfinished.append(([*chain, curve], curve.at(value), wrong))
    return chains


def _many_graphs(draws: Draws) -> State:
    """The curves come first, and the answer decides which of them get the names in the expression."""
    sizes, setup = draws.level, draws.setup
    reach, names = sizes.reach, _NAMES[: sizes.graphs]
    applied, start = "".join(setup.sample(names, sizes.depth)), setup.integer(-reach, reach)
    curves = woven(draws, sizes.graphs, reach, reach)
    chains = draws.once(_chains, curves, start, sizes.depth, sizes.least_crossings)
    value = draws.aim(range(-reach, reach + 1))
    require(value in chains and len(chains) > 1)
    used = dict(zip(applied, chains[value], strict=True))
    spare = draws.answer.shuffled(curve for curve in curves if curve not in chains[value])
    named = tuple(used.get(name) or spare.pop() for name in names)
    return State(reach, tuple(curve.heights for curve in named), applied, start, named, sizes.numbered_every)


def _reading(state: State, name: str, x: int, y: int) -> str:
    """One step of the working, with what the likeliest wrong graph would give."""
    found = mention(signed(f"{name}({x}) = {y}"), f"{name}({x})")
    if not state.curves:
        rival = state.graphs[name == "f"][x + state.reach]
        own, other = ("round", "square") if name == "f" else ("square", "round")
        return f"At x = {signed(x)} the {own} marker gives {found}, while the {other} one is at {signed(rival)}."
    curve = state.curves[_NAMES.index(name)]
    strayed = last_crossed(state.curves, curve, x).at(x)
    return f"{followed(name, curve, x)}, so {found}; a wrong turn at the last crossing would give {signed(strayed)}."


def _marker(canvas: Canvas, index: int, at: Point, colour: Colour) -> None:
    if index:
        canvas.rect(Box.at(at, 15), colour)
    else:
        canvas.disc(at, 8, colour)


def _draw_two_graphs(state: State, look: Look) -> Plane:
    plane = Plane(look, state.window, legend=True)
    canvas, keys = plane.canvas, look.somewhere(plane.legend, 400, plane.legend.height).grid(2)
    graphs = [[plane.pixel(point) for point in enumerate(graph, -state.reach)] for graph in state.graphs]
    for points, key, colour, name in zip(graphs, keys, plane.colours, _NAMES, strict=False):
        stroke = canvas.dashes if name == "g" else canvas.polyline
        stroke(points, colour, 3.5, needed=True)
        stroke([key.point(0, 0.5), key.point(0.3, 0.5)], colour, 3.5)
        canvas.text(f"y = {name}(x)", key.point(0.35, 0.5), 22, look.theme.readable(colour), anchor="lm", bold=True)
    for index, points in enumerate(graphs):
        for point in (keys[index].point(0.15, 0.5), *points):
            _marker(canvas, index, point, plane.colours[index])
    return plane


class FunctionCompositionTask(Task[State]):
    """Evaluate a composition such as f(g(f(2))) by reading one value after another from graphs that cross."""

    scene = COORDINATE_PLANE
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("reading", "simulation")
    levels = Levels(
        reach=(4, 4, 5, 6, 7, 6, 7, 8, 9, 9),
        depth=(1, 2, 3, 4, 5, 3, 4, 4, 5, 6),
        graphs=(2, 2, 2, 2, 2, 5, 6, 8, 9, 11),
        least_crossings=(0, 0, 0, 0, 0, 1, 2, 3, 4, 5),
        numbered_every=(1, 1, 1, 1, 1, 1, 1, 2, 2, 3),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        return _many_graphs(draws) if draws.level.graphs > 2 else _two_graphs(draws)

    def solve(self, state: State, query: str) -> Solution:
        values = state.visited(state.applied)
        readings = list(zip(state.applied, values, values[1:], strict=False))
        steps = ["Work from the inside out."] if len(readings) > 1 else []
        steps += [_reading(state, *reading) for reading in readings]
        return Solution(values[-1], [f"{name}({x})" for name, x, _ in readings], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        plane = draw_bundle(look, state.window, state.curves, _NAMES) if state.curves else _draw_two_graphs(state, look)
        for name, graph in zip(_NAMES, state.graphs, strict=False):
            for x, y in enumerate(graph, -state.reach):
                plane.place(f"{name}({x})", (x, y))
        return plane.canvas

    def meaning(self, state: State) -> object:
        if not state.curves:
            return state.graphs, state.applied, state.start
        chain = [state.graphs[_NAMES.index(name)] for name in state.applied]
        return family_of(state.curves), chain, state.start

    def family(self, state: State) -> object:
        return family_of(state.curves) if state.curves else self.meaning(state)

    def slots(self, state: State) -> dict[str, str]:
        return {"expression": f"{'('.join(reversed(state.applied))}({signed(state.start)}{')' * len(state.applied)}"}

    def prompt_notes(self, state: State) -> list[str]:
        return [*state.window.notes, *(("bundle", "whole_values") if state.curves else ("markers",))]

    def in_words(self, state: State) -> str:
        return graphs_in_words(state.graphs)

    def partial(self, state: State, query: str) -> Guesses:
        applied, reach = state.applied, state.reach
        guesses: dict[str, int | list[int]] = {
            "from the outside in": state.visited(applied[::-1])[-1],
            "outer function only": state.visited(applied[-1])[-1],
            "innermost function skipped": state.visited(applied[1:])[-1],
            "outermost function skipped": state.visited(applied[:-1])[-1],
        }
        if state.start < reach:
            guesses["started one column off"] = replace(state, start=state.start + 1).visited(applied)[-1]
        if len(applied) > 2:
            ends = [replace(state, start=x).visited(applied[-2:])[-1] for x in range(-reach, reach + 1)]
            guesses["the commonest value of the two outer functions"] = multimode(ends)
        if state.curves:
            x, outer = state.visited(applied)[-2], state.curves[_NAMES.index(applied[-1])]
            guesses |= {slip: curve.at(x) for slip, curve in misfollowed(state.curves, outer, x).items()}
        return guesses
