"""Values for awkward axes. They follow a trend and a season, and many lie close to whatever decides the answer."""

from collections.abc import Mapping, Sequence

from trace_tasks_core import Draws, Levels, Stream
from trace_tasks_core.topics import arranged, course

from .scene import Axes

CLOSE = Levels(close_share=(0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.35, 0.4, 0.5, 0.55))
"""About how many of the marks are close rivals."""

_CLOSE_RUNGS = 3
_SPREAD = 0.6
"""The share of the axis that a series covers before it is bent."""


def following(rng: Stream, axes: Axes, values: Sequence[int]) -> tuple[int, ...]:
    """The values, in a lifelike order."""
    return tuple(arranged(values, course(rng, axes.label_pool, len(values))))


def course_ranking(rng: Stream, axes: Axes, mark: int, rank: int) -> list[float]:
    """A course that has this rank from the top at this mark. It has no trend, so the turn that it takes is unseen."""
    levels = course(rng, axes.label_pool, len(axes.labels), trend=0)
    turn = levels.index(sorted(levels)[-rank]) - mark
    return levels[turn:] + levels[:turn]


def drifting(rng: Stream, axes: Axes, through: Mapping[int, int]) -> list[int]:
    """A series that is bent gently to take some values at some marks, so that those marks do not stand out."""
    ladder, count = axes.scale.ladder(), len(axes.labels)
    top, spread = len(ladder) - 1, _SPREAD if through else 1
    floor = rng.uniform(0, 1 - spread)
    rungs = [top * (floor + spread * level) for level in course(rng, axes.label_pool, count)]
    lifts = {mark: ladder.index(value) - rungs[mark] for mark, value in through.items()}
    first, last = min(lifts, default=0), max(lifts, default=0)
    values = []
    for mark, rung in enumerate(rungs):
        inside = min(max(mark, first), last)
        share = (inside - first) / (last - first or 1)
        lift = lifts.get(first, 0) * (1 - share) + lifts.get(last, 0) * share
        bent = round(rung + lift * (1 - abs(mark - inside) / count))
        values.append(ladder[top - abs(top - abs(bent))])  # folded back where it would leave the axis
    return values


def crowding(draws: Draws, values: Sequence[int], count: int) -> list[int]:
    """So many of the values, of which the level's `close_share` are among the first three.

    Any of the three may be the commonest, or the crowd would show where the values begin.
    """
    rng = draws.answer
    close = [values[0], *(rng.pick(values[:_CLOSE_RUNGS]) for _ in range(_CLOSE_RUNGS))]
    return [rng.pick(close if rng.chance(draws.level.close_share) else values) for _ in range(count)]


def aim_many(draws: Draws, axes: Axes) -> int:
    """Aim at a count of marks. None exceeds the level's smallest chart, so the number of marks is no hint."""
    fewest = min(len(axes.labels), draws.level.fewest_marks)
    return draws.aim(range(fewest // 5, 2 * fewest // 5 + 3))


def between_gridlines(axes: Axes, values: Sequence[int]) -> list[int]:
    """Those of the values that no gridline shows, if the axis has any such."""
    return [value for value in values if value % axes.scale.step or axes.scale.parts == 1]
