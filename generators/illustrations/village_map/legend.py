"""The panel beside the map: the place's name, the compass rose and the legend."""

from collections.abc import Sequence
from functools import partial

from trace_tasks_core.draw import Box, Canvas, Look, Point, mix, polar, rgb, rotated

from .palette import Palette, is_survey
from .sprites import draw_sprite
from .terrain import SIDE

_FIRST_WORDS = ("Willow", "Maple", "Clover", "Otter", "Honey", "Fern", "Apple", "Pebble", "Acorn", "Thistle")
_SECOND_WORDS = ("Brook", "Green", "Hollow", "Vale", "Ford", "Meadow", "Bend", "Park")


def _rose(canvas: Canvas, center: Point, north: int) -> None:
    theme = canvas.theme
    red = theme.ink if theme.textbook else theme.readable(rgb("#d8362a"))
    canvas.disc(center, 40, None, theme.line, 2)
    canvas.disc(center, 34, theme.tint(theme.accent))
    for angle in (45, 135, 225, 315, 90, 180, 270, 0):
        length, half = (32, 6) if angle % 90 else (54, 9)
        colour = red if angle == 0 else theme.line if angle % 90 else theme.ink
        for side, fill in ((half, colour), (-half, mix(colour, theme.panel, 0.55))):
            point = rotated([(0, 0), (side, -half), (0, -length)], angle + north, center)
            canvas.polygon(point, fill, needed=angle == 0 and side > 0)
    for quarter, letter in enumerate("NESW"):
        at = polar(center, 69, north + 90 * quarter)
        canvas.text(letter, at, 18 if quarter else 22, theme.ink if quarter else red, bold=True)


def _section(
    canvas: Canvas, colours: Palette, signs: bool, room: Box, title: str, kinds: Sequence[str], columns: int, pitch: int
) -> float:
    """Draw a heading and its entries, and return where they end."""
    canvas.text(title, (room.x0 + 4, room.y0 + 13), 16, canvas.theme.accent, anchor="lm", bold=True)
    tile, rows = 62 if pitch >= 66 else 46, -(-len(kinds) // columns)
    stacks = [kinds[first : first + rows] for first in range(0, len(kinds), rows)]
    widths = [round(max(canvas.measure(kind, 100) for kind in stack)) for stack in stacks]
    spare = room.width - len(stacks) * (tile + 16)
    size, x = min(19, int(100 * spare / sum(widths))), room.x0
    for stack, width in zip(stacks, widths, strict=True):
        for row, kind in enumerate(stack):
            center = (x + tile // 2, room.y0 + 27 + pitch // 2 + row * pitch)
            canvas.rect(Box.at(center, tile), colours["grass"], radius=10)
            draw_sprite(canvas, kind, center, colours, tile / 66, sign=signs)
            canvas.text(kind, (x + tile + 8, center[1]), size, anchor="lm")
        x += tile + 16 + spare * width // sum(widths)
    return room.y0 + 30 + rows * pitch


def draw_panel(
    canvas: Canvas,
    look: Look,
    panel: Box,
    north: int,
    landmarks: Sequence[str],
    scenery: Sequence[str],
    colours: Palette,
) -> None:
    """Fill a tall or a wide panel."""
    canvas.card(panel)
    name = f"{look.layout.pick(_FIRST_WORDS)} {look.layout.pick(_SECOND_WORDS)}"
    canvas.text(name, (panel.x0 + 104, panel.y0 + 26), 23, bold=True, fit=184)
    _rose(canvas, (panel.x0 + 104, panel.y0 + 126), north)
    section = partial(_section, canvas, colours, is_survey(look))
    if panel.height > panel.width:
        room = panel.inset(18, 0).cut_top(216)[1]
        pitch = min(80, int(room.height - 72) // (len(landmarks) + len(scenery)))
        end = section(room, "Landmarks", landmarks, 1, pitch)
        section(room._replace(y0=end + 4), "Scenery", scenery, 1, pitch)
    else:
        left, right = panel.inset(0, 12).cut_left(208)[1].cut_left(426 if panel.width < SIDE else 580, 4)
        few = len(landmarks) <= 4
        section(left, "Landmarks", landmarks, *((2, 76) if few else (3, 53)))
        section(right, "Scenery", scenery, 2, 64)
