"""A curriculum's rows as an `IterableDataset`."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import count
from typing import Any, Self

import datasets
from datasets.iterable_dataset import ExamplesIterable

from trace_tasks_core.plan import Plan
from trace_tasks_core.question import Question
from trace_tasks_core.rows import Row
from trace_tasks_core.shards import MOST_SHARDS, ShardCount
from trace_tasks_dataset import features

Deal = Callable[[], tuple[Question, ...]]


def endless_stream(plan: Plan, deal: Deal) -> Any:
    """The rows of the questions that `deal` gives."""
    info = datasets.DatasetInfo(features=features(plan.spec))
    return datasets.IterableDataset(DealtRows(plan, deal), info=info, split=datasets.Split.TRAIN)


class DealtRows(ExamplesIterable):  # type: ignore[misc]
    """Every shard is the whole stream, since its readers take turns at one position, which the curriculum keeps."""

    def __init__(self, plan: Plan, deal: Deal) -> None:
        super().__init__(None, {})
        self._plan, self._deal = plan, deal

    def __iter__(self) -> Iterator[tuple[int, Mapping[str, Any]]]:
        keys, halves = count(), range(2 if self._plan.options.twins else 1)
        while True:
            dealt = cache(self._deal)
            for half in halves:
                yield next(keys), _DealtRow(self._plan, dealt, half)

    @property
    def num_shards(self) -> int:
        return ShardCount(MOST_SHARDS)

    def shard_data_sources(self, *arguments: Any, **named: Any) -> Self:
        return type(self)(self._plan, self._deal)

    shuffle_data_sources = reshard_data_sources = shard_data_sources

    def _init_state_dict(self) -> dict[str, Any]:
        self._state_dict = {"type": type(self).__name__}
        return self._state_dict


class _DealtRow(Mapping[str, Any]):
    """It takes its turn only when it is read, so a row that is passed over costs no task its share."""

    def __init__(self, plan: Plan, dealt: Deal, half: int) -> None:
        self._plan, self._dealt, self._half = plan, dealt, half

    @cached_property
    def _row(self) -> Row:
        return self._plan.row_of(self._dealt()[self._half])

    def __getitem__(self, column: str) -> Any:
        return self._row[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._plan.spec)

    def __len__(self) -> int:
        return len(self._plan.spec)
