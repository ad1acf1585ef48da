from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from trace_tasks_core import Draws, Guesses, Reject, Solution, Stream, Task, TracedAs, counted, require
from trace_tasks_core.draw import Canvas, Look

from .grids import UNITS, Digits, filled, layout_of, showing, solved_grid
from .scene import SUDOKU, draw_sudoku, size_slots

# For each level: the grid's size, its digits, and the most clashes.
_LEVELS = ((4, 9, 3), (6, 14, 4), (6, 22, 5), (9, 28, 5), (9, 42, 6))


@dataclass(frozen=True)
class State:
    digits: Annotated[Digits, TracedAs("grid")]

    def clashes(self) -> dict[tuple[int, int], tuple[str, ...]]:
        """Each pair of cells with equal digits that share a unit, and the units that they share."""
        digits, peers = self.digits, layout_of(self.digits).peers
        return {(a, b): peers[a][b] for a in filled(digits) for b in peers[a] if a < b and digits[a] == digits[b]}


def _miswrite(rng: Stream, digits: list[int], unit: str, clashing: list[int]) -> None:
    """Change one digit so that it clashes with just one other, through this kind of unit alone."""
    layout = layout_of(digits)
    for cell in rng.deal([cell for cell in filled(digits) if cell not in clashing]):
        peers = layout.peers[cell]
        seen = [digits[other] for other in peers]
        lone = [c for c in peers if peers[c] == (unit,) and digits[c] and seen.count(digits[c]) == 1]
        if sources := [source for source in lone if source not in clashing]:
            clashing += [cell, rng.pick(sources)]
            digits[cell] = digits[clashing[-1]]
            return
    raise Reject


class SudokuClashCountTask(Task[State]):
    """Count the pairs of equal digits that share a row, a column or a box of a sudoku."""

    scene = SUDOKU
    edition = 2
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("matching", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (size, given, most) = draws.answer, _LEVELS[level - 1]
        solution, cells = draws.once(solved_grid, size), sorted(rng.sample(range(size * size), given))
        require(draws.belongs(cells))
        # Units are drawn independently, so that the clashes in rows and columns do not give away those in boxes.
        digits, units, clashing = list(showing(solution, cells)), [rng.pick(UNITS) for _ in range(most)], list[int]()
        for unit in units[: draws.aim(range(most + 1))]:
            _miswrite(rng, digits, unit, clashing)
        return State(tuple(digits))

    def solve(self, state: State, query: str) -> Solution:
        clashes, where = state.clashes(), layout_of(state.digits).where
        found = "; ".join(
            f"the {state.digits[a]}s at ({where(a)}) and ({where(b)}) share a {units[0]}"
            for (a, b), units in clashes.items()
        )
        steps = [
            f"Going through the rows, the columns and the boxes, {found or 'no digit repeats in any of them'}.",
            f"That makes {counted(len(clashes), 'clash', 'clashes')}.",
        ]
        return Solution(len(clashes), [f"cell_{cell}" for pair in clashes for cell in pair], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_sudoku(state.digits, look)

    def meaning(self, state: State) -> object:
        return state.digits

    def family(self, state: State) -> object:
        return filled(state.digits)

    def slots(self, state: State) -> Mapping[str, object]:
        return size_slots(state.digits)

    def partial(self, state: State, query: str) -> Guesses:
        shared = state.clashes().values()
        guesses = {f"no {unit} checked": sum(units != (unit,) for units in shared) for unit in UNITS}
        return {**guesses, "boxes guessed from rows and columns": guesses["no box checked"] * 3 // 2}
