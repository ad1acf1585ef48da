from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution

from .bases import MetersTask
from .registers import DIALS, PLAY, Meters, blank_dials, close_tips, misreadings, random_meter, reading, working
from .scene import LABELS


class MeterReadingsTask(MetersTask):
    """Read meters whose dials turn opposite ways, settling each pointer that is close to a digit by the next dial."""

    answer_type = "ordered_list"
    reasoning = ("reading", "logic")
    levels = DIALS | PLAY | Levels(meters=(2, 2, 2, 2, 2, 2, 2, 3, 3, 3), dials=(3, 3, 4, 5, 5, 5, 6, 5, 5, 6))
    foils = (Foil("digits taken as evenly spaced", 0.8, since=7),)

    def sample(self, draws: Draws, query: str, level: int) -> Meters:
        meters = (random_meter(draws, label, blank_dials(draws)) for label in LABELS[: draws.level.meters])
        return Meters(tuple(meters), draws.level.slant)

    def solve(self, state: Meters, query: str) -> Solution:
        readings = tuple(str(reading(meter)) for meter in state.meters)
        steps = [step for meter in state.meters for step in working(meter)]
        return Solution(readings, close_tips(state.meters), steps)

    def partial(self, state: Meters, query: str) -> Guesses:
        misread = [misreadings(meter) for meter in state.meters]
        return {mistake: tuple(str(numbers[mistake]) for numbers in misread) for mistake in misread[0]}
