"""The trainers' rewards: cut replies, `strict`, names and mistyped options. And the paths that `build` prints."""

import shlex
import warnings
from types import SimpleNamespace

import datasets
import pytest
import yaml
from tools.test_adapters import CONFIG, built, loaded_by_path, second_thoughts

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters import easyr1, trl, verl
from trace_tasks_tools.cli import main

EOS, END_OF_TURN, PAD, WORD = 2, 3, 0, 50


@pytest.fixture(scope="module")
def row():
    return Plan(CONFIG).row("test", 0)


@pytest.fixture(autouse=True)
def no_stray_warning():
    with warnings.catch_warnings():
        warnings.filterwarnings("error", module="trace_tasks")
        yield


class Trainer:
    """The parts of `GRPOTrainer` that a reward can reach."""

    def __init__(self, *rewards, **generation_kwargs):
        self.rewards, self.reward_func_names, self.logged = rewards, [reward.__name__ for reward in rewards], []
        self.eos_token_ids = [EOS, END_OF_TURN]
        self.processing_class = SimpleNamespace(tokenizer=SimpleNamespace(eos_token_id=EOS, pad_token_id=PAD))
        self.args = SimpleNamespace(max_completion_length=4, generation_kwargs=generation_kwargs)

    def log_metric(self, name, value):
        self.logged.append((name, value))

    def pay(self, row, reply, *tokens):
        return [pay(reward, row, reply, tokens, log_metric=self.log_metric) for reward in self.rewards]


def pay(reward, row, reply, tokens, **others):
    call = {"prompts": [""], "completions": [reply], "ground_truth": [row["ground_truth"]], "completion_ids": [tokens]}
    return reward(**call, **others)[0]


@pytest.mark.parametrize(
    ("generation", "tokens", "earned"),
    [
        ({}, [WORD] * 4, 0),
        ({}, [WORD] * 3, 0),  # the context was full
        ({}, [WORD, EOS], 0.5),
        ({}, [WORD, WORD, WORD, EOS], 0.5),
        ({}, [WORD, WORD, WORD, END_OF_TURN], 0.5),
        ({}, [WORD, WORD, WORD, PAD], 0.5),
        ({"stop_token_ids": [9]}, [WORD, WORD, WORD, 9], 0.5),
        ({"stop": ["</answer>"]}, [WORD] * 3, 0.5),
        ({"stop": ["</answer>"]}, [WORD] * 4, 0),
        ({"stop": ["</answer>"], "max_tokens": 8}, [WORD] * 4, 0.5),
    ],
)
def test_trl_learns_from_its_trainer_which_replies_were_cut(row, generation, tokens, earned):
    assert Trainer(trl.reward, **generation).pay(row, second_thoughts(row), *tokens) == [earned]


def test_trl_without_a_trainer_to_ask(row):
    reply, cut, finished = second_thoughts(row), [WORD] * 4, [WORD, WORD, WORD, EOS]
    for options, earned in [
        ({"eos_token_id": EOS}, [0, 0.5, 0]),
        ({"max_completion_length": 4}, [0, 0, 0.5]),
        ({"eos_token_id": [EOS, END_OF_TURN], "max_completion_length": 4}, [0, 0.5, 0.5]),
        ({"strict": True}, [0, 0, 0]),
    ]:
        assert [pay(trl.Reward(**options), row, reply, tokens) for tokens in (cut, finished, [WORD])] == earned
    with pytest.warns(UserWarning, match="eos_token_id, or score with strict=True"):
        assert pay(trl.reward, row, reply, cut) == 0.5


def test_trl_rewards_are_logged_apart(row):
    trainer = Trainer(trl.reward, trl.Reward(name="answer", annotation_weight=0), trl.Reward(name="s", strict=True))
    assert trainer.pay(row, second_thoughts(row), EOS) == [0.5, 1, 0]
    assert trainer.reward_func_names == ["reward", "answer", "s"]
    logged = dict(trainer.logged)
    assert len(logged) == len(trainer.logged) == 12
    assert [logged[f"trace_tasks/{name}"] for name in ("reward", "answer/reward", "s/reward")] == [0.5, 1, 0]
    with pytest.warns(UserWarning, match="own name="):
        Trainer(trl.reward, trl.Reward(strict=True)).pay(row, row["target"], EOS)


def test_verl_pays_nothing_for_a_cut_reply(row):
    def earned(reply, extra_info, **options):
        return loaded_by_path(verl).compute_score("", reply, row["ground_truth"], extra_info, **options)["score"]

    reply = second_thoughts(row)
    assert [earned(reply, {"truncated": cut}) for cut in (True, False)] == [0, 0.5]
    assert [earned(text, {}, strict=True) for text in (reply, row["target"])] == [0, 1]
    with pytest.warns(UserWarning, match="RewardManager"):
        earned(reply, {"index": 0})


def test_easyr1_pays_nothing_for_a_cut_reply(row):
    def earned(replies, **options):
        return [result["overall"] for result in loaded_by_path(easyr1).compute_score(replies, **options)]

    replies = [
        {"response": text, "response_length": length, "ground_truth": row["ground_truth"]}
        for text, length in [(second_thoughts(row), 64), (second_thoughts(row), 63), (row["target"], 64)]
    ]
    assert earned(replies, max_response_length=64) == [0, 0.5, 1]
    assert earned(replies, strict=True) == earned(replies, strict=True, max_response_length=64) == [0, 0, 1]
    with pytest.warns(UserWarning, match="max_response_length"):
        earned(replies)
    with pytest.raises(tt.OptionError, match=r"value of data\.max_response_length"):
        earned(replies, max_response_length=63)
    with pytest.raises(tt.OptionError, match="no response_length"):
        earned([{"response": "", "ground_truth": row["ground_truth"]}], max_response_length=64)


def test_strict_does_not_guard_a_row_that_asks_for_no_format():
    row = Plan(CONFIG, reply_format="none").row("test", 0)
    reply, truth = second_thoughts(row), row["ground_truth"]
    given = {"response": reply, "response_length": 4, "ground_truth": truth}
    for earned in (
        lambda: pay(trl.Reward(strict=True), row, reply, [WORD] * 4),
        lambda: verl.compute_score("", reply, truth, {}, strict=True)["score"],
        lambda: easyr1.compute_score([given], strict=True)[0]["overall"],
    ):
        with pytest.warns(UserWarning, match="strict=True is no guard"):
            assert earned() == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format_wieght": 1}, "Did you mean 'format_weight'"),
        ({"format_weight": 2}, "format_weight=2"),
        ({"strict": "false"}, "True or False"),
    ],
)
def test_every_reward_refuses_a_bad_option(row, options, message):
    with pytest.raises(tt.OptionError, match=message):
        trl.Reward(**options)
    with pytest.raises(tt.OptionError, match=message):
        verl.compute_score("", "A", row["ground_truth"], **options)
    with pytest.raises(tt.OptionError, match=message):
        easyr1.compute_score([], **options)


def test_an_adapters_own_options_are_checked():
    for options, message in [
        ({"nme": "answer"}, "Did you mean 'name'"),
        ({"name": ""}, "name must be text"),
        ({"eos_token_id": "</s>"}, "eos_token_id must be a whole number"),
        ({"max_completion_length": 0}, "max_completion_length must be"),
    ]:
        with pytest.raises(tt.OptionError, match=message):
            trl.Reward(**options)
    with pytest.raises(tt.OptionError, match="Did you mean 'max_response_length'"):
        easyr1.compute_score([], max_response_len=64)


def printed_words(capsys):
    """The words of each `Train it:` line that `build` printed."""
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Train it:")]
    return [shlex.split(line.removeprefix("Train it:")) for line in lines]


def printed_settings(capsys):
    pairs = ([word.split("=", 1) for word in words] for words in printed_words(capsys))
    return [{name: yaml.safe_load(value) for name, value in line} for line in pairs]


def build_two_configs(folder, format):
    flags = f"--config {CONFIG} --config symbolic__clock --num-examples train=3,validation=1 --shard-rows 2 --workers 1"
    assert main(["build", str(folder), "--format", format, *flags.split()]) == 0


def test_build_prints_patterns_for_verl(tmp_path, capsys):
    def count(pattern):
        return len(datasets.load_dataset("parquet", data_files=pattern, cache_dir=tmp_path / "cache")["train"])

    build_two_configs(tmp_path / "my rows, é", "verl")
    (settings,) = printed_settings(capsys)
    assert {name: list(map(count, patterns)) for name, patterns in settings.items()} == {
        "data.train_files": [3, 3],
        "data.val_files": [1, 1],
    }
    built(tmp_path / "held_out", "--format", "verl")
    assert printed_settings(capsys) == [{"data.val_files": f"{tmp_path}/held_out/data/{CONFIG}/test-*.parquet"}]
    built(tmp_path / "native")
    assert printed_settings(capsys) == []


def test_build_prints_folders_for_easyr1(tmp_path, capsys):
    def count(setting):
        folder, split = setting.split("@")
        return len(datasets.load_dataset("parquet", data_dir=folder, split=split, cache_dir=tmp_path / "cache"))

    build_two_configs(tmp_path / "my rows", "easyr1")
    counts = [{name: count(value) for name, value in line.items()} for line in printed_settings(capsys)]
    assert counts == [{"data.train_files": 3, "data.val_files": 1}] * 2
