"""Draws what lies on a scatter plot: markers, letters and the dashed line."""

from functools import cache

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, on, polar
from trace_tasks_core.draw.plot import MARKERS, marker

POINT_STYLES = ("solid", "outlined", "hollow")

_GROUPS = 4
_LETTERED_RADIUS = 13
_LETTER_SIZE, _LETTER_LIFT = 15, 17
_LETTER_GROUND = (20, 18)
"""The patch that is cleared of gridlines behind a letter."""
_GROUP_RADIUS, _SMALL_RADIUS, _TINY_RADIUS = 6, 5, 3.5
_TINY_PITCH = 5
_CENTRED_MARKERS = ("circle", "square", "diamond", "cross")
"""A triangle's middle is too vague for a fine grid."""
_HALVED = {"circle": (24, 45, 5.5), "diamond": (4, 0, 6.5), "square": (4, 45, 6.5)}
"""For each shape that can be half filled: its corners, the bearing of the first, and their distance."""
_HALO = 7.5


@cache
def _corners(shape: str, group: int) -> list[Point]:
    """A halved marker's outline, starting where the group's filled half does."""
    count, first, radius = _HALVED[shape]
    return [polar((0, 0), radius, first + 90 * group + 360 * corner / count) for corner in range(count)]


class Pen:
    """How one plot's points are drawn. Only a fine grid has a `pitch`, and its points are small."""

    def __init__(self, canvas: Canvas, look: Look, pitch: int | None, grouped: bool, lookalikes: bool) -> None:
        rng, self._canvas, self._style = look.layout, canvas, look["point_style"]
        self._colours = rng.sample(canvas.theme.series[:6], _GROUPS)
        self._shapes = rng.sample(_CENTRED_MARKERS if pitch else MARKERS, _GROUPS)
        self._radius: float = rng.pick((8, 9))
        self._is_fine, self._lookalikes = bool(pitch), lookalikes
        self._nudge = 0.5 * self._is_fine  # to the middle of a gridline's pixel
        if pitch:
            self._radius = _GROUP_RADIUS if grouped else _TINY_RADIUS if pitch <= _TINY_PITCH else _SMALL_RADIUS
        if lookalikes or (pitch and not grouped):
            self._shapes[0] = rng.pick(tuple(_HALVED))

    def _nudged(self, at: Point) -> Point:
        return at[0] + self._nudge, at[1] + self._nudge

    def mark(self, group: int, at: Point) -> float:
        """A group's marker. Returns its size."""
        canvas, theme, center = self._canvas, self._canvas.theme, self._nudged(at)
        if not canvas.paints:
            return 2 * self._radius
        if self._lookalikes:
            corners = [(center[0] + x, center[1] + y) for x, y in _corners(self._shapes[0], group)]
            colour = theme.readable(self._colours[0])
            canvas.disc(center, _HALO, theme.panel)
            canvas.polygon(corners, None, colour, 1.25, needed=True)
            canvas.polygon(corners[: len(corners) // 2 + 1], colour)
        else:
            colour, outline = self._colours[group], theme.ink if self._style == "outlined" else None
            fill, rim = (theme.panel, colour) if self._style == "hollow" else (colour, outline)
            marker(canvas, self._shapes[group], center, self._radius, fill, rim, halo=self._is_fine)
        return 2 * self._radius

    def lettered(self, letter: str, group: int, at: Point, ground: Colour) -> float:
        """A disc that holds a letter or, on a fine grid, a marker under one. Returns its size."""
        canvas, theme = self._canvas, self._canvas.theme
        if self._is_fine:
            above = at[0], at[1] - _LETTER_LIFT
            canvas.rect(Box.at(above, *_LETTER_GROUND), ground)
            canvas.text(letter, above, _LETTER_SIZE, bold=True)
            return self.mark(group, at)
        colour, is_solid = legible(self._colours[0], on(theme.ink)), self._style == "solid"
        fill, rim = (colour, None) if is_solid else (theme.panel, colour)
        canvas.disc(at, _LETTERED_RADIUS, fill, rim, 3, needed=True)
        canvas.text(letter, at, 16, on(colour) if is_solid else theme.ink, bold=True)
        return 2 * _LETTERED_RADIUS

    def dashes(self, start: Point, end: Point) -> None:
        ends, width = [self._nudged(start), self._nudged(end)], 1.75 if self._is_fine else 2.5
        self._canvas.dashes(ends, self._canvas.theme.ink, width, dash=10, needed=True)
