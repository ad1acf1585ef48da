from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, counted, listing, require
from trace_tasks_core.draw import Point

from .board import Grid, Tile, seen_board
from .layout import Layout
from .pieces import Piece, any_piece
from .scene import COUNTING, Table, TableTask, family_of, place

_UNIT = 100  # strips are measured in hundredths
_ROOMY = (90, 105, 125)  # a solid stands only where two strips of these widths cross
_NARROW = (1.0, 1.15, 1.3, 1.6)  # the other strips, in widths of the narrowest
_SHAPES = ("block", "cylinder", "prism", "bucket")
_DEPTH = 0.78  # of the board, for each unit of its width
_FEWEST_LENGTHS, _TRIES = 5, 10


@dataclass(frozen=True)
class State(Table):
    """The `route` has the letters of the solids that are visited, in order."""

    grid: Grid
    route: tuple[str, ...]

    @property
    def stops(self) -> list[Piece]:
        return [self.labelled(label) for label in self.route]


def _lines(rng: Stream, length: int, roomy: float, narrowest: int) -> tuple[float, ...]:
    """Lines that cut one side of the board into strips, of which the share `roomy` are so."""
    cuts, end = [0], _UNIT * length
    while end - cuts[-1] >= max(_ROOMY) + narrowest:
        cuts.append(cuts[-1] + (rng.pick(_ROOMY) if rng.chance(roomy) else round(narrowest * rng.pick(_NARROW))))
    return tuple((cut + _UNIT / 2) / _UNIT for cut in (*cuts, end))


def _roomy(lines: tuple[float, ...]) -> list[float]:
    """The middles of the strips that have room for a solid."""
    return [round((a + b) / 2, 3) for a, b in pairwise(lines) if round(_UNIT * (b - a)) >= min(_ROOMY)]


def _tile(grid: Grid, spot: Point) -> Tile:
    return bisect(grid.across, spot[0]), bisect(grid.back, spot[1])


def _steps(*tiles: Point, leg: Callable[[Point], float] = sum) -> int:
    """The length of a route. Each `leg` is worked out from the columns and rows that it crosses."""
    return round(sum(leg((abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in pairwise(tiles)))


class StepCountTask(TableTask[State]):
    """Count the steps from tile to tile on a route between solids, where the tiles are of uneven sizes."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("spatial_relations", "counting")
    levels = Levels(
        stops=(2, 2, 3, 3, 4, 4, 4, 5, 6, 6),
        width=(8, 8, 9, 10, 12, 14, 16, 20, 21, 22),
        roomy=(0.6, 0.5, 0.45, 0.45, 0.4, 0.33, 0.25, 0.15, 0.14, 0.13),
        narrowest=(45, 40, 40, 36, 36, 33, 30, 26, 25, 24),
        passed_by=(1, 2, 3, 3, 3, 4, 4, 4, 4, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, width, passed_by = draws.setup, draws.level.width, draws.level.passed_by
        board = seen_board(rng, width + rng.below(2), round(_DEPTH * width) + rng.below(2), elevations=(42, 48))
        roomy, narrowest = draws.level.roomy, draws.level.narrowest
        grid = Grid(*(_lines(rng, side, roomy, narrowest) for side in (board.columns, board.rows)))
        spots, layout = list(product(_roomy(grid.across), _roomy(grid.back))), Layout(board)
        require(spots)

        def placed(label: str, among: list[Point] = spots) -> Piece:
            return layout.first(any_piece(rng, *rng.pick(among), _SHAPES, label) for _ in range(_TRIES))

        letters = rng.shuffled(LETTERS[: draws.level.stops + passed_by])
        *earlier, last = route = tuple(letters[passed_by:])
        pieces = [placed(label) for label in (*earlier, *letters[:passed_by])]
        require(draws.belongs(family_of(board, pieces[0].spot)))
        so_far = [_tile(grid, stop.spot) for stop in pieces[: len(earlier)]]

        before, ends = _steps(*so_far), defaultdict[int, list[Point]](list)
        for spot in spots:
            if all(spot != piece.spot for piece in pieces):
                ends[before + _steps(so_far[-1], _tile(grid, spot))].append(spot)
        require(len(ends) >= _FEWEST_LENGTHS)
        return State(board, (*pieces, placed(last, ends[draws.aim(sorted(ends))])), 0, grid, route)

    def solve(self, state: State, query: str) -> Solution:
        stops, steps = state.stops, [COUNTING]
        tiles = {stop.label: _tile(state.grid, stop.spot) for stop in stops}
        for stop, (column, row) in zip(stops, tiles.values(), strict=True):
            steps.append(f"Solid {stop.cited} stands in column {column}, row {row}.")
        for start, end in pairwise(state.route):
            columns, rows = (abs(a - b) for a, b in zip(tiles[start], tiles[end], strict=True))
            steps.append(f"From {start} to {end} is {counted(columns, 'column')} and {counted(rows, 'row')}.")
        total = _steps(*tiles.values())
        return Solution(total, [stop.id for stop in stops], [*steps, f"That makes {counted(total, 'step')}."])

    def grid(self, state: State) -> Grid:
        return state.grid

    def slots(self, state: State) -> dict[str, object]:
        return {"route": " to ".join(state.route)}

    def meaning(self, state: State) -> object:
        return super().meaning(state), tuple(state.grid), [stop.spot for stop in state.stops]

    def in_words(self, state: State) -> str:
        across, back = (listing(f"{line:g}" for line in lines) for lines in state.grid)
        return "\n".join([
            "Lines cut a board into tiles. Places are (x, y), from the left and the front.",
            f"The lines are at x = {across}, and at y = {back}.",
            *(f"{piece.label}: a {piece.shape} at {place(piece.spot)}." for piece in state.lettered),
        ])  # fmt: skip

    def partial(self, state: State, query: str) -> Guesses:
        grid, board, spots = state.grid, state.board, [stop.spot for stop in state.stops]
        tiles = [_tile(grid, spot) for spot in spots]
        columns, rows = (len(grid.across) - 1) / board.columns, (len(grid.back) - 1) / board.rows
        return {
            "tiles taken as all of one size": _steps(*((x * columns, y * rows) for x, y in spots)),
            "narrow tiles overlooked": _steps(*spots),
            "diagonal steps taken": _steps(*tiles, leg=max),
            "columns only": _steps(*tiles, leg=lambda sides: sides[0]),
        }
