"""A chessboard with coordinates, seen from any side. Marked squares have a thick border, and arrows show moves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from trace_tasks_core import Draws, Levels, Scene, Solution, Task, listing, require
from trace_tasks_core.answers import AnswerType
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, cos, legible, mix, sin
from trace_tasks_core.draw.game_board import GameBoard, Lattice

from .army import plausible
from .arrows import moves_before
from .rules import NAMES, Board, Move, described, fen, full_name, is_light, mentioned, moved
from .styles import BOARDS, Style, draw_arrow, draw_piece, draw_square

CHESS = Scene(
    "games",
    "chess",
    axes={
        "board_colors": tuple(BOARDS),
        "frame_style": ("solid", "card", "diagram"),
        "piece_style": ("print", "carved"),
        "seen_by": ("white", "black"),
        "surface": ("flat",),
    },
    higher_axes={"piece_style": ("print", "carved", "boxwood", "tokens"), "surface": ("flat", "wood", "hatched")},
    textbook=True,
)

VIEWS = Levels(
    arrows=(0, 0, 0, 0, 0, 2, 4, 8, 12, 16),
    coordinates=("all",) * 5 + ("two edges",) * 2 + ("ends",) * 3,
    angle=("upright",) * 6 + ("sideways",) * 2 + ("tilted",) * 2,
)
_TILTS = [quarter + tilt for quarter in (0, 90) for tilt in (24, 30, 36, 54, 60, 66)]
_TURNS = {"upright": [0], "sideways": [90], "tilted": _TILTS}

_GRID, _RIM = Box(0, 0, 8, 8), 36
_TILTED_CANVAS, _TILTED_SIDES, _TILTED_MARGIN = 896, (56, 60, 64), 8
_INSCRIBED = 0.68
"""An upright box inside a tilted square. The box around it would pay for a point on a neighbor."""
_TILTED_PIECE = 0.88
"""An upright piece needs to be smaller to stay inside a tilted square."""


class Piece(NamedTuple):
    square: int
    letter: str


@dataclass(frozen=True)
class Position:
    """`white` tells whose move it is, which is also the side that the question is about.

    `pieces` stand where the question finds them. The picture shows them before the `moves`, which it has as arrows.
    """

    pieces: tuple[Piece, ...]
    white: bool
    marked: int
    star: int | None = None
    moves: tuple[Move, ...] = ()
    turn: int = 0
    coordinates: str = "all"
    bordered: bool = True

    @classmethod
    def of(cls, board: Board, white: bool, marked: int, star: int | None = None) -> "Position":
        """A position that was built for White. For Black it is mirrored, with the colours swapped."""
        flip = 0 if white else 56
        pieces = tuple(Piece(at ^ flip, piece if white else piece.swapcase()) for at, piece in board.items())
        return cls(pieces, white, marked ^ flip, None if star is None else star ^ flip)

    @property
    def board(self) -> Board:
        return dict(self.pieces)

    @property
    def diagram(self) -> Board:
        """The pieces as they are drawn."""
        board = self.board
        for move in reversed(self.moves):
            board = moved(board, move.end, move.start)
        return board

    @property
    def borders(self) -> list[int]:
        """The squares that stand out."""
        return [square for square in (self.marked, self.star) if square is not None and self.bordered]

    def journeys(self) -> list[list[int]]:
        """For each piece that moves, the squares that it stands on in turn."""
        by_end: dict[int, list[int]] = {}
        for start, end in self.moves:
            by_end[end] = [*by_end.pop(start, [start]), end]
        return list(by_end.values())

    def told(self, journey: Sequence[int]) -> str:
        """`the white rook from a1 by d1 to d5`."""
        start, *stops, end = map(mentioned, journey)
        by_way = f" by {listing(stops)}" if stops else ""
        return f"the {full_name(self.board[journey[-1]])} from {start}{by_way} to {end}"

    def played(self) -> list[str]:
        """The working for the arrows, if there are any."""
        return [f"The arrows take {'; '.join(map(self.told, self.journeys()))}."] if self.moves else []


@dataclass(frozen=True)
class Trace:
    """`fen` is the position as it is drawn, and `moves` are its arrows, in an order in which they are legal."""

    fen: str
    marked_square: str
    star_square: str | None
    moves: tuple[str, ...] = ()
    turn: int = 0
    coordinates: str = "all"
    bordered: bool = True


class ChessTask(Task[Position]):
    """A question about a marked square. Each square is placed under its name, such as `e4`."""

    scene = CHESS
    answer_type: ClassVar[AnswerType] = "integer"
    edition = 2

    def decisive(self, state: Position) -> Collection[int]:
        """The squares on which a piece more or less could change the answer."""
        return [state.marked]

    def staged(self, draws: Draws, state: Position) -> Position:
        """The position as its level shows it: turned, with fewer coordinates, and some moves earlier."""
        state = replace(state, turn=draws.setup.pick(_TURNS[draws.level.angle]), coordinates=draws.level.coordinates)
        if not draws.level.arrows:
            return state
        require(plausible(state.board) and draws.belongs(self.family(state)))
        moves = moves_before(
            state.board, draws.answer, draws.level.arrows,
            white=state.white, still=state.borders, decisive=self.decisive(state),
        )  # fmt: skip
        state = replace(state, moves=moves)
        require(plausible(state.diagram))
        return state

    def draw(self, state: Position, look: Look) -> Canvas:
        canvas, lattice = _lay_out(look, state.turn + 180 * (look["seen_by"] == "black"))
        style, side, board = Style.of(look), lattice.side, state.diagram
        _label(canvas, lattice, state.coordinates, _frame(canvas, lattice, look["frame_style"], style))
        cells = [(square % 8, 7 - square // 8) for square in range(64)]
        centers = [lattice.point(column + 0.5, row + 0.5) for column, row in cells]
        borders = state.borders
        for square in sorted(range(64), key=borders.__contains__):
            draw_square(canvas, style, lattice, cells[square], is_light(square), square in borders)
        for name, cell, center in zip(NAMES, cells, centers, strict=True):
            box = Box.around(lattice.corners(lattice.cell(*cell)))
            if lattice.tilted and "point" in self.annotation_type:
                box = Box.at(center, side * _INSCRIBED)
            canvas.place(name, box, spacing=max(map(abs, lattice.step)))
        room = side * (_TILTED_PIECE if lattice.tilted else 1)
        if state.star is not None:
            canvas.symbol("★", centers[state.star], room * 0.9, style.marker, needed=True)
        for square, piece in board.items():
            draw_piece(canvas, style, piece, centers[square], room, style.shade(is_light(square), square in borders))
        for start, end in sorted(state.moves):
            draw_arrow(canvas, style, centers[start], centers[end], side)
        return canvas

    def meaning(self, state: Position) -> object:
        asked = sorted(state.board.items()), state.white, state.marked, state.star
        return (*asked, sorted(map(tuple, state.moves))) if state.moves else asked

    def family(self, state: Position) -> object:
        return self.meaning(replace(state, moves=()))

    def prompt_notes(self, state: Position) -> Sequence[str]:
        needed = {"few_coordinates": state.coordinates == "ends", "arrows": bool(state.moves)}
        return [note for note in needed if needed[note]]

    def in_words(self, state: Position) -> str:
        board = state.diagram
        lines = [f"A chessboard with {listing(described(board, square) for square in sorted(board))}."]
        if state.bordered:
            lines.append(f"The square {NAMES[state.marked]} is marked.")
        if state.star is not None:
            lines.append(f"A star is on {NAMES[state.star]}.")
        if state.moves:
            lines.append(f"Arrows run {listing(f'from {NAMES[a]} to {NAMES[b]}' for a, b in sorted(state.moves))}.")
        return " ".join(lines)

    def trace(self, state: Position, query: str, solution: Solution) -> Trace:
        drawn = fen(state.diagram, state.white == (len(state.moves) % 2 == 0))
        star = None if state.star is None else NAMES[state.star]
        moves = tuple(NAMES[start] + NAMES[end] for start, end in state.moves)
        return Trace(drawn, NAMES[state.marked], star, moves, state.turn, state.coordinates, state.bordered)


def _lay_out(look: Look, degrees: int) -> tuple[Canvas, Lattice]:
    """A canvas and the squares on it, with a8 at the lattice's origin."""
    if degrees % 90 == 0:
        table = GameBoard(look, 8, 8)
        return table.canvas, Lattice.around(table.grid.center, 8, 8, table.side, degrees)
    canvas, side = look.canvas(_TILTED_CANVAS, _TILTED_CANVAS), look.layout.pick(_TILTED_SIDES)
    span = 2 * round((4 * side + _RIM) * (abs(cos(degrees)) + abs(sin(degrees))))
    whole = look.somewhere(canvas.box.inset(_TILTED_MARGIN), span, span)
    return canvas, Lattice.around(whole.center, 8, 8, side, degrees)


def _frame(canvas: Canvas, lattice: Lattice, kind: str, style: Style) -> Colour:
    """Draw what surrounds the squares, and return a colour for the coordinates."""
    theme, pixel = canvas.theme, 1 / lattice.side
    frame = _GRID.inset(-_RIM * pixel)
    if kind == "solid" and not theme.textbook:
        lattice.fill(canvas, frame, style.rim, radius=10)
        lattice.outline(canvas, frame, mix(style.rim, WHITE if theme.dark else BLACK, 0.25), 3, radius=10)
        lattice.outline(canvas, _GRID.inset(-4 * pixel), mix(style.rim, style.light, 0.6), 2)
        return legible(style.light, style.rim)
    if kind == "card":
        lattice.fill(canvas, frame, theme.panel, radius=18)
        lattice.outline(canvas, frame, theme.grid, 2, radius=18)
        if style.surface == "hatched" or theme.textbook:  # its light squares may be as pale as the card
            lattice.outline(canvas, _GRID.inset(-2 * pixel), theme.muted, 2)
        return theme.muted
    lattice.outline(canvas, _GRID.inset(-3 * pixel), theme.ink, 3)
    return theme.ink


def _label(canvas: Canvas, lattice: Lattice, coordinates: str, colour: Colour) -> None:
    """Write the coordinates along all edges, or along those that meet at a1: in full, or only the first and last."""
    beyond = _RIM / 2 / lattice.side
    for index in (0, 7) if coordinates == "ends" else range(8):
        file, rank, middle = "abcdefgh"[index], "87654321"[index], index + 0.5
        labels = [(file, middle, 8 + beyond), (rank, -beyond, middle)]
        if coordinates == "all":
            labels += [(file, middle, -beyond), (rank, 8 + beyond, middle)]
        for text, across, down in labels:
            x, y = lattice.point(across, down)
            canvas.text(text, (round(x), round(y)), 20, colour, bold=True)
