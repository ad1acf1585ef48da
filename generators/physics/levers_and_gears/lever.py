"""A level beam on a pivot, with weights that hang from its marks and balloons that are tied to them."""

from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point

from .scene import finishes, workbench

_SMALLEST_LOAD = (56, 44)


class Load(NamedTuple):
    """`mark` is counted rightward from the pivot. A balloon has negative `newtons`."""

    mark: int
    newtons: int


@dataclass(frozen=True)
class Lever:
    """The weight at `unknown_mark` is drawn at a fixed size, so that its size says nothing."""

    first_mark: int
    last_mark: int
    numbered: bool
    loads: tuple[Load, ...]
    unknown_mark: int


def _load(canvas: Canvas, look: Look, hook: Point, newtons: int | None, fill: Colour) -> Point:
    """Draw a weight, a balloon or the unknown weight, and return where its label is."""
    theme, (x, y), string = look.theme, hook, look.layout.pick((40, 56, 72))
    if newtons is not None and newtons < 0:
        label = (x, y - string - 40)
        canvas.line((x, y - 13), label, theme.ink, 2, needed=True)
        canvas.polygon([(x, y - string - 10), (x + 7, y - string + 2), (x - 7, y - string + 2)], fill, theme.ink)
        canvas.disc(label, 28, fill, theme.ink, 2, radius_y=35, needed=True)
    else:
        top, height = y + string, 56 if newtons is None else 42 + 2 * newtons
        fill, edge = (theme.panel, theme.accent) if newtons is None else (fill, theme.ink)
        label, box = (x, top + height // 2), Box(x - 28, top, x + 28, top + height)
        canvas.line((x, y + 13), (x, top - 14), theme.ink, 2, needed=True)
        canvas.disc((x, top - 6), 9, None, edge, 3)
        if look["build"] == "plain":
            canvas.rect(box, fill, edge, 2, radius=7, needed=True)
        else:
            canvas.polygon([(x - 23, top), (x + 23, top), box.point(1, 1), box.point(0, 1)], fill, edge, needed=True)
    if newtons is None:
        canvas.text("?", label, 32, theme.accent, bold=True)
    else:
        canvas.text(f"{abs(newtons)} N", label, 19, bold=True, fit=44)
    return label


def draw_lever(lever: Lever, look: Look) -> Canvas:
    """Places the `pivot`, and each load's label as `load_<mark>`."""
    theme, span = look.theme, lever.last_mark - lever.first_mark
    headroom = 150 if any(load.newtons < 0 for load in lever.loads) else 60
    canvas = workbench(look, 896 if span <= 12 else 1120, 448)
    pitch, fills = (canvas.width - 120) // span - look.layout.integer(0, 2), finishes(look)
    stage = look.somewhere(canvas.box.inset(56, 22), pitch * span, headroom + 246)
    x, y, floor = stage.x0 - pitch * lever.first_mark, stage.y0 + headroom, stage.y1
    canvas.rect(Box(24, floor - 8, canvas.width - 24, floor), theme.grid, radius=4)
    canvas.polygon([(x, y + 13), (x + 24, y + 62), (x - 24, y + 62)], theme.ink, needed=True)
    canvas.rect(Box(x - 10, y + 62, x + 10, floor - 8), theme.grid, theme.ink)
    canvas.rect(Box(x - 60, floor - 24, x + 60, floor - 8), theme.grid, theme.ink, radius=4)
    canvas.rect(Box(stage.x0 - 20, y - 13, stage.x1 + 20, y + 13), fills[0], theme.ink, radius=5, needed=True)
    canvas.place("pivot", (x, y))
    for mark in range(lever.first_mark, lever.last_mark + 1):
        if look["build"] == "plain":
            canvas.line((x + pitch * mark, y - 12), (x + pitch * mark, y + 12), theme.ink, 2, needed=True)
        else:
            canvas.disc((x + pitch * mark, y), 6, theme.panel, theme.ink, needed=True)
        if lever.numbered:
            canvas.text(str(abs(mark)), (x + pitch * mark, y - 34), 20)
    for mark, newtons in (*lever.loads, (lever.unknown_mark, None)):
        label = _load(canvas, look, (x + pitch * mark, y), newtons, fills[1 + mark % 3])
        canvas.place(f"load_{mark}", label, size=_SMALLEST_LOAD)
    return canvas
