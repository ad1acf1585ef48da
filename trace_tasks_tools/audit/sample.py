"""Samples a task evenly over its queries, levels and splits, without drawing."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trace_tasks_core.answers import LETTERS, answer_text
from trace_tasks_core.chance import chance_of
from trace_tasks_core.judging import is_right
from trace_tasks_core.levels import LEVELS
from trace_tasks_core.prompts import write_prompts
from trace_tasks_core.registry import wording_of
from trace_tasks_core.rows import look_of
from trace_tasks_core.sampling import Question, pose
from trace_tasks_core.splits import SPLITS, instance_seeds
from trace_tasks_core.task import Task

from .findings import Faults

Floats = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]

# A sampler may take seconds to give up, so a broken one is not asked thousands of times.
MAX_FAULTS = 5

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


@dataclass(frozen=True)
class Case:
    """A question, and all of it that a solver without the picture may see."""

    question: Question
    split: str
    text: str
    example: str
    slots: Mapping[str, object]
    options: Sequence[object]
    look: Mapping[str, str]
    answer: str

    def accepts(self, guess: str) -> bool:
        """Whether a guess is right. It is written as `answer` is."""
        question = self.question
        if question.tolerance:
            return bool(_NUMBER.fullmatch(guess)) and is_right(question, float(guess))
        if question.task.answer_type in ("set", "plan"):
            return is_right(question, _listed(guess))
        return guess == self.answer

    @property
    def where(self) -> str:
        """What reproduces the row."""
        return whereabouts(self.question.instance_seed, self.question.query, self.question.level)


@lru_cache(maxsize=1 << 14)
def _listed(guess: str) -> tuple[str, ...]:
    """The entries of a list, or of a prompt's words for one."""
    with suppress(ValueError):
        if isinstance(entries := json.loads(guess), list):
            return tuple(map(str, entries))
    return tuple(guess.replace(" and ", ", ").split(", "))


def whereabouts(instance_seed: int, query: str, level: int) -> str:
    """A row's arguments to `generate`."""
    return f"instance_seed={instance_seed}, query_id={query!r}, level={level}"


def sample_cases(task: Task[Any], queries: Sequence[str], count: int, seed: int, faults: Faults) -> list[Case]:
    """`count` cases for every five levels, in an order that makes any prefix an even sample."""
    cases, top = [], task.top_level
    for index in range(count * top // len(LEVELS)):
        lap, turn = divmod(index, top * len(SPLITS))
        level, split = 1 + turn % top, SPLITS[(turn + turn // lcm(top, len(SPLITS))) % len(SPLITS)]
        query = queries[(lap + turn) % len(queries)]
        instance_seed = next(instance_seeds(task.task_id, seed, split, index))
        with faults.catching(whereabouts(instance_seed, query, level)):
            cases.append(_case(pose(task, instance_seed, query, level), split))
        if len(faults) >= MAX_FAULTS:
            break
    return cases


def _case(question: Question, split: str) -> Case:
    task, state = question.task, question.state
    text, _, reply = write_prompts(wording_of(task), question, "pixel")["answer_only"].rpartition("\n\n")
    example = json.JSONDecoder().raw_decode(reply, reply.rindex('{"answer"'))[0]["answer"]
    options, answer = task.options(state), answer_text(question.solution.answer)
    if options and task.answer_type == "option_letter" and answer not in tuple(LETTERS[: len(options)]):
        raise ValueError(f"The answer {answer!r} is not the letter of one of the {len(options)} options.")
    if task.answer_type == "point" and question.draws.aimed is not None:
        answer = answer_text(question.draws.aimed)  # a zone, where one id may stand for the thing wherever it lies
    slots = {**task.slots(state), **({"tolerance": question.tolerance} if question.tolerance else {})}
    return Case(question, split, text, answer_text(example), slots, options, look_of(question).axes, answer)


def _labels(case: Case) -> dict[str, str | int]:
    level = case.question.level
    band = "1-5" if level in LEVELS else "6-10"
    return {"query": case.question.query, "level": level, "levels": band, "split": case.split}


class Sample:
    """A task's cases, with the groups that solvers learn in and the slices that they are judged on."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self.task = cases[0].question.task
        self.has_options = all(case.answer in tuple(LETTERS[: len(case.options)]) for case in cases)
        self._labels = [_labels(case) for case in cases]
        self._groups: dict[tuple[str, ...], dict[str, Rows]] = {}

    def groups(self, *by: str) -> dict[str, Rows]:
        """The rows that share some labels (query, level, levels, split), under names such as `level=2 split=test`."""
        if by not in self._groups:
            found = defaultdict(list)
            for row, labels in enumerate(self._labels):
                found[tuple(labels[name] for name in by)].append(row)
            self._groups[by] = {
                " ".join(map("{}={}".format, by, values)) or "all": np.array(found[values]) for values in sorted(found)
            }
        return self._groups[by]

    def credit(self, guess: str) -> Floats:
        """For each row, whether one and the same guess is right."""
        if self._is_exact:
            return np.asarray(self._answers == guess, dtype=float)
        return np.array([case.accepts(guess) for case in self.cases], dtype=float)

    @cached_property
    def _is_exact(self) -> bool:
        return not any(case.question.tolerance or case.question.machine for case in self.cases)

    @cached_property
    def _answers(self) -> NDArray[np.str_]:
        return np.array([case.answer for case in self.cases])

    @cached_property
    def slices(self) -> dict[str, Rows]:
        """Every slice, from the whole sample down to one query, level and split."""
        cuts: list[tuple[str, ...]] = [(), ("split",), ("level",), ("level", "split")]
        if len(self.groups("levels")) > 1:
            cuts += [("levels",), ("levels", "split")]
        if len(self.groups("query")) > 1:
            cuts += [("query", *cut) for cut in cuts]
        return {name: rows for cut in cuts for name, rows in self.groups(*cut).items()}

    @cached_property
    def chance(self) -> Floats:
        """For each row, the accuracy of a guess."""
        if self.has_options:
            return np.array([1 / len(case.options) for case in self.cases])
        chance = np.zeros(len(self.cases))
        for rows in self.groups("query", "level").values():
            chance[rows] = chance_of([self.cases[row].question for row in rows])
        return chance

    @cached_property
    def positions(self) -> Rows:
        """For each row of a task with options, the place of the right one."""
        return np.array([LETTERS.index(case.answer) for case in self.cases])

    @cached_property
    def option_texts(self) -> list[list[str]]:
        """For each row, what its options hold."""
        return [[str(option) for option in case.options] for case in self.cases]
