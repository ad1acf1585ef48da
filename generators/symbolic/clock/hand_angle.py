from dataclasses import replace
from functools import cache

from trace_tasks_core import Dealt, Draws, Guesses, Levels, Solution, direction
from trace_tasks_core.splits import family_split

from .dials import SEEING, Dial, viewed
from .misreadings import time_on
from .scene import CLOCK, DialTask
from .times import DAY, HOUR, clear, gap, hands
from .working import dial_reading, hand, read

_CLOCKWISE = "clockwise_angle"


def _between(hour: float, minute: float, query: str) -> float:
    if query == _CLOCKWISE:
        return (minute - hour) % 360
    both_ways = gap(hour, minute), 360 - gap(hour, minute)
    return max(both_ways, key=lambda angle: direction(query).sign * angle)


def _comparing(hour: float, minute: float, query: str) -> str:
    """The step from the hands' own angles to the one that is asked for."""
    angle = _between(hour, minute, query)
    if query == _CLOCKWISE:
        terms = f"{minute:g} − {hour:g}" if minute > hour else f"360 − {hour:g} + {minute:g}"
        return f"Clockwise from {hand('hour')} to {hand('minute')} is {terms} = {angle:g}°."
    behind, ahead = sorted((hour, minute))
    apart = ahead - behind
    return (
        f"They are {ahead:g} − {behind:g} = {apart:g}° apart one way and 360 − {apart:g} = {360 - apart:g}° the "
        f"other, and the {direction(query)} angle is {angle:g}°."
    )


def _family(time: int) -> Dealt:
    return Dealt(("angle", time % 5), time // 5, DAY // 5)


@cache
def _times_by_angle(query: str, grain: int, split: str) -> dict[float, list[int]]:
    found: dict[float, list[int]] = {}
    for time in range(0, DAY, grain):
        if clear(time) and family_split(CLOCK.scene_id, _family(time)) == split:
            found.setdefault(_between(*hands(time), query), []).append(time)
    return found


class ClockHandAngleTask(DialTask):
    """Work out the angle between the hour hand and the minute hand, exactly, from the time that they show."""

    queries = ("smaller_angle", "larger_angle", _CLOCKWISE)
    answer_type = "number"
    annotation_type = "segment_map"
    roles = ("hour_hand", "minute_hand")
    reasoning = ("reading", "formula_evaluation")
    levels = SEEING | Levels(
        minute_grain=(5, 2, 1, 1, 1, 1, 1, 1, 1, 1),
        most_tilt=(0, 0, 0, 90, 165, 180, 180, 180, 180, 180),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Dial:
        times = _times_by_angle(query, draws.level.minute_grain, draws.split)
        dial = viewed(draws, Dial(draws.answer.pick(times[draws.aim(list(times))])), idle_second=True)
        if dial.view and query != _CLOCKWISE:  # a mirror changes neither of the other angles
            return dial.seen(replace(dial.view, may_be_mirrored=False, mirrored=False))
        return dial

    def solve(self, state: Dial, query: str) -> Solution:
        time = read(time_on(state))
        (hours, minutes), (hour, minute) = divmod(time, HOUR), hands(time)
        steps = [
            *dial_reading(state),
            f"From the 12, {hand('hour')} has turned {hours} × 30 + {minutes} × 0.5 = {hour:g}°, "
            f"and {hand('minute')} {minutes} × 6 = {minute:g}°.",
            _comparing(hour, minute, query),
        ]
        proof = {"hour_hand": "clock.hour", "minute_hand": "clock.minute"}
        return Solution(_between(hour, minute, query), proof, steps)

    def prompt_notes(self, state: Dial) -> list[str]:
        return super().prompt_notes(state) + ["true_angle"] * bool(state.view)

    def meaning(self, state: Dial) -> object:
        return state.time

    def family(self, state: Dial) -> object:
        return _family(state.time)

    def partial(self, state: Dial, query: str) -> Guesses:
        return {
            "hour hand left on its numeral": _between(state.time // 60 * 30.0, hands(state.time)[1], query),
            "always the shorter way": gap(*hands(state.time)),
        }
