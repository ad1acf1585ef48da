from trace_tasks_core import Draws, Guesses, Solution, Task, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CLOCK, Dial, draw_single
from .times import DAY, apart, gap, hands, hhmm, hour_of, random_time, reading, span

# For each level: the grain of the time, the grain of the alarm (a tick is 12 minutes), and the tilts of the dial.
_LEVELS = ((10, 60, (0,)), (5, 60, (0,)), (5, 12, (0,)), (1, 12, (0,)), (1, 12, range(-75, 76, 15)))


class ClockAlarmWaitTask(Task[Dial]):
    """Count the minutes from the time on a clock until the hour hand reaches the alarm hand."""

    scene = CLOCK
    answer_type = "integer"
    annotation_type = "segment_map"
    roles = ("hour_hand", "minute_hand", "alarm_hand")
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Dial:
        grain, alarm_grain, tilts = _LEVELS[level - 1]
        tilt = draws.setup.pick(tilts)
        time, alarm = random_time(draws.answer, grain), draws.answer.pick(range(0, DAY, alarm_grain))
        require(apart(*hands(time), alarm / 2))
        return Dial(time, alarm=alarm, tilt=tilt)

    def solve(self, state: Dial, query: str) -> Solution:
        alarm = state.alarm or 0
        wait, ticks = (alarm - state.time) % DAY, alarm % 60 // 12
        steps = [
            f"On the clock, {reading(state.time)}.",
            f"The alarm hand is {f'on tick {ticks} after' if ticks else 'on'} the {hour_of(alarm)}: {hhmm(alarm)}.",
            f"Forward from {hhmm(state.time)} to {hhmm(alarm)} is {span(wait)}.",
        ]
        return Solution(wait, {role: f"clock.{role.removesuffix('_hand')}" for role in self.roles}, steps)

    def draw(self, state: Dial, look: Look) -> Canvas:
        return draw_single(state, look)

    def meaning(self, state: Dial) -> object:
        return "alarm", state.time, state.alarm

    def partial(self, state: Dial, query: str) -> Guesses:
        return {
            "minute hand ignored": ((state.alarm or 0) - state.time // 60 * 60) % DAY,
            "alarm read to the hour": ((state.alarm or 0) // 60 * 60 - state.time) % DAY,
            "the shorter way round": gap(state.alarm or 0, state.time, DAY),
        }
