"""A wall of lettered clocks, which the ranking tasks share."""

from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Task, listing, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CLOCK, draw_wall
from .times import clear, labelled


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


def rising_times(draws: Draws, count: int, grain: int) -> list[int]:
    """Different times in order. The first two share an hour, as do the last two, so one hand never settles it."""
    rng = draws.setup
    hours = sorted(rng.sample(range(12), max(2, count - 2)))
    hours = [hours[0], *hours, hours[-1]] if count > 3 else sorted([*hours, rng.pick(hours)])
    times = sorted(hour * 60 + rng.pick(range(0, 60, grain)) for hour in hours)
    require(clear(*times) and all(times[i] - times[i - 1] >= 3 for i in range(1, count)))
    return times


class WallTask(Task[Wall]):
    scene = CLOCK
    reasoning = ("reading", "ranking")

    def draw(self, state: Wall, look: Look) -> Canvas:
        return draw_wall(state.times, look)

    def meaning(self, state: Wall) -> object:
        return sorted(state.times)
