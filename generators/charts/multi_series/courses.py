"""Values for awkward axes. Each series has a trend and a season, and a task bends them until its rivals are close."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from trace_tasks_core import Draws, Levels, Stream, require
from trace_tasks_core.topics import course

from .tables import LOWEST, Axes, Table

CLOSE = Levels(close_share=(0.0, 0.0, 0.0, 0.0, 0.0, 0.2, 0.25, 0.35, 0.5, 0.4))
"""About how many of the candidates are within `CLOSE_UNITS` of the answer."""

CLOSE_UNITS = 2

_CLOSE_TURNS = (1, CLOSE_UNITS, 1)
"""How far behind the close rivals are, in turn."""
_SWING = 0.5
"""The share of the axis that one series covers."""


def _courses(rng: Stream, axes: Axes) -> list[list[int]]:
    """Series whose middles are spread evenly over the axis, so that they cross often and their totals stay level."""
    count, scale = len(axes.names), axes.scale
    sketch = Sketch(axes, [[0] * count for _ in axes.labels])
    for series, place in enumerate(rng.shuffled(range(count))):
        floor = (1 - _SWING) * (place + 0.5) / count
        for period, level in enumerate(course(rng, axes.label_pool, len(axes.labels))):
            wish = scale.minimum / scale.unit + sketch.span * (floor + _SWING * level)
            sketch.move(period, series, wish)
    sketch.require_room(spare=1)
    return sketch.rows


class Sketch:
    """A table in the making: `rows[period][series]`, in the axis's units. No two series meet in a period."""

    def __init__(self, axes: Axes, rows: Iterable[Iterable[int]]) -> None:
        scale = axes.scale
        self.axes, self.rows = axes, [list(row) for row in rows]
        self.span = scale.lines * scale.parts
        self.ladder = [value // scale.unit for value in scale.ladder() if abs(value) >= LOWEST * scale.unit]
        self._rungs = set(self.ladder)

    @classmethod
    def drawn(cls, draws: Draws, axes: Axes) -> "Sketch":
        """Lifelike series, which are part of the setup."""
        return cls(axes, draws.once(_courses, axes))

    def aim_value(self, draws: Draws) -> int:
        """Aim at any value that a mark may have, and return it in units."""
        unit = self.axes.scale.unit
        return draws.aim([rung * unit for rung in self.ladder]) // unit

    def nearest(self, wish: float, taken: Collection[int] = (), offset: int = 0) -> int:
        """The free value nearest to a wish, of those that have another `offset` above them."""
        start = round(wish)
        for away in range(2 * self.span):
            for rung in (start + away, start - away):
                if rung in self._rungs and rung not in taken and rung + offset in self._rungs:
                    return rung
        raise ValueError(f"The axis has no value near {wish}.")

    def move(self, period: int, series: int, wish: float) -> None:
        """Move one mark as near to a wish as the others allow. A wish past the axis's end is folded back."""
        row, low, high = self.rows[period], self.ladder[0], self.ladder[-1]
        folded = high - abs(high - low - abs(wish - low))
        row[series] = self.nearest(folded, row[:series] + row[series + 1 :])

    def put(self, period: int, fixed: Mapping[int, int]) -> None:
        """Give some series exact values. Any other that is in their way steps aside."""
        row = self.rows[period]
        require(self._rungs.issuperset(fixed.values()) and len(set(fixed.values())) == len(fixed))
        for series, value in fixed.items():
            row[series] = value
        for series, value in enumerate(row):
            if series not in fixed and value in fixed.values():
                self.move(period, series, value)

    def part(self, period: int, pair: Sequence[int], gap: int) -> None:
        """Set the first of two series `gap` above the second, around the middle that they had."""
        (first, second), row = pair, self.rows[period]
        value = self.nearest((row[first] + row[second] - gap) / 2, offset=gap)
        self.put(period, {first: value + gap, second: value})

    def bend(self, series: int, through: Mapping[int, int]) -> None:
        """Lift and tilt a whole series towards values at one or two periods, so that those will not stand out."""
        first, last = min(through), max(through)
        before, after = (through[period] - self.rows[period][series] for period in (first, last))
        for period, row in enumerate(self.rows):
            share = (min(max(period, first), last) - first) / (last - first or 1)
            self.move(period, series, row[series] + before + share * (after - before))

    def require_room(self, spare: int = 0) -> None:
        """Turn the draw down unless its stacks would fit, with so many gridlines to spare."""
        stacks = Table.of(self.axes, self.rows).stack_scale(self.axes.scale.parts)
        require(stacks.lines + spare <= self.axes.stack_lines)

    def table(self, series: Iterable[int] = (), periods: Iterable[int] = ()) -> Table:
        """The finished table, in the axis's own numbers."""
        self.require_room()
        unit = self.axes.scale.unit
        return Table.of(self.axes, ([value * unit for value in row] for row in self.rows), series, periods)


def shortfalls(draws: Draws, count: int, wanted: int, most: int) -> list[int]:
    """How many units each candidate is behind the wanted one. Some are close, and the rest up to `most` behind."""
    rng = draws.answer
    rivals = rng.shuffled(other for other in range(count) if other != wanted)
    close = max(1, round(draws.level.close_share * len(rivals)))
    behind = [0] * count
    for turn, rival in enumerate(rivals):
        if turn < close:
            behind[rival] = _CLOSE_TURNS[turn % len(_CLOSE_TURNS)]
        else:
            behind[rival] = rng.integer(CLOSE_UNITS + 1, max(CLOSE_UNITS + 1, most))
    return behind


def draw_pair(rng: Stream, axes: Axes) -> list[int]:
    """Two series. On awkward axes their bars do not touch, where there are enough series for that."""
    count = len(axes.names)
    if not axes.awkward or count == 2:
        return rng.sample(range(count), 2)
    return rng.pick([[first, second] for first in range(count) for second in range(count) if abs(first - second) > 1])


def draw_period(rng: Stream, axes: Axes, among: range) -> int:
    """One of these periods: one whose label is not printed, if there is any."""
    return rng.pick([period for period in among if period % axes.label_every] or among)
