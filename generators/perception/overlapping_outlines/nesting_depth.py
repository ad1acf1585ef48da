from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, counted, mention, require
from trace_tasks_core.draw import Canvas, Look, distance, polar

from .grounds import BORDER, draw_dot, draw_outlines, ground, inks
from .lattice import Spot, bit, interior, packed
from .meanders import depths, edges, regions, smoothed, swayed
from .scene import OUTLINES

_LEAST_PITCH = 24
_DOT_SHARE = 0.2
_WAVELENGTH = 18
_SIDE_PER_DETOUR = 20
_DIAMOND = 7
_SPOT_STEP, _DOT_ROOM = 0.5, 0.8  # in cells: a diamond slides along its line until it is clear of the dot


@dataclass(frozen=True)
class State:
    """`depths` has a digit for each cell of a hidden grid. An outline runs between any two cells that differ."""

    depths: tuple[str, ...]
    dot: Spot

    def grid(self) -> Any:
        return np.frombuffer("".join(self.depths).encode(), np.int8).reshape(len(self.depths), -1) - ord("0")

    def outlines(self) -> list[list[Spot]]:
        """From the outside in."""
        grid = self.grid()
        return [outline for depth in range(grid.max()) for outline in edges(grid > depth)]


def _rays(grid: Any) -> Any:
    """How many lines lie between each cell and the left, the right, the top and the bottom of the picture."""
    across = np.abs(grid - np.roll(grid, 1, axis=1)).cumsum(axis=1)
    down = np.abs(grid - np.roll(grid, 1, axis=0)).cumsum(axis=0)
    return np.array((across, across[:, -1:] - across, down, down[-1:] - down))


def _in_a_lane(grid: Any) -> Any:
    """The cells that no rounded corner cuts into, away from the picture's border."""
    left, right, above, below = (np.roll(grid, step, axis) == grid for axis in (1, 0) for step in (1, -1))
    return np.pad((left & right | above & below)[1:-1, 1:-1], 1)


class NestingDepthTask(Task[State]):
    """Count the winding closed outlines that have the dot inside them."""

    scene = OUTLINES
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("topology", "counting")
    levels = Levels(
        side=(15, 18, 21, 25, 30, 35, 43, 55, 59, 62),
        greatest_depth=(3, 3, 3, 4, 4, 5, 6, 7, 8, 8),
        inlet=(6, 12, 18, 24, 32, 40, 60, 70, 80, 90),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, deepest = draws.setup, draws.level.greatest_depth
        side = max(draws.level.side, 3 * deepest + 4)
        nested = regions(rng, side, deepest, draws.level.inlet)
        outermost = next(nested)
        require(draws.belongs(outermost))
        grid = depths([outermost, *nested], side)
        depth = draws.aim_count(range(deepest + 1))
        rows, columns = np.nonzero((grid == depth) & _in_a_lane(grid))
        require(len(rows))
        # Even the clearest straight way out may cross lines that do not hold the dot, and how many it does varies.
        least = side // _SIDE_PER_DETOUR
        detours = _rays(grid).min(axis=0)[rows, columns] - depth
        misfits = np.abs(detours - 2 * rng.integer(least, max(deepest - 2, least + 1, 2)))
        choices = np.flatnonzero(misfits == misfits.min())
        chosen = choices[rng.below(len(choices))]
        digits = tuple(row.tobytes().decode() for row in grid + ord("0"))
        return State(digits, (int(columns[chosen]), int(rows[chosen])))

    def solve(self, state: State, query: str) -> Solution:
        x, y = state.dot
        changes = [int(after) - int(before) for before, after in pairwise(state.depths[y][: x + 1]) if after != before]
        entered, left = changes.count(1), changes.count(-1)
        depth, dot = entered - left, mention("the dot", "dot")
        crossings = ", ".join("in" if change > 0 else "out" for change in changes)
        steps = [
            f"Come to {dot} from the left edge, on a level path that sways as the lines do.",
            "Follow each line that you cross, to see whether you go into its outline or out of it.",
        ]
        if changes:
            steps.append(f"The way has {counted(len(changes), 'crossing')}: {crossings}.")
        steps.append(f"With {entered} in and {left} out, the dot is inside {counted(depth, 'outline')}.")
        if depth:
            steps.insert(-1, f"The last outline entered and not left carries {mention('a diamond', 'innermost')}.")
        return Solution(depth, ["innermost"] * bool(depth), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        side = len(state.depths)
        canvas = ground(look, side * _LEAST_PITCH, side * _LEAST_PITCH)
        pitch, phases = (canvas.width - 2 * BORDER) / side, (look.layout.uniform(), look.layout.uniform())

        def placed(points: Any) -> Any:
            return (swayed(points, _WAVELENGTH, phases) * pitch + BORDER).tolist()

        (x, y), outlines, (ink,) = state.dot, state.outlines(), inks(look, 1)
        dot = tuple(placed([(x + 0.5, y + 0.5)])[0])
        curves = [smoothed(outline) for outline in outlines]
        draw_outlines(canvas, look, [placed(curve.points[:-1]) for curve in curves], [ink] * len(curves))
        # An outline's points are the corners of cells, and the dot's cell is inside if its top right corner is.
        holding = [number for number, outline in enumerate(outlines) if interior(outline) >> bit((x + 1, y)) & 1]
        for number, curve in enumerate(curves):
            spots = placed(curve.points_at(curve.spaced(_SPOT_STEP) + look.layout.uniform(0, curve.length)))
            center = next(tuple(spot) for spot in spots if distance(spot, dot) > _DOT_ROOM * pitch)
            canvas.polygon([polar(center, _DIAMOND, turn) for turn in range(0, 360, 90)], ink)
            canvas.place("innermost" if [number] == holding[-1:] else f"diamond_{number}", center, size=2 * _DIAMOND)
        draw_dot(canvas, dot, _DOT_SHARE * pitch)
        return canvas

    def meaning(self, state: State) -> object:
        return state.depths, state.dot

    def family(self, state: State) -> object:
        return packed(state.grid() > 0)

    def in_words(self, state: State) -> str:
        lines = ["Positions are (x, y) from the top left. Each outline is a closed, rounded path through its points."]
        for outline in sorted(state.outlines()):
            turns = zip([outline[-1], *outline], outline, [*outline[1:], outline[0]], strict=False)
            corners = [at for before, at, after in turns if before[0] != after[0] and before[1] != after[1]]
            lines.append(f"Outline: {', '.join(map(str, corners))}.")
        return "\n".join([*lines, f"The dot is at ({state.dot[0] + 0.5}, {state.dot[1] + 0.5})."])

    def partial(self, state: State, query: str) -> Guesses:
        grid, (x, y) = state.grid(), state.dot
        rays, side = _rays(grid)[:, y, x].tolist(), len(grid)
        ways_out = [x, side - 1 - x, y, side - 1 - y]
        return {
            "counts the lines to the left": rays[0],
            "counts the lines to the nearest edge": rays[ways_out.index(min(ways_out))],
            "counts the lines on the clearest straight way out": min(rays),
            "takes two off the clearest straight way out": min(rays) - 2,
            "takes four off the clearest straight way out": min(rays) - 4,
            "knows only odd from even": list(range(rays[0] % 2, int(grid.max()) + 1, 2)),
        }
