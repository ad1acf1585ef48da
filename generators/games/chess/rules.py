"""How chess pieces move. Square 0 is a1 and 63 is h8; a piece is its FEN letter, a capital for White."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from trace_tasks_core import listing, mention

Board = dict[int, str]

NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")

_KINDS = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
_STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
_SLANTED = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_STEPS = {
    "K": _STRAIGHT + _SLANTED,
    "Q": _STRAIGHT + _SLANTED,
    "R": _STRAIGHT,
    "B": _SLANTED,
    "N": ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
    "P": _SLANTED[:2],
    "p": _SLANTED[2:],
}


class Move(NamedTuple):
    start: int
    end: int


def is_light(square: int) -> bool:
    """Whether the square is a light one, as h1 is."""
    return (square + square // 8) % 2 == 1


@cache
def paths(piece: str, square: int) -> dict[int, tuple[int, ...]]:
    """Each square that the piece attacks on an empty board, with the squares on the way there."""
    found = {}
    for across, up in _STEPS.get(piece) or _STEPS[piece.upper()]:
        way: tuple[int, ...] = ()
        for length in range(1, 8 if piece in "QRBqrb" else 2):
            file, rank = square % 8 + across * length, square // 8 + up * length
            if 0 <= file < 8 and 0 <= rank < 8:
                found[rank * 8 + file] = way
                way += (rank * 8 + file,)
    return found


@cache
def _lines_to(target: int, white: bool) -> dict[tuple[int, str], tuple[int, ...]]:
    """Each square and piece of one side that attack the target on an empty board, with the squares between."""
    pieces = "KQRBNP" if white else "kqrbnp"
    return {(at, piece): way for piece in pieces for at, way in paths(piece.swapcase(), target).items()}


def lined_up(board: Board, target: int, white: bool) -> dict[int, tuple[int, ...]]:
    """One side's pieces that would attack the target if nothing stood in between, with the squares between."""
    lines = _lines_to(target, white)
    return {man[0]: lines[man] for man in board.items() if man in lines}


def attacks(board: Board, piece: str, square: int, target: int) -> bool:
    """Whether the piece, standing on the square, attacks the target."""
    way = paths(piece, square).get(target)
    return way is not None and board.keys().isdisjoint(way)


def attackers(board: Board, target: int, white: bool) -> list[int]:
    """The squares of one side's pieces that attack the target."""
    lines = _lines_to(target, white)
    return [man[0] for man in board.items() if man in lines and board.keys().isdisjoint(lines[man])]


def king_square(board: Board, white: bool) -> int:
    """Where one side's king stands."""
    return list(board)[list(board.values()).index("K" if white else "k")]


def checkers(board: Board, white: bool) -> list[int]:
    """The squares of the pieces that attack one side's king."""
    return attackers(board, king_square(board, white), not white)


def reach(board: Board, square: int) -> list[int]:
    """Where a piece other than a pawn could go if its king's safety did not matter."""
    white, taken = board[square].isupper(), board.keys()
    return [
        to
        for to, way in paths(board[square], square).items()
        if taken.isdisjoint(way) and (to not in board or board[to].isupper() != white)
    ]


def moved(board: Board, square: int, to: int) -> Board:
    """The board after a move."""
    after = dict(board)
    after[to] = after.pop(square)
    return after


def legal_moves(board: Board, square: int) -> list[int]:
    """Where a piece other than a pawn may go, castling aside."""
    white, rest = board[square].isupper(), dict(board)
    if rest.pop(square) in "Kk":
        return [to for to in reach(board, square) if not attackers(rest, to, not white)]
    if not checkers(rest, white):
        return reach(board, square)
    return [to for to in reach(board, square) if not checkers(moved(board, square, to), white)]


def fen(board: Board, white: bool) -> str:
    """The position in Forsyth-Edwards Notation, with no right to castle or to capture en passant."""
    text = "/".join("".join(board.get(rank * 8 + file, "1") for file in range(8)) for rank in range(7, -1, -1))
    for gap in range(8, 1, -1):
        text = text.replace("1" * gap, str(gap))
    return f"{text} {'w' if white else 'b'} - - 0 1"


def squares(which: Iterable[int]) -> str:
    """`a1, b2 and c3`."""
    return listing(sorted(NAMES[square] for square in which), "no square")


def mentioned(square: int) -> str:
    """A square's name, for the working."""
    return mention(NAMES[square], NAMES[square])


def full_name(piece: str) -> str:
    """`white rook`."""
    return f"{'white' if piece.isupper() else 'black'} {_KINDS[piece.upper()]}"


def described(board: Board, square: int) -> str:
    """`the white rook on d4`."""
    return f"the {full_name(board[square])} on {NAMES[square]}"


def shown(board: Board, square: int) -> str:
    """The same, for the working."""
    return mention(described(board, square), NAMES[square])
