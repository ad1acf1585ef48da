from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, counted, mention, require, tied_best
from trace_tasks_core.draw import Canvas, Look, bearing
from trace_tasks_core.lettering import aimed_order

from .corridors import BRIDGE, SIDES, Maze, Side, branching, rim
from .scene import TANGLE, Board, MazeTask

_TURNS = {"left_hand": (3, 0, 1, 2), "right_hand": (1, 0, 3, 2)}
"""The quarter turns to the right that the walker tries, in order."""


@dataclass(frozen=True)
class State:
    maze: Maze
    entrance: Side
    lettered: tuple[int, ...]
    sway: int = 0


def _dead_ends(maze: Maze, entrance: Side, hand: str) -> Iterator[int]:
    """The dead ends in the order that the walker meets them. It goes down each corridor once, and back once."""
    cell, heading, offsets, openings = entrance.cell, entrance.side ^ 2, maze.offsets, maze.openings
    for _ in range(2 * (len(openings) + openings.count(BRIDGE) - 1)):
        for turn in (0,) if openings[cell] == BRIDGE else _TURNS[hand]:
            if openings[cell] >> (heading + turn) % 4 & 1:
                break
        heading = (heading + turn) % 4
        cell += offsets[heading]
        if openings[cell].bit_count() == 1 and cell != entrance.cell:
            yield cell


def _beside_the_walk(rng: Stream, maze: Maze, passed: Sequence[int], later: Sequence[int], count: int) -> list[int]:
    """Dead ends that the walker meets later, though each lies next to one that it has passed."""
    left, chosen = list(later), []
    for _ in range(count):
        near = rng.pick(passed)
        gaps = [maze.beeline(near, cell) for cell in left]
        chosen.append(left.pop(gaps.index(min(gaps))))
    return chosen


def _without_walls(maze: Maze, entrance: Side, hand: str, cells: Sequence[int]) -> dict[str, int]:
    """The cell that comes first if the inner walls are ignored, in each way that one might go about it."""
    sign = 1 if hand == "left_hand" else -1  # the left hand on the outer wall leads clockwise
    middle = (maze.columns - 1) / 2, (maze.rows - 1) / 2
    x, y = maze.position(entrance.cell)
    gap = x + (0, 0.5, 0, -0.5)[entrance.side], y + (-0.5, 0, 0.5, 0)[entrance.side]

    def swept(pivot: tuple[float, float], start: float, cell: int) -> float:
        return sign * (bearing(pivot, maze.position(cell)) - start) % 360

    def ring(cell: int) -> int:
        row, column = divmod(cell, maze.columns)
        return min(row, column, maze.rows - 1 - row, maze.columns - 1 - column)

    around = {cell: swept(middle, bearing(middle, gap), cell) for cell in cells}
    return {
        "no walls: along the rim": min(cells, key=lambda cell: (ring(cell), around[cell])),
        "no walls: round the middle": min(cells, key=around.__getitem__),
        "no walls: sweeping from the hand's side": min(cells, key=lambda cell: swept(gap, 90 * entrance.side, cell)),
    }


class MazeWallFollowerTask(MazeTask[State]):
    """Walk into a maze with one hand on the wall, and name the first lettered dead end that the walk reaches."""

    version = 2
    queries = ("left_hand", "right_hand")
    answer_type = "option_letter"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "spatial_relations")
    levels = TANGLE | Levels(
        size=(5, 6, 8, 10, 12, 14, 15, 17, 18, 20),
        forking=(0.4, 0.4, 0.4, 0.4, 0.4, 0.3, 0.25, 0.2, 0.15, 0.12),
        letters=(4, 4, 5, 6, 7, 7, 7, 8, 8, 8),
        fewest_empty_ends=(0, 1, 2, 4, 7, 9, 11, 13, 16, 19),
        most_empty_ends=(1, 2, 4, 7, 11, 13, 16, 19, 23, 27),
        close_rivals=(False,) * 5 + (True,) * 5,
        walls_must_matter=(0.8, 0.6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, named = draws.setup, draws.level
        maze = draws.once(branching, named.size, named.forking, named.weaving)
        (entrance,) = draws.fair(rim(maze.columns, maze.rows), 1, lambda gap: (maze, gap))
        ends = list(_dead_ends(maze, entrance, query))
        empty = rng.integer(named.fewest_empty_ends, named.most_empty_ends)
        require(len(ends) >= empty + named.letters)
        first, later = ends[empty], ends[empty + 1 :]
        if named.close_rivals:
            rivals = _beside_the_walk(rng, maze, ends[: empty + 1], later, named.letters - 1)
        else:
            rivals = rng.sample(later, named.letters - 1)
        # In a small maze the walk can hardly leave the outer wall, so some of these are turned down.
        if rng.chance(named.walls_must_matter):
            require(first not in _without_walls(maze, entrance, query, [first, *rivals]).values())
        return State(maze, entrance, aimed_order(draws, first, rivals), named.sway)

    def solve(self, state: State, query: str) -> Solution:
        ends, spoken = list(_dead_ends(state.maze, state.entrance, query)), state.maze.spoken
        first, second, *_ = sorted(state.lettered, key=ends.index)
        letters, empty = dict(zip(state.lettered, LETTERS, strict=False)), ends[: ends.index(first)]
        steps = [f"The walker enters at {spoken(state.entrance.cell)} and keeps to the {query.partition('_')[0]} wall."]
        if empty:
            steps.append(f"It turns back at {counted(len(empty), 'empty dead end')}: {'; '.join(map(spoken, empty))}.")
        steps += [
            f"The {'next' if empty else 'first'} dead end, in {spoken(first)}, holds {letters[first]}.",
            f"The next letter, {mention(letters[second], f'cell_{second}')}, "
            f"would come {counted(ends.index(second) - len(empty), 'dead end')} later.",
        ]
        return Solution(letters[first], [f"cell_{cell}" for cell in (*empty, first)], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        gap = state.entrance
        board = Board(state.maze, look, [gap], state.sway)
        board.canvas.arrow(board.outside(gap, 56), board.outside(gap, -4), board.lead, 9, needed=True)
        for letter, cell in zip(LETTERS, state.lettered, strict=False):
            board.token(board.cells[cell].center, letter, board.label)
        return board.canvas

    def markers(self, state: State) -> list[str]:
        where, (cell, side) = state.maze.where, state.entrance
        letters = [f"{letter} is in {where(end)}." for letter, end in zip(LETTERS, state.lettered, strict=False)]
        return [f"The arrow points {SIDES[side ^ 2]}, through the outer wall into {where(cell)}.", *letters]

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
        unwalled = _without_walls(maze, state.entrance, query, sorted(letters))
        return {
            **{name: letters[cell] for name, cell in unwalled.items()},
            "farthest to the hand's side": tied_best(LETTERS, outward),
            "nearest in a straight line": letters[min(letters, key=lambda cell: maze.beeline(start, cell))],
            "nearest along the corridors": next(letters[cell] for cell in maze.routes(start) if cell in letters),
        }
