from functools import cache

from trace_tasks_core import Draws, Guesses, Solution, counted, listing, require

from .scene import Cell, Heatmap, HeatmapTask, cell_id, draw_axes

_SIGNS = {"peaks": 1, "dips": -1}
# For each level: the rows, the columns, the bands, and the greatest count.
_LEVELS = ((4, 4, 3, 3), (4, 6, 4, 4), (5, 7, 4, 5), (6, 9, 5, 7), (8, 10, 5, 9))


@cache
def _neighbours(rows: int, columns: int) -> dict[Cell, list[Cell]]:
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    return {(r, c): [near for near in cells if abs(near[0] - r) + abs(near[1] - c) == 1] for r, c in cells}


def _leads(state: Heatmap, query: str) -> dict[Cell, int]:
    """How far each cell stands out from the neighbor that comes closest."""
    grid = [[_SIGNS[query] * band for band in row] for row in state.grid]
    around = _neighbours(len(grid), len(grid[0]))
    return {(r, c): grid[r][c] - max([grid[y][x] for y, x in near]) for (r, c), near in around.items()}


class ChartsLocalExtremeCountTask(HeatmapTask):
    """Count the cells that are strictly higher, or strictly lower, than every cell that they share a side with."""

    queries = tuple(_SIGNS)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "spatial_relations", "counting")
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        rows, columns, bands, most = _LEVELS[level - 1]
        axes, rng, around = draw_axes(draws, rows, columns, bands), draws.answer, _neighbours(rows, columns)
        heights, sites = {cell: rng.below(bands) for cell in around}, list[Cell]()
        for cell in rng.deal(list(around)):
            if not any(near in sites for near in around[cell]):
                sites.append(cell)
            if len(sites) == most:
                break
        require(len(sites) == most)
        for site in sites:
            heights[site] = rng.integer(bands // 2, bands - 1)
            heights |= {near: min(heights[near], heights[site] - 1) for near in around[site]}
        # Levelling a peak with its highest neighbor makes no new one, and leaves a plateau to tempt the reader.
        kept = sites[: draws.aim_count(range(most + 1))]
        for cell, near in around.items():
            if cell not in kept:
                heights[cell] = min(heights[cell], max([heights[other] for other in near]))
        require(len(set(heights.values())) == bands)
        scale = range(bands)[:: _SIGNS[query]]
        return Heatmap.of(axes, ([scale[heights[r, c]] for c in range(columns)] for r in range(rows)))

    def solve(self, state: Heatmap, query: str) -> Solution:
        cells = [cell for cell, lead in _leads(state, query).items() if lead > 0]
        way = "higher" if query == "peaks" else "lower"
        steps = [
            f"Comparing each cell with those beside, above and below it, "
            f"{listing(map(state.spoken, cells))} {'are' if cells[1:] else 'is'} {way} than all of them.",
            f"That makes {counted(len(cells), query[:-1])}.",
        ]
        return Solution(len(cells), list(map(cell_id, cells)), steps)

    def partial(self, state: Heatmap, query: str) -> Guesses:
        leads, end = _leads(state, query), state.axes.bands - 1 if query == "peaks" else 0
        extreme = [(row, column) for row, column in leads if state.grid[row][column] == end]
        near_end = [(row, column) for row, column in leads if abs(state.grid[row][column] - end) < 2]
        around = _neighbours(len(state.grid), len(state.grid[0]))
        return {
            "cells at the end of the scale": len(extreme),
            "lone cells at the end of the scale": sum(leads[cell] > 0 for cell in extreme),
            "lone cells near the end of the scale": sum(
                all(state.grid[y][x] != state.grid[r][c] for y, x in around[r, c]) for r, c in near_end
            ),
        }
