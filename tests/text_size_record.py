"""Measure the text of each built-in task that `trace_tasks_core/text_sizes.json` lacks at its version, or at a level.

python tests/text_size_record.py
"""

import json

from scene_folders import read_text, write_text

from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.text_sizes import RECORD, measured

SEEDS = range(32)
HINT = "Run: python tests/text_size_record.py"


def is_current(entry, task):
    return bool(entry) and (entry["version"], len(entry["levels"])) == (task.version, task.top_level)


def entry_of(task):
    levels = (measured(task, level, SEEDS) for level in range(1, task.top_level + 1))
    return {"version": task.version, "levels": [sorted([*sides, size] for sides, size in at.items()) for at in levels]}


def main():
    old, lines = json.loads(read_text(RECORD) or "{}"), []
    for task in filter(lambda task: task.built_in, map(get_task, task_ids())):
        entry = old[task.task_id] if is_current(old.get(task.task_id), task) else entry_of(task)
        lines.append(f" {json.dumps(task.task_id)}: {json.dumps(entry, separators=(',', ':'))}")
    write_text(RECORD, "{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
