"""`live_grpo` and the example inside the real TRL. A tiny model takes real steps on replies that a script writes."""

import json
import os
import re
import subprocess
import sys
from copy import deepcopy
from functools import cache
from pathlib import Path
from statistics import fmean, mode

import pytest
from manual import ROOT
from tools.test_adapters_slow import MODEL, ONE_STEP, tiny_model
from tools.test_adapters_trl_live import KNOWN, MIXED, TASKS, UNKNOWN, level_of, scripted_reply, task_of

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters.trl import Reward, grpo_dataset, live_grpo, resume, sft_dataset

pytestmark = pytest.mark.slow

STEPS, GROUP, QUESTIONS = 6, 4, 3
SAVING = {"save_strategy": "steps", "save_steps": 3}
SYSTEM = "You read instruments."


@cache
def small_processor():
    """SmolVLM's, for pictures of 64 pixels and with a short vocabulary: the real one is most of the cost of a step."""
    import transformers

    side = {"longest_edge": 64}
    real = transformers.AutoProcessor.from_pretrained(MODEL, do_image_splitting=False, size=side, max_image_size=side)
    texts = [row["prompt"] + row["target"] for row in tt.rows(tasks=TASKS, num_examples=len(TASKS))]
    tokenizer = real.tokenizer.train_new_from_iterator(texts, vocab_size=600, show_progress=False)
    return type(real)(real.image_processor, tokenizer, image_seq_len=1, chat_template=real.chat_template)


def tinier_model():
    pytest.importorskip("trl")
    return tiny_model(deepcopy(small_processor()))


def course_in(folder=None):
    return tt.Curriculum(tasks=TASKS, folder=folder)


def scripted_trainer(folder, given, tiny=None, reply=scripted_reply, **settings):
    """A `GRPOTrainer` whose model says what `reply` does. Its `rounds` hold the ids that this process trained on."""
    tiny = tiny or tinier_model()
    import torch

    tokenizer = tiny.processor.tokenizer

    class Scripted(tiny.trl.GRPOTrainer):
        def _generate_and_score_completions(self, inputs):
            self.asked = [row["id"] for row in inputs]
            if self.model.training:
                self.rounds.append(self.asked)
            return super()._generate_and_score_completions(inputs)

    def generate(input_ids, **others):
        first = trainer.args.process_index * len(trainer.asked)
        texts = [reply(row_id, place) + tokenizer.eos_token for place, row_id in enumerate(trainer.asked, first)]
        new = tokenizer(texts, add_special_tokens=False, padding=True, padding_side="right", return_tensors="pt")
        trainer.prompt = tokenizer.decode(input_ids[0], skip_special_tokens=True)
        return torch.cat([input_ids, new["input_ids"]], dim=1)

    tiny.model.generate = generate
    batch = GROUP * QUESTIONS // int(os.environ.get("WORLD_SIZE", "1"))
    usual = {"max_steps": STEPS, "num_generations": GROUP, "per_device_train_batch_size": batch}
    settings = tiny.trl.GRPOConfig(str(folder), **ONE_STEP | usual | settings)
    trainer = Scripted(tiny.model, args=settings, processing_class=tiny.processor, **given)
    trainer.rounds = []
    return trainer


def logs_of(trainer):
    return [entry for entry in trainer.state.log_history if "trace_tasks/level" in entry]


def check_run(rounds, logs, state):
    """What the script must lead to, in a run with one round a step."""
    groups = [ids[start : start + GROUP] for ids in rounds for start in range(0, len(ids), GROUP)]
    assert all(len(set(group)) == 1 for group in groups)
    assert len({group[0] for group in groups}) == STEPS * QUESTIONS
    asked = {task: [level_of(group[0]) for group in groups if task_of(group[0]) == task] for task in TASKS}
    assert asked[KNOWN][0] == 1 < asked[KNOWN][-1]
    assert set(asked[UNKNOWN]) == {1}
    assert {task: count for task, (_, count) in state["skills"].items()} == dict.fromkeys(TASKS, STEPS * GROUP)
    for ids, logged in zip(rounds, logs, strict=True):
        for task, domain, accuracy in [(KNOWN, "symbolic", 1), (UNKNOWN, "charts", 0), (MIXED, "games", 0.5)]:
            level = fmean(level_of(row_id) for row_id in ids if task_of(row_id) == task)
            figures = [logged[f"trace_tasks/{domain}/{name}"] for name in ("accuracy", "level", "mixed")]
            assert figures == [accuracy, level, task == MIXED]
        assert logged["trace_tasks/mixed"] == pytest.approx(1 / 3)
        assert logged["trace_tasks/level"] == pytest.approx(fmean(map(level_of, ids)))


@pytest.fixture
def drawn(monkeypatch):
    """The id of each row that has been drawn."""
    ids, draw = [], Plan.row_of

    def counted(*arguments, **named):
        ids.append((row := draw(*arguments, **named))["id"])
        return row

    monkeypatch.setattr(Plan, "row_of", counted)
    return ids


def test_outcomes_move_the_levels_of_later_rows(tmp_path, drawn):
    tiny, course, heard = tinier_model(), course_in(), []
    import transformers

    def own_reward(completions, **columns):
        return [1.0] * len(completions)

    class OwnCallback(transformers.TrainerCallback):
        def on_step_end(self, args, state, control, **others):
            heard.append(state.global_step)

    given = live_grpo(course, system=SYSTEM, strict=True, reward_funcs=own_reward, callbacks=[OwnCallback()])
    held_out = tt.load_dataset(split="validation", streaming=True, tasks=TASKS, num_examples=QUESTIONS)
    given["eval_dataset"] = grpo_dataset(held_out, system=SYSTEM)
    evaluating = {"eval_strategy": "steps", "eval_steps": 4, "per_device_eval_batch_size": GROUP * QUESTIONS}
    trainer = scripted_trainer(tmp_path, given, tiny, **evaluating, shuffle_dataset=True, dataloader_num_workers=2)
    trainer.train()
    check_run(trainer.rounds, logs_of(trainer), course.state_dict())
    assert len(drawn) < 2 * STEPS * QUESTIONS
    assert trainer.prompt.startswith(f"System: {SYSTEM}\nUser:")
    assert (heard, logs_of(trainer)[0]["rewards/own_reward/mean"]) == ([1, 2, 3, 4, 5, 6], 1)
    evaluated = next(entry for entry in trainer.state.log_history if "eval_loss" in entry)
    assert [evaluated[f"eval_trace_tasks/{domain}/accuracy"] for domain in ("symbolic", "charts")] == [1, 0]
    assert tiny.saw_pictures()


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {
            "per_device_train_batch_size": 4,
            "gradient_accumulation_steps": 3,
            "restore_callback_states_from_checkpoint": True,
        },
        {"num_iterations": 3},
    ],
    ids=["plain", "accumulated", "iterated"],
)
def test_a_resumed_run_goes_on_as_an_unbroken_one(tmp_path, drawn, settings):
    course = course_in()
    unbroken = scripted_trainer(tmp_path, live_grpo(course), **settings, **SAVING)
    unbroken.train()
    half = len(unbroken.rounds) // 2
    trained = {row_id for ids in unbroken.rounds[:half] for row_id in ids}
    for go_on in (lambda trainer, folder: trainer.train(resume_from_checkpoint=folder), resume):
        new_course = course_in()
        trainer = scripted_trainer(tmp_path, live_grpo(new_course), **settings)  # it looks at the first row
        drawn.clear()
        go_on(trainer, str(tmp_path / "checkpoint-3"))
        assert trainer.rounds == unbroken.rounds[half:]
        assert new_course.state_dict() == course.state_dict()
        assert not trained & set(drawn)
        assert trainer.model.lm_head.weight.allclose(unbroken.model.lm_head.weight)


def test_a_checkpoint_without_a_curriculum_is_refused(tmp_path):
    rows = grpo_dataset(tt.load_dataset(split="train", streaming=True, tasks=TASKS))
    settings = {"max_steps": 1, "shuffle_dataset": False, "save_strategy": "steps", "save_steps": 1}
    scripted_trainer(tmp_path, {"train_dataset": rows, "reward_funcs": Reward()}, **settings).train()
    with pytest.raises(tt.OptionError, match="step 1 holds no curriculum"):
        scripted_trainer(tmp_path, live_grpo(course_in())).train(resume_from_checkpoint=True)


def test_a_mapped_stream_that_trl_shuffles_is_refused(tmp_path, monkeypatch):
    import datasets

    shuffle = datasets.IterableDataset.shuffle
    monkeypatch.setattr(datasets.IterableDataset, "shuffle", lambda rows, seed: shuffle(rows, seed, buffer_size=20))
    given = live_grpo(course_in())
    given["train_dataset"] = given["train_dataset"].map(lambda row: {})
    with pytest.raises(tt.OptionError, match="shuffle_dataset=False"):
        scripted_trainer(tmp_path, given).train()


@pytest.mark.parametrize(
    ("reply_format", "tokenizer_has"),
    [("boxed", "nothing"), ("tags", "nothing"), ("tags", "special tags"), ("tags", "a parser")],
)
def test_a_right_reply_survives_decoding_and_is_paid_under_strict(tmp_path, reply_format, tokenizer_has):
    tiny, course = tiny_model(), tt.Curriculum(KNOWN, reply_format=reply_format, mode="answer_only")
    tokenizer, row = tiny.processor.tokenizer, next(iter(course.detached()))
    if tokenizer_has == "special tags":
        tokenizer.add_tokens(["<think>", "</think>", "<answer>", "</answer>"], special_tokens=True)
        tiny.model.resize_token_embeddings(len(tokenizer))
    elif tokenizer_has == "a parser":
        from trl.chat_template_utils import qwen3_schema

        pattern = qwen3_schema["x-regex"].replace(r"<\|im_end\|>", tokenizer.eos_token)
        tokenizer.response_schema = qwen3_schema | {"x-regex": pattern}
    bare = row["target"].removeprefix("<think></think>").replace("\\boxed", "")
    replies = [row["target"], row["target"].replace("<think>", "<think>I look."), bare, f"{row['target']} Or not."]
    paid = []

    def as_decoded(completions, **columns):
        paid.extend(Reward(strict=True)(completions=completions, **columns))
        changed = completions[1][0]["content"] != replies[1]
        assert changed == (tokenizer_has != "nothing")
        return [0.0] * len(completions)

    given = live_grpo(course, strict=True, reward_funcs=as_decoded)
    settings = {"max_steps": 1, "per_device_train_batch_size": GROUP}
    trainer = scripted_trainer(tmp_path, given, tiny, lambda row_id, place: replies[place], **settings)
    trainer.train()
    assert paid == [1, 1, 0, 0]
    assert logs_of(trainer)[0]["trace_tasks/symbolic/accuracy"] == 0.5


def test_sft_shows_the_system_turn_and_trains_on_the_reply_alone(tmp_path):
    tiny, rows = tiny_model(), tt.load_dataset(KNOWN, split="train", streaming=True, reply_format="tags")
    chats = sft_dataset(rows, system=SYSTEM, rationale=False)
    settings = tiny.trl.SFTConfig(tmp_path, max_length=None, **ONE_STEP)
    trainer = tiny.trl.SFTTrainer(tiny.model, args=settings, train_dataset=chats, processing_class=tiny.processor)
    batch = trainer.data_collator([next(iter(chats))])
    tokens, taught = batch["input_ids"][0], batch["labels"][0] >= 0
    assert tiny.processor.decode(tokens, skip_special_tokens=True).startswith(f"System: {SYSTEM}\nUser:")
    assert tiny.processor.decode(tokens[taught], skip_special_tokens=True).strip() == next(iter(rows))["target"]


def launched(*words, processes):
    pytest.importorskip("trl")
    launch = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1", f"--nproc-per-node={processes}"]
    paths = os.pathsep.join(filter(None, [str(ROOT / "tests"), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, *(launch if processes > 1 else []), *map(str, words)]
    environment = {**os.environ, "PYTHONPATH": paths}
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True, timeout=900).stdout


def run_one_of_two_processes(folder):
    """Each process holds a group and a half, so it never sees one of the three domains."""
    settings = {"ddp_backend": "gloo", "save_only_model": True}  # transformers cannot load an optimiser on several CPUs
    results = {}
    for name, kept_in, checkpoint in [
        ("unbroken", None, None),
        ("resumed", folder / "shared", str(folder / "unbroken" / "checkpoint-3")),
    ]:
        course = course_in(kept_in)
        trainer = scripted_trainer(folder / name, live_grpo(course, strict=True), **settings, **SAVING)
        trainer.train(resume_from_checkpoint=checkpoint)
        trainer.accelerator.wait_for_everyone()
        results[name] = {"rounds": trainer.rounds, "logs": logs_of(trainer), "state": course.state_dict()}

    given = live_grpo(course_in())
    with pytest.raises(tt.OptionError, match="as one group"):
        scripted_trainer(folder / "split", given | misdealt(), **settings).train()
    Path(folder, f"{os.environ['RANK']}.json").write_text(json.dumps(results))


def misdealt():
    """Rows that differ between the processes."""
    rows = tt.load_dataset(split="train", streaming=True, tasks=TASKS, seed=int(os.environ["RANK"]))
    return {"train_dataset": grpo_dataset(rows).take(100)}


def test_two_processes_share_one_curriculum_and_resume_it(tmp_path):
    launched(__file__, tmp_path, processes=2)
    first, second = (json.loads((tmp_path / f"{rank}.json").read_text()) for rank in range(2))
    rounds = [a + b for a, b in zip(first["unbroken"]["rounds"], second["unbroken"]["rounds"], strict=True)]
    for results in (first, second):
        unbroken, resumed = results["unbroken"], results["resumed"]
        check_run(rounds, unbroken["logs"], unbroken["state"])
        assert resumed["rounds"] == unbroken["rounds"][3:]
        assert resumed["state"] == unbroken["state"] == first["unbroken"]["state"]


@pytest.mark.parametrize("processes", [1, 2])
def test_the_example_prints_its_table(tmp_path, processes):
    tests = {"questions": {"name": "symbolic__clock", "exclude": [KNOWN]}, "scenes": {"tasks": [KNOWN]}}
    answers = {
        name: [row["answer_gt"]["value"] for row in tt.rows(split="test", num_examples=7, **rows)]
        for name, rows in tests.items()
    }
    guess, tiny = mode(answers["scenes"]), tinier_model()
    letter, end = tiny.processor.tokenizer.convert_tokens_to_ids(guess), tiny.processor.tokenizer.eos_token_id
    says_the_guess = [[[letter], 50.0], [[letter, end], 100.0]]
    tiny.model.generation_config.update(sequence_bias=says_the_guess, eos_token_id=end)
    tiny.model.save_pretrained(tmp_path / "tiny")
    tiny.processor.save_pretrained(tmp_path / "tiny")

    flags = f"--cpu --questions 1 --rows 7 --max-tokens 3 --config symbolic__clock --held-out {KNOWN}".split()
    command = [
        ROOT / "examples" / "grpo.py",
        tmp_path / "tiny",
        *flags,
        "--max-pixels",
        512 * 512,
        "--out",
        tmp_path / "out",
    ]
    if processes == 1:  # transformers cannot load an optimiser's state into several CPU processes
        launched(*command, "--steps", 1, processes=1)
        command.append("--resume")
    printed = launched(*command, "--steps", 2, processes=processes)
    table = re.findall(r"^held-out (\w+) +7  ([\d.]+%) \(.*?\) +([\d.]+%) \(", printed, re.MULTILINE)
    assert table == [(name, *[f"{some.count(guess) / 7:.1%}"] * 2) for name, some in answers.items()]
    saved = json.loads((tmp_path / "out" / "checkpoint-2" / "trainer_state.json").read_text())
    skills = saved["stateful_callbacks"]["trace_tasks_curriculum"]["state"]["skills"]
    assert sum(count for _, count in skills.values()) == 2 * 8 * processes
    assert KNOWN not in skills


if __name__ == "__main__":
    run_one_of_two_processes(Path(sys.argv[1]))
