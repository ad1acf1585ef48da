from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, only, require

from .contest import RANKS, Contest, at_rank, draw_rank, letters_of, nth, ranking_notes
from .scene import (
    UNGROUPED,
    Bound,
    Cell,
    Cloud,
    Grid,
    Grouping,
    LetteredTask,
    draw_bound,
    draw_grid,
    draw_grouping,
    lettered,
    point,
)
from .sheet import AROUND_A_BOUND, Sheet, trend

_SIGNS = {"highest": 1, "lowest": -1}
_WINNING_HEIGHT = (0.08, 0.22)
"""On a fine grid: the least and the greatest share of the axis by which the answer is past its middle."""


@dataclass(frozen=True)
class State(Cloud):
    x_bound: Bound
    rank: int = 1
    grouping: Grouping = UNGROUPED

    def heights(self, query: str, bound: Bound | None, groups: Sequence[int] = ()) -> dict[int, float]:
        """The members that a bound admits, each with its y, turned so that more is better."""
        sign, points = _SIGNS[query], self.points
        return {at: sign * points[at].y for at in self.members(groups) if not bound or bound.admits(points[at].x)}


def _glances(state: State, query: str) -> dict[str, list[int]]:
    """The points picked by readers who do not place the bound."""
    bound, cells = state.x_bound, state.grid.cells_of(state.points)
    reaches = {at: bound.sign * cells[at][0] + _SIGNS[query] * cells[at][1] for at in state.members()}
    return {
        "bound ignored": at_rank(state.heights(query, None), state.rank),
        "bound put in the middle": at_rank(state.heights(query, bound.centred(state.grid.x)), state.rank),
        "nearest the corner": at_rank(reaches, state.rank),
    }


def _on_crossings(draws: Draws, grid: Grid, query: str) -> State:
    size, lines = draws.level, grid.x.lines
    require(size.points <= len(LETTERS) and size.greatest_rank == 1)
    require(not size.close_rivals and not size.points_at_bound)
    wanted = draws.aim_option(size.points)
    # Near the middle, the direction alone would tell which points are meant.
    line = draws.setup.pick([line for line in range(3, lines - 2) if abs(line - lines // 2) > 1])
    bound = Bound(draws.setup.pick((1, -1)), line * grid.x.step)
    off_the_bound = (cell for cell in draws.answer.deal(grid.cells) if cell[0] != line)
    state = State(grid, grid.dots(islice(off_the_bound, size.points)), bound)
    admitted = state.heights(query, bound)
    require(len(admitted) >= 3)
    best = only(at_rank(admitted, 1))
    # Each glance that finds the answer makes the draw less likely to stay.
    for picked in _glances(state, query).values():
        require(draws.answer.chance(0.5) or best not in picked)
    return State(grid, lettered(draws, state.points, best, wanted), bound)


def _in_a_cloud(draws: Draws, grid: Grid, grouping: Grouping, query: str) -> State:
    size, rng, sign, sheet = draws.level, draws.answer, _SIGNS[query], Sheet(grid)
    bound, rank = draw_bound(draws, grid.x), draw_rank(draws)
    columns = [x for x in bound.admitted(grid.x) if x in sheet.inside]
    row = round(grid.rungs * (0.5 + sign * rng.uniform(*_WINNING_HEIGHT)))
    winner = sheet.place(lambda: (rng.pick(columns), row), lettered=True)
    contest = Contest(rng, sheet, size.points, winner, sign, grouping)

    def at_the_bound(depth: int) -> Cell:
        return contest.rival(bound.rung(grid.x) + bound.sign * depth, 1, rng.below(grid.rungs // 2))

    ahead = rank - 1
    for _ in range(size.points_at_bound):
        depth = rng.pick([depth for depth in AROUND_A_BOUND if ahead or depth <= 0])
        contest.enter(partial(at_the_bound, depth))
        ahead -= depth > 0
    contest.surround(columns, ahead, size.close_rivals)
    cells = contest.finish(draws, trend(rng, grid.rungs), frozenset(columns).__contains__)
    return State(grid, grid.dots(cells), bound, rank, grouping)


class ChartsBoundedExtremeLabelTask(LetteredTask[State]):
    """Among the points whose x is past a bound, find the lettered one with the highest or lowest y, or the k-th."""

    queries = tuple(_SIGNS)
    reasoning = ("filtering", "ranking")
    levels = RANKS | Levels(
        points=(7, 9, 12, 16, 20, 26, 45, 80, 140, 240),
        close_rivals=(0, 0, 0, 0, 0, 2, 2, 2, 2, 2),
        points_at_bound=(0, 0, 0, 0, 0, 2, 2, 3, 4, 5),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        grid = draw_grid(draws, level)
        grouping = draw_grouping(draws, grid)
        return _in_a_cloud(draws, grid, grouping, query) if grid.is_fine else _on_crossings(draws, grid, query)

    def solve(self, state: State, query: str) -> Solution:
        bound, admitted = state.x_bound, state.heights(query, state.x_bound)
        best = only(at_rank(admitted, state.rank))
        leaders = sorted(admitted, key=lambda index: -admitted[index])[: state.rank + 1]
        contenders = f"{state.grouping.noun} with x {bound}"
        steps = [f"From the {query} y, the {contenders} begin with {state.said(leaders, LETTERS)}."]
        heights = state.heights(query, None)
        if barred := [index for index in heights if index not in admitted and heights[index] >= heights[best]]:
            nearest = min(barred, key=lambda index: abs(state.points[index].x - bound.value))
            steps.append(f"{state.said([nearest], LETTERS)} is left out, as its x is not {bound}.")
        steps.append(f"The {nth(state.rank)}{query} y among them is {state.points[best].y}, at {LETTERS[best]}.")
        return Solution(LETTERS[best], point(best), steps)

    def prompt_notes(self, state: State) -> list[str]:
        strict = ["strict"] * state.grid.is_fine
        return super().prompt_notes(state) + ranking_notes(state.rank, len(state.points)) + strict

    def slots(self, state: State) -> dict[str, str]:
        return {**super().slots(state), "x_bound": str(state.x_bound), "nth": nth(state.rank)}

    def partial(self, state: State, query: str) -> Guesses:
        bound, picks = state.x_bound, _glances(state, query)
        shifts = {"near points missed": 2} | ({"bound included": -1} if state.grid.is_fine else {})
        for name, rungs in shifts.items():
            picks[name] = at_rank(state.heights(query, bound.moved(state.grid.x, rungs)), state.rank)
        for name, groups in state.grouping.mistakes().items():
            picks[name] = at_rank(state.heights(query, bound, groups), state.rank)
        return {name: letters_of(picked) for name, picked in picks.items()}
