from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, only, require
from trace_tasks_core.draw import Canvas, Look

from .scene import GridTask, canvas_for, draw_headed, page_room
from .tiles import (
    COLOUR,
    PLAIN,
    SHAPE_SETS,
    Grid,
    altered,
    cell_name,
    differences,
    frozen,
    palette,
    readings,
    spoken,
    transposed,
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


class PatternGridPatternBreakTask(GridTask[State]):
    """Find the one cell that breaks the pattern, in a grid whose rows, or columns, each repeat a run of their own."""

    queries = ("rows", "columns")
    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("logic", "matching")
    levels = Levels(
        lines=(3, 4, 5, 7, 9, 7, 10, 14, 7, 11),
        length=(6, 9, 12, 12, 12, 12, 15, 20, 12, 18),
        runs=("2", "3", "2 3", "2 3 4", "3 4 4", "3 4 4", "3 5 5", "4 5", "3 4 4", "6"),  # the lengths to pick from
        shapes=(3, 3, 3, 3, 2, 2, 2, 2, 3, 3),
        shape_set=SHAPE_SETS,
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        count, length, periods = size.lines, size.length, [int(period) for period in size.runs.split()]
        require(all(length % period == 0 and length >= 3 * period for period in periods))
        tiles, lines = palette(rng, 3, size.shapes, size.shape_set), []
        for first in (rng.shuffled(tiles) * 3)[:count]:
            # With poses, a line keeps one color, since a wrong color would be seen at a glance.
            own = [tile for tile in tiles if size.shape_set == PLAIN or tile.startswith(first.split()[COLOUR])]
            run = [first]
            for _ in range(rng.pick(periods) - 1):
                run.append(altered(rng, run[-1], own))
            lines.append(rng.shuffled(run) * (length // len(run)))
        cells = {_name(line, at, query): (line, at) for line in range(count) for at in range(length)}
        line, at = cells[draws.aim(list(cells))]
        # The intruder comes from the line's own run, so it does not stand out by itself.
        lines[line][at] = rng.pick([tile for tile in lines[line] if len(differences(tile, lines[line][at])) == 1])
        return State(_lines(frozen(lines), query))

    def solve(self, state: State, query: str) -> Solution:
        lines = _lines(state.grid, query)
        line, at, run = only((line, *repair) for line, tiles in enumerate(lines) for repair in _repairs(tiles).items())
        name = _name(line, at, query)
        where = f"Row {name[1:]}" if query == "rows" else f"Column {name[0]}"
        due, found = spoken(run[at % len(run)]), spoken(lines[line][at])
        steps = [
            f"{where} repeats a run of {len(run)}: {', '.join(map(spoken, run))}.",
            f"So {mention(name, name)} should be a {due}, but it is a {found}.",
            f"The other {query} repeat without a fault.",
        ]
        return Solution(name, name, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = canvas_for(look, state.grid)
        draw_headed(canvas, look, state.grid, page_room(canvas, look, state.grid))
        return canvas

    def partial(self, state: State, query: str) -> Guesses:
        lines = _lines(state.grid, query)
        guesses = {
            name: [_name(line, at, query) for line, tiles in enumerate(read(lines)) for at in _repairs(tiles)]
            for name, read in readings(lines).items()
        }
        guesses["a tile that equals the one before"] = [
            _name(line, at, query)
            for line, tiles in enumerate(lines)
            for at in range(1, len(tiles))
            if tiles[at] == tiles[at - 1]
        ]
        return guesses
