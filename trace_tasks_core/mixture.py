"""Interleaves the tasks of a mixture evenly, with any row reachable in constant time."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from fractions import Fraction
from math import lcm

from .errors import OptionError, unknown
from .seeding import digest

_FINEST_RATIO = 10_000


class Mixture:
    """Each glob is a group with a share of the rows, and a group's tasks take turns."""

    def __init__(self, task_ids: Sequence[str], globs: Sequence[str] | Mapping[str, float] | None) -> None:
        groups = _groups(task_ids, globs)
        self.task_ids = tuple(sorted(task_id for members, _ in groups for task_id in members))
        # Hash order, unlike the alphabet, spreads the domains through even a short prefix.
        self._members = [sorted(members, key=digest) for members, _ in groups]
        self._turns = _whole_weights([weight for _, weight in groups])
        spaced = sorted(
            (Fraction(2 * turn + 1, turns), group, turn)
            for group, turns in enumerate(self._turns)
            for turn in range(turns)
        )
        self._period = [(group, turn) for _, group, turn in spaced]

    def locate(self, index: int) -> tuple[str, int]:
        """The task of a row, and the row's index in that task's own sequence."""
        lap, position = divmod(index, len(self._period))
        group, turn = self._period[position]
        own, member = divmod(lap * self._turns[group] + turn, len(self._members[group]))
        return self._members[group][member], own

    def share(self, task_id: str) -> float:
        """The fraction of rows that come from a task."""
        groups = zip(self._members, self._turns, strict=True)
        return sum(turns / len(self._period) / len(members) for members, turns in groups if task_id in members)


def _groups(ids: Sequence[str], globs: Sequence[str] | Mapping[str, float] | None) -> list[tuple[list[str], float]]:
    matches = {glob: [task_id for task_id in ids if fnmatchcase(task_id, glob)] for glob in globs or ["*"]}
    for glob, matched in matches.items():
        if not matched:
            raise unknown("task id or glob (in this config)", glob, ids)
    if not isinstance(globs, Mapping):
        return [(sorted({task_id for matched in matches.values() for task_id in matched}), 1.0)]
    groups, taken = [], set[str]()
    for glob in sorted(matches, key=lambda glob: len(matches[glob])):  # the narrowest glob claims a task
        members = [task_id for task_id in matches[glob] if task_id not in taken]
        taken.update(members)
        if members and globs[glob]:
            groups.append((members, globs[glob]))
    if not groups:
        raise OptionError("Every task has the weight zero; give at least one glob a weight above zero.")
    return groups


def _whole_weights(weights: Sequence[float]) -> list[int]:
    ratios = [weight / min(weights) for weight in weights]
    if max(ratios) > _FINEST_RATIO:
        raise OptionError(f"Task weights may differ by a factor of {_FINEST_RATIO:,} at most; raise the smallest.")
    simple = [Fraction(ratio).limit_denominator(100) for ratio in ratios]
    scale = min(lcm(*(ratio.denominator for ratio in simple)), 100, int(10 * _FINEST_RATIO / max(ratios)))
    return [round(ratio * scale) for ratio in simple]
