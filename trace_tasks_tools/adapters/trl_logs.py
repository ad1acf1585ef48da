"""The figures that a live run logs for a round of rollouts."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple


class Rollout(NamedTuple):
    """One reply to the row with this `id`."""

    id: str
    level: int
    correct: bool

    @property
    def domain(self) -> str:
        """Read from the id, since an evaluation's rows may be of a task that is not installed."""
        return self.id.removeprefix("task_").partition("__")[0]


def figures(rollouts: Sequence[Rollout]) -> dict[str, float]:
    """The mean `level` and the share of `mixed` groups, and those with the `accuracy` for each domain."""
    by_domain = defaultdict(list)
    for rollout in rollouts:
        by_domain[rollout.domain].append(rollout)
    logged = _level_and_mix(rollouts)
    for domain, some in by_domain.items():
        named = _level_and_mix(some) | {"accuracy": fmean(rollout.correct for rollout in some)}
        logged |= {f"{domain}/{name}": value for name, value in named.items()}
    return logged


def _level_and_mix(rollouts: Sequence[Rollout]) -> dict[str, float]:
    outcomes = defaultdict(set)
    for rollout in rollouts:
        outcomes[rollout.id].add(rollout.correct)
    return {
        "level": fmean(rollout.level for rollout in rollouts),
        "mixed": fmean(len(seen) > 1 for seen in outcomes.values()),
    }
