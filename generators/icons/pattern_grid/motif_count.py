from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, product

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .moves import moved, poses, turns
from .scene import GridTask, canvas_for, cell_size, draw_centered, draw_headed, page_room
from .tiles import SHAPE_SETS, Cell, Grid, altered, cell_name, frozen, palette, readings, spoken

_CARD = 260
_MIRRORED_SHARE = 0.25  # of the near copies, where copies may be turned


@dataclass(frozen=True)
class State:
    grid: Grid
    motif: Grid
    turned: bool = False

    @property
    def forms(self) -> list[Grid]:
        """All that counts as a copy."""
        return turns(self.motif) if self.turned else [self.motif]


def _blocks(grid: Grid, motif: Grid) -> dict[Cell, Grid]:
    """Every block of the motif's size, by its top left cell."""
    height, width = len(motif), len(motif[0])
    strips = [[row[column : column + width] for row in grid] for column in range(len(grid[0]) - width + 1)]
    corners = product(range(len(grid) - height + 1), range(len(strips)))
    return {(row, column): tuple(strips[column][row : row + height]) for row, column in corners}


def _copies(grid: Grid, forms: list[Grid]) -> list[Cell]:
    return [corner for corner, block in _blocks(grid, forms[0]).items() if block in forms]


def _near_copies(state: State) -> Iterator[tuple[Cell, Cell, str]]:
    """Each block that fails in just one cell: its corner, that cell, and the tile that belongs there."""
    forms = [list(chain(*form)) for form in state.forms]
    for (row, column), block in _blocks(state.grid, state.motif).items():
        for form in forms:
            wrong = list(map(str.__ne__, chain(*block), form))
            if sum(wrong) == 1 and block not in state.forms:
                down, across = divmod(wrong.index(True), len(block[0]))
                yield (row, column), (row + down, column + across), form[wrong.index(True)]


def _sites(rng: Stream, rows: int, columns: int, height: int, width: int) -> list[tuple[int, int]]:
    """The top left cells of as many separate blocks as happen to fit."""
    sites: list[tuple[int, int]] = []
    for row, column in rng.shuffled(product(range(rows - height + 1), range(columns - width + 1))):
        if all(abs(row - r) >= height or abs(column - c) >= width for r, c in sites):
            sites.append((row, column))
    return sites


class PatternGridMotifCountTask(GridTask[State]):
    """Count the places where a small motif appears in a grid, among near copies that differ in one cell."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("matching", "counting")
    levels = Levels(
        short_side=(4, 5, 7, 8, 10, 9, 11, 14, 9, 13),
        long_side=(4, 6, 7, 9, 10, 10, 12, 15, 10, 14),
        motif_short_side=(1, 1, 2, 2, 2, 2, 2, 3, 2, 2),
        motif_long_side=(2, 3, 2, 2, 3, 2, 2, 3, 2, 2),
        colors=(3, 3, 3, 2, 2, 2, 2, 2, 2, 2),
        shapes=(2, 2, 2, 2, 2, 2, 2, 2, 3, 3),
        shape_set=SHAPE_SETS,
        turned=(False,) * 6 + (True,) * 4,
        greatest_count=(3, 4, 5, 7, 8, 7, 8, 8, 7, 12),
        spare_sites=(2, 2, 2, 2, 2, 5, 8, 5, 6, 14),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, rng = draws.level, draws.answer
        rows, columns = draws.setup.shuffled((size.short_side, size.long_side))
        height, width = draws.setup.shuffled((size.motif_short_side, size.motif_long_side))
        tiles = palette(draws.setup, size.colors, size.shapes, size.shape_set)
        motif = frozen(draws.setup.sample(tiles, width) for _ in range(height))
        sites = draws.once(_sites, rows, columns, height, width)[: size.greatest_count + size.spare_sites]
        require(len(sites) > size.greatest_count and len(set(chain(*motif))) > 1)
        require(not size.turned or (height == width and len(set(poses(motif))) == len(poses(motif))))
        grid = [[rng.pick(tiles) for _ in range(columns)] for _ in range(rows)]
        wanted, forms = draws.aim_count(range(size.greatest_count + 1)), turns(motif)
        # Every site gets the motif, and the spare ones are spoiled, so the grid looks alike whatever the answer.
        for at, (row, column) in enumerate(sites):
            copy = rng.pick(forms) if size.turned else motif
            down, across = rng.below(height), rng.below(width)
            spoiled = list(map(list, copy))
            spoiled[down][across] = altered(rng, copy[down][across], tiles)
            near = moved(copy, "left_right") if size.turned and rng.chance(_MIRRORED_SHARE) else frozen(spoiled)
            for down, line in enumerate(copy if at < wanted else near):
                grid[row + down][column : column + width] = line
        return State(frozen(grid), motif, size.turned)

    def solve(self, state: State, query: str) -> Solution:
        names = [cell_name(*corner) for corner in _copies(state.grid, state.forms)]
        rows = "; below that, ".join(", ".join(map(spoken, row)) for row in state.motif)
        places = listing(mention(name, f"block_{name}") for name in names)
        how = ", as it is or turned," if state.turned else ""
        found = f"It appears{how} in {counted(len(names), 'block')}, with the top left cell at {places}."
        steps = [f"The motif reads {rows}.", found if names else "No block of the grid matches it in every cell."]
        for corner, (row, column), tile in islice(_near_copies(state), 1):
            cell = mention(cell_name(row, column), cell_name(row, column))
            steps.append(
                f"The block at {cell_name(*corner)} comes close, but {cell} would have to be a {spoken(tile)}."
            )
        return Solution(len(names), [f"block_{name}" for name in names], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        grid, motif = state.grid, state.motif
        canvas = canvas_for(look, grid, wider=_CARD)
        room, first = page_room(canvas, look, grid, motif, margin=24), look.layout.chance()
        left, right = room.cut_left(_CARD if first else room.width - _CARD - 16, 16)
        side, room = (left, right) if first else (right, left)
        draw_headed(canvas, look, grid, room)
        cell = min(cell_size(room, grid, headings=True), cell_size(side.inset(14), motif), 112)
        card = look.somewhere(side.inset(0, 30), _CARD, len(motif) * cell + 100)
        canvas.card(card)
        title, rest = card.inset(10).cut_top(44)
        canvas.text("Motif", title.center, 26, look.theme.accent, bold=True)
        draw_centered(canvas, look, motif, rest, cell)
        for row, column in _copies(grid, state.forms):
            name, last = cell_name(row, column), cell_name(row + len(motif) - 1, column + len(motif[0]) - 1)
            canvas.place(f"block_{name}", canvas.places[name].union(canvas.places[last]))
        return canvas

    def meaning(self, state: State) -> object:
        return (state.grid, state.motif, "turned") if state.turned else (state.grid, state.motif)

    def other_grids(self, state: State) -> dict[str, Grid]:
        return {"The motif": state.motif}

    def prompt_notes(self, state: State) -> list[str]:
        (shape_set,) = super().prompt_notes(state)
        return [shape_set, "turned", f"moved_{shape_set}"] if state.turned else [shape_set, "unturned"]

    def partial(self, state: State, query: str) -> Guesses:
        grid, forms = state.grid, state.forms
        guesses = {name: len(_copies(read(grid), list(map(read, forms)))) for name, read in readings(grid).items()}
        starts = [list(chain(*form))[:-1] for form in forms]
        blocks = _blocks(grid, state.motif).values()
        guesses["last cell unchecked"] = sum(list(chain(*block))[:-1] in starts for block in blocks)
        if state.turned:
            guesses["turned copies missed"] = len(_copies(grid, [state.motif]))
            guesses["mirrored copies counted"] = len(_copies(grid, poses(state.motif)))
        return guesses
