from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, require

from .game import Game
from .grid import grid_of
from .rules import Field, members, neighbours
from .scene import BOARDS, MinesweeperTask
from .working import pointed

_NUMBERS = range(1, 5)
_MINED, _CLICKED, _FLAGGED = 0.28, 0.88, 0.5


class MinesweeperCellNumberTask(MinesweeperTask):
    """Read the number in a given cell."""

    answer_type = "integer"
    annotation_type = "bbox"
    reasoning = ("reading",)
    levels = BOARDS | Levels(
        columns=(5, 6, 8, 10, 12, 14, 18, 22, 26, 26),
        rows=(4, 6, 7, 8, 10, 12, 16, 20, 24, 26),
        label_step=(1, 1, 1, 1, 1, 1, 2, 5, 10, 26),
    )
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        rng, columns, rows = draws.answer, draws.level.columns, draws.level.rows
        cell = draws.setup.below(columns * rows)
        around = neighbours(columns, rows)[cell]
        require(around.bit_count() > _NUMBERS[-1])
        grid, near = grid_of(columns, rows), rng.shuffled(members(around))[: draws.aim(_NUMBERS)]
        mines = grid.scattered(rng, _MINED) & ~(around | 1 << cell) | sum(1 << other for other in near)
        opened = grid.flooded((grid.scattered(rng, _CLICKED) | 1 << cell) & ~mines, mines)
        field = Game(grid, mines, opened, mines & grid.scattered(rng, _FLAGGED)).field()
        return replace(field, asked=field.name(cell), label_step=draws.level.label_step)

    def solve(self, state: Field, query: str) -> Solution:
        name, cell = state.asked, state.index(state.asked)
        steps = [
            f"Column {name[0]} and row {name[1:]} meet at {pointed(state, [cell])}.",
            f"That cell is open and shows {state.cells[cell]}.",
        ]
        return Solution(int(state.cells[cell]), name, steps)

    def slots(self, state: Field) -> dict[str, str]:
        return {"cell": state.asked}

    def partial(self, state: Field, query: str) -> Guesses:
        cells, around = state.cells, state.around[state.index(state.asked)]
        return {
            "a neighboring cell read": [int(cells[other]) for other in members(around & state.opened)],
            "the highest number": int(max(filter(str.isdigit, cells))),
        }
