"""Chooses each training row's level from the outcomes so far."""

import os
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import Any

from trace_tasks_core.chance import rough_chance
from trace_tasks_core.errors import OptionError
from trace_tasks_core.mixture import quiet_mixtures
from trace_tasks_core.notebook import ShownRow
from trace_tasks_core.options import Options
from trace_tasks_core.plan import Plan
from trace_tasks_core.question import Question
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import Row
from trace_tasks_core.schedule import Turn

from .skill import Skill
from .state import DECIDING_OPTIONS, HEAD, VERSION, check_head, check_state, check_version
from .store import FILE, Store, local_folder

_SPLIT = "train"


class Curriculum:
    """Keeps each task at the level where the model is sometimes right and sometimes wrong.

    `options` are those of `load_dataset`, and `level` lists the levels that it may use: all, by default. Every process
    that gives the same `folder` has the same curriculum, now or after a restart.
    """

    def __init__(self, name: str = "all", *, folder: str | os.PathLike[str] | None = None, **options: Any) -> None:
        self.plan = _plan(name, options)
        self._rungs = {
            task_id: [level for level in self.plan.options.level_weights if level <= get_task(task_id).top_level]
            for task_id in self.plan.task_ids
        }
        given = self.plan.options.as_dict() | ({"level": None} if options.get("level") is None else {})
        self._head = {"version": VERSION, "config": name, "options": {key: given[key] for key in DECIDING_OPTIONS}}
        self._store = Store(folder)
        with self._store.entries() as entries:
            if entries.get("version") is None:
                entries.put(self._head | {"position": 0})
            check_head({key: entries.get(key) for key in HEAD}, self._head, str(folder))

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> "Curriculum":
        """The curriculum in a folder, for a process that only reports outcomes or reads levels."""
        held = {}
        if (local_folder(folder) / FILE).is_file():
            with Store(folder).entries() as entries:
                held = entries.all()
        if not held:
            raise OptionError(f"{folder} holds no curriculum; give a folder= that every process and machine shares.")
        check_version(held, str(folder))
        with quiet_mixtures():
            return cls(held["config"], folder=folder, **held["options"])

    @property
    def folder(self) -> str | None:
        """The folder that was given, as an absolute path."""
        return str(self._store.path.parent) if self._store.lasting else None

    def stream(self) -> Any:
        """An endless `IterableDataset` of training rows, each chosen when it is read. No two readers get the same."""
        from .stream import endless_stream

        return endless_stream(self.plan, self.deal)

    def __iter__(self) -> Iterator[Row]:
        """The rows of `stream`, without `datasets`."""
        while True:
            for question in self.deal():
                yield ShownRow(self.plan.row_of(question, encoded=False))

    def deal(self) -> tuple[Question, ...]:
        """Take the next question, with its twin if there are `twins`."""
        return self.plan.questions_at(_SPLIT, self.next_turn())

    def next_turn(self) -> Turn:
        """Take the next task and level. The position picks the seed, so no row comes twice."""
        with self._store.entries() as entries:
            position = entries.get("position")
            entries.put({"position": position + 1})
            serial = self.plan.options.start + position
            task_id, lap = self.plan.mixture.locate(serial)
            return Turn(task_id, self._level(task_id, entries.get(task_id, ())), lap, serial)

    def update(self, ids: Iterable[str], correct: Iterable[Any]) -> None:
        """Learn from rollouts: the `id` of each one's row, and whether its answer was right."""
        if isinstance(ids, str) or not isinstance(ids, Iterable) or not isinstance(correct, Iterable):
            raise OptionError("update takes two lists, with an entry for each rollout: update([row['id']], [True]).")
        ids, correct = list(ids), list(correct)
        if len(ids) != len(correct):
            raise OptionError(f"update got {len(ids)} ids and {len(correct)} outcomes; repeat an id for each rollout.")
        rollouts = [(*self._asked(row_id), _outcome(right)) for row_id, right in zip(ids, correct, strict=True)]
        with self._store.entries() as entries:
            skills = {task_id: Skill(*entries.get(task_id, ())) for task_id in {rollout[0] for rollout in rollouts}}
            for task_id, rung, chance, right in rollouts:
                skills[task_id] = skills[task_id].after(right, rung, len(self._rungs[task_id]), chance)
            entries.put(skills)

    def levels(self) -> dict[str, int]:
        """The level that each task now centres on."""
        skills = self.state_dict()["skills"]
        return {task_id: self._level(task_id, skills.get(task_id, ())) for task_id in self._rungs}

    def state_dict(self) -> dict[str, Any]:
        """The ratings and the position, as plain JSON values."""
        with self._store.entries() as entries:
            skills = entries.all()
        return {**{key: skills.pop(key) for key in HEAD}, "skills": skills}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Go back to a saved state, as the model goes back to its checkpoint: the rows dealt since will come again."""
        check_state(state, self._head)
        with self._store.entries() as entries:
            entries.clear()
            entries.put({**state["skills"], **self._head, "position": state["position"]})

    def advance_to(self, position: int) -> None:
        """Pass over the rows that a `detached` copy has dealt, up to the `position` in its state."""
        with self._store.entries() as entries:
            entries.put({"position": max(entries.get("position"), position)})

    def detached(self) -> "Curriculum":
        """A copy that shares nothing with this one. In the same state, the two deal the same rows."""
        other = copy(self)
        other._store = Store(None)
        other.load_state_dict(self.state_dict())
        return other

    def _level(self, task_id: str, skill: Iterable[Any]) -> int:
        rungs = self._rungs[task_id]
        return rungs[Skill(*skill).rung(len(rungs))]

    def _asked(self, row_id: Any) -> tuple[str, int, float]:
        """A row's task, its rung, and the chance of guessing its answer."""
        task_id, query, level, *_ = [*str(row_id).split("."), "", ""]
        levels = list(map(str, self._rungs.get(task_id, ())))
        if level not in levels or query not in get_task(task_id).queries:
            raise OptionError(
                f"{row_id!r:.120} is not the id of a row with this curriculum's tasks and levels; "
                "pass the `id` column of its stream."
            )
        pins = tuple(self.plan.pins(task_id).items())
        return task_id, levels.index(level), rough_chance(get_task(task_id), query, int(level), pins)


def _plan(name: str, given: Mapping[str, Any]) -> Plan:
    options = Options.parse(**given)
    if given.get("num_examples") is not None:
        raise OptionError("A curriculum is endless, so num_examples cannot apply; use stream().take(n) or max_steps.")
    if isinstance(options.level, dict):
        raise OptionError("A curriculum weighs the levels itself; give level as a list of those that it may use.")
    if given.get("level") is not None:
        return Plan(name, **given)
    with quiet_mixtures():
        task_ids = Plan(name, tasks=options.tasks, exclude=options.exclude).task_ids
    top = max(get_task(task_id).top_level for task_id in task_ids)
    return Plan(name, **{**given, "level": range(1, top + 1)})


def _outcome(value: Any) -> bool:
    if value not in (True, False):
        raise OptionError(
            f"Each outcome must be True or False, not {value!r:.40}. Pass score(...).answer_correct, and not the "
            "reward, which also pays for the annotation."
        )
    return bool(value)
