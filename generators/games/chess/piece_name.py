from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution

from .army import populate
from .rules import NAMES, full_name, mentioned, paths
from .scene import VIEWS, ChessTask, Position

_PIECES = {full_name(piece): piece for piece in "KQRBNPkqrbnp"}
_PAWN_SQUARES = range(8, 56)


class ChessPieceNameTask(ChessTask):
    """Name the piece that stands on a given square."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("reading",)
    levels = VIEWS | Levels(
        pieces=(4, 8, 14, 20, 26, 28, 30, 30, 26, 24),
        neighbors=(0, 0, 1, 2, 3, 4, 5, 6, 3, 3),
        bordered=(True, True) + (False,) * 8,
        arrows=(0, 0, 0, 0, 0, 0, 0, 0, 8, 16),
        angle=("upright",) * 6 + ("sideways",) + ("tilted",) * 3,
    )
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        asked, piece = draws.setup.pick(_PAWN_SQUARES), _PIECES[draws.aim(list(_PIECES))]
        white = piece.isupper()
        square = asked if white else asked ^ 56
        around = list(paths("K", square))
        crowd = draws.answer.sample(around, min(len(around), draws.level.neighbors))
        board = {square: piece.upper()}
        populate(board, draws.answer, draws.level.pieces, blocked=crowd, orderly=True)
        return self.staged(draws, replace(Position.of(board, white, square), bordered=draws.level.bordered))

    def solve(self, state: Position, query: str) -> Solution:
        name, piece = NAMES[state.marked], full_name(state.board[state.marked])
        steps = [f"File {name[0]} and rank {name[1]} meet at {mentioned(state.marked)}."]
        if arrivals := [state.told(journey) for journey in state.journeys() if journey[-1] == state.marked]:
            steps.append(f"Followed back from there, the arrows take {arrivals[0]}.")
        elif state.moves:
            steps.append("No arrow starts or ends there.")
        return Solution(piece, name, [*steps, f"The piece on {name} is a {piece}."])

    def slots(self, state: Position) -> dict[str, str]:
        return {"square": NAMES[state.marked]}

    def prompt_notes(self, state: Position) -> Sequence[str]:
        return [*super().prompt_notes(state), *["bordered"] * state.bordered]

    def partial(self, state: Position, query: str) -> Guesses:
        board, square = state.board, state.marked

        def names(*misread: int) -> list[str]:
            return [full_name(board[other]) for other in misread if other in board]

        guesses = {
            "a neighboring square read": names(*paths("K", square)),
            "the board read from the other side": names(63 - square),
            "color not read": [full_name(board[square]), full_name(board[square].swapcase())],
        }
        if state.moves:
            drawn = state.diagram.get(square)
            guesses["arrows ignored"] = [full_name(drawn)] if drawn else []
        return guesses
