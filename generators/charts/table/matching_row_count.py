from trace_tasks_core import Draws, Guesses, Solution, counted

from .records import Table, blank_table, number_condition, plant, word_condition
from .scene import TableTask

# For each level: the conditions, and the greatest count.
_LEVELS = ((2, 3), (2, 4), (2, 5), (3, 5), (4, 6))


class ChartsMatchingRowCountTask(TableTask):
    """Count the rows that meet two to four conditions on their words and numbers."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        rng, (count, most), (names, columns, rows) = draws.setup, _LEVELS[level - 1], blank_table(draws, level)
        conditions = [word_condition(rng, columns, 0), number_condition(rng, columns, len(columns) - 1)]
        if count > 2:
            conditions.append(number_condition(rng, columns, len(columns) - 2))
        if count > 3:
            conditions.append(word_condition(rng, columns, 1, negated=True))
        plant(draws.answer, columns, rows, conditions, draws.aim(range(most + 1)))
        return Table(names, columns, tuple(map(tuple, rows)), tuple(conditions))

    def solve(self, state: Table, query: str) -> Solution:
        first, rest, found = state.conditions[:1], state.conditions[1:], state.matching(state.conditions)
        steps = [
            f"{state.spoken(first)} for {state.listed(state.matching(first))}.",
            f"Requiring also that {state.spoken(rest)} leaves {state.listed(found)}.",
            f"That makes {counted(len(found), 'row')}.",
        ]
        return Solution(len(found), [f"name_{row}" for row in found], steps)

    def slots(self, state: Table) -> dict[str, str]:
        return {"conditions": state.spoken(state.conditions)}

    def partial(self, state: Table, query: str) -> Guesses:
        return {
            "first condition only": len(state.matching(state.conditions[:1])),
            "last condition ignored": len(state.matching(state.conditions[:-1])),
            "commonest word": list(map(len, state.with_commonest_word())),
        }
