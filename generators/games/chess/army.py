"""Fills a board with bystanders from one ordinary set, mostly where a game would leave them."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from trace_tasks_core import Stream, require

from .rules import Board, attackers, attacks, is_light, paths

_PROBES, _STRIDE = 16, 37
_BACK_RANK_AWAY = {"B": (0, 1, 3, 4, 6, 7), "b": (56, 57, 59, 60, 62, 63)}
"""The squares of a bishop's back rank on which none starts."""


class _Member(NamedTuple):
    """A piece of the set. `homes` repeats the likelier squares, and `allowed` holds each once."""

    piece: str
    homes: tuple[int, ...]
    allowed: frozenset[int]


def _pair(piece: str, rank_weights: Sequence[int], squares: Iterable[int] = range(64)) -> list[_Member]:
    homes = [square for square in squares for _ in range(rank_weights[square // 8])]
    sides = ((piece, homes), (piece.lower(), [square ^ 56 for square in homes]))
    return [_Member(letter, tuple(places), frozenset(places)) for letter, places in sides]


_OFFICER = (5, 4, 4, 3, 2, 1, 1, 1)
_KINGS = _pair("K", (8, 3, 1, 1, 0, 0, 0, 0))
_OTHERS = [
    *(member for piece in "QRRNN" for member in _pair(piece, _OFFICER)),
    *(m for light in (False, True) for m in _pair("B", _OFFICER, [s for s in range(64) if is_light(s) == light])),
    *(member for file in range(8) for member in _pair("P", (0, 9, 6, 6, 3, 1, 1, 0), range(file, 64, 8))),
]


def _passes(board: Board, pawn: str, square: int) -> bool:
    """Whether a pawn has got behind the enemy pawn of its file, which takes two captures."""
    behind = range(square - 8, 0, -8) if pawn == "P" else range(square + 8, 64, 8)
    return any(board.get(other) == pawn.swapcase() for other in behind)


def plausible(board: Board) -> bool:
    """Whether no pawns have passed each other, and no bishop has slipped in behind pawns that never moved."""
    for square, piece in board.items():
        if piece in "Pp" and _passes(board, piece, square):
            return False
        if square in _BACK_RANK_AWAY.get(piece, ()):
            pawn = "P" if piece == "B" else "p"
            if all(board.get(exit_) == pawn for exit_ in paths(pawn, square)):
                return False
    return True


def populate(
    board: Board, rng: Stream, total: int, *, clear: Collection[int] = (), blocked: Iterable[int] = (),
    spared: int | None = None, orderly: bool = False,
) -> None:  # fmt: skip
    """Add the missing kings and other pieces until there are `total`. None of them gives or stands in check.

    The `clear` squares stay empty, the `blocked` ones get a piece, and no new white piece attacks the `spared` one.
    `orderly` pawns have not passed each other.
    Each member of the set has a word of its own, so a small change to the arguments moves few pieces.
    """
    waiting = [(member, rng.word()) for member in _KINGS + rng.shuffled(_OTHERS)]
    kings = {piece: square for square, piece in board.items() if piece in "Kk"}
    for square, piece in board.items():
        same = [e for e in waiting if e[0].piece == piece and (piece in kings or square in e[0].allowed)]
        require(same)
        waiting.remove(same[-1])

    def put(piece: str, square: int) -> bool:
        white = piece.isupper()
        enemy = kings.get("k" if white else "K")
        if (
            square in board
            or square in clear
            or (enemy is not None and attacks(board, piece, square, enemy))
            or (white and spared is not None and attacks(board, piece, square, spared))
            or (piece in "Kk" and attackers(board, square, not white))
            or (orderly and piece in "Pp" and _passes(board, piece, square))
        ):
            return False
        board[square] = piece
        if piece in "Kk":
            kings[piece] = square
        return True

    def settle(member: _Member, word: int) -> bool:
        for probe in range(word, word + _PROBES * _STRIDE, _STRIDE):
            if put(member.piece, member.homes[probe % len(member.homes)]):
                return True
        return False

    while len(kings) < 2:
        require(settle(*waiting.pop(0)))
    for square in blocked:
        for entry in reversed(waiting):
            if square in entry[0].allowed and put(entry[0].piece, square):
                waiting.remove(entry)
                break
        require(square in board)
    for member, word in waiting:
        if len(board) < total:
            settle(member, word)
    require(len(board) == total)
