"""What the chess solvers cannot see: the position as it is painted, and rules that few samples exercise."""

import chess
import numpy as np
import pytest
from samples import questions, trace_of
from scenes.games.chess.solvers import position

from trace_tasks_core.rows import look_of
from trace_tasks_generators.games.chess import rules
from trace_tasks_generators.games.chess.scene import CHESS

TASK = "task_games__chess__"


def painted(question):
    """Each square's pixels, by the square's number."""
    canvas = question.task.draw(question.state, look_of(question))
    image = canvas.image()
    return [np.asarray(image.crop(canvas.places[name])).astype(int) for name in chess.SQUARE_NAMES]


def colour_of(square):
    """White, black or no piece, from how much of the square is nearly white and nearly black."""
    white, black = (square.min(2) > 235).mean(), (square.max(2) < 50).mean()
    return None if black < 0.01 else bool(white > 0.05)


@pytest.mark.parametrize("board_colors", CHESS.axes["board_colors"])
def test_the_picture_shows_the_position(board_colors):
    for question in questions(TASK + "legal_move_count", 3, level=5, params={"board_colors": board_colors}):
        (board, marked), squares = position(trace_of(question)), painted(question)
        assert [colour_of(square) for square in squares] == [board.color_at(at) for at in chess.SQUARES]
        corners = [square[1, 1] for square in squares]
        assert [at for at, (red, green, _) in enumerate(corners) if red > 3 * green] == [marked]
        light, dark = (
            [corners[at].sum() for at in chess.SquareSet(shade) if at != marked]
            for shade in (chess.BB_LIGHT_SQUARES, chess.BB_DARK_SQUARES)
        )
        assert min(light) > max(dark)
        inks = {at: squares[at].max(2) < 50 for at in board.piece_map()}
        for a in inks:
            for b in inks:
                alike = (inks[a] & inks[b]).sum() / (inks[a] | inks[b]).sum() > 0.85
                assert alike == (board.piece_at(a) == board.piece_at(b))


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
