"""A stack with its sides named, beside option cards that hold flat views."""

from collections.abc import Sequence

from trace_tasks_core.draw import Box, Canvas, Look, option_cards

from .scene import Stage, cube_colour, edge_colour
from .stacks import Stack

View = tuple[int, ...]
"""The heights that a viewer sees, from left to right."""

# The canvas, and the six cards across and down. Cards that are two across stand beside the stack.
_LAYOUTS = (((1120, 672), 2, 3), ((1120, 896), 2, 3), ((672, 1120), 3, 2))


def draw_with_views(stack: Stack, tallest: int, views: Sequence[View], look: Look) -> Canvas:
    """The stack on one side of the picture, and the lettered views on the other."""
    rng = look.layout
    size, across, down = rng.pick(_LAYOUTS)
    canvas = look.canvas(*size)
    room, cards_first = look.margins(canvas.box, 12, 30), rng.chance()
    cut = room.cut_left if across == 2 else room.cut_top
    whole, needed = (room.width, rng.integer(360, 420)) if across == 2 else (room.height, rng.integer(180, 210) * down)
    tray, room = cut(needed, 16) if cards_first else cut(whole - needed - 16, 16)[::-1]
    stage = Stage(canvas, look, Box(room.x0, room.y0, room.x1 - 44, room.y1 - 26), stack, tallest)
    stage.draw()
    (fx, fy), (rx, ry) = stage.pixel(stage.width / 2, stage.depth, 0), stage.pixel(stage.width, stage.depth / 2, 0)
    canvas.text("FRONT", (fx - 34, fy + 34 + stage.unit), 20, look.theme.accent, bold=True)
    canvas.text("RIGHT", (rx + 56, ry + 23 + stage.unit), 20, look.theme.accent, bold=True)
    tray = look.somewhere(tray, tray.width, min(tray.height, 230 * down))
    for card, view in zip(option_cards(canvas, tray.grid(across, down, 12)), views, strict=True):
        _draw_view(canvas, look, card.inset(4), view, tallest)
    return canvas


def _draw_view(canvas: Canvas, look: Look, room: Box, view: View, tallest: int) -> None:
    side = int(min(room.width / len(view), room.height / tallest))
    block = Box.at(room.center, side * len(view), side * tallest).snapped()
    for place, height in enumerate(view):
        for z in range(height):
            square = Box(0, -side - 1, side + 2, 1).moved(block.x0 + place * side, block.y1 - z * side)
            canvas.rect(square, cube_colour(look), edge_colour(look))
