"""Value axes as real charts have them: odd steps, a start above or below zero, and values between the gridlines."""

from typing import NamedTuple

from ..seeding import Stream
from ..topics import Quantity

_ROOMY_PIXELS, _LEAST_PIXELS = 8, 4
"""Between one possible value and the next. They shrink to the least only where the axis would pass its longest."""
_LONGEST = 720
_FEWEST_NUMBERS = 4

_UNITS = (2, 3, 4, 5, 6, 8, 12, 15, 20, 25, 30, 40, 60, 75, 150, 250)
_SMALLEST_SHARE = 1 / 6
"""An axis is at least about this share of the longest that suits its quantity."""


class Ruler(NamedTuple):
    """An axis with a gridline every `step`. It serves wherever a `Scale` does.

    Values lie a whole number of `parts` of a step from a gridline; the eye can tell up to five. One gridline in
    `number_every` has its number.
    """

    step: int
    maximum: int
    minimum: int = 0
    parts: int = 1
    number_every: int = 1

    @property
    def lines(self) -> int:
        return (self.maximum - self.minimum) // self.step

    @property
    def unit(self) -> int:
        """What every value is a multiple of."""
        return self.step // self.parts

    @property
    def least_length(self) -> int:
        """The pixels that the axis needs, for its values to be told apart."""
        rungs = self.lines * self.parts
        return rungs * max(_LEAST_PIXELS, min(_ROOMY_PIXELS, _LONGEST // rungs))

    def ladder(self, sign: int = 1) -> list[int]:
        """The values that a mark may have, upwards, or downwards for -1. Zero is left out, as it would make no bar."""
        return list(filter(None, range(self.minimum + self.unit, self.maximum, self.unit)))[::sign]


def awkward_ruler(rng: Stream, quantity: Quantity, lines: int, parts: int, number_every: int) -> Ruler:
    """An axis of a size that suits the quantity. It crosses zero if the quantity may, and else seldom starts there."""
    first = -rng.integer(lines // 4, 3 * lines // 4) if quantity.signed else rng.integer(0, lines // 2)
    reach = max(-first, first + lines) * parts
    fitting = [unit for unit in _UNITS if unit * reach <= quantity.most] or [_UNITS[0]]
    step = parts * rng.pick([unit for unit in fitting if unit >= _SMALLEST_SHARE * fitting[-1]])
    return Ruler(step, step * (first + lines), step * first, parts, min(number_every, lines // _FEWEST_NUMBERS))
