from itertools import islice

from trace_tasks_core import Draws, Guesses, Solution, counted, listing, require

from .scene import Cell, Cloud, ScatterTask, draw_grid, point

# For each level: the points, and the smallest and the largest answer.
_LEVELS = ((8, 1, 5), (11, 2, 6), (15, 3, 7), (20, 3, 8), (26, 4, 10))
_SIGNS = {"upper_right": 1, "lower_left": -1}


def _frontier(state: Cloud, query: str) -> list[tuple[Cell, int]]:
    """The unbeaten points, turned so that more is better, each with its number."""
    sign, found = _SIGNS[query], list[tuple[Cell, int]]()
    for cell, index in sorted((((sign * x, sign * y), i) for i, (x, y, _) in enumerate(state.points)), reverse=True):
        if not found or cell[1] > found[-1][0][1]:
            found.append((cell, index))
    return found


class ChartsFrontierCountTask(ScatterTask[Cloud]):
    """Count the points on the Pareto frontier: those that no other point matches or beats in both x and y."""

    queries = tuple(_SIGNS)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Cloud:
        (count, fewest, most), grid, rng = _LEVELS[level - 1], draw_grid(draws, level), draws.answer
        size, lines = draws.aim(range(fewest, most + 1)), grid.x.lines
        xs, ys = (sorted(rng.sample(range(2, lines), most)[:size]) for _ in "xy")
        require(2 * min(xs[-1], ys[-1]) > lines + 2)
        frontier = list(zip(xs, reversed(ys), strict=True))
        roof = [max((up for right, up in frontier if right >= x), default=0) for x in range(lines)]
        beaten = (cell for cell in rng.deal(grid.cells) if cell[1] <= roof[cell[0]] and cell not in frontier)
        cells = [*islice(beaten, count - size), *frontier]
        require(len(cells) == count)
        return Cloud(grid, grid.dots((x, y) if _SIGNS[query] > 0 else (lines - x, lines - y) for x, y in cells))

    def solve(self, state: Cloud, query: str) -> Solution:
        found = [index for _, index in _frontier(state, query)]
        side, height = ("right", "higher") if _SIGNS[query] > 0 else ("left", "lower")
        steps = [
            f"Go through the columns from the {side}, keeping a column's best point if it is {height} than all before.",
            f"This keeps {counted(len(found), 'point')}: {listing(state.points[index] for index in found)}.",
        ]
        return Solution(len(found), list(map(point, found)), steps)

    def partial(self, state: Cloud, query: str) -> Guesses:
        sign, hull = _SIGNS[query], list[Cell]()
        for (x, y), _ in _frontier(state, query):
            while len(hull) > 1 and (hull[-1][0] - x) * (hull[-2][1] - y) > (hull[-1][1] - y) * (hull[-2][0] - x):
                hull.pop()
            hull.append((x, y))
        cells = [(sign * dot.x, sign * dot.y) for dot in state.points]
        reaches = [x // state.grid.x.step + y // state.grid.y.step for x, y in cells]
        return {
            "convex hull only": len(hull),
            "ties survive": sum(not any(u > x and v > y for u, v in cells) for x, y in cells),
            "nearest the corner": sum(reach >= max(reaches) - 2 for reach in reaches),
        }
