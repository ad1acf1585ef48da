"""Lettered option cards, placed as `option_A`, `option_B` and so on."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

from ..answers import LETTERS
from .canvas import Canvas
from .colours import Colour, on
from .geometry import Box

_BADGE = 16


@dataclass(frozen=True)
class FourCards:
    """The cards' boxes by letter, for a render map."""

    A: Box
    B: Box
    C: Box
    D: Box

    @classmethod
    def placed_on(cls, canvas: Canvas) -> Self:
        return cls(*(canvas.places[f"option_{letter.name}"] for letter in fields(cls)))


@dataclass(frozen=True)
class SixCards(FourCards):
    E: Box
    F: Box


def option_cards(
    canvas: Canvas, boxes: Sequence[Box], accent: Colour | None = None, *, prefix: str = "option"
) -> list[Box]:
    """Draw a card in each box, with its letter at the left of a wide card or atop another. Returns the room left."""
    accent, rooms = accent or canvas.theme.accent, []
    for letter, box in zip(LETTERS, boxes, strict=False):
        box = box.snapped()
        canvas.card(box)
        canvas.place(f"{prefix}_{letter}", box)
        beside = box.width > 1.25 * box.height
        badge = (box.x0 + 12 + _BADGE, box.center[1] if box.height < 130 else box.y0 + 10 + _BADGE)
        canvas.disc(badge, _BADGE, accent, needed=True)
        canvas.text(letter, badge, 20, on(accent), bold=True)
        inner = box.inset(10)
        rooms.append((inner.cut_left(2 * _BADGE + 8) if beside else inner.cut_top(2 * _BADGE + 2))[1])
    return rooms


def text_options(
    canvas: Canvas, boxes: Sequence[Box], texts: Sequence[str], accent: Colour | None = None, *, size: float = 30
) -> None:
    """Option cards that each hold one line of text, all at one size."""
    rooms = option_cards(canvas, boxes, accent)
    size = min(size, int(rooms[0].width / max(canvas.measure(text, 1, bold=True) for text in texts)))
    for room, text in zip(rooms, texts, strict=True):
        canvas.text(text, room.center, size, bold=True)
