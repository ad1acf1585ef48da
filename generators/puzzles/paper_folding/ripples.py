"""Rippled glass over a panel. It bends the grid and spaces it unevenly, so that squares are counted, not measured."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import Point, cos, sin

from .folds import Node

_PANES = 12
"""Few enough that a pane's grid is seldom drawn afresh."""
_PHASE_STEPS = ((1, 0), (7, 40), (5, 100), (-1, 200))
"""A pane's four phases from its angle, each as a factor and an offset, so that they vary apart."""
_SWAY, _SWAY_DEGREES = 0.03 / 33, 400
"""How far a grid line strays to either side for each percent of strength, as a share of the side, and its wave."""
_TURN = 6.284


@lru_cache(maxsize=8192)
def _bent(share: float, strength: int, phases: tuple[int, int]) -> Point:
    """Where a place along a side is seen: how far along it, and how far aside. All are shares of the side."""
    spacing, sway = phases
    stretch = strength / 100 * (cos(spacing) - cos(spacing + 360 * share)) / _TURN
    return share + stretch, _SWAY * strength * sin(sway + _SWAY_DEGREES * share)


class Glass(NamedTuple):
    """Squares look up to `strength` percent wider or narrower than they are. Each axis has two waves' phases."""

    strength: int
    across: tuple[int, int] = (0, 0)
    down: tuple[int, int] = (0, 0)

    @classmethod
    def panes(cls, rng: Stream, strength: int, count: int) -> list["Glass"]:
        """One for each panel, with no two neighbours alike."""
        if not strength:
            return [cls(0)] * count
        panes = []
        for pane in rng.shuffled(range(_PANES)):
            first, second, third, fourth = (factor * (360 * pane // _PANES) + offset for factor, offset in _PHASE_STEPS)
            panes.append(cls(strength, (first, second), (third, fourth)))
        return [panes[number % _PANES] for number in range(count)]

    def seen(self, point: Point, side: int) -> Point:
        """Where a point of a frame with this side appears, from the frame's middle."""
        x, sway_down = _bent(point[0] / side, self.strength, self.across)
        y, sway_across = _bent(point[1] / side, self.strength, self.down)
        return (x + sway_across - 0.5) * side, (y + sway_down - 0.5) * side

    def path(self, corners: list[Node]) -> list[Point]:
        """The corners, and enough points between them to follow the bends."""
        points: list[Point] = [corners[0]]
        for (x0, y0), (x1, y1) in pairwise(corners):
            steps = (max(abs(x1 - x0), abs(y1 - y0)) + 1) // 2 if self.strength else 1
            points += [(x0 + (x1 - x0) * at / steps, y0 + (y1 - y0) * at / steps) for at in range(1, steps + 1)]
        return points


def spread(strength: int) -> float:
    """How many times its own side a frame needs."""
    return 1 + 2 * _SWAY * strength
