from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Reject, Solution, Stream, counted, listing, require

from .army import populate
from .rules import NAMES, Board, checkers, described, is_light, legal_moves, moved, paths, reach, squares
from .scene import ChessTask, Position

# For each level: the pieces, the answers, and what may hold the marked piece back besides the pieces in its way.
_LEVELS = (
    (10, range(2, 10), ("nothing",)),
    (14, range(1, 7), ("nothing", "guards", "pin")),
    (18, range(7), ("nothing", "guards", "pin")),
    (22, range(7), ("nothing", "guards", "pin", "check")),
    (26, range(7), ("nothing", "guards", "guards", "pin", "pin", "check")),
)


def _line_up(rng: Stream, count: int, pin: bool) -> tuple[Board, tuple[int, ...], str]:
    """The white king in line with a black piece, the squares between them, and the piece to mark."""
    line, king, gap = rng.pick("RB"), rng.below(32), rng.integer(1, 4)
    ways = [(end, way) for end, way in paths(line, king).items() if len(way) == (count if pin and count else gap)]
    require(ways)
    end, way = rng.pick(ways)
    return {king: "K", end: rng.pick(line * 2 + "Q").lower()}, way, rng.pick(line + "Q" if pin and count else "NBRQ")


def _possible(board: Board) -> bool:
    """Whether White can be the one to move. Double checks are left out, as most could not arise in a game."""
    return not checkers(board, False) and len(checkers(board, True)) < 2


class ChessLegalMoveCountTask(ChessTask):
    """Count the squares that the marked piece can legally move to, minding blockers, pins and checks."""

    annotation_type = "point_set"
    reasoning = ("counting", "spatial_relations", "logic")

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        (total, counts, limits), rng = _LEVELS[level - 1], draws.answer
        white, limit, count = draws.setup.chance(), draws.setup.pick(limits), draws.aim(counts)
        pin = limit == "pin" or (limit == "check" and count > 2)  # a check seldom leaves one piece three moves
        board, way, piece = _line_up(rng, count, pin) if pin or limit == "check" else ({}, (), rng.pick("NBRQ"))
        piece, start = "K" if limit == "guards" else piece, rng.pick(way or range(64))
        board[start] = piece
        populate(board, rng, total, clear=way)
        require(draws.belongs(self.family(Position.of(board, white, start))))
        for square in rng.deal(way if pin else range(64)):
            if (square in board and square != start) or (piece == "B" and is_light(square) != is_light(start)):
                continue
            trial = moved(board, start, square)
            free = len(reach(trial, square))
            held = free == count < len(paths(piece, square)) if limit == "nothing" else free > count
            if held and len(legal_moves(trial, square)) == count and _possible(trial):
                return Position.of(trial, white, square)
        raise Reject

    def solve(self, state: Position, query: str) -> Solution:
        board, square = state.board, state.marked
        free, legal = reach(board, square), legal_moves(board, square)
        captures, barred = [to for to in free if to in board], [to for to in free if to not in legal]
        threats = dict.fromkeys(at for to in barred for at in checkers(moved(board, square, to), state.white))
        capturing = f", capturing on {squares(captures)}" if captures else ""
        steps = [
            f"The marked piece is {described(board, square)}.",
            f"Given the pieces in its way, it reaches {squares(free)}{capturing}.",
        ]
        if barred:
            threat = listing(described(board, at) for at in threats)
            steps.append(f"Check from {threat} rules out {squares(barred) if legal else 'every such move'}.")
        steps.append(f"It has {counted(len(legal), 'legal move')}.")
        return Solution(len(legal), [NAMES[to] for to in legal], steps)

    def family(self, state: Position) -> object:
        # Without the marked piece, so that every square tried for it lies in one split.
        return self.meaning(replace(state, pieces=tuple(p for p in state.pieces if p.square != state.marked), marked=0))

    def partial(self, state: Position, query: str) -> Guesses:
        board, square = state.board, state.marked
        free = len(reach(board, square))
        return {
            "a king assumed to lose one square": free - (board[square] in "Kk"),
            "captures ignored": sum(to not in board for to in legal_moves(board, square)),
            "pins and checks ignored": free,
        }
