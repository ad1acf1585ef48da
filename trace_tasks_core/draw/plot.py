"""Axes and gridlines. Gridlines are a whole number of pixels apart, so a value on one is drawn exactly on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .canvas import Canvas
from .colours import Colour, mix
from .geometry import Box, Point, rotated
from .rulers import Ruler

TICK_SIZE = 16
GRID_STEPS = (1, 2, 5, 10, 20, 25, 50)
FIRM_INKS = (0.52, 0.3)
"""The share of ink in a numbered gridline, and in another, where values are read between them."""

_INKS = (0.38, 0.23)
_TITLE, _GAP, _HEADROOM = 28, 10, 26
_TICK, _LABELLED_TICK = 3, 6


class Scale(NamedTuple):
    """An axis from zero to `maximum`, with a gridline every `step`."""

    step: int
    maximum: int

    @property
    def lines(self) -> int:
        return self.maximum // self.step

    @property
    def minimum(self) -> int:
        return 0

    @property
    def parts(self) -> int:
        return 1

    @property
    def number_every(self) -> int:
        return 1


@dataclass(frozen=True)
class Plot:
    """A value axis and `slots` equal places across it: left to right, or top to bottom if `horizontal`."""

    box: Box
    scale: Scale | Ruler
    slots: int
    horizontal: bool = False
    label_every: int = 1

    @property
    def base(self) -> int:
        """The value that bars grow from: zero, or the start of an axis that leaves zero out."""
        return max(0, self.scale.minimum)

    @property
    def pitch(self) -> float:
        """The pixels between neighbouring slots."""
        return (self.box.height if self.horizontal else self.box.width) / self.slots

    @property
    def spacing(self) -> tuple[float, float]:
        """The pixels between neighbouring slots and between neighbouring gridlines, as x and y."""
        step = (self.box.width if self.horizontal else self.box.height) / self.scale.lines
        return (step, self.pitch) if self.horizontal else (self.pitch, step)

    def at(self, slot: int, value: float, shift: float = 0) -> Point:
        """The pixel of a value in the middle of a slot, or `shift` pixels further along the slots."""
        box, across = self.box, round((slot + 0.5) * self.pitch + shift)
        along, whole = value - self.scale.minimum, self.scale.maximum - self.scale.minimum
        if self.horizontal:
            return box.x0 + round(box.width * along / whole), box.y0 + across
        return box.x0 + across, box.y1 - round(box.height * along / whole)

    def bar(self, slot: int, low: float, high: float, thickness: float, shift: float = 0) -> Box:
        """A bar between two values."""
        half = int(thickness // 2)
        ends = Box.around([self.at(slot, low, shift), self.at(slot, high, shift)])
        return ends.inset(0, -half) if self.horizontal else ends.inset(-half, 0)

    def level(self, value: float) -> tuple[Point, Point]:
        """The ends of the line across the plot at a value."""
        (x, y), box = self.at(0, value), self.box
        return ((x, box.y0), (x, box.y1)) if self.horizontal else ((box.x0, y), (box.x1, y))


def category_plot(
    canvas: Canvas, room: Box, labels: Sequence[str], scale: Scale | Ruler, titles: tuple[str, str],
    horizontal: bool = False, label_every: int = 1,
) -> Plot:  # fmt: skip
    """Write the labels, placed as `label_<index>`, and the titles of the slots and the values. Then call `rule`.

    One label in `label_every` is written, starting with the first.
    """
    written, rungs = list(enumerate(labels))[::label_every], scale.lines * scale.parts
    widest = max(canvas.measure(label, TICK_SIZE) for label in labels)
    numbers = _number_width(canvas, scale)
    left = round(room.x0 + _TITLE + (widest if horizontal else numbers) + _GAP)
    if horizontal:
        right = left + (room.x1 - numbers - 4 - left) // rungs * rungs
        plot = Plot(Box(left, room.y0 + 8, right, room.y1 - _TITLE - 26), scale, len(labels), True, label_every)
        for index, label in written:
            at = (left - _GAP, plot.at(index, 0)[1])
            canvas.place(f"label_{index}", canvas.text(label, at, TICK_SIZE, anchor="rm"))
    else:
        right = room.x1 - (8 if label_every == 1 else round(widest / 2))  # a label may be wider than its slot
        size, rows = _label_layout(canvas, labels, (right - left) / len(labels) * label_every)
        bottom = round(room.y1 - _TITLE - _GAP - (20 * rows - 4 if rows else widest))
        top = bottom - (bottom - room.y0 - _HEADROOM) // rungs * rungs
        plot = Plot(Box(left, top, right, bottom), scale, len(labels), False, label_every)
        for index, label in written:
            x, y = plot.at(index, 0)[0], bottom + _GAP
            if rows:
                parts = enumerate(label.split() if rows == 2 else [label])
                boxes = [canvas.text(part, (x, y + 20 * row), size, anchor="mt") for row, part in parts]
            else:
                boxes = [canvas.text(label, (x, y), size, anchor="rm", turned=True)]
            canvas.place(f"label_{index}", boxes[0].union(*boxes))
    _titles(canvas, room, plot.box, *(titles[::-1] if horizontal else titles))
    return plot


def _number_width(canvas: Canvas, scale: Scale | Ruler) -> float:
    ends = (scale.minimum, scale.maximum) if scale.minimum else (scale.maximum,)
    return max(canvas.measure(str(end), TICK_SIZE) for end in ends)


def _label_layout(canvas: Canvas, labels: Sequence[str], pitch: float) -> tuple[int, int]:
    """The labels' size and their rows of text; no rows means that they are turned."""
    whole = max(canvas.measure(label, 1) for label in labels)
    word = max(canvas.measure(part, 1) for label in labels for part in label.split())
    layouts = ((TICK_SIZE, 1, whole, 14), (TICK_SIZE, 2, word, 9), (14, 1, whole, 7), (14, 2, word, 7))
    return next(((size, rows) for size, rows, width, gap in layouts if width * size + gap <= pitch), (TICK_SIZE, 0))


def _titles(canvas: Canvas, room: Box, box: Box, below: str, beside: str) -> None:
    canvas.text(below, (box.center[0], room.y1 - 4), 16, canvas.theme.muted, anchor="mb", bold=True)
    canvas.text(beside, (room.x0 + 2, box.center[1]), 16, canvas.theme.muted, anchor="mt", bold=True, turned=True)


def xy_plot(
    canvas: Canvas, room: Box, x: Scale | Ruler, y: Scale | Ruler, titles: tuple[str, str], fill: Colour | None = None
) -> tuple[Plot, Plot]:
    """Two ruled number axes with their titles. Returns the horizontal one, then the vertical one."""
    left = round(room.x0 + _TITLE + _number_width(canvas, y) + _GAP)
    bottom = round(room.y1 - _TITLE - 26)
    across, up = x.lines * x.parts, y.lines * y.parts
    right = left + (room.x1 - 22 - left) // across * across
    box = Box(left, bottom - (bottom - room.y0 - 14) // up * up, right, bottom)
    axes = Plot(box, x, 1, True), Plot(box, y, 1)
    canvas.rect(box, fill)
    for axis in axes:
        rule(canvas, axis)
    canvas.line(*axes[0].level(axes[0].base), canvas.theme.line, 2)
    _titles(canvas, room, box, *titles)
    return axes


def rule(canvas: Canvas, plot: Plot, *, slots: bool = False, ground: Colour | None = None) -> None:
    """Draw the gridlines, and number as many as fit, which are stronger. `slots` adds a line at each label.

    Given the `ground` that they cross, such as an area's fill, they are firm enough to read values between them.
    """
    theme, scale = canvas.theme, plot.scale
    for slot in range(0, plot.slots * slots, plot.label_every):
        ends = plot.at(slot, scale.minimum), plot.at(slot, scale.maximum)
        canvas.line(*ends, mix(ground or theme.panel, theme.ink, 0.12), 1)
    apart = (plot.box.width if plot.horizontal else plot.box.height) / scale.lines
    needs, asked = _number_width(canvas, scale) + 16 if plot.horizontal else 28, scale.number_every
    every = next((every for every in (asked, 2 * asked) if apart * every >= needs), 5 * asked)
    strong, faint = (mix(ground or theme.panel, theme.ink, ink) for ink in (FIRM_INKS if ground else _INKS))
    for value in range(scale.minimum, scale.maximum + 1, scale.step):
        (start, end), numbered = plot.level(value), value // scale.step % every == 0
        colour, width = (theme.line, 2) if value == plot.base else (strong if numbered else faint, 1)
        canvas.line(start, end, colour, width)
        if numbered:
            at, anchor = ((end[0], end[1] + _GAP), "mt") if plot.horizontal else ((start[0] - _GAP, start[1]), "rm")
            canvas.text(str(value), at, TICK_SIZE, theme.muted, anchor=anchor)
    if plot.label_every > 1:
        _slot_ticks(canvas, plot)


def _slot_ticks(canvas: Canvas, plot: Plot) -> None:
    """A tick to count each slot by, and a longer one that ties a label to its slot."""
    for slot in range(plot.slots):
        x, y = plot.at(slot, plot.scale.minimum)
        length, width = (_TICK, 1) if slot % plot.label_every else (_LABELLED_TICK, 2)
        canvas.line((x, y), (x - length, y) if plot.horizontal else (x, y + length), canvas.theme.ink, width)


def guide(canvas: Canvas, plot: Plot, value: float) -> None:
    """A dashed line across the plot at a value."""
    (x0, y0), (x1, y1) = plot.level(value)
    for offset in range(0, int(x1 - x0 + y1 - y0) - 8, 16):
        x, y = (x0, y0 + offset) if plot.horizontal else (x0 + offset, y0)
        canvas.line((x, y), (x, y + 8) if plot.horizontal else (x + 8, y), canvas.theme.ink, 2)


_OUTLINES = {
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "triangle": ((0, -1.3), (1.2, 0.85), (-1.2, 0.85)),
    "diamond": ((0, -1.3), (1.15, 0), (0, 1.3), (-1.15, 0)),
    "cross": tuple(
        corner for turn in range(4) for corner in rotated(((-0.4, -1.2), (0.4, -1.2), (0.4, -0.4)), 45 + 90 * turn)
    ),
}
MARKERS = ("circle", *_OUTLINES)


def marker(
    canvas: Canvas, shape: str, center: Point, radius: float, colour: Colour, outline: Colour | None = None, *,
    halo: bool = False,
) -> None:  # fmt: skip
    """A needed data point in one of the `MARKERS` shapes, which tell series apart without colour.

    A `halo` clears the lines around it, which would blur the outline of a small or hollow one.
    """
    if halo:
        _shape(canvas, shape, center, radius + 1, canvas.theme.panel, None, needed=False)
    _shape(canvas, shape, center, radius, colour, outline, needed=True)


def _shape(
    canvas: Canvas, shape: str, center: Point, radius: float, colour: Colour, outline: Colour | None, *, needed: bool
) -> None:
    if shape == "circle":
        canvas.disc(center, radius + bool(outline), colour, outline, 1.5, needed=needed)
    else:
        corners = [(center[0] + x * radius, center[1] + y * radius) for x, y in _OUTLINES[shape]]
        canvas.polygon(corners, colour, outline, 1.5, needed=needed)
