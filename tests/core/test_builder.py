"""The builder, through the real `datasets`."""

import json
import pickle
import subprocess
import sys
from collections import Counter
from itertools import islice

import datasets
import pytest
from datasets.distributed import split_dataset_by_node

import trace_tasks_dataset as tt
from trace_tasks_core import plan, registry
from trace_tasks_core.plan import Plan
from trace_tasks_core.rows import row_id

OFFSET = "task_symbolic__clock__offset_readout"
SEQUENCE = "task_symbolic__clock__sequence_completion_label"


def plain(rows):
    return [{**row, "image": (row["image"].size, row["image"].tobytes())} for row in rows]


def stream(name=OFFSET, **options):
    return tt.load_dataset(name, split="train", streaming=True, **options)


def ids(name, count, split="train", **options):
    made = Plan(name, num_examples=count, **options)
    return [row_id(made.question(split, index)) for index in made.indices(split)]


@pytest.fixture
def drawn(monkeypatch):
    """The ids of the rows that were really drawn."""
    seen, make_row = [], plan.make_row
    monkeypatch.setattr(plan, "make_row", lambda q, *a, **k: seen.append(row_id(q)) or make_row(q, *a, **k))
    return seen


@pytest.mark.parametrize("name", [SEQUENCE, "founding_v1"])
def test_every_way_of_loading_gives_the_same_rows(name, tmp_path):
    options = {"split": "test", "num_examples": {"test": 7}, "seed": 5}
    tt.register()
    tt.register()
    streamed = plain(tt.load_dataset(name, streaming=True, **options))
    assert len(streamed) == 7
    assert plain(tt.load_dataset(name, cache_dir=tmp_path / "a", **options)) == streamed
    assert plain(tt.load_dataset(name, cache_dir=tmp_path / "b", num_proc=2, **options)) == streamed
    assert plain(datasets.load_dataset("trace_tasks", name, streaming=True, **options)) == streamed
    stock = datasets.load_dataset("trace_tasks", name, cache_dir=str(tmp_path / "c"), num_proc=3, **options)
    assert plain(stock) == streamed
    assert plain([tt.replay(row) for row in stock]) == streamed


def test_splits_slices_and_features(tmp_path):
    whole = tt.load_dataset(OFFSET, num_examples={"train": 4, "test": 2}, cache_dir=tmp_path)
    assert {split: len(rows) for split, rows in whole.items()} == {"train": 4, "test": 2}
    assert isinstance(whole["train"].features["image"], datasets.Image)
    assert whole["train"].features["execution_trace"]["delta_minutes"] == datasets.Value("int64")
    part = tt.load_dataset(OFFSET, split="train[1:3]+test", num_examples={"train": 4, "test": 2}, cache_dir=tmp_path)
    assert list(part["id"]) == [*whole["train"]["id"][1:3], *whole["test"]["id"]]


def test_the_stock_cache_arguments_work(tmp_path, drawn):
    options = {"split": "test", "num_examples": 2, "cache_dir": tmp_path}
    assert tt.load_dataset(OFFSET, **options).cache_files
    assert tt.load_dataset(OFFSET, keep_in_memory=True, verification_mode="no_checks", **options).cache_files == []
    assert len(drawn) == 2
    assert len(tt.load_dataset(OFFSET, download_mode="force_redownload", **options)) == 2
    assert len(drawn) == 4
    with pytest.raises(ValueError, match="force_download"):
        tt.load_dataset(OFFSET, download_mode="force_download", **options)
    with pytest.warns(UserWarning, match="num_proc has no effect"):
        stream(num_proc=2)


@pytest.mark.parametrize(
    ("name", "split", "pins"),
    [
        (OFFSET, "test", {"delta_minutes": 66}),
        (OFFSET, "validation", {"delta_minutes": 105}),
        (SEQUENCE, "validation", {"sequence_step_minutes": 6, "missing_slot_index": 2}),
        (SEQUENCE, "test", {"sequence_step_minutes": 50, "missing_slot_index": 1}),
    ],
)
def test_a_pin_that_leaves_a_split_no_quarter_hours_still_gives_rows(name, split, pins):
    for row in tt.load_dataset(name, split=split, streaming=True, num_examples=4, level=1, params=pins, twins=True):
        assert pins.items() <= row["execution_trace"].items()
        assert ("train", "train", "train", "validation", "test")[int(row["content_key"][:4], 16) % 5] == split
        assert plain([tt.replay(row)]) == plain([row])


def test_pins_that_leave_a_split_no_legible_question_are_refused_with_the_cause():
    pins = {"sequence_step_minutes": 7, "missing_slot_index": 2}
    with pytest.raises(tt.GenerationError, match="test split has a clock whose hands hide each other"):
        next(iter(tt.load_dataset(SEQUENCE, split="test", streaming=True, params=pins)))


def test_noisy_rows_are_prepared_in_small_batches(tmp_path):
    rows = tt.load_dataset(OFFSET, split="test", num_examples=11, degradation="noise", cache_dir=tmp_path)
    assert [len(batch) for batch in rows.data.to_batches()] == [10, 1]


def test_the_defaults_are_the_documented_ones():
    assert tt.TraceTasks().plan.name == "all"
    assert Plan(OFFSET).options.num_examples == {"train": 2000, "validation": 200, "test": 500}


def test_the_stock_call_lists_every_kind_of_config():
    tt.register()
    names = datasets.get_dataset_config_names("trace_tasks")
    assert {"all", "founding_v1", "symbolic", "symbolic__clock", OFFSET, f"{OFFSET}.minutes_after"} <= set(names)


def test_json_traces_hold_what_nested_ones_do():
    nested, text = (next(iter(stream(SEQUENCE, trace=form))) for form in ("nested", "json"))
    for column in ("execution_trace", "render_map", "projected_annotation"):
        assert json.loads(text[column]) == nested[column]


def test_a_row_depends_on_its_index_alone():
    assert ids(OFFSET, 3, start=4) == ids(OFFSET, 9)[4:7]
    assert [row["id"] for row in islice(stream(num_examples=10**9), 3)] == ids(OFFSET, 3)
    assert not set(ids(OFFSET, 50)) & set(ids(OFFSET, 50, seed=1))


def test_options_reach_the_rows():
    pins = {"scene_variant": "outline", "missing_slot_index": 2, "sequence_step_minutes": 95}
    for split, rows in tt.load_dataset(
        SEQUENCE, streaming=True, num_examples=4, level=[2, 4], mode="answer_only", coords="norm1000", params=pins
    ).items():
        rows = list(rows)
        assert Counter(row["level"] for row in rows) == {2: 2, 4: 2}, split
        for row in rows:
            assert pins.items() <= row["execution_trace"].items()
            assert row["prompt"] == row["prompts"]["answer_only"]
            assert (row["coords"], json.loads(row["params"])) == ("norm1000", pins)
    assert {row["query_id"] for row in stream(f"{OFFSET}.minutes_before", num_examples=12)} == {"minutes_before"}


def test_a_mixture_interleaves_its_tasks_own_sequences():
    mixed = ids("symbolic__clock", 27)
    assert [row for row in mixed if row.startswith(OFFSET)] == ids(OFFSET, 3)
    assert set(Counter(row.split(".")[0] for row in mixed[:9]).values()) == {1}


def test_weights_hold_in_every_prefix():
    mixed = ids("symbolic__clock", 40, tasks={"*offset*": 0.3, "*sequence*": 0.1})
    for length in range(4, 41, 4):
        assert sum(row.startswith(OFFSET) for row in mixed[:length]) == length * 3 // 4
    assert [row for row in mixed if row.startswith(SEQUENCE)] == ids(SEQUENCE, 10)


def test_the_narrowest_glob_claims_a_task():
    assert OFFSET not in Plan("symbolic__clock", tasks={"*offset*": 0, "*": 1}).task_ids
    assert Plan("symbolic__clock", tasks={"*": 1, "*offset*": 1}).mixture.share(OFFSET) == 0.5


def test_a_pin_in_a_mixture_applies_to_the_tasks_that_declare_it():
    rows = stream("symbolic__clock", num_examples=2, tasks=[OFFSET, SEQUENCE], params={"missing_slot_index": 1})
    assert {row["task_id"]: row["params"] for row in rows} == {OFFSET: "{}", SEQUENCE: '{"missing_slot_index": 1}'}


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_twins_follow_their_rows_inside_the_split(split):
    made = Plan("symbolic__clock", twins=True)
    for index in range(0, 90, 2):
        first, second = made.question(split, index), made.question(split, index + 1)
        assert row_id(second) == f"{row_id(first)}.twin"
        assert first.split == second.split == split
        assert first.solution.answer != second.solution.answer


@pytest.mark.parametrize("nodes", [2, 7])
def test_nodes_draw_each_row_once(nodes, drawn):
    rows = [row["id"] for rank in range(nodes) for row in split_dataset_by_node(stream(num_examples=10), rank, nodes)]
    assert sorted(rows) == sorted(drawn) == sorted(ids(OFFSET, 10))


def test_workers_shards_cover_each_row_once_after_pickling():
    parts = [pickle.loads(pickle.dumps(stream(num_examples=10).shard(3, worker))) for worker in range(3)]
    assert [row["id"] for part in parts for row in part] == ids(OFFSET, 10)


@pytest.mark.slow
def test_dataloader_workers_on_two_nodes_yield_each_row_once():
    from torch.utils.data import DataLoader

    parts = [split_dataset_by_node(stream(num_examples=22).select_columns("id"), rank, 2) for rank in range(2)]
    rows = [row["id"] for part in parts for row in DataLoader(part, batch_size=None, num_workers=3)]
    assert sorted(rows) == sorted(ids(OFFSET, 22))


def test_skip_draws_no_skipped_picture(drawn):
    assert next(iter(stream(num_examples=10**6).skip(5000)))["id"] == ids(OFFSET, 1, start=5000)[0]
    assert len(drawn) == 1


def test_resuming_draws_no_skipped_picture(drawn):
    first = stream(num_examples=10**6)
    list(islice(first, 20))
    second = stream(num_examples=10**6)
    second.load_state_dict(first.state_dict())
    drawn.clear()
    assert [row["id"] for row in islice(second, 2)] == ids(OFFSET, 2, start=20)
    # Older releases of `datasets` save a state from two rows back, and read those rows again.
    again = 2 if "previous_state" in first.state_dict()["examples_iterable"] else 0
    assert drawn == ids(OFFSET, 2 + again, start=20 - again)


def test_other_code_or_options_get_another_cache(tmp_path, monkeypatch):
    def folder(**options):
        return tt.TraceTasks(config_name=OFFSET, cache_dir=str(tmp_path), **options).cache_dir

    before = folder()
    assert folder(seed=0) == before != folder(seed=1)
    monkeypatch.setattr(tt, "code_hash", lambda: "edited")
    assert folder() != before


@pytest.mark.parametrize("name", ["scene.py", "bundle.json", "font.ttf", "font.otf"])
def test_the_code_hash_covers_code_prompts_and_fonts(name, tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "package_folder", lambda package: tmp_path)
    hashes = set()
    for content in (b"one", b"two"):
        (tmp_path / name).write_bytes(content)
        hashes.add(registry.code_hash.__wrapped__())
    assert len(hashes) == 2


@pytest.mark.parametrize("streaming", [True, False])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "task_symbolic__clock__ofset_readout"}, f"Did you mean '{OFFSET}'"),
        ({"name": "clock"}, "Did you mean 'symbolic__clock'"),
        ({"split": "tset"}, "Did you mean 'test'"),
        ({"split": "val"}, "Did you mean 'validation'"),
        ({"sead": 1}, "Did you mean 'seed'"),
        ({"seed": "1"}, "seed must be a whole number"),
        ({"mode": "answer-only"}, "Did you mean 'answer_only'"),
        ({"coords": "pixels"}, "Did you mean 'pixel'"),
        ({"num_examples": {"trian": 3}}, "Did you mean 'train'"),
        ({"num_examples": 10**9 + 1}, "from 0 to 1,000,000,000"),
        ({"num_examples": 0}, "asks for no rows"),
        ({"level": 11}, "from 1 to 10"),
        ({"level": []}, "level is empty"),
        ({"params": {"scene_varient": "outline"}}, "Did you mean 'scene_variant'"),
        ({"params": {"scene_variant": "outlined"}}, "Did you mean 'outline'"),
        ({"params": "outline"}, "params must be a dict"),
        ({"tasks": ["*chart*"]}, "Unknown task id or glob"),
        ({"tasks": {"*": float("nan")}}, "zero or more"),
        ({"twins": "yes"}, "True or False"),
        ({"degradation": "jpg"}, "Did you mean 'jpeg'"),
        ({"name": "symbolic__clock", "trace": "nested"}, "needs one task"),
    ],
)
def test_a_mistake_is_named_with_its_fix(arguments, message, streaming, tmp_path):
    with pytest.raises(ValueError, match=message):
        tt.load_dataset(**{"name": OFFSET, **arguments}, streaming=streaming, cache_dir=tmp_path)


def test_one_config_imports_one_scene_and_the_core_needs_no_datasets():
    code = f"""
import sys
from trace_tasks_core.plan import Plan
Plan({OFFSET!r}).row("train", 0)
assert "datasets" not in sys.modules
import trace_tasks_dataset as tt
next(iter(tt.load_dataset({OFFSET!r}, split="train", streaming=True)))
print(*{{scene for name in sys.modules if "_generators." in name for scene in name.split(".")[2:3]}})
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split() == ["clock"]
