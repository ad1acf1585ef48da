from collections.abc import Collection
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, counted, listing, require

from .army import populate
from .rules import (
    NAMES,
    Board,
    checkers,
    is_light,
    king_square,
    legal_moves,
    lined_up,
    mentioned,
    moved,
    paths,
    reach,
    shown,
    squares,
)
from .scene import VIEWS, ChessTask, Position

_MOST_IN_CHECK = 2
"""A check seldom leaves one piece more moves than this."""
_MOST_WHEN_HELD = 6
"""Neither a pinned piece nor a king with a guarded square often has more."""


def _line_up(rng: Stream, count: int, pin: bool) -> tuple[Board, tuple[int, ...], str]:
    """The white king in line with a black piece, the squares between them, and the piece to mark."""
    line, king, gap = rng.pick("RB"), rng.below(32), rng.integer(1, 4)
    ways = [(end, way) for end, way in paths(line, king).items() if len(way) == (count if pin and count else gap)]
    require(ways)
    end, way = rng.pick(ways)
    return {king: "K", end: rng.pick(line * 2 + "Q").lower()}, way, rng.pick(line + "Q" if pin and count else "NBRQ")


def _limit(chosen: str, count: int) -> str:
    """What holds the piece back: what was chosen, if that can leave it so many moves."""
    if count > _MOST_WHEN_HELD:
        return "nothing"
    return "pin" if chosen == "check" and count > _MOST_IN_CHECK else chosen


def _possible(board: Board) -> bool:
    """Whether White can be the one to move. Double checks are left out, as most could not arise in a game."""
    return not checkers(board, False) and len(checkers(board, True)) < 2


class ChessLegalMoveCountTask(ChessTask):
    """Count the squares that the marked piece can legally move to, minding blockers, pins and checks."""

    annotation_type = "point_set"
    reasoning = ("counting", "spatial_relations", "logic")
    levels = VIEWS | Levels(
        pieces=(10, 14, 18, 22, 26, 26, 26, 26, 26, 24),
        fewest_moves=(2, 1, 0, 0, 0, 0, 0, 0, 0, 0),
        most_moves=(9, 6, 6, 6, 6, 7, 7, 8, 8, 8),
        # What may hold the marked piece back besides the pieces in its way. One that is named twice is twice as likely.
        limits=(
            "nothing",
            "nothing guards guards pin",
            "nothing guards guards guards pin",
            "nothing guards guards guards pin check",
            "nothing guards guards guards guards pin check check",
            *["guards guards guards guards pin check check"] * 5,
        ),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        rng, white, chosen = draws.answer, draws.setup.chance(), draws.setup.pick(draws.level.limits.split())
        count = draws.aim_count(range(draws.level.fewest_moves, draws.level.most_moves + 1))
        limit = _limit(chosen, count)
        pin = limit == "pin"
        board, way, piece = _line_up(rng, count, pin) if pin or limit == "check" else ({}, (), rng.pick("NBRQ"))
        piece, start = "K" if limit == "guards" else piece, rng.pick(way or range(64))
        board[start] = piece
        populate(board, rng, draws.level.pieces, clear=way, orderly=draws.level.arrows > 0)
        require(draws.belongs(self.family(Position.of(board, white, start))))
        for square in rng.deal(way if pin else range(64)):
            if (square in board and square != start) or (piece == "B" and is_light(square) != is_light(start)):
                continue
            trial = moved(board, start, square)
            free = len(reach(trial, square))
            held = free == count < len(paths(piece, square)) if limit == "nothing" else free > count
            if held and len(legal_moves(trial, square)) == count and _possible(trial):
                return self.staged(draws, Position.of(trial, white, square))
        raise Reject

    def decisive(self, state: Position) -> Collection[int]:
        board, king = state.board, king_square(state.board, state.white)
        found = {to for to, way in paths(board[state.marked], state.marked).items() if board.keys().isdisjoint(way)}
        for refuge in reach(board, king) if king == state.marked else [king]:
            for at, way in lined_up(board, refuge, not state.white).items():
                found.update((at, *way))
        return found

    def solve(self, state: Position, query: str) -> Solution:
        board, square = state.board, state.marked
        free, legal = reach(board, square), legal_moves(board, square)
        captures = [to for to in free if to in board]
        capturing = f", capturing on {squares(captures)}" if captures else ""
        steps = [
            *state.played(),
            f"The marked piece is {shown(board, square)}.",
            f"Given the pieces in its way, it reaches {squares(free)}{capturing}.",
        ]
        barred: dict[int, list[int]] = {}
        for to in free:
            if to not in legal:
                barred.setdefault(checkers(moved(board, square, to), state.white)[0], []).append(to)
        for at, ruled_out in barred.items():
            steps.append(f"{_danger(state, at)}, which rules out {squares(ruled_out)}.")
        if not barred:
            steps.append("Its king is safe after each of those moves.")
        ends = f", to {listing(map(mentioned, sorted(legal)))}" if legal else ""
        steps.append(f"It has {counted(len(legal), 'legal move')}{ends}.")
        return Solution(len(legal), [NAMES[to] for to in legal], steps)

    def family(self, state: Position) -> object:
        # Without the marked piece, so that every square tried for it lies in one split.
        others = tuple(piece for piece in state.pieces if piece.square != state.marked)
        return super().family(replace(state, pieces=others, marked=0))

    def partial(self, state: Position, query: str) -> Guesses:
        board, square = state.board, state.marked
        free, legal, is_king = reach(board, square), legal_moves(board, square), board[square] in "Kk"
        guesses = {
            "a king assumed to lose one square": len(free) - is_king,
            "captures ignored": sum(to not in board for to in legal),
            "pins and checks ignored": len(free),
            "only pins minded": len(free if is_king or checkers(board, state.white) else legal),
        }
        if state.moves:
            guesses["arrows ignored"] = len(legal_moves(state.diagram, square))
        return guesses


def _danger(state: Position, at: int) -> str:
    """What an enemy piece does to the marked one."""
    board = state.board
    if board[state.marked] in "Kk":
        return f"The king must keep out of reach of {shown(board, at)}"
    if at in checkers(board, state.white):
        return f"Its king is in check from {shown(board, at)}"
    return f"It is pinned to its king by {shown(board, at)}"
