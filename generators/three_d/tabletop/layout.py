"""Puts pieces on the board so that none touches another, and none hides what a question needs of another."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from trace_tasks_core import only
from trace_tasks_core.draw import Box, sin

from .board import Board
from .pieces import Piece

_WHOLE, _BASE, _TOP = Box(0, 0, 1, 1), Box(0.2, 0.5, 0.8, 0.92), Box(0.25, 0.1, 0.75, 0.45)  # shares of a box
_GAP = 0.1
_SHADOW = 1.1  # the width of board that shows under a floating piece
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
        self.camera, self._taken = board.camera, list[Claim]()
        self._flat = sin(board.elevation + _STEEPER)
        for piece in pieces:
            self._taken += self.claims(piece)

    def claims(self, piece: Piece, *, decides: bool = True) -> list[Claim]:
        """A piece that decides an answer shows its base, or all of itself if it has a label. Others show their tops."""
        needs = _WHOLE if piece.label or piece.shape == "weight" else _BASE if decides else _TOP
        body = self._claim(piece.x, piece.y, piece.width, piece.lift, piece.height, needs)
        return [body, self._claim(piece.x, piece.y, _SHADOW, 0, 0)] if piece.lift else [body]

    def _claim(self, x: float, y: float, width: float, lift: float, height: float, part: Box = _WHOLE) -> Claim:
        camera = self.camera
        (foot_x, foot_y), (top_x, top_y) = camera.project((x, y, lift)), camera.project((x, y, lift + height))
        depth = camera.depth((x, y, 0))
        half = width / 2 * camera.focal / (depth - lift * self._flat)
        left, right = (foot_x - half, top_x + half) if foot_x < top_x else (top_x - half, foot_x + half)
        box = Box(left, top_y - half * self._flat, right, foot_y + half * self._flat)
        needs = box if part is _WHOLE else Box(*box.point(part.x0, part.y0), *box.point(part.x1, part.y1))
        return Claim(x, y, width / 2, depth, box, needs)

    def keep_clear(self, x: float, y: float, width: float) -> None:
        """Keep a spot of the board empty and in view."""
        claim = self._claim(x, y, width, 0, 0)
        self._taken.append(claim._replace(covers=Box.at(claim.covers.center, 0)))

    def add(self, piece: Piece, *, decides: bool = True) -> bool:
        """Take room for a piece, if there is enough."""
        return self._take(self.claims(piece, decides=decides))

    def first(self, pieces: Iterable[Piece]) -> Piece:
        """Add the first of the pieces that fits, or turn the draw down."""
        return only(islice(filter(self.add, pieces), 1))

    def add_either(self, piece: Piece, *alternatives: Piece) -> bool:
        """Take room for a piece, and for whichever of some others will be chosen."""
        own, others = self.claims(piece), [claim for other in alternatives for claim in self.claims(other)]
        return all(_is_free(claim, own) for claim in others) and self._take(own + others)

    def _take(self, claims: list[Claim]) -> bool:
        fits = all(self.camera.frame.holds(claim.covers) and _is_free(claim, self._taken) for claim in claims)
        if fits:
            self._taken += claims
        return fits

    def scatter(
        self, count: int, propose: Callable[[], Piece | None], *, decides: bool = True, tries: int = 5
    ) -> list[Piece]:
        """Add up to `count` of the pieces that are proposed, with so many `tries` for each."""
        added: list[Piece] = []
        for _ in range(tries * count):
            if len(added) < count and (piece := propose()) and self.add(piece, decides=decides):
                added.append(piece)
        return added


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
