from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, Stream, listing, only, tied_best

from .scene import Heatmap, HeatmapTask, cell_id, draw_axes, either_side

# For each level: the rows, the columns, the bands, and the lengths of the longest run.
_LEVELS = ((4, 6, 4, (3,)), (5, 8, 4, (3, 4)), (7, 10, 4, (3, 4)), (8, 12, 5, (4, 5)), (10, 14, 5, (4, 5, 6)))


def _streaks(row: Sequence[int], cutoff: int, query: str) -> list[int]:
    """For each cell, the length of the run that ends in it."""
    lengths = [0]
    for band in row:
        lengths.append(lengths[-1] + 1 if (band >= cutoff) == (query == "at_least") else 0)
    return lengths[1:]


def _lay(rng: Stream, row: list[bool], cells: list[bool]) -> int:
    """Write the cells into the row, between two that do not count, and return where they start."""
    start = rng.integer(0, len(row) - len(cells))
    for column in range(max(0, start - 1), min(len(row), start + len(cells) + 1)):
        row[column] = 0 <= column - start < len(cells) and cells[column - start]
    return start


class ChartsLongestRunRowTask(HeatmapTask):
    """Name the row with the longest unbroken run of cells at or above a value, or below it."""

    queries = ("at_least", "below")
    answer_type = "string"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        rows, columns, bands, lengths = _LEVELS[level - 1]
        axes, rng, high = draw_axes(draws, rows, columns, bands), draws.answer, query == "at_least"
        # Two colors or more count, or a run would be one block of a color.
        cutoff, length = draws.setup.integer(1, bands - 2) + (not high), draws.setup.pick(lengths)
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

    def solve(self, state: Heatmap, query: str) -> Solution:
        axes, streaks = state.axes, [_streaks(row, state.cutoff, query) for row in state.grid]
        longest = list(map(max, streaks))
        length = max(longest)
        row, end = only((row, column) for row, column in axes.cells() if streaks[row][column] == length)
        run = range(end - length + 1, end + 1)
        steps = [
            f"The longest runs are {listing(f'{n} for {name}' for name, n in zip(axes.rows, longest, strict=True))}.",
            f"{axes.rows[row]} leads, with its run from {axes.columns[run[0]]} to {axes.columns[end]}.",
        ]
        return Solution(axes.rows[row], [cell_id((row, column)) for column in run], steps)

    def slots(self, state: Heatmap) -> dict[str, int]:
        return {"value": state.threshold}

    def partial(self, state: Heatmap, query: str) -> Guesses:
        def longest(cutoff: int, side: str = query) -> list[int]:
            return [max(_streaks(row, cutoff, side)) for row in state.grid]

        bands, sign = state.axes.bands, 1 if query == "at_least" else -1
        strictest, loosest = (bands - 1, 1)[::sign]
        scores = {
            "most cells that count": [sum(map(bool, _streaks(row, state.cutoff, query))) for row in state.grid],
            "most extreme row": [sign * sum(row) for row in state.grid],
            "end of the scale only": longest(strictest),
            "all but the far end of the scale": longest(loosest),
            "scale cut in the middle": longest(bands // 2),
            "either side": list(map(max, *(longest(state.cutoff, side) for side in self.queries))),
        }
        return {solver: tied_best(state.axes.rows, row) for solver, row in scores.items()}
