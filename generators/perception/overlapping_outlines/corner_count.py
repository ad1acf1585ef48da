from itertools import chain, pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention
from trace_tasks_core.draw import Canvas, Look, Point, bearing, distance, to_segment

from .lattice import Form, Spot, outward_corners, square
from .tangle import Laying, Tangle, TangleTask, draw_tangle

_PLAIN_SHAPES = (3, 4, 4, 5, 6)
_ANSWERS = 9
_CORNER_SIZE = 16
_COMPASS = ("up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left")


def _tagged_corners(tangle: Tangle) -> tuple[Spot, ...]:
    """Clockwise from the tag."""
    tag = tangle.tags[0]
    corners = tangle.outlines[tag.outline].corners
    first = min(range(len(corners)), key=lambda at: to_segment(tag.at, corners[at - 1], corners[at]))
    return corners[first:] + corners[:first]


def _heading(start: Point, end: Point) -> str:
    return _COMPASS[round(bearing(start, end) / 45) % len(_COMPASS)]


def _turn(before: Spot, at: Spot, after: Spot) -> float:
    """Degrees to the right, from -180 to 180."""
    return (bearing(at, after) - bearing(before, at) + 180) % 360 - 180


class CornerCountTask(TangleTask):
    """Follow the tagged outline through those that cross it, and count its corners."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")
    levels = Levels(
        intricate_outlines=(2, 2, 3, 3, 3, 4, 4, 5, 5, 6),
        plain_outlines=(0, 1, 1, 2, 4, 5, 7, 10, 13, 16),
        colors=(7, 7, 7, 4, 3, 2, 1, 1, 1, 1),
        most_corners=(6, 7, 8, 9, 10, 11, 13, 16, 18, 20),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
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
        return laying.tangle([draws.answer.pick(tags)])

    def solve(self, state: Tangle, query: str) -> Solution:
        route = [state.tags[0].at, *_tagged_corners(state)]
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

    def draw(self, state: Tangle, look: Look) -> Canvas:
        canvas, paths = draw_tangle(state, look)
        tagged = state.tags[0].outline
        rivals = list(chain(*paths[:tagged], *paths[tagged + 1 :]))
        where = dict(zip(state.outlines[tagged].corners, paths[tagged], strict=True))
        for number, corner in enumerate(_tagged_corners(state), 1):
            canvas.place(f"corner_{number}", where[corner], size=_CORNER_SIZE, rivals=rivals)
        return canvas

    def partial(self, state: Tangle, query: str) -> Guesses:
        corners = _tagged_corners(state)
        turns = [_turn(corners[at - 2], corners[at - 1], corners[at]) for at in range(len(corners))]
        rivals = [outline for outline in state.outlines if corners[0] not in outline.corners]
        nearest = min(rivals, key=lambda rival: distance(rival.middle, state.tags[0].at))
        return {
            "follows a neighbouring outline": len(nearest.corners),
            "takes the outline with most corners": max(len(outline.corners) for outline in state.outlines),
            "inward corners missed": len(outward_corners(corners)),
            "blunt corners missed": sum(abs(turn) > 60 for turn in turns),
        }
