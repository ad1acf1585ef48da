"""Where a long page is met: in a browser (plain), a web application (banded) or on a tablet (soft)."""

from trace_tasks_core.draw import Box, Canvas, Look, mix, on
from trace_tasks_core.draw.frames import canvas_side

from .scene import rounding

_APPS = ("Keystone", "Fieldbook", "Northdesk", "Relay", "Switchboard")
_PAGES = ("Overview", "People", "Devices", "Billing", "Reports", "Activity", "Help")
_BAR, _HEADING, _SIDEBAR, _MARGIN = 48, 56, 170, 16


def screen(look: Look, width: int, height: int, title: str) -> tuple[Canvas, Box]:
    """A page under its title, with a room of this size. A sidebar takes up any width that is left over."""
    rng, theme = look.layout, look.theme
    canvas = look.canvas(canvas_side(width + 2 * _MARGIN), canvas_side(height + _BAR + _HEADING + 2 * _MARGIN))
    bar, body = canvas.box.cut_top(_BAR)
    _top_bar(canvas, look, bar, title)
    if body.width - width >= _SIDEBAR + 2 * _MARGIN:
        sidebar, body = body.cut_left(_SIDEBAR)
        canvas.rect(sidebar, theme.panel)
        canvas.line(sidebar.point(1, 0), sidebar.point(1, 1), theme.grid, 1)
        for place, page in enumerate(rng.sample(_PAGES, rng.integer(4, len(_PAGES)))):
            canvas.text(page, (24, sidebar.y0 + 40 * (place + 1)), 16, theme.muted, anchor="lm")
    heading, room = look.somewhere(body.inset(_MARGIN), width, height + _HEADING).cut_top(_HEADING)
    canvas.text(title, heading.point(0, 0.45), 26, anchor="lm", bold=True)
    return canvas, room


def _top_bar(canvas: Canvas, look: Look, bar: Box, title: str) -> None:
    rng, theme, variant = look.layout, look.theme, look["scene_variant"]
    app, y = rng.pick(_APPS), bar.center[1]
    if variant == "plain":
        canvas.rect(bar, mix(theme.panel, theme.ink, 0.12))
        canvas.arrow((38, y), (18, y), theme.muted)
        canvas.arrow((54, y), (74, y), theme.line)
        canvas.rect(bar.inset(96, 8), theme.panel, radius=rounding(look, 16))
        address = f"{app}.example/{title.replace(' ', '-')}".lower()
        canvas.text(address, (116, y), 15, theme.muted, anchor="lm")
    elif variant == "banded":
        canvas.rect(bar, theme.accent)
        canvas.text(app, (24, y), 20, on(theme.accent), anchor="lm", bold=True)
        canvas.text("Sign out", (bar.x1 - 24, y), 15, on(theme.accent), anchor="rm")
    else:
        canvas.text(f"{rng.integer(7, 21)}:{rng.below(60):02}", (24, y), 16, anchor="lm", bold=True)
        canvas.text(app, bar.center, 16, theme.muted)
        battery = Box.at((bar.x1 - 40, y), 30, 14)
        canvas.rect(battery, None, theme.ink, 1, radius=3)
        canvas.rect(battery.inset(3).cut_left(rng.integer(6, 24))[0], theme.ink)
