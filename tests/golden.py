"""Digests of each task's rows: pixels and every other column.

python tests/golden.py            print them
python tests/golden.py --update   record those of new tasks, and of tasks whose version was raised
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.rows import rationale, row_id

RECORD = Path(__file__).with_name("golden.json")


def digest(task_id):
    hashed, task = sha256(), get_task(task_id)
    plain, twins = Plan(task_id), Plan(task_id, twins=True)
    for row in [plain.row("train", index, encoded=False) for index in range(5)] + [twins.row("test", 1, encoded=False)]:
        hashed.update(row.pop("image").tobytes() + json.dumps(row).encode())
    # Undrawn questions are cheap, and reach every query at every level.
    for index in range(5, 5 + 10 * len(task.queries)):
        question = plain.question("train", index)
        hashed.update(f"{row_id(question)} {question.content_key} {question.state} {rationale(question)}".encode())
    return {"version": task.version, "digest": hashed.hexdigest()[:16]}


def updated(recorded, current):
    """The new record. Rows may change only along with their task's version."""
    for task_id, old in recorded.items():
        if current[task_id] != old and current[task_id]["version"] <= old["version"]:
            raise SystemExit(f"The rows of {task_id} changed. Raise its `version`, then update again.")
    return current


if __name__ == "__main__":
    digests = {task_id: digest(task_id) for task_id in task_ids()}
    if "--update" in sys.argv:
        lines = [
            f" {json.dumps(k)}: {json.dumps(v)}" for k, v in updated(json.loads(RECORD.read_bytes()), digests).items()
        ]
        RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    else:
        print(json.dumps(digests))
