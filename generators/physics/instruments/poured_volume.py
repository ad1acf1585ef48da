from collections.abc import Iterable

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution

from .pouring import GLASSWARE, PouringTask, empty_vessels, fillings, misreadings, reading_step
from .pouring import Pouring as Pouring
from .scene import amount


def _total(volumes: Iterable[float]) -> float:
    return sum(round(100 * volume) for volume in volumes) / 100


class PouredVolumeTask(PouringTask):
    """Read graduated vessels with different scales at the bottom of each meniscus, and add up the named ones."""

    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("reading", "aggregation")
    levels = GLASSWARE | Levels(vessels=(2, 2, 3, 4, 4, 5, 5, 6, 6, 6), poured=(2, 2, 2, 3, 4, 3, 4, 4, 5, 5))
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Pouring:
        named = tuple(sorted(draws.setup.sample(LETTERS[: draws.level.vessels], draws.level.poured)))
        vessels = (one._replace(filled=draws.answer.pick(fillings(draws, one))) for one in empty_vessels(draws))
        return Pouring(tuple(vessels), named)

    def solve(self, state: Pouring, query: str) -> Solution:
        volumes = [vessel.volume for vessel in state.poured]
        added = f"Together that is {' + '.join(map(amount, volumes))} = {amount(_total(volumes))} mL."
        return Solution(_total(volumes), state.poured_labels, [*map(reading_step, state.poured), added])

    def meaning(self, state: Pouring) -> object:
        return sorted((vessel.capacity_ml, vessel.divisions, vessel.filled) for vessel in state.poured)

    def partial(self, state: Pouring, query: str) -> Guesses:
        misread = [(vessel, misreadings(vessel)) for vessel in state.poured]
        slips = dict.fromkeys(slip for _, volumes in misread for slip in volumes)
        guesses = {slip: _total(volumes.get(slip, vessel.volume) for vessel, volumes in misread) for slip in slips}
        coarsest = max(state.poured, key=lambda vessel: vessel.ml(1))
        guesses["only the coarsest scale read exactly"] = _total(
            vessel.volume if vessel is coarsest else volumes["nearest numerals only"] for vessel, volumes in misread
        )
        if len(state.poured) < len(state.cylinders):
            guesses["letters ignored"] = _total(vessel.volume for vessel in state.cylinders[: len(state.poured)])
        return guesses
