"""`tt.evaluate` with a Python function, and the run folder behind it."""

import json
import threading
import tracemalloc

import pytest

import trace_tasks_dataset as tt
from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.plan import Plan
from trace_tasks_tools.evaluate import Reply
from trace_tasks_tools.report.runs import RunError

CONFIG, OFFSET = "symbolic__clock", "task_symbolic__clock__offset_readout"


class Oracle:
    def __init__(self):
        self.seen = []

    def __call__(self, row):
        self.seen.append(row["id"])
        return row["target"]


def evaluate(predict, name=CONFIG, **settings):
    return tt.evaluate(predict, name, **{"num_examples": 4, "examples": 0, "progress": False, **settings})


def untimed(report):
    """A report without the seconds that each of its groups took."""
    return json.loads(json.dumps(report), object_hook=lambda part: {**part, "seconds": None})


def test_predict_gets_the_datasets_rows_in_the_calling_thread(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = []

    def predict(row):
        seen.append((row["id"], row["prompt"], row["image"].tobytes(), threading.get_ident()))
        return row["target"]

    report = evaluate(predict, split="validation", seed=3, start=5, coords="norm1000")
    plan = Plan(CONFIG, seed=3, coords="norm1000")
    rows = [plan.row("validation", index, encoded=False) for index in range(5, 9)]
    assert seen == [(row["id"], row["prompt"], row["image"].tobytes(), threading.get_ident()) for row in rows]
    assert report["overall"]["reward"]["mean"] == 1 and "100.0%" in str(report)
    assert json.loads(json.dumps(report)) == report and not list(tmp_path.iterdir())


def test_blind_hides_the_picture():
    images = []
    assert evaluate(lambda row: images.append(row["image"]) or "A", blind=True)["settings"]["blind"]
    assert images == [None] * 4


def test_a_reply_can_give_its_resized_size():
    def halved(row):
        target = json.loads(row["target"])
        target["annotation"] = json.loads(json.dumps(target["annotation"]), parse_int=lambda text: int(text) / 2)
        return json.dumps(target)

    told = evaluate(lambda row: Reply(halved(row), resized=(row["width"] // 2, row["height"] // 2)))
    assert told["overall"]["grounding"]["mean"] == 1
    assert evaluate(halved)["overall"]["grounding"]["mean"] < 0.3


@pytest.mark.parametrize("concurrency", [1, 3])
def test_an_exception_fails_its_row_alone(concurrency):
    unlucky = Plan(CONFIG).row("test", 2)["id"]
    report = evaluate(lambda row: 1 / 0 if row["id"] == unlucky else row["target"], concurrency=concurrency)
    assert report["rows"]["failed"] == 1 and report["overall"]["accuracy"]["mean"] == 1
    assert report["errors"] == {"ZeroDivisionError: division by zero": 1}


def test_a_broken_function_raises_with_its_own_traceback():
    with pytest.raises(RunError, match="KeyError: 'imgae'") as caught:
        evaluate(lambda row: row["imgae"], num_examples=10**9)
    assert isinstance(caught.value.__cause__, KeyError)
    with pytest.raises(RunError, match="must be text, not dict"):
        evaluate(lambda row: {"answer": "A"})


def test_rows_that_always_fail_do_not_block_a_resume(tmp_path):
    plan = Plan(CONFIG)
    cursed = {plan.row("test", index)["id"] for index in range(1, 12)}

    def predict(row):
        return 1 / 0 if row["id"] in cursed else row["target"]

    with pytest.raises(RunError, match="10 failures in a row"):
        evaluate(predict, out=tmp_path, num_examples=14)
    assert evaluate(predict, out=tmp_path, num_examples=14)["rows"]["answered"] == 3


@pytest.mark.parametrize(("cut", "asked"), [(1, 0), (2, 1), (200, 1)])
def test_a_torn_last_line_costs_one_row_at_most_and_more_rows_extend_a_run(tmp_path, cut, asked):
    first, second, replies = Oracle(), Oracle(), tmp_path / "replies.jsonl"
    evaluate(first, out=tmp_path)
    replies.write_bytes(replies.read_bytes()[:-cut])
    report = evaluate(second, out=tmp_path, num_examples=5)
    assert second.seen[:-1] == first.seen[4 - asked :]
    assert len({json.loads(line)["id"] for line in replies.read_text().splitlines()}) == 5
    assert (report["rows"]["answered"], report["damaged_lines"]) == (5, 0)


def test_a_damaged_line_is_reported_and_its_row_asked_again(tmp_path):
    first, second, replies = Oracle(), Oracle(), tmp_path / "replies.jsonl"
    evaluate(first, out=tmp_path)
    replies.write_bytes(bytes(40) + replies.read_bytes()[40:])
    assert "Damaged lines" in str(evaluate(second, out=tmp_path))
    assert second.seen == first.seen[:1]


def test_another_task_version_is_refused(tmp_path, monkeypatch):
    evaluate(Oracle(), out=tmp_path)
    monkeypatch.setattr(Plan, "task_versions", lambda plan: dict.fromkeys(plan.task_ids, 99))
    with pytest.raises(RunError, match=r"task_versions\.task_symbolic__clock__\w+ was \d+ and is now 99"):
        evaluate(Oracle(), out=tmp_path)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "replies.jsonl").write_text("mine")
    with pytest.raises(RunError, match="holds other files"):
        evaluate(Oracle(), out=tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"replies.jsonl": "mine"}


def test_replies_and_pictures_are_not_held_in_memory():
    held = []

    def predict(row):
        held.append(tracemalloc.get_traced_memory()[0])
        return "x" * 1_000_000

    tracemalloc.start()
    try:
        evaluate(predict, OFFSET, num_examples=30, concurrency=2, level=1)
    finally:
        tracemalloc.stop()
    assert min(held[-5:]) - min(held[5:10]) < 12_000_000  # twenty kept replies would be 20 MB


def test_a_built_folder_gives_the_same_run_as_the_live_rows(tmp_path):
    tt.build(tmp_path / "built", CONFIG, num_examples={"test": 5}, seed=2, shard_rows=2, workers=1)
    live, built = Oracle(), Oracle()
    expected = evaluate(live, seed=2, num_examples=5)
    found = evaluate(built, None, data=tmp_path / "built", num_examples=None)
    assert built.seen == live.seen and untimed(found) == untimed(expected)
    with pytest.raises(TraceTasksError, match="already built"):
        evaluate(built, data=tmp_path / "built")
    (tmp_path / "built/data" / CONFIG / "test-00001.parquet").write_bytes(b"broken")
    with pytest.raises(TraceTasksError, match=r"test-00001\.parquet.*verify"):
        evaluate(built, data=tmp_path / "built", num_examples=None)
