from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .corridors import SIDES, Maze, Side, adjacent, branching
from .scene import SWAY, Board, MazeTask

_SIDES = range(len(SIDES))
_FORKING = 0.4


@dataclass(frozen=True)
class State:
    maze: Maze
    start: int
    sway: int = 0


def _surroundings(maze: Maze, cell: int) -> object:
    """All of a question but the walls that it asks about."""
    return maze.opened(Side(cell, side) for side in _SIDES), cell


class MazeOpenSideCountTask(MazeTask[State]):
    """Count the sides of one marked cell of a maze that have no wall."""

    edition = 1
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")
    levels = SWAY | Levels(size=(4, 5, 7, 9, 12, 14, 15, 17, 18, 20))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        maze = draws.once(branching, draws.level.size, _FORKING)
        inner = [cell for cell, ways in enumerate(adjacent(maze.columns, maze.rows)) if len(ways) == len(SIDES)]
        dead_ends = [cell for cell in inner if maze.openings[cell].bit_count() == 1]
        (start,) = draws.fair(dead_ends, 1, lambda cell: _surroundings(maze, cell))
        walls = draws.answer.shuffled(Side(start, side) for side in _SIDES if not maze.is_open(start, side))
        wanted = draws.aim(range(1, len(SIDES) + 1))
        return State(maze.opened(walls[: wanted - 1]), start, draws.level.sway)

    def solve(self, state: State, query: str) -> Solution:
        maze, start = state.maze, state.start
        ways = {SIDES[side]: f"cell_{start + maze.offsets[side]}" for side in _SIDES if maze.is_open(start, side)}
        walled = [name for name in SIDES if name not in ways]
        steps = [
            f"From S, in {maze.spoken(start)}, a step can go {listing(mention(*way) for way in ways.items())}.",
            f"A wall bars the way {listing(walled)}." if walled else "No wall bars any way.",
            f"That makes {counted(len(ways), 'open side')}.",
        ]
        return Solution(len(ways), list(ways.values()), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        board = Board(state.maze, look, sway=state.sway)
        board.start(state.start)
        return board.canvas

    def markers(self, state: State) -> list[str]:
        return [f"S is in {state.maze.where(state.start)}."]

    def meaning(self, state: State) -> object:
        return state.maze, state.start

    def family(self, state: State) -> object:
        return _surroundings(state.maze, state.start)

    def partial(self, state: State, query: str) -> Guesses:
        maze, start = state.maze, state.start
        return {
            "walls counted": len(SIDES) - maze.openings[start].bit_count(),
            "the cell to the right": maze.openings[start + 1].bit_count(),
            "left and right only, doubled": 2 * (maze.is_open(start, 1) + maze.is_open(start, 3)),
        }
