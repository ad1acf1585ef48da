from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, listing, only, require
from trace_tasks_core.draw import Box, Canvas, Look, option_cards
from trace_tasks_core.draw.icons import COLOURS

from .scene import GRID, cell_size, draw_centered
from .tiles import SHAPES, Cell, Grid, frozen, transposed

# For each level: the side of the grid, its kinds of tile, and the near copies. Each copy is offered in two poses.
_LEVELS = ((3, 3, 2), (4, 3, 2), (4, 4, 3), (5, 4, 3), (6, 4, 3))
# By half the number of options: the canvas with the original above or below them, and with it beside them.
_CANVASES = {2: ((672, 1120), (896, 672)), 3: ((1120, 1120), (1344, 896))}

# Each move, and where it takes the top row.
_MOVES: dict[str, tuple[Callable[[Grid], Grid], str]] = {
    "clockwise": (lambda grid: transposed(grid[::-1]), "the right column, read downward"),
    "counterclockwise": (lambda grid: transposed(grid)[::-1], "the left column, read upward"),
    "half_turn": (lambda grid: tuple(row[::-1] for row in grid[::-1]), "the bottom row, read from the right"),
    "left_right": (lambda grid: tuple(row[::-1] for row in grid), "the top row, read from the right"),
    "top_bottom": (lambda grid: grid[::-1], "the bottom row, read from the left"),
}


@dataclass(frozen=True)
class State:
    original: Grid
    options: tuple[Grid, ...]


def _poses(grid: Grid) -> list[Grid]:
    """The grid itself, then its seven other turns and reflections."""
    mirrored = tuple(row[::-1] for row in grid)
    upright = [grid, grid[::-1], mirrored, mirrored[::-1]]
    return upright + [transposed(pose) for pose in upright]


def _family(grid: Grid) -> Grid:
    return min(_poses(grid))


def _swapped(grid: Grid, first: Cell, second: Cell) -> Grid:
    rows, (row, column), (other_row, other_column) = list(map(list, grid)), first, second
    rows[row][column], rows[other_row][other_column] = grid[other_row][other_column], grid[row][column]
    return frozen(rows)


def _misses(first: Grid, second: Grid) -> int:
    return sum(a != b for rows in zip(first, second, strict=True) for a, b in zip(*rows, strict=True))


class PatternGridTransformedGridTask(Task[State]):
    """Pick the grid that results from turning or reflecting another, among wrong poses and near copies."""

    scene = GRID
    queries = tuple(_MOVES)
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (side, kinds, copies), rng = _LEVELS[level - 1], draws.setup
        tiles = [f"{a} {b}" for a, b in zip(rng.sample(COLOURS, kinds), rng.sample(SHAPES, kinds), strict=True)]
        base = frozen([rng.pick(tiles) for _ in range(side)] for _ in range(side))
        require(draws.belongs(_family(base)))
        # A near copy swaps two neighbours, so every option has the same number of each tile.
        pairs = [((r, c), (r, c + 1)) for r, c in product(range(side), range(side - 1))]
        pairs += [(first[::-1], second[::-1]) for first, second in pairs]
        swaps = [(a, b) for a, b in pairs if base[a[0]][a[1]] != base[b[0]][b[1]]]
        swaps = draws.fair(swaps, copies - 1, lambda swap: _family(_swapped(base, *swap)))
        grids, pose = [base, *(_swapped(base, *swap) for swap in swaps)], rng.integer(1, 7)
        options = rng.shuffled(grids + [_poses(grid)[pose] for grid in grids])
        require(len(set(options)) == len(options))
        result, move = options[draws.aim_option(len(options))], _MOVES[query][0]
        return State(move(move(move(result))), tuple(options))  # four of any move restore a grid

    def solve(self, state: State, query: str) -> Solution:
        move, lands = _MOVES[query]
        misses = {LETTERS[at]: _misses(option, move(state.original)) for at, option in enumerate(state.options)}
        letter = only(letter for letter, count in misses.items() if not count)
        others = listing(f"{other} in {count}" for other, count in misses.items() if count)
        steps = [
            f"The top row ({', '.join(state.original[0])}) becomes {lands}, and the other rows follow it.",
            f"Option {letter} matches the result in every cell.",
            f"Each other option differs from it in some cells: {others}.",
        ]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, half = look.layout, len(state.options) // 2
        beside, first = rng.chance(), rng.chance()
        canvas = look.canvas(*_CANVASES[half][beside])
        columns, rows = (half + 1, 2) if beside else (half, 3)
        slots = look.margins(canvas.box, 10, 28).grid(columns, rows, rng.integer(10, 16))
        # The original has a whole column or row of slots to itself.
        lane = slots[0 if first else half :: columns] if beside else slots[:half] if first else slots[-half:]
        rooms = option_cards(canvas, [slot for slot in slots if slot not in lane])
        cell = cell_size(rooms[0], state.original)
        for room, option in zip(rooms, state.options, strict=True):
            draw_centered(canvas, look, option, room, cell)
        card = Box.at(lane[0].union(*lane).center, lane[0].width, lane[0].height).snapped()
        canvas.card(card, look.theme.tint(look.theme.accent), look.theme.accent)
        title, room = card.inset(10).cut_top(34)
        canvas.text("Original", title.center, 24, bold=True)
        draw_centered(canvas, look, state.original, room, cell)
        return canvas

    def meaning(self, state: State) -> object:
        return state.original

    def family(self, state: State) -> object:
        return _family(state.original)

    def options(self, state: State) -> list[tuple[int, ...]]:
        tiles = sorted({tile for option in state.options for row in option for tile in row})
        return [tuple(tiles.index(tile) for row in option for tile in row) for option in state.options]

    def partial(self, state: State, query: str) -> Guesses:
        result, options = _MOVES[query][0](state.original), list(zip(LETTERS, state.options, strict=False))
        return {
            "top row only": [letter for letter, option in options if option[0] == result[0]],
            "pose ignored": [letter for letter, option in options if option in _poses(result)],
            "one corner and a tally of tiles": [
                letter
                for letter, option in options
                if option[0][0] == result[0][0] and sorted(chain(*option)) == sorted(chain(*result))
            ],
        }
