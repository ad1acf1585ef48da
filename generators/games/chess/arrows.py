"""Takes moves back from a finished position, so that arrows on an earlier diagram lead to it."""

from collections.abc import Collection, Iterator
from functools import cache

from trace_tasks_core import Reject, Stream

from .rules import Board, Move, checkers, moved, paths

_LUCK = 6
"""The range of the random part of a move's rank. The bonuses below are added to it."""
_DECISIVE_BONUS, _OFFICER_BONUS = 3, 2


@cache
def _origins(piece: str, square: int) -> list[tuple[int, tuple[int, ...], frozenset[int]]]:
    """Where a piece may have come from: the square, those that had to be empty, and those that its arrow runs over."""
    if piece in "Pp":
        back, steps_made = (-8, square // 8 - 1) if piece == "P" else (8, 6 - square // 8)
        ways: dict[int, tuple[int, ...]] = {square + back: ()} if steps_made else {}
        if steps_made == 2:
            ways[square + 2 * back] = (square + back,)
    else:
        ways = paths(piece, square)
    if piece in "Nn":
        return [(origin, (), frozenset(paths("K", origin).keys() & paths("K", square))) for origin in ways]
    return [(origin, way, frozenset(way)) for origin, way in ways.items()]


class _Diagram:
    """A position on its way back. No arrow runs over another's end, and two share an end only if one piece goes on."""

    def __init__(self, board: Board, still: Collection[int], decisive: Collection[int]) -> None:
        self.board, self.still, self.decisive = board, still, set(decisive)
        self.ends, self.crossed = set(still), set[int]()

    def take_back(self, rng: Stream, white: bool) -> Move:
        """Take back a quiet move of one side. Nobody was in check before it, so it gave any check that there is now."""
        for move, under in self._candidates(rng, white):
            earlier = moved(self.board, move.end, move.start)
            if not checkers(earlier, not white) and not checkers(earlier, white):
                self.board = earlier
                self.ends.update(move)
                self.crossed |= under
                if move.end in self.decisive:
                    self.decisive.add(move.start)
                return move
        raise Reject

    def _candidates(self, rng: Stream, white: bool) -> Iterator[tuple[Move, frozenset[int]]]:
        """Moves with the squares under their arrows. Long ones, and those that bear on the answer, tend to be first."""
        board, ends, decisive = self.board, self.ends, self.decisive
        ranks = {
            square: rng.below(_LUCK) + _DECISIVE_BONUS * (square in decisive) + _OFFICER_BONUS * (piece not in "PpKk")
            for square, piece in board.items()
            if piece.isupper() == white and square not in self.still and square not in self.crossed
        }
        barred = ends.union(board, self.crossed)
        for square in sorted(ranks, key=ranks.__getitem__, reverse=True):
            open_origins = [
                (rng.below(_LUCK) + _DECISIVE_BONUS * (origin in decisive) + 2 * len(under), origin, under)
                for origin, way, under in _origins(board[square], square)
                if origin not in barred and board.keys().isdisjoint(way) and ends.isdisjoint(under)
            ]
            for _, origin, under in sorted(open_origins, reverse=True):
                yield Move(origin, square), under


def moves_before(
    board: Board, rng: Stream, count: int, *, white: bool, still: Collection[int], decisive: Collection[int]
) -> tuple[Move, ...]:
    """`count` legal moves, by each side in turn, that lead to the board with `white` to move.

    None touches a `still` square, and most start or end on a `decisive` one.
    """
    diagram = _Diagram(board, still, decisive)
    last_first = [diagram.take_back(rng, white == bool(turn % 2)) for turn in range(count)]
    return tuple(reversed(last_first))
