"""`max_pixels`, `photo` and `scan` move the picture. Its pixels say where things went, and each column must agree."""

import json
import math
import re
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import trace_tasks_dataset as tt
from trace_tasks_core.annotations import FRAMES
from trace_tasks_core.draw import Box, Point
from trace_tasks_core.draw.captures import CAPTURES, MOST_TILT, ROOMIEST
from trace_tasks_core.draw.view import shrunk_view
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.schema import task_codecs
from trace_tasks_core.seeding import Stream

pytestmark = pytest.mark.filterwarnings("ignore::trace_tasks_dataset.SmallTextWarning")

CLOCK = "task_symbolic__clock__offset_readout"
CELL = "task_charts__table__cell_value"
HEAT = "task_charts__heatmap__threshold_count"
LONG_BOX = "task_symbolic__logic_gates__input_row_label"
OWN_MAPS = (
    CLOCK,
    "task_symbolic__clock__sequence_completion_label",
    "task_symbolic__chemical_equation__balanced_option_label",
    "task_charts__single_series__monotone_streak_length",
)
MOVES = (
    {"max_pixels": 400 * 400},
    {"degradation": "photo"},
    {"degradation": "scan"},
    {"degradation": "photo", "max_pixels": 448 * 448},
    {"degradation": "scan", "max_pixels": 224 * 224},
    {"max_pixels": 128 * 128},
)
PAGES = [(width, height) for width in range(224, 1569, 224) for height in range(224, 1569, 224)]


def named(move):
    return "-".join(map(str, move.values()))


def first_item(row):
    return row["annotation_gt"]["items"][0]["coords"]


def dye(monkeypatch, task_id, coords):
    """Have a task paint its page white, and only this box, or a dot at this point, blue."""
    kind, draw = type(get_task(task_id)), type(get_task(task_id)).draw

    def dyed(self, state, look):
        canvas = draw(self, state, look)
        canvas.rect(canvas.box, (255, 255, 255))
        canvas.rect(Box(*coords) if len(coords) == 4 else Box.at(coords, 24), (0, 0, 255))
        return canvas

    monkeypatch.setattr(kind, "draw", dyed)


def off_the_dye(image, coords):
    """By how many pixels a box misses the blue ink's sides, or a point its middle."""
    red, _, blue = np.moveaxis(np.asarray(image, int), 2, 0)
    ys, xs = np.nonzero(blue - red > 0.45 * (blue - red).max())
    ink = [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1] if len(coords) == 4 else [xs.mean() + 0.5, ys.mean() + 0.5]
    return np.abs(np.subtract(ink, coords)).max()


def numbers(value):
    if isinstance(value, dict | list):
        return [n for inner in (value.values() if isinstance(value, dict) else value) for n in numbers(inner)]
    return [] if isinstance(value, str) else [value]


def check_follows(monkeypatch, task_id, move, level, coords):
    """Returns the clean row and the moved one, whose picture has only its first mark."""
    clean = next(
        row for seed in range(20) if (row := tt.generate(task_id, seed, level=level))["annotation_gt"]["items"]
    )
    size = 4 if clean["annotation_gt"]["type"].startswith("bbox") else 2
    dye(monkeypatch, task_id, first_item(clean)[:size])
    row = tt.generate(task_id, clean["instance_seed"], level=level, coords=coords, rationale="grounded", **move)
    truth = json.loads(row["ground_truth"])
    assert row["image"].size == (row["width"], row["height"]) == (truth["width"], truth["height"])
    assert row["width"] % 32 == row["height"] % 32 == 0
    assert row["width"] * row["height"] <= move.get("max_pixels", math.inf)
    assert off_the_dye(row["image"], first_item(row)[:size]) <= 1.5
    assert truth["annotation"]["items"] == row["annotation_gt"]["items"]
    assert tt.score(row["target"], row).reward == 1
    assert row["execution_trace"] == clean["execution_trace"]
    assert row["answer_gt"] == clean["answer_gt"] or row["answer_gt"]["type"] == "point"
    for item in row["annotation_gt"]["items"]:
        xs, ys = item["coords"][::2], item["coords"][1::2]
        assert min(xs + ys) >= 0 and max(xs) <= row["width"] and max(ys) <= row["height"]
        assert size == 2 or (xs[0] < xs[1] and ys[0] < ys[1])
    target = numbers(json.loads(row["target"])["annotation"])
    assert target == numbers(row["projected_annotation"][row["annotation_gt"]["type"]])
    assert str(target[:size]) in row["rationale"]
    example = numbers(json.loads(row["prompt"].rpartition("made up): ")[2])["annotation"])
    assert max(example, default=0) < (min(row["image"].size) if coords == "pixel" else 1000)
    return clean, row


@pytest.mark.parametrize("move", MOVES, ids=named)
@pytest.mark.parametrize(("task_id", "coords"), [(LONG_BOX, "pixel"), (CELL, "norm1000_yx")])
def test_the_annotation_lies_on_the_moved_ink_and_the_unmoved_one_does_not(monkeypatch, task_id, coords, move):
    clean, row = check_follows(monkeypatch, task_id, move, 2, coords)
    assert off_the_dye(row["image"], first_item(clean)) > 4


@pytest.mark.heavy
@pytest.mark.parametrize(("turn", "task_id"), list(enumerate(task_ids())), ids=task_ids())
def test_every_task_follows(monkeypatch, turn, task_id):
    level = 1 + turn % 7 * (get_task(task_id).top_level - 1) // 6
    check_follows(monkeypatch, task_id, MOVES[turn % len(MOVES)], level, FRAMES[turn // len(MOVES) % len(FRAMES)])


def fitted_warp(clean, row):
    """The clean picture, warped by Pillow as the two render maps' points suggest."""
    equations, values = [], []
    for before, after in zip(*(one["render_map"]["things"] for one in (clean, row)), strict=True):
        (u, v), (x, y) = (np.reshape(thing["coords"], (-1, 2)).mean(0) for thing in (before, after))
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        values += [u, v]
    fit = np.linalg.lstsq(np.array(equations), np.array(values), rcond=None)[0]
    page = clean["image"].convert("RGBA")
    return np.asarray(page.transform(row["image"].size, Image.Transform.PERSPECTIVE, tuple(fit), Image.BILINEAR), float)


@pytest.mark.parametrize("kind", CAPTURES)
@pytest.mark.parametrize("theme", ["paper", "midnight"])
def test_a_capture_shows_the_whole_page_where_its_render_map_says_and_no_smaller(kind, theme):
    clean, row = (tt.generate(HEAT, 5, level=4, params={"theme": theme}, degradation=one) for one in (None, kind))
    expected, seen = fitted_warp(clean, row), np.asarray(row["image"], float)
    page = expected[..., 3] == 255
    assert page.sum() > 0.995 * clean["width"] * clean["height"]
    assert not (page[0].any() or page[-1].any() or page[:, 0].any() or page[:, -1].any())

    def likeness(shift):
        return np.corrcoef(np.roll(seen[..., 1], shift, (0, 1))[page], expected[..., 1][page])[0, 1]

    assert likeness((0, 0)) > max(0.99, *map(likeness, [(0, 1), (1, 0), (0, -1), (-1, 0)]))


@pytest.mark.parametrize("task_id", OWN_MAPS)
def test_a_tasks_own_render_map_is_scaled_as_its_picture_is(task_id):
    clean, row = tt.generate(task_id, 3, level=2), tt.generate(task_id, 3, level=2, max_pixels=300_000)
    assert row["image"].tobytes() == clean["image"].resize(row["image"].size, Image.BICUBIC).tobytes()
    before, after = (np.reshape(numbers(one["render_map"]), (-1, 2)) for one in (clean, row))
    assert np.abs(before * np.divide(row["image"].size, clean["image"].size) - after).max() <= 1


@dataclass(frozen=True)
class Spot:
    center: Point
    radius: float


@pytest.mark.parametrize("is_fixed", [False, True])
def test_a_render_map_whose_numbers_cannot_follow_is_refused(monkeypatch, request, is_fixed):
    def render_map(self, state, solution, canvas) -> Spot:
        face = canvas.places["clock.face"]
        return Spot(face.center, 150 if is_fixed else face.width / 2)

    monkeypatch.setattr(type(get_task(CLOCK)), "render_map", render_map)
    task_codecs.cache_clear()
    request.addfinalizer(task_codecs.cache_clear)
    clean = tt.generate(CLOCK, 1)
    if is_fixed:
        with pytest.raises(tt.OptionError, match="`radius` in its render map would not follow"):
            tt.generate(CLOCK, 1, degradation="scan")
    else:
        row = tt.generate(CLOCK, 1, max_pixels=256 * 256)
        expected = clean["render_map"]["radius"] * row["width"] / clean["width"]
        assert row["render_map"]["radius"] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("move", MOVES[:5], ids=named)
def test_a_neighbouring_cell_earns_nearly_nothing_and_a_corner_of_the_right_one_everything(move):
    row = tt.generate(CELL, 2, level=5, **move)
    x, y = first_item(row)

    def earned(*point):
        return tt.score(json.dumps({"answer": 0, "annotation": point}), row).annotation_score

    boxes = [Box(*thing["coords"]) for thing in row["render_map"]["things"] if len(thing["coords"]) == 4]
    own = min(boxes, key=lambda box: math.dist(box.center, (x, y)))
    others = [box for box in boxes if math.dist(box.center, own.center) > 2]
    assert len(others) > 20 and max(earned(*box.center) for box in others) < 0.05
    assert earned(*own.point(0.25, 0.25)) > 0.95


@pytest.mark.parametrize("budget", [128 * 128, 224 * 224, 300_000, 1024 * 1024])
def test_a_budget_is_kept_and_used_and_no_page_is_enlarged_or_distorted(budget):
    for page in PAGES:
        view = shrunk_view(page, budget)
        (width, height), (right, bottom) = view.frame, view.onto.point(page)
        assert width % 32 == height % 32 == 0 and width <= page[0] and height <= page[1]
        assert 0.3 * min(budget, page[0] * page[1]) <= width * height <= budget
        assert abs(math.log(right / bottom * page[1] / page[0])) <= math.log(1.07)
        assert budget < 224 * 224 or (round(right), round(bottom)) == view.frame


def test_a_picture_that_fits_is_left_alone():
    clean = tt.generate(CLOCK, 1)
    budget = clean["width"] * clean["height"]
    assert tt.generate(CLOCK, 1, max_pixels=budget) == clean | {"max_pixels": budget}


@pytest.mark.parametrize("kind", CAPTURES)
def test_no_pose_tilts_a_line_much_shrinks_text_or_takes_more_room_than_the_notice_allows_for(kind):
    for seed, page in enumerate(PAGES * 4):
        pose = CAPTURES[kind](Stream(seed), seed % 2 == 0, False).pose
        view = pose.views(page, None)[1]
        corners = [view.onto.point(at) for at in ((0, 0), (page[0], 0), page, (0, page[1]))]
        assert Box(0, 0, *view.frame).inset(1).holds(Box.around(corners))
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
            assert abs((math.degrees(math.atan2(y1 - y0, x1 - x0)) + 45) % 90 - 45) <= MOST_TILT + 0.05
        assert view.least_scale > 0.96
        small, allowed_for = (one.views(page, 224 * 224)[1].least_scale for one in (pose, ROOMIEST[kind]))
        assert small > 0.95 * allowed_for


@pytest.mark.heavy
@pytest.mark.parametrize("kind", CAPTURES)
def test_the_light_leaves_each_heatmap_cell_nearer_to_all_of_its_colour_than_to_any_other(kind):
    for seed in range(6):
        rows = [tt.generate(HEAT, seed, level=10, degradation=one) for one in (None, kind)]
        colours = []
        for row in rows:
            pixels = np.asarray(row["image"], float)
            cells = [Box(*one["coords"]).center for one in row["render_map"]["things"] if "cell" in one["id"]][::3]
            colours.append(np.array([pixels[int(y) - 2 :, int(x) - 2 :][:4, :4].mean((0, 1)) for x, y in cells]))
        printed, seen = (np.linalg.norm(each[:, None] - each, axis=2) for each in colours)
        assert (np.where(printed < 1, seen, 0).max(1) < np.where(printed < 1, np.inf, seen).min(1)).all()


@pytest.mark.parametrize("move", [*MOVES[3:], {"degradation": "jpeg", "max_pixels": 200_000}], ids=named)
def test_streamed_rows_replay_and_twins_share_their_prompt_and_their_warp(move):
    stream = tt.load_dataset(CLOCK, split="test", streaming=True, num_examples=2, twins=True, **move)
    row, twin = stream
    assert list(stream.features) == list(row) and row["max_pixels"] == move["max_pixels"]
    for one in (row, twin):
        again = tt.replay(one)
        assert again["image"].tobytes() == one["image"].tobytes()
        assert again | {"image": None} == one | {"image": None}
    assert row["prompt"] == twin["prompt"]
    assert row["render_map"]["option_bboxes_px"] == twin["render_map"]["option_bboxes_px"]
    assert 0 < (np.asarray(row["image"]) != np.asarray(twin["image"])).mean() < 0.1
    with pytest.raises(tt.OptionError, match="without its column max_pixels"):
        tt.replay({name: value for name, value in row.items() if name != "max_pixels"})


def test_lengths_that_a_solver_measured_on_the_page_are_not_called_pixels_once_it_has_moved():
    task_id = "task_illustrations__village_map__nearest_landmark"
    clean, moved = (tt.generate(task_id, 1, max_pixels=budget)["rationale"] for budget in (None, 256 * 256))
    assert "in pixels" in clean and "in page units" in moved and "pixel" not in moved


@pytest.mark.parametrize(
    ("move", "digest"),
    list(zip(MOVES[:4], ["10eb192ff2e8", "0589d78e9570", "ba78723ec61f", "963f65080e71"], strict=True)),
)
def test_moved_pictures_are_the_same_on_every_machine_and_in_every_release(move, digest):
    png = Plan(CLOCK, **move).row("train", 0)["image"]["bytes"]
    assert sha256(Image.open(BytesIO(png)).tobytes()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("budget", "said"), [(512, "width times its height"), (2.5e5, "whole number"), (True, "whole")]
)
def test_a_bad_budget_is_refused(budget, said):
    with pytest.raises(tt.OptionError, match=re.escape(said)):
        tt.generate(CLOCK, 0, max_pixels=budget)
    with pytest.raises(tt.OptionError, match=re.escape(said)):
        tt.load_dataset(CLOCK, streaming=True, max_pixels=budget)
