"""Numbered panels, for several views or frames in one picture. They are placed as `panel_1`, `panel_2` and so on."""

from collections.abc import Sequence
from math import ceil

from .canvas import Canvas
from .colours import Colour, on
from .geometry import Box

CAPTION, RIM = 40, 8
"""A panel's room lies below its caption, and inside a rim on its other three sides."""

_CAPTION_SIZE, _BADGE_HEIGHT, _BADGE_MARGIN = 20, 28, 9


def panel_grid(room: Box, count: int, *, aspect: float = 1, gap: int = 16, columns: int | None = None) -> list[Box]:
    """Equal boxes in reading order, centred in the room, whose own rooms are `aspect` times as wide as high.

    Without `columns`, it takes the number of them that makes the panels largest.
    """

    def inner_width(across: int) -> int:
        widest = (room.width + gap) / across - gap - 2 * RIM
        highest = (room.height + gap) / ceil(count / across) - gap - CAPTION - RIM
        return int(min(widest, highest * aspect))

    columns = columns or max(range(1, count + 1), key=inner_width)
    rows, inner = ceil(count / columns), inner_width(columns)
    if inner < 1:
        raise ValueError(f"{count} panels do not fit in {room.width}x{room.height} pixels; take a larger canvas.")
    width = columns * (inner + 2 * RIM + gap) - gap
    height = rows * (int(inner / aspect) + CAPTION + RIM + gap) - gap
    left, top = round(room.center[0] - width / 2), round(room.center[1] - height / 2)
    return Box(left, top, left + width, top + height).grid(columns, rows, gap)[:count]


def panels(
    canvas: Canvas, boxes: Sequence[Box], names: Sequence[str] = (), *, fill: Colour | None = None,
    prefix: str = "panel",
) -> list[Box]:  # fmt: skip
    """Draw a card in each box, captioned with its name or else its number. Returns the room left in each."""
    captions = names or [str(number) for number in range(1, len(boxes) + 1)]
    rooms = []
    for caption, box in zip(captions, boxes, strict=True):
        canvas.card(box, fill, radius=10)
        canvas.place(f"{prefix}_{caption}", box)
        _badge(canvas, caption, box.x0 + RIM, box.y0 + (CAPTION - _BADGE_HEIGHT) // 2)
        rooms.append(Box(box.x0 + RIM, box.y0 + CAPTION, box.x1 - RIM, box.y1 - RIM))
    return rooms


def _badge(canvas: Canvas, caption: str, left: float, top: float) -> None:
    width = max(_BADGE_HEIGHT, canvas.measure(caption, _CAPTION_SIZE, bold=True) + 2 * _BADGE_MARGIN)
    badge = Box(left, top, left + width, top + _BADGE_HEIGHT)
    canvas.rect(badge, canvas.theme.accent, radius=7)
    canvas.text(caption, badge.center, _CAPTION_SIZE, on(canvas.theme.accent), bold=True)
