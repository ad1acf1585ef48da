"""The rows of a live verl run, in verl's columns: adaptive, at fixed levels, or held out. None needs verl or torch."""

import json
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import MAX_EXAMPLES
from trace_tasks_core.plan import Plan
from trace_tasks_core.rows import Row
from trace_tasks_core.schedule import Turn

from ..curriculum import Curriculum
from .verl import FOLDER, convert
from .verl_settings import KEY, TRAIN, Settings, Source

Item = dict[str, Any]
Fits = Callable[[Item], bool]
"""Whether an item's prompt is short enough to keep."""

_MOST_MISFITS_IN_A_ROW = 53  # a prime, or the spares of every position could start at the same task
_STEPS_TO_WAIT_FOR_OUTCOMES = 8


class Pace(NamedTuple):
    """The rows of a training step, and the rows that the loader's workers draw before they are needed."""

    step: int
    ahead: int


class Supply:
    """Items by position. Unless a subclass says otherwise, the sampler's state is all that a resumed run needs."""

    def __len__(self) -> int:
        raise NotImplementedError

    def item(self, position: int) -> Item:
        """The item at a position."""
        raise NotImplementedError

    def state_dict(self) -> dict[str, str]:
        """What a checkpoint must hold."""
        return {}

    def load_state_dict(self, state: Mapping[str, str]) -> None:
        """Go on from a checkpoint."""


class HeldOut(Supply):
    """The validation sets in turn, so that the `most` rows that are kept are a fair sample of each."""

    def __init__(self, settings: Settings, most: int | None, fits: Fits | None) -> None:
        self._system = settings.system
        self._plans = {source: settings.held_out_plan(source) for source in settings.held_out}
        self._places = list(islice(self._in_turn(), most))
        if fits is not None:
            kept = [place for position, place in enumerate(self._places) if fits(self.item(position))]
            if not kept:
                raise _nothing_fits("No validation row is")
            if dropped := len(self._places) - len(kept):
                _warn(f"{dropped:,} of {len(self._places):,} validation rows are too long, and are left out.")
            self._places = kept

    def __len__(self) -> int:
        return len(self._places)

    def item(self, position: int) -> Item:
        """verl averages scores by `data_source` alone, and a task has too few rows, so that names the set."""
        source, index = self._places[position]
        row = self._plans[source].row(source.split, index, encoded=False)
        return convert(row, index, system=self._system) | {"data_source": str(source)}

    def _in_turn(self) -> Iterator[tuple[Source, int]]:
        for indices in zip_longest(*(plan.indices(source.split) for source, plan in self._plans.items())):
            yield from (place for place in zip(self._plans, indices, strict=True) if place[1] is not None)


class FixedLevels(Supply):
    """The first `length` training rows. One that does not fit gives way to a row from past the end."""

    def __init__(self, settings: Settings, length: int, fits: Fits | None) -> None:
        self._plan = Plan(settings.training.config, **settings.options | {"num_examples": {TRAIN: length}})
        self._system, self._fits = settings.system, fits

    def __len__(self) -> int:
        return len(self._plan.indices(TRAIN))

    def item(self, position: int) -> Item:
        first = self._plan.indices(TRAIN)[position]
        # Each position has spares of its own. They are neighbours, and so differ in task or level.
        spares = count(self._plan.options.start + MAX_EXAMPLES + position * _MOST_MISFITS_IN_A_ROW)
        for index in (first, *islice(spares, _MOST_MISFITS_IN_A_ROW)):
            row = self._plan.row(TRAIN, index, encoded=False)
            item = convert(row, index, system=self._system)
            if self._fits is None or self._fits(item):
                return item
            _warn_of_misfit(row)
        raise _nothing_fits(f"None of {_MOST_MISFITS_IN_A_ROW} rows in turn is")


class Adaptive(Supply):
    """Whatever position is asked for, the item is the curriculum's next. Copies in other processes share it."""

    def __init__(self, settings: Settings, folder: str, length: int, fits: Fits | None, pace: Pace) -> None:
        self.curriculum = Curriculum(settings.training.config, folder=folder, **settings.options)
        self._system, self._length, self._fits, self._pace = settings.system, length, fits, pace
        self._dealt: list[Item] = []
        self._first_seen: tuple[int, int] | None = None

    def __len__(self) -> int:
        return self._length

    def item(self, position: int) -> Item:
        if not self._dealt:
            self._dealt = self._deal()
        return self._dealt.pop(0)

    def state_dict(self) -> dict[str, str]:
        """As one string, which the loader's workers send on without taking it apart."""
        return {"curriculum": json.dumps(self.curriculum.state_dict())}

    def load_state_dict(self, state: Mapping[str, str]) -> None:
        """Each of the loader's workers brings its own state. The one that is furthest on holds."""
        if "curriculum" not in state:
            return
        saved = json.loads(state["curriculum"])
        with FileLock(Path(str(self.curriculum.folder), "resume.lock")):
            if saved["position"] <= self.curriculum.state_dict()["position"]:
                return
            try:
                self.curriculum.load_state_dict(saved)
            except OptionError as error:
                raise OptionError(f"{error} To start one from this checkpoint, remove its data.pt.") from error

    def _deal(self) -> list[Item]:
        """The next row, and its twin if there are twins. If it is too long, its task is asked at a lower level."""
        for _ in range(_MOST_MISFITS_IN_A_ROW):
            turn = self.curriculum.next_turn()
            self._watch(turn)
            levels = [level for level in self.curriculum.plan.options.level_weights if level <= turn.level]
            for level in reversed(levels):
                if items := self._items(turn._replace(level=level)):
                    return items
        raise _nothing_fits(f"None of {_MOST_MISFITS_IN_A_ROW} rows in turn is")

    def _items(self, turn: Turn) -> list[Item]:
        plan, items = self.curriculum.plan, []
        questions = plan.questions_at(TRAIN, turn)
        for index, question in enumerate(questions, turn.serial * len(questions)):
            row = plan.row_of(question, encoded=False)
            item = convert(row, index, system=self._system)
            if self._fits is not None and not self._fits(item):
                _warn_of_misfit(row)
                return []
            item["extra_info"][FOLDER] = self.curriculum.folder
            items.append(item)
        return items

    def _watch(self, turn: Turn) -> None:
        """Once a step: print the levels, which verl has no way to log, and stop a run that feeds nothing back."""
        if self._first_seen is None:
            self._first_seen = turn.serial, self._rollouts()
        if turn.serial % self._pace.step:
            return
        rollouts, tasks = self._rollouts(), Counter(self.curriculum.levels().values())
        spread = ", ".join(f"{tasks[level]} at level {level}" for level in sorted(tasks))
        print(f"Curriculum after {rollouts:,} rollouts: tasks {spread}.", flush=True)
        first_serial, first_rollouts = self._first_seen
        patience = self._pace.ahead + _STEPS_TO_WAIT_FOR_OUTCOMES * self._pace.step
        if rollouts == first_rollouts and turn.serial - first_serial > patience:
            raise OptionError(
                f"The curriculum has dealt {turn.serial - first_serial:,} questions and heard of no reply, so its "
                "levels cannot move. A reward function of your own must call compute_score or report(extra_info, "
                f"correct) from trace_tasks_tools.adapters.verl, and every node must reach {self.curriculum.folder}. "
                f"For fixed levels, set +data.{KEY}.curriculum=false."
            )

    def _rollouts(self) -> int:
        return sum(rollouts for _, rollouts in self.curriculum.state_dict()["skills"].values())


def _warn_of_misfit(row: Row) -> None:
    _warn(f"Rows of {row['task_id']} at level {row['level']} can be too long, and then others take their place.")


def _warn(fact: str) -> None:
    warnings.warn(f"{fact} To keep them, raise data.max_prompt_length.", stacklevel=2)


def _nothing_fits(subject: str) -> OptionError:
    return OptionError(f"{subject} short enough for data.max_prompt_length; raise it to 4096 or more.")
