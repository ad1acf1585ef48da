from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from trace_tasks_core import Draws, Guesses, Levels, Solution, TracedAs, listing, mention, require

from .grids import Boxes, Digits, exchanged, showing
from .scene import GRID, Grid, SudokuTask, solved_puzzle


@dataclass(frozen=True)
class State(Grid):
    digits: Annotated[Digits, TracedAs("grid")]
    cell: int
    boxes: Boxes = ()
    sway: int = 0
    dotted: float = 0.0


class SudokuCellDigitTask(SudokuTask[State]):
    """Read the digit in a given row and column of a sudoku."""

    edition = 1
    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = GRID | Levels(digits_given=(7, 14, 22, 30, 44, 54, 62, 62, 104, 116), jigsaw=(False,) * 9 + (True,))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        solution, layout = solved_puzzle(draws)
        asked = draws.setup.pick(layout.cells)
        others = draws.answer.sample([cell for cell in layout.cells if cell != asked], draws.level.digits_given - 1)
        require(draws.belongs(sorted([asked, *others])))
        wanted = draws.aim(range(1, layout.size + 1))
        digits = exchanged(showing(solution, [asked, *others]), solution[asked], wanted)
        return State(digits, asked, layout.boxes, draws.level.sway, draws.level.dotted)

    def solve(self, state: State, query: str) -> Solution:
        row, column = divmod(state.cell, state.layout.size)
        digit, place = state.digits[state.cell], f"cell_{state.cell}"
        along = listing(state.digits[cell] or "a blank" for cell in range(state.cell - column, state.cell + 1))
        steps = [
            f"From the left, row {row + 1} begins with {along}.",
            f"Its cell in column {column + 1} holds {mention(digit, place)}.",
        ]
        return Solution(digit, place, steps)

    def meaning(self, state: State) -> object:
        return state.digits, state.cell, *state.irregularity

    def slots(self, state: State) -> Mapping[str, object]:
        row, column = divmod(state.cell, state.layout.size)
        return {**super().slots(state), "row": row + 1, "column": column + 1}

    def partial(self, state: State, query: str) -> Guesses:
        digits, size = state.digits, state.layout.size
        row, column = divmod(state.cell, size)
        return {
            "row and column swapped": digits[column * size + row],
            "rows counted from the bottom": digits[(size - 1 - row) * size + column],
            "any digit of the row": [digits[cell] for cell in state.layout.units[state.cell]["row"]],
        }
