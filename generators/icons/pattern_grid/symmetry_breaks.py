from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Literal, cast, get_args

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing
from trace_tasks_core.draw import Box, Canvas, Look

from .scene import GRID, canvas_for, draw_headed
from .tiles import HALF_READINGS, Cell, Grid, altered, cell_name, frozen, palette

# For each level: the sides of the grid, the colors and shapes, and the largest answer.
_LEVELS = (((4, 4), (2, 2), 3), ((4, 6), (3, 2), 4), ((6, 6), (3, 2), 6), ((6, 8), (3, 3), 7), ((8, 10), (3, 3), 9))

Symmetry = Literal["left_right", "top_bottom", "half_turn"]


@dataclass(frozen=True)
class State:
    grid: Grid
    symmetry: Symmetry


def _pairs(rows: int, columns: int, symmetry: str) -> list[tuple[Cell, Cell]]:
    pairs = (
        ((r, c), (r if symmetry == "left_right" else rows - 1 - r, c if symmetry == "top_bottom" else columns - 1 - c))
        for r in range(rows)
        for c in range(columns)
    )
    return [(first, second) for first, second in pairs if first < second]


def _broken(grid: Grid, symmetry: str) -> list[tuple[Cell, Cell]]:
    return [(a, b) for a, b in _pairs(len(grid), len(grid[0]), symmetry) if grid[a[0]][a[1]] != grid[b[0]][b[1]]]


class PatternGridSymmetryBreaksTask(Task[State]):
    """Count the pairs of cells that keep a grid from having mirror symmetry, or half-turn symmetry."""

    scene = GRID
    queries = get_args(Symmetry)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("transformation", "matching", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sides, variety, largest = _LEVELS[level - 1]
        (rows, columns), tiles = draws.setup.shuffled(sides), palette(draws.setup, *variety)
        rng, grid, pairs = draws.answer, [[""] * columns for _ in range(rows)], _pairs(rows, columns, query)
        for (row, column), (other_row, other_column) in pairs:
            grid[row][column] = grid[other_row][other_column] = rng.pick(tiles)
        for pair in rng.sample(pairs, largest)[: draws.aim(range(largest + 1))]:
            row, column = rng.pick(pair)
            grid[row][column] = altered(rng, grid[row][column], tiles)
        return State(frozen(grid), cast(Symmetry, query))

    def solve(self, state: State, query: str) -> Solution:
        grid, broken = state.grid, _broken(state.grid, query)
        shown = [" against ".join(f"{cell_name(r, c)} ({grid[r][c]})" for r, c in pair) for pair in broken]
        corner = cell_name(*_pairs(len(grid), len(grid[0]), query)[0][1])
        steps = [
            f"The cells form {len(grid) * len(grid[0]) // 2} pairs, starting with A1 and {corner}.",
            f"Comparing them finds {counted(len(broken), 'mismatch', 'mismatches')}: {listing(shown)}."
            if broken
            else "In every pair the two cells match.",
        ]
        return Solution(len(broken), [cell_name(*cell) for pair in broken for cell in pair], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, theme = canvas_for(look, state.grid), look.theme
        box = draw_headed(canvas, look, state.grid, look.margins(canvas.box, 10, 30)).inset(-16)
        if state.symmetry == "half_turn":
            canvas.disc(box.center, 12, theme.panel)
            canvas.disc(box.center, 8, theme.ink, needed=True)
        else:
            ends = [box.point(0.5, end) if state.symmetry == "left_right" else box.point(end, 0.5) for end in (0, 1)]
            canvas.rect(Box.around(ends, 4), theme.panel)
            canvas.dashes(ends, theme.ink, 4, dash=12, needed=True)
        return canvas

    def meaning(self, state: State) -> object:
        return state.grid

    def partial(self, state: State, query: str) -> Guesses:
        inner = frozen(row[1:-1] for row in state.grid[1:-1])
        guesses = {name: len(_broken(read(state.grid), query)) for name, read in HALF_READINGS.items()}
        odd = sum(count % 2 for count in Counter(chain(*state.grid)).values())
        return guesses | {"border skipped": len(_broken(inner, query)), "tiles tallied, places ignored": odd // 2}
