from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, require

from .scene import GROUPED, UNGROUPED, Cell, Cloud, Grid, Grouping, Member, ScatterTask, draw_grid, draw_grouping, point
from .sheet import Sheet, bell

_SIGNS = {"upper_right": 1, "lower_left": -1}
_SHORT_STRIDES, _SHORTFALLS = (1, 1, 1, 2), (0, 0, 1)
"""In rungs: by how much a point of a fine frontier clears its neighbour, and by how much a near miss fails to."""
_FRONTIER_SPAN = (0.72, 0.86)
_CLOUD_DEPTH, _OVERSHOOT = 0.6, 0.08
"""As shares of an axis: how far the cloud reaches behind the frontier, and how far other groups reach past it."""


@dataclass(frozen=True)
class State(Cloud):
    grouping: Grouping = UNGROUPED


def _sweep(state: Cloud, query: str, groups: Sequence[int] = ()) -> list[tuple[Cell, int]]:
    """The members from the best column on, turned so that more is better, each with its number."""
    sign = _SIGNS[query]
    cells = [(sign * x, sign * y) for x, y in state.grid.cells_of(state.points)]
    return sorted(((cells[index], index) for index in state.members(groups)), reverse=True)


def _frontier(sweep: Sequence[tuple[Cell, int]], lead: int = 1) -> list[tuple[Cell, int]]:
    """The points that are `lead` rungs better than all before them."""
    found, record = [sweep[0]], sweep[0][0][1]
    for cell, index in sweep[1:]:
        if cell[1] >= record + lead:
            found.append((cell, index))
        record = max(record, cell[1])
    return found


def _on_crossings(draws: Draws, grid: Grid, wanted: int) -> list[Member]:
    size, rng, lines = draws.level, draws.answer, grid.x.lines
    require(not size.edge_points)
    xs, ys = (sorted(rng.sample(range(2, lines), size.greatest_count)[:wanted]) for _ in "xy")
    require(2 * min(xs[-1], ys[-1]) > lines + 2)
    frontier = list(zip(xs, reversed(ys), strict=True))
    roof = [max((up for right, up in frontier if right >= x), default=0) for x in range(lines)]
    beaten = (cell for cell in rng.deal(grid.cells) if cell[1] <= roof[cell[0]] and cell not in frontier)
    return [(x, y, 0) for x, y in (*islice(beaten, size.points - wanted), *frontier)]


def _strides(rng: Stream, sheet: Sheet, are_long: Sequence[bool]) -> list[int]:
    """A staircase's strides along one axis. The long ones share out what the short ones leave of its span."""
    strides = [sheet.apart if is_long else rng.pick(_SHORT_STRIDES) for is_long in are_long]
    spare = round(sheet.rungs * rng.uniform(*_FRONTIER_SPAN)) - sum(strides)
    require(spare >= 0 and any(are_long))
    shares = [rng.integer(1, 5) * is_long for is_long in are_long]
    return [stride + spare * share // sum(shares) for stride, share in zip(strides, shares, strict=True)]


def _in_a_cloud(draws: Draws, grid: Grid, grouping: Grouping, wanted: int) -> list[Member]:
    """A bulging staircase whose steps only just count, points that only just do not, and a cloud behind them."""
    size, rng, sheet, overshoot = draws.level, draws.answer, Sheet(grid), round(_OVERSHOOT * grid.rungs)
    are_flat = [rng.chance(0.85 - 0.7 * (step + 0.5) / wanted) for step in range(wanted - 1)]
    across, down = _strides(rng, sheet, are_flat), _strides(rng, sheet, [not is_flat for is_flat in are_flat])
    right, top = (sheet.inside[-1] - rng.below(grid.rungs // 16 + 1) for _ in "xy")
    xs, drops = accumulate(across, initial=right - sum(across)), accumulate(down, initial=0)
    frontier = [(x, top - drop) for x, drop in zip(xs, drops, strict=True)]
    require(all(map(sheet.take, frontier)))

    def near_miss() -> Cell:
        (x, y), short, long = rng.pick(frontier), rng.pick(_SHORTFALLS), rng.integer(1, grid.rungs // 10)
        return (x - long, y - short) if rng.chance() else (x - short, y - long)

    def in_the_cloud(past: int) -> Cell:
        (x, y), depth = rng.pick(frontier), _CLOUD_DEPTH * grid.rungs
        return x + past - int(depth * abs(bell(rng))), y + past - int(depth * abs(bell(rng)))

    def at_the_edge() -> Cell:
        x, y = rng.pick(frontier)
        return x + round(overshoot * bell(rng)), y + round(overshoot * bell(rng))

    # The edge is as crowded whatever the answer is.
    edge = frontier + [sheet.place(near_miss) for _ in range(size.edge_points - wanted)]
    members = [(*cell, grouping.group) for cell in edge]
    for _ in range(size.edge_points * bool(grouping.names)):
        members.append((*sheet.place(at_the_edge), grouping.other(rng)))
    for _ in range(size.points - len(members)):
        group = rng.below(size.groups)
        past = -1 if group == grouping.group else overshoot
        members.append((*sheet.place(partial(in_the_cloud, past)), group))
    return members


class ChartsFrontierCountTask(ScatterTask[State]):
    """Count the points on the Pareto frontier: those that no other point matches or beats in both x and y."""

    queries = tuple(_SIGNS)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "filtering", "counting")
    levels = GROUPED | Levels(
        points=(8, 11, 15, 20, 26, 40, 70, 110, 170, 240),
        least_count=(1, 2, 3, 3, 4, 5, 6, 8, 11, 15),
        greatest_count=(5, 6, 7, 8, 10, 12, 14, 18, 23, 30),
        edge_points=(0, 0, 0, 0, 0, 16, 18, 24, 32, 42),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, grid = draws.level, draw_grid(draws, level)
        grouping, wanted = draw_grouping(draws, grid), draws.aim(range(size.least_count, size.greatest_count + 1))
        cells = _in_a_cloud(draws, grid, grouping, wanted) if grid.is_fine else _on_crossings(draws, grid, wanted)
        require(len(cells) == size.points > size.greatest_count)
        if _SIGNS[query] < 0:
            cells = [(grid.rungs - x, grid.rungs - y, group) for x, y, group in cells]
        return State(grid, grid.dots(cells), grouping)

    def solve(self, state: Cloud, query: str) -> Solution:
        sweep = _sweep(state, query)
        found = [index for _, index in _frontier(sweep)]
        side, height = ("right", "higher") if _SIGNS[query] > 0 else ("left", "lower")
        steps = [
            f"Go through the {state.grouping.noun} from the {side}.",
            f"Keep the best one in each column if it is {height} than all before.",
            f"This keeps {counted(len(found), 'point')}: {state.said(found)}.",
        ]
        misses = []
        for (_, y), index in sweep:
            if index in found:
                record, holder = y, index
            else:
                misses.append((record - y, index, holder))
        if misses:
            _, missed, holder = min(misses)
            steps.append(f"A near miss is {state.said([missed])}, which {state.said([holder])} dominates.")
        return Solution(len(found), list(map(point, found)), steps)

    def partial(self, state: Cloud, query: str) -> Guesses:
        sweep, hull = _sweep(state, query), list[Cell]()
        frontier = [cell for cell, _ in _frontier(sweep)]
        for x, y in frontier:
            while len(hull) > 1 and (hull[-1][0] - x) * (hull[-2][1] - y) > (hull[-1][1] - y) * (hull[-2][0] - x):
                hull.pop()
            hull.append((x, y))
        reaches = [x + y for (x, y), _ in sweep]
        near = max(reaches) - 2 * state.grid.x.parts
        mistaken = state.grouping.mistakes()
        return {
            **{name: len(_frontier(_sweep(state, query, groups))) for name, groups in mistaken.items()},
            "convex hull only": len(hull),
            "ties survive": sum(not any(u > x and v > y for u, v in frontier) for (x, y), _ in sweep),
            "narrow leads missed": len(_frontier(sweep, lead=2)),
            "nearest the corner": sum(reach >= near for reach in reaches),
        }
