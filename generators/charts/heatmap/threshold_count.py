from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention, require

from .axes import DENSITY, Axes, Cell, level_axes, seasonal_grid
from .drawing import cell_id
from .scene import Heatmap, HeatmapTask, either_side, high_counts


def _line(axes: Axes, label: str) -> list[Cell]:
    if label in axes.rows:
        return [(axes.rows.index(label), column) for column in range(len(axes.columns))]
    return [(row, axes.columns.index(label)) for row in range(len(axes.rows))]


def _passing(state: Heatmap, label: str, query: str, cutoff: int) -> list[Cell]:
    return [(r, c) for r, c in _line(state.axes, label) if (state.grid[r][c] >= cutoff) == (query == "at_least")]


def _noisy(draws: Draws, axes: Axes, high: bool) -> Heatmap:
    rng, bands = draws.answer, axes.bands
    labels = draws.setup.pick((axes.rows, axes.columns))
    cutoff = draws.setup.pick((2, 3) if bands == 5 else range(1, bands))
    named = sorted(draws.setup.sample(labels, draws.level.named_lines), key=labels.index)
    grid = [[rng.below(bands) for _ in axes.columns] for _ in axes.rows]
    count = draws.aim(range(draws.level.greatest_count + 1))
    for turn, (row, column) in enumerate(rng.shuffled(cell for label in named for cell in _line(axes, label))):
        grid[row][column] = either_side(rng, bands, cutoff)[(turn < count) == high]
    return Heatmap.of(axes, grid, cutoff, named)


def _seasonal(draws: Draws, axes: Axes, high: bool) -> Heatmap:
    """The cells that count are those that the season favours, and many of the others only just fail."""
    rng, labels = draws.answer, draws.setup.pick((axes.rows, axes.columns))
    counting_bands = draws.setup.pick((2, 3))
    cutoff = axes.bands - counting_bands if high else counting_bands
    named = sorted(draws.setup.sample(labels, draws.level.named_lines), key=labels.index)
    grid = list(map(list, draws.once(seasonal_grid, axes)))
    cells = [cell for label in named for cell in _line(axes, label)]
    cells.sort(key=lambda cell: grid[cell[0]][cell[1]] + rng.uniform(0, 2), reverse=high)
    count = draws.aim(high_counts(draws))
    for row, column in cells[:count]:
        grid[row][column] = either_side(rng, axes.bands, cutoff)[high]
    for row, column in cells[count:]:
        grid[row][column] = min(grid[row][column], cutoff - 1) if high else max(grid[row][column], cutoff)
    return Heatmap.of(axes, grid, cutoff, named)


class ChartsThresholdCountTask(HeatmapTask):
    """Count the cells of the named rows, or columns, whose color stands for at least a value, or for less."""

    queries = ("at_least", "below")
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    levels = DENSITY | Levels(
        rows=(4, 6, 7, 9, 10, 12, 16, 20, 26, 30),
        columns=(5, 7, 9, 11, 14, 20, 28, 36, 44, 52),
        bands=(3, 4, 4, 5, 5, 5, 6, 6, 7, 7),
        named_lines=(1, 1, 2, 2, 3, 3, 3, 3, 3, 4),
        greatest_count=(4, 6, 9, 12, 18, 20, 24, 28, 34, 42),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        axes, size = level_axes(draws), draws.level
        require(size.greatest_count <= size.named_lines * min(size.rows, size.columns))
        return (_seasonal if axes.dense else _noisy)(draws, axes, query == "at_least")

    def solve(self, state: Heatmap, query: str) -> Solution:
        axes, high = state.axes, query == "at_least"
        bands = range(state.cutoff, axes.bands) if high else range(state.cutoff)
        colors, missing = listing(map(state.swatch, bands)), state.swatch(state.cutoff - high)
        steps = [f"On the scale, only {colors} can count; the next color, {missing}, does not.", *state.columns_found()]
        found = [_passing(state, label, query, state.cutoff) for label in state.named]
        for label, line in zip(state.named, found, strict=True):
            crossing = [axes.columns[column] if label in axes.rows else axes.rows[row] for row, column in line]
            where = listing(map(mention, crossing, map(cell_id, line)))
            steps.append(f"{label} has {counted(len(line), 'such cell')}: {where}." if line else f"{label} has none.")
        cells = [cell_id(cell) for line in found for cell in line]
        terms = f"{' + '.join(str(len(line)) for line in found)} = " if found[1:] else ""
        return Solution(len(cells), cells, [*steps, f"That makes {terms}{counted(len(cells), 'cell')}."])

    def slots(self, state: Heatmap) -> dict[str, object]:
        kind = "row" if state.named[0] in state.axes.rows else "column"
        return {"lines": f"the {kind}{'s' * (len(state.named) > 1)} {listing(state.named)}", "value": state.threshold}

    def partial(self, state: Heatmap, query: str) -> Guesses:
        def count(cutoff: int, labels: tuple[str, ...] = state.named) -> int:
            return sum(len(_passing(state, label, query, cutoff)) for label in labels)

        return {
            "first line only": count(state.cutoff, state.named[:1]),
            "end of the scale only": count(state.axes.bands - 1 if query == "at_least" else 1),
            "scale unread": list(map(count, range(1, state.axes.bands))),
            "limit one color up": count(state.cutoff + 1),
            "limit one color down": count(state.cutoff - 1),
        }
