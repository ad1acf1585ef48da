"""A vernier caliper, with its scales enlarged until the ticks beside the aligned one miss by 4 px or more."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, mix, on, rgb

from .scene import amount, body_colour, corner_radius, screw

MM = 100
"""In hundredths of a millimeter."""

_ONE_ROW = 10
"""The most divisions of a vernier that fit in one row."""
_MISSES = {20: 5, 25: 4}
"""For a longer vernier, by how many pixels the next tick misses."""
_HEADING, _MAIN_BAND, _VERNIER_BAND, _ROW = 44, 90, 88, 196
_ALLOYS = {"school": rgb("#e3c877"), "laboratory": rgb("#d3d7dc"), "industrial": rgb("#2f3338")}


@dataclass(frozen=True)
class Caliper:
    """The vernier's divisions span one fewer of the main scale's, each of which is `main_hundredths` of a millimeter.

    A reading is its whole tenths of a millimeter, rounded down, and then so many hundredths more.
    """

    vernier_divisions: int
    numbered_every: int
    numbered_in: Literal["mm", "cm"]
    shown_tenths: int
    closed_tenths: int | None
    shown_hundredths: int = 0
    closed_hundredths: int = 0
    main_hundredths: int = MM

    @property
    def shown(self) -> int:
        """The reading on the object, in hundredths."""
        return 10 * self.shown_tenths + self.shown_hundredths

    @property
    def error(self) -> int:
        """The reading with the jaws closed, in hundredths."""
        return 10 * (self.closed_tenths or 0) + self.closed_hundredths

    @property
    def step(self) -> int:
        """What one division of the vernier adds, in hundredths."""
        return self.main_hundredths // self.vernier_divisions

    @property
    def views(self) -> dict[str, int]:
        """The reading in each enlarged view."""
        return ({"closed": self.error} if self.error else {}) | {"measuring": self.shown}

    @property
    def rows(self) -> int:
        """How many rows each enlarged view takes."""
        return 1 if self.vernier_divisions <= _ONE_ROW else 2

    def aligned(self, tenths: int, hundredths: int = 0) -> int:
        """Which tick of the vernier meets a tick of the main scale, at this reading."""
        return (10 * tenths + hundredths) % self.main_hundredths // self.step


class _Finish(NamedTuple):
    beam: Colour
    slider: Colour
    engraving: Colour


def _finish(look: Look) -> _Finish:
    theme, metal = look.theme, body_colour(look)
    if look["make"] == "plain" or theme.textbook:
        return _Finish(metal, mix(metal, theme.panel, 0.6), theme.ink)
    alloy = _ALLOYS[look["make"]]
    return _Finish(alloy, mix(alloy, on(alloy), 0.13), on(alloy))


def _whole(canvas: Canvas, look: Look, caliper: Caliper, box: Box, finish: _Finish) -> None:
    """The caliper around its workpiece, at 5 px a millimeter."""
    theme, left, top, is_plain = look.theme, box.x0 + 44, box.y0 + 40, look["make"] == "plain"
    jaw, marks = left + (caliper.shown - caliper.error) // 20, theme.muted if is_plain else finish.engraving
    piece = mix(theme.panel, look.layout.pick(theme.series), 0.7)
    canvas.rect(Box(left, top + 84, jaw, top + 128), piece, theme.ink, radius=corner_radius(look) / 3)
    canvas.rect(Box(left - 44, top, box.x1, top + 46), finish.beam, theme.ink, radius=4)
    for x, side, fill in ((left, -1, finish.beam), (jaw, 1, finish.slider)):
        lower = [(0, 45), (43, 45), (36, 104), (10, 144), (0, 144)]
        for outline in (lower, [(0, 1), (0, -38), (-9, -28), (-13, 1)]):
            canvas.polygon([(x + side * across, top + down) for across, down in outline], fill, theme.ink)
    for mm in range(141):
        x = left + 30 + 5 * mm
        canvas.line((x, top + (12 if mm % 10 == 0 else 23)), (x, top + 34), marks, 1)
    canvas.rect(Box(jaw - 14, top - 10, jaw + 112, top + 6), finish.slider, theme.ink, radius=3)
    canvas.rect(Box(jaw, top + 34, jaw + 112, top + 64), finish.slider, theme.ink, radius=3)
    canvas.rect(Box(jaw + 62, top - 24, jaw + 90, top - 8), theme.grid, theme.ink, radius=3)
    if not is_plain:
        canvas.disc((jaw + 104, top + 74), 13, theme.grid, theme.ink)
        screw(canvas, look, (left - 22, top + 23))
    ticks = min(caliper.vernier_divisions, _ONE_ROW)
    for tick in range(ticks + 1):
        x = left + 30 + caliper.shown / 20 + tick * (5 - 5 / ticks)
        canvas.line((x, top + 36), (x, top + 45), marks, 1)
    canvas.rect(Box(jaw + 14, top + 10, jaw + 96, top + 56), None, theme.accent, 3, radius=8)


def _main_scale(canvas: Canvas, caliper: Caliper, band: Box, origin: int, division_px: int, finish: _Finish) -> None:
    """`origin` is where the scale's zero would lie."""
    canvas.rect(band.inset(3, 0), finish.beam)
    numbered_every, edge = MM * min(caliper.numbered_every, 5), band.y1
    for tick in range(max(0, int(band.x0 - origin) // division_px), int(band.x1 - origin) // division_px + 1):
        x, hundredths = origin + tick * division_px, tick * caliper.main_hundredths
        numbered = hundredths % numbered_every == 0
        length = 46 if numbered else 20 if hundredths % MM else 30
        if band.x0 + 10 < x < band.x1 - 10:
            canvas.line((x, edge - length), (x, edge), finish.engraving, 2, needed=True)
        if numbered and band.x0 + 30 < x < band.x1 - 30:
            numeral = hundredths / MM / (10 if caliper.numbered_in == "cm" else 1)
            canvas.text(amount(numeral), (x, edge - 65), 21, finish.engraving, bold=True)


def _plate(canvas: Canvas, caliper: Caliper, band: Box, ticks: dict[int, int], finish: _Finish) -> None:
    """`ticks` are those in this row, with where each lies. The plate runs off the band where the vernier goes on."""
    left = ticks[0] - 56 if 0 in ticks else band.x0 + 3
    right = ticks[caliper.vernier_divisions] + 56 if caliper.vernier_divisions in ticks else band.x1 - 3
    canvas.rect(band._replace(x0=left, x1=right), finish.slider, canvas.theme.line, 1, radius=4)


def _vernier(canvas: Canvas, caliper: Caliper, edge: float, ticks: dict[int, int], finish: _Finish) -> None:
    for tick, x in ticks.items():
        numbered = tick % caliper.numbered_every == 0
        canvas.line((x, edge), (x, edge + (44 if numbered else 30)), finish.engraving, 2, needed=True)
        if numbered:
            canvas.text(amount(tick * caliper.step / 10), (x, edge + 64), 21, finish.engraving, bold=True)


def _enlarged(canvas: Canvas, look: Look, caliper: Caliper, box: Box, finish: _Finish, name: str) -> None:
    """Places `<name>.zero` and `<name>.aligned`, where those ticks of the vernier touch the main scale."""
    theme, rng, count, reading = look.theme, look.layout, caliper.vernier_divisions, caliper.views[name]
    if caliper.rows == 1:
        division_px = rng.pick((50, 60) if box.width > 950 else (50,)) + (30 if count == 5 else 0)
        pitch = division_px - division_px // count
        rows = [(range(count + 1), round(box.x0 + 100 + (box.width - count * pitch - 200) * rng.uniform()))]
    else:
        division_px = _MISSES[count] * count
        pitch, cut = division_px - _MISSES[count], count // 2 + 1
        # The cut falls midway between two of the vernier's ticks, so no pair is parted or shown twice.
        half = pitch // 2
        rows = [
            (range(cut), int(box.x1) + half - cut * pitch),
            (range(cut, count + 1), int(box.x0) + half - cut * pitch),
        ]
    canvas.rect(box, theme.panel, theme.accent, 3, radius=corner_radius(look) / 2)
    heading = "Jaws closed" if name == "closed" else "Measuring"
    canvas.text(heading, (box.x0 + 20, box.y0 + 24), 19, anchor="lm", bold=True)
    fineness = f", vernier {amount(caliper.step / MM)} mm" if caliper.step < 10 else ""
    canvas.text(f"main scale in {caliper.numbered_in}{fineness}", (box.x1 - 20, box.y0 + 24), 19, anchor="rm")
    for row, (ticks, zero) in enumerate(rows):
        edge, xs = box.y0 + _HEADING + _MAIN_BAND + _ROW * row, {tick: zero + tick * pitch for tick in ticks}
        origin = zero - reading * division_px // caliper.main_hundredths
        _plate(canvas, caliper, box._replace(y0=edge, y1=edge + _VERNIER_BAND), xs, finish)
        _main_scale(canvas, caliper, box._replace(y0=edge - _MAIN_BAND, y1=edge), origin, division_px, finish)
        _vernier(canvas, caliper, edge, xs, finish)
        for role, tick in (("zero", 0), ("aligned", caliper.aligned(0, reading))):
            if tick in xs:
                canvas.place(f"{name}.{role}", (xs[tick], edge), spacing=(pitch, _HEADING + _ROW))


def draw_caliper(caliper: Caliper, look: Look) -> Canvas:
    """The whole caliper, above or below the enlarged views `measuring` and, with a zero error, `closed`."""
    views, view_height = caliper.views, _HEADING + _ROW * caliper.rows
    if caliper.rows == 1:
        canvas = look.canvas(look.layout.pick((896, 1120)), 448 + 224 * len(views))
        bands = look.margins(canvas.box, 14, 36).grid(1, len(views) + 1, 12)
        finish, whole = _finish(look), bands.pop(look.layout.pick((0, -1)))
    else:
        canvas = look.canvas(1568 if caliper.vernier_divisions > 20 else 1344, 224 + 448 * len(views))
        room = look.margins(canvas.box, 10, 80)._replace(y0=10, y1=canvas.height - 10)
        finish, (whole, rest) = _finish(look), room.cut_top(192, 8)
        if look.layout.chance():
            rest, whole = room.cut_top(rest.height, 8)
        bands = rest.grid(1, len(views), 12)
    _whole(canvas, look, caliper, look.somewhere(whole, 800, 188), finish)
    for name, band in zip(views, bands, strict=True):
        _enlarged(canvas, look, caliper, look.somewhere(band, band.width, view_height), finish, name)
    return canvas
