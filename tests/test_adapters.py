"""Each adapter, called as its trainer or harness calls it. Inspect runs for real; see test_adapters_slow.py too."""

import base64
import importlib.util
import json
import pickle
import sys
from importlib import import_module
from pathlib import Path

import datasets
import pytest
import yaml

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters import easyr1, trl, verl
from trace_tasks_tools.cli import main

CONFIG = "task_symbolic__clock__offset_readout"
ROWS = 3


@pytest.fixture(scope="module")
def rows():
    return [Plan(CONFIG).row("test", index) for index in range(ROWS)]


def replies_to(rows):
    """A perfect reply, a right answer without its annotation, and a hedge: they earn 1, 0.5 and 0."""
    return [rows[0]["target"], f"Working.\n\nAnswer: {rows[1]['answer_gt']['value']}", "A or B"]


def built(folder, *flags):
    assert (
        main(["build", str(folder), "--config", CONFIG, "--num-examples", f"test={ROWS}", "--workers", "1", *flags])
        == 0
    )
    return folder


def loaded_by_path(module):
    spec = importlib.util.spec_from_file_location("custom_reward", module.__file__)
    copy = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(copy)
    return copy


def read_shards(folder):
    files = [str(path) for path in folder.rglob("*.parquet")]
    return datasets.load_dataset("parquet", data_files=files, split="train", streaming=True)


def test_verl(rows, tmp_path):
    stored, compute_score = (
        list(read_shards(built(tmp_path / "d", "--format", "verl"))),
        loaded_by_path(verl).compute_score,
    )
    assert [row["extra_info"]["index"] for row in stored] == [0, 1, 2]
    assert stored[0]["prompt"] == [{"role": "user", "content": "<image>" + rows[0]["prompt"]}]
    assert [image.size for image in stored[0]["images"]] == [(rows[0]["width"], rows[0]["height"])]
    calls = [
        {
            "data_source": row["data_source"],
            "solution_str": reply,
            "ground_truth": row["reward_model"]["ground_truth"],
            "extra_info": row["extra_info"],
        }
        for row, reply in zip(stored, replies_to(rows), strict=True)
    ]
    assert [compute_score(**call)["score"] for call in calls] == [1, 0.5, 0]
    result = compute_score(**calls[1], annotation_weight=1.5, reward_router_address="", reward_model_tokenizer=None)
    assert result == {"score": 0.25, "acc": 1, "annotation": 0, "format": 0}


def test_easyr1(rows, tmp_path):
    stored, module = list(read_shards(built(tmp_path / "d", "--format", "easyr1"))), loaded_by_path(easyr1)
    assert (stored[0]["problem"], len(stored[0]["images"])) == ("<image>" + rows[0]["prompt"], 1)
    batch = [
        {"response": reply, "response_length": 9, "ground_truth": row["answer"]}
        for row, reply in zip(stored, replies_to(rows), strict=True)
    ]
    assert module.REWARD_TYPE == "batch"
    assert [result["overall"] for result in module.compute_score(batch)] == [1, 0.5, 0]
    assert module.compute_score(batch, format_weight=0.5)[1]["overall"] == 0.25


@pytest.mark.parametrize("streaming", [False, True])
def test_trl_datasets(rows, tmp_path, streaming):
    source = tt.load_dataset(CONFIG, split="test", num_examples=ROWS, streaming=streaming, cache_dir=tmp_path)
    row, grpo, sft = rows[0], next(iter(trl.grpo_dataset(source))), next(iter(trl.sft_dataset(source)))
    assert grpo["prompt"] == sft["prompt"] == [{"role": "user", "content": row["prompt"]}]
    assert grpo["image"].size == sft["image"].size == (row["width"], row["height"])
    assert sft["completion"] == [{"role": "assistant", "content": f"{row['rationale']}\n\n{row['target']}"}]
    assert trl.reward([grpo["prompt"]], [sft["completion"]], [grpo["ground_truth"]]) == [1]
    assert next(iter(trl.sft_dataset(source, rationale=False)))["completion"][0]["content"] == row["target"]
    with pytest.raises(tt.OptionError, match="lacks ground_truth"):
        trl.grpo_dataset(source.remove_columns("ground_truth"))
    with pytest.raises(tt.OptionError, match='split="train"'):
        trl.grpo_dataset({"test": source})


def test_trl_reward(rows):
    perfect, partial, hedge = replies_to(rows)
    completions = [
        [{"role": "assistant", "content": [{"type": "text", "text": perfect}]}],
        partial,
        [{"role": "assistant", "content": hedge}, {"role": "tool", "content": rows[2]["target"]}],
    ]
    logged = {}
    call = {"prompts": [], "completions": completions, "ground_truth": [row["ground_truth"] for row in rows], "id": []}
    assert trl.reward(**call, log_metric=logged.__setitem__) == [1, 0.5, 0]
    assert logged["trace_tasks/accuracy"] == 2 / 3
    assert pickle.loads(pickle.dumps(trl.Reward(annotation_weight=0)))(**call) == [1, 1, 0]


def test_inspect_runs_the_task_by_its_entry_point(rows, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    replies = dict(zip((row["prompt"] for row in rows), replies_to(rows), strict=True))
    pictures = []

    def answer(messages, *settings):
        picture, prompt = messages[0].content
        pictures.append(base64.b64decode(picture.image.removeprefix("data:image/png;base64,")))
        stop_reason = "max_tokens" if prompt.text == rows[2]["prompt"] else "stop"
        output = ModelOutput.from_content("mockllm", replies[prompt.text], stop_reason=stop_reason)
        output.usage = ModelUsage()  # without it the mock downloads a vocabulary to count tokens
        return output

    (log,) = inspect_ai.eval(
        "trace_tasks_tools/trace_tasks",
        task_args={"config": CONFIG, "num_examples": ROWS},
        model=get_model("mockllm/model", custom_outputs=answer),
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.status == "success", log.error
    assert sorted(pictures) == sorted(row["image"]["bytes"] for row in rows)
    means = {result.name: result.metrics["mean"].value for result in log.results.scores}
    assert means == pytest.approx({"reward": 0.5, "accuracy": 2 / 3, "annotation": 1 / 3, "format": 1 / 3})
    statuses = {sample.id: sample.scores["trace_tasks_scorer"].explanation for sample in log.samples}
    assert [statuses[row["id"]] for row in rows] == ["correct", "correct", "cut_off"]


def test_inspect_names_the_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "inspect_ai", None)
    monkeypatch.delitem(sys.modules, "trace_tasks_tools.adapters.inspect_task", raising=False)
    with pytest.raises(tt.TraceTasksError, match=r'pip install "\.\[inspect\]"'):
        import_module("trace_tasks_tools.adapters.inspect_task")


class TaskLoader(yaml.SafeLoader):
    def function(self, node):
        module, _, name = node.value.rpartition(".")
        return getattr(import_module(module), name)


TaskLoader.add_constructor("!function", TaskLoader.function)


def test_lmms_task_folder(rows, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    built(Path("my data [1]: é"), "--shard-rows", "2")
    for _ in range(2):
        assert main(["lmms", "my data [1]: é", "tasks"]) == 0
    (path,) = (tmp_path / "tasks").iterdir()
    task = yaml.load(path.read_bytes(), TaskLoader)
    assert f"--include_path tasks --tasks {task['task']}" in capsys.readouterr().out

    monkeypatch.chdir(path.parent)
    docs = datasets.load_dataset(task["dataset_path"], cache_dir=tmp_path, **task["dataset_kwargs"])[task["test_split"]]
    assert list(docs[task["doc_to_text"]]) == [row["prompt"] for row in rows]
    assert [image.size for image in task["doc_to_visual"](docs[0])] == [(rows[0]["width"], rows[0]["height"])]
    pairs = zip(docs.remove_columns("image"), replies_to(rows), strict=True)
    results = [task["process_results"](doc, [reply]) for doc, reply in pairs]
    assert [result["reward"] for result in results] == [1, 0.5, 0]
    assert list(results[0]) == [entry["metric"] for entry in task["metric_list"]]


def test_lmms_refuses_what_it_cannot_serve(tmp_path, capsys):
    def refusal(*words):
        assert main(["lmms", *map(str, words)]) == 2
        return capsys.readouterr().err

    data, out = built(tmp_path / "data"), tmp_path / "tasks"
    assert "not a built dataset" in refusal(tmp_path, out)
    assert "Did you mean 'test'" in refusal(data, out, "--split", "tset")
    assert "max_new_tokens" in refusal(data, out, "--max-new-tokens", "0")
    assert "without --format" in refusal(built(tmp_path / "verl", "--format", "verl"), out)
    assert not out.exists()

    out.mkdir()
    theirs = out / f"trace_tasks_{CONFIG}_test.yaml"
    theirs.write_text("task: mine")
    assert "not written by this command" in refusal(data, out)
    assert theirs.read_text() == "task: mine"

    manifest = data / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"finished": False}))
    assert "unfinished" in refusal(data, out)
