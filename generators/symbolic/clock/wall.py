"""A wall of lettered clocks, which the ranking tasks share."""

from dataclasses import dataclass, replace

from trace_tasks_core import LETTERS, Draws, Things, require
from trace_tasks_core.draw import Canvas, Look

from .scene import ClockTask, Dial, Shown, draw_wall
from .times import DAY, HOUR, clear
from .working import TIME, clock_reading, hour_hand_rounded, lettered

GLANCE = 10
"""The minutes in which the hour hand turns 5 degrees, which is as finely as it is read at a glance."""

_CLOSEST = 3
"""The fewest minutes between two clocks."""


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

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.times)]

    def ranked(self, descending: bool) -> list[str]:
        """The letters, from the earliest clock to the latest or the other way."""
        return sorted(self.letters, key=lambda letter: self.times[LETTERS.index(letter)], reverse=descending)

    def readings(self) -> str:
        """The rationale's opening."""
        return " ".join(self.clocks().steps)

    def clocks(self) -> Things[int]:
        """The clocks, with the steps that read each."""
        clocks = lettered("clock", self.times)
        steps = [clock_reading(clock.value, f"clock {clock.name}", clock.id) for clock in clocks]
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


class WallTask(ClockTask[Wall]):
    reasoning = ("reading", "ranking")

    def shown(self, state: Wall) -> Shown:
        return {f"Clock {letter}": Dial(time) for letter, time in zip(state.letters, state.times, strict=True)}

    def draw(self, state: Wall, look: Look) -> Canvas:
        return draw_wall(state.times, look)

    def meaning(self, state: Wall) -> object:
        return sorted(state.times)
