"""The commands take `--max-pixels`, and the degradations that move the picture."""

import base64
import json
import os
import subprocess
import sys
from io import BytesIO

import pyarrow.parquet as pq
import pytest
from manual import ROOT
from PIL import Image
from tools.chat_server import completion, serving

import trace_tasks_dataset as tt
from trace_tasks_tools.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::trace_tasks_dataset.SmallTextWarning")

TASK = "task_charts__table__cell_value"
FLAGS = ["--degradation", "photo", "--max-pixels", "320x320"]
OPTIONS = {"degradation": "photo", "max_pixels": 320 * 320}


def test_a_build_is_verified_and_its_card_says_how_to_make_it_again(tmp_path):
    out = tmp_path / "out"
    assert main(["build", str(out), "--config", TASK, "--num-examples", "test=2", "--workers", "1", *FLAGS]) == 0
    assert main(["verify", str(out)]) == 0
    assert "--max-pixels 102400" in (out / "README.md").read_text(encoding="utf-8")
    (shard,) = out.glob("data/*/test-*.parquet")
    row = pq.read_table(shard).to_pylist()[1]
    assert Image.open(BytesIO(row["image"]["bytes"])).tobytes() == tt.replay(row)["image"].tobytes()


def test_show_saves_the_moved_picture(tmp_path):
    assert main(["show", TASK, "-o", str(tmp_path / "one.png"), *FLAGS]) == 0
    assert Image.open(tmp_path / "one.png").tobytes() == tt.rows(TASK, **OPTIONS)[0]["image"].tobytes()


@pytest.mark.heavy
def test_a_gallery_shows_moved_pictures(tmp_path):
    assert main(["gallery", str(tmp_path), "--config", TASK, *FLAGS]) == 0
    sizes = [Image.open(path).size for path in tmp_path.glob("pictures/*.webp")]
    assert sizes and all(width * height <= 320 * 320 for width, height in sizes)


@pytest.mark.heavy
def test_a_model_is_sent_the_moved_picture_and_scored_on_it(tmp_path):
    row = tt.rows(TASK, split="test", **OPTIONS)[0]
    with serving(lambda request: completion(row["target"])) as server:
        flags = f"--base-url {server.url} --model any --config {TASK} --num-examples 1"
        assert main(["eval", *flags.split(), "--out", str(tmp_path), *FLAGS]) == 0
    sent = json.dumps(server.requests[0].body).partition("base64,")[2].partition('"')[0]
    assert Image.open(BytesIO(base64.b64decode(sent))).tobytes() == row["image"].tobytes()
    assert json.loads((tmp_path / "report.json").read_bytes())["overall"]["reward"]["mean"] == 1


@pytest.mark.heavy
def test_another_packages_task_is_moved_and_named_in_the_notice(tmp_path):
    code = """
import trace_tasks_dataset as tt
from bead_tasks.count_large import CountLargeTask as Task
draw = Task.draw
def titled(self, state, look):
    canvas = draw(self, state, look)
    canvas.text("Beads", (60, 20), 14)
    return canvas
Task.draw = titled
(row,) = tt.load_dataset("crafts", split="test", streaming=True, num_examples=1, degradation="scan", max_pixels=20000)
print(tt.score(row["target"], row).reward, row["width"] * row["height"] <= 20000)
"""
    path = os.pathsep.join([str(ROOT / "tests" / "fixtures" / "plugin_v1"), *sys.path])
    environment = {**os.environ, "PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["1.0", "True"], done.stderr
    assert "SmallTextWarning" in done.stderr and "task_crafts__beads__count_large (" in done.stderr


def test_grainy_rows_are_prepared_in_small_batches(tmp_path):
    rows = tt.load_dataset(TASK, split="test", num_examples=11, level=1, degradation="scan", cache_dir=tmp_path)
    assert [len(batch) for batch in rows.data.to_batches()] == [10, 1]
