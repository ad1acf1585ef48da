"""Each instrument is read back from its pixels, by counting ticks as a person would."""

import json
import math
from dataclasses import replace

import pytest
from PIL import ImageDraw
from samples import questions
from scenes.physics.instruments.reader import READERS, needle_position, published_multimeter, read_multimeter
from scenes.read_back import Picture, assert_reads_back, middles

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate, make_row
from trace_tasks_core.sampling import pose
from trace_tasks_core.scoring import score
from trace_tasks_generators.physics.instruments.scene import INSTRUMENTS

TASK = "task_physics__instruments__"


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, *READERS[objective], (1, 2, 3, 4, 5, 5), **INSTRUMENTS.axes)


@pytest.mark.parametrize("objective", READERS)
def test_real_instruments_read_back_from_the_pixels(objective):
    readers = (read_multimeter, published_multimeter) if objective == "meter_reading" else READERS[objective]
    looks = {"make": (*INSTRUMENTS.higher_axes["make"], "plain"), "theme": ("paper", "midnight", "cream", "textbook")}
    assert_reads_back(TASK + objective, *readers, (6, 7, 8, 9, 10, 10, 10), **looks)


@pytest.mark.parametrize("make", INSTRUMENTS.higher_axes["make"])
def test_a_point_one_tick_from_a_multimeters_needle_earns_next_to_nothing(make):
    row = generate(TASK + "meter_reading", 3, level=10, params={"make": make})
    question = pose(get_task(row["task_id"]), 3, level=10)
    for step in (-1, 1):
        moved = replace(question, state=replace(question.state, needle_tick=question.state.needle_tick + step))
        tip = Picture(make_row(replace(moved, params={"make": make}))).places["needle_tip"]
        reply = {"answer": 0, "annotation": {"needle_tip": tip}}
        assert score(json.dumps(reply), row).annotation_score < 0.02


def test_the_meter_reader_notices_a_needle_between_ticks():
    (question,) = questions(TASK + "meter_reading", 1)
    broken = replace(question.state, first_tick=0, last_tick=10, numbered_every=2, needle_tick=3)
    picture = Picture(make_row(replace(question, state=broken)))
    pivot, tip = picture.places["pivot"], picture.places["needle_tip"]
    pen = ImageDraw.Draw(picture.image)
    pen.line([pivot, tip], picture.theme.panel, 12)
    pen.line([pivot, (tip[0] + 20, tip[1] - 4)], picture.theme.accent, 3)
    with pytest.raises(AssertionError, match="between ticks"):
        needle_position(picture, pivot, math.dist(pivot, tip) - 3)


def test_the_calipers_proof_marks_the_verniers_zero_and_its_aligned_tick():
    for question in questions(TASK + "caliper_reading", 5):
        picture = Picture(make_row(question))
        (zero, edge), (aligned, _) = picture.places["measuring.zero"], picture.places["measuring.aligned"]
        main, vernier = (middles(picture.painted(picture.theme.ink)[int(edge) + down]) for down in (-12, 12))
        assert (vernier[0], set(vernier) & set(main)) == (zero, {aligned})
