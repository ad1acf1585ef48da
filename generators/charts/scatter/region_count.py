from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, counted, listing
from trace_tasks_core.topics import GROUPS

from .scene import Bound, Cloud, Dot, ScatterTask, draw_bound, draw_grid, point

# For each level: the points, the groups and the largest answer.
_LEVELS = ((12, 2, 4), (16, 2, 5), (24, 3, 6), (32, 3, 7), (44, 4, 8))


@dataclass(frozen=True)
class State(Cloud):
    names: tuple[str, ...]
    group: int
    x_bound: Bound
    y_bound: Bound

    def checks(self, dot: Dot) -> tuple[bool, bool, bool]:
        """Whether the group, x and y are as asked."""
        return dot.group == self.group, self.x_bound.admits(dot.x), self.y_bound.admits(dot.y)


class ChartsRegionCountTask(ScatterTask[State]):
    """Count the points of one group whose x and y are each past a bound."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (count, groups, most), grid, rng = _LEVELS[level - 1], draw_grid(draws, level), draws.answer
        names = tuple(draws.setup.sample(GROUPS[draws.setup.pick(tuple(GROUPS))], groups))
        group, x_bound, y_bound = draws.setup.below(groups), draw_bound(draws, grid.x), draw_bound(draws, grid.y)
        xs = [x for x in range(1, grid.x.lines) if x_bound.admits(x * grid.x.step)]
        ys = [y for y in range(1, grid.y.lines) if y_bound.admits(y * grid.y.step)]
        inside = rng.sample([(x, y) for x in xs for y in ys], 2 * most)
        # Another group crowds the region too, or the asked one would usually be the commonest there.
        hits, rivals = inside[: draws.aim(range(most + 1))], inside[most : most + rng.below(most)]
        edge = rng.pick(
            [*((x_bound.value // grid.x.step, y) for y in ys), *((x, y_bound.value // grid.y.step) for x in xs)]
        )
        others = [(*edge, group if rng.chance() else rng.below(groups))]
        rival = (group + rng.integer(1, groups - 1)) % groups
        others += [(x, y, rival) for x, y in rivals]
        for x, y in rng.sample(grid.cells, count + most):
            # Inside the region, the asked group is left out of the draw.
            shift = rng.integer(x in xs and y in ys, groups - 1)
            if (x, y) not in (edge, *hits, *rivals):
                others.append((x, y, (group + shift) % groups))
        points = grid.dots([*others[: count - len(hits)], *((x, y, group) for x, y in reversed(hits))])
        return State(grid, points, names, group, x_bound, y_bound)

    def solve(self, state: State, query: str) -> Solution:
        found = [index for index, dot in enumerate(state.points) if all(state.checks(dot))]
        members = sum(dot.group == state.group for dot in state.points)
        where = listing(sorted(state.points[index] for index in found))
        steps = [
            f"{state.names[state.group]} has {counted(members, 'point')} in all.",
            f"Both conditions, x {state.x_bound} and y {state.y_bound}, hold {f'at {where}' if found else 'for none'}.",
        ]
        return Solution(len(found), list(map(point, found)), steps)

    def groups(self, state: State) -> tuple[str, ...]:
        return state.names

    def slots(self, state: State) -> dict[str, str]:
        return {"group": state.names[state.group], "x_bound": str(state.x_bound), "y_bound": str(state.y_bound)}

    def partial(self, state: State, query: str) -> Guesses:
        checks = list(map(state.checks, state.points))
        x_wide, y_wide = (Bound(sign, value - sign) for sign, value in (state.x_bound, state.y_bound))
        x_half, y_half = (
            Bound(bound.sign, scale.maximum // 2)
            for bound, scale in zip((state.x_bound, state.y_bound), state.grid, strict=True)
        )
        region = [dot.group for dot in state.points if all(state.checks(dot)[1:])]
        return {
            "bounds included": sum(
                g == state.group and x_wide.admits(x) and y_wide.admits(y) for x, y, g in state.points
            ),
            "commonest group in the region": max(map(region.count, range(len(state.names)))),
            "bounds put in the middle": sum(
                g == state.group and x_half.admits(x) and y_half.admits(y) for x, y, g in state.points
            ),
            "y ignored": sum(group and x for group, x, _ in checks),
        }
