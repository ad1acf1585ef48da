"""How near a point must come to a true one, from version 2 of the ground truth on."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

FULL_SHARE = 0.3
"""A point earns everything up to this share of the way across the gap."""

HALF_SHARE = 0.55
"""It earns one half here, and 0.17 where the rival's own full share begins."""


class Tolerance(NamedTuple):
    """In pixels: how far the thing reaches from its true point, and the gap from there to its nearest rival."""

    reach_x: float
    reach_y: float
    gap_x: float
    gap_y: float


def nearness(guess: Sequence[float], true: Sequence[float], tolerance: Tolerance) -> float:
    """1 on the thing and just beside it, falling to nearly 0 across the gap."""
    reach_x, reach_y, gap_x, gap_y = tolerance
    beyond_x = max(abs(guess[0] - true[0]) - reach_x, 0)
    beyond_y = max(abs(guess[1] - true[1]) - reach_y, 0)
    crossed = hypot(beyond_x / gap_x, beyond_y / gap_y)
    if crossed <= FULL_SHARE:
        return 1.0
    halvings = (crossed - FULL_SHARE) / (HALF_SHARE - FULL_SHARE)
    return float(0.5 ** (halvings * halvings))
