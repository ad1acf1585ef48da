from trace_tasks_core import Draws, Guesses, Solution

from .records import Table, blank_table, number_condition, plant, word_condition
from .scene import TableTask, cell_id

# For each level: the conditions, and the fewest and the most rows to add up.
_LEVELS = ((1, 2, 3), (1, 2, 4), (2, 3, 4), (2, 3, 5), (3, 4, 6))


class ChartsFilteredSumTask(TableTask):
    """Add up one column over the rows that meet one to three conditions on other columns."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        rng, (count, *terms), (names, columns, rows) = draws.setup, _LEVELS[level - 1], blank_table(draws, level)
        measure, conditions = len(columns) - 1, [word_condition(rng, columns, 0)]
        if count > 1:
            conditions.append(number_condition(rng, columns, measure - 1))
        if count > 2:
            conditions.append(word_condition(rng, columns, 1, negated=True))
        plant(draws.answer, columns, rows, conditions, draws.answer.integer(*terms))
        for row in rows:
            row[measure] = draws.answer.integer(columns[measure].low, columns[measure].high)
        return Table(names, columns, tuple(map(tuple, rows)), tuple(conditions), measure)

    def solve(self, state: Table, query: str) -> Solution:
        found, measure = state.matching(state.conditions), state.measure or 0
        terms = [state.rows[row][measure] for row in found]
        steps = [
            f"The rows in which {state.spoken(state.conditions)} are {state.listed(found)}.",
            f"Their {state.columns[measure].header} values add up to {' + '.join(map(str, terms))} = {sum(terms)}.",
        ]
        return Solution(sum(terms), [cell_id(row, measure) for row in found], steps)

    def slots(self, state: Table) -> dict[str, str]:
        return {"conditions": state.spoken(state.conditions), "measure": state.columns[state.measure or 0].header}

    def partial(self, state: Table, query: str) -> Guesses:
        def total(rows: list[int]) -> int:
            return sum(state.rows[row][state.measure or 0] for row in rows)

        return {
            "first condition only": total(state.matching(state.conditions[:1])),
            "commonest word": list(map(total, state.with_commonest_word())),
        }
