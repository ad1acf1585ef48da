"""The drawing vocabulary, against geometry worked out by shapely and against Pillow's PNG reader."""

import math
import random
import zlib
from io import BytesIO
from itertools import product

import numpy as np
import pytest
import shapely
from PIL import Image

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, contrast, legible, on, rgb, shapes
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.draw.raster import edges_of, fill_contours, fill_sheet
from trace_tasks_core.draw.stamps import Cache, Stamp
from trace_tasks_core.draw.surface import Surface
from trace_tasks_core.draw.text import FONTS, glyph, outline
from trace_tasks_core.draw.themes import TEXTBOOK, THEME_NAMES, get_theme
from trace_tasks_core.options import DEGRADATIONS
from trace_tasks_core.registry import get_task, id_parts, task_ids
from trace_tasks_core.rows import generate, look_of, replay
from trace_tasks_core.sampling import pose


def blank(font="modern"):
    return Canvas(224, 224, get_theme("paper"), font, BLACK)


def coverage(canvas):
    return np.asarray(canvas.image(), float)[:, :, 1] / 255


def exact(shape):
    """Each pixel's share of the shape."""
    ys, xs = np.mgrid[:224, :224]
    shares = shapely.contains_xy(shape, xs + 0.5, ys + 0.5).astype(float)
    edge = shapely.contains_xy(shape.boundary.buffer(0.75), xs + 0.5, ys + 0.5)
    shares[edge] = shapely.area(
        shapely.intersection(shapely.box(xs[edge], ys[edge], xs[edge] + 1, ys[edge] + 1), shape)
    )
    return shares


def assert_covers(canvas, shape):
    error = np.abs(coverage(canvas) - exact(shape))
    assert error.max() < 0.3
    assert error.sum() < 0.07 * shape.length + 1


@pytest.mark.parametrize("seed", range(9))
def test_polygons_of_every_size_cover_their_area_even_off_the_canvas(seed):
    rng, reach = random.Random(seed), (9, 40, 170)[seed % 3]
    polar = [(corner + rng.random() * 0.8, reach * rng.uniform(0.4, 1)) for corner in range(6)]
    points = [(110 + r * math.cos(angle), 100 + r * math.sin(angle)) for angle, r in polar]
    canvas = blank()
    canvas.polygon(points, WHITE)
    assert_covers(canvas, shapely.Polygon(points))


def test_a_polyline_that_crosses_itself_is_painted_once():
    points = [(20, 20), (200, 150.5), (30.25, 190), (180, 30)]
    canvas = blank()
    canvas.polyline(points, WHITE, 6)
    assert_covers(canvas, shapely.LineString(points).buffer(3))


@pytest.mark.parametrize("radius", [4, 20.5, 100])
def test_discs_and_rings(radius):
    disc, ring, center = blank(), blank(), shapely.Point(112.5, 110)
    disc.disc((112.5, 110), radius, WHITE)
    ring.disc((112.5, 110), radius, None, WHITE, 2)
    assert_covers(disc, center.buffer(radius, 64))
    assert_covers(ring, center.buffer(radius, 64) - center.buffer(radius - 2, 64))


def test_a_rounded_rectangle_and_its_inside_stroke():
    filled, stroked, core = blank(), blank(), shapely.box(34, 44, 186, 136)
    filled.rect(Box(20, 30, 200, 150), WHITE, radius=14)
    stroked.rect(Box(20, 30, 200, 150), None, WHITE, 3, radius=14)
    assert_covers(filled, core.buffer(14))
    assert_covers(stroked, core.buffer(14) - core.buffer(11))


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("turned", [False, True])
def test_text_lies_in_the_box_that_it_returns(font, turned):
    canvas = blank(font)
    box = canvas.text("Hg 45° Ω→", (112, 112), 60, WHITE, fit=180, turned=turned)
    ys, xs = (coverage(canvas) > 0.3).nonzero()
    assert box.inset(-2).holds(Box(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))
    assert 160 < (np.ptp(ys) if turned else np.ptp(xs)) <= 180


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("size", [14, 29, 40])
def test_glyphs_that_are_filled_together_equal_those_filled_alone(font, size):
    for character, half in product("07agkBM", (0, 1)):
        contours = [[(x * size + half / 2, y * size) for x, y in part] for part in outline(font, True, character)[1]]
        alone, together = fill_contours(contours, nonzero=True), glyph(font, True, size, character, half, False)
        assert (together.left, together.top, together.mask) == (alone.left, alone.top, alone.mask)


def test_a_sheet_refuses_more_than_it_can_hold():
    square = edges_of([[(0, 0), (20, 0), (20, 20), (0, 20)]])
    assert fill_sheet(np.tile(square, 20), np.full(20, 4)).stamp(19).mask.getbbox() == (0, 0, 20, 20)
    with pytest.raises(ValueError, match="too many or too large"):
        fill_sheet(np.tile(square, 30), np.full(30, 4))


@pytest.mark.parametrize("radius", [8, 25, 90])
def test_each_way_of_painting_blends_every_channel_by_the_coverage(radius):
    behind, ink = (250, 3, 120), (10, 240, 255)
    canvas, share = Canvas(224, 224, get_theme("paper"), "modern", behind), blank()
    canvas.disc((112, 112), radius, ink)
    share.disc((112, 112), radius, WHITE)
    expected = behind + coverage(share)[:, :, None] * np.subtract(ink, behind)
    assert np.abs(np.asarray(canvas.image()) - expected).max() < 2


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="No bundled font"):
        blank().text("語", (50, 50), 20)
    with pytest.raises(ValueError, match="multiples of 224"):
        Canvas(640, 448, get_theme("paper"), "modern")
    with pytest.raises(ValueError, match="did not place"):
        blank().locate("ghost", "bbox")


def test_the_png_is_lossless_rgb():
    canvas = blank()
    canvas.disc((200, 200), 80, (1, 2, 250), (200, 100, 0))
    decoded = Image.open(BytesIO(canvas.png()))
    assert (decoded.mode, decoded.tobytes()) == ("RGB", canvas.image().tobytes())
    assert decoded.getpixel((223, 223)) == (1, 2, 250)
    Image.open(BytesIO(canvas.png())).verify()
    assert len(zlib.decompress(canvas.png()[41:-16])) == 224 * (1 + 224 * 3)


def test_a_large_stamp_can_be_read_and_made_as_runs():
    square = shapes.polygon([(0, 0), (99.5, 0), (99.5, 100), (0, 100)])[0]
    again = Stamp(0, 0, square.width, square.height, None, square.runs, square.offsets, square.alphas)
    surface = Surface(224, 224, BLACK)
    surface.paint(again, 0, 0, WHITE)
    assert sorted(surface.image().convert("L").getcolors()) == [(100, 127), (9900, 255), (224 * 224 - 10_000, 0)]


def test_a_stamp_cache_is_bounded_and_keeps_what_is_in_use():
    made = []

    @Cache(megabytes=0.05)
    def square(name):
        made.append(name)
        return Stamp(0, 0, 10, 10, Image.new("L", (10, 10)))

    for name in range(400):
        assert square("popular") is square("popular") is not square(name)
    square(399), square(340)
    assert made == ["popular", *range(400), 340]


def test_an_outline_places_things_as_a_canvas_does():
    one_of_each_scene = {id_parts(task_id)[1]: task_id for task_id in task_ids()}
    for task in map(get_task, one_of_each_scene.values()):
        question = pose(task, 1, None, 2, {})
        painted, outlined = (task.draw(question.state, look_of(question, kind)) for kind in (Canvas, Outline))
        assert outlined.places == painted.places != {}, task.task_id
        assert (outlined.box, outlined.pixels.size) == (painted.box, 0)


def test_contrast_has_its_published_values():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(rgb("#767676"), WHITE) == pytest.approx(4.54, abs=0.01)
    assert contrast(rgb("#0000ff"), WHITE) == pytest.approx(8.59, abs=0.01)


def test_any_colour_can_be_made_legible():
    rng = random.Random(0)
    for _ in range(300):
        colour, behind = (tuple(rng.randrange(256) for _ in range(3)) for _ in range(2))
        assert contrast(on(behind), behind) >= 4.5
        assert contrast(legible(colour, behind), behind) >= 4.5


@pytest.mark.parametrize("theme", [*map(get_theme, (*THEME_NAMES, TEXTBOOK))], ids=lambda theme: theme.name)
def test_themes_keep_their_promises(theme):
    for behind in (theme.page, theme.panel, *map(theme.tint, (theme.ink, theme.accent, *theme.series))):
        assert min(contrast(colour, behind) for colour in (theme.ink, theme.muted, theme.accent)) >= 4.5
        assert min(contrast(colour, behind) for colour in (theme.line, *theme.series)) >= 3


@pytest.mark.parametrize("kind", [kind for kind in DEGRADATIONS if kind not in ("photo", "scan")])
def test_a_degradation_replays_and_moves_nothing(kind):
    task = "task_symbolic__clock__offset_readout"
    clean, damaged = generate(task, 4), generate(task, 4, params={"degradation": kind})
    assert replay(damaged)["image"].tobytes() == damaged["image"].tobytes() != clean["image"].tobytes()
    assert [key for key in clean if clean[key] != damaged[key]] == ["params", "image"]
    before, after = (np.asarray(row["image"].convert("L"), float) for row in (clean, damaged))
    errors = {(x, y): ((np.roll(after, (y, x), (0, 1)) - before) ** 2).mean() for x in (-1, 0, 1) for y in (-1, 0, 1)}
    assert min(errors, key=errors.get) == (0, 0)
