"""Python that a reader can paste, to make the rows that a page shows."""

import json

from trace_tasks_core.rows import Row


def snippet(row: Row) -> str:
    """A whole program that makes `row` and its twin, and prints the prompt and both answers."""
    options = {"query_id": row["query_id"], "level": row["level"]}
    if params := json.loads(row["params"]):
        options["params"] = params
    if row.get("max_pixels"):
        options["max_pixels"] = row["max_pixels"]
    lines = [
        "import trace_tasks_dataset as tt",
        "",
        f'task = "{row["task_id"]}"',
        f"seed = {row['instance_seed']}",
        f"options = {options!r}".replace("'", '"'),
        "row = tt.generate(task, seed, **options)",
        "twin = tt.generate(task, seed, twin=True, **options)",
        'print(row["prompt"])  # row["image"] is the picture',
        'print("Answer:", row["answer_gt"]["value"])',
        'print("Twin\'s answer:", twin["answer_gt"]["value"])',
    ]
    return "\n".join(lines)
