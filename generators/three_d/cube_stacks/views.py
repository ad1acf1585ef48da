"""A stack with its sides named, beside option cards that hold flat views."""

from collections.abc import Sequence

from trace_tasks_core.draw import Box, Canvas, Look, option_cards

from .blocks import cube_colour, edge_colour
from .cameras import CameraName
from .scene import Stage
from .stacks import Stack

View = tuple[int, ...]
"""The heights that a viewer sees, from left to right."""

# The canvas, the cards across and down, and whether they stand beside the stack rather than above or below it.
_SMALL_LAYOUTS = (((1120, 672), 2, 3, True), ((1120, 896), 2, 3, True), ((672, 1120), 3, 2, False))
_LARGE_LAYOUTS = {
    6: (((1344, 896), 2, 3, True), ((896, 1344), 3, 2, False)),
    12: (((1568, 1120), 3, 4, True), ((1120, 1568), 4, 3, False)),
}
_MOST_SMALL_LANES = 5
_CARD_SIDES, _TALLEST_CARD = (180, 210), 230
_GAP = 16
# The room for the names of the sides, and from the middle of each side to the middle of its name.
_NAME_ROOM = Box(30, 0, -44, -26)
_FRONT_OFFSET, _RIGHT_OFFSET = (-50, 34), (56, 26)


def draw_with_views(
    stack: Stack, tallest: int, views: Sequence[View], look: Look, camera: CameraName = "low"
) -> Canvas:
    """The stack on one side of the picture, and the lettered views on the other."""
    rng = look.layout
    small = len(views[0]) <= _MOST_SMALL_LANES
    size, across, down, beside = rng.pick(_SMALL_LAYOUTS if small else _LARGE_LAYOUTS[len(views)])
    canvas = look.canvas(*size)
    room, cards_first = look.margins(canvas.box, 12, 30), rng.chance()
    cut, whole = (room.cut_left, room.width) if beside else (room.cut_top, room.height)
    needed = rng.integer(*_CARD_SIDES) * (across if beside else down)
    tray, room = cut(needed, _GAP) if cards_first else cut(whole - needed - _GAP, _GAP)[::-1]
    room = Box(*(edge + shift for edge, shift in zip(room, _NAME_ROOM, strict=True)))
    stage = Stage(canvas, look, room, stack, tallest, camera=camera)
    stage.draw()
    _name_sides(stage)
    tray = look.somewhere(tray, tray.width, min(tray.height, _TALLEST_CARD * down))
    for card, view in zip(option_cards(canvas, tray.grid(across, down, 12)), views, strict=True):
        _draw_view(canvas, look, card.inset(4), view, tallest)
    return canvas


def _name_sides(stage: Stage) -> None:
    front, right = stage.pixel(stage.width / 2, stage.depth, 0), stage.pixel(stage.width, stage.depth / 2, 0)
    for name, (x, y), (dx, dy) in (("FRONT", front, _FRONT_OFFSET), ("RIGHT", right, _RIGHT_OFFSET)):
        stage.canvas.text(name, (x + dx, y + dy + stage.unit), 20, stage.look.theme.accent, bold=True)


def _draw_view(canvas: Canvas, look: Look, room: Box, view: View, tallest: int) -> None:
    side = int(min(room.width / len(view), room.height / tallest))
    block = Box.at(room.center, side * len(view), side * tallest).snapped()
    fill, edge = cube_colour(look), edge_colour(look)
    for place, height in enumerate(view):
        for z in range(height):
            square = Box(0, -side - 1, side + 2, 1).moved(block.x0 + place * side, block.y1 - z * side)
            canvas.rect(square, fill, edge)
