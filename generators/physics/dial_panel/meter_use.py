from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, require

from .bases import MetersTask
from .registers import DIALS, PLAY, Meter, Meters, blank_dials, close_tips, misreadings, random_meter, reading, working
from .scene import LABELS


def _old_and_new(draws: Draws, label: str) -> tuple[Meter, Meter]:
    dials = blank_dials(draws)
    old, new = (random_meter(draws, label, dials) for _ in range(2))
    require(reading(old) != reading(new))
    return replace(old, label=f"{label} old"), replace(new, label=f"{label} new")


def _capacity(state: Meters) -> int:
    """The reading at which a meter is back at zero."""
    return int("1" + "0" * len(state.meters[0].dials))


def _pairs(readings: Sequence[int]) -> list[tuple[int, int]]:
    return list(zip(readings[::2], readings[1::2], strict=True))


def _uses(state: Meters, readings: Sequence[int]) -> list[int]:
    return [(new - old) % _capacity(state) for old, new in _pairs(readings)]


class MeterUseTask(MetersTask):
    """Add up what dial meters counted between an old and a new reading, allowing for one that ran past its end."""

    answer_type = "integer"
    reasoning = ("reading", "aggregation")
    levels = DIALS | PLAY | Levels(meters=(1, 1, 1, 1, 1, 1, 1, 2, 2, 2), dials=(3, 3, 4, 4, 5, 5, 6, 4, 4, 5))
    foils = (Foil("digits taken as evenly spaced", 0.8, since=7),)

    def sample(self, draws: Draws, query: str, level: int) -> Meters:
        meters = [meter for label in LABELS[: draws.level.meters] for meter in _old_and_new(draws, label)]
        return Meters(tuple(meters), draws.level.slant)

    def solve(self, state: Meters, query: str) -> Solution:
        readings = [reading(meter) for meter in state.meters]
        uses = _uses(state, readings)
        steps = [step for meter in state.meters for step in working(meter)]
        for label, (old, new), use in zip(LABELS, _pairs(readings), uses, strict=False):
            if new < old:
                steps.append(f"Meter {label} ran past its end, and counted {_capacity(state)} + {new} − {old} = {use}.")
            else:
                steps.append(f"Meter {label} counted {new} − {old} = {use}.")
        if len(uses) > 1:
            steps.append(f"Together that is {' + '.join(map(str, uses))} = {sum(uses)}.")
        return Solution(sum(uses), close_tips(state.meters), steps)

    def partial(self, state: Meters, query: str) -> Guesses:
        readings, misread = [reading(meter) for meter in state.meters], [misreadings(meter) for meter in state.meters]
        guesses = {mistake: sum(_uses(state, [numbers[mistake] for numbers in misread])) for mistake in misread[0]}
        guesses["the new readings taken as the use"] = sum(readings[1::2])
        guesses["the smaller reading taken as the old one"] = sum(abs(new - old) for old, new in _pairs(readings))
        if len(readings) > 2:
            guesses["only the first meter counted"] = _uses(state, readings)[0]
        return guesses
