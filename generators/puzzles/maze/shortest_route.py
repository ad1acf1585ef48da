from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, counted, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.keys import released_key

from .corridors import BRIDGE, Maze, Route, Side, adjacent, branching, count_turns
from .scene import TANGLE, Board, MazeTask


@dataclass(frozen=True)
class State:
    maze: Maze
    start: int
    goal: int
    sway: int = 0


@released_key("shortest_route.state")
class _Key(NamedTuple):
    maze: Maze
    start: int
    goal: int


def _looped(rng: Stream, size: int, loops: int, weaving: float) -> Maze:
    maze = branching(rng, size, forking=0.1, weaving=weaving)
    around = adjacent(maze.columns, maze.rows)
    walls = (Side(cell, rng.pick(around[cell])[0]) for cell in rng.deal(range(len(around))))
    return maze.opened(islice((wall for wall in walls if not maze.is_open(*wall)), loops))


def _greedy(maze: Maze, start: int, goal: int) -> list[int]:
    """The route found by always taking the way that is nearest to the goal, and backing out of dead ends."""
    around, openings, seen = adjacent(maze.columns, maze.rows), maze.openings, {start}
    moves: list[tuple[int, ...]] = [(start,)]
    while (cell := moves[-1][-1]) != goal:
        ways = []
        for side, other in around[cell]:
            if openings[cell] >> side & 1:
                way = (other, 2 * other - cell) if openings[other] == BRIDGE else (other,)
                if way[-1] not in seen:
                    ways.append(way)
        if ways:
            moves.append(min(ways, key=lambda way: maze.beeline(way[-1], goal)) if ways[1:] else ways[0])
            seen.add(moves[-1][-1])
        else:
            moves.pop()
    return [cell for move in moves for cell in move]


def _measure(cells: Sequence[int], query: str) -> int:
    return len(cells) - 1 if query == "steps" else count_turns(cells)


def _fair_goal(maze: Maze, routes: Iterable[Route], query: str, answers: Sequence[int], looped: bool) -> int:
    """Where the first route with one of these answers ends. If none is fair, the draw is turned down.

    Walls must lengthen it and, in a maze with loops, heading for the star must lead the long way round.
    """
    least = min(answers)
    for cells, unique in routes:
        if unique and len(cells) > least and _measure(cells, query) in answers:
            start, goal = cells[0], cells[-1]
            lengthened = len(cells) - 1 > sum(maze.apart(start, goal))
            if lengthened and not (looped and len(_greedy(maze, start, goal)) == len(cells)):
                return goal
    raise Reject


class MazeShortestRouteTask(MazeTask[State]):
    """Count the steps, or the turns, of the one shortest route through a maze from the start to the star."""

    version = 2
    queries = ("steps", "turns")
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "counting")
    levels = TANGLE | Levels(
        size=(5, 7, 8, 10, 12, 14, 15, 17, 18, 20),
        loops=(0, 0, 6, 9, 13, 14, 15, 16, 17, 18),
        fewest_steps=(4, 7, 8, 12, 16, 22, 26, 30, 35, 40),
        most_steps=(9, 14, 16, 22, 28, 35, 40, 45, 51, 57),
        fewest_turns=(2, 3, 4, 6, 8, 12, 14, 17, 19, 22),
        most_turns=(5, 8, 9, 12, 15, 20, 23, 27, 30, 34),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        named = draws.level
        steps, turns = range(named.fewest_steps, named.most_steps + 1), range(named.fewest_turns, named.most_turns + 1)
        maze = draws.once(_looped, named.size, named.loops, named.weaving)
        offered = steps if query == "steps" else turns
        wanted = draws.aim(offered)
        starts = [cell for cell, sides in enumerate(maze.openings) if sides != BRIDGE]
        (start,) = draws.fair(starts, 1, lambda cell: (maze, cell))
        routes, looped = list(maze.routes(start).values()), named.loops > 0
        others = [answer for answer in offered if answer != wanted]
        goal = _fair_goal(maze, draws.setup.deal(routes), query, [wanted], looped)
        _fair_goal(maze, draws.setup.deal(routes), query, others, looped)  # a twin moves the star there
        draws.answer.word()  # the core searches long for a twin only if this stream was read
        return State(maze, start, goal, named.sway)

    def solve(self, state: State, query: str) -> Solution:
        maze = state.maze
        cells, unique = maze.routes(state.start)[state.goal]
        require(unique)
        answer, greedy = _measure(cells, query), _greedy(maze, state.start, state.goal)
        steps = [f"S is in {maze.spoken(state.start)}, and the star is in {maze.spoken(state.goal)}."]
        if len(greedy) > len(cells):
            fork = next(cells[k - 1] for k, cell in enumerate(cells) if greedy[k] != cell)
            detour = counted(len(greedy) - len(cells), "step")
            steps.append(
                f"Heading for the star at every fork goes wrong in {maze.spoken(fork)}, and takes {detour} more."
            )
        steps += [
            f"The shortest route runs {maze.directions(cells)}.",
            f"Its {len(maze.legs(cells))} straight stretches make {counted(answer, query.removesuffix('s'))}.",
        ]
        return Solution(answer, [f"cell_{cell}" for cell in cells], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        board = Board(state.maze, look, sway=state.sway)
        board.start(state.start)
        board.canvas.symbol("★", board.cells[state.goal].center, 2.5 * board.radius, board.label, needed=True)
        return board.canvas

    def markers(self, state: State) -> list[str]:
        return [f"S is in {state.maze.where(state.start)}.", f"The star is in {state.maze.where(state.goal)}."]

    def meaning(self, state: State) -> object:
        return _Key(state.maze, state.start, state.goal)

    def family(self, state: State) -> object:
        return state.maze, state.start

    def partial(self, state: State, query: str) -> Guesses:
        direct = sum(state.maze.apart(state.start, state.goal))
        return {
            "always heading for the star": _measure(_greedy(state.maze, state.start, state.goal), query),
            "walls ignored, plus one detour": direct + 2 if query == "steps" else direct // 2 + 2,
        }
