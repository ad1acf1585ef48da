"""The verl page's settings for a built folder, through verl's own config, dataset, agent loop and reward worker."""

import asyncio
import runpy
import shlex
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from manual import ROOT, blocks
from tools.test_adapters import second_thoughts
from tools.test_adapters_rewards import build_two_configs, printed_words

from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:This reward cannot see")]

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "prompt_lengths.py"))
LIMIT = 256
STRICT = "+reward.custom_reward_function.reward_kwargs.strict=true"


def command_on_the_page(words):
    (text,) = (text for _, _, text in blocks(ROOT / "docs" / "verl.md") if words in text)
    return shlex.split(text.replace("\\\n", " "))


SETTINGS = command_on_the_page("data.train_files=verl-data")[3:]
GENEROUS = [setting for setting in SETTINGS if setting != STRICT]
STOCK_MANAGER = [
    *(setting for setting in SETTINGS if not setting.startswith("reward.reward_manager")),
    "reward.custom_reward_function.path=pkg://trace_tasks_tools.adapters.verl",
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A Qwen2.5-VL folder without weights, and its tokenizer and processor as verl loads them."""
    pytest.importorskip("verl")
    if not find_spec("dashscope"):
        pytest.skip("the vocabulary comes with dashscope")
    import transformers
    from verl.utils import hf_processor, hf_tokenizer

    folder = str(tmp_path_factory.mktemp("model"))
    BENCHMARK["qwen_processor"]("Qwen2.5-VL").save_pretrained(folder)
    transformers.Qwen2_5_VLConfig(architectures=["Qwen2_5_VLForConditionalGeneration"]).save_pretrained(folder)
    return SimpleNamespace(path=folder, tokenizer=hf_tokenizer(folder), processor=hf_processor(folder))


@pytest.fixture(autouse=True)
def folder_on_the_page(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    assert main([*command_on_the_page("trace-tasks build verl-data")[1:], "--workers", "1"]) == 0


def configured(model, *settings):
    import hydra
    import verl

    with hydra.initialize_config_dir(str(Path(verl.__file__).parent / "trainer" / "config"), version_base=None):
        return hydra.compose("ppo_trainer", [*settings, f"actor_rollout_ref.model.path={model.path}"])


def dataset(model, config, files="train_files"):
    from verl.trainer.ppo.utils import create_rl_dataset

    return create_rl_dataset(config.data[files], config.data, model.tokenizer, model.processor)


async def rollout(model, config, item, tokens):
    """What verl's agent loop makes of an item, when its inference server answers with these tokens."""
    from verl.experimental.agent_loop.agent_loop import DictConfigWrap
    from verl.experimental.agent_loop.single_turn_agent_loop import SingleTurnAgentLoop
    from verl.utils.dataset.rl_dataset import RLHFDataset
    from verl.workers.rollout.replica import TokenOutput

    async def generate(**request):
        return TokenOutput(token_ids=tokens, stop_reason="completed")

    loop = SingleTurnAgentLoop(
        trainer_config=DictConfigWrap(config),
        server_manager=SimpleNamespace(generate=generate),
        tokenizer=model.tokenizer,
        processor=model.processor,
        dataset_cls=RLHFDataset,
        data_config=DictConfigWrap(config.data),
        hf_model_type="qwen2_5_vl",
    )
    return await loop.run({}, **item)


async def rewards(model, config, replies):
    """The rewards of replies to the first row. They are one padded batch, and share that row's `extra_info`."""
    import torch
    from verl import DataProto
    from verl.experimental.reward_loop.reward_loop import RewardLoopWorker
    from verl.utils.dataset.rl_dataset import collate_fn

    item = dataset(model, config)[0]
    outputs = [await rollout(model, config, item, tokens) for tokens in replies]
    padded = partial(torch.nn.utils.rnn.pad_sequence, batch_first=True)
    tensors = {
        "prompts": torch.tensor([output.prompt_ids for output in outputs]),
        "responses": padded([torch.tensor(output.response_ids) for output in outputs]),
        "attention_mask": padded([torch.tensor([1] * len(o.prompt_ids + o.response_ids)) for o in outputs]),
    }
    batch = DataProto.from_single_dict(collate_fn([item] * len(replies)) | tensors)
    return [result["reward_score"] for result in await RewardLoopWorker(config).compute_score_batch(batch)]


@pytest.mark.parametrize(
    ("settings", "earned"),
    [
        (SETTINGS, [1, 0, 0, 0]),
        (GENEROUS, [1, 0, 0.5, 0.5]),
        ([*GENEROUS, "reward.reward_manager.name=DAPORewardManager"], [1, 0, 0.5, 0.5]),
        ([*GENEROUS, STOCK_MANAGER[-1]], [1, 0, 0.5, 0.5]),
        ([*GENEROUS, "+reward.custom_reward_function.reward_kwargs.annotation_weight=0"], [1, 0, 1, 1]),
        (STOCK_MANAGER, [1, 0, 0, 0]),
        ([setting for setting in STOCK_MANAGER if setting != STRICT], [1, 0.5, 0.5, 0.5]),
    ],
    ids=["page", "generous", "dapo", "named function", "weights", "stock", "stock cannot see cuts"],
)
def test_rewards(model, settings, earned):
    row, encode, end = Plan("symbolic__clock").row("train", 0), model.tokenizer.encode, model.tokenizer.eos_token_id
    musing = encode("Hmm. " * LIMIT + second_thoughts(row))
    replies = [[*encode(row["target"]), end], musing[-LIMIT:], [*musing[1 - LIMIT :], end], [*musing[-20:], end]]
    config = configured(model, *settings, f"data.max_response_length={LIMIT}")
    assert asyncio.run(rewards(model, config, replies)) == earned


def test_a_reply_that_fills_the_context_is_cut(model):
    row = Plan("symbolic__clock").row("train", 0)
    reply = model.tokenizer.encode(second_thoughts(row))
    context = BENCHMARK["prompt_length"](model.processor, row) + len(reply)
    config = configured(model, *GENEROUS, f"actor_rollout_ref.rollout.max_model_len={context}")
    assert asyncio.run(rewards(model, config, [reply, reply[:-1]])) == [0, 0.5]


def test_options_need_a_plus_and_the_right_name(model):
    from hydra.errors import ConfigCompositionException
    from verl.trainer.ppo.reward import load_reward_manager

    with pytest.raises(ConfigCompositionException):
        configured(model, STRICT.removeprefix("+"))
    with pytest.raises(ValueError, match="Did you mean 'strict'"):
        load_reward_manager(configured(model, *GENEROUS, STRICT.replace("strict", "strcit")), model.tokenizer)


def test_prompt_lengths(model):
    config, row = configured(model, *SETTINGS), Plan("symbolic__clock").row("train", 0)
    item = dataset(model, config)[0]
    counted = len(asyncio.run(rollout(model, config, item, [0])).prompt_ids)
    assert counted == BENCHMARK["prompt_length"](model.processor, row)
    with pytest.raises(ValueError, match="prompt_length=512"):
        asyncio.run(rollout(model, configured(model), item, [0]))

    filtered = [*SETTINGS, "data.filter_overlong_prompts=True"]
    assert len(dataset(model, configured(model, *filtered))) == 4
    assert len(dataset(model, configured(model, *filtered), "val_files")) == 2
    assert len(dataset(model, configured(model, *filtered, f"data.max_prompt_length={counted - 1}"))) < 4


@pytest.mark.parametrize("name", ["plain", "my rows, é"])
def test_the_files_that_build_prints(model, tmp_path, capsys, name):
    capsys.readouterr()
    build_two_configs(tmp_path / name, "verl")
    config = configured(model, *printed_words(capsys)[0])
    assert [len(dataset(model, config, files)) for files in ("train_files", "val_files")] == [6, 2]
    with pytest.raises(ValueError, match="Unsupported file format"):
        dataset(model, configured(model, "data.train_files=verl-data"))
