from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, compress, islice, pairwise, product

from trace_tasks_core import (
    LETTERS,
    Draws,
    Foil,
    Guesses,
    Levels,
    Reject,
    Solution,
    Stream,
    Task,
    listing,
    mention,
    only,
    require,
)
from trace_tasks_core.draw import Canvas, Look

from .lattice import (
    Corner,
    Polygon,
    at_origin,
    edges,
    extent,
    mirrored,
    outline,
    scattered,
    sectors,
    side_squares,
    sides,
    surrounds,
    turned,
    up_to_turning,
    well_cornered,
)
from .scene import GRAPH_PAPER, SMALL_SPAN, draw_several, polygons_in_words
from .tangle import Tangle, is_tidy, persistently, star

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_LEAST_APART = 3
"""Moved corners are this many places apart, so that no corner feels two moves."""
_TWO_SIDES = "the longest side and the next"


@dataclass(frozen=True)
class State:
    original: Polygon
    options: tuple[Polygon, ...]
    span: int = SMALL_SPAN


def _usable(shape: Polygon) -> bool:
    return surrounds(shape, 4, 4) and well_cornered(shape) and min(extent(shape)) >= 3


def _relatives(draws: Draws, corners: int, count: int, moved: int) -> list[Polygon]:
    """Lopsided polygons that differ from one parent in a few corners, and that no turn or flip makes alike."""
    rng = draws.setup
    choices = sectors(4, 4, corners, rng.pick((0, 20)))
    first = only(islice(filter(_usable, (scattered(rng, choices) for _ in range(200))), 1))
    found: list[tuple[Polygon, set[Polygon]]] = []
    for attempt in range(60):
        free = rng.sample(range(corners), moved if attempt else 0)
        shape = tuple(rng.pick(choices[at]) if at in free else corner for at, corner in enumerate(first))
        if (attempt and shape == first) or not _usable(shape):
            continue
        hands = {up_to_turning(shape), up_to_turning(mirrored(shape))}
        if len(hands) == 2 and all(hands != known for _, known in found):
            for others in combinations(found, count - 1):
                if draws.belongs(sorted(hands.union(*(known for _, known in others)))):
                    return [shape, *(other for other, _ in others)]
            found.append((shape, hands))
    raise Reject


def _nudged(shape: Polygon, moves: dict[int, Corner]) -> Polygon:
    return tuple(moves.get(at, corner) for at, corner in enumerate(shape))


def _move(rng: Stream, parent: Polygon, at: int, span: int) -> list[tuple[int, Corner]]:
    """A step for one corner that leaves the polygon tidy and inside its box, if there is one."""
    x, y = parent[at]
    steps = ((x + dx, y + dy) for dx, dy in rng.deal(_STEPS))
    inside = (to for to in steps if min(to) >= 0 and max(to) <= span)
    return [(at, to) for to in islice((to for to in inside if is_tidy(_nudged(parent, {at: to}))), 1)]


def _crossed_relatives(draws: Draws, corners: int, count: int, span: int) -> list[Polygon]:
    """A parent with every choice of a few one-square moves. So no option is typical, and each move decides."""
    rng, wanted = draws.setup, count.bit_length() - 1
    require(count == 1 << wanted and wanted * _LEAST_APART <= corners)
    parent = persistently(lambda: star(rng, Tangle(), corners, span, span))
    moves = [move for at in rng.deal(range(corners)) for move in _move(rng, parent, at, span)]
    for chosen in combinations(moves, wanted):
        if all(_LEAST_APART <= abs(a - b) <= corners - _LEAST_APART for (a, _), (b, _) in combinations(chosen, 2)):
            subsets = (dict(compress(chosen, taken)) for taken in product((0, 1), repeat=wanted))
            shapes = [_nudged(parent, subset) for subset in subsets]
            if draws.belongs(_lengths(shapes * 2)) and all(map(is_tidy, shapes)):
                return list(map(at_origin, shapes))
    raise Reject


def _lengths(shapes: Sequence[Polygon]) -> object:
    return sorted(map(side_squares, shapes))


def _gap(first: Polygon, second: Polygon) -> int:
    """How unlike two polygons are as they are drawn."""
    return sum(min((x - u) ** 2 + (y - v) ** 2 for u, v in second) for x, y in first)


def _like(options: tuple[Polygon, ...], shape: Polygon) -> int:
    poses = {frozenset(edges(turned(shape, quarters))) for quarters in range(4)}
    return only(index for index, option in enumerate(options) if frozenset(edges(option)) in poses)


def _longest_and_next(shape: Polygon) -> list[tuple[int, int]]:
    """The squared lengths of each longest side, and of the one that follows it clockwise."""
    lengths = [x * x + y * y for x, y in sides(shape)]
    return sorted(pair for pair in pairwise([*lengths, lengths[0]]) if pair[0] == max(lengths))


def _named(option: int) -> str:
    return mention(LETTERS[option], f"shape_{option + 1}")


class CongruentCopyTask(Task[State]):
    """Among near copies and their mirror images, find the polygon that is the original turned, or flipped over."""

    scene = GRAPH_PAPER
    queries = ("rotated", "reflected")
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")
    levels = Levels(
        corners=(4, 5, 5, 6, 7, 8, 10, 12, 15, 18),
        shapes=(2, 2, 3, 3, 3, 4, 4, 4, 8, 8),
        moved_corners=(4, 2, 1, 1, 1, 1, 1, 1, 1, 1),
        span=(4, 4, 4, 4, 4, 6, 7, 8, 9, 10),
    )
    foils = (Foil(_TWO_SIDES, share=0.7),)
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        """Each of the `shapes` is offered with its mirror image."""
        rng, corners, count, span = draws.setup, draws.level.corners, draws.level.shapes, draws.level.span
        if span == SMALL_SPAN:
            require(count <= 3 and corners <= 7)
            shapes = _relatives(draws, corners, count, draws.level.moved_corners)
        else:
            shapes = _crossed_relatives(draws, corners, count, span)
        pairs = [(turned(shape, rng.below(4)), turned(mirrored(shape), rng.below(4))) for shape in shapes]
        options, partners = zip(*rng.shuffled([*pairs, *(pair[::-1] for pair in pairs)]), strict=True)
        at = draws.aim_option(len(options))
        same, flipped = (options[at], partners[at])[:: 1 if query == "rotated" else -1]
        # Turning changes a shape's looks more than flipping does, so the original is steered towards either of the two.
        poses = [turned(same, quarters) for quarters in (1, 2, 3)]
        steer = min if rng.chance(0.6) else max
        return State(steer(poses, key=lambda pose: _gap(pose, same) - _gap(pose, flipped)), options, span)

    def solve(self, state: State, query: str) -> Solution:
        same, flipped = _like(state.options, state.original), _like(state.options, mirrored(state.original))
        turn = next(q for q in range(4) if outline(turned(state.original, q)) == outline(state.options[same]))
        others = listing(LETTERS[index] for index in range(len(state.options)) if index not in (same, flipped))
        steps = [
            f"Only {listing(sorted(LETTERS[same] + LETTERS[flipped]))} have the original's sides and angles; "
            f"{others} differ in at least one corner.",
            f"Turned {turn * 90}° clockwise, {mention('the original', 'shape_0')} fits {_named(same)}.",
            f"In {_named(flipped)} the same sides run the other way around, so it is the mirror image.",
        ]
        index = same if query == "rotated" else flipped
        return Solution(LETTERS[index], f"shape_{index + 1}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_several(
            (state.original, *state.options), look, ["Original", *LETTERS[: len(state.options)]], state.span
        )

    def meaning(self, state: State) -> object:
        return up_to_turning(state.original), self.family(state)

    def family(self, state: State) -> object:
        return sorted(map(up_to_turning, state.options)) if state.span == SMALL_SPAN else _lengths(state.options)

    def in_words(self, state: State) -> str:
        return polygons_in_words([("The original", state.original), *zip(LETTERS, state.options, strict=False)])

    def options(self, state: State) -> tuple[Polygon, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        hands = [_like(state.options, shape) for shape in (state.original, mirrored(state.original))]
        near, far = sorted(sorted(hands), key=lambda at: _gap(state.original, state.options[at]))
        sizes = [sorted(extent(option)) for option in state.options]
        seen = list(map(_longest_and_next, state.options))
        return {
            _TWO_SIDES: [LETTERS[at] for at, pairs in enumerate(seen) if pairs == seen[hands[query == "reflected"]]],
            "the same width and height": [LETTERS[at] for at, size in enumerate(sizes) if size == sizes[hands[0]]],
            "flips ignored": [LETTERS[at] for at in hands],
            "the mirror image taken to look more alike": LETTERS[far if query == "rotated" else near],
        }
