from collections.abc import Sequence

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, direction

from .dials import SEEING
from .misreadings import SLANT_IGNORED
from .wall import GLANCE, LARGEST_NUMERAL, RANKED_TIME, TWELVE_LAST, Wall, WallTask, hang, wall_times
from .working import HOUR_HAND_ROUNDED


def _extreme(times: Sequence[int], query: str) -> int:
    return max(times, key=lambda time: direction(query).sign * time)


class ClockExtremeTimeTask(WallTask):
    """Find the clock that shows the earliest, or the latest, time."""

    queries = ("earliest", "latest")
    answer_type = "option_letter"
    annotation_type = "bbox"
    levels = SEEING | Levels(
        clocks=(4, 4, 5, 6, 6, 6, 6, 6, 8, 8),
        minute_grain=(10, 5, 5, 5, 1, 1, 1, 1, 1, 1),
        pair_spread=(20, 10, 10, 10, 7, 3, 2, 2, 2, 1),
        run_length=(1, 1, 1, 1, 1, 2, 3, 3, 4, 4),
    )
    foils = (
        Foil(HOUR_HAND_ROUNDED, 0.32),
        Foil(TWELVE_LAST, 0.2),
        Foil(LARGEST_NUMERAL, 0.28),
        Foil(SLANT_IGNORED, 0.4, since=8),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Wall:
        times = wall_times(draws)
        hung = draws.setup.shuffled(times)
        now, wanted = hung.index(_extreme(times, query)), draws.aim_option(len(hung))
        hung[now], hung[wanted] = hung[wanted], hung[now]
        return hang(draws, hung)

    def solve(self, state: Wall, query: str) -> Solution:
        return state.clocks().best(RANKED_TIME, direction(query)).label()

    def options(self, state: Wall) -> str:
        return state.letters

    def partial(self, state: Wall, query: str) -> Guesses:
        extreme, clocks = _extreme(state.times, query), zip(state.letters, state.times, strict=True)
        return {"hour hand to 5 degrees": [letter for letter, time in clocks if abs(time - extreme) <= GLANCE]}
