"""A straight cut through the folded sheet, as the lines that it leaves on the flat one."""

from collections import Counter

from .folds import Folds, Node

Stroke = tuple[bool, int, int, int]
"""Whether it is upright, where it lies, and where it starts and ends, in half squares."""


def unfolded_cut(size: int, folds: Folds, cut: Stroke) -> list[tuple[Node, Node]]:
    """The two ends of each straight part. The cut runs through the squares' middles, so never along a crease."""
    side, strokes = 2 * size, [cut]
    for across, down, at in reversed(folds):
        before = []
        for upright, lane, low, high in strokes:
            sideways, forwards = (across, down) if upright else (down, across)
            limit = 2 * at - sideways * lane
            if forwards > 0:
                low = limit if limit > low else low
            elif forwards < 0:
                high = -limit if -limit < high else high
            elif limit > 0:
                continue
            if low > high:
                continue
            before.append((upright, lane, low, high))
            if not forwards:
                lane += 2 * sideways * limit
            elif not sideways:
                low, high = 2 * forwards * limit - high, 2 * forwards * limit - low
            else:
                ends = sideways * (2 * at - forwards * low), sideways * (2 * at - forwards * high)
                upright, lane, low, high = not upright, forwards * limit, min(ends), max(ends)
            if 0 < lane < side and low < side and high > 0:
                before.append((upright, lane, low if low > 0 else 0, high if high < side else side))
        strokes = before
    return [((at, low), (at, high)) if upright else ((low, at), (high, at)) for upright, at, low, high in strokes]


def joined(parts: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """The two ends of each line that the parts make. A closed loop ends where it starts."""
    other_end: dict[Node, Node] = {}
    loops = []
    for start, end in parts:
        if start == end:
            continue
        first = other_end.pop(start, start)
        last = other_end.pop(end, end)
        if first == end:
            loops.append((start, start))
        else:
            other_end[first], other_end[last] = last, first
    return loops + [(start, end) for start, end in other_end.items() if start < end]


def is_clean(parts: list[tuple[Node, Node]]) -> bool:
    """Whether the cut misses every tip of the paper, where a hair's breadth would change the count."""
    meeting = Counter(end for part in parts for end in part)
    return all(start != end for start, end in parts) and max(meeting.values()) <= 2
