from trace_tasks_core import Draws, Guesses, Levels, Solution, require

from .dials import SEEING, Dial, viewed
from .misreadings import time_on
from .scene import DialTask
from .times import DAY, HOUR, MINUTES_PER_ALARM_TICK, apart, at_tick, gap, hands, hhmm, random_time
from .working import dial_reading, hand, read, waiting


class ClockAlarmWaitTask(DialTask):
    """Count the minutes from the time on a clock until the hour hand reaches the alarm hand."""

    answer_type = "integer"
    annotation_type = "segment_map"
    roles = ("hour_hand", "minute_hand", "alarm_hand")
    reasoning = ("reading", "formula_evaluation")
    levels = SEEING | Levels(
        minute_grain=(10, 5, 5, 1, 1, 1, 1, 1, 1, 1),
        alarm_grain=(60, 60, 12, 12, 12, 12, 12, 12, 12, 12),
        most_tilt=(0, 0, 0, 0, 75, 10, 45, 180, 180, 180),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Dial:
        time = random_time(draws.answer, draws.level.minute_grain)
        alarm = draws.answer.pick(range(0, DAY, draws.level.alarm_grain))
        require(apart(*hands(time), alarm / 2))
        return viewed(draws, Dial(time, alarm=alarm))

    def solve(self, state: Dial, query: str) -> Solution:
        time, alarm = read(time_on(state)), state.alarm or 0
        wait, pointing = (alarm - time) % DAY, at_tick(alarm // MINUTES_PER_ALARM_TICK)
        worth = f", at {MINUTES_PER_ALARM_TICK} minutes a tick" if alarm % HOUR else ""
        steps = [
            *dial_reading(state),
            f"The dashed arrow, {hand('alarm')}, is {pointing}{worth}, so the alarm is set for {hhmm(alarm)}.",
            *waiting(time, wait),
        ]
        return Solution(wait, {role: f"clock.{role.removesuffix('_hand')}" for role in self.roles}, steps)

    def meaning(self, state: Dial) -> object:
        return "alarm", state.time, state.alarm

    def partial(self, state: Dial, query: str) -> Guesses:
        time, alarm = state.time, state.alarm or 0
        return {
            "minute hand ignored": (alarm - time // HOUR * HOUR) % DAY,
            "alarm read to the hour": (alarm // HOUR * HOUR - time) % DAY,
            "the shorter way round": gap(alarm, time, DAY),
        }
