"""The adapters inside the real TRL and lmms-eval. Each test is skipped unless its library is installed."""

import json
import math
import subprocess
import sys
from types import SimpleNamespace

import pytest
from test_adapters import CONFIG, ROWS, built

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters.trl import Reward, grpo_dataset, reward, sft_dataset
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
    """SmolVLM's processor and architecture, with one small random layer for vision and one for text."""
    trl = pytest.importorskip("trl")
    import transformers

    transformers.set_seed(0)
    processor = transformers.AutoProcessor.from_pretrained(MODEL, do_image_splitting=False)
    config = transformers.AutoConfig.from_pretrained(MODEL)
    small = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config.vision_config.update(small)
    config.text_config.update(small | {"num_key_value_heads": 2, "head_dim": 8})
    model = transformers.AutoModelForImageTextToText.from_config(config).float()
    weights = model.model.vision_model.embeddings.patch_embedding.weight
    before = weights.detach().clone()
    return SimpleNamespace(trl=trl, model=model, processor=processor, saw_pictures=lambda: not weights.equal(before))


def source(tmp_path, streaming):
    return tt.load_dataset(CONFIG, split="train", num_examples=4, streaming=streaming, cache_dir=tmp_path)


@pytest.mark.parametrize("streaming", [False, True])
def test_one_grpo_step(tiny, tmp_path, streaming):
    # A random model never answers, so it may only say one option's letter: then rewards differ, and weights move.
    letters = tiny.processor.tokenizer.convert_tokens_to_ids(list("ABCDEF"))
    expected = []

    def by_letter(completions, ground_truth, **columns):
        for completion, truth in zip(completions, ground_truth, strict=True):
            expected.append(float(completion[0]["content"] == json.loads(truth)["answer"]["value"]))
        return [0.0] * len(completions)

    settings = tiny.trl.GRPOConfig(
        tmp_path,
        per_device_train_batch_size=12,
        num_generations=12,
        max_completion_length=1,
        generation_kwargs={"sequence_bias": [[[letter], 50.0] for letter in letters]},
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


def test_lmms_eval_runs_the_task_folder(tmp_path):
    pytest.importorskip("lmms_eval")
    answers = [Plan(CONFIG).row("test", index)["answer_gt"]["value"] for index in range(ROWS)]
    assert main(["lmms", str(built(tmp_path / "data")), str(tmp_path / "tasks")]) == 0
    name = f"trace_tasks_{CONFIG}_test"
    flags = f"--include_path tasks --tasks {name} --model dummy --model_args response={answers[0]} --output_path out"
    subprocess.run([sys.executable, "-m", "lmms_eval", *flags.split()], cwd=tmp_path, check=True)
    (report,) = (tmp_path / "out").rglob("*results.json")
    results = json.loads(report.read_text())["results"][name]
    assert results["accuracy,none"] == pytest.approx(answers.count(answers[0]) / ROWS)
    assert results["reward,none"] == pytest.approx(results["accuracy,none"] / 2)
