from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, require
from trace_tasks_core.draw import bearing, distance, polar, to_segment

from .scene import VillageTask
from .village import WINDS, Village, settle

# For each level: the landmarks, the share of plots with scenery, and where north may point.
_LEVELS = (
    (3, 0.3, (0,)),
    (5, 0.5, (0,)),
    (6, 0.6, (90, 180, 270)),
    (7, 0.7, range(45, 360, 45)),
    (8, 0.85, range(45, 360, 90)),
)
_SLACK = 0.14  # the sine of 8 degrees, where the next wind begins at 22.5
_LEAST_APART = 190
_ON_PAGE = ("top", "upper right", "right", "lower right", "bottom", "lower left", "left", "upper left")


def _heading(village: Village) -> float:
    """From the first landmark to the second, in eighths of a turn from the top of the page."""
    return bearing(*map(village.spot_of, village.asked)) / 45


class CompassDirectionTask(VillageTask):
    """Give the compass direction from one landmark to another, by a compass rose that may be turned."""

    answer_type = "string"
    annotation_type = "point_map"
    roles = ("from", "to")
    reasoning = ("spatial_relations", "transformation")

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        count, fill, norths = _LEVELS[level - 1]
        north, village = draws.setup.pick(norths), settle(draws, count, fill)
        first, second, *others = village.landmarks
        free = [plot for plot in village.land.plots if all(plot != spot for _, spot in others)]
        origin, wind = draws.answer.pick(free), list(WINDS).index(draws.aim(list(WINDS)))
        far = polar(origin, 1300, north + 45 * wind)
        ahead = [
            p for p in free if (d := distance(origin, p)) > _LEAST_APART and to_segment(p, origin, far) < _SLACK * d
        ]
        require(ahead)
        village = village.moved([origin, draws.answer.pick(ahead), *(spot for _, spot in others)])
        return replace(village, north=north, asked=(first.kind, second.kind))

    def solve(self, state: Village, query: str) -> Solution:
        (origin, goal), eighth = state.asked, round(_heading(state)) % 8
        wind = list(WINDS)[(eighth - state.north // 45) % 8]
        steps = [
            f"On the compass rose, north points toward the {_ON_PAGE[state.north // 45]} of the page.",
            f"From the {origin}, the {goal} lies toward the {_ON_PAGE[eighth]} of the page, which is {WINDS[wind]}.",
        ]
        return Solution(wind, {"from": origin, "to": goal}, steps)

    def meaning(self, state: Village) -> object:
        return state.north, [state.spot_of(kind) for kind in state.asked]

    def slots(self, state: Village) -> dict[str, object]:
        return dict(zip(("origin", "goal"), state.asked, strict=True))

    def partial(self, state: Village, query: str) -> Guesses:
        winds, heading = list(WINDS), _heading(state)
        return {
            "north taken to be up": winds[round(heading) % 8],
            "four winds only": winds[2 * round((heading - state.north / 45) / 2) % 8],
        }
