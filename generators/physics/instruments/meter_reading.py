from trace_tasks_core import Draws, Guesses, Solution, Task, counted, require
from trace_tasks_core.draw import Canvas, Look

from .meter import Meter, draw_meter
from .scene import INSTRUMENTS, amount

_HUNDREDTHS_PER_TICK = (2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000)
# For each level: the positions of the range switch, and the scales as (first tick, last tick, numbered every).
_LEVELS = (
    (0, ((0, 10, 2), (0, 12, 2), (0, 15, 5), (0, 20, 5), (0, 16, 2))),
    (0, ((0, 20, 4), (0, 25, 5), (0, 30, 5), (0, 30, 10), (0, 40, 10))),
    (3, ((0, 20, 4), (0, 25, 5), (0, 30, 5), (0, 30, 10), (0, 40, 10))),
    (4, ((0, 40, 10), (0, 50, 10), (-10, 30, 10), (-20, 20, 10), (-10, 40, 10))),
    (6, ((0, 60, 20), (0, 50, 25), (-20, 40, 20), (-30, 30, 15), (0, 60, 10))),
)


def _value(meter: Meter, tick: int, full_scale: float) -> float:
    return round(full_scale * tick / meter.last_tick, 2)


class MeterReadingTask(Task[Meter]):
    """Read an analog meter whose needle rests on an unnumbered tick, allowing for the setting of its range switch."""

    scene = INSTRUMENTS
    answer_type = "number"
    annotation_type = "point_map"
    roles = ("needle_tip", "range")
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Meter:
        positions, scales = _LEVELS[level - 1]
        unit, (first, last, every) = draws.setup.pick(("V", "mV", "A", "mA")), draws.setup.pick(scales)
        ranges = [step * last / 100 for step in draws.setup.sample(_HUNDREDTHS_PER_TICK, positions or 1)]
        printed, chosen = ranges[0], ranges[-1]
        ticks = [tick for tick in range(first, last) if tick % every]
        require(len(ticks := [tick for tick in ticks if draws.belongs((first, last, chosen, tick))]) > 1)
        return Meter(
            unit, first, last, every, printed, tuple(sorted(ranges[:positions])), chosen, draws.answer.pick(ticks)
        )

    def solve(self, state: Meter, query: str) -> Solution:
        tick, unit, full = state.needle_tick, state.unit, state.full_scale
        source = "The range switch is set to" if state.switch_ranges else "The scale ends at"
        reading, step = _value(state, tick, full), amount(full / state.last_tick)
        steps = [
            f"{source} {amount(full)} {unit}.",
            f"From zero to the right end there are {state.last_tick} divisions, so each is worth {step} {unit}.",
            f"The needle is {counted(abs(tick), 'division')} to the {'right' if tick > 0 else 'left'} of zero, "
            f"which makes {amount(reading)} {unit}.",
        ]
        return Solution(reading, {role: role for role in self.roles}, steps)

    def draw(self, state: Meter, look: Look) -> Canvas:
        return draw_meter(state, look)

    def meaning(self, state: Meter) -> object:
        return state.first_tick, state.last_tick, state.full_scale, state.needle_tick

    def partial(self, state: Meter, query: str) -> Guesses:
        tick, every = state.needle_tick, state.numbered_every
        between = range(tick // every * every + 1, (tick // every + 1) * every)
        return {
            "range switch ignored": _value(state, tick, state.printed_range),
            "any tick between the two numerals": [_value(state, other, state.full_scale) for other in between],
        }
