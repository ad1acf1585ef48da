from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, listing, only, require
from trace_tasks_core.draw import Canvas, Look

from .corridors import Maze, Side, adjacent, carve, dimensions, rim
from .scene import MAZE, Board

# For each level: the maze's size, and its exits.
_LEVELS = ((6, 4), (7, 4), (9, 5), (11, 5), (13, 6))


@dataclass(frozen=True)
class State:
    maze: Maze
    start: int
    exits: tuple[Side, ...]


def _sealed(rng: Stream, columns: int, rows: int, start: int, exits: tuple[int, ...]) -> tuple[Maze, list[list[Side]]]:
    """A maze in which no exit can be reached, and for each exit the walls that alone keep the start from it."""
    maze, owners = carve(rng, columns, rows, (*exits, start, start))
    doors: dict[int, list[Side]] = {cell: [] for cell in (start, *exits)}
    for cell in maze.routes(start):
        for side, other in adjacent(columns, rows)[cell]:
            doors[owners[other]].append(Side(cell, side))
    return maze, [doors[cell][len(doors[cell]) // 2 :] for cell in exits]  # the half that is farther from the start


class MazeReachableExitTask(Task[State]):
    """Find the one lettered exit of a maze that can be reached from the start."""

    scene = MAZE
    answer_type = "option_letter"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "topology")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (size, count) = draws.setup, _LEVELS[level - 1]
        columns, rows = dimensions(rng, size)
        start = rng.integer(rows // 3, (2 * rows - 1) // 3) * columns + rng.integer(
            columns // 3, (2 * columns - 1) // 3
        )
        wall, first = rim(columns, rows), rng.below(4 * size)
        exits = rng.shuffled(wall[(first + k * len(wall) // count + rng.below(3)) % len(wall)] for k in range(count))
        require(draws.belongs((columns, rows, start, sorted(exits))))
        maze, doors = draws.once(_sealed, columns, rows, start, tuple(gap.cell for gap in exits))
        require(all(doors))
        return State(maze.opened([draws.answer.pick(doors[draws.aim_option(count)])]), start, tuple(exits))

    def solve(self, state: State, query: str) -> Solution:
        routes, letters = state.maze.routes(state.start), self.options(state)
        letter, gap = only(pair for pair in zip(letters, state.exits, strict=True) if pair[1].cell in routes)
        cells = routes[gap.cell].cells
        steps = [
            f"From S, in {state.maze.where(state.start)}, a corridor runs {state.maze.directions(cells)}.",
            f"It ends at exit {letter}, and walls cut S off from {listing(letters.replace(letter, ''))}.",
        ]
        return Solution(letter, [f"cell_{cell}" for cell in cells], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        board = Board(state.maze, look, state.exits)
        board.start(state.start)
        for letter, gap in zip(LETTERS, state.exits, strict=False):
            board.token(board.outside(gap, board.radius + 8), letter, board.label)
        return board.canvas

    def meaning(self, state: State) -> object:
        return state.maze, state.start, sorted(state.exits)

    def family(self, state: State) -> object:
        return state.maze.columns, state.maze.rows, state.start, sorted(state.exits)

    def options(self, state: State) -> str:
        return LETTERS[: len(state.exits)]

    def partial(self, state: State, query: str) -> Guesses:
        maze, cells = state.maze, {letter: gap.cell for letter, gap in zip(LETTERS, state.exits, strict=False)}
        depths = {letter: len([*maze.routes(cell).values()][-1].cells) for letter, cell in cells.items()}
        return {
            "nearest in a straight line": min(cells, key=lambda letter: maze.beeline(state.start, cells[letter])),
            "any exit that leads five steps in": [letter for letter in cells if depths[letter] > 5],
        }
