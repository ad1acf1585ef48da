"""What stands above a minefield. There is never a mine counter, as the total would be one more clue."""

from trace_tasks_core import Stream
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Point, mix, on, rgb

from .skins import DARK, YELLOW, Skin

_TITLE_BLUE, _LED = rgb("#0a246a"), rgb("#ff6b5e")
_SECONDS = (5, 420)
NARROWEST_HEADER = 300
"""Pins can make a board narrower than this, and it then has no header."""


def _face(canvas: Canvas, center: Point) -> None:
    x, y = center
    canvas.disc(center, 20, YELLOW, DARK)
    for eye in (x - 7, x + 7):
        canvas.disc((eye, y - 5), 2.5, DARK)
    canvas.arc(center, 11, 120, 240, DARK)


def _time(rng: Stream) -> str:
    minutes, seconds = divmod(rng.integer(*_SECONDS), 60)
    return f"{minutes}:{seconds:02}"


def _panel(canvas: Canvas, rng: Stream, bar: Box, skin: Skin) -> None:
    """A face, a title and a timer."""
    (x, y), timer = (bar.x0 + 21, bar.center[1]), bar._replace(x0=bar.x1 - 92).inset(0, 4)
    _face(canvas, (x, y))
    canvas.text("Minesweeper", (x + 34, y), 26, on(skin.window), anchor="lm", bold=True)
    canvas.rect(timer, DARK, radius=6)
    canvas.text(_time(rng), timer.center, 26, _LED, bold=True)


def _desktop(canvas: Canvas, rng: Stream, bar: Box, skin: Skin) -> None:
    """A window's title bar with its buttons, and under it the face on a button and a counter of seconds."""
    title, below = bar.cut_top(30, gap=8)
    canvas.rect(title.inset(-28, 0).moved(0, -8), _TITLE_BLUE)
    canvas.text("Minesweeper", (title.x0 - 18, title.center[1] - 8), 18, WHITE, anchor="lm", bold=True)
    for place in range(3):
        button = Box.at((title.x1 + 12 - 26 * place, title.center[1] - 8), 22, 20)
        canvas.rect(button, rgb("#d4d0c8"), DARK, 1)
        sign = button.inset(6, 5)
        if place == 0:
            canvas.lines([(sign.point(0, 0), sign.point(1, 1)), (sign.point(1, 0), sign.point(0, 1))], DARK)
        else:
            canvas.rect(sign if place == 1 else sign._replace(y0=sign.y1 - 2), None, DARK, 1)
    canvas.rect(Box.at(below.center, 52), mix(skin.window, WHITE, 0.3), mix(skin.window, BLACK, 0.4), 3)
    _face(canvas, below.center)
    counter = below._replace(x0=below.x1 - 84)
    canvas.rect(counter, BLACK)
    canvas.text(f"{rng.integer(*_SECONDS):03}", counter.center, 30, _LED, bold=True)


def _phone(canvas: Canvas, rng: Stream, bar: Box, skin: Skin) -> None:
    """A back arrow, a stopwatch and a pause button."""
    ink, (x, y) = on(skin.window), bar.center
    canvas.polyline([(bar.x0 + 16, y - 11), (bar.x0 + 5, y), (bar.x0 + 16, y + 11)], ink, 3)
    canvas.rect(Box.at((x, y), 150, 42), None, mix(skin.window, ink, 0.4), 2, radius=21)
    canvas.disc((x - 44, y), 11, None, ink, 2)
    canvas.polyline([(x - 44, y - 6), (x - 44, y), (x - 39, y + 2)], ink, 2)
    canvas.text(_time(rng), (x + 14, y), 24, ink)
    for left in (bar.x1 - 22, bar.x1 - 10):
        canvas.rect(Box(left, y - 11, left + 6, y + 11), ink, radius=2)


def _page(canvas: Canvas, rng: Stream, bar: Box, skin: Skin) -> None:
    """A puzzle book's heading."""
    ink, y = on(skin.window), bar.center[1] - 4
    canvas.text("Minesweeper", (bar.x0, y), 26, ink, anchor="lm", bold=True)
    canvas.text(f"No. {rng.integer(1, 240)}", (bar.x1, y), 20, ink, anchor="rm")
    canvas.line((bar.x0, bar.y1 - 4), (bar.x1, bar.y1 - 4), ink, 2)


HEADERS = {"panel": (_panel, 64), "desktop": (_desktop, 98), "phone": (_phone, 64), "page": (_page, 64)}
"""Each header's drawing and its height."""
