"""Rigid motions that keep grid points on the grid, and how each is shown."""

from typing import NamedTuple

from trace_tasks_core import Stream, require
from trace_tasks_core.draw import Colour, Segment
from trace_tasks_core.keys import released_key

from .scene import Cell, Plane, Window, signed

_FARTHEST = 20

WORDS = {
    "reflect": "reflected across the dashed line",
    "translate": "translated by the vector that the thick arrow shows",
    "half_turn": "rotated 180° about the center of the ring",
    "clockwise": "rotated 90° clockwise about the center of the ring",
    "counterclockwise": "rotated 90° counterclockwise about the center of the ring",
}


NAMED_WORDS = {
    "reflect": "reflected across line {}",
    "translate": "translated by vector {}",
    "half_turn": "rotated 180° about {}",
    "clockwise": "rotated 90° clockwise about {}",
    "counterclockwise": "rotated 90° counterclockwise about {}",
}


@released_key("coordinate_plane.motion")
class Motion(NamedTuple):
    """`anchor` is a point of the mirror, the arrow's tail or the center; `step` runs along the mirror or the arrow."""

    kind: str
    anchor: Cell
    step: Cell = (0, 0)

    @property
    def meaning(self) -> object:
        return self.step if self.kind == "translate" else self

    def moved(self, cell: Cell) -> Cell:
        """The image of a grid point."""
        (ax, ay), (dx, dy) = self.anchor, self.step
        x, y = cell[0] - ax, cell[1] - ay
        if self.kind == "translate":
            x, y = x + dx, y + dy
        elif self.kind == "reflect":
            twice = 2 * (x * dx + y * dy) // (dx * dx + dy * dy)
            x, y = twice * dx - x, twice * dy - y
        elif self.kind == "half_turn":
            x, y = -x, -y
        else:
            x, y = (y, -x) if self.kind == "clockwise" else (-y, x)
        return ax + x, ay + y

    def stroke(self, window: Window) -> Segment:
        """The ends of what is drawn. They coincide for a center."""
        (ax, ay), (dx, dy) = self.anchor, self.step
        reach = range(-_FARTHEST, _FARTHEST + 1) if self.kind == "reflect" else range(2)
        inside = [cell for k in reach if window.holds(cell := (ax + k * dx, ay + k * dy), 0)]
        return inside[0], inside[-1]

    @property
    def equation(self) -> str:
        """That of a mirror, whose anchor is on an axis."""
        (x, y), (dx, dy) = self.anchor, self.step
        if not dx or not dy:
            return signed(f"y = {y}" if dx else f"x = {x}")
        shift = f" {'+' if y > 0 else '-'} {abs(y)}" if y else ""
        return signed(f"y = {'-' if dx * dy < 0 else ''}x{shift}")

    def told(self, name: str = "") -> str:
        """The motion with the values that are read from the picture, and the name of what shows it, if it has one."""
        if self.kind == "translate":
            vector = f"{name} =" if name else "the arrow's vector"
            return f"Translating by {vector} {signed(self.step)}"
        if self.kind == "reflect":
            return f"Reflecting across {f'line {name}' if name else 'the dashed line'}, {self.equation},"
        angle = "180°" if self.kind == "half_turn" else f"90° {self.kind}"
        return f"Rotating {angle} about {name}{signed(self.anchor)}"

    def in_words(self) -> str:
        """What is drawn for a motion that has no name."""
        if self.kind == "reflect":
            return f"The dashed line is {self.equation}."
        if self.kind == "translate":
            return f"The thick arrow runs from {signed(self.anchor)} to {signed(self.moved(self.anchor))}."
        return f"The center of the ring is at {signed(self.anchor)}."

    def draw(self, plane: Plane, colour: Colour) -> None:
        start, end = map(plane.pixel, self.stroke(plane.window))
        if self.kind == "reflect":
            plane.canvas.dashes([start, end], colour, 5, dash=13, needed=True)
        elif self.kind == "translate":
            plane.canvas.arrow(start, end, colour, 6, head=24, needed=True)
            plane.canvas.disc(start, 6, colour)
        else:
            plane.canvas.disc(start, 16, None, colour, 5, needed=True)
            plane.canvas.disc(start, 4, colour)


def random_motion(rng: Stream, window: Window, kind: str, hard: bool) -> Motion:
    """A motion near the origin. A mirror never lies on an axis, which would hide it."""
    x, y = rng.pick((-3, -2, -1, 1, 2, 3)), rng.integer(-3, 3)
    if kind == "reflect":
        step = rng.pick(((1, 1), (1, -1)) if hard else ((0, 1), (1, 0)))
        return Motion(kind, (0, y) if hard else (x, 0) if step[1] else (0, x), step)
    if kind != "translate":
        return Motion(kind, (x, y))
    tail, step = window.cell(rng), (x + (x > 0) - (x < 0), rng.pick((-4, -3, -2, -1, 1, 2, 3, 4)))
    require(window.holds((tail[0] + step[0], tail[1] + step[1])))
    return Motion(kind, tail, step)
