"""TRL's datasets over a live stream: which rows they give, and which they draw."""

import json
import pickle
from itertools import islice
from types import SimpleNamespace

import datasets
import pytest
from datasets.distributed import split_dataset_by_node
from tools.test_adapters import CONFIG, built

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.adapters.trl import grpo_dataset, resume, sft_dataset

both = pytest.mark.parametrize("adapt", [grpo_dataset, sft_dataset])


@pytest.fixture
def drawn(monkeypatch):
    """The index of each row that has been drawn."""
    indices, draw = [], Plan.row

    def counted(plan, split, index, **named):
        indices.append(index)
        return draw(plan, split, index, **named)

    monkeypatch.setattr(Plan, "row", counted)
    return indices


def stream(count=1000):
    return tt.load_dataset(CONFIG, split="train", streaming=True, num_examples=count)


def ids(rows):
    return [row["id"] for row in rows]


@both
def test_skipped_rows_are_not_drawn(adapt, drawn):
    row = next(iter(pickle.loads(pickle.dumps(adapt(stream()))).skip(200)))
    assert drawn == [200]
    expected = Plan(CONFIG).row("train", 200, encoded=False)
    assert type(row) is dict
    assert row["prompt"] == [{"role": "user", "content": expected["prompt"]}]
    assert row["image"].tobytes() == expected["image"].tobytes()


@both
def test_a_saved_position_is_reached_without_drawing(adapt, drawn):
    first, second = adapt(stream(10**6)), adapt(stream(10**6))
    list(islice(first, 3))
    second.load_state_dict(json.loads(json.dumps(first.state_dict())))
    next(iter(second))
    assert drawn == [0, 1, 2, 3]


def test_a_position_saved_from_a_mapped_stream_loads(drawn):
    mapped, lazy = stream().map(lambda row: {}), grpo_dataset(stream())
    list(islice(mapped, 2))
    lazy.load_state_dict(mapped.state_dict())
    next(iter(lazy))
    assert drawn == [0, 1, 2]


@both
@pytest.mark.parametrize("nodes", [2, 3])
def test_nodes_share_the_rows_and_draw_only_their_own(adapt, drawn, nodes):
    shares = [ids(split_dataset_by_node(adapt(stream(14)), rank, nodes)) for rank in range(nodes)]
    assert sorted(drawn) == list(range(14))
    assert shares == [ids(split_dataset_by_node(stream(14), rank, nodes)) for rank in range(nodes)]


@both
def test_shards_are_those_of_the_source(adapt):
    assert ids(adapt(stream(6)).shard(3, 1)) == ids(stream(6).shard(3, 1))
    assert sorted(ids(adapt(stream(6)).shuffle(seed=0, buffer_size=2))) == sorted(ids(stream(6)))


@both
def test_a_stream_that_is_already_decoded(adapt):
    source = stream(2).map(lambda row: {"image": row["image"].resize((8, 8))})
    assert [(row["image"].size, row["prompt"][0]["role"]) for row in adapt(source)] == [((8, 8), "user")] * 2


def test_grpo_gets_one_shard_in_a_launch_of_several_processes(drawn, monkeypatch, tmp_path):
    monkeypatch.setenv("WORLD_SIZE", "2")
    rows = grpo_dataset(stream(6))
    assert (rows.num_shards, sft_dataset(stream(6)).num_shards > 1) == (1, True)
    list(rows.skip(4))
    list(split_dataset_by_node(rows, 1, 2))
    assert drawn == [4, 5, 1, 3, 5]

    folder = built(tmp_path / "data", "--shard-rows", "1")
    stored = datasets.load_dataset(str(folder), CONFIG, split="test", streaming=True)
    assert (stored.num_shards, grpo_dataset(stored).num_shards) == (3, 1)
    assert [(row["id"], row["image"].size) for row in grpo_dataset(stored)] == [
        (row["id"], (row["width"], row["height"])) for row in stored
    ]


class Trainer:
    """Reads one row when it trains."""

    def __init__(self, folder, **settings):
        self.args = SimpleNamespace(
            output_dir=folder, ignore_data_skip=False, gradient_accumulation_steps=2, **settings
        )
        self.train_dataset = grpo_dataset(stream())

    def train(self, resume_from_checkpoint):
        next(iter(self.train_dataset))
        return resume_from_checkpoint, self.args.ignore_data_skip


def save(folder, step, epoch=0.5):
    (checkpoint := folder / f"checkpoint-{step}").mkdir()
    (checkpoint / "trainer_state.json").write_text(json.dumps({"global_step": step, "epoch": epoch}))
    return checkpoint


GRPO = {"num_generations": 4, "generation_batch_size": 12, "steps_per_generation": 2, "num_iterations": 1}
SFT = {"train_batch_size": 3, "world_size": 2, "dataloader_num_workers": 0}


@pytest.mark.parametrize(
    ("settings", "first"),
    [
        (GRPO, 30),  # three questions a step
        (GRPO | {"num_iterations": 2}, 15),  # three for two steps
        (GRPO | {"num_iterations": 4}, 9),  # three for four steps, and the third round was begun
        (SFT, 120),
        (SFT | {"dataloader_num_workers": 3}, 126),
    ],
)
def test_resume_starts_after_the_rows_of_ten_steps(tmp_path, drawn, settings, first):
    trainer, newest = Trainer(tmp_path, **settings), save(tmp_path, 10)
    save(tmp_path, 9)
    for _ in range(2):
        assert resume(trainer) == (str(newest), True)
    assert drawn == [first, first]


def test_resume_refuses_what_it_cannot_place(tmp_path):
    with pytest.raises(tt.OptionError, match="holds no checkpoint"):
        resume(Trainer(tmp_path, **GRPO))
    with pytest.raises(tt.OptionError, match=r"no trainer_state\.json"):
        resume(Trainer(tmp_path, **GRPO), tmp_path)
    with pytest.raises(tt.OptionError, match="shuffle_dataset=False"):
        resume(Trainer(tmp_path, **GRPO, shuffle_dataset=True), save(tmp_path, 1))
    with pytest.raises(tt.OptionError, match="higher num_examples"):
        resume(Trainer(tmp_path, **GRPO), save(tmp_path, 2, epoch=1.2))
