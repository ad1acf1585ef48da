"""Each adapter carries a system turn, or refuses it, and pays the reply format that its rows ask for."""

import json
import shlex

import pyarrow.parquet as pq
import pytest
from tools.built_folders import FIRST, contents, edit_manifest, small_build, stamps
from tools.test_adapters import CONFIG, built, inspect_task, lmms_task, read_shards

import trace_tasks_dataset as tt
from trace_tasks_tools.adapters import easyr1, lmms, verl
from trace_tasks_tools.build import BuildError, verify
from trace_tasks_tools.cli import main

SYSTEM = "- Look, then answer.\nDon't guess: 100% é."


def first_row(**options):
    return tt.rows(CONFIG, "test", **options)[0]


def system_turns(folder):
    return [row["prompt"][:-1] for path in folder.glob("data/*/*") for row in pq.read_table(path).to_pylist()]


def test_a_verl_build_keeps_its_system_turn(tmp_path):
    out, turn = tmp_path / "d", [{"role": "system", "content": SYSTEM}]
    small_build(out, format="verl", system=SYSTEM, num_examples={"train": 3})
    kept = stamps(out)[FIRST]
    small_build(out, format="verl", system=SYSTEM, num_examples={"train": 4})
    assert system_turns(out) == [turn] * 4
    assert stamps(out)[FIRST] == kept
    assert verify(out, replay="all").ok

    command = (out / "README.md").read_text().partition("```bash\ntrace-tasks build my-dataset")[2].partition("```")[0]
    assert main(["build", str(tmp_path / "again"), *shlex.split(command)]) == 0
    assert contents(tmp_path / "again" / "data") == contents(out / "data")

    for other in (None, "Guess."):
        with pytest.raises(BuildError, match=r"system is .*Look.* there"):
            small_build(out, format="verl", system=other)
    edit_manifest(out, lambda manifest: manifest["configs"][0].update(system="Guess."))
    assert "differs in prompt" in verify(out).problems[0]
    edit_manifest(out, lambda manifest: manifest["configs"][0].update(system=7))
    with pytest.raises(BuildError, match=r"`configs\[0\].system` is not valid"):
        verify(out)


def test_a_receipt_from_another_system_turn_vouches_for_no_shard(tmp_path):
    small_build(tmp_path, format="verl", system="Look.", part="0/2")
    edit_manifest(tmp_path, lambda manifest: manifest["configs"][0].update(system="Read."))
    small_build(tmp_path, format="verl", system="Read.")
    assert {turns[0]["content"] for turns in system_turns(tmp_path)} == {"Read."}


def test_a_build_without_a_system_turn_records_none_and_takes_none_later(tmp_path):
    small_build(tmp_path, format="verl", num_examples={"train": 1})
    assert "system" not in json.loads((tmp_path / "manifest.json").read_text())["configs"][0]
    assert system_turns(tmp_path) == [[]]
    with pytest.raises(BuildError, match="system is null there"):
        small_build(tmp_path, format="verl", system=SYSTEM)


@pytest.mark.parametrize(
    ("format", "system", "message"),
    [
        ("native", SYSTEM, "Give system to the adapter"),
        ("easyr1", SYSTEM, "override_chat_template"),
        ("verl", " ", "text of the system turn"),
        ("verl", "Study the <image>.", "place of a file"),
    ],
)
def test_a_build_refuses_a_system_turn_that_it_cannot_hold(tmp_path, capsys, format, system, message):
    assert main(["build", str(tmp_path / "d"), "--config", CONFIG, "--format", format, f"--system={system}"]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "d").exists()


def test_easyr1_has_no_system_turn():
    with pytest.raises(tt.OptionError, match="no system turn"):
        easyr1.convert(first_row(), 0, system=SYSTEM)


@pytest.mark.parametrize(("typed", "text"), [("Look, then answer.",) * 2, (json.dumps(SYSTEM), SYSTEM)])
def test_inspect_takes_a_system_turn(typed, text):
    turns = inspect_task(f"config={CONFIG}", f"system={typed}").dataset[0].input
    assert [(turn.role, turn.text) for turn in turns] == [("system", text), ("user", first_row()["prompt"])]
    with pytest.raises(tt.OptionError, match="Did you mean 'system'"):
        inspect_task(f"sytem={typed}")


def test_inspect_excludes():
    samples = inspect_task("config=symbolic", "exclude=symbolic__clock,*dice*,*chemical*").dataset
    assert {sample.metadata["scene_id"] for sample in samples} == {"logic_gates"}


def test_lmms_takes_a_system_turn(tmp_path):
    task, row = lmms_task(tmp_path, f"--system={SYSTEM}"), first_row()
    system, user = task["doc_to_messages"](row, task["lmms_eval_specific_kwargs"])
    assert system == {"role": "system", "content": [{"type": "text", "text": SYSTEM}]}
    assert user["content"] == [{"type": "image", "url": row["image"]}, {"type": "text", "text": row["prompt"]}]
    with pytest.raises(tt.OptionError, match="only to its chat models"):
        task["doc_to_visual"](row)


def through_verl(tmp_path, reply_format, replies):
    row = next(iter(read_shards(built(tmp_path, "--format", "verl", "--reply-format", reply_format))))
    truth = row["reward_model"]["ground_truth"]
    return row["prompt"][0]["content"], [verl.compute_score("", text, truth, strict=True)["score"] for text in replies]


def through_easyr1(tmp_path, reply_format, replies):
    row = next(iter(read_shards(built(tmp_path, "--format", "easyr1", "--reply-format", reply_format))))
    batch = [{"response": text, "ground_truth": row["answer"]} for text in replies]
    return row["problem"], [result["overall"] for result in easyr1.compute_score(batch, strict=True)]


def through_lmms(tmp_path, reply_format, replies):
    row = next(iter(read_shards(built(tmp_path, "--reply-format", reply_format))))
    return row["prompt"], [lmms.process_results_strictly(row, [text])["reward"] for text in replies]


def through_inspect(tmp_path, reply_format, replies):
    import inspect_ai
    from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model

    def as_a_provider_gives(text):
        thought, _, said = text.removeprefix("<think>").rpartition("</think>")
        return [ContentReasoning(reasoning=thought), ContentText(text=said)] if thought else text

    outputs = [ModelOutput.from_content("mockllm", as_a_provider_gives(text)) for text in replies]
    for output in outputs:
        output.usage = ModelUsage()  # without it the mock downloads a vocabulary to count tokens
    task = inspect_task(f"config={CONFIG}", "num_examples=1", f"reply_format={reply_format}", "strict=true")
    model = get_model("mockllm/model", custom_outputs=outputs, memoize=False)
    (log,) = inspect_ai.eval(task, model=model, epochs=len(replies), log_dir=str(tmp_path), display="none")
    earned = {sample.output.completion: sample.scores["trace_tasks_scorer"].value["reward"] for sample in log.samples}
    return task.dataset[0].input[0].text, [earned[text.rpartition("</think>")[2]] for text in replies]


@pytest.mark.parametrize("through", [through_verl, through_easyr1, through_lmms, through_inspect])
@pytest.mark.parametrize(("reply_format", "mark"), [("tags", "<answer>"), ("boxed", "\\boxed{")])
def test_strict_pays_only_the_format_that_the_rows_ask_for(tmp_path, monkeypatch, through, reply_format, mark):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    row = first_row()
    perfect = {
        "tags": f"<think>The hands say so.</think><answer>{row['target']}</answer>",
        "boxed": f"So it is \\boxed{{{row['answer_gt']['value']}}}",
    }
    prompt, earned = through(tmp_path / "d", reply_format, [perfect[reply_format], row["target"]])
    assert mark in prompt
    assert earned == [1, 0]
