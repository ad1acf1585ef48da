"""Chess by the `chess` library, which also confirms that each position and arrow is valid, and routes by networkx."""

import chess
import networkx as nx


def position(trace):
    board = chess.Board(trace["fen"])
    assert board.is_valid(), (trace["fen"], board.status())
    for move in map(chess.Move.from_uci, trace.get("moves", ())):
        assert board.is_legal(move), (trace["fen"], move)
        assert not board.is_capture(move)
        board.push(move)
    return board, chess.parse_square(trace["marked_square"])


def piece_name(trace, query):
    board, marked = position(trace)
    piece = board.piece_at(marked)
    return f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}", trace["marked_square"]


def legal_move_count(trace, query):
    board, marked = position(trace)
    assert board.color_at(marked) == board.turn
    found = [chess.square_name(move.to_square) for move in board.legal_moves if move.from_square == marked]
    return len(found), found


def attacker_count(trace, query):
    board, marked = position(trace)
    assert board.piece_at(marked) is None
    found = [chess.square_name(square) for square in board.attackers(board.turn, marked)]
    return len(found), found


def knight_route(trace, query):
    board, marked = position(trace)
    assert board.remove_piece_at(marked).piece_type == chess.KNIGHT
    empty = chess.SquareSet(chess.BB_ALL & ~board.occupied)
    jumps = nx.Graph((start, end) for start in empty for end in empty & chess.BB_KNIGHT_ATTACKS[start])
    (route,) = nx.all_shortest_paths(jumps, marked, chess.parse_square(trace["star_square"]))
    return len(route) - 1, [chess.square_name(square) for square in route[1:]]
