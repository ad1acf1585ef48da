"""The offset task's public contract, and a built folder of it."""

import json

import datasets
import numpy as np
import pytest

import trace_tasks_dataset as tt

TASK = "task_symbolic__clock__offset_readout"


def test_the_record():
    (record,) = [record for record in tt.list_tasks() if record.task_id == TASK]
    assert (record.domain, record["scene_id"]) == ("symbolic", "clock")
    assert record.top_level == 10
    assert record.query_ids == ("minutes_after", "minutes_before")
    assert (record.answer_type, record.annotation_type) == ("option_letter", "bbox")
    assert record.reasoning_families == ("formula_evaluation",)
    assert record.params["scene_variant"] == ("classic", "minimal", "outline")
    assert record.params["style_variant"] == ("accented", "marker", "studio")
    assert len(record.params["accent_color_name"]) == 10


def test_the_annotation_is_the_selected_card_in_every_frame():
    for level in range(1, 11):
        row = tt.generate(TASK, level, level=level, coords="norm1000_yx")
        cards, answer = row["render_map"]["option_bboxes_px"], row["answer_gt"]["value"]
        assert list(cards) == list("ABCDEF")
        x0, y0, x1, y1 = box = cards[answer]
        assert row["annotation_gt"] == {"type": "bbox", "items": [{"role": "", "coords": box}]}
        assert row["render_map"]["selected_option_bbox_px"] == row["projected_annotation"]["pixel_bbox"] == box
        scaled = np.array([y0, x0, y1, x1]) * 1000 / ([row["height"], row["width"]] * 2)
        assert np.abs(row["projected_annotation"]["bbox"] - scaled).max() <= 0.5
        assert json.loads(row["target"]) == {"answer": answer, "annotation": row["projected_annotation"]["bbox"]}


@pytest.mark.parametrize("level", [3, 6, 10])
def test_each_variant_style_and_accent_changes_the_picture(level):
    base = {"scene_variant": "classic", "style_variant": "accented", "accent_color_name": "red"}
    (record,) = [record for record in tt.list_tasks() if record.task_id == TASK]
    for axis in base:
        looks = [{**base, "theme": "paper", axis: value} for value in record.params[axis]]
        pictures = {tt.generate(TASK, 1, level=level, params=look)["image"].tobytes() for look in looks}
        assert len(pictures) == len(record.params[axis])


def test_a_build_keeps_the_trace(tmp_path):
    tt.build(str(tmp_path / "out"), [TASK], num_examples={"test": 2}, workers=1)
    stored = datasets.load_dataset(str(tmp_path / "out"), TASK, split="test", streaming=True)
    live = tt.load_dataset(TASK, split="test", streaming=True, num_examples=2)
    assert [row["execution_trace"] for row in stored] == [row["execution_trace"] for row in live]
