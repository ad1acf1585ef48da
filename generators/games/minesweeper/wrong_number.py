from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, only, require

from .game import Game
from .grid import differing, grid_of
from .rules import COVERED, FLAG, Field, cell_names, members, neighbours
from .scene import BOARDS, MinesweeperTask
from .working import pointed


def _unequal(field: Field, cells: int) -> list[int]:
    """The numbers that are not the count of these cells around them."""
    return list(members(field.opened & differing(field.numbers, field.grid.counts(cells))))


class MinesweeperWrongNumberTask(MinesweeperTask):
    """Find the one number that differs from the count of flags around it."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("counting", "comparison")
    levels = BOARDS | Levels(
        columns=(5, 6, 8, 10, 12, 14, 16, 20, 24, 26),
        rows=(5, 6, 7, 8, 10, 12, 16, 18, 22, 26),
        flags=(4, 7, 12, 19, 30, 44, 70, 104, 160, 215),
        unflagged=(1, 3, 5, 7, 10, 14, 20, 28, 40, 50),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        sizes = draws.level
        names, grid = cell_names(sizes.columns, sizes.rows), grid_of(sizes.columns, sizes.rows)
        error, wrong = draws.setup.pick((-1, 1)), names.index(draws.aim(names))
        around = neighbours(sizes.columns, sizes.rows)[wrong]
        closed = [1 << cell for cell in draws.answer.sample(range(grid.size), sizes.flags + sizes.unflagged)]
        flags = sum(closed[: sizes.flags])
        true = (around & flags).bit_count()
        # A number with no flag near it, a blank beside a flag, or a number that could never fit would stand out.
        require(1 << wrong not in closed and true and 0 < true + error < around.bit_count())
        cells = list(Game(grid, flags, grid.flooded(grid.all ^ sum(closed), flags), flags).field().cells)
        cells[wrong] = str(true + error)
        return replace(Field.of(sizes.columns, cells), label_step=sizes.label_step)

    def solve(self, state: Field, query: str) -> Solution:
        cell = only(_unequal(state, state.mask(FLAG)))
        flags = list(members(state.around[cell] & state.mask(FLAG)))
        touched = f"{counted(len(flags), 'flag')}, at {pointed(state, flags)}"
        steps = [f"Cell {pointed(state, [cell])} shows {state.cells[cell]}, but it touches {touched}."]
        if covered := list(members(state.around[cell] & state.mask(COVERED))):
            steps.append(f"There is no flag, and so no mine, at {pointed(state, covered)}.")
        steps.append("Every other number equals the count of flags around it.")
        return Solution(state.name(cell), state.name(cell), steps)

    def partial(self, state: Field, query: str) -> Guesses:
        cells, flags = state.cells, state.mask(FLAG)
        too_high = [at for at in _unequal(state, flags) if int(cells[at]) > (state.around[at] & flags).bit_count()]
        highest = max(filter(str.isdigit, cells))
        return {
            "only numbers that are too high": list(map(state.name, too_high)),
            "every covered cell counted": list(map(state.name, _unequal(state, flags | state.mask(COVERED)))),
            "the highest number": list(map(state.name, members(state.mask(highest)))),
        }
