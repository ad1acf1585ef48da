"""A build into a folder that is not empty: it is left alone, extended, mended or refused."""

import json
import os
import shutil

import pytest
from tools.built_folders import CLOCKS, FIRST, HELD_OUT, OFFSET, THIRD, contents, small_build, stamps

from trace_tasks_core.registry import get_task
from trace_tasks_tools.build import BuildError, BuildWarning


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    small_build(out)
    return out


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "copy")


def test_a_part_with_nothing_to_do_changes_nothing(copy, whole):
    assert small_build(copy, part="7/9").finished
    assert contents(copy) == contents(whole)


def test_a_finished_build_is_left_alone(copy):
    (copy / "README.md").write_text((copy / "README.md").read_text() + "My own words.\n")
    before = stamps(copy), contents(copy)
    assert small_build(copy, shard_rows=None).shards_written == 0
    assert (stamps(copy), contents(copy)) == before


def test_raising_num_examples_extends_a_build_and_keeps_an_edited_card(tmp_path, whole):
    small_build(tmp_path, num_examples={"train": 3})
    (tmp_path / "README.md").write_text("My own words.")
    before = stamps(tmp_path)
    with pytest.warns(BuildWarning, match="README.edited.md"):
        assert small_build(tmp_path).shards_written == 3
    assert stamps(tmp_path)[FIRST] == before[FIRST]
    assert contents(tmp_path) == contents(whole) | {"README.edited.md": b"My own words."}


def test_a_manifest_with_sorted_keys_does_not_reorder_the_columns_of_new_shards(tmp_path, whole):
    small_build(tmp_path, num_examples={"train": 3})
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()), sort_keys=True))
    small_build(tmp_path)
    assert (tmp_path / THIRD).read_bytes() == (whole / THIRD).read_bytes()


def test_a_count_raised_by_mistake_can_be_lowered_again(copy, whole):
    small_build(copy, num_examples={"train": 5, "test": 50}, part="20/40")
    next(path for path in copy.glob("data/*/test-*") if not (whole / path.relative_to(copy)).exists()).unlink()
    small_build(copy)
    assert contents(copy) == contents(whole)


def test_missing_and_truncated_files_are_made_again(copy, whole):
    (copy / FIRST).unlink()
    os.truncate(copy / THIRD, 100)
    assert small_build(copy).shards_written == 2
    for name in ("README.md", "preview.png"):
        (copy / name).unlink()
        assert small_build(copy).shards_written == 0
        assert contents(copy) == contents(whole)


@pytest.mark.parametrize(
    ("settings", "difference"),
    [
        ({"seed": 1}, "seed is 0 there and 1 here"),
        ({"level": 2}, r"level is \[1, 2, 3, 4, 5\] there and \[2\] here"),
        ({"start": 2}, "start is 0 there and 2 here"),
        ({"shard_rows": 3}, "shard_rows is 2 there and 3 here"),
        ({"format": "verl"}, 'format is "native" there and "verl" here'),
        ({"config": CLOCKS}, f"config is {OFFSET} there and {CLOCKS} here"),
        ({"num_examples": {"train": 4, "test": 2}}, "train rows up to 5, and num_examples asks for 4"),
        ({"num_examples": {"train": 9}}, "test rows up to 2, and num_examples asks for 0"),
    ],
)
def test_other_settings_are_refused_by_name(copy, whole, settings, difference):
    with pytest.raises(BuildError, match=difference):
        small_build(copy, **settings)
    assert contents(copy) == contents(whole)


def test_a_folder_of_another_task_version_is_kept_and_cannot_grow(copy, whole, monkeypatch):
    task = get_task(OFFSET)
    message = f"{OFFSET} is at version {task.version} there and at version 99 here"
    monkeypatch.setattr(type(task), "version", 99)
    with pytest.warns(BuildWarning, match=message):
        assert small_build(copy).shards_written == 0
    with pytest.raises(BuildError, match=f"{message}.*Build into a new folder"):
        small_build(copy, num_examples={"train": 40, "validation": 40, "test": 40})
    assert contents(copy) == contents(whole)


def test_a_worker_with_another_task_version_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(type(get_task(OFFSET)), "version", 99)
    with pytest.raises(BuildError, match="This worker's tasks differ"):
        small_build(tmp_path, workers=2)
    assert not stamps(tmp_path)


@pytest.mark.parametrize("name", ["notes.txt", "README.md", "manifest.json", ".env"])
def test_a_folder_of_someone_elses_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text('{"version": 1}')
    with pytest.raises(BuildError, match=f"files that no build made .{name}"):
        small_build(tmp_path)
    with pytest.raises(BuildError, match="is a file"):
        small_build(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_foreign_shard_is_neither_overwritten_nor_adopted(copy):
    foreign = HELD_OUT.replace("00000", "00001")
    shutil.copy(copy / FIRST, copy / foreign)
    with pytest.raises(BuildError, match=f"would load as its shards .{foreign}"):
        small_build(copy, num_examples={"train": 5, "test": 4})
