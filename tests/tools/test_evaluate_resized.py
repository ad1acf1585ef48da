"""Runs of a model that answers in the pixels of a resized picture."""

import json
import random

import pytest
from PIL import Image
from tools.stored_runs import records

import trace_tasks_dataset as tt
from trace_tasks_core.errors import OptionError
from trace_tasks_tools.evaluate import Reply
from trace_tasks_tools.evaluate.resizing import read_resizing
from trace_tasks_tools.report.runs import RunError

QWEN = "max_pixels=1280*28*28, multiple=28"


def evaluate(predict, **settings):
    tasks = ["task_charts__table__cell_value", "task_puzzles__sudoku__cell_digit"]
    return tt.evaluate(predict, tasks=tasks, num_examples=2, examples=0, progress=False, model="m", **settings)


def in_a_thumbnail(row):
    small = row["image"].copy()
    small.thumbnail((300, 300))
    target, scale = json.loads(row["target"]), small.width / row["width"]
    target["annotation"] = json.loads(json.dumps(target["annotation"]), parse_int=lambda text: int(text) * scale)
    return json.dumps(target)


def test_a_rule_gives_each_picture_its_own_size(tmp_path):
    report = evaluate(in_a_thumbnail, resized="max_side=300", out=tmp_path)
    assert report["overall"]["grounding"]["mean"] > 0.95 and report["settings"]["resized"] == "max_side=300"
    sizes = {tuple(record["resized"]) for record in records(tmp_path)}
    assert len(sizes) == 2 and set(map(max, sizes)) == {300}
    untold = evaluate(in_a_thumbnail)
    assert untold["overall"]["grounding"]["mean"] < 0.1 and "resized" not in untold["settings"]
    with pytest.raises(RunError, match="resized was 'max_side=300'"):
        evaluate(in_a_thumbnail, resized="max_side=400", out=tmp_path)


def test_a_replys_own_size_wins(tmp_path):
    replies = iter(["A", Reply("A", resized=(10, 20))])
    assert evaluate(lambda row: next(replies), resized=(448, 336), out=tmp_path)["settings"]["resized"] == "448x336"
    assert [record["resized"] for record in records(tmp_path)] == [[448, 336], [10, 20]]


@pytest.mark.parametrize(
    ("rule", "size", "expected"),
    [
        (QWEN, (896, 672), (896, 672)),
        (QWEN, (1024, 768), (1036, 756)),
        (QWEN, (910, 658), (896, 672)),
        (QWEN, (1280, 960), (1148, 840)),
        ("multiple=28,max_pixels=448x448", (640, 1100), (336, 560)),
        ("multiple=28,min_pixels=200704", (320, 256), (504, 420)),
    ],
)
def test_a_budget_gives_the_sizes_that_qwens_processor_gave(rule, size, expected):
    assert read_resizing(rule).size_of(*size) == expected


@pytest.mark.parametrize("size", [(1024, 768), (640, 1100), (500, 300)])
def test_a_longest_side_only_shrinks_as_pillow_does(size):
    image = Image.new("1", size)
    image.thumbnail((768, 768))
    assert read_resizing("max_side=768").size_of(*size) == image.size


@pytest.mark.slow
def test_a_budget_agrees_with_transformers():
    qwen, rng = pytest.importorskip("transformers.models.qwen2_vl.image_processing_qwen2_vl"), random.Random(0)
    for _ in range(50_000):
        width, height, step = rng.randint(100, 2200), rng.randint(100, 2200), rng.choice([14, 28, 32])
        least, most = sorted(rng.choice([4, 256, 1280, 16384]) * step**2 for _ in range(2))
        rule = read_resizing(f"multiple={step},min_pixels={least},max_pixels={most}")
        assert rule.size_of(width, height)[::-1] == qwen.smart_resize(height, width, step, least, most)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"blind": True}, "a blind run sends no picture"),
        ({"text": True}, "a text run sends no picture"),
        ({"reply_format": "boxed"}, "the answer alone"),
        ({"coords": "norm1000_yx"}, "the same at any size"),
        *(({"resized": bad}, "Cannot read") for bad in ("", "896", 896, "side=9", "multiple=2,multiple=3", (1, 2, 3))),
        *(({"resized": bad}, "whole number") for bad in ("0x5", "multiple=0", (1.5, 2))),
        ({"resized": "min_pixels=9,max_pixels=8"}, "swap them"),
    ],
)
def test_a_size_that_is_unreadable_or_would_do_nothing_is_refused(settings, said):
    with pytest.raises(OptionError, match=said):
        evaluate(lambda row: "A", **{"resized": "448x448"} | settings)
