"""A level beam on a pivot, with loads at its marks. In a mobile, further beams hang from it, one below another."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point

from .loads import draw_jar, draw_labelled, draw_stack
from .scene import canvas_side, finishes, workbench

Pieces = Literal["labels", "discs", "marbles"]

UNKNOWNS = "?XYZ"
"""The symbol on each beam's unknown weight, from the top."""
LONGEST_HOOK_ARM = 4

_LEAST_PITCH, _GREATEST_PITCH = 29, 44
_BALLOON_ROOM = 150
_TIER = 212
_ENDS = 120


class Load(NamedTuple):
    """`mark` is counted rightward from the pivot. A balloon has negative `newtons`."""

    mark: int
    newtons: int


class Beam(NamedTuple):
    """The next beam hangs from the mark `hook`, which is 0 if there is none."""

    loads: tuple[Load, ...]
    unknown_mark: int
    hook: int = 0


@dataclass(frozen=True)
class Lever:
    """Unknown weights are drawn at a fixed size, so that their size says nothing. All beams have the same marks."""

    first_mark: int
    last_mark: int
    numbered: bool
    loads: tuple[Load, ...]
    unknown_mark: int
    hook: int = 0
    lower: tuple[Beam, ...] = ()
    pieces: Pieces = "labels"

    @property
    def beams(self) -> tuple[Beam, ...]:
        return Beam(self.loads, self.unknown_mark, self.hook), *self.lower


def load_name(tier: int, mark: int) -> str:
    """What a load is placed as. A hanging beam is placed at its pivot, as a load of the beam above."""
    return f"tier_{tier}_load_{mark}" if tier else f"load_{mark}"


def _draw_beam(canvas: Canvas, look: Look, lever: Lever, pivot: Point, pitch: int, fill: Colour) -> None:
    theme, (x, y) = look.theme, pivot
    bar = Box(x + pitch * lever.first_mark - 20, y - 13, x + pitch * lever.last_mark + 20, y + 13)
    canvas.rect(bar, fill, theme.ink, radius=5, needed=True)
    for mark in range(lever.first_mark, lever.last_mark + 1):
        if look["build"] == "plain":
            canvas.line((x + pitch * mark, y - 12), (x + pitch * mark, y + 12), theme.ink, 2, needed=True)
        else:
            canvas.disc((x + pitch * mark, y), 6, theme.panel, theme.ink, needed=True)
        if lever.numbered:
            canvas.text(str(abs(mark)), (x + pitch * mark, y - 34), 20)


def _draw_loads(
    canvas: Canvas, look: Look, lever: Lever, tier: int, pivot: Point, pitch: int, fills: list[Colour]
) -> None:
    beam = lever.beams[tier]
    forces: list[tuple[int, int | str]] = [*beam.loads, (beam.unknown_mark, UNKNOWNS[tier])]
    for mark, force in forces:
        name, hook = load_name(tier, mark), (pivot[0] + pitch * mark, pivot[1])
        if isinstance(force, str) or force < 0 or lever.pieces == "labels":
            draw_labelled(canvas, look, name, hook, force, fills[1 + mark % 3])
        else:
            draw_pieces = draw_stack if lever.pieces == "discs" else draw_jar
            draw_pieces(canvas, look.layout.fork(name), name, hook, force, fills)


def _draw_on_stand(lever: Lever, look: Look) -> Canvas:
    theme, span = look.theme, lever.last_mark - lever.first_mark
    headroom = _BALLOON_ROOM if any(load.newtons < 0 for load in lever.loads) else 60
    canvas = workbench(look, 896 if span <= 12 else 1120, 448)
    pitch, fills = (canvas.width - _ENDS) // span - look.layout.integer(0, 2), finishes(look)
    stage = look.somewhere(canvas.box.inset(56, 22), pitch * span, headroom + 246)
    x, y, floor = stage.x0 - pitch * lever.first_mark, stage.y0 + headroom, stage.y1
    canvas.rect(Box(24, floor - 8, canvas.width - 24, floor), theme.grid, radius=4)
    canvas.polygon([(x, y + 13), (x + 24, y + 62), (x - 24, y + 62)], theme.ink, needed=True)
    canvas.rect(Box(x - 10, y + 62, x + 10, floor - 8), theme.grid, theme.ink)
    canvas.rect(Box(x - 60, floor - 24, x + 60, floor - 8), theme.grid, theme.ink, radius=4)
    canvas.place("pivot", (x, y))
    _draw_beam(canvas, look, lever, (x, y), pitch, fills[0])
    _draw_loads(canvas, look, lever, 0, (x, y), pitch, fills)
    return canvas


def _draw_mobile(lever: Lever, look: Look) -> Canvas:
    theme, span = look.theme, lever.last_mark - lever.first_mark
    widest, height = span + LONGEST_HOOK_ARM * len(lever.lower), _BALLOON_ROOM + 20 + _TIER * len(lever.beams)
    canvas = workbench(look, canvas_side(widest * _LEAST_PITCH + _ENDS), canvas_side(height + 44))
    pitch = look.layout.integer(_LEAST_PITCH, min(_GREATEST_PITCH, (canvas.width - _ENDS) // widest))
    shifts, fills = list(accumulate((beam.hook for beam in lever.beams[:-1]), initial=0)), finishes(look)
    stage = look.somewhere(canvas.box.inset(56, 22), pitch * (span + max(shifts) - min(shifts)), height)
    left, cord_top = stage.x0 - pitch * (lever.first_mark + min(shifts)), stage.y0 + 10
    canvas.rect(Box(left - 70, stage.y0, left + 70, cord_top), theme.grid, theme.ink, radius=2)
    for tier, shift in enumerate(shifts):
        x, y = left + pitch * shift, stage.y0 + 20 + _BALLOON_ROOM + _TIER * tier
        canvas.line((x, cord_top), (x, y - 36), theme.ink, 2, needed=True)
        canvas.rect(Box(x - 4, y - 22, x + 4, y - 12), theme.ink)
        canvas.disc((x, y - 28), 9, None, theme.ink, 3, needed=True)
        canvas.place(load_name(tier - 1, lever.beams[tier - 1].hook) if tier else "pivot", (x, y), size=(pitch, 52))
        _draw_beam(canvas, look, lever, (x, y), pitch, fills[0])
        _draw_loads(canvas, look, lever, tier, (x, y), pitch, fills)
        cord_top = y + 13
    return canvas


def draw_lever(lever: Lever, look: Look) -> Canvas:
    """Places the top beam's `pivot`, and the middle of each load under its `load_name`."""
    return _draw_mobile(lever, look) if lever.lower or lever.pieces != "labels" else _draw_on_stand(lever, look)
