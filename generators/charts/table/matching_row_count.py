from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution

from .filters import FILTERED, careless_matches, filtered_table
from .records import Table
from .scene import TableTask

_TESTED = ("words", "numbers", "numbers", "words", "words", "words")


class ChartsMatchingRowCountTask(TableTask):
    """Count the rows that meet two to six conditions on their words and numbers."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")
    levels = FILTERED | Levels(
        conditions=(2, 2, 2, 3, 4, 3, 4, 4, 5, 6),
        greatest_count=(3, 4, 5, 5, 6, 4, 4, 5, 6, 7),
    )
    foils = (Foil("limit included", 0.25), Foil("commonest word", 0.4, since=6))
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        return filtered_table(draws, level, _TESTED, lambda: draws.aim_count(range(draws.level.greatest_count + 1)))

    def solve(self, state: Table, query: str) -> Solution:
        return state.filtered().count()

    def slots(self, state: Table) -> dict[str, str]:
        return {"conditions": state.spoken(state.conditions)}

    def partial(self, state: Table, query: str) -> Guesses:
        counts = {name: list(map(len, ways)) for name, ways in careless_matches(state).items()}
        return {**counts, "last condition ignored": len(state.matching(state.conditions[:-1]))}
