from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Stream, Task, only, require
from trace_tasks_core.draw import Canvas, Look, distance
from trace_tasks_core.keys import released_key

from .field import VALUES, Icon, Layout, scatter
from .scene import FIELD, draw_field

# For each level: the icons, and the moves.
_LEVELS = ((10, 1), (14, 2), (20, 3), (27, 4), (34, 5))
_VALUES = {"color": VALUES["color"], "shape": VALUES["shape"][:6]}
_MARGIN = 1.35  # the runner-up is at least this many times as far


@released_key("relation_chain.state")
@dataclass(frozen=True)
class State:
    layout: Layout
    icons: tuple[Icon, ...]
    start_size: str
    start_pattern: str
    moves: tuple[str, ...]


def _by_distance(layout: Layout, start: int) -> list[tuple[float, int]]:
    return sorted((distance(spot, layout.spots[start]), at) for at, spot in enumerate(layout.spots) if at != start)


def _alike(state: State, start: int, attribute: str) -> list[tuple[float, int]]:
    value = state.icons[start].value(attribute)
    return [(far, at) for far, at in _by_distance(state.layout, start) if value in state.icons[at]]


def _start(state: State) -> int:
    return only(at for at, icon in enumerate(state.icons) if state.start_size in icon and state.start_pattern in icon)


def _plant(rng: Stream, layout: Layout, moves: tuple[str, ...]) -> tuple[int, list[dict[str, str]]]:
    """The end of a route from icon 0, and colors and shapes that keep every rival well away from each of its moves."""
    allowed = [{name: list(values) for name, values in _VALUES.items()} for _ in layout.spots]
    route = [0]
    for attribute in moves:
        here, around = route[-1], _by_distance(layout, route[-1])
        reach, there = rng.pick([(far, at) for far, at in around if at not in route][:6])
        shared = [value for value in allowed[here][attribute] if value in allowed[there][attribute]]
        require(shared)
        value = rng.pick(shared)
        for far, at in around:
            if far < reach * _MARGIN and at != there:
                allowed[at][attribute] = [other for other in allowed[at][attribute] if other != value]
                require(allowed[at][attribute])
        allowed[here][attribute] = allowed[there][attribute] = [value]
        route.append(there)
    return route[-1], [{name: rng.pick(values) for name, values in choices.items()} for choices in allowed]


class ShapeFieldRelationChainTask(Task[State]):
    """Hop from a described icon to the nearest one of the same color or shape, again and again, and name the last."""

    scene = FIELD
    queries = tuple(_VALUES)
    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("spatial_relations", "filtering", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (count, length), rng = _LEVELS[level - 1], draws.setup
        layout, other = draws.once(scatter, count), only(name for name in _VALUES if name != query)
        require(draws.belongs(layout))
        moves = tuple(other if left % 2 else query for left in range(length, 0, -1))
        start, *rest = rng.shuffled((size, pattern) for size in VALUES["size"] for pattern in VALUES["pattern"])
        if level == 1:
            rest = [pair for pair in rest if pair[1] != start[1]]
        end, looks = _plant(draws.answer, layout, moves)
        icons = [Icon(*(rng.pick(rest) if at else start), **values) for at, values in enumerate(looks)]
        require(len({icon.size for icon in icons}) == 2)
        icons[end] = icons[end].having(query, draws.aim(_VALUES[query]))
        return State(layout, tuple(icons), *start, moves)

    def solve(self, state: State, query: str) -> Solution:
        route = [_start(state)]
        for attribute in state.moves:
            near = _alike(state, route[-1], attribute)
            require(len(near) > 1 and near[1][0] >= near[0][0] * _MARGIN and near[0][1] not in route)
            route.append(near[0][1])
        icons = [state.icons[at] for at in route]
        steps = [f"The start is the {icons[0]}."]
        for attribute, icon in zip(state.moves, icons[1:], strict=True):
            kin = icon.shape if attribute == "shape" else f"{icon.color} icon"
            steps.append(f"From there, the nearest other {kin} is a {icon}.")
        return Solution(icons[-1].value(query), [f"icon_{at}" for at in route], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_field(look, state.layout, state.icons)

    def meaning(self, state: State) -> object:
        return state

    def family(self, state: State) -> object:
        return state.layout

    def slots(self, state: State) -> dict[str, str]:
        moves = ", then ".join(f"a {attribute} hop" for attribute in state.moves)
        return {"start": f"{state.start_size} {state.start_pattern} icon", "moves": moves}

    def partial(self, state: State, query: str) -> Guesses:
        start = before = _start(state)
        for attribute in state.moves[:-1]:
            before = _alike(state, before, attribute)[0][1]
        ends = {
            "first hop only": _alike(state, start, state.moves[0])[:1],
            "last hop to any match": _alike(state, before, state.moves[-1]),
            "last hop to the nearest icon of any kind": _by_distance(state.layout, before)[:1],
        }
        return {name: [state.icons[at].value(query) for _, at in found] for name, found in ends.items()}
