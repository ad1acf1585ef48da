"""Writes runs with chosen outcomes, as copies of one stored row with four options."""

import json

from tools.stored_runs import records

_ROW = records()[0]
_RIGHT = json.loads(_ROW["ground_truth"])["answer"]["value"]
_WRONG = "B" if _RIGHT == "A" else "A"
_REPLIES = {True: json.dumps({"answer": _RIGHT}), False: json.dumps({"answer": _WRONG}), None: None}


def written_run(folder, outcomes, model="model", *, start=0, twins=False, tasks=1, **settings):
    """`outcomes` has for each row whether its reply is right, or a list of that for its samples. None is a failure."""
    rows = [row if isinstance(row, list) else [row] for row in outcomes]
    folder.mkdir(parents=True)
    header = {"format": "trace-tasks-run", "version": 3, "rows": len(rows), "samples": max(map(len, rows))}
    (folder / "run.json").write_text(json.dumps(header | {"settings": {"model": model, "start": start, **settings}}))
    with (folder / "replies.jsonl").open("w") as file:
        for position, samples in enumerate(rows):
            question, twin = divmod(start + position, 1 + twins)
            turn, task = divmod(question, tasks)
            domain = f"domain{task % 11}"
            task_id = f"task_{domain}__scene{task % 99}__objective{task}"
            row = {"id": f"{task_id}.{question}{'.twin' * twin}", "task_id": task_id, "domain": domain}
            row |= {"position": position, "level": 1 + turn % 10, "families": [], "rationale": "", "shortcuts": {}}
            for sample, right in enumerate(samples):
                reply = {"sample": sample, "response": _REPLIES[None if right is None else bool(right)]}
                file.write(json.dumps(_ROW | row | reply) + "\n")
    return folder
