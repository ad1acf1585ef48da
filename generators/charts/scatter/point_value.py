from dataclasses import dataclass, replace

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, mention

from .scene import GRIDS, Cell, Cloud, ScatterTask, draw_grid, point, rung_values
from .sheet import Sheet, trend

_AXES = ("x", "y")


@dataclass(frozen=True)
class Lookup(Cloud):
    asked: int


class ChartsPointValueTask(ScatterTask[Lookup]):
    """Read the x, or the y, of one lettered point."""

    queries = _AXES
    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading",)
    edition = 1
    levels = GRIDS | Levels(points=(3, 6, 10, 15, 20, 26, 45, 80, 120, 160))

    def sample(self, draws: Draws, query: str, level: int) -> Lookup:
        grid, count, axis = draw_grid(draws, level), draws.level.points, _AXES.index(query)
        sheet, values, source = Sheet(grid), rung_values(grid[axis]), trend(draws.answer, grid.rungs)
        asked = draws.setup.below(min(count, len(LETTERS)))
        readable = list(values[1:-1])
        if grid.is_fine:
            readable = [value for value in values[2 * sheet.apart : -2 * sheet.apart] if value % grid[axis].step]
        rung = values.index(draws.aim(readable))

        def on_the_rung() -> Cell:
            x, y = source()
            return (x, rung) if axis else (rung, y)

        wanted = sheet.place(on_the_rung, lettered=True)
        cells = [wanted if at == asked else sheet.place(source, at < len(LETTERS)) for at in range(count)]
        return Lookup(grid, grid.dots(cells), asked)

    def solve(self, state: Lookup, query: str) -> Solution:
        axis, name = _AXES.index(query), mention(LETTERS[state.asked], point(state.asked))
        scale, value = state.grid[axis], state.points[state.asked][axis]
        past = value % scale.step
        where = f"{past // scale.unit}/{scale.parts} of a step {('right of', 'above')[axis]}" if past else "on"
        steps = [f"Point {name} lies {where} the {('vertical', 'horizontal')[axis]} gridline at {value - past}."]
        if past:
            steps.append(f"A step is {scale.step}, so its {query} is {value - past} + {past} = {value}.")
        return Solution(value, point(state.asked), steps)

    def letters(self, state: Lookup) -> str:
        return LETTERS[: len(state.points)]

    def meaning(self, state: Lookup) -> object:
        """The letter is a name, so the asked point stands in for it."""
        return super().meaning(replace(state, asked=0)), tuple(state.points[state.asked])

    def slots(self, state: Lookup) -> dict[str, str]:
        return {**super().slots(state), "letter": LETTERS[state.asked]}

    def partial(self, state: Lookup, query: str) -> Guesses:
        axis, dot = _AXES.index(query), state.points[state.asked]
        scale, value = state.grid[axis], dot[axis]
        return {
            "the other axis read": dot[1 - axis],
            "any point read": [other[axis] for other in state.points],
            "gridlines counted": (value - scale.minimum) // scale.step,
            "nearest even gridline": 2 * scale.step * round(value / (2 * scale.step)),
        }
