from dataclasses import replace

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, listing, require

from .planning import Plan, outline
from .rules import PLAYERS, SPAN, Position, name
from .scene import DOTS, ConnectFourTask, named

_FEWEST_DISCS = 3


class ConnectFourColumnDiscsTask(ConnectFourTask):
    """Read whose discs lie in one column, from the bottom up."""

    answer_type = "string"
    annotation_type = "point_set"
    reasoning = ("reading",)
    levels = DOTS | Levels(
        columns=(5, 6, 7, 8, 9, 10, 10, 10, 12, 12),
        rows=(5, 5, 6, 7, 7, 7, 7, 7, 7, 7),
        discs=(12, 17, 24, 32, 40, 46, 48, 52, 66, 72),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        columns, rows = draws.level.columns, draws.level.rows
        column = draws.setup.below(columns)
        heights = outline(draws.setup, columns, rows, draws.level.discs + draws.setup.below(2))
        require(heights[column] >= _FEWEST_DISCS and draws.belongs(heights))
        plan = Plan(rows, heights)
        plan.expect([])
        return replace(plan.fill(draws.answer), most_dots=draws.level.most_dots, asked_column=LETTERS[column])

    def solve(self, state: Position, query: str) -> Solution:
        column = LETTERS.index(state.asked_column)
        stack = {column * SPAN + row: disc for row, disc in enumerate(state.stacks[column])}
        held = listing(f"{PLAYERS['RY'.index(disc)]} on {named(cell)}" for cell, disc in stack.items())
        step = f"From the bottom up, column {state.asked_column} has {held}."
        return Solution(state.stacks[column], list(map(name, stack)), [step])

    def meaning(self, state: Position) -> object:
        return state.rows, state.stacks, state.asked_column

    def slots(self, state: Position) -> dict[str, str]:
        return {"column": state.asked_column}

    def partial(self, state: Position, query: str) -> Guesses:
        column = LETTERS.index(state.asked_column)
        return {"read downwards": state.stacks[column][::-1], "the column before": state.stacks[column - 1]}
