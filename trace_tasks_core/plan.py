"""A config and its options, as a function from (split, index) to a row."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from .configs import excluded_by, get_config
from .draw.captures import CAPTURES
from .editions import edition_of
from .errors import GenerationError, OptionError, unknown
from .framing import check_can_move
from .levels import LEVELS
from .mixture import ORDERS, STAGGERED, Mixture, quiet_mixtures
from .options import Options, whole, with_degradation
from .params import check_levels_allow, checked_params
from .registry import get_task
from .rows import Row, check_described, make_row
from .sampling import Question, pose, twin_of
from .schedule import Schedule, Turn
from .schema import Spec, row_spec
from .small_text import SmallText, small_texts, warn_of_dataset, without_notice
from .splits import instance_seeds
from .task import Task

_SEEDS_PER_PAIR = 50


class Plan:
    """Every row of one dataset. It holds only settings, so it is cheap to make and to send to a worker."""

    def __init__(self, name: str = "all", **options: Any) -> None:
        self._set_up(name, options, STAGGERED, None)
        for task_id, pins in self._params.items():
            task = get_task(task_id)
            queries = [self.config.query] if self.config.query else task.queries
            check_levels_allow(task, pins, self.options.level_weights, queries)
        if self.options.max_pixels or self.degradation in CAPTURES:
            for task_id in self.task_ids:
                check_can_move(get_task(task_id))
        if self.options.max_pixels:
            warn_of_dataset(self._pins_by_task(), list(self.options.level_weights), self.options.max_pixels)

    @classmethod
    def stored(
        cls, name: str, options: Mapping[str, Any], task_ids: Iterable[str], top_levels: Mapping[str, int], order: int
    ) -> "Plan":
        """The plan of a stored build: with only the tasks that it had, each up to the level that it had then."""
        plan, had = cls.__new__(cls), dict.fromkeys(task_ids, LEVELS[-1]) | dict(top_levels)
        with quiet_mixtures():
            plan._set_up(name, options, whole("order", order, ORDERS[0], ORDERS[-1]), had)
        return plan

    def _set_up(self, name: str, given: Mapping[str, Any], order: int, stored: Mapping[str, int] | None) -> None:
        self.name, self.config = name, get_config(name)
        self.options = options = Options.parse(**given)
        excluded = excluded_by(options.exclude)
        mixture = Mixture(self.config.task_ids, options.tasks, order).without(excluded)
        if stored is not None and (added := set(mixture.task_ids) - stored.keys()):
            earlier = [task_id for task_id in self.config.task_ids if task_id not in added]
            mixture = Mixture(earlier, options.tasks, order).without(excluded)
        # Finding a task's top level imports its scene, which the levels that all tasks have do not need.
        past_default = max(options.level_weights) not in LEVELS
        self.top_levels = {
            task_id: stored[task_id] if stored else get_task(task_id).top_level
            for task_id in (mixture.task_ids if past_default else ())
        }
        self.schedule = Schedule(mixture, options.level_weights, self.top_levels)
        self.mixture = self.schedule.mixture
        self.trace = options.trace or ("json" if self.config.mixture else "nested")
        if self.trace == "nested" and len(self.task_ids) > 1:
            raise OptionError(f'trace="nested" needs one task, and {name} has {len(self.task_ids)}; use trace="json".')
        pins = with_degradation(options.params, options.degradation)
        self._params = checked_params([get_task(task_id) for task_id in self.task_ids], pins) if pins else {}
        if options.describe:
            check_described(map(get_task, self.task_ids))

    @property
    def task_ids(self) -> tuple[str, ...]:
        """The tasks that have rows."""
        return self.mixture.task_ids

    @property
    def order(self) -> int:
        """The number of the rule by which the tasks take turns."""
        return self.mixture.order

    @property
    def degradation(self) -> str | None:
        """The degradation, whether it was given as an option or as a pin."""
        return self.options.degradation or self.options.params.get("degradation")

    def in_order(self, order: int) -> "Plan":
        """This plan with the order that a stored run has."""
        return Plan.stored(self.name, self.options.as_dict(), self.task_ids, self.top_levels, order)

    @cached_property
    def spec(self) -> dict[str, Spec]:
        """The columns and their types."""
        task = get_task(self.task_ids[0]) if self.trace == "nested" else None
        options = self.options
        return row_spec(
            task, described=options.describe, reply_format=options.reply_format, max_pixels=options.max_pixels
        )

    def pins(self, task_id: str) -> dict[str, Any]:
        """The `params` that apply to a task."""
        return self._params.get(task_id, {})

    def _pins_by_task(self) -> dict[Task[Any], dict[str, Any]]:
        return {get_task(task_id): self.pins(task_id) for task_id in self.task_ids}

    def small_texts(self) -> list[SmallText]:
        """The tasks whose text `max_pixels` makes too small to read, the smallest first."""
        if not self.options.max_pixels:
            raise OptionError(
                "Without max_pixels no text is made smaller; give a budget, such as max_pixels=512 * 512."
            )
        return small_texts(self._pins_by_task(), list(self.options.level_weights), self.options.max_pixels)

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
        pair, half = divmod(index, 2) if self.options.twins else (index, 0)
        return self.questions_at(split, self.schedule.locate(pair))[half]

    def questions_at(self, split: str, turn: Turn) -> tuple[Question, ...]:
        """The question of a turn, and with `twins` its twin."""
        task_id, level, lap, serial = turn
        task = get_task(task_id)
        query = self.config.query or task.queries[lap % len(task.queries)]
        for seed in islice(instance_seeds(task_id, self.options.seed, split, serial), _SEEDS_PER_PAIR):
            question = pose(task, seed, query, level, self.pins(task_id))
            if not self.options.twins:
                return (question,)
            with suppress(GenerationError):
                if (twin := twin_of(question)).split == split:
                    return question, twin
        raise GenerationError(f"{task_id} has no twins inside the {split} split at level {level}; drop twins=True.")

    def row(self, split: str, index: int, *, encoded: bool = True) -> Row:
        """One row. Its image is `{"bytes": png, "path": None}`, or a PIL image if not `encoded`."""
        return self.row_of(self.question(split, index), encoded=encoded)

    def row_of(self, question: Question, *, encoded: bool = True) -> Row:
        """A question as a row with this plan's options."""
        options = self.options
        return make_row(
            question, options.mode, options.coords, self.trace, encoded=encoded,
            grounded=options.rationale == "grounded", described=options.describe, reply_format=options.reply_format,
            max_pixels=options.max_pixels,
        )  # fmt: skip


def illegible_tasks(name: str = "all", **options: Any) -> list[str]:
    """The ids of the tasks whose text falls under a legible size in a dataset with these options, for `exclude`."""
    with without_notice():
        return sorted(small.task_id for small in Plan(name, **options).small_texts())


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
