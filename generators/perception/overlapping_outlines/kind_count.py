from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .tangle import Laying, Outline, Tangle, TangleTask, draw_boxed

_CORNERS = {"triangles": 3, "quadrilaterals": 4, "circles": 0}
_RIVALS = {"triangles": (4, 4, 4, 5, 0), "quadrilaterals": (3, 3, 5, 5, 0), "circles": (3, 4, 5, 6)}
_NAMES = {0: "circle", 3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
_PLACES = (
    ("top left", "top", "top right"),
    ("left", "middle", "right"),
    ("bottom left", "bottom", "bottom right"),
)
_ANSWERS = 9


@dataclass(frozen=True)
class State:
    tangle: Tangle
    corners: int

    def wanted(self) -> dict[str, Outline]:
        """The outlines to count, by id, from the top."""
        numbered = sorted(enumerate(self.tangle.outlines), key=lambda pair: pair[1].middle[::-1])
        return {f"outline_{number}": outline for number, outline in numbered if len(outline.corners) == self.corners}


def _whereabouts(outline: Outline, side: int) -> str:
    column, row = (1 + (at > 0.58 * side) - (at < 0.42 * side) for at in outline.middle)
    return _PLACES[row][column]


class KindCountTask(TangleTask[State]):
    """Count the triangles, the quadrilaterals or the circles in a tangle of outlines."""

    queries = tuple(_CORNERS)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    levels = Levels(
        outlines=(4, 5, 7, 9, 11, 13, 15, 18, 20, 22),
        colors=(7, 7, 7, 4, 3, 2, 1, 1, 1, 1),
        greatest_count=(3, 4, 5, 6, 7, 9, 11, 14, 15, 16),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        greatest = draws.level.greatest_count
        count = max(draws.level.outlines, greatest + 1)
        wanted = draws.aim_count(range(max(0, greatest + 1 - _ANSWERS), greatest + 1))
        laying = Laying(draws, count)
        # Those that the aim may change come last, and each has a stream of its own, so a twin keeps the rest.
        for _ in range(count - greatest):
            laying.add(draws.setup, draws.setup.pick(_RIVALS[query]))
        for number in range(greatest):
            rng = draws.answer.fork(draws.answer.word())
            laying.add(rng, _CORNERS[query] if number < wanted else rng.pick(_RIVALS[query]))
        return State(laying.tangle(), _CORNERS[query])

    def solve(self, state: State, query: str) -> Solution:
        tangle, wanted, noun = state.tangle, state.wanted(), _NAMES[state.corners]
        found = [mention(f"one at the {_whereabouts(outline, tangle.side)}", name) for name, outline in wanted.items()]
        kinds = [len(outline.corners) for outline in tangle.outlines if len(outline.corners) != state.corners]
        others = [counted(kinds.count(corners), name) for corners, name in _NAMES.items() if corners in kinds]
        steps = [
            f"Following each line until it closes separates {len(tangle.outlines)} outlines.",
            f"From the top down, the {query} are: {listing(found)}." if found else f"No outline is a {noun}.",
            f"That leaves {listing(others)}.",
        ]
        return Solution(len(wanted), list(wanted), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_boxed(state.tangle, look)

    def partial(self, state: State, query: str) -> Guesses:
        tangle = state.tangle
        kinds = [len(outline.corners) for outline in tangle.outlines]
        upper = [outline for outline in state.wanted().values() if outline.middle[1] < 0.6 * tangle.side]
        return {
            "counts every outline": len(kinds),
            "guesses half of the outlines": len(kinds) // 2,
            "one corner too many allowed": kinds.count(state.corners) + kinds.count(max(state.corners + 1, 3)),
            "stops before the bottom": len(upper),
        }
