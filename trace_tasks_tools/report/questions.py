"""Poses a run's questions again with the installed tasks, for what their rows or their records do not hold."""

import json
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from trace_tasks_core.answers import ABSENT, answer_text
from trace_tasks_core.errors import DefinitionError, TraceTasksError
from trace_tasks_core.framing import framed, look_of
from trace_tasks_core.judging import is_right
from trace_tasks_core.options import with_degradation
from trace_tasks_core.params import checked_params
from trace_tasks_core.question import Question
from trace_tasks_core.rationales import rationale
from trace_tasks_core.regions import region_of
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.sampling import pose, twin_of
from trace_tasks_core.shortcuts import candidates, shortcuts, steps_in_words

from .runs import Record


def posed_again(record: Record, pins: Mapping[str, Any]) -> Question | None:
    """The record's question, or None if the installed tasks no longer ask that very one."""
    with suppress(TraceTasksError):
        if (task := get_task(record.task_id)).version == record.task_version:
            question = pose(task, int(record.pair.rpartition(".")[2]), record.query_id, record.level, pins)
            question = question if record.id == record.pair else twin_of(question)
            answer, stated = answer_text(question.solution.answer), record.truth["answer"]
            is_click = stated["type"] == "point" and ABSENT not in (answer, stated["value"])
            same_answer = is_click or answer == stated["value"]  # a click depends on the picture's size and frame
            return question if same_answer and question.content_key == record.content_key else None
    return None


def _wrong_turns(question: Question, max_pixels: int | None) -> dict[str, list[str]]:
    wrong = {
        solver: {answer_text(answer) for answer in candidates(question, guess) if not is_right(question, answer)}
        for solver, guess in shortcuts(question).items()
    }
    if question.task.answer_type != "point":
        return {solver: sorted(answers) for solver, answers in wrong.items()}
    canvas = framed(question, question.task.draw(question.state, look_of(question)), max_pixels)
    regions = {ABSENT: ABSENT}
    for name in set().union(*wrong.values()) - {ABSENT}:
        with suppress(DefinitionError):  # a glance may fall on a thing that has no area
            regions[name] = json.dumps(region_of(canvas, name))
    return {solver: sorted(regions[name] for name in names if name in regions) for solver, names in wrong.items()}


def with_shortcuts(record: Record, question: Question, max_pixels: int | None = None) -> Record:
    """The record with the wrong answers that each partial solver may give. One that has none here is left out."""
    try:
        turns = _wrong_turns(question, max_pixels)
    except Exception as error:  # a task's rows do not need its partial solvers, and so neither does a run
        warnings.warn(
            f"The partial solvers of {record.task_id} raised {type(error).__name__}, so the report cannot use them "
            "on every row. Run trace-tasks audit on the task to see why.",
            stacklevel=2,
        )
        return record
    telling = {solver: answers for solver, answers in turns.items() if answers}
    steps = {solver: words for solver, words in steps_in_words(question).items() if solver in telling}
    offered = 0 if question.tolerance else len(question.draws.offered)  # one reply may cover several values
    return replace(record, shortcuts=telling, shortcut_steps=steps, offered=offered or None)


class Questions:
    """The questions of a run with these settings."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings

    @cached_property
    def _pins(self) -> dict[str, dict[str, Any]]:
        pins = with_degradation(self._settings.get("params") or {}, self._settings.get("degradation"))
        installed = sorted(set(task_ids()) & set(self._settings.get("task_versions", ())))
        return checked_params([get_task(task_id) for task_id in installed], pins) if pins else {}

    def of(self, record: Record) -> Question | None:
        """A record's question, if it can be posed again."""
        with suppress(TraceTasksError):
            return posed_again(record, self._pins.get(record.task_id, {}))
        return None

    def completed(self, record: Record) -> Record:
        """An old record with the rationale and the shortcuts that it lacks, if its question can be posed again."""
        if record.rationale is not None or not (question := self.of(record)):
            return record
        return with_shortcuts(replace(record, rationale=rationale(question)), question)


def families_of(record: Record) -> list[str]:
    """The kinds of reasoning that a row needs. For an old record, the installed task says."""
    if record.families is not None:
        return record.families
    with suppress(TraceTasksError):
        return list(get_task(record.task_id).reasoning)
    return []
