"""One tile in each of the scene's looks, and the key that stands in for color in a textbook."""

from collections.abc import Sequence
from functools import cache

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Colour, Look, Point, Segment, mix, rgb, rotated
from trace_tasks_core.draw.icons import UPRIGHT, Pose, draw_icon, ink_on

from .tiles import DIRECTIONS, FACINGS, SWEEPS

KEY_HEIGHT = 44

# A textbook's fill for each color. None changes when it is turned or mirrored.
_PRINTED = {
    "red": (BLACK, "solid"),
    "blue": (WHITE, "solid"),
    "green": (WHITE, "hatched"),
    "yellow": (WHITE, "dotted"),
    "purple": (rgb("#a0a0a0"), "solid"),
}
_KEY_ENTRY, _KEY_RADIUS = 98, 17
_FLOWER_TURNS = range(0, 360, 30)
_PEARL = rgb("#f7f3ea")
_STITCHES = 5


def _pose(look: Look, words: Sequence[str], box: Box) -> Pose:
    if not words:
        return UPRIGHT
    if words[0] in SWEEPS:
        own = look.layout.fork(f"{box.x0}, {box.y0}")  # so that leaving tiles unpainted moves nothing else
        return Pose(own.pick(_FLOWER_TURNS), mirrored=words[0] != SWEEPS[0])
    top, front = map(DIRECTIONS.index, FACINGS[words[0]])
    return Pose(90 * top, mirrored=front != (top + 1) % len(DIRECTIONS))


@cache
def _seam(side: int) -> list[Segment]:
    """Running stitches just inside a cell, from its center."""
    reach = side / 2 - 4
    step = 2 * reach / _STITCHES
    top: list[list[Point]] = [[(step * (at + end) - reach, -reach) for end in (0.25, 0.75)] for at in range(_STITCHES)]
    return [(a, b) for turn in range(0, 360, 90) for a, b in (rotated(stitch, turn) for stitch in top)]


def _draw_backing(canvas: Canvas, style: str, colour: Colour, box: Box) -> None:
    theme, side = canvas.theme, int(box.width)
    if style == "ruled":
        canvas.rect(box, None, theme.grid, 1)
    elif style in ("glazed", "tinted"):
        canvas.rect(box.inset(2), colour if style == "glazed" else mix(theme.panel, colour, 0.2), radius=side // 10)
    elif style == "tokens":
        canvas.disc(box.center, side // 2 - 2, colour)
    elif style == "ceramic":
        canvas.rect(box.inset(1), mix(colour, BLACK, 0.3))
        canvas.rect(Box(box.x0 + 1, box.y0 + 1, box.x1 - 4, box.y1 - 4), mix(colour, WHITE, 0.45))
        canvas.rect(box.inset(4), colour)
    elif style == "beads":
        canvas.line(box.point(0, 0.5), box.point(1, 0.5), theme.line, 3)
        canvas.disc(box.center, side // 2 - 2, _PEARL, mix(_PEARL, BLACK, 0.3))
    elif style == "quilt":
        canvas.rect(box.inset(1), mix(theme.panel, colour, 0.16))
        canvas.lines(_seam(side), mix(theme.panel, theme.ink, 0.4), 1.5, round_ends=False, origin=box.center)


def draw_tile(canvas: Canvas, look: Look, tile: str, box: Box) -> None:
    name, shape, *rest = tile.split()
    theme, colour, side = look.theme, NAMED[name], int(box.width)
    style, pose, radius = "ruled" if theme.textbook else look["cells"], _pose(look, rest, box), side * 2 // 5
    _draw_backing(canvas, style, colour, box)
    if theme.textbook:
        fill, pattern = _PRINTED[name]
        draw_icon(canvas, shape, box.center, radius, fill, BLACK, pattern=pattern, pose=pose)
    elif style in ("glazed", "tokens", "ceramic"):
        draw_icon(canvas, shape, box.center, side * 3 // 8, ink_on(colour), pose=pose)
    elif style == "stickers":
        halo = WHITE if theme.dark else mix(WHITE, colour, 0.28)
        draw_icon(canvas, shape, box.center, radius - 1, colour, mix(colour, BLACK, 0.6), halo=halo, pose=pose)
    else:
        edge = mix(colour, BLACK, 0.6) if style == "beads" else theme.ink
        draw_icon(canvas, shape, box.center, radius, colour, edge, pose=pose)


def draw_key(canvas: Canvas, colours: Sequence[str], room: Box) -> None:
    """Each color's name beside its fill."""
    row = Box.at(room.center, _KEY_ENTRY * len(colours), room.height)
    for name, entry in zip(colours, row.grid(len(colours)), strict=True):
        (fill, pattern), (x, y) = _PRINTED[name], entry.point(0, 0.5)
        draw_icon(canvas, "drop", (x + _KEY_RADIUS, y), _KEY_RADIUS, fill, BLACK, pattern=pattern)
        canvas.text(name, (x + 2 * _KEY_RADIUS, y), 16, anchor="lm")
