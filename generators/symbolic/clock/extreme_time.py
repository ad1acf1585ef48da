from trace_tasks_core import Draws, Guesses, Solution, tied_best

from .times import hhmm
from .wall import GLANCE, Wall, WallTask, rising_times

# For each level: the clocks, the grain of their times, and the most minutes between two that share an hour.
_LEVELS = ((4, 10, 20), (4, 5, 10), (5, 5, 10), (6, 5, 10), (6, 1, 7))


class ClockExtremeTimeTask(WallTask):
    """Find the clock that shows the earliest, or the latest, time."""

    queries = ("earliest", "latest")
    answer_type = "option_letter"
    annotation_type = "bbox"

    def sample(self, draws: Draws, query: str, level: int) -> Wall:
        times = rising_times(draws, *_LEVELS[level - 1])
        extreme = times[0] if query == "earliest" else times[-1]
        hung = draws.setup.shuffled(times)
        now, wanted = hung.index(extreme), draws.aim_option(len(hung))
        hung[now], hung[wanted] = hung[wanted], hung[now]
        return Wall(tuple(hung))

    def solve(self, state: Wall, query: str) -> Solution:
        letter = state.ranked(query == "latest")[0]
        time = hhmm(state.times[state.letters.index(letter)])
        return Solution(letter, f"option_{letter}", [state.readings(), f"The {query} is {time}, on clock {letter}."])

    def options(self, state: Wall) -> str:
        return state.letters

    def partial(self, state: Wall, query: str) -> Guesses:
        (best, sign), guesses = (min, -1) if query == "earliest" else (max, 1), {}
        for hand, part in (("hour", 0), ("minute", 1)):
            values = [divmod(time, 60)[part] for time in state.times]
            guesses[f"{hand} hand only"] = tied_best(state.letters, values, sign)
        lettered = zip(state.letters, state.times, strict=True)
        guesses["hour hand to 5 degrees"] = [k for k, time in lettered if abs(time - best(state.times)) <= GLANCE]
        return guesses
