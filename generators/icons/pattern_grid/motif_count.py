from dataclasses import dataclass
from itertools import product

from trace_tasks_core import Draws, Guesses, Solution, Stream, Task, counted, listing, require
from trace_tasks_core.draw import Canvas, Look

from .scene import GRID, canvas_for, cell_size, draw_centered, draw_headed
from .tiles import HALF_READINGS, Grid, altered, cell_name, frozen, palette

# For each level: the sides of the grid and of the motif, the colors and shapes, and the largest answer.
_LEVELS = (
    ((4, 4), (1, 2), (3, 2), 3),
    ((5, 6), (1, 3), (3, 2), 4),
    ((7, 7), (2, 2), (3, 2), 5),
    ((8, 9), (2, 2), (2, 2), 7),
    ((10, 10), (2, 3), (2, 2), 8),
)
_CARD = 260


@dataclass(frozen=True)
class State:
    grid: Grid
    motif: Grid


def _copies(grid: Grid, motif: Grid) -> list[tuple[int, int]]:
    width = len(motif[0])
    return [
        (row, column)
        for row, column in product(range(len(grid) - len(motif) + 1), range(len(grid[0]) - width + 1))
        if grid[row][column] == motif[0][0]
        and all(grid[row + down][column : column + width] == tiles for down, tiles in enumerate(motif))
    ]


def _sites(rng: Stream, rows: int, columns: int, height: int, width: int) -> list[tuple[int, int]]:
    """The top left cells of as many separate blocks as happen to fit."""
    sites: list[tuple[int, int]] = []
    for row, column in rng.shuffled(product(range(rows - height + 1), range(columns - width + 1))):
        if all(abs(row - r) >= height or abs(column - c) >= width for r, c in sites):
            sites.append((row, column))
    return sites


class PatternGridMotifCountTask(Task[State]):
    """Count the places where a small motif appears in a grid, among near copies that differ in one cell."""

    scene = GRID
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("matching", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sides, motif_sides, variety, largest = _LEVELS[level - 1]
        (rows, columns), (height, width) = draws.setup.shuffled(sides), draws.setup.shuffled(motif_sides)
        tiles, rng = palette(draws.setup, *variety), draws.answer
        motif = frozen(draws.setup.sample(tiles, width) for _ in range(height))
        sites = draws.once(_sites, rows, columns, height, width)[: largest + 2]
        require(len(sites) > largest and len({tile for row in motif for tile in row}) > 1)
        grid, wanted = [[rng.pick(tiles) for _ in range(columns)] for _ in range(rows)], draws.aim(range(largest + 1))
        # Every site gets the motif, and the spare ones are spoiled, so the grid looks alike whatever the answer.
        for at, (row, column) in enumerate(sites):
            for down, line in enumerate(motif):
                grid[row + down][column : column + width] = line
            down, across = rng.below(height), rng.below(width)
            flaw = altered(rng, motif[down][across], tiles)
            if at >= wanted:
                grid[row + down][column + across] = flaw
        return State(frozen(grid), motif)

    def solve(self, state: State, query: str) -> Solution:
        names = [cell_name(*corner) for corner in _copies(state.grid, state.motif)]
        rows = "; below that, ".join(", ".join(row) for row in state.motif)
        found = f"It appears in {counted(len(names), 'place')}, with its top left cell at {listing(names)}."
        steps = [f"The motif reads {rows}.", found if names else "No block of the grid matches it in every cell."]
        return Solution(len(names), [f"block_{name}" for name in names], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        grid, motif = state.grid, state.motif
        canvas = canvas_for(look, grid, wider=_CARD)
        room, first = look.margins(canvas.box, 10, 24), look.layout.chance()
        left, right = room.cut_left(_CARD if first else room.width - _CARD - 16, 16)
        side, room = (left, right) if first else (right, left)
        draw_headed(canvas, look, grid, room)
        cell = min(cell_size(room, grid, headings=True), cell_size(side.inset(14), motif), 112)
        card = look.somewhere(side.inset(0, 30), _CARD, len(motif) * cell + 100)
        canvas.card(card)
        title, rest = card.inset(10).cut_top(44)
        canvas.text("Motif", title.center, 26, look.theme.accent, bold=True)
        draw_centered(canvas, look, motif, rest, cell)
        for row, column in _copies(grid, motif):
            name, last = cell_name(row, column), cell_name(row + len(motif) - 1, column + len(motif[0]) - 1)
            canvas.place(f"block_{name}", canvas.places[name].union(canvas.places[last]))
        return canvas

    def meaning(self, state: State) -> object:
        return state.grid, state.motif

    def partial(self, state: State, query: str) -> Guesses:
        grid, motif = state.grid, state.motif
        guesses = {name: len(_copies(read(grid), read(motif))) for name, read in HALF_READINGS.items()}
        height, width = len(motif), len(motif[0])
        hits = [
            sum(grid[row + r][column + c] == motif[r][c] for r, c in list(product(range(height), range(width)))[:-1])
            for row, column in product(range(len(grid) - height + 1), range(len(grid[0]) - width + 1))
        ]
        return guesses | {"last cell unchecked": hits.count(height * width - 1)}
