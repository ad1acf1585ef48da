from collections.abc import Collection

from trace_tasks_core import Draws, Guesses, Solution, counted, listing, only, require

from .army import populate
from .rules import NAMES, described, paths
from .scene import ChessTask, Position

# For each level: the pieces, and the lengths of the route.
_LEVELS = ((11, range(1, 5)), (15, range(2, 6)), (19, range(2, 7)), (23, range(3, 8)), (27, range(3, 9)))
_JUMPS = [frozenset(paths("N", square)) for square in range(64)]


def _stages(start: int, end: int, taken: Collection[int]) -> list[list[int]]:
    """The squares that the shortest routes land on, move by move."""
    rings, unseen = [{start}], set(range(64)).difference(taken, [start])
    while end not in rings[-1]:
        rings.append(unseen.intersection(set[int]().union(*[_JUMPS[square] for square in rings[-1]])))
        require(rings[-1])
        unseen -= rings[-1]
    stages = [[end]]
    for ring in rings[-2:0:-1]:
        stages.append(sorted(ring.intersection(set[int]().union(*[_JUMPS[square] for square in stages[-1]]))))
    return stages[::-1]


class ChessKnightRouteTask(ChessTask):
    """Find the fewest moves in which the marked knight reaches the star, landing on empty squares only."""

    annotation_type = "point_sequence"
    reasoning = ("path_finding", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        (total, lengths), rng = _LEVELS[level - 1], draws.answer
        white, route, near = draws.setup.chance(), [rng.below(64)], set[int]()
        for word in [rng.word() for _ in range(lengths[-1])][: draws.aim(lengths)]:
            onward = [square for square in paths("N", route[-1]) if square not in near and square not in route]
            require(onward)
            near |= _JUMPS[route[-1]]
            route.append(onward[word % len(onward)])
        # Cut each rival route where it is narrowest, until only the planned one is as short.
        blocked: list[int] = []
        while True:
            stages = _stages(route[0], route[-1], blocked)
            rivals = [others for stage in stages if (others := [square for square in stage if square not in route])]
            if not rivals:
                break
            blocked = blocked + min(rivals, key=len)
            require(len(blocked) <= total * 0.6)
        board = {route[0]: "N"}
        populate(board, rng, total, clear=route, blocked=blocked)
        return Position.of(board, white, route[0], route[-1])

    def solve(self, state: Position, query: str) -> Solution:
        board, star = state.board, state.star or 0
        route = [NAMES[only(stage)] for stage in _stages(state.marked, star, board)]
        direct = len(_stages(state.marked, star, ()))
        steps = [
            f"The marked piece is {described(board, state.marked)}, and the star is on {NAMES[star]}.",
            f"On an empty board it would need {counted(direct, 'move')}"
            + (", but every such route lands on a piece." if direct < len(route) else ", and one such route is open."),
            f"The shortest open route lands on {listing(route)}, which is {counted(len(route), 'move')}.",
        ]
        return Solution(len(route), route, steps)

    def partial(self, state: Position, query: str) -> Guesses:
        direct = len(_stages(state.marked, state.star or 0, ()))
        return {
            "other pieces ignored": direct,
            "one detour assumed": direct + 2,
            "square colors only": list(range(2 - direct % 2, 9, 2)),
        }
