"""The verl page's live run, through verl's own config, loaders, agent loop worker and reward workers."""

import asyncio
import os
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pytest
from tools.test_adapters import CONFIG
from tools.test_adapters_verl_slow import (  # noqa: F401
    BENCHMARK,
    STOCK_MANAGER,
    STRICT,
    command_on_the_page,
    configured,
    dataset,
    model,
    rollout,
)

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:This DataLoader will create")]

BATCH, GROUP, LIMIT = 2, 4, 256
ENGINE = "actor_rollout_ref.rollout.name=vllm"  # verl needs a name; the scripted server takes its place
PAGE = command_on_the_page("LiveDataset")[3:]
SMALL = [
    *(setting for setting in PAGE if "exclude" not in setting),
    f"data.train_files={CONFIG}@train",
    f"data.val_files={CONFIG}@validation",
    "+data.trace_tasks.validation.num_examples=2",
    f"data.train_batch_size={BATCH}",
    f"data.max_response_length={LIMIT}",
    "data.dataloader_num_workers=0",
]
STOCK = [*(setting for setting in SMALL if not setting.startswith("reward.reward_manager")), STOCK_MANAGER[-1]]

_reward_workers = {}


def score_in_this_process(config, data):
    from verl.experimental.reward_loop.reward_loop import RewardLoopWorker

    if not _reward_workers:
        asyncio.set_event_loop(asyncio.new_event_loop())
    key = str(config.reward), config.actor_rollout_ref.model.path, config.data.max_response_length
    if key not in _reward_workers:
        _reward_workers[key] = RewardLoopWorker(config)
    result = asyncio.get_event_loop().run_until_complete(_reward_workers[key].compute_score(data))
    return result | {"reward_extra_info": result["reward_extra_info"] | {"process": os.getpid()}}


@pytest.fixture(scope="module")
def reward_processes():
    """They stand where verl has Ray actors, and like those share no memory with the trainer."""
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as one,
        ProcessPoolExecutor(1, get_context("spawn")) as other,
    ):
        yield one, other


@pytest.fixture
def launch(model, reward_processes, tmp_path, monkeypatch):  # noqa: F811
    pytest.importorskip("transfer_queue")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ray.init", lambda *_, **__: pytest.fail("These tests must not start Ray."))
    return lambda *settings, model=model: Run(model, configured(model, *settings, ENGINE), reward_processes)


class Run:
    """verl's trainer without a model: its own loaders, and its agent loop against a scripted server."""

    def __init__(self, model, config, reward_processes):  # noqa: F811
        from verl.trainer.ppo.v1.trainer_base import PPOTrainer

        self.model, self.config, self.reward_processes = model, config, reward_processes
        self.tokenizer, self.processor = model.tokenizer, model.processor
        self.trainer_mode, self.parameter_sync_step = "sync", 1
        PPOTrainer._init_dataloader(self)
        self.batches, self.worker, self.scorers = None, None, set()

    @property
    def curriculum(self):
        return tt.Curriculum.open(self.train_dataset.supply.curriculum.folder)

    @property
    def rollouts(self):
        return sum(count for _, count in self.curriculum.state_dict()["skills"].values())

    def read(self):
        """The next batch. Like verl, it starts another epoch when one ends."""
        batch = None if self.batches is None else next(self.batches, None)
        while batch is None:
            self.batches = iter(self.train_dataloader)
            batch = next(self.batches, None)
        return batch

    def step(self, reply):
        """Train on a batch, and give each row's `extra_info`."""
        batch = self.read()
        self.rewards(batch, reply)
        return list(batch["extra_info"])

    def rewards(self, batch, reply):
        """The rewards of a group of replies to each row. `reply` makes text or tokens of the row's target."""
        from verl import DataProto
        from verl.experimental.agent_loop.agent_loop import AgentLoopWorker
        from verl.workers.rollout.replica import TokenOutput

        async def generate(prompt_ids, image_data, **request):
            said = reply(targets[image_data[0].tobytes()])
            tokens = [*self.tokenizer.encode(said), self.tokenizer.eos_token_id] if isinstance(said, str) else said
            return TokenOutput(token_ids=tokens, stop_reason="completed")

        def handle(process):
            def remote(data):
                return asyncio.wrap_future(process.submit(score_in_this_process, self.config, data))

            return SimpleNamespace(compute_score=SimpleNamespace(remote=remote))

        targets = {
            self.train_dataset._process_multi_modal_info(turns, 14, None)[0][0].tobytes(): info["target"]
            for turns, info in zip(batch["raw_prompt"], batch["extra_info"], strict=True)
        }
        handles = list(map(handle, self.reward_processes))
        self.worker = self.worker or AgentLoopWorker(self.config, None, reward_loop_worker_handles=handles)
        self.worker.llm_client = SimpleNamespace(generate=generate)
        output = asyncio.run(self.worker.generate_sequences(DataProto.from_single_dict(batch).repeat(GROUP)))
        self.scorers.update(output.non_tensor_batch["process"])
        return output.batch["rm_scores"].sum(1).tolist()

    def checkpoint(self):
        return pickle.loads(pickle.dumps(self.train_dataloader.state_dict()))


def right(target):
    return target


def wrong(target):
    return '{"answer": "Z"}'


def levels(infos):
    return [info["level"] for info in infos]


def ids(infos):
    return [info["id"] for info in infos]


def test_the_page_as_it_stands(launch, capsys):
    run = launch(*PAGE, "data.train_batch_size=2", "+data.trace_tasks.validation.num_examples=2")
    assert run.total_training_steps == 1000
    assert Path(run.curriculum.folder).parent == Path(run.config.trainer.default_local_dir, "curriculum").resolve()
    assert run.curriculum.folder in capsys.readouterr().out
    assert not any("__pie__" in task or "__chess__" in task for task in run.curriculum.levels())

    (held_out,) = run.val_dataloader
    assert list(held_out["data_source"]) == ["all@validation", "excluded@validation"] * 2
    assert ["__pie__" in id or "__chess__" in id for id in ids(held_out["extra_info"])] == [False, True] * 2
    before = run.curriculum.state_dict()
    assert run.rewards(held_out, right) == [1] * 4 * GROUP
    assert run.curriculum.state_dict() == before
    assert ids(next(iter(run.val_dataloader))["extra_info"]) == ids(held_out["extra_info"])

    assert levels(run.step(right)) == [1, 1]
    assert run.rollouts == BATCH * GROUP


def test_the_values_that_the_page_gives_as_examples(launch):
    given = ["level=2-8", "tasks={charts:3,games:1}", "validation.level=1-10", "validation.num_examples=10"]
    mixed = ["data.train_files=all@train", "data.val_files=symbolic__clock@test", "data.train_batch_size=4"]
    run = launch(*SMALL, *mixed, *(f"++data.trace_tasks.{setting}" for setting in given))
    batch, (held_out,) = run.read(), run.val_dataloader
    assert sorted(batch["ability"]) == ["charts", "charts", "charts", "games"]
    assert levels(batch["extra_info"]) == [2] * 4
    assert ids(held_out["extra_info"]) == [
        row["id"] for row in tt.rows("symbolic__clock", "test", level=range(1, 11))[:10]
    ]


def test_levels_rise_with_right_replies_and_fall_with_wrong_ones(launch):
    run = launch(*SMALL)
    rising = [run.step(right)[0]["level"] for _ in range(4)]
    falling = [run.step(wrong)[0]["level"] for _ in range(4)]
    assert rising == sorted(rising) and rising[0] == 1 and rising[-1] >= 3
    assert falling == sorted(falling, reverse=True) and falling[-1] <= falling[0] - 2
    assert run.rollouts == 8 * BATCH * GROUP
    assert len(run.scorers - {os.getpid()}) == 2


@pytest.mark.parametrize(
    "settings",
    [[*SMALL, "reward.reward_manager.name=DAPORewardManager"], STOCK, [*SMALL, STOCK_MANAGER[-1]]],
    ids=["dapo", "verl's manager", "our manager and a named function"],
)
def test_each_manager_reports_a_rollout_once(launch, settings):
    run = launch(*settings)
    run.step(right)
    assert run.rollouts == BATCH * GROUP
    assert run.curriculum.levels()[CONFIG] > 1


def test_a_cut_reply_is_wrong_though_it_ends_in_the_answer(launch):
    run = launch(*SMALL)
    run.step(lambda target: run.tokenizer.encode("Hmm. " * LIMIT + target)[-LIMIT:])
    ((rating, rollouts),) = run.curriculum.state_dict()["skills"].values()
    assert rating < 0 and rollouts == BATCH * GROUP


@pytest.mark.parametrize("reports", [True, False])
def test_a_reward_function_of_ones_own(launch, tmp_path, reports):
    from manual import ROOT, blocks

    (code,) = (text for _, _, text in blocks(ROOT / "docs" / "verl.md") if "verl.report(" in text)
    (tmp_path / "mine.py").write_text(code if reports else code.replace("verl.report(", "print("))
    run = launch(*(word for word in SMALL if word != STRICT), f"reward.custom_reward_function.path={tmp_path}/mine.py")
    batch = run.read()
    assert min(run.rewards(batch, right)) > 0.99
    if reports:
        assert all(min(levels(run.read()["extra_info"])) > 1 for _ in range(12))
        return
    with pytest.raises(tt.OptionError, match=r"heard of no reply.*report\(extra_info, correct\)"):
        for _ in range(12):
            run.read()


def tell(infos, correct):
    from trace_tasks_tools.adapters import verl

    for info in infos * GROUP:
        verl.report(info, correct)


@pytest.mark.parametrize("workers", [1, 3])
def test_loader_workers_repeat_no_row_and_only_delay_the_levels(launch, workers, recwarn):
    run, seen = launch(*SMALL, f"data.dataloader_num_workers={workers}"), []
    assert any("6 batches ahead" in str(warning.message) for warning in recwarn) == (workers == 3)
    for _ in range(2 * workers + 2):
        seen.append(list(run.read()["extra_info"]))
        tell(seen[-1], True)
    assert len({info["index"] for infos in seen for info in infos}) == len(seen) * BATCH
    assert min(levels(seen[-1])) > 1


@pytest.mark.parametrize(("workers", "shuffle", "epoch"), [(0, True, -1), (2, False, -1), (1, True, 4 * BATCH)])
def test_a_resumed_run_has_its_levels_and_new_rows(launch, monkeypatch, tmp_path, workers, shuffle, epoch):
    settings = [*SMALL, f"data.dataloader_num_workers={workers}", f"data.shuffle={shuffle}"]
    settings.append(f"data.train_max_samples={epoch}")
    run, trained = launch(*settings), []
    for _ in range(8):
        infos = list(run.read()["extra_info"])
        tell(infos, True)
        trained += infos
    checkpoint = run.checkpoint()
    tell(trained * 4, False)  # the model collapses after the checkpoint
    assert run.curriculum.levels() == {CONFIG: 1}
    del run

    def logged(plan, question, row_of=Plan.row_of, **options):
        with (tmp_path / "drawn").open("a") as log:
            log.write(".")
        return row_of(plan, question, **options)

    monkeypatch.setattr(Plan, "row_of", logged)
    resumed = launch(*settings)
    assert resumed.curriculum.levels() == {CONFIG: 1}
    resumed.train_dataloader.load_state_dict(checkpoint)
    later = list(resumed.read()["extra_info"])
    assert min(levels(later)) >= min(levels(infos)) > 1
    assert min(info["index"] for info in later) > max(info["index"] for info in trained)
    assert len((tmp_path / "drawn").read_text()) <= (2 * workers + 1) * BATCH


def test_fixed_levels_need_no_folder_and_resume(launch, tmp_path):
    settings = [*SMALL, "+data.trace_tasks.curriculum=false", "+data.trace_tasks.level=3-4", "data.seed=1"]
    run = launch(*settings)
    first = run.step(right)
    checkpoint, second = run.checkpoint(), list(run.read()["extra_info"])
    rows = tt.rows(CONFIG, level=[3, 4], num_examples=10**6)
    assert ids(first + second) == [rows[info["index"]]["id"] for info in first + second]
    resumed = launch(*settings)
    resumed.train_dataloader.load_state_dict(checkpoint)
    assert ids(resumed.read()["extra_info"]) == ids(second)
    assert not (tmp_path / "checkpoints").exists()


def test_an_item_is_what_verl_makes_of_a_built_row(launch, model, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    tt.build("built", CONFIG, format="verl", system="Look, then answer.", num_examples={"train": 1}, workers=1)
    config = configured(model, "data.train_files=built/data/*/*.parquet", "data.max_prompt_length=4096")
    built = dataset(model, config)[0]
    run = launch(*SMALL, "+data.trace_tasks.curriculum=false", '+data.trace_tasks.system="Look, then answer."')
    # A method that verl binds to its processor keeps that from being unpickled, in any dataset.
    run.train_dataset.processor = BENCHMARK["qwen_processor"]("Qwen2.5-VL")
    live = pickle.loads(pickle.dumps(run.train_dataset))
    live.resume_dataset_state()
    assert live[0].keys() == built.keys() - {"prompt"}
    prompts = [asyncio.run(rollout(model, config, item, [0])).prompt_ids for item in (live[0], built)]
    assert prompts[0] == prompts[1]
    assert "system\nLook, then answer.<|im_end|>" in model.tokenizer.decode(prompts[0])


def test_the_filter_counts_as_the_agent_loop_does(launch, model):  # noqa: F811
    run = launch(*SMALL)
    lengths = [len(asyncio.run(rollout(model, run.config, run.val_dataset[n], [0])).prompt_ids) for n in range(2)]
    filtered = [*SMALL, "data.filter_overlong_prompts=True"]
    assert len(launch(*filtered, f"data.max_prompt_length={max(lengths)}").val_dataset) == 2
    with pytest.warns(UserWarning, match="1 of 2 validation rows"):
        assert len(launch(*filtered, f"data.max_prompt_length={max(lengths) - 1}").val_dataset) == 1
    smaller = ["+data.mm_processor_kwargs.min_pixels=3136", "+data.mm_processor_kwargs.max_pixels=50176"]
    with pytest.warns(UserWarning, match="coords=norm1000"):
        assert len(launch(*filtered, f"data.max_prompt_length={min(lengths) - 1}", *smaller).val_dataset) == 2
    assert len(launch(*SMALL, "data.val_max_samples=1").val_dataset) == 1


@pytest.mark.parametrize("special", [False, True])
def test_tags_survive_decoding(launch, model, tmp_path, special):  # noqa: F811
    from verl.utils import hf_processor, hf_tokenizer

    path, processor = str(shutil.copytree(model.path, tmp_path / "tagged")), BENCHMARK["qwen_processor"]("Qwen2.5-VL")
    processor.tokenizer.add_tokens(["<think>", "</think>", "<answer>", "</answer>"], special_tokens=special)
    processor.save_pretrained(path)
    tagged = SimpleNamespace(path=path, tokenizer=hf_tokenizer(path), processor=hf_processor(path))
    assert tagged.tokenizer.decode(tagged.tokenizer.encode("<answer>"), skip_special_tokens=True) == (
        "" if special else "<answer>"
    )
    run = launch(*SMALL, "+data.trace_tasks.reply_format=tags", model=tagged)
    assert set(run.rewards(run.read(), right)) == {1}
    assert set(run.rewards(run.read(), lambda target: target.partition("<answer>")[2].partition("<")[0])) == {0}
    if special:
        with pytest.raises(tt.OptionError, match="would drop them"):
            launch(*STOCK, "+data.trace_tasks.reply_format=tags", model=tagged)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ([*SMALL, "+data.trace_tasks.levle=2"], "Did you mean 'level'"),
        ([*SMALL, "+data.trace_task.level=2"], "Did you mean 'data.trace_tasks'"),
        (STOCK[:-1], "no reward of its own"),
        ([*SMALL, "trainer.default_local_dir=hdfs://nowhere"], "folder=PATH"),
    ],
)
def test_refusals(launch, settings, message):
    with pytest.raises(tt.OptionError, match=message):
        launch(*settings)


def test_data_settings_that_stand_alone_need_a_folder(model, tmp_path):  # noqa: F811
    from omegaconf import OmegaConf

    data = OmegaConf.to_container(configured(model, *SMALL).data, resolve=True)
    with pytest.raises(tt.OptionError, match="folder=PATH"):
        dataset(model, SimpleNamespace(data=OmegaConf.create(data)))
    data["trace_tasks"]["folder"] = str(tmp_path)
    assert dataset(model, SimpleNamespace(data=OmegaConf.create(data)))[0]["extra_info"]["level"] == 1
