"""A wall of lettered clocks, which the ranking tasks share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from trace_tasks_core import LETTERS, Draws, Things, require
from trace_tasks_core.draw import Canvas, Look

from .dials import Dial, View, dials_of, random_views
from .misreadings import time_on
from .scene import ClockTask, Shown, draw_wall
from .times import DAY, HOUR, clear
from .working import TIME, dial_reading, hour_hand_rounded, lettered

GLANCE = 10
"""The minutes in which the hour hand turns 5 degrees, which is as finely as it is read at a glance."""

_CLOSEST = 3
"""The fewest minutes between two clocks of a wall without runs."""

_AROUND_TWELVE = 0.4
"""The share of walls whose runs start in the hour of 11, so that the earliest and the latest look most alike."""


def _twelve_last(time: int) -> int:
    return time + DAY if time < HOUR else time


TWELVE_LAST = "12 read as latest"
LARGEST_NUMERAL = "hour hand rounded, and 12 read as latest"
RANKED_TIME = replace(
    TIME,
    slips={
        **TIME.slips,
        TWELVE_LAST: _twelve_last,
        LARGEST_NUMERAL: lambda time: _twelve_last(hour_hand_rounded(time)),
        "hour hand only": lambda time: time // HOUR,
        "minute hand only": lambda time: time % HOUR,
    },
)


@dataclass(frozen=True)
class Wall:
    times: tuple[int, ...]
    views: tuple[View, ...] = ()

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.times)]

    def dials(self) -> list[Dial]:
        return dials_of(self.times, self.views)

    def ranked(self, descending: bool) -> list[str]:
        """The letters, from the earliest clock to the latest or the other way."""
        return sorted(self.letters, key=lambda letter: self.times[LETTERS.index(letter)], reverse=descending)

    def readings(self) -> str:
        """The rationale's opening."""
        return " ".join(self.clocks().steps)

    def clocks(self) -> Things[int]:
        """The clocks, with the steps that read each."""
        dials, steps = self.dials(), list[str]()
        clocks = lettered("clock", map(time_on, dials))
        for clock, dial in zip(clocks, dials, strict=True):
            steps += dial_reading(dial, f"clock {clock.name}", clock.id)
        if min(self.times) < HOUR:
            steps.append("The times run from noon, so the hour that starts at 12:00 comes first.")
        return clocks.say(*steps)


def rising_times(draws: Draws, count: int, grain: int, spread: int) -> list[int]:
    """Different times in order.

    The first two share an hour, as do the last two (of three, only one pair does). A pair lies at most `spread`
    minutes apart, so that its hour hands look alike and the minute hands must be read.
    """
    rng = draws.setup
    hours = sorted(rng.sample(range(12), max(2, count - 2)))
    times = [hour * 60 + rng.pick(range(0, 60, grain)) for hour in hours]
    for at in (0, len(hours) - 1) if count > 3 else (rng.below(2),):
        later = rng.pick(range(max(_CLOSEST, grain), spread + 1, grain))
        times[at] = hours[at] * 60 + rng.pick(range(0, 60 - later, grain))
        times.append(times[at] + later)
    times.sort()
    require(clear(*times) and all(times[i] - times[i - 1] >= _CLOSEST for i in range(1, count)))
    return times


def _runs_of_times(draws: Draws) -> list[int]:
    """Different times in order, in runs that start in neighbouring hours. A run's hour hands all look alike."""
    rng, level, grain = draws.setup, draws.level, draws.level.minute_grain
    hour = 11 if rng.chance(_AROUND_TWELVE) else rng.below(12)
    delays, times = range(grain, max(grain, level.pair_spread) + 1, grain), list[int]()
    while len(times) < level.clocks:
        start = hour * HOUR + rng.pick(range(0, HOUR, grain))
        times += accumulate((rng.pick(delays) for _ in range(level.run_length - 1)), initial=start)
        hour += 1
    times = sorted({time % DAY for time in times[: level.clocks]})
    require(len(times) == level.clocks and clear(*times))
    return times


def wall_times(draws: Draws) -> list[int]:
    """The level's times, in order."""
    level = draws.level
    if level.run_length > 1:
        return _runs_of_times(draws)
    return rising_times(draws, level.clocks, level.minute_grain, level.pair_spread)


def hang(draws: Draws, times: Sequence[int]) -> Wall:
    """The wall with these times, from clock A on."""
    require(draws.belongs(sorted(times)))
    return Wall(tuple(times), random_views(draws, map(Dial, times), idle_second=True))


class WallTask(ClockTask[Wall]):
    reasoning = ("reading", "ranking")

    def shown(self, state: Wall) -> Shown:
        return {f"Clock {letter}": dial for letter, dial in zip(state.letters, state.dials(), strict=True)}

    def draw(self, state: Wall, look: Look) -> Canvas:
        return draw_wall(state.times, look, state.views)

    def meaning(self, state: Wall) -> object:
        return sorted(state.times)
