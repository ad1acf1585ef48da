"""Each adapter, called as its trainer or harness calls it. Inspect runs for real; see test_adapters_slow.py too."""

import base64
import importlib.util
import json
import pickle
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import datasets
import pytest
import yaml

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters import easyr1, trl, verl
from trace_tasks_tools.cli import main

CONFIG = "task_symbolic__clock__offset_readout"
ROWS = 3
UNSEEN_CUTS = "ignore:This reward cannot see"


@pytest.fixture(scope="module")
def rows():
    return [Plan(CONFIG).row("test", index) for index in range(ROWS)]


def replies_to(rows):
    """A perfect reply, a right answer without its annotation, and a hedge: they earn 1, 0.5 and 0."""
    return [rows[0]["target"], f"Working.\n\nAnswer: {rows[1]['answer_gt']['value']}", "A or B"]


def second_thoughts(row):
    """A right answer in prose, which earns 0.5 if the reply finished there."""
    return f"I think the answer is {row['answer_gt']['value']}. Wait, let me"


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


@pytest.mark.filterwarnings(UNSEEN_CUTS)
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


@pytest.mark.filterwarnings(UNSEEN_CUTS)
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


@pytest.mark.parametrize("strict", [False, True])
def test_inspect_runs_the_task_by_its_entry_point(rows, tmp_path, monkeypatch, strict):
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
        task_args={"config": CONFIG, "num_examples": ROWS, "strict": strict},
        model=get_model("mockllm/model", custom_outputs=answer),
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.status == "success", log.error
    assert sorted(pictures) == sorted(row["image"]["bytes"] for row in rows)
    means = {result.name: result.metrics["mean"].value for result in log.results.scores}
    assert log.eval.metadata["editions"] == Plan(CONFIG).editions()
    if strict:
        assert means == pytest.approx(dict.fromkeys(["reward", "accuracy", "annotation", "format"], 1 / 3))
        return
    assert means == pytest.approx({"reward": 0.5, "accuracy": 2 / 3, "annotation": 1 / 3, "format": 1 / 3})
    statuses = {sample.id: sample.scores["trace_tasks_scorer"].explanation for sample in log.samples}
    assert [statuses[row["id"]] for row in rows] == ["correct", "correct", "cut_off"]


def inspect_task(*words):
    """The task that `inspect eval` makes of these `-T` values."""
    from inspect_ai._util.config import parse_cli_args

    from trace_tasks_tools.adapters.inspect_task import trace_tasks

    return trace_tasks(**parse_cli_args(["num_examples=4", *words]))


@pytest.mark.parametrize(
    ("word", "options"),
    [
        ("level=1,3", {"level": [1, 3]}),
        ("level=2-4", {"level": [2, 3, 4]}),
        ("level=1,4-5", {"level": [1, 4, 5]}),
        ("level=[1,3]", {"level": [1, 3]}),
        ("level=2", {"level": 2}),
        ("level=1=3,5=1", {"level": {1: 3, 5: 1}}),
        ('level={"1": 3, "5": 1}', {"level": {1: 3, 5: 1}}),
        ("num-examples=train=9,test=2", {"num_examples": 2}),
        ("params=theme=paper", {"params": {"theme": "paper"}}),
        ("tasks='*offset*,*elapsed*'", {"tasks": ["*offset*", "*elapsed*"]}),
        ("tasks=task*offset*=3,*elapsed*=1", {"tasks": {"task*offset*": 3, "*elapsed*": 1}}),
        ("seed=-3", {"seed": -3}),
        ("twins=true", {"twins": True}),
        ("coords=norm1000", {"coords": "norm1000"}),
    ],
)
def test_inspect_reads_options_as_the_command_line_does(word, options):
    plan = Plan("symbolic__clock", **{"num_examples": 4} | options)
    expected = [plan.row("test", index) for index in plan.indices("test")]
    samples = inspect_task("config=symbolic__clock", word).dataset
    assert [(sample.id, sample.target) for sample in samples] == [(row["id"], row["target"]) for row in expected]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("levle=1,3", "Did you mean 'level'"),
        ("strcit=true", "Did you mean 'strict'"),
        ("strict=maybe", "True or False"),
        ("level=one,two", "write it as"),
        ("resized=448,wide", "not a size"),
    ],
)
def test_inspect_refuses_what_it_cannot_read(word, message):
    with pytest.raises(tt.OptionError, match=message):
        inspect_task(word)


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
    built(Path("data"), "--shard-rows", "2").rename("my data [1]: é")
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


def lmms_task(tmp_path, *flags):
    assert main(["lmms", str(built(tmp_path / "data")), str(tmp_path / "tasks"), *flags]) == 0
    (path,) = (tmp_path / "tasks").iterdir()
    return yaml.load(path.read_bytes(), TaskLoader)


def test_lmms_strict_task_and_its_record(rows, tmp_path):
    task = lmms_task(tmp_path, "--strict")
    results = [task["process_results"](row, [reply]) for row, reply in zip(rows, replies_to(rows), strict=True)]
    assert [result["reward"] for result in results] == [1, 0, 0]
    assert task["metadata"]["strict"] is True
    assert task["metadata"]["task_versions"] == {CONFIG: rows[0]["task_version"]}
    assert task["metadata"]["editions"] == Plan(CONFIG).editions()


def test_lmms_pays_nothing_for_a_reply_that_a_server_cut(rows, tmp_path):
    def request(counts):
        return SimpleNamespace(args=("prompt", {"max_new_tokens": 20}), token_counts=[counts])

    task = lmms_task(tmp_path)
    instances = [  # the filter finds the requests in its caller, under this name
        request(SimpleNamespace(input_tokens=900, output_tokens=20)),
        request(SimpleNamespace(input_tokens=900, output_tokens=19)),
        request(SimpleNamespace(input_tokens=None, output_tokens=20)),  # padded to the longest of its batch
        request(None),
    ]
    marker = task["filter_list"][0]["filter"][0]["function"]()
    kept = marker.apply([[second_thoughts(rows[0])] for _ in instances], None)
    results = [task["process_results"](rows[0], reply if isinstance(reply, list) else [reply]) for reply in kept]
    assert [result["reward"] for result in results] == [0, 0.5, 0.5, 0.5]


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
