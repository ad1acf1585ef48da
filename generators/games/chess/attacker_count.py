from functools import cache

from trace_tasks_core import Draws, Guesses, Solution, counted, listing, require

from .army import populate
from .rules import NAMES, Board, attackers, described, paths
from .scene import ChessTask, Position

# For each level: the pieces, the most attackers, and the pieces from which attackers and near misses are cast.
_LEVELS = ((10, 3, "QRRBN"), (14, 3, "QRRBNN"), (18, 4, "QRRBNNP"), (22, 4, "QRRBNNPPK"), (27, 5, "QRRBNNPPK"))
_INNER = [square for square in range(16, 48) if 0 < square % 8 < 7]


@cache
def _posts(piece: str, target: int) -> list[tuple[int, tuple[int, ...]]]:
    """The squares from which a white piece attacks the target, with their ways there. Sliders leave room to block."""
    return [(post, way) for post, way in paths(piece.lower(), target).items() if way or piece in "NPK"]


class ChessAttackerCountTask(ChessTask):
    """Count the pieces of one side that attack the marked square, leaving out those whose line is blocked."""

    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        (total, most, pieces), rng = _LEVELS[level - 1], draws.answer
        white, target, count = draws.setup.chance(), draws.setup.pick(_INNER), draws.aim(range(most + 1))
        cast, used = [], {target}
        for piece in rng.sample(pieces, most + 1):
            posts = [(post, way) for post, way in _posts(piece, target) if used.isdisjoint((post, *way))]
            require(posts)
            post, way = rng.pick(posts)
            used |= {post, *way}
            cast.append((piece, post, way, rng.word()))
        board: Board = {post: piece for piece, post, _, _ in cast[:count]}
        blocked = []
        for piece, post, way, word in cast[count:]:
            if way:
                blocked.append(way[word % len(way)])
            else:  # a near miss; a pawn's has already passed the target
                near = [post + 16] if piece == "P" else paths("K", post)
                misses = [square for square in near if square not in used and target not in paths(piece, square)]
                require(misses)
                post = misses[word % len(misses)]
                used.add(post)
            board[post] = piece
        populate(board, rng, total, clear=used.difference(blocked), blocked=blocked, spared=target)
        return Position.of(board, white, target)

    def solve(self, state: Position, query: str) -> Solution:
        board, target, side = state.board, state.marked, self.slots(state)["side"]
        found, lined_up = attackers(board, target, state.white), _lined_up(state)
        steps = [f"The marked square is {NAMES[target]}."]
        if blocked := [described(board, at) for at in lined_up if at not in found]:
            steps.append(f"Another piece stands in the way of {listing(blocked)}.")
        named = listing((described(board, at) for at in found), f"no {side} piece")
        steps.append(f"The square is attacked by {named}, which makes {counted(len(found), 'attacker')}.")
        return Solution(len(found), [NAMES[at] for at in found], steps)

    def slots(self, state: Position) -> dict[str, str]:
        return {"side": "white" if state.white else "black"}

    def partial(self, state: Position, query: str) -> Guesses:
        board = state.board
        found = attackers(board, state.marked, state.white)
        return {
            "blockers ignored": len(_lined_up(state)),
            "both sides counted": len(found) + len(attackers(board, state.marked, not state.white)),
            "queen, rooks and bishops only": sum(board[at] in "QRBqrb" for at in found),
        }


def _lined_up(state: Position) -> list[int]:
    return [at for at, piece in state.pieces if piece.isupper() == state.white and state.marked in paths(piece, at)]
