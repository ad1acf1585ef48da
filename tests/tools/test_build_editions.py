"""Folders outlive the release that built them.

Never rebuild the fixtures: each `built_v1*` was written by the first release, and `built_v2` by the first to record
editions. They stand for the folders that users already have.
"""

import json
import shutil
from dataclasses import replace

import pyarrow.parquet as pq
import pytest
from tools.built_folders import (
    CLOCKS,
    FIXTURES,
    OFFSET,
    comparable,
    contents,
    resaved,
    rewrite_shard,
    small_build,
    stamps,
)

from trace_tasks_core import configs, editions, registry, rows
from trace_tasks_core.plan import Plan
from trace_tasks_core.seeding import digest
from trace_tasks_tools.build import BuildError, BuildWarning, build, verify
from trace_tasks_tools.build.layouts import LAYOUTS
from trace_tasks_tools.build.recipe import Recipe

SUDOKU = "task_puzzles__sudoku__digit_place"
FINISHED = ["built_v1", "built_v1_sudoku", "built_v1_verl", "built_v1_easyr1", "built_v1_weighted", "built_v2"]


def copy_of(fixture, tmp_path):
    return shutil.copytree(FIXTURES / fixture, tmp_path / fixture)


def recipe_in(out):
    return json.loads((out / "manifest.json").read_text())["configs"][0]


def build_again(out, **changes):
    """Run the command that made the folder."""
    recipe = recipe_in(out)
    return build(out, recipe["config"], format=recipe["format"], progress=False, **recipe["options"] | changes)


def corrected_tasks(out):
    versions = recipe_in(out)["task_versions"]
    return {task_id for task_id, version in versions.items() if registry.get_task(task_id).version != version}


def uncorrected(out):
    """The stored rows whose tasks still have the version that made them."""
    corrected, layout = corrected_tasks(out), LAYOUTS[recipe_in(out)["format"]]
    table = pq.read_table(sorted(out.glob("data/*/*.parquet")))
    return [row for row in table.to_pylist() if layout.task_id(row) not in corrected]


def stored(out):
    return [comparable(row) for row in pq.read_table(sorted(out.glob("data/*/train-*"))).to_pylist()]


@pytest.fixture
def later_edition(monkeypatch):
    """A release with other prompts, another rationale, and a `ground_truth` of another version."""
    make_row = rows.make_row

    def revised(*arguments, **named):
        row = make_row(*arguments, **named)
        truth = json.loads(row["ground_truth"]) | {"version": 99, "tolerance": 3}
        prompts = {mode: f"Look closely. {text}" for mode, text in row["prompts"].items()}
        changes = {"prompt": prompts[row["mode"]], "prompts": prompts, "rationale": "Plainly."}
        return row | changes | {"ground_truth": json.dumps(truth)}

    monkeypatch.setattr("trace_tasks_core.plan.make_row", revised)
    monkeypatch.setattr(editions, "SHARED_EDITION", 99)


@pytest.mark.parametrize("fixture", FINISHED)
def test_a_stored_folder_is_intact_and_its_command_leaves_it_alone(tmp_path, recwarn, fixture):
    out = copy_of(fixture, tmp_path)
    verdict = verify(out, replay="all")
    assert (verdict.problems, verdict.replayed) == ([], len(uncorrected(out)))
    assert build_again(out).shards_written == 0
    assert contents(out) == contents(FIXTURES / fixture)


@pytest.mark.parametrize("fixture", FINISHED)
def test_it_is_intact_in_a_later_edition_which_adds_nothing_to_it(tmp_path, later_edition, fixture):
    out = copy_of(fixture, tmp_path)
    verdict = verify(out, replay="all")
    assert (verdict.problems, verdict.replayed) == ([], len(uncorrected(out)))
    assert any("has rows of another edition" in note for note in verdict.notes)
    with pytest.warns(BuildWarning) as warned:
        assert build_again(out).finished
    assert any("keeps its own edition" in str(warning.message) for warning in warned)
    differs = r"at version 1 there" if corrected_tasks(out) else r"in edition \d\.\d there and 99\.\d here"
    with pytest.raises(BuildError, match=f"{differs}.*Build into a new folder"):
        build_again(out, num_examples={"train": 4, "test": 1})
    assert contents(out) == contents(FIXTURES / fixture)


def test_new_wording_under_the_same_edition_is_a_fault(tmp_path, request, monkeypatch):
    small_build(tmp_path, num_examples={"train": 1})
    edition = editions.SHARED_EDITION
    request.getfixturevalue("later_edition")
    monkeypatch.setattr(editions, "SHARED_EDITION", edition)
    assert "differs in prompt, prompts, rationale, ground_truth," in verify(tmp_path).problems[0]


def other_answer(truth):
    truth["answer"]["value"] += "0"


def other_annotation(truth):
    truth["annotation"]["items"][0]["coords"][0] += 1


@pytest.mark.parametrize("damage", [None, other_answer, other_annotation], ids=["picture", "answer", "annotation"])
@pytest.mark.parametrize(
    ("fixture", "column"),
    [("built_v1_sudoku", "ground_truth"), ("built_v1_verl", "reward_model"), ("built_v1_easyr1", "answer")],
)
def test_what_lasts_is_still_compared_in_another_edition(tmp_path, later_edition, fixture, column, damage):
    def change(rows):
        row = rows[-1]
        if damage:
            holder, key = (row[column], "ground_truth") if column == "reward_model" else (row, column)
            damage(truth := json.loads(holder[key]))
            holder[key] = json.dumps(truth)
        else:
            image = row.get("image") or row["images"][0]
            image |= resaved(image, 1)
        return rows

    out = copy_of(fixture, tmp_path)
    rewrite_shard(out, next(iter(stamps(out))), change)
    (problem,) = verify(out, replay="all").problems
    assert f"differs in {column if damage else 'image'}" in problem


def test_a_fuller_trace_is_another_edition_and_a_lost_card_states_the_old_one(tmp_path):
    out = copy_of("built_v1_sudoku", tmp_path)
    with pytest.raises(BuildError, match=f"{SUDOKU} is in edition 1.1 there"):
        build_again(out, num_examples={"train": 2})
    (out / "README.md").unlink()
    with pytest.warns(BuildWarning, match="keeps its own edition"):
        build_again(out)
    assert f"| `{SUDOKU}` | 1 | 1.1 | train | 1 |" in (out / "README.md").read_text()
    implied = {"editions": {SUDOKU: "1.1"}, "order": 1, "top_levels": {}}
    assert recipe_in(out) == recipe_in(FIXTURES / "built_v1_sudoku") | implied
    assert verify(out).ok


def uncorrect(monkeypatch, out):
    """Give a folder's tasks the versions that it records, to try what does not depend on them."""
    for task_id, version in recipe_in(out)["task_versions"].items():
        monkeypatch.setattr(type(registry.get_task(task_id)), "version", version)
        monkeypatch.setattr(type(registry.get_task(task_id)), "edition", 1)


def test_an_unfinished_folder_is_refused_by_a_later_version_or_edition(tmp_path, monkeypatch):
    out = copy_of("built_v1_weighted_unfinished", tmp_path)
    with pytest.raises(BuildError, match="another version"):
        build_again(out)
    uncorrect(monkeypatch, out)
    with pytest.raises(BuildError, match="another edition"):
        build_again(out)
    assert contents(out) == contents(FIXTURES / "built_v1_weighted_unfinished")


def test_an_old_mixture_resumes_and_extends_in_its_own_order(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "SHARED_EDITION", 1)
    out, whole = copy_of("built_v1_weighted_unfinished", tmp_path), stored(FIXTURES / "built_v1_weighted")
    corrected = corrected_tasks(out)
    uncorrect(monkeypatch, out)
    options = recipe_in(out)["options"]
    dealt = sorted(options["tasks"])[:4]  # the first release took equal weights by the alphabet
    assert [Plan("all", **options).mixture.locate(index)[0] for index in range(4)] != dealt
    with pytest.warns(BuildWarning, match="keeps the order"):
        assert build_again(out).shards_written == 1
        for row, released in zip(stored(out), whole, strict=True):
            assert row["id"] == released["id"]
            assert (row["image"] == released["image"]) or row["task_id"] in corrected
        assert build_again(out, num_examples={"train": 4}).shards_written == 1
    assert [row["task_id"] for row in stored(out)] == dealt
    assert recipe_in(out)["order"] == 1
    assert verify(out, replay=0).ok


def test_a_mixture_keeps_its_tasks_when_the_catalogue_grows(tmp_path, monkeypatch):
    small_build(tmp_path / "whole", CLOCKS, num_examples={"train": 4})
    small_build(tmp_path / "out", CLOCKS, num_examples={"train": 3})
    config = configs.get_config(CLOCKS)
    new = min((f"task_symbolic__clock__new_{number}" for number in range(100)), key=digest)  # it takes the first turn
    monkeypatch.setitem(configs.configs(), CLOCKS, replace(config, task_ids=(*config.task_ids, new)))
    monkeypatch.setitem(registry._plugins(), new, registry.get_task(OFFSET))
    try:
        assert Plan(CLOCKS).mixture.locate(0)[0] == new
        verdict = verify(tmp_path / "out", replay="all")
        assert (verdict.problems, verdict.notes, verdict.replayed) == ([], [], 3)
        with pytest.warns(BuildWarning, match=f"keeps to the tasks that it began with.*{new}"):
            small_build(tmp_path / "out", CLOCKS, num_examples={"train": 4})
    finally:
        registry.get_task.cache_clear()
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_a_worker_of_another_edition_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "SHARED_EDITION", 99)
    with pytest.raises(BuildError, match=r"This worker's tasks differ.* edition 99"):
        small_build(tmp_path, workers=2)
    assert not stamps(tmp_path)


def test_a_recipe_made_with_the_first_releases_arguments_is_of_the_first_edition():
    recipe = Recipe(**recipe_in(FIXTURES / "built_v1_sudoku"))
    assert (recipe.editions, recipe.order) == ({SUDOKU: "1.1"}, 1)
