from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, require, tied_best

from .scene import Cloud, LetteredTask, draw_grid, lettered, point

# For each level: the points, and the fewest gridlines by which the furthest beats the next.
_LEVELS = ((6, 1.2), (8, 1.0), (10, 0.9), (12, 0.8), (15, 0.6))
_SIGNS = {"above": 1, "below": -1}


@dataclass(frozen=True)
class State(Cloud):
    line_start: int
    line_end: int

    def residuals(self, query: str) -> list[float]:
        """How far each point is on the asked side of the line."""
        rise, run = self.line_end - self.line_start, self.grid.x.maximum
        return [_SIGNS[query] * ((dot.y - self.line_start) * run - rise * dot.x) / run for dot in self.points]


def _glances(state: State, query: str) -> dict[str, list[float]]:
    """How the points rank for readers who skip a part of the task."""
    sign, slope = _SIGNS[query], 1 if state.line_end > state.line_start else -1
    x, y = state.grid
    # Measured from the plot's corner on the asked side of the line, in gridlines.
    left, top = x.maximum * (sign != slope), y.maximum * (sign > 0)
    offsets = [(abs(dot.x - left) // x.step, abs(dot.y - top) // y.step) for dot in state.points]
    return {
        "line ignored": [-down for _, down in offsets],
        "line taken for the diagonal": [-across - down for across, down in offsets],
        "nearest the corner": [-across * across - down * down for across, down in offsets],
        "either side": list(map(abs, state.residuals(query))),
    }


class ChartsLargestResidualLabelTask(LetteredTask[State]):
    """Find the lettered point that lies furthest above, or furthest below, a sloping line."""

    queries = tuple(_SIGNS)
    reasoning = ("spatial_relations", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (count, margin), grid, rng = _LEVELS[level - 1], draw_grid(draws, level), draws.answer
        lines, step, wanted = grid.y.lines, grid.y.step, draws.aim_option(count)
        # Along the diagonal, the furthest point would simply be the one nearest a corner.
        low, high = (draws.setup.integer(lines // 5, lines // 3) for _ in range(2))
        start, end = draws.setup.shuffled((low, lines - high))
        cells = []
        for x in rng.sample(range(1, lines), count):
            middle = round(start + (end - start) * x / lines)
            cells.append((x, rng.integer(max(1, middle - lines // 3 - 1), min(lines - 1, middle + lines // 3 + 1))))
        state = State(grid, grid.dots(cells), start * step, end * step)
        residuals = state.residuals(query)
        second, first = sorted(residuals)[-2:]
        require(second > 0 and margin <= (first - second) / step <= 3 * margin)
        # Each glance that finds the answer makes the draw less likely to stay.
        for scores in _glances(state, query).values():
            require(rng.chance(0.5) or scores[residuals.index(first)] < max(scores))
        return State(grid, lettered(draws, state.points, residuals.index(first), wanted), start * step, end * step)

    def solve(self, state: State, query: str) -> Solution:
        residuals = state.residuals(query)
        second, best = sorted(range(len(residuals)), key=residuals.__getitem__)[-2:]
        steps = [f"The line runs from (0, {state.line_start}) to ({state.grid.x.maximum}, {state.line_end})."]
        for index, rank in ((best, "the furthest"), (second, "next")):
            distance = f"about {round(residuals[index], 1):g} {query} it"
            steps.append(f"Point {LETTERS[index]} at {state.points[index]} is {rank}, {distance}.")
        return Solution(LETTERS[best], point(best), steps)

    def reference(self, state: State) -> tuple[int, int]:
        return state.line_start, state.line_end

    def partial(self, state: State, query: str) -> Guesses:
        scores = _glances(state, query)
        return {name: tied_best(LETTERS, row) for name, row in scores.items()}
