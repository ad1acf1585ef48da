from collections.abc import Callable
from dataclasses import dataclass, replace

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, listing, mention, only, require
from trace_tasks_core.draw import Point, distance
from trace_tasks_core.keys import released_key

from .field import CROWD, FLOWERS, HANDS, OUTLINES, PLAIN, SHAPE_SETS, VALUES, Icon, Layout, mirror_image, scatter
from .scene import FieldTask

_VALUES = {"color": VALUES["color"], "shape": VALUES["shape"][:6]}
_COMPARED = {"color": "color", "shape": "shape", "copy": "shape", "mirror": "shape"}
_MARGIN = 1.2  # the runner-up is at least this many times as far
_SLANT = 1.35  # a hop that is this much longer along the axes leaves room for a rival that is shorter along them
_RANKS, _CROWD_RANKS = slice(0, 6), slice(6, 14)  # of a hop's end among the icons around its start

Metric = Callable[[Point, Point], float]


@released_key("relation_chain.state")
@dataclass(frozen=True)
class State:
    layout: Layout
    icons: tuple[Icon, ...]
    start_size: str
    start_pattern: str
    moves: tuple[str, ...]


def _along_the_axes(a: Point, b: Point) -> float:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _sought(move: str, value: str) -> str:
    """The color or shape that a move leads to, from an icon that has this one."""
    return mirror_image(value) if move == "mirror" else value


def _by_distance(layout: Layout, start: int) -> list[tuple[float, int]]:
    return sorted((distance(spot, layout.spots[start]), at) for at, spot in enumerate(layout.spots) if at != start)


def _alike(state: State, start: int, move: str, metric: Metric = distance) -> list[tuple[float, int]]:
    """Where a move could lead, nearest first."""
    spots, value = state.layout.spots, _sought(move, state.icons[start].value(_COMPARED[move]))
    matches = (at for at, icon in enumerate(state.icons) if value in icon and at != start)
    return sorted((metric(spots[at], spots[start]), at) for at in matches)


def _start(state: State) -> int:
    return only(at for at, icon in enumerate(state.icons) if state.start_size in icon and state.start_pattern in icon)


def _end(state: State, moves: tuple[str, ...], metric: Metric = distance) -> int:
    """Where the moves lead, with no care for margins. A move that leads nowhere is left out."""
    here = _start(state)
    for move in moves:
        _, here = min(_alike(state, here, move, metric), default=(0, here))
    return here


def _named(icon: Icon, query: str) -> str:
    return icon.color if query == "color" else icon.outline


def _plant(rng: Stream, layout: Layout, moves: tuple[str, ...], shape_set: str) -> tuple[int, list[dict[str, str]]]:
    """The end of a route from icon 0, and colors and shapes that keep every rival well away from each of its moves."""
    spots, route = layout.spots, [0]
    crowded = len(spots) > CROWD
    handed = tuple(f"{hand} {outline}" for outline in OUTLINES[shape_set] for hand in HANDS)
    offered = _VALUES if shape_set == PLAIN else _VALUES | {"shape": handed}
    allowed = {name: [values] * len(spots) for name, values in offered.items()}
    for move in moves:
        here, around, left = route[-1], _by_distance(layout, route[-1]), allowed[_COMPARED[move]]
        ends = [(far, at) for far, at in around if at not in route][_CROWD_RANKS if crowded else _RANKS]
        if crowded:
            ends = [(far, at) for far, at in ends if len(left[at]) > 1 and any(v in left[at] for v in left[here])]
            require(ends)
        elif slanting := [end for end in ends if _along_the_axes(spots[end[1]], spots[here]) > _SLANT * end[0]]:
            ends = slanting
        reach, there = rng.pick(ends)
        shared = [value for value in left[here] if _sought(move, value) in left[there]]
        require(shared)
        value = rng.pick(shared)
        sought = _sought(move, value)
        for at in (at for far, at in around if far < reach * _MARGIN and at != there):
            left[at] = tuple(other for other in left[at] if other != sought)
            require(left[at])
        left[here], left[there] = (value,), (sought,)
        route.append(there)
        # The runner-up is as close as it may be, and the wrong hand is closer than the right one.
        rivals = [at for _, at in around if sought in left[at] and at != there][:6]
        require(rivals)
        left[min(rivals, key=lambda at: _along_the_axes(spots[at], spots[here]))] = (sought,)
        flipped = mirror_image(sought) if move in ("copy", "mirror") else None
        for at in [at for far, at in around if far < reach and flipped in left[at]][-2:]:
            left[at] = (mirror_image(sought),)
    return route[-1], [{name: rng.pick(left[at]) for name, left in allowed.items()} for at in range(len(spots))]


class ShapeFieldRelationChainTask(FieldTask[State]):
    """Hop from a described icon to the nearest one of the same color or shape, again and again, and name the last."""

    queries = tuple(_VALUES)
    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("spatial_relations", "filtering", "comparison")
    levels = Levels(
        icons=(10, 14, 20, 27, 34, 48, 56, 84, 60, 76),
        hops=(1, 2, 3, 4, 5, 5, 5, 8, 6, 8),
        shape_set=SHAPE_SETS,
    )
    foils = (Foil("distance along the axes", share=0.5, since=2),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, shape_set = draws.setup, draws.level.shape_set
        layout, other = draws.once(scatter, draws.level.icons), only(name for name in _VALUES if name != query)
        require(draws.belongs(layout))
        moves = tuple(other if left % 2 else query for left in range(draws.level.hops, 0, -1))
        if shape_set != PLAIN:
            moves = tuple(rng.pick(("copy", "mirror")) if move == "shape" else move for move in moves)
        start, *rest = rng.shuffled((size, pattern) for size in VALUES["size"] for pattern in VALUES["pattern"])
        if level == 1:
            rest = [pair for pair in rest if pair[1] != start[1]]
        end, looks = _plant(draws.answer, layout, moves, shape_set)
        icons = [Icon(*(rng.pick(rest) if at else start), **values) for at, values in enumerate(looks)]
        require(len({icon.size for icon in icons}) == 2)
        if shape_set != PLAIN and query == "shape":
            icons[end] = icons[end].having(query, f"{icons[end].hand} {draws.aim(OUTLINES[shape_set])}")
        else:
            icons[end] = icons[end].having(query, draws.aim(_VALUES[query]))
        return State(layout, tuple(icons), *start, moves)

    def solve(self, state: State, query: str) -> Solution:
        def pointed_out(at: int) -> str:
            return mention(f"the {state.icons[at]} {state.layout.part(at)}", f"icon_{at}")

        route = [_start(state)]
        steps = [f"The start is {pointed_out(route[0])}."]
        for move in state.moves:
            near = _alike(state, route[-1], move)
            require(len(near) > 1)
            (reach, there), (further, rival) = near[:2]
            require(further >= reach * _MARGIN and there not in route)
            route.append(there)
            kin = f"{state.icons[there].color} icon" if move == "color" else state.icons[there].shape
            beaten = mention(f"the one {state.layout.part(rival)}", f"icon_{rival}")
            steps.append(f"From there, the nearest {kin} is {pointed_out(there)}.")
            steps.append(f"The next is {beaten}, at {further / reach:.1f} times the distance.")
        return Solution(_named(state.icons[route[-1]], query), [f"icon_{at}" for at in route], steps)

    def layout(self, state: State) -> Layout:
        return state.layout

    def meaning(self, state: State) -> object:
        return state

    def slots(self, state: State) -> dict[str, str]:
        moves = ", then ".join(f"a {move} hop" for move in state.moves)
        start = f"{state.start_size} {state.start_pattern} icon"
        return {"start": start, "moves": moves, "shapes": listing(_VALUES["shape"])}

    def prompt_notes(self, state: State) -> list[str]:
        first = state.icons[0]
        return ["handed_hops" if first.hand else "shape_hop"] + ["petals"] * (first.shape_set == FLOWERS)

    def partial(self, state: State, query: str) -> Guesses:
        before = _end(state, state.moves[:-1])
        ends = {
            "first hop only": [_end(state, state.moves[:1])],
            "last hop to any match": [at for _, at in _alike(state, before, state.moves[-1])],
            "last hop to the nearest icon of any kind": [_by_distance(state.layout, before)[0][1]],
            "distance along the axes": [_end(state, state.moves, _along_the_axes)],
        }
        if state.icons[0].hand:
            unhanded = replace(state, icons=tuple(icon.having("shape", icon.outline) for icon in state.icons))
            ends["mirror images not told apart"] = [_end(unhanded, state.moves)]
        return {name: [_named(state.icons[at], query) for at in found] for name, found in ends.items()}
