from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, require

from .dials import SEEING, Dial, viewed
from .misreadings import time_on
from .scene import DialTask
from .times import DAY, DEGREES_PER_HOUR, DEGREES_PER_TICK, HOUR, apart, at_tick, hands, hhmm, random_time
from .working import dial_reading, hand, read


class ClockTimeReadoutTask(DialTask):
    """Read the hours, minutes and seconds from a clock with three hands."""

    answer_type = "time"
    annotation_type = "point_map"
    roles = ("hour_tip", "minute_tip", "second_tip")
    reasoning = ("reading",)
    levels = SEEING | Levels(
        minute_grain=(15, 5, 1, 1, 1, 1, 1, 1, 1, 1),
        second_grain=(5, 5, 5, 1, 1, 1, 1, 1, 1, 1),
        most_tilt=(0, 0, 0, 0, 75, 10, 45, 180, 180, 180),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Dial:
        time = random_time(draws.answer, draws.level.minute_grain)
        second = draws.answer.pick(range(0, 60, draws.level.second_grain))
        require(apart(*hands(time), second * 6))
        return viewed(draws, Dial(time, second))

    def solve(self, state: Dial, query: str) -> Solution:
        time, second = read(time_on(state)), state.second or 0
        steps = [
            *dial_reading(state, tips=True),
            f"Last, {hand('second', tip=True)} is {at_tick(second)} ({counted(second, 'second')}).",
        ]
        return Solution(f"{hhmm(time)}:{second:02}", {role: f"clock.{role}" for role in self.roles}, steps)

    def meaning(self, state: Dial) -> object:
        return state.time, state.second

    def partial(self, state: Dial, query: str) -> Guesses:
        seconds = {*range(0, 60, 5), state.second}
        hour_hand, minute_hand = hands(state.time)
        swapped = int(minute_hand // DEGREES_PER_HOUR) * HOUR + round(hour_hand / DEGREES_PER_TICK) % HOUR
        any_hour = range(state.time % HOUR, DAY, HOUR)
        return {
            "second hand ignored": [f"{hhmm(state.time)}:{second:02}" for second in seconds],
            "hour hand ignored": [f"{hhmm(time)}:{state.second:02}" for time in any_hour],
            "hands swapped": f"{hhmm(swapped)}:{state.second:02}",
        }
