"""A config and its options, as a function from (split, index) to a row."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import islice
from math import lcm
from typing import Any

from .configs import get_config
from .draw.look import checked_params
from .editions import edition_of
from .errors import GenerationError, OptionError, unknown
from .mixture import ORDERS, Mixture
from .options import Options, whole
from .registry import get_task
from .rota import Rota
from .rows import Row, make_row
from .sampling import Question, pose, twin_of
from .schema import Spec, row_spec
from .seeding import digest
from .splits import instance_seeds

_SEEDS_PER_PAIR = 50


class Plan:
    """Every row of one dataset. It holds only settings, so it is cheap to make and to send to a worker."""

    def __init__(self, name: str = "all", **options: Any) -> None:
        self.name = name
        self.config = get_config(name)
        self.options = Options.parse(**options)
        self._catalogue = self.config.task_ids
        self.mixture = Mixture(self._catalogue, self.options.tasks)
        self.trace = self.options.trace or ("json" if self.config.mixture else "nested")
        if self.trace == "nested" and len(self.task_ids) > 1:
            raise OptionError(f'trace="nested" needs one task, and {name} has {len(self.task_ids)}; use trace="json".')
        pins = self.options.params | ({"degradation": self.options.degradation} if self.options.degradation else {})
        self._params = checked_params([get_task(task_id) for task_id in self.task_ids], pins) if pins else {}
        self._levels = list(self.options.level_weights)
        self._level_rota = Rota(list(self.options.level_weights.values()))

    @property
    def task_ids(self) -> tuple[str, ...]:
        """The tasks that have rows."""
        return self.mixture.task_ids

    @property
    def order(self) -> int:
        """The number of the rule by which the tasks take turns."""
        return self.mixture.order

    def in_order(self, order: int) -> "Plan":
        """This plan with the order that a stored build or run has."""
        plan = copy(self)
        plan.mixture = Mixture(self._catalogue, self.options.tasks, whole("order", order, ORDERS[0], ORDERS[-1]))
        return plan

    def among(self, task_ids: Collection[str]) -> "Plan":
        """This plan as it was when these were its only tasks. Those that it gives the weight zero stay out."""
        plan, added = copy(self), set(self.task_ids) - set(task_ids)
        plan._catalogue = tuple(task_id for task_id in self._catalogue if task_id not in added)
        plan.mixture = Mixture(plan._catalogue, self.options.tasks, self.order)
        return plan

    @cached_property
    def spec(self) -> dict[str, Spec]:
        """The columns and their types."""
        return row_spec(get_task(self.task_ids[0]) if self.trace == "nested" else None)

    def task_versions(self) -> dict[str, int]:
        """The installed version of each task."""
        return {task_id: get_task(task_id).version for task_id in self.task_ids}

    def editions(self) -> dict[str, str]:
        """The installed edition of each task's rows."""
        return {task_id: edition_of(get_task(task_id)) for task_id in self.task_ids}

    def indices(self, split: str) -> range:
        """The indices of a split's rows, from `start`."""
        if split not in self.options.num_examples:
            raise unknown("split", split, self.options.num_examples)
        return range(self.options.start, self.options.start + self.options.num_examples[split])

    def question(self, split: str, index: int) -> Question:
        """A row's question, without drawing it. With `twins`, an odd index is the twin of the one before."""
        twins = self.options.twins
        task_id, own = self.mixture.locate(index // 2 if twins else index)
        task, rota = get_task(task_id), self._level_rota
        # Each task starts its cycle elsewhere, so that a mixture with few rows a task still covers every level.
        place, turn = rota.locate(own + digest(task_id, "cycle") % lcm(3600, rota.lap))
        level = self._levels[place]
        query = self.config.query or task.queries[turn % len(task.queries)]
        for seed in islice(instance_seeds(task_id, self.options.seed, split, own), _SEEDS_PER_PAIR):
            question = pose(task, seed, query, level, self._params.get(task_id))
            if not twins:
                return question
            with suppress(GenerationError):
                if (twin := twin_of(question)).split == split:
                    return twin if index % 2 else question
        raise GenerationError(f"{task_id} has no twins inside the {split} split at level {level}; drop twins=True.")

    def row(self, split: str, index: int, *, encoded: bool = True) -> Row:
        """One row. Its image is `{"bytes": png, "path": None}`, or a PIL image if not `encoded`."""
        options = self.options
        return make_row(self.question(split, index), options.mode, options.coords, self.trace, encoded=encoded)


class LazyRow(Mapping[str, Any]):
    """A row that is made when it is first read, so that rows which a stream passes over cost nothing."""

    __slots__ = ("_index", "_plan", "_row", "_split")

    def __init__(self, plan: Plan, split: str, index: int) -> None:
        self._plan, self._split, self._index = plan, split, index
        self._row: Row | None = None

    def __getitem__(self, column: str) -> Any:
        if self._row is None:
            self._row = self._plan.row(self._split, self._index)
        return self._row[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._plan.spec)

    def __len__(self) -> int:
        return len(self._plan.spec)
