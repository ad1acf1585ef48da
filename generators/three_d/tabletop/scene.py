"""Solids on a tiled board, in perspective."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from trace_tasks_core import Scene, Stream, Task
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Colour, Look, Point
from trace_tasks_core.draw.sight import Seen
from trace_tasks_core.draw.solids import Solid
from trace_tasks_core.draw.space import Vector, heading
from trace_tasks_core.draw.stage import Light, draw_view, paint_backdrops

from .board import Board, Grid
from .layout import Layout
from .pieces import STAR, Piece, solids_of
from .settings import FINISHES, SETTINGS, surroundings, table_colour

COUNTING = "Columns are counted from the left, and rows from the front."

_TAG_RADII, _SMALLEST_TAG = ((8, 16), (11, 14)), 12  # by the columns of the board
_LETTER = 1.4  # in radii of its tag
_CLEAR_OF_CHIPS = 0.12  # in tiles above a stack, so that its tag hides no chip
_REGION_ROWS = 7
_SHADING_EACH_OTHER = 14  # with more solids than this, their shadows fall on the board alone

TABLETOP = Scene(
    "three_d",
    "tabletop",
    {"setting": tuple(SETTINGS), "finish": tuple(FINISHES)},
    described_by_geometry=True,
)


@dataclass(frozen=True)
class Table:
    """The `pieces` that a question rests on. Up to `extras` more are strewn around them, and hide nothing of them."""

    board: Board
    pieces: tuple[Piece, ...]
    extras: int

    def labelled(self, label: str) -> Piece:
        """The piece with a label."""
        return next(piece for piece in self.pieces if piece.label == label)

    @property
    def lettered(self) -> list[Piece]:
        """The pieces that have a letter, in its order."""
        return sorted((piece for piece in self.pieces if piece.label.isalpha()), key=lambda piece: piece.label)


State = TypeVar("State", bound=Table)


class TableTask(Task[State]):
    """What the scene's tasks share. Each may change the light, the shadows, the tiles and the markings."""

    scene = TABLETOP

    def light(self, state: State, rng: Stream) -> Light:
        """A high sun, over the viewer's left or right shoulder."""
        azimuth = state.board.azimuth + 180 + rng.pick((-1, 1)) * rng.integer(45, 80)
        return Light(heading(azimuth, rng.integer(52, 64)), ambient=0.5, shadow=0.27, ink=0.55)

    def grid(self, state: State) -> Grid:
        """The lines between the tiles."""
        return state.board.squares

    def markings(self, state: State) -> Sequence[Sequence[Vector]]:
        """Polygons that are painted on the board."""
        return ()

    def colour(self, state: State, piece: Piece, look: Look) -> Colour:
        """A colour that tells nothing, and that a twin keeps."""
        return look.layout.fork(piece.id).pick(FINISHES[look["finish"]].colours)

    def paint_ground(self, canvas: Canvas, state: State, look: Look, solids: Sequence[Solid], light: Light) -> None:
        """The room, the board and the shadows on it."""
        backdrops = surroundings(state.board, self.grid(state), look, self.markings(state))
        paint_backdrops(canvas, state.board.camera, backdrops, solids, light)

    def draw(self, state: State, look: Look) -> Canvas:
        camera, rng, gloss = state.board.camera, look.layout.fork("extras"), FINISHES[look["finish"]].gloss
        canvas = look.canvas(int(camera.frame.width), int(camera.frame.height), table_colour(look))
        pieces = [*state.pieces, *Layout(state.board, state.pieces).scatter(state.extras, rng)]
        bodies = {piece.id: solids_of(piece, self.colour(state, piece, look), gloss) for piece in pieces}
        light = self.light(state, look.layout.fork("light"))
        if canvas.paints:
            solids = [solid for body in bodies.values() for solid in body]
            self.paint_ground(canvas, state, look, solids, light)
            light = light._replace(on_solids=light.on_solids and len(solids) <= _SHADING_EACH_OTHER)
        sight = draw_view(canvas, camera, bodies, light=light)
        radius = next((radius for columns, radius in _TAG_RADII if state.board.columns <= columns), _SMALLEST_TAG)
        for piece in pieces:
            if seen := sight.of(piece.id):
                canvas.place(piece.id, seen.box, region=_outline(seen) if self.answer_type == "point" else ())
            if piece.label:
                draw_tag(canvas, piece.label, camera.project(_tagged(piece)), radius)
        return canvas

    def meaning(self, state: State) -> object:
        pieces = sorted((float(p.x), float(p.y), p.chips, p.parts, p.shape) for p in state.pieces)
        return self.family(state), pieces

    def family(self, state: State) -> object:
        return family_of(state.board, state.pieces[0].spot)

    def in_words(self, state: State) -> str:
        board = state.board
        opening = (
            f"A board of {board.columns} by {board.rows} square tiles. Places are (column, row), from the left and the "
            "front, with whole numbers at the middles of tiles. Sizes are in tiles."
        )
        pieces = sorted(state.pieces, key=lambda piece: (piece.label, piece.spot))
        closing = ["Some other solids stand around them."] if state.extras else []
        return "\n".join([opening, *(self.piece_in_words(state, piece) for piece in pieces), *closing])

    def piece_in_words(self, state: State, piece: Piece) -> str:
        """One line of the description."""
        name = f"{piece.label}: a {piece.shape}" if piece.label else f"A {piece.shape}"
        return f"{name}, {piece.width:g} wide and {piece.height:g} high, at {place(piece.spot)}."


def family_of(board: Board, spot: Point) -> tuple[int, ...]:
    """The board's size and where the first piece stands. So a sampler knows the split before it places the others."""
    return board.columns, board.rows, round(10 * spot[0]), round(10 * spot[1])


def place(spot: Point) -> str:
    """A spot of the board, as descriptions write it."""
    return f"({spot[0]:g}, {spot[1]:g})"


def _tagged(piece: Piece) -> Vector:
    """Where a piece bears its label."""
    x, y, middle = piece.middle
    if piece.chips:
        return x, y, piece.height + _CLEAR_OF_CHIPS
    return x, y, piece.height if piece.shape == "gem" else middle


def draw_tag(canvas: Canvas, label: str, at: Point, radius: int) -> None:
    """A letter or a star on a small disc."""
    at = round(at[0]), round(at[1])
    if label == STAR:
        canvas.disc(at, radius + 1, BLACK, WHITE, 1.5)
        canvas.symbol(STAR, at, _LETTER * radius + 3, WHITE, needed=True)
    else:
        canvas.disc(at, radius, WHITE, BLACK, 1)
        canvas.text(label, at, _LETTER * radius, BLACK, bold=True)


def _outline(seen: Seen) -> list[Point]:
    """A polygon around the visible part of a solid, down its left side and up its right."""
    left, right, height = list[Point](), list[Point](), len(seen.mask)
    for step in range(_REGION_ROWS + 1):
        y = height * step // _REGION_ROWS
        columns = seen.mask[max(0, y - 3) : y + 3].any(axis=0).nonzero()[0].tolist()
        if columns:
            left.append((seen.box.x0 + columns[0], seen.box.y0 + y))
            right.append((seen.box.x0 + columns[-1] + 1, seen.box.y0 + y))
    return left + right[::-1]
