from collections import Counter
from dataclasses import dataclass
from itertools import chain

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, ordinal, tied_best
from trace_tasks_core.draw import Canvas, Look

from .scene import GridTask, canvas_for, draw_headed, page_room
from .tiles import COLOUR, SHAPE, SHAPES, Grid, cell_name, frozen, palette


@dataclass(frozen=True)
class State:
    grid: Grid
    row: int
    column: int
    headed: bool

    def shape(self, down: int = 0, across: int = 0) -> str:
        return self.grid[self.row + down][self.column + across].split()[SHAPE]


class PatternGridCellShapeTask(GridTask[State]):
    """Name the shape in one cell, which is given by its headings or by counting rows and columns."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("reading",)
    levels = Levels(side=(2, 3, 4, 6, 8, 12, 12, 16, 20, 24), headed=(True,) * 6 + (False,) * 4)
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, side, headed = draws.setup, draws.level.side, draws.level.headed
        border = 0 if headed else side // 4  # where counting is no work
        row, column = (rng.integer(border, side - 1 - border) for _ in range(2))
        tiles = palette(rng, 3, len(SHAPES))
        grid = [[draws.answer.pick(tiles) for _ in range(side)] for _ in range(side)]
        grid[row][column] = f"{grid[row][column].split()[COLOUR]} {draws.aim(SHAPES)}"
        return State(frozen(grid), row, column, headed)

    def solve(self, state: State, query: str) -> Solution:
        name = cell_name(state.row, state.column)
        cell = mention(self.slots(state)["cell"], name)
        return Solution(state.shape(), name, [f"The icon in {cell} is a {state.grid[state.row][state.column]}."])

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = canvas_for(look, state.grid)
        draw_headed(canvas, look, state.grid, page_room(canvas, look, state.grid), headings=state.headed)
        return canvas

    def meaning(self, state: State) -> object:
        return state.grid, state.row, state.column

    def slots(self, state: State) -> dict[str, str]:
        row, column = ordinal(state.row + 1), ordinal(state.column + 1)
        counted = f"the {row} row from the top and the {column} column from the left"
        return {"cell": f"cell {cell_name(state.row, state.column)}" if state.headed else counted}

    def prompt_notes(self, state: State) -> list[str]:
        return ["names"] * state.headed

    def partial(self, state: State, query: str) -> Guesses:
        shapes = Counter(tile.split()[SHAPE] for tile in chain(*state.grid))
        return {
            "one row off": state.shape(down=-1),
            "one column off": state.shape(across=-1),
            "row and column swapped": state.grid[state.column][state.row].split()[SHAPE],
            "commonest shape": tied_best(shapes, shapes.values()),
        }
