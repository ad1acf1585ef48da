"""The sequence task's behaviour and trace, and the misreadings that the ranking tasks guard against."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from samples import questions, trace_of
from scenes.symbolic.clock.reader import minutes_of
from scenes.symbolic.clock.row_reader import seen_in_pixels

from trace_tasks_core.errors import GenerationError
from trace_tasks_core.rows import generate, make_row
from trace_tasks_core.shortcuts import shortcuts
from trace_tasks_generators.symbolic.clock.wall import Wall

TASK = "task_symbolic__clock__sequence_completion_label"


def test_the_answer_can_be_read_from_the_pixels():
    for question in questions(TASK, 10):
        row = make_row(question)
        read = {name: dial["time"] for name, dial in seen_in_pixels(row, question).items()}
        fitting = []
        for label in "ABCD":
            times = [read.get(f"slot_{slot}", read[f"option_{label}"]) for slot in range(4)]
            if len({(times[i + 1] - times[i]) % 720 for i in range(3)}) == 1:
                fitting.append(label)
        assert fitting == [row["answer_gt"]["value"]]


def test_the_annotation_holds_the_top_row_and_the_right_card():
    for question in questions(TASK, 10):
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
    traces = [trace_of(question) for question in questions(TASK, 300, split)]
    ranks = Counter(sorted(o["time"] for o in trace["options"]).index(trace["hidden_time"]) for trace in traces)
    assert max(ranks.values()) / len(traces) < 0.25 + 0.08  # over three standard errors
    assert {trace["missing_slot_index"] for trace in traces} == {0, 1, 2, 3}
    assert len({trace["sequence_step_minutes"] for trace in traces}) > 80
    for trace in traces:
        times = [minutes_of(option["time"]) for option in trace["options"]]
        assert all(10 <= abs(a - b) <= 710 for a, b in combinations(times, 2))
        assert len({time // 60 for time in times}) == len({time % 60 for time in times}) == 2


def test_a_gap_between_options_that_is_off_the_grain_is_refused():
    with pytest.raises(GenerationError, match="narrowest_option_gap of 10"):
        generate(TASK, 0, level=5, params={"minute_grain": 15})


@pytest.mark.parametrize(
    ("times", "slip", "order"),
    [
        (("12:10", "03:20", "09:05"), "12 read as latest", "BCA"),
        (("02:50", "03:20", "09:05"), "hour hand rounded", "BAC"),
        (("02:10", "03:20", "11:40"), "hour hand rounded", "CAB"),
        (("12:10", "12:40", "09:05"), "hour hand rounded, and 12 read as latest", "BCA"),
    ],
)
def test_a_misread_clock_changes_the_ranking(times, slip, order):
    (question,) = questions("task_symbolic__clock__time_order", 1)
    wall = Wall(tuple(map(minutes_of, times)))
    assert question.query == "earliest_first"
    assert question.task.solve(wall, question.query).answer == tuple(wall.ranked(descending=False)) == tuple("ABC")
    assert shortcuts(replace(question, state=wall))[slip] == [tuple(order)]


@pytest.mark.parametrize("objective", ["extreme_time", "time_order"])
def test_the_hour_of_12_is_often_on_the_wall(objective):
    """It would be on a quarter of the walls by chance, and on the rest a reader could take it for the latest."""
    walls = [question.state.times for question in questions(f"task_symbolic__clock__{objective}", 100)]
    assert sum(min(times) < 60 for times in walls) > 35


def test_each_clock_of_the_top_level_has_a_view_of_its_own():
    for question in questions(TASK, 10, level=10):
        views = trace_of(question)["views"]
        assert len({(view["tilt"], view["far_side"]) for view in views}) == 7
        assert all(len(view["numerals"]) == 2 and view["idle_second"] is None for view in views)
