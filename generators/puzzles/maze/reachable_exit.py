from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile

from trace_tasks_core import (
    LETTERS,
    Draws,
    Foil,
    Guesses,
    Levels,
    Solution,
    Stream,
    counted,
    listing,
    mention,
    only,
    require,
)
from trace_tasks_core.draw import Canvas, Look

from .corridors import BRIDGE, SIDES, Maze, Side, adjacent, carve, dimensions, rim
from .scene import TANGLE, Board, MazeTask

_SMALLEST_EXIT_DISC = 18
_LARGEST = "the exit with the largest part"
_GLIMPSE = 5
"""How many steps a hasty solver follows a corridor for."""


@dataclass(frozen=True)
class State:
    maze: Maze
    start: int
    exits: tuple[Side, ...]
    sway: int = 0

    @property
    def exit_cells(self) -> dict[str, int]:
        return {letter: gap.cell for letter, gap in zip(LETTERS, self.exits, strict=False)}


Doors = list[list[Side]]
"""For each exit, the walls that alone keep it from some part of the maze."""


def _doors(maze: Maze, owners: list[int], part: int, exits: tuple[int, ...]) -> Doors:
    around = adjacent(maze.columns, maze.rows)
    walls: defaultdict[int, list[Side]] = defaultdict(list)
    for cell in maze.routes(part):
        for side, other in around[cell]:
            if maze.openings[other] != BRIDGE:
                walls[owners[other]].append(Side(cell, side))
    return [walls[cell][len(walls[cell]) // 2 :] for cell in exits]  # the half that is farther from the part's seed


def _sealed(
    rng: Stream, columns: int, rows: int, start: int, exits: tuple[int, ...], forking: float, weaving: float
) -> tuple[Maze, Doors, Doors]:
    """A maze in which no exit can be reached, the doors of the start's part, and those of a part without a start.

    That decoy is joined to a wrong exit, or else the right one would be the one with the largest part.
    """
    decoy = _middle_third(rng, rows) * columns + _middle_third(rng, columns)
    require(decoy != start)
    maze, owners = carve(rng, columns, rows, (*exits, start, start, decoy, decoy), forking, weaving)
    return maze, _doors(maze, owners, start, exits), _doors(maze, owners, decoy, exits)


def _middle_third(rng: Stream, count: int) -> int:
    return rng.integer(count // 3, (2 * count - 1) // 3)


class MazeReachableExitTask(MazeTask[State]):
    """Find the one lettered exit of a maze that can be reached from the start."""

    answer_type = "option_letter"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "topology")
    levels = TANGLE | Levels(
        size=(6, 7, 9, 11, 13, 15, 16, 18, 20, 22),
        exits=(4, 4, 5, 5, 6, 6, 6, 6, 6, 6),
        forking=(0.15, 0.15, 0.15, 0.15, 0.15, 0.08, 0.06, 0.05, 0.04, 0.03),
    )
    foils = (Foil(_LARGEST, share=0.12),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, named, count = draws.setup, draws.level, draws.level.exits
        columns, rows = dimensions(rng, named.size)
        start = _middle_third(rng, rows) * columns + _middle_third(rng, columns)
        wall, first = rim(columns, rows), rng.below(4 * named.size)
        exits = rng.shuffled(wall[(first + k * len(wall) // count + rng.below(3)) % len(wall)] for k in range(count))
        require(draws.belongs((columns, rows, start, sorted(exits))))
        cells = tuple(gap.cell for gap in exits)
        maze, doors, decoy_doors = draws.once(_sealed, columns, rows, start, cells, named.forking, named.weaving)
        wanted = draws.aim_option(count)
        require(doors[wanted] and all(sum(map(bool, walls)) > count // 2 for walls in (doors, decoy_doors)))
        misleading = draws.answer.pick([walls for at, walls in enumerate(decoy_doors) if walls and at != wanted])
        opened = maze.opened([draws.answer.pick(doors[wanted]), draws.answer.pick(misleading)])
        return State(opened, start, tuple(exits), named.sway)

    def solve(self, state: State, query: str) -> Solution:
        maze, cells = state.maze, state.exit_cells
        routes = maze.routes(state.start)
        letter = only(letter for letter in cells if cells[letter] in routes)
        route, others = routes[cells[letter]].cells, [other for other in cells if other != letter]
        rival = min(others, key=lambda other: maze.beeline(state.start, cells[other]))
        pocket = {cell for reached in maze.routes(cells[rival]).values() for cell in reached.cells[-2:]}
        steps = [
            f"From S, in {maze.spoken(state.start)}, a corridor runs {maze.directions(route)}.",
            f"It ends at {mention(f'exit {letter}', f'cell_{route[-1]}')}, and walls cut S off from {listing(others)}.",
            f"The nearest of those, {mention(rival, f'cell_{cells[rival]}')}, "
            f"leads into a closed part of {counted(len(pocket), 'cell')}.",
        ]
        return Solution(letter, [f"cell_{cell}" for cell in route], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        board = Board(state.maze, look, state.exits, state.sway)
        board.start(state.start)
        radius = max(board.radius, _SMALLEST_EXIT_DISC) if state.sway else board.radius
        for letter, gap in zip(LETTERS, state.exits, strict=False):
            board.token(board.outside(gap, radius + 8), letter, board.label, radius)
        return board.canvas

    def markers(self, state: State) -> list[str]:
        where, exits = state.maze.where, zip(LETTERS, state.exits, strict=False)
        gaps = [f"Exit {letter} leads {SIDES[gap.side]} out of {where(gap.cell)}." for letter, gap in exits]
        return [f"S is in {where(state.start)}.", *gaps]

    def meaning(self, state: State) -> object:
        return state.maze, state.start, sorted(state.exits)

    def family(self, state: State) -> object:
        return state.maze.columns, state.maze.rows, state.start, sorted(state.exits)

    def options(self, state: State) -> str:
        return LETTERS[: len(state.exits)]

    def partial(self, state: State, query: str) -> Guesses:
        maze, cells = state.maze, state.exit_cells
        parts = {letter: list(maze.routes(cell).values()) for letter, cell in cells.items()}
        depths = {letter: len(part[-1].cells) for letter, part in parts.items()}
        routes = maze.routes(state.start)
        glimpsed = list(takewhile(lambda cell: len(routes[cell].cells) <= _GLIMPSE + 1, routes))
        gaps = {letter: min(maze.beeline(near, cell) for near in glimpsed) for letter, cell in cells.items()}
        largest, second, *_ = sorted(cells, key=lambda letter: -len(parts[letter]))
        return {
            _LARGEST: largest,
            "the exit with the second largest part": second,
            "nearest in a straight line": min(cells, key=lambda letter: maze.beeline(state.start, cells[letter])),
            "any exit that leads five steps in": [letter for letter in cells if depths[letter] > _GLIMPSE],
            "five steps from S, then the nearest": min(gaps, key=gaps.__getitem__),
        }
