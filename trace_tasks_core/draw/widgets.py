"""A dashboard's furniture. It is about the report and never about its data, and none of it looks like a chart."""

from ..seeding import Stream
from .canvas import Canvas
from .colours import on
from .geometry import Box

WIDGET_SIZE = (170, 96)
"""The least box that holds any widget."""

_PEOPLE = ("AK", "JM", "RS", "LT", "OB", "NP", "EW")
_SETTINGS = ("Alerts", "Digest", "Public", "Auto-sync", "Pinned")
_CHORES = ("Check totals", "Add notes", "Send draft", "Book review", "Sign off")
_FILES = ("Raw data.csv", "Method.pdf", "Slides.pptx", "Summary.doc")
_SERVICES = ("Import", "Backup", "Mail", "Search")


def _viewers(canvas: Canvas, rng: Stream, box: Box) -> None:
    for place, initials in enumerate(rng.sample(_PEOPLE, rng.integer(2, 3))):
        center, colour = (box.x0 + 19 + 44 * place, box.center[1]), rng.pick(canvas.theme.series)
        canvas.disc(center, 19, colour)
        canvas.text(initials, center, 14, on(colour), bold=True)


def _switches(canvas: Canvas, rng: Stream, box: Box) -> None:
    theme = canvas.theme
    for row, name in zip(box.grid(1, 2), rng.sample(_SETTINGS, 2), strict=True):
        track, is_on = Box.at((row.x1 - 16, row.center[1]), 32, 16), rng.chance()
        canvas.text(name, row.point(0, 0.5), 14, anchor="lm")
        canvas.rect(track, theme.accent if is_on else theme.line, radius=8)
        canvas.disc(track.point(0.75 if is_on else 0.25, 0.5), 6, theme.panel)


def _checklist(canvas: Canvas, rng: Stream, box: Box) -> None:
    for row, chore in zip(box.grid(1, 2), rng.sample(_CHORES, 2), strict=True):
        x, y = row.point(0, 0.5)
        canvas.rect(Box.at((x + 7, y), 14), None, canvas.theme.line, 1, radius=3)
        if rng.chance():
            canvas.polyline([(x + 3, y), (x + 6, y + 3), (x + 11, y - 4)], canvas.theme.accent)
        canvas.text(chore, (x + 22, y), 14, anchor="lm")


def _downloads(canvas: Canvas, rng: Stream, box: Box) -> None:
    for row, name in zip(box.grid(1, 2), rng.sample(_FILES, 2), strict=True):
        canvas.text(name, row.point(0, 0.5), 14, canvas.theme.accent, anchor="lm")


def _status(canvas: Canvas, rng: Stream, box: Box) -> None:
    for row, name in zip(box.grid(1, 2), rng.sample(_SERVICES, 2), strict=True):
        canvas.text(name, row.point(0, 0.5), 14, anchor="lm")
        canvas.text(rng.pick(("OK", "Idle", "Busy")), row.point(1, 0.5), 14, anchor="rm", bold=True)


def _last_update(canvas: Canvas, rng: Stream, box: Box) -> None:
    canvas.text(f"{rng.integer(2, 55)} min ago", box.point(0, 0.5), 21, anchor="lm", bold=True)


def _button(canvas: Canvas, rng: Stream, box: Box) -> None:
    button = Box.at((box.x0 + 62, box.center[1]), 124, 32)
    canvas.rect(button, canvas.theme.accent, radius=rng.pick((4, 16)))
    canvas.text(rng.pick(("Copy link", "Subscribe", "Export")), button.center, 14, on(canvas.theme.accent), bold=True)


_WIDGETS = {
    "Viewing now": _viewers,
    "Settings": _switches,
    "To do": _checklist,
    "Downloads": _downloads,
    "Services": _status,
    "Last update": _last_update,
    "Share": _button,
}


def widgets(canvas: Canvas, rng: Stream, strip: Box, gap: int) -> None:
    """Fill a row or a column with cards, each of another kind."""
    is_row = strip.width > strip.height
    fitting = strip.width // (WIDGET_SIZE[0] + 2 * gap) if is_row else strip.height // (WIDGET_SIZE[1] + 2 * gap)
    count = min(int(fitting), rng.integer(4, len(_WIDGETS)))
    tiles = strip.grid(count, 1, gap) if is_row else strip.grid(1, count, gap)
    for tile, name in zip(tiles, rng.sample(list(_WIDGETS), count), strict=True):
        canvas.card(tile, radius=10)
        heading, body = Box.at(tile.center, tile.width - 32, WIDGET_SIZE[1] - 20).cut_top(22, 4)
        canvas.text(name, heading.point(0, 0.5), 14, canvas.theme.muted, anchor="lm", bold=True)
        _WIDGETS[name](canvas, rng, body)
