"""Which task, at which level, each row of a mixture is."""

from collections.abc import Mapping
from math import lcm
from typing import NamedTuple

from .errors import OptionError
from .levels import LEVELS
from .mixture import Mixture
from .rota import Rota
from .seeding import digest

_CYCLE = 3600  # a multiple of every likely number of queries


class Turn(NamedTuple):
    """`lap` counts the task's earlier rows at this level, from some start. `serial` picks the row's seed."""

    task_id: str
    level: int
    lap: int
    serial: int


class Schedule:
    """If all tasks have all the levels, each task goes through them. Otherwise each level goes through its tasks."""

    def __init__(self, mixture: Mixture, weights: Mapping[int, float], top_levels: Mapping[str, int]) -> None:
        """`top_levels` may be empty if no level past 5 is asked for."""
        self._levels, self._rota = list(weights), Rota(list(weights.values()))
        having = [
            [task_id for task_id in mixture.task_ids if level <= top_levels.get(task_id, LEVELS[-1])]
            for level in self._levels
        ]
        if not having[-1]:
            top = max(top_levels.get(task_id, LEVELS[-1]) for task_id in mixture.task_ids)
            these = f"{mixture.task_ids[0]} goes" if len(mixture.task_ids) == 1 else "these tasks go"
            raise OptionError(
                f"level asks for {self._levels[-1]}, and {these} up to level {top}. Ask for a lower one; "
                "`trace-tasks list` shows each task's levels."
            )
        self.mixture = mixture.only(having[0])
        self._by_level = [] if having[0] == having[-1] else [mixture.only(task_ids) for task_ids in having]

    def locate(self, index: int) -> Turn:
        """The turn that a row is."""
        if self._by_level:
            place, turn = self._rota.locate(index)
            task_id, lap = self._by_level[place].locate(turn)
            return Turn(task_id, self._levels[place], lap + digest(task_id, place) % _CYCLE, index)
        task_id, own = self.mixture.locate(index)
        # Each task starts its cycle elsewhere, so that a mixture with few rows a task still covers every level.
        place, lap = self._rota.locate(own + digest(task_id, "cycle") % lcm(_CYCLE, self._rota.lap))
        return Turn(task_id, self._levels[place], lap, own)

    def share(self, task_id: str) -> float:
        """The fraction of rows that come from a task."""
        if not self._by_level:
            return self.mixture.share(task_id)
        levels = zip(self._by_level, self._rota.turns, strict=True)
        return sum(mixture.share(task_id) * turns / self._rota.lap for mixture, turns in levels)
