"""Ground truths as rows carry them, the reward's options, and what is refused."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pandas
import polars
import pytest
from core.test_scoring_replies import TARGET, truth

import trace_tasks_dataset as tt
from trace_tasks_core.annotations import FRAMES, MODES
from trace_tasks_core.plan import Plan
from trace_tasks_core.rows import GROUND_TRUTH_VERSION
from trace_tasks_core.scoring import GroundTruthError, annotation_score, check_options, read_ground_truth, score

HALF_BOX = '{"answer": "B", "annotation": [100, 120, 200, 220]}'


def test_version_1_scores_as_it_always_has():
    lines = (Path(__file__).parents[1] / "fixtures" / "ground_truth_v1.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines]
    assert [score(case["response"], case).reward for case in cases] == [case["reward"] for case in cases]
    assert len(cases) == 9


def test_the_scorer_reads_the_versions_that_rows_are_written_in():
    rows = [Plan("symbolic__clock", reply_format=name).row("test", 0) for name in ("json", "tags")]
    assert [read_ground_truth(row).version for row in rows] == [GROUND_TRUTH_VERSION, 3]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("mode", MODES)
def test_real_targets_and_examples(mode, frame):
    plan = Plan("symbolic__clock", mode=mode, coords=frame)
    for index in range(len(plan.task_ids)):
        row = plan.row("test", index)
        result = score(f"{row['prompt']}\n{row['rationale']}\n{row['target']}", row)
        assert (result.reward, result.format_ok) == (1, True)
        assert score(row["prompt"].splitlines()[-1], row).format_ok
        assert score(row["rationale"], row).answer_correct


def test_rows_from_a_stream_parquet_pandas_and_polars(tmp_path):
    options = {"name": "symbolic__clock", "split": "test", "num_examples": 2}
    streamed = next(iter(tt.load_dataset(streaming=True, **options)))
    path = tmp_path / "rows.parquet"
    tt.load_dataset(cache_dir=tmp_path, **options).to_parquet(path)
    frame, text = pandas.read_parquet(path), streamed["ground_truth"]
    rows = [frame.iloc[0], next(frame.itertuples()), polars.read_parquet(path).row(0, named=True), streamed]
    for source in [*rows, text, text.encode(), json.loads(text), read_ground_truth(text)]:
        assert read_ground_truth(source) == read_ground_truth(text)
        assert score(streamed["target"], source).reward == 1
    stored = frame.iloc[0]["annotation_gt"]
    assert annotation_score(stored["type"], stored["items"], streamed["annotation_gt"]["items"], 896, 672) == 1
    with pytest.raises(GroundTruthError, match="not one JSON object"):
        score(streamed["target"], frame)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "no ground_truth column"),
        ({"answer": "B"}, "no ground_truth column"),
        ([truth()], "no ground_truth column"),
        ({"ground_truth": math.nan}, "not one JSON object"),
        ("", "Cannot read"),
        ("7", "not one JSON object"),
        pytest.param("[" * 100_000, "Cannot read", id="deep"),
        (truth()[:-9], "Cannot read"),
        (TARGET, "lacks the key 'version'"),
        (truth(version=5), "version 5.*newer"),
        (truth(version=3), "lacks the key 'reply_format'"),
        (truth(version="1"), "version"),
        (truth(coords="percent"), "frame 'percent'"),
        (truth(mode="other"), "mode 'other'"),
        (truth(width=0), "width 0"),
        (truth("colour"), "answer type"),
        (truth("integer", "many"), "does not suit"),
        (truth("string", ""), "empty"),
        (truth("ordered_list", '"A"'), "not a list"),
        (truth(value="F"), "not among its choices"),
        (truth(annotation="mask"), "annotation type"),
        (truth(items=[]), "do not make a bbox"),
        (truth(items=[("", [1, 2, 3, math.nan])]), "not a bbox"),
        (truth(annotation="point"), "not a point"),
        (truth(annotation="bbox_map"), "role"),
    ],
)
def test_an_unreadable_ground_truth_raises(source, message):
    with pytest.raises(GroundTruthError, match=message):
        score("", source)


@pytest.mark.parametrize(
    ("reply", "options", "reward"),
    [
        (HALF_BOX, {}, 0.75),
        (HALF_BOX, {"answer_weight": 4, "annotation_weight": 1}, 0.9),
        (HALF_BOX, {"annotation_weight": 0}, 1),
        (HALF_BOX, {"format_weight": 0.2}, 0.8),
        (f"{HALF_BOX} Done.", {"format_weight": 0.2}, 0.6),
        (HALF_BOX.replace("B", "A"), {}, 0),
        (HALF_BOX.replace("B", "A"), {"additive": True}, 0.25),
        (HALF_BOX.replace("B", "A"), {"format_weight": 0.2}, 0.2),
        (HALF_BOX.replace("B", "A or B"), {"additive": True, "format_weight": 0.2}, 0),
    ],
)
def test_weights(reply, options, reward):
    assert score(reply, truth(), **options).reward == pytest.approx(reward)


def test_answer_only_pays_the_answer_alone():
    assert [score(reply, truth(mode="answer_only"), additive=True).reward for reply in ("B", "A")] == [1, 0]


@pytest.mark.parametrize(
    "options",
    [
        {"answer_weight": -1},
        {"answer_weight": 0, "annotation_weight": 0},
        {"annotation_weight": math.nan},
        {"format_weight": 1.5},
        {"format_weight": "0.1"},
        {"strict": "false"},
        {"resized": 448},
        {"resized": (0, 448)},
        {"resized": "448x336"},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(tt.OptionError, match=next(iter(options))):
        score(TARGET, truth(), **options)
    with pytest.raises(tt.OptionError, match=next(iter(options))):
        check_options(options)


def test_cells_as_pandas_reads_them():
    statuses = [score(cell, truth("integer", "7")).status for cell in (None, math.nan, 7, 7.0, 7.9)]
    assert statuses == ["no_answer", "no_answer", "correct", "correct", "wrong"]
    with pytest.raises(tt.OptionError, match="the reply's text"):
        score([{"role": "assistant", "content": "7"}], truth())


def test_the_scorer_and_the_reward_functions_import_no_large_library():
    code = (
        "import sys, trace_tasks_core.scoring; from trace_tasks_tools.adapters import easyr1, trl, verl;"
        "print(*sorted({'datasets', 'numpy', 'PIL', 'pyarrow', 'json'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["json"]
