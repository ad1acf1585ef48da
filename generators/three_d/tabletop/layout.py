"""Puts pieces on the board so that none touches another, and none hides what a question needs of another."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from trace_tasks_core import Stream, only
from trace_tasks_core.draw import Box, sin

from .board import Board
from .pieces import Piece, any_piece

_WHOLE, _BASE, _TOP = Box(0, 0, 1, 1), Box(0.2, 0.5, 0.8, 0.92), Box(0.25, 0.1, 0.75, 0.45)  # shares of a box
_GAP = 0.1
_TRIES = 5  # for each piece that is scattered
_STEEPER = 5  # degrees by which the front of the board is seen more from above than its middle
_NEARBY = 30  # pixels within which two pieces might touch


class Claim(NamedTuple):
    """A round piece of the board. What is on it `covers` a box of the picture, and `needs` one left uncovered."""

    x: float
    y: float
    radius: float
    depth: float
    covers: Box
    needs: Box


class Layout:
    """The room that is taken on a board, and in its picture."""

    def __init__(self, board: Board, pieces: Iterable[Piece] = ()) -> None:
        self.board, self.camera, self._flat = board, board.camera, sin(board.elevation + _STEEPER)
        self._taken = [self.claim(piece) for piece in pieces]

    def claim(self, piece: Piece, *, decides: bool = True) -> Claim:
        """A piece that decides an answer shows its base, or all of itself if it has a label. Others show their tops."""
        needs = _WHOLE if piece.label or piece.shape == "weight" else _BASE if decides else _TOP
        return self._claim(piece.x, piece.y, piece.width, piece.height, needs)

    def _claim(self, x: float, y: float, width: float, height: float, part: Box = _WHOLE) -> Claim:
        camera = self.camera
        (foot_x, foot_y), (top_x, top_y) = camera.project((x, y, 0)), camera.project((x, y, height))
        depth = camera.depth((x, y, 0))
        half = width / 2 * camera.focal / depth
        left, right = (foot_x - half, top_x + half) if foot_x < top_x else (top_x - half, foot_x + half)
        box = Box(left, top_y - half * self._flat, right, foot_y + half * self._flat)
        needs = box if part is _WHOLE else Box(*box.point(part.x0, part.y0), *box.point(part.x1, part.y1))
        return Claim(x, y, width / 2, depth, box, needs)

    def keep_clear(self, x: float, y: float, width: float) -> None:
        """Keep a spot of the board empty and in view."""
        claim = self._claim(x, y, width, 0)
        self._taken.append(claim._replace(covers=Box.at(claim.covers.center, 0)))

    def add(self, piece: Piece, *, decides: bool = True) -> bool:
        """Take room for a piece, if there is enough."""
        claim = self.claim(piece, decides=decides)
        fits = self.camera.frame.holds(claim.covers) and _is_free(claim, self._taken)
        if fits:
            self._taken.append(claim)
        return fits

    def first(self, pieces: Iterable[Piece]) -> Piece:
        """Add the first of the pieces that fits, or turn the draw down."""
        return only(islice(filter(self.add, pieces), 1))

    def scatter(self, count: int, rng: Stream) -> list[Piece]:
        """Add up to `count` pieces that decide nothing."""
        proposed = (any_piece(rng, *self.board.any_tile(rng)) for _ in range(_TRIES * count))
        return list(islice((piece for piece in proposed if self.add(piece, decides=False)), count))


def _is_free(claim: Claim, taken: Iterable[Claim]) -> bool:
    left, right = claim.covers.x0 - _NEARBY, claim.covers.x1 + _NEARBY
    for other in taken:
        if other.covers.x1 < left or right < other.covers.x0:
            continue
        near, far = (claim, other) if claim.depth < other.depth else (other, claim)
        across, along, apart = claim.x - other.x, claim.y - other.y, claim.radius + other.radius + _GAP
        if across * across + along * along < apart * apart or near.covers.overlaps(far.needs):
            return False
    return True
