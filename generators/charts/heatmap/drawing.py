"""Paints a heatmap: its scale, its labels and its cells."""

from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, legible, mix, rgb
from trace_tasks_core.draw.colours import MARK_CONTRAST
from trace_tasks_core.draw.figure import figure
from trace_tasks_core.topics import period_topic

from .axes import Axes, Cell, Grid

# From the lightest to the darkest.
RAMPS = {
    "ember": "#fff6bf #fdbe4a #ee6a2c #b01c3c #4a0d3c",
    "ocean": "#f6fbc8 #8fd8ae #2ba3c4 #2755ad #141a52",
    "forest": "#fdf0a0 #8ed04e #1f9e89 #345f8d #3b0a52",
    "orchid": "#fdf0dc #f9ab8f #de5a94 #83289c #231151",
}
# From the lowest to the highest, through a pale middle.
DIVERGING_RAMPS = {
    "thermal": "#263082 #62aad6 #fffbd0 #f88d4c #960624",
    "soil": "#5e3406 #d3a24e #f7f7f2 #4fb8a8 #01463e",
}

_SHADES = {3: (0, 2, 4), 4: (0, 1, 2, 4), 5: (0, 1, 2, 3, 4)}
_NAMES, _PERIODS, _KEY, _BAR = 94, 50, 66, 140
_DENSE_WIDTH, _LEAST_PITCH, _MOST_PITCH = 940, 18, 40
_SMALL_CELL = 36
_LABEL_WIDTH, _OVERHANG, _TICK = 48, 16, 5
_LEAST_BUBBLE = 0.65
"""As a share of the largest. Even this one shows its colour."""


class _Shade(NamedTuple):
    fill: Colour
    rim: Colour


def cell_id(cell: Cell) -> str:
    """The name under which a cell is placed."""
    return "cell_{}_{}".format(*cell)


def label_step(axes: Axes) -> int:
    """One column label in so many is printed: fewer than the axes ask for, where those would touch."""
    return max(axes.label_every, -(-_LABEL_WIDTH // _dense_pitch(axes))) if axes.dense else 1


def draw_heatmap(look: Look, axes: Axes, grid: Grid) -> Canvas:
    """The figure, with every cell placed."""
    title = f"{axes.quantity or period_topic(look.layout, axes.period).title} by {axes.group} and {axes.period}"
    shades = _shades(look, axes.bands)
    canvas, block, swatches = (_dense_page if axes.dense else _sparse_page)(look, title, axes)
    _scale(canvas, axes, swatches, shades)
    above = look.layout.chance()
    area = Box(block.x0 + _NAMES, block.y0, block.x1, block.y1 - _PERIODS).moved(0, _PERIODS * above)
    wide, high = area.width // len(axes.columns), area.height // len(axes.rows)
    for row, name in enumerate(axes.rows):
        canvas.text(name, (area.x0 - 12, area.y0 + high * (row + 0.5)), 14 if axes.dense else 17, anchor="rm")
    _column_labels(canvas, axes, area, above)
    variant = look["scene_variant"]
    first = Box(area.x0, area.y0, area.x0 + wide, area.y0 + high)
    first = first.inset(1 if variant != "tiles" else 2 if wide < _SMALL_CELL else 4)
    for row, column in axes.cells():
        box, band = first.moved(wide * column, high * row), grid[row][column]
        if canvas.paints:
            _cell(canvas, variant, box, shades[band], band / (axes.bands - 1))
        canvas.place(cell_id((row, column)), box)
    return canvas


def _shades(look: Look, bands: int) -> list[_Shade]:
    stops = [rgb(code) for code in (RAMPS | DIVERGING_RAMPS)[look["ramp"]].split()]
    if bands in _SHADES:
        fills = [stops[stop] for stop in _SHADES[bands]]
    else:
        places = [divmod(band * (len(stops) - 1), bands - 1) for band in range(bands - 1)]
        fills = [*(mix(stops[stop], stops[stop + 1], past / (bands - 1)) for stop, past in places), stops[-1]]
    if look.theme.dark and look["ramp"] in RAMPS:
        fills.reverse()  # high values stand out from the page
    return [_Shade(fill, legible(fill, look.theme.panel, ratio=MARK_CONTRAST)) for fill in fills]


def _dense_pitch(axes: Axes) -> int:
    pitch = _DENSE_WIDTH // max(len(axes.columns), len(axes.rows)) // 2 * 2
    return max(_LEAST_PITCH, min(_MOST_PITCH, pitch))


def _sparse_page(look: Look, title: str, axes: Axes) -> tuple[Canvas, Box, list[Box]]:
    """The canvas, the block for the cells and their labels, and the scale's swatches. The cells fill the room."""
    across, down = len(axes.columns), len(axes.rows)
    canvas, room = figure(look, title, max(560, _NAMES + 54 * across), max(420, _PERIODS + _KEY + 44 * down))
    wide, high = (room.width - _NAMES - 8) // across // 2 * 2, (room.height - _PERIODS - _KEY) // down // 2 * 2
    wide, high = min(wide, high // 2 * 4), min(high, wide // 4 * 6)
    block = look.somewhere(room, _NAMES + wide * across, _PERIODS + _KEY + high * down)
    return canvas, *_level_scale(look, block, axes.bands)


def _dense_page(look: Look, title: str, axes: Axes) -> tuple[Canvas, Box, list[Box]]:
    """The same for small square cells, whose scale may stand beside them as a bar."""
    pitch = _dense_pitch(axes)
    width, height = _NAMES + pitch * len(axes.columns), _PERIODS + pitch * len(axes.rows)
    upright = look.layout.chance() or width < _NAMES + 90 * axes.bands
    size = (width + _BAR, max(height, 40 * axes.bands)) if upright else (width + _OVERHANG, height + _KEY)
    canvas, room = figure(look, title, max(560, size[0]), size[1], large=True)
    whole = look.somewhere(room, *size)
    block, rest = whole.cut_left(width, 28)
    if not upright:
        return canvas, *_level_scale(look, block, axes.bands)
    bar = look.somewhere(rest.cut_left(22)[0], 22, min(size[1] - 20, 56 * axes.bands))
    return canvas, block.cut_top(height)[0], bar.grid(1, axes.bands, 2)[::-1]


def _level_scale(look: Look, block: Box, bands: int) -> tuple[Box, list[Box]]:
    """What is left of the block, and a row of swatches above or below that."""
    if look.layout.chance():
        key, block = block.cut_top(_KEY - 10, 10)
    else:
        block, key = block.cut_top(block.height - _KEY, 8)
    key = key._replace(x0=key.x0 + _NAMES)
    entries = look.somewhere(key, min(key.width, 110 * bands), 50).grid(bands, 1, 2)
    return block, [entry.cut_top(26)[0] for entry in entries]


def _scale(canvas: Canvas, axes: Axes, swatches: list[Box], shades: list[_Shade]) -> None:
    upright = swatches[0].x0 == swatches[1].x0
    for band, swatch in enumerate(swatches):
        canvas.rect(swatch, *shades[band], 1, needed=True)
        at = (swatch.x1 + 8, swatch.center[1]) if upright else (swatch.center[0], swatch.y1 + 15)
        canvas.text(axes.band_label(band), at, 14 if axes.dense else 16, anchor="lm" if upright else "mm")
        canvas.place(f"band_{band}", swatch)
    if not upright:
        canvas.text("Scale", (swatches[0].x0 - 10, swatches[0].center[1]), 16, canvas.theme.muted, anchor="rm")


def _column_labels(canvas: Canvas, axes: Axes, area: Box, above: bool) -> None:
    wide, every = area.width // len(axes.columns), label_step(axes)
    for column in range(0, len(axes.columns), every):
        label, x = axes.columns[column], area.x0 + wide * (column + 0.5)
        lines = label.split() if wide < 100 else [label]
        y = area.y0 - 20 * len(lines) + 4 if above else area.y1 + 18
        for line, part in enumerate(lines):
            canvas.text(part, (x, y + 20 * line), 14 if wide < 64 else 16)
        if axes.dense:
            top = area.y0 - _TICK - 1 if above else area.y1 + 1
            canvas.line((x, top), (x, top + _TICK), canvas.theme.ink, needed=True)


def _cell(canvas: Canvas, variant: str, box: Box, shade: _Shade, height: float) -> None:
    """One cell, whose `height` on the scale is from 0 to 1."""
    theme, side = canvas.theme, min(box.width, box.height)
    if variant not in ("discs", "bubbles"):
        rim = None if shade.rim == shade.fill else shade.rim
        canvas.rect(box, shade.fill, rim, 1, radius=side // 4 * (variant == "rounded"), needed=True)
        return
    is_small = side < _SMALL_CELL - 2
    radius = side // 2 - (0 if is_small else 3)
    if variant == "bubbles":
        radius *= _LEAST_BUBBLE + (1 - _LEAST_BUBBLE) * height
    canvas.rect(box, theme.tint(theme.line))
    canvas.disc(box.center, radius, shade.fill, theme.muted, 1 if is_small else 1.5, needed=True)
