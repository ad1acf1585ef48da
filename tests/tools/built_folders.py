"""Small builds, and ways to read them that do not go through the build's own code."""

import json
import time
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pyarrow.parquet as pq
from PIL import Image

from trace_tasks_tools.build import build

CLOCKS = "symbolic__clock"
OFFSET = "task_symbolic__clock__offset_readout"
SEQUENCE = "task_symbolic__clock__sequence_completion_label"
FIXTURES = Path(__file__).parents[1] / "fixtures"
COUNTS = {"train": 5, "test": 2}
FIRST, SECOND, THIRD = (f"data/{OFFSET}/train-0000{number}.parquet" for number in range(3))
HELD_OUT = f"data/{OFFSET}/test-00000.parquet"


def small_build(out, config=OFFSET, **changes):
    """Seven rows in four shards."""
    return build(out, config, **{"num_examples": COUNTS, "shard_rows": 2, "workers": 1, "progress": False} | changes)


def contents(folder):
    """Every file under a folder, hidden or not, by its name."""
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def stamps(folder):
    """For each shard, something that changes when it is written again."""
    shards = Path(folder).glob("data/*/*.parquet")
    return {path.relative_to(folder).as_posix(): (path.stat().st_ino, path.stat().st_mtime_ns) for path in shards}


def comparable(row):
    """A row with its picture as a digest of the pixels."""
    image = row["image"]
    image = Image.open(BytesIO(image["bytes"])) if isinstance(image, dict) else image
    return {**row, "image": [*image.size, sha256(image.convert("RGB").tobytes()).hexdigest()]}


def edit_manifest(folder, change):
    """Call `change` on the manifest's JSON, and save it."""
    path = Path(folder, "manifest.json")
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))


def rewrite_shard(folder, name, change):
    """Replace a shard's rows by `change(rows)`, and give the manifest its new checksum, as a faulty build would."""
    path = Path(folder, name)
    table = pq.read_table(path)
    pq.write_table(table.from_pylist(change(table.to_pylist()), table.schema), path)
    record = {"sha256": sha256(path.read_bytes()).hexdigest(), "bytes": path.stat().st_size}
    edit_manifest(folder, lambda document: document["shards"][name].update(record))


def resaved(image, changed_pixels):
    """Encode a stored picture again, with its first pixels one step off."""
    picture = Image.open(BytesIO(image["bytes"])).convert("RGB")
    for x in range(changed_pixels):
        red, *rest = picture.getpixel((x, 0))
        picture.putpixel((x, 0), (red ^ 1, *rest))
    picture.save(file := BytesIO(), "PNG", compress_level=1)
    return image | {"bytes": file.getvalue()}


def wait_until(condition, process=None):
    """The first true value of `condition()`, which must come while `process` is still running."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value
