"""The symbols printed on faces, and a folded cube seen from one corner."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core.draw import BLACK, Canvas, Colour, Point, mix, polar, rotated
from trace_tasks_core.keys import released_key

from .handed import HANDED

PLAIN = ("disc", "ring", "cross", "square", "four dots", "star")
"""These look the same after a quarter turn."""
POINTING = ("arrow", "T", "heart")


@released_key("cube_net.print")
class Print(NamedTuple):
    """A face's symbol, and its turn (always 0 for a plain symbol).

    In a net, `turn` is the side that it points to. On a corner of a cube, where the faces are listed counterclockwise
    from the top one, it points to the next face (0), to the previous one (1), or away from them (2 and 3).
    """

    symbol: str
    turn: int


View = tuple[Print, ...]


def _circle(radius: float, center: Point = (0, 0), step: int = 10) -> list[Point]:
    return [polar(center, radius, degrees) for degrees in range(0, 361, step)]


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


_OUTLINES: dict[str, list[list[Point]]] = {
    "disc": [_circle(0.85)],
    "ring": [_circle(0.95) + _circle(0.6)[::-1]],
    "cross": [[point for turn in range(4) for point in rotated(((-0.28, -1), (0.28, -1), (0.28, -0.28)), 90 * turn)]],
    "square": [_mirrored([(0.75, -0.75), (0.75, 0.75)])],
    "four dots": [_circle(0.34, (x, y), 20) for x in (-0.56, 0.56) for y in (-0.56, 0.56)],
    "star": [[polar((0, 0), 0.52 if step % 2 else 1.1, 22.5 * step) for step in range(16)]],
    "arrow": [_mirrored([(0, -1.1), (0.8, -0.1), (0.26, -0.1), (0.26, 1.05)])],
    "T": [_mirrored([(0.9, -0.95), (0.9, -0.42), (0.27, -0.42), (0.27, 1)])],
    "heart": [_mirrored([(0, -1), *(polar((0.47, 0.42), 0.5, degrees) for degrees in range(50, 251, 10))])],
    **{name: [outline] for name, outline in HANDED.items()},
}


def paint_flat(canvas: Canvas, printed: Print, center: Point, side: float, colour: Colour, tilt: int = 0) -> None:
    """A symbol on a square of a net."""
    for outline in _OUTLINES[printed.symbol]:
        canvas.polygon(rotated(outline, 90 * printed.turn + tilt, center, side * 0.33), colour, needed=True)


def paint_cube(
    canvas: Canvas, view: View, center: Point, edge: int, papers: Sequence[Colour], inks: Sequence[Colour]
) -> None:
    """A cube in isometric view, with its top, left and right faces in that order."""
    center = round(center[0]), round(center[1])
    axes = [polar((0, 0), edge / 2, degrees) for degrees in (0, 240, 120)]
    for face, ((symbol, turn), paper, ink) in enumerate(zip(view, papers, inks, strict=True)):
        middle = center[0] + axes[face][0], center[1] + axes[face][1]
        after, before = axes[face - 2], axes[face - 1]
        plane = (middle, (-after[0], -after[1]), before) if turn % 2 else (middle, before, after)
        canvas.polygon(_sheared(_OUTLINES["square"][0], 4 / 3, *plane), mix(paper, BLACK, 0.04 * face))
        for outline in _OUTLINES[symbol]:
            canvas.polygon(_sheared(outline, -0.68 if turn < 2 else 0.68, *plane), ink, needed=True)
    rim = [polar((0, 0), edge, degrees) for degrees in range(0, 361, 60)]
    canvas.lines([*pairwise(rim), *(((0, 0), rim[k]) for k in (1, 3, 5))], canvas.theme.ink, 3, origin=center)


def _sheared(points: Sequence[Point], scale: float, at: Point, across: Point, down: Point) -> list[Point]:
    return [
        (at[0] + scale * (x * across[0] + y * down[0]), at[1] + scale * (x * across[1] + y * down[1]))
        for x, y in points
    ]
