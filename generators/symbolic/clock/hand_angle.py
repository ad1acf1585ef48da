from functools import cache

from trace_tasks_core import Dealt, Draws, Guesses, Solution, Task
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.splits import family_split

from .scene import CLOCK, Dial, draw_single
from .times import DAY, clear, gap, hands, reading

# For each level: the grain of the minutes, and the tilts of the dial.
_LEVELS = ((5, (0,)), (2, (0,)), (1, (0,)), (1, range(-90, 91, 30)), (1, range(-165, 166, 15)))
_WAYS = {
    "smaller_angle": "The shorter way between them",
    "larger_angle": "The longer way between them",
    "clockwise_angle": "Clockwise from the hour hand, the turn",
}


def _between(hour: float, minute: float, query: str) -> float:
    if query == "clockwise_angle":
        return (minute - hour) % 360
    return gap(hour, minute) if query == "smaller_angle" else 360 - gap(hour, minute)


def _family(time: int) -> Dealt:
    return Dealt(("angle", time % 5), time // 5, DAY // 5)


@cache
def _times_by_angle(query: str, grain: int, split: str) -> dict[float, list[int]]:
    found: dict[float, list[int]] = {}
    for time in range(0, DAY, grain):
        if clear(time) and family_split(CLOCK.scene_id, _family(time)) == split:
            found.setdefault(_between(*hands(time), query), []).append(time)
    return found


class ClockHandAngleTask(Task[Dial]):
    """Work out the angle between the hour hand and the minute hand, exactly, from the time that they show."""

    scene = CLOCK
    queries = tuple(_WAYS)
    answer_type = "number"
    annotation_type = "segment_map"
    roles = ("hour_hand", "minute_hand")
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Dial:
        grain, tilts = _LEVELS[level - 1]
        tilt, times = draws.setup.pick(tilts), _times_by_angle(query, grain, draws.split)
        return Dial(draws.answer.pick(times[draws.aim(list(times))]), tilt=tilt)

    def solve(self, state: Dial, query: str) -> Solution:
        hour, minute = hands(state.time)
        angle = _between(hour, minute, query)
        steps = [
            f"On the clock, {reading(state.time)}.",
            f"From the 12, the hour hand has turned {hour:g}° and the minute hand {minute:g}°.",
            f"{_WAYS[query]} is {angle:g}°.",
        ]
        return Solution(angle, {"hour_hand": "clock.hour", "minute_hand": "clock.minute"}, steps)

    def draw(self, state: Dial, look: Look) -> Canvas:
        return draw_single(state, look)

    def meaning(self, state: Dial) -> object:
        return state.time

    def family(self, state: Dial) -> object:
        return _family(state.time)

    def partial(self, state: Dial, query: str) -> Guesses:
        return {
            "hour hand left on its numeral": _between(state.time // 60 * 30.0, hands(state.time)[1], query),
            "always the shorter way": gap(*hands(state.time)),
        }
