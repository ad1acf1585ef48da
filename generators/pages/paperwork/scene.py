"""Everyday documents: receipts (`receipt.py`), forms (`form.py`) and settings screens (`settings.py`)."""

from collections.abc import Sequence

from trace_tasks_core import Scene
from trace_tasks_core.draw import NAMED, Box, Canvas, Look, mix, on

PAPERWORK = Scene(
    "pages",
    "paperwork",
    {"scene_variant": ("plain", "banded", "soft"), "corners": ("round", "square")},
    textbook=True,
)


def rounding(look: Look, radius: int) -> int:
    """A corner's radius in this look."""
    return radius if look["corners"] == "round" else 0


def window(look: Look, sizes: Sequence[tuple[int, int]], title: str) -> tuple[Canvas, Box]:
    """An application's window with a title bar, and the room in it."""
    theme, rng, banded = look.theme, look.layout, look["scene_variant"] == "banded"
    canvas = look.canvas(*rng.pick(sizes), mix(theme.page, theme.accent, rng.pick((0, 0.15, 0.3))))
    frame, radius = look.margins(canvas.box, 10, 44), rounding(look, 14)
    canvas.rect(frame, theme.panel, radius=radius)
    bar, room = frame.cut_top(54)
    fill = theme.accent if banded else theme.tint(theme.line)
    canvas.rect(bar, fill, radius=radius)
    canvas.rect(bar.cut_top(27)[1], fill)
    canvas.rect(frame, None, theme.line, 1, radius=radius)
    ink, (_, y) = on(fill) if banded else theme.ink, bar.center
    if rng.chance() and not banded:
        for place, name in enumerate(("red", "yellow", "green")):
            canvas.disc((bar.x0 + 26 + 22 * place, y), 7, NAMED[name])
        canvas.text(title, bar.center, 22, ink, bold=True)
    else:
        canvas.text(title, (bar.x0 + 22, y), 22, ink, anchor="lm", bold=True)
        canvas.text("×", (bar.x1 - 26, y), 24, ink)
    return canvas, room.inset(20, 16)
