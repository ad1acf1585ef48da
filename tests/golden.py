"""Digests of each task's rows: `digest` is what its `version` stands for, and `text` what its edition does.

Those two cover levels 1 to 5. Each higher level has its own two under `levels`, so adding a level raises nothing.

python tests/golden.py [TASK...]   print them
"""

import json
import sys
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from question_record import plain
from scene_folders import read_entries, scene_of

from trace_tasks_core.answers import answer_text
from trace_tasks_core.editions import edition_of, lasting
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.rows import Row, make_row, rationale, row_id
from trace_tasks_core.sampling import Question
from trace_tasks_core.task import LEVELS

RECORD = "golden.json"
EXAMPLE_LEVEL = 3

_UNDRAWN_LAPS = 2


class Refused(Exception):
    """Rows changed in a way that their version and edition do not allow."""


class Drawn(NamedTuple):
    question: Question
    row: Row


class GoldenRows:
    """The rows and questions behind a task's digests. Each is made once, and the other checks read them too."""

    def __init__(self, task_id):
        self.task_id, self.task = task_id, get_task(task_id)
        self.higher_levels = range(LEVELS[-1] + 1, self.task.top_level + 1)

    @cached_property
    def by_level(self):
        """One row at each of the levels 1 to 5."""
        return [self._drawn(Plan(self.task_id), "train", index) for index in range(len(LEVELS))]

    @cached_property
    def twin(self):
        return self._drawn(Plan(self.task_id, twins=True), "test", 1)

    @cached_property
    def undrawn(self):
        """Questions are cheap, and these reach every query at each of the levels 1 to 5."""
        plan, count = Plan(self.task_id), _UNDRAWN_LAPS * len(LEVELS) * len(self.task.queries)
        return [plan.question("train", len(LEVELS) + index) for index in range(count)]

    @cached_property
    def examples(self):
        """A row for each query, with all that can be said of it."""
        return [self._told(f"{self.task_id}.{query}", EXAMPLE_LEVEL, 0) for query in self.task.queries]

    @cached_property
    def higher(self):
        """For each level above 5, one row."""
        return {level: self.row_at(level) for level in self.higher_levels}

    @cached_property
    def higher_undrawn(self):
        """For each level above 5, questions of every query."""
        return {level: self.undrawn_at(level) for level in self.higher_levels}

    def row_at(self, level):
        """A level's one row. Above level 5, the queries take turns."""
        if level in LEVELS:
            return next(drawn for drawn in self.by_level if drawn.question.level == level)
        queries = self.task.queries
        return self._told(f"{self.task_id}.{queries[level % len(queries)]}", level, level)

    def undrawn_at(self, level):
        plan, count = Plan(self.task_id, level=level), _UNDRAWN_LAPS * len(self.task.queries)
        return [plan.question("test", level * count + index) for index in range(count)]

    @cached_property
    def entry(self):
        """The task's line in its scene's record."""
        usual = digests([*self.by_level, self.twin], self.undrawn, self.examples)
        levels = {str(level): digests([self.higher[level]], self.higher_undrawn[level]) for level in self.higher}
        return {
            "version": self.task.version,
            "digest": usual["digest"],
            "edition": edition_of(self.task),
            "text": usual["text"],
            **({"levels": levels} if levels else {}),
        }

    def _drawn(self, plan, split, index):
        return Drawn(plan.question(split, index), plan.row(split, index, encoded=False))

    def _told(self, config, level, index):
        question = Plan(config, level=level).question("train", index)
        return Drawn(question, make_row(question, grounded=True, described=self.task.described))


def _without_image(row):
    return {column: value for column, value in row.items() if column != "image"}


def digests(drawn, undrawn, examples=()):
    kept, said = sha256(), sha256()
    for _, row in drawn:
        kept.update(row["image"].tobytes())
        kept.update(json.dumps(lasting(_without_image(row))).encode())
    for _, row in [*drawn, *examples]:
        said.update(json.dumps(_without_image(row)).encode())
    for question in undrawn:
        kept.update(f"{row_id(question)} {question.content_key} {answer_text(question.solution.answer)}".encode())
        said.update(f"{plain(question.state)} {rationale(question)}".encode())
    return {"digest": kept.hexdigest()[:16], "text": said.hexdigest()[:16]}


def digest(task_id):
    return GoldenRows(task_id).entry


def recorded(task_id):
    return read_entries(scene_of(task_id), RECORD).get(task_id)


def _edition(entry):
    return [int(number) for number in entry["edition"].split(".")]


def _changed(part, old, new):
    """Whether the `digest` or the `text` differs at any level that was recorded."""
    levels = new.get("levels", {})
    pairs = [(old, new)] + [(entry, levels.get(level, {})) for level, entry in old.get("levels", {}).items()]
    return any(before[part] != after.get(part) for before, after in pairs)


def updated(recorded, current):
    """The new record. What a release keeps changes only with the version, and the rest only with it or the edition."""
    for task_id, old in recorded.items():
        if task_id not in current:
            raise Refused(f"{task_id} is gone. Restore it or, if it was never released, delete its records.")
        new = current[task_id]
        if new["version"] < old["version"] or _edition(new) < _edition(old):
            raise Refused(f"The version or edition of {task_id} went down. Restore it.")
        if new["version"] == old["version"] and _changed("digest", old, new):
            raise Refused(
                f"The questions, pictures, answers or annotations of {task_id} changed. If the old ones were wrong: "
                "Raise its `version`, then update again."
            )
        if (new["version"], new["edition"]) == (old["version"], old["edition"]) and _changed("text", old, new):
            raise Refused(f"The wording or traces of {task_id} changed. Raise its `edition`, then update again.")
    return current


if __name__ == "__main__":
    print(json.dumps({task_id: digest(task_id) for task_id in sys.argv[1:] or task_ids()}))
