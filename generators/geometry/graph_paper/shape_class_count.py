from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import sqrt

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing
from trace_tasks_core.draw import Canvas, Look

from .lattice import Polygon, cross, dot, edges, extent, outline, sides, well_cornered
from .scene import GRAPH_PAPER, draw_several

# For each level: the shapes, the most that count, and whether shapes may lie askew, with no side along the grid.
_LEVELS = ((4, 3, False), (6, 4, False), (6, 4, True), (8, 5, True), (9, 6, True))
# For each query: the corners of its shapes, how many pairs of sides must match, and what a match is.
_CLASSES = {
    "right_triangles": (3, 1, "two perpendicular sides"),
    "isosceles_triangles": (3, 1, "two equal sides"),
    "parallelograms": (4, 2, "two pairs of parallel sides"),
    "trapezoids": (4, 1, "exactly one pair of parallel sides"),
}


@dataclass(frozen=True)
class State:
    shapes: tuple[Polygon, ...]


def _misses(shape: Polygon, query: str) -> list[float]:
    """How far each pair of sides is from matching: a difference in length, or the sine of the missing angle."""
    pairs = list(combinations(sides(shape), 2))
    if query == "isosceles_triangles":
        return [abs(sqrt(dot(u, u)) - sqrt(dot(v, v))) for u, v in pairs]
    measure = dot if query == "right_triangles" else cross
    return [abs(measure(u, v)) / sqrt(dot(u, u) * dot(v, v)) for u, v in pairs]


def _belongs(shape: Polygon, query: str) -> bool:
    return _misses(shape, query).count(0) == _CLASSES[query][1]


def _evidence(shape: Polygon, query: str) -> str:
    pairs = zip(combinations(sides(shape), 2), _misses(shape, query), strict=True)
    return "one has " + listing(f"{u} with {v}" for (u, v), miss in pairs if not miss)


def _grid_sides(shape: Polygon) -> int:
    return sum(0 in side for side in sides(shape))


@cache
def _convex(count: int) -> list[Polygon]:
    """The clockwise convex polygons that are 3 or 4 squares long and at least 2 wide."""
    found = []
    for first, *rest in combinations(product(range(5), range(5)), count):
        if first[0] == 0 and min(y for _, y in (first, *rest)) == 0:
            shape = (first, *sorted(rest, key=lambda corner: (first[1] - corner[1]) / (corner[0] or 0.01)))
            if sum(extent(shape)) > 5 and all(cross(u, v) < 0 for u, v in edges(sides(shape))) and well_cornered(shape):
                found.append(shape)
    return found


@cache
def _bank(query: str, askew: bool) -> list[list[list[Polygon]]]:
    """The shapes that do not count and those that do, each in groups by their number of matching pairs."""
    count, wanted, _ = _CLASSES[query]
    groups: dict[int, list[Polygon]] = {}
    for shape in _convex(count):
        misses = _misses(shape, query)
        if (askew or _grid_sides(shape)) and not any(0 < miss < (0.18 if askew else 0.3) for miss in misses):
            groups.setdefault(misses.count(0), []).append(shape)
    return [[shapes for pairs, shapes in groups.items() if pairs != wanted], [groups[wanted]]]


class ShapeClassCountTask(Task[State]):
    """Count the right triangles, isosceles triangles, parallelograms or trapezoids among shapes with as many sides."""

    scene = GRAPH_PAPER
    queries = tuple(_CLASSES)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, most, askew = _LEVELS[level - 1]
        rng, wanted, bank = draws.answer, draws.aim(range(most + 1)), _bank(query, askew)
        return State(tuple(rng.pick(rng.pick(bank[rank < wanted])) for rank in rng.shuffled(range(count))))

    def solve(self, state: State, query: str) -> Solution:
        found = [index for index, shape in enumerate(state.shapes) if _belongs(shape, query)]
        runs = "; ".join(_evidence(state.shapes[index], query) for index in found)
        steps = [
            f"Check the {len(state.shapes)} shapes for {_CLASSES[query][2]}, reading sides as steps (right, up).",
            f"The test holds for {counted(len(found), 'shape')}: {runs}." if found else "No shape passes the test.",
        ]
        return Solution(len(found), [f"shape_{index}" for index in found], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_several(state.shapes, look)

    def meaning(self, state: State) -> object:
        return sorted(map(outline, state.shapes))

    def partial(self, state: State, query: str) -> Guesses:
        return {
            "two sides on grid lines": sum(_grid_sides(shape) >= 2 for shape in state.shapes),
            "near misses counted": sum(min(_misses(shape, query)) < 0.3 for shape in state.shapes),
            "any matching pair counted": sum(0 in _misses(shape, query) for shape in state.shapes),
        }
