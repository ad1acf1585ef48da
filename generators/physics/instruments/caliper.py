"""A vernier caliper, with its scales enlarged until the ticks beside the aligned one miss by 5 px or more."""

from dataclasses import dataclass
from typing import Literal

from trace_tasks_core.draw import Box, Canvas, Colour, Look, mix

from .scene import amount, body_colour, corner_radius


@dataclass(frozen=True)
class Caliper:
    """Readings are in tenths of a millimeter. The vernier's divisions span one millimeter fewer than their number."""

    vernier_divisions: int
    numbered_every: int
    numbered_in: Literal["mm", "cm"]
    shown_tenths: int
    closed_tenths: int | None

    def aligned(self, tenths: int) -> int:
        """Which tick of the vernier meets a tick of the main scale, at this reading."""
        return tenths % 10 * self.vernier_divisions // 10


def _whole(canvas: Canvas, look: Look, caliper: Caliper, box: Box, metal: Colour) -> None:
    """The caliper around its workpiece, at 5 px a millimeter."""
    theme, left, top = look.theme, box.x0 + 44, box.y0 + 40
    jaw, slider = left + (caliper.shown_tenths - (caliper.closed_tenths or 0)) // 2, mix(metal, theme.panel, 0.6)
    piece = mix(theme.panel, look.layout.pick(theme.series), 0.7)
    canvas.rect(Box(left, top + 84, jaw, top + 128), piece, theme.ink, radius=corner_radius(look) / 3)
    canvas.rect(Box(left - 44, top, box.x1, top + 46), metal, theme.ink, radius=4)
    for x, side, fill in ((left, -1, metal), (jaw, 1, slider)):
        lower = [(0, 45), (43, 45), (36, 104), (10, 144), (0, 144)]
        for outline in (lower, [(0, 1), (0, -38), (-9, -28), (-13, 1)]):
            canvas.polygon([(x + side * across, top + down) for across, down in outline], fill, theme.ink)
    for mm in range(141):
        x = left + 30 + 5 * mm
        canvas.line((x, top + (12 if mm % 10 == 0 else 23)), (x, top + 34), theme.muted, 1)
    canvas.rect(Box(jaw - 14, top - 10, jaw + 112, top + 6), slider, theme.ink, radius=3)
    canvas.rect(Box(jaw, top + 34, jaw + 112, top + 64), slider, theme.ink, radius=3)
    canvas.rect(Box(jaw + 62, top - 24, jaw + 90, top - 8), theme.grid, theme.ink, radius=3)
    for tick in range(caliper.vernier_divisions + 1):
        x = left + 30 + caliper.shown_tenths / 2 + tick * (5 - 5 / caliper.vernier_divisions)
        canvas.line((x, top + 36), (x, top + 45), theme.muted, 1)
    canvas.rect(Box(jaw + 14, top + 10, jaw + 96, top + 56), None, theme.accent, 3, radius=8)


def _enlarged(canvas: Canvas, look: Look, caliper: Caliper, box: Box, metal: Colour, name: str, tenths: int) -> None:
    """Places `<name>.zero` and `<name>.aligned`, where those ticks of the vernier touch the main scale."""
    theme, count, edge = look.theme, caliper.vernier_divisions, box.y0 + 134
    mm_px = look.layout.pick((50, 60) if box.width > 950 else (50,)) + (30 if count == 5 else 0)
    span = (count - 1) * mm_px
    zero = round(box.x0 + 100 + (box.width - span - 200) * look.layout.uniform())
    canvas.rect(box, theme.panel, theme.accent, 3, radius=corner_radius(look) / 2)
    canvas.text(
        "Jaws closed" if name == "closed" else "Measuring", (box.x0 + 20, box.y0 + 24), 19, anchor="lm", bold=True
    )
    canvas.text(f"main scale in {caliper.numbered_in}", (box.x1 - 20, box.y0 + 24), 19, anchor="rm")
    canvas.rect(Box(box.x0 + 3, edge - 90, box.x1 - 3, edge), metal)
    canvas.rect(
        Box(zero - 56, edge, zero + span + 56, edge + 88), mix(metal, theme.panel, 0.6), theme.line, 1, radius=4
    )
    for mm in range(max(0, tenths // 10 - 16), tenths // 10 + 22):
        x, numbered = zero + (10 * mm - tenths) * mm_px // 10, mm % caliper.numbered_every == 0
        if box.x0 + 10 < x < box.x1 - 10:
            canvas.line((x, edge - (46 if numbered else 30)), (x, edge), theme.ink, 2, needed=True)
        if numbered and box.x0 + 30 < x < box.x1 - 30:
            canvas.text(amount(mm if caliper.numbered_in == "mm" else mm / 10), (x, edge - 65), 21, bold=True)
    for tick in range(count + 1):
        x, numbered = zero + tick * span // count, tick % caliper.numbered_every == 0
        canvas.line((x, edge), (x, edge + (44 if numbered else 30)), theme.ink, 2, needed=True)
        if numbered:
            canvas.text(str(tick * 10 // count), (x, edge + 64), 21, bold=True)
    for role, tick in (("zero", 0), ("aligned", caliper.aligned(tenths))):
        canvas.place(f"{name}.{role}", (zero + tick * span // count, edge), spacing=(span / count, box.height))


def draw_caliper(caliper: Caliper, look: Look) -> Canvas:
    """The whole caliper, above or below the enlarged views `measuring` and, with a zero error, `closed`."""
    views = [("closed", caliper.closed_tenths)] if caliper.closed_tenths else []
    views.append(("measuring", caliper.shown_tenths))
    canvas = look.canvas(look.layout.pick((896, 1120)), 448 + 224 * len(views))
    rows = look.margins(canvas.box, 14, 36).grid(1, len(views) + 1, 12)
    metal = body_colour(look)
    _whole(canvas, look, caliper, look.somewhere(rows.pop(look.layout.pick((0, -1))), 800, 188), metal)
    for (name, tenths), row in zip(views, rows, strict=True):
        _enlarged(canvas, look, caliper, look.somewhere(row, row.width, 240), metal, name, tenths)
    return canvas
