"""A wall of lettered clocks, which the ranking tasks share."""

from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Task, listing, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CLOCK, draw_wall
from .times import clear, labelled

GLANCE = 10
"""The minutes in which the hour hand turns 5 degrees, which is as finely as it is read at a glance."""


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
        """The rationale's first step."""
        return f"The clocks show {listing(f'{clock.label} {clock.time}' for clock in labelled(self.times))}."


def rising_times(draws: Draws, count: int, grain: int, spread: int) -> list[int]:
    """Different times in order.

    The first two share an hour, as do the last two (of three, only one pair does). A pair lies at most `spread`
    minutes apart, so that its hour hands look alike and the minute hands must be read.
    """
    rng = draws.setup
    hours = sorted(rng.sample(range(12), max(2, count - 2)))
    times = [hour * 60 + rng.pick(range(0, 60, grain)) for hour in hours]
    for at in (0, len(hours) - 1) if count > 3 else (rng.below(2),):
        later = rng.pick(range(max(3, grain), spread + 1, grain))
        times[at] = hours[at] * 60 + rng.pick(range(0, 60 - later, grain))
        times.append(times[at] + later)
    times.sort()
    require(clear(*times) and all(times[i] - times[i - 1] >= 3 for i in range(1, count)))
    return times


class WallTask(Task[Wall]):
    scene = CLOCK
    reasoning = ("reading", "ranking")

    def draw(self, state: Wall, look: Look) -> Canvas:
        return draw_wall(state.times, look)

    def meaning(self, state: Wall) -> object:
        return sorted(state.times)
