"""Small chips without letters, and the key that names them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Look, Point, polar

PITCH = 18
_RADIUS = 7
_RING = 1.5
_KEY_HEIGHT = 40
_KEY_ENTRY = 76
_FIRST_HALF = 45
_QUARTERS = 4


class Symbol(NamedTuple):
    """A ring. `dot` is a radius, `bars` reach so far across and down, and the filled `half` starts at that angle."""

    solid: bool = False
    dot: int = 0
    bars: tuple[Point, ...] = ()
    half: int | None = None


# Dalton's own, but for the halogens.
_DALTON = {
    "C": Symbol(solid=True),
    "H": Symbol(dot=2),
    "O": Symbol(),
    "N": Symbol(bars=((0, 5),)),
    "S": Symbol(bars=((0, 5), (5, 0))),
    "F": Symbol(bars=((5, 0),)),
    "Cl": Symbol(half=180),
    "Br": Symbol(half=0),
}


def symbols_of(arrangement: str, elements: Sequence[str]) -> dict[str, Symbol]:
    """Each element's symbol, or none if the chips have letters. Halves differ only in how they are turned."""
    if arrangement == "halves":
        step = 360 // max(_QUARTERS, len(elements))
        return {element: Symbol(half=_FIRST_HALF + step * place) for place, element in enumerate(elements)}
    return {element: _DALTON[element] for element in elements} if arrangement == "symbols" else {}


def draw_symbol(canvas: Canvas, center: Point, symbol: Symbol) -> None:
    """One chip."""
    ink, (x, y) = canvas.theme.ink, center
    canvas.disc(center, _RADIUS, ink if symbol.solid else canvas.theme.panel, ink, _RING, needed=True)
    if symbol.dot:
        canvas.disc(center, symbol.dot, ink)
    for across, down in symbol.bars:
        canvas.line((x - across, y - down), (x + across, y + down), ink)
    if symbol.half is not None:
        canvas.polygon([(x + across, y + down) for across, down in _half(symbol.half)], ink)


@cache
def _half(start: int) -> list[Point]:
    """A few corners are enough, as they lie under the ring."""
    return [polar((0, 0), _RADIUS - 0.5, start + turn) for turn in range(0, 181, 45)]


def draw_key(canvas: Canvas, look: Look, room: Box, symbols: Mapping[str, Symbol]) -> Box:
    """Name each symbol at the top of the room, and return the rest of it."""
    strip, rest = room.cut_top(_KEY_HEIGHT, 8)
    key = look.somewhere(strip, _KEY_ENTRY * len(symbols), _KEY_HEIGHT)
    canvas.card(key, radius=8)
    for entry, (element, symbol) in zip(key.grid(len(symbols)), symbols.items(), strict=True):
        x, y = entry.center
        draw_symbol(canvas, (x - 15, y), symbol)
        canvas.text(element, (x - 1, y), 20, anchor="lm", bold=True)
    return rest
