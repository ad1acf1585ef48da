from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Literal, cast, get_args

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention
from trace_tasks_core.draw import Box, Canvas, Look

from .moves import moved_tile
from .scene import GridTask, canvas_for, draw_headed, page_room
from .tiles import SHAPE_SETS, Cell, Grid, altered, cell_name, frozen, palette, posed, readings, spoken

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
    pairs = _pairs(len(grid), len(grid[0]), symmetry)
    return [(a, b) for a, b in pairs if moved_tile(grid[a[0]][a[1]], symmetry) != grid[b[0]][b[1]]]


def _shown(grid: Grid, cell: Cell) -> str:
    name = cell_name(*cell)
    return f"{mention(name, name)} ({spoken(grid[cell[0]][cell[1]])})"


class PatternGridSymmetryBreaksTask(GridTask[State]):
    """Count the pairs of cells that keep a grid from having mirror symmetry, or half-turn symmetry."""

    queries = get_args(Symmetry)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("transformation", "matching", "counting")
    levels = Levels(
        short_side=(4, 4, 6, 6, 8, 6, 10, 12, 8, 10),
        long_side=(4, 6, 6, 8, 10, 8, 10, 14, 8, 12),
        colors=(2, 3, 3, 3, 3, 2, 2, 2, 2, 2),
        shapes=(2, 2, 2, 3, 3, 2, 2, 2, 3, 3),
        shape_set=SHAPE_SETS,
        greatest_count=(3, 4, 6, 7, 9, 7, 9, 11, 9, 12),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size = draws.level
        rows, columns = draws.setup.shuffled((size.short_side, size.long_side))
        tiles = palette(draws.setup, size.colors, size.shapes, size.shape_set)
        rng, grid, pairs = draws.answer, [[""] * columns for _ in range(rows)], _pairs(rows, columns, query)
        for (row, column), (other_row, other_column) in pairs:
            grid[row][column] = rng.pick(tiles)
            grid[other_row][other_column] = moved_tile(grid[row][column], query)
        for pair in rng.sample(pairs, size.greatest_count)[: draws.aim_count(range(size.greatest_count + 1))]:
            row, column = rng.pick(pair)
            grid[row][column] = altered(rng, grid[row][column], tiles)
        return State(frozen(grid), cast(Symmetry, query))

    def solve(self, state: State, query: str) -> Solution:
        grid, broken = state.grid, _broken(state.grid, query)
        shown = [f"{_shown(grid, first)} against {_shown(grid, second)}" for first, second in broken]
        corner = cell_name(*_pairs(len(grid), len(grid[0]), query)[0][1])
        steps = [
            f"The cells form {len(grid) * len(grid[0]) // 2} pairs, starting with A1 and {corner}.",
            f"Comparing them finds {counted(len(broken), 'mismatch', 'mismatches')}: {listing(shown)}."
            if broken
            else "In every pair the two cells match.",
        ]
        if posed(grid[0][0]):
            steps.insert(1, f"{_shown(grid, (0, 0))} calls for a {spoken(moved_tile(grid[0][0], query))}, and so on.")
        return Solution(len(broken), [cell_name(*cell) for pair in broken for cell in pair], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, theme = canvas_for(look, state.grid), look.theme
        box = draw_headed(canvas, look, state.grid, page_room(canvas, look, state.grid)).inset(-16)
        if state.symmetry == "half_turn":
            canvas.disc(box.center, 12, theme.panel)
            canvas.disc(box.center, 8, theme.ink, needed=True)
        else:
            ends = [box.point(0.5, end) if state.symmetry == "left_right" else box.point(end, 0.5) for end in (0, 1)]
            canvas.rect(Box.around(ends, 4), theme.panel)
            canvas.dashes(ends, theme.ink, 4, dash=12, needed=True)
        return canvas

    def partial(self, state: State, query: str) -> Guesses:
        inner = frozen(row[1:-1] for row in state.grid[1:-1])
        guesses = {name: len(_broken(read(state.grid), query)) for name, read in readings(state.grid).items()}
        odd = sum(count % 2 for count in Counter(chain(*state.grid)).values())
        return guesses | {"border skipped": len(_broken(inner, query)), "tiles tallied, places ignored": odd // 2}
