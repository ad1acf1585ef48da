from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution

from .filters import FILTERED, filtered_table, limit_guesses
from .records import Table
from .scene import TableTask

_TESTED = ("words", "numbers", "numbers", "words", "numbers")


class ChartsMatchingRowCountTask(TableTask):
    """Count the rows that meet two to five conditions on their words and numbers."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")
    levels = FILTERED | Levels(
        conditions=(2, 2, 2, 3, 4, 3, 4, 4, 5, 5),
        greatest_count=(3, 4, 5, 5, 6, 4, 4, 4, 4, 4),
    )
    foils = (Foil("limit included", 0.25), Foil("commonest word", 0.4, since=6))
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        return filtered_table(draws, level, _TESTED, lambda: draws.aim(range(draws.level.greatest_count + 1)))

    def solve(self, state: Table, query: str) -> Solution:
        return state.filtered().count()

    def slots(self, state: Table) -> dict[str, str]:
        return {"conditions": state.spoken(state.conditions)}

    def partial(self, state: Table, query: str) -> Guesses:
        return {
            "first condition only": len(state.matching(state.conditions[:1])),
            "last condition ignored": len(state.matching(state.conditions[:-1])),
            "commonest word": list(map(len, state.with_commonest_word())),
            **{name: len(rows) for name, rows in limit_guesses(state).items()},
        }
