"""A stored run that every release must open, and edited copies of it.

The fixture holds four pairs of twins with four options each. In order, its replies are: perfect, perfect; the wrong
answer with the right boxes, the right answer with one box of two; no answer, cut off; the right answer in prose, and a
failed request.
"""

import json
import shutil
from pathlib import Path

FIXTURE = Path(__file__).parents[1] / "fixtures" / "run_v1"


def records(folder=FIXTURE):
    return [json.loads(line) for line in (folder / "replies.jsonl").read_text().splitlines()]


def edited_copy(parent, name="run", record=lambda stored: {}, **header):
    folder = shutil.copytree(FIXTURE, parent / name)
    (folder / "replies.jsonl").write_text("".join(json.dumps(one | record(one)) + "\n" for one in records()[::-1]))
    (folder / "run.json").write_text(json.dumps(json.loads((folder / "run.json").read_text()) | header))
    return folder


def improved(record):
    """Right on every row but the first, without annotations."""
    answer = json.loads(record["ground_truth"])["answer"]["value"] if record["position"] else "none"
    return {"response": json.dumps({"answer": answer}), "truncated": False, "error": None}
