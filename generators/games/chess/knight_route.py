from collections.abc import Collection

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, counted, listing, only, require
from trace_tasks_core.draw.bitboards import mask_of, members

from .army import populate
from .jumps import onward, rings, stages
from .rules import NAMES, mentioned, paths, shown, squares
from .scene import VIEWS, ChessTask, Position

_MOST_BLOCKERS = 0.6
"""The share of the pieces that may be put down to cut rival routes."""
_ALL_ENDS = 5
"""A route this short, and any that is shorter still, is decided by the squares one jump from its ends."""


def _planned(rng: Stream, start: int, length: int, longest: int) -> list[int]:
    """A route from the start that has no shortcut between its own squares."""
    route, near = [start], set[int]()
    for word in [rng.word() for _ in range(longest)][:length]:
        jumps = paths("N", route[-1])
        fresh = [square for square in jumps if square not in near and square not in route]
        require(fresh)
        near.update(jumps)
        route.append(fresh[word % len(fresh)])
    return route


def _cuts(route: list[int], most: float) -> list[int]:
    """Squares that cut each rival route where it is narrowest, until only the planned one is as short."""
    blocked, aside = list[int](), ~mask_of(route)
    while len(blocked) <= most:
        rivals = [stage & aside for stage in stages(route[0], route[-1], mask_of(blocked)) if stage & aside]
        if not rivals:
            return blocked
        blocked += members(min(rivals, key=int.bit_count))
    raise Reject


class ChessKnightRouteTask(ChessTask):
    """Find the fewest moves in which the marked knight reaches the star, landing on empty squares only."""

    annotation_type = "point_sequence"
    reasoning = ("path_finding", "spatial_relations")
    levels = VIEWS | Levels(
        pieces=(11, 15, 19, 23, 27, 28, 28, 28, 28, 26),
        shortest=(1, 3, 4, 4, 4, 5, 5, 5, 5, 5),
        longest=(4, 6, 7, 8, 8, 9, 9, 9, 9, 9),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        rng, total, longest = draws.answer, draws.level.pieces, draws.level.longest
        white, length = draws.setup.chance(), draws.aim(range(draws.level.shortest, longest + 1))
        route = _planned(rng, rng.below(64), length, longest)
        board = {route[0]: "N"}
        blocked = _cuts(route, total * _MOST_BLOCKERS)
        populate(board, rng, total, clear=route, blocked=blocked, orderly=draws.level.arrows > 0)
        return self.staged(draws, Position.of(board, white, route[0], route[-1]))

    def decisive(self, state: Position) -> Collection[int]:
        route = _route(state)
        return {*route, *_obstacles(state, len(route))}

    def solve(self, state: Position, query: str) -> Solution:
        board, start, star = state.board, state.marked, state.star or 0
        route = _route(state)
        steps = [*state.played(), f"The marked piece is {shown(board, start)}, and the star is on {mentioned(star)}."]
        for move, ring in enumerate(rings(start, star, mask_of(board))[:-1], 1):
            steps.append(f"Move {move} newly reaches {squares(members(ring))}.")
        steps.append(f"Move {len(route)} is the first that can reach the star.")
        if blockers := _obstacles(state, len(route)):
            steps.append(f"It would get there sooner but for {shown(board, blockers[0])}.")
        steps.append(f"The route lands on {listing(map(mentioned, route))}, which is {counted(len(route), 'move')}.")
        return Solution(len(route), [NAMES[square] for square in route], steps)

    def partial(self, state: Position, query: str) -> Guesses:
        board, start, star = state.board, state.marked, state.star or 0

        def length(taken: Collection[int]) -> int:
            return len(rings(start, star, mask_of(taken)))

        direct = length(())
        guesses: dict[str, int | list[int]] = {
            "other pieces ignored": direct,
            "only the first jump checked": length(board.keys() & paths("N", start)),
            "one detour assumed": direct + 2,
            "square colors only": list(range(2 - direct % 2, 13, 2)),
        }
        if length(board) > _ALL_ENDS:
            near_ends = board.keys() & {*paths("N", start), *paths("N", star)}
            guesses["only the first and last jumps checked"] = length(near_ends)
        if state.moves:
            guesses["arrows ignored"] = length(state.diagram)
        return guesses


def _route(state: Position) -> list[int]:
    """The squares of the shortest route. A second one as short turns the draw down."""
    return [only(members(stage)) for stage in stages(state.marked, state.star or 0, mask_of(state.board))]


def _obstacles(state: Position, length: int) -> list[int]:
    """The pieces without any one of which the route would be shorter."""
    start, star, taken = state.marked, state.star or 0, mask_of(state.board)
    in_reach = taken & onward(1 << start | sum(rings(start, star, taken)[:-2]))
    return [at for at in members(in_reach) if len(rings(start, star, taken ^ 1 << at)) < length]
