from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from trace_tasks_core import Draws, Guesses, Solution, Task, TracedAs, listing, only, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.keys import released_key

from .grids import UNITS, Digits, candidates, filled, layout_for, layout_of, showing, solved_grid
from .scene import SUDOKU, draw_sudoku, size_slots

# For each level: the grid's size, and how many digits are given beyond one of each that the marked cell rules out.
_LEVELS = ((4, 4), (6, 7), (6, 15), (9, 20), (9, 38))


@released_key("forced_digit.state")
@dataclass(frozen=True)
class State:
    digits: Annotated[Digits, TracedAs("grid")]
    marked: int


class SudokuForcedDigitTask(Task[State]):
    """Find the one digit that the row, the column and the box of a marked sudoku cell leave for it."""

    scene = SUDOKU
    edition = 2
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("logic", "filtering")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (size, extras) = draws.answer, _LEVELS[level - 1]
        solution, layout = draws.once(solved_grid, size), layout_for(size)
        marked = rng.pick(layout.cells)
        peers = layout.peers[marked]
        # Each unit rules out a digit that the other two do not, so all three must be read.
        sole: dict[int, int] = {}
        for unit in reversed(UNITS):
            cells = [cell for cell in peers if peers[cell] == (unit,) and solution[cell] not in sole]
            require(cells)
            cell = rng.pick(cells)
            sole[solution[cell]] = cell
        witnesses = list(({solution[cell]: cell for cell in rng.shuffled(peers)} | sole).values())
        barred = {marked, *witnesses, *(cell for cell in peers if solution[cell] in sole)}
        digits = showing(solution, witnesses + rng.sample([c for c in layout.cells if c not in barred], extras))
        wanted = draws.aim(range(1, size + 1))
        swap = {solution[marked]: wanted, wanted: solution[marked]}
        return State(tuple(swap.get(digit, digit) for digit in digits), marked)

    def solve(self, state: State, query: str) -> Solution:
        digits, layout = state.digits, layout_of(state.digits)
        digit = only(candidates(digits, state.marked))
        row, column, box = (
            listing(sorted(digits[cell] for cell in cells if digits[cell]))
            for cells in layout.units[state.marked].values()
        )
        steps = [
            f"The marked cell is in {layout.where(state.marked)}.",
            f"Its row holds {row}; its column holds {column}; its box holds {box}.",
            f"Of the digits 1 to {layout.size}, that leaves only {digit}.",
        ]
        return Solution(digit, [f"cell_{cell}" for cell in layout.peers[state.marked] if digits[cell]], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_sudoku(state.digits, look, {state.marked: "?"})

    def meaning(self, state: State) -> object:
        return state

    def family(self, state: State) -> object:
        return filled(state.digits), state.marked

    def slots(self, state: State) -> Mapping[str, object]:
        return size_slots(state.digits)

    def partial(self, state: State, query: str) -> Guesses:
        digits, size = state.digits, layout_of(state.digits).size
        guesses = {f"{a} and {b} only": candidates(digits, state.marked, (a, b)) for a, b in combinations(UNITS, 2)}
        return {**guesses, "the rarest digit": min(range(1, size + 1), key=digits.count)}
