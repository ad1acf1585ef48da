"""Rows that the first release stored replay and score, also once their wording has been improved."""

import json
from pathlib import Path

import datasets
import pytest

import trace_tasks_dataset as tt
from trace_tasks_core import rows
from trace_tasks_core.editions import lasting

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=["built_v1", "built_v1_sudoku"])
def stored(request):
    (path, *_) = sorted((FIXTURES / request.param).glob("data/*/*.parquet"))
    return list(datasets.load_dataset("parquet", data_files=str(path), split="train", streaming=True))


def test_a_stored_row_replays_to_its_picture_answer_and_annotation(stored, monkeypatch):
    monkeypatch.setattr(rows, "rationale", lambda *given: "Said better.")
    assert stored
    for row in stored:
        again = tt.replay(row)
        assert again["rationale"] != row["rationale"]
        assert again["image"].tobytes() == row["image"].tobytes()
        assert row["execution_trace"].items() <= again["execution_trace"].items()
        for column in ("id", "content_key", "task_version", "answer_gt", "annotation_gt", "target"):
            assert again[column] == row[column]
        assert tt.score(row["target"], row, strict=True).reward == 1


def test_what_lasts_leaves_out_wording_and_newer_fields_of_the_ground_truth_alone(stored):
    row, truth = stored[0], json.loads(stored[0]["ground_truth"])
    newer = truth | {"version": 2, "annotation": truth["annotation"] | {"tolerance": 3}}
    assert lasting(row | {"prompt": "?", "ground_truth": json.dumps(newer)}) == lasting(row)
    wrong = truth | {"answer": truth["answer"] | {"value": "Z"}}
    for change in ({"ground_truth": json.dumps(wrong)}, {"target": "{}"}, {"annotation_gt": None}):
        assert lasting(row | change) != lasting(row)
