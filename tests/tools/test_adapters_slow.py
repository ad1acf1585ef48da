"""The adapters inside the real TRL and lmms-eval. Each test is skipped unless its library is installed."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from tools.chat_server import Response, completion, serving
from tools.test_adapters import CONFIG, ROWS, built, second_thoughts
from tools.test_adapters_streams import drawn  # noqa: F401

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters.trl import Reward, grpo_dataset, resume, reward, sft_dataset
from trace_tasks_tools.cli import main

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
ONE_STEP = {
    "max_steps": 1,
    "use_cpu": True,
    "bf16": False,
    "report_to": "none",
    "save_strategy": "no",
    "logging_steps": 1,
}


@pytest.fixture
def tiny():
    return tiny_model()


def tiny_model(small_processor=None):
    """SmolVLM's processor and architecture, with one small random layer for vision and one for text."""
    trl = pytest.importorskip("trl")
    import transformers

    transformers.set_seed(0)
    processor = small_processor or transformers.AutoProcessor.from_pretrained(MODEL, do_image_splitting=False)
    config = transformers.AutoConfig.from_pretrained(MODEL)
    small = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config.vision_config.update(small)
    config.text_config.update(small | {"num_key_value_heads": 2, "head_dim": 8})
    if small_processor:
        tokenizer = processor.tokenizer
        tokens = {name: getattr(tokenizer, name) for name in ("pad_token_id", "bos_token_id", "eos_token_id")}
        config.update({"image_token_id": processor.image_token_id, "vocab_size": len(tokenizer), **tokens})
        config.text_config.update({"vocab_size": len(tokenizer), **tokens})
        config.vision_config.image_size = processor.image_processor.max_image_size["longest_edge"]
    model = transformers.AutoModelForImageTextToText.from_config(config).float()
    weights = model.model.vision_model.embeddings.patch_embedding.weight
    before = weights.detach().clone()
    return SimpleNamespace(trl=trl, model=model, processor=processor, saw_pictures=lambda: not weights.equal(before))


def source(tmp_path, streaming):
    return tt.load_dataset(CONFIG, split="train", num_examples=4, streaming=streaming, cache_dir=tmp_path)


@pytest.mark.parametrize("streaming", [False, True])
def test_one_grpo_step(tiny, tmp_path, streaming):
    # A random model never answers, so it may only say a letter and stop: then rewards differ, and weights move.
    letters = tiny.processor.tokenizer.convert_tokens_to_ids(list("ABCDEF"))
    end, expected = tiny.processor.tokenizer.eos_token_id, []
    script = [[[letter], 50.0] for letter in letters] + [[[letter, end], 100.0] for letter in letters]

    def by_letter(completions, ground_truth, **columns):
        for reply, truth in zip(completions, ground_truth, strict=True):
            expected.append(float(reply[0]["content"] == json.loads(truth)["answer"]["value"]))
        return [0.0] * len(completions)

    settings = tiny.trl.GRPOConfig(
        tmp_path,
        per_device_train_batch_size=12,
        num_generations=12,
        max_completion_length=2,
        generation_kwargs={"sequence_bias": script},
        **ONE_STEP,
    )
    trainer = tiny.trl.GRPOTrainer(
        tiny.model,
        reward_funcs=[Reward(annotation_weight=0) if streaming else reward, by_letter],
        args=settings,
        train_dataset=grpo_dataset(source(tmp_path, streaming)),
        processing_class=tiny.processor,
    )
    trainer.train()
    logged, accuracy = trainer.state.log_history[0], sum(expected) / len(expected)
    assert 0 < accuracy < 1
    assert logged["trace_tasks/accuracy"] == pytest.approx(accuracy)
    assert logged["rewards/reward/mean"] == pytest.approx(accuracy if streaming else accuracy / 2)
    assert tiny.saw_pictures()


@pytest.mark.parametrize("streaming", [False, True])
def test_one_sft_step(tiny, tmp_path, streaming):
    rows = source(tmp_path, streaming)
    trainer = tiny.trl.SFTTrainer(
        tiny.model,
        args=tiny.trl.SFTConfig(tmp_path, per_device_train_batch_size=2, max_length=None, **ONE_STEP),
        train_dataset=sft_dataset(rows),
        processing_class=tiny.processor,
    )
    row, labels = next(iter(rows)), trainer.data_collator([next(iter(sft_dataset(rows)))])["labels"][0]
    taught = tiny.processor.decode(labels[labels >= 0], skip_special_tokens=True)
    assert taught.strip() == f"{row['rationale']}\n\n{row['target']}"
    assert trainer.train().training_loss == pytest.approx(math.log(tiny.model.config.text_config.vocab_size), abs=0.5)
    assert tiny.saw_pictures()


def grpo_trainer(tiny, folder, rewards, **settings):
    settings = ONE_STEP | {"max_completion_length": 1, "shuffle_dataset": False} | settings
    return tiny.trl.GRPOTrainer(
        tiny.model,
        reward_funcs=rewards,
        args=tiny.trl.GRPOConfig(folder, **settings),
        train_dataset=grpo_dataset(tt.load_dataset(CONFIG, split="train", num_examples=1000, streaming=True)),
        processing_class=tiny.processor,
    )


def recorder(seen):
    def record(id, **columns):
        seen.append(id)
        return [0.0] * len(id)

    return record


@pytest.mark.parametrize("finished", [True, False])
def test_grpo_pays_a_finished_reply_and_not_a_cut_one(tiny, tmp_path, finished):
    # Each token is made certain after the one before. The limit falls on the end token, or just short of it.
    tokenizer, row = tiny.processor.tokenizer, Plan(CONFIG).row("train", 0)
    tokens = [*tokenizer.encode(second_thoughts(row), add_special_tokens=False), tokenizer.eos_token_id]
    script = [[tokens[: length + 1], 100.0 * (length + 1)] for length in range(len(tokens))]
    trainer = grpo_trainer(
        tiny,
        tmp_path,
        [reward, Reward(name="answer", annotation_weight=0), Reward(name="strict", strict=True)],
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=len(tokens) - (not finished),
        generation_kwargs={"sequence_bias": script},
    )
    trainer.train()
    logged = trainer.state.log_history[0]
    assert logged["completions/clipped_ratio"] == (not finished)
    assert [logged[f"rewards/{name}/mean"] for name in ("reward", "answer", "strict")] == [finished / 2, finished, 0]
    assert [logged[f"trace_tasks/{name}"] for name in ("reward", "answer/reward")] == [finished / 2, finished]


@pytest.mark.parametrize("rounds", [{}, {"gradient_accumulation_steps": 2}, {"num_iterations": 2}], ids=str)
def test_resumed_grpo_goes_on_as_an_unbroken_run(tiny, tmp_path, drawn, rounds):  # noqa: F811
    settings = {"per_device_train_batch_size": 4, "num_generations": 2, "max_steps": 4, **rounds}
    unbroken, resumed = [], []
    grpo_trainer(tiny, tmp_path, recorder(unbroken), **settings, save_strategy="steps", save_steps=2).train()
    trainer = grpo_trainer(tiny_model(), tmp_path, recorder(resumed), **settings)  # it looks at the first row
    drawn.clear()
    resume(trainer, tmp_path / "checkpoint-2")
    half = len(unbroken) // 2
    assert resumed == unbroken[half:]
    assert min(drawn) == len({row for batch in unbroken[:half] for row in batch})

    by_itself = []
    grpo_trainer(tiny_model(), tmp_path, recorder(by_itself), **settings).train(str(tmp_path / "checkpoint-2"))
    assert by_itself == resumed


@pytest.mark.parametrize("workers", [0, 2])
def test_resumed_sft_goes_on_as_an_unbroken_run(tmp_path, drawn, workers):  # noqa: F811
    def trainer():
        tiny = tiny_model()
        settings = ONE_STEP | {"max_steps": 4, "save_strategy": "steps", "save_steps": 2, "learning_rate": 0.01}
        return tiny.trl.SFTTrainer(
            tiny.model,
            args=tiny.trl.SFTConfig(
                tmp_path, per_device_train_batch_size=2, max_length=None, dataloader_num_workers=workers, **settings
            ),
            train_dataset=sft_dataset(tt.load_dataset(CONFIG, split="train", num_examples=1000, streaming=True)),
            processing_class=tiny.processor,
        )

    unbroken, resumed = trainer(), trainer()
    unbroken.train()
    drawn.clear()
    resume(resumed, tmp_path / "checkpoint-2")
    assert resumed.model.lm_head.weight.allclose(unbroken.model.lm_head.weight)
    assert not {0, 1, 2, 3} & set(drawn)


def run_one_of_two_processes(folder):
    """Two processes each hold half of a group of four replies."""
    settings = {"per_device_train_batch_size": 2, "num_generations": 4, "max_steps": 3, "ddp_backend": "gloo"}
    settings["save_only_model"] = True  # transformers cannot load an optimiser's state into several CPU processes
    unbroken, resumed = [], []
    grpo_trainer(tiny_model(), folder, recorder(unbroken), **settings, save_strategy="steps", save_steps=2).train()
    resume(grpo_trainer(tiny_model(), folder, recorder(resumed), **settings), f"{folder}/checkpoint-2")
    Path(folder, f"{os.environ['RANK']}.json").write_text(json.dumps([unbroken, resumed]))


def test_grpo_in_two_processes_keeps_each_group_to_one_question(tmp_path):
    pytest.importorskip("trl")
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    subprocess.run([*launch, "--nproc-per-node=2", __file__, str(tmp_path)], env=environment, check=True)
    halves = [[Plan(CONFIG).row("train", index)["id"]] * 2 for index in range(3)]
    for rank in range(2):
        assert json.loads((tmp_path / f"{rank}.json").read_text()) == [halves, halves[2:]]


def lmms_results(folder, flags):
    name = f"trace_tasks_{CONFIG}_test"
    words = f"--include_path tasks --tasks {name} --output_path out --log_samples {flags}".split()
    subprocess.run([sys.executable, "-m", "lmms_eval", *words], cwd=folder, check=True)
    (report,) = (folder / "out").rglob("*results.json")
    return json.loads(report.read_text())["results"][name]


@pytest.mark.parametrize(("flags", "earned"), [([], [0, 0.5, 1]), (["--strict"], [0, 0, 1])], ids=["default", "strict"])
def test_lmms_eval_pays_nothing_for_a_reply_that_a_server_cut(tmp_path, flags, earned):
    pytest.importorskip("lmms_eval")
    rows = [Plan(CONFIG).row("test", index) for index in range(ROWS)]
    replies = [(second_thoughts(rows[0]), 30), (second_thoughts(rows[1]), 29), (rows[2]["target"], 30)]

    def respond(request):
        text, tokens = replies[[row["prompt"] for row in rows].index(request.prompt)]
        return Response(completion(text).body | {"usage": {"prompt_tokens": 900, "completion_tokens": tokens}})

    assert main(["lmms", str(built(tmp_path / "data")), str(tmp_path / "tasks"), *flags]) == 0
    with serving(respond) as server:
        model = f"--model openai --model_args model=scripted,base_url={server.url},api_key=unused"
        results = lmms_results(tmp_path, f"{model} --gen_kwargs max_new_tokens=30")
    assert results["reward,none"] == pytest.approx(sum(earned) / ROWS)
    (samples,) = (tmp_path / "out").rglob("*samples*.jsonl")
    assert [json.loads(line)["reward"] for line in samples.read_text().splitlines()] == earned


def test_lmms_eval_runs_the_task_folder(tmp_path):
    pytest.importorskip("lmms_eval")
    answers = [Plan(CONFIG).row("test", index)["answer_gt"]["value"] for index in range(ROWS)]
    assert main(["lmms", str(built(tmp_path / "data")), str(tmp_path / "tasks")]) == 0
    results = lmms_results(tmp_path, f"--model dummy --model_args response={answers[0]}")
    assert results["accuracy,none"] == pytest.approx(answers.count(answers[0]) / ROWS)
    assert results["reward,none"] == pytest.approx(results["accuracy,none"] / 2)


if __name__ == "__main__":
    run_one_of_two_processes(sys.argv[1])
