from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from trace_tasks_core import Draws, Guesses, Reject, Solution, Stream, Task, counted, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.keys import released_key

from .corridors import Maze, Side, adjacent, carve, count_turns, dimensions
from .scene import MAZE, Board

# For each level: the maze's size, its loops, and the steps and the turns that the route may have. In a maze with
# loops, heading for the star always leads the long way round.
_LEVELS = (
    (5, 0, range(4, 10), range(2, 6)),
    (7, 0, range(7, 15), range(3, 9)),
    (8, 6, range(8, 17), range(4, 10)),
    (10, 9, range(12, 23), range(6, 13)),
    (12, 13, range(16, 29), range(8, 16)),
)


@released_key("shortest_route.state")
@dataclass(frozen=True)
class State:
    maze: Maze
    start: int
    goal: int


def _looped(rng: Stream, size: int, loops: int) -> Maze:
    maze, _ = carve(rng, *dimensions(rng, size), seeds=(rng.below(size * size - 1),), forking=0.1)
    around = adjacent(maze.columns, maze.rows)
    walls = (Side(cell, rng.pick(around[cell])[0]) for cell in rng.deal(range(len(around))))
    return maze.opened(islice((wall for wall in walls if not maze.is_open(*wall)), loops))


def _greedy(maze: Maze, start: int, goal: int) -> list[int]:
    """The route found by always taking the way that is nearest to the goal, and backing out of dead ends."""
    around, cells, seen = adjacent(maze.columns, maze.rows), [start], {start}
    while cells[-1] != goal:
        if ways := [cell for side, cell in around[cells[-1]] if maze.is_open(cells[-1], side) and cell not in seen]:
            cells.append(min(ways, key=lambda cell: maze.beeline(cell, goal)) if ways[1:] else ways[0])
            seen.add(cells[-1])
        else:
            cells.pop()
    return cells


def _measure(cells: Sequence[int], query: str) -> int:
    return len(cells) - 1 if query == "steps" else count_turns(cells)


class MazeShortestRouteTask(Task[State]):
    """Count the steps, or the turns, of the one shortest route through a maze from the start to the star."""

    scene = MAZE
    queries = ("steps", "turns")
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, loops, steps, turns = _LEVELS[level - 1]
        maze, wanted = draws.once(_looped, size, loops), draws.aim(steps if query == "steps" else turns)
        (start,) = draws.fair(range(len(maze.openings)), 1, lambda cell: (maze, cell))
        for goal, (cells, unique) in draws.setup.deal(list(maze.routes(start).items())):
            fits = unique and len(cells) - 1 > sum(maze.apart(start, goal)) and _measure(cells, query) == wanted
            if fits and not (loops and len(_greedy(maze, start, goal)) == len(cells)):
                return State(maze, start, goal)
        raise Reject

    def solve(self, state: State, query: str) -> Solution:
        maze = state.maze
        cells, unique = maze.routes(state.start)[state.goal]
        require(unique)
        answer = _measure(cells, query)
        steps = [
            f"S is in {maze.where(state.start)}, and the star is in {maze.where(state.goal)}.",
            f"The shortest route runs {maze.directions(cells)}.",
            f"Its {len(maze.legs(cells))} straight stretches make {counted(answer, query.removesuffix('s'))}.",
        ]
        return Solution(answer, [f"cell_{cell}" for cell in cells], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        board = Board(state.maze, look)
        board.start(state.start)
        board.canvas.symbol("★", board.cells[state.goal].center, 2.5 * board.radius, board.label, needed=True)
        return board.canvas

    def meaning(self, state: State) -> object:
        return state

    def family(self, state: State) -> object:
        return state.maze, state.start

    def partial(self, state: State, query: str) -> Guesses:
        direct = sum(state.maze.apart(state.start, state.goal))
        return {
            "always heading for the star": _measure(_greedy(state.maze, state.start, state.goal), query),
            "walls ignored, plus one detour": direct + 2 if query == "steps" else direct // 2 + 2,
        }
