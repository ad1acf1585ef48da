"""The offset task's behaviour, trace and prompt."""

import math
from collections import Counter

import pytest
from samples import questions, trace_of
from scenes.symbolic.clock.reader import minutes_of, read_clock
from scenes.symbolic.clock.row_reader import seen_in_pixels

from trace_tasks_core.errors import GenerationError
from trace_tasks_core.rows import generate, make_row
from trace_tasks_core.shortcuts import shortcuts
from trace_tasks_generators.symbolic.clock.times import one_hand_guesses

TASK = "task_symbolic__clock__offset_readout"


@pytest.mark.parametrize("variant", ["classic", "minimal", "outline"])
@pytest.mark.parametrize("style", ["accented", "marker", "studio"])
def test_the_answer_can_be_read_from_the_pixels(variant, style):
    for question in questions(TASK, 2, params={"scene_variant": variant, "style_variant": style}):
        row = make_row(question)
        trace = row["execution_trace"]
        shown, slip = read_clock(row["image"], row["render_map"]["face_bbox_px"])
        assert slip < 3, "the hour hand moves with the minutes"
        sign = {"minutes_after": 1, "minutes_before": -1}[row["query_id"]]
        cards = {minutes_of(option["time"]): option["label"] for option in trace["options"]}
        assert cards[(shown + sign * trace["delta_minutes"]) % 720] == row["answer_gt"]["value"]
        assert f"{trace['delta_minutes']} minutes" in row["prompt"]


@pytest.mark.parametrize("level", range(6, 11))
def test_a_real_clock_has_two_hands_above_six_cards_and_gives_the_answer(level):
    for question in questions(TASK, 2, level=level):
        row = make_row(question)
        seen, trace, placed = seen_in_pixels(row, question), row["execution_trace"], row["render_map"]
        clock = seen.pop("clock")
        assert (clock["second"], trace["view"]["idle_second"], trace["view"]["sub_dials"]) == (None, None, 0)
        assert sorted(seen) == [f"option_{letter}" for letter in "ABCDEF"]
        sign = {"minutes_after": 1, "minutes_before": -1}[row["query_id"]]
        chosen = seen[f"option_{row['answer_gt']['value']}"]
        assert minutes_of(chosen) == (clock["time"] + sign * trace["delta_minutes"]) % 720
        assert all(card[1] >= placed["face_bbox_px"][3] for card in placed["option_bboxes_px"].values())


def test_the_render_map_follows_the_drawn_hands():
    for seed in range(5):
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
    traces = [trace_of(question) for question in questions(TASK, 300, split)]
    ranks = Counter(sorted(o["time"] for o in trace["options"]).index(trace["answer_time"]) for trace in traces)
    letters = Counter(trace["answer_label"] for trace in traces)
    assert max(*ranks.values(), *letters.values()) / len(traces) < 1 / 6 + 0.07  # over three standard errors
    for trace in traces:
        times = [option["time"] for option in trace["options"]]
        assert len(set(times)) == 6
        assert sum(time[:2] == trace["answer_time"][:2] for time in times) == 3
        assert sum(time[3:] == trace["answer_time"][3:] for time in times) == 2


def test_the_top_level_has_single_minutes_and_wide_offsets_that_cross_twelve():
    traces = [trace_of(question) for question in questions(TASK, 400, level=5)]
    assert len({trace["shown_time"][3:] for trace in traces}) == 60
    assert len({trace["delta_minutes"] for trace in traces}) > 250
    after = [trace for trace in traces if trace["offset_direction"] == "after"]
    assert sum(minutes_of(t["answer_time"]) < minutes_of(t["shown_time"]) for t in after) > 35


def test_the_core_finds_the_solvers_that_read_one_hand():
    for question in questions(TASK, 10):
        state, found = question.state, shortcuts(question)
        one_hand = one_hand_guesses(state.options, state.shown + state.offset)
        assert sorted(found["filter 1 skipped"]) == one_hand["minute hand only"]
        assert set(found["filter 2 skipped"]) <= set(one_hand["hour hand only"])
        assert len(found["filter 2 skipped"]) > 1


def test_pinned_level_parameters_bound_the_offset():
    pins = {"shortest_offset": 15, "longest_offset": 240, "offset_stride": 15}
    offsets = {trace_of(question)["delta_minutes"] for question in questions(TASK, 30, level=5, params=pins)}
    assert offsets <= set(range(15, 241, 15))


def test_an_offset_outside_a_pinned_range_is_refused():
    assert generate(TASK, 0, level=1, params={"delta_minutes": 500})["execution_trace"]["delta_minutes"] == 500
    with pytest.raises(GenerationError, match=r"delta_minutes=500 .* longest_offset"):
        generate(TASK, 0, level=1, params={"delta_minutes": 500, "longest_offset": 240})
