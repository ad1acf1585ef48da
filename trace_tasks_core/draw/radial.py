"""A plot bent into a ring: its slots run clockwise from a gap at the top, and its values grow outwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from .canvas import Canvas
from .colours import Colour, mix
from .geometry import Box, Point, Segment, polar
from .plot import FIRM_INKS, TICK_SIZE
from .rulers import Ruler

RADIAL_ROOM = (1280, 1130)

_MOST_SLOTS, _MOST_LABELS = 96, 24
_MOST_VALUES = 80
"""They then lie 5 px apart, which leaves more than 4 px when marks are snapped to half pixels."""

_HOLE, _RIM = 130, 530
_GAP_DEGREES = 15
_TICK, _LABELLED_TICK, _LABEL_GAP = 5, 10, 16
_NUMBER_PITCH = 28


def _bearing(slot: int, slots: int) -> float:
    return _GAP_DEGREES + (360 - 2 * _GAP_DEGREES) * slot / (slots - 1)


@dataclass(frozen=True)
class RadialPlot:
    center: Point
    scale: Ruler
    slots: int
    label_every: int = 1

    @property
    def box(self) -> Box:
        return Box.at(self.center, 2 * _RIM)

    @property
    def base(self) -> int:
        """The value that bars grow from."""
        return max(0, self.scale.minimum)

    def radius(self, value: float) -> float:
        return _HOLE + (_RIM - _HOLE) * (value - self.scale.minimum) / (self.scale.maximum - self.scale.minimum)

    def at(self, slot: int, value: float) -> Point:
        """The pixel of a value in a slot."""
        return polar(self.center, self.radius(value), _bearing(slot, self.slots))


def fits_a_ring(scale: Ruler, slots: int, label_every: int) -> bool:
    """Whether a ring can keep so many values, slots and labels apart."""
    return scale.lines * scale.parts <= _MOST_VALUES and slots <= min(_MOST_SLOTS, _MOST_LABELS * label_every)


def radial_plot(
    canvas: Canvas, room: Box, labels: Sequence[str], scale: Ruler, titles: tuple[str, str], label_every: int = 1
) -> RadialPlot:
    """As `category_plot`, in a room of `RADIAL_ROOM`. Then call `rule_rings`."""
    x, y = round(room.center[0]), round(room.center[1])
    plot = RadialPlot((x, y), scale, len(labels), label_every)
    for slot in range(0, len(labels), label_every):
        at = polar(plot.center, _RIM + _LABEL_GAP, _bearing(slot, plot.slots))
        across, down = (at[0] - x) / _RIM, (at[1] - y) / _RIM
        anchor = _side(across, "rml") + _side(down, "bmt")
        canvas.place(f"label_{slot}", canvas.text(labels[slot], at, TICK_SIZE, anchor=anchor))
    slots, values = titles
    canvas.text(values, (x, y - 12), 16, canvas.theme.muted, bold=True)
    canvas.text(f"by {slots.lower()}", (x, y + 12), 16, canvas.theme.muted)
    return plot


def _side(offset: float, anchors: str) -> str:
    """The anchor that keeps a label outside the rim."""
    return anchors[1 + (offset > 0.2) - (offset < -0.2)]


def rule_rings(canvas: Canvas, plot: RadialPlot, ground: Colour) -> None:
    """Draw the gridlines over a ground, number them in the gap, and give each slot a tick on the rim."""
    theme, scale, center = canvas.theme, plot.scale, plot.center
    strong, faint = (mix(ground, theme.ink, ink) for ink in FIRM_INKS)
    _spokes(canvas, plot, ground)
    every = max(scale.number_every, -(-_NUMBER_PITCH * scale.lines // (_RIM - _HOLE)))
    values = range(scale.minimum, scale.maximum + 1, scale.step)
    numbered = [value for value in values if value // scale.step % every == 0]
    for value in values:
        colour, width = (theme.line, 2) if value == plot.base else (strong if value in numbered else faint, 1)
        canvas.disc(center, plot.radius(value) + width / 2, None, colour, width)
    for value in numbered:
        at = center[0], center[1] - plot.radius(value)
        canvas.rect(Box.at(at, canvas.measure(str(value), TICK_SIZE) + 6, 18), theme.panel)
        canvas.text(str(value), at, TICK_SIZE, theme.muted)


def _spokes(canvas: Canvas, plot: RadialPlot, ground: Colour) -> None:
    """A faint line ties each slot to its tick, and a firmer one each label to its slot."""
    ink, center = canvas.theme.ink, plot.center
    spokes, ticks = _spoke_lines(plot.slots, plot.label_every)
    canvas.lines(spokes, mix(ground, ink, 0.14), 1, round_ends=False, origin=center)
    canvas.lines(spokes[:: plot.label_every], mix(ground, ink, 0.4), 1, round_ends=False, origin=center)
    canvas.lines(ticks, ink, 1.5, round_ends=False, origin=center)


@lru_cache(maxsize=64)
def _spoke_lines(slots: int, label_every: int) -> tuple[list[Segment], list[Segment]]:
    spokes, ticks = [], []
    for slot in range(slots):
        tick = _TICK if slot % label_every else _LABELLED_TICK
        hole, rim, tip = (polar((0, 0), radius, _bearing(slot, slots)) for radius in (_HOLE, _RIM, _RIM + tick))
        spokes.append((hole, rim))
        ticks.append((rim, tip))
    return spokes, ticks
