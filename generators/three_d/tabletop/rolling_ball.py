from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, product, takewhile
from typing import NamedTuple

from trace_tasks_core import Answer, Draws, Guesses, Levels, Reject, Solution, Stream, mention, require
from trace_tasks_core.draw import WHITE, Box, Canvas, Colour, Look, bearing, distance, rotated, to_segment
from trace_tasks_core.draw.space import Vector

from .board import Board, Tile, seen_board
from .layout import Layout
from .pieces import EVERYDAY, Piece, any_piece
from .scene import COUNTING, Table, TableTask, family_of, place

_SHAPES = tuple(shape for shape in EVERYDAY if shape != "ball")
_BALL = 0.62
_ARROW = ((0, -1.5), (0.3, -1.0), (0.09, -1.05), (0.09, -0.2), (-0.09, -0.2), (-0.09, -1.05), (-0.3, -1.0))
_STEPS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_LONGEST = 400


class Visit(NamedTuple):
    """The ball comes to a tile after so many `bounces`, and `turns` there if it is at an edge."""

    tile: Tile
    bounces: int
    turns: bool


@dataclass(frozen=True)
class State(Table):
    """The first piece is the ball, which sets off by `step`, in columns and rows."""

    step: tuple[int, int]

    @property
    def start(self) -> Tile:
        return round(self.pieces[0].x), round(self.pieces[0].y)


def _course(board: Board, start: Tile, step: Tile) -> Iterator[Visit]:
    """The tiles that the ball would cross on an empty board, until it reaches a corner."""
    (x, y), (right, back), bounces = start, step, 0
    for _ in range(_LONGEST):
        x, y = x + right, y + back
        at_side, at_end = x in (1, board.columns), y in (1, board.rows)
        yield Visit((x, y), bounces, at_side or at_end)
        if at_side and at_end:
            return
        right, back, bounces = -right if at_side else right, -back if at_end else back, bounces + (at_side or at_end)


@cache
def _chequer(columns: int, rows: int, parity: int) -> list[Tile]:
    return [(x, y) for x, y in product(range(1, columns + 1), range(1, rows + 1)) if (x + y) % 2 == parity]


def _cleared(board: Board, ball: Piece, course: list[Visit]) -> Layout:
    """A layout that keeps the arrow in view, and each bounce before the course's last tile."""
    layout = Layout(board, [ball])
    for visit in (course[0], *(visit for visit in course[:-1] if visit.turns)):
        layout.keep_clear(*visit.tile, 0.4)
    return layout


def _run(state: State, start: Tile) -> tuple[list[Visit], Piece | None]:
    """The empty tiles that the ball crosses, and what it then hits."""
    standing, crossed = {piece.spot: piece for piece in state.pieces[1:]}, list[Visit]()
    for visit in _course(state.board, start, state.step):
        if visit.tile in standing:
            return crossed, standing[visit.tile]
        crossed.append(visit)
    return crossed, None


class RollingBallTask(TableTask[State]):
    """Click the solid that a ball hits first as it rolls along the tiles' diagonals and bounces off the edges."""

    answer_type = "point"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "path_finding", "spatial_relations")
    levels = Levels(
        bounces=(0, 1, 1, 2, 2, 3, 4, 6, 7, 8),
        solids=(5, 6, 8, 10, 12, 15, 20, 28, 34, 40),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, bounces, count = draws.setup, draws.level.bounces, draws.level.solids
        rows = 5 + max(count // 3, bounces + 1)
        board = seen_board(rng, rows + rng.integer(2, 5), rows, elevations=(38, 46))
        start, step = (rng.integer(2, board.columns - 1), rng.integer(2, rows - 1)), rng.pick(_STEPS)
        require(draws.belongs(family_of(board, start)))
        course = list(takewhile(lambda visit: visit.bounces <= bounces, _course(board, start, step)))
        tiles = [start, *(visit.tile for visit in course)]
        ends = [at for at, visit in enumerate(course, 1) if visit.bounces == bounces and tiles.index(visit.tile) == at]
        ends = [at for at in ends if at > 1]
        require(len(ends) >= 3 and not course[0].turns)
        end = ends[draws.aim(range(count)) * len(ends) // count]

        ball, seed = Piece("ball", *start, _BALL, _BALL), rng.word()

        def solid_on(tile: Tile) -> Piece:
            """A tile has the same solid, whichever others are crossed."""
            return any_piece(Stream(seed, *tile), *tile, _SHAPES)

        hit, crossed, layout = solid_on(tiles[end]), set(tiles[: end + 1]), _cleared(board, ball, course[:end])
        require(layout.add(hit))
        # A twin needs another end, whose solid shares no point of the picture with this one.
        covered = layout.claim(hit).covers
        apart = (at for at in ends if not layout.claim(solid_on(tiles[at])).covers.overlaps(covered))
        require(any(_cleared(board, ball, course[:at]).add(solid_on(tiles[at])) for at in apart))
        # All stand on the ball's color of the chequer, so that color rules none out.
        spots = (tile for tile in rng.deal(_chequer(board.columns, rows, sum(start) % 2)) if tile not in crossed)
        others = list(islice(filter(layout.add, map(solid_on, spots)), count - 1))
        require(len(others) == count - 1)
        return State(board, (ball, *sorted([hit, *others], key=lambda piece: piece.spot)), 0, step)

    def solve(self, state: State, query: str) -> Solution:
        (crossed, hit), ball = _run(state, state.start), state.pieces[0]
        if hit is None:
            raise Reject
        way = f"{'right' if state.step[0] > 0 else 'left'} and to the {'back' if state.step[1] > 0 else 'front'}"
        steps = [COUNTING, f"From {mention(ball.tile, ball.id)}, the ball rolls to the {way}."]
        turns = {f"bounce_{visit.bounces + 1}": visit.tile for visit in crossed if visit.turns}
        for name, (x, y) in turns.items():
            steps.append(f"It crosses only empty tiles, and bounces in {mention(f'column {x}, row {y}', name)}.")
        steps.append(f"The first solid on its diagonal is {'then ' * bool(turns)}{hit.cited}.")
        return Solution(hit.id, [*turns, hit.id], steps)

    def colour(self, state: State, piece: Piece, look: Look) -> Colour:
        return WHITE if piece.shape == "ball" else super().colour(state, piece, look)

    def markings(self, state: State) -> list[list[Vector]]:
        return [[(x, y, 0.0) for x, y in rotated(_ARROW, bearing((0, 0), state.step), state.start)]]

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, camera = super().draw(state, look), state.board.camera
        for visit in _run(state, state.start)[0]:
            if visit.turns:
                width = camera.focal / camera.depth((*visit.tile, 0))
                canvas.place(
                    f"bounce_{visit.bounces + 1}", state.board.in_picture(visit.tile), spacing=(width, 0.6 * width)
                )
        return canvas

    def meaning(self, state: State) -> object:
        return super().meaning(state), state.step

    def piece_in_words(self, state: State, piece: Piece) -> str:
        if piece.shape != "ball":
            return f"A {piece.shape} at {place(piece.spot)}."
        ahead = piece.x + state.step[0], piece.y + state.step[1]
        return f"The white ball at {place(piece.spot)}, with an arrow towards {place(ahead)}."

    def partial(self, state: State, query: str) -> Guesses:
        (x, y), solids, crossed = state.start, state.pieces[1:], _run(state, state.start)[0]
        edge = next(visit.tile for visit in _course(state.board, state.start, state.step) if visit.turns)
        beside = [_run(state, (x + slip, y))[1] for slip in (-2, 2) if 1 < x + slip < state.board.columns]
        layout = Layout(state.board)
        covers = [(layout.claim(piece).covers, piece) for piece in solids]
        points = [Box.at(state.board.in_picture(visit.tile), 1) for visit in crossed]
        passed = [piece.id for point in points for box, piece in covers if box.inset(box.width / 6).holds(point)]
        guesses: dict[str, Answer | list[str]] = {
            "bounces ignored": min(solids, key=lambda piece: to_segment(piece.spot, state.start, edge)).id,
            "strays to the next diagonal": [piece.id for piece in beside if piece],
            "solid nearest to the ball": min(solids, key=lambda piece: distance(piece.spot, state.start)).id,
        }
        if passed:
            guesses["stops where it passes behind a solid"] = passed[0]
        return guesses
