from dataclasses import dataclass, replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, require

from .scene import GROUPED, Bound, Cell, Cloud, Dot, Member, ScatterTask, draw_bound, draw_grid, draw_names, point
from .sheet import AROUND_A_BOUND, Sheet, trend

_ASKED_AT_THE_EDGE = 0.7
"""The share of the points around the region's edge that are in the asked group."""


@dataclass(frozen=True)
class State(Cloud):
    names: tuple[str, ...]
    group: int
    x_bound: Bound
    y_bound: Bound
    lookalikes: bool = False

    def checks(self, dot: Dot) -> tuple[bool, bool, bool]:
        """Whether the group, x and y are as asked."""
        return dot.group == self.group, self.x_bound.admits(dot.x), self.y_bound.admits(dot.y)

    def admitted_rungs(self) -> tuple[list[int], list[int]]:
        """The region's columns and its rows."""
        return self.x_bound.admitted(self.grid.x), self.y_bound.admitted(self.grid.y)


def _on_crossings(draws: Draws, asked: State, wanted: int) -> list[Member]:
    size, grid, group, rng = draws.level, asked.grid, asked.group, draws.answer
    require(size.points_at_bounds == 1)
    (xs, ys), most, groups = asked.admitted_rungs(), size.greatest_count, size.groups
    inside = rng.sample([(x, y) for x in xs for y in ys], 2 * most)
    # Another group crowds the region too, or the asked one would usually be the commonest there.
    hits, rivals = inside[:wanted], inside[most : most + rng.below(most)]
    column, row = asked.x_bound.rung(grid.x), asked.y_bound.rung(grid.y)
    edge = rng.pick([*((column, y) for y in ys), *((x, row) for x in xs)])
    others = [(*edge, group if rng.chance() else rng.below(groups))]
    rival = (group + rng.integer(1, groups - 1)) % groups
    others += [(x, y, rival) for x, y in rivals]
    for x, y in rng.sample(grid.cells, size.points + most):
        # Inside the region, the asked group is left out of the draw.
        shift = rng.integer(x in xs and y in ys, groups - 1)
        if (x, y) not in (edge, *hits, *rivals):
            others.append((x, y, (group + shift) % groups))
    return [*others[: size.points - wanted], *((x, y, group) for x, y in reversed(hits))]


def _in_a_cloud(draws: Draws, asked: State, wanted: int) -> list[Member]:
    """The aim moves no point: it only decides how many of those in the region are in the asked group."""
    size, grid, rng = draws.level, asked.grid, draws.answer
    (xs, ys), sheet, source = asked.admitted_rungs(), Sheet(grid), trend(rng, grid.rungs)
    column, row = asked.x_bound.rung(grid.x), asked.y_bound.rung(grid.y)

    def at_the_edge() -> Cell:
        depth = rng.pick(AROUND_A_BOUND)
        if rng.chance():
            return column + asked.x_bound.sign * depth, rng.pick(ys)
        return rng.pick(xs), row + asked.y_bound.sign * depth

    edge = [sheet.place(at_the_edge) for _ in range(size.points_at_bounds)]
    cells = edge + [sheet.place(source) for _ in range(size.points - len(edge))]
    shifts = [0 if rng.chance(_ASKED_AT_THE_EDGE) else rng.integer(1, size.groups - 1) for _ in edge]
    shifts += [rng.below(size.groups) for _ in cells[len(edge) :]]
    inside = [at for at, (x, y) in enumerate(cells) if xs[0] <= x <= xs[-1] and ys[0] <= y <= ys[-1]]
    require(2 * len(inside) > 3 * size.greatest_count)
    for turn, index in enumerate(sorted(inside, key=lambda index: shifts[index] > 0)):
        other = rng.integer(1, size.groups - 1)
        shifts[index] = 0 if turn < wanted else shifts[index] or other
    return [(*cell, (asked.group + shift) % size.groups) for cell, shift in zip(cells, shifts, strict=True)]


class ChartsRegionCountTask(ScatterTask[State]):
    """Count the points of one group whose x and y are each past a bound."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")
    levels = GROUPED | Levels(
        points=(12, 16, 24, 32, 44, 60, 100, 160, 220, 320),
        groups=(2, 2, 3, 3, 4, 4, 4, 4, 4, 4),
        least_count=(0, 0, 0, 0, 0, 3, 6, 10, 14, 22),
        greatest_count=(4, 5, 6, 7, 8, 11, 16, 24, 32, 44),
        points_at_bounds=(1, 1, 1, 1, 1, 4, 6, 9, 12, 16),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, grid = draws.level, draw_grid(draws, level)
        names = draw_names(draws)
        group, x_bound, y_bound = draws.setup.below(size.groups), draw_bound(draws, grid.x), draw_bound(draws, grid.y)
        asked = State(grid, (), names, group, x_bound, y_bound, size.lookalike_markers)
        require(size.greatest_count < size.points)
        wanted = draws.aim(range(size.least_count, size.greatest_count + 1))
        cells = (_in_a_cloud if grid.is_fine else _on_crossings)(draws, asked, wanted)
        return replace(asked, points=grid.dots(cells))

    def solve(self, state: State, query: str) -> Solution:
        points, x_bound, y_bound, name = state.points, state.x_bound, state.y_bound, state.names[state.group]
        members = sorted(state.members([state.group]), key=points.__getitem__)
        past_x = [index for index in members if x_bound.admits(points[index].x)]
        found = [index for index in past_x if y_bound.admits(points[index].y)]
        steps = [f"Among the {name} points, x is {x_bound} for {state.said(past_x)}."]
        if past_x:
            steps.append(f"Of those, y is {y_bound} for {state.said(found)}.")
        if barred := [index for index in members if state.checks(points[index])[1:] == (False, True)]:
            nearest = min(barred, key=lambda index: abs(points[index].x - x_bound.value))
            steps.append(f"{state.said([nearest])} has such a y, but its x is not {x_bound}.")
        steps.append(f"That makes {counted(len(found), 'point')}.")
        return Solution(len(found), list(map(point, sorted(found))), steps)

    def groups(self, state: State) -> tuple[str, ...]:
        return state.names

    def lookalikes(self, state: State) -> bool:
        return state.lookalikes

    def slots(self, state: State) -> dict[str, str]:
        asked = {"group": state.names[state.group], "x_bound": str(state.x_bound), "y_bound": str(state.y_bound)}
        return super().slots(state) | asked

    def partial(self, state: State, query: str) -> Guesses:
        (x, y), x_bound, y_bound = state.grid, state.x_bound, state.y_bound
        members = [dot for dot in state.points if dot.group == state.group]
        region = [dot.group for dot in state.points if x_bound.admits(dot.x) and y_bound.admits(dot.y)]

        def count(across: Bound, up: Bound) -> int:
            return sum(across.admits(dot.x) and up.admits(dot.y) for dot in members)

        return {
            "bounds included": count(x_bound.moved(x, -1), y_bound.moved(y, -1)),
            "near points missed": count(x_bound.moved(x, 1), y_bound.moved(y, 1)),
            "bounds put in the middle": count(x_bound.centred(x), y_bound.centred(y)),
            "commonest group in the region": max(map(region.count, range(len(state.names)))),
            "x ignored": sum(y_bound.admits(dot.y) for dot in members),
            "y ignored": sum(x_bound.admits(dot.x) for dot in members),
        }
