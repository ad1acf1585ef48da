"""Planners: a month of days with entries (`month.py`), and a day of bookings in several rooms (`schedule.py`)."""

from trace_tasks_core import Scene
from trace_tasks_core.draw import Box, Canvas, Colour, Look, legible, mix, on

CALENDAR = Scene(
    "pages",
    "calendar",
    {
        "scene_variant": ("wall", "planner", "app"),
        "entries": ("solid", "tinted", "outlined"),
        "clock": ("24_hour",),
        "other_months": ("blank",),
    },
    higher_axes={
        "scene_variant": ("wall", "planner", "app", "browser", "binder"),
        "clock": ("24_hour", "am_pm"),
        "other_months": ("blank", "numbered"),
    },
    textbook=True,
)


def _toolbar(canvas: Canvas, bar: Box) -> None:
    """A browser window's buttons and address."""
    theme = canvas.theme
    canvas.rect(bar, theme.tint(theme.line))
    for button in range(3):
        canvas.disc((bar.x0 + 20 + 20 * button, bar.center[1]), 6, theme.series[button])
    canvas.rect(Box.at(bar.center, 320, 22), theme.panel, radius=11)
    canvas.text("intranet.example/calendar", bar.center, 14, theme.muted)


def sheet(look: Look, size: tuple[int, int], title: str, note: str) -> tuple[Canvas, Box]:
    """A titled page, and the room under its title."""
    theme, variant = look.theme, look["scene_variant"]
    canvas = look.canvas(*size)
    page = look.margins(canvas.box.inset(0, 4), 10, 34)
    canvas.card(page, radius=16 if variant == "app" else 0)
    if variant == "browser":
        bar, page = page.inset(2).cut_top(30)
        _toolbar(canvas, bar)
    elif variant == "binder":
        spine, page = page.cut_left(26)
        for hole in spine.inset(0, 20).grid(1, size[1] // 56):
            canvas.disc(hole.point(0.75, 0.5), 7, theme.page, theme.line, 1)
    header, room = page.cut_top(66)
    ink, faint = (theme.accent if variant == "planner" else theme.ink), theme.muted
    if variant == "wall":
        canvas.rect(header, theme.accent)
        ink = faint = on(theme.accent)
        for ring in header.inset(40, 0).grid(12):
            canvas.rect(Box.at((ring.center[0], page.y0), 8, 20), theme.ink, radius=4)
    canvas.text(title, (header.x0 + 22, header.y0 + 38), 30, ink, anchor="lm", bold=True)
    canvas.text(note, (header.x1 - 22, header.y0 + 40), 16, faint, anchor="rm")
    return canvas, Box(room.x0 + 14, room.y0 + 4, room.x1 - 14, room.y1 - 14)


def entry(canvas: Canvas, look: Look, box: Box, title: str, colour: Colour, size: int) -> Colour:
    """A titled entry whose edges are plain to see in every style. Returns the ink that reads on it."""
    theme, style = look.theme, look["entries"]
    if style == "solid":
        fill = legible(colour, on(theme.ink))
        canvas.rect(box, fill, radius=4 * (look["scene_variant"] == "app"), needed=True)
    else:
        fill = mix(theme.panel, colour, 0.26) if style == "tinted" else theme.panel
        canvas.rect(box, fill, colour, 1 if style == "tinted" else 2, needed=True)
        canvas.rect(box.cut_left(5)[0], colour)
    at = (box.x0 + 11, box.y0 + min(box.height / 2, 18))
    ink = on(fill) if style == "solid" else theme.ink
    if title:
        canvas.text(title, at, size, ink, anchor="lm", bold=style != "tinted")
    return ink
