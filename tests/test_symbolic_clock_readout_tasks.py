"""The offset task's behaviour, trace and prompt."""

import math
from collections import Counter

import pytest
from samples import questions, trace_of
from scenes.symbolic.clock.reader import minutes_of, read_clock

from trace_tasks_core.rows import generate, make_row

TASK = "task_symbolic__clock__offset_readout"


@pytest.mark.parametrize("variant", ["classic", "minimal", "outline"])
@pytest.mark.parametrize("style", ["accented", "marker", "studio"])
def test_the_answer_can_be_read_from_the_pixels(variant, style):
    for question in questions(TASK, 10, params={"scene_variant": variant, "style_variant": style}):
        row = make_row(question)
        trace = row["execution_trace"]
        shown, slip = read_clock(row["image"], row["render_map"]["face_bbox_px"])
        assert slip < 3, "the hour hand moves with the minutes"
        sign = {"minutes_after": 1, "minutes_before": -1}[row["query_id"]]
        cards = {minutes_of(option["time"]): option["label"] for option in trace["options"]}
        assert cards[(shown + sign * trace["delta_minutes"]) % 720] == row["answer_gt"]["value"]
        assert f"{trace['delta_minutes']} minutes" in row["prompt"]


def test_the_render_map_follows_the_drawn_hands():
    for seed in range(20):
        row = generate(TASK, seed)
        placed, shown = row["render_map"], minutes_of(row["execution_trace"]["shown_time"])
        (cx, cy), lengths = placed["center_px"], []
        for hand, degrees in (("hour", shown / 2), ("minute", shown % 60 * 6)):
            (x, y), (x0, y0, x1, y1) = placed[f"{hand}_tip_px"], placed[f"{hand}_hand_bbox_px"]
            assert abs((math.degrees(math.atan2(x - cx, cy - y)) - degrees + 180) % 360 - 180) < 0.01
            assert x0 < min(x, cx) and max(x, cx) < x1 and y0 < min(y, cy) and max(y, cy) < y1
            lengths.append(math.dist((x, y), (cx, cy)))
        assert lengths[0] < 0.7 * lengths[1]
        assert all(card[1] >= placed["face_bbox_px"][3] for card in placed["option_bboxes_px"].values())


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_neither_the_options_nor_one_hand_give_the_answer(split):
    traces = [trace_of(question) for question in questions(TASK, 2000, split)]
    ranks = Counter(sorted(o["time"] for o in trace["options"]).index(trace["answer_time"]) for trace in traces)
    letters = Counter(trace["answer_label"] for trace in traces)
    assert max(*ranks.values(), *letters.values()) / 2000 < 1 / 6 + 0.05
    for trace in traces:
        times = [option["time"] for option in trace["options"]]
        assert len(set(times)) == 6
        assert sum(time[:2] == trace["answer_time"][:2] for time in times) == 3
        assert sum(time[3:] == trace["answer_time"][3:] for time in times) == 2


def test_the_top_level_has_single_minutes_and_wide_offsets_that_cross_twelve():
    traces = [trace_of(question) for question in questions(TASK, 600, level=5)]
    assert len({trace["shown_time"][3:] for trace in traces}) == 60
    assert len({trace["delta_minutes"] for trace in traces}) > 300
    after = [trace for trace in traces if trace["offset_direction"] == "after"]
    assert sum(minutes_of(t["answer_time"]) < minutes_of(t["shown_time"]) for t in after) > 50
