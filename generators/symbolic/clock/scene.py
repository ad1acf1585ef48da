"""Analog clocks. The numerals stand outside the ring of ticks, so no hand ever covers one."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from trace_tasks_core import LETTERS, Draws, Scene, Task
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, Segment, mix, on, option_cards, polar, rgb, rotated

from .times import HOUR, MINUTES_PER_ALARM_TICK, at_tick, between_numerals, hands

State = TypeVar("State")

ACCENTS = {
    "red": "#dc2626", "orange": "#ea6a0c", "amber": "#d19a06", "green": "#16a34a", "teal": "#0d9488",
    "cyan": "#0aa2cc", "blue": "#2563eb", "indigo": "#5b4fe0", "purple": "#9333ea", "pink": "#db2777",
}  # fmt: skip

CLOCK = Scene(
    "symbolic",
    "clock",
    axes={
        "scene_variant": ("classic", "minimal", "outline"),
        "style_variant": ("accented", "marker", "studio"),
        "accent_color_name": tuple(ACCENTS),
    },
)

# Half of each style's hand, from tip to tail, as (half width in hand widths, share of the length).
_HAND_SHAPES = {
    "accented": ((0.12, 1.0), (0.62, 0.2), (0.4, -0.04)),
    "marker": ((0.1, 1.0), (0.5, 0.93), (0.5, -0.04)),
    "studio": ((0.0, 1.0), (0.95, 0.8), (0.3, 0.78), (0.3, -0.08), (0.6, -0.1), (0.6, -0.2)),
}

# The turns that a dial can have, by the level's `most_tilt`.
_TILTS = {0: range(1), 75: range(-75, 76, 15), 90: range(-90, 91, 30), 165: range(-165, 166, 15)}


@dataclass(frozen=True)
class Dial:
    """What a clock shows. `alarm` is a time on the hour scale, and `tilt` turns the whole dial clockwise."""

    time: int
    second: int | None = None
    alarm: int | None = None
    tilt: int = 0


@dataclass(frozen=True)
class DrawnClock:
    id: str
    center_px: Point
    hour_tip_px: Point
    minute_tip_px: Point
    face_bbox_px: Box


Shown = Mapping[str, Dial | str]
"""The clocks and the texts of a picture, each under what a description calls it."""


class ClockTask(Task[State]):
    scene = CLOCK

    @abstractmethod
    def shown(self, state: State) -> Shown:
        """What the picture holds."""

    def in_words(self, state: State) -> str:
        lines = ["A dial has 60 ticks, five from each hour to the next."]
        for name, held in self.shown(state).items():
            lines.append(f'{name} reads "{held}".' if isinstance(held, str) else _dial_in_words(name, held))
        return "\n".join(lines)


class DialTask(ClockTask[Dial]):
    """A task about one large clock."""

    def shown(self, state: Dial) -> Shown:
        return {"The clock": state}

    def draw(self, state: Dial, look: Look) -> Canvas:
        return draw_single(state, look)


def _dial_in_words(name: str, dial: Dial) -> str:
    pointing = {"hour": between_numerals(dial.time), "minute": at_tick(dial.time % HOUR)}
    if dial.second is not None:
        pointing["second"] = at_tick(dial.second)
    if dial.alarm is not None:
        pointing["alarm"] = at_tick(dial.alarm // MINUTES_PER_ALARM_TICK)
    way = "clockwise" if dial.tilt > 0 else "counterclockwise"
    face = f"a dial that is turned {abs(dial.tilt)} degrees {way}" if dial.tilt else "an upright dial"
    sentences = [f"Its {hand} hand is {where}." for hand, where in pointing.items()]
    return " ".join([f"{name} has {face}.", *sentences])


def shown_options(held: Iterable[Dial | str]) -> Shown:
    """What the options A, B and so on hold."""
    return {f"Option {letter}": option for letter, option in zip(LETTERS, held, strict=False)}


def random_tilt(draws: Draws) -> int:
    """A turn of the whole dial, up to the level's `most_tilt` either way."""
    return draws.setup.pick(_TILTS[draws.level.most_tilt])


def accent_of(look: Look) -> Colour:
    """The look's accent, in a shade that reads in its theme."""
    return look.theme.readable(rgb(ACCENTS[look["accent_color_name"]]))


def drawn(canvas: Canvas, name: str) -> DrawnClock:
    """Where a clock landed."""
    face = canvas.places[f"{name}.face"]
    return DrawnClock(name, face.center, canvas.places[f"{name}.hour"][1], canvas.places[f"{name}.minute"][1], face)


@lru_cache(maxsize=256)
def _rays(tilt: int) -> list[Point]:
    return [polar((0, 0), 1, tilt + 6 * tick) for tick in range(60)]


@lru_cache(maxsize=1024)
def _ticks(tilt: int, ring: int, unit: float) -> tuple[list[Segment], list[Segment]]:
    """The minute ticks and the hour ticks, around the origin."""
    inners = [ring - (4.5 if tick % 5 else 10) * unit for tick in range(60)]
    ticks = [((u * ring, v * ring), (u * inner, v * inner)) for (u, v), inner in zip(_rays(tilt), inners, strict=True)]
    return [ray for tick, ray in enumerate(ticks) if tick % 5], ticks[::5]


def _face(canvas: Canvas, look: Look, center: Point, radius: int, tilt: int) -> float:
    """Draw the case, the numerals and the ticks, and return the radius that the ticks reach in to."""
    theme, accent, variant, style = look.theme, accent_of(look), look["scene_variant"], look["style_variant"]
    trim = theme.ink if style == "studio" else accent
    size = max(14, round(radius * 0.075) * 2)
    ring, numerals = round(radius - 1.6 * size - 2), theme.ink
    if variant == "classic":
        canvas.disc(center, radius, trim)
        canvas.disc(center, ring + 3, theme.panel)
        numerals = on(trim)
    elif variant == "minimal":
        canvas.disc(center, radius, theme.tint(trim))
    else:
        canvas.disc(center, radius, None, trim, 2 + radius // 90)
        canvas.disc(center, ring + 1, None, theme.line, 1.5)
    (x, y), rays, reach = center, _rays(tilt), (radius + ring + 1) / 2
    for hour in range(3, 13, 3) if variant == "minimal" else range(1, 13):
        u, v = rays[hour % 12 * 5]
        canvas.text(str(hour), (x + u * reach, y + v * reach), size, numerals, bold=style != "studio")
    unit = radius / 100
    minor, major = _ticks(tilt, ring, unit)
    bold, colour = (3.6, accent) if style == "marker" else (2.2, theme.ink)
    canvas.lines(minor, theme.muted, max(1.5, unit), round_ends=False, origin=center, needed=True)
    canvas.lines(major, colour, bold * unit, round_ends=False, origin=center, needed=True)
    return ring - 5 * unit


def draw_clock(canvas: Canvas, look: Look, name: str, room: Box, dial: Dial) -> None:
    """Draw the largest clock that fits, and place `<name>.face`, `<name>.hour`, `<name>.hour_tip` and so on."""
    theme, accent, style = look.theme, accent_of(look), look["style_variant"]
    radius = int(min(room.width, room.height)) // 8 * 4
    center = (round(room.center[0]), round(room.center[1]))
    reach, unit = _face(canvas, look, center, radius, dial.tilt), radius / 100
    canvas.place(f"{name}.face", Box.at(center, 2 * radius))

    def tip(hand: str, angle: float, length: float) -> Point:
        end = polar(center, length, angle + dial.tilt)
        step = 360 / (12 if hand == "hour" else 60)
        misread = [polar(center, length, angle + dial.tilt + turn) for turn in (-step, step)]
        canvas.place(f"{name}.{hand}", (center, end), rivals=misread)
        canvas.place(f"{name}.{hand}_tip", end, rivals=misread)
        return end

    if dial.alarm is not None:
        end, angle = tip("alarm", dial.alarm / 2, reach - 4 * unit), dial.alarm / 2 + dial.tilt
        canvas.dashes([center, polar(end, -10 * unit, angle)], accent, 1.6 * unit, needed=True)
        canvas.polygon(rotated([(0, 0), (3.5, 11), (-3.5, 11)], angle, end, unit), accent, needed=True)
    plain = style != "accented" or dial.second is not None or dial.alarm is not None
    hour, minute = hands(dial.time)
    for hand, angle, length, width, colour in (
        ("hour", hour, 0.6 * reach, 7.5, theme.ink),
        ("minute", minute, reach, 4.4, theme.ink if plain else accent),
    ):
        half = [(across * width * unit, -share * length) for across, share in _HAND_SHAPES[style]]
        canvas.polygon(rotated(half + [(-x, y) for x, y in half[::-1]], angle + dial.tilt, center), colour, needed=True)
        tip(hand, angle, length)
    if dial.second is not None:
        canvas.line(center, tip("second", dial.second * 6, reach + 2 * unit), accent, max(2, unit), needed=True)
    canvas.disc(center, 5 * unit, mix(accent, theme.panel, 0.2), theme.ink, 1.5 * unit)


def draw_single(dial: Dial, look: Look) -> Canvas:
    """One large clock, named `clock`."""
    canvas = look.canvas(*look.layout.pick(((672, 672), (896, 672), (672, 896))))
    side = look.layout.pick((480, 528, 576, 624))
    draw_clock(canvas, look, "clock", look.somewhere(canvas.box.inset(16), side, side), dial)
    return canvas


def draw_options(canvas: Canvas, look: Look, boxes: Sequence[Box], times: Sequence[int]) -> None:
    """Lettered cards that each hold a clock. The letter sits in the corner that the round face leaves free."""
    option_cards(canvas, boxes, accent_of(look))
    for letter, box, time in zip("ABCDEFGH", boxes, times, strict=False):
        side = min(box.width, box.height) - 14
        spare = max(box.width, box.height) - side
        side -= max(0, 44 - spare) * 0.6
        corner = Box(box.x1 - 7 - side, box.y1 - 7 - side, box.x1 - 7, box.y1 - 7)
        pull = (max(0, box.width - side - 50) / 2, max(0, box.height - side - 50) / 2)
        draw_clock(canvas, look, f"option_{letter}", corner.moved(-pull[0], -pull[1]), Dial(time))


def draw_wall(times: Sequence[int], look: Look) -> Canvas:
    """Three to six lettered clocks."""
    columns, rows, size = look.layout.pick(_WALLS[len(times)])
    canvas = look.canvas(*size)
    cells = look.margins(canvas.box, 12, 36).grid(columns, rows, look.layout.integer(10, 22))
    draw_options(canvas, look, [cells[i] for i in sorted(look.layout.sample(range(len(cells)), len(times)))], times)
    return canvas


_SIX = ((3, 2, (896, 672)), (2, 3, (672, 896)), (3, 2, (1120, 672)))
_WALLS = {
    3: ((3, 1, (1120, 448)), (2, 2, (672, 672)), (2, 2, (896, 672))),
    4: ((4, 1, (1344, 448)), (2, 2, (672, 672)), (2, 2, (896, 672)), (2, 2, (672, 896))),
    5: _SIX,
    6: _SIX,
}
