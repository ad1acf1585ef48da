from collections.abc import Collection
from functools import cache

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, listing, require

from .army import populate
from .rules import NAMES, Board, attackers, lined_up, mentioned, paths, shown
from .scene import VIEWS, ChessTask, Position

_INNER = [square for square in range(16, 48) if 0 < square % 8 < 7]
_NEAR = 3
"""How many squares away a hasty reader still looks."""


@cache
def _posts(piece: str, target: int) -> list[tuple[int, tuple[int, ...]]]:
    """The squares from which a white piece attacks the target, with their ways there.

    Sliders leave room to block, and their far squares are listed more often.
    """
    posts = paths(piece.lower(), target).items()
    return [(post, way) for post, way in posts for _ in range(1 if piece in "NPK" else len(way) ** 2)]


def _cast(rng: Stream, pieces: str, target: int, count: int) -> tuple[Board, set[int], list[int]]:
    """White pieces of which the first `count` attack the target, and the others nearly do.

    Also gives the squares that they stand on or look across, and those of them that need a blocker.
    """
    cast, used = [], {target}
    for piece in pieces:
        posts = [(post, way) for post, way in _posts(piece, target) if post not in used and used.isdisjoint(way)]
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
    return board, used, blocked


class ChessAttackerCountTask(ChessTask):
    """Count the pieces of one side that attack the marked square, leaving out those whose line is blocked."""

    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "spatial_relations")
    levels = VIEWS | Levels(
        pieces=(10, 14, 18, 22, 27, 28, 28, 27, 26, 24),
        most_attackers=(3, 3, 4, 4, 5, 5, 5, 6, 6, 6),
        suspects=("QRRBN", "QRBNPP", "QRRBNPPK") + ("QRRBNNPPK",) * 4 + ("QRRBNNPP",) * 3,
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        rng, most = draws.answer, draws.level.most_attackers
        white, target, count = draws.setup.chance(), draws.setup.pick(_INNER), draws.aim_count(range(most + 1))
        board, used, blocked = _cast(rng, "".join(rng.sample(draws.level.suspects, most + 1)), target, count)
        clear = used.difference(blocked)
        populate(board, rng, draws.level.pieces, clear=clear, blocked=blocked, spared=target, orderly=True)
        return self.staged(draws, Position.of(board, white, target))

    def decisive(self, state: Position) -> Collection[int]:
        lines = lined_up(state.board, state.marked, state.white)
        return {*lines, *(square for way in lines.values() for square in way)}

    def solve(self, state: Position, query: str) -> Solution:
        board, target, side = state.board, state.marked, self.slots(state)["side"]
        steps = [*state.played(), f"The marked square is {mentioned(target)}."]
        for at, way in lined_up(board, target, state.white).items():
            if blockers := [square for square in way if square in board]:
                steps.append(f"The line from {shown(board, at)} is blocked by {shown(board, blockers[-1])}.")
        found = attackers(board, target, state.white)
        named = listing((shown(board, at) for at in found), f"no {side} piece")
        steps.append(f"The square is attacked by {named}, which makes {counted(len(found), 'attacker')}.")
        return Solution(len(found), [NAMES[at] for at in found], steps)

    def slots(self, state: Position) -> dict[str, str]:
        return {"side": "white" if state.white else "black"}

    def partial(self, state: Position, query: str) -> Guesses:
        board, target = state.board, state.marked
        found, lines = attackers(board, target, state.white), lined_up(board, target, state.white)
        guesses = {
            "blockers ignored": len(lines),
            "both sides counted": len(found) + len(attackers(board, target, not state.white)),
            "queen, rooks and bishops only": sum(board[at] in "QRBqrb" for at in found),
            "pawns and king left out": sum(board[at] not in "PKpk" for at in found),
            "far pieces missed": sum(len(lines[at]) < _NEAR for at in found),
        }
        if state.moves:
            guesses["arrows ignored"] = len(attackers(state.diagram, target, state.white))
        return guesses
