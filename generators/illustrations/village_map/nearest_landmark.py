from collections.abc import Callable
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, require
from trace_tasks_core.draw import distance

from .scene import VillageTask
from .terrain import SIDE, Spot
from .village import Village, settle

# For each level: the landmarks, the share of plots with scenery, and the bounds in pixels on the winner's lead.
_LEVELS = ((5, 0.3, 130, 900), (6, 0.45, 90, 250), (7, 0.55, 70, 160), (8, 0.7, 55, 120), (8, 0.85, 40, 80))
_LEAST_RATIO = 1.12


def _ranked(village: Village, query: str) -> list[tuple[float, str]]:
    """The other landmarks and their distances, the winner first."""
    anchor = village.spot_of(village.asked[0])
    apart = [(distance(anchor, spot), kind) for kind, spot in village.landmarks if spot != anchor]
    return sorted(apart, reverse=query == "farthest")


class NearestLandmarkTask(VillageTask):
    """Name the landmark that is nearest to, or farthest from, another in a straight line."""

    queries = ("nearest", "farthest")
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("reference", "landmark")
    reasoning = ("spatial_relations", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        count, fill, least, most = _LEVELS[level - 1]
        village = settle(draws, count, fill)
        kinds, (anchor, *spots) = (
            [kind for kind, _ in village.landmarks],
            draws.answer.sample(village.land.plots, count),
        )
        first, second, *_ = sorted(spots, key=lambda spot: distance(anchor, spot), reverse=query == "farthest")
        near, far = sorted((distance(anchor, first), distance(anchor, second)))
        require(least <= far - near <= max(most, near * 0.2) and far >= _LEAST_RATIO * near)
        # Skip most layouts in which a single axis, or the middle of the map, points at the winner too.
        hints = [sorted(spots, key=measure)[-(query == "farthest")] for measure in _rough(anchor).values()]
        require(draws.answer.chance(0.15) or hints.count(first) < 2)
        now, wanted = spots.index(first), kinds.index(draws.aim(sorted(kinds[1:]))) - 1
        spots[now], spots[wanted] = spots[wanted], spots[now]
        return replace(village.moved([anchor, *spots]), asked=(kinds[0],))

    def solve(self, state: Village, query: str) -> Solution:
        (anchor,), ranked = state.asked, _ranked(state, query)
        apart = ", ".join(f"{kind} {round(length / 10) * 10}" for length, kind in ranked)
        steps = [
            f"From the {anchor}, the distances in pixels are about: {apart}.",
            f"The {ranked[0][1]} is the {query}, followed by the {ranked[1][1]}.",
        ]
        return Solution(ranked[0][1], {"reference": anchor, "landmark": ranked[0][1]}, steps)

    def meaning(self, state: Village) -> object:
        return state.spot_of(state.asked[0]), sorted(spot for _, spot in state.landmarks)

    def slots(self, state: Village) -> dict[str, object]:
        return {"reference": state.asked[0]}

    def partial(self, state: Village, query: str) -> Guesses:
        others = {spot: kind for kind, spot in state.landmarks if kind != state.asked[0]}
        rough = _rough(state.spot_of(state.asked[0]))
        return {name: others[sorted(others, key=measure)[-(query == "farthest")]] for name, measure in rough.items()}


def _rough(anchor: Spot) -> dict[str, Callable[[Spot], float]]:
    """Tempting stand-ins for the distance."""
    return {
        "left to right only": lambda spot: abs(spot[0] - anchor[0]),
        "top to bottom only": lambda spot: abs(spot[1] - anchor[1]),
        "from the middle of the map": lambda spot: distance(spot, (SIDE / 2, SIDE / 2)),
    }
