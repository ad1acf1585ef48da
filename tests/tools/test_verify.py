"""`verify` finds each kind of damage, names the shard, and tells old from corrupt."""

import json
import re
import shutil

import datasets
import pyarrow.parquet as pq
import pytest
from tools.built_folders import (
    CLOCKS,
    FIRST,
    FIXTURES,
    HELD_OUT,
    OFFSET,
    SECOND,
    THIRD,
    comparable,
    edit_manifest,
    resaved,
    rewrite_shard,
    small_build,
)

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task
from trace_tasks_tools.build import replaying, verify
from trace_tasks_tools.cli import main

FIXTURE = FIXTURES / "built_v1"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("verify")
    small_build(out)
    return out


@pytest.fixture
def out(built, tmp_path):
    return shutil.copytree(built, tmp_path / "out")


def only_problem(out, **settings):
    (problem,) = verify(out, **settings).problems
    return problem


@pytest.mark.parametrize(("replay", "replayed"), [("all", 7), ("4", 4), ("0", 0)])
def test_an_intact_folder_passes(out, capsys, replay, replayed):
    (out / "notes.txt").write_text("harmless")
    assert main(["verify", str(out), "--replay", replay]) == 0
    assert f"intact: 7 rows in 4 shards, {replayed} replayed" in capsys.readouterr().out


def test_one_flipped_bit_names_its_shard_and_the_advice_mends_it(out, capsys):
    content = bytearray((out / SECOND).read_bytes())
    content[len(content) // 2] ^= 1
    (out / SECOND).write_bytes(content)
    assert main(["verify", str(out)]) == 1
    assert f"{SECOND} is corrupt" in capsys.readouterr().out
    (out / SECOND).unlink()
    assert f"{SECOND} is missing" in only_problem(out)
    small_build(out)
    assert verify(out).ok


def test_a_stray_shard_is_named(out):
    shutil.copy(out / FIRST, out / f"data/{OFFSET}/train-copy.parquet")
    assert "train-copy.parquet is not in the manifest" in only_problem(out)


def test_a_short_shard_is_named(out):
    rewrite_shard(out, FIRST, lambda rows: rows[:1])
    assert f"{FIRST} is corrupt: it holds 1 row, not 2" in only_problem(out)


def test_a_shard_left_out_of_the_manifest_is_named(out):
    edit_manifest(out, lambda document: document["shards"].pop(THIRD))
    assert f"does not list {THIRD}" in only_problem(out)


def test_a_repeated_id_names_both_shards(out):
    rewrite_shard(out, THIRD, lambda _: pq.read_table(out / FIRST).to_pylist()[:1])
    assert only_problem(out) == f"1 id repeated, in {FIRST}, {THIRD}."


def test_a_question_in_two_splits_names_both_shards(out):
    rewrite_shard(out, HELD_OUT, lambda rows: [rows[0], *pq.read_table(out / THIRD).to_pylist()])
    assert only_problem(out) == f"train and test share 1 question, in {THIRD}, {HELD_OUT}."


def test_one_changed_pixel_is_found_but_other_png_bytes_are_not_a_fault(out):
    rewrite_shard(out, SECOND, lambda rows: [rows[0], rows[1] | {"image": resaved(rows[1]["image"], 0)}])
    assert verify(out).ok
    rewrite_shard(out, SECOND, lambda rows: [rows[0], rows[1] | {"image": resaved(rows[1]["image"], 1)}])
    assert f"{SECOND} does not replay: row 3 differs in image," in only_problem(out)


def test_a_changed_label_is_found(out):
    rewrite_shard(out, THIRD, lambda rows: [rows[0] | {"answer_gt": {"type": "option_letter", "value": "Z"}}])
    assert f"{THIRD} does not replay: row 4 differs in answer_gt," in only_problem(out)


def test_a_changed_label_is_found_in_a_trainer_format(tmp_path):
    small_build(tmp_path, format="easyr1")
    rewrite_shard(tmp_path, THIRD, lambda rows: [rows[0] | {"answer": "{}"}])
    assert f"{THIRD} does not replay: row 4 differs in answer," in only_problem(tmp_path)


@pytest.fixture(scope="module", params=["native", "verl", "easyr1"])
def mixture(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("mixture")
    tasks = ["*offset*", "*sequence*"]
    small_build(out, CLOCKS, tasks=tasks, num_examples={"train": 2}, shard_rows=1, format=request.param)
    return out


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("seed", 1),
        ("start", 2),
        ("level", {"1": 9.0, "2": 1.0}),
        ("mode", "answer_only"),
        ("coords", "norm1000"),
        ("params", {"theme": "paper"}),
        ("params", {"no_such_axis": 1}),
        ("tasks", ["*offset*"]),
        ("tasks", ["*nothing*"]),
        ("tasks", None),
        ("tasks", {"*offset*": 9.0, "*sequence*": 1.0}),
        ("trace", "nested"),
        ("twins", True),
        ("degradation", "blur"),
        ("num_examples", {"train": 1}),
        ("num_examples", {"train": 3}),
    ],
    ids=str,
)
def test_rows_are_held_against_an_edited_option(mixture, tmp_path, option, value):
    out = shutil.copytree(mixture, tmp_path / "out")
    edit_manifest(out, lambda document: document["configs"][0]["options"].update({option: value}))
    assert "manifest" in " ".join(verify(out, replay="all").problems)


def test_the_mixture_is_intact_until_it_is_edited(mixture):
    verdict = verify(mixture, replay="all")
    assert (verdict.problems, verdict.replayed) == ([], 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda recipe: recipe["options"].update(seed=1), f"{FIRST} does not follow the recipe.* Nor do {SECOND}"),
        (lambda recipe: recipe["options"].update(trace="json"), "do not hold the json `trace`"),
        (lambda recipe: recipe["task_versions"].update({OFFSET: 7}), "task_version 1, where the recipe gives 7"),
        (lambda recipe: recipe.update(order=2), "`order` is 2"),
    ],
)
def test_an_edited_recipe_is_one_problem_even_without_a_replay(out, change, message):
    edit_manifest(out, lambda document: change(document["configs"][0]))
    assert re.search(message, only_problem(out, replay=0))


def test_a_renamed_config_is_found(out):
    (out / "data" / OFFSET).rename(out / f"data/{CLOCKS}")
    for name in ("manifest.json", "README.md"):
        text = (out / name).read_text()
        (out / name).write_text(
            re.sub(f'(?<=data/){OFFSET}|(?<=name: ){OFFSET}|(?<="config": "){OFFSET}', CLOCKS, text)
        )
    assert "choose other tasks than its `task_versions` list" in only_problem(out, replay=0)


def test_shards_that_swapped_places_are_found_though_their_checksums_followed(out):
    first, second = (out / FIRST).read_bytes(), (out / SECOND).read_bytes()
    (out / FIRST).write_bytes(second)
    (out / SECOND).write_bytes(first)
    edit_manifest(out, lambda doc: doc["shards"].update({FIRST: doc["shards"][SECOND], SECOND: doc["shards"][FIRST]}))
    assert re.match(f"{FIRST} does not follow the recipe.* Nor does {SECOND}", only_problem(out, replay=0))


def test_a_row_out_of_place_inside_a_shard_is_found(out):
    rewrite_shard(out, FIRST, lambda rows: [rows[0], Plan(OFFSET).row("train", 50)])
    assert f"{FIRST} does not follow the recipe in manifest.json: row 1 has the id" in only_problem(out)


def test_a_card_with_a_stale_count_is_named_but_its_text_may_be_edited(out):
    card = (out / "README.md").read_text()
    (out / "README.md").write_bytes(f"\ufeff{card}More words.\n".replace("\n", "\r\n").encode())
    assert verify(out, replay=0).ok
    (out / "README.md").write_text(card.replace("num_examples: 5", "num_examples: 6"))
    assert "README.md does not give the true `dataset_info`" in only_problem(out, replay=0)


def test_an_older_task_version_is_not_corruption(out, monkeypatch, capsys):
    monkeypatch.setattr(type(get_task(OFFSET)), "version", 99)
    assert main(["verify", str(out)]) == 0
    said = capsys.readouterr().out
    assert "made by an older task version" in said
    assert "corrupt" not in said
    assert "0 replayed" in said
    (out / FIRST).write_bytes(b"PAR1")
    assert f"{FIRST} is corrupt" in only_problem(out)


def test_a_task_that_is_not_installed_is_not_corruption(out, monkeypatch):
    monkeypatch.setattr(replaying, "task_ids", list)
    verdict = verify(out)
    assert (verdict.ok, verdict.replayed) == (True, 0)
    assert "not installed" in verdict.notes[0]


def test_a_folder_that_is_no_build_is_refused(tmp_path, capsys):
    assert main(["verify", str(tmp_path / "absent")]) == 2
    assert "not a built dataset" in capsys.readouterr().err


def test_a_folder_from_the_first_release_still_opens(tmp_path, monkeypatch):
    """Never rebuild this fixture: it stands for the folders that users already have."""
    assert verify(FIXTURE, replay=0).ok
    monkeypatch.setattr(type(get_task(OFFSET)), "version", 99)
    verdict = verify(FIXTURE, replay="all")
    assert (verdict.problems, verdict.rows) == ([], 3)
    assert "older task version" in verdict.notes[0]
    loaded = datasets.load_dataset(str(FIXTURE), cache_dir=str(tmp_path))
    assert loaded.num_rows == {"train": 2, "test": 1}
    for row in (*loaded["train"], *loaded["test"]):
        assert comparable(row)["image"][:2] == [row["width"], row["height"]]
        assert row["execution_trace"]["answer_label"] == json.loads(row["target"])["answer"]
        assert tt.score(row["target"], row).reward == 1
