"""The sequence task, and the other tasks with several clocks, read back from their pixels."""

from collections import Counter
from itertools import combinations

import pytest
from samples import questions, trace_of
from scenes.symbolic.clock.reader import minutes_of, read_clock

from trace_tasks_core.rows import make_row

TASK = "task_symbolic__clock__sequence_completion_label"


def faces(row):
    """The time read from each clock of a row that has the default render map."""
    things = [thing for thing in row["render_map"]["things"] if thing["id"].endswith(".face")]
    return {thing["id"].removesuffix(".face"): read_clock(row["image"], thing["coords"])[0] for thing in things}


def test_the_answer_can_be_read_from_the_pixels():
    for question in questions(TASK, 60):
        row = make_row(question)
        read = {c["id"]: read_clock(row["image"], c["face_bbox_px"])[0] for c in row["render_map"]["clocks"]}
        fitting = []
        for label in "ABCD":
            times = [read.get(f"slot_{slot}", read[f"option_{label}"]) for slot in range(4)]
            if len({(times[i + 1] - times[i]) % 720 for i in range(3)}) == 1:
                fitting.append(label)
        assert fitting == [row["answer_gt"]["value"]]


def test_the_annotation_holds_the_top_row_and_the_right_card():
    for question in questions(TASK, 15):
        row = make_row(question)
        placed, roles = row["render_map"], row["projected_annotation"]["pixel_bbox_map"]
        assert row["answer_gt"]["type"] == "string"
        assert row["projected_annotation"]["bbox_map"] == roles
        assert roles == {
            "sequence_panel": placed["sequence_panel_bbox_px"],
            "correct_option": placed["option_bboxes_px"][row["execution_trace"]["correct_option_label"]],
        }
        assert len(placed["clocks"]) == 7
        assert len({card[1] for card in placed["option_bboxes_px"].values()}) == 1
        for clock in placed["clocks"]:
            kind, name = clock["id"].split("_")
            outer = roles["sequence_panel"] if kind == "slot" else placed["option_bboxes_px"][name]
            x0, y0, x1, y1 = clock["face_bbox_px"]
            assert outer[0] < x0 and outer[1] < y0 and x1 < outer[2] and y1 < outer[3]
            assert kind == "slot" or outer[1] > roles["sequence_panel"][3]


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_neither_the_options_nor_one_hand_give_the_answer(split):
    traces = [trace_of(question) for question in questions(TASK, 2000, split)]
    ranks = Counter(sorted(o["time"] for o in trace["options"]).index(trace["hidden_time"]) for trace in traces)
    assert max(ranks.values()) / 2000 < 0.25 + 0.05
    assert {trace["missing_slot_index"] for trace in traces} == {0, 1, 2, 3}
    assert len({trace["sequence_step_minutes"] for trace in traces}) > 200
    for trace in traces:
        times = [minutes_of(option["time"]) for option in trace["options"]]
        assert all(10 <= abs(a - b) <= 710 for a, b in combinations(times, 2))
        assert len({time // 60 for time in times}) == len({time % 60 for time in times}) == 2


def test_elapsed_time_can_be_read_from_the_pixels():
    for row in map(make_row, questions("task_symbolic__clock__elapsed_minutes", 15)):
        assert str((faces(row)["End"] - faces(row)["Start"]) % 720) == row["answer_gt"]["value"]


def test_the_extreme_clock_can_be_read_from_the_pixels():
    for row in map(make_row, questions("task_symbolic__clock__extreme_time", 15)):
        read = faces(row)
        assert {"earliest": min, "latest": max}[row["query_id"]](read, key=read.get)[-1] == row["answer_gt"]["value"]
