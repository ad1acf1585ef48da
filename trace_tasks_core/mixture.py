"""Interleaves the tasks of a mixture evenly, with any row reachable in constant time."""

import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy

from .configs import matching
from .errors import OptionError
from .phrases import listing
from .rota import Rota
from .seeding import digest

LISTED, STAGGERED = ORDERS = (1, 2)
"""How weighted groups take turns. Builds and runs record the number, so each order stays for good."""

_FEW_GROUPS = 12  # so few cannot put a prefix more than three rows out, in whatever order they come

Globs = Sequence[str] | Mapping[str, float] | None


class Mixture:
    """Each glob is a group with a share of the rows, and a group's tasks take turns."""

    def __init__(self, task_ids: Sequence[str], globs: Globs, order: int = STAGGERED) -> None:
        self._arrange(_groups(task_ids, globs), order)

    def only(self, task_ids: Collection[str]) -> "Mixture":
        """The mixture of some of its tasks. A group keeps its weight while it keeps a task."""
        narrowed, wanted = copy(self), set(task_ids)
        if not wanted.issuperset(self.task_ids):
            groups = [(sorted(wanted.intersection(members)), weight) for members, weight in self._groups]
            narrowed._arrange([(members, weight) for members, weight in groups if members], self.order)
        return narrowed

    def without(self, task_ids: Collection[str]) -> "Mixture":
        """The mixture of all its other tasks."""
        if not (kept := set(self.task_ids).difference(task_ids)):
            raise OptionError("exclude leaves no task; exclude less, or choose more with the config or with tasks.")
        return self.only(kept)

    def _arrange(self, groups: list[tuple[list[str], float]], order: int) -> None:
        self._groups = groups
        self.task_ids = tuple(sorted(task_id for members, _ in groups for task_id in members))
        self.order = order if len(groups) > _FEW_GROUPS else LISTED
        if self.order == STAGGERED:
            groups.sort()
        # Hash order, unlike the alphabet, spreads the domains through even a short prefix.
        self._members = [sorted(members, key=digest) for members, _ in groups]
        self._rota = Rota([weight for _, weight in groups], staggered=self.order == STAGGERED)

    def locate(self, index: int) -> tuple[str, int]:
        """The task of a row, and the row's index in that task's own sequence."""
        group, turn = self._rota.locate(index)
        own, member = divmod(turn, len(self._members[group]))
        return self._members[group][member], own

    def share(self, task_id: str) -> float:
        """The fraction of rows that come from a task."""
        groups = zip(self._members, self._rota.turns, strict=True)
        return sum(turns / self._rota.lap / len(members) for members, turns in groups if task_id in members)


@contextmanager
def quiet_mixtures() -> Iterator[None]:
    """Advice on overlapping globs is for whoever typed them, not for each worker and reader of a recipe."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=__name__)
        yield


def _groups(ids: Sequence[str], globs: Globs) -> list[tuple[list[str], float]]:
    matches = {glob: matching(ids, glob) for glob in globs or ["*"]}
    if not isinstance(globs, Mapping):
        return [(sorted({task_id for matched in matches.values() for task_id in matched}), 1.0)]
    claims, taken = dict[str, list[str]](), set[str]()
    for glob in sorted(matches, key=lambda glob: len(matches[glob])):  # the narrowest glob claims a task
        claims[glob] = [task_id for task_id in matches[glob] if task_id not in taken]
        taken.update(claims[glob])
    groups = [(members, globs[glob]) for glob, members in claims.items() if members and globs[glob]]
    if not groups:
        raise OptionError("Every task has the weight zero; give at least one glob a weight above zero.")
    _warn_of_overruled(globs, matches, claims)
    return groups


def _warn_of_overruled(
    weights: Mapping[str, float], matches: Mapping[str, list[str]], claims: Mapping[str, list[str]]
) -> None:
    """A glob inside another is plainly meant as its exception. One that only overlaps it may not be."""
    for glob, weight in weights.items():
        if weight and not claims[glob]:
            message = f"The weight of {glob!r} in tasks has no effect: narrower globs take all its tasks. Remove it."
            warnings.warn(message, stacklevel=2)
        elif not weight and claims[glob] != matches[glob]:
            unwanted = set(matches[glob])
            rivals = [rival for rival in weights if weights[rival] and not set(matches[rival]) < unwanted]
            if kept := sorted(task_id for rival in rivals for task_id in claims[rival] if task_id in unwanted):
                warnings.warn(
                    f"tasks gives {glob!r} the weight zero, yet keeps {listing(kept)}, since the narrowest glob takes "
                    "a task. To leave them out, give each of these ids the weight zero.",
                    stacklevel=2,
                )
