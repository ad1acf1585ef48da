"""The page that a table stands on: a report's figure, a journal, a spreadsheet, a printout or a web app."""

from collections.abc import Callable

from trace_tasks_core.draw import Box, Canvas, Look, mix, on
from trace_tasks_core.draw.figure import figure
from trace_tasks_core.draw.frames import canvas_side

_LARGEST_FIGURE = (1040, 620)
_MARGIN, _HEAD, _FOOT = 64, 104, 56
_MENUS = ("File", "Edit", "View", "Insert", "Format", "Data", "Help")
_HOLE_PITCH = 44


def _journal(canvas: Canvas, look: Look, head: Box, foot: Box, title: str) -> None:
    rng, muted = look.layout, canvas.theme.muted
    canvas.text(f"Table {rng.integer(1, 9)}.  {title}", head.point(0, 0.8), 21, anchor="lm", bold=True)
    canvas.text(str(rng.integer(11, 240)), foot.center, 15, muted)
    if look["context_mode"] == "cluttered":
        canvas.text("Regional Operations Review", head.point(0, 0.3), 15, muted, anchor="lm")
        canvas.text(f"Volume {rng.integer(4, 60)}", head.point(1, 0.3), 15, muted, anchor="rm")
        canvas.line(head.point(0, 0.45), head.point(1, 0.45), canvas.theme.line, 1)


def _spreadsheet(canvas: Canvas, look: Look, head: Box, foot: Box, title: str) -> None:
    theme = canvas.theme
    bar, ribbon = Box(0, 0, canvas.width, 34), Box(0, 34, canvas.width, 66)
    canvas.rect(bar, theme.accent)
    canvas.text(f"{title.replace(' ', '_')}.xlsx", bar.center, 16, on(theme.accent), bold=True)
    canvas.rect(ribbon, theme.tint(theme.line))
    for place, menu in enumerate(_MENUS):
        canvas.text(menu, (48 + 76 * place, ribbon.center[1]), 14)
    cell, formula = Box(head.x0, 72, head.x1, 96).cut_left(72, 8)
    for field in (cell, formula):
        canvas.rect(field, None, theme.grid, 1)
    canvas.text("A1", cell.center, 14, theme.muted)
    tabs = ("Summary", "Archive", "Notes") if look["context_mode"] == "cluttered" else ("Sheet1",)
    for place, name in enumerate(tabs):
        tab = Box(0, canvas.height - 32, 108, canvas.height).moved(foot.x0 + 112 * place, 0)
        canvas.rect(tab, theme.tint(theme.line if place else theme.accent))
        canvas.text(name, tab.center, 14, bold=not place)


def _printout(canvas: Canvas, look: Look, head: Box, foot: Box, title: str) -> None:
    rng, theme = look.layout, canvas.theme
    for hole_x, tear_x in ((14, 28), (canvas.width - 14, canvas.width - 28)):
        canvas.line((tear_x, 0), (tear_x, canvas.height), theme.grid, 1)
        for y in range(_HOLE_PITCH // 2, canvas.height, _HOLE_PITCH):
            canvas.disc((hole_x, y), 6, theme.grid)
    canvas.text(title.upper(), head.point(0.5, 0.7), 20, bold=True)
    canvas.text("*** END OF REPORT ***", foot.center, 14, theme.muted)
    if look["context_mode"] == "cluttered":
        canvas.text(f"RUN {rng.integer(1000, 9999)}", head.point(0, 0.35), 14, anchor="lm")
        canvas.text("PAGE 1 OF 1", head.point(1, 0.35), 14, anchor="rm")


def _web_app(canvas: Canvas, look: Look, head: Box, foot: Box, title: str) -> None:
    theme = canvas.theme
    bar = Box(0, 0, canvas.width, 44)
    canvas.rect(bar, mix(theme.panel, theme.ink, 0.88))
    for place, tab in enumerate(("Home", "Places", "Reports", "Settings")):
        canvas.text(tab, (head.x0 + 104 * place, bar.center[1]), 15, theme.panel, anchor="lm", bold=place == 2)
    canvas.text(title, head.point(0, 0.72), 22, anchor="lm", bold=True)
    export = Box.at((head.x1 - 46, head.point(0, 0.72)[1]), 92, 32)
    canvas.rect(export, theme.accent, radius=6)
    canvas.text("Export", export.center, 15, on(theme.accent), bold=True)
    if look["context_mode"] == "cluttered":
        canvas.text("Showing all rows", foot.point(0, 0.5), 14, theme.muted, anchor="lm")
        canvas.text(f"Updated {look.layout.integer(2, 55)} min ago", foot.point(1, 0.5), 14, theme.muted, anchor="rm")


PAGES: dict[str, Callable[[Canvas, Look, Box, Box, str], None]] = {
    "journal": _journal,
    "spreadsheet": _spreadsheet,
    "printout": _printout,
    "web_app": _web_app,
}
"""Each fills the strips above and below the table."""


def page(look: Look, title: str, width: float, height: float) -> tuple[Canvas, Box]:
    """A titled canvas with a room of at least this size. A table too large for a figure is set as in a journal."""
    if look["frame"] not in PAGES and width <= _LARGEST_FIGURE[0] and height <= _LARGEST_FIGURE[1]:
        return figure(look, title, width, height)
    canvas = look.canvas(canvas_side(width + 2 * _MARGIN), canvas_side(height + _HEAD + _FOOT), look.theme.panel)
    head, rest = canvas.box.inset(_MARGIN, 0).cut_top(_HEAD)
    room, foot = rest.cut_top(rest.height - _FOOT)
    PAGES.get(look["frame"], _journal)(canvas, look, head, foot, title)
    return canvas, room
