"""An analog meter. The numerals stand outside the ticks, so the needle never covers one."""

from dataclasses import dataclass

from trace_tasks_core.draw import NAMED, Box, Canvas, Look, Point, polar, rotated, sin

from .multimeter import draw_multimeter
from .scales import Dial, Scale, Setting
from .scene import amount, body_colour, corner_radius

_MOST_POSITIONS = 6
"""All that the plain meter's small switch has room for."""


@dataclass(frozen=True)
class Meter:
    """Ticks are counted from zero. The numerals run up to `printed_range`, and the last tick means `full_scale`.

    A `multimeter` has several scales. The other fields then speak of the one in use, and `numbered_every` is 0.
    """

    unit: str
    first_tick: int
    last_tick: int
    numbered_every: int
    printed_range: float
    switch_ranges: tuple[float, ...]
    full_scale: float
    needle_tick: int
    multimeter: Dial | None = None

    @property
    def dial(self) -> Dial:
        """The scales and the switch, whichever kind of meter this is."""
        if self.multimeter:
            return self.multimeter
        numbered = range(self.first_tick, self.last_tick + 1, self.numbered_every)
        numerals = tuple(self.printed_range * tick / self.last_tick for tick in numbered)
        scale = Scale(self.unit, "even", 0, numerals, (self.numbered_every,) * (len(numerals) - 1))
        settings = tuple(Setting(self.unit, self.unit, full_scale) for full_scale in self.switch_ranges)
        return Dial((scale,), settings, self.switch_ranges.index(self.full_scale) if settings else None)


def _switch(canvas: Canvas, meter: Meter, center: Point) -> None:
    theme, count = canvas.theme, len(meter.switch_ranges)
    canvas.disc(center, 42, theme.panel, theme.ink, 3)
    numerals = {}
    for position, value in enumerate(meter.switch_ranges):
        angle = (position - (count - 1) / 2) * 48
        canvas.disc(polar(center, 52, angle), 3.5, theme.ink)
        numerals[value] = canvas.text(amount(value), polar(center, 76 + 12 * abs(sin(angle)), angle), 19, bold=True)
        if value == meter.full_scale:
            canvas.arrow(polar(center, -28, angle), polar(center, 39, angle), theme.accent, 9, needed=True)
    canvas.text("RANGE", (center[0], center[1] + 60), 15)
    chosen = numerals.pop(meter.full_scale)
    canvas.place("range", chosen, rivals=list(numerals.values()))


def draw_meter(meter: Meter, look: Look) -> Canvas:
    """Places `pivot`, `needle_tip` and `range`: the number that gives the full scale."""
    if meter.multimeter or look["make"] != "plain" or len(meter.switch_ranges) > _MOST_POSITIONS:
        return draw_multimeter(meter.dial, meter.needle_tick - meter.first_tick, look)
    theme, rng, corner = look.theme, look.layout, corner_radius(look)
    width, height, half = rng.pick(((672, 672, 55), (896, 672, 70), (896, 896, 48), (1120, 672, 80)))
    canvas, foot = look.canvas(width, height), 180 if meter.switch_ranges else 100
    radius = int(min((width / 2 - 104) / sin(half), height - foot - 170)) // 20 * 20 - rng.pick((0, 20))
    case = look.somewhere(canvas.box.inset(10), 2 * round(radius * sin(half)) + 188, radius + foot + 140)
    window, base = case.inset(16).cut_top(radius + 118)
    canvas.rect(case, body_colour(look), theme.ink, 3, radius=corner)
    canvas.rect(window, theme.panel, theme.line, 2, radius=corner * 0.6)
    canvas.text(meter.unit, (window.x0 + 24, window.y0 + 24), 38, anchor="lt", bold=True)
    pivot, ticks = (window.center[0], window.y1 - 38), range(meter.first_tick, meter.last_tick + 1)
    angles = {tick: half * (2 * at / (len(ticks) - 1) - 1) for at, tick in enumerate(ticks)}
    every = meter.numbered_every
    lengths = [26 if tick % every == 0 else 20 if tick % 5 == 0 == every % 5 else 13 for tick in ticks]
    rays = [
        (polar((0, 0), radius, a), polar((0, 0), radius + n, a)) for a, n in zip(angles.values(), lengths, strict=True)
    ]
    canvas.wedge(pivot, radius - 16, -half, half, theme.tint(theme.accent), inner=radius - 36)
    canvas.lines(rays, theme.ink, 2, round_ends=False, origin=pivot, needed=True)
    canvas.arc(pivot, radius, -half, half, theme.ink, 2)
    numerals = []
    for tick in ticks[::every]:
        at = polar(pivot, radius + 44 + 10 * abs(sin(angles[tick])), angles[tick])
        numerals.append(canvas.text(amount(meter.printed_range * tick / meter.last_tick), at, 20, bold=True))
    canvas.place("range", numerals[-1], rivals=numerals[:-1])
    needle = [(-1.1, -radius - 3), (1.1, -radius - 3), (4, 0), (-4, 0)]
    canvas.polygon(rotated(needle, angles[meter.needle_tick], pivot), theme.accent, needed=True)
    beside = [polar(pivot, radius + 3, angles[tick]) for tick in ticks if abs(tick - meter.needle_tick) == 1]
    canvas.place("needle_tip", polar(pivot, radius + 3, angles[meter.needle_tick]), rivals=beside)
    canvas.place("pivot", pivot)
    canvas.disc(pivot, 17, theme.grid, theme.ink, 3)
    knob, *posts = rng.pick(((0.5, 0.13, 0.87), (0.28, 0.66, 0.86), (0.72, 0.14, 0.34)))
    for across, colour in zip(posts, (theme.muted, NAMED["red"]), strict=True):
        post = Box.at(base.point(across, 0.6), 52).snapped().center
        canvas.disc(post, 26, colour, theme.ink)
        canvas.disc(post, 10, theme.panel, theme.ink)
    if meter.switch_ranges:
        _switch(canvas, meter, (round(base.point(knob, 0)[0]), base.y0 + 100))
    return canvas
