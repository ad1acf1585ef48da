from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Stream, Task, require
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point

from .scene import COORDINATE_PLANE, Plane, Window, signed

# For each level: how far the graphs reach each way, and how many times a function is applied.
_LEVELS = ((4, 1), (4, 2), (5, 3), (6, 4), (7, 5))
_NAMES = "fg"
_STEEPEST = 3


@dataclass(frozen=True)
class State:
    """`graphs` holds f and g at each whole x from `-reach` to `reach`; `applied` names them from the inside out."""

    reach: int
    graphs: tuple[tuple[int, ...], ...]
    applied: str
    start: int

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


def _marker(canvas: Canvas, index: int, at: Point, colour: Colour) -> None:
    if index:
        canvas.rect(Box.at(at, 15), colour)
    else:
        canvas.disc(at, 8, colour)


class FunctionCompositionTask(Task[State]):
    """Evaluate a composition such as f(g(f(2))) by reading one value after another from two graphs."""

    scene = COORDINATE_PLANE
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("reading", "simulation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (reach, depth), setup, rng = _LEVELS[level - 1], draws.setup, draws.answer
        applied = "".join(setup.shuffled((_NAMES * 3)[setup.below(2) :][:depth]))
        values = [setup.integer(-reach, reach), *(rng.integer(-reach, reach) for _ in applied[1:])]
        values.append(draws.aim(range(-reach, reach + 1)))
        pins = [{values[at]: values[at + 1] for at in range(depth) if applied[at] == name} for name in _NAMES]
        require(len(pins[0]) + len(pins[1]) == depth)
        f = _graph(_wander(rng, reach), pins[0], pins[1])
        g = _graph(_wander(rng, reach), pins[1], f)
        return State(reach, (tuple(f.values()), tuple(g.values())), applied, values[0])

    def solve(self, state: State, query: str) -> Solution:
        values = state.visited(state.applied)
        readings = list(zip(state.applied, values, values[1:], strict=False))
        steps = [
            "Work from the inside out."
            if len(readings) > 1
            else f"Find x = {state.start} and look along its grid line.",
            f"Reading the graphs gives {', then '.join(f'{name}({x}) = {y}' for name, x, y in readings)}.",
        ]
        return Solution(values[-1], [f"{name}({x})" for name, x, _ in readings], [*map(signed, steps)])

    def draw(self, state: State, look: Look) -> Canvas:
        edge = state.reach + 1
        plane = Plane(look, Window(-edge, -edge, edge, edge), legend=True)
        canvas, keys = plane.canvas, look.somewhere(plane.legend, 400, plane.legend.height).grid(2)
        graphs = [[plane.pixel(point) for point in enumerate(graph, -state.reach)] for graph in state.graphs]
        for points, key, colour, name in zip(graphs, keys, plane.colours, _NAMES, strict=False):
            stroke = canvas.dashes if name == "g" else canvas.polyline
            stroke(points, colour, 3.5, needed=True)
            stroke([key.point(0, 0.5), key.point(0.3, 0.5)], colour, 3.5)
            canvas.text(f"y = {name}(x)", key.point(0.35, 0.5), 22, look.theme.readable(colour), anchor="lm", bold=True)
        for index, points in enumerate(graphs):
            _marker(canvas, index, keys[index].point(0.15, 0.5), plane.colours[index])
            for x, point in enumerate(points, -state.reach):
                _marker(canvas, index, point, plane.colours[index])
                plane.place(f"{_NAMES[index]}({x})", (x, state.graphs[index][x + state.reach]))
        return canvas

    def meaning(self, state: State) -> object:
        return state.graphs, state.applied, state.start

    def slots(self, state: State) -> dict[str, str]:
        return {"expression": f"{'('.join(reversed(state.applied))}({signed(state.start)}{')' * len(state.applied)}"}

    def partial(self, state: State, query: str) -> Guesses:
        return {
            "from the outside in": state.visited(state.applied[::-1])[-1],
            "outer function only": state.visited(state.applied[-1])[-1],
        }
