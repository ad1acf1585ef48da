"""A chessboard with coordinates, seen from either side. Marked squares are yellow with a red border."""

from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Scene, Solution, Task
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Colour, Look, legible, mix, rgb
from trace_tasks_core.draw.game_board import GameBoard

from .rules import NAMES, Board, fen, is_light

# light squares, dark squares, frame
_BOARDS = {
    "walnut": "#f0dab5 #b58863 #553620",
    "tournament": "#ececd2 #789a5a #2c4426",
    "ice": "#dfe7ee #7f9fba #263c52",
    "marble": "#dedee0 #96979e #34353b",
    "orchid": "#e9e0f0 #a085bd #40295a",
    "lagoon": "#d8ece6 #5ea39a #17443f",
}
# a white piece's body, every outline and a black piece's body, a black piece's details
_SETS = {"print": "#ffffff #0c0c0e #e8e8e8", "carved": "#fffaf0 #1f150e #b9a58e"}
_GLYPHS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
_YELLOW, _RED = rgb("#fbd93c"), rgb("#c2141c")

CHESS = Scene(
    "games",
    "chess",
    axes={
        "board_colors": tuple(_BOARDS),
        "frame_style": ("solid", "card", "diagram"),
        "piece_style": tuple(_SETS),
        "seen_by": ("white", "black"),
    },
)


class Piece(NamedTuple):
    square: int
    letter: str


@dataclass(frozen=True)
class Position:
    """`white` tells whose move it is, which is also the side that the question is about."""

    pieces: tuple[Piece, ...]
    white: bool
    marked: int
    star: int | None = None

    @classmethod
    def of(cls, board: Board, white: bool, marked: int, star: int | None = None) -> "Position":
        """A position that was built for White. For Black it is mirrored, with the colours swapped."""
        flip = 0 if white else 56
        pieces = tuple(Piece(at ^ flip, piece if white else piece.swapcase()) for at, piece in board.items())
        return cls(pieces, white, marked ^ flip, None if star is None else star ^ flip)

    @property
    def board(self) -> Board:
        return dict(self.pieces)


@dataclass(frozen=True)
class Trace:
    fen: str
    marked_square: str
    star_square: str | None


class ChessTask(Task[Position]):
    """A question about a marked square. Each square is placed under its name, such as `e4`."""

    scene = CHESS
    answer_type = "integer"

    def draw(self, state: Position, look: Look) -> Canvas:
        table = GameBoard(look, 8, 8)
        canvas, side, board, turn = table.canvas, table.side, state.board, -1 if look["seen_by"] == "black" else 1
        light, dark, wood = map(rgb, _BOARDS[look["board_colors"]].split())
        body, outline, detail = map(rgb, _SETS[look["piece_style"]].split())
        table.label("abcdefgh"[::turn], "87654321"[::turn], _frame(table, look, light, wood))
        for square, name in enumerate(NAMES):
            rank, file = divmod(square, 8)
            cell = table.cell(file, 7 - rank) if turn > 0 else table.cell(7 - file, rank)
            canvas.place(name, cell, spacing=table.side)
            marked = square in (state.marked, state.star)
            shade = _YELLOW if marked else light if is_light(square) else dark
            canvas.rect(cell, shade)
            if marked:
                canvas.rect(cell, None, _RED, side // 16, needed=True)
            if square == state.star:
                canvas.symbol("★", cell.center, side * 0.9, _RED, needed=True)
            if piece := board.get(square):
                size = side * (0.88 if piece in "Pp" else 1.08)
                x, y = cell.center[0], cell.y1 - 0.11 * side - 0.36 * size
                if look["piece_style"] == "carved":
                    canvas.symbol(_GLYPHS[piece.lower()], (x + 2, y + 2), size, mix(shade, BLACK, 0.2))
                fill = body if piece.isupper() else detail
                canvas.symbol(_GLYPHS[piece], (x, y), size, outline, fill=fill, needed=True)
        return canvas

    def meaning(self, state: Position) -> object:
        return sorted(state.board.items()), state.white, state.marked, state.star

    def trace(self, state: Position, query: str, solution: Solution) -> Trace:
        star = None if state.star is None else NAMES[state.star]
        return Trace(fen(state.board, state.white), NAMES[state.marked], star)


def _frame(table: GameBoard, look: Look, light: Colour, wood: Colour) -> Colour:
    """Draw what surrounds the squares, and return a colour for the coordinates."""
    canvas, theme = table.canvas, look.theme
    if look["frame_style"] == "solid":
        canvas.rect(table.frame, wood, mix(wood, WHITE if theme.dark else BLACK, 0.25), 3, radius=10)
        canvas.rect(table.grid.inset(-4), None, mix(wood, light, 0.6), 2)
        return legible(light, wood)
    if look["frame_style"] == "card":
        canvas.card(table.frame, radius=18)
        return theme.muted
    canvas.rect(table.grid.inset(-3), None, theme.ink, 3)
    return theme.ink
