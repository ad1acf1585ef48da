from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, listing, only

from .scene import Heatmap, HeatmapTask, cell_id, draw_axes, either_side

# For each level: the rows, the columns, the bands, and the lengths of the longest run.
_LEVELS = ((4, 6, 3, (3,)), (5, 8, 4, (3, 4)), (7, 10, 4, (3, 4)), (8, 12, 5, (4, 5)), (10, 14, 5, (4, 5, 6)))


def _streaks(row: Sequence[int], cutoff: int, query: str) -> list[int]:
    """For each cell, the length of the run that ends in it."""
    lengths = [0]
    for band in row:
        lengths.append(lengths[-1] + 1 if (band >= cutoff) == (query == "at_least") else 0)
    return lengths[1:]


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
        winner, start = counts[axes.rows.index(draws.aim(axes.rows))], rng.integer(0, columns - length)
        for column in range(max(0, start - 1), min(columns, start + length + 1)):
            winner[column] = start <= column < start + length
        grid = [[pairs[r][c][counts[r][c] == high] for c in range(columns)] for r in range(rows)]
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
        end, sign = (state.axes.bands - 1, 1) if query == "at_least" else (1, -1)
        scores = {
            "most cells that count": [sum(map(bool, _streaks(row, state.cutoff, query))) for row in state.grid],
            "most extreme row": [sign * sum(row) for row in state.grid],
            "end of the scale only": [max(_streaks(row, end, query)) for row in state.grid],
        }
        return {
            solver: [name for name, score in zip(state.axes.rows, row, strict=True) if score == max(row)]
            for solver, row in scores.items()
        }
