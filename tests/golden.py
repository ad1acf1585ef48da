"""Two digests of each task's rows: what its `version` stands for, and what its edition does.

python tests/golden.py            print them
python tests/golden.py --update   record those of new tasks, and of tasks whose version or edition was raised
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

from question_record import plain

from trace_tasks_core.answers import answer_text
from trace_tasks_core.editions import edition_of, lasting
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.rows import rationale, row_id

RECORD = Path(__file__).with_name("golden.json")


def digest(task_id):
    kept, said, task = sha256(), sha256(), get_task(task_id)
    alone, twins = Plan(task_id), Plan(task_id, twins=True)
    for row in [alone.row("train", index, encoded=False) for index in range(5)] + [twins.row("test", 1, encoded=False)]:
        kept.update(row.pop("image").tobytes() + json.dumps(lasting(row)).encode())
        said.update(json.dumps(row).encode())
    # Undrawn questions are cheap, and reach every query at every level.
    for index in range(5, 5 + 10 * len(task.queries)):
        question = alone.question("train", index)
        kept.update(f"{row_id(question)} {question.content_key} {answer_text(question.solution.answer)}".encode())
        said.update(f"{plain(question.state)} {rationale(question)}".encode())
    return {
        "version": task.version,
        "digest": kept.hexdigest()[:16],
        "edition": edition_of(task),
        "text": said.hexdigest()[:16],
    }


def edition(entry):
    return [int(number) for number in entry["edition"].split(".")]


def updated(recorded, current):
    """The new record. What a release keeps changes only with the version, and the rest only with it or the edition."""
    for task_id, old in recorded.items():
        new = current[task_id]
        if new["version"] < old["version"] or edition(new) < edition(old):
            raise SystemExit(f"The version or edition of {task_id} went down. Restore it.")
        if new["version"] == old["version"] and new["digest"] != old["digest"]:
            raise SystemExit(
                f"The questions, pictures, answers or annotations of {task_id} changed. If the old ones were wrong: "
                "Raise its `version`, then update again."
            )
        if (new["version"], new["edition"]) == (old["version"], old["edition"]) and new["text"] != old["text"]:
            raise SystemExit(f"The wording or traces of {task_id} changed. Raise its `edition`, then update again.")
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
