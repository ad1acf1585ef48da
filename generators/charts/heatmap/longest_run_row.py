from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, mention, only, require, tied_best

from .axes import DENSITY, Axes, Grid, level_axes, seasonal_grid
from .drawing import cell_id
from .scene import Heatmap, HeatmapTask, either_side

_RIVALS_NAMED = 4


def _lay(rng: Stream, row: list[bool], cells: list[bool]) -> int:
    """Write the cells into the row, between two that do not count, and return where they start."""
    start = rng.integer(0, len(row) - len(cells))
    for column in range(max(0, start - 1), min(len(row), start + len(cells) + 1)):
        row[column] = 0 <= column - start < len(cells) and cells[column - start]
    return start


def _length(draws: Draws) -> int:
    """How long the longest run is."""
    require(draws.level.shortest_run <= draws.level.longest_run < draws.level.columns)
    return draws.setup.integer(draws.level.shortest_run, draws.level.longest_run)


def _noisy(draws: Draws, axes: Axes, high: bool) -> Heatmap:
    require(not draws.level.rival_rows)
    rng, rows, columns, bands = draws.answer, len(axes.rows), len(axes.columns), axes.bands
    # Two colors or more count, or a run would be one block of a color.
    cutoff, length = draws.setup.integer(1, bands - 2) + (not high), _length(draws)
    pairs = [[either_side(draws.setup, bands, cutoff) for _ in range(columns)] for _ in range(rows)]
    counts = [[False] * columns for _ in range(rows)]
    for row in counts:
        streak = 0
        for column in range(columns):
            row[column] = rng.chance(0.68) and streak < length - 1
            streak = streak + 1 if row[column] else 0
    winner = axes.rows.index(draws.aim(axes.rows))
    broken, opposite = [row for row in rng.sample(range(rows), 3) if row != winner][:2]
    middle = _lay(rng, counts[winner], [True] * length) + rng.integer(1, length - 2)
    _lay(rng, counts[opposite], [False] * rng.integer(length - 3, length - 1))
    gap = rng.integer(1, length - 1)
    gap += _lay(rng, counts[broken], [place != gap for place in range(length + 1)])
    grid = [[pairs[r][c][counts[r][c] == high] for c in range(columns)] for r in range(rows)]
    # A misread scale breaks the longest run at a cell that only just counts, or mends a longer one.
    grid[winner][middle], grid[broken][gap] = cutoff - (not high), cutoff - high
    return Heatmap.of(axes, grid, cutoff)


def _raise(rng: Stream, row: list[int], length: int, counting: range) -> int:
    """Lift a run of just this length into the bands that count, and return where it starts."""
    start = rng.integer(0, len(row) - length)
    for column in range(max(0, start - 1), min(len(row), start + length + 1)):
        if not start <= column < start + length:
            row[column] = min(row[column], counting[0] - 1)
        elif row[column] not in counting:
            row[column] = rng.pick(counting)
    return start


def _near_misses(rng: Stream, axes: Axes, limit: int, length: int, rivals: int) -> Grid:
    """No run of `length` reaches the limit. Rival rows have one that is a cell short, or a longer one with a break."""
    grid, counting = list(map(list, seasonal_grid(rng, axes))), range(limit, axes.bands)
    for row in grid:
        left = length - 1
        for column, band in enumerate(row):
            if band >= limit and left:
                left -= 1
            else:
                row[column], left = min(band, limit - 1), length - 1
    for turn, row in enumerate(rng.sample(grid, rivals)):
        if turn % 2:
            row[_raise(rng, row, length + 2, counting) + rng.integer(2, length - 1)] = limit - 1
        else:
            _raise(rng, row, length - 1, counting)
    return tuple(map(tuple, grid))


def _seasonal(draws: Draws, axes: Axes, high: bool) -> Heatmap:
    """Built for high values, and turned over for low ones."""
    limit, length = draws.setup.integer(axes.bands // 2, min(axes.bands // 2 + 1, axes.bands - 2)), _length(draws)
    grid = list(map(list, draws.once(_near_misses, axes, limit, length, draws.level.rival_rows)))
    winner = grid[axes.rows.index(draws.aim(axes.rows))]
    start = _raise(draws.answer, winner, length, range(limit, axes.bands))
    winner[start + draws.answer.integer(1, length - 2)] = limit
    if high:
        return Heatmap.of(axes, grid, limit)
    top = axes.bands - 1
    return Heatmap.of(axes, ([top - band for band in row] for row in grid), axes.bands - limit)


def _counting(axes: Axes, cutoff: int, query: str) -> list[bool]:
    """For each band, whether it counts."""
    return [(band >= cutoff) == (query == "at_least") for band in range(axes.bands)]


def _longest(state: Heatmap, cutoff: int, query: str) -> list[int]:
    """The length of each row's longest run."""
    counting = _counting(state.axes, cutoff, query)
    return [max(map(len, bytes([counting[band] for band in row]).split(b"\0"))) for row in state.grid]


class ChartsLongestRunRowTask(HeatmapTask):
    """Name the row with the longest unbroken run of cells at or above a value, or below it."""

    queries = ("at_least", "below")
    answer_type = "string"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "ranking")
    levels = DENSITY | Levels(
        rows=(4, 5, 7, 8, 10, 12, 16, 20, 26, 30),
        columns=(6, 8, 10, 12, 14, 20, 28, 36, 44, 52),
        bands=(4, 4, 4, 5, 5, 5, 6, 6, 7, 7),
        shortest_run=(3, 3, 3, 4, 4, 5, 6, 8, 9, 11),
        longest_run=(3, 4, 4, 5, 6, 7, 8, 10, 12, 14),
        rival_rows=(0, 0, 0, 0, 0, 6, 10, 14, 22, 30),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        axes = level_axes(draws)
        return (_seasonal if axes.dense else _noisy)(draws, axes, query == "at_least")

    def solve(self, state: Heatmap, query: str) -> Solution:
        axes, counting = state.axes, _counting(state.axes, state.cutoff, query)
        longest = _longest(state, state.cutoff, query)
        row = only(tied_best(range(len(longest)), longest))
        length, counts = longest[row], [counting[band] for band in state.grid[row]]
        start = only(column for column in range(len(counts) - length + 1) if all(counts[column : column + length]))
        run = range(start, start + length)
        first, last = (mention(axes.columns[column], cell_id((row, column))) for column in (start, run[-1]))
        second = sorted(longest)[-2]
        rivals = [name for name, own in zip(axes.rows, longest, strict=True) if own == second]
        if len(rivals) > _RIVALS_NAMED + 1:
            rivals[_RIVALS_NAMED:] = [f"{len(rivals) - _RIVALS_NAMED} more rows"]
        steps = [
            f"On the scale, only {listing(state.swatch(band) for band in range(axes.bands) if counting[band])} count.",
            f"{axes.rows[row]} has a run of {length} such cells, from {first} to {last}.",
            f"The best that any other row reaches is {second}, in {listing(rivals)}.",
        ]
        return Solution(axes.rows[row], [cell_id((row, column)) for column in run], steps)

    def slots(self, state: Heatmap) -> dict[str, int]:
        return {"value": state.threshold}

    def partial(self, state: Heatmap, query: str) -> Guesses:
        bands, sign = state.axes.bands, 1 if query == "at_least" else -1
        strictest, loosest = (bands - 1, 1)[::sign]
        counts = _counting(state.axes, state.cutoff, query).__getitem__
        scores = {
            "most cells that count": [sum(map(counts, row)) for row in state.grid],
            "most extreme row": [sign * sum(row) for row in state.grid],
            "end of the scale only": _longest(state, strictest, query),
            "all but the far end of the scale": _longest(state, loosest, query),
            "scale cut in the middle": _longest(state, bands // 2, query),
            "limit one color up": _longest(state, state.cutoff + 1, query),
            "limit one color down": _longest(state, state.cutoff - 1, query),
            "either side": list(map(max, *(_longest(state, state.cutoff, side) for side in self.queries))),
        }
        return {solver: tied_best(state.axes.rows, row) for solver, row in scores.items()}
