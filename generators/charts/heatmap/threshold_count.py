from trace_tasks_core import Draws, Guesses, Solution, counted, listing

from .scene import Axes, Cell, Heatmap, HeatmapTask, cell_id, draw_axes, either_side

# For each level: the rows, the columns, the bands, the lines named, and the greatest count.
_LEVELS = ((4, 5, 3, 1, 4), (6, 7, 4, 1, 6), (7, 9, 4, 2, 9), (9, 11, 5, 2, 12), (10, 14, 5, 3, 18))


def _line(axes: Axes, label: str) -> list[Cell]:
    if label in axes.rows:
        return [(axes.rows.index(label), column) for column in range(len(axes.columns))]
    return [(row, axes.columns.index(label)) for row in range(len(axes.rows))]


def _passing(state: Heatmap, label: str, query: str, cutoff: int) -> list[Cell]:
    return [(r, c) for r, c in _line(state.axes, label) if (state.grid[r][c] >= cutoff) == (query == "at_least")]


class ChartsThresholdCountTask(HeatmapTask):
    """Count the cells of the named rows, or columns, whose color stands for at least a value, or for less."""

    queries = ("at_least", "below")
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        rows, columns, bands, lines, most = _LEVELS[level - 1]
        axes, rng = draw_axes(draws, rows, columns, bands), draws.answer
        labels = draws.setup.pick((axes.rows, axes.columns))
        cutoff = draws.setup.pick((2, 3) if bands == 5 else range(1, bands))
        named = sorted(draws.setup.sample(labels, lines), key=labels.index)
        grid = [[rng.below(bands) for _ in range(columns)] for _ in range(rows)]
        count = draws.aim(range(most + 1))
        for turn, (row, column) in enumerate(rng.shuffled(cell for label in named for cell in _line(axes, label))):
            grid[row][column] = either_side(rng, bands, cutoff)[(turn < count) == (query == "at_least")]
        return Heatmap.of(axes, grid, cutoff, named)

    def solve(self, state: Heatmap, query: str) -> Solution:
        axes, found = state.axes, [_passing(state, label, query, state.cutoff) for label in state.named]
        bands = range(state.cutoff, axes.bands) if query == "at_least" else range(state.cutoff)
        cells = [cell for line in found for cell in line]
        each = listing(f"{len(line)} in {label}" for label, line in zip(state.named, found, strict=True))
        steps = [
            f"On the scale, only {listing(map(axes.band_label, bands))} can count.",
            f"Looking for {'those colors' if bands[1:] else 'that color'}, I find {each}.",
            f"That makes {counted(len(cells), 'cell')}.",
        ]
        return Solution(len(cells), list(map(cell_id, cells)), steps)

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
        }
