from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention

from .tangle import Laying, Outline, Tangle, TangleTask

_CORNERS = {"triangles": 3, "quadrilaterals": 4, "pentagons": 5}
_RIVALS = {"triangles": (4, 4, 4, 4, 5), "quadrilaterals": (3, 5, 5, 5, 5), "pentagons": (4, 4, 4, 4, 6)}
_NAMES = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
_PLACES = (
    ("top left", "top", "top right"),
    ("left", "middle", "right"),
    ("bottom left", "bottom", "bottom right"),
)
_ANSWERS = 9


def _wanted(tangle: Tangle, query: str) -> dict[str, Outline]:
    """The outlines to count, by id, from the top."""
    numbered = sorted(enumerate(tangle.outlines), key=lambda pair: pair[1].middle[::-1])
    return {f"outline_{number}": outline for number, outline in numbered if len(outline.corners) == _CORNERS[query]}


def _whereabouts(outline: Outline, side: int) -> str:
    column, row = (1 + (at > 0.58 * side) - (at < 0.42 * side) for at in outline.middle)
    return _PLACES[row][column]


class KindCountTask(TangleTask):
    """Count the triangles, the quadrilaterals or the pentagons in a tangle of outlines."""

    queries = tuple(_CORNERS)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    levels = Levels(
        outlines=(4, 6, 8, 10, 13, 16, 21, 32, 34, 36),
        colors=(7, 7, 7, 4, 3, 2, 1, 1, 1, 1),
        greatest_count=(3, 4, 5, 6, 7, 9, 11, 17, 18, 19),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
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
        return laying.tangle()

    def solve(self, state: Tangle, query: str) -> Solution:
        wanted, noun = _wanted(state, query), _NAMES[_CORNERS[query]]
        found = [mention(f"one at the {_whereabouts(outline, state.side)}", name) for name, outline in wanted.items()]
        kinds = [len(outline.corners) for outline in state.outlines if len(outline.corners) != _CORNERS[query]]
        others = [counted(kinds.count(corners), name) for corners, name in _NAMES.items() if corners in kinds]
        steps = [
            f"Following each line until it closes separates {len(state.outlines)} outlines.",
            f"From the top down, the {query} are: {listing(found)}." if found else f"No outline is a {noun}.",
            f"That leaves {listing(others)}.",
        ]
        return Solution(len(wanted), list(wanted), steps)

    def partial(self, state: Tangle, query: str) -> Guesses:
        kinds = [len(outline.corners) for outline in state.outlines]
        upper = [outline for outline in _wanted(state, query).values() if outline.middle[1] < 0.6 * state.side]
        return {
            "counts every outline": len(kinds),
            "guesses half of the outlines": len(kinds) // 2,
            "one corner too many allowed": kinds.count(_CORNERS[query]) + kinds.count(_CORNERS[query] + 1),
            "counts the commonest kind": max(map(kinds.count, _NAMES)),
            "stops before the bottom": len(upper),
        }
