from dataclasses import dataclass
from itertools import combinations, islice

from trace_tasks_core import LETTERS, Draws, Guesses, Reject, Solution, Task, listing, only
from trace_tasks_core.draw import Canvas, Look

from .lattice import (
    Polygon,
    extent,
    mirrored,
    outline,
    scattered,
    sectors,
    surrounds,
    turned,
    up_to_turning,
    well_cornered,
)
from .scene import GRAPH_PAPER, draw_several

# For each level: the corners, the different shapes (each is offered with its mirror image), and the corners moved.
_LEVELS = ((4, 2, 4), (5, 2, 2), (5, 3, 1), (6, 3, 1), (7, 3, 1))


@dataclass(frozen=True)
class State:
    original: Polygon
    options: tuple[Polygon, ...]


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


def _gap(first: Polygon, second: Polygon) -> int:
    """How unlike two polygons are as they are drawn."""
    return sum(min((x - u) ** 2 + (y - v) ** 2 for u, v in second) for x, y in first)


def _like(options: tuple[Polygon, ...], shape: Polygon) -> int:
    wanted = up_to_turning(shape)
    return only(index for index, option in enumerate(options) if up_to_turning(option) == wanted)


class CongruentCopyTask(Task[State]):
    """Among near copies and their mirror images, find the polygon that is the original turned, or flipped over."""

    scene = GRAPH_PAPER
    queries = ("rotated", "reflected")
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng = draws.setup
        shapes = _relatives(draws, *_LEVELS[level - 1])
        pairs = [(turned(shape, rng.below(4)), turned(mirrored(shape), rng.below(4))) for shape in shapes]
        options, partners = zip(*rng.shuffled([*pairs, *(pair[::-1] for pair in pairs)]), strict=True)
        at = draws.aim_option(len(options))
        same, flipped = (options[at], partners[at])[:: 1 if query == "rotated" else -1]
        # Turning changes a shape's looks more than flipping does, so the original is steered towards either of the two.
        poses = [turned(same, quarters) for quarters in (1, 2, 3)]
        steer = min if rng.chance(0.6) else max
        return State(steer(poses, key=lambda pose: _gap(pose, same) - _gap(pose, flipped)), options)

    def solve(self, state: State, query: str) -> Solution:
        same, flipped = _like(state.options, state.original), _like(state.options, mirrored(state.original))
        turn = next(q for q in range(4) if outline(turned(state.original, q)) == outline(state.options[same]))
        others = listing(LETTERS[index] for index in range(len(state.options)) if index not in (same, flipped))
        steps = [
            f"Only {listing(sorted(LETTERS[same] + LETTERS[flipped]))} have the original's sides and angles; "
            f"{others} differ in at least one corner.",
            f"Turned {turn * 90}° clockwise, the original fits {LETTERS[same]}.",
            f"In {LETTERS[flipped]} the same sides run the other way around, so it is the mirror image.",
        ]
        index = same if query == "rotated" else flipped
        return Solution(LETTERS[index], f"shape_{index + 1}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_several((state.original, *state.options), look, ["Original", *LETTERS[: len(state.options)]])

    def meaning(self, state: State) -> object:
        return up_to_turning(state.original), self.family(state)

    def family(self, state: State) -> object:
        return sorted(map(up_to_turning, state.options))

    def options(self, state: State) -> tuple[Polygon, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        hands = [_like(state.options, shape) for shape in (state.original, mirrored(state.original))]
        near, far = sorted(sorted(hands), key=lambda at: _gap(state.original, state.options[at]))
        return {
            "flips ignored": [LETTERS[at] for at in hands],
            "the mirror image taken to look more alike": LETTERS[far if query == "rotated" else near],
        }
