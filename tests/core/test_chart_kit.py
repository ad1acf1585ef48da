"""What the chart scenes share from level 6: lifelike data, awkward axes, real frames and hatching."""

import numpy as np
import pytest

from trace_tasks_core import Scene, Stream
from trace_tasks_core.draw import BLACK, Box, Canvas, Look
from trace_tasks_core.draw.figure import FIGURE_AXES, HIGHER_FIGURE_AXES, figure
from trace_tasks_core.draw.frames import FRAMES, LARGEST_ROOM
from trace_tasks_core.draw.hatching import HATCHES, hatch
from trace_tasks_core.draw.plot import xy_plot
from trace_tasks_core.draw.rulers import Ruler, awkward_ruler
from trace_tasks_core.topics import PERIODS, QUANTITIES, arranged, course, long_period_labels, period_quantity

SCENE = Scene("charts", "kit", FIGURE_AXES, HIGHER_FIGURE_AXES, textbook=True)


def look(seed=0, **pins):
    return Look(SCENE, Stream(seed), pins, Canvas, level=6)


@pytest.mark.parametrize("period", PERIODS)
def test_every_period_has_long_labels_and_both_kinds_of_quantity(period):
    assert len(set(long_period_labels(Stream(0), period, 160))) == 160
    assert {quantity.signed for quantity in QUANTITIES if period in quantity.periods} == {False, True}
    assert not any(period_quantity(Stream(seed), period, signed=False).signed for seed in range(20))


def test_a_course_repeats_with_its_season_and_values_follow_it():
    levels = np.array(course(Stream(1), "month", 120, trend=0))
    assert (levels.min(), levels.max()) == (0, 1)
    assert np.corrcoef(levels[12:], levels[:-12])[0, 1] > 0.3 > np.corrcoef(levels[6:], levels[:-6])[0, 1]
    assert arranged([30, 10, 20], [0.5, 0.9, 0.1]) == [20, 30, 10]


@pytest.mark.parametrize("quantity", QUANTITIES, ids=lambda quantity: quantity.title)
def test_a_ruler_suits_its_quantity(quantity):
    ruler = awkward_ruler(Stream(quantity.title), quantity, lines=20, parts=5, number_every=2)
    assert (ruler.minimum < 0) == quantity.signed
    assert max(-ruler.minimum, ruler.maximum) <= quantity.most
    assert ruler.least_length >= 4 * len(ruler.ladder())
    assert 0 not in ruler.ladder()


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("size", [(460, 400), (460, 540), LARGEST_ROOM])
def test_a_real_frame_leaves_a_clear_room_of_the_size_asked_for(frame, size):
    for seed in range(3):
        canvas, room = figure(look(seed, frame=frame, context_mode="cluttered"), "Rainfall by year", *size)
        assert (room.width, room.height) == size
        assert canvas.box.holds(room)
        assert canvas.image().crop(room).getcolors() == [(size[0] * size[1], canvas.theme.panel)]


def test_two_rulers_make_a_plot_with_values_on_whole_pixels():
    canvas, room = figure(look(), "Both signs", 700, 600)
    across, up = xy_plot(canvas, room, Ruler(15, 90, -60, 3), Ruler(25, 400, 150, 5), ("Across", "Up"))
    assert (across.at(0, -60)[0], up.at(0, 150)[1]) == (across.box.x0, up.box.y1)
    assert len(set(np.diff([up.at(0, value)[1] for value in up.scale.ladder()]))) == 1


def test_hatches_differ_and_keep_inside_their_area():
    seen = set()
    for pattern in HATCHES:
        canvas = look(theme="textbook").canvas(224, 224)
        hatch(canvas, Box(10, 10, 60, 60), pattern, BLACK)
        hatch(canvas, [(100, 100), (200, 100), (100, 200)], pattern, BLACK)
        ys, xs = np.nonzero(np.asarray(canvas.image())[..., 0] < 128)
        in_box, in_triangle = (np.minimum(xs, ys) >= 10) & (np.maximum(xs, ys) < 60), np.minimum(xs, ys) >= 100
        assert in_box.any() and in_triangle.any()
        assert (in_box | (in_triangle & (xs + ys <= 300))).all()
        seen.add(canvas.image().tobytes())
    assert len(seen) == len(HATCHES)
