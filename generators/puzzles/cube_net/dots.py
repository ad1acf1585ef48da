"""Dots strewn over the squares of a net, in no rows."""

from collections.abc import Sequence
from math import sqrt

from trace_tasks_core.draw import Canvas, Look, Point, rotated

from .scene import Sheet

_COVER = 0.18  # sets the dots' size, so that the most that a level has fill half of the room that there is
_GAP, _MARGIN = 5, 0.09


def draw_dots(canvas: Canvas, look: Look, sheet: Sheet, counts: Sequence[int], most: int) -> None:
    """Their size follows `most`, and not the counts. One more dot on a square leaves its others where they are."""
    radius = round(2 * sheet.side * _COVER / sqrt(most + 4)) / 2
    reach, apart = sheet.side * (0.5 - _MARGIN) - radius, 2 * radius + _GAP
    ink = look.layout.pick((look.theme.ink, sheet.inks[1]))
    for number, (face, count) in enumerate(zip(sheet.faces, counts, strict=True)):
        rng, spots = look.layout.fork(f"dots/{number}"), list[Point]()
        while len(spots) < count:
            x, y = rng.uniform(-reach, reach), rng.uniform(-reach, reach)
            if all((x - u) * (x - u) + (y - v) * (y - v) >= apart * apart for u, v in spots):
                spots.append((x, y))
        for spot in rotated(spots, sheet.tilt, face.center):
            canvas.disc(spot, radius, ink, needed=True)
