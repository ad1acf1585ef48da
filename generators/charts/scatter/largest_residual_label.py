from collections.abc import Sequence
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Foil, Guesses, Levels, Solution, listing, only

from .contest import RANKS, Contest, at_rank, draw_rank, letters_of, nth, ranking_notes
from .scene import UNGROUPED, Cell, Cloud, Grouping, LetteredTask, draw_grid, draw_grouping, point, rung_values
from .sheet import Sheet, bell

_SIGNS = {"above": 1, "below": -1}
_WINNING_GAP = (0.15, 0.28)
"""The least and the greatest share of the axis by which the answer is off the line."""
_SCATTER = 1.4
"""The other points stray up to this many times as far, so the furthest of all may be on the other side."""
_SLOPES_ASSUMED = {
    "line ignored": 0,
    "slope taken for a quarter": 0.25,
    "only the sign of the slope": 0.5,
    "slope taken for three quarters": 0.75,
    "line taken for the diagonal": 1,
}


@dataclass(frozen=True)
class State(Cloud):
    line_start: int
    line_end: int
    rank: int = 1
    grouping: Grouping = UNGROUPED

    def residuals(self, query: str) -> list[float]:
        """How far each point is on the asked side of the line."""
        left, start = self.grid.x.minimum, self.line_start
        rise, run = self.line_end - start, self.grid.x.maximum - left
        return [_SIGNS[query] * ((dot.y - start) * run - rise * (dot.x - left)) / run for dot in self.points]


def _fitted_slope(cells: Sequence[Cell]) -> float:
    """By least squares, in whole numbers so that every machine agrees."""
    count, across, up = len(cells), sum(x for x, _ in cells), sum(y for _, y in cells)
    variance = count * sum(x * x for x, _ in cells) - across * across
    return (count * sum(x * y for x, y in cells) - across * up) / (variance or 1)


class ChartsLargestResidualLabelTask(LetteredTask[State]):
    """Find the lettered point that lies furthest, or k-th furthest, above or below a sloping line."""

    queries = tuple(_SIGNS)
    reasoning = ("spatial_relations", "ranking")
    version = 2
    foils = (Foil("only the sign of the slope", share=0.3), Foil("line fitted to the points", share=0.3))
    levels = RANKS | Levels(
        points=(6, 8, 10, 12, 15, 26, 45, 80, 140, 240),
        close_rivals=(2, 3, 3, 4, 5, 5, 2, 2, 2, 2),
        margin_pixels=(20, 18, 16, 14, 14, 12, 9, 7, 5, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, grid, rng, sign = draws.level, draw_grid(draws, level), draws.answer, _SIGNS[query]
        rungs, rank, grouping, sheet = grid.rungs, draw_rank(draws), draw_grouping(draws, grid), Sheet(grid)
        # Slopes differ widely, or the way that the line leans would be enough.
        rise = draws.setup.integer(rungs // 10, rungs - rungs // 10)
        low = (rungs - rise) // 2
        start, end = draws.setup.shuffled((low, low + rise))
        slope, gap = (end - start) / rungs, rungs * rng.uniform(*_WINNING_GAP)

        def off_the_line(by: float) -> Cell:
            x = rng.pick(sheet.inside)
            return x, round(start + slope * x + by)

        winner = sheet.place(lambda: off_the_line(sign * gap), lettered=True)
        contest = Contest(rng, sheet, size.points, winner, sign, grouping, slope, size.margin_pixels / grid.pitch)
        contest.surround(sheet.inside, rank - 1, size.close_rivals)
        if rng.chance():  # or the asked side would not matter
            contest.enter(lambda: off_the_line(-sign * _SCATTER * gap))
        cells = contest.finish(draws, lambda: off_the_line(_SCATTER * gap * bell(rng)), lambda _: True)
        heights = rung_values(grid.y)
        return State(grid, grid.dots(cells), heights[start], heights[end], rank, grouping)

    def solve(self, state: State, query: str) -> Solution:
        x, residuals = state.grid.x, state.residuals(query)
        gaps = {index: residuals[index] for index in state.members()}
        best = only(at_rank(gaps, state.rank))
        *leaders, following = sorted(gaps, key=lambda index: -gaps[index])[: state.rank + 1]

        def reading(index: int) -> str:
            return f"{round(gaps[index], 1):g} at {state.said([index], LETTERS)}"

        largest = f"gaps {query} it are" if state.rank > 1 else f"gap {query} it is"
        steps = [
            f"The line runs from ({x.minimum}, {state.line_start}) to ({x.maximum}, {state.line_end}).",
            f"Among the {state.grouping.noun}, the largest {largest} about {listing(map(reading, leaders))}.",
            f"The next is only {reading(following)}, so {LETTERS[best]} is the {nth(state.rank)}furthest.",
        ]
        return Solution(LETTERS[best], point(best), steps)

    def reference(self, state: State) -> tuple[int, int]:
        return state.line_start, state.line_end

    def prompt_notes(self, state: State) -> list[str]:
        return super().prompt_notes(state) + ranking_notes(state.rank, len(state.points))

    def slots(self, state: State) -> dict[str, str]:
        return {**super().slots(state), "nth": nth(state.rank)}

    def partial(self, state: State, query: str) -> Guesses:
        sign, lean = _SIGNS[query], 1 if state.line_end > state.line_start else -1
        cells, gaps = state.grid.cells_of(state.points), state.residuals(query)
        # The plot's corner on the asked side of the line.
        left, top = state.grid.rungs * (sign != lean), state.grid.rungs * (sign > 0)
        scores = {name: [sign * (y - lean * slope * x) for x, y in cells] for name, slope in _SLOPES_ASSUMED.items()}
        scores["nearest the corner"] = [-((x - left) ** 2) - (y - top) ** 2 for x, y in cells]
        fitted = _fitted_slope(cells)
        scores["line fitted to the points"] = [sign * (y - fitted * x) for x, y in cells]
        scores["either side"] = list(map(abs, gaps))
        members = state.members()
        readings = {name: {index: row[index] for index in members} for name, row in scores.items()}
        for name, groups in state.grouping.mistakes().items():
            readings[name] = {index: gaps[index] for index in state.members(groups)}
        if len(gaps) > len(LETTERS):
            readings["points without a letter ignored"] = {at: gaps[at] for at in members if at < len(LETTERS)}
        return {name: letters_of(at_rank(reading, state.rank)) for name, reading in readings.items()}
