"""Runs of any shape, made of one stored row under the names of tasks that are not installed."""

import json
from io import BytesIO

from PIL import Image
from tools.stored_runs import FIXTURE, records

ROW = records()[0]
TRUTH = json.loads(ROW["ground_truth"])
BOXES = {item["role"]: item["coords"] for item in TRUTH["annotation"]["items"]}
ANSWER = TRUTH["answer"]["value"]

RIGHT = {"response": json.dumps({"answer": ANSWER, "annotation": BOXES})}
BARE = {"response": json.dumps({"answer": ANSWER})}
WRONG = {"response": json.dumps({"answer": "A", "annotation": BOXES})}
UNGROUNDED = {"response": json.dumps({"answer": "B"})}
SILENT = {"response": "I cannot tell."}
CUT_OFF = {"response": "The hour hand points", "truncated": True}
AMBIGUOUS = {"response": '{"answer": ["A", "B"]}'}
FAILED = {"response": None, "error": "HTTP 500"}


def row(task, level, *replies, **fields):
    """A row of the task with this name, and its samples."""
    return [{"task_id": f"task_toy__shelf__{task}", "level": level, **fields, **reply} for reply in replies]


def invented_run(folder, rows, pictures=True, **settings):
    """A row's id ends in its position. Its picture is white, so that any other pixel belongs to an annotation."""
    (folder / "pictures").mkdir(parents=True)
    header = json.loads((FIXTURE / "run.json").read_text())
    header |= {"version": 3, "rows": len(rows), "samples": max(map(len, rows))}
    header["settings"] |= {"twins": False, **settings}
    (folder / "run.json").write_text(json.dumps(header))
    Image.new("RGB", (TRUTH["width"], TRUTH["height"]), "white").save(white := BytesIO(), "webp", lossless=True)
    with (folder / "replies.jsonl").open("w") as lines:
        for position, samples in enumerate(rows):
            for sample, fields in enumerate(samples):
                name = f"{fields['task_id']}.single.{fields['level']}.{position}"
                known = {"families": [], "rationale": "Each clock is 25 minutes on.", "shortcuts": {}}
                place = {"position": position, "sample": sample, "id": name, "domain": "toy"}
                print(json.dumps(ROW | known | place | fields), file=lines)
            if pictures:
                (folder / "pictures" / f"{position}.webp").write_bytes(white.getvalue())
    return folder


def embedded_examples(path):
    """The examples in a page's file."""
    _, _, rest = path.read_text().partition('<script id="data" type="application/json">')
    return json.loads(rest.partition("</script>")[0])


def position(row_id):
    return int(row_id.rpartition(".")[2])
