"""The bundled pictograms and their backdrops."""

from hashlib import sha256

import numpy as np
import pytest

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, contrast
from trace_tasks_core.draw.backdrops import DAY_RIM, NIGHT_RIM, SETTINGS, backdrop, zones
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.draw.pictogram_set import DATA, groups, names_in, pictogram, pictogram_set
from trace_tasks_core.draw.pictograms import Pose, draw_pictogram, draw_silhouette, ink_box, reach
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.legibility import InspectedCanvas
from trace_tasks_core.seeding import Stream

MIDDLE = (112, 112)
GREEN = (40, 170, 70)


def blank(kind=Canvas):
    return kind(224, 224, get_theme("paper"), "modern", WHITE)


def painted(pose, **options):
    canvas = blank()
    draw_pictogram(canvas, pose, MIDDLE, **options)
    return np.asarray(canvas.image()).astype(int)


def box_of(pixels):
    ys, xs = (pixels != 255).any(axis=2).nonzero()
    return Box(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)


def test_the_set_is_large_and_its_file_is_small():
    assert len(pictogram_set()) == len(names_in()) == sum(len(names_in(group)) for group in groups()) == 323
    assert DATA.stat().st_size < 300_000
    assert [pictogram(name).plural for name in ("fox", "ear of corn", "daisy")] == ["foxes", "ears of corn", "daisies"]


def test_every_pictogram_fills_its_ink_box():
    for index, name in enumerate(names_in()):
        pose, canvas = Pose(name, 40, turn=index % 3 * 50, mirrored=index % 2 == 1), blank()
        draw_silhouette(canvas, pose, MIDDLE, BLACK)
        assert box_of(np.asarray(canvas.image())) == pytest.approx(ink_box(pose, MIDDLE), abs=1.5), name
        assert max(map(abs, ink_box(pose))) <= 40 * reach(name) + 1e-3
        assert max(pictogram(name).width, pictogram(name).height) == 1


@pytest.mark.parametrize("size", [24, 200])
def test_a_pose_is_mirrored_and_then_turned_clockwise(size):
    upright = painted(Pose("scooter", size))
    assert np.abs(painted(Pose("scooter", size, mirrored=True)) - upright[:, ::-1]).max() < 16
    assert np.abs(painted(Pose("scooter", size, 90, True)) - np.rot90(upright[:, ::-1], -1)).mean() < 0.5


def test_the_measures_tell_which_changes_show():
    assert not pictogram("butterfly").shows_mirror and pictogram("butterfly").shows_turn
    assert not pictogram("sun").shows_turn
    assert pictogram("pencil").shows_mirror and not pictogram("pencil").handed
    assert pictogram("horse").handed and not pictogram("paintbrush").handed
    assert pictogram("apple").shows_tint and not pictogram("parachute").shows_tint


def test_a_tint_replaces_the_main_hue_and_keeps_the_details():
    plain, green = painted(Pose("ladybug", 120)), painted(Pose("ladybug", 120, tint=GREEN))
    body, spots = (plain == pictogram("ladybug").colour).all(axis=2), plain.max(axis=2) < 40
    assert body.sum() > 2000 and (green[body] == GREEN).all()
    assert spots.sum() > 500 and np.abs(green[spots] - plain[spots]).max() < 16


def test_a_rim_lies_outside_the_ink_and_its_contrast_is_checked():
    pose = Pose("apple", 60)
    assert box_of(painted(pose, rim=BLACK, rim_width=3)) == box_of(painted(pose)).inset(-3)
    for rim, faults in ((None, 0), ((240, 240, 240), 1)):
        canvas = blank(InspectedCanvas)
        draw_pictogram(canvas, pose, MIDDLE, rim=rim, needed=True)
        assert len(canvas.finish()) == faults
        assert (np.asarray(canvas.image()) == painted(pose, rim=rim, needed=True)).all()


def test_a_thin_rim_does_not_count_as_covered_by_its_own_pictogram():
    for name in names_in("bugs", "music"):
        canvas = blank(InspectedCanvas)
        draw_pictogram(canvas, Pose(name, 30, 40), MIDDLE, rim_width=1, needed=True)
        assert canvas.finish() == [], name


def test_a_rim_is_measured_against_the_backdrop():
    for rim, faults in ((NIGHT_RIM, 0), (DAY_RIM, 1)):
        canvas = blank(InspectedCanvas)
        canvas.paint_image(backdrop("space", 224, 224, Stream("sky"), night=True), 0, 0)
        draw_pictogram(canvas, Pose("rocket", 60), MIDDLE, rim=rim, needed=True)
        assert len(canvas.finish()) == faults


def test_a_pictogram_may_run_off_the_canvas_and_an_outline_paints_none():
    canvas = blank()
    draw_pictogram(canvas, Pose("apple", 120), (0, 0))
    assert (np.asarray(canvas.image())[:112, :112] == painted(Pose("apple", 120))[112:, 112:]).all()
    draw_pictogram(blank(Outline), Pose("apple", 120), MIDDLE, needed=True)


def test_the_pixels_are_the_same_everywhere():
    pixels = painted(Pose("parrot", 90, 20, True, GREEN), rim=BLACK).astype(np.uint8)
    assert sha256(pixels.tobytes()).hexdigest()[:16] == "4b28ef33154ca2c7"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pictogram("girafe"), "nearest names are 'giraffe'"),
        (lambda: names_in("cars"), "choose from animals"),
        (lambda: zones("moon"), "choose from aquarium"),
        (lambda: painted(Pose("apple", 0)), "1 pixel or more"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize(("night", "rim"), [(False, DAY_RIM), (True, NIGHT_RIM)])
def test_a_backdrop_suits_its_rim_and_its_pictograms_exist(setting, night, rim):
    image = backdrop(setting, 330, 250, Stream(setting), night=night)
    assert image.size == (330, 250)
    assert min(contrast(rim, colour[:3]) for _, colour in image.getcolors(100_000)) >= 3
    assert zones(setting)[-1][0] == 1 and all(pictogram(name) for _, names in zones(setting) for name in names)
