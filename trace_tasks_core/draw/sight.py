"""What a camera sees of some things, pixel by pixel. It needs no canvas, so annotations never depend on painting."""

from typing import Any, NamedTuple

import numpy as np

from .bounds import window_of
from .camera import Camera
from .geometry import Box, Point
from .rays import Rays, Span, span
from .solids import MOST_FACES, Bodies, Solid

_MOST_SOLIDS = (1 << 16) // MOST_FACES - 1
_EROSIONS = 24  # about how many steps the search for a thing's innermost pixel may take


class Piece(NamedTuple):
    """A solid in view. It `covers` these pixels of its window, and turns these `faces` to the camera.

    Its faces are the surfaces from `first` on.
    """

    name: str
    solid: Solid
    first: int
    window: Box
    covers: Any
    faces: tuple[int, ...]


def cut(array: Any, area: Box, window: Box) -> Any:
    """The part for a window, of an array that has a value for each pixel of an area."""
    x0, y0, x1, y1 = map(int, window.moved(-area.x0, -area.y0))
    return array[y0:y1, x0:x1]


def blank(area: Box, kind: Any) -> Any:
    """A zero for each pixel of an area."""
    return np.zeros((int(area.height), int(area.width)), kind)


def meet(crossed: Span, first: int, nearness: Any, surfaces: Any) -> Any:
    """Record a solid for those rays that have met nothing nearer. Returns which rays meet it at all."""
    if not crossed.fronts:
        return np.zeros(nearness.shape, bool)
    far, near = crossed.ends()
    covers = near > far
    nearest = covers & (near > nearness)
    np.copyto(nearness, near, where=nearest)
    for face, entry in crossed.fronts.items():
        np.copyto(surfaces, np.uint16(first + face), where=nearest & (entry == near))
    return covers


class Sight:
    """For each pixel of `area`, which of the `surfaces` shows there, or 0, and its `nearness`: one over its depth."""

    def __init__(self, camera: Camera, bodies: Bodies) -> None:
        solids = [(name, solid) for name, body in bodies.items() for solid in body]
        if len(solids) > _MOST_SOLIDS:
            raise ValueError(f"A view holds up to {_MOST_SOLIDS} solids, not {len(solids)}.")
        framed = [(name, solid, window) for name, solid in solids if (window := window_of(camera, solid))]
        # A pixel more on each side leaves room to smooth the outermost edges.
        windows = [window.inset(-1) for _, _, window in framed] or [camera.frame]
        x0, y0, x1, y1 = Box.union(*windows)
        frame = camera.frame
        self.camera, self.bodies = camera, bodies
        self.area = Box(max(x0, frame.x0), max(y0, frame.y0), min(x1, frame.x1), min(y1, frame.y1))
        self.nearness, self.surfaces = blank(self.area, np.float32), blank(self.area, np.uint16)
        self.pieces: list[Piece] = []
        for number, (name, solid, window) in enumerate(framed, 1):
            first, crossed = number * MOST_FACES, span(solid, Rays.over(camera, window))
            covers = meet(crossed, first, cut(self.nearness, self.area, window), cut(self.surfaces, self.area, window))
            self.pieces.append(Piece(name, solid, first, window, covers, tuple(crossed.fronts)))

    def at(self, point: Point) -> str | None:
        """The name of the thing that shows at a point of the canvas."""
        x, y = int(point[0] // 1 - self.area.x0), int(point[1] // 1 - self.area.y0)
        inside = 0 <= x < self.area.width and 0 <= y < self.area.height
        number = int(self.surfaces[y, x]) // MOST_FACES if inside else 0
        return self.pieces[number - 1].name if number else None

    def of(self, name: str, solid: int | None = None, face: int | None = None) -> "Seen | None":
        """What shows of a thing, of one of its solids by position, or of one face of that. None if nothing does."""
        body = self.bodies[name]
        wanted = body if solid is None else [body[solid]]
        pieces = [piece for piece in self.pieces if piece.name == name and any(piece.solid is one for one in wanted)]
        if not pieces:
            return None
        area = Box.union(*(piece.window for piece in pieces))
        mask, whole = blank(area, bool), blank(area, bool)
        for piece in pieces:
            faces = cut(self.surfaces, self.area, piece.window) - np.uint16(piece.first)
            cut(mask, area, piece.window)[:] |= faces < MOST_FACES if face is None else faces == face
            cut(whole, area, piece.window)[:] |= piece.covers
        rows, columns = np.flatnonzero(mask.any(axis=1)).tolist(), np.flatnonzero(mask.any(axis=0)).tolist()
        if not rows:
            return None
        box = Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1).moved(area.x0, area.y0)
        pixels = int(np.count_nonzero(mask))
        return Seen(box, cut(mask, area, box), pixels, pixels / int(np.count_nonzero(whole)))


class Seen(NamedTuple):
    """The visible part of a thing: the box around it, which `pixels` of that box it has, and how many.

    `share` compares them with the pixels that it would have in the frame if it were alone.
    """

    box: Box
    mask: Any
    pixels: int
    share: float

    def point(self) -> Point:
        """A whole pixel well inside the visible part, which the middle of the box need not be."""
        step = max(1, min(self.mask.shape) // (2 * _EROSIONS))
        step = step if self.mask[::step, ::step].any() else 1
        inner = np.pad(self.mask[::step, ::step], 1)
        while True:
            upright = inner[:-2] & inner[1:-1] & inner[2:]
            eroded = upright[:, :-2] & upright[:, 1:-1] & upright[:, 2:]
            if not eroded.any():
                break
            inner[1:-1, 1:-1] = eroded
        rows, columns = np.nonzero(inner)
        middle = len(rows) // 2
        return self.box.x0 + (int(columns[middle]) - 1) * step, self.box.y0 + (int(rows[middle]) - 1) * step
