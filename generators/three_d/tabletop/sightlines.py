"""Balls around a camera on the board, each with a pillar that may hide it."""

from itertools import cycle
from math import sqrt
from typing import NamedTuple

from trace_tasks_core import LETTERS, Reject, Stream
from trace_tasks_core.draw import Point, along, distance, polar

from .board import Board
from .layout import Layout
from .pieces import Piece

_BALL, PILLAR = 0.66, 0.7  # their widths
_SHAPES = ("cylinder", "cylinder", "prism")
_NEAREST_BALL, _LIFT = 3.0, 1.1
_OUTER = 0.8  # a ball is at least this share of the way to the edge
_ON_THE_WAY = (0.46, 0.68)  # a pillar's share of the way to its ball
_BESIDE_A_BALL = (1.0, 1.9)
_TRIES = 14


class Sightline(NamedTuple):
    """A ball, and a pillar in the two places where it may be: in the way, or only seemingly so."""

    ball: Piece
    hiding: Piece
    aside: Piece


def clearance(eye: Point, ball: Piece, other: Piece) -> float:
    """How far a piece stands clear of the rays from the eye to a ball. It is negative if it stands in them."""
    x, y, other_x, other_y = ball.x - eye[0], ball.y - eye[1], other.x - eye[0], other.y - eye[1]
    square = x * x + y * y
    share = (x * other_x + y * other_y) / square
    if other.lift or not 0 < share < 1:
        return _NEAREST_BALL
    return abs(x * other_y - y * other_x) / sqrt(square) - (other.width + share * ball.width) / 2


def _afloat(board: Board, pillar: Piece) -> Piece:
    """Raised above every sightline, and so much nearer to the viewer that its base keeps its place in the picture."""
    x, y, _ = board.camera.on_level(board.in_picture(pillar.spot), _LIFT)
    return pillar._replace(x=round(x, 2), y=round(y, 2), lift=_LIFT)


def as_it_seems(board: Board, pillar: Piece) -> Piece:
    """The standing pillar for which this one could be taken."""
    if not pillar.lift:
        return pillar
    x, y, _ = board.camera.on_level(board.camera.project((*pillar.spot, pillar.lift)))
    return pillar._replace(x=x, y=y, lift=0)


def anywhere(rng: Stream, board: Board) -> Point:
    return rng.integer(10, 10 * board.columns) / 10, rng.integer(10, 10 * board.rows) / 10


def _pillar(rng: Stream, spot: Point) -> Piece:
    return Piece(
        rng.pick(_SHAPES), round(spot[0], 2), round(spot[1], 2), PILLAR, rng.integer(8, 11) / 10, rng.below(60)
    )


def _ball(rng: Stream, board: Board, eye: Point, bearing: float) -> Piece | None:
    """A ball in the outer part of the board, in a direction from the eye."""
    steps = polar((0, 0), 1, bearing)
    room = min(
        (side - start if step > 0 else start - 1) / max(abs(step), 0.01)
        for start, step, side in zip(eye, steps, (board.columns, board.rows), strict=True)
    )
    x, y = polar(eye, rng.uniform(max(_NEAREST_BALL, _OUTER * room), room), bearing)
    return Piece("ball", round(x, 1), round(y, 1), _BALL, _BALL, label=LETTERS[0]) if room > _NEAREST_BALL else None


def _sightline(rng: Stream, board: Board, eye: Point, ball: Piece, miss: float, floats: bool) -> Sightline:
    share = rng.uniform(*_ON_THE_WAY)
    hiding = _pillar(rng, along(eye, ball.spot, share))
    if floats:
        return Sightline(ball, hiding, _afloat(board, hiding))
    step = rng.pick((-1, 1)) * ((PILLAR + share * _BALL) / 2 + miss + 0.01) / distance(eye, ball.spot)
    x, y = hiding.x + step * (ball.y - eye[1]), hiding.y - step * (ball.x - eye[0])
    return Sightline(ball, hiding, hiding._replace(x=round(x, 2), y=round(y, 2)))


def arranged(
    rng: Stream, board: Board, camera: Piece, balls: int, others: int, miss: float, floating: float
) -> tuple[list[Sightline], list[Piece]]:
    """The sightlines, and other pillars. Nothing comes nearer to a line than its own pillar does."""
    eye, layout, lines = camera.spot, Layout(board, [camera]), list[Sightline]()
    low: list[Piece] = []

    def is_clear(piece: Piece) -> bool:
        return bool(piece.lift) or all(clearance(eye, line.ball, piece) >= miss for line in reversed(lines))

    # Each ball has its own sector around the camera, so that few tries are wasted.
    start, sector = rng.uniform(0, 360), 360 / balls
    for number in range(balls):
        floats = rng.chance(floating)
        for _ in range(_TRIES):
            ball = _ball(rng, board, eye, start + sector * (number + rng.uniform(0, 0.9)))
            if not ball or any(clearance(eye, ball, piece) < miss for piece in reversed(low)):
                continue
            line = _sightline(rng, board, eye, ball, miss, floats)
            if board.holds(*line.aside.spot) and all(map(is_clear, line)) and layout.add_either(*line):
                lines.append(line)
                low += [piece for piece in line if not piece.lift]
                break
        else:
            raise Reject

    balls_in_turn = cycle(line.ball.spot for line in lines)

    def other_pillar() -> Piece | None:
        """It stands by a ball, so that the pillar nearest to it is often not the one that matters."""
        spot = polar(next(balls_in_turn), rng.uniform(*_BESIDE_A_BALL), rng.uniform(0, 360))
        pillar = _pillar(rng, spot)
        if not is_clear(pillar):
            return None
        pillar = _afloat(board, pillar) if rng.chance(floating / 2) else pillar
        return pillar if board.holds(*pillar.spot) else None

    pillars = layout.scatter(others, other_pillar, tries=3)
    return lines, pillars
