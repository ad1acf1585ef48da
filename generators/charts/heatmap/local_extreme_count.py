from functools import cache

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, listing, require

from .axes import DENSITY, Axes, Cell, Grid, level_axes, seasonal_grid
from .drawing import cell_id
from .scene import Heatmap, HeatmapTask, high_counts

_SIGNS = {"peaks": 1, "dips": -1}
_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))

Heights = dict[Cell, int]
"""Each cell's band, counted from the end of the scale that makes the asked cells peaks."""


@cache
def _neighbours(rows: int, columns: int, steps: tuple[Cell, ...] = _SIDES) -> dict[Cell, list[Cell]]:
    cells = dict.fromkeys((row, column) for row in range(rows) for column in range(columns))
    return {(r, c): [(r + y, c + x) for y, x in steps if (r + y, c + x) in cells] for r, c in cells}


def _heights(grid: Grid, scale: range) -> Heights:
    return {(r, c): scale[band] for r, row in enumerate(grid) for c, band in enumerate(row)}


def _leads(heights: Heights, around: dict[Cell, list[Cell]]) -> dict[Cell, int]:
    """How far each cell stands above its highest neighbor."""
    height = heights.__getitem__
    return {cell: height(cell) - max(map(height, near)) for cell, near in around.items()}


def _noisy(draws: Draws, axes: Axes) -> Heights:
    rng, around = draws.answer, _neighbours(len(axes.rows), len(axes.columns))
    bands, most = axes.bands, draws.level.greatest_count
    heights, sites = {cell: rng.below(bands) for cell in around}, list[Cell]()
    for cell in rng.deal(list(around)):
        if not any(near in sites for near in around[cell]):
            sites.append(cell)
        if len(sites) == most:
            break
    require(len(sites) == most)
    for site in sites:
        heights[site] = rng.integer(1, bands - 1)
        heights |= {near: min(heights[near], heights[site] - 1) for near in around[site]}
    # Levelling a peak with its highest neighbor makes no new one, and leaves a plateau to tempt the reader.
    kept = sites[: draws.aim_count(range(most + 1))]
    for cell, near in around.items():
        if cell not in kept:
            heights[cell] = min(heights[cell], max([heights[other] for other in near]))
    require(len(set(heights.values())) == bands)
    return heights


def _levelled(rng: Stream, axes: Axes) -> tuple[Heights, list[Cell]]:
    """Seasonal data with every peak levelled, and where the peaks were."""
    heights = _heights(seasonal_grid(rng, axes), range(axes.bands))
    leads = _leads(heights, _neighbours(len(axes.rows), len(axes.columns)))
    sites = [cell for cell, lead in leads.items() if lead > 0]
    return heights | {site: heights[site] - leads[site] for site in sites}, sites


def _seasonal(draws: Draws, axes: Axes) -> Heights:
    """A peak leads by one band only, among many cells that tie."""
    heights, sites = draws.once(_levelled, axes)
    require(len(sites) >= draws.level.greatest_count)
    peaks = draws.answer.sample(sites, draws.aim(high_counts(draws)))
    return heights | {peak: heights[peak] + 1 for peak in peaks}


class ChartsLocalExtremeCountTask(HeatmapTask):
    """Count the cells that are strictly higher, or strictly lower, than every cell that they share a side with."""

    queries = tuple(_SIGNS)
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "spatial_relations", "counting")
    version = 2
    levels = DENSITY | Levels(
        rows=(4, 4, 5, 6, 8, 10, 12, 14, 16, 18),
        columns=(4, 6, 7, 9, 10, 14, 17, 20, 24, 28),
        bands=(3, 4, 4, 5, 5, 5, 6, 6, 7, 7),
        greatest_count=(3, 4, 5, 7, 9, 10, 12, 14, 17, 20),
        label_every=(1, 1, 1, 1, 1, 2, 2, 3, 3, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Heatmap:
        axes = level_axes(draws)
        heights = (_seasonal if axes.dense else _noisy)(draws, axes)
        scale, columns = range(axes.bands)[:: _SIGNS[query]], range(len(axes.columns))
        return Heatmap.of(axes, ([scale[heights[r, c]] for c in columns] for r in range(len(axes.rows))))

    def solve(self, state: Heatmap, query: str) -> Solution:
        heights = _heights(state.grid, range(state.axes.bands)[:: _SIGNS[query]])
        around = _neighbours(len(state.grid), len(state.grid[0]))
        leads, (way, most) = _leads(heights, around), ("higher", "highest") if query == "peaks" else ("lower", "lowest")
        closest = {cell: max(around[cell], key=heights.__getitem__) for cell, lead in leads.items() if lead >= 0}
        cells, ties = ([cell for cell in closest if (leads[cell] > 0) == leading] for leading in (True, False))
        compared = (
            f"{state.mentioned(cell)} ({state.range_of(cell)} against {state.range_of(closest[cell])})"
            for cell in cells
        )
        found = f"Each of these is {way} than its {most} neighbor: {listing(compared)}."
        steps = [found if cells else f"No cell is {way} than its {most} neighbor."]
        if ties:
            tie = max(ties, key=heights.__getitem__)
            pair = f"{state.mentioned(tie)} ties with {state.mentioned(closest[tie])}"
            steps.append(f"The nearest miss does not count, as {pair}: both are {state.range_of(tie)}.")
        steps.append(f"That makes {counted(len(cells), query[:-1])}.")
        return Solution(len(cells), list(map(cell_id, cells)), steps)

    def partial(self, state: Heatmap, query: str) -> Guesses:
        size, top = (len(state.grid), len(state.grid[0])), state.axes.bands - 1
        heights, around = _heights(state.grid, range(top + 1)[:: _SIGNS[query]]), _neighbours(*size)
        leads = _leads(heights, around)
        peaks = [cell for cell, lead in leads.items() if lead > 0]
        near_end = [cell for cell, height in heights.items() if height >= top - 1]
        corners = _neighbours(*size, _CORNERS)
        return {
            "cells at the end of the scale": sum(heights[cell] == top for cell in near_end),
            "lone cells at the end of the scale": sum(heights[cell] == top for cell in peaks),
            "lone cells near the end of the scale": sum(
                all(heights[near] != heights[cell] for near in around[cell]) for cell in near_end
            ),
            "only cells near the end of the scale tried": sum(heights[cell] >= top - 1 for cell in peaks),
            "ties counted": sum(lead >= 0 for lead in leads.values()),
            "border left out": sum(len(around[cell]) == len(_SIDES) for cell in peaks),
            "corners compared too": sum(all(heights[near] < heights[cell] for near in corners[cell]) for cell in peaks),
        }
