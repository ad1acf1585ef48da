"""Each instrument is read back from its pixels, by counting ticks as a person would."""

import math
from dataclasses import replace

import pytest
from PIL import ImageDraw
from samples import questions
from scenes.physics.instruments.reader import READERS, needle_position
from scenes.read_back import Picture, assert_reads_back, middles

from trace_tasks_core.rows import make_row
from trace_tasks_generators.physics.instruments.scene import INSTRUMENTS

TASK = "task_physics__instruments__"


@pytest.mark.parametrize("objective", READERS)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, *READERS[objective], (1, 2, 3, 4, 5, 5), **INSTRUMENTS.axes)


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
