from trace_tasks_core import Draws, Guesses, Solution

from .records import SIZES, Table, blank_table
from .scene import TableTask


class ChartsCellValueTask(TableTask):
    """Read the number in a named row and a named column."""

    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = SIZES

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        names, columns, rows = blank_table(draws, level)
        row, measure = draws.setup.below(len(rows)), len(columns) - 1
        rows[row][measure] = draws.answer.integer(columns[measure].low, columns[measure].high)
        return Table(names, columns, tuple(map(tuple, rows)), (), measure, row, coded=draws.level.coded_columns)

    def solve(self, state: Table, query: str) -> Solution:
        column, row = state.column(state.measure or 0), state.things().named(state.names[state.peer or 0])
        return row.say(f"{column.name} is {column.reading(row.one)}.").read(column)

    def prompt_notes(self, state: Table) -> list[str]:
        return []

    def slots(self, state: Table) -> dict[str, str]:
        return {"row": state.names[state.peer or 0], "measure": state.columns[state.measure or 0].header}

    def partial(self, state: Table, query: str) -> Guesses:
        row, measure = state.peer or 0, state.measure or 0
        numbers = [value for column, value in zip(state.columns, state.rows[row], strict=True) if not column.words]
        return {"any number of the row": numbers, "the row above": state.rows[row - 1][measure]}
