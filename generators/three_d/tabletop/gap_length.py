from dataclasses import dataclass
from functools import cache
from math import ceil

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, counted, require
from trace_tasks_core.draw import along, distance

from .board import Tile, seen_board
from .layout import Layout
from .pieces import Piece, any_piece
from .scene import COUNTING, Table, TableTask, family_of

_TILE, _TOLERANCE = 10, 2  # centimetres
_FEWEST_ROWS, _TRIES = 4, 10
_SHAPES = ("block", "cylinder", "prism", "bucket")
_WIDE, _DEEP = 0.85, 0.68  # the board's sides, for each tile of the longest gap


@dataclass(frozen=True)
class State(Table):
    first: str
    second: str


@cache
def _offsets(tiles: int, columns: int, rows: int, slanted: bool) -> list[Tile]:
    """The steps of up to so many columns and rows that are about so many tiles long."""
    steps = [
        (x, y) for x in range(columns + 1) for y in range(rows + 1) if abs(distance((0, 0), (x, y)) - tiles) < 0.25
    ]
    return [step for step in steps if (min(step) >= tiles / 3 if slanted else min(step) == 0)]


def _start(rng: Stream, tiles: int, room: int) -> tuple[int, int]:
    """A column or a row, and a direction in which there is room for so many more."""
    start = rng.integer(1, tiles - room)
    return (start, 1) if rng.chance() else (tiles + 1 - start, -1)


def _centimetres(across: float, back: float) -> float:
    return round(_TILE * distance((0, 0), (across, back)), 1)


class GapLengthTask(TableTask[State]):
    """Work out how far apart two solids stand, from the size of the tiles."""

    answer_type = "number"
    annotation_type = "bbox_set"
    reasoning = ("spatial_relations", "counting", "formula_evaluation")
    levels = Levels(
        shortest=(3, 3, 3, 4, 5, 7, 10, 15, 17, 20),
        choices=(5, 7, 7, 7, 7, 7, 8, 8, 8, 9),
        slanted=(False, True, True, True, True, True, True, True, True, True),
        lettered=(2, 3, 3, 4, 4, 5, 5, 6, 6, 6),
        extras=(1, 2, 4, 6, 8, 10, 13, 16, 20, 24),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, gaps = draws.setup, range(draws.level.shortest, draws.level.shortest + draws.level.choices)
        columns = ceil(_WIDE * gaps[-1]) if draws.level.slanted else gaps[-1]
        rows = max(_FEWEST_ROWS, ceil(_DEEP * gaps[-1]))
        board = seen_board(rng, columns + rng.integer(2, 4), rows + rng.integer(2, 4), elevations=(32, 42))
        offsets = [rng.pick(_offsets(gap, columns, rows, draws.level.slanted)) for gap in gaps]
        (x, right), (y, away) = _start(rng, board.columns, columns), _start(rng, board.rows, rows)
        require(draws.belongs(family_of(board, (x, y))))
        by_length = {_centimetres(*offset): offset for offset in offsets}
        across, back = by_length[draws.aim(list(by_length))]

        first, second, *others = rng.shuffled(LETTERS[: draws.level.lettered])
        layout, pieces = Layout(board), list[Piece]()
        for label, end in zip(
            rng.shuffled((first, second)), ((x, y), (x + right * across, y + away * back)), strict=True
        ):
            pieces.append(layout.first(any_piece(rng, *end, _SHAPES, label) for _ in range(_TRIES)))
        for label in others:
            pieces.append(layout.first(any_piece(rng, *board.any_tile(rng), _SHAPES, label) for _ in range(_TRIES)))
        return State(board, tuple(pieces), draws.level.extras, first, second)

    def solve(self, state: State, query: str) -> Solution:
        first, second = state.labelled(state.first), state.labelled(state.second)
        across, back = round(abs(first.x - second.x)), round(abs(first.y - second.y))
        gap = _centimetres(across, back)
        steps = [
            COUNTING,
            f"Solid {first.cited} stands in {first.tile}, and {second.cited} in {second.tile}.",
            f"They are {counted(across, 'column')} and {counted(back, 'row')} apart.",
            f"That makes {_TILE} × √({across}² + {back}²), or {gap:g} cm.",
        ]
        return Solution(gap, [first.id, second.id], steps)

    def tolerance(self, state: State) -> float:
        return _TOLERANCE

    def slots(self, state: State) -> dict[str, object]:
        return {"first": state.first, "second": state.second}

    def partial(self, state: State, query: str) -> Guesses:
        a, b, camera = state.labelled(state.first).spot, state.labelled(state.second).spot, state.board.camera
        short, long = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
        tile_pixels = camera.focal / camera.depth((*along(a, b), 0))
        return {
            "foreshortening ignored": _TILE * distance(*map(state.board.in_picture, (a, b))) / tile_pixels,
            "longer side only": _TILE * long,
            "columns and rows added": _TILE * (short + long),
            "shorter side miscounted by one": [_centimetres(short + slip, long) for slip in (-1, 1)],
        }
