from trace_tasks_core import Draws, Guesses, Solution, Task, counted, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CLOCK, Dial, draw_single
from .times import apart, hands, hhmm, random_time, reading

# For each level: the grain of the minutes, the grain of the seconds, and the tilts of the dial.
_LEVELS = ((15, 5, (0,)), (5, 5, (0,)), (1, 5, (0,)), (1, 1, (0,)), (1, 1, range(-75, 76, 15)))


class ClockTimeReadoutTask(Task[Dial]):
    """Read the hours, minutes and seconds from a clock with three hands."""

    scene = CLOCK
    answer_type = "time"
    annotation_type = "point_map"
    roles = ("hour_tip", "minute_tip", "second_tip")
    reasoning = ("reading",)

    def sample(self, draws: Draws, query: str, level: int) -> Dial:
        minutes, seconds, tilts = _LEVELS[level - 1]
        tilt = draws.setup.pick(tilts)
        time, second = random_time(draws.answer, minutes), draws.answer.pick(range(0, 60, seconds))
        require(apart(*hands(time), second * 6))
        return Dial(time, second, tilt=tilt)

    def solve(self, state: Dial, query: str) -> Solution:
        second = state.second or 0
        steps = [f"On the clock, {reading(state.time)}.", f"The thin second hand shows {counted(second, 'second')}."]
        return Solution(f"{hhmm(state.time)}:{second:02}", {role: f"clock.{role}" for role in self.roles}, steps)

    def draw(self, state: Dial, look: Look) -> Canvas:
        return draw_single(state, look)

    def meaning(self, state: Dial) -> object:
        return state.time, state.second

    def partial(self, state: Dial, query: str) -> Guesses:
        return {
            "second hand ignored": [f"{hhmm(state.time)}:{second:02}" for second in {*range(0, 60, 5), state.second}]
        }
