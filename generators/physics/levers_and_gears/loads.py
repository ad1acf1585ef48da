"""What pulls on a beam: labelled weights, balloons, stacks of discs and jars of marbles."""

from collections.abc import Sequence
from math import sqrt

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point

_SMALLEST_WEIGHT = (56, 44)
_DISC_WIDTH, _DISC_HEIGHT, _DISC_STEP = 44, 8, 10
_JAR_WIDTH, _JAR_HEIGHT = 54, 112
_MARBLE_RADIUS, _MARBLE_STEP = 5.5, 12.5
_MARBLE_PLAY = 18  # how far a marble's center may be from the middle of its jar
_DROPS = 6


def draw_labelled(canvas: Canvas, look: Look, name: str, hook: Point, force: int | str, fill: Colour) -> None:
    """Draw a weight, a balloon for a negative force, or an unknown weight with its symbol."""
    theme, (x, y), string = look.theme, hook, look.layout.pick((40, 56, 72))
    if isinstance(force, int) and force < 0:
        label = (x, y - string - 40)
        canvas.line((x, y - 13), label, theme.ink, 2, needed=True)
        canvas.polygon([(x, y - string - 10), (x + 7, y - string + 2), (x - 7, y - string + 2)], fill, theme.ink)
        canvas.disc(label, 28, fill, theme.ink, 2, radius_y=35, needed=True)
    else:
        top, height = y + string, 56 if isinstance(force, str) else 42 + 2 * force
        fill, edge = (theme.panel, theme.accent) if isinstance(force, str) else (fill, theme.ink)
        label, box = (x, top + height // 2), Box(x - 28, top, x + 28, top + height)
        canvas.line((x, y + 13), (x, top - 14), theme.ink, 2, needed=True)
        canvas.disc((x, top - 6), 9, None, edge, 3)
        if look["build"] == "plain":
            canvas.rect(box, fill, edge, 2, radius=7, needed=True)
        else:
            canvas.polygon([(x - 23, top), (x + 23, top), box.point(1, 1), box.point(0, 1)], fill, edge, needed=True)
    if isinstance(force, str):
        canvas.text(force, label, 32, theme.accent, bold=True)
    else:
        canvas.text(f"{abs(force)} N", label, 19, bold=True, fit=44)
    canvas.place(name, label, size=_SMALLEST_WEIGHT)


def draw_stack(canvas: Canvas, rng: Stream, name: str, hook: Point, count: int, fills: Sequence[Colour]) -> None:
    """Draw slotted discs on a hanger, each a little askew."""
    ink, (x, y), fill = canvas.theme.ink, hook, rng.pick(fills)
    top, height = y + rng.integer(36, 56), count * _DISC_STEP
    canvas.line((x, y + 13), (x, top + height + 2), ink, 2, needed=True)
    canvas.disc((x, top + height + 2), 3, ink)
    for disc in range(count):
        center = (x + rng.integer(-3, 3), top + disc * _DISC_STEP + _DISC_HEIGHT // 2)
        canvas.rect(Box.at(center, _DISC_WIDTH, _DISC_HEIGHT), fill, ink, 1, radius=2, needed=True)
    canvas.place(name, (x, top + height // 2), size=(_DISC_WIDTH, height))


def _heap(rng: Stream, count: int) -> list[Point]:
    """Each marble's offset and height. It is dropped at a few places, and stays where it falls furthest."""
    heap: list[Point] = []

    def resting(x: int) -> float:
        under = [(x - other, height) for other, height in heap if abs(x - other) < _MARBLE_STEP]
        return max((height + sqrt(_MARBLE_STEP * _MARBLE_STEP - dx * dx) for dx, height in under), default=0)

    for _ in range(count):
        x = min((rng.integer(-_MARBLE_PLAY, _MARBLE_PLAY) for _ in range(_DROPS)), key=resting)
        heap.append((x, round(resting(x))))
    return heap


def draw_jar(canvas: Canvas, rng: Stream, name: str, hook: Point, count: int, fills: Sequence[Colour]) -> None:
    """Draw a glass jar, of one size whatever it holds, with no marble hiding another."""
    theme, (x, y) = canvas.theme, hook
    jar = Box.at((x, y + rng.integer(40, 60) + _JAR_HEIGHT // 2), _JAR_WIDTH, _JAR_HEIGHT)
    canvas.line((x, y + 13), (x, jar.y0 - 16), theme.ink, 2, needed=True)
    canvas.polyline([(jar.x0 + 3, jar.y0 + 1), (x, jar.y0 - 16), (jar.x1 - 3, jar.y0 + 1)], theme.ink, 1.5)
    canvas.rect(jar, theme.panel, theme.line, 2, radius=5)
    heap = _heap(rng, count)
    while max(height for _, height in heap) > _JAR_HEIGHT - 20:
        heap = _heap(rng, count)
    for offset, height in heap:
        colour = rng.pick(fills if theme.textbook else theme.series)
        canvas.disc((x + offset, jar.y1 - 9 - height), _MARBLE_RADIUS, colour, theme.ink, 1, needed=True)
    canvas.place(name, jar.center, size=(_JAR_WIDTH, _JAR_HEIGHT))
