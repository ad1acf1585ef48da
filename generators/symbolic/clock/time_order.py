from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

from trace_tasks_core import LETTERS, Draws, Foil, Guesses, Levels, Solution, direction

from .dials import SEEING
from .wall import GLANCE, RANKED_TIME, TWELVE_LAST, Wall, WallTask, hang, wall_times
from .working import HOUR_HAND_ROUNDED

_THE_TIME = replace(RANKED_TIME, name="the time")


@cache
def _orders(count: int) -> list[tuple[str, ...]]:
    return list(permutations(LETTERS[:count]))


class ClockTimeOrderTask(WallTask):
    """Put lettered clocks in order of the times that they show."""

    queries = ("earliest_first", "latest_first")
    answer_type = "ordered_list"
    annotation_type = "bbox_sequence"
    levels = SEEING | Levels(
        clocks=(3, 4, 4, 5, 6, 6, 6, 6, 6, 6),
        minute_grain=(5, 10, 5, 5, 1, 1, 1, 1, 1, 1),
        pair_spread=(20, 20, 15, 10, 7, 5, 3, 3, 2, 1),
        run_length=(1, 1, 1, 1, 1, 2, 2, 3, 3, 3),
    )
    foils = (Foil(HOUR_HAND_ROUNDED, 0.33), Foil(TWELVE_LAST, 0.35))
    version = 2
    edition = 3

    def sample(self, draws: Draws, query: str, level: int) -> Wall:
        times = wall_times(draws)
        times.sort(key=lambda time: -direction(query).sign * time)
        hung = dict(zip(draws.aim(_orders(len(times))), times, strict=True))
        return hang(draws, [hung[letter] for letter in sorted(hung)])

    def solve(self, state: Wall, query: str) -> Solution:
        return state.clocks().ranked(_THE_TIME, direction(query)).order()

    def partial(self, state: Wall, query: str) -> Guesses:
        times, sign = dict(zip(state.letters, state.times, strict=True)), direction(query).sign

        def looks_right(order: tuple[str, ...]) -> bool:
            return all(sign * (times[second] - times[first]) <= GLANCE for first, second in combinations(order, 2))

        return {"hour hand to 5 degrees": list(filter(looks_right, _orders(len(times))))}
