"""What the chess solvers cannot see: the position as it is painted, and rules that few samples exercise."""

import chess
import pytest
from samples import questions, trace_of
from scenes.games.chess.reader import published, read
from scenes.games.chess.solvers import position
from scenes.read_back import assert_reads_back

from trace_tasks_generators.games.chess import rules
from trace_tasks_generators.games.chess.scene import CHESS

TASK = "task_games__chess__"


@pytest.mark.parametrize(("objective", "levels"), [("legal_move_count", (1, 2, 3, 4, 5, 5)), ("knight_route", (3,))])
def test_the_state_reads_back_from_the_pixels(objective, levels):
    assert_reads_back(TASK + objective, read, published, levels, **CHESS.axes)


def test_every_piece_moves_as_the_library_says():
    for question in questions(TASK + "legal_move_count", 30, level=5):
        ours, (board, _) = question.state.board, position(trace_of(question))
        for square in chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns):
            theirs = [move.to_square for move in board.legal_moves if move.from_square == square]
            assert sorted(rules.legal_moves(ours, square)) == sorted(theirs)


def test_hard_levels_have_pins_checks_and_king_moves():
    positions = [position(trace_of(question)) for question in questions(TASK + "legal_move_count", 40, level=5)]
    assert any(board.is_pinned(board.turn, marked) for board, marked in positions)
    assert any(board.is_check() and board.king(board.turn) != marked for board, marked in positions)
    assert any(board.king(board.turn) == marked for board, marked in positions)


@pytest.mark.parametrize("objective", ["legal_move_count", "attacker_count", "knight_route"])
def test_the_pieces_come_from_one_set(objective):
    full = chess.Board()
    for question in questions(TASK + objective, 20):
        board, _ = position(trace_of(question))
        for piece in board.piece_map().values():
            mine = board.pieces(piece.piece_type, piece.color)
            assert len(mine) <= len(full.pieces(piece.piece_type, piece.color))
            if piece.piece_type == chess.BISHOP:
                assert max(len(mine & chess.BB_LIGHT_SQUARES), len(mine & chess.BB_DARK_SQUARES)) == 1


def test_the_solvers_refuse_an_invalid_position():
    with pytest.raises(AssertionError):
        position({"fen": "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "marked_square": "e2"})
