"""What a clerk adds to a bill by pen: tallies, ticks and crosses."""

from trace_tasks_core import Stream
from trace_tasks_core.draw import NAMED, Box, Canvas, Colour, Point

TALLY_WIDTH = 220

_PITCH = 8  # leaves 4 px between two strokes that lean together
_WIDEST_PITCH = 24
_SPANS = (140, 200)
_BUNDLE, _BUNDLE_PITCH = 5, 50
_HALF_HEIGHTS = (8, 11)


def _ink(canvas: Canvas) -> Colour:
    return canvas.theme.ink if canvas.theme.textbook else canvas.theme.readable(NAMED["blue"])


def draw_check(canvas: Canvas, at: Point, *, crossed: bool) -> None:
    """A tick, or a cross."""
    x, y = round(at[0]), round(at[1])
    if crossed:
        canvas.lines([((-5, -6), (5, 6)), ((-5, 6), (6, -6))], _ink(canvas), origin=(x, y), needed=True)
    else:
        canvas.polyline([(x - 6, y), (x - 2, y + 6), (x + 6, y - 6)], _ink(canvas), needed=True)


def _scattered(rng: Stream, count: int) -> list[int]:
    """Uneven offsets, over a span that says little of their number."""
    span = min(rng.integer(*_SPANS), _WIDEST_PITCH * (count - 1))
    shares = [rng.pick((0, 1, 1, 2, 4)) for _ in range(count - 1)]
    slack, whole = span - _PITCH * (count - 1), sum(shares) or 1
    return [_PITCH * stroke + slack * sum(shares[:stroke]) // whole for stroke in range(count)]


def draw_tally(canvas: Canvas, rng: Stream, start: Point, count: int, *, in_fives: bool) -> Box:
    """Strokes to the right of a point. In fives, each fifth crosses the four before it. Returns the box around them."""
    left, y = round(start[0]) + rng.integer(4, 12), round(start[1])
    ink, lean = _ink(canvas), rng.integer(-1, 4)
    if in_fives:
        offsets = [_BUNDLE_PITCH * (stroke // _BUNDLE) + _PITCH * (stroke % _BUNDLE) for stroke in range(count)]
    else:
        offsets = _scattered(rng, count)
    for stroke, offset in enumerate(offsets, 1):
        x = left + offset
        if in_fives and stroke % _BUNDLE == 0:
            ends = (x - 4 * _PITCH - 4, y + 6), (x, y - 6)
        else:
            top = (x + lean + rng.integer(-1, 1), y - rng.integer(*_HALF_HEIGHTS))
            ends = top, (x, y + rng.integer(*_HALF_HEIGHTS))
        canvas.line(*ends, ink, needed=True)
    return Box(left - 4, y - 12, left + offsets[-1] + 6, y + 12)
