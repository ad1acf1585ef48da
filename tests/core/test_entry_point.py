"""Another package's task, written as the first release's manual said, keeps working."""

import json
import os
import shutil
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from manual import ROOT
from tools.chat_server import completion, serving

TASK = "task_crafts__beads__count_large"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("plugin")
    shutil.copytree(ROOT / "tests" / "fixtures" / "plugin_v1", home / "site")
    return home


def python(home, *words):
    environment = {**os.environ, "PYTHONPATH": str(home / "site"), "HF_DATASETS_CACHE": str(home / "cache")}
    done = subprocess.run([sys.executable, *words], cwd=home, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.mark.heavy
@pytest.mark.heavy
def test_it_is_shown_audited_and_built(home):
    for line in (f"show {TASK} --annotate", f"audit {TASK} --quick", "build beads --config crafts --num-examples 4"):
        python(home, "-m", "trace_tasks_tools", *line.split())
    (shard,) = (home / "beads").glob("data/crafts/test-*.parquet")
    assert pq.read_table(shard)["task_id"].to_pylist() == [TASK] * 4


def test_it_loads_with_its_old_keys_and_is_in_all_but_not_in_a_frozen_suite(home):
    code = f"""
import trace_tasks_dataset as tt
from bead_tasks.count_large import CountLargeTask
CountLargeTask.levels = ("a name", "of its own")
(row,) = tt.load_dataset({TASK!r}, split="test", num_examples=1, rationale="grounded")
print(int(row["answer_gt"]["value"]) == sum(b["large"] and b["hollow"] for b in row["execution_trace"]["beads"]))
print(*[{TASK!r} in tt.TraceTasks(config_name=name).plan.task_ids for name in ("all", "suite_v1")])
print(tt.generate({TASK!r}, 7)["content_key"], CountLargeTask().top_level)
"""
    done = python(home, "-c", code)
    assert done.stdout.split() == ["True", "True", "False", "33c19eae69348f726463", "5"]
    assert "holds a Bead, which is not a plain value" in done.stderr


@pytest.mark.heavy
def test_it_is_evaluated(home):
    with serving(lambda request: completion('{"answer": 2}')) as server:
        flags = f"--base-url {server.url} --model any --config crafts --num-examples 3 --out run"
        python(home, "-m", "trace_tasks_tools", "eval", *flags.split())
    assert [request.prompt.count("a tray of round beads") for request in server.requests] == [1, 1, 1]
    assert TASK in json.dumps(json.loads((home / "run" / "report.json").read_bytes()))


def test_a_broken_entry_point_is_left_out_with_a_warning(tmp_path):
    record = tmp_path / "site" / "broken-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[trace_tasks.tasks]\nlost = nowhere:Task\n")
    done = python(tmp_path, "-m", "trace_tasks_tools", "list", "symbolic__clock")
    assert "nowhere:Task was left out" in done.stderr and "offset_readout" in done.stdout
