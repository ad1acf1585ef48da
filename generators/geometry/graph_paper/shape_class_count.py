from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import sqrt

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, Task, counted, listing, mention, require
from trace_tasks_core.draw import Box, Canvas, Look

from .lattice import Polygon, at_origin, cross, dot, edges, extent, outline, sides, turned, well_cornered
from .scene import GRAPH_PAPER, draw_several, paper_around, polygons_in_words, slid
from .tangle import Tangle, dropped, is_tidy, persistently

# For each query: the corners of its shapes, how many pairs of sides must match, and what a match is.
_CLASSES = {
    "right_triangles": (3, 1, "two perpendicular sides"),
    "isosceles_triangles": (3, 1, "two equal sides"),
    "parallelograms": (4, 2, "two pairs of parallel sides"),
    "trapezoids": (4, 1, "exactly one pair of parallel sides"),
}
_LARGE_SPANS = range(4, 11)
_LARGE_BANK = 400
_LEAST_SINE, _LEAST_DIFFERENCE = 0.07, 0.2


@dataclass(frozen=True)
class State:
    """Shapes that the drawing sets apart, or else shapes that cross where they lie, in a block `room` squares wide."""

    shapes: tuple[Polygon, ...]
    room: int = 0


def _misses(shape: Polygon, query: str) -> list[float]:
    """How far each pair of sides is from matching: a difference in length, or the sine of the missing angle."""
    pairs = list(combinations(sides(shape), 2))
    if query == "isosceles_triangles":
        return [abs(sqrt(dot(u, u)) - sqrt(dot(v, v))) for u, v in pairs]
    measure = dot if query == "right_triangles" else cross
    return [abs(measure(u, v)) / sqrt(dot(u, u) * dot(v, v)) for u, v in pairs]


def _belongs(shape: Polygon, query: str) -> bool:
    return _misses(shape, query).count(0) == _CLASSES[query][1]


def _evidence(state: State, index: int, query: str) -> str:
    pairs = zip(combinations(sides(state.shapes[index]), 2), _misses(state.shapes[index], query), strict=True)
    return f"{mention('one', f'shape_{index}')} has " + listing(f"{u} with {v}" for (u, v), miss in pairs if not miss)


def _nearest_miss(state: State, query: str) -> list[str]:
    """The sentence on the shape that comes closest to counting, if any does not count."""
    gaps = []
    for index, shape in enumerate(state.shapes):
        misses = _misses(shape, query)
        if misses.count(0) < _CLASSES[query][1]:
            gaps += [
                (miss, index, pair) for miss, pair in zip(misses, combinations(sides(shape), 2), strict=True) if miss
            ]
    if not gaps:
        return []
    _, index, (u, v) = min(gaps)
    relation = {"right_triangles": "perpendicular", "isosceles_triangles": "equally long"}.get(query, "parallel")
    return [f"In {mention('the nearest miss', f'shape_{index}')}, the sides {u} and {v} are not {relation}."]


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


def _is_clear(shape: Polygon, query: str) -> bool:
    """Whether a large shape is convex, and each pair of its sides either matches or visibly does not."""
    least = _LEAST_DIFFERENCE if query == "isosceles_triangles" else _LEAST_SINE
    if not all(size in _LARGE_SPANS for size in extent(shape)):
        return False
    is_convex = all(cross(u, v) < 0 for u, v in edges(sides(shape)))
    return is_convex and is_tidy(shape) and not any(0 < miss < least for miss in _misses(shape, query))


def _large(rng: Stream, query: str) -> Polygon:
    """A large shape of the class."""
    x, y, long, short = rng.integer(1, 4), rng.integer(-3, 3), rng.integer(1, 4), rng.integer(1, 3)
    u, v = rng.integer(-5, 5), rng.integer(3, 8)
    shapes = {
        "right_triangles": ((0, 0), (-short * y, short * x), (long * x, long * y)),
        "isosceles_triangles": ((0, 0), (x - long * y, y + long * x), (2 * x, 2 * y)),
        "parallelograms": ((0, 0), (u, v), (u + long * x, v + long * y), (long * x, long * y)),
        "trapezoids": ((0, 0), (u, v), (u + short * x, v + short * y), (long * x, long * y)),
    }
    shape = turned(shapes[query], rng.below(4))
    require(_is_clear(shape, query) and _belongs(shape, query))
    return shape


def _near_miss(rng: Stream, query: str) -> Polygon:
    """A large shape of the class, with one corner moved by one square."""
    corners = list(_large(rng, query))
    at, (dx, dy) = rng.below(len(corners)), rng.pick(((1, 0), (0, 1), (-1, 0), (0, -1)))
    corners[at] = (corners[at][0] + dx, corners[at][1] + dy)
    shape = at_origin(corners)
    require(_is_clear(shape, query) and not _belongs(shape, query))
    return shape


@cache
def _large_shape(query: str, counts: bool, number: int) -> Polygon:
    """One of a fixed stock, made when it is first wanted. Some that are no trapezoids are parallelograms."""
    rng = Stream("graph_paper", query, int(counts), number)
    if query == "trapezoids" and not counts and number % 4 == 0:
        return _large_shape("parallelograms", True, number)
    return persistently(lambda: (_large if counts else _near_miss)(rng, query), tries=1000)


class ShapeClassCountTask(Task[State]):
    """Count the right triangles, isosceles triangles, parallelograms or trapezoids among shapes with as many sides."""

    scene = GRAPH_PAPER
    queries = tuple(_CLASSES)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    levels = Levels(
        shapes=(4, 6, 6, 8, 9, 10, 15, 20, 27, 36),
        greatest_count=(3, 4, 4, 5, 6, 6, 8, 10, 12, 14),
        askew=(False, False, True, True, True, True, True, True, True, True),
        tangle_squares=(0, 0, 0, 0, 0, 26, 30, 34, 39, 45),
    )
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        """`askew` shapes may have no side along the grid. With `tangle_squares`, shapes are large and overlap."""
        rng, count, room = draws.answer, draws.level.shapes, draws.level.tangle_squares
        wanted = draws.aim_count(range(min(count, draws.level.greatest_count) + 1))
        counting = [rank < wanted for rank in rng.shuffled(range(count))]
        if not room:
            bank = _bank(query, draws.level.askew)
            return State(tuple(rng.pick(rng.pick(bank[counts])) for counts in counting))
        shapes, tangle = [_large_shape(query, counts, rng.below(_LARGE_BANK)) for counts in counting], Tangle()
        require(draws.belongs(self.meaning(State(tuple(shapes)))))
        for shape in shapes:
            tangle.add(dropped(rng, tangle, shape, room))
        return State(tuple(tangle.shapes), room)

    def solve(self, state: State, query: str) -> Solution:
        found = [index for index, shape in enumerate(state.shapes) if _belongs(shape, query)]
        runs = "; ".join(_evidence(state, index, query) for index in found)
        steps = [
            f"Check the {len(state.shapes)} shapes for {_CLASSES[query][2]}, reading sides as steps (right, up).",
            f"The test holds for {counted(len(found), 'shape')}: {runs}." if found else "No shape passes the test.",
            *_nearest_miss(state, query),
        ]
        return Solution(len(found), [f"shape_{index}" for index in found], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        if not state.room:
            return draw_several(state.shapes, look)
        paper = paper_around(look, (state.room, state.room))
        for index, corners in enumerate(paper.draw([slid(shape, 1, 1) for shape in state.shapes], tangled=True)):
            paper.canvas.place(f"shape_{index}", Box.around(corners))
        return paper.canvas

    def prompt_notes(self, state: State) -> list[str]:
        return ["tangled", "whole_shapes"] if state.room else []

    def in_words(self, state: State) -> str:
        return polygons_in_words(("A shape", shape) for shape in state.shapes)

    def meaning(self, state: State) -> object:
        return sorted(map(outline, state.shapes))

    def partial(self, state: State, query: str) -> Guesses:
        guesses = {
            "a side on a grid line": sum(_grid_sides(shape) > 0 for shape in state.shapes),
            "two sides on grid lines": sum(_grid_sides(shape) >= 2 for shape in state.shapes),
            "near misses counted": sum(min(_misses(shape, query)) < 0.3 for shape in state.shapes),
        }
        if _CLASSES[query][0] > 3:  # in a triangle, one matching pair is the whole rule
            guesses["any matching pair counted"] = sum(0 in _misses(shape, query) for shape in state.shapes)
        return guesses
