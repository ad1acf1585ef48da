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


@pytest.mark.parametrize(("objective", "levels"), [("attacker_count", (6, 7, 10, 9)), ("piece_name", (8, 1, 10))])
def test_turned_boards_and_their_arrows_read_back_in_every_look(objective, levels):
    assert_reads_back(TASK + objective, read, published, levels, **CHESS.higher_axes)


def test_a_textbook_diagram_reads_back():
    looks = {"theme": ["textbook"], "surface": ["hatched", "flat"], "piece_style": ["print"], "arrows": [0]}
    assert_reads_back(TASK + "knight_route", read, published, (7, 10), **looks)


def test_arrows_lead_to_one_position_in_whatever_order_they_are_followed():
    for question in questions(TASK + "legal_move_count", 15, level=10):
        trace = trace_of(question)
        onward = {move.from_square: move.to_square for move in map(chess.Move.from_uci, trace["moves"])}
        drawn, ends = chess.Board(trace["fen"]).piece_map(), {*onward, *onward.values()}
        assert len(onward) == len(set(onward.values()) - set(drawn)) == len(trace["moves"])
        assert not any(chess.SquareSet(chess.between(*arrow)) & chess.SquareSet(ends) for arrow in onward.items())

        def last(square, onward=onward):
            return last(onward[square]) if square in onward else square

        assert {last(square): piece for square, piece in drawn.items()} == position(trace)[0].piece_map()


def test_every_piece_moves_as_the_library_says():
    for question in questions(TASK + "legal_move_count", 30, level=5):
        ours, (board, _) = question.state.board, position(trace_of(question))
        for square in chess.SquareSet(board.occupied_co[board.turn] & ~board.pawns):
            theirs = [move.to_square for move in board.legal_moves if move.from_square == square]
            assert sorted(rules.legal_moves(ours, square)) == sorted(theirs)


def test_hard_levels_have_pins_checks_and_king_moves():
    positions = [position(trace_of(question)) for question in questions(TASK + "legal_move_count", 40, level=8)]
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


def test_the_solvers_refuse_an_arrow_that_breaks_a_pin():
    with pytest.raises(AssertionError):
        position({"fen": "4k3/4r3/8/8/8/8/4R3/4K3 w - - 0 1", "marked_square": "e1", "moves": ["e2a2"]})
