"""Series with a chosen pattern of rises, falls and level steps, for the tasks about a series' shape."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from trace_tasks_core import Draws, Levels, Stream, require
from trace_tasks_core.draw.rulers import Ruler
from trace_tasks_core.topics import MAX_PERIODS

from .courses import CLOSE
from .scene import MARKS, Axes, Series, SeriesTask, draw_axes

SHAPES = MARKS | CLOSE | Levels(parts_of_step=(1, 1, 1, 1, 1, 3, 4, 5, 5, 5))

_PER_GRIDLINE = 5
_FILLED = 0.95
"""The most of an awkward axis that a series covers."""


def signs_of(values: Sequence[int]) -> list[int]:
    """For each step: 1 for a rise, -1 for a fall, 0 for neither."""
    return [(after > before) - (after < before) for before, after in pairwise(values)]


def stretches(signs: Sequence[int]) -> list[tuple[int, range]]:
    """Each longest stretch of like steps: its sign, and its marks."""
    found, start = [], 0
    for sign, steps in groupby(signs):
        end = start + len(list(steps))
        found.append((sign, range(start, end + 1)))
        start = end
    return found


def _bounds(signs: Sequence[int], top: int) -> list[tuple[int, int]]:
    """For each mark, the heights that leave the climb or descent after it room for steps of more than one."""
    bounds, ahead = [(1, top)], 0
    for sign in reversed(signs):
        ahead = sign if sign * ahead < 0 else ahead + sign
        room = abs(ahead) + min(abs(ahead) + 1, top // 3)
        bounds.append((1, top - room) if ahead > 0 else (1 + room, top) if ahead else (1, top))
    return bounds[::-1]


def _heights_along(rng: Stream, signs: Sequence[int], top: int) -> list[int]:
    """Heights from 1 to `top` whose steps have these signs, and uneven sizes.

    Each mark reads its own words and, where it can, takes the height that they name, so an edit stays local.
    """
    shares, paces = ([rng.uniform() for _ in range(len(signs) + 1)] for _ in range(2))
    bounds = _bounds(signs, top)
    heights = [bounds[0][0] + int(shares[0] * (bounds[0][1] - bounds[0][0] + 1))]
    for sign, run in stretches(signs):
        start, steps = heights[-1], len(run) - 1
        if not sign:
            heights += [start] * steps
            continue
        near, far = (sign * (bound - start) for bound in bounds[run[-1]][::sign])
        require(max(steps, near) <= far)
        # Some short runs creep and some leap, so the longest is neither the gentlest nor the one that moves furthest.
        leaps = paces[run[0]] < (0.52 if steps < 3 else 0.4)
        gentle = (steps + 2, 2 * steps + 1) if steps > 2 else (steps, steps + 1)
        least, most = (max(top // 3 + 2, 2 * steps), top) if leaps else gentle
        low = min(max(least, near), far)
        high = max(min(most, far), low)
        wanted = sign * (1 + int(shares[run[-1]] * top) - start)
        moved = wanted if low <= wanted <= high else low + int(shares[run[-1]] * (high - low + 1))
        extras = sorted(int(shares[mark] * (moved - steps + 1)) for mark in run[1:-1])
        heights += [start + sign * (step + extra) for step, extra in enumerate([*extras, moved - steps], 1)]
    require(2 * (max(heights) - min(heights)) >= top - 2)
    return heights


def shape_axes(draws: Draws, level: int) -> Axes:
    """Axes for a series whose values are only compared, so that they may lie between the gridlines."""
    axes = draw_axes(draws, level)
    if axes.awkward:
        return axes
    require(len(axes.labels) <= MAX_PERIODS)  # a plain axis has too few steps for a longer run
    count, step = len(axes.labels), _PER_GRIDLINE * draws.setup.pick((1, 1, 2, 4, 5, 10, 20))
    return axes._replace(scale=Ruler(step, step * (4 if count < 9 else 6 if count < 15 else 8)))


def aim_between(draws: Draws, least: str, most: str, room: int, spread: int) -> int:
    """Aim between the two level parameters with these names, at `room` or less.

    A chart that is too short lowers them, to `spread` apart. It lowers none that is pinned.
    """
    low, high = getattr(draws.level, least), getattr(draws.level, most)
    if high > room:
        require(not draws.pinned(most))
        high = room
        if not draws.pinned(least):
            low = min(low, room - spread)
    return draws.aim(range(low, high + 1))


def shaped(rng: Stream, axes: Axes, signs: Sequence[int]) -> Series:
    """A series on `shape_axes` whose steps have these signs."""
    heights = _heights_along(rng, signs, _PER_GRIDLINE * axes.scale.lines - 1)
    return Series(axes, tuple(height * axes.scale.step // _PER_GRIDLINE for height in heights))


def _span(steps: Sequence[float]) -> float:
    heights = list(accumulate(steps, initial=0.0))
    return max(heights) - min(heights)


def _closely_shaped(rng: Stream, axes: Axes, signs: Sequence[int], slight_share: float) -> Series:
    """A series on awkward axes. Its slight steps are as small as can be, and the others share out the axis."""
    ladder = axes.scale.ladder()
    leaps = [0 if rng.chance(slight_share) else sign * rng.uniform(0.2, 1) * rng.uniform(0.2, 1) for sign in signs]
    up, down = sum(leap for leap in leaps if leap > 0), -sum(leap for leap in leaps if leap < 0)
    require(up or down)
    # The rarer direction leaps further, until the falls about cancel the rises. What is left is the trend.
    drift, balance = rng.uniform(0.6, 1) * sum(signs), rng.uniform(0.7, 1.4) * (up / down if up and down else 1)
    catching_up = [abs(drift) * leap / (up if leap > 0 else down) if leap * drift < 0 else 0 for leap in leaps]
    least = [sign + extra for sign, extra in zip(signs, catching_up, strict=True)]
    leaps = [leap * balance if leap < 0 else leap for leap in leaps]
    stretch = (_FILLED * len(ladder) - _span(least)) / _span(leaps)
    require(stretch > 0)
    rungs = list(accumulate((round(step + stretch * leap) for step, leap in zip(least, leaps, strict=True)), initial=0))
    spare = len(ladder) - (max(rungs) - min(rungs))
    require(spare > 0)
    lift = rng.below(spare) - min(rungs)
    return Series(axes, tuple(ladder[lift + rung] for rung in rungs))


def series_along(draws: Draws, axes: Axes, signs: Sequence[int]) -> Series:
    """A series on either kind of `shape_axes` whose steps have these signs."""
    if not axes.awkward:
        return shaped(draws.answer, axes, signs)
    return _closely_shaped(draws.answer, axes, signs, draws.level.close_share)


def clear_signs(state: Series) -> list[int]:
    """The signs of the steps as a careless reader sees them: the smallest that the axis allows look level."""
    scale = state.axes.scale
    least = scale.unit if state.axes.awkward else scale.step // _PER_GRIDLINE
    return [(after > before + least) - (after < before - least) for before, after in pairwise(state.values)]


class ShapeTask(SeriesTask[Series]):
    answer_type = "integer"
    annotation_type = "point_set"
    levels = SHAPES
    reads_values = False

    def meaning(self, state: Series) -> object:
        return [_PER_GRIDLINE * value // state.axes.scale.unit for value in state.values]
