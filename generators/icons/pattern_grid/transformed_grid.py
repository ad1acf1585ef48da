from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, listing, mention, only, require
from trace_tasks_core.draw import Box, Canvas, Look, option_cards
from trace_tasks_core.draw.icons import COLOURS

from .moves import MOVES, moved, moved_tile, poses
from .scene import GridTask, cell_size, draw_centered, page_room
from .tiles import (
    PLAIN,
    POSE,
    SHAPE,
    SHAPE_SETS,
    SHAPES,
    Cell,
    Grid,
    differences,
    frozen,
    palette,
    posed,
    readings,
    spoken,
)

Edit = dict[Cell, str]

# For four options: the canvas with the original above or below them, and with it beside them.
_CANVASES = ((672, 1120), (896, 672))
# For eight, which ring the original in a square of nine slots, lettered clockwise from any of them.
_RING, _MIDDLE = (0, 1, 2, 5, 8, 7, 6, 3), 4
_SQUARE, _FINE_SQUARE = 1120, 1568
_TOP_ROW_BECOMES = {
    "clockwise": "the right column, read downward",
    "counterclockwise": "the left column, read upward",
    "half_turn": "the bottom row, read from the right",
    "left_right": "the top row, read from the right",
    "top_bottom": "the bottom row, read from the left",
}
_PARTS: dict[str, Callable[[Grid], object]] = {
    "top row only": lambda grid: grid[0],
    "top half only": lambda grid: grid[: len(grid) // 2],
    "border only": lambda grid: (grid[0], grid[-1], [(row[0], row[-1]) for row in grid]),
    "border skipped": lambda grid: [row[1:-1] for row in grid[1:-1]],
    "diagonal only": lambda grid: [row[at] for at, row in enumerate(grid)],
    "one corner and a tally of tiles": lambda grid: (grid[0][0], sorted(chain(*grid))),
}


@dataclass(frozen=True)
class State:
    original: Grid
    options: tuple[Grid, ...]

    @property
    def grid(self) -> Grid:
        return self.original


def _family(grid: Grid) -> object:
    """The same for a grid's turns and reflections. With poses, a tally of the tiles is much the cheaper."""
    if not posed(grid[0][0]):
        return min(poses(grid))
    tally = Counter(chain(*grid))
    images = zip(*(_tile_poses(tile) for tile in tally), strict=True)
    return min(sorted(zip(tiles, tally.values(), strict=True)) for tiles in images)


@cache
def _tile_poses(tile: str) -> list[str]:
    return [pose[0][0] for pose in poses(((tile,),))]


def _edited(grid: Grid, edit: Edit) -> Grid:
    rows = list(map(list, grid))
    for (row, column), tile in edit.items():
        rows[row][column] = tile
    return frozen(rows)


def _inner_changes(grid: Grid, tiles: list[str]) -> list[Edit]:
    inner = product(range(1, len(grid) - 1), repeat=2)
    return [{(row, column): tile} for row, column in inner for tile in tiles if tile != grid[row][column]]


def _border_swaps(grid: Grid) -> list[Edit]:
    last = len(grid) - 1
    pairs = [((edge, at), (edge, at + 1)) for edge in (0, last) for at in range(last)]
    pairs += [(first[::-1], second[::-1]) for first, second in pairs]
    swaps = [{a: grid[b[0]][b[1]], b: grid[a[0]][a[1]]} for a, b in pairs]
    return [swap for swap in swaps if len(set(swap.values())) == len(swap)]


def _subtle(grid: Grid, edit: Edit, word: int) -> bool:
    """Whether an edit changes just this word of tiles with poses. Other tiles share no words."""
    (row, column), tile = next(iter(edit.items()))
    return not posed(tile) or differences(tile, grid[row][column]) == [word]


def _tiles(rng: Stream, kinds: int, shape_set: str) -> list[str]:
    if shape_set != PLAIN:
        return palette(rng, 1, kinds, shape_set)
    return [f"{a} {b}" for a, b in zip(rng.sample(COLOURS, kinds), rng.sample(SHAPES, kinds), strict=True)]


def _misses(first: Grid, second: Grid) -> list[Cell]:
    cells = product(range(len(first)), repeat=2)
    return [(row, column) for row, column in cells if first[row][column] != second[row][column]]


def _layout(look: Look, state: State) -> tuple[Canvas, Box, list[Box]]:
    """The canvas, the original's card and the options' cards."""
    rng, ringed = look.layout, len(state.options) > 4
    beside, first = rng.chance(), rng.chance()
    if ringed:
        side = _FINE_SQUARE if posed(state.original[0][0]) else _SQUARE
        size, columns, rows = (side, side), 3, 3
    else:
        size, (columns, rows) = _CANVASES[beside], (3, 2) if beside else (2, 3)
    canvas = look.canvas(*size)
    room = page_room(canvas, look, state.original, *state.options, margin=28)
    slots = room.grid(columns, rows, rng.integer(10, 16))
    if ringed:
        start = rng.below(len(_RING))
        return canvas, slots[_MIDDLE], [slots[at] for at in _RING[start:] + _RING[:start]]
    # The original has a whole column or row of slots to itself.
    lane = slots[0 if first else 2 :: columns] if beside else slots[:2] if first else slots[-2:]
    card = Box.at(lane[0].union(*lane).center, lane[0].width, lane[0].height).snapped()
    return canvas, card, [slot for slot in slots if slot not in lane]


class PatternGridTransformedGridTask(GridTask[State]):
    """Pick the grid that results from turning or reflecting another, among wrong poses and near copies."""

    queries = MOVES
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")
    levels = Levels(
        side=(3, 4, 4, 5, 6, 4, 5, 7, 4, 5),
        shapes=(3, 3, 4, 4, 4, 2, 2, 2, 3, 3),
        shape_set=SHAPE_SETS,
        border_swap=(False,) + (True,) * 9,
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, side = draws.setup, draws.level.side
        tiles = _tiles(rng, draws.level.shapes, draws.level.shape_set)
        base = frozen([rng.pick(tiles) for _ in range(side)] for _ in range(side))
        require(draws.belongs(_family(base)))
        # The options are every mix of an inner change, a swap on the border and a wrong pose, so no part settles it.
        edits = [_inner_changes(base, tiles)] + [_border_swaps(base)] * draws.level.border_swap
        grids = [base]
        for choices, word in zip(edits, rng.shuffled((SHAPE, POSE)), strict=False):
            subtle = (edit for edit in rng.deal(choices) if _subtle(base, edit, word))
            fair = (edit for edit in subtle if all(draws.belongs(_family(_edited(grid, edit))) for grid in grids))
            edit = only(islice(fair, 1))
            grids += [_edited(grid, edit) for grid in grids]
        pose = rng.integer(1, 7)
        options = rng.shuffled(grids + [poses(grid)[pose] for grid in grids])
        require(len(set(options)) == len(options))
        original = options[draws.aim_option(len(options))]
        for _ in range(3):  # four of any move restore a grid
            original = moved(original, query)
        return State(original, tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        result, corner = moved(state.original, query), state.original[0][0]
        misses = {LETTERS[at]: _misses(option, result) for at, option in enumerate(state.options)}
        letter = only(letter for letter, cells in misses.items() if not cells)
        del misses[letter]
        rival = min(misses, key=lambda other: len(misses[other]))
        row, column = misses[rival][0]
        wrong = state.options[LETTERS.index(rival)][row][column]
        others = listing(f"{other} in {len(cells)}" for other, cells in misses.items())
        steps = [
            f"The top row ({', '.join(map(spoken, state.original[0]))}) becomes {_TOP_ROW_BECOMES[query]}, "
            "and the other rows follow it.",
            *[f"Its first icon is then a {spoken(moved_tile(corner, query))}."] * posed(corner),
            f"Option {mention(letter, f'option_{letter}')} matches the result in every cell.",
            f"Each other option differs from it in some cells: {others}.",
            f"The closest, {mention(rival, f'option_{rival}')}, has a {spoken(wrong)} in row {row + 1} and column "
            f"{column + 1}, where a {spoken(result[row][column])} belongs.",
        ]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, card, slots = _layout(look, state)
        rooms = option_cards(canvas, slots)
        cell = cell_size(rooms[0], state.original)
        for room, option in zip(rooms, state.options, strict=True):
            draw_centered(canvas, look, option, room, cell)
        canvas.card(card, look.theme.tint(look.theme.accent), look.theme.accent)
        title, room = card.inset(10).cut_top(34)
        canvas.text("Original", title.center, 24, bold=True)
        draw_centered(canvas, look, state.original, room, cell)
        return canvas

    def family(self, state: State) -> object:
        return _family(state.original)

    def options(self, state: State) -> list[tuple[int, ...]]:
        tiles = sorted({tile for option in state.options for row in option for tile in row})
        return [tuple(tiles.index(tile) for row in option for tile in row) for option in state.options]

    def other_grids(self, state: State) -> dict[str, Grid]:
        return {f"Option {letter}": option for letter, option in zip(LETTERS, state.options, strict=False)}

    def prompt_notes(self, state: State) -> list[str]:
        (shape_set,) = super().prompt_notes(state)
        return [shape_set] * (shape_set != PLAIN) + [f"moved_{shape_set}"]

    def partial(self, state: State, query: str) -> Guesses:
        result = moved(state.original, query)

        def matching(see: Callable[[Grid], object], wanted: Iterable[Grid]) -> list[str]:
            seen = list(map(see, wanted))
            return [LETTERS[at] for at, option in enumerate(state.options) if see(option) in seen]

        parts = {**_PARTS, **readings(result)} if posed(result[0][0]) else _PARTS
        return {name: matching(see, [result]) for name, see in parts.items()} | {
            "pose ignored": matching(tuple, poses(result)),
            "border only, in any pose": matching(_PARTS["border only"], poses(result)),
        }
