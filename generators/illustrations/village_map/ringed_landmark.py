from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, only

from .scene import VillageTask
from .village import Village, settle
from .words import ninth


class RingedLandmarkTask(VillageTask):
    """Name the landmark inside the ring, as the legend does."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("reading", "matching")
    levels = Levels(landmarks=(4, 5, 6, 7, 8), scenery=(0.2, 0.35, 0.5, 0.7, 0.85))
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        village = settle(draws, draws.level.landmarks, draws.level.scenery)
        village = village.moved(draws.answer.shuffled(spot for _, spot in village.landmarks))
        return replace(village, ring=village.spot_of(draws.aim(sorted(kind for kind, _ in village.landmarks))))

    def solve(self, state: Village, query: str) -> Solution:
        kind, spot = only(thing for thing in state.landmarks if thing.spot == state.ring)
        steps = [
            f"The {mention('ring', kind)} is at the {ninth(state, spot)} of the map.",
            f"The symbol inside it matches the legend's entry for the {kind}.",
        ]
        return Solution(kind, kind, steps)

    def meaning(self, state: Village) -> object:
        return state.ring, sorted((kind, spot) for kind, spot in state.landmarks)

    def partial(self, state: Village, query: str) -> Guesses:
        return {"the ring ignored": [kind for kind, _ in state.landmarks]}
