from functools import cache
from itertools import combinations, permutations

from trace_tasks_core import LETTERS, Draws, Guesses, Solution

from .times import hhmm
from .wall import GLANCE, Wall, WallTask, rising_times

# For each level: the clocks, the grain of their times, and the most minutes between two that share an hour.
_LEVELS = ((3, 5, 20), (4, 10, 20), (4, 5, 15), (5, 5, 10), (6, 1, 7))


@cache
def _orders(count: int) -> list[tuple[str, ...]]:
    return list(permutations(LETTERS[:count]))


class ClockTimeOrderTask(WallTask):
    """Put lettered clocks in order of the times that they show."""

    queries = ("earliest_first", "latest_first")
    answer_type = "ordered_list"
    annotation_type = "bbox_sequence"

    def sample(self, draws: Draws, query: str, level: int) -> Wall:
        times = rising_times(draws, *_LEVELS[level - 1])[:: 1 if query == "earliest_first" else -1]
        return Wall(tuple(time for _, time in sorted(zip(draws.aim(_orders(len(times))), times, strict=True))))

    def solve(self, state: Wall, query: str) -> Solution:
        order = state.ranked(query == "latest_first")
        times = ", ".join(hhmm(state.times[LETTERS.index(letter)]) for letter in order)
        steps = [state.readings(), f"With the {query.replace('_', ' ')}, these run {times}."]
        return Solution(tuple(order), [f"option_{letter}" for letter in order], steps)

    def partial(self, state: Wall, query: str) -> Guesses:
        descending = query == "latest_first"
        at = dict(zip(state.letters, (-time if descending else time for time in state.times), strict=True))
        return {
            "hour hand to 5 degrees": [
                order for order in _orders(len(at)) if all(at[a] - at[b] <= GLANCE for a, b in combinations(order, 2))
            ],
            "hour hand only": tuple(Wall(tuple(time // 60 for time in state.times)).ranked(descending)),
            "minute hand only": tuple(Wall(tuple(time % 60 for time in state.times)).ranked(descending)),
        }
