"""The page around a chart or a table: its frame, title, legend and, in the cluttered mode, dashboard furniture.

A scene lists `FIGURE_AXES` among its axes and calls `figure`, which leaves it a room on the theme's panel colour.
With `HIGHER_FIGURE_AXES` among its higher axes, its figures stand in the real `frames` from level 6.
"""

from collections.abc import Callable, Sequence

from .canvas import Canvas
from .colours import on
from .frames import FRAMES, canvas_side
from .geometry import Box, Point
from .look import Look

FIGURE_AXES = {"context_mode": ("clean", "cluttered"), "frame": ("card", "plain", "banner")}
HIGHER_FIGURE_AXES = {"frame": tuple(FRAMES)}

_SIZES = ((672, 672), (896, 672), (1120, 672), (672, 896), (896, 896), (1120, 896), (1344, 672), (1344, 896))
_MARGIN, _PADDING, _HEADER, _FOOTER, _SIDEBAR, _STRIP = 30, 18, 58, 28, 164, 66
_TABS = ("Overview", "Trends", "Details", "Export", "Archive", "Sources", "Alerts")
# The clutter is about the report and never about its data, so it cannot contradict the chart.
_FACTS = (
    ("Report no.", "{}", 104, 989),
    ("Coverage", "{}%", 81, 99),
    ("Page views", "{}", 12, 940),
    ("Comments", "{}", 2, 48),
    ("Revision", "{}", 2, 19),
    ("Shared with", "{}", 3, 60),
    ("Next review", "{} days", 2, 30),
)
_SOURCES = ("Source: internal records", "Source: operations log", "Draft for review", "Provisional figures")


def figure(look: Look, title: str, width: float, height: float, *, large: bool = False) -> tuple[Canvas, Box]:
    """A titled canvas, and its room of at least this size, which may be up to 1040 by 620.

    In a real frame, or if `large`, it may be up to `frames.LARGEST_ROOM`. Only what a twin keeps may decide the size
    asked for.
    """
    if look["frame"] in FRAMES:
        return FRAMES[look["frame"]](look, title, width, height)
    rng, theme, frame = look.layout, look.theme, look["frame"]
    beside = rng.chance()
    clutter = "none" if look["context_mode"] == "clean" else "sidebar" if beside else "strip"
    across = width + 2 * (_MARGIN + _PADDING) + (_SIDEBAR + _PADDING) * (clutter == "sidebar")
    down = height + 2 * _MARGIN + _PADDING + _HEADER + {"none": 0, "sidebar": _FOOTER}.get(clutter, _FOOTER + _STRIP)
    fitting = sorted((size for size in _SIZES if size[0] >= across and size[1] >= down), key=lambda s: s[0] * s[1])
    size = rng.pick(fitting[:3] or [(canvas_side(across), canvas_side(down)) if large else _SIZES[-1]])
    canvas = look.canvas(*size, theme.panel if frame == "plain" else theme.page)
    page = look.margins(canvas.box, 8, _MARGIN)
    header, body = page.cut_top(_HEADER)
    if frame != "plain":
        canvas.card(page, radius=14 if frame == "card" else 0)
    if frame == "banner":
        canvas.rect(header.cut_top(_HEADER - 8)[0], theme.accent)
    _heading(canvas, look, header.cut_top(_HEADER - 8 * (frame == "banner"))[0].inset(_PADDING + 4, 0), title)
    room = Box(body.x0 + _PADDING, body.y0, body.x1 - _PADDING, body.y1 - _PADDING)
    return canvas, room if clutter == "none" else _clutter(canvas, look, room, beside)


def _heading(canvas: Canvas, look: Look, box: Box, title: str) -> None:
    rng, banner, cluttered = look.layout, look["frame"] == "banner", look["context_mode"] == "cluttered"
    colour = on(canvas.theme.accent) if banner else canvas.theme.ink
    centred = rng.chance(0.4) and not cluttered
    at, anchor = (box.center, "mm") if centred else (box.point(0, 0.5), "lm")
    taken, right = canvas.text(title, at, 24, colour, anchor=anchor, bold=True, fit=box.width), box.x1
    for tab in rng.sample(_TABS, 3) if cluttered else ():
        if right - canvas.measure(tab, 14) > taken.x1 + 30:
            right = canvas.text(tab, (right, at[1]), 14, colour if banner else canvas.theme.muted, anchor="rm").x0 - 22


def _clutter(canvas: Canvas, look: Look, room: Box, beside: bool) -> Box:
    rng, theme = look.layout, canvas.theme
    room, footer = room.cut_top(room.height - _FOOTER)
    canvas.line(footer.point(0, 0.3), footer.point(1, 0.3), theme.grid, 1)
    canvas.text(rng.pick(_SOURCES), footer.point(0, 1), 14, theme.muted, anchor="lb")
    canvas.text(f"Page {rng.integer(2, 48)}", footer.point(1, 1), 14, theme.muted, anchor="rb")
    if not beside:
        strip, room = room.cut_top(_STRIP - 10, 10)
        tiles = strip.grid(3, 1, 12)
    else:
        if rng.chance():
            strip, room = room.cut_left(_SIDEBAR, _PADDING)
        else:
            room, strip = room.cut_left(room.width - _SIDEBAR - _PADDING, _PADDING)
        tiles = strip.inset(0, 6).grid(1, min(6, int(strip.height // 100)), 12)
    for tile, (name, form, low, high) in zip(tiles, rng.sample(_FACTS, len(tiles)), strict=True):
        x, y = tile.x0 + 16, tile.center[1]
        canvas.rect(tile, theme.tint(theme.line), radius=8)
        canvas.text(name, (x, y - 13), 14, theme.muted, anchor="lm")
        canvas.text(form.format(rng.integer(low, high)), (x, y + 11), 24, anchor="lm", bold=True)
    return room


def legend(canvas: Canvas, look: Look, room: Box, names: Sequence[str], swatch: Callable[[int, Point], object]) -> Box:
    """A key above or below the room, in as many rows as it needs. Returns the room left.

    `swatch(index, center)` draws an entry's sample, up to 36 by 20 pixels. Entries are placed as `legend_<name>`.
    """
    pitch = round(max(canvas.measure(name, 16) for name in names)) + 66
    rows = -(-len(names) // int(room.width // pitch))
    columns, height = -(-len(names) // rows), 28 * rows
    if look.layout.chance(0.6):
        strip, rest = room.cut_top(height, 4)
    else:
        rest, strip = room.cut_top(room.height - height - 8, 8)
    left = round(strip.x0 + (strip.width - pitch * columns) * look.layout.pick((0, 0.5, 1)))
    for index, name in enumerate(names):
        x, y = left + pitch * (index % columns), round(strip.y0) + 14 + 28 * (index // columns)
        swatch(index, (x + 22, y))
        text = canvas.text(name, (x + 46, y), 16, anchor="lm")
        canvas.place(f"legend_{name}", text.union(Box.at((x + 22, y), 36, 20)))
    return rest
