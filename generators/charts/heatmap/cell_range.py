from trace_tasks_core import Draws, Guesses, Levels, Solution

from .axes import DENSITY, Cell, level_axes, seasonal_grid
from .drawing import cell_id, label_step
from .scene import Heatmap, HeatmapTask


def _asked(state: Heatmap) -> Cell:
    row, column = state.named
    return state.axes.rows.index(row), state.axes.columns.index(column)


class ChartsCellRangeTask(HeatmapTask):
    """Read the color of the cell in a named row and column, and give the lowest value of its range."""

    answer_type = "integer"
    annotation_type = "bbox"
    reasoning = ("reading",)
    edition = 1
    levels = DENSITY | Levels(
        rows=(3, 5, 7, 9, 10, 12, 16, 20, 26, 30),
        columns=(4, 6, 9, 11, 14, 20, 28, 36, 44, 52),
        bands=(4, 4, 5, 5, 5, 5, 6, 6, 7, 7),
        # One scale a level, or its start would be the commonest answer.
        band_width=(10, 20, 5, 25, 50, 20, 40, 25, 40, 50),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        axes, rng = level_axes(draws)._replace(band_width=draws.level.band_width), draws.setup
        every, columns = label_step(axes), range(len(axes.columns))
        row = rng.below(len(axes.rows))
        column = rng.pick([column for column in columns if column % every] or columns)
        grid = list(map(list, draws.once(seasonal_grid, axes)))
        band = draws.aim(range(0, axes.bands * axes.band_width, axes.band_width)) // axes.band_width
        # The cells around it are redrawn too, so that neither they nor the season stand in for it.
        for near in grid[max(0, row - 1) : row + 2]:
            for place in columns[max(0, column - 1) : column + 2]:
                near[place] = draws.answer.below(axes.bands)
        grid[row][column] = band
        return Heatmap.of(axes, grid, named=(axes.rows[row], axes.columns[column]))

    def solve(self, state: Heatmap, query: str) -> Solution:
        cell = row, column = _asked(state)
        band = state.grid[row][column]
        lowest = band * state.axes.band_width
        reading = f"The cell for {state.mentioned(cell)} has the color of {state.swatch(band)}"
        return Solution(lowest, cell_id(cell), [*state.columns_found(), f"{reading}, which starts at {lowest}."])

    def slots(self, state: Heatmap) -> dict[str, str]:
        return dict(zip(("row", "column"), state.named, strict=True))

    def partial(self, state: Heatmap, query: str) -> Guesses:
        (row, column), axes = _asked(state), state.axes
        across, down = state.grid[row], [line[column] for line in state.grid]
        bands = {
            "one column off": across[column - 1 if column else 1],
            "one row off": down[row - 1 if row else 1],
            "the row's commonest color": max(across, key=across.count),
            "the column's commonest color": max(down, key=down.count),
            "scale read backwards": axes.bands - 1 - across[column],
        }
        return {solver: band * axes.band_width for solver, band in bands.items()}
