from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, require

from .filters import FILTERED, careless_matches, filtered_table
from .records import Table
from .scene import TableTask

_TESTED = ("words", "numbers", "words", "numbers", "words")


class ChartsFilteredSumTask(TableTask):
    """Add up one column over the rows that meet one to five conditions on other columns."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "aggregation")
    levels = FILTERED | Levels(
        conditions=(1, 1, 2, 2, 3, 3, 4, 4, 5, 5),
        fewest_terms=(2, 2, 3, 3, 4, 3, 3, 4, 4, 5),
        most_terms=(3, 4, 4, 5, 6, 4, 5, 6, 7, 8),
    )
    foils = (Foil("limit included", 0.65),)
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        fewest, most = draws.level.fewest_terms, draws.level.most_terms
        table = filtered_table(draws, level, _TESTED, lambda: draws.answer.integer(fewest, most), summed=True)
        require(len(table.matching(table.conditions)) >= fewest)
        return table

    def solve(self, state: Table, query: str) -> Solution:
        return state.filtered().total(state.column(state.measure or 0))

    def slots(self, state: Table) -> dict[str, str]:
        return {"conditions": state.spoken(state.conditions), "measure": state.columns[state.measure or 0].header}

    def partial(self, state: Table, query: str) -> Guesses:
        def total(rows: list[int]) -> int:
            return sum(state.rows[row][state.measure or 0] for row in rows)

        return {name: list(map(total, ways)) for name, ways in careless_matches(state).items()}
