from dataclasses import dataclass
from itertools import chain, pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention
from trace_tasks_core.draw import Canvas, Look, Point, bearing, distance, to_segment

from .lattice import Form, Spot, inward_corners, square
from .tangle import Laying, Tangle, TangleTask, draw_tangle

_PLAIN_SHAPES = (0, 3, 4, 4, 5, 6)
_ANSWERS = 9
_CORNER_SIZE = 16
_COMPASS = ("up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left")


@dataclass(frozen=True)
class State:
    tangle: Tangle

    def corners(self) -> tuple[Spot, ...]:
        """Those of the tagged outline, clockwise from the tag."""
        tag = self.tangle.tags[0]
        corners = self.tangle.outlines[tag.outline].corners
        first = min(range(len(corners)), key=lambda at: to_segment(tag.at, corners[at - 1], corners[at]))
        return corners[first:] + corners[:first]


def _heading(start: Point, end: Point) -> str:
    return _COMPASS[round(bearing(start, end) / 45) % len(_COMPASS)]


def _turn(before: Spot, at: Spot, after: Spot) -> float:
    """Degrees to the right, from -180 to 180."""
    return (bearing(at, after) - bearing(before, at) + 180) % 360 - 180


class CornerCountTask(TangleTask[State]):
    """Follow the tagged outline through those that cross it, and count its corners."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")
    levels = Levels(
        intricate_outlines=(2, 2, 3, 3, 3, 4, 4, 5, 5, 6),
        plain_outlines=(0, 1, 1, 2, 4, 5, 7, 8, 9, 10),
        colors=(7, 7, 7, 4, 3, 2, 1, 1, 1, 1),
        most_corners=(6, 7, 8, 9, 10, 11, 13, 15, 16, 17),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        counts = range(max(3, size.most_corners + 1 - _ANSWERS), size.most_corners + 1)
        intricate = min(size.intricate_outlines, len(counts))
        laying = Laying(draws, 2 * intricate + size.plain_outlines, least_side=2 * size.most_corners + 7)

        def in_the_thick(form: Form) -> int:
            spare = laying.side - 2 * form.reach
            return square(spare // 8, spare - spare // 8)

        # Any of the intricate outlines could carry the tag, and all are of one size whatever their corners.
        for corners in rng.sample(counts, intricate):
            laying.add(rng, corners, laying.reach(rng, size.most_corners), in_the_thick)
        tags = [laying.tag(rng, "A", outline) for outline in range(intricate)]
        for _ in range(size.plain_outlines):
            laying.add(rng, rng.pick(_PLAIN_SHAPES))
        return State(laying.tangle([draws.answer.pick(tags)]))

    def solve(self, state: State, query: str) -> Solution:
        route = [state.tangle.tags[0].at, *state.corners()]
        names = [f"corner_{number}" for number in range(1, len(route))]
        legs = [
            f"{_heading(*leg)} to {mention(f'corner {number}', f'corner_{number}')}"
            for number, leg in enumerate(pairwise(route), 1)
        ]
        steps = [
            f"Start at {mention('tag A', 'tag_A')} and go clockwise, straight on wherever another line crosses.",
            f"The outline runs {'; '.join(legs)}.",
            f"From there it runs {_heading(route[-1], route[0])} to the tag again, with no further turn.",
        ]
        return Solution(len(names), names, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, paths = draw_tangle(state.tangle, look)
        outlines, tagged = state.tangle.outlines, state.tangle.tags[0].outline
        others = [path for number, path in enumerate(paths) if number != tagged and outlines[number].corners]
        rivals = list(chain(*others))
        where = dict(zip(outlines[tagged].corners, paths[tagged], strict=True))
        for number, corner in enumerate(state.corners(), 1):
            canvas.place(f"corner_{number}", where[corner], size=_CORNER_SIZE, rivals=rivals)
        return canvas

    def partial(self, state: State, query: str) -> Guesses:
        corners, tangle = state.corners(), state.tangle
        turns = [_turn(corners[at - 2], corners[at - 1], corners[at]) for at in range(len(corners))]
        rivals = [outline for outline in tangle.outlines if outline.corners and corners[0] not in outline.corners]
        nearest = min(rivals, key=lambda rival: distance(rival.middle, tangle.tags[0].at))
        return {
            "follows a neighbouring outline": len(nearest.corners),
            "takes the outline with most corners": max(len(outline.corners) for outline in tangle.outlines),
            "inward corners missed": len(corners) - inward_corners(corners),
            "blunt corners missed": sum(abs(turn) > 60 for turn in turns),
        }
