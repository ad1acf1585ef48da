from trace_tasks_core import Draws, Guesses, Levels, Solution

from .pouring import GLASSWARE, Pouring, PouringTask, empty_vessels, fillings, misreadings, reading_step


class LiquidVolumeTask(PouringTask):
    """Read one named graduated vessel at the bottom of its meniscus."""

    answer_type = "number"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = GLASSWARE | Levels(vessels=(2, 2, 3, 4, 4, 4, 5, 5, 6, 6))

    def sample(self, draws: Draws, query: str, level: int) -> Pouring:
        empty = empty_vessels(draws)
        named = draws.setup.pick(empty)
        ticks = {named.ml(tick): tick for tick in fillings(draws, named)}
        aimed = ticks[draws.aim(list(ticks))]
        vessels = (
            one._replace(filled=aimed if one is named else draws.answer.pick(fillings(draws, one))) for one in empty
        )
        return Pouring(tuple(vessels), (named.label,))

    def solve(self, state: Pouring, query: str) -> Solution:
        (named,) = state.poured
        return Solution(named.volume, named.label, [reading_step(named)])

    def meaning(self, state: Pouring) -> object:
        return sorted((one in state.poured, one.capacity_ml, one.divisions, one.filled) for one in state.cylinders)

    def partial(self, state: Pouring, query: str) -> Guesses:
        (named,) = state.poured
        between = range(named.numeral_below, named.numeral_below + named.numbered_every)
        return {
            **{slip: round(volume, 2) for slip, volume in misreadings(named).items()},
            "any tick between the two numerals": [named.ml(tick) for tick in between],
            "the first vessel read": state.cylinders[0].volume,
            "the fullest vessel read": max(vessel.volume for vessel in state.cylinders),
        }
