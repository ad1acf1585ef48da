"""The digits in a grid: printed, written by hand, or as dots."""

from collections.abc import Sequence
from itertools import product

from trace_tasks_core import Stream
from trace_tasks_core.draw import NAMED, Box, Canvas, Colour, Look

from .grids import Digits
from .handwriting import SLANTS, handwritten

_HANDWRITTEN_SHARE = 0.5
_DOT_SPOTS = tuple(product((-1.5, -0.5, 0.5, 1.5), repeat=2))
_DOT_SPACING, _DOT_RADIUS = 0.2, 0.06
"""As shares of a cell."""


def draw_entries(canvas: Canvas, look: Look, digits: Digits, cells: Sequence[Box], size: int, dotted: float) -> None:
    """How a digit is shown says nothing, as each cell draws its own lot."""
    theme, style = canvas.theme, look["digits"]
    inks = [theme.readable(colour) for colour in (*theme.series, theme.ink)]
    pens = {"pencilled": theme.muted, "ballpoint": theme.muted if theme.textbook else theme.readable(NAMED["blue"])}
    for cell, (box, digit) in enumerate(zip(cells, digits, strict=True)):
        if not digit:
            continue
        rng, ink = look.layout.fork(cell), inks[(digit - 1) % len(inks)] if style == "rainbow" else theme.ink
        by_hand = style in pens and rng.chance(_HANDWRITTEN_SHARE)
        if dotted and rng.chance(dotted):
            _dots(canvas, rng, box, digit, pens[style] if by_hand else ink)
        elif by_hand:
            lines, (x, y) = handwritten(digit, round(0.8 * size), rng.pick(SLANTS)), box.center
            canvas.lines(lines, pens[style], max(2.5, size / 14), origin=(x, y + rng.integer(-2, 2)), needed=True)
        else:
            canvas.text(str(digit), box.center, size, ink, bold=style != "light")


def _dots(canvas: Canvas, rng: Stream, box: Box, count: int, colour: Colour) -> None:
    """In no fixed pattern, or they could be recognised without counting."""
    (x, y), spacing, radius = box.center, 2 * round(_DOT_SPACING * box.width / 2), round(_DOT_RADIUS * box.width)
    for number, (across, down) in enumerate(rng.sample(_DOT_SPOTS, count)):
        canvas.disc((x + across * spacing, y + down * spacing), radius, colour, needed=number == 0)
