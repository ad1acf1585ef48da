from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Task, only
from trace_tasks_core.draw import Canvas, Look

from .scene import GRID, canvas_for, draw_headed
from .tiles import HALF_READINGS, Grid, altered, cell_name, frozen, palette, transposed

# For each level: the lines, their length, the lengths of their runs, and the colors and shapes.
_LEVELS = (
    (3, 6, (2,), (3, 3)),
    (4, 9, (3,), (3, 3)),
    (5, 12, (2, 3), (3, 3)),
    (7, 12, (2, 3, 4), (3, 3)),
    (9, 12, (3, 4, 4), (3, 2)),
)


@dataclass(frozen=True)
class State:
    grid: Grid


def _lines(grid: Grid, query: str) -> Grid:
    return grid if query == "rows" else transposed(grid)


def _name(line: int, at: int, query: str) -> str:
    return cell_name(line, at) if query == "rows" else cell_name(at, line)


def _repairs(line: tuple[str, ...]) -> dict[int, tuple[str, ...]]:
    """Each cell whose change would make a broken line repeat at least three times, with the shortest such run."""
    periods, found = range(len(line) // 3, 0, -1), {}
    if any(line[period:] == line[:-period] for period in periods):
        return {}
    for period in periods:
        run = tuple(max(line[at::period], key=line[at::period].count) for at in range(period))
        wrong = [at for at, tile in enumerate(line) if tile != run[at % period]]
        if len(wrong) == 1:
            found[wrong[0]] = run
    return found


class PatternGridPatternBreakTask(Task[State]):
    """Find the one cell that breaks the pattern, in a grid whose rows, or columns, each repeat a run of their own."""

    scene = GRID
    queries = ("rows", "columns")
    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("logic", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (count, length, periods, variety), rng = _LEVELS[level - 1], draws.setup
        tiles, lines = palette(rng, *variety), []
        for first in (rng.shuffled(tiles) * 2)[:count]:
            run = [first]
            for _ in range(rng.pick(periods) - 1):
                run.append(altered(rng, run[-1], tiles))
            lines.append(rng.shuffled(run) * (length // len(run)))
        cells = {_name(line, at, query): (line, at) for line in range(count) for at in range(length)}
        line, at = cells[draws.aim(list(cells))]
        # The intruder comes from the line's own run, so it does not stand out by itself.
        colour, shape = lines[line][at].split()
        lines[line][at] = rng.pick([tile for tile in lines[line] if (colour in tile) != (shape in tile)])
        return State(_lines(frozen(lines), query))

    def solve(self, state: State, query: str) -> Solution:
        lines = _lines(state.grid, query)
        line, at, run = only((line, *repair) for line, tiles in enumerate(lines) for repair in _repairs(tiles).items())
        name = _name(line, at, query)
        where = f"Row {name[1:]}" if query == "rows" else f"Column {name[0]}"
        steps = [
            f"{where} repeats a run of {len(run)}: {', '.join(run)}.",
            f"So {name} should be a {run[at % len(run)]}, but it is a {lines[line][at]}.",
            f"The other {query} repeat without a fault.",
        ]
        return Solution(name, name, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = canvas_for(look, state.grid)
        draw_headed(canvas, look, state.grid, look.margins(canvas.box, 10, 30))
        return canvas

    def meaning(self, state: State) -> object:
        return state.grid

    def partial(self, state: State, query: str) -> Guesses:
        lines = _lines(state.grid, query)
        guesses = {
            name: [_name(line, at, query) for line, tiles in enumerate(read(lines)) for at in _repairs(tiles)]
            for name, read in HALF_READINGS.items()
        }
        guesses["a tile that equals the one before"] = [
            _name(line, at, query)
            for line, tiles in enumerate(lines)
            for at in range(1, len(tiles))
            if tiles[at] == tiles[at - 1]
        ]
        return guesses
