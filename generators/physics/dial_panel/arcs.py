"""Where the ticks of a scale lie: evenly, crowded towards one end, or in patches, as if calibrated by hand."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from trace_tasks_core import Stream

_CROWDED, _WIDE = (7, 9), (12, 16)
_LONGEST_PATCH = 9


@dataclass(frozen=True)
class Arc:
    """`sweep` is negative if the scale rises counterclockwise. `gaps` are the divisions' relative widths, if uneven."""

    start: int
    sweep: int
    divisions: int
    gaps: tuple[int, ...] = ()

    @cached_property
    def _totals(self) -> list[int]:
        return [0, *accumulate(self.gaps)]

    @property
    def clockwise(self) -> bool:
        return self.sweep > 0

    @property
    def way(self) -> str:
        return "clockwise" if self.clockwise else "counterclockwise"

    def bearing(self, tick: float) -> float:
        """Where a whole or a broken number of divisions lies."""
        if not self.gaps:
            return self.start + self.sweep * tick / self.divisions
        whole = min(int(tick), self.divisions - 1)
        return self.start + self.sweep * (self._totals[whole] + self.gaps[whole] * (tick - whole)) / self._totals[-1]

    def by_angle(self, tick: float, numbered_every: int) -> float:
        """What a reader makes of a position who judges its angle between two numerals, and counts no ticks."""
        below = int(tick // numbered_every) * numbered_every
        low, at, high = (self.bearing(place) for place in (below, tick, below + numbered_every))
        return below + (at - low) / (high - low) * numbered_every


def from_numeral(tick: int, numbered_every: int) -> int:
    """How many ticks a reader must count from the nearer numeral."""
    return min(tick % numbered_every, -tick % numbered_every)


def random_gaps(rng: Stream, divisions: int, spacing: str) -> tuple[int, ...]:
    """`spacing` is `even`, `bent` or `patchy`."""
    if spacing == "even":
        return ()
    wide = rng.chance()
    if spacing == "bent":
        widening = tuple(divisions + 3 * tick // 2 for tick in range(divisions))
        return widening[::-1] if wide else widening
    gaps: list[int] = []
    longest = min(_LONGEST_PATCH, divisions // 6 + 2)
    while len(gaps) < divisions:
        gaps += [rng.integer(*(_WIDE if wide else _CROWDED)) for _ in range(rng.integer(longest // 3, longest))]
        wide = not wide
    return tuple(gaps[:divisions])


def open_arc(rng: Stream, divisions: int, mounting: str, spacing: str) -> Arc:
    """A gauge's scale. `mounting` is `upright`, `turned`, or `any`, which may also be reversed."""
    sweep, turn, backwards = rng.pick((250, 260, 270)), rng.below(360), rng.chance(0.4)
    sweep *= -1 if backwards and mounting == "any" else 1
    start = (0 if mounting == "upright" else turn) - sweep // 2
    return Arc(start % 360, sweep, divisions, random_gaps(rng, divisions, spacing))


def full_circle(rng: Stream, divisions: int, turned: bool, uneven: bool, clockwise: bool = True) -> Arc:
    """A scale whose end meets its start."""
    gaps = random_gaps(rng, divisions, "patchy" if uneven else "even")
    return Arc(rng.below(360) if turned else 0, 360 if clockwise else -360, divisions, gaps)
