"""A built folder holds the live builder's rows, in files that anyone can read."""

import json
import re
import shlex
import shutil
import warnings
from collections import namedtuple
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import datasets
import fsspec
import pyarrow.parquet as pq
import pytest
from PIL import Image
from tools.built_folders import CLOCKS, COUNTS, FIRST, OFFSET, SEQUENCE, comparable, contents, small_build

import trace_tasks_dataset as tt
from trace_tasks_core.errors import OptionError
from trace_tasks_core.plan import Plan
from trace_tasks_tools.build import BuildError, BuildWarning, forecast, shards, verify
from trace_tasks_tools.build.columns import arrow_schema, card_features
from trace_tasks_tools.cli import main

ROOT = Path(__file__).parents[2]
CONFIGS = [CLOCKS, SEQUENCE]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("build") / "clocks"
    small_build(out, CONFIGS, seed=3)
    return out


@pytest.mark.parametrize("streaming", [False, True])
@pytest.mark.parametrize("config", CONFIGS)
def test_the_stock_call_gives_the_live_builders_rows(built, tmp_path, config, streaming):
    stored = datasets.load_dataset(str(built), config, streaming=streaming, cache_dir=str(tmp_path))
    live = tt.load_dataset(config, streaming=True, seed=3, num_examples=COUNTS)
    assert list(stored) == list(COUNTS)
    for split, count in COUNTS.items():
        rows = list(stored[split])
        assert len(rows) == count
        assert isinstance(rows[0]["image"], Image.Image)
        assert stored[split].features == live[split].features
        assert list(map(comparable, rows)) == list(map(comparable, live[split]))


def test_the_first_config_is_the_default_and_the_card_has_true_counts(built, tmp_path):
    builder = datasets.load_dataset_builder(str(built), cache_dir=str(tmp_path))
    assert builder.config.name == CLOCKS
    assert {name: split.num_examples for name, split in builder.info.splits.items()} == COUNTS


def test_every_kind_of_column_is_spelled_as_datasets_spells_it():
    spec = {
        "image": "image",
        "images": ["image"],
        "grid": [["int64"]],
        "state": {"flag": "bool", "marks": [{"at": ["float64"], "name": "string"}], "rows": [[{"name": "string"}]]},
    }
    features, schema = tt.features(spec), arrow_schema(spec)
    assert schema.equals(features.arrow_schema)
    assert datasets.Features.from_arrow_schema(schema) == features
    assert datasets.Features._from_yaml_list(card_features(spec)) == features


def test_pandas_polars_and_duckdb_read_the_shards(built):
    import duckdb
    import pandas
    import polars

    pattern = f"{built}/data/{SEQUENCE}/train-*.parquet"
    plan = Plan(SEQUENCE, seed=3)
    expected = [plan.row("train", index) for index in range(5)]
    frame = pandas.read_parquet(sorted(map(str, Path(pattern).parent.glob("train-*"))))
    assert [trace["hidden_time"] for trace in frame["execution_trace"]] == [
        row["execution_trace"]["hidden_time"] for row in expected
    ]
    assert polars.read_parquet(pattern).to_dicts() == expected
    found = duckdb.execute("select id, answer_gt.value, image.bytes from read_parquet(?)", [pattern]).fetchall()
    assert found == [(row["id"], row["answer_gt"]["value"], row["image"]["bytes"]) for row in expected]


def test_the_folder_holds_shards_a_manifest_a_card_and_a_preview(built):
    files = contents(built)
    manifest = json.loads(files["manifest.json"])
    assert set(files) == {"README.md", "manifest.json", "preview.png", *manifest["shards"]}
    assert (manifest["version"], manifest["finished"], len(manifest["shards"])) == (2, True, 8)
    assert manifest["configs"][1]["options"]["seed"] == 3
    assert manifest["configs"][1]["task_versions"] == {SEQUENCE: tt.generate(SEQUENCE, 0)["task_version"]}
    for path, shard in manifest["shards"].items():
        assert (shard["sha256"], shard["bytes"]) == (sha256(files[path]).hexdigest(), len(files[path]))
        assert shard["rows"] == pq.read_metadata(built / path).num_rows
    assert len(Image.open(built / "preview.png").getcolors(1 << 24)) > 100
    assert b"arXiv:2607.19790" in files["README.md"]


def test_row_groups_suit_the_viewer_and_pictures_are_stored_as_they_are(tmp_path):
    small_build(tmp_path, num_examples={"train": 101}, shard_rows=None)
    metadata = pq.read_metadata(tmp_path / FIRST)
    assert [metadata.row_group(group).num_rows for group in range(metadata.num_row_groups)] == [100, 1]
    columns = {
        column.path_in_schema: column for column in map(metadata.row_group(0).column, range(metadata.num_columns))
    }
    image = columns.pop("image.bytes")
    assert (image.compression, image.has_dictionary_page, image.is_stats_set) == ("UNCOMPRESSED", False, False)
    assert {column.compression for column in columns.values()} == {"ZSTD"}


@pytest.mark.parametrize("format", ["native", "verl"])
def test_row_groups_are_bounded_by_bytes_too(tmp_path, monkeypatch, format):
    sizes = [len(Plan(OFFSET).row("train", index)["image"]["bytes"]) for index in range(2)]
    for limit, groups in [(sum(sizes), [2]), (sum(sizes) - 1, [1, 1]), (1, [1, 1])]:
        monkeypatch.setattr(shards, "GROUP_BYTES", limit)
        small_build(out := tmp_path / str(limit), num_examples={"train": 2}, format=format)
        metadata = pq.read_metadata(out / FIRST)
        assert [metadata.row_group(group).num_rows for group in range(metadata.num_row_groups)] == groups
    assert verify(out).ok


def test_nothing_stored_depends_on_the_number_of_workers(built, tmp_path):
    small_build(tmp_path, CONFIGS, seed=3, workers=2)
    assert contents(tmp_path) == contents(built)


def test_the_cards_command_rebuilds_the_folder(tmp_path, monkeypatch, capsys):
    options = {
        "seed": -4,
        "start": 6,
        "level": {2: 3, 4: 1},
        "mode": "answer_only",
        "coords": "norm1000",
        "twins": True,
    }
    pinned = {"scene_variant": tt.generate(OFFSET, 0)["execution_trace"]["scene_variant"]}
    small_build(tmp_path / "first", CLOCKS, tasks={"*offset*": 2, "*sequence*": 1}, params=pinned, **options)
    command = re.search(r"^trace-tasks build .*", (tmp_path / "first/README.md").read_text(), re.MULTILINE)[0]
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(command)[1:]) == 0
    assert contents(tmp_path / "my-dataset") == contents(tmp_path / "first")
    assert verify("my-dataset", replay="all").replayed == 7

    printed = capsys.readouterr()
    assert "7/7" in printed.err
    assert "train 5, test 2" in printed.out
    call = re.search(r"Load it: +(.*)\)", printed.out)[1]
    assert eval(f"{call}, cache_dir='cache')").num_rows == COUNTS


def test_the_packaged_card_is_the_projects_card():
    packaged = ROOT / "trace_tasks_tools/build/dataset_card.md"
    assert not packaged.is_symlink(), "an install from a checkout without links needs the file itself"
    assert packaged.samefile(ROOT / "dataset_card.md"), f"dataset_card.md must be a link to {packaged}"


@pytest.mark.parametrize("trainer", ["verl", "easyr1"])
def test_a_trainer_format_stores_the_adapters_rows(tmp_path, trainer):
    out, adapter = tmp_path / "out", import_module(f"trace_tasks_tools.adapters.{trainer}")
    small_build(out, format=trainer, start=10)
    expected = [adapter.convert(Plan(OFFSET).row("train", index), index) for index in range(10, 15)]
    assert pq.read_table(sorted(out.glob("data/*/train-*"))).to_pylist() == expected
    loaded = datasets.load_dataset(str(out), split="train", cache_dir=str(tmp_path / "cache"))
    assert isinstance(loaded[0]["images"][0], Image.Image)
    verdict = verify(out)
    assert (verdict.problems, verdict.replayed) == ([], 7)


def test_out_may_be_an_fsspec_url(built, tmp_path):
    url = f"memory://{tmp_path.name}"
    assert not small_build(url, CONFIGS, seed=3, part="0/2", workers=2).finished
    assert small_build(url, CONFIGS, seed=3, part="1/2").finished
    assert dict(fsspec.get_mapper(url)) == contents(built)
    assert verify(url, replay=4).ok
    fsspec.filesystem("memory").rm(url, recursive=True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"config": "symbolic__clok"}, "Did you mean 'symbolic__clock'"),
        ({"config": []}, "config is empty"),
        ({"sede": 1}, "Did you mean 'seed'"),
        ({"format": "verll"}, "Did you mean 'verl'"),
        ({"engine": "spark"}, "Unknown engine"),
        ({"workers": 0}, "workers must be"),
        ({"shard_rows": 0}, "shard_rows must be"),
        ({"num_examples": 10**9}, "larger shard_rows"),
        *[({"part": part}, "part must be I/N") for part in ("3/2", "0/0", "2", "-1/2", "a/b")],
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(tmp_path, settings, message):
    with pytest.raises(OptionError, match=message):
        small_build(tmp_path / "out", **settings)
    assert not (tmp_path / "out").exists()


def test_overlapping_globs_are_warned_of_once_by_the_build_and_not_by_its_readers(tmp_path):
    with pytest.warns(UserWarning, match="weight zero") as warned:
        small_build(tmp_path, "all", tasks={"*sudoku*": 1, "*_count": 0}, num_examples={"train": 1})
        assert verify(tmp_path, replay=0).ok
    assert len(warned) == 1


def test_an_unknown_url_scheme_is_named():
    with pytest.raises(BuildError, match="Cannot open nowhere://x"):
        small_build("nowhere://x")


def test_a_disk_that_is_too_small_is_warned_of_first(tmp_path, monkeypatch):
    small_build(tmp_path / "roomy")
    needed = sum(path.stat().st_size for path in tmp_path.glob("roomy/data/*/*"))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(needed // 4))
    with warnings.catch_warnings(action="error", category=BuildWarning), pytest.raises(BuildWarning, match="too small"):
        small_build(tmp_path / "tight")
    assert not contents(tmp_path / "tight")


def test_the_estimate_of_distinct_questions_is_near_the_count():
    plan, rows = Plan(OFFSET, level=1), 6000
    counted = len({plan.question("test", index).content_key for index in range(rows)})
    assert counted < 0.8 * rows
    assert forecast.distinct_questions(plan, "test", rows)[OFFSET] == pytest.approx(counted, rel=0.3)


def test_far_more_rows_than_questions_is_warned_of_first(tmp_path):
    shortage = pytest.raises(BuildWarning, match=f"1,000,000 rows of {OFFSET} will hold only about")
    with warnings.catch_warnings(action="error", category=BuildWarning), shortage:
        warnings.filterwarnings("ignore", "The disk is too small")
        small_build(tmp_path, num_examples={"test": 10**6}, level=1, shard_rows=None, part="0/1")
    assert not list(forecast.shortages(Plan(OFFSET, num_examples=300)))
