from collections.abc import Iterator
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, counted, require, tied_best
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.lettering import aimed_order

from .corridors import Maze, Side, carve, dimensions, rim
from .scene import MAZE, Board

# For each level: the maze's size, its letters, and how many empty dead ends the walker may meet before a letter.
_LEVELS = ((5, 4, (0, 1)), (6, 4, (1, 2)), (8, 5, (2, 4)), (10, 6, (4, 7)), (12, 7, (7, 11)))
_TURNS = {"left_hand": (3, 0, 1, 2), "right_hand": (1, 0, 3, 2)}


@dataclass(frozen=True)
class State:
    maze: Maze
    entrance: Side
    lettered: tuple[int, ...]


def _branching(rng: Stream, size: int) -> Maze:
    return carve(rng, *dimensions(rng, size), seeds=(rng.below(size * size - 1),), forking=0.4)[0]


def _dead_ends(maze: Maze, entrance: Side, hand: str) -> Iterator[int]:
    """The dead ends in the order that the walker meets them. It goes down each corridor once, and back once."""
    cell, heading, offsets = entrance.cell, entrance.side ^ 2, maze.offsets
    for _ in range(2 * len(maze.openings) - 2):
        heading = next(side for turn in _TURNS[hand] if maze.is_open(cell, side := (heading + turn) % 4))
        cell += offsets[heading]
        if maze.openings[cell].bit_count() == 1 and cell != entrance.cell:
            yield cell


class MazeWallFollowerTask(Task[State]):
    """Walk into a maze with one hand on the wall, and name the first lettered dead end that the walk reaches."""

    scene = MAZE
    queries = ("left_hand", "right_hand")
    answer_type = "option_letter"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (size, count, misses) = draws.setup, _LEVELS[level - 1]
        maze = draws.once(_branching, size)
        (entrance,) = draws.fair(rim(maze.columns, maze.rows), 1, lambda gap: (maze, gap))
        ends = list(_dead_ends(maze, entrance, query))[rng.integer(*misses) :]
        require(len(ends) >= count)
        return State(maze, entrance, aimed_order(draws, ends[0], rng.sample(ends[1:], count - 1)))

    def solve(self, state: State, query: str) -> Solution:
        ends = list(_dead_ends(state.maze, state.entrance, query))
        first = min(state.lettered, key=ends.index)
        empty, letter, where = ends[: ends.index(first)], LETTERS[state.lettered.index(first)], state.maze.where
        steps = [f"The walker enters at {where(state.entrance.cell)} and keeps to the {query.partition('_')[0]} wall."]
        if empty:
            steps.append(f"It turns back at {counted(len(empty), 'empty dead end')}: {'; '.join(map(where, empty))}.")
        steps.append(f"The {'next' if empty else 'first'} dead end, in {where(first)}, holds {letter}.")
        return Solution(letter, [f"cell_{cell}" for cell in (*empty, first)], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        gap = state.entrance
        board = Board(state.maze, look, [gap])
        board.canvas.arrow(board.outside(gap, 56), board.outside(gap, -4), board.lead, 9, needed=True)
        for letter, cell in zip(LETTERS, state.lettered, strict=False):
            board.token(board.cells[cell].center, letter, board.label)
        return board.canvas

    def meaning(self, state: State) -> object:
        return state.maze, state.entrance, sorted(state.lettered)

    def family(self, state: State) -> object:
        return state.maze, state.entrance

    def options(self, state: State) -> str:
        return LETTERS[: len(state.lettered)]

    def partial(self, state: State, query: str) -> Guesses:
        maze, start, letters = state.maze, state.entrance.cell, dict(zip(state.lettered, LETTERS, strict=False))
        hand = (state.entrance.side ^ 2) + _TURNS[query][0]
        outward = [divmod(cell, maze.columns)[hand % 2] * (-1, 1, 1, -1)[hand % 4] for cell in letters]
        return {
            "farthest to the hand's side": tied_best(LETTERS, outward),
            "nearest in a straight line": letters[min(letters, key=lambda cell: maze.beeline(start, cell))],
            "nearest along the corridors": next(letters[cell] for cell in maze.routes(start) if cell in letters),
        }
