from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, TracedAs, listing, only, require, tied_best
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.lettering import aimed_order

from .grids import UNITS, Digits, candidates, filled, layout_for, layout_of, showing, solved_grid
from .scene import SUDOKU, draw_sudoku, size_slots

# For each level: the grid's size, the lettered cells, and the other digits that are given outside their unit.
_LEVELS = ((4, 4, 4), (6, 4, 8), (6, 5, 15), (9, 5, 20), (9, 7, 36))


@dataclass(frozen=True)
class State:
    digits: Annotated[Digits, TracedAs("grid")]
    digit: int
    lettered: tuple[int, ...]

    def left_by(self, *units: str) -> list[str]:
        """The letters of the cells where these units alone allow the digit."""
        cells = zip(LETTERS, self.lettered, strict=False)
        return [letter for letter, cell in cells if self.digit in candidates(self.digits, cell, units)]


class SudokuDigitPlaceTask(Task[State]):
    """Find the one empty cell of a sudoku's box, row or column where a missing digit can go."""

    scene = SUDOKU
    edition = 2
    queries = ("box", "row", "column")
    answer_type = "option_letter"
    annotation_type = "point_set"
    reasoning = ("logic", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (size, count, extras) = draws.answer, _LEVELS[level - 1]
        solution, layout, digit = draws.once(solved_grid, size), layout_for(size), draws.setup.integer(1, size)
        copies = [cell for cell in layout.cells if solution[cell] == digit]
        home = rng.pick(copies)
        unit = layout.units[home][query]
        wrong = rng.sample([cell for cell in unit if cell != home], count - 1)
        given = [rng.pick([c for c in copies if c != home and c in layout.peers[cell]]) for cell in wrong]
        # Each of the two crossing kinds of unit must miss a wrong cell, so that neither is enough alone.
        for kind in UNITS:
            require(any(set(given).isdisjoint(layout.units[cell][kind]) for cell in wrong))
        given += [cell for cell in unit if cell != home and cell not in wrong]
        given += rng.sample([cell for cell in layout.cells if cell not in unit and solution[cell] != digit], extras)
        return State(showing(solution, given), digit, aimed_order(draws, home, wrong))

    def solve(self, state: State, query: str) -> Solution:
        layout, digit, letter = layout_of(state.digits), state.digit, only(state.left_by(*UNITS))
        barred = {
            copy: [k for k, cell in zip(LETTERS, state.lettered, strict=False) if cell in layout.peers[copy]]
            for copy in layout.cells
            if state.digits[copy] == digit
        }
        copies = [copy for copy in barred if barred[copy]]
        reasons = "; ".join(f"the one in {layout.where(copy)} rules out {listing(barred[copy])}" for copy in copies)
        steps = [f"Of the {digit}s in the grid, {reasons}.", f"Only {letter} is left for the {digit} of this {query}."]
        return Solution(letter, [f"cell_{cell}" for cell in (*copies, state.lettered[LETTERS.index(letter)])], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_sudoku(state.digits, look, dict(zip(state.lettered, LETTERS, strict=False)))

    def meaning(self, state: State) -> object:
        return state.digits, state.digit, sorted(state.lettered)

    def family(self, state: State) -> object:
        return filled(state.digits)

    def slots(self, state: State) -> Mapping[str, object]:
        return {**size_slots(state.digits), "digit": state.digit}

    def options(self, state: State) -> str:
        return LETTERS[: len(state.lettered)]

    def partial(self, state: State, query: str) -> Guesses:
        first, second = (unit for unit in UNITS if unit != query)
        size = layout_of(state.digits).size
        copies = [divmod(cell, size) for cell, digit in enumerate(state.digits) if digit == state.digit]
        gaps = [min(abs(cell // size - y) + abs(cell % size - x) for y, x in copies) for cell in state.lettered]
        return {
            "one kind of crossing unit": state.left_by(first),
            "the other kind of crossing unit": state.left_by(second),
            "farthest from any copy": tied_best(LETTERS, gaps),
        }
